//! Automatic numbers, which Word shows before a paragraph and does not store in it.

use std::collections::{HashMap, HashSet};

use inkline_prose::text::chapter_name::MAX_NUMBER;
use inkline_prose::text::numerals::spell_like;
use roxmltree::Node;

use super::styles::Styles;
use super::xml::{attribute, child, children, value};

const LEVELS: usize = 9;

pub struct Numbering<'x> {
    styles: &'x Styles<'x>,
    lists: HashMap<&'x str, Node<'x, 'x>>,
    definitions: HashMap<&'x str, Node<'x, 'x>>,
    /// By definition: lists that share one count on from each other.
    counts: HashMap<&'x str, [Option<u32>; LEVELS]>,
    /// Each list's levels that have been used, and so have restarted if they were to.
    begun: HashSet<(&'x str, usize)>,
}

impl<'x> Numbering<'x> {
    pub fn of(root: Node<'x, 'x>, styles: &'x Styles<'x>) -> Numbering<'x> {
        let by =
            |name, id| children(root, name).filter_map(|node| Some((attribute(node, id)?, node))).collect();
        Numbering {
            styles,
            lists: by("num", "numId"),
            definitions: by("abstractNum", "abstractNumId"),
            counts: HashMap::new(),
            begun: HashSet::new(),
        }
    }

    /// Counts the paragraph, and gives what stands before its text.
    pub fn label(&mut self, paragraph: Node<'x, 'x>) -> Option<String> {
        let inherited = |name| {
            self.styles.of_paragraph(paragraph).find_map(|holder| value(holder, &["pPr", "numPr", name]))
        };
        let list_id = inherited("numId")?;
        let list = *self.lists.get(list_id)?;
        let (definition_id, definition) = self.definition(list)?;
        let style = value(paragraph, &["pPr", "pStyle"]);
        let of_style =
            children(definition, "lvl").find(|level| style.is_some() && value(*level, &["pStyle"]) == style);
        let depth = inherited("ilvl").or_else(|| attribute(of_style?, "ilvl")).unwrap_or("0");
        let depth: usize = depth.parse().ok().filter(|&depth| depth < LEVELS)?;

        let overriding = |depth| at_depth(list, "lvlOverride", depth);
        let level = |depth| {
            overriding(depth).and_then(|node| child(node, "lvl")).or(at_depth(definition, "lvl", depth))
        };
        let number = |node: Option<Node>, name| value(node?, &[name])?.parse::<u32>().ok();
        let restart = |depth| number(overriding(depth), "startOverride");
        let start = |depth| restart(depth).or(number(level(depth), "start")).unwrap_or(1);

        let counts = self.counts.entry(definition_id).or_default();
        let restarts = self.begun.insert((list_id, depth)) && restart(depth).is_some();
        let counted_on = counts[depth].filter(|_| !restarts).map(|count| count.saturating_add(1));
        counts[depth] = Some(counted_on.unwrap_or(start(depth)));
        for (deeper, count) in counts.iter_mut().enumerate().skip(depth + 1) {
            let restarts_after = number(level(deeper), "lvlRestart").map_or(deeper, |after| after as usize);
            *count = count.filter(|_| depth >= restarts_after);
        }

        let own = level(depth)?;
        if value(own, &["numFmt"]) == Some("bullet") {
            return Some("• ".to_owned());
        }
        let mut label = value(own, &["lvlText"]).filter(|label| !label.is_empty())?.to_owned();
        for (shown, count) in counts.iter().enumerate().take(depth + 1) {
            let format = level(shown)
                .and_then(|level| value(level, &["numFmt"]))
                .filter(|_| child(own, "isLgl").is_none());
            let spelt = spell(count.unwrap_or(start(shown)), format.unwrap_or("decimal"));
            label = label.replace(&format!("%{}", shown + 1), &spelt);
        }
        Some(if value(own, &["suff"]) == Some("nothing") { label } else { label + " " })
    }

    /// A definition may only point to a style, whose list has the real one.
    fn definition(&self, list: Node<'x, 'x>) -> Option<(&'x str, Node<'x, 'x>)> {
        let of = |list| {
            let (id, definition) = self.definitions.get_key_value(value(list, &["abstractNumId"])?)?;
            Some((*id, *definition))
        };
        let own = of(list)?;
        let mut linked = self.styles.lineage(value(own.1, &["numStyleLink"]));
        let linked_list = linked.find_map(|style| self.lists.get(value(style, &["pPr", "numPr", "numId"])?));
        linked_list.map_or(Some(own), |list| of(*list))
    }
}

fn at_depth<'x>(parent: Node<'x, 'x>, name: &str, depth: usize) -> Option<Node<'x, 'x>> {
    children(parent, name).find(|node| attribute(*node, "ilvl") == Some(&depth.to_string()))
}

fn spell(number: u32, format: &str) -> String {
    let in_turn = |marks: &str| marks.chars().nth(number.checked_sub(1)? as usize).map(String::from);
    let spelt = match format {
        "none" => Some(String::new()),
        _ if number == 0 || number > MAX_NUMBER => None,
        "chineseCounting" | "taiwaneseCounting" if number >= 100 => {
            Some(spell_like("一〇", number, 1).replace('〇', "○"))
        }
        "ideographDigital" | "taiwaneseDigital" | "japaneseDigitalTenThousand" => {
            Some(spell_like("一〇", number, 1))
        }
        "chineseLegalSimplified" | "ideographLegalTraditional" => Some(spell_like("壹", number, 1)),
        _ if format.contains("Counting") => Some(spell_like("一", number, 1)),
        "decimalZero" => Some(format!("{number:02}")),
        "decimalFullWidth" | "decimalFullWidth2" => Some(spell_like("１", number, 1)),
        "decimalEnclosedCircle" | "decimalEnclosedCircleChinese" => in_turn("①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"),
        "ideographTraditional" => in_turn("甲乙丙丁戊己庚辛壬癸"),
        "ideographZodiac" => in_turn("子丑寅卯辰巳午未申酉戌亥"),
        "upperLetter" => in_turn("ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
        "lowerLetter" => in_turn("abcdefghijklmnopqrstuvwxyz"),
        "upperRoman" => Some(roman(number)),
        "lowerRoman" => Some(roman(number).to_lowercase()),
        _ => None,
    };
    spelt.unwrap_or_else(|| number.to_string())
}

fn roman(mut number: u32) -> String {
    let marks = "M CM D CD C XC L XL X IX V IV I".split(' ');
    let mut spelt = String::new();
    for (mark, worth) in marks.zip([1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1]) {
        spelt += &mark.repeat((number / worth) as usize);
        number %= worth;
    }
    spelt
}
