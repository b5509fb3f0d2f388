//! What a user does. Each operation is a function that names the stores it uses.

pub mod arrange;
pub mod backup;
pub mod brief;
pub mod changes;
pub mod choose_library;
mod composing;
pub mod continuity;
pub mod create;
pub mod delete;
pub mod diagnose;
pub mod editing;
mod edits;
pub mod export;
pub mod guidance;
pub mod overview;
pub mod progress;
pub mod proofreading;
pub mod reading;
pub mod replace;
mod resend;
pub mod restore;
pub mod revise;
pub mod sample;
pub mod search;
pub mod second_reader;
pub mod sources;
pub mod versions;
