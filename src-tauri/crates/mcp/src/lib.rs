//! Inkline's MCP server. Only this crate knows the protocol.

mod attach;
pub mod catalog;
pub mod cli;
mod params;
mod prompts;
mod reference;
mod render;
mod rows;
mod screen;
mod server;
pub mod sidecar;
mod socket;
mod tool;
mod tools;
