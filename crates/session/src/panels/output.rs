//! The texts that can be shown, copied and saved: reports, and what passes made.

use irstat_core::{By, Comparison, Format};

use super::list::layout;
use crate::Session;
use crate::state::{Tab, View};

/// A tab shows this many bytes. Copy and download give it all.
const MOST_TEXT: usize = 200_000;

impl Session {
    /// What the view shows, as a file in the given format.
    pub fn export(&self, view: &View, format: Format) -> String {
        let mut layout = layout(view);
        layout.format = format;
        layout.title = Some(self.title());
        let is_comparing = view.tab.map_or(self.own_sides().is_some(), |tab| tab == Tab::Compare);
        if let Some([before, after]) = self.compared_reports().filter(|_| is_comparing) {
            return Comparison::by(before, after, view.by.unwrap_or(By::Function)).render(&layout);
        }
        layout.by = view.by.filter(|_| format != Format::Html);
        let with_lines = layout.by.filter(|by| by.needs_code()).map(|by| self.report_for(by));
        let whole = with_lines.as_ref().unwrap_or(self.report());
        let alone = view.function_in(whole).map(|index| whole.only(index));
        let report = alone.as_ref().unwrap_or(whole);
        match format {
            Format::Html => report.render_html(self.comparison(), &layout),
            _ => report.render(&layout),
        }
    }

    /// The name of what is open, after that of its baseline.
    fn title(&self) -> String {
        match self.has_baseline() {
            true => format!("{} → {}", self.baseline.title(), self.open.title()),
            false => self.open.title(),
        }
    }

    /// The text of the stage that is shown, or why it would be wrong to save that.
    pub fn whole_output(&self) -> Result<String, String> {
        let (run, stage) = self.run().zip(self.stage()).ok_or("no pass has run")?;
        match stage.report().code() {
            Some(_) => run.output().map(str::to_owned).map_err(|error| error.to_string()),
            None => Ok(stage.text().to_owned()),
        }
    }

    pub(super) fn report_text(&self, view: &View) -> String {
        let (format, started) = (view.format.unwrap_or(Format::Stats), (self.clock)());
        let mut text = shortened(&self.export(view, format));
        if format == Format::Stats {
            let passes = self.ran.as_ref().map_or(&[][..], |ran| &ran.timings);
            let own = [("InstCount", self.counting_time), ("Report", (self.clock)() - started)];
            text += &irstat_core::render_timings(&[passes, &own].concat());
        }
        text
    }

    pub(super) fn output_text(&self, view: &View) -> String {
        let Some(stage) = self.stage() else { return String::new() };
        let function =
            view.function_in(stage.report()).map(|index| &stage.report().functions[index]);
        let code = function.map(|function| stage.text_of(function)).filter(|code| !code.is_empty());
        shortened(code.unwrap_or_else(|| stage.text()))
    }
}

pub(super) fn shortened(text: &str) -> String {
    let rest = if text.len() > MOST_TEXT { "\n… (copy or download for the rest)\n" } else { "" };
    [&text[..text.floor_char_boundary(MOST_TEXT)], rest].concat()
}
