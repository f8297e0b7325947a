// Keeps the worker in step with the page, and the page supplied with snapshots.

import { Core, Interrupted, type Build, type Result } from "./core";
import { messageOf, NEEDS_FULL_BUILD } from "./errors";
import type { Marks } from "./marks";
import type { PageEvent, Snapshot, Verdict, View } from "./protocol";
import type { Methods, Progress } from "./worker";

/** A worker that dies this often in a row is not started again until the text changes. */
const MOST_DEATHS = 3;
const STOPPED = "counting stopped, for lack of memory or of a connection. Your text is safe: edit it or reload to try again";
const RUN_STOPPED = "the passes stopped, most likely for lack of memory. Your text is safe, and the `irstat` command has more room";
/** A run that has taken this many milliseconds shows its progress, and is ended once it is out of date. */
const LONG_RUN = 600;

export interface CountingEvents {
  /** Gives a new worker all that the old one held. */
  restore(core: Core): Promise<void>;
  counted(snapshot: Snapshot): void;
  /** The text of one function of a binary. */
  listed(text: string): void;
  marked(marks: Marks): void;
  /** Returns whether the editor could take them. */
  ran(verdicts: Verdict[]): boolean;
  emit(event: PageEvent): void;
  failed(error: unknown): void;
}

export class Counting {
  core = this.start("starter");
  private restored = Promise.resolve();
  private wanted: { view: View; window: unknown } | undefined;
  /** Counts changes to the text. An answer from before the last is dropped. */
  private revision = 0;
  /** The revision and the function of the last listing. */
  private listed = "";
  /** The revision and the setup of the verdicts in the editor. Empty if it has none. */
  private judged = "";
  /** The run that the worker is busy with. */
  private run: { progress: Progress; timer: number; isLong: boolean } | undefined;
  private isDue = false;
  private isAsking = false;
  private deaths = 0;

  constructor(private readonly events: CountingEvents) {}

  show(view: View, window: unknown): void {
    const outdates = JSON.stringify(view.setup) !== JSON.stringify(this.view?.setup);
    this.wanted = { view, window };
    if (outdates) this.cancelLongRun();
    this.refresh();
  }

  get view(): View | undefined {
    return this.wanted?.view;
  }

  get hasPasses(): boolean {
    return (this.view?.setup.passes.length ?? 0) > 0;
  }

  /** Holds back snapshots until the page has said what to show of a new text. */
  forgetView(): void {
    this.wanted = undefined;
    this.revision++;
  }

  /** Call after sending the worker any change. */
  changed(): void {
    this.revision++;
    if (this.deaths >= MOST_DEATHS) this.restart(this.core.build, 0);
    this.cancelLongRun();
    this.refresh();
  }

  refresh(): void {
    this.isDue = true;
    if (!this.isAsking) void this.keepAsking();
  }

  /** Asks a worker that holds all there is, and whose build has the code to answer. */
  async call<Name extends keyof Methods>(method: Name, ...args: Parameters<Methods[Name]>): Result<Name> {
    for (;;) {
      const core = this.core;
      try {
        await this.restored;
        return await core.call(method, ...args);
      } catch (error) {
        if (messageOf(error) === NEEDS_FULL_BUILD) this.restart("full", 0);
        else if (core.build === this.core.build) throw error;
      }
    }
  }

  /** One question at a time: while it is out, any number of changes come to one more. */
  private async keepAsking(): Promise<void> {
    this.isAsking = true;
    while (this.isDue && this.wanted !== undefined) {
      this.isDue = false;
      await this.ask(this.wanted.view, this.wanted.window).catch((error: unknown) => {
        if (!(error instanceof Interrupted)) this.events.failed(error);
      });
    }
    this.isAsking = false;
  }

  private async ask(view: View, window: unknown): Promise<void> {
    const revision = this.revision;
    const snapshot = await this.call("snapshot", view, window).finally(this.endRun.bind(this));
    this.deaths = 0;
    if (revision !== this.revision) return;
    this.events.counted(snapshot);
    if (snapshot.listed !== undefined) await this.list(snapshot.listed, revision);
    const marks = await this.call("marks", view);
    if (revision === this.revision) this.events.marked(marks);
    const judged = snapshot.stages.length > 0 ? JSON.stringify([revision, view.setup]) : "";
    if (judged === this.judged) return;
    const verdicts = judged === "" ? [] : await this.call("verdicts");
    if (revision === this.revision && this.events.ran(verdicts)) this.judged = judged;
  }

  private async list(index: number, revision: number): Promise<void> {
    if (this.listed === [revision, index].join()) return;
    const text = await this.call("listing", index);
    if (revision !== this.revision) return;
    this.listed = [revision, index].join();
    this.events.listed(text);
  }

  private progressed(progress: Progress): void {
    const tell = (): void => {
      if (this.run === undefined) return;
      this.run.isLong = true;
      this.events.emit({ Running: [this.run.progress.phase, this.run.progress.done] });
    };
    this.run ??= { progress, timer: setTimeout(tell, LONG_RUN), isLong: false };
    this.run.progress = progress;
    if (this.run.isLong) tell();
  }

  private endRun(): void {
    clearTimeout(this.run?.timer);
    if (this.run?.isLong) this.events.emit({ Running: undefined });
    this.run = undefined;
  }

  /** Nothing but its end stops a worker that is busy. */
  private cancelLongRun(): void {
    if (this.run?.isLong) this.restart(this.core.build, 0);
  }

  private start(build: Build): Core {
    const died = (): void => {
      if (this.run !== undefined) {
        this.events.emit({ Paused: true });
        this.events.emit({ Notice: RUN_STOPPED });
      }
      if (++this.deaths < MOST_DEATHS) this.restart(build, this.deaths);
      else this.events.failed(new Error(STOPPED));
    };
    return new Core(build, died, this.progressed.bind(this));
  }

  private restart(build: Build, deaths: number): void {
    this.core.stop();
    this.endRun();
    [this.core, this.deaths] = [this.start(build), deaths];
    this.restored = this.events.restore(this.core).then(
      () => {
        this.refresh();
      },
      (error: unknown) => {
        this.events.failed(error);
      },
    );
  }
}
