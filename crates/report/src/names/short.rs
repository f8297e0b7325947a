//! Shortens the names in a table, and keeps what tells them apart.

use std::collections::HashMap;

use super::syntax::{to_depth, without_signature};

/// Arguments that are deeper than this are the first to go, all at once.
const DEEPEST: usize = 3;
/// How much is shown before the place where two names start to differ, in characters.
const LEAD: usize = 8;

/// Each of `names` in at most `room` characters.
pub(crate) fn fit_all(names: &[&str], room: usize) -> Vec<String> {
    let mut short: Vec<_> = names.iter().map(|name| fit(name, room)).collect();
    let mut alike = HashMap::<_, Vec<usize>>::new();
    for (index, name) in short.iter().enumerate().filter(|&(index, name)| name != names[index]) {
        alike.entry(name.clone()).or_default().push(index);
    }
    for mut indices in alike.into_values() {
        indices.sort_by_key(|&index| names[index]);
        let mut distinct: Vec<_> = indices.iter().map(|&index| names[index]).collect();
        distinct.dedup();
        for index in indices.into_iter().filter(|_| distinct.len() > 1) {
            short[index] = with_difference(names[index], &distinct, room);
        }
    }
    short
}

/// Gives up generic arguments from the inside out, then parameters, and at last the middle.
pub(crate) fn fit(name: &str, room: usize) -> String {
    let fits = |name: &String| name.chars().count() <= room;
    let shallower = (0..=DEEPEST).rev().map(|depth| to_depth(name, depth));
    std::iter::once(name.to_owned()).chain(shallower).find(fits).unwrap_or_else(|| {
        let path: Vec<_> = without_signature(&to_depth(name, 0)).chars().collect();
        if path.len() < room {
            return path.iter().chain(&['…']).collect();
        }
        let start = room / 3;
        let end = path.len() - (room - start - 1);
        path[..start].iter().chain(&['…']).chain(&path[end..]).collect()
    })
}

/// `name` with the stretch in which it departs from the nearest of the `sorted` names, which include it.
fn with_difference(name: &str, sorted: &[&str], room: usize) -> String {
    let position = sorted.partition_point(|&other| other < name);
    let neighbours = [position.checked_sub(1), Some(position + 1)];
    let common = |other: &&str| {
        name.chars().zip(other.chars()).take_while(|(own, other)| own == other).count()
    };
    let departure = neighbours.into_iter().filter_map(|index| sorted.get(index?)).map(common).max();
    let length = room / 3;
    let start = departure.unwrap_or(0).saturating_sub(LEAD.min(length / 2));
    let stretch: String = name.chars().skip(start).take(length).collect();
    format!("{} [{stretch}]", fit(name, room - length - " []".len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inner_arguments_go_first() {
        let name = "std::vector<std::pair<int, std::string>>::push_back(int const&)";
        assert_eq!(fit(name, 70), name);
        assert_eq!(fit(name, 50), "std::vector<std::pair<…>>::push_back(int const&)");
        assert_eq!(fit(name, 40), "std::vector<…>::push_back(int const&)");
        assert_eq!(fit(name, 30), "std::vector<…>::push_back…");
        assert_eq!(fit(name, 18), "std::v…::push_back");
    }

    #[test]
    fn names_that_differ_deep_inside_stay_apart() {
        let name = |leaf| format!("tree<a<b<c<d<{}, {leaf}>>>>>::insert()", "long, ".repeat(20));
        let names = ["apple", "pear", "peach"].map(name);
        let short = fit_all(&names.each_ref().map(String::as_str), 60);
        for (short, leaf) in short.iter().zip(["apple", "pear", "peach"]) {
            assert!(short.contains(leaf) && short.contains("insert"), "{short}");
            assert!(short.chars().count() <= 60, "{short}");
        }
    }
}
