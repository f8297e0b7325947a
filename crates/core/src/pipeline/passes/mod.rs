//! The passes that have options, or tell more than counters. Each file declares a pass's options, runs
//! it, and puts what it tells into a report's terms.

pub(super) mod import;
pub(super) mod inline;
pub(super) mod x86;
