//! What is counted in one chapter, with nothing to compare it with but other counts.

pub mod bands;
pub mod fingerprint;
pub mod manner;
pub mod metrics;
pub mod profile;
pub mod units;
