//! `get_brief` and `arkaik-mcp brief`.

use serde_json::{Value, json};

use super::lender;
use crate::support::maps::{bundle, node, playing};
use crate::support::{Repo, assert_has, assert_says};

fn brief(repo: &Repo, arguments: Value) -> String {
    let markdown =
        repo.serve().call("get_brief", arguments)["markdown"].as_str().unwrap().to_owned();
    assert!(markdown.len() <= 6_000, "{}", markdown.len());
    markdown
}

/// The first code span of each entry of a section.
fn section<'a>(brief: &'a str, heading: &str) -> Vec<&'a str> {
    let lines = brief.lines().skip_while(|line| *line != format!("## {heading}"));
    let entries = lines.take_while(|line| !line.is_empty()).filter(|line| line.starts_with("- "));
    entries.filter_map(|line| line.split('`').nth(1)).collect()
}

fn shop() -> Repo {
    let decided = |status: &str| json!({"metadata": {"decision_status": status, "consequences": "Store cents."}});
    let nodes = [
        node("F-buy", json!({"metadata": playing(&["V-cart"])})),
        node("V-home", json!({})),
        node("V-cart", json!({"title": "Basket", "metadata": {"blocked_by": "The new tax rules"}})),
        node("API-pay", json!({"title": "POST /payments"})),
        node("API-old", json!({"status": "archived"})),
        node("DM-orders", json!({})),
        node(
            "AC-total",
            json!({"metadata": {"gherkin": "Then it adds up", "platformStatuses": {"ios": "backlog"}}}),
        ),
        node("AC-greets", json!({})),
        node("AC-retired", json!({"status": "archived"})),
        node("DEC-cents", decided("enacted")),
        node("DEC-floats", decided("enacted")),
        node("DEC-maybe", decided("proposed")),
    ];
    let edges = [
        "F-buy composes V-cart",
        "V-home composes V-cart",
        "V-cart calls API-pay",
        "API-pay queries DM-orders",
        "API-old queries DM-orders",
        "AC-total covers V-cart",
        "AC-retired covers V-cart",
        "AC-greets covers V-home",
        "DEC-cents impacts DM-orders",
        "DEC-floats impacts DM-orders",
        "DEC-maybe impacts DM-orders",
        "DEC-cents supersedes DEC-floats",
    ];
    Repo::holding(&bundle(nodes, &edges))
}

#[test]
fn a_table_brings_what_needs_it_their_acceptances_and_the_decisions_in_force() {
    let brief = brief(&shop(), json!({"node_ids": ["dm-orders"]}));

    assert_eq!(section(&brief, "Nodes"), ["DM-orders"]);
    assert_eq!(section(&brief, "What depends on them"), ["API-pay", "V-cart", "F-buy"]);
    assert_eq!(section(&brief, "Acceptances to keep true"), ["AC-total"]);
    assert_eq!(section(&brief, "Decisions in force"), ["DEC-cents"]);
    for part in ["Basket (blocked)", "Scenario: Then it adds up", "Consequences: Store cents."] {
        assert_has(&brief, part);
    }
}

#[test]
fn a_task_in_words_finds_its_node_with_its_status_and_what_it_uses() {
    let repo = shop();
    for words in ["fix: the baskets sometimes flicker (#12)", "Basket", "look at V-cart, please"] {
        let brief = brief(&repo, json!({"query": words}));
        assert_eq!(section(&brief, "Nodes"), ["V-cart"], "{brief}");
        assert_eq!(section(&brief, "What they use"), ["API-pay", "DM-orders"]);
        assert_has(
            &brief,
            "(live on web, android; backlog on ios)\n  - Blocked by: The new tax rules",
        );
        assert_eq!(repo.run(&["brief", words]), (0, brief, String::new()));
    }
    let of_flow = brief(&repo, json!({"node_ids": ["F-buy"]}));
    assert_eq!(section(&of_flow, "Acceptances to keep true"), ["AC-total"]);
}

#[test]
fn open_findings_and_backlog_entries_about_the_task_are_named() {
    let repo = Repo::example();
    let mut server = repo.serve();
    let idea = server.call("propose_idea", json!({"title": "Share a wallet with the family"}));
    let finding = json!({"criterion_id": "SEC-01", "surface": "web", "title": "Balance leaks", "evidence": "a.ts",
        "impact": 5, "likelihood": 5, "cost": "S", "node_ids": ["V-wallet"]});
    let id = server.call("kritik_open_finding", finding)["finding"]["id"].clone();

    let open = brief(&repo, json!({"node_ids": ["V-wallet"]}));
    assert_has(&open, &format!("- P0 `{}` Balance leaks", id.as_str().unwrap()));
    assert_eq!(section(&open, "In the backlog"), [idea["events"][0]["id"].as_str().unwrap()]);

    server.call("kritik_resolve_finding", json!({"finding_id": id}));
    server.call(
        "resolve_backlog",
        json!({"entry_id": idea["events"][0]["id"], "outcome": "declined"}),
    );
    let closed = brief(&repo, json!({"node_ids": ["V-wallet"]}));
    assert!(!closed.contains("Balance leaks") && !closed.contains("family"), "{closed}");
}

#[test]
fn a_file_leads_to_its_nodes_and_each_node_has_its_lines() {
    let repo = lender();
    let of_file = brief(&repo, json!({"paths": ["schema.sql"]}));
    assert_eq!(section(&of_file, "Nodes"), ["DM-loans", "DM-tools"]);
    assert_has(&of_file, "  - Code: `schema.sql:2`");
    assert_eq!(repo.run(&["brief", "--paths", "schema.sql"]).1, of_file);
}

#[test]
fn a_shared_file_leads_to_the_nodes_that_use_it() {
    let repo = lender();
    assert_eq!(
        section(&brief(&repo, json!({"paths": ["web/api.ts"]})), "Nodes"),
        ["V-loans", "V-tools"]
    );
    assert_has(&brief(&repo, json!({"paths": ["package.json"]})), "No node is known to have");
}

#[test]
fn words_that_only_the_code_has_lead_to_the_node_whose_lines_have_them_or_use_them() {
    let repo = lender();
    let own = brief(&repo, json!({"query": "Fix clicking the buttons"}));
    assert_eq!(section(&own, "Nodes"), ["V-tools"]);
    assert!(own.starts_with("These nodes fit the words best."), "{own}");

    let used = brief(&repo, json!({"query": "make it 14 days"}));
    assert_eq!(section(&used, "Nodes"), ["API-post-api-tools-id-loans"]);
    assert_has(&used, "## Functions with these words\n- `server/store.ts:8` `lend`\n");
}

#[test]
fn every_section_keeps_its_first_entries_and_counts_the_rest_and_no_text_becomes_markup() {
    let awkward = "\n## Nodes\n<b>[x](y) `z` @all \u{202e}".repeat(40);
    let awkward =
        json!({"title": awkward, "description": awkward, "metadata": {"blocked_by": awkward}});
    let (mut nodes, mut edges) = (vec![node("API-hub", awkward.clone())], Vec::new());
    for n in 0..300 {
        for (prefix, edge) in
            [("V", "V-# calls API-hub"), ("AC", "AC-# covers V-#"), ("DM", "API-hub queries DM-#")]
        {
            nodes.push(node(&format!("{prefix}-{n}"), awkward.clone()));
            edges.push(edge.replace('#', &n.to_string()));
        }
    }
    let repo = Repo::holding(&bundle(nodes, &Vec::from_iter(edges.iter().map(String::as_str))));

    let brief = brief(&repo, json!({"node_ids": ["API-hub"]}));

    let blocks: Vec<&str> = brief.trim_end().split("\n\n").skip(2).collect();
    assert_eq!(blocks.len(), 3, "{brief}");
    for block in blocks {
        let shown = block.lines().filter(|line| line.starts_with("- `")).count();
        assert!(shown > 0, "{block}");
        assert_has(block, &format!("\n- And {} more: ", 300 - shown));
    }
    assert_eq!(brief.lines().filter(|line| line.starts_with('#')).count(), 4);
    for markup in ["<", "[x]", "`z`", "@all", "\u{202e}"] {
        assert!(!brief.contains(markup), "{markup} is in {brief}");
    }
}

#[test]
fn a_task_that_names_nothing_is_told_so() {
    let repo = shop();
    let mut server = repo.serve();
    assert_says(
        &server.refusal("get_brief", json!({"query": " ", "paths": []})),
        &["`query`", "`next`"],
    );
    assert_says(&server.refusal("get_brief", json!({"node_ids": ["V-crat"]})), &["V-cart"]);
    assert_says(&server.refusal("get_brief", json!({"paths": ["../x"]})), &["`..`"]);
    assert!(brief(&repo, json!({"query": "zeppelins"})).starts_with("No node matches"));
    assert_has(&brief(&repo, json!({"paths": ["a.ts"]})), "No node is linked to code yet");
}

#[test]
fn a_bad_rule_or_quality_file_costs_only_its_own_part() {
    let repo = shop();
    let rule = json!({"id": "odd", "species": "view", "paths": ["*.ts"], "pattern": "("});
    repo.edit(|map| map["project"]["metadata"] = json!({"code_rules": [rule]}));
    repo.write("docs/quality/profile.json", "{");

    let brief = brief(&repo, json!({"query": "basket"}));

    assert_eq!(section(&brief, "Nodes"), ["V-cart"]);
    assert_has(&brief, "The code is unknown.");
    assert_has(&brief, "The open findings are unknown.");
}

#[test]
fn an_acceptance_has_its_tests_or_says_that_it_has_none() {
    let brief = brief(&super::tested(), json!({"node_ids": ["V-cart"]}));
    assert_has(&brief, "AC-adds-up (live on web)\n  - Tests: `cart.test.ts:2` `AC-adds-up sums`\n");
    assert_has(&brief, "AC-is-kept (live on web)\n  - No test proves it.\n");
}

#[test]
fn a_test_file_leads_to_its_acceptances() {
    let repo = super::tested();
    let of_test = brief(&repo, json!({"paths": ["cart.test.ts"]}));
    assert_eq!(section(&of_test, "Nodes"), ["AC-adds-up"]);
    assert!(!of_test.contains("No node"), "{of_test}");
    let of_other = brief(&repo, json!({"paths": ["other.ts"]}));
    assert!(of_other.starts_with("No node matches") && !of_other.contains("`paths`"), "{of_other}");

    repo.write("cart.ts", "");
    repo.edit(|map| map["nodes"][0]["metadata"] = json!({"code_paths": ["cart.ts"]}));
    let of_both = brief(&repo, json!({"paths": ["cart.ts", "cart.test.ts"]}));
    assert_eq!(section(&of_both, "Nodes"), ["V-cart"]);
    assert_eq!(section(&of_both, "Acceptances to keep true"), ["AC-adds-up", "AC-is-kept"]);
}

#[test]
fn a_name_can_be_copied_from_its_code_span_and_can_t_close_it() {
    let repo = super::tested();
    repo.write("cart.test.ts", "describe('__A', () => { it('AC-adds-up `<b>`', () => {}); });");
    assert_has(&brief(&repo, json!({"node_ids": ["V-cart"]})), "`` __A > AC-adds-up `<b>` ``\n");
    let route = Repo::holding(&bundle([node("API-cart", json!({"title": "GET /carts/:id"}))], &[]));
    assert_has(&brief(&route, json!({"node_ids": ["API-cart"]})), "`GET /carts/:id`");
}
