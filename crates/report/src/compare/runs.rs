//! Whether two runs did the same. If they did not, what they cost says nothing.

use super::pairing::Pairs;
use crate::words::some_of;
use crate::{Execution, Report};

/// A sentence on how the runs of the two sides differ, if they do.
pub(super) fn difference(sides: [&Report; 2], pairs: &Pairs) -> Option<String> {
    if let [Some(before), Some(after)] = sides.map(|side| side.execution.as_ref()) {
        return Some(format!("The two runs differ in {}", between(before, after)?));
    }
    let pair_of = |side: usize, run: &Execution| pairs.of_file[side].get(run.file?).copied();
    let mut differences = Vec::new();
    for after in sides[1].runs() {
        let Some(pair) = pair_of(1, after) else { continue };
        let before = sides[0].runs().find(|before| pair_of(0, before) == Some(pair));
        if let Some((what, file)) =
            before.and_then(|before| between(before, after)).zip(pairs.files.get(pair))
        {
            differences.push((&file.path, what));
        }
    }
    match &differences[..] {
        [] => None,
        [(file, what)] => Some(format!("The two runs of {file} differ in {what}")),
        several => {
            let files = Vec::from_iter(several.iter().map(|(file, _)| file));
            Some(format!("The runs of {} differ in what they print or return", some_of(&files)))
        }
    }
}

fn between(before: &Execution, after: &Execution) -> Option<String> {
    if before.agrees_with(after) {
        return None;
    }
    let ending = |run: &Execution| match (&run.stopped, run.status, &run.result) {
        (Some(_), ..) => "stopped".to_owned(),
        (_, Some(status), _) => format!("status {status}"),
        (.., Some(result)) => format!("result {result}"),
        _ => "no result".to_owned(),
    };
    let output = (before.output != after.output).then(|| "what they print".to_owned());
    let [old, new] = [before, after].map(ending);
    let ending = (old != new).then(|| format!("how they end ({old} → {new})"));
    Some(Vec::from_iter(output.into_iter().chain(ending)).join(" and in "))
}
