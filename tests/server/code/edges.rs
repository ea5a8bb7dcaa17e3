//! `check` compares the edges with the code, and `diff` tells their changes in words.

use serde_json::{Value, json};

use super::drawing::{LEND, drawn_lender, edges, replace};
use super::drift;
use crate::support::maps::items;
use crate::support::{Repo, assert_has, each};

const SCREENS: &str = "web/App.tsx";
const STALE: &str = "stale V-tools API-post-api-tools-id-loans";

fn unconfirmed(repo: &Repo) -> Value {
    let check = repo.serve().call("check_map", json!({"unconfirmed": true}));
    assert_eq!(check["in_step"], true, "{check}");
    check["unconfirmed"].clone()
}

/// The list of tools no longer borrows one, and the list of loans does.
fn rewired() -> Repo {
    let repo = drawn_lender();
    replace(&repo, SCREENS, "borrow(tool.id)", "null");
    replace(&repo, SCREENS, "<p key", "<p onClick={() => borrow(1)} key");
    repo
}

#[test]
fn a_new_and_a_removed_call_fail_in_every_format_until_they_are_fixed() {
    let repo = rewired();
    for base in ["", "HEAD"] {
        let check = repo.serve().check(base);
        assert_eq!(drift(&check), [&format!("unwired V-loans {LEND}"), STALE]);
        assert_eq!(
            check["unwired"][0]["via"][0],
            json!({"path": SCREENS, "line": 14, "symbol": "Loans"})
        );
    }
    for format in ["terminal", "markdown", "github"] {
        let said = repo.printed(1, &["check", "--format", format]);
        assert_has(&said, &format!("V-loans calls {LEND} in the code, but not on the map."));
        assert_has(&said, &format!("V-tools no longer calls {LEND} in the code."));
        assert_has(&said, "check --fix");
        assert_has(&said, "out of step with the code: 1 unwired, 1 stale.");
    }
    let (code, _, complaint) = repo.run(&["check", "--fix"]);
    assert_eq!((code, complaint.trim()), (0, "arkaik-mcp: Drew 1 edge and removed 1."));
    let fixed = repo.bundle()["edges"].clone();
    repo.git(&["checkout", "docs"]);
    repo.serve().call("sync_map", json!({}));
    assert_eq!(repo.bundle()["edges"], fixed);
}

#[test]
fn against_a_base_old_wiring_is_no_news_even_under_a_new_id() {
    let repo = rewired();
    repo.commit();
    let mut server = repo.serve();
    server.call("rename_node", json!({"node_id": LEND, "new_id": "API-lend"}));
    server.assert_quiet("HEAD");
    assert_eq!(drift(&server.check("")), ["unwired V-loans API-lend", "stale V-tools API-lend"]);
}

#[test]
fn a_map_without_stacks_has_no_edge_checked_and_a_fix_stores_none() {
    let repo = rewired();
    repo.edit(|map| map["project"]["metadata"] = json!({}));
    let before = repo.bundle();
    repo.printed(0, &["check", "--fix"]);
    assert_eq!(repo.bundle(), before);
}

#[test]
fn people_outrank_the_scan_even_after_a_node_gets_a_new_id() {
    let repo = drawn_lender();
    let mut server = repo.serve();
    server.call("remove_edge", json!({"edge_id": format!("e-V-tools-{LEND}")}));
    for (target, edge_type) in [(LEND, "calls"), ("DM-loans", "displays")] {
        server.call(
            "add_edge",
            json!({"source_id": "V-loans", "target_id": target, "edge_type": edge_type}),
        );
    }
    server.call("rename_node", json!({"node_id": "V-tools", "new_id": "V-shed"}));
    let by_hand = edges(&repo);
    for base in ["", "HEAD"] {
        let check = server.assert_quiet(base);
        assert_eq!((&check["unconfirmed_count"], check.get("unconfirmed")), (&json!(1), None));
    }
    assert_eq!(each(&unconfirmed(&repo), "target_id"), [LEND]);
    assert_has(&repo.printed(0, &["check", "--fix"]), "The code doesn't confirm 1 edge");
    assert_has(
        &repo.printed(0, &["check", "--unconfirmed"]),
        &format!("V-loans calls {LEND} on the map"),
    );
    assert_eq!(edges(&repo), by_hand);
}

#[test]
fn a_blind_spot_elsewhere_holds_back_no_stale_edge() {
    for damage in ["export const broken = {{ (\n", "<<<<<<< ours\n=======\n>>>>>>> theirs\n"] {
        let repo = drawn_lender();
        repo.write("web/other.ts", damage);
        repo.write("scripts/tool.py", "def broken(:\n");
        replace(&repo, SCREENS, "getLoans().then", "getLoans(fetch(location.hash)).then");
        // This screen's own unknown request is a GET, which can't be the POST that is gone.
        replace(&repo, SCREENS, "borrow(tool.id)", "fetch(location.hash)");
        assert_eq!(drift(&repo.serve().check("")), [STALE]);
    }
}

#[test]
fn an_edge_that_a_blind_spot_could_hide_is_unconfirmed_and_stays() {
    let through_a_barrel = |repo: &Repo| {
        repo.write("web/index.ts", "export * from './lend.js';\n");
        repo.write("web/lend.ts", "<<<<<<< ours\n=======\n>>>>>>> theirs\n");
        replace(
            repo,
            SCREENS,
            "import { borrow, ",
            "import { borrow } from './index.js'; import { ",
        );
    };
    let by_a_variable = |repo: &Repo| {
        replace(repo, SCREENS, "borrow(tool.id)", "fetch(tool.link, { method: 'POST' })");
    };
    let cases =
        [(&through_a_barrel as &dyn Fn(&Repo), "web/lend.ts"), (&by_a_variable, "web/App.tsx:8")];
    for (hide, place) in cases {
        let repo = drawn_lender();
        let before = edges(&repo);
        hide(&repo);
        assert_eq!(each(&unconfirmed(&repo), "hidden_by"), [place]);
        repo.serve().call("sync_map", json!({}));
        assert_eq!(edges(&repo), before);
    }
}

#[test]
fn a_blind_spot_that_was_there_while_the_edge_was_seen_does_not_hide_it() {
    let repo = drawn_lender();
    replace(
        &repo,
        SCREENS,
        "borrow(tool.id)",
        "borrow(tool.id) && fetch(tool.link, { method: 'POST' })",
    );
    repo.append("web/api.ts", "export const broken = {{ (\n");
    repo.edit_node("V-tools", |node| node["description"] = "All the tools.".into());
    repo.commit();
    replace(&repo, SCREENS, "borrow(tool.id) && ", "");
    for base in ["", "HEAD"] {
        assert_eq!(drift(&repo.serve().check(base)), [STALE]);
    }
}

#[test]
fn the_edges_to_a_removed_endpoint_go_once_it_is_archived() {
    let repo = drawn_lender();
    replace(&repo, "server/app.ts", "api.post(", "// api.post(");
    replace(&repo, SCREENS, "borrow(tool.id)", "null");
    let (mut server, before) = (repo.serve(), edges(&repo));
    server.call("sync_map", json!({}));
    assert_eq!(edges(&repo), before);
    server.assert_mends("", &[&format!("missing {LEND}")]);
    assert_eq!(server.call("sync_map", json!({}))["edges_removed"], 1);
    assert!(!edges(&repo).contains(&format!("e-V-tools-{LEND}")));
}

#[test]
fn a_diff_leads_with_the_wiring_in_words() {
    let repo = rewired();
    repo.append("schema.sql", "create table wallets (id int);");
    repo.append("server/app.ts", "api.post('/gifts', () => db.query('select * from wallets'));");
    replace(&repo, SCREENS, "null", "fetch('/api/gifts', { method: 'POST' })");
    let mut server = repo.serve();
    server.call("sync_map", json!({"create": true}));
    server.call("rename_node", json!({"node_id": "DM-tools", "new_id": "DM-things"}));
    let sentences = [
        "Loans now calls `POST /api/tools/{id}/loans`, which queries `loans`.",
        "Tools now calls `POST /api/gifts`, which queries `wallets`.",
        "Tools no longer calls `POST /api/tools/{id}/loans`.",
    ];
    assert_eq!(items(&server.call("diff_map", json!({}))["wiring"]), sentences);
    assert!(repo.printed(0, &["diff"]).starts_with(&sentences.join("\n")));

    server.call("update_node", json!({"node_id": "V-loans", "patch": {"title": "# [@all](x)"}}));
    let comment = repo.printed(0, &["diff", "--format", "markdown"]);
    let head: Vec<&str> = comment.lines().skip(2).take(2).collect();
    assert!(head[0].starts_with(r"- \#&#8203; \[@&#8203;all\](x) now calls `POST"), "{comment}");
    assert_eq!(head[1], format!("- {}", sentences[1]));
}
