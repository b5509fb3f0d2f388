//! Launches the sidecar, asks it how it is, and starts another when it dies.

use std::time::{Duration, Instant};

use inkline_mcp_server::transport::seats::{STATUS_METHOD, Status};
use rmcp::model::{ClientRequest, CustomRequest};
use tauri::{AppHandle, Emitter, Manager};
use tokio::process::Child;
use tokio::time::{sleep, timeout};

use crate::child_server::{self, Outcome};
use crate::panel::{Panel, own_path};
use crate::watcher::Area;

const POLL: Duration = Duration::from_millis(400);
const PATIENCE: Duration = Duration::from_secs(20);
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(10);

pub async fn run(app: AppHandle) {
    let mut pause = FIRST_PAUSE;
    loop {
        let started = Instant::now();
        match launch() {
            Ok(mut sidecar) => {
                follow(&app, &mut sidecar).await.ok();
                sidecar.kill().await.ok();
            }
            Err(error) => eprintln!("inkline: 后台服务没能启动：{error}"),
        }
        publish(&app, None);
        pause = if started.elapsed() > 2 * POLL { FIRST_PAUSE } else { LONGEST_PAUSE.min(2 * pause) };
        sleep(pause).await;
    }
}

/// It is not killed with the window: it stays for as long as clients are attached.
fn launch() -> Outcome<Child> {
    let mut command = child_server::command(own_path()?);
    command.args(["mcp", "--sidecar"]);
    #[cfg(unix)]
    command.process_group(0);
    Ok(command.spawn()?)
}

/// Returns only when the sidecar has died or stopped answering.
async fn follow(app: &AppHandle, sidecar: &mut Child) -> Outcome<()> {
    let session = timeout(PATIENCE, child_server::greet(sidecar)).await??;
    loop {
        let request = ClientRequest::CustomRequest(CustomRequest::new(STATUS_METHOD, None));
        let answer = timeout(PATIENCE, session.send_request(request)).await??;
        publish(app, Some(serde_json::from_value(serde_json::to_value(answer)?)?));
        sleep(POLL).await;
    }
}

fn publish(app: &AppHandle, status: Option<Status>) {
    let panel = app.state::<Panel>();
    let before = std::mem::replace(&mut *panel.sidecar.lock().expect("no panic holds this"), status.clone());
    if before != status {
        app.emit("changed", [Area::Sidecar]).ok();
    }
}
