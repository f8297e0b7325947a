// Holds the session, so that the page's own thread only renders.

// The bundler is told which build these two stand for.
import init, { generate, openLink, Session } from "worker-build.js";
import wasm from "worker-build_bg.wasm";

import { messageOf, NEEDS_FULL_BUILD } from "./errors";
import type { Entries, LinkContent, Links, NamedText, Problem, Query, Snapshot, Verdict, View } from "./protocol";

/** A browser optimises only the code that has run for a while, which the first large text would wait for. */
function warmUp(): void {
  const body = "  %a = load i32, ptr %p, align 4\n  tail call void @g(i32 %a)\n  br label %b\n\nb: ; preds = %0\n".repeat(30);
  const session = Session.empty();
  session.upload(`define void @f(ptr %p) {\n${body}  switch i1 0, label %b [\n  ]\n}\n!0 = !{}\n`.repeat(800), 0);
  session.open();
  session.free();
}

/** Each query's number, or why there is none. */
function measure(session: Session, view: View | undefined, queries: Query[]): (number | string)[] {
  return queries.map(({ name, entries }) => {
    try {
      return session.measure(view, entries, name);
    } catch (error) {
      if (!isRefusal(error) || error.message === NEEDS_FULL_BUILD) throw error;
      return error.message;
    }
  });
}

/** Measures files that are not open, of which the first is the one that passes run on. */
function measureFiles(files: NamedText[], view: Entries, queries: Query[]): (number | string)[] {
  const [session, [name, text] = ["", ""]] = [Session.empty(), files[0]];
  try {
    if (files.length > 1) for (const file of files) session.addFile(...file);
    session.upload(text, text.length);
    session.open(files.length > 1 ? name : undefined);
    return measure(session, undefined, queries.map((it) => ({ ...it, entries: [...view, ...it.entries] })));
  } finally {
    session.free();
  }
}

/** The core throws plain errors. Anything else is a trap, or a module that did not load. */
const isRefusal = (error: unknown): error is Error => error instanceof Error && error.name === "Error";

function tellProgress(phase: string, done: number): void {
  postMessage({ phase, done } satisfies Progress);
}

function methodsOf(session: Session) {
  let uploading = 0;
  return {
    warmUp,
    upload: (part: string, length: number): void => {
      const start = performance.now();
      session.upload(part, length);
      uploading += performance.now() - start;
    },
    open: (file?: string): void => {
      const start = performance.now() - uploading;
      session.open(file);
      performance.measure("count", { start });
      uploading = 0;
    },
    addFile: (name: string, text: string): void => {
      session.addFile(name, text);
    },
    addUnreadableFile: (name: string, reason: string): void => {
      session.addUnreadableFile(name, reason);
    },
    edit: (from: number, to: number, text: string): void => {
      session.edit(from, to, text);
    },
    setBaseline: (text?: string): void => {
      session.setBaseline(text);
    },
    snapshot: (view: View, window: unknown) => session.snapshot(view, window, tellProgress) as Snapshot,
    verdicts: () => session.verdicts() as Verdict[],
    check: () => session.check() as Problem[],
    output: (): string => session.output(),
    measure: (view: View | undefined, queries: Query[]) => measure(session, view, queries),
    measureFiles,
    generate,
    listing: (index: number): string => session.listing(index),
    marks: (view: View): Uint32Array => session.marks(view),
    export: (view: View | undefined, format: string): string => session.export(view, format),
    saved: (): string => session.saved(),
    links: (view: View | undefined, base: string, lesson?: string) => session.links(view, base, lesson) as Links,
    openLink: (url: string) => openLink(url) as LinkContent,
    /** Takes a lock that is free again only once this worker is gone, however it goes. */
    holdLock: (name: string) =>
      new Promise<void>((held) => {
        void navigator.locks.request(name, () => {
          held();
          return new Promise(() => undefined);
        });
      }),
  };
}

export type Methods = ReturnType<typeof methodsOf>;

export interface Call {
  id: number;
  method: keyof Methods;
  args: unknown[];
}

export interface Progress {
  phase: string;
  done: number;
}

export type Answer = { id: number } & ({ value: unknown } | { error: string; isFatal: boolean });

const ready = init({ module_or_path: new URL(wasm, import.meta.url) }).then(() => methodsOf(Session.empty()));

async function answer({ id, method, args }: Call): Promise<Answer> {
  try {
    const call = (await ready)[method] as (...args: unknown[]) => unknown;
    return { id, value: await call(...args) };
  } catch (error) {
    return { id, error: messageOf(error), isFatal: !isRefusal(error) };
  }
}

addEventListener("message", ({ data }: MessageEvent<Call>) => {
  void answer(data).then((it) => {
    postMessage(it);
  });
});
