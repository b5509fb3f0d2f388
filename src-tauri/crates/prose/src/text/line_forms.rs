//! The lines of a chapter that are no paragraphs, known by their form.

use crate::text::chapter_name::{self, EXTRAS};
use crate::text::{is_blank, trim};

const RULE_MARKS: [char; 16] =
    ['-', '*', '_', '=', '~', '＊', '※', '☆', '★', '◇', '◆', '·', '─', '━', '—', '－'];

pub(crate) fn markdown_heading(line: &str) -> Option<&str> {
    let rest = line.strip_prefix('#')?.trim_start_matches('#');
    (rest.is_empty() || rest.starts_with(is_blank) || rest.starts_with('第')).then(|| trim(rest))
}

/// A TXT chapter opens with its heading and no `#`.
pub(crate) fn is_plain_heading(line: &str) -> bool {
    let short = line.chars().count() <= 40 && !line.contains(['。', '，', '“', '「', '"']);
    short
        && (line.starts_with('第') && chapter_name::parse(line).number.is_some()
            || EXTRAS.iter().any(|extra| line.starts_with(extra)))
}

/// A blank line, or a scene break such as `---` or `* * *`.
pub(crate) fn is_rule(line: &str) -> bool {
    line.chars().all(|c| is_blank(c) || RULE_MARKS.contains(&c))
}
