//! Hands Inkline to a client, and tries the command that the client will run.

use std::path::PathBuf;
use std::time::Duration;

use inkline_clients::{Clients, Launch, Places, Started};
use inkline_library::error::During;
use inkline_library::{Code, Result};
use serde::Serialize;
use tokio::time::timeout;
use ts_rs::TS;

use crate::child_server;
use crate::panel::{Panel, own_path};

const PATIENCE: Duration = Duration::from_secs(15);

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Tried {
    /// How many the server offers.
    tools: usize,
    /// The command is from the client's configuration, and not merely the one that it would be handed.
    is_its_own: bool,
}

impl Panel {
    pub fn clients(&self) -> Result<Clients> {
        let launch = Launch::beside(&own_path()?, &self.home);
        Ok(Clients { places: Places::of_this_user()?, home: self.home.clone(), launch })
    }

    /// Returns where the client's files as they were are kept, of those that changed.
    pub fn add_to_client(&self, name: &str) -> Result<Vec<PathBuf>> {
        let clients = self.clients()?;
        let Some(link) = clients.link(name)? else { return clients.add(name) };
        let refusal =
            |_| Code::Io.error(format!("没能打开 {name}。请确认它已经装好，或复制配置自己贴进去。"));
        opener::open(link).map(|()| Vec::new()).map_err(refusal)
    }

    pub fn try_connection(&self, name: &str) -> Result<Tried> {
        let (entries, is_its_own) = match self.clients()?.started_by(name)? {
            Started::Entries(entries) => (entries, true),
            Started::Unseen(handed) => (vec![handed], false),
        };
        let mut tools = 0;
        for entry in &entries {
            tools = tauri::async_runtime::block_on(count_tools(entry))?;
        }
        Ok(Tried { tools, is_its_own })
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
