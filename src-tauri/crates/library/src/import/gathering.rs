//! Reads the manuscripts in a folder or an archive, and names each file that it cannot.

use std::collections::HashSet;
use std::path::Path;

use walkdir::WalkDir;

use super::formats::{self, FileKind};
use super::grouping::Manuscript;
use super::manuscripts;
use crate::book::chapter_file::{CopyName, Sureness, is_hidden, without_extension};
use crate::book::tree;
use crate::{Library, Result, disk, fail, limits};

const LOSSES_NAMED: usize = 5;

/// An archive, and a file of several chapters, stand for a folder of their name.
struct Gathered<'g> {
    found: Vec<Manuscript>,
    losses: Vec<String>,
    skipped: &'g mut Vec<String>,
    bytes: u64,
}

/// The folder from which the paths of what `src` holds are given.
pub fn base_of(src: &Path) -> &Path {
    if src.is_dir() { src } else { src.parent().unwrap_or(src) }
}

/// `only` are such paths; empty means all.
pub fn gather(
    library: &Library,
    src: &Path,
    only: &[String],
    top_level_only: bool,
    skipped: &mut Vec<String>,
) -> Result<Vec<Manuscript>> {
    let base = base_of(src);
    let mut wanted: HashSet<String> =
        only.iter().map(|file| tree::relative(&base.join(file.replace('\\', "/")), base)).collect();
    let holders: HashSet<String> = wanted
        .iter()
        .flat_map(|file| file.match_indices('/').map(|(end, _)| file[..end].to_owned()))
        .collect();
    let walk = WalkDir::new(src).max_depth(if top_level_only { 1 } else { usize::MAX }).sort_by_file_name();
    let mut gathered = Gathered { found: Vec::new(), losses: Vec::new(), skipped, bytes: 0 };
    for entry in walk
        .into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !is_hidden(&entry.file_name().to_string_lossy()))
    {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                gathered
                    .skipped
                    .push(format!("{}：打不开，请检查权限。", error.path().unwrap_or(src).display()));
                continue;
            }
        };
        let path = entry.path();
        let file = tree::relative(path, base);
        let is_whole = only.is_empty() || wanted.remove(&file);
        if entry.file_type().is_dir() || !is_whole && !holders.contains(without_extension(&file)) {
            continue;
        }
        let earlier = gathered.found.len();
        match gathered.take_file(path, &file) {
            Err(error) if path == src => return Err(error),
            Err(error) => gathered.skipped.push(error.message),
            Ok(()) => {}
        }
        let unwanted = |manuscript: &mut Manuscript| !is_whole && !wanted.remove(&manuscript.row.file);
        gathered.found.extract_if(earlier.., unwanted).for_each(drop);
        gathered.check_size(src)?;
    }
    let Gathered { found, mut losses, skipped, .. } = gathered;
    skipped
        .extend(wanted.iter().map(|file| format!("{}：文件夹里没有这个文件。", base.join(file).display())));
    if losses.len() > LOSSES_NAMED {
        let others = losses.drain(LOSSES_NAMED..).count();
        losses.push(format!("另有 {others} 个文件也有要留意的地方。"));
    }
    if !losses.is_empty() {
        library.warn(losses.join("\n"));
    }
    Ok(found)
}

impl Gathered<'_> {
    fn take_file(&mut self, path: &Path, file: &str) -> Result<()> {
        if path.is_symlink() {
            fail!(Invalid, "{file}：是一个链接，请换成真正的文件。");
        } else if is_conflict_copy(path) {
            fail!(Invalid, "{file}：是同步软件留下的冲突副本，请先和原稿对比，只留一份。");
        }
        let bytes = || disk::text::read_bytes(path, limits::SOURCE_BYTES);
        match FileKind::of(path) {
            None => Ok(()),
            Some(FileKind::Unread(advice)) => Err(formats::unread(file, advice)),
            Some(FileKind::Zip) => self.take_archive(path, file, &bytes()?),
            Some(_) => self.take(path, file, bytes()?),
        }
    }

    fn take_archive(&mut self, path: &Path, file: &str, bytes: &[u8]) -> Result<()> {
        let packed = formats::packed_manuscripts(bytes, file.as_ref())?;
        if packed.is_empty() {
            fail!(Invalid, "{file}：里面没有稿子。");
        }
        for (name, bytes) in packed {
            let inner = format!("{}/{name}", without_extension(file));
            if FileKind::of(name.as_ref()) == Some(FileKind::Zip) {
                self.skipped.push(format!("{inner}：是压缩包里的压缩包，请先解压。"));
            } else if let Err(error) = self.take(path, &inner, bytes) {
                self.skipped.push(error.message);
            }
            self.check_size(path)?;
        }
        Ok(())
    }

    fn take(&mut self, path: &Path, file: &str, bytes: Vec<u8>) -> Result<()> {
        let (manuscripts, remarks) = manuscripts::read(path, file, bytes)?;
        self.losses.extend((!remarks.is_empty()).then(|| format!("{file}：{}", remarks.concat())));
        self.bytes += manuscripts.iter().map(|manuscript| manuscript.bytes.len() as u64).sum::<u64>();
        self.found.extend(manuscripts);
        Ok(())
    }

    fn check_size(&self, src: &Path) -> Result<()> {
        if self.found.len() > limits::BOOK_CHAPTERS || self.bytes > limits::UNPACKED_BYTES {
            fail!(
                TooLarge,
                "{} 里的稿子超过了一次 {} 个文件或 {} MB 的上限，请分批导入。",
                src.display(),
                limits::BOOK_CHAPTERS,
                limits::UNPACKED_BYTES >> 20
            );
        }
        Ok(())
    }
}

fn is_conflict_copy(path: &Path) -> bool {
    let copy = CopyName::of(&path.file_name().unwrap_or_default().to_string_lossy());
    copy.is_some_and(|copy| {
        copy.sureness == Sureness::Declared && path.with_file_name(copy.original).is_file()
    })
}
