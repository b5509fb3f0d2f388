//! Links and contact details, for which platforms hold a chapter back.

use std::sync::LazyLock;

use regex::Regex;

use super::{Advice, Fault, Kind};
use crate::text::document::Document;
use crate::text::narrow;

const KIND: Kind = Kind { key: "contact", title: "联系方式或链接", severity: 4 };

pub fn find(document: &Document) -> Vec<Fault> {
    static CONTACT: LazyLock<Regex> = LazyLock::new(|| {
        let forms = [
            r"(?:https?://|www\.)[a-z0-9\-._~/?#=&%+:@]*[a-z0-9/]",
            r"[a-z0-9._\-]+@[a-z0-9\-]+(?:\.[a-z]{2,})+",
            r"[a-z0-9][a-z0-9.\-]*\.(?:com|cn|net|org|cc|top|xyz|vip|io|me)(?-u:\b)(?:/[a-z0-9\-._/?=&%]*)?",
            r"(?:qq|扣扣|企鹅|书友|读者|交流|粉丝|加|q)[群裙]?号?[是为: ]{0,2}[0-9]{6,11}(?-u:\b)",
            r"(?:微信|薇信|威信|v信|vx|wx|公众号|微博|抖音)号?[是为: ]{0,2}[a-z0-9][a-z0-9_\-]{4,19}",
            r"(?-u:\b)(?:1[3-9][0-9][ \-]?[0-9]{4}[ \-]?[0-9]{4}|0[0-9]{2,3}-[0-9]{7,8})(?-u:\b)",
        ];
        Regex::new(&forms.join("|")).expect("valid")
    });
    // Character for character, so that full-width spellings are caught and the offsets lead back.
    let (mut narrowed, mut offsets) = (String::new(), Vec::new());
    for (offset, c) in document.text.char_indices() {
        narrowed.push(narrow(c).to_ascii_lowercase());
        offsets.resize(narrowed.len(), offset);
    }
    offsets.push(document.text.len());
    let is_amount = |found: &regex::Match| {
        narrowed[found.end()..].starts_with(['元', '块', '点', '年', '人', '万'])
            && !found.as_str().contains('.')
    };
    let fault = |found: regex::Match| Fault {
        kind: &KIND,
        span: offsets[found.start()]..offsets[found.end()],
        advice: Advice::Look("可能过不了平台的审核"),
    };
    CONTACT.find_iter(&narrowed).filter(|found| !is_amount(found)).map(fault).collect()
}
