//! What a teacher does away from the page: checking a lesson, and grading the answers to it.

use irstat_core::{Link, View};

use super::{Judgement, Lesson, Mistake, Numbers, Source, Step, Text};
use crate::numbers::{NO_NUMBER, Texts};

/// Gives the files of the page's example whose first has this name.
pub type Examples<'a> = &'a dyn Fn(&str) -> Option<Vec<Text>>;

/// A lesson, with the numbers of each step's own IR.
pub struct Grader<'a> {
    steps: Vec<Prepared<'a>>,
    /// The steps that open an example which is not to be had, or that need the page's compiler.
    pub skipped: Vec<&'a Step>,
}

struct Prepared<'a> {
    /// From 1.
    number: usize,
    step: &'a Step,
    texts: Vec<Text>,
    numbers: Numbers,
}

/// What a student has sent.
pub struct Submission {
    text: String,
    /// A file has none, and is judged in the step's.
    view: Option<View>,
}

pub struct Grade {
    /// Whether it meets each of [`Grader::steps_with_goals`].
    pub met: Vec<bool>,
    /// If it meets none, what it lacks for the step that it comes closest to.
    pub remark: String,
}

impl Submission {
    /// Takes IR, or a link.
    pub fn of(text: &str) -> Result<Self, String> {
        if !Link::is_in(text) {
            return Ok(Self { text: text.to_owned(), view: None });
        }
        let link = Link::from_url(text.trim()).map_err(|error| error.to_string())?;
        if link.lesson.is_some() {
            return Err("this link is to the lesson, and holds no answer".to_owned());
        }
        Ok(Self { text: link.text, view: Some(link.view.into()) })
    }
}

impl<'a> Grader<'a> {
    pub fn of(lesson: &'a Lesson, examples: Examples<'_>) -> Self {
        let mut grader = Self { steps: Vec::new(), skipped: Vec::new() };
        for (number, step) in (1..).zip(&lesson.steps) {
            let texts = match &step.source {
                Source::Texts(texts) => Some(texts.clone()),
                Source::Example(name) => examples(name),
            };
            match texts.filter(|texts| !texts.is_empty() && !step.needs_compiler()) {
                Some(texts) => {
                    let numbers = step.task.numbers(&mut Texts::of(&texts));
                    grader.steps.push(Prepared { number, step, texts, numbers });
                }
                None => grader.skipped.push(step),
            }
        }
        grader
    }

    /// Grades IR or a link. One that cannot be read meets no goal.
    pub fn grade_text(&self, text: &str) -> Grade {
        Submission::of(text)
            .map_or_else(|reason| self.failed(reason), |submission| self.grade(&submission))
    }

    /// The grade of an answer that could not be tried.
    pub fn failed(&self, reason: String) -> Grade {
        Grade { met: vec![false; self.with_goals().count()], remark: reason }
    }

    /// Leaves out all steps but the one with this number, from 1.
    pub fn narrow_to(&mut self, number: usize) {
        self.steps.retain(|prepared| prepared.number == number);
    }

    /// Their numbers, from 1.
    pub fn steps_with_goals(&self) -> Vec<usize> {
        self.with_goals().map(|prepared| prepared.number).collect()
    }

    fn with_goals(&self) -> impl Iterator<Item = &Prepared<'a>> {
        self.steps.iter().filter(|prepared| prepared.step.task.has_goals())
    }

    /// A sentence for each number that cannot be counted, and for each goal that is no task.
    pub fn mistakes(&self) -> Vec<String> {
        self.steps.iter().flat_map(Prepared::mistakes).collect()
    }

    /// The numbers of the steps whose goals nothing shows to be within reach.
    pub fn steps_without_solutions(&self) -> Vec<usize> {
        let unsolved = self.with_goals().filter(|prepared| !prepared.step.solution.exists());
        unsolved.map(|prepared| prepared.number).collect()
    }

    /// A link does not say which step it answers, so it is tried on each.
    pub fn grade(&self, Submission { text, view }: &Submission) -> Grade {
        let judged = Vec::from_iter(self.with_goals().map(|prepared| {
            (prepared, prepared.judge(text, view.as_ref().unwrap_or(&prepared.step.task.view)))
        }));
        let met = Vec::from_iter(judged.iter().map(|(_, judgement)| judgement.is_met()));
        let closest = judged.iter().filter(|_| !met.contains(&true)).max_by_key(|(prepared, _)| {
            let own = &prepared.texts[0].text;
            text.lines()
                .map(str::trim)
                .filter(|line| line.starts_with("define") && own.contains(line))
                .count()
        });
        let remark = closest.and_then(|(prepared, judgement)| {
            Some(format!("step {}: {}", prepared.number, judgement.shortfalls().next()?))
        });
        Grade { met, remark: remark.unwrap_or_default() }
    }
}

impl Prepared<'_> {
    /// `text` takes the place of the step's first.
    fn judge(&self, text: &str, view: &View) -> Judgement {
        let mut texts = self.texts.clone();
        text.clone_into(&mut texts[0].text);
        self.step.task.judge(&mut Texts::of(&texts), view, &self.numbers)
    }

    fn mistakes(&self) -> Vec<String> {
        let Numbers { blanks, prediction, bounds, behaviours } = &self.numbers;
        let uncounted =
            blanks.iter().chain(prediction).chain(bounds).filter_map(|number| number.clone().err());
        let failed = behaviours.iter().filter_map(|behaviour| behaviour.clone().err());
        let mut mistakes = Vec::from_iter(uncounted.chain(failed));
        if mistakes.is_empty() {
            let of_step = |message| Mistake::at(self.step.line, message).to_string();
            mistakes.extend(self.faults_of_task().into_iter().map(of_step));
        }
        mistakes
    }

    fn faults_of_task(&self) -> Vec<String> {
        let Step { task, solution, .. } = self.step;
        let start = &self.texts[0].text;
        if !task.has_goals() {
            return Vec::from_iter(
                solution.exists().then(|| "this step has a solution, but no goal".to_owned()),
            );
        }
        let at_start = self.judge(start, &task.view);
        let mut faults = Vec::from_iter(
            at_start.is_met().then(|| "the step's own IR already meets its goals".to_owned()),
        );
        if solution.exists() {
            let mut view = task.view.clone();
            view.apply(&solution.view);
            let solved = self.judge(solution.text.as_ref().unwrap_or(start), &view);
            faults.extend(
                solved
                    .shortfalls()
                    .map(|lack| format!("the solution does not meet its goal: {lack}")),
            );
        } else {
            let misnamed = at_start.outcomes.into_iter().filter_map(|outcome| outcome.value.err());
            faults.extend(misnamed.filter(|reason| reason.ends_with(NO_NUMBER)));
        }
        faults
    }
}
