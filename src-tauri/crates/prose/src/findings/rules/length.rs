//! A chapter far from the book's target length.

use crate::findings::{Context, Flag, Rule, Test};
use crate::text::document::Document;

pub const RULE: Rule =
    Rule {
        key: "length", title: "篇幅偏离目标", advice: "用场面的多少来把握篇幅", test: Test::Custom(test)
    };

fn test(document: &Document, context: &Context) -> Option<Flag> {
    let (chars, target) = (document.chars, context.target_chars.filter(|&target| target > 0)?);
    let off = chars.abs_diff(target);
    let severity = match off * 100 / target {
        40.. => 3,
        20.. => 2,
        _ => return None,
    };
    let detail =
        format!("{chars} 字，比目标 {target} 字{} {off} 字", if chars < target { "少" } else { "多" });
    Some(Flag { severity, detail, spans: Vec::new() })
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    #[test]
    fn counts_characters_not_bytes() {
        let aiming = |target| crate::findings::Context { target_chars: Some(target), ..Default::default() };
        assert_eq!(run(&RULE, "雨停了。", &aiming(10)).unwrap().detail, "4 字，比目标 10 字少 6 字");
        assert!(run(&RULE, &"雨".repeat(2050), &aiming(2000)).is_none());
    }
}
