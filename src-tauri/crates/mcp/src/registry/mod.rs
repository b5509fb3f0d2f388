//! What a tool is: its parameters, its call, and the pieces its replies are made of. It knows no one tool.

pub(crate) mod arguments;
pub(crate) mod behaviour;
pub mod catalog;
pub(crate) mod declare;
pub(crate) mod frame;
pub(crate) mod in_hand;
pub(crate) mod long_reply;
pub(crate) mod paging;
pub(crate) mod params;
pub mod preset;
pub(crate) mod reading;
pub(crate) mod reference;
pub(crate) mod remedy;
pub(crate) mod render;
pub(crate) mod rows;
pub mod tool;
