//! Shipments, releases and their notes, and a backlog that shrinks.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::maps::{bundle, event, items, node};
use crate::support::{Repo, assert_has, assert_says, each};

#[test]
fn a_known_id_edits_a_deliverable_and_a_known_title_gets_a_new_one() {
    let repo = Repo::holding(&bundle([node("V-a", json!({}))], &[]));
    let mut server = repo.serve();
    let first = json!({"title": "Gift cards", "summary": "Buy one.", "node_ids": ["V-a"]});
    let id = server.call("record_shipment", first)["deliverable_id"].take();
    server.call("record_shipment", json!({"title": "Gift vouchers", "deliverable_id": id}));
    assert_ne!(
        server.call("record_shipment", json!({"title": "Gift cards"}))["deliverable_id"],
        id
    );
    assert_says(
        &server.refusal("record_shipment", json!({"title": "X", "node_ids": ["V-b"]})),
        &["node_ids", "V-b"],
    );

    let next = server.call("get_changelog", json!({"unreleased": true}));
    assert!(next["toVersion"].is_null());
    assert_eq!(each(&next["deliverables"], "title"), ["Gift vouchers", "Gift cards"]);
    assert_eq!(
        (&next["deliverables"][0]["summary"], &next["deliverables"][0]["node_ids"]),
        (&json!("Buy one."), &json!(["V-a"]))
    );
    server.assert_valid();
}

#[test]
fn what_a_platforms_notes_leave_out_is_told_by_the_next_release() {
    let repo = Repo::holding(&bundle([node("V-site", json!({"platforms": ["web"]}))], &[]));
    let mut server = repo.serve();
    server.call("record_shipment", json!({"title": "Widgets", "platform": "ios"}));
    server.call("record_shipment", json!({"title": "Printing", "node_ids": ["V-site"]}));
    let (_, of_ios, _) = repo.run(&["release", "2.0-ios", "--platform", "ios"]);
    assert!(of_ios.contains("Widgets") && !of_ios.contains("Printing"), "{of_ios}");
    assert_eq!(repo.bundle()["project"].get("version"), None);
    let (_, of_all, _) = repo.run(&["release", "2.0"]);
    assert!(!of_all.contains("Widgets") && of_all.contains("Printing"), "{of_all}");
    assert_eq!(repo.bundle()["project"]["version"], "2.0");
    assert_eq!(
        server.call("get_changelog", json!({"format": "markdown"}))["markdown"],
        format!("{of_all}\n{of_ios}")
    );
}

#[test]
fn a_dry_run_and_a_known_version_change_nothing() {
    let repo = Repo::example();
    let before = repo.files();
    assert_has(&repo.run(&["release", "9.0", "--dry-run"]).1, "## 9.0");
    let (code, _, complaint) = repo.run(&["release", "1.1.0"]);
    assert!(code == 1 && complaint.contains("released already"), "{complaint}");
    assert_eq!(repo.files(), before);
}

#[test]
fn users_text_stays_text_in_the_notes() {
    let repo = Repo::holding(&bundle([], &[]));
    let shipment =
        json!({"title": "*a* <b> @team", "summary": "[x](y)\n# z", "url": "javascript:alert(1)"});
    repo.serve().call("record_shipment", shipment);
    let (_, notes, _) = repo.run(&["release", "1", "--notes", "- one\n1. two"]);
    assert_has(&notes, "\\- one\n\n1\\. two\n");
    assert_has(&notes, "- **\\*a\\* &lt;b\\> @&#8203;team**: \\[x\\](y) \\#&#8203; z\n");
}

#[test]
fn a_resolved_entry_leaves_the_backlog_and_keeps_its_outcome() {
    let repo = Repo::holding(&bundle([], &[]));
    let mut server = repo.serve();
    let id = server
        .call("propose_idea", json!({"title": "Dark mode", "description": "For nights."}))["events"]
        [0]["id"]
        .take();
    server.call("file_request", json!({"title": "Export invoices"}));
    assert_eq!(
        each(&server.call("get_backlog", json!({"query": "invoice"}))["items"], "title"),
        ["Export invoices"]
    );

    let decline = json!({"entry_id": id, "outcome": "declined", "reason": "Too dark."});
    server.call("resolve_backlog", decline.clone());
    assert!(items(&server.call("resolve_backlog", decline)["events"]).is_empty());
    assert_eq!(each(&server.call("get_backlog", json!({}))["items"], "title"), ["Export invoices"]);
    assert_eq!(
        server.call("get_backlog", json!({"resolved": true}))["ideas"][0]["reason"],
        "Too dark."
    );
    let brief = server.call("get_backlog", json!({"resolved": true, "brief": true}));
    assert_eq!(
        (brief.get("ideas"), brief["items"][0].get("description"), &brief["items"][0]["outcome"]),
        (None, None, &json!("declined"))
    );
    assert_says(
        &server.refusal("resolve_backlog", json!({"entry_id": "nope", "outcome": "done"})),
        &["no backlog entry"],
    );
}

#[test]
fn a_repeated_call_stores_nothing_and_names_the_earlier_entry() {
    let repo = Repo::holding(&bundle([node("V-a", json!({}))], &[]));
    let mut server = repo.serve();
    for (tool, arguments) in [
        ("propose_idea", json!({"title": "Dark mode", "description": "For nights."})),
        ("propose_idea", json!({"title": "Done", "node_id": "V-a"})),
        ("file_request", json!({"title": "Dark mode", "description": "For nights."})),
        ("record_shipment", json!({"title": "Dark mode"})),
        ("record_shipment", json!({"title": "Named", "deliverable_id": "pr-1"})),
    ] {
        let (first, before) = (server.call(tool, arguments.clone()), repo.files());
        let again = server.call(tool, arguments);
        assert_eq!(repo.files(), before);
        match first.get("deliverable_id") {
            Some(id) => assert_eq!(&again["deliverable_id"], id),
            None => assert_eq!(again["entry_id"], items(&first["events"]).last().unwrap()["id"]),
        }
    }
    let similar = server.call("propose_idea", json!({"title": "Dark mode"}));
    assert_has(similar["note"].as_str().unwrap(), "It was stored");

    let entry = &similar["events"][0]["id"];
    server.call("resolve_backlog", json!({"entry_id": entry, "outcome": "declined"}));
    release(&repo, &["1"]);
    for tool in ["propose_idea", "record_shipment"] {
        assert_eq!(items(&server.call(tool, json!({"title": "Dark mode"}))["events"]).len(), 1);
    }
}

fn call(repo: &Repo, tool: &str, arguments: Value) -> Value {
    repo.serve().call(tool, arguments)
}

fn ship(repo: &Repo, title: &str) -> Value {
    call(repo, "record_shipment", json!({"title": title}))["deliverable_id"].take()
}

#[track_caller]
fn release(repo: &Repo, arguments: &[&str]) -> String {
    let (code, notes, complaint) = repo.run(&[&["release"], arguments].concat());
    assert_eq!(code, 0, "{complaint}");
    notes
}

fn notes(repo: &Repo, version: &str) -> String {
    repo.run(&["changelog", version]).1
}

/// The titles that a version shipped, or with `--unreleased` those that wait. The JSON and the
/// Markdown must agree on them.
#[track_caller]
fn shipped(repo: &Repo, version: &str) -> Vec<String> {
    let asked = match version {
        "--unreleased" => json!({"unreleased": true}),
        _ => json!({"version": version}),
    };
    let (log, markdown) = (call(repo, "get_changelog", asked), notes(repo, version));
    let titles = each(&log["deliverables"], "title");
    let told = markdown.lines().filter_map(|line| line.strip_prefix("- **")?.split("**").next());
    assert_eq!(BTreeSet::from_iter(told), BTreeSet::from_iter(titles.iter().copied()));
    titles.into_iter().map(str::to_owned).collect()
}

fn view(title: &str, status: &str) -> Value {
    json!({"species": "view", "title": title, "status": status, "platforms": ["web", "ios"]})
}

/// A repository that merges its journal by union, as a forge does.
fn on_a_forge() -> Repo {
    let repo = Repo::holding(&bundle([], &[]));
    repo.write(".gitattributes", "docs/arkaik/journal.jsonl merge=union\n");
    call(&repo, "create_node", view("Home", "development"));
    repo.git(&["init", "-b", "main"]);
    repo.commit();
    repo
}

#[test]
fn work_that_is_merged_after_a_release_stays_unreleased() {
    let (repo, mut published) = (on_a_forge(), Default::default());
    let answers = |repo: &Repo| {
        (notes(repo, "1.0.0"), call(repo, "get_changelog", json!({"version": "1.0.0"})))
    };
    repo.diverge(
        |main| {
            release(main, &["1.0.0"]);
            published = answers(main);
        },
        |side| {
            ship(side, "Feature");
            call(side, "update_node", json!({"node_id": "V-home", "patch": {"status": "live"}}));
        },
    );
    repo.git(&["merge", "side"]);
    assert_eq!(answers(&repo), published);
    let history = call(&repo, "get_history", json!({"unreleased": true}));
    assert_eq!(each(&history["events"], "type"), ["node.status_changed", "deliverable.shipped"]);
    assert_eq!(call(&repo, "get_overview", json!({}))["unreleased_events"], 2);
    assert_has(&release(&repo, &["1.1.0"]), "- **Feature**\n\n### Now live\n\n- Home\n");
    assert_eq!(call(&repo, "get_history", json!({"unreleased": true}))["total"], 0);
    assert_eq!(call(&repo, "get_history", json!({}))["events"][0].get("holds"), None);
}

#[test]
fn a_merged_hotfix_release_leaves_the_other_work_alone() {
    let repo = on_a_forge();
    repo.git(&["branch", "hotfix"]);
    ship(&repo, "Feature");
    repo.commit();
    repo.git(&["switch", "hotfix"]);
    ship(&repo, "Fix");
    release(&repo, &["1.0.1"]);
    repo.commit();
    repo.git(&["merge", "main"]);
    assert_eq!([shipped(&repo, "1.0.1"), shipped(&repo, "--unreleased")], [["Fix"], ["Feature"]]);
}

#[test]
fn only_an_edit_by_its_id_changes_published_notes() {
    let repo = on_a_forge();
    let mut server = repo.serve();
    for title in ["Cart", "Help"] {
        server.call("create_node", view(title, "live"));
    }
    let id = server.call("record_shipment", json!({"title": "Feature", "summary": "Good."}));
    let published = release(&repo, &["1"]);
    assert_has(&published, "### Now live\n\n- Cart\n- Help\n");

    // This is what reverting the shipping commit leaves.
    let mut events = repo.journal();
    events.retain(|event| event["type"] != "deliverable.shipped");
    repo.write_events(Repo::JOURNAL, &events);
    server.call("delete_node", json!({"node_id": "V-help"}));
    server.call("rename_node", json!({"node_id": "V-cart", "new_id": "V-basket"}));
    server.call("create_node", view("Cart!", "idea"));
    server.call("update_node", json!({"node_id": "V-basket", "patch": {"title": "Basket"}}));
    assert_eq!(repo.run(&["changelog"]).1, published);

    server.call(
        "record_shipment",
        json!({"title": "Edited", "deliverable_id": id["deliverable_id"]}),
    );
    assert_eq!(repo.run(&["changelog"]).1, published.replace("Feature", "Edited"));
}

#[test]
fn a_renamed_node_keeps_its_history_when_its_old_id_is_used_again() {
    let repo = Repo::holding(&bundle([], &[]));
    let mut server = repo.serve();
    server.call("create_node", view("Cart", "development"));
    server.call("update_node", json!({"node_id": "V-cart", "patch": {"status": "live"}}));
    server.call("record_shipment", json!({"title": "Carts", "node_ids": ["V-cart"]}));
    server.call("rename_node", json!({"node_id": "V-cart", "new_id": "V-basket"}));
    let mut history = |id| server.call("get_history", json!({"node_id": id}))["events"].take();
    let before = history("V-basket");
    let created = call(&repo, "create_node", view("Cart!", "idea"));
    assert_eq!(history("V-basket"), before);
    assert_eq!(items(&history("V-cart")).len(), items(&created["events"]).len());
    assert!(release(&repo, &["1"]).ends_with("### Now live\n\n- Cart\n"));
}

#[test]
fn things_recorded_apart_stay_apart() {
    let repo = on_a_forge();
    ship(&repo, "Shared");
    repo.commit();
    let work = |repo: &Repo, title| {
        for title in ["Bug fixes", title] {
            ship(repo, title);
        }
        release(repo, &["1"])
    };
    let (mut ours, mut theirs) = Default::default();
    repo.diverge(|it| ours = work(it, "Вход через SSO"), |it| theirs = work(it, "Выход из SSO"));
    repo.git(&["merge", "side"]);
    assert_eq!(notes(&repo, "1"), format!("{ours}\n{theirs}"));
    assert_eq!(
        shipped(&repo, "1"),
        ["Shared", "Bug fixes", "Выход из SSO", "Bug fixes", "Вход через SSO"]
    );
    assert_eq!(each(&call(&repo, "get_overview", json!({}))["releases"], "version"), ["1", "1"]);
}

#[test]
fn a_shipment_that_two_branches_release_belongs_to_the_first_and_both_notes_stand() {
    let repo = on_a_forge();
    ship(&repo, "Shared");
    repo.commit();
    repo.diverge(
        |it| drop(release(it, &["2"])),
        |it| drop(release(it, &["1.1", "--platform", "ios"])),
    );
    repo.git(&["merge", "side"]);
    for version in ["1.1", "2"] {
        assert_eq!(shipped(&repo, version), ["Shared"]);
        let log = call(&repo, "get_changelog", json!({"version": version}));
        assert_eq!(log["deliverables"][0]["releaseVersion"], "1.1");
    }
}

#[test]
fn one_version_is_released_for_one_platform_after_another() {
    let repo = Repo::holding(&bundle([], &[]));
    ship(&repo, "Shared");
    for platform in ["ios", "android", "web"] {
        call(&repo, "record_shipment", json!({"title": platform, "platform": platform}));
    }
    let of_ios = release(&repo, &["2.0", "--platform", "ios"]);
    assert_eq!(shipped(&repo, "--unreleased"), ["android", "web"]);
    assert_eq!(call(&repo, "get_history", json!({"unreleased": true}))["total"], 2);
    let of_android = release(&repo, &["2.0", "--platform", "android"]);
    assert!(of_android.ends_with("- **Shared**\n- **android** (android)\n"), "{of_android}");
    assert_eq!(repo.run(&["changelog", "2.0", "--platform", "ios"]).1, of_ios);
    assert_eq!(shipped(&repo, "2.0"), ["Shared", "ios", "android"]);
    assert_has(&repo.run(&["release", "2.0", "--platform", "ios"]).2, "released already");
}

#[test]
fn a_stable_release_includes_its_prereleases() {
    let repo = Repo::holding(&bundle([], &[]));
    let mut screen = view("Cart", "development");
    screen["metadata"] = json!({"platformStatuses": {"ios": "live"}});
    call(&repo, "create_node", screen);
    for (title, version) in [("First", "1.0.0-rc.1"), ("Second", "1.0.0-rc.2")] {
        ship(&repo, title);
        release(&repo, &[version]);
        assert_eq!(shipped(&repo, version), [title]);
    }
    assert_eq!(shipped(&repo, "--unreleased"), ["First", "Second"]);
    let stable = release(&repo, &["1.0.0"]);
    assert!(
        stable.ends_with("- **First**\n- **Second**\n\n### Now live\n\n- Cart (ios)\n"),
        "{stable}"
    );
    assert!(shipped(&repo, "--unreleased").is_empty());
}

#[test]
fn a_bare_platform_tag_leaves_other_platforms_shipments_for_later_in_every_view() {
    let repo = Repo::holding(&bundle([], &[]));
    let shipment = |id: &str, day, platform: &str| {
        let payload = json!({"deliverable_id": id, "title": id, "platform": platform});
        event(id, day, "deliverable.shipped", payload)
    };
    let tag = |id: &str, day, payload| event(id, day, "release.tagged", payload);
    let events = [
        shipment("Widgets", "1", "ios"),
        shipment("Printing", "2", "web"),
        shipment("Tiles", "3", "android"),
        tag("a", "4", json!({"version": "1", "platform": "ios"})),
        tag("b", "5", json!({"version": "2", "platform": "web"})),
    ];
    repo.write_events(Repo::JOURNAL, &events);
    let held = ["1", "2", "--unreleased"].map(|version| shipped(&repo, version));
    assert_eq!(held, [["Widgets"], ["Printing"], ["Tiles"]]);
    assert_eq!(
        call(&repo, "get_history", json!({"unreleased": true}))["events"],
        json!([events[2]])
    );
    release(&repo, &["3"]);
    assert_eq!(shipped(&repo, "3"), ["Tiles"]);
}

#[test]
fn a_node_that_is_live_on_one_platform_is_news_for_that_platforms_release() {
    let repo = Repo::holding(&bundle([], &[]));
    let mut screen = view("Cart", "development");
    screen["metadata"] = json!({"platformStatuses": {"web": "live"}});
    call(&repo, "create_node", screen);
    assert!(!release(&repo, &["1", "--platform", "ios"]).contains("Cart"));
    assert_has(&release(&repo, &["2", "--platform", "web"]), "- Cart (web)\n");
}

#[test]
fn an_edit_counts_after_an_event_from_a_fast_clock_and_follows_a_renamed_node() {
    let repo = Repo::holding(&bundle([node("V-a", json!({}))], &[]));
    let (future, mut server) = ("2999-01-01T00:00:00.000Z", repo.serve());
    let shipment = json!({"deliverable_id": "pr", "title": "Draft", "node_ids": ["V-a"]});
    repo.write_events(Repo::JOURNAL, &[event("a", future, "deliverable.shipped", shipment)]);
    server.call("rename_node", json!({"node_id": "V-a", "new_id": "V-b"}));
    server.call("record_shipment", json!({"deliverable_id": "pr", "title": "Final"}));
    let edited = &server.call("get_changelog", json!({"unreleased": true}))["deliverables"][0];
    assert_eq!([&edited["title"], &edited["node_ids"]], [&json!("Final"), &json!(["V-b"])]);
}
