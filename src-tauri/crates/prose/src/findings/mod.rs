//! Findings: what an author would want changed in a chapter, and where. Every tool and the panel use this.

mod audit;
pub mod continuity;
mod dismissal;
mod ending;
mod finding;
mod habits;
pub mod proofread;
pub mod remark_rules;
pub mod remarks;
mod rule;
pub mod rules;
pub mod taste;

pub use audit::{audit, audit_with};
pub(crate) use finding::{Clash, Flag};
pub use finding::{Finding, FindingPlace, SERIOUS};
pub use habits::{AuditedProfile, Habits, Tallies};
pub use rule::{Context, Rule};
pub(crate) use rule::{Rate, Test};
