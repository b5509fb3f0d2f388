//! A file's meaning, worked out again only when the file has changed.

use std::path::Path;
use std::sync::Arc;

use super::hash::Hash;
use super::stamp::Stamp;
use super::text;
use crate::{Code, Result, limits};

pub struct Watched<T> {
    /// Absent while the stamp is too new to go by.
    stamp: Option<Stamp>,
    hash: Hash,
    /// `None` when there is no such file.
    pub value: Result<Option<Arc<T>>>,
}

impl<T> Default for Watched<T> {
    fn default() -> Watched<T> {
        Watched { stamp: None, hash: Hash::NONE, value: Ok(None) }
    }
}

impl<T> Watched<T> {
    /// Returns whether `value` has changed.
    pub fn refresh(&mut self, path: &Path, parse: impl FnOnce(Vec<u8>) -> Result<T>) -> bool {
        let stamp = match Stamp::of(path) {
            Ok(stamp) if Some(stamp) == self.stamp => return false,
            Ok(stamp) => stamp,
            Err(error) if error.code == Code::NotFound => return self.forget(Ok(None)),
            Err(error) => return self.forget(Err(error)),
        };
        let settled = Some(stamp).filter(Stamp::is_settled);
        let bytes = match text::read_if_present(path, limits::DATA_FILE_BYTES) {
            Ok(Some(bytes)) => bytes,
            Ok(None) => return self.forget(Ok(None)),
            Err(error) => return self.forget(Err(error)),
        };
        let hash = Hash::of(&bytes);
        self.stamp = settled;
        if hash == self.hash {
            return false;
        }
        self.hash = hash;
        self.value = parse(bytes).map(|value| Some(Arc::new(value)));
        true
    }

    /// Spares parsing what this process has just written.
    pub fn expect(&mut self, bytes: &[u8], value: T) {
        *self = Watched { stamp: None, hash: Hash::of(bytes), value: Ok(Some(Arc::new(value))) };
    }

    fn forget(&mut self, value: Result<Option<Arc<T>>>) -> bool {
        let was_so = match (&self.value, &value) {
            (Ok(None), Ok(None)) => true,
            (Err(old), Err(new)) => old == new,
            _ => false,
        };
        *self = Watched { value, ..Watched::default() };
        !was_so
    }
}
