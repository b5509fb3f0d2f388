//! Talks MCP to a server that the window has started.

use std::error::Error;
use std::ffi::OsStr;
use std::process::Stdio;

use inkline_mcp_server::transport::seats::WINDOW_CLIENT;
use rmcp::model::{ClientConfig, Implementation};
use rmcp::service::RunningService;
use rmcp::{RoleClient, ServiceExt};
use tokio::process::{Child, Command};

#[cfg(windows)]
const CREATE_NO_WINDOW: u32 = 0x0800_0000;

pub type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    #[cfg(windows)]
    command.creation_flags(CREATE_NO_WINDOW);
    command
}

pub async fn greet(child: &mut Child) -> Outcome<RunningService<RoleClient, ClientConfig>> {
    let pipes = child.stdout.take().zip(child.stdin.take()).ok_or("no pipes")?;
    let identity = Implementation::new(WINDOW_CLIENT, env!("CARGO_PKG_VERSION"));
    Ok(ClientConfig::new(Default::default(), identity).serve(pipes).await?)
}
