//! Every client, and how Inkline gets into it.

use crate::format::{Format, Hook, Json, Toml, Yaml};
use crate::launch::Shell;
use crate::link::{Link, Payload, Wrapping};
use crate::places::UserPath::{self, Config, Home, LocalData, Named};
use crate::places::{Location, Override};

pub struct Client {
    pub name: &'static str,
    /// It is installed if one of these exists, or its file does.
    pub signs: &'static [UserPath],
    pub way: Way,
    /// What the author does before its file is changed, and once Inkline is added.
    pub beforehand: Option<&'static str>,
    pub afterwards: &'static str,
    pub agent: Option<Agent>,
}

pub enum Way {
    /// Each edition has a file of its own.
    File {
        format: &'static dyn Format,
        editions: &'static [Location],
    },
    Link(Link),
}

/// A client that reads skills.
pub struct Agent {
    /// It holds `skills`, and the file that has the hooks.
    pub folder: Location,
    pub hook: Option<(&'static str, Hook)>,
    pub afterwards: &'static str,
}

const MCP_SERVERS: &Json = &Json { key: "mcpServers", says_type: false };
const RESTART: &str = "重新启动它后生效。";
const CONFIRM: &str = "请在它弹出的窗口里确认。";
const CLAUDE_PACKAGE: UserPath = LocalData("Packages/Claude_pzs8sxrjxfjjc");
const SETTINGS: &str = "settings.json";
/// Claude Code's, which others follow.
const AFTER_WRITING: Hook = Hook {
    event: "PostToolUse",
    matcher: "Write|Edit|MultiEdit",
    windows_shell: Shell::Posix,
    names_its_shell: false,
};

const fn at(default: UserPath) -> Location {
    Location { overrides: &[], default }
}

const fn link(start: &'static str, payload: Payload, wrapping: Wrapping) -> Way {
    Way::Link(Link { start, payload, wrapping })
}

const fn agent(folder: Location, hook: Option<(&'static str, Hook)>) -> Option<Agent> {
    Some(Agent { folder, hook, afterwards: RESTART })
}

pub const CLIENTS: &[Client] = &[
    Client {
        name: "Cherry Studio",
        signs: &[Config("CherryStudio"), Home(".cherrystudio")],
        way: link("cherrystudio://mcp/install?servers=", Payload::Servers, Wrapping::Base64),
        beforehand: None,
        afterwards: "加进去时它是关着的，请在「设置 › MCP」里打开。",
        agent: None,
    },
    Client {
        name: "Chatbox",
        signs: &[Config("xyz.chatboxapp.app")],
        way: link("chatbox://mcp/install?server=", Payload::NamedAndQuotedEntry, Wrapping::Base64),
        beforehand: None,
        afterwards: CONFIRM,
        agent: None,
    },
    Client {
        name: "ChatWise",
        signs: &[Config("app.chatwise")],
        way: link("https://chatwise.app/mcp-add?json=", Payload::Servers, Wrapping::Base64),
        beforehand: None,
        afterwards: "添加要经过 ChatWise 的网页，它会看到墨线装在哪里；也可以复制配置，粘贴进去。",
        agent: None,
    },
    Client {
        name: "Trae 国内版",
        signs: &[Config("Trae CN"), Home(".trae-cn")],
        way: link(
            "trae-cn://trae.ai-ide/mcp-import?type=stdio&name=inkline&config=",
            Payload::EntryWithoutSpaces,
            Wrapping::Base64,
        ),
        beforehand: None,
        afterwards: CONFIRM,
        agent: agent(at(Home(".trae-cn")), None),
    },
    Client {
        name: "Trae",
        signs: &[Config("Trae"), Home(".trae")],
        way: link(
            "trae://trae.ai-ide/mcp-import?type=stdio&name=inkline&config=",
            Payload::EntryWithoutSpaces,
            Wrapping::Base64,
        ),
        beforehand: None,
        afterwards: CONFIRM,
        agent: agent(at(Home(".trae")), None),
    },
    Client {
        name: "Qoder 国内版",
        signs: &[Home(".qoder-cn")],
        way: Way::File { format: MCP_SERVERS, editions: &[at(Home(".qoder-cn/settings.json"))] },
        beforehand: None,
        afterwards: RESTART,
        agent: agent(at(Home(".qoder-cn")), Some((SETTINGS, AFTER_WRITING))),
    },
    Client {
        name: "Qoder",
        signs: &[Config("Qoder"), Home(".qoder")],
        way: link(
            "qoder://aicoding.aicoding-deeplink/mcp/add?name=inkline&config=",
            Payload::Entry,
            Wrapping::PercentThenBase64,
        ),
        beforehand: None,
        afterwards: CONFIRM,
        agent: agent(at(Home(".qoder")), Some((SETTINGS, AFTER_WRITING))),
    },
    Client {
        name: "WorkBuddy",
        signs: &[Home(".workbuddy")],
        way: Way::File { format: MCP_SERVERS, editions: &[at(Home(".workbuddy/mcp.json"))] },
        beforehand: None,
        afterwards: "重新启动它，再在它的 MCP 列表里信任墨线。",
        agent: None,
    },
    Client {
        name: "CodeBuddy",
        signs: &[Home(".codebuddy")],
        way: Way::File {
            format: MCP_SERVERS,
            editions: &[Location {
                overrides: &[
                    Override::IfItExists(Home(".codebuddy/.mcp.json")),
                    Override::IfItExists(Home(".codebuddy/mcp.json")),
                    Override::IfItExists(Home(".codebuddy.json")),
                ],
                default: Home(".codebuddy/.mcp.json"),
            }],
        },
        beforehand: None,
        afterwards: RESTART,
        agent: agent(at(Home(".codebuddy")), Some((SETTINGS, AFTER_WRITING))),
    },
    Client {
        name: "Kimi Code",
        signs: &[Home(".kimi-code"), Named { variable: "KIMI_CODE_HOME", file: "" }],
        way: Way::File {
            format: MCP_SERVERS,
            editions: &[Location {
                overrides: &[Override::Always(Named { variable: "KIMI_CODE_HOME", file: "mcp.json" })],
                default: Home(".kimi-code/mcp.json"),
            }],
        },
        beforehand: None,
        afterwards: RESTART,
        agent: agent(at(Home(".agents")), None),
    },
    Client {
        name: "Qwen Code",
        signs: &[Home(".qwen")],
        way: Way::File { format: MCP_SERVERS, editions: &[at(Home(".qwen/settings.json"))] },
        beforehand: None,
        afterwards: RESTART,
        agent: agent(
            at(Home(".qwen")),
            Some((
                SETTINGS,
                Hook {
                    matcher: "write_file|edit|replace",
                    windows_shell: Shell::PowerShell,
                    names_its_shell: true,
                    ..AFTER_WRITING
                },
            )),
        ),
    },
    Client {
        name: "DSH",
        signs: &[Home(".dsh"), Named { variable: "DSH_HOME", file: "" }],
        way: Way::File {
            format: &Yaml,
            editions: &[Location {
                overrides: &[Override::Always(Named { variable: "DSH_HOME", file: "cordis.patch.yml" })],
                default: Home(".dsh/cordis.patch.yml"),
            }],
        },
        beforehand: None,
        afterwards: RESTART,
        agent: None,
    },
    Client {
        name: "Claude Desktop",
        signs: &[Config("Claude"), CLAUDE_PACKAGE, LocalData("Claude-3p")],
        way: Way::File {
            format: MCP_SERVERS,
            editions: &[
                Location {
                    // Installed as a package, it sees a copy of the folder that is its own.
                    overrides: &[Override::If {
                        exists: CLAUDE_PACKAGE,
                        then: LocalData(
                            "Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude/claude_desktop_config.json",
                        ),
                    }],
                    default: Config("Claude/claude_desktop_config.json"),
                },
                // With a third party's model.
                at(LocalData("Claude-3p/claude_desktop_config.json")),
            ],
        },
        beforehand: Some("它开着的时候，会把配置改回去。请先完全退出它，包括托盘里的图标。"),
        afterwards: "现在可以打开它了。",
        agent: None,
    },
    Client {
        name: "Claude Code",
        signs: &[Home(".claude"), Named { variable: "CLAUDE_CONFIG_DIR", file: "" }],
        way: Way::File {
            format: MCP_SERVERS,
            editions: &[Location {
                overrides: &[Override::Always(Named { variable: "CLAUDE_CONFIG_DIR", file: ".claude.json" })],
                default: Home(".claude.json"),
            }],
        },
        beforehand: None,
        afterwards: RESTART,
        agent: agent(
            Location {
                overrides: &[Override::Always(Named { variable: "CLAUDE_CONFIG_DIR", file: "" })],
                default: Home(".claude"),
            },
            Some((SETTINGS, AFTER_WRITING)),
        ),
    },
    Client {
        name: "Cursor",
        signs: &[Home(".cursor")],
        way: Way::File { format: MCP_SERVERS, editions: &[at(Home(".cursor/mcp.json"))] },
        beforehand: None,
        afterwards: RESTART,
        agent: agent(at(Home(".cursor")), None),
    },
    Client {
        name: "VS Code",
        signs: &[Config("Code")],
        way: Way::File {
            format: &Json { key: "servers", says_type: true },
            editions: &[at(Config("Code/User/mcp.json"))],
        },
        beforehand: None,
        afterwards: RESTART,
        agent: None,
    },
    Client {
        name: "Codex",
        signs: &[Home(".codex"), Named { variable: "CODEX_HOME", file: "" }],
        way: Way::File {
            format: &Toml,
            editions: &[Location {
                overrides: &[Override::Always(Named { variable: "CODEX_HOME", file: "config.toml" })],
                default: Home(".codex/config.toml"),
            }],
        },
        beforehand: None,
        afterwards: RESTART,
        agent: Some(Agent {
            folder: Location {
                overrides: &[Override::Always(Named { variable: "CODEX_HOME", file: "" })],
                default: Home(".codex"),
            },
            hook: Some((
                "hooks.json",
                Hook { matcher: "apply_patch", windows_shell: Shell::PowerShell, ..AFTER_WRITING },
            )),
            afterwards: "重新启动它后生效。它问起新的钩子时，请选信任；旧版要先在它的设置里打开钩子。",
        }),
    },
    Client {
        name: "Gemini CLI",
        signs: &[Home(".gemini")],
        way: Way::File { format: MCP_SERVERS, editions: &[at(Home(".gemini/settings.json"))] },
        beforehand: None,
        afterwards: RESTART,
        agent: agent(
            at(Home(".gemini")),
            Some((
                SETTINGS,
                Hook {
                    event: "AfterTool",
                    matcher: "write_file|replace",
                    windows_shell: Shell::PowerShell,
                    ..AFTER_WRITING
                },
            )),
        ),
    },
];
