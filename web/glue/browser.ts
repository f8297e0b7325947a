// All that the Yew app asks of the browser. `web/src/bridge.rs` declares the same methods.

import { Interrupted } from "./core";
import { Counting } from "./counting";
import { Editor } from "./editor";
import { examples } from "./examples";
import { chosenFiles, download, droppedFiles, LIMIT, readText, TOO_LARGE } from "./files";
import { countBefore, type Marks } from "./marks";
import type { PageEvent, Place, View } from "./protocol";
import { messageOf, Sources } from "./sources";
import { toggleTheme } from "./theme";

export class Browser {
  readonly examples = examples;
  readonly toggleTheme = toggleTheme;
  private listener: (event: PageEvent) => void = () => undefined;
  private marks: Marks = new Uint32Array();
  private shouldStep = false;

  private readonly editor: Editor = new Editor({
    edited: (changes, text) => {
      this.sources.edited(changes, text);
    },
    pastedOver: (text) => {
      this.run(this.sources.openFiles([{ name: "Untitled", content: new Blob([text]) }]));
    },
    admits: (length) => {
      if (length > LIMIT) this.listener({ Notice: TOO_LARGE });
      return length <= LIMIT;
    },
  });

  private readonly counting: Counting = new Counting({
    restore: (core) => this.sources.restore(core),
    counted: (snapshot) => {
      this.listener({ Snapshot: snapshot });
      if (!this.sources.isLoading) this.editor.showProblems(snapshot.problems);
    },
    listed: (text) => {
      this.editor.showListing(text);
    },
    marked: (marks) => {
      this.showMarks(marks);
    },
    failed: (error) => {
      this.report(error);
    },
  });

  private readonly sources: Sources = new Sources(this.editor, this.counting, (event) => {
    this.listener(event);
  });

  /** Puts the editor in `parent`, and opens the first text. */
  start(parent: Element, listener: (event: PageEvent) => void): void {
    this.listener = listener;
    parent.append(this.editor.view.dom);
    this.acceptDrops();
    addEventListener("hashchange", () => {
      this.run(this.sources.openLink());
    });
    addEventListener("pagehide", () => {
      this.sources.rescueDraft();
    });
    this.run(this.sources.start());
  }

  show(view: View, window: unknown): void {
    this.counting.show(view, window);
  }

  openExample(number: number): void {
    this.run(this.sources.openExample(number));
  }

  openEmpty(): void {
    this.run(this.sources.openEmpty());
    this.editor.view.focus();
  }

  openChosen(input: HTMLInputElement): void {
    this.run(Promise.resolve().then(() => this.sources.openFiles(chosenFiles(input))));
  }

  showFile(name: string): void {
    this.run(this.sources.showFile(name));
  }

  listDrafts(): void {
    this.run(this.sources.listDrafts());
  }

  openDraft(id: string): void {
    this.run(this.sources.openDraft(id));
  }

  deleteDraft(id: string): void {
    this.run(this.sources.deleteDraft(id));
  }

  pin(): void {
    this.run(this.sources.pin());
  }

  setBaseline(text: string | undefined): void {
    this.sources.setBaseline(text);
  }

  openBaseline(input: HTMLInputElement): void {
    const [file] = chosenFiles(input);
    if (file === undefined) return;
    this.run(readText(file.content).then(this.setBaseline.bind(this)));
  }

  reveal(place: Place, takesFocus: boolean): void {
    const shown = place.file === undefined ? Promise.resolve() : this.sources.showFile(place.file);
    this.run(
      shown.then(() => {
        this.editor.reveal(place);
        if (takesFocus) this.editor.view.focus();
      }),
    );
  }

  /** Goes to the next lit line from the cursor, or to the previous. 0 waits for new ones first. */
  step(direction: number): void {
    this.shouldStep = direction === 0;
    if (direction === 0 || this.marks.length === 0) return;
    const line = this.editor.cursorLine;
    const next = direction > 0 ? countBefore(this.marks, line + 1) : countBefore(this.marks, line) - 1;
    this.editor.reveal({ line: this.marks.at(next % this.marks.length) ?? line, column: 1 });
    this.tellMarks();
  }

  showDiff(parent: Element, before: string, after: string): void {
    this.run(
      import("./diff").then(({ showDiff }) => {
        showDiff(parent, before, after);
      }),
    );
  }

  links(): Promise<unknown> {
    return this.counting.call("links", this.counting.view, location.href);
  }

  copy(text: string): void {
    this.run(this.toClipboard(text));
  }

  copyReport(format: string): void {
    this.run(this.export(format).then((text) => this.toClipboard(text)));
  }

  downloadReport(format: string, name: string): void {
    this.run(this.export(format).then(download.bind(undefined, name)));
  }

  private export(format: string): Promise<string> {
    return this.counting.call("export", this.counting.view, format);
  }

  private async toClipboard(text: string): Promise<void> {
    if (!isSecureContext) throw new Error("only a page on https or localhost may copy: select the text instead");
    await navigator.clipboard.writeText(text);
    this.listener({ Done: "Copied" });
  }

  private showMarks(marks: Marks): void {
    if (this.sources.isLoading || marks.length + this.marks.length === 0) return;
    this.marks = marks;
    this.editor.showMarks(marks);
    if (this.shouldStep && marks.length > 0) this.step(1);
    else this.tellMarks();
  }

  private tellMarks(): void {
    const index = this.marks.indexOf(this.editor.cursorLine);
    this.listener({ Marks: { position: index + 1, count: this.marks.length } });
  }

  /** Anywhere on the page, and before the editor can take a file for text to insert. */
  private acceptDrops(): void {
    const handle = (event: DragEvent): void => {
      const transfer = event.dataTransfer;
      if (!transfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", event.type === "dragover");
      if (event.type === "drop") this.run(droppedFiles(transfer).then((it) => this.sources.openFiles(it)));
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, handle, true);
  }

  private run(work: Promise<unknown>): void {
    work.catch((error: unknown) => {
      this.report(error);
    });
  }

  private report(error: unknown): void {
    if (!(error instanceof Interrupted)) this.listener({ Notice: messageOf(error) });
  }
}
