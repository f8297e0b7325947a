// What the editor holds and where it came from: an example, a link, a draft, or files.

import type { ChangeSet, Text } from "@codemirror/state";

import type { Core } from "./core";
import type { Counting } from "./counting";
import { deleteDraft, Draft, listDrafts, loadBaseline, saveBaseline } from "./drafts";
import { toDocument, type Editor } from "./editor";
import { messageOf } from "./errors";
import { loadExample } from "./examples";
import { isBinary, LIMIT, readText, TOO_LARGE, withLineFeeds, type NamedFile } from "./files";
import { isEmbedded } from "./mode";
import type { Entries, NamedText, Origin, PageEvent } from "./protocol";

interface Content {
  text: string;
  origin: Origin;
  view?: Entries;
  draft?: Draft;
}

export interface SourceEvents {
  emit(event: PageEvent): void;
  /** A file or a link turned out to hold a lesson. */
  foundLesson(markdown: string): Promise<void>;
  /** The editor has a new text, which nobody has checked. */
  loaded(): void;
}

export class Sources {
  private draft = new Draft("Untitled");
  /** When several files are open: each by name, and which of them the editor has. */
  private files = new Map<string, Blob>();
  private shownFile: string | undefined;
  private origin: Origin = { title: "" };
  private generating = "";
  private isShownFileEdited = false;
  /** A binary that is open, of which the editor shows one function. */
  private binary: string | undefined;
  /** Drafts that the browser would not store. They last as long as the page. */
  private readonly unstored = new Map<Draft, Text>();
  private baseline: string | undefined;
  /** The worker has this text already, while the editor is still being given it. */
  private arriving: string | undefined;
  private opening: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly editor: Editor,
    private readonly counting: Counting,
    private readonly events: SourceEvents,
  ) {}

  /** Opens the link in the address, or else the last draft, or else the first example. */
  async start(): Promise<void> {
    try {
      if (await this.openLink()) return;
    } catch (error) {
      this.events.emit({ Notice: messageOf(error) });
    }
    // A browser that refuses storage still gets a working page.
    const resumed = !isEmbedded && await this.resume().catch(() => false);
    if (resumed) return;
    await this.openExample(0);
    setTimeout(() => {
      this.counting.core.send("warmUp");
    }, 200);
  }

  private async resume(): Promise<boolean> {
    await Draft.recover();
    const [[last], baseline] = await Promise.all([listDrafts(), loadBaseline()]);
    this.useBaseline(baseline);
    if (last !== undefined) await this.openDraft(last.id);
    return last !== undefined;
  }

  /** Returns whether the address has a link. */
  async openLink(): Promise<boolean> {
    if (!/^#v\d/.test(location.hash)) return false;
    const { text, name, modules, baseline, lesson, view } = await this.counting.call("openLink", location.href);
    this.useBaseline(baseline);
    if (lesson !== undefined) await this.events.foundLesson(lesson);
    else await this.openTexts([[name ?? "", text], ...modules], { title: "Shared link" }, view);
    this.events.loaded();
    return true;
  }

  async openExample(number: number): Promise<void> {
    forgetLink();
    await this.inTurn(async () => {
      const { files, origin, view } = await loadExample(number);
      await this.openAll(files, origin, view);
    });
  }

  openTexts(files: NamedText[], origin: Origin, view: Entries): Promise<void> {
    return this.inTurn(() => this.openAll(files, origin, view));
  }

  private openAll(files: NamedText[], origin: Origin, view: Entries): Promise<void> {
    if (files.length === 1) return this.open({ text: withLineFeeds(files[0]?.[1] ?? ""), origin, view });
    return this.openMany(files.map(([name, text]) => ({ name, content: new Blob([text]) })), origin, view);
  }

  /** A slider can ask for programs faster than they are shown, and only the last matters. */
  generate(command: string, keepsView: boolean): Promise<void> {
    this.generating = command;
    return this.inTurn(async () => {
      if (this.generating !== command) return;
      const [text, title] = [await this.counting.call("generate", command), "Generated program"];
      forgetLink();
      if (!keepsView || this.files.size > 0) return this.open({ text, origin: { title } });
      this.events.emit({ Moved: { title } });
      await this.load(text, new Draft(title));
    });
  }

  openEmpty(): Promise<void> {
    return this.inTurn(() => this.open({ text: "", origin: { title: "Untitled" } }));
  }

  openDraft(id: string): Promise<void> {
    return this.inTurn(async () => {
      const kept = [...this.unstored].find(([draft]) => draft.id === id);
      const { draft, text } = kept ? { draft: kept[0], text: kept[1].toString() } : await Draft.load(id);
      await this.open({ text, origin: { title: draft.title }, draft });
      this.events.loaded();
    });
  }

  async openFiles(files: NamedFile[]): Promise<void> {
    const [first] = files;
    if (first === undefined) return;
    if (files.length > 1) return this.inTurn(() => this.openMany(files, { title: "" }));
    const markdown = /\.md$/i.test(first.name) ? await readText(first.content) : "";
    if (/^\s*# /.test(markdown) && /^## /m.test(markdown) && /^```(llvm|irstat)/m.test(markdown)) {
      forgetLink();
      return this.events.foundLesson(markdown);
    }
    return this.inTurn(async () => {
      this.events.emit({ Progress: 0 });
      const text = await readText(first.content);
      await this.open({ text, origin: { title: first.name } });
      this.store(this.draft.keep(first.content, text.length));
      this.events.loaded();
    });
  }

  private async openMany(files: NamedFile[], origin: Origin, view?: Entries): Promise<void> {
    if (files.reduce((sum, file) => sum + file.content.size, 0) > LIMIT) throw new Error(TOO_LARGE);
    this.close(view);
    await this.load("", new Draft("Untitled"));
    for (const [index, { name, content }] of files.entries()) {
      this.files.set(this.files.has(name) ? `${name} (${String(index + 1)})` : name, content);
    }
    this.origin = { ...origin, files: [...this.files.keys()] };
    await this.addFiles(this.counting.core);
    // The editor gets the first that can be read. The report names those that cannot.
    for (const name of this.files.keys()) {
      if (await this.show(name).then(() => true, () => false)) break;
    }
    this.events.emit({ Opened: [{ ...this.origin, title: this.shownFile ?? "" }, view ?? []] });
  }

  private async addFiles(core: Core): Promise<void> {
    let done = 0;
    for (const [name, content] of this.files) {
      this.events.emit({ Progress: done++ / this.files.size });
      await readText(content).then(
        (text) => core.call("addFile", name, text),
        (error: unknown) => core.call("addUnreadableFile", name, messageOf(error)),
      );
    }
    this.events.emit({ Progress: undefined });
  }

  /** Puts another of the open files in the editor. */
  showFile(name: string): Promise<void> {
    return this.inTurn(() => this.show(name));
  }

  private async show(name: string): Promise<void> {
    const file = this.files.get(name);
    if (file === undefined || name === this.shownFile) return;
    const text = await readText(file);
    if (this.shownFile !== undefined && this.isShownFileEdited) {
      this.files.set(this.shownFile, new Blob([this.editor.text.toString()]));
    }
    [this.shownFile, this.isShownFileEdited] = [name, false];
    this.events.emit({ Moved: { ...this.origin, title: name } });
    await this.load(text, new Draft(name));
  }

  private async open({ text, origin, view, draft }: Content): Promise<void> {
    this.close(view);
    this.events.emit({ Opened: [origin, view ?? []] });
    await this.load(text, draft ?? new Draft(origin.title));
  }

  /** What comes with a view may be of the link in the address. */
  private close(nextView: Entries | undefined): void {
    [this.files, this.shownFile] = [new Map<string, Blob>(), undefined];
    if (nextView === undefined) forgetLink();
    this.counting.forgetView();
  }

  /** The counters come first, as the editor takes longer. */
  private async load(text: string, draft: Draft): Promise<void> {
    if (isBinary(text)) {
      [this.binary, this.draft] = [text, draft];
      this.editor.showListing("");
      const counted = this.counting.core.open(text, this.shownFile);
      this.counting.changed();
      return counted;
    }
    [this.arriving, this.binary] = [text, undefined];
    const counted = this.counting.core.open(text, this.shownFile);
    this.counting.changed();
    await counted;
    const doc = await toDocument(text, (done) => {
      this.events.emit({ Progress: done });
    });
    this.editor.replace(doc);
    [this.arriving, this.draft] = [undefined, draft];
    // Problems and marks could not be placed in the old text.
    this.counting.refresh();
  }

  get isLoading(): boolean {
    return this.arriving !== undefined;
  }

  /** One opening at a time, so that the last one asked for is the one that stays. */
  private inTurn(job: () => Promise<void>): Promise<void> {
    const done = this.opening.then(job).finally(() => {
      this.events.emit({ Progress: undefined });
    });
    this.opening = done.catch(() => undefined);
    return done;
  }

  edited(changes: ChangeSet, text: Text): void {
    if (!this.isLoading) {
      changes.iterChanges((fromOld, toOld, from, _to, inserted) => {
        this.counting.core.send("edit", from, from + toOld - fromOld, inserted.toString());
      });
      this.counting.changed();
      this.isShownFileEdited = true;
      forgetLink();
    }
    const draft = this.draft;
    this.unstored.set(draft, text);
    this.store(draft.edit(changes, text).then(() => {
      if (this.unstored.get(draft) === text) this.unstored.delete(draft);
    }));
  }

  async restore(core: Core): Promise<void> {
    core.send("setBaseline", this.baseline);
    await this.addFiles(core);
    void core.open(this.binary ?? this.arriving ?? this.editor.text, this.shownFile);
  }

  /** Makes all that is open the baseline. Of several files, the counts are kept and not the code. */
  async pin(): Promise<void> {
    this.setBaseline(this.files.size > 0 && !this.counting.hasPasses ? await this.counting.call("saved") : (this.binary ?? this.editor.text.toString()));
  }

  setBaseline(text: string | undefined): void {
    this.useBaseline(text);
    this.store(saveBaseline(text));
  }

  private useBaseline(text: string | undefined): void {
    this.baseline = text;
    this.counting.core.send("setBaseline", text);
    this.counting.changed();
  }

  async listDrafts(): Promise<void> {
    const unstored = [...this.unstored].map(([{ id, title }, { length }]) => ({ id, title, length, savedAt: undefined }));
    const stored = (await listDrafts().catch(() => [])).filter(({ id }) => unstored.every((it) => it.id !== id));
    const drafts = [...unstored, ...stored].map(({ id, title, length, savedAt }) => {
      const time = savedAt === undefined ? "not stored" : new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
      return { id, title, about: `${length.toLocaleString()} characters, ${time}`, isOpen: id === this.draft.id };
    });
    this.events.emit({ Drafts: drafts });
  }

  async deleteDraft(id: string): Promise<void> {
    for (const draft of this.unstored.keys()) if (draft.id === id) this.unstored.delete(draft);
    await deleteDraft(id).finally(this.listDrafts.bind(this));
  }

  rescueDraft(): void {
    this.draft.rescue();
  }

  private store(saving: Promise<void>): void {
    saving.catch(() => {
      this.events.emit({ Notice: "the browser's storage is full or switched off, so this text will not survive a reload" });
    });
  }
}

/** Once the text is no longer the link's, a reload must not bring the link back. */
export function forgetLink(): void {
  if (location.hash !== "" && !isEmbedded) history.replaceState(null, "", location.pathname + location.search);
}
