// Keeps the worker in step with the page, and the page supplied with snapshots.

import { Core, Interrupted, type Result } from "./core";
import type { Marks } from "./marks";
import type { Snapshot, View } from "./protocol";
import type { Methods } from "./worker";

/** A worker that dies this often in a row is not started again until the text changes. */
const MOST_DEATHS = 3;
const STOPPED = "counting stopped, for lack of memory or of a connection. Your text is safe: edit it or reload to try again";

export interface CountingEvents {
  /** Gives a new worker all that the old one held. */
  restore(core: Core): Promise<void>;
  counted(snapshot: Snapshot): void;
  /** The text of one function of a binary. */
  listed(text: string): void;
  marked(marks: Marks): void;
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
  private isDue = false;
  private isAsking = false;
  private deaths = 0;

  constructor(private readonly events: CountingEvents) {}

  show(view: View, window: unknown): void {
    this.wanted = { view, window };
    this.refresh();
  }

  get view(): View {
    return this.wanted?.view;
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
    this.refresh();
  }

  refresh(): void {
    this.isDue = true;
    if (this.isAsking) return;
    this.isAsking = true;
    this.ask().catch((error: unknown) => {
      if (!(error instanceof Interrupted)) this.events.failed(error);
    });
  }

  /** Asks a worker that holds all there is, and whose build has the code to answer. */
  async call<Name extends keyof Methods>(method: Name, ...args: Parameters<Methods[Name]>): Result<Name> {
    for (;;) {
      const core = this.core;
      try {
        await this.restored;
        return await core.call(method, ...args);
      } catch (error) {
        const build = error instanceof Error ? /^needs build (\w+)$/.exec(error.message)?.[1] : undefined;
        if (build !== undefined) this.restart(build, 0);
        else if (core.build === this.core.build) throw error;
      }
    }
  }

  /** One question at a time: while it is out, any number of changes come to one more. */
  private async ask(): Promise<void> {
    try {
      while (this.isDue && this.wanted !== undefined) {
        this.isDue = false;
        const [revision, { view, window }] = [this.revision, this.wanted];
        const snapshot = await this.call("snapshot", view, window);
        this.deaths = 0;
        if (revision !== this.revision) continue;
        this.events.counted(snapshot);
        if (snapshot.listed !== undefined) await this.list(snapshot.listed, revision);
        const marks = await this.call("marks", view);
        if (revision === this.revision) this.events.marked(marks);
      }
    } finally {
      this.isAsking = false;
    }
  }

  private async list(index: number, revision: number): Promise<void> {
    if (this.listed === [revision, index].join()) return;
    const text = await this.call("listing", index);
    if (revision !== this.revision) return;
    this.listed = [revision, index].join();
    this.events.listed(text);
  }

  private start(build: string): Core {
    return new Core(build, () => {
      if (++this.deaths < MOST_DEATHS) this.restart(build, this.deaths);
      else this.events.failed(new Error(STOPPED));
    });
  }

  private restart(build: string, deaths: number): void {
    this.core.stop();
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
