//! The open step of a lesson, above the counters.

use irstat_lesson::{Measured, Outcome, Trial};
use irstat_session::format::integer;
use irstat_session::state::Prediction;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use super::prose::{measured, prose};
use crate::browser::{address, dom};
use crate::page::lessons::{self, Playing};
use crate::page::{Page, PageProps};
use crate::parts::controls::{button, calls, link};
use crate::parts::icon::{Icon, icon_button};

pub(crate) fn pane(page: &Page) -> Html {
    let Some(playing @ Playing { lesson, index, .. }) = &page.lesson else {
        return Html::default();
    };
    let (index, count) = (*index, lesson.steps.len());
    // A frame has no menu from which to open the lesson again.
    let is_embedded = address::has_flag("embed");
    let (onward, go_on): (_, fn(usize)) = match index + 1 < count {
        true => ("Next", |index| lessons::go_to(index + 1)),
        false if is_embedded => ("Start again", |_| lessons::start_again()),
        false => ("Finish", |_| lessons::close()),
    };
    html! {
        <section aria-label="Lesson">
            <div class="toolbar">
                <h2>{ &playing.lesson.title }</h2>
                if !is_embedded {
                    { icon_button(Icon::Close, "Close the lesson", calls(lessons::close)) }
                }
            </div>
            <>{ for [html! { <StepText key={index} page={page.clone()} /> }] }</>
            <div class="toolbar">
                <small class="gap">{ format!("Step {} of {count}", index + 1) }</small>
                if index > 0 {
                    { button("Back", calls(move || lessons::go_to(index - 1))) }
                }
                <button class="primary" onclick={calls(move || go_on(index))}>{ onward }</button>
            </div>
        </section>
    }
}

#[component]
fn StepText(PageProps { page }: &PageProps) -> Html {
    let after = use_node_ref();
    let is_done = page.lesson.as_ref().is_some_and(|playing| {
        let is_revealed =
            playing.step().task.prediction.is_none() || prediction_of(page, playing).is_some();
        is_revealed && playing.are_goals_met()
    });
    let was_done = use_mut_ref(|| is_done);
    use_effect_with((after.clone(), is_done), move |(after, is_done)| {
        if !was_done.replace(*is_done)
            && *is_done
            && let Some(after) = after.cast()
        {
            dom::bring_into_sight(&after);
        }
    });
    let Some(playing) = &page.lesson else { return Html::default() };
    let (step, blanks, index) = (playing.step(), &playing.numbers.blanks, playing.index);
    html! {
        <div class="prose" role="group" aria-label="Step" tabindex="0">
            <h3>{ &step.title }</h3>
            if page.state.is_aside() {
                <p class="task">
                    { "The editor has a text of its own, and your answer is kept. " }
                    { link("Return to the step", calls(move || lessons::go_to(index))) }
                </p>
            }
            if step.needs_compiler() && !page.has_compiler() {
                <p class="task">{ "This step needs clang. Its numbers are counted once you have fetched that, beside the source." }</p>
            }
            { prose(&step.text, blanks) }
            if let Some(answer) = &playing.numbers.prediction {
                { prediction(answer, prediction_of(page, playing)) }
            }
            if step.task.has_goals() {
                { goals(playing) }
            }
            <div class="after" ref={after} hidden={!is_done}>if is_done { { prose(&step.after, blanks) } }</div>
        </div>
    }
}

fn prediction_of(page: &Page, playing: &Playing) -> Option<Prediction> {
    page.state.lesson.as_ref()?.predictions.get(&playing.index).copied()
}

fn prediction(answer: &Measured, revealed: Option<Prediction>) -> Html {
    let onsubmit = |event: SubmitEvent| {
        event.prevent_default();
        let field = event.target_unchecked_into::<Element>().first_element_child();
        let field = field.map(wasm_bindgen::JsCast::unchecked_into::<HtmlInputElement>);
        lessons::reveal(field.and_then(|field| field.value().parse().ok()));
        dom::focus(".prose");
    };
    let remark = match revealed.and_then(|prediction| prediction.guess) {
        None => String::new(),
        Some(guess) if Ok(guess) == *answer => " You were right.".to_owned(),
        Some(guess) => format!(" You said {}.", integer(guess)),
    };
    html! {
        <div class="task">
            if revealed.is_none() {
                <form {onsubmit}>
                    <input type="number" aria-label="Your prediction" placeholder="Your prediction" />
                    <button>{ "Reveal" }</button>
                </form>
            }
            <p class="outcome" role="status">
                if revealed.is_some() {
                    { "It is " }<b>{ measured(answer) }</b>{ "." }{ remark }
                }
            </p>
        </div>
    }
}

fn goals(playing: &Playing) -> Html {
    let goal = |outcome @ Outcome { name, relation, bound, value }: &Outcome| {
        html! {
            <li class={outcome.is_met().then_some("less")}>
                { if outcome.is_met() { "✓ " } else { "○ " } }
                <code>{ name }</code>{ format!(" {} ", relation.words()) }{ measured(bound) }
                { ": now " }<b>{ measured(value) }</b>
            </li>
        }
    };
    let judgement = playing.judgement.clone().unwrap_or_default();
    html! {
        <div class="task">
            <ul aria-label="Goals">{ for judgement.outcomes.iter().map(goal).chain(judgement.trials.iter().map(trial)) }</ul>
            <p class="outcome" role="status">{ if playing.are_goals_met() { "Goal met." } else { "" } }</p>
            if playing.step().solution.exists() {
                { link("Show a solution", calls(lessons::show_solution)) }
            }
        </div>
    }
}

fn trial(Trial { call, expected, actual }: &Trial) -> Html {
    let call = html! { <code>{ call }</code> };
    match actual {
        None => html! { <li class="less">{ "✓ " }{ call }{ format!(" still {expected}") }</li> },
        Some(actual) => html! {
            <li class="more">{ "✗ " }{ call }{ " now " }<b>{ actual.replace('`', "") }</b>{ format!(". The original {expected}.") }</li>
        },
    }
}
