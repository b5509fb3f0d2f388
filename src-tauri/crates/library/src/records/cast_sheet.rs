//! The people in a planning file, however the author lists them.

use inkline_prose::text::{self, is_blank, trim};

use super::numbered_lines::bullet;

const NAME_CHARS: usize = 20;
const ALIAS_LABELS: [&str; 9] = ["别名", "外号", "绰号", "小名", "又名", "又叫", "昵称", "称呼", "化名"];
const STATUS_LABELS: [&str; 3] = ["状态", "现状", "当前状态"];
const DETAIL_LABELS: [&str; 24] = [
    "年龄",
    "性别",
    "身份",
    "职业",
    "性格",
    "外貌",
    "背景",
    "目标",
    "动机",
    "关系",
    "能力",
    "修为",
    "境界",
    "口头禅",
    "特点",
    "弱点",
    "经历",
    "备注",
    "简介",
    "出身",
    "爱好",
    "定位",
    "弧光",
    "结局",
];
/// A heading or a bracket with one of these says what kind of person follows, and names no one.
const ROLE_WORDS: [&str; 11] =
    ["人物", "角色", "设定", "主角", "配角", "反派", "男主", "女主", "龙套", "主人公", "阵营"];

#[derive(Debug, Default, PartialEq)]
pub struct Listed {
    pub name: String,
    pub aliases: Vec<String>,
    pub status: String,
    pub about: Vec<String>,
}

impl Listed {
    /// `祥子（骆驼）：车夫`
    fn of(item: &str) -> Option<Listed> {
        let (head, about) = split_label(item);
        let (name, bracketed) = head.split_once(['（', '(']).unwrap_or((head, ""));
        let name = name.trim_matches(|c| c == '*' || is_blank(c));
        let is_name = (1..=NAME_CHARS).contains(&name.chars().count()) && text::letters(name) > 0;
        if !is_name || is_role(name) || name.contains(['。', '，']) {
            return None;
        }
        let mut listed = Listed { name: name.to_owned(), ..Listed::default() };
        for word in split_list(bracketed.trim_end_matches(['）', ')', '*'])) {
            let alias = ALIAS_LABELS.iter().find_map(|label| word.strip_prefix(label)).unwrap_or(word);
            let is_detail = is_role(alias) || alias.contains(['岁', '已', '章']) || alias.chars().count() < 2;
            let list = if is_detail { &mut listed.about } else { &mut listed.aliases };
            list.push(alias.trim_start_matches(['：', ':']).to_owned());
        }
        listed.about.extend((!about.is_empty()).then(|| about.to_owned()));
        Some(listed)
    }

    fn add_detail(&mut self, item: &str) {
        match split_label(item) {
            (label, names) if ALIAS_LABELS.contains(&label) => {
                self.aliases.extend(split_list(names).map(str::to_owned))
            }
            (label, status) if STATUS_LABELS.contains(&label) => self.status = status.to_owned(),
            _ => self.about.push(item.replace("**", "")),
        }
    }
}

fn is_role(word: &str) -> bool {
    ROLE_WORDS.iter().any(|role| word.contains(role))
}

fn is_detail(item: &str) -> bool {
    let label = split_label(item).0;
    [&ALIAS_LABELS[..], &STATUS_LABELS, &DETAIL_LABELS].iter().any(|labels| labels.contains(&label))
}

/// At the first colon or dash outside brackets.
fn split_label(item: &str) -> (&str, &str) {
    let is_mark = |c: char| "：:—*".contains(c) || is_blank(c);
    let mut depth = 0;
    for (at, c) in item.char_indices() {
        depth += i32::from("（(".contains(c)) - i32::from("）)".contains(c));
        if depth == 0 && "：:—".contains(c) {
            return (item[..at].trim_matches(is_mark), item[at..].trim_start_matches(is_mark));
        }
    }
    (item.trim_matches(is_mark), "")
}

fn split_list(words: &str) -> impl Iterator<Item = &str> {
    words.split(['、', '，', ',', '/', '；']).map(trim).filter(|word| !word.is_empty())
}

/// A line's words without its bullet or its number, and whether it had either.
fn item(line: &str) -> (&str, bool) {
    let unnumbered = trim(line).trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered = unnumbered.strip_prefix(['.', '、', ')']).filter(|_| unnumbered.len() < trim(line).len());
    bullet(line).or(numbered.map(trim)).map_or((trim(line), false), |item| (item, true))
}

/// The one whom a line at the margin introduces.
pub fn name_in(line: &str) -> Option<String> {
    let (item, is_listed) = item(line);
    Listed::of(item).filter(|_| is_listed && !line.starts_with(is_blank)).map(|listed| listed.name)
}

pub fn parse(sheet: &str) -> Vec<Listed> {
    let mut people: Vec<Listed> = Vec::new();
    // The one whom the lines now are about, and how far their own line is indented.
    let mut current: Option<(Listed, usize)> = None;
    let mut is_under_heading = false;
    let lines = text::lines(sheet).take_while(|line| !line.starts_with("【用户"));
    for line in lines.filter(|line| text::letters(line) > 0) {
        let indent = line.chars().take_while(|&c| is_blank(c)).count();
        let heading = trim(line).strip_prefix('#').map(|rest| item(rest.trim_start_matches('#')).0);
        let (item, is_listed) = item(line);
        if let Some((person, own_indent)) = current.as_mut().filter(|_| heading.is_none()) {
            let has_details = !person.about.is_empty();
            let is_beneath = indent > *own_indent && !is_under_heading;
            if is_beneath || is_detail(item) || is_under_heading && (has_details || !is_listed) {
                person.add_detail(item);
                continue;
            }
        }
        // A heading with only other people under it is a group.
        let is_group = |person: &Listed| is_under_heading && heading.is_none() && person.about.is_empty();
        people.extend(current.take().map(|(person, _)| person).filter(|person| !is_group(person)));
        is_under_heading = heading.is_some();
        let introduces = is_listed || !item.starts_with(['（', '(']) && !split_label(item).1.is_empty();
        current = heading.or(introduces.then_some(item)).and_then(Listed::of).map(|person| (person, indent));
    }
    people.extend(current.map(|(person, _)| person));
    people
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_person_is_read_with_aliases_and_details_however_they_are_listed() {
        let ways = [
            "# 主要人物设定\n\n（一行一人，如「- 名字：想要什么」）\n- 阿蒲（蒲姐）：船娘\n  - 年龄：四十\n- 周伯",
            "1. **阿蒲**(外号蒲姐) —— 船娘\n\t* 年龄：四十\n2. 周伯",
            "## 渡口一家\n- 阿蒲：船娘\n- 别名：蒲姐\n- 年龄：四十\n- 周伯",
            "## 阿蒲（蒲姐）\n船娘\n- **年龄**：四十\n\n## 周伯",
            "阿蒲（蒲姐）：船娘\n　　年龄：四十\n- 周伯\n\n【用户角色设定】\n- 角色设定：别的",
        ];
        for sheet in ways {
            let about = vec!["船娘".to_owned(), "年龄：四十".to_owned()];
            let first =
                Listed { name: "阿蒲".into(), aliases: vec!["蒲姐".into()], about, ..Listed::default() };
            assert_eq!(parse(sheet), [first, Listed { name: "周伯".into(), ..Listed::default() }], "{sheet}");
        }
        assert_eq!(parse("- 阿蒲（女主，四十岁）")[0].about, ["女主", "四十岁"]);
    }
}
