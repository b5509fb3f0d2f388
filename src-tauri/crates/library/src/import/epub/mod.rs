//! An EPUB as one text: its pages in the order of its spine, with a heading for each entry of its contents.

mod page;

use std::collections::{HashMap, HashSet};
use std::io::Cursor;
use std::path::Path;

use inkline_prose::split::{Format, Listed};
use inkline_prose::text::{self, chapter_name, is_letter, numerals, section};
use rbook::Epub;
use rbook::epub::toc::EpubTocEntry;

use super::archive;
use super::content::Content;
use crate::{Code, Error, Result, disk, fail, limits};
use page::{Line, Page};

/// Pages that an export makes anew.
const APPARATUS: [&str; 11] = [
    "封面",
    "封底",
    "扉页",
    "扉頁",
    "书名页",
    "目录",
    "目錄",
    "cover",
    "titlepage",
    "contents",
    "tableofcontents",
];
/// Contents nest a few levels deep, and are read by recursion.
const MOST_DEPTH: usize = 100;

/// One of the contents.
struct Entry {
    label: String,
    anchor: Option<String>,
    has_children: bool,
}

pub fn read(bytes: &[u8], path: &Path) -> Result<Content> {
    let encrypted = vet(bytes, path)?;
    let epub = Epub::read(Cursor::new(bytes.to_vec())).ok();
    let epub = epub.filter(|epub| !epub.spine().is_empty()).ok_or_else(|| damaged(path))?;
    let mut entries = HashMap::new();
    if let Some(root) = epub.toc().contents() {
        let title = epub.metadata().title().map(|title| title.value()).unwrap_or_default();
        collect(root, title, &mut entries);
    }
    let mut content = Content {
        text: String::new(),
        encoding: "EPUB",
        format: Format::Outlined,
        loss: None,
        contents: Vec::new(),
    };
    let mut seen = HashSet::new();
    let mut left_out = Vec::new();
    let mut pictures = 0;
    for place in epub.spine().iter() {
        let item = place.manifest_entry().ok_or_else(|| damaged(path))?;
        let name = item.href().decode().into_owned();
        if [&name, item.href().as_str()].iter().any(|name| encrypted.contains(name.trim_start_matches('/'))) {
            fail!(
                Unreadable,
                "{} 是加密的电子书（有版权保护），读不了。请改用没有加密的原稿。",
                path.display()
            );
        }
        if item.properties().has_property("nav")
            || !item.media_type().contains("html")
            || !seen.insert(name.clone())
        {
            continue;
        }
        let html = disk::text::decode(&item.read_bytes().map_err(|_| damaged(path))?, path)?.text;
        let page = Page::of(&html);
        let entries = entries.remove(&name).unwrap_or_default();
        pictures += page.pictures;
        match &entries[..] {
            [only] if is_apparatus(only, &page) => left_out.push(only.label.clone()),
            _ => write(&mut content, &page, &entries),
        }
        if content.text.len() as u64 > limits::SOURCE_BYTES {
            fail!(
                TooLarge,
                "{} 的文字超过了 {} MB 的上限。请分成几本。",
                path.display(),
                limits::SOURCE_BYTES >> 20
            );
        }
    }
    left_out.truncate(APPARATUS.len());
    left_out.extend((pictures > 0).then(|| format!("{pictures} 张图片")));
    content.loss = (!left_out.is_empty()).then(|| format!("没有导入：{}。", left_out.join("、")));
    Ok(content)
}

/// Returns the list of its encrypted files. Fonts may be on it in a book that anyone can read.
fn vet(bytes: &[u8], path: &Path) -> Result<String> {
    let mut encrypted = String::new();
    archive::unpack(bytes, path, |name, bytes| {
        let text = String::from_utf8_lossy(&bytes);
        if name.eq_ignore_ascii_case("META-INF/encryption.xml") {
            encrypted = text.into_owned();
        } else if text.contains("<nav") && nests_too_deep(&text) {
            return Err(damaged(path));
        }
        Ok(())
    })?;
    Ok(encrypted)
}

fn nests_too_deep(xml: &str) -> bool {
    let is_level = |tag: &str| ["navPoint", "ol"].iter().any(|name| tag.starts_with(name));
    let mut depth = 0usize;
    xml.split('<').any(|tag| {
        match tag.strip_prefix('/') {
            Some(closed) => depth = depth.saturating_sub(usize::from(is_level(closed))),
            None => depth += usize::from(is_level(tag)),
        }
        depth > MOST_DEPTH
    })
}

fn damaged(path: &Path) -> Error {
    Code::Unreadable.error(format!("{} 不是完好的 EPUB。请重新下载或导出，或改用 .txt。", path.display()))
}

/// By the page that each points at. The sections of a chapter are left out, as is a root named for the book.
fn collect(parent: EpubTocEntry, book: &str, entries: &mut HashMap<String, Vec<Entry>>) {
    for node in parent.iter() {
        let label = node.label().split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        let has_sections = chapter_name::heading_numbering(&label).is_some_and(|at| at.marker != at.numeral)
            || node.iter().all(|child| numerals::parse(child.label()).is_some());
        let has_children = !node.is_empty() && (section::names_a_volume(&label) || !has_sections);
        // A volume that has no page of its own opens with its first chapter.
        let href = node.href().or_else(|| node.get(0)?.href());
        let is_root = has_children && label == book;
        if let Some(href) = href.filter(|_| !label.is_empty() && !is_root) {
            let entry = Entry { label, anchor: href.fragment().map(str::to_owned), has_children };
            entries.entry(href.path().decode().into_owned()).or_default().push(entry);
        }
        if has_children {
            collect(node, book, entries);
        }
    }
}

fn letters(words: &str) -> String {
    words.chars().filter(|&c| is_letter(c)).collect()
}

fn is_apparatus(entry: &Entry, page: &Page) -> bool {
    let has_sentences = page.lines.iter().any(|line| line.text.contains('。'));
    APPARATUS.contains(&letters(&entry.label).to_lowercase().as_str()) && !has_sentences
}

fn write(content: &mut Content, page: &Page, entries: &[Entry]) {
    let line_of =
        |entry: &Entry| entry.anchor.as_ref().and_then(|id| page.anchors.get(id)).copied().unwrap_or(0);
    let mut entries = Vec::from_iter(entries);
    entries.sort_by_key(|entry| line_of(entry));
    let mut written = 0;
    for entry in entries {
        let at = line_of(entry).max(written);
        write_lines(&mut content.text, &page.lines[written..at]);
        let (heading, lines) = heading_for(&entry.label, &page.lines[at..]);
        content.contents.push(Listed { start: content.text.len(), has_children: entry.has_children });
        content.text += &format!("# {}\n", text::trim(heading));
        written = at + lines;
    }
    write_lines(&mut content.text, &page.lines[written..]);
}

/// The fuller of the label and the page's own heading, with how many lines that one takes.
fn heading_for<'t>(label: &'t str, lines: &'t [Line]) -> (&'t str, usize) {
    let blanks = lines.iter().take_while(|line| line.text.is_empty()).count();
    let wanted = letters(label);
    let mut rest = wanted.as_str();
    let is_in_label = |line: &&Line| {
        let own = letters(&line.text);
        let is_sentence =
            !line.is_heading && line.text.ends_with(['。', '！', '？', '”', '」', '…']) && line.text != label;
        let after = rest.split_once(&own).filter(|_| !own.is_empty() && !is_sentence);
        after.map(|(_, after)| rest = after).is_some()
    };
    match (lines[blanks..].iter().take_while(is_in_label).count(), lines.get(blanks)) {
        (0, Some(first)) if first.is_heading && letters(&first.text).contains(&wanted) => {
            (&first.text, blanks + 1)
        }
        (count, _) => (label, blanks + count),
    }
}

fn write_lines(text: &mut String, lines: &[Line]) {
    for line in lines {
        text.extend([if line.is_heading { "## " } else { "" }, &line.text, "\n"]);
    }
}
