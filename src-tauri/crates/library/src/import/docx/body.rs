//! Walks a document's body. Tracked changes read as if accepted, and an unknown element gives up its text.

use std::collections::BTreeMap;

use inkline_prose::text;
use roxmltree::Node;

use super::Shown;
use super::numbering::Numbering;
use super::styles::Styles;
use super::xml::{attribute, child, descend, is_on};

/// Characters here are pictures in a symbol font, and mean nothing without it.
const PRIVATE_USE: std::ops::RangeInclusive<char> = '\u{E000}'..='\u{F8FF}';

pub struct Reader<'x> {
    styles: &'x Styles<'x>,
    numbering: Numbering<'x>,
    text: String,
    /// The paragraph being read, and the text boxes anchored in it, which follow it.
    line: String,
    boxes: Vec<Node<'x, 'x>>,
    /// The fields that are open, innermost last.
    fields: Vec<Field>,
    dropped: BTreeMap<&'static str, usize>,
}

#[derive(Default)]
struct Field {
    instruction: String,
    shows_result: bool,
}

impl<'x> Reader<'x> {
    pub fn new(styles: &'x Styles<'x>, numbering: Numbering<'x>) -> Reader<'x> {
        let (text, line) = (String::new(), String::new());
        Reader {
            styles,
            numbering,
            text,
            line,
            boxes: Vec::new(),
            fields: Vec::new(),
            dropped: BTreeMap::new(),
        }
    }

    pub fn finish(self) -> Shown {
        let named: Vec<String> =
            self.dropped.iter().map(|(what, count)| format!("{what} {count} 处")).collect();
        let dropped =
            (!named.is_empty()).then(|| format!("Word 文档里的这些内容没有导入：{}。", named.join("、")));
        Shown { text: self.text + &self.line, dropped }
    }

    pub fn visit(&mut self, node: Node<'x, 'x>) {
        match node.tag_name().name() {
            "p" => self.paragraph(node),
            "r" if child(node, "t").is_some() && self.styles.is_hidden(node) => self.drop("隐藏的文字"),
            "t" => self.show(node.text().unwrap_or_default()),
            "tab" | "ptab" => self.show("\t"),
            "br" | "cr" => self.show("\n"),
            "noBreakHyphen" => self.show("-"),
            "sym" | "symEx" => self.symbol(node),
            "fldChar" => self.field_mark(node),
            "instrText" => {
                if let Some(field) = self.fields.last_mut() {
                    field.instruction += node.text().unwrap_or_default();
                }
            }
            "fldSimple" if node.first_element_child().is_none() => {
                self.equation(attribute(node, "instr").unwrap_or_default());
            }
            // Every branch has the same content.
            "AlternateContent" => child(node, "Fallback")
                .or(child(node, "Choice"))
                .into_iter()
                .for_each(|branch| self.visit(branch)),
            "txbxContent" => self.boxes.push(node),
            "del" => self.drop("修订里删去的文字"),
            "rt" => self.drop("注音"),
            "footnoteReference" => self.drop("脚注"),
            "endnoteReference" => self.drop("尾注"),
            "commentReference" => self.drop("批注"),
            "headerReference" | "footerReference" => self.drop("页眉页脚"),
            "blip" | "imagedata" => self.drop("图片"),
            "altChunk" | "OLEObject" | "chart" | "relIds" => self.drop("嵌入的文档或图表"),
            "moveFrom" | "pPr" | "rPr" | "trPr" | "sdtPr" => {}
            _ => self.visit_children(node),
        }
    }

    fn visit_children(&mut self, node: Node<'x, 'x>) {
        node.children().filter(Node::is_element).for_each(|child| self.visit(child));
    }

    fn paragraph(&mut self, paragraph: Node<'x, 'x>) {
        self.visit_children(paragraph);
        let mark_has = |name| descend(paragraph, &["pPr", "rPr", name]).is_some_and(is_on);
        // Without its mark a paragraph runs into the next, and is not counted.
        if ["del", "moveFrom", "vanish"].into_iter().any(mark_has) {
            return;
        }
        let line = self.numbering.label(paragraph).unwrap_or_default() + &std::mem::take(&mut self.line);
        match self.styles.outline_level(paragraph).filter(|_| !text::trim(&line).is_empty()) {
            Some(level) => {
                self.text += &format!("{} {}", "#".repeat(level + 1), text::trim(&line).replace('\n', " "))
            }
            None => self.text += &line,
        }
        self.text.push('\n');
        for text_box in std::mem::take(&mut self.boxes) {
            self.visit_children(text_box);
        }
    }

    fn show(&mut self, text: &str) {
        match self.fields.iter_mut().rfind(|field| !field.shows_result) {
            Some(field) => field.instruction += text,
            None => self.line += text,
        }
    }

    fn drop(&mut self, what: &'static str) {
        *self.dropped.entry(what).or_default() += 1;
    }

    fn symbol(&mut self, node: Node) {
        let code = attribute(node, "char").and_then(|hex| u32::from_str_radix(hex, 16).ok());
        match code.and_then(char::from_u32).filter(|c| !PRIVATE_USE.contains(c) && !c.is_control()) {
            Some(symbol) => self.show(&symbol.to_string()),
            None => self.drop("符号字体里的图形"),
        }
    }

    fn field_mark(&mut self, mark: Node) {
        match attribute(mark, "fldCharType") {
            Some("begin") => self.fields.push(Field::default()),
            Some("separate") => {
                self.fields.last_mut().into_iter().for_each(|field| field.shows_result = true)
            }
            _ => {
                if let Some(field) = self.fields.pop() {
                    self.equation(&field.instruction);
                }
            }
        }
    }

    /// Pinyin over a word, or a ring round it, keeps the word as the last argument of an `EQ` field.
    fn equation(&mut self, instruction: &str) {
        let instruction = instruction.trim();
        if !instruction.to_uppercase().starts_with("EQ ") {
            return;
        }
        match instruction.strip_suffix(')').and_then(|inner| inner.rsplit([',', ';', '(']).next()) {
            Some(base) if !base.contains([')', '\\']) => {
                self.show(base);
                self.drop("注音");
            }
            _ => self.drop("公式"),
        }
    }
}
