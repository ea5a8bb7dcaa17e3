//! `report`, as a file: its written views and its data. `.ci/report/` has the page in a browser.

use serde_json::{Value, json};

use crate::support::maps::{bundle, event, items, node};
use crate::support::page::{between, block, details, ids_at, view, words};
use crate::support::{Repo, assert_has, each};

#[track_caller]
fn page(repo: &Repo, arguments: &[&str]) -> String {
    let (code, page, complaint) = repo.run(&[&["report", "-o", "-"], arguments].concat());
    assert_eq!((code, complaint.as_str()), (0, ""));
    page
}

fn step(id: &str) -> Value {
    json!({"type": "view", "view_id": id})
}

fn flow(id: &str, entries: Value) -> Value {
    node(id, json!({"metadata": {"playlist": {"entries": entries}}}))
}

#[test]
fn a_report_is_one_new_file_that_holds_every_node_once() {
    let repo = Repo::example();
    let before = repo.files();
    let (code, said, _) = repo.run(&["report"]);
    assert_eq!(code, 0);
    assert_has(&said, "Wrote arkaik-report.html");
    let mut after = repo.files();
    let page = String::from_utf8(after.remove("arkaik-report.html").unwrap()).unwrap();
    assert_eq!(after, before);
    let (rows, bundle) = (block(&page, "nodes"), repo.bundle());
    assert_eq!(each(&rows, "title"), each(&bundle["nodes"], "title"));
    let wallet = items(&bundle["nodes"]).iter().find(|node| node["id"] == "V-wallet").unwrap();
    assert_eq!(page.matches(wallet["description"].as_str().unwrap()).count(), 1);
}

#[test]
fn the_same_map_gives_the_same_bytes_wherever_it_lies() {
    assert!(page(&Repo::example(), &[]) == page(&Repo::example(), &[]));
}

#[test]
fn every_list_holds_what_list_nodes_answers() {
    let repo = Repo::example();
    let (page, mut server) = (page(&repo, &[]), repo.serve());
    let lists = block(&page, "lists");
    for (kind, key, filter) in [
        ("product", "ops", json!({"product": "ops"})),
        ("only", "blocked", json!({"blocked": true})),
        ("only", "parity_gap", json!({"parity_gap": true})),
        ("only", "unreachable", json!({"health": "unreachable"})),
        ("only", "without_screenshot", json!({"health": "without_screenshot"})),
        ("only", "untested", json!({"health": "untested"})),
    ] {
        let answer = server.call("list_nodes", filter);
        let list = items(&lists[kind]).iter().find(|list| list["key"] == key).unwrap();
        assert_ne!(answer["total"], 0, "{key} proves nothing");
        assert_eq!(ids_at(&page, &list["nodes"]), each(&answer["nodes"], "id"), "{key}");
    }
}

#[test]
fn the_overview_and_the_grades_are_the_tools_own() {
    let repo = Repo::example();
    let (page, mut server) = (page(&repo, &[]), repo.serve());
    let (shown, overview) = (words(view(&page, "")), server.call("get_overview", json!({})));
    assert_has(&shown, &format!("{} things are blocked", overview["blocked"]["count"]));
    assert_has(&shown, &format!("Android {} of", overview["delivery"]["views"]["android"]["live"]));
    assert_has(&shown, "1 quality finding is urgent The dock webhook accepts unsigned requests");
    let attention = words(between(view(&page, ""), "What needs attention", "</section>")[0]);
    let urgent = items(&overview["next"])[..4].iter().map(|it| it["title"].as_str().unwrap());
    let places: Vec<_> = urgent.map(|title| attention.find(title).unwrap()).collect();
    assert!(places.is_sorted(), "{attention}");
    let findings = block(&page, "findings");
    for id in each(&repo.bundle()["nodes"], "id") {
        let node = server.call("get_node", json!({"node_id": id}));
        let own = details(&page, id);
        let own = own["findings"].as_array().into_iter().flatten();
        let shown: Vec<_> = own.map(|at| &findings[at.as_u64().unwrap() as usize][0]).collect();
        assert_eq!(shown, each(&node["open_findings"], "id"), "{id}");
    }
    let cell = &server.call("kritik_matrix", json!({"current": true}))["matrix"]["SEC"]["api"];
    let grade = format!("{}* {} 1 open", cell["grade"].as_str().unwrap(), cell["score"]);
    assert_has(&words(view(&page, "quality")), &grade);
}

#[test]
fn history_has_each_release_with_what_it_shipped_and_the_backlog() {
    assert_history_is_the_changelog(&Repo::example());
    // In this one, an Android shipment waits out an iOS release.
    assert_history_is_the_changelog(&Repo::copy_of("fixtures/released/0.2/map"));
}

fn assert_history_is_the_changelog(repo: &Repo) {
    let (page, mut server) = (page(repo, &[]), repo.serve());
    for release in items(&server.call("get_changelog", json!({}))["releases"]) {
        let address = format!("history/{}", release["version"].as_str().unwrap());
        assert_has(view(&page, "history"), &format!("\"#/{address}\""));
        let shown = view(&page, &address);
        assert_has(shown, &format!("{} changes to the map", release["eventCount"]));
        let log = server.call("get_changelog", json!({"version": release["version"]}));
        let shipped: Vec<_> = between(shown, "<li><b>", "</b>").into_iter().map(words).collect();
        assert_eq!(shipped, each(&log["deliverables"], "title"));
    }
    for title in each(&server.call("get_backlog", json!({}))["items"], "title") {
        assert_has(view(&page, "history"), title);
    }
}

#[test]
fn a_nodes_history_names_no_id_and_no_field_even_of_what_is_gone() {
    let repo = Repo::holding(&bundle([], &[]));
    let mut server = repo.serve();
    for (species, title) in [("view", "Cart"), ("data-model", "Orders")] {
        server
            .call("create_node", json!({"species": species, "title": title, "platforms": ["web"]}));
    }
    let edge = json!({"source_id": "V-cart", "target_id": "DM-orders", "edge_type": "displays"});
    server.call("add_edge", edge);
    let patch = json!({"metadata": {"blocked_by": "Legal"}});
    server.call("update_node", json!({"node_id": "V-cart", "patch": patch}));
    server.call("remove_edge", json!({"edge_id": "e-V-cart-DM-orders"}));
    server.call("delete_node", json!({"node_id": "DM-orders"}));

    let page = page(&repo, &[]);
    let (events, own) = (block(&page, "events"), details(&page, "V-cart"));
    let at = |list: &str, position: &Value| &events[list][position.as_u64().unwrap() as usize];
    let sentence = |event| {
        let texts = items(at("wordings", &at("rows", event)[1])).iter();
        texts.map(|text| text.as_str().unwrap()).collect::<Vec<_>>().join("Cart")
    };
    assert_eq!(
        items(&own["timeline"]).iter().map(sentence).collect::<Vec<_>>(),
        [
            "Recorded the screen Cart",
            "Cart now shows Orders",
            "Changed the blocker of Cart",
            "Cart no longer shows Orders"
        ]
    );
}

#[test]
fn areas_are_named_by_shared_words_and_take_in_what_they_are_linked_to() {
    let titles = [
        ("V-a", "Recipe detail"),
        ("API-a", "GET /api/recipes/{userId}"),
        ("DM-a", "Recipes"),
        ("DM-b", "Ingredients"),
        ("V-b", "User settings"),
        ("API-b", "DELETE /api/users/:recipe"),
        ("DM-c", "Users"),
        ("V-c", "About"),
    ];
    let nodes = titles.map(|(id, title)| node(id, json!({"title": title})));
    let page = page(&Repo::holding(&bundle(nodes, &["API-a queries DM-b"])), &[]);
    let (groups, rows) = (block(&page, "groups"), block(&page, "nodes"));
    let area = |row: &Value| groups[row["group"].as_u64().unwrap() as usize]["name"].clone();
    assert_eq!(
        items(&rows).iter().map(area).collect::<Vec<_>>(),
        ["Recipes", "Recipes", "Recipes", "Recipes", "Users", "Users", "Users", "Other"]
    );
}

#[test]
fn the_maps_text_stays_text_in_the_markup_and_in_the_data() {
    let attack = "<!--<script></script><img src=x onerror=alert(1)>\"'";
    let refs = [
        "javascript:alert(1)",
        " javascript:alert(1)",
        "data:text/html,x",
        "HTTPS://example.com/a",
    ];
    let refs = refs.map(|url| json!({"id": url, "type": attack, "url": url, "title": attack}));
    let screenshots =
        json!({"web": "https://example.com/a.png", "ios": "data:image/png;base64,AAAA"});
    let metadata = json!({"refs": refs, "blocked_by": attack, "platformScreenshots": screenshots});
    let odd = node(
        &format!("V-{attack}"),
        json!({"status": attack, "description": attack, "metadata": metadata}),
    );
    let choice = json!({"type": "junction", "label": attack, "cases": [{"label": attack, "entries": [step(attack)]}]});
    let mut map = bundle([odd, flow("F-a", json!([choice]))], &[]);
    map["project"]["title"] = attack.into();
    let repo = Repo::holding(&map);
    let shipped = json!({"deliverable_id": attack, "title": attack, "url": "javascript:alert(1)"});
    let events = [
        event("1", "1", "deliverable.shipped", shipped),
        event("2", "2", "release.tagged", json!({"version": attack, "notes": attack})),
    ];
    repo.write_events(Repo::JOURNAL, &events);

    let page = page(&repo, &[]);
    assert_has(&page, "&lt;/script&gt;&lt;img src=x onerror=alert(1)&gt;&quot;&#39;");
    assert_eq!(block(&page, "nodes")[0]["description"], attack);
    assert_eq!(page.matches("</script>").count(), page.matches("<script type=").count());
    assert!(!page.contains("<img") && !page.contains("<!--"));
    let mut outward = between(&page, " href=\"", "\"");
    outward.retain(|address| !address.starts_with("#/") && *address != "data:,");
    assert_eq!(outward, [""; 0]);
}

#[test]
fn an_empty_map_without_a_journal_or_an_audit_says_what_to_do() {
    let page = page(&Repo::holding(&bundle([], &[])), &[]);
    assert_has(view(&page, ""), "The map is still empty");
    assert_has(view(&page, "history"), "has no history");
    assert_has(view(&page, "code"), "arkaik-mcp scan");
    assert_has(view(&page, "quality"), "arkaik-mcp profile");
    assert_has(view(&page, "changes"), "--base");
}

#[test]
fn an_invalid_map_gives_a_page_that_lists_its_errors() {
    let junk = json!({"platforms": 5, "title": [1], "metadata": {"refs": [5, {"url": 5}], "values": 5, "playlist": 5}});
    let nodes =
        [node("V-a", json!({})), node("V-a", json!({})), node("F-junk", junk), json!(5), json!({})];
    let repo = Repo::holding(&bundle(nodes, &["V-a calls API-gone", "V-a composes V-a"]));
    repo.write(Repo::JOURNAL, "not JSON\n");
    let page = page(&repo, &[]);
    assert_has(view(&page, ""), "The map is invalid");
    assert_has(view(&page, "problems"), "API-gone");
    assert_has(view(&page, "problems"), "line 1 is not JSON");
    assert_eq!(details(&page, "V-a")["dangling"], json!(["API-gone"]));

    let shapeless = self::page(&Repo::holding(&json!({"project": 5, "nodes": {}})), &[]);
    assert_has(view(&shapeless, ""), "The map is invalid");
}

#[test]
fn a_broken_quality_file_costs_only_the_grades() {
    let broken = || {
        let repo = Repo::example();
        repo.write("docs/quality/audits/2026-06/scores.json", "{");
        page(&repo, &[])
    };
    let page = broken();
    assert_has(view(&page, "quality"), "scores.json");
    assert_has(view(&page, ""), "What is live");
    assert_has(view(&page, ""), "The quality audit can’t be read");
    assert!(page == broken(), "the page names the folder that it was written in");
}

#[test]
fn a_flow_has_its_steps_in_order_with_its_branches() {
    let choice =
        json!({"type": "condition", "label": "Paid?", "if_true": [step("V-b")], "if_false": []});
    let mut nodes = ["V-a", "V-b", "V-c"].map(|id| node(id, json!({}))).to_vec();
    nodes.push(flow("F-a", json!([step("V-a"), choice, step("V-c"), step("V-gone"), 5, {"type": "flow", "flow_id": "F-a"}])));
    let page = page(&Repo::holding(&bundle(nodes, &[])), &[]);
    let choice = json!({"question": "Paid?", "branches": [["yes", [1]], ["no", []]]});
    let steps = json!([0, choice, 2, "V-gone (not in the map)", "Unreadable step", 3]);
    assert_eq!(block(&page, "flows"), json!([[3, steps]]));
}

#[test]
fn a_large_maps_dead_ends_are_drawn_as_a_group_and_listed_whole() {
    let ids: Vec<String> = (0..300).map(|n| format!("V-{n}")).collect();
    let edges: Vec<String> = ids.iter().map(|id| format!("F-all composes {id}")).collect();
    let mut nodes: Vec<Value> = ids.iter().map(|id| node(id, json!({}))).collect();
    nodes.push(flow("F-all", ids.iter().map(|id| step(id)).collect()));
    let edges: Vec<&str> = edges.iter().map(String::as_str).collect();
    let page = page(&Repo::holding(&bundle(nodes, &edges)), &[]);
    let journey = &block(&page, "maps")[0];
    assert_eq!(["cards", "lines"].map(|key| items(&journey["drawing"][key]).len()), [2, 1]);
    assert_eq!(ids_at(&page, &journey["drawing"]["cards"][1]["holds"]), ids);
    assert_eq!(ids_at(&page, &journey["layers"][0]), ["F-all"]);
    assert_eq!(ids_at(&page, &journey["layers"][1]), ids);
    assert_eq!(items(&block(&page, "flows")[0][1]).len(), 300);
}

/// The example in git, with a table that a rule finds, and a view whose folder is linked.
fn with_code() -> Repo {
    let repo = Repo::tracked();
    repo.write("db/schema.sql", "-- Money\ncreate table payment;\n");
    repo.write("app/[id] home/page.tsx", "");
    let rule = json!({"id": "tables", "species": "data-model", "paths": ["db/*.sql"], "pattern": "create table (\\w+)"});
    let mut server = repo.serve();
    server.call("update_project", json!({"code_rules": [rule]}));
    server.call(
        "update_node",
        json!({"node_id": "V-home", "patch": {"metadata": {"code_paths": ["app"]}}}),
    );
    repo.commit();
    repo
}

#[test]
fn a_nodes_code_is_a_link_where_the_remote_is_known_and_never_holds_its_token() {
    let repo = with_code();
    repo.write("db/[id] more.sql", "create table coupons;\n");
    let unlinked = page(&repo, &[]);
    assert_has(view(&unlinked, "code"), "<span><code>db/<wbr>[id] more.sql:1</code></span>");
    assert_eq!(
        details(&unlinked, "DM-payment")["code"],
        json!([{"path": "db/schema.sql", "line": 2}])
    );
    repo.git(&["remote", "add", "origin", "https://user:hunter2@github.com/example/spoke.git"]);
    let page = page(&repo, &[]);
    let root = format!(
        "https://github.com/example/spoke/blob/{}",
        repo.git(&["rev-parse", "HEAD"]).trim()
    );
    assert_eq!(block(&page, "online"), json!({"root": root, "before_line": "#L"}));
    assert_has(view(&page, "code"), &format!("\"{root}/db/%5Bid%5D%20more.sql#L1\""));
    assert!(!page.contains("hunter2"));
}

#[test]
fn every_spelling_of_a_remote_gives_the_same_links() {
    let repo = with_code();
    for (remote, root) in [
        ("ssh://git@github.com:22/o/r", "https://github.com/o/r/blob/"),
        ("ssh://git@ssh.github.com:443/o/r.git", "https://github.com/o/r/blob/"),
        ("https://GitHub.com:443/o/r.git/", "https://github.com/o/r/blob/"),
        ("git@github.com:/o/r.git", "https://github.com/o/r/blob/"),
        ("git@github.com:22/r.git", "https://github.com/22/r/blob/"),
        ("ssh://git@altssh.gitlab.com:443/o/team/r", "https://gitlab.com/o/team/r/-/blob/"),
        ("https://other.invalid/@github.com/o/r", "null"),
    ] {
        repo.git(&["config", "remote.origin.url", remote]);
        assert_has(&block(&page(&repo, &[]), "online").to_string(), root);
    }
}

#[test]
fn a_base_shows_what_changed_in_the_map_and_in_the_code() {
    let repo = with_code();
    repo.write("db/more.sql", "create table coupons;\n");
    let patch = json!({"status": "releasing", "metadata": {"limits": {"daily": 25}}});
    repo.serve().call("update_node", json!({"node_id": "V-wallet", "patch": patch}));
    let page = page(&repo, &["--base", "main"]);
    let changes = words(view(&page, "changes"));
    assert_has(&changes, "In the code, but not on the map 1 The table coupons db/more.sql:1");
    assert_has(&changes, "1 edited");
    assert_has(&changes, "The screen Wallet Moved from development to releasing. Limits daily 25");
    assert!(!page.contains("serde_json"));
    assert_has(&words(view(&page, "")), "1 place where the map and the code disagree");

    let (code, _, complaint) = repo.run(&["report", "--base", "no-such-branch"]);
    assert_eq!(code, 1);
    assert_has(&complaint, "no-such-branch");
    assert!(!repo.path("arkaik-report.html").exists());
}

#[test]
fn at_a_revision_the_report_is_of_the_map_as_it_was() {
    let repo = Repo::tracked();
    repo.serve().call("update_node", json!({"node_id": "V-wallet", "patch": {"title": "Purse"}}));
    let page = page(&repo, &["--at", "main"]);
    assert!(each(&block(&page, "nodes"), "title").contains(&"Wallet") && !page.contains("Purse"));
    assert_has(&page, "from the map at <code>main</code>");
}

#[test]
fn the_output_never_replaces_a_file_of_the_map() {
    let repo = Repo::example();
    repo.write("map.txt", repo.read(Repo::BUNDLE));
    let before = repo.files();
    for output in [
        Repo::BUNDLE,
        "docs/quality/../arkaik/journal.jsonl",
        "docs/quality/profile.json",
        "docs/arkaik/journal/archive-1.jsonl",
        "./map.txt",
    ] {
        let (code, _, complaint) = repo.run(&["--bundle", "map.txt", "report", "-o", output]);
        assert_eq!(code, 1, "{output}");
        assert_has(&complaint, "never replaces");
    }
    assert_eq!(repo.files(), before);
}

#[cfg(unix)]
#[test]
fn a_symlink_to_the_bundle_is_refused_too() {
    let repo = Repo::example();
    std::os::unix::fs::symlink(repo.path(Repo::BUNDLE), repo.path("link.html")).unwrap();
    let before = repo.files();
    assert_has(&repo.run(&["report", "-o", "link.html"]).2, "never replaces");
    assert_eq!(repo.files(), before);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_half_way_leaves_the_old_file_and_no_other() {
    let repo = Repo::example();
    repo.write("report.html", "yesterday's");
    let before = repo.files();
    // With the signal ignored, a write past the size limit fails as it does on a full disk.
    let script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" report -o report.html";
    let mut shell = crate::support::isolated("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_arkaik-mcp")]).current_dir(repo.path(""));
    let output = shell.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_has(&String::from_utf8_lossy(&output.stderr), "Can't write report.html");
    assert_eq!(repo.files(), before);
}

#[cfg(target_os = "linux")]
#[test]
fn open_says_so_where_no_browser_can_be_started() {
    let repo = Repo::example();
    let output = repo
        .command(&["report", "-o", "site/map.html", "--open"])
        .env("PATH", repo.path("no-programs"))
        .output()
        .unwrap();
    assert!(output.status.success() && repo.path("site/map.html").exists());
    assert_has(&String::from_utf8_lossy(&output.stderr), "Open site/map.html yourself");
}

#[test]
fn no_area_is_named_after_a_prefix_of_all_tables() {
    let table = |n: usize| {
        node(&format!("DM-{n}"), json!({"title": format!("Sys {} {n}", ["role", "post"][n % 2])}))
    };
    let route = |n: usize| {
        node(&format!("API-{n}"), json!({"title": format!("GET /{}/{n}", ["role", "post"][n % 2])}))
    };
    let nodes = (0..20).map(table).chain((0..20).map(route));
    let groups = block(&page(&Repo::holding(&bundle(nodes, &[])), &[]), "groups");
    assert!(items(&groups).iter().any(|it| it["name"] == "Role"));
    assert!(items(&groups).iter().all(|it| it["name"] != "Sys"), "{groups}");
}
