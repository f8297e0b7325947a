//! The sliders above a generated text.

use irstat_core::{Generator, Target};
use yew::prelude::*;

use crate::page::generating::{next_seed, turn_to};
use crate::parts::controls::{button, calls, slider};

pub(super) fn knobs(generator: Generator) -> Html {
    let sliders = Generator::KNOBS.iter().map(|knob| {
        let value = generator.get(knob.name).unwrap_or_default();
        // The command goes further than is of use by hand.
        let most = if knob.most > 100 { 10 * knob.default } else { knob.most };
        let slide = move |value| {
            let mut turned = generator;
            turned.set(knob.name, value as u32);
            turn_to(turned);
        };
        let range = knob.least.into()..=most.into();
        slider(&knob.name.replace('-', " "), range, value.into(), &value.to_string(), slide)
    });
    let targets = Target::ALL.iter().map(|&target| {
        let mut turned = generator;
        turned.target = target;
        html! {
            <button aria-pressed={(target == generator.target).to_string()} onclick={calls(move || turn_to(turned))}>
                { target.name() }
            </button>
        }
    });
    html! {
        <div class="knobs" role="group" aria-label="Generator">
            <div class="sliders">{ for sliders }</div>
            <div class="choices" role="group" aria-label="Target">{ for targets }</div>
            { button("Next seed", calls(next_seed)) }
        </div>
    }
}
