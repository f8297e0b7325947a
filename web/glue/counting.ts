// Keeps the worker in step with the page, and the page supplied with snapshots.

import { Core, Interrupted } from "./core";
import type { Marks } from "./marks";
import type { Snapshot, View } from "./protocol";

/** A worker that dies this often in a row is not started again until the text changes. */
const MOST_DEATHS = 3;

export interface CountingEvents {
  /** Gives a new worker all that the old one held. */
  restore(core: Core): Promise<void>;
  counted(snapshot: Snapshot): void;
  marked(marks: Marks): void;
  failed(error: unknown): void;
}

export class Counting {
  core = this.start();
  private wanted: { view: View; window: unknown } | undefined;
  /** Counts changes to the text. An answer from before the last is dropped. */
  private revision = 0;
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
    if (this.deaths >= MOST_DEATHS) this.restart(0);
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

  /** One question at a time: while it is out, any number of changes come to one more. */
  private async ask(): Promise<void> {
    try {
      while (this.isDue && this.wanted !== undefined) {
        this.isDue = false;
        const [revision, { view, window }] = [this.revision, this.wanted];
        const snapshot = await this.core.call("snapshot", view, window);
        this.deaths = 0;
        if (revision !== this.revision) continue;
        this.events.counted(snapshot);
        const marks = await this.core.call("marks", view);
        if (revision === this.revision) this.events.marked(marks);
      }
    } finally {
      this.isAsking = false;
    }
  }

  private start(): Core {
    return new Core(() => {
      if (++this.deaths < MOST_DEATHS) this.restart(this.deaths);
      else this.events.failed(new Error("counting stopped, perhaps for lack of memory. Your text is safe: edit it or reload to try again"));
    });
  }

  private restart(deaths: number): void {
    this.deaths = deaths;
    this.core = this.start();
    this.events.restore(this.core).then(
      () => {
        this.refresh();
      },
      (error: unknown) => {
        this.events.failed(error);
      },
    );
  }
}
