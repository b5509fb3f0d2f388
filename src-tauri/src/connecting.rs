//! Hands Inkline to a client, and tries the command that the client will run.

use std::path::PathBuf;
use std::time::Duration;

use inkline_clients::{Clients, Launch, Places};
use inkline_library::error::During;
use inkline_library::{Code, Result};
use tokio::time::timeout;

use crate::child_server;
use crate::panel::{Panel, own_path};

const PATIENCE: Duration = Duration::from_secs(15);

impl Panel {
    pub fn clients(&self) -> Result<Clients> {
        let launch = Launch::beside(&own_path()?, &self.home);
        Ok(Clients { places: Places::of_this_user()?, home: self.home.clone(), launch })
    }

    /// Returns where the client's file as it was is kept, if it changed.
    pub fn add_to_client(&self, name: &str) -> Result<Option<PathBuf>> {
        let clients = self.clients()?;
        let Some(link) = clients.link(name)? else { return clients.add(name) };
        let refusal =
            |_| Code::Io.error(format!("没能打开 {name}。请确认它已经装好，或复制配置自己贴进去。"));
        opener::open(link).map(|()| None).map_err(refusal)
    }

    /// Returns how many tools the server offers.
    pub fn try_connection(&self, name: &str) -> Result<usize> {
        let launch = self.clients()?.launch_in(name)?;
        tauri::async_runtime::block_on(count_tools(&launch))
    }
}

async fn count_tools(launch: &Launch) -> Result<usize> {
    let mut command = child_server::command(&launch.command);
    command.args(&launch.args).envs(&launch.env).kill_on_drop(true);
    let mut child = command.spawn().during("启动", launch.command.as_ref())?;
    let ask = async { child_server::greet(&mut child).await.ok()?.list_all_tools().await.ok() };
    let tools = timeout(PATIENCE, ask).await.ok().flatten();
    let silent = || format!("{} 启动了，却没有回应。请先移除，再重新添加一次。", launch.command);
    tools.map(|tools| tools.len()).ok_or_else(|| Code::Io.error(silent()))
}
