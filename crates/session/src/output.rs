//! The texts that can be shown, copied and saved: reports, and what passes made.

use irstat_core::{By, Format};

use crate::{Session, Tab, View, lists};

/// A tab shows this much. Copy and download give it all.
const MOST_TEXT: usize = 200_000;

impl Session {
    /// What the view shows, as a file in the given format.
    pub fn export(&self, view: &View, format: Format) -> String {
        let mut layout = lists::layout(view);
        layout.format = format;
        if let (Some(Tab::Compare), Some(comparison)) = (view.tab, self.comparison()) {
            return comparison.render(&layout);
        }
        layout.by = view.by.filter(|_| format != Format::Html);
        let with_lines = (layout.by == Some(By::Line)).then(|| self.report_for(By::Line));
        let report = with_lines.as_ref().unwrap_or(self.report());
        match view.function_in(report) {
            Some(index) => report.only(index).render(&layout),
            None => report.render(&layout),
        }
    }

    pub(crate) fn report_text(&self, view: &View) -> String {
        let (format, started) = (view.format.unwrap_or(Format::Stats), (self.clock)());
        let mut text = shortened(&self.export(view, format));
        if format == Format::Stats {
            let passes = self.ran.as_ref().map_or(&[][..], |ran| &ran.timings);
            let own = [("InstCount", self.counting_time), ("Report", (self.clock)() - started)];
            text += &irstat_core::render_timings(&[passes, &own].concat());
        }
        text
    }

    /// The whole text of the stage that is shown, or why it would be wrong to save that.
    pub fn output(&self) -> Result<&str, String> {
        let (run, stage) = self.run().zip(self.stage()).ok_or("no pass has run")?;
        match stage.report().code() {
            Some(_) => run.output().map_err(|error| error.to_string()),
            None => Ok(stage.text()),
        }
    }

    pub(crate) fn output_text(&self, view: &View) -> String {
        let Some(stage) = self.stage() else { return String::new() };
        let function = view.function_in(stage.report()).map(|it| &stage.report().functions[it]);
        let code = function.map(|it| stage.text_of(it)).filter(|code| !code.is_empty());
        shortened(code.unwrap_or(stage.text()))
    }
}

fn shortened(text: &str) -> String {
    let rest = if text.len() > MOST_TEXT { "\n… (copy or download for the rest)\n" } else { "" };
    [&text[..text.floor_char_boundary(MOST_TEXT)], rest].concat()
}
