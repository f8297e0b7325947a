//! The page's state, and the handle through which every part of it reads and changes that state.

use std::ops::Deref;
use std::rc::Rc;

use irstat_session::{Counter, Counters, Place, Problem, Row, Snapshot, View, Window};
use yew::prelude::*;

use crate::bridge::{Browser, Draft, Event, Marks, Origin, to_js};

#[derive(Clone, Default)]
pub(crate) struct State {
    /// Counts the changes to all the rest.
    revision: u32,
    pub view: View,
    pub window: Window,
    /// Counts the texts that were opened.
    pub opening: u32,
    pub origin: Rc<Origin>,
    pub snapshot: Option<Rc<Snapshot>>,
    pub flash: Flash,
    pub marks: Marks,
    pub cursor: usize,
    pub faults: Rc<[Problem]>,
    pub running: Option<(String, f64)>,
    pub drafts: Rc<[Draft]>,
    pub progress: Option<f64>,
    pub notice: Option<String>,
    /// The last thing that worked, with a number that tells it from the one before.
    pub done: Option<(u32, String)>,
    pub is_sharing: bool,
    pub is_dock_maximised: bool,
    pub shows_recipe: bool,
}

/// The last change of the counters.
#[derive(Clone, Default)]
pub(crate) struct Flash {
    /// Tells it from the one before, so that its animation starts again.
    pub number: u32,
    before: Option<Rc<Snapshot>>,
    /// The opening that the current snapshot is of.
    opening: u32,
}

impl Flash {
    pub(crate) fn change_of(&self, counter: &Counter) -> i64 {
        let Some(Counters { totals, opcodes, callees, code, .. }) =
            self.before.as_ref().map(|before| &before.counters)
        else {
            return 0;
        };
        let before = totals
            .iter()
            .chain(opcodes)
            .chain(callees)
            .chain(code)
            .find(|it| it.name == counter.name);
        counter.value as i64 - before.map_or(0, |before| before.value as i64)
    }
}

impl State {
    pub(crate) fn receive(&mut self, event: Event) {
        match event {
            Event::Opened(origin, view) => {
                (self.view, self.cursor, self.faults) = (View::of(&view), 0, Rc::default());
                (self.origin, self.opening) = (origin.into(), self.opening + 1);
                (self.window.first_row, self.shows_recipe) = (0, false);
            }
            Event::Set(entries) => self.view.apply(&entries),
            Event::Cursor(line) => self.cursor = line,
            Event::Faults(faults) => self.faults = faults.into(),
            Event::Running(running) => self.running = running,
            Event::Paused(is_paused) => self.view.setup.is_paused = is_paused,
            Event::Moved(origin) => {
                (self.origin, self.cursor, self.faults) = (origin.into(), 0, Rc::default())
            }
            Event::Snapshot(snapshot) => self.take(snapshot.into()),
            Event::Marks(marks) => self.marks = marks,
            Event::Drafts(drafts) => self.drafts = drafts.into(),
            Event::Progress(progress) => self.progress = progress,
            Event::Notice(notice) => self.notice = Some(notice),
            Event::Done(what) => {
                self.done = Some((self.done.as_ref().map_or(0, |it| it.0 + 1), what))
            }
        }
    }

    /// Only an edit flashes: another text or another function is no change.
    fn take(&mut self, new: Rc<Snapshot>) {
        let old = self.snapshot.replace(new.clone());
        let scope = |it: &Snapshot| it.counters.function.as_ref().map(|row| row.key.name.clone());
        let numbers = |Snapshot { counters, .. }: &Snapshot| {
            [&counters.totals[..], &counters.opcodes, &counters.code].concat()
        };
        match old.filter(|old| self.flash.opening == self.opening && scope(old) == scope(&new)) {
            None => self.flash = Flash { before: None, opening: self.opening, ..self.flash },
            Some(old) if numbers(&old) == numbers(&new) => {}
            before => self.flash = Flash { number: self.flash.number + 1, before, ..self.flash },
        }
    }
}

impl Reducible for State {
    type Action = Box<dyn FnOnce(&mut Self)>;

    fn reduce(mut self: Rc<Self>, change: Self::Action) -> Rc<Self> {
        let state = Rc::make_mut(&mut self);
        state.revision = state.revision.wrapping_add(1);
        change(state);
        self
    }
}

#[derive(Clone)]
pub(crate) struct Page {
    pub browser: Browser,
    state: UseReducerHandle<State>,
    /// The handle always gives the latest state, so it cannot tell a component that there is a new one.
    revision: u32,
}

impl Page {
    pub(crate) fn new(browser: Browser, state: UseReducerHandle<State>) -> Self {
        Self { browser, revision: state.revision, state }
    }

    pub(crate) fn update(&self, change: impl FnOnce(&mut State) + 'static) {
        self.state.dispatch(Box::new(change));
    }

    pub(crate) fn update_view(&self, change: impl FnOnce(&mut View) + 'static) {
        self.update(|state| change(&mut state.view));
    }

    /// A handler that gets the page and the event.
    pub(crate) fn on<E>(&self, handle: impl Fn(&Self, E) + 'static) -> Callback<E> {
        let page = self.clone();
        Callback::from(move |event| handle(&page, event))
    }

    /// A handler that changes the view.
    pub(crate) fn sets(
        &self,
        change: impl FnOnce(&mut View) + Clone + 'static,
    ) -> Callback<MouseEvent> {
        self.on(move |page, _| page.update_view(change.clone()))
    }

    pub(crate) fn reveal(&self, place: &Place) {
        self.browser.reveal(to_js(place), false);
    }

    /// Jumps to a function and shows its counters alone, or goes back to the whole if they are shown.
    pub(crate) fn choose_function(&self, row: &Row) {
        let chosen = (!self.is_chosen(row)).then(|| row.key.clone());
        if let (Some(_), Some(place)) = (&chosen, &row.place) {
            self.reveal(place);
        }
        self.update_view(|view| view.function = chosen);
    }

    pub(crate) fn is_chosen(&self, row: &Row) -> bool {
        let chosen = self.snapshot.as_ref().and_then(|it| it.counters.function.as_ref());
        chosen.is_some_and(|chosen| chosen.key == row.key)
    }
}

impl Deref for Page {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        self.revision == other.revision
    }
}

#[derive(PartialEq, Properties)]
pub(crate) struct PageProps {
    pub page: Page,
}
