//! `irstat link`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use irstat_core::{Document, Input, Invocation, Link, Pass, Pipeline};
use irstat_session::lesson::Lesson;

use crate::count::Wants;
use crate::inputs::Inputs;
use crate::origin::Origin;
use crate::passes::Job;
use crate::report::unknown_function;
use crate::{Status, arguments, count, llvm, output};

pub(crate) fn run(arguments: &arguments::Link) -> Result<Status> {
    let (link, status) = match lesson_at(&arguments.input) {
        Some(markdown) => match to_lesson(markdown, arguments)? {
            Some(link) => (link, Status::Done),
            None => return Ok(Status::InputErrors),
        },
        None => to_code(arguments)?,
    };
    let url = link.to_url(&arguments.base)?;
    let length = url.len();
    match &arguments.output {
        Some(path) => output::write(path, &(url + "\n"))?,
        None if length > Link::BROWSER_LENGTH => bail!(
            "this link would have {length} characters, and browsers open none of more than {}: \
             write it to a file with `--output FILE`, which irstat and its page both open, or try \
             `--function NAME` or `--numbers-only`",
            Link::BROWSER_LENGTH
        ),
        None => {
            if length > Link::CHAT_LENGTH && link.lesson.is_none() {
                output::warning(&format!(
                    "this link has {length} characters, and chat may cut one of more than {}: try \
                     --function NAME or --numbers-only",
                    Link::CHAT_LENGTH
                ));
            }
            output::print(&(url + "\n"))?;
        }
    }
    Ok(status)
}

/// The text of the file at `path`, if that is a lesson.
fn lesson_at(path: &Path) -> Option<String> {
    let name = path.to_str().filter(|name| Lesson::may_be_called(name))?;
    let bytes = Origin::File(path.to_owned()).read().ok()?;
    let document = Document::from_bytes(&bytes);
    Lesson::is_in(name, document.text()).then(|| document.text().to_owned())
}

/// `None` if the lesson has a mistake, which the author should hear of before any reader does.
fn to_lesson(markdown: String, arguments: &arguments::Link) -> Result<Option<Link>> {
    let arguments::Link { input, baseline, function, numbers_only, setup, .. } = arguments;
    let has_setup = setup.passes.is_some()
        || arguments.run.is_some()
        || !setup.importing.import.is_empty()
        || setup.options.0 != Pipeline::default();
    ensure!(
        baseline.is_none() && function.is_none() && !numbers_only && !has_setup,
        "a link to a lesson holds all of it, and each step sets its own passes and options"
    );
    if let Err(mistake) = Lesson::parse(&markdown) {
        output::error(&format!("{}: {mistake}", input.display()));
        return Ok(None);
    }
    let mut link = Link::default();
    link.lesson = Some(markdown);
    Ok(Some(link))
}

fn to_code(arguments: &arguments::Link) -> Result<(Link, Status)> {
    let mut job = Job::of_setup(&arguments.setup)?;
    if let Some(call) = &arguments.run {
        job = job.running(Invocation::of_call(call), None);
    }
    let open = |path: &Path| open(path, &job, arguments.numbers_only);
    let Opened { document, status, has_run } = open(&arguments.input)?;
    let baseline = arguments.baseline.as_deref().map(open).transpose()?;
    let status = baseline.iter().fold(status, |status, baseline| status.max(baseline.status));

    let functions = match &arguments.function {
        Some(name) => document.report().find_all(name).map_err(unknown_function)?,
        None => Vec::new(),
    };
    let baseline = baseline.as_ref().map(|baseline| &baseline.document);
    let mut link = Link::of_functions(&document, baseline, &functions, arguments.numbers_only);
    if let Some(pipeline) = job.pipeline_for(&document).filter(|_| !has_run) {
        ensure!(document.is_ir(), "passes run on the text of LLVM IR, which this is not");
        ensure!(
            functions.is_empty() || !pipeline.passes.contains(&Pass::Import),
            "a link to one function has no other module to import from"
        );
        link.set_pipeline(&pipeline);
    }
    if !link.modules.is_empty() {
        link.name = Some(document.name().to_owned());
    }
    Ok((link, status))
}

struct Opened {
    document: Document<'static>,
    status: Status,
    /// Whether the document is a report of what the passes made, as the link is to have no code.
    has_run: bool,
}

fn open(path: &Path, job: &Job<'_>, numbers_only: bool) -> Result<Opened> {
    let inputs = Inputs::of_arguments(&[PathBuf::from(path)]);
    if let [origin] = inputs.origins.as_slice() {
        let bytes = origin.read().with_context(|| origin.name())?;
        if let Ok([document]) = <[_; 1]>::try_from(Input::new(origin.name(), &*bytes).open()) {
            if numbers_only {
                return Ok(Opened::of_counts(count::one(document, job)));
            }
            let text = job.pipeline_for(&document).and_then(|_| llvm::disassemble(&document));
            let document = text.transpose().with_context(|| origin.name())?.unwrap_or(document);
            let report = document.report();
            output::remark(&output::describe(
                document.name(),
                &report.diagnostics,
                document.text(),
            ));
            let status = Status::of(report);
            return Ok(Opened { document: document.into_owned(), status, has_run: false });
        }
    }
    Ok(Opened::of_counts(count::count(&inputs, Wants::default(), job)))
}

impl Opened {
    fn of_counts(counted: count::Counted) -> Self {
        Self { document: Document::saved(&counted.report), status: counted.status, has_run: true }
    }
}
