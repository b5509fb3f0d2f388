//! What the book's records say that bears on a chapter. In each list, what matters most comes first.

use std::cmp::Reverse;

use inkline_prose::findings::continuity::Ban;
use inkline_prose::text::fold;
use inkline_prose::text::{clip, letters, pairs};

use super::budget::Budget;
use super::growing::Growing;
use super::situation::Situation;
use crate::records::kind::RecordKind;
use crate::records::rows::Summary;
use crate::records::sheet::Sheet;
use crate::story::cast::Entity;
use crate::story::glossary::Term;
use crate::story::secrets::Secrets;
use crate::story::stale::{self, Stale, StaleKind};
use crate::story::summaries::Recap;
use crate::story::{planning, status_card};
use crate::style::measured::MeasuredBook;

/// The turns that a card waits if the chapter may not be about it: for the last chapter's people, and for others
/// of whom something was lately recorded.
const BYSTANDER_WAIT: usize = 2;
const OFFSTAGE_WAIT: usize = 5;
const MOST_OFFSTAGE: usize = 6;
/// A card's latest facts come first, then those that the plan touches on, then the rest.
const LATEST_FACTS: usize = 2;
const FACTS_A_TURN: usize = 3;
const MOST_FACTS: usize = 30;
const NAME_CHARS: usize = 20;
const STALE_CHARS: usize = 40;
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
    pub secrets: Secrets,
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
        let secrets = Secrets::at(&measured.book, situation.number);
        Story {
            measured,
            number: situation.number,
            budget,
            secrets,
            scene,
            scene_without_cast,
            on_stage,
            leading,
        }
    }

    fn clipped(&self, line: &str) -> String {
        clip(&self.secrets.strike_from(line), self.budget.scaled(LINE_CHARS))
    }

    pub fn cards(&self, table: RecordKind) -> Vec<Growing> {
        let mut waits = Vec::new();
        for (at, entity) in self.on_stage.iter().enumerate() {
            waits.push((*entity, if at < self.leading { 0 } else { BYSTANDER_WAIT }));
        }
        waits.extend(self.lately_recorded().into_iter().map(|entity| (entity, OFFSTAGE_WAIT)));
        waits.retain(|(entity, _)| entity.table == table);
        waits
            .into_iter()
            .map(|(entity, wait)| self.card(entity, wait))
            .filter(|card| !card.is_empty())
            .collect()
    }

    /// The sheets, and the tables with a card on stage, of which something is not told yet.
    pub fn withheld(&self) -> Vec<&'static str> {
        let dossier = &self.measured.dossier;
        let is_cut = |whole: &str, told: &str| letters(told) < letters(whole);
        let mut sources = Vec::new();
        for sheet in [Sheet::Bible, Sheet::Status] {
            let whole = self.own_text(sheet);
            sources.extend(is_cut(&whole, &self.secrets.told_of(None, &whole)).then(|| sheet.title()));
        }
        for table in RecordKind::SUBJECTS {
            let mut cards = self.on_stage.iter().filter(|entity| entity.table == table);
            if cards.any(|entity| {
                is_cut(&dossier.card_by(entity, self.number), &self.secrets.card(dossier, entity))
            }) {
                sources.push(table.label());
            }
        }
        sources
    }

    fn lately_recorded(&self) -> Vec<&Entity> {
        let latest = |entity: &Entity| entity.facts_before(self.number).last().map(|fact| fact.place);
        let mut entities: Vec<&Entity> = self.measured.dossier.entities.iter().collect();
        entities.retain(|entity| {
            latest(entity).is_some() && !self.on_stage.iter().any(|own| own.name == entity.name)
        });
        entities.sort_by_cached_key(|entity| Reverse(latest(entity)));
        entities.truncate(MOST_OFFSTAGE);
        entities
    }

    /// What its card says, and then its facts in story order.
    fn card(&self, entity: &Entity, wait: usize) -> Growing {
        let mut card = Growing::named(clip(&entity.name, NAME_CHARS));
        let said = self.secrets.card(&self.measured.dossier, entity);
        let facts = entity.facts_before(self.number);
        let is_continued = !said.is_empty() && !facts.is_empty() && !said.ends_with(['。', '；']);
        card.add_in_pieces(wait, &if is_continued { said + "；" } else { said });
        let planned = pairs(&self.scene_without_cast);
        let bearing = |at: usize| match at + LATEST_FACTS >= facts.len() {
            true => usize::MAX,
            false => planned.iter().filter(|pair| facts[at].text.contains(*pair)).count(),
        };
        let mut wanted: Vec<usize> = (0..facts.len()).rev().collect();
        wanted.sort_by_cached_key(|&at| Reverse(bearing(at)));
        wanted.retain(|&at| !self.secrets.are_in(&facts[at].in_words()));
        let unlisted = wanted.len().saturating_sub(self.budget.scaled(MOST_FACTS));
        wanted.truncate(wanted.len() - unlisted);
        if unlisted > 0 {
            card.add(wait, format!("（另有 {unlisted} 条较早的事实未列出）"));
        }
        let mut ranked: Vec<(usize, usize)> = wanted.into_iter().zip(0..).collect();
        ranked.sort_unstable();
        for (at, rank) in ranked {
            card.add(wait + rank / FACTS_A_TURN, format!("{}；", facts[at].dated()));
        }
        card
    }

    /// Worked out from the records. The author's own follows while it is recent, and is for the latest chapter only.
    pub fn status_card(&self, recap: &Recap, is_latest: bool) -> Vec<String> {
        let book = &self.measured.book;
        let mut lines = status_card::derived(book, &self.measured.dossier, recap, self.number);
        if is_latest && status_card::chapters_behind(book).is_none() {
            let own = self.sheet(Sheet::Status);
            lines.splice(lines.len().min(1)..lines.len().min(1), own);
        }
        lines
    }

    /// Those of the chapters so far.
    pub fn stale(&self, recap: &Recap, is_latest: bool) -> Vec<Stale> {
        let mut stale = stale::all(&self.measured.book, &self.measured.dossier, recap);
        stale.retain(|stale| {
            stale.number <= Some(self.number) && (is_latest || stale.kind != StaleKind::Status)
        });
        stale.iter_mut().for_each(|stale| stale.shorten(&self.secrets, STALE_CHARS));
        stale
    }

    /// The latest first: each waits a turn more than the one after it.
    fn recollections<'r>(&self, summaries: impl Iterator<Item = &'r Summary>) -> Vec<Growing> {
        let mut texts = Vec::new();
        for (age, summary) in summaries.enumerate() {
            let mut text = Growing::default();
            text.add_in_pieces(2 * age, &self.secrets.strike_from(&summary.in_words()));
            texts.push(text);
        }
        texts
    }

    /// A long line is given in pieces, so that its end is not lost while there is room.
    pub fn pieces(&self, lines: impl IntoIterator<Item = String>) -> Vec<String> {
        let mut pieces = Vec::new();
        for line in lines {
            let mut piece = String::new();
            for sentence in self.secrets.strike_from(&line).split_inclusive(['。', '；', '！', '？']) {
                if !piece.is_empty() && (piece.chars().chain(sentence.chars())).count() > LINE_CHARS {
                    pieces.push(std::mem::take(&mut piece));
                }
                piece += &self.clipped(sentence);
            }
            pieces.push(piece);
        }
        pieces.retain(|piece| !piece.is_empty());
        pieces
    }

    fn own_text(&self, sheet: Sheet) -> String {
        let book = &self.measured.book;
        book.library.tolerate(sheet.title(), planning::own_lines(book, sheet)).unwrap_or_default().join("\n")
    }

    pub fn sheet(&self, sheet: Sheet) -> Vec<String> {
        let mut lines =
            self.pieces(self.secrets.told_of(None, &self.own_text(sheet)).lines().map(str::to_owned));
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
    pub fn summaries(&self, recap: &Recap) -> Vec<Growing> {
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
        self.recollections(wanted.take(MOST_OLDER_SUMMARIES).map(|(_, (_, summary))| summary))
    }

    /// The latest first.
    pub fn volume_summaries(&self, recap: &Recap) -> Vec<Growing> {
        let ended = recap.stretches.iter().rev().filter(|(stretch, _)| *stretch.end() < self.number);
        self.recollections(ended.map(|(_, summary)| summary))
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
