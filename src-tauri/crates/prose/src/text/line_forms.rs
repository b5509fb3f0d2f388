//! The lines of a chapter that are no paragraphs, known by their form.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::chapter_name::{self, EXTRAS};
use crate::text::numerals::NUMERAL_CLASS;
use crate::text::{is_blank, trim};

const RULE_MARKS: [char; 16] =
    ['-', '*', '_', '=', '~', '＊', '※', '☆', '★', '◇', '◆', '·', '─', '━', '—', '－'];

pub(crate) fn markdown_heading(line: &str) -> Option<&str> {
    let rest = line.strip_prefix('#')?.trim_start_matches('#');
    (rest.is_empty() || rest.starts_with(is_blank) || rest.starts_with('第')).then(|| trim(rest))
}

/// A TXT chapter opens with its heading and no `#`.
pub(crate) fn is_plain_heading(line: &str) -> bool {
    let is_short = || line.chars().count() <= 40 && !line.contains(['。', '，', '“', '「', '"']);
    line.starts_with('第') && is_short() && chapter_name::parse(line).number.is_some()
        || EXTRAS.iter().any(|extra| line.starts_with(extra)) && is_short()
}

/// `第二卷 渡口`, `卷二`, `下部`.
pub(crate) fn is_volume_heading(line: &str) -> bool {
    static VOLUME: LazyLock<Regex> = LazyLock::new(|| {
        let forms = r"^(?:第\s*{N}[卷部篇集]|卷之?{N}|[上中下][卷部篇])(?:$|[\s：:·、《].{0,24}$)|^第{N}卷[^，]{1,12}$";
        Regex::new(&forms.replace("{N}", &format!(r"[{NUMERAL_CLASS}][{NUMERAL_CLASS}\s]*"))).expect("valid")
    });
    let may_be = line.starts_with(['第', '卷', '上', '中', '下']) && line.contains(['卷', '部', '篇', '集']);
    may_be && !line.contains('。') && VOLUME.is_match(line)
}

/// A blank line, or a scene break such as `---` or `* * *`.
pub(crate) fn is_rule(line: &str) -> bool {
    line.chars().all(|c| is_blank(c) || RULE_MARKS.contains(&c))
}
