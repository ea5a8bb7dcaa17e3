//! The server follows its client's roots into another worktree, and nowhere else.

use serde_json::{Value, json};

use crate::support::{Repo, Server, assert_has};

const SIDE: &str = "trees/side é";
const CHANGED: &str = r#"{"jsonrpc":"2.0","method":"notifications/roots/list_changed"}"#;

fn with_worktree() -> Repo {
    let repo = Repo::tracked();
    repo.git(&["worktree", "add", "-b", "side", SIDE]);
    repo
}

fn roots(repo: &Repo, folders: &[&str]) -> Value {
    let uri = |folder: &&str| {
        let path = repo.path(folder).display().to_string().replace('\\', "/");
        let path = path.trim_start_matches('/').replace(' ', "%20").replace('é', "%C3%A9");
        json!({"uri": format!("file:///{path}")})
    };
    json!({"roots": folders.iter().map(uri).collect::<Value>()})
}

fn shake_hands(command: &mut std::process::Command) -> Server {
    let mut server = Server::spawn(command);
    server.request("initialize", json!({"capabilities": {"roots": {"listChanged": true}}}));
    server
}

fn idea(title: &str) -> Value {
    json!({"name": "propose_idea", "arguments": {"title": title}})
}

/// Files an idea, and gives `response` to the request for the roots that comes first.
#[track_caller]
fn propose(server: &mut Server, title: &str, mut response: Value) -> Value {
    server.send("tools/call", idea(title));
    let request = server.receive().unwrap();
    assert_eq!(request["method"], "roots/list");
    (response["jsonrpc"], response["id"]) = (json!("2.0"), request["id"].clone());
    server.send_line(response.to_string());
    server.receive().unwrap()["result"].take()
}

/// The titles of the ideas that the tests have filed below a folder.
fn filed(repo: &Repo, folder: &str) -> Vec<String> {
    let journal = std::fs::read_to_string(repo.path(folder).join(Repo::JOURNAL)).unwrap();
    let events = journal.lines().map(|line| line.parse::<Value>().unwrap());
    let titles = events.filter_map(|event| Some(event["title"].as_str()?.to_owned()));
    titles.filter(|title| title.len() == 1).collect()
}

#[test]
fn after_a_handshake_it_follows_the_roots_there_and_back() {
    let repo = with_worktree();
    let mut server = shake_hands(repo.command(&[]).env("CLAUDE_PROJECT_DIR", repo.path("")));

    propose(&mut server, "1", json!({"result": roots(&repo, &[""])}));
    server.send_line(CHANGED);
    propose(&mut server, "2", json!({"result": roots(&repo, &[SIDE])}));
    propose(&mut server, "3", json!({"result": roots(&repo, &[SIDE])}));
    // Claude Code moves without a notification.
    propose(&mut server, "4", json!({"result": roots(&repo, &[""])}));

    assert_eq!([filed(&repo, ""), filed(&repo, SIDE)], [["1", "4"], ["2", "3"]]);
}

#[test]
fn a_stateless_client_is_asked_through_input_required() {
    let repo = with_worktree();
    let mut server = Server::spawn(&mut repo.command(&[]));
    let mut call = idea("1");
    call["_meta"] = json!({"io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {"roots": {}}});

    let asked = server.request("tools/call", call.clone())["result"].take();
    assert_eq!(asked["resultType"], "input_required");
    assert_eq!(asked["inputRequests"], json!({"roots": {"method": "roots/list"}}));
    call["requestState"] = asked["requestState"].clone();
    assert_eq!(server.request("tools/call", call.clone())["result"]["isError"], true);
    call["inputResponses"] = json!({"roots": roots(&repo, &[SIDE])});
    assert_eq!(server.request("tools/call", call)["result"]["resultType"], "complete");

    assert_eq!([filed(&repo, ""), filed(&repo, SIDE)], [vec![], vec!["1"]]);
}

#[test]
fn it_stays_for_another_repository_for_its_own_among_the_roots_and_for_a_client_without_any() {
    let (repo, stranger) = (with_worktree(), Repo::tracked());
    let mut server = shake_hands(&mut repo.command(&[]));

    for (title, response) in [
        ("1", json!({"result": roots(&stranger, &[""])})),
        ("2", json!({"result": roots(&repo, &[SIDE, ""])})),
        ("3", json!({"result": {"roots": [7, {"uri": "https://example.com/%"}]}})),
        ("4", json!({"error": {"code": -32601, "message": "No roots."}})),
    ] {
        propose(&mut server, title, response);
    }

    assert_eq!(filed(&repo, ""), ["1", "2", "3", "4"]);
}

#[test]
fn nobody_is_asked_with_a_bundle_flag_or_a_single_worktree() {
    for (repo, flags) in
        [(with_worktree(), &["--bundle", Repo::BUNDLE][..]), (Repo::tracked(), &[])]
    {
        shake_hands(&mut repo.command(flags)).request("tools/call", idea("1"));

        assert_eq!(filed(&repo, ""), ["1"]);
    }
}

#[test]
fn a_packages_map_is_found_in_the_same_package_and_a_worktree_without_one_takes_no_write() {
    let repo = Repo::tracked();
    repo.git(&["worktree", "add", "trees/old"]);
    repo.write("shop/a", "");
    repo.git(&["mv", "docs", "shop"]);
    repo.git(&["commit", "-m", "Move the map"]);
    repo.git(&["worktree", "add", "-b", "side", SIDE]);
    let mut server = shake_hands(repo.command(&[]).current_dir(repo.path("shop")));

    propose(&mut server, "1", json!({"result": roots(&repo, &[SIDE])}));
    server.send_line(CHANGED);
    let refused = propose(&mut server, "2", json!({"result": roots(&repo, &["trees/old"])}));

    assert_has(&refused.to_string(), "can't be entered");
    assert_eq!([filed(&repo, "shop"), filed(&repo, &format!("{SIDE}/shop"))], [vec![], vec!["1"]]);
}

#[test]
fn a_client_that_does_not_answer_can_read_but_not_write_until_it_does() {
    let repo = with_worktree();
    let mut server = shake_hands(&mut repo.command(&[]));

    server.send("tools/call", idea("1"));
    let request = server.receive().unwrap();
    assert_has(&server.receive().unwrap().to_string(), "has not listed its roots");
    server.call("list_nodes", json!({}));
    let late = json!({"jsonrpc": "2.0", "id": request["id"], "result": roots(&repo, &[SIDE])});
    server.send_line(late.to_string());
    propose(&mut server, "2", json!({"result": roots(&repo, &[SIDE])}));

    assert_eq!([filed(&repo, ""), filed(&repo, SIDE)], [vec![], vec!["2"]]);
}

#[test]
fn cursors_entries_work_when_it_leaves_the_workspace_folder_unfilled() {
    let bundle = ["--bundle", "${workspaceFolder}/docs/arkaik/bundle.json"];
    for (flags, project) in [(&bundle[..], ""), (&[], "${workspaceFolder}")] {
        let (repo, home) = (Repo::example(), Repo::blank());
        let mut server = shake_hands(home.command(flags).env("CLAUDE_PROJECT_DIR", project));
        propose(&mut server, "1", json!({"result": roots(&repo, &["docs", ""])}));

        Server::start(&mut repo.command(flags)).request("tools/call", idea("2"));

        assert_eq!(filed(&repo, ""), ["1", "2"]);
    }
}
