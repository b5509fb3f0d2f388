//! Reads a ZIP in memory. Nothing of it is ever written under the name that it gives.

use std::io::{Cursor, Read};
use std::path::Path;

use inkline_prose::text::clip;
use zip::ZipArchive;

use crate::{Code, Error, Result, disk, fail, limits};

const MOST_FILES: usize = 5 * limits::BOOK_CHAPTERS;

/// Gives each file's name and bytes to `take`, or fails: a stated size may be a lie, so all are unpacked.
pub fn unpack(bytes: &[u8], path: &Path, mut take: impl FnMut(&str, Vec<u8>) -> Result<()>) -> Result<()> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| damaged(path))?;
    let mut room = limits::UNPACKED_BYTES;
    for (at, name) in names(&mut archive, path)?.iter().enumerate() {
        let file = archive.by_index(at).map_err(|_| damaged(path))?;
        if file.is_dir() || file.is_symlink() {
            continue;
        }
        let most = room.min(limits::SOURCE_BYTES);
        let mut content = Vec::with_capacity(file.size() as usize);
        let stated = file.size().min(most);
        file.take(stated + 1).read_to_end(&mut content).map_err(|_| damaged(path))?;
        if content.len() as u64 > stated {
            return Err(too_large(path));
        }
        room -= content.len() as u64;
        take(name, content)?;
    }
    Ok(())
}

/// Also refuses all that the archive's own index shows to be amiss.
fn names(archive: &mut ZipArchive<Cursor<&[u8]>>, path: &Path) -> Result<Vec<String>> {
    if archive.len() > MOST_FILES {
        fail!(TooLarge, "{} 里的文件超过了 {MOST_FILES} 个。请只把稿子打包。", path.display());
    }
    let mut raw_names = Vec::new();
    let mut total = 0u64;
    for at in 0..archive.len() {
        let file = archive.by_index_raw(at).map_err(|_| damaged(path))?;
        if file.encrypted() {
            fail!(Unreadable, "{} 加了密码。请先用密码解压，再导入解压出的文件。", path.display());
        }
        total = total.saturating_add(file.size());
        if total > limits::UNPACKED_BYTES || file.size() > limits::SOURCE_BYTES {
            return Err(too_large(path));
        }
        raw_names.push(file.name_raw().to_vec());
    }
    let names = decoded(raw_names, path)?;
    let leaves = |name: &&String| {
        name.starts_with('/')
            || name.as_bytes().get(1) == Some(&b':')
            || name.split('/').any(|part| part == "..")
    };
    if let Some(name) = names.iter().find(leaves) {
        fail!(
            Invalid,
            "{} 里的「{}」指向压缩包之外，所以整个没有导入。请把稿子重新打包。",
            path.display(),
            clip(name, 60)
        );
    }
    Ok(names)
}

/// Windows writes names in its own code page, which all of them together show.
fn decoded(raw_names: Vec<Vec<u8>>, path: &Path) -> Result<Vec<String>> {
    let legacy = Vec::from_iter(raw_names.iter().filter(|name| str::from_utf8(name).is_err()).cloned());
    let legacy = disk::text::decode(&legacy.join(&b'\n'), path)?.text;
    let mut legacy = legacy.split('\n');
    let name = |raw: Vec<u8>| {
        String::from_utf8(raw).unwrap_or_else(|_| legacy.next().unwrap_or_default().to_owned())
    };
    Ok(raw_names.into_iter().map(name).map(|name| name.replace('\\', "/")).collect())
}

fn damaged(path: &Path) -> Error {
    Code::Unreadable.error(format!("{} 不完整或已损坏，打不开。请重新下载或重新打包。", path.display()))
}

fn too_large(path: &Path) -> Error {
    let (whole, one) = (limits::UNPACKED_BYTES >> 20, limits::SOURCE_BYTES >> 20);
    Code::TooLarge.error(format!(
        "{} 解开后太大：上限是共 {whole} MB，每个文件 {one} MB。请分成几个导入。",
        path.display()
    ))
}
