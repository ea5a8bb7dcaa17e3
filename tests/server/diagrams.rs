//! Mermaid charts, and text from a map on its way to a terminal.

use serde_json::json;

use crate::support::maps::{bundle, edge, event, node};
use crate::support::{Repo, Server, assert_says};

#[test]
fn a_chart_has_a_shape_per_species_and_a_colour_per_status() {
    let nodes = [node("V-a", json!({"status": "idea"})), node("DM-a", json!({}))];
    let repo = Repo::holding(&bundle(nodes, &["V-a displays DM-a"]));
    let mermaid = r#"flowchart LR
  n0["V-a"]:::idea
  n1[("DM-a")]:::live
  n0 -->|"displays"| n1
  classDef idea fill:#ffffff,stroke:#9ca3af,color:#111827
  classDef live fill:#dcfce7,stroke:#16a34a,color:#111827
"#;
    let mut server = repo.serve();
    for (tool, arguments) in [
        ("get_map", json!({"map_id": "system", "format": "mermaid"})),
        ("trace_node", json!({"node_id": "DM-a", "format": "mermaid"})),
        ("trace_node", json!({"node_id": "V-a", "to": "DM-a", "format": "mermaid"})),
    ] {
        assert_eq!(
            server.call(tool, arguments),
            json!({"mermaid": mermaid, "node_count": 2, "edge_count": 1})
        );
    }
    assert_eq!(repo.run(&["diagram", "V-a"]).1, format!("```mermaid\n{mermaid}```\n"));
}

#[test]
fn a_title_stays_text_whatever_it_contains() {
    let cases = [
        (r#"Say "hi" [a] (b) {c}"#, "Say #34;hi#34; #91;a#93; (b) #123;c#125;"),
        ("#35; &lt;", "#35;35#59; #38;lt#59;"),
        ("<script>", "#60;script#62;"),
        ("```*a* _b_", "#96;#96;#96;#42;a#42; #95;b#95;"),
        ("$$x$$ %% y", "#36;#36;x#36;#36; #37;#37; y"),
        ("fa:fa-user", "fa#58;fa-user"),
        ("1. x", "1#46; x"),
        ("1) x", "1#41; x"),
        ("- x", "#45; x"),
        ("Change direction LR", "Change direction#32;LR"),
        ("ﬂ°°60", "fl°°60"),
        ("one\r\nend\u{1b}", "one end"),
        ("🚲 Café \u{202e}", "🚲 Café #8238;"),
        ("\n", " "),
    ];
    let nodes = cases
        .iter()
        .zip(0..)
        .map(|((title, _), n)| node(&format!("V-{n}"), json!({"title": title})));
    let (_, chart, _) = Repo::holding(&bundle(nodes, &[])).run(&["diagram", "journey", "--bare"]);

    let expected =
        cases.iter().zip(0..).map(|((_, label), n)| format!("  n{n}[\"{label}\"]:::live"));
    assert_eq!(Vec::from_iter(chart.lines().skip(1).take(cases.len())), Vec::from_iter(expected));
}

#[test]
fn a_chart_past_mermaids_limits_or_the_byte_limit_is_refused_with_advice() {
    for (edges, title, limit, reason) in [
        (500, "T".to_owned(), "0", None),
        (501, "T".to_owned(), "0", Some("500 edges")),
        (300, "T".repeat(200), "0", Some("50000 characters")),
        (100, "T".to_owned(), "2000", Some("limit of 2000")),
    ] {
        let mut map =
            bundle((0..=edges).map(|n| node(&format!("V-{n}"), json!({"title": title}))), &[]);
        map["edges"] = (1..=edges).map(|n| edge(&format!("V-0 composes V-{n}"))).collect();
        let repo = Repo::holding(&map);
        let mut server = Server::start(&mut repo.command(&["--max-result-bytes", limit]));
        let asked = json!({"map_id": "journey", "format": "mermaid"});
        match reason {
            Some(reason) => assert_says(&server.refusal("get_map", asked), &[reason, "depth"]),
            None => assert_eq!(server.call("get_map", asked)["edge_count"], edges),
        }
    }
}

#[test]
fn no_control_character_of_a_map_reaches_a_terminal() {
    let bad = "X\u{1b}[2J\u{7}\r\u{7f}\u{9b}\u{202e}\nforged";
    let mut map = bundle([node(&format!("V-{bad}"), json!({"title": bad, "status": bad}))], &[]);
    map["project"] = json!({"id": bad, "title": bad, "version": bad, "metadata": {"products": [{"id": bad}], "map_display": {bad: {"images": 1}}}});
    map["journal"] = json!([event(bad, bad, "release.tagged", json!({"version": bad}))]);
    let repo = Repo::holding(&map);
    for command in [
        &["status"][..],
        &["status", "--product", "unknown"],
        &["diagram", "journey"],
        &["diagram", "unknown"],
        &["validate"],
        &["validate", "--json"],
        &["call", "list_nodes"],
        &["call", "get_node", "--node-id", "unknown"],
    ] {
        let (_, output, complaint) = repo.run(command);
        let all = output + &complaint;
        assert!(all.contains('X'), "{command:?}: {all:?}");
        assert!(
            !all.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}'),
            "{command:?}: {all:?}"
        );
        assert!(!all.contains("\nforged"), "{command:?}: {all:?}");
    }
    let listed: serde_json::Value = repo.run(&["call", "list_nodes"]).1.parse().unwrap();
    assert_eq!(listed["nodes"][0]["title"], bad);
}

#[test]
fn a_saved_map_is_drawn_with_a_shape_for_each_species() {
    let (code, diagram, _) = Repo::example().run(&["diagram", "unlocking"]);
    assert!(code == 0 && diagram.starts_with("```mermaid\nflowchart LR\n"));
    for line in [
        r#"n0[["POST /locks/#58;id/release"]]:::live"#,
        r#"n3[("Bike")]:::live"#,
        r#"n6["Scan code"]:::live"#,
        r#"n0 -->|"queries"| n3"#,
    ] {
        assert!(diagram.contains(line), "{diagram}");
    }
}
