//! Builds the panel with npm, so that a fresh clone and `cargo install` need no separate step.

use std::path::Path;
use std::process::Command;

fn npm(arguments: &[&str]) {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let status = Command::new(program).args(arguments).status();
    assert!(
        status.as_ref().is_ok_and(|status| status.success()),
        "`npm {}` failed ({status:?}). The panel needs Node.js 20.19 or later.",
        arguments.join(" ")
    );
}

fn main() {
    for input in
        ["src-tauri/capabilities", "ui/src", "ui/index.html", "ui/vite.config.ts", "package-lock.json"]
    {
        println!("cargo:rerun-if-changed={input}");
    }
    if !Path::new("node_modules").exists() {
        npm(&["ci"]);
    }
    npm(&["run", "build"]);
    // Tauri's own default recompiles on every build.
    let attributes =
        tauri_build::Attributes::new().capabilities_path_pattern("src-tauri/capabilities/*.json");
    tauri_build::try_build(attributes).expect("tauri.conf.json is valid");
    std::fs::remove_dir_all("gen").ok();
}
