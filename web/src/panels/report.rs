//! The report as text, in each format that the command has.

use irstat_core::{By, Format};
use yew::prelude::*;

use crate::controls::{button, choices};
use crate::page::Page;

/// Each with its title and the name of its file.
const FORMATS: [(Format, &str, &str); 8] = [
    (Format::Stats, "-stats", "irstat.stats"),
    (Format::StatsJson, "-stats-json", "irstat.stats.json"),
    (Format::Table, "Table", "irstat.txt"),
    (Format::Json, "JSON", "irstat.json"),
    (Format::Csv, "CSV", "irstat.csv"),
    (Format::Markdown, "Markdown", "irstat.md"),
    (Format::Html, "HTML", "irstat.html"),
    (Format::Szstats, "-szstats", "irstat.szstats"),
];

pub(crate) fn panel(page: &Page, text: &str) -> Html {
    let (format, _, file) =
        FORMATS.into_iter().find(|it| Some(it.0) == page.view.format).unwrap_or(FORMATS[0]);
    let rows = [
        (None, "Summary"),
        (Some(By::Function), "Functions"),
        (Some(By::Generic), "Generics"),
        (Some(By::Module), "Modules"),
    ];
    let has_code = page.snapshot.as_ref().is_some_and(|it| !it.counters.code.is_empty());
    let formats = FORMATS.into_iter().filter(|it| it.0 != Format::Szstats || has_code);
    html! {<>
        <div class="toolbar">
            { choices(page, "Format", formats.map(|it| (it.0, it.1)), format, |view, format| view.format = Some(format)) }
            if matches!(format, Format::Table | Format::Csv | Format::Markdown) {
                { choices(page, "Rows", rows, page.view.by, |view, by| view.by = by) }
            }
            <span class="gap" />
            { button("Copy", page.on(move |page, _| page.browser.copy_report(format.name()))) }
            { button("Download", page.on(move |page, _| page.browser.download_report(format.name(), file))) }
        </div>
        <pre class={classes!("report", (format == Format::Json).then_some("wrapped"))} role="region" aria-label="Report" tabindex="0">{ text }</pre>
    </>}
}
