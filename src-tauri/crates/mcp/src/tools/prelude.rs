//! What every tool's file needs.

pub use inkline_library::{BookHandle, Result};
pub use schemars::JsonSchema;
pub use serde::{Deserialize, Serialize};

pub use crate::registry::arguments::need;
pub(crate) use crate::registry::declare::arguments;
pub use crate::registry::declare::{Declared, OneOf, RowField};
pub use crate::registry::paging::Paging;
pub use crate::registry::preset::Preset::{Auditing, Revising, Setup, Writing};
pub use crate::registry::preset::{EVERY_PRESET, Group};
pub(crate) use crate::registry::render;
pub use crate::registry::tool::{Call, Effect, Reply, Tool, output};
