//! What each tab of the dock shows.

pub(crate) mod compare;
mod diff;
pub(crate) mod report;
pub(crate) mod tables;
pub(crate) mod timeline;
pub(crate) mod treemap;
