use std::fs;
use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use inkline_clients::{ClientSetup, Clients, Launch, Places, Started, State};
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
        self.setup(name).files.remove(0).into()
    }

    fn entry(&self, name: &str) -> Launch {
        let Ok(Started::Entries(mut entries)) = self.clients.started_by(name) else {
            panic!("{name} has none")
        };
        entries.remove(0)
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
        for ClientSetup { name, .. } in
            user.clients.list().into_iter().filter(|setup| !setup.files.is_empty())
        {
            content.iter().for_each(|content| user.write(name, content));
            assert_eq!(user.clients.add(name), Ok(Vec::new()), "{name}");
            assert_eq!(user.clients.add(name), Ok(Vec::new()), "{name}");
            assert_eq!(user.entry(name), user.clients.launch, "{name}");
            assert_eq!(user.setup(name).state, State::Added, "{name}");
            assert!(user.clients.remove(name).unwrap()[0].exists(), "{name}");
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
        let backup = user.clients.add(name).unwrap().remove(0);
        assert!(fs::read_to_string(backup).unwrap() == original);
        assert_eq!(user.entry(name), user.clients.launch);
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
        assert_eq!(json!(user.entry(name)), expected);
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

#[test]
fn a_client_with_no_entry_or_one_that_is_switched_off_starts_nothing() {
    let cases = [
        ("Cursor", "{}", "还没有墨线"),
        ("Cursor", r#"{"mcpServers": {"inkline": {"command": "x", "disabled": true}}}"#, "停用"),
        ("Codex", "[mcp_servers.inkline]\ncommand = 'x'\nenabled = false\n", "停用"),
        (
            "DSH",
            "- insert:\n    - id: mcp-inkline\n      disabled: true\n      config: {command: x}\n",
            "停用",
        ),
    ];
    for (name, content, cause) in cases {
        let user = User::new();
        user.write(name, content);
        let message = user.clients.started_by(name).err().unwrap().message;
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn each_edition_of_a_client_that_is_in_use_gets_the_entry() {
    let user = User::new();
    let [usual, other] = ["config/Claude", "local/Claude-3p"].map(|folder| user.folder.path().join(folder));
    fs::create_dir_all(&other).unwrap();
    user.clients.add("Claude Desktop").unwrap();
    assert!(user.setup("Claude Desktop").installed && !usual.exists());
    fs::create_dir_all(&usual).unwrap();
    assert_eq!(user.setup("Claude Desktop").state, State::Outdated);
    assert!(user.clients.started_by("Claude Desktop").is_err());
    user.clients.add("Claude Desktop").unwrap();
    assert!([usual, other].iter().all(|folder| folder.join("claude_desktop_config.json").exists()));
    assert_eq!(user.clients.remove("Claude Desktop").unwrap().len(), 2);
}

#[test]
fn every_agent_takes_the_skill_once_and_gives_it_back() {
    let user = User::new();
    let state = |name| user.setup(name).skill.unwrap().state;
    for ClientSetup { name, .. } in user.clients.list().into_iter().filter(|setup| setup.skill.is_some()) {
        assert_eq!(state(name), State::Absent, "{name}");
        user.clients.add_skill(name).unwrap();
        assert_eq!(user.clients.add_skill(name), Ok(Vec::new()), "{name}");
        assert_eq!(state(name), State::Added, "{name}");
        user.clients.remove_skill(name).unwrap();
        assert_eq!(state(name), State::Absent, "{name}");
    }
    assert_eq!(fs::read_dir(user.folder.path().join(".claude/skills")).unwrap().count(), 0);
}

#[test]
fn a_hook_joins_the_users_own_and_leaves_them_as_they_were() {
    let own = r#"{ "matcher": "Bash", "hooks": [{ "type": "command", "command": "lint check --hook" }] }"#;
    let originals = [
        "{\n  // 我的\n  \"theme\": \"dark\"\n}\n".to_owned(),
        format!("{{\n  \"hooks\": {{\n    \"Stop\": [{own}]\n  }}\n}}\n"),
        format!("{{\r\n  \"hooks\": {{\r\n    \"PostToolUse\": [\r\n      {own}\r\n    ]\r\n  }}\r\n}}\r\n"),
    ];
    for original in originals {
        let mut user = User::new();
        let settings = user.folder.path().join(".claude/settings.json");
        fs::create_dir_all(settings.parent().unwrap()).unwrap();
        fs::write(&settings, &original).unwrap();
        let backups = user.clients.add_skill("Claude Code").unwrap();
        assert_eq!(fs::read_to_string(&backups[0]).unwrap(), original);
        user.clients.launch.command = "/opt/inkline-mcp".into();
        assert_eq!(user.setup("Claude Code").skill.unwrap().state, State::Outdated);
        user.clients.add_skill("Claude Code").unwrap();
        assert_eq!(fs::read_to_string(&settings).unwrap().matches("inkline-mcp").count(), 1);
        user.clients.remove_skill("Claude Code").unwrap();
        assert_eq!(fs::read_to_string(&settings).unwrap(), original);
    }
}

#[test]
fn a_skill_is_not_installed_beside_broken_settings_and_an_edited_one_is_kept() {
    let user = User::new();
    let skill = user.folder.path().join(".gemini/skills/inkline/SKILL.md");
    user.write("Gemini CLI", r#"{"hooks": {"AfterTool": {}}}"#);
    assert!(user.clients.add_skill("Gemini CLI").unwrap_err().message.contains("AfterTool"));
    assert!(!skill.exists());
    user.write("Gemini CLI", "{}");
    user.clients.add_skill("Gemini CLI").unwrap();
    fs::write(&skill, "我改过的").unwrap();
    let backups = user.clients.remove_skill("Gemini CLI").unwrap();
    assert_eq!(fs::read_to_string(&backups[1]).unwrap(), "我改过的");
    assert!(!skill.exists());
}
