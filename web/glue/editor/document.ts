// A `Content` as the editor's text, and the editor's changes as a `Content`.

import { ChangeSet, Text } from "@codemirror/state";

import { emit } from "../events";
import { keepText, textOf } from "../storage/bases";
import type { Content, Edit } from "../types";

/** How a binary starts: as a link has it, as an archive, or with a byte that no text has. */
const BINARY = /^data:application\/(wasm|octet-stream);base64,|^!<(arch|thin)>\n|\0/;

/** Past either, the edits are folded into a new base, so that the state stays small. */
const MOST_EDITS = 200;
const MOST_EDITED = 16 << 10;
/** How much text is handled between two chances for the page to paint. */
const PART = 1 << 20;

export class Tracked {
  private constructor(
    public content: Content,
    /** Since the base. */
    private changes: ChangeSet,
  ) {}

  static of(text: Text): Tracked {
    return new Tracked(keepText(text.toString()), ChangeSet.empty(text.length));
  }

  /** `undefined` for a binary, of which the worker makes a listing. */
  static async load(content: Content): Promise<{ tracked: Tracked; text: Text } | undefined> {
    let base = Text.empty;
    if (content.size > 0) {
      if (BINARY.test(await textOf(content.base, 64))) return undefined;
      base = await toText(await textOf(content.base));
    }
    const edits = content.edits.map(({ from, to, text }) => ({ from, to, insert: text }));
    const changes = ChangeSet.of(edits, base.length);
    return { tracked: new Tracked(content, changes), text: changes.apply(base) };
  }

  /** `text` is what `changes` have made. */
  after(changes: ChangeSet, text: Text): Tracked {
    const all = this.changes.compose(changes);
    const edits: Edit[] = [];
    let edited = 0;
    all.iterChanges((from, to, _newFrom, _newTo, inserted) => {
      edited += to - from + inserted.length;
      if (edited <= MOST_EDITED) edits.push({ from, to, text: inserted.toString().toWellFormed() });
    });
    const fits = edited <= MOST_EDITED && edits.length <= MOST_EDITS;
    return fits ? new Tracked({ ...this.content, edits }, all) : Tracked.of(text);
  }
}

export function isSameContent(left: Content, right: Content): boolean {
  const isInRight = ({ from, to, text }: Edit, index: number): boolean => {
    const other = right.edits[index];
    return other?.from === from && other.to === to && other.text === text;
  };
  return (
    left.base === right.base &&
    left.edits.length === right.edits.length &&
    left.edits.every(isInRight)
  );
}

async function toText(string: string): Promise<Text> {
  let text = Text.empty;
  for (let start = 0; start < string.length; start += PART) {
    if (start > 0) {
      emit({ Loading: start + PART < string.length ? start / string.length : null });
      await nextTask();
    }
    text = text.append(Text.of(string.slice(start, start + PART).split("\n")));
  }
  return text;
}

/** Unlike a timer, a message is not slowed in a background tab. */
function nextTask(): Promise<unknown> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(undefined);
  });
}
