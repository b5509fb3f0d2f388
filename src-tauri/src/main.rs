//! The window. With `mcp` as its first argument it is the MCP server instead, which is how it starts its sidecar.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

#[cfg(test)]
mod bindings;
mod child_server;
mod commands;
mod connecting;
mod dialogs;
mod panel;
mod request;
mod supervisor;
mod watcher;

use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use inkline_library::Home;
use inkline_library::ops::backup;
use tauri::{Manager, RunEvent, Window, WindowEvent};
use tauri_plugin_window_state::{AppHandleExt, StateFlags};

fn main() -> ExitCode {
    match std::env::args_os().nth(1).as_deref().and_then(|first| first.to_str()) {
        Some("mcp") => return inkline_mcp_server::cli::main(std::env::args_os().skip(1)),
        Some("--version" | "-V") => println!("inkline {}", env!("CARGO_PKG_VERSION")),
        Some(_) => println!("用法：inkline 打开墨线窗口；inkline mcp --help 查看 MCP 服务的参数。"),
        None => {
            if let Err(error) = open_window() {
                eprintln!("墨线没能启动：{error}");
                return ExitCode::FAILURE;
            }
        }
    }
    ExitCode::SUCCESS
}

fn open_window() -> Result<(), Box<dyn std::error::Error>> {
    draw_without_opengl();
    let home = Home::from_env()?;
    tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_window_state::Builder::new().build())
        .setup(|app| {
            app.manage(panel::Panel::new(app.handle().clone(), home));
            tauri::async_runtime::spawn(supervisor::run(app.handle().clone()));
            Ok(())
        })
        .on_window_event(remember_geometry)
        .invoke_handler(commands::handler())
        .build(tauri::generate_context!())?
        .run(|app, event| {
            if let RunEvent::Exit = event {
                app.state::<panel::Panel>().home.resident.finish();
                backup::finish();
            }
        });
    Ok(())
}

/// Without a graphics card WebKitGTK emulates one, and typing falls to a few frames a second. Text needs none.
fn draw_without_opengl() {
    const SWITCH: &str = "WEBKIT_DISABLE_COMPOSITING_MODE";
    if cfg!(target_os = "linux") && std::env::var_os(SWITCH).is_none() {
        // SAFETY: no other thread has been started yet.
        unsafe { std::env::set_var(SWITCH, "1") };
    }
}

/// The plugin saves only on a clean exit, which a shutdown of the computer is not.
fn remember_geometry(window: &Window, event: &WindowEvent) {
    static IS_DUE: AtomicBool = AtomicBool::new(false);
    if matches!(event, WindowEvent::Resized(_) | WindowEvent::Moved(_))
        && !IS_DUE.swap(true, Ordering::Relaxed)
    {
        let app = window.app_handle().clone();
        tauri::async_runtime::spawn(async move {
            tokio::time::sleep(Duration::from_secs(1)).await;
            IS_DUE.store(false, Ordering::Relaxed);
            app.clone().run_on_main_thread(move || drop(app.save_window_state(StateFlags::all()))).ok();
        });
    }
}
