//! `show`, `find`, `log` and `pack`. The manual's page on the command line has their transcripts.

use serde_json::{Value, json};

use crate::support::maps::{bundle, items, node};
use crate::support::{Repo, assert_has, each};

#[test]
fn find_and_log_list_what_the_tools_do() {
    let repo = Repo::example();
    let listed =
        repo.serve().call("list_nodes", json!({"query": "unlock bikes", "species": "acceptance"}));
    let (_, table, _) = repo.run(&["find", "unlock", "bikes", "--species", "acceptance"]);
    let ids: Vec<_> = table.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(!ids.is_empty() && ids == each(&listed["nodes"], "id"), "{table}");

    let by_nobody = repo.run(&["call", "get_history", "--actor", "nobody"]).1;
    assert!(
        by_nobody.starts_with(r#"{"total":0"#)
            && repo.run(&["log", "--actor", "nobody"]).1 == "No event matches.\n"
    );

    let history = repo.serve().call("get_history", json!({"type": "release"}));
    let (_, log, _) = repo.run(&["log", "--type", "release"]);
    assert_eq!(log.lines().count(), items(&history["events"]).len());
    assert_has(
        log.lines().next().unwrap(),
        &format!("Released {}", each(&history["events"], "version")[0]),
    );
}

#[test]
fn find_says_when_no_path_could_have_matched() {
    let (_, said, _) = Repo::example().run(&["find", "--paths", "src"]);
    assert_has(&said, "No node is linked to code yet");
}

#[test]
fn show_takes_an_id_or_words_but_never_guesses_at_a_mistyped_id() {
    let repo = Repo::holding(&bundle(
        [node("V-cart", json!({"title": "Shopping \u{1b}[31mbasket"}))],
        &[],
    ));
    for words in [&["show", "v-cart"][..], &["show", "my", "shopping"]] {
        let (code, shown, _) = repo.run(words);
        assert!(code == 0 && shown.contains("V-cart") && !shown.contains('\u{1b}'), "{shown}");
    }
    let (code, _, complaint) = repo.run(&["show", "V-carts"]);
    assert!(code == 1 && complaint.contains("Nearest: V-cart"), "{complaint}");
}

#[test]
fn an_agent_gets_the_same_picture_of_a_flow_as_the_command_prints() {
    let repo = Repo::example();
    let mut server = repo.serve();
    let flow = server.call("list_nodes", json!({"species": "flow"}))["nodes"][0]["id"].take();
    let chart = server.call("get_node", json!({"node_id": flow, "format": "mermaid"}));
    let drawn = |flags: &[&str]| {
        repo.run(&[&["diagram", flow.as_str().unwrap(), "--bare"], flags].concat()).1
    };
    assert_eq!(chart["mermaid"], drawn(&[]));
    assert!(
        drawn(&[]).starts_with("flowchart TD") && drawn(&["--trace"]).starts_with("flowchart LR")
    );
}

#[test]
fn a_pack_is_a_valid_map_by_itself_and_never_replaces_the_maps_files() {
    let repo = Repo::example();
    let before = repo.files();
    for own in [
        Repo::BUNDLE,
        Repo::JOURNAL,
        "docs/arkaik/../arkaik/bundle.json",
        "docs/quality/profile.json",
    ] {
        assert_has(&repo.run(&["pack", "-o", own]).2, "never replaces");
    }
    assert_eq!(repo.files(), before);

    assert_eq!(repo.run(&["pack", "-o", "out/packed.json"]).0, 0);
    let packed: Value = repo.read("out/packed.json").parse().unwrap();
    assert_eq!(items(&packed["journal"]).len(), repo.journal().len());
    assert_eq!(
        repo.serve().call("kritik_matrix", json!({"current": true}))["assessment_count"],
        items(&packed["quality"]["assessments"]).len()
    );
    assert_has(&repo.run(&["validate", "--bundle", "out/packed.json"]).1, "The map is valid");
    assert_eq!(repo.run(&["pack"]).1, repo.read("out/packed.json"));
}
