// The values that pass between Rust and the glue. Those that the glue only carries are `unknown`;
// `crates/session` and `web/src/bridge.rs` define them.

export type View = unknown;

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
}

export interface LinkContent {
  text: string;
  baseline?: string;
  view: View;
}

/** Where the editor's text came from. */
export interface Origin {
  title: string;
  /** For an example, how it was made. */
  recipe?: { command: string; code: string };
  /** When several files are open, their names. `title` is then the one in the editor. */
  files?: string[];
}

export interface DraftSummary {
  id: string;
  title: string;
  about: string;
  isOpen: boolean;
}

export type PageEvent =
  | { Opened: [Origin, View] }
  | { Moved: Origin }
  | { Snapshot: Snapshot }
  | { Marks: { position: number; count: number } }
  | { Drafts: DraftSummary[] }
  | { Progress: number | undefined }
  | { Notice: string }
  | { Done: string };
