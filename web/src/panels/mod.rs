//! What each tab of the dock shows.

pub(crate) mod compare;
pub(crate) mod drawing;
pub(crate) mod inlining;
pub(crate) mod output;
pub(crate) mod report;
pub(crate) mod tables;
pub(crate) mod timeline;
pub(crate) mod treemap;
