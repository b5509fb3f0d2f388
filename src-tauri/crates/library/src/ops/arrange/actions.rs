//! What each action asks for.

use inkline_prose::text::chapter_name::title_in_heading;
use inkline_prose::text::document::Document;
use inkline_prose::text::markup;
use inkline_prose::text::section::Section;
use inkline_prose::text::{self, span_of};

use super::{Action, handover};
use crate::book::chapter_file::ChapterFile;
use crate::book::chapter_text::{self, ChapterText};
use crate::book::history::History;
use crate::book::lineup::{Lineup, Member, Position};
use crate::book::spelling;
use crate::book::toc::Chapter;
use crate::book::transaction::{Provenance, Transaction};
use crate::book::{chapters, names, trash};
use crate::log::authorship::Authorship;
use crate::log::change::Role;
use crate::log::maker::Maker;
use crate::log::state::Departure;
use crate::ops::resend::Sent;
use crate::ops::{composing, revise};
use crate::{Book, Remedy, Result, fail, limits};

/// What was done.
pub struct Done {
    pub summary: String,
    /// The id of the chapter acted on.
    pub subject: Option<String>,
    pub trash_id: Option<String>,
}

struct Draft<'b> {
    book: &'b Book,
    transaction: &'b mut Transaction,
    lineup: Lineup<'b>,
    subject: Option<String>,
    trash_id: Option<String>,
}

pub fn take(book: &Book, transaction: &mut Transaction, action: &Action) -> Result<Done> {
    book.toc.require_whole()?;
    let mut draft = Draft { book, transaction, lineup: Lineup::of(book), subject: None, trash_id: None };
    let find = |reference: &str| chapters::position(book, reference);
    let summary = match action {
        Action::Insert { at, title, content } => draft.insert(at, composing::one_line(title)?, content)?,
        Action::Move { chapter, to } => draft.relocate(find(chapter)?, to)?,
        Action::Split { chapter, line, title, hash } => {
            let title = title.as_deref().map(composing::one_line).transpose()?;
            draft.split(find(chapter)?, *line, title.filter(|title| !title.is_empty()), hash.as_deref())?
        }
        Action::Merge { chapter } => draft.merge(find(chapter)?)?,
        Action::Retitle { chapter, title } => draft.retitle(find(chapter)?, composing::one_line(title)?)?,
        Action::Delete { chapter } => draft.delete(find(chapter)?)?,
        Action::Volume { chapter, title } => {
            draft.open_volume(find(chapter)?, composing::one_line(title)?)?
        }
        Action::Publish { chapter } => draft.publish(chapter.as_deref().map(find).transpose()?),
        Action::Unpublish { chapter } => draft.unpublish(find(chapter)?),
        Action::Reinstate { entry } => draft.reinstate(entry)?,
        Action::RenameBook { .. } => unreachable!("it moves no chapter"),
    };
    let Draft { lineup, transaction, subject, trash_id, .. } = draft;
    lineup.apply(transaction).map(|()| Done { summary, subject, trash_id })
}

impl<'b> Draft<'b> {
    fn subject(&mut self, at: usize) -> &'b Chapter {
        let chapter = &self.book.chapters()[at];
        self.subject = Some(chapter.id().to_owned());
        chapter
    }

    fn insert(&mut self, position: &Position, title: &str, content: &str) -> Result<String> {
        limits::check_chapter_count(&self.book.name, self.book.chapters().len() + 1)?;
        let title = title_in_heading(title);
        self.require_unsent(title, content)?;
        let beside = match position {
            Position::Front => 0,
            Position::Before(reference) | Position::After(reference) => {
                chapters::position(self.book, reference)?
            }
        };
        let (before, after) = self.book.chapters().split_at(beside);
        let is_numbered = |chapter: &&Chapter| chapter.number.is_some();
        let model = after.iter().take(1).chain(before.iter().rev()).chain(after).find(is_numbered);
        let model = model.filter(|_| Section::of(title) == Section::Other);
        let member = self.newcomer(model, title, content, |_| Provenance::default())?;
        self.lineup.put_in(member, position, true)?;
        Ok(if title.is_empty() { "插入一章".to_owned() } else { format!("插入「{title}」") })
    }

    fn require_unsent(&self, title: &str, content: &str) -> Result<()> {
        let text = composing::compose(Some(title).filter(|title| !title.is_empty()), Some(content))?.text;
        let document = Document::parse(&text);
        if let Some(chapter) =
            Sent::of(None, &document).already_saved(self.book).filter(|_| document.chars > 0)
        {
            fail!(Exists, "同样的文字已经存为 {} 了，没有重复插入。", chapter.file());
        }
        Ok(())
    }

    /// A new chapter, named and headed as `model` is.
    fn newcomer(
        &mut self,
        model: Option<&Chapter>,
        title: &str,
        content: &str,
        provenance: impl Fn(&str) -> Provenance,
    ) -> Result<Member> {
        let numbered_heading =
            model.map(Chapter::heading).filter(|heading| spelling::number_in_heading(heading).is_some());
        let heading = numbered_heading.unwrap_or(title);
        let mut text =
            composing::compose(Some(heading).filter(|heading| !heading.is_empty()), Some(content))?.text;
        if let Some(model) = model.filter(|_| !heading.is_empty()) {
            text = composing::headed_like(&text, heading, &self.transaction.text(model.id())?.text);
        }
        let name = match model {
            Some(model) => ChapterFile::clone(&model.name),
            None if Section::of(title) == Section::Other => named(&names::chapter_file(1, "")),
            None => named(&names::extra_file(title)),
        };
        let provenance = provenance(&text);
        let id = self.transaction.add_chapter(&name.file, ChapterText::of(text), provenance);
        self.subject = Some(id.clone());
        let mut member = Member::arriving(id, name, heading);
        member.new_title = Some(title.to_owned());
        Ok(member)
    }

    fn relocate(&mut self, at: usize, to: &Position) -> Result<String> {
        let chapter = self.subject(at);
        self.transaction.moved = Some(self.lineup.neighbours(at));
        let member = self.lineup.take_out(at);
        self.lineup.put_in(member, to, false)?;
        Ok(format!("移动「{}」", chapter.name.stem()))
    }

    fn split(&mut self, at: usize, line: usize, title: Option<&str>, hash: Option<&str>) -> Result<String> {
        let chapter = self.subject(at);
        let whole = self.transaction.text(chapter.id())?;
        revise::require_unchanged(chapter.file(), &whole.hash(), hash.unwrap_or(&whole.hash()))?;
        let cut = line.checked_sub(1).and_then(|skipped| text::lines(&whole.text).nth(skipped));
        let (first, second) = whole.text.split_at(cut.map_or(0, |line| span_of(&whole.text, line).start));
        if chapter.notes(&whole.text).iter().any(|note| (note.start + 1..note.end).contains(&first.len())) {
            fail!(
                Invalid,
                "第 {line} 行在 {} 的批注里，从这里拆开会让批注变成正文。请在批注之外选一行。",
                chapter.file()
            );
        }
        let parted = Document::parse(second);
        if Document::parse(first).chars == 0 || parted.chars == 0 {
            fail!(
                Invalid,
                "从第 {line} 行拆开，会有一半没有正文。请在 {} 的正文中间选一行。",
                chapter.file()
            );
        }
        // A heading at the cut becomes the new chapter's.
        let own_heading = parted
            .heading
            .filter(|heading| span_of(second, heading).start < parted.paragraphs[0].typed_at.start);
        let body = own_heading.map_or(second, |heading| &second[span_of(second, heading).end..]);
        let continued =
            if chapter.title().is_empty() { String::new() } else { format!("{}（续）", chapter.title()) };
        let title = title.or(own_heading.map(title_in_heading)).unwrap_or(&continued);
        let book = self.book;
        let provenance = |text: &str| unchanged_words(book, &[(chapter, &whole)], text);
        let member = self.newcomer(Some(chapter), title, body, provenance)?;
        self.transaction.disown_plans(&member.id);
        let marks = &mut self.transaction.entry_mut(&member.id).marks;
        marks.inherit(&chapter.entry.marks);
        marks.bounds.before.clone_from(&chapter.entry.marks.bounds.before);
        marks.locked_by_publishing = chapter.entry.marks.locked_by_publishing;
        let kept = whole.rewritten(&format!("{}\n", first.trim_end()));
        self.transaction.set_text(chapter.id(), whole.clone(), kept.clone(), provenance(&kept.text));
        handover::split(book, self.transaction, chapter, &member.id)?;
        self.lineup.put_in(member, &Position::After(chapter.id().into()), true)?;
        Ok(format!("从第 {line} 行拆开「{}」", chapter.name.stem()))
    }

    fn merge(&mut self, at: usize) -> Result<String> {
        let chapter = self.subject(at);
        let Some(next) = self.book.chapters().get(at + 1) else {
            fail!(Invalid, "{} 已经是最后一章，后面没有可以并入的章。", chapter.file());
        };
        let first = self.transaction.text(chapter.id())?;
        let second = self.transaction.text(next.id())?;
        let head = markup::with_notes_enclosed(&first.text, &chapter.entry.marks.bounds);
        let tail = markup::with_notes_enclosed(&second.text, &next.entry.marks.bounds);
        let merged = format!("{}\n\n{}\n", head.trim_end(), composing::without_heading(&tail));
        limits::check_text("合并后的这一章", &merged)?;
        let provenance = unchanged_words(self.book, &[(chapter, &first), (next, &second)], &merged);
        let merged = first.rewritten(&merged);
        self.transaction.set_text(chapter.id(), first, merged, provenance);
        let marks = &mut self.transaction.entry_mut(chapter.id()).marks;
        marks.bounds.before.clone_from(&next.entry.marks.bounds.before);
        marks.locked |= next.entry.marks.locked;
        marks.dismissed.extend(next.entry.marks.dismissed.iter().cloned());
        handover::merge(self.book, self.transaction, chapter, next)?;
        self.lineup.take_out(at + 1);
        self.trash_id = Some(self.transaction.remove_chapter(next, Some(chapter.id()))?);
        Ok(format!("把「{}」并入「{}」", next.name.stem(), chapter.name.stem()))
    }

    fn retitle(&mut self, at: usize, title: &str) -> Result<String> {
        let chapter = self.subject(at);
        let title = title_in_heading(title);
        if names::title_in_file(title).is_empty() {
            fail!(Invalid, "新的标题是空的，或只有不能用在文件名里的符号。请写一个含有文字的标题。");
        }
        let member = &mut self.lineup.members[at];
        member.new_title = Some(title.to_owned());
        // A file's name may hold only part of a title.
        self.transaction.entry_mut(chapter.id()).state.titled_by_heading = !member.heading.is_empty();
        Ok(format!("把「{}」改题为「{title}」", chapter.name.stem()))
    }

    fn delete(&mut self, at: usize) -> Result<String> {
        let chapter = self.subject(at);
        self.lineup.take_out(at);
        self.trash_id = Some(self.transaction.remove_chapter(chapter, None)?);
        Ok(format!("删除「{}」", chapter.name.stem()))
    }

    fn open_volume(&mut self, at: usize, title: &str) -> Result<String> {
        let chapter = self.subject(at);
        let (before, from_here) = self.lineup.members.split_at_mut(at);
        let earlier = before.last().and_then(|member| member.membership.marked_volume.clone());
        let marked = &from_here[0].membership.marked_volume;
        if title.is_empty() && (marked.is_none() || *marked == earlier) {
            fail!(Invalid, "{} 不是标出来的一卷的开头。要从这里分卷，请给出卷名。", chapter.file());
        }
        let volume = if title.is_empty() { earlier } else { Some(title.to_owned()) };
        let rest_of_volume =
            self.book.chapters()[at..].iter().take_while(|other| other.volume == chapter.volume).count();
        for member in &mut from_here[..rest_of_volume] {
            member.membership.marked_volume.clone_from(&volume);
        }
        let stem = chapter.name.stem();
        Ok(if title.is_empty() {
            format!("取消从「{stem}」起的分卷")
        } else {
            format!("从「{stem}」起分卷「{title}」")
        })
    }

    fn publish(&mut self, last: Option<usize>) -> String {
        let Some(last) = last else {
            self.take_back_from(0);
            return "把全书改回存稿".to_owned();
        };
        for chapter in &self.book.chapters()[..=last] {
            let marks = &mut self.transaction.entry_mut(chapter.id()).marks;
            marks.locked_by_publishing |= !marks.locked;
            marks.locked = true;
            marks.published = true;
        }
        self.take_back_from(last + 1);
        format!("标记发布到「{}」，并锁定这些章", self.subject(last).name.stem())
    }

    fn unpublish(&mut self, first: usize) -> String {
        self.take_back_from(first);
        format!("从「{}」起改回存稿", self.subject(first).name.stem())
    }

    /// A lock that the author put on by hand stays.
    fn take_back_from(&mut self, first: usize) {
        for chapter in &self.book.chapters()[first..] {
            let marks = &mut self.transaction.entry_mut(chapter.id()).marks;
            marks.locked &= !std::mem::take(&mut marks.locked_by_publishing);
            marks.published = false;
        }
    }

    fn reinstate(&mut self, trash_id: &str) -> Result<String> {
        let trashed = trash::open(&self.book.library, trash_id)?;
        let (Some(chapter), Some((kept, _))) = (trashed.chapter, trashed.items.into_iter().next()) else {
            fail!(NotFound => Remedy::ListTrash, "回收站的「{trash_id}」里已经没有这一章了。");
        };
        let text = chapter_text::read_at(&kept)?;
        let gone = self.book.toc.entry(&chapter.id).and_then(|(_, entry)| entry.state.left.as_deref());
        let mut left = gone.cloned().unwrap_or_default();
        if left.trash_id.is_none() {
            let previous = chapter.after.as_ref().and_then(|id| self.book.toc.chapter(id));
            let volume =
                ChapterFile::named(&chapter.file).map(|name| name.volume).filter(|volume| !volume.is_empty());
            left = Departure {
                after: chapter.after,
                volume: volume.or_else(|| previous?.volume.clone()),
                ..left
            };
        }
        let id = match gone {
            Some(_) => {
                self.transaction.entry_mut(&chapter.id).state.left = None;
                self.transaction.bring_back(&chapter.id, &chapter.file, text.clone(), None);
                chapter.id
            }
            None => self.transaction.add_chapter(
                &chapter.file,
                text.clone(),
                Provenance { writer: Some(Maker::Elsewhere), ..Provenance::default() },
            ),
        };
        self.transaction.batch.remove(trashed.folder);
        self.lineup.put_back(&id, &text.text, &chapter.file, &left)?;
        self.subject = Some(id);
        Ok(format!("从回收站恢复「{}」", named(&chapter.file).stem()))
    }
}

/// Cutting and joining text does not change who wrote it.
fn unchanged_words(book: &Book, sources: &[(&Chapter, &ChapterText)], text: &str) -> Provenance {
    let writer = History::of(book, &sources[0].0.entry).writer().map_or(Maker::Elsewhere, Maker::from);
    let by = if sources[0].0.is_model_written() { Maker::Model } else { Maker::Author };
    let file = sources[0].0.file();
    let sources: Vec<_> =
        sources.iter().map(|(chapter, old)| (&old.text[..], &chapter.entry.state.authorship)).collect();
    let authorship = Authorship::carried(&sources, text, file, by);
    Provenance { authorship: Some(authorship), writer: Some(writer), role: Role::New }
}

fn named(file: &str) -> ChapterFile {
    ChapterFile::named(file).unwrap_or_default()
}
