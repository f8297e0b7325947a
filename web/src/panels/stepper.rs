//! A run, one instruction at a time.

use irstat_core::{MomentFrame, MomentValue, View};
use irstat_session::format::grouped;
use irstat_session::panels::execution::Stepped;
use yew::prelude::*;

use super::execution::printed;
use crate::page::{self, sets};
use crate::parts::code::Highlighted;
use crate::parts::controls::slider;
use crate::parts::icon::{Icon, icon_button};

pub(super) fn panel(view: &View, Stepped { moment, .. }: &Stepped, steps: u64) -> Html {
    let last = steps.saturating_sub(1) as usize;
    let move_by = |distance: isize| {
        sets(move |view| {
            view.moment =
                view.moment.map(|step| step.min(last).saturating_add_signed(distance).min(last))
        })
    };
    let place = format!("{} of {}", grouped(moment.step + 1), grouped(steps));
    let slide = |step: i64| page::update_view(|view| view.moment = Some(step as usize));
    html! {<>
        <div class="toolbar stepping">
            { icon_button(Icon::Left, "Previous instruction", move_by(-1)) }
            { icon_button(Icon::Right, "Next instruction", move_by(1)) }
            { slider("Instruction", 0..=last as i64, view.moment.unwrap_or(0).min(last) as i64, &place, slide) }
        </div>
        <div class="executed" role="group" aria-label="Calls under way" tabindex="0">
            <>{ for moment.frames.iter().enumerate().map(|(depth, own)| frame(own, depth == 0)) }</>
            { printed("Output so far", &moment.output) }
        </div>
    </>}
}

fn frame(frame: &MomentFrame, is_innermost: bool) -> Html {
    html! {
        <section class={classes!("activation", is_innermost.then_some("innermost"))}>
            <h3>
                <span class="name">{ &frame.function }</span>
                <small>{ if is_innermost { "is about to run" } else { "waits in" } }</small>
                <Highlighted text={frame.instruction.clone()} />
            </h3>
            <dl>{ for frame.values.iter().map(value) }</dl>
        </section>
    }
}

fn value(MomentValue { name, value, is_alloca, source, is_newest, .. }: &MomentValue) -> Html {
    html! {
        <div class={classes!(is_alloca.then_some("slot"), is_newest.then_some("newest"))}>
            <dt><code>{ name }</code></dt>
            <dd>
                <small>{ if *is_alloca { "holds " } else { "= " } }</small>
                <code>{ value }</code>
                if let Some(block) = source {
                    <small>{ format!(" from {block}") }</small>
                }
            </dd>
        </div>
    }
}
