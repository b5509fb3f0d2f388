//! What a process keeps from one call to the next, and the work that it puts off until no call is waiting.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

/// A book, one that lends it a voice, the shared word list, and a few to spare.
const MOST_KEPT: usize = 6;
const IDLE_AFTER: Duration = Duration::from_millis(300);

type Chore = Box<dyn FnOnce() + Send>;

#[derive(Default)]
pub struct Resident {
    pub(super) device: OnceLock<String>,
    /// The latest used last.
    kept: Mutex<Vec<(PathBuf, Arc<dyn Any + Send + Sync>)>>,
    chores: Mutex<Chores>,
    changed: Condvar,
}

#[derive(Default)]
struct Chores {
    waiting: Vec<(PathBuf, Chore)>,
    has_worker: bool,
    is_leaving: bool,
    last_asked: Option<Instant>,
}

impl Resident {
    /// What is kept for `path`, made if there is none.
    pub(crate) fn kept<T: Any + Send + Sync>(&self, path: &Path, make: impl FnOnce() -> T) -> Arc<T> {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let known =
            kept.iter().position(|(own, _)| own == path).and_then(|at| kept.remove(at).1.downcast().ok());
        let value = known.unwrap_or_else(|| Arc::new(make()));
        kept.push((path.to_owned(), value.clone()));
        if kept.len() > MOST_KEPT {
            kept.remove(0);
        }
        value
    }

    /// It takes the place of any that is waiting for the same `path`.
    pub(crate) fn when_idle(self: &Arc<Self>, path: &Path, chore: impl FnOnce() + Send + 'static) {
        let mut chores = self.chores();
        chores.waiting.retain(|(other, _)| other != path);
        chores.waiting.push((path.to_owned(), Box::new(chore)));
        chores.last_asked = Some(Instant::now());
        if !std::mem::replace(&mut chores.has_worker, true) {
            let resident = self.clone();
            std::thread::spawn(move || resident.work());
        }
    }

    /// Does what was put off. A process calls it before it leaves.
    pub fn finish(&self) {
        let mut chores = self.chores();
        chores.is_leaving = true;
        self.changed.notify_all();
        drop(self.changed.wait_while(chores, |chores| chores.has_worker));
    }

    fn work(&self) {
        let mut chores = self.chores();
        while !chores.waiting.is_empty() {
            let pause =
                IDLE_AFTER.saturating_sub(chores.last_asked.map_or(IDLE_AFTER, |asked| asked.elapsed()));
            if !pause.is_zero() && !chores.is_leaving {
                chores = self.changed.wait_timeout(chores, pause).unwrap_or_else(PoisonError::into_inner).0;
                continue;
            }
            let (_, chore) = chores.waiting.remove(0);
            drop(chores);
            // Every chore is found to be due again by the next call.
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(chore)).ok();
            chores = self.chores();
        }
        chores.has_worker = false;
        self.changed.notify_all();
    }

    fn chores(&self) -> MutexGuard<'_, Chores> {
        self.chores.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
