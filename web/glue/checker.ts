// Looks for undefined values, wrong types and broken rules of SSA once typing stops. That takes a full
// parse, so it has a worker of its own, and the counters never wait for it.

import type { Text } from "@codemirror/state";

import { Core } from "./core";
import type { Editor } from "./editor";
import type { Problem } from "./protocol";

/** In milliseconds. A long text takes the page some work to send, so it waits for a longer pause. */
const pauseFor = (text: Text): number => (text.length < 1 << 20 ? 400 : 2000);
/** The parse of a longer text would take more memory than a hint is worth. */
const MOST_CHARACTERS = 32 << 20;

export class Checker {
  private core: Core | undefined;
  private timer: number | undefined;
  private isBusy = false;
  private last: { text: Text; faults: Problem[] } | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly found: (faults: Problem[]) => void,
  ) {}

  /** Of the text as it is now. */
  get faults(): Problem[] {
    return this.last?.text === this.editor.text ? this.last.faults : [];
  }

  changed(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.check(this.editor.text), pauseFor(this.editor.text));
  }

  private async check(text: Text): Promise<void> {
    if (this.isBusy) this.core?.stop();
    const faults = text.length > MOST_CHARACTERS ? [] : await this.faultsOf(text);
    if (faults === undefined || text !== this.editor.text) return;
    this.last = { text, faults };
    this.found(faults);
  }

  /** `undefined` if the worker was stopped or died, which the next pause mends. */
  private async faultsOf(text: Text): Promise<Problem[] | undefined> {
    const core = this.core?.isAlive ? this.core : new Core("full", () => undefined);
    [this.core, this.isBusy] = [core, true];
    await core.open(text, undefined);
    const faults = await core.call("check").catch(() => undefined);
    if (core === this.core) this.isBusy = false;
    return faults;
  }
}
