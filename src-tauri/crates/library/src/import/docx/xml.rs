//! WordprocessingML's elements by their local names, which its strict and its usual namespace share.

use roxmltree::Node;

/// Word nests a few dozen elements deep. The parser and the reader both recurse.
const MOST_DEPTH: usize = 200;

pub fn is_shallow(xml: &str) -> bool {
    let mut depth = 0usize;
    xml.split('<').skip(1).all(|tag| {
        let is_leaf =
            tag.starts_with(['?', '!']) || tag.split('>').next().is_some_and(|tag| tag.ends_with('/'));
        depth = if tag.starts_with('/') { depth.saturating_sub(1) } else { depth + usize::from(!is_leaf) };
        depth <= MOST_DEPTH
    })
}

pub fn children<'x>(node: Node<'x, 'x>, name: &str) -> impl Iterator<Item = Node<'x, 'x>> {
    node.children().filter(move |child| child.tag_name().name() == name)
}

pub fn child<'x>(node: Node<'x, 'x>, name: &str) -> Option<Node<'x, 'x>> {
    children(node, name).next()
}

pub fn descend<'x>(node: Node<'x, 'x>, path: &[&str]) -> Option<Node<'x, 'x>> {
    path.iter().try_fold(node, |node, name| child(node, name))
}

pub fn attribute<'x>(node: Node<'x, 'x>, name: &str) -> Option<&'x str> {
    node.attributes().find(|attribute| attribute.name() == name).map(|attribute| attribute.value())
}

/// The `val` of the element at `path`.
pub fn value<'x>(node: Node<'x, 'x>, path: &[&str]) -> Option<&'x str> {
    attribute(descend(node, path)?, "val")
}

pub fn is_on(switch: Node) -> bool {
    !matches!(attribute(switch, "val"), Some("0" | "false" | "off"))
}
