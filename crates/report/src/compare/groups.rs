//! What became of each generic, class, module or file.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::{Change, Trend, files};
use crate::files::pairing::pair;
use crate::{By, Report, group};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct GroupChange {
    pub name: String,
    #[serde(flatten)]
    pub instructions: Change,
    /// How many functions it has.
    pub copies: Change,
}

impl GroupChange {
    /// `None` if it has the size that it had.
    pub fn trend(&self) -> Option<Trend> {
        Trend::of(self.instructions, [self.copies.before > 0, self.copies.after > 0])
    }
}

/// The groups that changed, largest change first, if `by` is a grouping that two reports have in common.
pub(super) fn changed(sides: [&Report; 2], by: By) -> Option<Vec<GroupChange>> {
    let mut groups = if by == By::File { by_file(sides) } else { by_name(sides, by)? };
    groups.retain(|group| group.trend().is_some() || group.copies.difference() != 0);
    groups.sort_by_key(|group| Reverse(group.instructions.difference().unsigned_abs()));
    Some(groups)
}

fn by_file(sides @ [before, after]: [&Report; 2]) -> Vec<GroupChange> {
    match &pair([&before.files, &after.files])[..] {
        [] => vec![GroupChange {
            name: "(the input)".to_owned(),
            instructions: Change {
                before: before.totals.instructions,
                after: after.totals.instructions,
            },
            copies: Change { before: before.definitions, after: after.definitions },
        }],
        pairs => files::sizes(sides, pairs),
    }
}

/// Both sides are grouped at once, as a group's name can depend on which copies it has.
fn by_name([before, after]: [&Report; 2], by: By) -> Option<Vec<GroupChange>> {
    let functions: Vec<_> = before.functions.iter().chain(&after.functions).collect();
    let mut changes = BTreeMap::<_, GroupChange>::new();
    for group in group::by_name(&functions, by)? {
        let change = changes.entry(group.name).or_default();
        for member in group.members {
            let (instructions, copies) = match member.function < before.functions.len() {
                true => (&mut change.instructions.before, &mut change.copies.before),
                false => (&mut change.instructions.after, &mut change.copies.after),
            };
            *instructions = instructions.saturating_add(member.instructions);
            *copies += 1;
        }
    }
    Some(changes.into_iter().map(|(name, change)| GroupChange { name, ..change }).collect())
}
