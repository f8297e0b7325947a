// The CodeMirror editor, behind the few operations that the page needs.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { foldGutter, foldKeymap } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, Text, type ChangeSet, type Extension } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers, placeholder } from "@codemirror/view";

import { folding, highlighting } from "./language";
import { litLines, setMarks, type Marks } from "./marks";
import { eachPart } from "./parts";
import type { Place, Problem, Verdict } from "./protocol";
import { setVerdicts, verdicts } from "./verdicts";

export interface EditorEvents {
  edited(changes: ChangeSet, text: Text): void;
  pastedOver(text: string): void;
  /** The cursor has come to another line. */
  moved(line: number): void;
  /** The verdict on the call with this index was clicked. */
  asked(call: number): void;
  /** Whether the text may grow to this length. */
  admits(length: number): boolean;
}

export class Editor {
  readonly view: EditorView;
  private readonly extensions: Extension;
  private hasProblems = false;
  private toldLine = 0;

  constructor(private readonly events: EditorEvents) {
    this.extensions = [
      lineNumbers(),
      lintGutter(),
      foldGutter(),
      history(),
      drawSelection(),
      highlightActiveLine(),
      search({ top: true }),
      highlighting,
      folding,
      litLines,
      verdicts(events.asked.bind(events)),
      placeholder("Paste LLVM IR, WebAssembly text, x86 assembly, a pass log or a -stats report, or drop files here."),
      // Tab is left alone, so that the keyboard can leave the editor.
      keymap.of([...defaultKeymap, ...searchKeymap, ...historyKeymap, ...foldKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "LLVM IR", tabindex: "0" }),
      EditorState.changeFilter.of((it) => !it.docChanged || events.admits(it.changes.newLength)),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) events.edited(update.changes, update.state.doc);
        if (update.selectionSet && this.cursorLine !== this.toldLine) events.moved((this.toldLine = this.cursorLine));
      }),
    ];
    this.view = new EditorView({ extensions: this.extensions });
  }

  get text(): Text {
    return this.view.state.doc;
  }

  /** Starts afresh, with no undo history: the old text lives on in its draft. */
  replace(doc: Text, more: Extension = []): void {
    this.view.setState(EditorState.create({ doc, extensions: [more, this.extensions] }));
    this.view.scrollDOM.scrollTo(0, 0);
    [this.hasProblems, this.toldLine] = [false, 0];
  }

  /** Shows a text that is made from a binary, and so cannot be edited. A paste starts a text of its own. */
  showListing(text: string): void {
    const paste = ({ clipboardData }: ClipboardEvent): boolean => {
      this.events.pastedOver(clipboardData?.getData("text/plain") ?? "");
      return true;
    };
    this.replace(Text.of(text.split("\n")), [EditorState.readOnly.of(true), EditorView.domEventHandlers({ paste })]);
  }

  reveal({ line, column }: Pick<Place, "line" | "column">): void {
    const anchor = this.offset(line, column);
    const effects = EditorView.scrollIntoView(anchor, { y: "start", yMargin: 48 });
    this.view.dispatch({ selection: { anchor }, effects });
  }

  get cursorLine(): number {
    return this.text.lineAt(this.view.state.selection.main.head).number;
  }

  showProblems(problems: Problem[]): void {
    const diagnostics = problems.flatMap(({ severity, message, place }): Diagnostic[] => {
      if (place === undefined || place.file !== undefined) return [];
      const { line, column, length } = place;
      return [{ severity, message, from: this.offset(line, column), to: this.offset(line, column + length) }];
    });
    if (diagnostics.length === 0 && !this.hasProblems) return;
    this.hasProblems = diagnostics.length > 0;
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  showMarks(marks: Marks): void {
    this.view.dispatch({ effects: setMarks.of(marks) });
  }

  showVerdicts(all: Verdict[]): void {
    this.view.dispatch({ effects: setVerdicts.of(all) });
  }

  /** The core counts columns in characters, and the editor in UTF-16 units. */
  private offset(number: number, column: number): number {
    const { from, text } = this.text.line(Math.min(Math.max(number, 1), this.text.lines));
    let units = 0;
    for (let passed = 1; passed < column && units < text.length; passed++) {
      units += (text.codePointAt(units) ?? 0) > 0xffff ? 2 : 1;
    }
    return from + units;
  }
}

/** The editor's form of `text`, built without blocking the page. */
export async function toDocument(text: string, progress: (done: number) => void): Promise<Text> {
  let doc = Text.empty;
  await eachPart(text, (part, done) => {
    if (done > 0) progress(done);
    doc = doc.append(Text.of(part.split("\n")));
  });
  return doc;
}
