//! `report`, as a file, and a flow's playlist as a chart. `.ci/report.test.mjs` has the page in a browser.

use serde_json::{Value, json};

use crate::support::maps::{bundle, event, items, node, playing};
use crate::support::{Repo, assert_has, each};

#[track_caller]
fn page(repo: &Repo, arguments: &[&str]) -> String {
    let (code, page, complaint) = repo.run(&[&["report", "-o", "-"], arguments].concat());
    assert_eq!((code, complaint.as_str()), (0, ""));
    page
}

/// Each text that lies between an opening and the closing after it.
fn between<'a>(text: &'a str, opening: &str, closing: &str) -> Vec<&'a str> {
    text.split(opening).skip(1).map(|rest| rest.split(closing).next().unwrap()).collect()
}

/// The markup of a view, or of a part that views share.
#[track_caller]
fn view<'a>(page: &'a str, name: &str) -> &'a str {
    if name.is_empty() {
        return between(page, "<main", "</main>")[0];
    }
    let openings = ["route", "part"].map(|key| format!("<template data-{key}=\"{name}\""));
    let found = openings.iter().flat_map(|opening| between(page, opening, "</template>")).next();
    found.unwrap_or_else(|| panic!("the page has no view {name}"))
}

/// What a reader sees of some markup, with one space between its pieces.
fn words(markup: &str) -> String {
    let pieces = markup.split('<').map(|piece| piece.split_once('>').map_or("", |(_, text)| text));
    pieces.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

/// The ids of the rows that the page puts in one of its lists.
fn rows_in<'a>(page: &'a str, list: &str) -> Vec<&'a str> {
    let rows = between(view(page, "rows"), "<li data-lists=\"", "</li>").into_iter();
    let rows =
        rows.filter(|row| row.split('"').next().unwrap().split(' ').any(|name| name == list));
    let mut ids: Vec<&str> = rows.map(|row| between(row, "<code>", "</code>")[0]).collect();
    ids.sort_unstable();
    ids
}

fn step(id: &str) -> Value {
    json!({"type": "view", "view_id": id})
}

fn flow(id: &str, entries: Value) -> Value {
    node(id, json!({"metadata": {"playlist": {"entries": entries}}}))
}

#[test]
fn a_report_is_one_new_file_with_a_view_of_every_node() {
    let repo = Repo::example();
    let before = repo.files();
    let (code, said, _) = repo.run(&["report"]);
    assert_eq!(code, 0);
    assert_has(&said, "Wrote arkaik-report.html");
    let mut after = repo.files();
    let page = String::from_utf8(after.remove("arkaik-report.html").unwrap()).unwrap();
    assert_eq!(after, before);
    for node in items(&repo.bundle()["nodes"]) {
        let shown = view(&page, &format!("node/{}", node["id"].as_str().unwrap()));
        assert_has(shown, &node["title"].as_str().unwrap().replace('\'', "&#39;"));
    }
}

#[test]
fn the_same_map_gives_the_same_bytes_wherever_it_lies() {
    assert!(page(&Repo::example(), &[]) == page(&Repo::example(), &[]));
}

#[test]
fn every_filter_holds_what_list_nodes_answers() {
    let repo = Repo::example();
    let (page, mut server) = (page(&repo, &[]), repo.serve());
    for (list, mut filter) in [
        ("species=view", json!({"species": "view"})),
        ("status=development", json!({"status": "development"})),
        ("platform=ios", json!({"platform": "ios"})),
        ("status=live@android", json!({"status": "live", "platform": "android"})),
        ("product=ops", json!({"product": "ops"})),
        ("only=blocked", json!({"blocked": true})),
        ("only=unreachable", json!({"health": "unreachable"})),
        ("only=without_screenshot", json!({"health": "without_screenshot"})),
        ("only=parity_gap", json!({"parity_gap": true})),
        ("only=parity_gap@android", json!({"parity_gap": true, "platform": "android"})),
    ] {
        filter["limit"] = 1000.into();
        let answer = server.call("list_nodes", filter);
        let mut expected = each(&answer["nodes"], "id");
        expected.sort_unstable();
        assert!(!expected.is_empty(), "{list} proves nothing");
        assert_eq!(rows_in(&page, list), expected, "{list}");
    }
}

#[test]
fn the_overview_and_the_grades_are_the_tools_own() {
    let repo = Repo::example();
    let (page, mut server) = (page(&repo, &[]), repo.serve());
    let (shown, overview) = (words(view(&page, "")), server.call("get_overview", json!({})));
    assert_has(&shown, &format!("Blocked {} ", overview["blocked"]["count"]));
    assert_has(&shown, &format!("Parity gaps {} ", overview["parity_gaps"]["count"]));
    assert_has(&shown, &format!("Android {} of", overview["delivery"]["views"]["android"]["live"]));
    let quality = words(view(&page, "quality"));
    for lane in ["P1", "P2", "P3"] {
        assert_has(&quality, &format!("{lane} {} ", overview["quality"][lane]));
    }
    for id in each(&repo.bundle()["nodes"], "id") {
        let node = server.call("get_node", json!({"node_id": id}));
        let mut expected = each(&node["open_findings"], "id");
        let mut shown = between(view(&page, &format!("node/{id}")), "?at=finding-", "\"");
        expected.sort_unstable();
        shown.sort_unstable();
        assert_eq!(shown, expected, "{id}");
    }
    let cell = &server.call("kritik_matrix", json!({"current": true}))["matrix"]["SEC"]["api"];
    assert_has(&quality, &format!("{}* {}", cell["grade"].as_str().unwrap(), cell["score"]));
    assert_has(&quality, "P0 The dock webhook accepts unsigned requests");
    assert_has(&words(view(&page, "node/API-get-stations")), "Open findings 1 P1 Request logs");
}

#[test]
fn history_has_each_release_with_what_it_shipped_and_the_backlog() {
    assert_history_is_the_changelog(&Repo::example());
    // In this one, an Android shipment waits out an iOS release.
    assert_history_is_the_changelog(&Repo::copy_of("fixtures/released/0.2/map"));
}

fn assert_history_is_the_changelog(repo: &Repo) {
    let (page, mut server) = (page(repo, &[]), repo.serve());
    let releases = between(view(&page, "history"), "data-at=\"release-", "</section>");
    let changelog = server.call("get_changelog", json!({}));
    assert_eq!(releases.len(), items(&changelog["releases"]).len());
    for (shown, release) in releases.iter().zip(items(&changelog["releases"])) {
        assert_has(shown, &format!("{} events", release["eventCount"]));
        let log = server.call("get_changelog", json!({"version": release["version"]}));
        let mut shipped = between(shown, "data-at=\"shipped-", "\"");
        shipped.reverse();
        assert_eq!(shipped, each(&log["deliverables"], "deliverable_id"));
    }
    for title in each(&server.call("get_backlog", json!({}))["items"], "title") {
        assert_has(view(&page, "history"), title);
    }
}

#[test]
fn a_nodes_history_has_its_own_events_with_the_newest_first() {
    let repo = Repo::holding(&bundle([], &[]));
    let (mut server, titles) = (repo.serve(), ["a", "b", "c"]);
    for title in titles {
        let id = format!("DM-{title}");
        let new = json!({"species": "data-model", "id": id, "title": title, "platforms": ["web"]});
        server.call("create_node", new);
        server.call("update_node", json!({"node_id": id, "patch": {"status": "live"}}));
    }
    let page = page(&repo, &[]);
    for title in titles {
        let list = between(view(&page, &format!("node/DM-{title}")), "class=\"events\">", "</ol>");
        let due =
            [format!("Moved {title} from idea to live"), format!("Added the data-model {title}")];
        assert_eq!(between(list[0], "\">", "</a>"), due);
    }
}

#[test]
fn the_maps_text_stays_text_and_only_harmless_addresses_are_links() {
    let attack = "</script></template><img src=x onerror=alert(1)>\"'";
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
    assert_has(
        &page,
        "&lt;/script&gt;&lt;/template&gt;&lt;img src=x onerror=alert(1)&gt;&quot;&#39;",
    );
    assert_eq!(page.matches("</script>").count(), 1);
    assert_eq!(between(&page, "<img src=", " "), ["\"data:image/png;base64,AAAA\""]);
    let mut outward = between(&page, " href=\"", "\"");
    outward.retain(|address| !address.starts_with("#/") && *address != "data:,");
    assert_eq!(outward, ["HTTPS://example.com/a", "https://example.com/a.png"]);
}

#[test]
fn an_empty_map_without_a_journal_or_an_audit_says_what_to_do() {
    let page = page(&Repo::holding(&bundle([], &[])), &[]);
    assert_has(view(&page, ""), "The map has no nodes yet");
    assert_has(view(&page, "flows"), "no flows yet");
    assert_has(view(&page, "maps/system"), "selects no nodes");
    assert_has(view(&page, "history"), "has no journal");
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
    assert_has(&words(view(&page, "node/V-a")), "Calls API-gone not in the map");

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
    assert_has(view(&page, ""), "Delivery");
    assert!(page == broken(), "the page names the folder that it was written in");
}

#[test]
fn a_flow_is_drawn_in_order_with_its_branches() {
    let choice =
        json!({"type": "condition", "label": "Paid?", "if_true": [step("V-b")], "if_false": []});
    let mut nodes = ["V-a", "V-b", "V-c"].map(|id| node(id, json!({}))).to_vec();
    nodes.push(flow("F-a", json!([step("V-a"), choice, step("V-c"), step("V-gone"), 5, {"type": "flow", "flow_id": "F-a"}])));
    let page = page(&Repo::holding(&bundle(nodes, &[])), &[]);
    let drawing = view(&page, "playlist/F-a");
    assert_eq!(
        words(drawing),
        "Start V-a View · live Paid? yes V-b View · live no V-c View · live V-gone (not in the map) \
         Unreadable step Back to F-a End"
    );
    let mut lines = between(drawing, "data-ends=\"", "\"");
    lines.sort_unstable();
    assert_eq!(lines[..7], ["0 1", "1 2", "2 3", "2 5", "3 4", "4 6", "5 6"]);
}

#[test]
fn a_cycle_of_flows_is_drawn_as_links_to_each_other() {
    let flows = [("F-a", "F-b"), ("F-b", "F-a")]
        .map(|(id, next)| node(id, json!({"metadata": playing(&[next])})));
    let page = page(&Repo::holding(&bundle(flows, &[])), &[]);
    assert_has(view(&page, "playlist/F-a"), "#/node/F-b");
    assert_has(view(&page, "problems"), "flow-cycle");
}

#[test]
fn a_large_drawing_opens_small_and_says_what_it_left_out() {
    let ids: Vec<String> = (0..300).map(|n| format!("V-{n}")).collect();
    let edges: Vec<String> = ids.iter().map(|id| format!("F-all composes {id}")).collect();
    let mut nodes: Vec<Value> = ids.iter().map(|id| node(id, json!({}))).collect();
    nodes.push(flow("F-all", ids.iter().map(|id| step(id)).collect()));
    let edges: Vec<&str> = edges.iter().map(String::as_str).collect();
    let page = page(&Repo::holding(&bundle(nodes, &edges)), &[]);
    for (route, count) in [("maps/journey", 20), ("maps/journey/2", 60), ("maps/journey/3", 180)] {
        assert_eq!(view(&page, route).matches("class=\"card\"").count(), count);
        assert_has(
            view(&page, route),
            &format!("{count} of 301 nodes and {} of 300 edges", count - 1),
        );
        assert_has(view(&page, route), &format!(">+{}<", 301 - count));
    }
    assert_has(view(&page, "playlist/F-all"), "180 more steps, not drawn");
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
    assert_has(
        view(&page(&repo, &[]), "node/DM-payment"),
        "<span><code>db/schema.sql:2</code></span>",
    );
    repo.git(&["remote", "add", "origin", "https://user:hunter2@github.com/example/spoke.git"]);
    let page = page(&repo, &[]);
    let root = format!(
        "https://github.com/example/spoke/blob/{}",
        repo.git(&["rev-parse", "HEAD"]).trim()
    );
    assert_has(view(&page, "node/DM-payment"), &format!("\"{root}/db/schema.sql#L2\""));
    assert_has(view(&page, "node/V-home"), &format!("\"{root}/app/%5Bid%5D%20home/page.tsx\""));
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
        ("https://other.invalid/@github.com/o/r", "<span><code>db/schema.sql:2"),
    ] {
        repo.git(&["config", "remote.origin.url", remote]);
        assert_has(view(&page(&repo, &[]), "node/DM-payment"), root);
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
    assert_has(&changes, "1 node changed");
    assert_has(&changes, "status development → releasing");
    assert_has(&changes, "25");
    assert!(!page.contains("serde_json"));
    assert_has(&changes, "Code without a node 1 coupons Data model db/more.sql:1");
    assert_has(&words(view(&page, "")), "Drift from code 1 ");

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
    assert_has(view(&page, "node/V-wallet"), "<h1>Wallet</h1>");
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
