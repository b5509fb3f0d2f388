//! The command line of `inkline-mcp`, and of `inkline mcp`.

mod call;
mod check;

use std::ffi::OsString;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use inkline_library::disk::path::resolve;
use inkline_library::import::source::Folders;
use inkline_library::ops::backup;
use inkline_library::{Code, Home, Result};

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
    root: Option<OsString>,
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
    #[command(about = "输出工具的参考文档（Markdown）")]
    Reference {
        #[arg(help = "只看这一个工具")]
        tool: Option<String>,
    },
    #[command(about = "运行一个工具；工具出错时退出码不为 0")]
    Call {
        #[arg(help = "工具名，如 novel_books")]
        tool: String,
        #[arg(
            help = "几项 名=值，值写成 @文件 则取那个文件的文字；或者一个 JSON 对象，写 - 则从标准输入读取"
        )]
        arguments: Vec<String>,
        #[arg(long, help = "输出 JSON 而不是文字")]
        json: bool,
    },
    #[command(about = "给出一章的判定和问题；不是章节的文件没有任何输出")]
    Check {
        #[arg(required_unless_present = "hook", help = "章节文件的路径")]
        file: Option<PathBuf>,
        #[arg(long, help = "这个文件是你（模型）刚写的：新加的字不算作者的文风")]
        mine: bool,
        #[arg(
            long,
            conflicts_with = "file",
            help = "作为智能体的钩子运行：从标准输入读它的 JSON，也用 JSON 作答"
        )]
        hook: bool,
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
    // Some hosts of a bundle pass its placeholder for a folder that the user has not chosen.
    let is_given = |root: &OsString| !root.is_empty() && !root.as_encoded_bytes().starts_with(b"${");
    let root = root.into_iter().chain(std::env::var_os("DSH_NOVEL_WRITER_ROOT")).find(is_given);
    let root = root.map(|root| resolve(root.as_ref()));

    let options = Options {
        root,
        allow_external_src,
        text_only,
        preset,
        folders: Folders::from_env(),
        ..Options::default()
    };
    if let Some(command) = arguments.command {
        let Some(output) = answer(command, &home, &options)? else { return Ok(()) };
        return writeln!(std::io::stdout(), "{}", output.trim_matches('\n')).map_err(broken_stdio);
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

fn standard_input() -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes).map(|_| bytes).map_err(broken_stdio)
}

/// What to print, if anything.
fn answer(command: Command, home: &Home, options: &Options) -> Result<Option<String>> {
    let root = options.root.as_deref();
    Ok(match command {
        Command::Reference { tool: None } => Some(reference::markdown(tools::ALL)),
        Command::Reference { tool: Some(name) } => {
            Some(reference::section(call::tool_named(options, &name)?))
        }
        Command::Call { tool, arguments, json } => Some(call::run(home, options, &tool, &arguments, json)?),
        Command::Check { file: Some(file), mine, .. } => check::of_file(home, root, &file, mine)?,
        Command::Check { file: None, .. } => check::of_hook(home, root, &standard_input()?),
    })
}
