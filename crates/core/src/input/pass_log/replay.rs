//! Follows a log dump by dump, and lays each change at the door of the pass that made it.

use std::collections::{HashMap, HashSet};

use irstat_report::building;

use super::banner::{Banner, Event};
use super::dump::{Content, Dump};
use crate::input::ir;
use crate::places::MOST_DIAGNOSTICS;
use crate::{Diagnostic, Function, Kind, Report, Step};

const LOOP_NOTE: &str = "A loop dump is only part of a function, so what this pass changed shows \
                         at the function's next dump.";
const UNSHOWN_NOTE: &str =
    "The log has no dump of this pass, so what it changed shows at a later one.";
const MIXED_NOTE: &str = "This includes what passes with no whole dump did since the last one.";
const DELETION_NOTE: &str = "A deletion shows only at the next module dump, so an earlier pass, \
                             such as the inliner, may have made it.";
const UNVISITED_NOTE: &str = "A round of passes over every function left these out, so an earlier pass, \
                              such as the inliner, deleted them.";
const FIRST_NOTE: &str =
    "The log starts after this pass, so it does not show what the pass changed.";

pub(super) struct Replay<'a> {
    log: &'a str,
    line: usize,
    /// A log can go through several modules. The last one here is the current one.
    modules: Vec<LoggedModule<'a>>,
    steps: Vec<Record>,
    /// The functions of the last dump that had any: where a pass with no dump of its own ran.
    recent: Vec<String>,
    /// The functions that a pass manager has visited since the last pass on the module.
    visited: HashSet<&'a str>,
    machine_dumps: usize,
    has_diffs: bool,
    diagnostics: Vec<Diagnostic>,
}

#[derive(Default)]
struct LoggedModule<'a> {
    /// `None` until a dump has shown all of it.
    source: Option<&'a str>,
    functions: HashMap<String, Known>,
    declarations: u64,
    /// Whether a pass that can delete functions has run since the last dump of all of it.
    may_have_deletions: bool,
}

/// The latest dump of a function.
struct Known {
    function: Function,
    /// The last step that ran on it.
    step: usize,
    /// Whether a pass may have changed it since, unseen.
    is_stale: bool,
}

#[derive(Default)]
struct Record {
    step: Step,
    /// Only the dump before the pass was seen, so the next dump of a function shows its work.
    is_open: bool,
    /// The instructions and memory instructions that the functions in `step` had before it.
    replaced_instructions: u64,
    replaced_memory: u64,
}

impl<'a> Replay<'a> {
    pub(super) fn new(log: &'a str) -> Self {
        Self {
            log,
            line: 1,
            modules: vec![LoggedModule::default()],
            steps: Vec::new(),
            recent: Vec::new(),
            visited: HashSet::new(),
            machine_dumps: 0,
            has_diffs: false,
            diagnostics: Vec::new(),
        }
    }

    pub(super) fn apply(&mut self, banner: &Banner<'a>, dump: Dump<'a>) {
        let line_breaks = dump.line_breaks;
        let room = MOST_DIAGNOSTICS.saturating_sub(self.diagnostics.len());
        let text = &self.log[dump.range.clone()];
        let problems = dump.problems.iter().take(room);
        self.diagnostics.extend(problems.map(|problem| ir::diagnostic(problem, text, self.line)));
        self.has_diffs |= dump.content == Content::Diff;

        let has_functions = matches!(dump.content, Content::Module(_) | Content::Functions);
        match banner.event {
            _ if dump.content == Content::MachineCode => self.machine_dumps += 1,
            Event::Start | Event::Ignored if !has_functions => {}
            Event::Start => self.dump_outside_passes("(start)", dump),
            Event::Ignored => self.dump_outside_passes("(output)", dump),
            _ => self.pass(banner, dump),
        }
        self.follow_rounds(banner);
        self.line += line_breaks;
    }

    /// `-print-changed` dumps no module when the inliner deletes a function. But it names every function
    /// in each later round of function passes, so one that is not named is gone.
    fn follow_rounds(&mut self, banner: &Banner<'a>) {
        if banner.is_function_manager() {
            self.visited.insert(banner.unit);
        } else if banner.unit == "[module]" {
            let visited = std::mem::take(&mut self.visited);
            if banner.pass == "ModuleToFunctionPassAdaptor"
                && !visited.is_empty()
                && !visited.contains("")
            {
                self.keep_only(&visited);
            }
        }
    }

    fn keep_only(&mut self, names: &HashSet<&str>) {
        self.module().may_have_deletions = false;
        let gone = self.module().functions.extract_if(|name, _| !names.contains(name.as_str()));
        let mut gone: Vec<_> = gone.map(|(_, known)| known).collect();
        if gone.is_empty() {
            return;
        }
        gone.sort_unstable_by_key(|known| building::span(&known.function).start);
        self.begin_step("(deleted functions)", "");
        gone.into_iter()
            .for_each(|known| self.record(Some(Known { is_stale: false, ..known }), None, true));
        self.current().step.note = Some(UNVISITED_NOTE.to_owned());
    }

    fn begin_step(&mut self, pass: &str, unit: &str) {
        let mut record = Record::default();
        record.step.pass = pass.to_owned();
        record.step.unit = unit.to_owned();
        record.step.line = self.line;
        self.steps.push(record);
    }

    fn dump_outside_passes(&mut self, name: &str, dump: Dump<'a>) {
        self.begin_step(name, "");
        self.replace(dump);
    }

    fn pass(&mut self, banner: &Banner<'a>, dump: Dump<'a>) {
        let is_before = banner.event == Event::Before;
        let was_opened =
            self.steps.last().is_some_and(|last| last.is_open && last.step.pass == banner.pass);
        if is_before || !was_opened {
            let unit = match (banner.unit, dump.content, dump.functions.as_slice()) {
                ("", Content::Module(_), _) => "[module]",
                ("", Content::Loop, _) => "a loop",
                ("", _, [function]) => &function.name,
                (unit, ..) => unit,
            };
            self.begin_step(banner.pass, unit);
        }
        self.current().is_open = is_before;
        let is_inliner = banner.pass.contains("nlin");
        let may_delete = is_inliner && banner.event != Event::Unchanged;
        self.module().may_have_deletions |= may_delete;
        match (dump.content, banner.event) {
            (Content::Module(_) | Content::Functions, _) => self.replace(dump),
            (_, Event::Deleted) => self.delete(banner.unit),
            (Content::Loop, _) => self.go_unseen(banner, LOOP_NOTE),
            (_, Event::Invalidated) | (Content::Diff, _) => self.go_unseen(banner, UNSHOWN_NOTE),
            _ => {}
        }
    }

    /// Notes that the current pass may have changed functions without showing them.
    fn go_unseen(&mut self, banner: &Banner<'a>, note: &str) {
        self.current().step.note = Some(note.to_owned());
        if let Some(name) = banner.loop_function() {
            self.recent = vec![name.to_owned()];
        }
        for name in std::mem::take(&mut self.recent) {
            if let Some(known) = self.module().functions.get_mut(&name) {
                known.is_stale = true;
            }
            self.recent = vec![name];
        }
    }

    fn replace(&mut self, dump: Dump<'a>) {
        let is_whole = matches!(dump.content, Content::Module(_));
        let mut unlisted = HashMap::new();
        if let Content::Module(source) = dump.content {
            self.enter_module(source);
            unlisted = std::mem::take(&mut self.module().functions);
        }
        let is_all_known = self.module().source.is_some();
        self.recent.clear();
        for mut function in dump.functions {
            function.line += self.line - 1;
            let name = function.name.clone();
            let old = self.module().functions.remove(&name).or_else(|| unlisted.remove(&name));
            if self.differs(old.as_ref(), &function, is_whole) {
                self.record(old, Some(&function), is_all_known);
            }
            self.recent.extend((!is_whole).then(|| name.clone()));
            let step = self.steps.len() - 1;
            self.module().functions.insert(name, Known { function, step, is_stale: false });
        }
        if let Content::Module(source) = dump.content {
            let mut deleted: Vec<_> = unlisted.into_values().collect();
            deleted.sort_unstable_by_key(|known| building::span(&known.function).start);
            for mut known in deleted {
                known.is_stale |= self.module().may_have_deletions;
                self.record(Some(known), None, true);
            }
            let module = self.module();
            module.source = Some(source);
            module.declarations = dump.declarations;
            module.may_have_deletions = false;
        }
    }

    fn differs(&self, old: Option<&Known>, new: &Function, is_whole: bool) -> bool {
        let text = |function: &Function| &self.log[building::span(function)];
        // A module dump numbers attributes and metadata anew, so its text differs with no cause.
        old.is_none_or(|Known { function: old, .. }| {
            old.counts != new.counts || !is_whole && text(old) != text(new)
        })
    }

    fn delete(&mut self, name: &str) {
        if let Some(known) = self.module().functions.remove(name) {
            self.record(Some(known), None, true);
        }
    }

    /// Adds a change to the step that made it.
    fn record(&mut self, old: Option<Known>, new: Option<&Function>, is_all_known: bool) {
        let author = old.as_ref().map(|known| known.step).filter(|&step| self.steps[step].is_open);
        let current = self.steps.len() - 1;
        let record = &mut self.steps[author.unwrap_or(current)];
        let is_stale = old.as_ref().is_some_and(|known| known.is_stale);
        let is_first_sight = old.is_none() && !is_all_known;
        let note = match new {
            None if is_stale => Some(DELETION_NOTE),
            _ if is_stale => Some(MIXED_NOTE),
            _ if is_first_sight && !record.is_open && !record.step.pass.starts_with('(') => {
                Some(FIRST_NOTE)
            }
            _ => None,
        };
        record.step.mixed |= is_stale;
        record.step.note = note.map(str::to_owned).or(record.step.note.take());

        let old = old.map(|known| known.function).unwrap_or_default();
        record.replaced_instructions += old.counts.instructions;
        record.replaced_memory += old.counts.memory;
        let mut change = building::step_change(&old, new.unwrap_or(&Function::default()));
        if is_first_sight {
            change.before = None;
            change.opcodes.clear();
        }
        record.step.functions.push(change);
    }

    fn enter_module(&mut self, source: &'a str) {
        if self.module().source.is_some_and(|current| current != source) {
            let known = self.modules.iter().rposition(|module| module.source == Some(source));
            let module = known.map(|index| self.modules.remove(index)).unwrap_or_default();
            self.modules.push(module);
        }
    }

    fn module(&mut self) -> &mut LoggedModule<'a> {
        let current = self.modules.len() - 1;
        &mut self.modules[current]
    }

    fn current(&mut self) -> &mut Record {
        let current = self.steps.len() - 1;
        &mut self.steps[current]
    }

    pub(super) fn finish(self) -> Report {
        let diagnostics = self.caveats().chain(self.diagnostics.iter().cloned()).collect();
        let declarations = self.modules.iter().map(|module| module.declarations).sum();
        let known = self.modules.into_iter().flat_map(|module| module.functions.into_values());
        let functions = known.map(|Known { mut function, is_stale, .. }| {
            function.incomplete |= is_stale;
            function
        });
        let mut functions: Vec<_> = functions.collect();
        functions.sort_unstable_by_key(|function| building::span(function).start);
        let mut report = building::report(Kind::PassLog, functions);
        report.diagnostics = diagnostics;
        report.declarations = declarations;

        let mut instructions = 0;
        let mut memory = 0;
        for Record { mut step, replaced_instructions, replaced_memory, .. } in self.steps {
            instructions += step.functions.iter().map(|change| change.after).sum::<u64>();
            instructions -= replaced_instructions;
            memory += step.functions.iter().map(|change| change.memory).sum::<u64>();
            memory -= replaced_memory;
            step.instructions = instructions;
            step.memory = memory;
            report.steps.push(step);
        }
        report
    }

    /// What the log as a whole leaves unknown.
    fn caveats(&self) -> impl Iterator<Item = Diagnostic> {
        let known = || self.modules.iter().flat_map(|module| module.functions.values());
        let stale = known().filter(|known| known.is_stale).count();
        let is_partial = self.modules.iter().any(|module| module.source.is_none());
        let warn = |applies: bool, message: String| applies.then(|| building::warning(message));
        let caveats = [
            self.has_diffs.then(|| {
                building::error(
                    "this log has diffs in place of dumps, which cannot be counted: make it with \
                     plain `-print-changed`",
                )
            }),
            warn(is_partial, "no dump shows the whole module, so functions that no pass printed are \
                              missing".to_owned()),
            warn(self.modules.iter().any(|module| module.may_have_deletions),
                "the inliner ran after the last module dump, so functions that it deleted may still \
                 be counted".to_owned()),
            warn(stale > 0, format!(
                "a pass with no whole dump ran last on {stale} of the functions, so they are \
                 counted as they were before it"
            )),
            warn(self.steps.last().is_some_and(|record| record.is_open),
                "the log shows IR only before each pass, so what the last one did is missing".to_owned()),
            warn(self.machine_dumps > 0, format!(
                "{} dumps of machine IR are passed over", self.machine_dumps
            )),
        ];
        caveats.into_iter().flatten()
    }
}
