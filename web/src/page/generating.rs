//! Seeded programs.

use std::cell::Cell;

use irstat_core::Generator;
use irstat_session::state::{File, Origin, State};
use irstat_session::worker::Generate;

use super::{counting, history, now, opening, spawn, update};
use crate::browser::Outcome;
use crate::browser::glue::content_of;

const TITLE: &str = "Generated program";

thread_local! {
    /// A slider can ask for programs faster than they are made, and only the last matters.
    static WANTED: Cell<Option<Generator>> = const { Cell::new(None) };
    static IS_BUSY: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn is_busy() -> bool {
    IS_BUSY.get()
}

/// Opens the program of the next seed, with the options of the one that is open, or else the first.
pub(crate) fn next_seed() {
    let Some(mut generator) = now().generator else {
        return opening::open(async {
            let file = File {
                name: TITLE.to_owned(),
                content: content_of(&program(Generator::new(1)).await?),
            };
            Ok(State::new(TITLE, Origin::Generator, vec![file]))
        });
    };
    generator.seed = generator.seed.wrapping_add(1);
    turn_to(generator);
}

/// Gives the open program other options.
pub(crate) fn turn_to(generator: Generator) {
    update(|model| model.generator = Some(generator));
    WANTED.set(Some(generator));
    if IS_BUSY.replace(true) {
        return;
    }
    spawn(async {
        let mut outcome = Ok(());
        while let Some(generator) = WANTED.take() {
            let opening = now().opening;
            outcome = program(generator).await.map(|text| {
                if now().opening == opening {
                    show(&text);
                }
            });
        }
        IS_BUSY.set(false);
        outcome
    });
}

async fn program(generator: Generator) -> Outcome<String> {
    Ok(counting::ask(Generate { command: generator.to_string() }).await??)
}

/// A program that the user has edited stays as it is, in its draft and its entry.
fn show(text: &str) {
    let (page, content) = (now(), content_of(text));
    if page.state.draft.is_none() {
        return update(|model| {
            model.state.edit(content);
            model.state.cursor = 0;
        });
    }
    let mut state = page.state.pasted_over(content);
    if state.origin == Origin::Typed {
        state.origin = Origin::Generator;
        TITLE.clone_into(&mut state.title);
    }
    history::push(state);
    update(|model| {
        model.generator = page.generator;
        model.show_toast("Your edited program is kept as a draft. Back returns to it", None);
    });
}
