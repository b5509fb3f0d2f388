use std::fs;
use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use inkline_clients::{ClientSetup, Clients, Launch, Places, State};
use inkline_library::Home;
use serde_json::{Value, json};

const COMMAND: &str = r"C:\Users\阿蒲 O'Neil\墨线\inkline-mcp.exe";

struct User {
    folder: tempfile::TempDir,
    clients: Clients,
}

impl User {
    fn new() -> User {
        let folder = tempfile::tempdir().unwrap();
        let home = folder.path().to_owned();
        let places = Places {
            config: home.join("config"),
            local_data: home.join("local"),
            variables: Default::default(),
            home: home.clone(),
        };
        let env = [("INKLINE_STATE".to_owned(), "状态".to_owned())].into();
        let launch = Launch { command: COMMAND.into(), args: vec!["--attach".into()], env };
        User { folder, clients: Clients { places, home: Home::at(home.join("own/state.json")), launch } }
    }

    fn setup(&self, name: &str) -> ClientSetup {
        self.clients.list().into_iter().find(|setup| setup.name == name).unwrap()
    }

    fn file(&self, name: &str) -> PathBuf {
        self.setup(name).file.unwrap().into()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.file(name).parent().unwrap()).unwrap();
        fs::write(self.file(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.file(name)).unwrap()
    }
}

#[test]
fn every_client_with_a_file_is_added_once_and_removed_whether_the_file_is_missing_or_empty() {
    for content in [None, Some(""), Some("\u{FEFF}\r\n")] {
        let user = User::new();
        for ClientSetup { name, .. } in user.clients.list().into_iter().filter(|setup| setup.file.is_some()) {
            content.iter().for_each(|content| user.write(name, content));
            assert_eq!(user.clients.add(name), Ok(None), "{name}");
            assert_eq!(user.clients.add(name), Ok(None), "{name}");
            assert_eq!(user.clients.launch_in(name).unwrap(), user.clients.launch, "{name}");
            assert_eq!(user.setup(name).state, State::Added, "{name}");
            assert!(user.clients.remove(name).unwrap().unwrap().exists(), "{name}");
            assert_eq!(user.setup(name).state, State::Absent, "{name}");
        }
    }
}

#[test]
fn adding_and_removing_leaves_every_other_byte() {
    let large = format!(
        "{{\n  \"log\": \"{}\",\n  \"id\": 12345678901234567890123,\n  \"cost\": 1.10,\n  \"书\": \"渡口\\u0021\",\n  \"mcpServers\": {{\n    \"other\": {{}}\n  }}\n}}",
        "a".repeat(600_000)
    );
    let cases = [
        ("Claude Code", large.as_str()),
        (
            "VS Code",
            "\u{FEFF}{\r\n\t// 我的\r\n\t\"servers\": {\r\n\t\t\"other\": {}, /* 别的 */\r\n\t},\r\n}\r\n",
        ),
        (
            "Codex",
            "# 我的\r\nmodel = 'x' # 模型\r\n\r\n[mcp_servers.other]\r\ncommand = \"o\"\r\n\r\n[tui]\r\na = 1.10\r\n",
        ),
        ("Codex", "mcp_servers = { other = { command = \"o\" } }\n"),
        (
            "DSH",
            "# 我的\n- id: theme # 主题\n  config:\n    key: !!js process.env.KEY\n- insert:\n    - id: other\n",
        ),
        ("DSH", "  - id: theme\r\n"),
        ("DSH", "# 我的\n[]\n"),
        ("DSH", "[{id: theme}]\n"),
    ];
    for (name, original) in cases {
        let user = User::new();
        user.write(name, original);
        let backup = user.clients.add(name).unwrap().unwrap();
        assert!(fs::read_to_string(backup).unwrap() == original);
        assert_eq!(user.clients.launch_in(name).unwrap(), user.clients.launch);
        user.clients.remove(name).unwrap();
        assert_eq!(user.read(name).replace(' ', "").trim_end(), original.replace(' ', "").trim_end());
    }
}

#[test]
fn an_earlier_entry_keeps_its_flags_variables_keys_and_comments() {
    let cases = [
        (
            "Cursor",
            r#"{"mcpServers": {"inkline": {"command": "inkline", /* 备注 */ "args": ["mcp", "--preset", "writing"], "env": {"A": "1"}, "timeout": 90}}}"#,
        ),
        (
            "Codex",
            "[mcp_servers.inkline]\ncommand = 'inkline' # 备注\nargs = ['mcp', '--preset', 'writing']\nenv = { A = '1' }\ntimeout = 90\n",
        ),
        (
            "DSH",
            "- insert:\n    - id: mcp-inkline\n      config:\n        command: inkline # 备注\n        args:\n          - mcp\n          - --preset\n          - writing\n        env:\n          A: '1'\n        timeout: 90\n",
        ),
    ];
    for (name, original) in cases {
        let user = User::new();
        user.write(name, original);
        assert_eq!(user.setup(name).state, State::Outdated);
        user.clients.add(name).unwrap();
        let expected = json!({
            "command": COMMAND,
            "args": ["--attach", "--preset", "writing"],
            "env": { "A": "1", "INKLINE_STATE": "状态" },
        });
        assert_eq!(json!(user.clients.launch_in(name).unwrap()), expected);
        assert_eq!(user.setup(name).state, State::Added);
        assert!(["备注", "timeout", "90"].iter().all(|kept| user.read(name).contains(kept)), "{name}");
    }
}

#[test]
fn a_file_that_cannot_be_understood_is_left_alone() {
    let cases: [(&str, &[u8], &str); 6] = [
        ("Cursor", b"{\n\"a\": [1,\n}", "第 3 行"),
        ("Cursor", b"{\"mcpServers\": []}", "mcpServers"),
        ("Cursor", b"{\"a\": \"\xB6\xC9\"}", "UTF-8"),
        ("Codex", b"a = 1\nb =", "第 2 行"),
        ("DSH", b"- [a", "行附近"),
        ("DSH", b"a: 1", "最外层"),
    ];
    for (name, content, cause) in cases {
        let user = User::new();
        user.write(name, content);
        let message = user.clients.add(name).unwrap_err().message;
        assert!(message.contains(cause), "{message}");
        assert_eq!(fs::read(user.file(name)).unwrap(), content);
    }
}

#[test]
fn a_client_is_found_where_it_really_keeps_its_file() {
    let mut user = User::new();
    let home = user.folder.path().to_owned();
    let package = home.join("local/Packages/Claude_pzs8sxrjxfjjc");
    fs::create_dir_all(&package).unwrap();
    fs::write(home.join(".codebuddy.json"), "{}").unwrap();
    user.clients.places.variables.insert("CLAUDE_CONFIG_DIR".into(), package.clone().into());
    assert_eq!(
        user.file("Claude Desktop"),
        package.join("LocalCache/Roaming/Claude/claude_desktop_config.json")
    );
    assert_eq!(user.file("Claude Code"), package.join(".claude.json"));
    assert_eq!(user.file("CodeBuddy"), home.join(".codebuddy.json"));
    let first: Vec<_> =
        user.clients.list().iter().take(4).map(|setup| (setup.name, setup.installed)).collect();
    let expected =
        [("CodeBuddy", true), ("Claude Desktop", true), ("Claude Code", true), ("Cherry Studio", false)];
    assert_eq!(first, expected);
}

#[test]
fn a_link_carries_the_entry_as_its_client_unpacks_it() {
    let user = User::new();
    let unescape = |text: &[u8]| percent_encoding::percent_decode(text).collect::<Vec<u8>>();
    let unpack = |name| {
        let link = user.clients.link(name).unwrap().unwrap();
        BASE64_STANDARD.decode(unescape(link.rsplit_once('=').unwrap().1.as_bytes())).unwrap()
    };
    let parse = |bytes: Vec<u8>| serde_json::from_slice::<Value>(&bytes).unwrap();
    assert_eq!(parse(unpack("Cherry Studio"))["mcpServers"]["inkline"]["command"], COMMAND);
    assert_eq!(parse(unpack("Chatbox"))["name"], "inkline");
    assert!(unpack("Qoder").is_ascii());
    assert_eq!(parse(unescape(&unpack("Qoder")))["command"], COMMAND);
    let trae = parse(unpack("Trae 国内版"));
    assert!(!trae["command"].as_str().unwrap().contains(' '));
    assert!(trae["args"].as_array().unwrap().contains(&json!(COMMAND)));
}
