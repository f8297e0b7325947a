// All that the Yew app asks of the browser. `web/src/bridge.rs` declares the same methods.

import { Checker } from "./checker";
import { Interrupted } from "./core";
import { Counting } from "./counting";
import { Editor } from "./editor";
import { messageOf } from "./errors";
import { examples } from "./examples";
import { chosenFiles, download, droppedFiles, LIMIT, readText, TOO_LARGE } from "./files";
import { lessons, loadLesson } from "./lessons";
import type { Player } from "./lessons/player";
import { countBefore, type Marks } from "./marks";
import { startMode } from "./mode";
import { keepOffline } from "./offline";
import type { Entries, Links, PageEvent, Place, Problem, Snapshot, View } from "./protocol";
import { forgetLink, Sources } from "./sources";
import { toggleTheme } from "./theme";

export class Browser {
  readonly examples = examples;
  readonly lessons = lessons;
  readonly toggleTheme = toggleTheme;
  private listener: (event: PageEvent) => void = () => undefined;
  private snapshot: Snapshot | undefined;
  private lessonParent: Element = document.body;
  private lesson: Player | undefined;
  private marks: Marks = new Uint32Array();
  private shouldStep = false;

  private readonly editor: Editor = new Editor({
    edited: (changes, text) => {
      this.sources.edited(changes, text);
      this.checker.changed();
    },
    moved: (line) => {
      this.listener({ Cursor: line });
      dispatchEvent(new CustomEvent("irstat-cursor", { detail: line }));
    },
    asked: (call) => {
      this.set([["tab", "inlining"], ["detail", ""], ["call", String(call)]]);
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
      this.listener({ Snapshot: (this.snapshot = snapshot) });
      this.showProblems();
      this.lesson?.counted();
    },
    ran: (verdicts) => {
      if (!this.sources.isLoading) this.editor.showVerdicts(verdicts);
      return !this.sources.isLoading;
    },
    emit: (event) => {
      this.listener(event);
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

  private readonly sources: Sources = new Sources(this.editor, this.counting, {
    emit: (event) => {
      if ("Opened" in event && !event.Opened[0].isOfLesson) this.closeLesson();
      this.listener(event);
    },
    foundLesson: (markdown) => this.play(markdown),
    loaded: () => {
      this.checker.changed();
    },
  });

  private readonly checker = new Checker(this.editor, (faults) => {
    this.listener({ Faults: this.unlisted(faults) });
    this.showProblems();
  });

  /** Puts the editor in its place, and opens the first text. */
  start(editor: Element, lesson: Element, listener: (event: PageEvent) => void): void {
    [this.listener, this.lessonParent] = [listener, lesson];
    editor.append(this.editor.view.dom);
    if (startMode()) this.present();
    this.acceptDrops();
    addEventListener("hashchange", () => {
      this.run(this.sources.openLink());
    });
    addEventListener("pagehide", () => {
      this.sources.rescueDraft();
    });
    this.run(this.sources.start().finally(keepOffline));
  }

  show(view: View, window: unknown): void {
    this.counting.show(view, window);
  }

  openExample(number: number): void {
    this.run(this.sources.openExample(number));
  }

  openLesson(number: number): void {
    forgetLink();
    this.run(loadLesson(number).then((markdown) => this.play(markdown)));
  }

  generate(command: string, keepsView: boolean): void {
    this.run(this.sources.generate(command, keepsView));
  }

  present(): void {
    const stage = { step: this.advance.bind(this), link: () => this.links().then((it) => (it.lesson ?? it.whole).Ok) };
    this.run(import("./presenting").then((it) => { it.present(stage); }));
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
    this.run(import("./diff").then((it) => { it.showDiff(parent, before, after); }));
  }

  showCode(parent: Element, code: string): void {
    this.run(import("./diff").then((it) => { it.showCode(parent, code); }));
  }

  draw(parent: HTMLElement, drawing: string, detail: string): void {
    const actions = {
      set: this.set.bind(this),
      save: this.saveChart.bind(this),
      reveal: (line: number): void => {
        this.editor.reveal({ line, column: 1 });
      },
    };
    this.run(import("./drawings").then((it) => { it.draw(parent, drawing, detail, actions); }));
  }

  saveChart(selector: string, name: string): void {
    this.run(import("./drawings/save").then((it) => it.saveChart(selector, name)));
  }

  links(): Promise<Links> {
    return this.counting.call("links", this.counting.view, location.href.replace(/[?#].*/, ""), this.lesson?.markdown);
  }

  useOutput(action: "open" | "copy" | "download", name: string): void {
    const use = async (text: string): Promise<void> => {
      if (action === "copy") await this.toClipboard(text);
      else if (action === "download") download(name, text);
      else await this.sources.openFiles([{ name, content: new Blob([text]) }]);
    };
    this.run(this.counting.call("output").then(use));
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

  private set(entries: Entries): void {
    this.listener({ Set: entries });
  }

  private async play(markdown: string): Promise<void> {
    const { Player } = await import("./lessons/player");
    const player = new Player(markdown, this.lessonParent, {
      counting: this.counting,
      open: (files, title, view) => this.sources.openTexts(files, { title, isOfLesson: true }, view),
      set: this.set.bind(this),
      run: this.run.bind(this),
      close: this.closeLesson.bind(this),
    });
    this.closeLesson();
    this.lesson = player;
    await player.go(0);
  }

  private closeLesson(): void {
    this.lesson?.remove();
    this.lesson = undefined;
  }

  /** What an arrow key does in a presentation: it moves the lesson, the passes, or the lit lines. */
  private advance(direction: number): void {
    const slider = document.querySelector<HTMLInputElement>(".chart input");
    const { stages = [], stage = 0 } = this.snapshot ?? {};
    const [at, last] = slider ? [slider.valueAsNumber, Number(slider.max)] : [stage, stages.length - 1];
    if (this.lesson) this.lesson.advance(direction);
    else if (last > 0) this.set([["step", String(Math.min(Math.max(at + direction, 0), last))], ["diff", ""]]);
    else this.step(direction);
  }

  private showProblems(): void {
    if (this.sources.isLoading) return;
    this.editor.showProblems([...(this.snapshot?.problems ?? []), ...this.unlisted(this.checker.faults)]);
  }

  /** A run tells of the faults that it meets itself. */
  private unlisted(faults: Problem[]): Problem[] {
    const lines = new Set(this.snapshot?.problems.map(({ place }) => place?.line));
    return faults.filter(({ place }) => place === undefined || !lines.has(place.line));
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
