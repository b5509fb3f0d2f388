//! What each action asks for.

use inkline_prose::chapter_name::title_in_heading;
use inkline_prose::document::Document;
use inkline_prose::section::Section;
use inkline_prose::text::{self, span_of};

use super::handover::Handover;
use super::lineup::{Company, Lineup, Member};
use super::plan::{Plan, Slot, Source};
use super::{Action, Position, spelling};
use crate::ops::resend::Sent;
use crate::ops::{composing, revise};
use crate::store::chapter_file::ChapterFile;
use crate::store::chapters::{self, ChapterText};
use crate::store::contents::{Contents, Entry};
use crate::store::history::{Authorship, History};
use crate::store::toc::Chapter;
use crate::store::{names, trash};
use crate::{Actor, Book, Remedy, Result, fail, limits};

struct Draft<'b> {
    book: &'b Book,
    lineup: Lineup<'b>,
    /// Gives out the ids.
    contents: Contents,
    plan: Plan,
}

pub fn plan(book: &Book, action: &Action) -> Result<Plan> {
    let contents = book.toc.contents.without_entries();
    let mut draft = Draft { book, lineup: Lineup::of(book), contents, plan: Plan::default() };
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
        Action::Delete { chapter } => draft.delete(find(chapter)?),
        Action::Volume { chapter, title } => {
            draft.open_volume(find(chapter)?, composing::one_line(title)?)?
        }
        Action::Publish { chapter } => draft.publish(chapter.as_deref().map(find).transpose()?),
        Action::Reinstate { entry } => draft.reinstate(entry)?,
        Action::RenameBook { .. } | Action::Undo => unreachable!("these move no chapter by themselves"),
    };
    let Draft { lineup, contents, plan, .. } = draft;
    Ok(Plan { summary, slots: lineup.into_slots()?, issued: contents.issued, ..plan })
}

impl<'b> Draft<'b> {
    fn subject(&mut self, at: usize) -> &'b Chapter {
        let chapter = &self.book.chapters()[at];
        self.plan.subject = Some(chapter.id().to_owned());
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
        let actor = self.book.library.actor;
        let model_written = actor == Actor::Model && !text::trim(content).is_empty();
        let member = self.newcomer(model, title, content, Authorship { by: Some(actor), model_written })?;
        self.plan.written = member.slot.entry.print.chars;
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
        authorship: Authorship,
    ) -> Result<Member> {
        let numbered_heading =
            model.map(Chapter::heading).filter(|heading| spelling::number_in_heading(heading).is_some());
        let heading = numbered_heading.unwrap_or(title);
        let text =
            composing::compose(Some(heading).filter(|heading| !heading.is_empty()), Some(content))?.text;
        let name = match model {
            Some(model) => model.name.clone(),
            None if Section::of(title) == Section::Other => named(&names::chapter_file(1, "")),
            None => named(&names::extra_file(title)),
        };
        let entry = self.contents.entry_for(&name.file, &text);
        self.plan.subject = Some(entry.id.clone());
        let text = Some((ChapterText::of(text), authorship));
        Ok(Member {
            slot: Slot { entry, source: Source::New, heading: None, text },
            number: name.number,
            name,
            heading: heading.to_owned(),
            new_title: Some(title.to_owned()),
            company: Company::default(),
        })
    }

    fn relocate(&mut self, at: usize, to: &Position) -> Result<String> {
        let chapter = self.subject(at);
        let member = self.lineup.take_out(at);
        self.lineup.put_in(member, to, false)?;
        Ok(format!("移动「{}」", chapter.name.stem()))
    }

    fn split(&mut self, at: usize, line: usize, title: Option<&str>, hash: Option<&str>) -> Result<String> {
        let chapter = self.subject(at);
        let whole = chapters::read(self.book, chapter.file())?;
        revise::require_unchanged(chapter.file(), &whole.hash(), hash.unwrap_or(&whole.hash()))?;
        let cut = line.checked_sub(1).and_then(|skipped| text::lines(&whole.text).nth(skipped));
        let (first, second) = whole.text.split_at(cut.map_or(0, |line| span_of(&whole.text, line).start));
        let (kept, parted) = (Document::parse(first), Document::parse(second));
        if kept.chars == 0 || parted.chars == 0 {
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
        let authorship = self.authorship_of(chapter, &whole)?;
        let mut member = self.newcomer(Some(chapter), title, body, authorship)?;
        let Entry { locked, published, dismissed, .. } = chapter.entry.clone();
        member.slot.entry = Entry { locked, published, dismissed, ..member.slot.entry };
        self.plan.handover =
            Some(Handover::Split { first: chapter.id().into(), second: member.slot.entry.id.clone() });
        self.lineup.members[at].slot.text =
            Some((whole.rewritten(&format!("{}\n", first.trim_end())), authorship));
        self.lineup.put_in(member, &Position::After(chapter.id().into()), true)?;
        Ok(format!("从第 {line} 行拆开「{}」", chapter.name.stem()))
    }

    fn merge(&mut self, at: usize) -> Result<String> {
        let chapter = self.subject(at);
        let Some(next) = self.book.chapters().get(at + 1) else {
            fail!(Invalid, "{} 已经是最后一章，后面没有可以并入的章。", chapter.file());
        };
        let (first, second) =
            (chapters::read(self.book, chapter.file())?, chapters::read(self.book, next.file())?);
        let merged = format!("{}\n\n{}\n", first.text.trim_end(), composing::without_heading(&second.text));
        limits::check_text("合并后的这一章", &merged)?;
        let [own, added] = [self.authorship_of(chapter, &first)?, self.authorship_of(next, &second)?];
        let authorship = if added.model_written { added } else { own };
        self.lineup.take_out(at + 1);
        let slot = &mut self.lineup.members[at].slot;
        slot.text = Some((first.rewritten(&merged), authorship));
        slot.entry.locked |= next.entry.locked;
        slot.entry.dismissed.extend(next.entry.dismissed.iter().cloned());
        self.plan.handover = Some(Handover::Merge { first: chapter.id().into(), second: next.id().into() });
        Ok(format!("把「{}」并入「{}」", next.name.stem(), chapter.name.stem()))
    }

    /// Cutting and joining text does not change who wrote it.
    fn authorship_of(&self, chapter: &Chapter, text: &ChapterText) -> Result<Authorship> {
        let model_written = chapter.entry.model_written;
        let by = History::of(self.book, chapter.id())?.writer_of(text, model_written);
        Ok(Authorship { by, model_written })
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
        member.slot.entry.titled_by_heading = !member.heading.is_empty();
        Ok(format!("把「{}」改题为「{title}」", chapter.name.stem()))
    }

    fn delete(&mut self, at: usize) -> String {
        self.lineup.take_out(at);
        format!("删除「{}」", self.subject(at).name.stem())
    }

    fn open_volume(&mut self, at: usize, title: &str) -> Result<String> {
        let chapter = self.subject(at);
        if title.is_empty() && chapter.entry.volume.is_none() {
            fail!(Invalid, "{} 不是标出来的一卷的开头。要从这里分卷，请给出卷名。", chapter.file());
        }
        let (before, from_here) = self.lineup.members.split_at_mut(at);
        let earlier = before.last().and_then(|member| member.company.marked_volume.clone());
        let volume = if title.is_empty() { earlier } else { Some(title.to_owned()) };
        let rest_of_volume =
            self.book.chapters()[at..].iter().take_while(|other| other.volume == chapter.volume).count();
        for member in &mut from_here[..rest_of_volume] {
            member.company.marked_volume.clone_from(&volume);
        }
        let stem = chapter.name.stem();
        Ok(if title.is_empty() {
            format!("取消从「{stem}」起的分卷")
        } else {
            format!("从「{stem}」起分卷「{title}」")
        })
    }

    fn publish(&mut self, last: Option<usize>) -> String {
        let may_unlock = self.book.library.actor == Actor::Author;
        for (at, member) in self.lineup.members.iter_mut().enumerate() {
            let (entry, is_out) = (&mut member.slot.entry, Some(at) <= last);
            if is_out || entry.published && may_unlock {
                entry.locked = is_out;
            }
            entry.published = is_out;
        }
        match last {
            Some(at) => format!("标记发布到「{}」，并锁定这些章", self.subject(at).name.stem()),
            None => "把全书改回存稿".to_owned(),
        }
    }

    /// After the chapter that it followed, or else at the end.
    fn reinstate(&mut self, trash_id: &str) -> Result<String> {
        let trashed = trash::open(&self.book.library, trash_id)?;
        let (Some(chapter), Some((file, _))) = (trashed.chapter, trashed.items.into_iter().next()) else {
            fail!(NotFound => Remedy::ListTrash, "回收站的「{trash_id}」里已经没有这一章了。");
        };
        let text = trash::read_chapter(&file)?;
        let buried = self.book.toc.contents.gone.iter().find(|gone| gone.id == chapter.id).cloned();
        let entry = buried.unwrap_or_else(|| self.contents.entry_for(&chapter.file, &text));
        self.plan.subject = Some(entry.id.clone());
        let name = named(&chapter.file);
        let summary = format!("从回收站恢复「{}」", name.stem());
        let is_there = |id: &String| self.book.chapters().iter().any(|other| other.id() == id);
        let last =
            || Some(self.book.chapters().iter().rfind(|other| other.number.is_some())?.id().to_owned());
        let after = chapter.after.and_then(|id| Some(id).filter(is_there).or_else(last));
        let member = Member {
            slot: Slot {
                entry,
                source: Source::Trash { entry: trashed.folder, file },
                heading: None,
                text: None,
            },
            number: name.number,
            name,
            heading: Document::heading_of(&text).unwrap_or_default().to_owned(),
            new_title: None,
            company: Company::default(),
        };
        self.lineup.put_in(member, &after.map_or(Position::Front, Position::After), true).map(|()| summary)
    }
}

fn named(file: &str) -> ChapterFile {
    ChapterFile::named(file).unwrap_or_default()
}
