//! The id by which a slip is mended or dismissed. It is made from the text with every fix applied, so
//! mending one slip never hands its id to another.

use std::collections::HashMap;

use super::{Slip, mended};
use crate::text::{self, stable_hash};

const CONTEXT_CHARS: usize = 8;

pub fn of(identity: &str) -> String {
    format!("slip-{:08x}", stable_hash(identity) as u32)
}

/// `slips` are all those in the body of `source`, in order.
pub fn assign(source: &str, slips: &mut [Slip]) {
    let sound = mended(source, slips);
    let mut start = 0;
    let mut typed_to = 0;
    let mut former_twins: HashMap<String, usize> = HashMap::new();
    for slip in slips {
        start += slip.at.start - typed_to;
        let end = start + slip.fix.as_ref().unwrap_or(&slip.found).len();
        let before = last_in_line(&sound[..start], CONTEXT_CHARS);
        let after = text::lines(text::first_chars(&sound[end..], CONTEXT_CHARS)).next().unwrap_or_default();
        let context_starts = start - before.len();
        let context = sound[context_starts..end + after.len()].trim_end();
        let twins = text::uses(&sound[..context_starts], context);
        slip.id = of(&format!("{} {} {before} {context} {twins}", slip.key, slip.found));

        let former = format!("{} {}{}", slip.key, last_in_line(&source[..slip.at.start], 2), slip.found);
        let nth = former_twins.entry(former.clone()).and_modify(|nth| *nth += 1).or_default();
        slip.former_id = of(&format!("{former} {nth}"));
        start = end;
        typed_to = slip.at.end;
    }
}

/// Without the line's indent.
fn last_in_line(text: &str, chars: usize) -> &str {
    let last = text::last_chars(text, chars);
    text::lines(last).last().unwrap_or_default().trim_start_matches(text::is_blank)
}
