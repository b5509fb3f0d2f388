//! The MCP server alone. It links no window toolkit, so it starts in milliseconds.

fn main() -> std::process::ExitCode {
    inkline_mcp_server::cli::main(std::env::args_os())
}
