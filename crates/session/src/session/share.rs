//! The links that can be made of what is open. Each says all that it holds.

use irstat_core::{Document, Link, Pass, Share};
use irstat_report::words::listed;
use serde::{Deserialize, Serialize};

use super::Session;
use super::compiled::Compiled;
use crate::format::counted;
use crate::state::{State, Tab, View};
use crate::worker::MakeLinks;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Links {
    pub lesson: Option<Offer>,
    pub whole: Offer,
    /// Of several files: their counts and names, without their code.
    pub counts: Option<Offer>,
    /// Of the chosen function, or else of the largest in the editor.
    pub function: Option<Offer>,
    pub numbers: Offer,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    /// A sentence on all that whoever gets the link can see.
    pub holds: String,
    /// The link, or why there is none.
    pub url: Result<String, String>,
}

/// Makes the offers of one request.
struct Sharer<'a> {
    session: &'a Session,
    request: &'a MakeLinks,
}

impl Session {
    pub fn links(&self, request: &MakeLinks) -> Links {
        let sharer = Sharer { session: self, request };
        Links {
            lesson: request.lesson.as_deref().map(|markdown| sharer.lesson(markdown)),
            whole: sharer.whole(),
            counts: self.open.is_several().then(|| sharer.counts()),
            function: sharer.function(),
            numbers: sharer.numbers(),
        }
    }
}

impl Sharer<'_> {
    fn lesson(&self, markdown: &str) -> Offer {
        let mut link = Link::default();
        link.lesson = Some(markdown.to_owned());
        self.offer(&link, ["the lesson with all its steps, and none of your answers".to_owned()])
    }

    fn whole(&self) -> Offer {
        let Session { open, baseline, .. } = self.session;
        // A link has room for one baseline. Passes need its code, and else its sum is what is compared.
        let sum = (baseline.is_several()
            && !self.request.view.setup.has_work()
            && baseline.compiled().is_none())
        .then(|| Document::saved(baseline.report()));
        let before = sum.as_ref().unwrap_or(baseline.written());
        let mut link = Link::of(open.written(), self.shared(before), Share::default());
        let mut view = self.request.view.clone();
        view.compiling.language = open.compiled().map(|compiled| compiled.unit.language);
        self.add_view(&mut link, &view);
        if let Some(Compiled { unit, .. }) = baseline.compiled().filter(|_| link.baseline.is_some())
        {
            link.view
                .insert(State::BASELINE_LANGUAGE_KEY.to_owned(), unit.language.name().to_owned());
            link.view.insert(State::BASELINE_FLAGS_KEY.to_owned(), unit.compiling.all_flags());
        }
        let code = if open.is_several() {
            link.name = Some(open.files[open.shown].name.clone());
            link.modules = open.others(|file| Some(&file.written));
            if open.shown > 0 {
                link.view.insert(State::SHOWN_KEY.to_owned(), open.shown.to_string());
            }
            format!("the names and the code of {}", counted(open.files.len() as u64, "file"))
        } else if open.compiled().is_some() {
            "all the code with its flags".to_owned()
        } else {
            "all the code".to_owned()
        };
        let part = if sum.is_some() { "its counts and names" } else { "all its code" };
        let view = "what you are looking at".to_owned();
        self.offer(
            &link,
            [code].into_iter().chain(self.baseline(part)).chain(self.passes()).chain([view]),
        )
    }

    fn counts(&self) -> Offer {
        let Session { open, baseline, .. } = self.session;
        let before = Document::saved(baseline.report());
        let mut link =
            Link::of(&Document::saved(open.report()), self.shared(&before), Share::default());
        self.add_view(
            &mut link,
            &View {
                setup: Default::default(),
                compiling: Default::default(),
                ..self.request.view.clone()
            },
        );
        let own = "the counts and the names of all files and functions".to_owned();
        let mut offer =
            self.offer(&link, [own].into_iter().chain(self.baseline("its counts and names")));
        offer.holds += " It has no code.";
        offer
    }

    fn function(&self) -> Option<Offer> {
        let Session { open, baseline, .. } = self.session;
        let (view, report) = (&self.request.view, open.document().report());
        let index =
            view.function_in(report).or_else(|| self.session.largest_shown(&report.functions))?;
        let function = &report.functions[index];
        let mut share = Share::default();
        share.function = Some(index);
        let mut link = Link::of(open.document(), self.shared(baseline.document()), share);
        let mut view =
            View { opcode: view.opcode.clone(), compiling: Default::default(), ..view.general() };
        view.function = Some(crate::state::Chosen { name: function.name.clone(), index: 0 });
        view.setup.call.clone_from(&self.request.view.setup.call);
        // Any other call would be of a function that the link lacks.
        if view.setup.call.split('(').next() != Some(&function.name) {
            view.setup.call.clear();
            view.setup.runs_program = false;
        }
        view.setup.passes.retain(|&pass| pass != Pass::Import);
        self.add_view(&mut link, &view);
        let part = if open.document().is_ir() { "the code" } else { "the counts" };
        let own = format!("{part} of `{}`", function.demangled());
        let baseline = self.baseline("its version of that function");
        Some(self.offer(&link, [own].into_iter().chain(baseline).chain(self.passes())))
    }

    /// It has no view, as a view names functions.
    fn numbers(&self) -> Offer {
        let report = self.session.report();
        let mut share = Share::default();
        share.numbers_only = true;
        share.function = self.request.view.function_in(report);
        let before =
            self.request.baseline.as_ref().map(|_| Document::saved(self.session.baseline_report()));
        let link = Link::of(&Document::saved(report), before.as_ref(), share);
        let own =
            if share.function.is_some() { "the totals of one function" } else { "the totals" };
        let mut offer =
            self.offer(&link, [own.to_owned()].into_iter().chain(self.baseline("its totals")));
        offer.holds += " It has no code and no names, so it suits private code.";
        offer
    }

    /// `baseline`, if the links are to have one.
    fn shared<'a, 'b>(&self, baseline: &'a Document<'b>) -> Option<&'a Document<'b>> {
        self.request.baseline.as_ref().map(|_| baseline)
    }

    fn add_view(&self, link: &mut Link, view: &View) {
        let mut view = view.clone();
        view.tab = match link.baseline {
            // With no tab, a link that has a baseline opens on the comparison.
            Some(_) => Some(self.session.tab(&view)),
            None => view.tab.filter(|&tab| tab != Tab::Compare || view.compiling.twin().is_some()),
        };
        // It may name a function that only the baseline has.
        view.diff.take_if(|_| link.baseline.is_none() && view.tab != Some(Tab::Timeline));
        link.view = view.entries();
    }

    fn baseline(&self, part: &str) -> Option<String> {
        Some(format!("the baseline “{}” ({part})", self.request.baseline.as_ref()?))
    }

    fn passes(&self) -> impl Iterator<Item = String> {
        let setup = &self.request.view.setup;
        let parts = [
            (!setup.passes.is_empty()).then_some("the passes with their options"),
            setup.runs_program.then_some("the call that is run"),
            (!setup.input.is_empty()).then_some("the program's input"),
        ];
        parts.into_iter().flatten().map(str::to_owned)
    }

    fn offer(&self, link: &Link, parts: impl IntoIterator<Item = String>) -> Offer {
        let parts: Vec<_> = parts.into_iter().collect();
        let parts: Vec<_> = parts.iter().map(String::as_str).collect();
        let url = link.to_url(&self.request.page).map_err(|error| error.to_string());
        Offer { holds: format!("Holds {}.", listed(&parts)), url }
    }
}
