//! `irstat completions` and `irstat man`, which both come from the definition of the command line.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;
use irstat_core::Status;

use crate::arguments::Arguments;
use crate::output;

pub(crate) fn completions(shell: Shell) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "irstat", &mut script);
    output::print(&String::from_utf8(script)?).map(|()| Status::Done)
}

/// One page has the subcommands too, so that one file installs it all.
pub(crate) fn man_page() -> Result<Status> {
    let mut command = Arguments::command().disable_help_subcommand(true);
    let mut page = Vec::new();
    command.build();
    let man = Man::new(command.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    let mut page = String::from_utf8(page)?;
    for subcommand in command.get_subcommands() {
        let man = Man::new(subcommand.clone());
        let mut part = Vec::new();
        man.render_description_section(&mut part)?;
        man.render_synopsis_section(&mut part)?;
        man.render_options_section(&mut part)?;
        page += &format!(".SH \"IRSTAT {}\"\n", subcommand.get_name().to_uppercase());
        page += &String::from_utf8(part)?.replace(".SH DESCRIPTION\n", "").replace(".SH", ".SS");
    }
    let mut notes = Vec::new();
    man.render_extra_section(&mut notes)?;
    output::print(&(page + &String::from_utf8(notes)?)).map(|()| Status::Done)
}
