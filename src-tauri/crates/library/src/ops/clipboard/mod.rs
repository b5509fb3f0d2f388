//! Working with a model in a chat page: a message goes out by the clipboard, and the answer comes back by it.
//!
//! Both ends call what the tools call, and as a model, so the same things are withheld and the same refused.

mod errand;
mod message;
mod placing;
mod recording;
mod taking;
mod understanding;

pub use errand::{Errand, Leftover, as_the_model};
pub use message::{message, unrecorded};
pub use taking::{Taken, take};
pub use understanding::{Pastes, Preview, preview};
