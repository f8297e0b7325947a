//! All that the page shows, and no more: of 50,000 functions, only those on the screen.

use irstat_core::{Kind, PassTotal, Severity};
use serde::{Deserialize, Serialize};

use crate::{Chosen, Tab};

/// How much of a panel there is room for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Window {
    pub first_row: usize,
    pub rows: usize,
    pub width: f64,
    pub height: f64,
    /// The line of the editor's cursor, for the tabs that follow it. 0 until the user has placed it.
    pub cursor: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub kind: Kind,
    pub counters: Counters,
    pub problems: Vec<Problem>,
    /// The tabs that suit the input, and the one that `panel` is for.
    pub tabs: Vec<Tab>,
    pub tab: Tab,
    pub panel: Panel,
    /// For a binary, which has no text of its own, the function that the editor is to show.
    pub listed: Option<usize>,
    pub has_baseline: bool,
    /// The first line of a generated text, which has the generator's options.
    pub generator: Option<String>,
    /// The input's instructions, and those after each pass. Empty if nothing ran.
    pub stages: Vec<u64>,
    /// The index of the stage that is shown.
    pub stage: usize,
    /// How many functions `optnone` kept a pass out of.
    pub held_back: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counters {
    /// The function that they are of, if not of the whole input.
    pub function: Option<Row>,
    /// Whether an error may have made them too low.
    pub is_incomplete: bool,
    /// Instructions, blocks, functions and memory instructions.
    pub totals: Vec<Counter>,
    pub memory: Vec<Counter>,
    /// Most frequent first.
    pub opcodes: Vec<Counter>,
    pub callees: Vec<Counter>,
    /// Those of x86 code, if there is any.
    pub code: Vec<Counter>,
    /// Whether they lack what the back end does not support.
    pub is_partial: bool,
    /// Those of the other passes that ran.
    pub passes: Vec<Counter>,
    /// The size of the code, where that is known.
    pub bytes: u64,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counter {
    pub name: String,
    pub value: u64,
    /// Its name as a statistic, if it is one.
    pub statistic: Option<String>,
    pub class: String,
    pub help: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub severity: Severity,
    pub message: String,
    /// `None` if it is about a whole input.
    pub place: Option<Place>,
    /// The file that it is in, when there are several.
    pub file: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// `None` for the text in the editor.
    pub file: Option<String>,
    pub line: usize,
    pub column: usize,
    pub length: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Panel {
    List(List),
    Treemap(Vec<Tile>),
    /// `None` until there is a baseline.
    Compare(Option<Compared>),
    Timeline(Timeline),
    Text(String),
    /// The JSON of a picture, which the page passes on to the code that draws it.
    Drawing(String),
    /// The calls, and a drawing beside them.
    Inlining(List, String),
}

/// A window on a table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct List {
    pub length: usize,
    pub first_row: usize,
    pub rows: Vec<Row>,
    /// What a full bar stands for.
    pub scale: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub role: Role,
    pub label: String,
    /// What choosing it puts in the view.
    pub key: Chosen,
    /// In the order of the table's columns.
    pub numbers: Vec<u64>,
    /// Its share of all instructions and the running share, or its growth, as percentages.
    pub percents: Vec<f64>,
    /// A few words for beside the label.
    pub remark: String,
    /// Cells that are not counts.
    pub texts: Vec<String>,
    pub place: Option<Place>,
    pub is_incomplete: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    #[default]
    Plain,
    Heading,
    Function,
    Group,
    /// A function under its group.
    Member,
    /// A call that was inlined, or an import that was of use.
    Taken,
    Refused,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tile {
    /// Its numbers are instructions and memory instructions.
    pub row: Row,
    /// Left, top, width and height, in the pixels of the [`Window`].
    pub rectangle: [f64; 4],
    /// What it opens into, placed inside it.
    pub children: Vec<Tile>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Compared {
    pub headline: String,
    pub notes: Vec<String>,
    /// Each row's numbers are before and after.
    pub list: List,
    pub diff: Option<Diff>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diff {
    pub label: String,
    /// Empty where the function does not exist, or only its counts are known.
    pub before: String,
    pub after: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timeline {
    /// How many steps changed something, or may have.
    pub length: usize,
    /// Instructions and memory instructions at evenly spaced steps, from the first to the last.
    pub points: Vec<[u64; 2]>,
    pub step: Option<StepDetail>,
    pub passes: Vec<PassTotal>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepDetail {
    pub index: usize,
    pub pass: String,
    pub unit: String,
    /// Of its banner in a log. 0 in a run.
    pub line: usize,
    pub instructions: u64,
    pub memory: u64,
    pub change: i64,
    pub note: Option<String>,
    pub opcodes: Vec<(String, i64)>,
    /// The functions that changed most, with their changes.
    pub functions: Vec<(Row, i64)>,
    pub diff: Option<Diff>,
}

/// The links that can be made of a view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Links {
    /// A URL, or why there is none.
    pub whole: Result<String, String>,
    /// The name of the function, and its link.
    pub function: Option<(String, Result<String, String>)>,
    pub numbers: Result<String, String>,
    pub lesson: Option<Result<String, String>>,
}
