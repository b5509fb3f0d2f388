//! The story's records as texts to search.

use crate::Book;
use crate::book::toc::Chapter;
use crate::disk::fields::Field;
use crate::records::kind::RecordKind;
use crate::records::rows::{Summary, Thread};
use crate::records::sheet::Sheet;
use crate::story::dossier::Dossier;
use crate::story::planning;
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

pub fn all<'b>(book: &'b Book, dossier: &Dossier) -> Vec<Record<'b>> {
    let mut records = Vec::new();
    let mut add = |source: &str, about: &Field, text: String| {
        let at = book.toc.position(&book.toc.key_meant(&about.text()));
        records.push(Record { source: source.to_owned(), text, chapter: at.map(|at| &book.chapters()[at]) });
    };
    let no_chapter = &Field::default();
    for entity in &dossier.entities {
        add(
            entity.table.label(),
            no_chapter,
            format!("{}：{}", entity.name, dossier.card_by(entity, u32::MAX)),
        );
    }
    dossier.worlds.iter().for_each(|world| add(RecordKind::Worldview.label(), no_chapter, world.in_words()));
    dossier
        .timeline
        .iter()
        .for_each(|event| add(RecordKind::Timeline.label(), &event.chapter, event.in_words()));
    let library = &book.library;
    for summary in
        library.tolerate("摘要", table::typed::<Summary>(book, RecordKind::Summaries)).unwrap_or_default()
    {
        add(RecordKind::Summaries.label(), &summary.chapter, summary.in_words());
    }
    for thread in
        library.tolerate("伏笔", table::typed::<Thread>(book, RecordKind::Threads)).unwrap_or_default()
    {
        let parts = [&thread.content, &thread.note, &thread.payoff_condition];
        add(RecordKind::Threads.label(), &thread.chapter, Field::joined(&parts));
    }
    for sheet in [Sheet::Bible, Sheet::Outline, Sheet::Hooks, Sheet::Status] {
        let lines = library.tolerate(sheet.title(), planning::own_lines(book, sheet)).unwrap_or_default();
        add(sheet.title(), no_chapter, lines.join("\n"));
    }
    records
}
