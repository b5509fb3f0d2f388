//! Every client, and how Inkline gets into it.

use crate::format::{Format, Json, Toml, Yaml};
use crate::link::{Link, Payload, Wrapping};
use crate::places::Place::{self, Config, Home, LocalData, Named};

pub struct Client {
    pub name: &'static str,
    /// It is installed if one of these exists, or its file does.
    pub signs: &'static [Place],
    pub way: Way,
    /// What the author does once Inkline is added.
    pub afterwards: &'static str,
}

pub enum Way {
    /// The file is at the first place that is in use, and else at the default.
    File {
        format: &'static dyn Format,
        overrides: &'static [Override],
        default: Place,
    },
    Link(Link),
}

/// A place that takes the default's.
pub enum Override {
    Always(Place),
    IfItExists(Place),
    If { exists: Place, then: Place },
}

const MCP_SERVERS: &Json = &Json { key: "mcpServers", says_type: false };
const RESTART: &str = "重新启动它后生效。";
const CONFIRM: &str = "请在它弹出的窗口里确认。";
const CLAUDE_PACKAGE: Place = LocalData("Packages/Claude_pzs8sxrjxfjjc");

const fn file(format: &'static dyn Format, default: Place) -> Way {
    Way::File { format, overrides: &[], default }
}

const fn link(start: &'static str, payload: Payload, wrapping: Wrapping) -> Way {
    Way::Link(Link { start, payload, wrapping })
}

pub const CLIENTS: &[Client] = &[
    Client {
        name: "Cherry Studio",
        signs: &[Config("CherryStudio"), Home(".cherrystudio")],
        way: link("cherrystudio://mcp/install?servers=", Payload::Servers, Wrapping::Base64),
        afterwards: "加进去时它是关着的，请在「设置 › MCP」里打开。",
    },
    Client {
        name: "Chatbox",
        signs: &[Config("xyz.chatboxapp.app")],
        way: link("chatbox://mcp/install?server=", Payload::NamedEntry, Wrapping::Base64),
        afterwards: CONFIRM,
    },
    Client {
        name: "ChatWise",
        signs: &[Config("app.chatwise")],
        way: link("https://chatwise.app/mcp-add?json=", Payload::Servers, Wrapping::Base64),
        afterwards: "添加要经过 ChatWise 的网页，它会看到墨线装在哪里；也可以复制配置，粘贴进去。",
    },
    Client {
        name: "Trae 国内版",
        signs: &[Config("Trae CN"), Home(".trae-cn")],
        way: link(
            "trae-cn://trae.ai-ide/mcp-import?type=stdio&name=inkline&config=",
            Payload::EntryWithoutSpaces,
            Wrapping::Base64,
        ),
        afterwards: CONFIRM,
    },
    Client {
        name: "Trae",
        signs: &[Config("Trae"), Home(".trae")],
        way: link(
            "trae://trae.ai-ide/mcp-import?type=stdio&name=inkline&config=",
            Payload::EntryWithoutSpaces,
            Wrapping::Base64,
        ),
        afterwards: CONFIRM,
    },
    Client {
        name: "Qoder",
        signs: &[Config("Qoder"), Home(".qoder")],
        way: link(
            "qoder://aicoding.aicoding-deeplink/mcp/add?name=inkline&config=",
            Payload::Entry,
            Wrapping::PercentThenBase64,
        ),
        afterwards: CONFIRM,
    },
    Client {
        name: "WorkBuddy",
        signs: &[Home(".workbuddy")],
        way: file(MCP_SERVERS, Home(".workbuddy/mcp.json")),
        afterwards: "重新启动它，再在它的 MCP 列表里信任墨线。",
    },
    Client {
        name: "CodeBuddy",
        signs: &[Home(".codebuddy")],
        way: Way::File {
            format: MCP_SERVERS,
            overrides: &[
                Override::IfItExists(Home(".codebuddy/.mcp.json")),
                Override::IfItExists(Home(".codebuddy/mcp.json")),
                Override::IfItExists(Home(".codebuddy.json")),
            ],
            default: Home(".codebuddy/.mcp.json"),
        },
        afterwards: RESTART,
    },
    Client {
        name: "Kimi Code",
        signs: &[Home(".kimi-code"), Named { variable: "KIMI_CODE_HOME", file: "" }],
        way: Way::File {
            format: MCP_SERVERS,
            overrides: &[Override::Always(Named { variable: "KIMI_CODE_HOME", file: "mcp.json" })],
            default: Home(".kimi-code/mcp.json"),
        },
        afterwards: RESTART,
    },
    Client {
        name: "Qwen Code",
        signs: &[Home(".qwen")],
        way: file(MCP_SERVERS, Home(".qwen/settings.json")),
        afterwards: RESTART,
    },
    Client {
        name: "DSH",
        signs: &[Home(".dsh"), Named { variable: "DSH_HOME", file: "" }],
        way: Way::File {
            format: &Yaml,
            overrides: &[Override::Always(Named { variable: "DSH_HOME", file: "cordis.patch.yml" })],
            default: Home(".dsh/cordis.patch.yml"),
        },
        afterwards: RESTART,
    },
    Client {
        name: "Claude Desktop",
        signs: &[Config("Claude"), CLAUDE_PACKAGE],
        way: Way::File {
            format: MCP_SERVERS,
            // Installed as a package, it sees a copy of the folder that is its own.
            overrides: &[Override::If {
                exists: CLAUDE_PACKAGE,
                then: LocalData(
                    "Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude/claude_desktop_config.json",
                ),
            }],
            default: Config("Claude/claude_desktop_config.json"),
        },
        afterwards: "完全退出它（包括托盘里的图标），再打开。",
    },
    Client {
        name: "Claude Code",
        signs: &[Home(".claude"), Named { variable: "CLAUDE_CONFIG_DIR", file: "" }],
        way: Way::File {
            format: MCP_SERVERS,
            overrides: &[Override::Always(Named { variable: "CLAUDE_CONFIG_DIR", file: ".claude.json" })],
            default: Home(".claude.json"),
        },
        afterwards: RESTART,
    },
    Client {
        name: "Cursor",
        signs: &[Home(".cursor")],
        way: file(MCP_SERVERS, Home(".cursor/mcp.json")),
        afterwards: RESTART,
    },
    Client {
        name: "VS Code",
        signs: &[Config("Code")],
        way: file(&Json { key: "servers", says_type: true }, Config("Code/User/mcp.json")),
        afterwards: RESTART,
    },
    Client {
        name: "Codex",
        signs: &[Home(".codex"), Named { variable: "CODEX_HOME", file: "" }],
        way: Way::File {
            format: &Toml,
            overrides: &[Override::Always(Named { variable: "CODEX_HOME", file: "config.toml" })],
            default: Home(".codex/config.toml"),
        },
        afterwards: RESTART,
    },
    Client {
        name: "Gemini CLI",
        signs: &[Home(".gemini")],
        way: file(MCP_SERVERS, Home(".gemini/settings.json")),
        afterwards: RESTART,
    },
];
