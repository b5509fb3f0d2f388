//! What is amiss with a library's books, short of a file that cannot be read.

use inkline_prose::text::chapter_name::interlude;
use inkline_prose::text::section::Section;

use super::{Checks, Level, RootReport};
use crate::book::contents::Entry;
use crate::book::toc::Chapter;
use crate::book::{copies, own_file};
use crate::log::state::Leaving;
use crate::{Book, Library, Result};

pub(super) fn check(library: &Library, books: &[(String, Result<Book>)], checks: &mut Checks) -> RootReport {
    let path = library.root.display().to_string();
    let is_library = Library::is_library(&library.root) || !library.placed_folders().is_empty();
    let remedy = "这里没有找到章节。请改选放着稿子的文件夹，或在这里新建一本书。";
    let astray = Vec::from_iter((!is_library).then(|| path.clone()));
    checks.record("书库位置", Level::Error, "这个文件夹不是书库", astray, remedy);

    let refusals =
        books.iter().filter_map(|(name, book)| Some(format!("《{name}》{}", book.as_ref().err()?)));
    let mut closed: Vec<String> = refusals.collect();
    closed.extend(books.is_empty().then(|| "书库里还没有书".to_owned()));
    checks.record(
        "作品",
        Level::Warn,
        "没有可用的书",
        closed,
        "新建或导入一本书；已有的书请照上面的原因处理。",
    );

    let opened: Vec<&Book> = books.iter().flat_map(|(_, book)| book).collect();
    check_chapters(&opened, checks);
    check_ownerless(library, books, &opened, checks);
    RootReport {
        path,
        source: library.source,
        looks_like_library_root: is_library,
        book_count: books.len(),
        chapter_count: opened.iter().map(|book| book.toc.chapter_count()).sum(),
        chars: opened.iter().flat_map(|book| book.chapters()).map(Chapter::word_count).sum(),
    }
}

fn check_chapters(books: &[&Book], checks: &mut Checks) {
    let name = |book: &Book, chapter: &Chapter| format!("{}/{}", book.name, chapter.file());
    let named = |test: fn(&Chapter) -> bool| {
        let mut names = Vec::new();
        for book in books {
            names.extend(
                book.chapters().iter().filter(|chapter| test(chapter)).map(|chapter| name(book, chapter)),
            );
        }
        names
    };
    let mut twins = Vec::new();
    for book in books {
        twins.extend(book.toc.twins().flatten().map(|chapter| name(book, chapter)));
    }
    let remedy = "按章号找这一章会被拒绝。请把多余的那个移到回收站，或改掉它文件名里的章号。";
    checks.record("章号重复", Level::Warn, "几个文件是同一章", twins, remedy);
    let mut doubled = Vec::new();
    for book in books {
        let pairs = copies::doubles(book, &book.toc, &book.log());
        doubled.extend(
            pairs.iter().map(|[first, second]| format!("{} 和 {}", name(book, first), second.file())),
        );
    }
    let remedy = "多半是同步或覆盖文件夹留下的。请留下要的那一份，把另一份移到回收站。";
    checks.record("正文重复", Level::Warn, "同一章的文字在书里有两份", doubled, remedy);
    let mut sheets = Vec::new();
    for book in books {
        sheets.extend(own_file::conflict_copies(book).iter().map(|copy| format!("{}/{copy}", book.name)));
    }
    let remedy = "墨线不读它们。请把要留的内容并进原来的文件，再删掉副本。";
    checks.record("资料的副本", Level::Warn, "创作资料里有冲突副本", sheets, remedy);
    let remedy = "它们排在正文之后。如果是正文，请改名为「第N章」。";
    checks.record("章号", Level::Warn, "文件名里没有章号", named(lacks_number), remedy);
    let remedy = "它们不算章节。请在那一章的「历史」里对比，留下要的那一份。";
    let copied = named(|chapter| !chapter.copies.is_empty());
    checks.record("冲突副本", Level::Warn, "有同步软件留下的冲突副本", copied, remedy);
    let short = named(|chapter| chapter.measured.is_ok() && chapter.measures().is_none());
    checks.record("章节长度", Level::Info, "正文不足 40 字", short, "这些章不参与基线，写完即可。");
}

fn lacks_number(chapter: &Chapter) -> bool {
    let stem = chapter.name.stem();
    chapter.number.is_none() && Section::of(stem) == Section::Other && interlude(stem).is_none()
}

/// What was stored for a book or a chapter that cannot be found, or cannot be told from another.
fn check_ownerless(
    library: &Library,
    books: &[(String, Result<Book>)],
    opened: &[&Book],
    checks: &mut Checks,
) {
    let mut homeless = library.stored_names();
    homeless.retain(|stored| books.iter().all(|(name, _)| name != stored));
    let remedy = "如果是改了文件夹的名字，请改回去，再在墨线里给书改名；如果书已经不要了，可以不管。";
    checks.record("书的资料", Level::Warn, "有历史和标记，却找不到这本书", homeless, remedy);
    let left_unasked =
        |entry: &&Entry| matches!(entry.state.how_it_left(), Some(Leaving::Vanished | Leaving::Unsure));
    let mut gone = Vec::new();
    for book in opened {
        let entries = book.toc.entries().filter(left_unasked);
        gone.extend(entries.map(|entry| format!("{}/{}", book.name, entry.state.file)));
    }
    let remedy = "它们的锁定、摘要和历史没有交给别的章。墨线保存过的文字可以在「回收站」里找回。";
    checks.record("章节身份", Level::Info, "这些章已不在书里，或认不出是哪个文件", gone, remedy);
}
