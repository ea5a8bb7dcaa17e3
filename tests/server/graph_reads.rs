//! What the tools that read the snapshot answer.

use serde_json::{Value, json};

use crate::support::maps::{bundle, event, items, node, playing};
use crate::support::{Repo, assert_says, each};

#[test]
fn list_nodes_filters_combine() {
    let repo = Repo::example();
    let mut server = repo.serve();
    #[rustfmt::skip]
    let cases = [
        (json!({"species": "flow", "platform": "ios"}), "F-end-a-ride F-set-up-payment F-unlock-a-bike"),
        (json!({"status": "backlog"}), "AC-a-top-up-shows-at-once"),
        // With a platform, the status is the one on that platform, which a covered view has from its acceptances.
        (json!({"status": "backlog", "platform": "android"}), "AC-a-top-up-shows-at-once V-wallet"),
        (json!({"status": "development", "platform": "ios"}), "API-post-top-ups"),
        (json!({"value": "saves-time"}), "AC-a-scan-unlocks-the-bike AC-stations-show-free-bikes-and-docks"),
        (json!({"anchor": "V-station-map"}), "AC-stations-show-free-bikes-and-docks AC-the-map-works-offline"),
        (json!({"anchor": "V-station-map", "parity_gap": true}), "AC-the-map-works-offline"),
        (json!({"anchor": "V-station-map", "species": "view"}), ""),
        (json!({"parity_gap": true}), "AC-a-ride-has-a-receipt AC-a-scan-unlocks-the-bike AC-the-map-works-offline"),
        (json!({"blocked": true, "product": "ops"}), "V-rebalancing-planner"),
        (json!({"blocked": false, "product": "ops", "species": "view"}), "V-fleet-dashboard V-repair-queue"),
        (json!({"product": "ops", "species": "data-model"}), "DM-bike DM-fault-report DM-station"),
    ];
    for (filter, expected) in cases {
        let found = server.call("list_nodes", filter.clone());
        assert_eq!(each(&found["nodes"], "id").join(" "), expected, "{filter}");
        assert_eq!(found["total"], items(&found["nodes"]).len());
    }
}

#[test]
fn a_summary_adds_only_what_its_node_has() {
    let by_platform = json!({"web": "live", "ios": "idea", "android": "live"});
    let everywhere = json!({"web": "live", "ios": "live", "android": "live"});
    #[rustfmt::skip]
    let cases = [
        ("V-a", json!({"stage": "beta", "blocked_by": " "}), json!({})),
        ("V-b", json!({"platformStatuses": {"ios": "idea"}, "blocked_by": "V-a"}), json!({"platform_statuses": by_platform, "blocked_by": "V-a"})),
        ("AC-a", json!({}), json!({"platform_statuses": everywhere, "values": []})),
        ("DEC-a", json!({"decided_at": "2020-01-02"}), json!({"decision_status": "proposed", "decided_at": "2020-01-02"})),
    ];
    let nodes = cases
        .iter()
        .map(|(id, metadata, _)| node(id, json!({"metadata": metadata, "description": "Long."})));
    let listed = Repo::holding(&bundle(nodes, &[])).serve().call("list_nodes", json!({}));

    let summaries = cases.map(|(id, _, added)| {
        let mut summary = node(id, added);
        summary.as_object_mut().unwrap().shift_remove("project_id");
        summary
    });
    assert_eq!(listed, json!({"total": 4, "nodes": summaries}));
}

#[test]
fn list_nodes_gives_fifty_unless_told_otherwise() {
    let repo = Repo::holding(&bundle((10..70).map(|n| node(&format!("V-{n}"), json!({}))), &[]));
    let mut server = repo.serve();
    let first = server.call("list_nodes", json!({}));
    assert_eq!((items(&first["nodes"]).len(), &first["total"]), (50, &json!(60)));
    assert_eq!((&first["next_offset"], &first["totals"]), (&json!(50), &json!({"nodes": 60})));
    let last = server.call("list_nodes", json!({"offset": 58, "limit": 5}));
    assert_eq!((each(&last["nodes"], "id"), last.get("next_offset")), (vec!["V-68", "V-69"], None));
    assert_eq!(server.call("list_nodes", json!({"offset": 900}))["nodes"], json!([]));
}

#[test]
fn get_node_gives_the_node_and_everything_around_it() {
    let nodes = [
        node("V-a", json!({"extra": 1})),
        node("F-names", json!({"metadata": playing(&["V-a"])})),
        node("F-links", json!({"metadata": playing(&["V-a"])})),
        node(
            "AC-a",
            json!({"platforms": ["web", "ios"], "metadata": {"platformStatuses": {"ios": "backlog"}}}),
        ),
        node("AC-b", json!({"status": "releasing"})),
        node("DM-a", json!({})),
    ];
    let edges = ["V-a displays DM-a", "F-links composes V-a", "AC-a covers V-a", "AC-b covers V-a"];
    let repo = Repo::holding(&bundle(nodes.clone(), &edges));
    let link = |id: &str| json!({"edge_id": id, "source_id": "F-names", "target_id": &id[10..]});
    repo.write_events(
        Repo::JOURNAL,
        &[
            event("removed", "4", "edge.removed", json!({"edge_id": "e-F-names-V-a"})),
            event("added", "2", "edge.added", link("e-F-names-V-a")),
            event("other", "3", "edge.added", link("e-F-names-V-b")),
            event("created", "1", "node.created", json!({"node_id": "V-a"})),
        ],
    );
    let mut server = repo.serve();

    let view = server.call("get_node", json!({"node_id": "V-a"}));
    assert_eq!(view["node"], nodes[0]);
    let other = json!({"id": "DM-a", "title": "DM-a", "species": "data-model"});
    assert_eq!(
        view["edges"][0],
        json!({"id": "e-V-a-DM-a", "edge_type": "displays", "direction": "out", "other": other})
    );
    assert_eq!(each(&view["edges"], "direction"), ["out", "in", "in", "in"]);
    let flows =
        json!([{"id": "F-links", "title": "F-links"}, {"id": "F-names", "title": "F-names"}]);
    assert_eq!(view["whereUsedFlows"], flows);
    assert_eq!(each(&view["timeline"], "id"), ["created", "added", "removed"]);
    assert_eq!(each(&view["covered_by"], "id"), ["AC-a", "AC-b"]);
    assert_eq!(
        view["effective_statuses"],
        json!({"web": "releasing", "ios": "backlog", "android": "releasing"})
    );

    let flow = server.call("get_node", json!({"node_id": "F-links"}));
    assert_eq!((&flow["covered_by"], flow.get("effective_statuses")), (&json!([]), None));
    assert_eq!(server.call("get_node", json!({"node_id": "DM-a"})).get("covered_by"), None);
}

/// Two products that share a model, and a model that neither reaches.
fn two_products() -> Value {
    let of = |id, product| node(id, json!({"metadata": {"product": product}}));
    let owned = [of("V-a", "a"), of("V-b", "b"), of("AC-covers-b", "a"), of("AC-loose", "a")];
    let plain =
        ["V-none", "API-a", "API-deep", "DM-shared", "DM-alone"].map(|id| node(id, json!({})));
    let edges = [
        "V-a calls API-a",
        "API-a calls API-deep",
        "API-a calls V-b",
        "API-deep queries DM-shared",
        "V-b displays DM-shared",
        "AC-covers-b covers V-b",
    ];
    bundle(owned.into_iter().chain(plain), &edges)
}

#[test]
fn a_product_holds_its_surfaces_their_acceptances_and_what_they_reach() {
    let repo = Repo::holding(&two_products());
    let mut server = repo.serve();
    for (product, expected) in [
        ("a", "V-a AC-loose API-a API-deep DM-shared DM-alone"),
        ("b", "V-b AC-covers-b DM-shared DM-alone"),
    ] {
        let found = server.call("list_nodes", json!({"product": product}));
        assert_eq!(each(&found["nodes"], "id").join(" "), expected);
    }
    let inventory =
        json!({"view": {"live": 1}, "data-model": {"live": 2}, "acceptance": {"live": 1}});
    assert_eq!(server.call("get_overview", json!({"product": "b"}))["inventory"], inventory);
}

#[test]
fn a_map_keeps_a_product_then_species_then_edges_then_what_its_root_reaches() {
    #[rustfmt::skip]
    let cases = [
        (json!({"kind": "journey"}), "V-a V-b V-none", 0),
        (json!({"kind": "system", "product": " "}), "V-a V-b V-none API-a API-deep DM-shared DM-alone", 5),
        (json!({"kind": "system", "product": "b"}), "V-b DM-shared DM-alone", 1),
        (json!({"kind": "other"}), "", 0),
        (json!({"kind": "other", "species": ["view", "acceptance"], "edge_types": ["covers"]}), "V-a V-b AC-covers-b AC-loose V-none", 1),
        (json!({"kind": "system", "root_node_id": "DM-shared", "depth": 1}), "V-b API-deep DM-shared", 2),
        (json!({"kind": "system", "root_node_id": "DM-shared", "depth": 0}), "DM-shared", 0),
        (json!({"kind": "system", "root_node_id": "DM-shared", "product": "a"}), "V-a API-a API-deep DM-shared", 3),
        (json!({"kind": "system", "root_node_id": "AC-loose"}), "", 0),
    ];
    let repo = Repo::holding(&two_products());
    let mut server = repo.serve();
    for (mut definition, nodes, edges) in cases {
        (definition["id"], definition["title"]) = (json!("m"), json!("M"));
        let unusable = [json!({"id": "system", "title": "Mine"}), json!({"id": "untitled"})];
        repo.edit(|b| {
            b["project"]["metadata"] = json!({"maps": [unusable[0], unusable[1], definition]})
        });

        let map = server.call("get_map", json!({"map_id": "m"}));
        assert_eq!(each(&map["nodes"], "id").join(" "), nodes, "{definition}");
        assert_eq!(items(&map["edges"]).len(), edges, "{definition}");
        let listed = server.call("list_maps", json!({}));
        let entry = json!({"definition": definition, "nodeCount": items(&map["nodes"]).len(), "edgeCount": edges});
        assert_eq!(items(&listed["maps"])[2..], [entry]);
        assert_eq!(listed["maps"][0]["definition"]["title"], "Journey");
        assert_eq!(listed["maps"][1]["definition"]["layout"], json!({"algorithm": "organic"}));
    }
}

#[test]
fn a_map_comes_whole_or_as_summaries_and_triples() {
    let stored = bundle(
        [node("V-a", json!({"description": "D"})), node("DM-a", json!({}))],
        &["V-a displays DM-a"],
    );
    let repo = Repo::holding(&stored);
    let full = repo.serve().call("get_map", json!({"map_id": "system"}));
    assert_eq!((&full["nodes"], &full["edges"]), (&stored["nodes"], &stored["edges"]));
    let brief = repo.serve().call("get_map", json!({"map_id": "system", "format": "summary"}));
    assert_eq!(brief["nodes"], repo.serve().call("list_nodes", json!({}))["nodes"]);
    assert_eq!(brief["edges"], json!([["V-a", "displays", "DM-a"]]));
}

#[test]
fn a_trace_follows_its_direction_depth_and_edge_types() {
    let repo = Repo::holding(&two_products());
    let mut server = repo.serve();
    #[rustfmt::skip]
    let cases = [
        (json!({"node_id": "API-deep"}), "API-a V-a"),
        (json!({"node_id": "API-deep", "direction": "dependencies"}), "DM-shared"),
        (json!({"node_id": "API-deep", "direction": "both"}), "API-a DM-shared V-a"),
        (json!({"node_id": "DM-shared", "depth": 1}), "API-deep V-b"),
        (json!({"node_id": "DM-shared", "edge_types": ["displays", "covers"]}), "V-b AC-covers-b"),
        (json!({"node_id": "DM-alone"}), ""),
    ];
    for (asked, expected) in cases {
        let traced = server.call("trace_node", asked.clone());
        assert_eq!(each(&traced["nodes"], "id").join(" "), expected, "{asked}");
    }
    let second = json!({"id": "V-a", "title": "V-a", "species": "view", "depth": 2, "via": "API-a", "edge_type": "calls"});
    assert_eq!(server.call("trace_node", json!({"node_id": "API-deep"}))["nodes"][1], second);
    let apart = server.call("trace_node", json!({"node_id": "V-a", "to": "DM-alone"}));
    assert_eq!([&apart["path"], &apart["edges"]], [&json!([]); 2]);
    assert!(apart["note"].as_str().unwrap().starts_with("No such path is on the map."));
}

#[test]
fn an_unknown_id_is_refused_with_the_nearest_ones() {
    let repo = Repo::example();
    let mut server = repo.serve();
    #[rustfmt::skip]
    let cases = [
        ("get_node", json!({"node_id": "V-walet"}), "V-wallet"),
        ("list_nodes", json!({"anchor": "wallet"}), "V-wallet"),
        ("list_nodes", json!({"product": "raider"}), "rider"),
        ("get_overview", json!({"product": "op"}), "ops"),
        ("get_history", json!({"node_id": "V-walet"}), "V-wallet"),
        ("get_history", json!({"type": "node.creatd"}), "node.created"),
        ("trace_node", json!({"node_id": "V-home", "to": "DM-rides"}), "DM-ride"),
        ("get_map", json!({"map_id": "unlock"}), "unlocking"),
        ("update_node", json!({"node_id": "v-walet", "patch": {}}), "V-wallet"),
        ("delete_node", json!({"node_id": "V-walet"}), "V-wallet"),
        ("remove_edge", json!({"edge_id": "e-V-home-V-walet"}), "e-V-home-V-wallet"),
        ("update_project", json!({"remove_products": ["op"]}), "ops"),
    ];
    for (tool, arguments, meant) in cases {
        let refusal = server.refusal(tool, arguments);
        assert_eq!(refusal["nearest"][0], meant, "{tool}");
        assert_says(&refusal, &[meant]);
    }
}

#[test]
fn the_overview_names_what_is_unhealthy() {
    let shown = json!({"description": "D", "metadata": {"platformScreenshots": {"web": "a.png"}}});
    let nodes = [
        node("V-root", shown.clone()),
        node("V-child", json!({"description": " "})),
        node("V-parent", shown),
        node("AC-a", json!({"description": "D"})),
    ];
    let mut stored = bundle(nodes, &["V-root composes V-child", "V-parent composes V-root"]);
    stored["project"]["root_node_id"] = json!("V-root");

    let overview = Repo::holding(&stored).serve().call("get_overview", json!({}));

    let only = |id| json!({"count": 1, "ids": [id]});
    let health = json!({
        "unreachable": only("V-parent"),
        "without_edges": only("AC-a"),
        "without_description": only("V-child"),
        "without_screenshot": only("V-child"),
        "covering_nothing": only("AC-a"),
        "unused_endpoint": {"count": 0, "ids": []},
        "unused_table": {"count": 0, "ids": []},
        "untested": only("AC-a"),
    });
    assert_eq!(overview["health"], health);
}

#[test]
fn the_overview_stays_under_8_kb_on_a_hostile_map() {
    let repo = Repo::example();
    let listed = repo.serve().request("tools/list", json!({}));
    let tool = items(&listed["result"]["tools"]).iter().find(|tool| tool["name"] == "list_nodes");
    let words = |key: &str| &tool.unwrap()["inputSchema"]["properties"][key]["enum"];
    // Every cell of every tally is filled, and each control character takes six bytes as JSON.
    let long = |n: usize| format!("{}{n}", "\u{1}".repeat(300));
    let nodes = (0..420).map(|n| {
        let by_platform = if n / 42 % 2 == 0 { json!({}) } else { json!({"ios": "live"}) };
        let metadata = json!({"blocked_by": long(n), "values": words("value"), "platformStatuses": by_platform});
        node(&format!("V-{}", long(n)), json!({"species": words("species")[n % 6], "status": words("status")[n % 7], "metadata": metadata}))
    });
    let mut stored = bundle(nodes, &[]);
    let products =
        (0..99).map(|n| json!({"id": long(n), "title": long(n), "platforms": words("platform")}));
    stored["project"] = json!({"id": long(0), "title": long(0), "description": long(0), "version": long(0),
        "root_node_id": stored["nodes"][0]["id"], "metadata": {"products": Vec::from_iter(products)}});
    let tag = |n| {
        event(
            &long(n),
            &long(n),
            "release.tagged",
            json!({"version": long(n), "notes": long(n), "platform": "android"}),
        )
    };
    stored["journal"] = (0..99).map(tag).collect();

    let overview = Repo::holding(&stored).serve().call("get_overview", json!({}));

    assert!(overview.to_string().len() < 8_000, "{}", overview.to_string().len());
    assert_eq!((&overview["blocked"]["count"], &overview["valid"]), (&json!(360), &json!(false)));
}

#[test]
fn an_older_bundle_reads_migrated_and_is_saved_so_by_the_next_change() {
    for (version, backlog, saved) in
        [(json!(null), "idea", 3), (json!(2), "idea", 3), (json!(4), "backlog", 4)]
    {
        let refs = json!([{"id": "r", "url": "u", "status_mapped": "prioritized"}]);
        let nodes = [
            node("V-a", json!({"status": "backlog"})),
            node("V-b", json!({"status": "prioritized", "metadata": {"refs": refs}})),
            node("V-c", json!({"metadata": {"platformStatuses": {"ios": "blocked"}}})),
            node("V-d", json!({"status": "blocked", "metadata": {"blocked_by": "V-a"}})),
        ];
        let mut stored = bundle(nodes, &[]);
        stored["schema_version"] = version;
        stored.as_object_mut().unwrap().retain(|_, value| !value.is_null());
        let repo = Repo::holding(&stored);
        let mut server = repo.serve();

        let all = server.call("list_nodes", json!({}));
        assert_eq!(each(&all["nodes"], "status"), [backlog, "backlog", "live", "development"]);
        assert_eq!(all["nodes"][2]["platform_statuses"]["ios"], "development");
        assert!(all["nodes"][2]["blocked_by"].as_str().unwrap().contains("blocked"));
        assert_eq!(all["nodes"][3]["blocked_by"], "V-a");
        server.call("propose_idea", json!({"title": "Leaves the snapshot alone"}));
        assert_eq!(repo.bundle(), stored);

        server.call("update_project", json!({"title": "Q"}));
        assert_eq!(repo.bundle()["schema_version"], saved);
        assert_eq!(repo.stored_node("V-b")["metadata"]["refs"][0]["status_mapped"], "backlog");
        assert_eq!(repo.serve().call("list_nodes", json!({})), all);
    }
}
