//! This computer's id, which names its own log of changes in every library.

use std::fs;

use crate::Home;
use crate::disk::hash::Hash;
use crate::disk::staged::Staged;

const FILE: &str = "device";
const ID_CHARS: usize = 8;

impl Home {
    /// It is kept outside any library, since a library is copied from one computer to the next.
    pub(crate) fn device(&self) -> &str {
        self.resident.device.get_or_init(|| self.stored_device())
    }

    fn stored_device(&self) -> String {
        let path = self.folder().join(FILE);
        let stored = || {
            let id = fs::read_to_string(&path).ok()?.trim().to_owned();
            Some(id).filter(|id| id.len() == ID_CHARS && id.chars().all(|c| c.is_ascii_alphanumeric()))
        };
        let made = || {
            let id: String = std::iter::repeat_with(|| fastrand::digit(36)).take(ID_CHARS).collect();
            fs::create_dir_all(self.folder()).ok()?;
            // Of two processes that start together, the first one's stays.
            Staged::for_path(self.folder(), &path, id.as_bytes()).ok()?.create(&path).ok();
            stored()
        };
        let by_folder = || Hash::of(path.as_os_str().as_encoded_bytes()).to_string()[..ID_CHARS].to_owned();
        stored().or_else(made).unwrap_or_else(by_folder)
    }
}
