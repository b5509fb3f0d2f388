//! The window. With `mcp` as its first argument it is the MCP server instead, which is how it starts its sidecar.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

#[cfg(test)]
mod bindings;
mod commands;
mod panel;
mod supervisor;
mod watcher;

use std::process::ExitCode;

use inkline_library::Home;
use tauri::Manager;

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
    let home = Home::from_env()?;
    tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_window_state::Builder::new().build())
        .setup(|app| {
            app.manage(panel::Panel::new(app.handle().clone(), home));
            tauri::async_runtime::spawn(supervisor::run(app.handle().clone()));
            Ok(())
        })
        .invoke_handler(commands::handler())
        .run(tauri::generate_context!())?;
    Ok(())
}
