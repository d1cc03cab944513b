//! The page that `--report` writes. It is self-contained and has no scripts.

mod treemap;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use askama::Template;
use cezve_pipeline::{ClassSize, Summary};

use crate::treemap::Rectangle;

const MAP: Rectangle = Rectangle { x: 0.0, y: 0.0, width: 1200.0, height: 720.0 };
const CAPTION_HEIGHT: f64 = 16.0;
const CHARACTER_WIDTH: f64 = 6.8;
/// Containers get hues this many degrees apart, which keeps any few of them distinct.
const HUE_STEP: usize = 137;

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    name: &'a str,
    summary: &'a Summary,
    containers: Vec<Node<'a>>,
    tiles: Vec<Tile<'a>>,
}

/// A jar, a package or a class.
struct Node<'a> {
    name: &'a str,
    code_bytes: u64,
    data_bytes: u64,
    /// The largest first.
    children: Vec<Node<'a>>,
}

struct Tile<'a> {
    name: &'a str,
    /// As much of the name as fits.
    caption: String,
    bytes: u64,
    place: Rectangle,
    hue: usize,
    depth: usize,
}

/// `name` is that of the executable.
pub fn page(name: &str, summary: &Summary) -> String {
    let classes: Vec<_> = summary.classes.iter().filter(|class| class.code_bytes + class.data_bytes > 0).collect();
    let containers = group(classes, &[|class| &class.container, package_of, simple_name_of]);
    let mut tiles = Vec::new();
    add_tiles(&containers, MAP, None, &mut tiles);
    Page { name, summary, containers, tiles }.to_string()
}

fn package_of(class: &ClassSize) -> &str {
    class.name.rsplit_once('.').map_or("(no package)", |(package, _)| package)
}

fn simple_name_of(class: &ClassSize) -> &str {
    class.name.strip_prefix(package_of(class)).and_then(|rest| rest.strip_prefix('.')).unwrap_or(&class.name)
}

/// A tree with one level for each key.
fn group<'a>(classes: Vec<&'a ClassSize>, keys: &[fn(&ClassSize) -> &str]) -> Vec<Node<'a>> {
    let Some((key, inner_keys)) = keys.split_first() else { return Vec::new() };
    let mut groups: BTreeMap<&str, Vec<&ClassSize>> = BTreeMap::new();
    classes.into_iter().for_each(|class| groups.entry(key(class)).or_default().push(class));
    let node = |(name, members): (&'a str, Vec<&'a ClassSize>)| Node {
        name,
        code_bytes: members.iter().map(|class| class.code_bytes).sum(),
        data_bytes: members.iter().map(|class| class.data_bytes).sum(),
        children: group(members, inner_keys),
    };
    let mut nodes: Vec<_> = groups.into_iter().map(node).collect();
    nodes.sort_by_key(|node| Reverse(node.bytes()));
    nodes
}

impl Node<'_> {
    fn bytes(&self) -> u64 {
        self.code_bytes + self.data_bytes
    }
}

/// `parent` is the hue and the depth of the enclosing tile.
fn add_tiles<'a>(nodes: &[Node<'a>], space: Rectangle, parent: Option<(usize, usize)>, tiles: &mut Vec<Tile<'a>>) {
    let places = treemap::divide(space, &nodes.iter().map(Node::bytes).collect::<Vec<_>>());
    for (index, (node, place)) in nodes.iter().zip(places).enumerate().filter(|(_, (_, place))| place.area() >= 9.0) {
        let (hue, depth) = parent.map_or(((210 + index * HUE_STEP) % 360, 0), |(hue, depth)| (hue, depth + 1));
        let room = ((place.width - 6.0) / CHARACTER_WIDTH) as usize;
        let has_caption = place.height >= CAPTION_HEIGHT && room >= 4;
        let caption = node.name.chars().take(if has_caption { room } else { 0 }).collect();
        tiles.push(Tile { name: node.name, caption, bytes: node.bytes(), place, hue, depth });
        if has_caption && place.height >= 2.0 * CAPTION_HEIGHT {
            add_tiles(&node.children, place.inside(CAPTION_HEIGHT), Some((hue, depth)), tiles);
        }
    }
}

impl Page<'_> {
    fn size(&self, bytes: impl std::borrow::Borrow<u64>) -> String {
        const KILOBYTE: u64 = 1 << 10;
        const MEGABYTE: u64 = 1 << 20;
        match *bytes.borrow() {
            bytes @ ..KILOBYTE => format!("{bytes} B"),
            bytes @ ..MEGABYTE => format!("{:.1} KB", bytes as f64 / KILOBYTE as f64),
            bytes => format!("{:.2} MB", bytes as f64 / MEGABYTE as f64),
        }
    }

    /// The runtime library, tables and padding.
    fn other_bytes(&self) -> u64 {
        let classes: u64 = self.containers.iter().map(Node::bytes).sum();
        self.summary.bytes.saturating_sub(classes + self.summary.archive_bytes)
    }

    fn seconds(&self) -> f64 {
        self.summary.phases.iter().map(|(_, time)| time.as_secs_f64()).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn class(container: &str, name: &str, code_bytes: u64) -> ClassSize {
        ClassSize { container: container.to_owned(), name: name.to_owned(), code_bytes, data_bytes: 0 }
    }

    #[test]
    fn packages_add_up_their_classes_and_arrays() {
        let classes = vec![class("a.jar", "p.A", 1000), class("a.jar", "p.A[][]", 500), class("b.jar", "int[]", 7)];
        let page = page("app", &Summary { classes, ..Summary::default() });
        assert!(page.contains("<title>p: 1.5 KB</title>"), "{page}");
    }

    #[test]
    fn names_stay_text() {
        let text = "<script>\"";
        let summary = Summary {
            classes: vec![class(text, text, 1)],
            open_because: Some(text.to_owned()),
            missing_classes: vec![text.to_owned()],
            ..Summary::default()
        };
        let page = page(text, &summary);
        assert!(!page.contains("<script") && page.contains("script"), "{page}");
    }
}
