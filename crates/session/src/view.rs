//! What the user has chosen to look at. A link carries it.

use std::collections::BTreeMap;

use irstat_core::{By, Format, Report, Sort};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// By default, the first that suits the input.
    pub tab: Option<Tab>,
    /// The function whose counters are shown alone.
    pub function: Option<Chosen>,
    /// The opcode or callee whose lines are lit.
    pub opcode: Option<String>,
    pub filter: String,
    pub sort: Sort,
    /// How the groups tab groups. By default, by generic.
    pub by: Option<By>,
    /// The group that lists its functions.
    pub open_group: Option<String>,
    /// The module, and the generic in it, that the treemap is zoomed to.
    pub zoom: Vec<String>,
    /// The index of a step in the timeline.
    pub step: usize,
    /// The function whose two versions are shown side by side.
    pub diff: Option<Chosen>,
    /// The format of the report tab. By default, `-stats`.
    pub format: Option<Format>,
}

/// A row that stays chosen while edits move it. The index tells namesakes apart.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chosen {
    pub name: String,
    pub index: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tab {
    Timeline,
    Counters,
    Functions,
    Groups,
    Treemap,
    Sections,
    Calls,
    Compare,
    Report,
}

const TAB_NAMES: [(Tab, &str); 9] = [
    (Tab::Timeline, "timeline"),
    (Tab::Counters, "counters"),
    (Tab::Functions, "functions"),
    (Tab::Groups, "groups"),
    (Tab::Treemap, "treemap"),
    (Tab::Sections, "sections"),
    (Tab::Calls, "calls"),
    (Tab::Compare, "compare"),
    (Tab::Report, "report"),
];

impl Chosen {
    pub(crate) fn among<T>(&self, items: &[T], name: impl Fn(&T) -> &str) -> Option<usize> {
        let is_in_place = items.get(self.index).is_some_and(|item| name(item) == self.name);
        is_in_place
            .then_some(self.index)
            .or_else(|| items.iter().position(|it| name(it) == self.name))
    }
}

impl View {
    pub(crate) fn function_in(&self, report: &Report) -> Option<usize> {
        self.function.as_ref()?.among(&report.functions, |function| &function.name)
    }

    /// The form that links have. Its keys and values are part of the link format.
    pub(crate) fn to_link(&self) -> BTreeMap<String, String> {
        let name = |chosen: &Option<Chosen>| chosen.as_ref().map(|chosen| chosen.name.clone());
        let tab = TAB_NAMES.iter().find(|(tab, _)| Some(*tab) == self.tab);
        let entries = [
            ("tab", tab.map(|(_, name)| (*name).to_owned())),
            ("function", name(&self.function)),
            ("opcode", self.opcode.clone()),
            ("filter", Some(self.filter.clone()).filter(|filter| !filter.is_empty())),
            ("sort", (self.sort != Sort::default()).then(|| self.sort.name().to_owned())),
            ("by", self.by.map(|by| by.name().to_owned())),
            ("group", self.open_group.clone()),
            ("module", self.zoom.first().cloned()),
            ("generic", self.zoom.get(1).cloned()),
            ("step", (self.step > 0).then(|| self.step.to_string())),
            ("diff", name(&self.diff)),
            ("format", self.format.map(|format| format.name().to_owned())),
        ];
        entries.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
    }

    pub(crate) fn from_link(entries: &BTreeMap<String, String>) -> Self {
        let get = |key: &str| entries.get(key).map(String::as_str);
        let owned = |key: &str| entries.get(key).cloned();
        let chosen = |key: &str| owned(key).map(|name| Chosen { name, index: 0 });
        Self {
            tab: TAB_NAMES.iter().find(|(_, name)| Some(*name) == get("tab")).map(|it| it.0),
            function: chosen("function"),
            opcode: owned("opcode"),
            filter: owned("filter").unwrap_or_default(),
            sort: get("sort").and_then(Sort::named).unwrap_or_default(),
            by: get("by").and_then(By::named),
            open_group: owned("group"),
            zoom: ["module", "generic"].into_iter().map_while(owned).collect(),
            step: get("step").and_then(|step| step.parse().ok()).unwrap_or(0),
            diff: chosen("diff"),
            format: get("format").and_then(Format::named),
        }
    }
}
