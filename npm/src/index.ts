// The module is inside the bundle, so no bundler has an asset to find and no caller a promise to await.

import * as bindings from "bindings.js";
import module from "bindings.wasm";

import type { Comparison, Pipeline, Report } from "./report.js";

export type * from "./report.js";

/**
 * Text or bytes: IR, bitcode, an object or an archive with bitcode, WebAssembly, x86 assembly, a pass
 * log, remarks, a patch, or a report of LLVM's or irstat's. Bytes may be gzipped.
 */
export type Input = string | Uint8Array;

/** What the names and files of functions can be grouped by. */
export type Grouping = "generic" | "class" | "module" | "file";

export interface Run {
  /** Of the state after the last pass, with every pass's counters and steps. */
  report: Report;
  /** IR, or assembly after an x86 pass. Absent if the back end lacks something that the module has. */
  output?: string;
}

/** Counts an input. What is wrong with it is in the report's `diagnostics`. */
export function count(
  input: Input,
  options: {
    by?: Grouping | "line" | "call-site" | "retained" | "remark" | "remark-name" | "pass";
    unique?: boolean;
  } = {},
): Report {
  return JSON.parse(core().count(bytesOf(input), options.by, options.unique ?? false)) as Report;
}

/** What changed from one input to another. */
export function compare(before: Input, after: Input, options: { by?: Grouping } = {}): Comparison {
  return JSON.parse(core().compare(bytesOf(before), bytesOf(after), options.by)) as Comparison;
}

/** What changed in a patch of IR, or from `@src` to `@tgt`. Throws if the input is neither. */
export function compareWithin(input: Input, options: { by?: Grouping } = {}): Comparison {
  return JSON.parse(core().compare_within(bytesOf(input), options.by)) as Comparison;
}

/** Runs passes on IR. Throws if the input is something else, or is past a limit. */
export function run(input: Input, pipeline: Pipeline): Run {
  const [report, output] = core().run(bytesOf(input), JSON.stringify(pipeline));
  return { report: JSON.parse(report) as Report, output };
}

/** Only the first call compiles the module. */
function core(): typeof bindings {
  bindings.initSync({ module });
  return bindings;
}

function bytesOf(input: Input): Uint8Array {
  if (typeof input === "string") return new TextEncoder().encode(input);
  if (ArrayBuffer.isView(input)) return input;
  throw new TypeError("an input is a string or a Uint8Array");
}
