//! What the book's records say that bears on a chapter. In each list, what matters most comes first.

use std::cmp::Reverse;

use inkline_prose::continuity::Ban;
use inkline_prose::fold;
use inkline_prose::text::{clip, pairs};

use super::budget::Budget;
use super::situation::Situation;
use crate::ops::continuity::Card;
use crate::records::kind::RecordKind;
use crate::records::sheet::Sheet;
use crate::story::cast::Entity;
use crate::story::glossary::Term;
use crate::story::planning;
use crate::story::summaries::Recap;
use crate::style::measured::MeasuredBook;

/// The cards of those whom the chapter is about share so many characters, within these limits for each.
const CARDS_CHARS: usize = 900;
const CARD_CHARS: (usize, usize) = (70, 260);
const LINE_CHARS: usize = 150;
const RECENT_SUMMARIES: usize = 3;
/// No brief has room for more, and counting them as left out would say nothing.
const MOST_OLDER_SUMMARIES: usize = 40;
const RECENT_TITLES: usize = 5;
const TITLE_CHARS: usize = 24;
const STAND_INS_SHOWN: usize = 3;
/// Past this a sheet will not fit, and its lines that touch on the chapter go first.
const SHORT_SHEET_CHARS: usize = 600;

pub struct Story<'s> {
    pub measured: &'s MeasuredBook,
    pub number: u32,
    pub budget: Budget,
    /// The plan and the outline's line, in simplified characters.
    pub scene: String,
    pub scene_without_cast: String,
    /// Those whom the scene or the last ending names, then the rest of the previous chapter's.
    on_stage: Vec<&'s Entity>,
    leading: usize,
}

impl<'s> Story<'s> {
    pub fn of(
        measured: &'s MeasuredBook,
        situation: &Situation,
        scene: &str,
        ending: &str,
        budget: Budget,
    ) -> Story<'s> {
        let named_in = |text: &str| measured.dossier.named_in(&fold::script(text));
        let scene = fold::simplified(scene);
        let mut on_stage = named_in(&scene);
        let mut add = |entities: Vec<&'s Entity>| {
            for entity in entities.into_iter().filter(|entity| entity.first_seen <= Some(situation.number)) {
                if !on_stage.iter().any(|known| std::ptr::eq(*known, entity)) {
                    on_stage.push(entity);
                }
            }
            on_stage.len()
        };
        let leading = add(named_in(&format!("{ending}\n{}", situation.hook)));
        add(named_in(&situation.previous_text));
        let mut scene_without_cast = scene.clone();
        for name in measured.dossier.personal_names() {
            scene_without_cast = scene_without_cast.replace(&name, " ");
        }
        Story { measured, number: situation.number, budget, scene, scene_without_cast, on_stage, leading }
    }

    fn clipped(&self, line: &str) -> String {
        clip(line, self.budget.scaled(LINE_CHARS))
    }

    pub fn cards(&self, table: RecordKind) -> Vec<Card> {
        let (least, most) = CARD_CHARS;
        let chars = self.budget.scaled((CARDS_CHARS / self.leading.max(1)).clamp(least, most));
        let entities = self.on_stage.iter().filter(|entity| entity.table == table);
        entities.map(|entity| Card::of(entity, self.number, chars)).collect()
    }

    /// A long line is given in pieces, so that its end is not lost while there is room.
    pub fn pieces(&self, lines: impl IntoIterator<Item = String>) -> Vec<String> {
        let mut pieces = Vec::new();
        for line in lines {
            let mut piece = String::new();
            for sentence in line.split_inclusive(['。', '；', '！', '？']) {
                if !piece.is_empty() && (piece.chars().chain(sentence.chars())).count() > LINE_CHARS {
                    pieces.push(std::mem::take(&mut piece));
                }
                piece += &self.clipped(sentence);
            }
            pieces.push(piece);
        }
        pieces
    }

    pub fn sheet(&self, sheet: Sheet) -> Vec<String> {
        let book = &self.measured.book;
        let mut lines = self.pieces(
            book.library.tolerate(sheet.title(), planning::own_lines(book, sheet)).unwrap_or_default(),
        );
        if lines.iter().map(|line| line.chars().count()).sum::<usize>()
            > self.budget.scaled(SHORT_SHEET_CHARS)
        {
            let planned = pairs(&self.scene_without_cast);
            let leading = self.on_stage[..self.leading].iter().flat_map(|entity| &entity.names);
            let words: Vec<&String> = planned.iter().chain(leading).collect();
            lines.sort_by_cached_key(|line| !words.iter().any(|word| line.contains(*word)));
        }
        lines
    }

    pub fn worldview(&self) -> Vec<String> {
        self.pieces(self.measured.dossier.worlds.iter().map(|world| world.in_words()))
    }

    /// The latest first.
    pub fn timeline(&self) -> Vec<String> {
        let toc = &self.measured.book.toc;
        let events = self.measured.dossier.timeline.iter().rev();
        let so_far = events.filter(|event| toc.number_meant(&event.chapter.text()) <= Some(self.number));
        so_far.map(|event| self.clipped(&event.in_words())).collect()
    }

    /// The latest first. Beyond the last few, a volume's summary stands for those of its chapters.
    pub fn summaries(&self, recap: &Recap) -> Vec<String> {
        let has_ended = |stretch: &&std::ops::RangeInclusive<u32>| *stretch.end() < self.number;
        let is_covered = |number| {
            recap
                .stretches
                .iter()
                .map(|(stretch, _)| stretch)
                .filter(has_ended)
                .any(|stretch| stretch.contains(number))
        };
        let earlier = recap.chapters.iter().rev().filter(|(number, _)| *number < self.number);
        let wanted =
            earlier.enumerate().filter(|(age, (number, _))| *age < RECENT_SUMMARIES || !is_covered(number));
        wanted.take(MOST_OLDER_SUMMARIES).map(|(_, (_, summary))| self.clipped(&summary.in_words())).collect()
    }

    /// The latest first.
    pub fn volume_summaries(&self, recap: &Recap) -> Vec<String> {
        let ended = recap.stretches.iter().rev().filter(|(stretch, _)| *stretch.end() < self.number);
        ended.map(|(_, summary)| self.clipped(&summary.in_words())).collect()
    }

    /// The latest first.
    pub fn titles(&self) -> Vec<String> {
        let titled = self.measured.chapters().iter().rev().filter_map(|chapter| {
            let number = chapter.number.filter(|&number| number < self.number)?;
            Some(format!("第 {number} 章 {}", clip(chapter.title(), TITLE_CHARS)))
                .filter(|_| !chapter.title().is_empty())
        });
        titled.take(RECENT_TITLES).collect()
    }

    pub fn banned_words(&self) -> Vec<String> {
        let describe = |Ban { word, instead }| match instead {
            Some(instead) => format!("{word}（用「{instead}」）"),
            None => word,
        };
        self.measured.wording().banned.into_iter().map(describe).collect()
    }

    /// Those that the plan calls for, then the pressing ones, then the book's own.
    pub fn terms(&self) -> Vec<String> {
        let is_called_for = |term: &Term| {
            let scenes = term.scene.text().split(['、', '，', ',', '/', ' ']).map(str::to_owned).collect();
            let words = [scenes, term.spellings(), term.avoid.list()].concat();
            words.iter().any(|word| !word.is_empty() && self.scene.contains(&fold::simplified(word)))
        };
        let mut terms: Vec<&Term> = self.measured.dossier.terms.iter().collect();
        terms.sort_by_cached_key(|term| {
            Reverse((is_called_for(term), term.priority.keyword() == "high", !term.is_shared))
        });
        let describe = |term: &Term| {
            let mut avoid = term.avoid.list();
            avoid.truncate(STAND_INS_SHOWN);
            let avoid = (!avoid.is_empty()).then(|| format!("不要写成{}", avoid.join("、")));
            let about = [term.scene.text(), term.note.text()].into_iter().filter(|part| !part.is_empty());
            match about.chain(avoid).collect::<Vec<_>>().join("；") {
                nothing if nothing.is_empty() => term.term.text(),
                about => self.clipped(&format!("{}（{about}）", term.term.text())),
            }
        };
        terms.into_iter().map(describe).collect()
    }
}
