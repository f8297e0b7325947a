// What the editor holds and where it came from: an example, a link, a draft, or files.

import type { ChangeSet, Text } from "@codemirror/state";

import type { Core } from "./core";
import type { Counting } from "./counting";
import { deleteDraft, Draft, listDrafts, loadBaseline, saveBaseline } from "./drafts";
import { toDocument, type Editor } from "./editor";
import { loadExample } from "./examples";
import { isBinary, LIMIT, readText, TOO_LARGE, withLineFeeds, type NamedFile } from "./files";
import type { Origin, PageEvent, View } from "./protocol";

interface Content {
  text: string;
  origin: Origin;
  view?: View;
  draft?: Draft;
}

export class Sources {
  private draft = new Draft("Untitled");
  /** When several files are open: each by name, and which of them the editor has. */
  private files = new Map<string, Blob>();
  private shownFile: string | undefined;
  private isShownFileEdited = false;
  /** A binary that is open, of which the editor shows one function. */
  private binary: string | undefined;
  private baseline: string | undefined;
  /** The worker has this text already, while the editor is still being given it. */
  private arriving: string | undefined;
  private opening: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly editor: Editor,
    private readonly counting: Counting,
    private readonly emit: (event: PageEvent) => void,
  ) {}

  /** Opens the link in the address, or else the last draft, or else the first example. */
  async start(): Promise<void> {
    try {
      if (await this.openLink()) return;
    } catch (error) {
      this.emit({ Notice: messageOf(error) });
    }
    // A browser that refuses storage still gets a working page.
    const resumed = await this.resume().catch(() => false);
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
    const { text, baseline, view } = await this.counting.call("openLink", location.href);
    this.useBaseline(baseline);
    await this.inTurn(() => this.open({ text: withLineFeeds(text), origin: { title: "Shared link" }, view }));
    return true;
  }

  openExample(number: number): Promise<void> {
    return this.inTurn(async () => this.open(await loadExample(number)));
  }

  openEmpty(): Promise<void> {
    return this.inTurn(() => this.open({ text: "", origin: { title: "Untitled" } }));
  }

  openDraft(id: string): Promise<void> {
    return this.inTurn(async () => {
      const { draft, text } = await Draft.load(id);
      await this.open({ text, origin: { title: draft.title }, draft });
    });
  }

  openFiles(files: NamedFile[]): Promise<void> {
    return this.inTurn(async () => {
      const [first] = files;
      if (first === undefined) return;
      if (files.length > 1) return this.openMany(files);
      this.emit({ Progress: 0 });
      const text = await readText(first.content);
      await this.open({ text, origin: { title: first.name } });
      this.store(this.draft.keep(first.content, text.length));
    });
  }

  private async openMany(files: NamedFile[]): Promise<void> {
    if (files.reduce((sum, file) => sum + file.content.size, 0) > LIMIT) throw new Error(TOO_LARGE);
    await this.open({ text: "", origin: { title: "Counting…" } });
    for (const [index, { name, content }] of files.entries()) {
      this.files.set(this.files.has(name) ? `${name} (${String(index + 1)})` : name, content);
    }
    await this.addFiles(this.counting.core);
    // The editor gets the first that can be read. The report names those that cannot.
    for (const name of this.files.keys()) {
      if (await this.show(name).then(() => true, () => false)) break;
    }
    this.counting.changed();
  }

  private async addFiles(core: Core): Promise<void> {
    let done = 0;
    for (const [name, content] of this.files) {
      this.emit({ Progress: done++ / this.files.size });
      await readText(content).then(
        (text) => core.call("addFile", name, text),
        (error: unknown) => core.call("addUnreadableFile", name, messageOf(error)),
      );
    }
    this.emit({ Progress: undefined });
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
    this.emit({ Moved: { title: name, files: [...this.files.keys()] } });
    await this.load(text, new Draft(name));
  }

  private async open({ text, origin, view, draft }: Content): Promise<void> {
    [this.files, this.shownFile] = [new Map<string, Blob>(), undefined];
    if (view === undefined) forgetLink();
    this.counting.forgetView();
    this.emit({ Opened: [origin, view] });
    await this.load(text, draft ?? new Draft(origin.title));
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
      this.emit({ Progress: done });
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
      this.emit({ Progress: undefined });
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
    this.store(this.draft.edit(changes, text));
  }

  async restore(core: Core): Promise<void> {
    core.send("setBaseline", this.baseline);
    await this.addFiles(core);
    void core.open(this.binary ?? this.arriving ?? this.editor.text, this.shownFile);
  }

  /** Makes all that is open the baseline. Of several files, the counts are kept and not the code. */
  async pin(): Promise<void> {
    this.setBaseline(this.files.size > 0 ? await this.counting.call("saved") : (this.binary ?? this.editor.text.toString()));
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
    const drafts = (await listDrafts()).map(({ id, title, length, savedAt }) => {
      const time = new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
      return { id, title, about: `${length.toLocaleString()} characters, ${time}`, isOpen: id === this.draft.id };
    });
    this.emit({ Drafts: drafts });
  }

  async deleteDraft(id: string): Promise<void> {
    await deleteDraft(id);
    await this.listDrafts();
  }

  rescueDraft(): void {
    this.draft.rescue();
  }

  private store(saving: Promise<void>): void {
    saving.catch(() => {
      this.emit({ Notice: "the browser's storage is full or switched off, so this text will not survive a reload" });
    });
  }
}

/** Once the text is no longer the link's, a reload must not bring the link back. */
function forgetLink(): void {
  if (location.hash !== "") history.replaceState(null, "", location.pathname + location.search);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
