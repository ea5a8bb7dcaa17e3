//! `setup` edits files that are someone else's, so most of this is about what it leaves alone.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Repo, assert_has};

const EVERY_HOST: [&str; 7] = ["setup", "claude", "codex", "gemini", "cursor", "copilot", "vscode"];
const SKILL: &str = ".agents/skills/arkaik/SKILL.md";

/// Settings as people keep them: comments, CRLF, tabs, trailing commas, a byte order mark, no final
/// line break, and other servers and hooks.
const LIVED_IN: [(&str, &str); 8] = [
    (".mcp.json", "{\r\n\t\"mcpServers\": {\r\n\t\t\"db\": {\"command\": \"db\"}\r\n\t}\r\n}\r\n"),
    (
        ".claude/settings.json",
        "{\n    \"model\": \"opus\",\n    \"hooks\": {\n        \"Stop\": [\n            {\"hooks\": [{\"type\": \"command\", \"command\": \"say done\"}]}\n        ]\n    }\n}",
    ),
    (
        ".codex/config.toml",
        "# Ours\r\nmodel = 'gpt'   # aligned\r\n\r\n[mcp_servers.db]\r\ncommand = \"db\"\r\n\r\n# The end\r\n",
    ),
    (".codex/hooks.json", "{\n  \"description\": \"Team hooks\"\n}\n"),
    (
        ".gemini/settings.json",
        "// Shared\n{\n  \"ui\": {\"theme\": \"dark\"}, // at night\n  /* servers */\n  \"mcpServers\": {\n    \"db\": {\"command\": \"db\"} // the last\n  }\n}\n",
    ),
    (".cursor/mcp.json", "\u{feff}{\n  \"mcpServers\": {\n    \"db\": {\"url\": \"x\"}\n  }\n}\n"),
    (
        ".cursor/hooks.json",
        "{\n  \"version\": 1,\n  \"hooks\": {\n    \"stop\": [\n      {\"command\": \"say\"}\n    ]\n  }\n}\n",
    ),
    (
        ".vscode/mcp.json",
        "{\r\n  \"inputs\": [],\r\n  \"servers\": {\r\n    // None yet\r\n    \"db\": {\"command\": \"db\",},\r\n  },\r\n}",
    ),
];

/// Runs the program with itself on the PATH, and its caches out of the user's way.
fn run(repo: &Repo, arguments: &[&str]) -> (i32, String, String) {
    let ours = Path::new(env!("CARGO_BIN_EXE_arkaik-mcp")).parent().unwrap().to_owned();
    let inherited = std::env::var_os("PATH").unwrap_or_default();
    let path = std::env::join_paths([ours].into_iter().chain(std::env::split_paths(&inherited)));
    let mut command = repo.command(arguments);
    command.env("PATH", path.unwrap());
    command.env("XDG_CACHE_HOME", repo.path(".cache")).env("LOCALAPPDATA", repo.path(".cache"));
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[track_caller]
fn succeed(repo: &Repo, arguments: &[&str]) -> String {
    let (code, said, complaint) = run(repo, arguments);
    assert_eq!((code, complaint.as_str()), (0, ""), "{said}");
    said
}

fn texts(repo: &Repo) -> BTreeMap<String, String> {
    let files = repo.files().into_iter().filter(|(name, _)| !name.starts_with(".cache/"));
    files.map(|(name, bytes)| (name, String::from_utf8_lossy(&bytes).into_owned())).collect()
}

fn settings(repo: &Repo, name: &str) -> Value {
    repo.read(name).parse().unwrap()
}

fn with_files(files: &[(&str, &str)]) -> Repo {
    let repo = Repo::example();
    files.iter().for_each(|(name, text)| repo.write(name, text));
    repo
}

#[test]
fn each_host_gets_its_server_its_hooks_and_the_skill_in_its_own_format() {
    let repo = Repo::example();

    succeed(&repo, &EVERY_HOST);

    let plugin =
        include_str!(concat!(env!("OUT_DIR"), "/generated/checked-in/plugin/hooks/hooks.json"));
    assert_eq!(settings(&repo, ".claude/settings.json"), plugin.parse::<Value>().unwrap());
    assert!(!plugin.contains("||"), "PowerShell 5.1 has no such operator");
    assert_eq!(
        settings(&repo, ".mcp.json"),
        json!({"mcpServers": {"arkaik": {"command": "arkaik-mcp", "args": []}}})
    );
    let codex = repo.read(".codex/config.toml");
    assert!(codex.starts_with("[mcp_servers.arkaik]\ncommand = \"arkaik-mcp\"\n"), "{codex}");
    for name in ["ARKAIK_TOKEN", "ARKAIK_URL", "ARKAIK_PROJECT", "HTTPS_PROXY", "SSL_CERT_FILE"] {
        assert_has(&codex, &format!("\"{name}\""));
    }
    let gemini = settings(&repo, ".gemini/settings.json");
    assert_eq!(gemini["mcpServers"]["arkaik"]["env"], json!({"ARKAIK_TOKEN": "$ARKAIK_TOKEN"}));
    assert_eq!(gemini["hooks"]["AfterAgent"][0]["hooks"][0]["timeout"], 30_000);
    let cursor = settings(&repo, ".cursor/hooks.json");
    assert_eq!(cursor["version"], 1);
    assert_eq!(cursor["hooks"]["stop"], json!([{"command": "arkaik-mcp hook", "timeout": 30}]));
    assert_eq!(settings(&repo, ".vscode/mcp.json")["servers"]["arkaik"]["type"], "stdio");
    assert!(repo.read(SKILL).starts_with("---\nname: arkaik\n"));
    assert_eq!(repo.read(".claude/skills/arkaik/SKILL.md"), repo.read(SKILL));
    let folder = repo.path("").file_name().unwrap().to_string_lossy().into_owned();
    for (name, text) in texts(&repo) {
        assert!(!text.contains(&folder), "{name} holds a path of this machine");
    }
}

#[test]
fn a_second_run_changes_nothing_and_removal_gives_back_the_same_bytes() {
    let sparse = [
        (".mcp.json", r#"{"mcpServers":{"db":{"command":"db"}}}"#),
        (".claude/settings.json", "{ \"hooks\": { \"Stop\": [] } }"),
        (".codex/config.toml", "model = \"gpt\""),
        (".codex/hooks.json", ""),
        (".gemini/settings.json", "{}\n"),
        (".cursor/hooks.json", "{\"version\": 1}"),
        (".vscode/mcp.json", "// Nothing yet\n"),
    ];
    for files in [&LIVED_IN[..], &sparse, &[]] {
        let repo = with_files(files);
        let before = texts(&repo);

        succeed(&repo, &EVERY_HOST);
        let connected = texts(&repo);
        for (name, _) in files {
            assert_has(&connected[*name], "arkaik-mcp");
        }
        assert_has(&succeed(&repo, &EVERY_HOST), "Nothing to change.");
        assert_eq!(texts(&repo), connected);

        succeed(&repo, &["setup", "--remove"]);
        assert_eq!(texts(&repo), before);
        assert!(!repo.path(".agents").exists());
    }
}

#[test]
fn comments_and_line_endings_stay_and_a_teammate_can_remove_our_entries_too() {
    let repo = with_files(&LIVED_IN);

    succeed(&repo, &EVERY_HOST);

    assert_has(&repo.read(".gemini/settings.json"), "\"db\": {\"command\": \"db\"}, // the last\n");
    for name in [".mcp.json", ".codex/config.toml", ".vscode/mcp.json"] {
        assert!(!repo.read(name).replace("\r\n", "").contains('\n'), "{name} has a bare LF");
    }
    // A teammate's clone has the files, but not our record of what was there before.
    fs::remove_dir_all(repo.path(".cache")).unwrap();
    succeed(&repo, &["setup", "--remove"]);
    for (name, text) in LIVED_IN {
        assert_eq!(repo.read(name), text);
    }
}

#[test]
fn removal_keeps_what_was_edited_since() {
    let repo = with_files(&[(".gemini/settings.json", "{}")]);
    succeed(&repo, &["setup", "gemini", "codex"]);
    let gemini = repo.read(".gemini/settings.json");
    repo.write(".gemini/settings.json", gemini.replacen('{', "{\n  \"ui\": 1,", 1));
    let codex = repo.read(".codex/config.toml");
    repo.write(".codex/config.toml", format!("# Above\n{codex}\n# Below\n[tui]\n"));
    repo.write(SKILL, repo.read(SKILL) + "Our own rule.\n");

    let said = succeed(&repo, &["setup", "--remove"]);

    assert_eq!(settings(&repo, ".gemini/settings.json"), json!({"ui": 1}));
    assert_eq!(repo.read(".codex/config.toml"), "# Above\n\n# Below\n[tui]\n");
    assert_has(&repo.read(SKILL), "Our own rule.");
    assert_has(&said, &format!("Kept your own version of the skill in {SKILL}"));
}

#[test]
fn a_file_that_cannot_take_our_entry_is_named_and_left_alone() {
    let node_server = r#"{"mcpServers": {"arkaik": {"command": "npx", "args": ["arkaik-mcp"]}}}"#;
    let cases: [(&str, &str, &[u8], &str); 8] = [
        ("claude", ".mcp.json", b"{\n\"a\": 1\n\"b\": 2}", "not valid JSON"),
        ("claude", ".mcp.json", b"[]", "must hold a JSON object"),
        ("claude", ".mcp.json", b"{\"mcpServers\": []}", "`mcpServers` must be an object"),
        ("claude", ".mcp.json", node_server.as_bytes(), "starts `npx`"),
        ("claude", ".claude/settings.json", b"{\"hooks\": {}, \"hooks\": {}}", "twice"),
        ("gemini", ".gemini/settings.json", b"{\"a\": \"\xff\"}", "not UTF-8"),
        ("codex", ".codex/config.toml", b"a = 1\n[broken\n", "line 2"),
        ("codex", ".codex/config.toml", b"mcp_servers = {}\n", "`mcp_servers` is not a table"),
    ];
    for (host, name, bytes, reason) in cases {
        let repo = Repo::example();
        repo.write(name, bytes);

        let (code, _, complaint) = run(&repo, &["setup", host, "vscode"]);

        assert_eq!(code, 1, "{reason}");
        assert_has(&complaint, &format!("{name} was left alone"));
        assert_has(&complaint, reason);
        assert_eq!(repo.files()[name], bytes);
        assert_has(&repo.read(".vscode/mcp.json"), "arkaik-mcp");
    }
}

#[test]
fn an_entry_or_a_skill_that_someone_wrote_is_neither_replaced_nor_removed() {
    let own = [
        (
            ".mcp.json",
            r#"{"mcpServers": {"arkaik": {"command": "arkaik-mcp", "args": ["--read-only"]}}}"#,
        ),
        (".claude/skills/arkaik/SKILL.md", "Another skill of this name.\n"),
    ];
    let repo = with_files(&own);

    for arguments in [&["setup", "claude"][..], &["setup", "claude", "--remove"]] {
        let said = succeed(&repo, arguments);

        assert_has(&said, "Kept your own version of the server entry in .mcp.json");
        own.iter().for_each(|(name, text)| assert_eq!(repo.read(name), *text));
    }
}

#[test]
fn what_the_last_release_wrote_is_upgraded_or_removed() {
    let [fresh, upgraded, removed] = [(); 3].map(|()| with_files(&LIVED_IN));
    let before = texts(&fresh);
    succeed(&fresh, &EVERY_HOST);
    for repo in [&upgraded, &removed] {
        succeed(repo, &EVERY_HOST);
        let (hooks, codex) = (".claude/settings.json", ".codex/config.toml");
        repo.write(hooks, repo.read(hooks).replace("hook; exit 0", "hook || true"));
        repo.write(codex, repo.read(codex).replace(", \"XDG_CONFIG_HOME\"", ""));
        assert_has(&succeed(repo, &["doctor"]), "out of date in .claude/settings.json");
    }

    succeed(&upgraded, &EVERY_HOST);
    succeed(&removed, &["setup", "--remove"]);

    assert_eq!(texts(&upgraded), texts(&fresh));
    assert_eq!(texts(&removed), before);
}

#[test]
fn copilot_shares_claude_codes_files_so_either_name_adds_or_removes_them() {
    let repo = Repo::example();
    let before = texts(&repo);

    succeed(&repo, &["setup", "copilot"]);
    assert_has(&succeed(&repo, &["setup", "claude"]), "Nothing to change.");
    succeed(&repo, &["setup", "--remove", "claude"]);

    assert_eq!(texts(&repo), before);
}

#[test]
fn a_shared_skill_stays_until_its_last_host_goes() {
    let repo = Repo::example();
    succeed(&repo, &["setup", "codex", "gemini"]);

    succeed(&repo, &["setup", "--remove", "codex"]);
    assert!(repo.path(SKILL).exists() && !repo.path(".codex").exists());

    succeed(&repo, &["setup", "--remove", "gemini"]);
    assert!(!repo.path(SKILL).exists());
}

#[test]
fn without_a_name_it_takes_the_hosts_that_the_repository_shows_signs_of() {
    let repo = Repo::example();
    let (code, _, complaint) = run(&repo, &["setup"]);
    assert_eq!(code, 1);
    assert_has(&complaint, "claude, codex, gemini, cursor, copilot, vscode");
    repo.write("CLAUDE.md", "");
    fs::create_dir(repo.path(".cursor")).unwrap();

    succeed(&repo, &["setup"]);

    assert_has(&succeed(&repo, &["doctor"]), "hosts: Set up for Claude Code, Cursor, Copilot CLI.");
    succeed(&repo, &["setup", "--remove"]);
    assert!(repo.path(".cursor").is_dir() && !repo.path(".claude").exists());
    assert_has(&succeed(&repo, &["doctor"]), "hosts: None is set up");
}

#[test]
fn a_dry_run_shows_the_lines_and_writes_nothing() {
    let repo = with_files(&LIVED_IN);
    let before = repo.files();

    let said = succeed(&repo, &["setup", "codex", "--dry-run"]);

    assert_has(&said, "Would write the server entry to .codex/config.toml");
    assert_has(&said, "\n+[mcp_servers.arkaik]\n");
    assert_eq!(repo.files(), before);
    assert_eq!(run(&repo, &["setup", "codex", "--read-only"]).0, 1);
    assert_eq!(repo.files(), before);
}

#[test]
fn running_it_again_restores_a_lost_part_and_follows_a_link_to_a_hosted_project() {
    let repo = Repo::example();
    succeed(&repo, &["setup", "cursor"]);
    assert_has(&repo.read(".cursor/mcp.json"), "${workspaceFolder}/docs/arkaik/bundle.json");
    fs::remove_file(repo.path(".cursor/hooks.json")).unwrap();
    assert_has(&succeed(&repo, &["doctor"]), "incomplete or out of date in .cursor/hooks.json");
    repo.write("docs/arkaik/arkaik.json", r#"{"project_id": "p1"}"#);

    assert_has(&succeed(&repo, &["setup", "cursor"]), "Export ARKAIK_TOKEN");

    let entry = &settings(&repo, ".cursor/mcp.json")["mcpServers"]["arkaik"];
    assert_eq!(entry["args"], Value::Null);
    assert_eq!(entry["env"]["ARKAIK_TOKEN"], "${env:ARKAIK_TOKEN}");
}

#[test]
fn it_registers_the_merge_driver_and_takes_out_only_one_that_it_registered() {
    for is_registered_already in [false, true] {
        let repo = Repo::example();
        repo.git(&["init"]);
        if is_registered_already {
            succeed(&repo, &["doctor", "--fix"]);
        }
        let before = texts(&repo);

        succeed(&repo, &["setup", "claude"]);
        assert_has(&repo.git(&["config", "merge.arkaik.driver"]), "merge %O %A %B");
        succeed(&repo, &["setup", "--remove"]);

        assert_eq!(texts(&repo), before);
    }
}

#[test]
fn it_warns_when_the_path_does_not_lead_to_this_program() {
    let (repo, empty) = (Repo::example(), Repo::blank());
    let mut command = repo.command(&["setup", "claude"]);

    let output = command.env("PATH", empty.path("")).env("XDG_CACHE_HOME", empty.path("")).output();

    let output = output.unwrap();
    assert!(output.status.success());
    assert_has(&String::from_utf8_lossy(&output.stderr), "warning: Hosts start `arkaik-mcp`");
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_inside_the_project_and_never_out_of_it() {
    let (repo, home) = (Repo::example(), Repo::blank());
    fs::create_dir_all(repo.path(".agents/skills")).unwrap();
    fs::create_dir(repo.path(".claude")).unwrap();
    std::os::unix::fs::symlink("../.agents/skills", repo.path(".claude/skills")).unwrap();
    std::os::unix::fs::symlink(home.path(""), repo.path(".codex")).unwrap();

    let (code, _, complaint) = run(&repo, &["setup", "claude", "codex"]);

    assert_eq!(code, 1);
    assert_has(&complaint, ".codex is a symlink");
    assert!(home.files().is_empty());
    assert!(repo.path(".claude/skills").is_symlink() && repo.path(SKILL).is_file());
}

#[test]
fn it_names_the_files_that_git_ignores() {
    let repo = Repo::tracked();
    repo.write(".gitignore", ".claude/\n");
    let said = succeed(&repo, &["setup", "claude"]);
    let line = said.lines().find(|line| line.starts_with("Git ignores")).unwrap();
    assert_has(line, ".claude/settings.json");
    assert!(line.contains("teammates won't get") && !line.contains(".mcp.json"), "{line}");
    assert!(!succeed(&repo, &["setup", "gemini"]).contains("Git ignores"));
}
