//! The people in a planning file, however the author lists them.

use inkline_prose::story::labels::{
    self, ALIAS_LABELS, NAME_LABELS, STATUS_LABELS, bullet, is_detail, is_role,
};
use inkline_prose::text::{self, is_blank, trim};

const NAME_CHARS: usize = 20;
const ROLE_CHARS: usize = 3;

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
        let (head, about) = match labels::split(item) {
            // `姓名：祥子`, `主角：祥子，车夫`
            (label, rest) if introduces(label) => {
                rest.split_once(['，', ',', '：', '。']).unwrap_or((rest, ""))
            }
            named => named,
        };
        let (name, bracketed) = head.split_once(['（', '(']).unwrap_or((head, ""));
        let name = name.trim_matches(|c| "*【】".contains(c) || is_blank(c));
        let is_name = (1..=NAME_CHARS).contains(&name.chars().count()) && text::letters(name) > 0;
        if !is_name || is_role(name) || is_detail(name) || name.contains(['。', '，']) {
            return None;
        }
        let mut listed = Listed { name: name.to_owned(), ..Listed::default() };
        for word in labels::list(bracketed.trim_end_matches(['）', ')', '*'])) {
            let alias = ALIAS_LABELS.iter().find_map(|label| word.strip_prefix(label)).unwrap_or(word);
            let is_detail = is_role(alias) || alias.contains(['岁', '已', '章']) || alias.chars().count() < 2;
            let list = if is_detail { &mut listed.about } else { &mut listed.aliases };
            list.push(alias.trim_start_matches(['：', ':']).to_owned());
        }
        listed.about.extend((!about.is_empty()).then(|| about.to_owned()));
        Some(listed)
    }

    fn add_detail(&mut self, item: &str) {
        match labels::split(item) {
            (label, names) if ALIAS_LABELS.contains(&label) => {
                self.aliases.extend(labels::list(names).map(str::to_owned))
            }
            (label, status) if STATUS_LABELS.contains(&label) => self.status = status.to_owned(),
            _ => self.about.push(item.replace("**", "")),
        }
    }
}

/// `姓名`, `大反派` and `配角一` do. `阿蒲（女主）` is the name itself.
fn introduces(label: &str) -> bool {
    let unbracketed = label.split(['（', '(']).next().unwrap_or_default();
    NAME_LABELS.contains(&label) || is_role(text::last_chars(unbracketed, ROLE_CHARS)) && !is_detail(label)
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

/// The labels that a sheet has under several people, such as a 灵根 that no list of details knows.
fn recurring<'s>(lines: &[&'s str]) -> Vec<&'s str> {
    let labelled = lines.iter().map(|line| labels::split(item(line).0)).filter(|(_, rest)| !rest.is_empty());
    let mut all: Vec<&str> = labelled.map(|(label, _)| label).collect();
    all.sort_unstable();
    // The same person may be listed twice in a row of people, but then no details are listed at all.
    let has_details = all.iter().any(|label| is_detail(label));
    all.chunk_by(|a, b| a == b).filter(|same| has_details && same.len() > 1).map(|same| same[0]).collect()
}

pub fn parse(sheet: &str) -> Vec<Listed> {
    let mut people: Vec<Listed> = Vec::new();
    // The one whom the lines now are about, and how far their own line is indented.
    let mut current: Option<(Listed, usize)> = None;
    let mut is_under_heading = false;
    let lines: Vec<&str> = text::lines(sheet).take_while(|line| !line.starts_with("【用户")).collect();
    let has_words = |line: &&str| text::letters(line) > 0;
    let recurring = recurring(&lines);
    let is_a_detail = |item: &str| {
        let label = labels::split(item).0;
        !introduces(label) && (is_detail(label) || recurring.contains(&label))
    };
    for (at, line) in lines.iter().enumerate().filter(|(_, line)| has_words(line)) {
        let indent = line.chars().take_while(|&c| is_blank(c)).count();
        let marked = trim(line).strip_prefix('#').map(|rest| item(rest.trim_start_matches('#')).0);
        let (words, is_listed) = item(line);
        let (label, rest) = labels::split(words);
        // A name alone on its line, or after 姓名, heads its details as a heading does. Straight after
        // someone's name, such a line says who they are.
        let follows_a_name =
            current.as_ref().is_some_and(|(person, _)| person.about.is_empty() && has_words(&lines[at - 1]));
        let next = lines[at + 1..].iter().copied().find(has_words);
        let heads_details = !is_listed
            && rest.is_empty()
            && !follows_a_name
            && next.is_some_and(|next| is_a_detail(item(next).0));
        let is_named = NAME_LABELS.contains(&label) && !rest.is_empty();
        let plain = Some(words).filter(|_| is_named || heads_details && Listed::of(words).is_some());
        let heading = marked.or(plain).filter(|heading| !is_a_detail(heading));
        if let Some((person, own_indent)) = current.as_mut() {
            if is_named && Listed::of(words).is_some_and(|named| named.name == person.name) {
                continue;
            }
            let has_details = !person.about.is_empty();
            let is_beneath = indent > *own_indent && !is_under_heading;
            let is_theirs = is_beneath
                || is_a_detail(marked.unwrap_or(words))
                || is_under_heading && (has_details || !is_listed);
            if heading.is_none() && is_theirs {
                person.add_detail(marked.unwrap_or(words));
                continue;
            }
        }
        // A heading with only other people under it is a group.
        let is_group = |person: &Listed| is_under_heading && heading.is_none() && person.about.is_empty();
        people.extend(current.take().map(|(person, _)| person).filter(|person| !is_group(person)));
        is_under_heading = heading.is_some();
        let is_entry = is_listed || !words.starts_with(['（', '(']) && !rest.is_empty();
        current = heading.or(is_entry.then_some(words)).and_then(Listed::of).map(|person| (person, indent));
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
            "姓名：阿蒲\n别名：蒲姐\n船娘\n年龄：四十\n\n姓名：周伯",
            "主角：阿蒲（蒲姐），船娘\n年龄：四十\n配角：周伯",
            "阿蒲（蒲姐）：船娘\n　　年龄：四十\n- 周伯\n\n【用户角色设定】\n- 角色设定：别的",
        ];
        for sheet in ways {
            let about = vec!["船娘".to_owned(), "年龄：四十".to_owned()];
            let first =
                Listed { name: "阿蒲".into(), aliases: vec!["蒲姐".into()], about, ..Listed::default() };
            assert_eq!(parse(sheet), [first, Listed { name: "周伯".into(), ..Listed::default() }], "{sheet}");
        }
        assert_eq!(parse("- 阿蒲（女主，四十岁）")[0].about, ["女主", "四十岁"]);
        assert_eq!(parse("- 阿蒲（女主）：船娘")[0].name, "阿蒲");
    }

    #[test]
    fn a_label_is_never_a_person() {
        let details = "性格：倔\n外貌特征：黑瘦\n灵根：水";
        let names = |sheet: &str| parse(sheet).into_iter().map(|person| person.name).collect::<Vec<_>>();
        for form in
            ["{}", "【{}】", "**{}**", "姓名：{}", "## {}\n### 基本信息\n- 姓名：{}", "1. {}", "## 主角：{}"]
        {
            let sheet =
                ["阿蒲", "周伯"].map(|name| format!("{}\n{details}\n", form.replace("{}", name))).concat();
            assert_eq!(names(&sheet), ["阿蒲", "周伯"], "{sheet}");
            assert!(parse(&sheet)[1].about.concat().contains("黑瘦"), "{sheet}");
        }
        assert!(names("性格：倔\n外貌：黑瘦").is_empty());
    }
}
