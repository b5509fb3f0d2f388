//! The one error type. Its message suits an author and a model alike, so it names no tool and no button.

use std::io::{self, ErrorKind};
use std::path::Path;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub type Result<T> = std::result::Result<T, Error>;

/// Front ends decide by the code, never by the message.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    Invalid,
    NotFound,
    Exists,
    /// The file changed since the caller read it.
    Conflict,
    /// The author has switched this off or locked it.
    Forbidden,
    NeedsConfirmation,
    Damaged,
    Unreadable,
    TooLarge,
    OutsideRoot,
    Busy,
    Cancelled,
    Io,
    Internal,
}

/// What to do next, where a model and an author would do it differently. Each front end words it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case", tag = "kind")]
pub enum Remedy {
    ListChapters,
    ReadAgain,
    QuoteExactly,
    Confirm,
    ReviseInstead,
    ListHistory,
    ListChanges,
    ListRows,
    UpdateInstead,
    ListTrash,
    MakeFixPlan,
    TurnChecksOn,
    SplitNovel,
    ImportFolder,
    SplitAutomatically,
    AskProgress,
    Upgrade,
    /// The call can be made again with the author's consent under `key`.
    AskAuthor {
        key: String,
        question: String,
    },
    /// A name that no book has.
    RestoreAs {
        name: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, thiserror::Error)]
#[error("{message}")]
#[ts(rename = "Failure")]
pub struct Error {
    pub code: Code,
    pub message: String,
    pub remedy: Option<Remedy>,
}

impl Code {
    pub fn error(self, message: impl Into<String>) -> Error {
        Error { code: self, message: message.into(), remedy: None }
    }
}

/// Returns early with an [`Error`] of the given [`Code`] and a formatted message.
/// `fail!(NotFound => Remedy::ListChapters, "…")` adds a [`Remedy`].
#[macro_export]
macro_rules! fail {
    ($code:ident => $remedy:expr, $($message:tt)+) => {
        return Err($crate::Error { remedy: Some($remedy), ..$crate::Code::$code.error(format!($($message)+)) })
    };
    ($code:ident, $($message:tt)+) => {
        return Err($crate::Code::$code.error(format!($($message)+)))
    };
}

/// Another program has the file open, and shares it with no one.
pub(crate) fn is_held(error: &io::Error) -> bool {
    const SHARING_AND_LOCK_VIOLATION: [i32; 2] = [32, 33];
    matches!(error.kind(), ErrorKind::ResourceBusy | ErrorKind::ExecutableFileBusy)
        || cfg!(windows)
            && error.raw_os_error().is_some_and(|code| SHARING_AND_LOCK_VIOLATION.contains(&code))
}

/// The file went between being listed and being read, which is no fault of the file.
pub(crate) fn has_gone<T>(read: &Result<T>) -> bool {
    read.as_ref().is_err_and(|error| error.code == Code::NotFound)
}

pub trait During<T> {
    /// Says what was being done, and to which file.
    fn during(self, attempt: &str, path: &Path) -> Result<T>;
}

impl<T> During<T> for io::Result<T> {
    fn during(self, attempt: &str, path: &Path) -> Result<T> {
        self.map_err(|error| {
            let (code, cause) = match error.kind() {
                _ if is_held(&error) => (
                    Code::Busy,
                    "它正被别的程序占用（编辑器、杀毒或同步软件），请关掉那个程序或稍后重试".into(),
                ),
                ErrorKind::NotFound => (Code::NotFound, "它不存在，可能已被移走或删除，请检查路径".into()),
                ErrorKind::AlreadyExists => {
                    (Code::Exists, "已有同名的文件或文件夹，不会覆盖，请先把它改名".into())
                }
                ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
                    (Code::Io, "磁盘已满，请腾出空间后重试".into())
                }
                ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
                    (Code::Io, "没有权限或位置是只读的，请检查文件夹权限，并关掉占用它的程序".into())
                }
                ErrorKind::IsADirectory => (Code::Io, "那是一个文件夹而不是文件，请把它移走或改名".into()),
                ErrorKind::NotADirectory => {
                    (Code::Io, "路径里该是文件夹的地方是一个文件，请把它移走或改名".into())
                }
                _ => (Code::Io, format!("系统报告 {error}，请检查后重试")),
            };
            code.error(format!("无法{attempt} {}：{cause}。", path.display()))
        })
    }
}
