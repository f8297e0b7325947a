// Holds the session, so that the page's own thread only renders.

// The bundler is told which build these two stand for.
import init, { openLink, Session } from "worker-build.js";
import wasm from "worker-build_bg.wasm";

import type { LinkContent, Snapshot, View } from "./protocol";

/** A browser optimises only the code that has run for a while, which the first large text would wait for. */
function warmUp(): void {
  const body = "  %a = load i32, ptr %p, align 4\n  tail call void @g(i32 %a)\n  br label %b\n\nb: ; preds = %0\n".repeat(30);
  const session = Session.empty();
  session.upload(`define void @f(ptr %p) {\n${body}  switch i1 0, label %b [\n  ]\n}\n!0 = !{}\n`.repeat(800), 0);
  session.open();
  session.free();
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
    snapshot: (view: View, window: unknown) => session.snapshot(view, window) as Snapshot,
    listing: (index: number): string => session.listing(index),
    marks: (view: View): Uint32Array => session.marks(view),
    export: (view: View, format: string): string => session.export(view, format),
    saved: (): string => session.saved(),
    links: (view: View, base: string): unknown => session.links(view, base),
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

export type Answer = { id: number } & ({ value: unknown } | { error: string; isFatal: boolean });

const ready = init({ module_or_path: new URL(wasm, import.meta.url) }).then(() => methodsOf(Session.empty()));

async function answer({ id, method, args }: Call): Promise<Answer> {
  try {
    const call = (await ready)[method] as (...args: unknown[]) => unknown;
    return { id, value: await call(...args) };
  } catch (error) {
    // The core throws plain errors. Anything else is a trap, or a module that did not load.
    const isFatal = !(error instanceof Error) || error.name !== "Error";
    return { id, error: error instanceof Error ? error.message : String(error), isFatal };
  }
}

addEventListener("message", ({ data }: MessageEvent<Call>) => {
  void answer(data).then((it) => {
    postMessage(it);
  });
});
