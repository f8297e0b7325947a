//! `irstat lesson check` and `irstat lesson grade`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use irstat_core::{Document, Layout, Link, Status};
use irstat_lesson::{Grade, Grader, Lesson, Text};
use irstat_report::render_sheet;
use irstat_report::words::plural;
use rayon::prelude::*;
use walkdir::WalkDir;

use crate::arguments::{self, LessonFile};
use crate::origin::Origin;
use crate::output;

pub(crate) fn run(arguments: &arguments::Lesson) -> Result<Status> {
    let file = match arguments {
        arguments::Lesson::Check(file) => file,
        arguments::Lesson::Grade(grade) => &grade.lesson,
    };
    let name = file.path.display().to_string();
    let markdown = text_at(&file.path).context(name.clone())?;
    let (lesson, misread) =
        Lesson::read(&markdown).map_err(|mistake| anyhow!("{name}: {mistake}"))?;
    let grader = Grader::of(&lesson, &|example| files_of(file, example));
    let mistakes = Vec::from_iter(misread.iter().map(ToString::to_string).chain(grader.mistakes()));
    mistakes.iter().for_each(|mistake| output::error(&format!("{name}: {mistake}")));
    let skipped = if misread.is_empty() { &grader.skipped[..] } else { &[] };
    for step in skipped {
        let title = &step.title;
        let reason = if step.needs_compiler() {
            "only the page has the compiler that it needs"
        } else {
            "`--examples DIR` does not have its example"
        };
        output::warning(&format!("{name}: “{title}” is passed over, as {reason}"));
    }
    match arguments {
        _ if !mistakes.is_empty() => Ok(Status::InputErrors),
        arguments::Lesson::Check(_) => approve(&name, &lesson, &grader),
        arguments::Lesson::Grade(arguments) => grade(arguments, grader),
    }
}

fn approve(name: &str, lesson: &Lesson, grader: &Grader<'_>) -> Result<Status> {
    let unsolved = grader.steps_without_solutions();
    let mut text = format!(
        "{name}: no mistakes in {}\n",
        plural((lesson.steps.len() - grader.skipped.len()) as u64, "step")
    );
    for number in grader.steps_with_goals() {
        let solution = if unsolved.contains(&number) {
            "and it has no solution to try"
        } else {
            "and its solution does"
        };
        text += &format!("Step {number}: its own IR does not meet the goals, {solution}\n");
    }
    output::print(&text).map(|()| Status::Done)
}

fn grade(arguments: &arguments::Grade, mut grader: Grader<'_>) -> Result<Status> {
    if let Some(number) = arguments.step {
        grader.narrow_to(number);
    }
    let steps = grader.steps_with_goals();
    ensure!(!steps.is_empty(), "there is no step with a goal to grade");
    let answers = Vec::from_iter(
        (1..).zip(&arguments.answers).flat_map(|(place, path)| answers_at(path, place)),
    );
    ensure!(!answers.is_empty(), "there are no answers to grade");
    let row = |(name, text): &(String, Result<String>)| {
        let Grade { met, remark } = match text {
            Ok(text) => grader.grade_text(text),
            Err(error) => grader.failed(error.to_string()),
        };
        let verdict = if met.contains(&true) { "pass" } else { "fail" };
        let cells = met.iter().map(|&is_met| if is_met { "yes" } else { "no" }.to_owned());
        Vec::from_iter([name.clone(), verdict.to_owned()].into_iter().chain(cells).chain([remark]))
    };
    let titles = ["Answer", "Result"]
        .map(str::to_owned)
        .into_iter()
        .chain(steps.iter().map(|number| format!("Step {number}")));
    let mut rows = vec![Vec::from_iter(titles.chain(["Why".to_owned()]))];
    rows.par_extend(answers.par_iter().map(row));
    let layout =
        Layout { format: arguments.format, colour: output::has_colour(), ..Layout::default() };
    output::print(&render_sheet(&rows, &layout))?;
    Ok(if answers.iter().all(|(_, text)| text.is_ok()) { Status::Done } else { Status::Unusable })
}

/// The name and the text of each answer that the argument at `place` stands for.
fn answers_at(path: &Path, place: usize) -> Vec<(String, Result<String>)> {
    match Origin::of_argument(path) {
        Origin::Link(url) => vec![(format!("link {place}"), Ok(url))],
        _ if path.is_dir() => {
            let is_visible = |entry: &walkdir::DirEntry| {
                entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
            };
            let entries =
                WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_visible);
            let files =
                entries.filter(|entry| !entry.as_ref().is_ok_and(|entry| entry.path().is_dir()));
            let answers = files.flat_map(|entry| match entry {
                Ok(entry) => answers_in(entry.path()),
                Err(error) => vec![(path.display().to_string(), Err(error.into()))],
            });
            answers.collect()
        }
        _ => answers_in(path),
    }
}

/// A file is one answer, unless it lists links. Then the words before each are its name.
fn answers_in(path: &Path) -> Vec<(String, Result<String>)> {
    let (name, text) = (path.display().to_string(), text_at(path));
    let listed = |(number, line): (usize, &str)| {
        let is_gap = |character: char| character.is_whitespace() || ",;\"".contains(character);
        let link = line.split(is_gap).find(|word| Link::is_in(word))?;
        let student = line[..line.find(link)?]
            .trim_matches(|character| is_gap(character) || character == ':');
        let student =
            if student.is_empty() { format!("{name}:{number}") } else { student.to_owned() };
        Some((student, Ok(link.to_owned())))
    };
    let lines = text
        .as_deref()
        .unwrap_or_default()
        .lines()
        .filter(|line| !line.trim_start().starts_with(';'));
    let links = Vec::from_iter((1..).zip(lines).filter_map(listed));
    let is_one_link = links.len() == 1 && text.as_deref().is_ok_and(Link::is_in);
    if links.is_empty() || is_one_link { vec![(name, text)] } else { links }
}

fn text_at(path: &Path) -> Result<String> {
    Ok(Document::from_bytes(&Origin::of_argument(path).read()?).text().to_owned())
}

fn files_of(lesson: &LessonFile, example: &str) -> Option<Vec<Text>> {
    #[derive(serde::Deserialize)]
    struct Listed {
        files: Vec<String>,
    }
    let folder: PathBuf =
        lesson.examples.clone().unwrap_or_else(|| lesson.path.with_file_name("../examples"));
    let index: Vec<Listed> =
        serde_json::from_str(&text_at(&folder.join("index.json")).ok()?).ok()?;
    let listed = index
        .into_iter()
        .find(|listed| listed.files.first().is_some_and(|first| first == example))?;
    listed
        .files
        .into_iter()
        .map(|name| Some(Text { text: text_at(&folder.join(&name)).ok()?, name }))
        .collect()
}
