//! Two tools never give two answers to one question.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::support::maps::{bundle, items, node, playing};
use crate::support::{Repo, assert_has, each};

const PLATFORMS: [&str; 3] = ["web", "ios", "android"];
const STATUSES: [&str; 4] = ["idea", "development", "live", "archived"];
const IDS: [&str; 7] = ["V-a", "V-b", "V-c", "AC-a", "AC-b", "AC-c", "API-a"];
const EDGES: [&str; 8] = [
    "AC-a covers V-a",
    "AC-b covers V-a",
    "AC-b covers V-b",
    "AC-c covers V-c",
    "V-a composes V-b",
    "V-b composes V-c",
    "V-c calls API-a",
    "V-c composes V-a",
];

fn fields() -> impl Strategy<Value = Value> {
    let statuses = (select(&STATUSES[..]), select(&STATUSES[..]));
    (statuses, subsequence(&PLATFORMS[..], 1..=3), any::<[bool; 3]>()).prop_map(|((own, first), platforms, flags)| {
        let text = |is_there| if is_there { "Text" } else { "" };
        let metadata = json!({"platformStatuses": {platforms[0]: first}, "blocked_by": text(flags[0]), "gherkin": text(flags[1])});
        json!({"status": own, "platforms": platforms, "description": text(flags[2]), "metadata": metadata})
    })
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_figure_of_the_overview_is_the_length_of_the_list_that_it_leads_to(
        nodes in prop::collection::vec(fields(), IDS.len()),
        edges in subsequence(&EDGES[..], 0..=EDGES.len()),
    ) {
        let mut map = bundle(IDS.iter().zip(nodes).map(|(id, fields)| node(id, fields)), &edges);
        map["project"]["root_node_id"] = json!("V-a");
        let repo = Repo::holding(&map);
        let mut server = repo.serve();
        server.call("propose_idea", json!({"title": "An idea"}));
        let overview = server.call("get_overview", json!({}));

        let mut figures = vec![
            (json!({"parity_gap": true}), &overview["parity_gaps"]["count"]),
            (json!({"blocked": true}), &overview["blocked"]["count"]),
        ];
        for (ailment, sample) in overview["health"].as_object().unwrap() {
            figures.push((json!({"health": ailment}), &sample["count"]));
        }
        for (species, plural) in [("view", "views"), ("acceptance", "acceptances")] {
            for status in STATUSES {
                figures.push((json!({"species": species, "status": status}), &overview["inventory"][species][status]));
                for platform in PLATFORMS {
                    let filter = json!({"species": species, "status": status, "platform": platform});
                    figures.push((filter, &overview["delivery"][plural][platform][status]));
                }
            }
        }
        for (filter, figure) in figures {
            let listed = items(&server.call("list_nodes", filter.clone())["nodes"]).len();
            prop_assert_eq!(listed as u64, figure.as_u64().unwrap_or(0), "{}", filter);
        }
        prop_assert_eq!(&overview["backlog"]["ideas"], items(&server.call("get_backlog", json!({}))["ideas"]).len());
        let unreleased = server.call("get_changelog", json!({"unreleased": true}));
        prop_assert_eq!(&overview["unreleased_events"], items(&unreleased["events"]).len());
    }
}

#[test]
fn a_covered_view_has_its_acceptances_status_and_a_write_to_its_own_says_so() {
    let acceptance =
        node("AC-a", json!({"metadata": {"platformStatuses": {"ios": "development"}}}));
    let repo = Repo::holding(&bundle(
        [node("V-a", json!({"status": "idea"})), acceptance],
        &["AC-a covers V-a"],
    ));
    let mut server = repo.serve();
    let written =
        server.call("update_node", json!({"node_id": "V-a", "patch": {"status": "live"}}));
    assert_has(written["note"].as_str().unwrap(), "counts as development on ios.");
    let views = server.call("list_nodes", json!({"species": "view"}));
    assert_eq!(
        views["nodes"][0]["effective_statuses"],
        json!({"web": "live", "ios": "development", "android": "live"})
    );
    for (platform, lagging) in [("ios", 1), ("web", 0)] {
        assert_eq!(
            server.call("list_nodes", json!({"parity_gap": true, "platform": platform}))["total"],
            lagging
        );
    }
}

#[test]
fn archived_is_archived_on_every_platform_and_counts_for_nothing() {
    let metadata =
        json!({"platformStatuses": {"ios": "live"}, "blocked_by": "Legal", "values": ["informs"]});
    let archived = |id| node(id, json!({"status": "archived", "metadata": metadata}));
    let live = |id| node(id, json!({"status": "live"}));
    let mut map = bundle(
        [live("V-home"), archived("V-old"), live("V-behind"), live("AC-a"), archived("AC-old")],
        &[
            "AC-a covers V-old",
            "AC-old covers V-home",
            "V-home composes V-old",
            "V-old composes V-behind",
        ],
    );
    map["project"]["root_node_id"] = json!("V-home");
    let repo = Repo::holding(&map);
    let overview = repo.serve().call("get_overview", json!({}));
    for platform in PLATFORMS {
        assert_eq!(overview["delivery"]["views"][platform], json!({"live": 2, "archived": 1}));
        assert_eq!(
            overview["delivery"]["acceptances"][platform],
            json!({"live": 1, "archived": 1})
        );
    }
    let counted = json!([overview["health"], overview["blocked"], overview["values"]]).to_string();
    assert!(!counted.contains("-old") && !counted.contains("informs"), "{counted}");
    assert_eq!(overview["health"]["unreachable"]["ids"], json!(["V-behind"]));
}

#[test]
fn a_view_that_only_links_to_an_affected_one_is_left_out_and_counted() {
    let mut nodes =
        ["API-pay", "V-cart", "V-home", "V-both"].map(|id| node(id, json!({}))).to_vec();
    nodes.push(node("F-buy", json!({"metadata": playing(&["V-cart"])})));
    let edges = [
        "V-cart calls API-pay",
        "F-buy composes V-cart",
        "V-home composes V-cart",
        "V-both composes V-cart",
        "V-both calls API-pay",
    ];
    let repo = Repo::holding(&bundle(nodes, &edges));
    let all =
        repo.serve().call("trace_node", json!({"node_id": "API-pay", "skip_navigation": false}));
    let marked: Vec<_> = items(&all["nodes"])
        .iter()
        .filter(|it| it["navigation"] == true)
        .map(|it| &it["id"])
        .collect();
    assert_eq!(marked, ["V-home"]);
    let broken = repo.serve().call("trace_node", json!({"node_id": "API-pay"}));
    assert_eq!(each(&broken["nodes"], "id"), ["V-cart", "V-both", "F-buy"]);
    assert_eq!(broken["navigation_count"], 1);
    let way = repo.serve().call("trace_node", json!({"node_id": "V-home", "to": "API-pay"}));
    assert_eq!(each(&way["path"], "id"), ["V-home", "V-cart", "API-pay"]);
    let (_, chart, left_out) = repo.run(&["diagram", "V-cart", "--trace"]);
    assert!(!chart.contains("V-home") && left_out.contains("2 nodes"), "{chart}{left_out}");
}
