// Plays a lesson: opens each step's IR, fills in its numbers, and checks predictions and goals.

import type { Counting } from "../counting";
import { element, grouped, sentence, type Child } from "../dom";
import { exampleFiles } from "../examples";
import type { Entries, NamedText, Query } from "../protocol";
import { readLesson, RELATIONS, type Goal, type Lesson, type Step } from "./format";
import { prose } from "./prose";

export interface Host {
  counting: Counting;
  open(files: NamedText[], title: string, view: Entries): Promise<void>;
  set(entries: Entries): void;
  run(work: Promise<unknown>): void;
  close(): void;
}

/** A number, or why there is none. */
type Measure = number | string | undefined;

const NO_ERRORS: Goal = { query: { name: "errors", entries: [] }, relation: "=", bound: 0 };
const { classList } = document.documentElement;

export class Player {
  private readonly lesson: Lesson;
  private index = 0;
  /** Counts the steps that were asked for. One that is still loading gives way to the next. */
  private turn = 0;
  /** Set while a prediction waits to be revealed. */
  private reveal: (() => void) | undefined;
  private checkGoals: (() => Promise<void>) | undefined;

  constructor(
    readonly markdown: string,
    private readonly parent: Element,
    private readonly host: Host,
  ) {
    this.lesson = readLesson(markdown);
  }

  async go(index: number): Promise<void> {
    const step = this.lesson.steps[index];
    if (step === undefined) return;
    const turn = ++this.turn;
    [this.index, this.reveal, this.checkGoals] = [index, undefined, undefined];
    const files = typeof step.source === "string" ? await exampleFiles(step.source) : step.source;

    const blanks: [Query, HTMLElement][] = [];
    const blank = (query: Query): HTMLElement => {
      const place = element("b", { class: "number" });
      blanks.push([query, place]);
      return place;
    };
    const [text, after] = [prose(step.text, blank), element("div", { class: "after" }, ...prose(step.after, blank))];
    const bounds = step.goals.map(({ bound }) => bound);
    const queries = [...blanks.map((it) => it[0]), ...bounds, step.prediction].filter((it) => typeof it === "object");
    const answers = await this.host.counting.call("measureFiles", files, step.view, queries);
    const measured = (query: Query | number): Measure => (typeof query === "number" ? query : answers[queries.indexOf(query)]);
    if (turn !== this.turn) return;
    for (const [query, place] of blanks) place.replaceChildren(...written(measured(query)));

    classList.toggle("concealed", step.prediction !== undefined);
    await this.host.open(files, this.lesson.title, step.view);
    if (turn !== this.turn) return;
    after.hidden = step.prediction !== undefined || step.goals.length > 0;
    this.draw(step, [
      ...text,
      step.prediction && this.prediction(measured(step.prediction), after),
      step.goals.length > 0 && this.goals(step, files, bounds.map(measured), after),
      after,
    ]);
    this.counted();
  }

  /** Going on first reveals what is hidden. */
  advance(direction: number): void {
    if (direction > 0 && this.reveal) this.reveal();
    else this.host.run(this.go(this.index + direction));
  }

  /** Call when the counters have changed. */
  counted(): void {
    if (this.checkGoals) this.host.run(this.checkGoals());
  }

  remove(): void {
    this.turn++;
    classList.remove("concealed");
    this.parent.replaceChildren();
  }

  private draw(step: Step, content: Child[]): void {
    const { title, steps } = this.lesson;
    const [close, isLast] = [this.host.close.bind(this.host), this.index === steps.length - 1];
    const go = (direction: number) => (): void => { this.host.run(this.go(this.index + direction)); };
    const onward = element("button", { class: "primary", onclick: isLast ? close : go(1) }, isLast ? "Finish" : "Next");
    const hadFocus = this.parent.contains(document.activeElement);
    this.parent.replaceChildren(element("section", { "aria-label": "Lesson" },
      element("div", { class: "toolbar" },
        element("h2", {}, title),
        element("button", { class: "quiet square", "aria-label": "Close the lesson", onclick: close }, "✕")),
      element("div", { class: "prose", role: "group", "aria-label": "Step", tabindex: 0 }, element("h3", {}, step.title), ...content),
      element("div", { class: "toolbar" },
        element("small", { class: "gap" }, `Step ${grouped(this.index + 1)} of ${grouped(steps.length)}`),
        this.index > 0 && element("button", { onclick: go(-1) }, "Back"),
        onward)));
    if (hadFocus) onward.focus();
  }

  private prediction(answer: Measure, after: HTMLElement): HTMLElement {
    const field = element("input", { type: "number", "aria-label": "Your prediction", placeholder: "Your prediction" });
    const outcome = element("p", { class: "outcome", role: "status" });
    const reveal = (event?: Event): void => {
      event?.preventDefault();
      const remark = field.value === "" ? "" : field.valueAsNumber === answer ? " You were right." : ` You said ${grouped(field.valueAsNumber)}.`;
      outcome.replaceChildren("It is ", element("b", {}, ...written(answer)), `.${remark}`);
      [form.hidden, after.hidden, this.reveal] = [true, false, undefined];
      classList.remove("concealed");
      after.scrollIntoView({ block: "nearest" });
    };
    const form = element("form", { onsubmit: reveal }, field, element("button", {}, "Reveal"));
    this.reveal = reveal;
    return element("div", { class: "task" }, form, outcome);
  }

  private goals(step: Step, files: NamedText[], bounds: Measure[], after: HTMLElement): HTMLElement {
    const [goals, list] = [[...step.goals, NO_ERRORS], element("ul", { "aria-label": "Goals" })];
    const outcome = element("p", { class: "outcome", role: "status" });
    const check = async (): Promise<void> => {
      const { counting } = this.host;
      const values = await counting.call("measure", counting.view, goals.map((it) => it.query));
      const states = goals.map((goal, index) => {
        const [value, bound] = [values[index], bounds[index] ?? 0];
        return { goal, value, bound, isMet: typeof value === "number" && typeof bound === "number" && RELATIONS[goal.relation].holds(value, bound) };
      });
      list.replaceChildren(...states.filter((it) => it.goal !== NO_ERRORS || !it.isMet).map(({ goal, value, bound, isMet }) =>
        element("li", { class: isMet ? "less" : undefined },
          isMet ? "✓ " : "○ ", element("code", {}, goal.query.name), ` ${RELATIONS[goal.relation].words} `, ...written(bound), ": now ", element("b", {}, ...written(value)))));
      const wasHidden = after.hidden;
      after.hidden = !states.every((it) => it.isMet);
      outcome.textContent = after.hidden ? "" : "Goal met.";
      if (wasHidden && !after.hidden) after.scrollIntoView({ block: "nearest" });
    };
    this.checkGoals = check;
    const { text, view } = step.solution;
    const solve = (): void => {
      if (text === undefined) this.host.set(view);
      else this.host.run(this.host.open([[files[0]?.[0] ?? "", text], ...files.slice(1)], this.lesson.title, [...step.view, ...view]));
    };
    const hasSolution = text !== undefined || view.length > 0;
    return element("div", { class: "task" }, list, outcome, hasSolution && element("button", { class: "link", onclick: solve }, "Show a solution"));
  }
}

function written(measure: Measure): (Node | string)[] {
  return typeof measure === "number" ? [grouped(measure)] : [element("mark", {}, ...sentence(measure ?? "unknown"))];
}
