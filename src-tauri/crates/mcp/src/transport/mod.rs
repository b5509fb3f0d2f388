//! How clients reach the tools: over stdio, or through the sidecar's socket.

mod asking;
pub(crate) mod attach;
mod line_filter;
pub mod seats;
pub(crate) mod session;
pub(crate) mod sidecar;
mod socket;
