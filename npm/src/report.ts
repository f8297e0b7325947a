// The JSON of the core's types. `cargo xtask test installs` holds real reports to these.

/** A name that is absent counts 0. */
export type Tally = Partial<Record<string, number>>;

export interface Report {
  /** The version of this layout. */
  format: 1;
  kind: "llvm-ir" | "pass-log" | "wasm" | "assembly" | "statistics" | "remarks" | "unknown";
  /** The function that it is of, if it is not of a whole input. */
  subject?: string;
  /** By LLVM's names, such as `instcount.TotalInsts`. */
  statistics: Tally;
  totals: Counts;
  definitions: number;
  declarations: number;
  /** In the order of the input. */
  functions: FunctionCounts[];
  /** For each alias, the name of what it stands for. */
  aliases?: Partial<Record<string, string>>;
  /** The inputs of a merged report. */
  files?: string[];
  /** The files of a folder or a build that were passed over. */
  skipped?: { reason: string; files: string[] }[];
  /** With `unique`, how many repeats of linkonce functions were left out. */
  dropped_repeats?: number;
  diagnostics: Diagnostic[];
  /** One for each pass that ran, or that a log shows. */
  steps: Step[];
  /** The inliner's decisions. */
  calls: Call[];
  imports?: Import[];
  /** LLVM's optimisation remarks, in the order of the input. */
  remarks?: Remark[];
  /** Whether the x86 counters lack something that the back end does not support. */
  partial?: boolean;
  /** For WebAssembly, the bytes of each kind of section. */
  sections?: Tally;
  proposals?: string[];
  /** When counted by a grouping or by line. They add up to the total. */
  groups?: Group[];
  /** The same for remarks. */
  remark_groups?: RemarkGroup[];
  execution?: Execution;
}

/** What a program printed, and how it ended. */
export interface Execution {
  call?: string;
  output: string;
  errors?: string;
  status: number | null;
  result: number | string | null;
  /** Why it was stopped. The counts are then partial. */
  stopped: string | null;
}

export interface Invocation {
  /** Such as `work(100, 2.5, "text", [1, 2, 3])`. With none, `main` runs. */
  call?: string;
  /** Those of `main`. */
  arguments?: string[];
  /** The bytes of standard input. */
  input?: number[];
  max_steps?: number;
}

/** What the input does not tell is empty, or 0. */
export interface Remark {
  kind:
    | "passed"
    | "missed"
    | "failure"
    | "analysis"
    | "analysis-fp-commute"
    | "analysis-aliasing"
    | "unknown";
  pass: string;
  name: string;
  function: string;
  file: string;
  line: number;
  column: number;
  message: string;
}

export interface RemarkGroup {
  name: string;
  remarks: number;
  passed: number;
  missed: number;
  analysis: number;
}

export interface Counts {
  blocks: number;
  instructions: number;
  /** `load`, `store`, `getelementptr`, `alloca`, `call` and `invoke`. */
  memory: number;
  opcodes: Tally;
  callees?: Tally;
  /** Debug records, which no other counter includes. */
  debug?: number;
  /** For WebAssembly, the size of the code. */
  bytes?: number;
  x86?: Code;
  executed?: { calls: number; instructions: number; opcodes: Tally };
}

export interface Code {
  instructions: number;
  regs_saved: number;
  frame_bytes: number;
  spills: number;
  fills: number;
  /** Each counts ten times for each loop around it. */
  weighted_spills: number;
  weighted_fills: number;
}

export interface FunctionCounts extends Counts {
  /** As in the IR, without `@` or quotes. */
  name: string;
  line: number;
  /** An index into the report's `files`. */
  file?: number;
  link_once?: boolean;
  /** Whether an error in its text may have made its counts wrong. */
  incomplete?: boolean;
  /** What it has that the x86 back end does not support. */
  unsupported?: string;
  proposals?: string[];
  retention?: Retention;
}

/** A function, with all that it alone keeps in the program. */
export interface Retention {
  kept_by: "nothing" | "export" | "start" | "table" | { caller: number };
  instructions: number;
  bytes: number;
}

export interface Diagnostic {
  severity: "error" | "warning";
  /** Both are from 1. */
  line: number;
  column: number;
  message: string;
  length?: number;
  file?: number;
  /** In a binary, the byte that it is about. */
  offset?: number;
  /** Whether it warns that the input shows only a part of the code. */
  incomplete?: boolean;
}

export interface Step {
  pass: string;
  unit: string;
  line: number;
  instructions: number;
  memory: number;
  functions: {
    name: string;
    before: number | null;
    after: number;
    memory: number;
    opcodes: Tally;
  }[];
  /** Whether its changes include those of earlier passes, which the log could not show. */
  executed?: number;
  mixed?: boolean;
  note?: string;
}

export interface Call {
  caller: string;
  callee: string;
  /** `null` if a rule settled the call at any cost, as `noinline` does. */
  cost: number | null;
  threshold: number | null;
  inlined: boolean;
  reason: string;
  line: number;
  /** The function whose inlining brought the call into the caller. */
  through?: string;
  cost_parts?: { name: string; amount: number }[];
  threshold_parts?: { name: string; amount: number }[];
  /** The lowest base threshold at which it would be inlined. */
  least_threshold?: number;
  /** Whether the cost is only a lower bound. */
  at_least?: boolean;
}

export interface Import {
  name: string;
  module: string;
  instructions: number;
  limit: number;
  /** Why it was not imported. */
  refusal: string | null;
  inlines: number | null;
  /** Those of its inlines whose code ends up in the importing module's own functions. */
  real_inlines: number;
}

export interface Group {
  name: string;
  copies: number;
  instructions: number;
  memory: number;
  bytes?: number;
  /** Its instructions in linkonce functions that an earlier file has too. */
  repeats?: number;
  executed?: number;
  runs?: number;
}

export interface Change {
  before: number;
  after: number;
}

export interface Comparison {
  format: 1;
  statistics: Partial<Record<string, Change>>;
  instructions: Change;
  blocks: Change;
  definitions: Change;
  memory: Change;
  opcodes: Partial<Record<string, Change>>;
  /** Those that changed, appeared or went, largest change first. */
  functions: (Change & { name: string; file?: string; x86?: Partial<Record<string, Change>> })[];
  /** How many of those changed in each way. */
  trends: { grown: number; shrunk: number; added: number; removed: number };
  /** If both sides have files. The mean is of the change in each paired file, in percent. */
  files?: { paired: number; added: string[]; removed: string[]; geometric_mean: number | null };
  /** When compared by a grouping: those that changed, largest change first. */
  groups?: (Change & { name: string; copies: Change })[];
  /** The remarks that came or went. Optimisations that were lost are first. */
  remarks?: (Change & Remark)[];
  notes: string[];
}

/** Each option is the command's flag of that name. */
export interface Pipeline {
  /** Runs the program after the passes of IR. */
  invocation?: Invocation;
  /** With none, the module is parsed and printed. An x86 pass can only be the last. */
  passes: ("mem2reg" | "simplify" | "import" | "inline" | "x86-32" | "x86-64")[];
  ignore_optnone?: boolean;
  inline_threshold?: number;
  inline_deferral?: boolean;
  inline_delete_dead_calls?: boolean;
  inline_merge_allocas?: boolean;
  /** What `import` may import from. */
  modules?: [name: string, text: string][];
  import_instr_limit?: number;
  x86_opt?: "m1" | "2";
  registers?: number;
}
