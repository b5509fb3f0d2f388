//! Lets a caller withdraw a call that is already running.

use std::sync::Arc;

use crate::{Result, fail};

/// Asked before each write that can still be avoided. The default is never cancelled.
#[derive(Clone, Default)]
pub struct Cancel(Option<Arc<dyn Fn() -> bool + Send + Sync>>);

impl Cancel {
    pub fn when(is_cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Cancel {
        Cancel(Some(Arc::new(is_cancelled)))
    }

    pub fn check(&self) -> Result<()> {
        if self.0.as_ref().is_some_and(|is_cancelled| is_cancelled()) {
            fail!(Cancelled, "这次调用已被取消，没有继续写入。");
        }
        Ok(())
    }
}
