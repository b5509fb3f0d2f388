//! What a paragraph or a run has from its style, and from the styles that one is based on.

use std::collections::HashMap;

use roxmltree::Node;

use super::xml::{attribute, children, descend, is_on, value};

/// Styles may be based on each other in a circle.
const MOST_ANCESTORS: usize = 20;
const BODY_LEVEL: usize = 9;

pub struct Styles<'x> {
    by_id: HashMap<&'x str, Node<'x, 'x>>,
}

impl<'x> Styles<'x> {
    pub fn of(root: Node<'x, 'x>) -> Styles<'x> {
        let identified = |style| Some((attribute(style, "styleId")?, style));
        Styles { by_id: children(root, "style").filter_map(identified).collect() }
    }

    /// The style and those it is based on, nearest first.
    pub fn lineage(&self, id: Option<&str>) -> impl Iterator<Item = Node<'x, 'x>> {
        let first = id.and_then(|id| self.by_id.get(id)).copied();
        let base = |style: &Node<'x, 'x>| self.by_id.get(value(*style, &["basedOn"])?).copied();
        std::iter::successors(first, base).take(MOST_ANCESTORS)
    }

    /// The paragraph, then all that it inherits from.
    pub fn of_paragraph(&self, paragraph: Node<'x, 'x>) -> impl Iterator<Item = Node<'x, 'x>> {
        std::iter::once(paragraph).chain(self.lineage(value(paragraph, &["pPr", "pStyle"])))
    }

    /// From 0, for a heading.
    pub fn outline_level(&self, paragraph: Node<'x, 'x>) -> Option<usize> {
        // Chinese Word gives its styles ids such as "1", and English names.
        let by_name = |style| {
            let name = value(style, &["name"])?.to_lowercase();
            name.strip_prefix("heading ")?.parse::<usize>().ok()?.checked_sub(1)
        };
        let stated = |holder| value(holder, &["pPr", "outlineLvl"])?.parse().ok();
        let level =
            self.of_paragraph(paragraph).find_map(|holder| stated(holder).or_else(|| by_name(holder)));
        level.filter(|&level| level < BODY_LEVEL)
    }

    pub fn is_hidden(&self, run: Node<'x, 'x>) -> bool {
        let paragraph = run.ancestors().find(|node| node.tag_name().name() == "p");
        let of_paragraph = self.lineage(paragraph.and_then(|paragraph| value(paragraph, &["pPr", "pStyle"])));
        let mut holders =
            std::iter::once(run).chain(self.lineage(value(run, &["rPr", "rStyle"]))).chain(of_paragraph);
        holders.find_map(|holder| descend(holder, &["rPr", "vanish"])).is_some_and(is_on)
    }
}
