// Reads a lesson's Markdown into steps. `docs/lessons.md` describes the format.

import { Lexer, type MarkedToken } from "marked";

import type { Entries, NamedText, Query } from "../protocol";

export interface Goal {
  query: Query;
  relation: Relation;
  /** A number, or one that is measured on the step's own IR. */
  bound: number | Query;
}

export interface Step {
  title: string;
  text: MarkedToken[];
  /** What follows a rule, and is held back until the prediction is revealed or the goals are met. */
  after: MarkedToken[];
  /** The IR, or the name of one of the page's examples. */
  source: NamedText[] | string;
  view: Entries;
  prediction?: Query;
  goals: Goal[];
  solution: { text?: string; view: Entries };
}

export interface Lesson {
  title: string;
  steps: Step[];
}

export const RELATIONS = {
  "<=": { words: "at most", holds: (value: number, bound: number) => value <= bound },
  ">=": { words: "at least", holds: (value: number, bound: number) => value >= bound },
  "<": { words: "under", holds: (value: number, bound: number) => value < bound },
  ">": { words: "over", holds: (value: number, bound: number) => value > bound },
  "=": { words: "exactly", holds: (value: number, bound: number) => value === bound },
};
type Relation = keyof typeof RELATIONS;

/** The names of a view that a step can set. Links have the same. */
const VIEW_NAMES = `tab function opcode filter sort by group step diff format detail passes ignore-optnone
  inline-threshold inline-deferral call import-instr-limit x86-opt registers`.split(/\s+/);
/** Markdown's grammar lets a hostile text take quadratic time, so a lesson has a limit of its own. */
const MOST_CHARACTERS = 256 * 1024;

export function readLesson(markdown: string): Lesson {
  if (markdown.length > MOST_CHARACTERS) throw new Error("this lesson is longer than the limit of 256 KiB");
  const lesson: Lesson = { title: "Lesson", steps: [] };
  let [line, blocks] = [1, [] as MarkedToken[]];
  for (const token of Lexer.lex(markdown) as MarkedToken[]) {
    const step = lesson.steps.at(-1);
    if (token.type === "heading" && token.depth === 1) lesson.title = token.text;
    else if (token.type === "heading" && token.depth === 2) {
      // What stands before the first step is a part of it.
      if (step !== undefined) blocks = [];
      lesson.steps.push({ title: token.text, text: blocks, after: [], source: step?.source ?? [], view: [...(step?.view ?? [])], goals: [], solution: { view: [] } });
    } else if (token.type === "hr" && step !== undefined) blocks = step.after;
    else if (token.type === "code" && /^(llvm|irstat)\b/.test(token.lang ?? "")) {
      if (step === undefined) throw mistake(line, "IR and settings belong to a step, which starts with `## `");
      if (token.lang === "irstat") token.text.split("\n").forEach((it, index) => { setting(step, it.trim(), line + index + 1); });
      else addText(step, lesson.steps.at(-2), token.lang?.slice("llvm".length).trim() ?? "", `${token.text}\n`);
    } else blocks.push(token);
    line += token.raw.split("\n").length - 1;
  }
  if (!lesson.steps[0]?.source.length) throw new Error("the first step of this lesson has no IR: give it a block that starts with three backticks and `llvm`");
  return lesson;
}

const mistake = (line: number, message: string): Error => new Error(`line ${String(line)} of this lesson: ${message}`);

function addText(step: Step, previous: Step | undefined, name: string, text: string): void {
  if (name === "solution") step.solution.text = text;
  else if (step.source === previous?.source || typeof step.source === "string") step.source = [[name, text]];
  else step.source.push([name, text]);
}

function setting(step: Step, text: string, line: number): void {
  if (text === "") return;
  const [, name = text, value = ""] = /^([\w-]+):\s*(.*)$/.exec(text) ?? [];
  const goal = /^(.+?)\s+(<=|>=|<|>|=)\s+(.+)$/.exec(value);
  if (name === "example") step.source = value;
  else if (name === "predict") step.prediction = readQuery(value);
  else if (name === "solution") step.solution.view = readQuery(`solution ${value}`).entries;
  else if (name === "goal" && goal) {
    const [, query = "", relation, bound = ""] = goal;
    step.goals.push({ query: readQuery(query), relation: relation as Relation, bound: /^-?\d+$/.test(bound) ? Number(bound) : readQuery(bound) });
  } else if (name === "goal") throw mistake(line, "a goal is written as `goal: load <= 1`");
  else if (VIEW_NAMES.includes(name)) step.view = [...step.view.filter((it) => it[0] !== name), [name, value]];
  else throw mistake(line, `\`${name}\` is not a setting. Those are example, predict, goal, solution, ${VIEW_NAMES.join(", ")}`);
}

/** Such as `load passes=mem2reg function=swap`. */
export function readQuery(text: string): Query {
  const [name = "", ...changes] = text.trim().split(/\s+/);
  return { name, entries: changes.map((it) => [it.split("=", 1)[0] ?? "", it.slice(it.indexOf("=") + 1)]) };
}
