//! Modules, their generics and their functions, as rectangles whose area is their size.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use irstat_core::{By, Report};

use crate::{Chosen, Role, Row, Session, Tile, View, Window};

/// A tile with fewer pixels than this could not be seen or hit, and joins one for the rest.
const LEAST_AREA: f64 = 150.0;
/// The strip above a tile's children that has its name.
const TITLE_HEIGHT: f64 = 22.0;

#[derive(Default)]
pub(crate) struct Node {
    name: String,
    instructions: u64,
    memory: u64,
    function: Option<usize>,
    /// Largest first.
    children: Vec<Node>,
}

impl Node {
    fn parent(name: &str, mut children: Vec<Node>) -> Self {
        children.sort_by_key(|child| Reverse(child.instructions));
        Self { name: name.to_owned(), ..Self::sum(&children) }.with(children)
    }

    fn with(self, children: Vec<Node>) -> Self {
        Self { children, ..self }
    }

    fn sum(nodes: &[Node]) -> Self {
        let total = |part: fn(&Node) -> u64| nodes.iter().map(part).fold(0, u64::saturating_add);
        Self {
            instructions: total(|it| it.instructions),
            memory: total(|it| it.memory),
            ..Self::default()
        }
    }
}

fn tree(report: &Report) -> Vec<Node> {
    let generics = report.groups(By::Generic).unwrap_or_default();
    let mut generic_of = vec![""; report.functions.len()];
    for generic in &generics {
        generic.functions.iter().for_each(|&index| generic_of[index] = &generic.name);
    }
    let modules = report.groups(By::Module).unwrap_or_default().into_iter().map(|module| {
        let mut copies = BTreeMap::<_, Vec<_>>::new();
        for &index in &module.functions {
            let counts = &report.functions[index].counts;
            let (instructions, memory) = (counts.instructions, counts.memory);
            let leaf = Node { instructions, memory, function: Some(index), ..Node::default() };
            copies.entry(generic_of[index]).or_default().push(leaf);
        }
        // A generic with one copy is that function.
        let generics = copies.into_iter().map(|(name, mut copies)| match copies.len() {
            1 => copies.remove(0),
            _ => Node::parent(name, copies),
        });
        Node::parent(&module.name, generics.collect())
    });
    Node::parent("", modules.collect()).children
}

impl Session {
    pub(crate) fn treemap(&self, view: &View, window: Window) -> Vec<Tile> {
        let mut nodes = self.derived.tree.get_or_init(|| tree(self.report()));
        for name in &view.zoom {
            nodes =
                nodes.iter().find(|node| node.name == *name).map_or(nodes, |node| &node.children);
        }
        self.tiles(nodes, [0.0, 0.0, window.width, window.height], true)
    }

    fn tiles(&self, nodes: &[Node], space: [f64; 4], with_children: bool) -> Vec<Tile> {
        let scale = space[2] * space[3] / Node::sum(nodes).instructions as f64;
        let area = |node: &Node| node.instructions as f64 * scale;
        let (shown, small) = nodes.split_at(nodes.partition_point(|node| area(node) >= LEAST_AREA));
        let rest = Node { name: format!("({} smaller)", small.len()), ..Node::sum(small) };
        let rest = if let [only] = small { only } else { &rest };
        let nodes: Vec<_> = shown.iter().chain([rest]).filter(|node| area(node) > 0.0).collect();
        let areas: Vec<_> = nodes.iter().map(|node| area(node)).collect();
        let tiles = nodes.into_iter().zip(squarify(&areas, space)).map(|(node, rectangle)| {
            let [.., width, height] = rectangle;
            let inside = [2.0, TITLE_HEIGHT, width - 4.0, height - TITLE_HEIGHT - 2.0];
            let has_room = with_children && inside[2] > 24.0 && inside[3] > 16.0;
            let children =
                if has_room { self.tiles(&node.children, inside, false) } else { Vec::new() };
            Tile { row: self.tile_row(node), rectangle, children }
        });
        tiles.collect()
    }

    fn tile_row(&self, node: &Node) -> Row {
        let numbers = vec![node.instructions, node.memory];
        let percents = vec![irstat_core::percent(node.memory, node.instructions)];
        let row = match node.function {
            Some(index) => self.function_row(index, numbers),
            None => Row {
                role: if node.children.is_empty() { Role::Plain } else { Role::Group },
                label: node.name.clone(),
                key: Chosen { name: node.name.clone(), index: 0 },
                numbers,
                ..Row::default()
            },
        };
        Row { percents, ..row }
    }
}

/// Fills `space` with rectangles of the given areas, as near to squares as strips along its shorter
/// side allow (Bruls, Huizing and van Wijk, "Squarified Treemaps").
fn squarify(
    mut areas: &[f64],
    [mut left, mut top, mut width, mut height]: [f64; 4],
) -> Vec<[f64; 4]> {
    let mut rectangles = Vec::new();
    while !areas.is_empty() {
        let side = width.min(height);
        let thickness = |count: usize| areas[..count].iter().sum::<f64>() / side;
        let worst_ratio = |count: usize| {
            let square = thickness(count).powi(2);
            (areas[0] / square).max(square / areas[count - 1])
        };
        let count = (1..areas.len())
            .find(|&it| worst_ratio(it + 1) > worst_ratio(it))
            .unwrap_or(areas.len());
        let (thickness, is_column, mut along) = (thickness(count), width >= height, 0.0);
        for length in areas[..count].iter().map(|area| area / thickness) {
            rectangles.push(match is_column {
                true => [left, top + along, thickness, length],
                false => [left + along, top, length, thickness],
            });
            along += length;
        }
        match is_column {
            true => (left, width) = (left + thickness, width - thickness),
            false => (top, height) = (top + thickness, height - thickness),
        }
        areas = &areas[count..];
    }
    rectangles
}
