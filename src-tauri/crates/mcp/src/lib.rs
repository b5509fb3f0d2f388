//! Inkline's MCP server. Only this crate knows the protocol.
//!
//! `registry` says what a tool is, `tools` defines each, and `transport` serves them.

pub mod cli;
mod completion;
mod prompts;
pub mod registry;
pub mod tools;
pub mod transport;
