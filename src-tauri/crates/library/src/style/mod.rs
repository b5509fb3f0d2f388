//! A book's voice: which chapters define it, and how a text stands against them.

pub mod check;
pub mod choice;
mod context;
pub mod fix_plan;
pub mod fixes;
pub mod judgment;
pub mod lessons;
pub(crate) mod measured;
pub mod metric_sample;
pub(crate) mod nearby;
pub(crate) mod offer;
pub(crate) mod reference;
pub mod report;
pub mod review;
mod reworks;
pub mod selection;
pub mod timeline;
pub(crate) mod yardstick;
