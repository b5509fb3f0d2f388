//! A chapter read by a model that did not write it: what that reader is given, and what it hands back.

mod earlier;
mod packet;
mod submit;

pub use packet::{Packet, packet};
pub use submit::{Rejected, Submitted, submit};
