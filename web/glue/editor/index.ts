// The CodeMirror editor, behind the few operations that the Yew app needs.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { foldGutter, foldKeymap } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import {
  Compartment,
  EditorState,
  Text,
  type Extension,
  type Transaction,
} from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
  placeholder,
  type ViewUpdate,
} from "@codemirror/view";

import { emit, emitFailure } from "../events";
import { keepText, LIMIT, TOO_LARGE } from "../storage/bases";
import type { Beside, Content, Heat, Problem, Verdict } from "../types";
import { besideView, linking, showBeside } from "./beside";
import { isSameContent, Tracked } from "./document";
import { heat, sizes } from "./heat";
import { folding, highlighting, sourceHighlighting } from "./language";
import { lit } from "./marks";
import { forgetEdits, lineAfterEdits, noteEdit } from "./recent";
import { setVerdicts, verdicts } from "./verdicts";

/** Whether a text that starts so is to be opened on its own, and not inserted. */
type OpensAlone = (start: string, isPasted: boolean) => boolean;

/** A base with more bytes takes so long that the old text must not stay in sight meanwhile. */
const SLOW_TO_LOAD = 256 << 10;

const labelled = (label: string): Extension =>
  EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
const AS_IR = [highlighting, folding, labelled("LLVM IR")];
const AS_SOURCE = [sourceHighlighting, EditorView.lineWrapping, labelled("Source code")];
const language = new Compartment();

const extensions: Extension = [
  heat.extension,
  sizes.extension,
  lineNumbers(),
  lintGutter(),
  foldGutter(),
  history(),
  drawSelection(),
  highlightActiveLine(),
  search({ top: true }),
  language.of(AS_IR),
  lit.extension,
  linking,
  verdicts,
  // Tab is left alone, so that the keyboard can leave the editor.
  keymap.of([...defaultKeymap, ...searchKeymap, ...historyKeymap, ...foldKeymap, ...lintKeymap]),
  EditorState.transactionFilter.of((transaction) => (isAllowed(transaction) ? transaction : [])),
  EditorView.updateListener.of(emitChanges),
];
const EDITABLE = placeholder(
  "Paste LLVM IR, C, C++, WebAssembly text, x86 assembly, a pass log or a -stats report, or drop files here.",
);
const READ_ONLY = EditorState.readOnly.of(true);

const view = new EditorView({ extensions: [READ_ONLY, extensions] });
let opensAlone: OpensAlone = () => false;
/** `undefined` while a text is loading, and for a listing. */
let tracked: Tracked | undefined;
/** Settles once the editor has the content that was last asked for. */
let loading: Promise<unknown> = Promise.resolve();
let hasProblems = false;
let besideParent: Element = document.body;

export function mountEditor(parent: Element, beside: Element, predicate: OpensAlone): void {
  besideParent = beside;
  opensAlone = predicate;
  parent.append(view.dom);
}

/** `line` is where the cursor goes, or 0. */
export function showContent(content: Content, line: number): void {
  if (tracked && isSameContent(content, tracked.content)) return;
  tracked = undefined;
  if (content.size > SLOW_TO_LOAD) replace(Text.empty, READ_ONLY);
  const own: Promise<unknown> = (loading = Tracked.load(content).then((loaded) => {
    if (own !== loading) return;
    replace(loaded?.text ?? Text.empty, loaded ? EDITABLE : READ_ONLY);
    tracked = loaded?.tracked;
    if (line > 0) moveCursor(view, line, 1);
  }, emitFailure));
}

/** Shows a text that stands for the content, and so cannot be edited. */
export function showListing(listing: string): void {
  onceLoaded(() => {
    tracked = undefined;
    replace(Text.of(listing.split("\n")), READ_ONLY);
  });
}

/** A place to type at is in the editor's own text, and any other is in the IR. */
export function reveal(line: number, column: number, takesFocus: boolean): void {
  onceLoaded(() => {
    moveCursor(takesFocus ? view : (besideView() ?? view), line, column);
    if (takesFocus) view.focus();
  });
}

/** Goes to a place in the IR of `counted`, which the user may have edited since. */
export function revealCounted(counted: Content, line: number, column: number): void {
  onceLoaded(() => {
    const editor = besideView() ?? view;
    const isEdited = editor === view && tracked && !isSameContent(counted, tracked.content);
    moveCursor(editor, isEdited ? lineAfterEdits(counted, line, view.state.doc) : line, column);
  });
}

export function showProblems(problems: Problem[]): void {
  onceLoaded(() => {
    const diagnostics = problems.flatMap(diagnosticOf);
    if (diagnostics.length > 0 || hasProblems)
      view.dispatch(setDiagnostics(view.state, diagnostics));
    hasProblems = diagnostics.length > 0;
  });
}

/** `marks` are the lines to light up, in order. */
export function annotate(
  marks: Uint32Array,
  irVerdicts: Verdict[],
  irHeat: Heat[],
  beside: Beside | null,
): void {
  onceLoaded(() => {
    showBeside(besideParent, view, beside);
    const wanted = beside?.is_source ? AS_SOURCE : AS_IR;
    const effects = [
      ...(language.get(view.state) === wanted ? [] : [language.reconfigure(wanted)]),
      lit.set.of(new Uint32Array()),
      setVerdicts.of(beside?.remarks ?? []),
      heat.set.of(beside?.heat ?? []),
      sizes.set.of(beside?.sizes ?? []),
    ];
    view.dispatch({ effects });
    const ofIr = [lit.set.of(marks), setVerdicts.of(irVerdicts), heat.set.of(irHeat)];
    (besideView() ?? view).dispatch({ effects: ofIr });
  });
}

/** Brings a line of the IR into sight, and leaves the cursor where it is. */
export function scrollTo(line: number): void {
  onceLoaded(() => {
    const editor = besideView() ?? view;
    editor.dispatch({
      effects: EditorView.scrollIntoView(offset(editor, line, 1), { yMargin: 48 }),
    });
  });
}

function onceLoaded(use: () => void): void {
  const own = loading;
  void own.then(() => {
    if (own === loading) use();
  });
}

/** Starts afresh, with no undo history: the old text lives on in its draft. */
function replace(doc: Text, mode: Extension): void {
  view.setState(EditorState.create({ doc, extensions: [mode, extensions] }));
  view.scrollDOM.scrollTo(0, 0);
  hasProblems = false;
  forgetEdits();
}

function moveCursor(editor: EditorView, line: number, column: number): void {
  const anchor = offset(editor, line, column);
  const effects = EditorView.scrollIntoView(anchor, { y: "start", yMargin: 48 });
  editor.dispatch({ selection: { anchor }, effects });
}

function isAllowed(transaction: Transaction): boolean {
  if (!transaction.docChanged) return true;
  if (tracked === undefined) return false;
  if (transaction.changes.newLength > LIMIT) {
    emit({ Failed: TOO_LARGE });
    return false;
  }
  let inserted = Text.empty;
  transaction.changes.iterChanges((_from, _to, _newFrom, _newTo, text) => (inserted = text));
  const isPasted = transaction.isUserEvent("input.paste") && !replacesAll(transaction);
  if (!transaction.isUserEvent("input") || !opensAlone(inserted.sliceString(0, 4096), isPasted))
    return true;
  // The editor cannot be given another text while it is deciding on this change.
  queueMicrotask(() => {
    emit({ Pasted: keepText(inserted.toString()) });
  });
  return false;
}

function replacesAll(transaction: Transaction): boolean {
  const { doc, selection } = transaction.startState;
  const isTyped = transaction.isUserEvent("input") || transaction.isUserEvent("delete");
  const isAll = doc.length > 0 && selection.main.to - selection.main.from === doc.length;
  return isTyped && isAll && !transaction.isUserEvent("input.indent");
}

function emitChanges(update: ViewUpdate): void {
  const { changes, docChanged, selectionSet, startState, state, transactions } = update;
  if (docChanged && tracked !== undefined) {
    noteEdit({ content: tracked.content, text: startState.doc, changes });
    const isReplaced = transactions.some(replacesAll);
    tracked = isReplaced ? Tracked.of(state.doc) : tracked.after(changes, state.doc);
    emit(isReplaced ? { Replaced: tracked.content } : { Edited: tracked.content });
  }
  if (selectionSet) emit({ Moved: state.doc.lineAt(state.selection.main.head).number });
}

function diagnosticOf({ is_error, message, place }: Problem): Diagnostic[] {
  if (place?.file !== null) return [];
  const { line, column, length } = place;
  const severity = is_error ? "error" : "warning";
  return [
    {
      severity,
      message,
      from: offset(view, line, column),
      to: offset(view, line, column + length),
    },
  ];
}

/** The core counts columns in characters, and the editor in UTF-16 units. */
function offset(editor: EditorView, line: number, column: number): number {
  const { doc } = editor.state;
  const { from, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  let units = 0;
  for (let passed = 1; passed < column && units < text.length; passed++) {
    units += (text.codePointAt(units) ?? 0) > 0xffff ? 2 : 1;
  }
  return from + units;
}
