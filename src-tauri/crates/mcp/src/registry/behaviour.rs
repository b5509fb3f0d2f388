//! What is known of each client, by the name that it gives when it connects.

use inkline_library::prose::text::utf16_len;

#[derive(Clone, Copy)]
pub struct Behaviour {
    pub program: &'static str,
    /// Some add the server's name to this.
    pub name_starts: &'static str,
    /// It cuts a longer reply.
    pub limit: Option<Limit>,
    pub passes: Passes,
    pub shows_prompts: bool,
}

#[derive(Clone, Copy)]
pub enum Limit {
    Bytes(usize),
    /// As JavaScript counts them.
    Chars(usize),
}

/// What reaches the model of a reply that has both forms.
#[derive(Clone, Copy, PartialEq)]
pub enum Passes {
    Text,
    Structure,
    Both,
    Unknown,
}

pub const KNOWN: &[Behaviour] = &[
    Behaviour {
        program: "Chatbox",
        name_starts: "chatbox-mcp-client",
        limit: None,
        passes: Passes::Unknown,
        shows_prompts: false,
    },
    Behaviour {
        program: "Claude Code",
        name_starts: "claude-code",
        // Its limit is 25,000 tokens, and a Chinese character may take one and a half.
        limit: Some(Limit::Chars(16_000)),
        passes: Passes::Structure,
        shows_prompts: true,
    },
    Behaviour {
        program: "Codex",
        name_starts: "codex-mcp-client",
        // The smaller of its limits, which depend on the model.
        limit: Some(Limit::Bytes(10_000)),
        passes: Passes::Structure,
        shows_prompts: false,
    },
    Behaviour {
        program: "DSH",
        name_starts: "dsh-mcp-client",
        limit: None,
        passes: Passes::Text,
        shows_prompts: false,
    },
    Behaviour {
        program: "Gemini CLI",
        name_starts: "gemini-cli-mcp-client",
        limit: Some(Limit::Chars(40_000)),
        passes: Passes::Unknown,
        shows_prompts: true,
    },
    Behaviour {
        program: "Kimi Code",
        name_starts: "kimi-code",
        limit: Some(Limit::Chars(100_000)),
        passes: Passes::Both,
        shows_prompts: false,
    },
    Behaviour {
        program: "Qwen Code",
        name_starts: "qwen-cli-mcp-client",
        limit: Some(Limit::Chars(25_000)),
        passes: Passes::Both,
        shows_prompts: true,
    },
    Behaviour {
        program: "VS Code",
        name_starts: "Visual Studio Code",
        limit: None,
        passes: Passes::Structure,
        shows_prompts: true,
    },
];

impl Default for Behaviour {
    fn default() -> Behaviour {
        Behaviour { program: "", name_starts: "", limit: None, passes: Passes::Unknown, shows_prompts: true }
    }
}

impl Behaviour {
    pub fn of(client: Option<&str>) -> Behaviour {
        let is_it = |known: &&Behaviour| client.is_some_and(|name| name.starts_with(known.name_starts));
        KNOWN.iter().find(is_it).copied().unwrap_or_default()
    }

    pub fn takes(&self, reply: &str) -> bool {
        self.limit.is_none_or(|limit| limit.size_of(reply) <= limit.room())
    }
}

impl Limit {
    /// Clients count what they wrap a reply in too.
    pub fn room(self) -> usize {
        let (Limit::Bytes(most) | Limit::Chars(most)) = self;
        most - most / 25
    }

    pub fn size_of(self, text: &str) -> usize {
        match self {
            Limit::Bytes(_) => text.len(),
            Limit::Chars(_) => utf16_len(text),
        }
    }

    /// So many characters of any kind take no more than `room`.
    pub fn chars_within(self, room: usize) -> usize {
        room / self.size_of("𠮷")
    }
}
