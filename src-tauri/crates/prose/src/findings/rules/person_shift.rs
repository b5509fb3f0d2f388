//! Narration that slips out of the person the book is told in.

use crate::findings::{Context, Flag, Rule, Test};
use crate::text::Span;
use crate::text::document::Document;
use crate::text::person::{Narration, Person, TELLING_RATE};
use crate::text::stats::per_thousand;

pub const RULE: Rule = Rule {
    key: "person_shift",
    title: "叙述人称变了",
    advice: "叙述沿用全书的人称",
    test: Test::Custom(test),
};

/// The new person's pronoun must come this many times.
const LEAST_USES: usize = 5;
const LEAST_PARAGRAPHS: usize = 6;
/// Its rate must differ by this factor from anything in the author's own chapters.
const LEAST_FACTOR: f64 = 3.0;
/// A chapter of which only a part slips has this share of the rate of one that slips throughout.
const PARTIAL_SHARE: f64 = 0.5;
/// In each of so many parts of a chapter that has slipped, the new person tells the story.
const PARTS: usize = 4;
/// A narrator who has this much of "you" beside "I", or the reverse, is speaking to someone.
const ADDRESSING_SHARE: f64 = 0.25;

fn test(document: &Document, context: &Context) -> Option<Flag> {
    let usual = context.habits.person()?;
    let narration = Narration::of(document);
    let authors_rates =
        |person| context.habits.narrations.iter().map(move |narration| narration.rate(person));
    let intrudes = |&person: &Person| {
        let most = authors_rates(person).fold(0.0, f64::max);
        narration.rate(person) >= (LEAST_FACTOR * most).max(PARTIAL_SHARE * TELLING_RATE)
    };
    let person = if usual == Person::Third {
        [Person::First, Person::Second].into_iter().find(intrudes)?
    } else {
        let least = authors_rates(usual).fold(f64::MAX, f64::min);
        Some(narration.person())
            .filter(|&person| person != usual && LEAST_FACTOR * narration.rate(usual) < least)?
    };
    let pronouns = person.find(document);
    let is_absent = per_thousand(pronouns.len(), narration.chars) < PARTIAL_SHARE * TELLING_RATE;
    if pronouns.len() < LEAST_USES || is_absent {
        return None;
    }
    let detail = format!("叙述用了{}，而这本书是{}", person.label(), usual.label());
    let is_in_every_part = is_in_every_part(document, &pronouns);
    let spans = first_of_each_paragraph(document, pronouns);
    // A few paragraphs may be a letter or a speech, and a change that the book has already made may be meant.
    let is_throughout = narration.person() == person && spans.len() >= LEAST_PARAGRAPHS && is_in_every_part;
    let is_new = context.recent.iter().all(|(_, earlier)| Narration::of(earlier).person() != person);
    let is_settled = context.habits.narrations.iter().all(|narration| narration.person() == usual);
    let severity =
        if is_throughout && is_new && is_settled && !is_addressed(&narration, person) { 4 } else { 2 };
    Some(Flag { severity, detail, spans })
}

/// A tale within the story, or the start of another, leaves some of the chapter to the old narrator.
fn is_in_every_part(document: &Document, pronouns: &[Span]) -> bool {
    (0..PARTS).all(|part| pronouns.iter().any(|span| span.start * PARTS / document.text.len() == part))
}

/// As a letter is, or speech that has no quote marks.
fn is_addressed(narration: &Narration, person: Person) -> bool {
    let other = match person {
        Person::First => Person::Second,
        Person::Second => Person::First,
        Person::Third => return false,
    };
    narration.rate(other) >= ADDRESSING_SHARE * narration.rate(person)
}

fn first_of_each_paragraph(document: &Document, mut spans: Vec<Span>) -> Vec<Span> {
    spans.dedup_by_key(|span| document.paragraph_at(span.start).line);
    spans
}

#[cfg(test)]
mod tests {
    use super::{super::testing::*, RULE};

    fn told_by(pronoun: &str) -> String {
        format!("{pronoun}推开门，把伞靠在墙边。“我回来了。”屋里没有人应，灶上的水还是温的。\n").repeat(20)
    }

    #[test]
    fn any_change_of_person_is_found() {
        for (usual, now) in [("她", "我"), ("她", "你"), ("我", "他"), ("你", "我"), ("小满", "我们")]
        {
            assert!(run_for_author(&RULE, &told_by(now), &told_by(usual)).is_some(), "{usual} {now}");
            assert!(run_for_author(&RULE, &told_by(usual), &told_by(usual)).is_none(), "{usual}");
        }
    }

    #[test]
    fn a_slip_in_part_of_a_chapter_is_located() {
        let finding = run_for_author(&RULE, &(told_by("她").repeat(3) + &told_by("我")), &told_by("她"));
        assert_eq!(finding.unwrap().line, Some(61));
    }

    #[test]
    fn only_a_whole_chapter_with_another_narrator_is_serious() {
        let severity = |text: &str| run_for_author(&RULE, text, &told_by("她")).unwrap().severity;
        assert_eq!(severity(&told_by("我")), 4);
        assert_eq!(severity(&(told_by("她") + &told_by("我"))), 2, "a tale within the story");
        assert_eq!(severity(&"我到了省城，你不必挂念，我一切都好。\n".repeat(20)), 2, "a letter");
    }

    #[test]
    fn speech_without_quote_marks_is_no_narration() {
        let reported = "父亲说，我不去，我的腿还没有好。她心想我也不去。\n".repeat(10);
        assert!(run_for_author(&RULE, &reported, &told_by("她")).is_none());
    }
}
