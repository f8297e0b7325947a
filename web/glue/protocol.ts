// The values that pass between Rust and the glue. Those that the glue only carries are `unknown`;
// `crates/session` and `web/src/bridge.rs` define them.

export interface View {
  setup: { passes: string[] };
}

/** A view, or a change to one, as names and values. */
export type Entries = [name: string, value: string][];

/** A file's name and its text. */
export type NamedText = [name: string, text: string];

export interface Place {
  file?: string;
  line: number;
  column: number;
  length: number;
}

export interface Problem {
  severity: "error" | "warning";
  message: string;
  place?: Place;
}

export interface Snapshot {
  problems: Problem[];
  listed?: number;
  /** The sizes of a run's stages, and the index of the one that is shown. */
  stages: number[];
  stage: number;
}

export interface Verdict {
  line: number;
  call: number;
  inlined: boolean;
  text: string;
  reason: string;
}

export interface Links {
  whole: { Ok?: string };
  lesson?: { Ok?: string };
}

/** The name of a number, and how the view is to differ for it. */
export interface Query {
  name: string;
  entries: Entries;
}

export interface LinkContent {
  text: string;
  name?: string;
  modules: NamedText[];
  baseline?: string;
  lesson?: string;
  view: Entries;
}

/** Where the editor's text came from. */
export interface Origin {
  title: string;
  /** For an example, how it was made. */
  recipe?: { command: string; code: string };
  /** When several files are open, their names. `title` is then the one in the editor. */
  files?: string[];
  isOfLesson?: boolean;
}

export interface DraftSummary {
  id: string;
  title: string;
  about: string;
  isOpen: boolean;
}

export type PageEvent =
  | { Opened: [Origin, Entries] }
  | { Set: Entries }
  | { Cursor: number }
  | { Faults: Problem[] }
  | { Running: [phase: string, done: number] | undefined }
  | { Paused: boolean }
  | { Moved: Origin }
  | { Snapshot: Snapshot }
  | { Marks: { position: number; count: number } }
  | { Drafts: DraftSummary[] }
  | { Progress: number | undefined }
  | { Notice: string }
  | { Done: string };
