//! The one thread on which a process makes its backups, so that no reply waits for them.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::Library;

/// The reply goes out first, and a burst of calls costs one look at the backup folder.
const GATHER: Duration = Duration::from_millis(500);

static WORKER: Mutex<Option<Worker>> = Mutex::new(None);

struct Worker {
    requests: Sender<Library>,
    thread: JoinHandle<()>,
}

/// Returns at once. A process that calls this calls [`finish`] before it leaves.
pub fn start_if_due(library: &Library) {
    let mut worker = WORKER.lock().unwrap_or_else(PoisonError::into_inner);
    if worker.as_ref().is_none_or(|worker| worker.thread.is_finished()) {
        let (requests, received) = mpsc::channel();
        *worker = Some(Worker { requests, thread: thread::spawn(move || work(&received)) });
    }
    if let Some(worker) = worker.as_ref() {
        worker.requests.send(library.clone()).ok();
    }
}

/// Waits for the backups that have been asked for.
pub fn finish() {
    // Held to the end, so that a second caller waits too.
    let mut worker = WORKER.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(Worker { requests, thread }) = worker.take() {
        drop(requests);
        thread.join().ok();
    }
}

fn work(requests: &Receiver<Library>) {
    while let Ok(first) = requests.recv() {
        let deadline = Instant::now() + GATHER;
        let more = || requests.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok();
        let mut asked = BTreeMap::new();
        for library in [first].into_iter().chain(std::iter::from_fn(more)) {
            asked.insert(library.root.clone(), library);
        }
        for Library { root, source, home, actor, .. } in asked.into_values() {
            // Opened anew: the call's own has that call's view of the books, and is cancelled with it.
            super::make_if_due(&Library::at(&root, source, home.uncancellable(), actor));
        }
    }
}
