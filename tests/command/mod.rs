//! Runs the command, in ways that a file test cannot describe.

mod cargo;
mod folders;
mod links;
mod safety;
mod usage;
mod x86_reading;
mod x86_reports;
