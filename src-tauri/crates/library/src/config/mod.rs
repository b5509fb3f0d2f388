//! What belongs to the user and not to a library: settings, their folder, and the event log.

pub mod consent;
mod device;
pub mod events;
pub mod home;
pub mod resident;
pub mod settings;
