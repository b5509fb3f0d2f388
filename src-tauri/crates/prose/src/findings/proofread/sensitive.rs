//! The author's own list of words that their platform refuses. Inkline comes with none.

use csv_core::{ReadFieldResult, Reader};

use super::segmented::Segmented;
use super::{Advice, Fault, Kind};
use crate::story::finder::Finder;
use crate::text::{self, is_blank};

const KIND: Kind = Kind { key: "sensitive", title: "敏感词", severity: 4 };
const SEPARATORS: [char; 7] = [',', '，', '、', ';', '；', '|', '\t'];
const ARROWS: [&str; 5] = ["=>", "->", "→", "=", "＝"];
/// What a table's first row may call its words, and a second column that is no fix.
const WORD_HEADINGS: [&str; 10] =
    ["词", "词语", "词汇", "原词", "敏感词", "违禁词", "屏蔽词", "关键词", "word", "keyword"];
const REMARK_HEADINGS: [&str; 9] =
    ["类别", "分类", "类型", "等级", "级别", "备注", "说明", "category", "level"];

pub struct Sensitive {
    finder: Finder,
    /// What the list says to write for each word, if anything.
    substitutes: Vec<Option<String>>,
}

impl Sensitive {
    /// Words parted by lines, commas or spaces. A line `词=改法` gives one its substitute; `#` opens a comment.
    pub fn parse(list: &str) -> Sensitive {
        let (mut words, mut substitutes) = (Vec::new(), Vec::new());
        for line in text::lines(list).map(text::trim).filter(|line| !line.starts_with('#')) {
            let (listed, substitute) =
                ARROWS.iter().find_map(|arrow| line.split_once(arrow)).unwrap_or((line, ""));
            let is_phrase = listed.is_ascii();
            for word in listed.split(|c| SEPARATORS.contains(&c) || is_blank(c) && !is_phrase) {
                let word = text::trim(word).trim_matches(['"', '“', '”']);
                if word.contains(text::is_letter) {
                    words.push([word.to_ascii_lowercase()]);
                    substitutes
                        .push(Some(text::trim(substitute).to_owned()).filter(|other| !other.is_empty()));
                }
            }
        }
        Sensitive { finder: Finder::new(words.iter().map(|word| &word[..])), substitutes }
    }

    /// The list that a CSV file stands for. Two columns are words and their fixes; more are all words.
    pub fn list_in_csv(table: &str) -> String {
        let mut rows = rows_of(table);
        let is_row_number = |cell: &str| cell.parse::<u32>().is_ok() || cell == "序号";
        if rows.iter().all(|row| row.len() > 1 && is_row_number(&row[0])) {
            rows = rows.into_iter().map(|row| row[1..].to_vec()).collect();
        }
        let is_among = |cell: Option<&String>, names: &[&str]| {
            cell.is_some_and(|cell| names.contains(&&*cell.to_lowercase()))
        };
        let has_heading = rows.first().is_some_and(|row| is_among(row.first(), &WORD_HEADINGS));
        if !has_heading && rows.iter().any(|row| row.iter().skip(2).any(|cell| !cell.is_empty())) {
            return table.to_owned();
        }
        let has_remarks = has_heading && is_among(rows[0].get(1), &REMARK_HEADINGS);
        let line = |row: &Vec<String>| match &row[..] {
            [word, fix, ..] if !has_remarks && !fix.is_empty() => format!("{word}={fix}\n"),
            [word, ..] => format!("{word}\n"),
            [] => String::new(),
        };
        rows.iter().skip(usize::from(has_heading)).map(line).collect()
    }

    pub fn count(&self) -> usize {
        self.substitutes.len()
    }

    pub(super) fn find(&self, segmented: &Segmented) -> Vec<Fault> {
        let mut faults = Vec::new();
        for (word, span) in self.finder.whole_uses(&segmented.text.to_ascii_lowercase()) {
            let advice = match &self.substitutes[word] {
                // Its characters may belong to the words on either side.
                Some(substitute) => Advice::of(substitute, segmented.is_whole(&span)),
                None => Advice::Look("在你的敏感词表里"),
            };
            faults.push(Fault { kind: &KIND, span, advice });
        }
        faults
    }
}

fn rows_of(table: &str) -> Vec<Vec<String>> {
    // With a last line break, every cell is read in one step.
    let table = format!("{table}\n");
    let mut rest = table.as_bytes();
    let mut reader = Reader::new();
    let mut cell = vec![0; table.len()];
    let mut rows = Vec::new();
    let mut row = Vec::new();
    while let (ReadFieldResult::Field { record_end }, read, written) = reader.read_field(rest, &mut cell) {
        rest = &rest[read..];
        row.push(text::trim(&String::from_utf8_lossy(&cell[..written])).replace(['\n', '\r'], ""));
        if record_end {
            rows.push(std::mem::take(&mut row));
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_columns_are_words_and_their_fixes() {
        for (table, list) in [
            ("走私,跑货\r\n赌档,\r\n", "走私=跑货\n赌档\n"),
            ("\u{FEFF}敏感词,替换为\n\"走私\",\"跑货, 带货\"\n", "走私=跑货, 带货\n"),
            ("序号,原词,改法,备注\n1,走私,跑货,新增\n", "走私=跑货\n"),
            ("敏感词,类别\n走私,违法\n", "走私\n"),
            ("走私,赌档,黑市\n", "走私,赌档,黑市\n"),
        ] {
            assert_eq!(Sensitive::list_in_csv(table), list);
        }
    }
}
