// The page's end of the worker: calls that return promises, and word of the worker's death.

import type { Text } from "@codemirror/state";

import { eachPart } from "./parts";
import type { Answer, Call, Methods, Progress } from "./worker";

export type Build = "starter" | "full";

declare const WORKER_FILES: Record<Build, string>;

/** The worker died before it answered. */
export class Interrupted extends Error {}

export type Result<Name extends keyof Methods> = Promise<Awaited<ReturnType<Methods[Name]>>>;

interface Waiting {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

export class Core {
  private readonly worker: Worker;
  private readonly waiting = new Map<number, Waiting>();
  private calls = 0;
  /** Calls wait for the text before them to be sent. */
  private sending = Promise.resolve();
  isAlive = true;

  constructor(
    readonly build: Build,
    private readonly died: () => void,
    progressed?: (progress: Progress) => void,
  ) {
    this.worker = new Worker(new URL(WORKER_FILES[build], import.meta.url), { type: "module" });
    this.worker.addEventListener("message", ({ data }: MessageEvent<Answer | Progress>) => {
      if (!("phase" in data)) this.receive(data);
      else if (this.isAlive) progressed?.(data);
    });
    this.worker.addEventListener("error", () => {
      this.die();
    });
    // A worker that the browser ends sends no event. Locks exist only on a secure origin.
    if (isSecureContext) this.watch().catch(() => undefined);
  }

  call<Name extends keyof Methods>(
    method: Name,
    ...args: Parameters<Methods[Name]>
  ): Result<Name> {
    if (!this.isAlive) return Promise.reject(new Interrupted());
    const id = this.calls++;
    void this.sending.then(() => {
      this.worker.postMessage({ id, method, args } satisfies Call);
    });
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  /** For a change of state, which is sent again anyway if the worker dies. */
  send<Name extends keyof Methods>(method: Name, ...args: Parameters<Methods[Name]>): void {
    this.call(method, ...args).catch(() => {
      this.die();
    });
  }

  /** Settles once the text is counted, or the worker is gone. */
  open(text: string | Text, file: string | undefined): Promise<void> {
    this.sending = this.sending.then(() =>
      eachPart(text, (part) => {
        this.worker.postMessage({ id: -1, method: "upload", args: [part, text.length] } satisfies Call);
      }),
    );
    return this.call("open", file).catch(() => {
      this.die();
    });
  }

  stop(): void {
    this.isAlive = false;
    this.worker.terminate();
    for (const waiting of this.waiting.values()) waiting.reject(new Interrupted());
  }

  private receive(answer: Answer): void {
    if ("error" in answer && answer.isFatal) {
      this.die();
      return;
    }
    const waiting = this.waiting.get(answer.id);
    this.waiting.delete(answer.id);
    if ("error" in answer) waiting?.reject(new Error(answer.error));
    else waiting?.resolve(answer.value);
  }

  private async watch(): Promise<void> {
    const name = crypto.randomUUID();
    await this.call("holdLock", name);
    await navigator.locks.request(name, () => {
      this.die();
    });
  }

  private die(): void {
    if (!this.isAlive) return;
    this.stop();
    this.died();
  }
}
