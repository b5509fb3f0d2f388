//! The story's records as texts to search.

use inkline_prose::notes::{Excerpt, Horizon};
use inkline_prose::project::split_path;

use crate::Book;
use crate::book::chapter_file::without_extension;
use crate::book::toc::{Chapter, GONE};
use crate::disk::fields::Field;
use crate::records::kind::RecordKind;
use crate::records::rows::{Summary, Thread};
use crate::records::sheet::Sheet;
use crate::story::dossier::Dossier;
use crate::story::notes;
use crate::story::planning;
use crate::story::secrets::{self, Secrets};
use crate::story::table;

use super::SearchHit;

pub struct Record<'b> {
    pub source: String,
    pub text: String,
    /// The one that it is about.
    pub chapter: Option<&'b Chapter>,
}

impl Record<'_> {
    pub fn hit(&self) -> SearchHit {
        SearchHit {
            source: Some(self.source.clone()),
            ..self.chapter.map(SearchHit::in_chapter).unwrap_or_default()
        }
    }
}

/// With `in_hand`, only what the model that writes that chapter may know.
pub fn all<'b>(book: &'b Book, dossier: &Dossier, in_hand: Option<u32>) -> Vec<Record<'b>> {
    let number = in_hand.unwrap_or(u32::MAX);
    let secrets = Secrets::at(book, number);
    let library = &book.library;
    let chapter = |about: &Field| book.toc.position(&book.toc.key_meant(&about.text()));
    let mut records = Vec::new();
    let mut add = |source: &str, at: Option<usize>, text: String| {
        let chapter = at.map(|at| &book.chapters()[at]);
        records.push(Record { source: source.to_owned(), text: secrets.strike_from(&text), chapter });
    };
    for entity in &dossier.entities {
        let card = format!("{}：{}", entity.name, secrets.card(dossier, entity));
        add(entity.table.label(), None, card.trim_end_matches('：').to_owned());
    }
    let volume = secrets::volume_at(book, number);
    let horizon = Horizon { number, volume, gives_away: &|words| secrets.are_in(words) };
    for (file, note) in notes::of(book) {
        // A person's file may name them nowhere else.
        let name = without_extension(split_path(&file).1);
        for Excerpt { line, text } in note.excerpts(in_hand.and(Some(&horizon))) {
            add(&format!("{file} 第 {line} 行"), None, format!("{name}：{text}"));
        }
    }
    for world in &dossier.worlds {
        add(RecordKind::Worldview.label(), None, world.in_words());
    }
    for event in &dossier.timeline {
        if !secrets.is_ahead(book, &event.chapter.text()) {
            add(RecordKind::Timeline.label(), chapter(&event.chapter), event.in_words());
        }
    }
    for thread in
        library.tolerate("伏笔", table::typed::<Thread>(book, RecordKind::Threads)).unwrap_or_default()
    {
        if !secrets.has(&thread.id.text()) {
            let parts = [&thread.content, &thread.note, &thread.payoff_condition];
            add(RecordKind::Threads.label(), chapter(&thread.chapter), Field::joined(&parts));
        }
    }
    for sheet in [Sheet::Bible, Sheet::Outline, Sheet::Hooks, Sheet::Status] {
        let text = match sheet {
            Sheet::Outline | Sheet::Hooks if in_hand.is_some() => {
                secrets.sheet(book, sheet).map(Option::unwrap_or_default)
            }
            _ => planning::own_lines(book, sheet).map(|lines| secrets.told_of(None, &lines.join("\n"))),
        };
        add(sheet.title(), None, library.tolerate(sheet.title(), text).unwrap_or_default());
    }
    for fact in dossier.entities.iter().flat_map(|entity| &entity.facts) {
        add(RecordKind::Facts.label(), Some(fact.place.0), fact.in_words());
    }
    for summary in
        library.tolerate("摘要", table::typed::<Summary>(book, RecordKind::Summaries)).unwrap_or_default()
    {
        if !summary.chapter.text().starts_with(GONE) {
            add(RecordKind::Summaries.label(), chapter(&summary.chapter), summary.in_words());
        }
    }
    records
}
