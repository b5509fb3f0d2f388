//! The sidecar's list of clients, which the window asks for.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};
use tokio::sync::watch;
use ts_rs::TS;

/// The request by which the window asks for a [`Status`].
pub const STATUS_METHOD: &str = "inkline/status";
/// The window's name as a client; it is left off the list it shows.
pub const WINDOW_CLIENT: &str = "inkline-window";

#[derive(Clone, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "SidecarStatus")]
pub struct Status {
    pub pid: u32,
    pub clients: Vec<String>,
    /// False when the socket could not be opened, so that clients serve themselves.
    pub attachable: bool,
}

pub(super) type Seats = watch::Sender<BTreeMap<u64, Option<String>>>;

/// One connection's entry in the list of clients, removed when it is dropped.
pub(crate) struct Seat {
    seats: Seats,
    id: u64,
    attachable: bool,
}

impl Seat {
    pub fn take(seats: &Seats, attachable: bool) -> Seat {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let id = NEXT.fetch_add(1, Ordering::Relaxed);
        seats.send_modify(|seats| drop(seats.insert(id, None)));
        Seat { seats: seats.clone(), id, attachable }
    }

    pub fn name(&self, name: &str) {
        self.seats.send_modify(|seats| drop(seats.insert(self.id, Some(name.to_owned()))));
    }

    pub fn status(&self) -> Status {
        let clients =
            self.seats.borrow().values().flatten().filter(|name| *name != WINDOW_CLIENT).cloned().collect();
        Status { pid: std::process::id(), clients, attachable: self.attachable }
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.seats.send_modify(|seats| drop(seats.remove(&self.id)));
    }
}
