//! What a change does to the map.

use serde_json::{Value, json};

use super::{committed, loose_shop, shop};
use crate::support::maps::{edge, event, items, node};
use crate::support::{Repo, assert_has, each};

fn diff(repo: &Repo, revisions: &[&str]) -> Value {
    repo.printed(0, &[&["diff", "--format", "json"], revisions].concat()).parse().unwrap()
}

/// Edits of every kind, by hand, so that no event tells of them.
fn edited_shop() -> Repo {
    let repo = shop();
    repo.add_nodes([node("V-help", json!({"title": "Help"}))]);
    repo.edit_node("V-cart", |node| {
        node["status"] = "releasing".into();
        node["metadata"]["platformStatuses"] = json!({"ios": "live"});
    });
    repo.edit(|map| {
        map["nodes"].as_array_mut().unwrap().remove(1);
        map["edges"][1] = edge("V-cart displays DM-orders");
        map["project"]["version"] = "2".into();
    });
    let idea = event("1", "1", "idea.proposed", json!({"title": "Gift wrap"}));
    let routine = event("2", "2", "node.updated", json!({"node_id": "V-cart", "fields": []}));
    repo.write_events(Repo::JOURNAL, &[idea, routine]);
    repo
}

#[test]
fn the_snapshots_are_compared_field_by_field() {
    let repo = edited_shop();
    let result = repo.serve().call("diff_map", json!({}));
    assert_eq!(
        (each(&result["added"], "id"), each(&result["removed"], "id")),
        (vec!["V-help"], vec!["API-order"])
    );
    assert_eq!(
        result["changed"],
        json!([{"id": "V-cart", "title": "V-cart", "species": "view", "changes": [
            {"field": "status", "from": "live", "to": "releasing"},
            {"field": "metadata.platformStatuses.ios", "to": "live"},
        ]}])
    );
    assert_eq!(result["edges_added"], json!([["V-cart", "displays", "DM-orders"]]));
    assert_eq!(result["edges_removed"], json!([["V-cart", "calls", "API-order"]]));
    assert_eq!(result["project"], json!([{"field": "version", "to": "2"}]));
    assert_eq!(each(&result["events"], "type"), ["idea.proposed"]);
    assert_eq!(diff(&repo, &[]), result);

    let said = repo.printed(0, &["diff"]);
    for line in [
        "+ V-help  Help (live)\n",
        "status: live → releasing\n",
        "- V-cart calls API-order\n",
        "Gift wrap",
    ] {
        assert_has(&said, line);
    }
    repo.commit();
    assert_eq!(repo.printed(0, &["diff"]), "No change.\n");
    assert_eq!(repo.serve().call("diff_map", json!({"from": "HEAD~1", "to": "main"})), result);
}

#[test]
fn markdown_has_a_summary_tables_and_the_changed_nodes_among_their_neighbours() {
    let repo = edited_shop();
    let said = repo.printed(0, &["diff", "--format", "markdown"]);
    assert_eq!(
        repo.serve().call("diff_map", json!({"format": "markdown"})),
        json!({"markdown": said})
    );
    assert!(
        said.starts_with("**Product map:** 1 node added, 1 node removed, 1 node changed,"),
        "{said}"
    );
    assert_has(&said, "| Help | `V-help` | view | live |");
    assert_has(&said, "| V-cart | `V-cart` | `status` | live | releasing |");
    let chart = said.split("```").nth(1).unwrap();
    for part in
        ["mermaid\nflowchart LR\n", "n0[\"Help\"]", "style n0 ", "\"AC-checkout\"", "linkStyle 1 "]
    {
        assert_has(chart, part);
    }
}

#[test]
fn a_title_stays_text_in_the_tables_and_in_the_picture() {
    let repo = shop();
    repo.add_nodes([node("V-a|`b", json!({"title": "```\n::error | @name #1 [x](y) \"q\""}))]);
    let said = repo.printed(0, &["diff", "--format", "markdown"]);
    assert_has(
        &said,
        r#"| \`\`\` \:\:error \| @&#8203;name \#&#8203;1 \[x\](y) "q" | V-a\|\`b | view |"#,
    );
    assert_has(
        &said,
        "n0[\"#96;#96;#96; #58;#58;error #124; #64;name #35;1 #91;x#93;(y) #34;q#34;\"]",
    );
    assert_eq!(said.matches("```").count(), 2);
}

#[test]
fn ranges_read_as_they_do_in_git() {
    let repo = shop();
    repo.diverge(
        |ours| ours.add_nodes([node("V-ours", json!({}))]),
        |theirs| theirs.add_nodes([node("V-theirs", json!({}))]),
    );
    repo.add_nodes([node("V-uncommitted", json!({}))]);
    for (revisions, added, removed) in [
        (&["side"][..], "V-ours V-uncommitted", "V-theirs"),
        (&["side", "main"], "V-ours", "V-theirs"),
        (&["main..side"], "V-theirs", "V-ours"),
        (&["main...side"], "V-theirs", ""),
        (&["side..."], "V-ours", ""),
    ] {
        let result = diff(&repo, revisions);
        let arguments = json!({"from": revisions[0], "to": revisions.get(1)});
        assert_eq!(repo.serve().call("diff_map", arguments), result);
        let ids = ["added", "removed"].map(|list| each(&result[list], "id").join(" "));
        assert_eq!(ids, [added, removed], "{revisions:?}");
    }
    repo.assert_refuses(&["diff", "main..side", "HEAD"], "Leave the second one out");
}

#[test]
fn formatting_order_and_a_migration_are_no_change() {
    let repo = loose_shop();
    repo.edit_node("DM-orders", |node| node["status"] = "prioritized".into());
    repo.edit_node("V-cart", |node| node["metadata"]["size"] = "1.50".parse().unwrap());
    let repo = committed(repo);
    repo.edit_node("DM-orders", |node| {
        node["status"] = "backlog".into();
        node["platforms"].as_array_mut().unwrap().reverse();
        node["metadata"] = json!({});
    });
    repo.edit_node("V-cart", |node| node["metadata"]["size"] = 1.5.into());
    repo.edit(|map| {
        map["nodes"].as_array_mut().unwrap().reverse();
        map["edges"].as_array_mut().unwrap().reverse();
        map["project"]["updated_at"] = "2021-01-01T00:00:00.000Z".into();
        map.sort_all_objects();
    });
    repo.write(Repo::BUNDLE, repo.read(Repo::BUNDLE).replace('\n', "\r\n"));
    assert_eq!(repo.printed(0, &["diff", "--format", "markdown"]), "**Product map:** No change.\n");
}

#[test]
fn a_revision_without_a_map_is_an_empty_map() {
    let repo = shop();
    repo.remove(Repo::BUNDLE);
    repo.commit();
    assert_eq!(items(&diff(&repo, &["HEAD~1", "HEAD"])["removed"]).len(), 4);
    assert_eq!(items(&diff(&repo, &["HEAD", "HEAD~1"])["added"]).len(), 4);
}

#[test]
fn a_long_value_is_cut_to_where_it_differs() {
    let describe = |repo: &Repo, word: &str| {
        let text = format!("{} {word} {}", "前".repeat(900), "后".repeat(900));
        repo.edit_node("V-cart", |node| node["description"] = text.into());
    };
    let repo = loose_shop();
    describe(&repo, "old");
    let repo = committed(repo);
    describe(&repo, "new");
    let change = &diff(&repo, &[])["changed"][0]["changes"][0];
    for (side, word) in [("from", " old "), ("to", " new ")] {
        let text = change[side].as_str().unwrap();
        assert!(text.contains(word) && text.chars().count() < 210, "{text}");
    }
}

#[test]
fn a_huge_change_fits_in_one_comment() {
    let long = "@#|".repeat(100);
    let views = |numbers: std::ops::Range<usize>, title: &str| {
        let view = |n| node(&format!("V-{n}{long}"), json!({"title": format!("{title}{long}")}));
        numbers.map(view).collect::<Vec<_>>()
    };
    let repo = loose_shop();
    repo.add_nodes(views(0..400, "Old"));
    let repo = committed(repo);
    repo.edit(|map| {
        map["nodes"] = views(200..600, "New").into();
        map["edges"] =
            (200..599).map(|n| edge(&format!("V-{n}{long} composes V-{}{long}", n + 1))).collect();
    });
    let result = repo.serve().call("diff_map", json!({"format": "markdown"}));
    let markdown = result["markdown"].as_str().unwrap();
    // The manual's recipe puts a check and a diff in one comment.
    assert!(markdown.len() <= 65_536 / 2, "{}", markdown.len());
    for part in ["200 nodes added, 204 nodes removed, 200 nodes changed", " more.\n", "```mermaid"]
    {
        assert_has(markdown, part);
    }
}
