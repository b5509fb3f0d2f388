//! A corpus folder: `human/`, `model/` and `imitation/`, each holding one folder of chapters per book.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Human,
    Model,
    /// A model continuing the human author it is named after.
    Imitation,
}

pub struct Book {
    pub name: String,
    /// The part of the name before `-`. Each model-written book is its own author.
    pub author: String,
    pub origin: Origin,
    pub chapters: Vec<String>,
}

fn sorted_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("reading {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

pub fn load(corpus: &Path) -> Result<Vec<Book>> {
    let mut books = Vec::new();
    for (kind, origin) in
        [("human", Origin::Human), ("model", Origin::Model), ("imitation", Origin::Imitation)]
    {
        if origin == Origin::Imitation && !corpus.join(kind).exists() {
            continue;
        }
        for folder in sorted_entries(&corpus.join(kind))?.into_iter().filter(|path| path.is_dir()) {
            let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let author =
                name.split('-').next().filter(|_| origin != Origin::Model).unwrap_or(&name).to_owned();
            let read = |path: &PathBuf| {
                fs::read_to_string(path).with_context(|| format!("reading {}", path.display()))
            };
            let chapters: Vec<String> = sorted_entries(&folder)?.iter().map(read).collect::<Result<_>>()?;
            ensure!(origin == Origin::Imitation || chapters.len() > 15, "{name} needs more than 15 chapters");
            books.push(Book { name, author, origin, chapters });
        }
    }
    Ok(books)
}
