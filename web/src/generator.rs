//! The Generate button, and the sliders above a generated text.

use irstat_core::{Generator, Target};
use yew::prelude::*;

use crate::controls::{button, slider};
use crate::page::Page;

/// Opens the program of the next seed, with the options of the one that is open, or the first.
pub(crate) fn next(page: &Page) {
    let open = page.snapshot.as_ref().and_then(|it| Generator::of_text(it.generator.as_ref()?));
    let mut generator = open.unwrap_or(Generator::new(0));
    generator.seed = generator.seed.wrapping_add(1);
    page.browser.generate(&generator.to_string(), open.is_some());
}

#[derive(PartialEq, Properties)]
pub(crate) struct Props {
    pub page: Page,
    /// The first line of the text.
    pub command: String,
}

#[component]
pub(crate) fn Knobs(Props { page, command }: &Props) -> Html {
    // While a slider is dragged it is ahead of the text, which must not pull it back.
    let ahead = use_state(|| None);
    let written = Generator::of_text(command).unwrap_or(Generator::new(0));
    let is_of_text =
        |&(opening, it): &(u32, Generator)| opening == page.opening && it.seed == written.seed;
    let generator = ahead.filter(is_of_text).map_or(written, |it| it.1);
    let change = page.on(move |page, generator: Generator| {
        ahead.set(Some((page.opening, generator)));
        page.browser.generate(&generator.to_string(), true);
    });
    let sliders = Generator::KNOBS.iter().map(|knob| {
        let value = generator.get(knob.name).unwrap_or_default();
        // The command goes further than is of use by hand.
        let most = if knob.most > 100 { 10 * knob.default } else { knob.most };
        let slide = change.reform(move |value| {
            let mut generator = generator;
            generator.set(knob.name, value as u32);
            generator
        });
        let range = [knob.least, value, most].map(|it| it as i32);
        slider(&knob.name.replace('-', " "), range, &value.to_string(), slide)
    });
    let targets = Target::ALL.iter().map(|&target| {
        let onclick = change.reform(move |_| {
            let mut generator = generator;
            generator.target = target;
            generator
        });
        html! { <button aria-pressed={(target == generator.target).to_string()} {onclick}>{ target.name() }</button> }
    });
    html! {
        <div class="knobs" role="group" aria-label="Generator">
            <div class="sliders">{ for sliders }</div>
            <div class="choices" role="group" aria-label="Target">{ for targets }</div>
            { button("Next seed", page.on(|page, _| next(page))) }
        </div>
    }
}
