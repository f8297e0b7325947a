// What `crates/npm` exports. The bundler is told which files these two stand for.

declare module "bindings.js" {
  export function initSync(options: { module: Uint8Array }): unknown;
  export function count(input: Uint8Array, by: string | undefined, unique: boolean): string;
  export function compare(before: Uint8Array, after: Uint8Array, by?: string): string;
  export function compare_within(input: Uint8Array, by?: string): string;
  export function run(input: Uint8Array, pipeline: string): [report: string, output?: string];
}

declare module "bindings.wasm" {
  const bytes: Uint8Array;
  export default bytes;
}
