//! Finds the instruction that a remark is about, by its debug info.

use std::collections::HashMap;

use irstat_report::words::file_name;

use super::source_lines::{self, Charge, Place};
use crate::{Function, Remark};

/// The line of `text` for each of `remarks`, if it has one.
///
/// Passes move and delete code, so the best match is the same column of the same function, and the
/// worst is the same source line anywhere. One path can be written in many ways, so only names count.
pub(crate) fn of(text: &str, functions: &[Function], remarks: &[Remark]) -> Vec<Option<usize>> {
    fn keys<'a>(function: &'a str, place: Place<'a>) -> [(&'a str, &'a str, u32, Option<u32>); 4] {
        let column = Some(place.column);
        [(function, column), (function, None), ("", column), ("", None)]
            .map(|(function, column)| (function, file_name(place.file), place.line, column))
    }
    let mut lines = HashMap::new();
    source_lines::each_place(text, functions, Charge::Innermost, |function, place, line| {
        for key in keys(&function.name, place) {
            lines.entry(key).or_insert(line);
        }
    });
    let starts: HashMap<_, _> =
        functions.iter().map(|function| (&*function.name, function.line)).collect();
    let line_of = |Remark { function, file, line, column, .. }: &Remark| {
        let keys = keys(function, Place { file, line: *line, column: *column });
        let start = if function.is_empty() { None } else { starts.get(&**function) };
        // A function that is still there keeps its own remarks.
        let keys = &keys[..if start.is_some() { 2 } else { 4 }];
        keys.iter().find_map(|key| lines.get(key)).or(start).copied()
    };
    remarks.iter().map(line_of).collect()
}
