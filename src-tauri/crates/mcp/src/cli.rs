//! The command line of `inkline-mcp`, and of `inkline mcp`.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use inkline_library::disk::path::resolve;
use inkline_library::import::source::Folders;
use inkline_library::ops::backup;
use inkline_library::{Code, Home, Object, Result, fail};

use crate::registry::preset::Preset;
use crate::registry::tool::Options;
use crate::registry::{reference, remedy};
use crate::tools;
use crate::transport::session::Session;
use crate::transport::{attach, sidecar};

#[derive(Parser)]
#[command(name = "inkline-mcp", version, about = "墨线的 MCP 服务，经标准输入输出与客户端通信")]
struct Arguments {
    #[arg(
        long,
        global = true,
        help = "书库目录。缺省依次取 DSH_NOVEL_WRITER_ROOT、面板里选的书库、当前目录"
    )]
    root: Option<PathBuf>,
    #[arg(long, global = true, help = "允许 novel_import 读取书库之外的文件夹")]
    allow_external_src: bool,
    #[arg(long, global = true, help = "只返回文字，不返回 structuredContent")]
    text_only: bool,
    #[arg(long, global = true, value_enum, default_value = "all", help = "只提供一组工具，节省上下文")]
    preset: Preset,
    #[arg(long, help = "接入墨线窗口的后台服务，没有 --root 时跟随面板里的书库；窗口没开时自己提供服务")]
    attach: bool,
    #[arg(long, hide = true)]
    sidecar: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    #[command(about = "输出全部工具的参考文档（Markdown）")]
    Reference,
    #[command(about = "运行一个工具；工具出错时退出码不为 0")]
    Call {
        #[arg(help = "工具名，如 novel_books")]
        tool: String,
        #[arg(default_value = "{}", help = "JSON 对象形式的参数；写 - 则从标准输入读取")]
        arguments: String,
        #[arg(long, help = "输出 JSON 而不是文字")]
        json: bool,
    },
}

pub fn main(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let arguments = Arguments::parse_from(arguments);
    let outcome = Home::from_env().and_then(|home| {
        #[cfg(unix)]
        finish_work_on_signal(home.clone());
        let outcome = run(arguments, home.clone());
        finish_work(&home);
        outcome
    });
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{}", remedy::in_words(&error));
            ExitCode::FAILURE
        }
    }
}

fn finish_work(home: &Home) {
    home.resident.finish();
    backup::finish();
}

/// Many clients end a server by a signal, some while it is already finishing.
#[cfg(unix)]
fn finish_work_on_signal(home: Home) {
    use signal_hook::consts::{SIGINT, SIGTERM};
    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) else { return };
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            finish_work(&home);
            signal_hook::low_level::emulate_default_handler(signal).ok();
        }
    });
}

fn run(arguments: Arguments, home: Home) -> Result<()> {
    let Arguments { root, allow_external_src, text_only, preset, .. } = arguments;
    let root = root.or_else(|| {
        std::env::var_os("DSH_NOVEL_WRITER_ROOT").filter(|root| !root.is_empty()).map(Into::into)
    });
    let root = root.map(|root| resolve(&root));

    let options = Options {
        root,
        allow_external_src,
        text_only,
        preset,
        folders: Folders::from_env(),
        ..Options::default()
    };
    match arguments.command {
        Some(Command::Call { tool, arguments, json }) => {
            return call(&home, &options, &tool, arguments, json);
        }
        Some(Command::Reference) => {
            return write!(std::io::stdout(), "{}", reference::markdown(tools::ALL)).map_err(broken_stdio);
        }
        None => {}
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(broken_stdio)?;
    runtime.block_on(async {
        match (arguments.sidecar, arguments.attach) {
            (true, _) => sidecar::run(home).await,
            // It fails only when the client has gone, and then there is no one to tell.
            (_, true) => drop(attach::run(home, options).await),
            _ => Session::alone(home, options).run(tokio::io::stdin(), tokio::io::stdout()).await,
        }
    });
    // A read of stdin cannot be cancelled, and waiting for it would keep the process alive.
    runtime.shutdown_background();
    Ok(())
}

fn broken_stdio(error: std::io::Error) -> inkline_library::Error {
    Code::Io.error(format!("与客户端的连接中断：{error}"))
}

fn call(home: &Home, options: &Options, name: &str, arguments: String, json: bool) -> Result<()> {
    let Some(tool) = tools::of_preset(options.preset).find(|tool| tool.name == name) else {
        let names: Vec<&str> = tools::of_preset(options.preset).map(|tool| tool.name).collect();
        fail!(NotFound, "没有工具 {name}。可用的工具：{}。", names.join("、"));
    };
    let arguments = if arguments == "-" {
        std::io::read_to_string(std::io::stdin()).map_err(broken_stdio)?
    } else {
        arguments
    };
    let arguments: Option<Object> = serde_json::from_str(&arguments).map_err(|error| {
        Code::Invalid.error(format!("参数要写成 JSON 对象，如 '{{\"book\":\"书名\"}}'（{error}）。"))
    })?;
    let reply =
        tool.call(tools::ALL, home, options, Some("命令行".to_owned()), arguments.unwrap_or_default())?;
    writeln!(std::io::stdout(), "{}", if json { reply.structured.to_string() } else { reply.text.into() })
        .map_err(broken_stdio)
}
