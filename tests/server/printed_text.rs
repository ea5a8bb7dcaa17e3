//! A map's text is printed as text: no terminal and no CI runner takes an order from it.

use serde_json::{Value, json};

use crate::support::{Repo, assert_has};

const ORDERS: &str = "::error::a\n \u{a0}::add-mask::b\r::stop-commands::c ##[error]d ##vso[task.x]e \
                      \u{1b}[0Ksection_start:1:f\r\u{1b}[0K \u{202e}\u{2067}\u{200f}\u{9b} Marker";

fn map_with_orders() -> Repo {
    let repo = Repo::example();
    repo.edit(|bundle| {
        bundle["project"]["title"] = ORDERS.into();
        let nodes = bundle["nodes"].as_array_mut().unwrap();
        let home = nodes.iter_mut().find(|node| node["id"] == "V-home").unwrap();
        (home["title"], home["description"]) = (ORDERS.into(), ORDERS.into());
        home["status"] = "live".into();
        home["metadata"]["code_paths"] = json!(["gone/##[error]\u{202e}Marker"]);
    });
    repo
}

#[track_caller]
fn assert_gives_no_order(line: &str) {
    assert!(!line.trim_start().starts_with("::"), "{line:?}");
    assert!(!line.contains("##[") && !line.contains("##vso["), "{line:?}");
    assert!(!line.contains(['\r', '\u{1b}', '\u{9b}', '\u{202e}', '\u{2067}', '\u{200f}']));
}

#[test]
fn no_command_prints_a_workflow_command_or_a_change_of_direction() {
    let repo = map_with_orders();
    for command in [
        &["show", "V-home"][..],
        &["show", "##[error]\u{202e}Marker"],
        &["status"],
        &["find", "Marker"],
        &["diagram", "V-home"],
        &["check"],
        &["check", "--format", "json"],
        &["check", "--format", "markdown"],
        &["call", "get_node", "--node-id", "V-home"],
    ] {
        let (_, output, complaint) = repo.run(command);
        let all = output + &complaint;
        assert!(all.contains("Marker"), "{command:?}: {all}");
        all.split('\n').for_each(assert_gives_no_order);
    }
    let node: Value = repo.run(&["call", "get_node", "--node-id", "V-home"]).1.parse().unwrap();
    assert_eq!(node["node"]["description"], ORDERS);
}

#[test]
fn the_report_holds_no_workflow_command_and_no_change_of_direction() {
    let page = map_with_orders().run(&["report", "-o", "-"]).1;
    assert_has(&page, ":&#58;error::a");
    for order in ["::add-mask", "##[", "##vso[", "\u{1b}", "\u{202e}", "\u{2067}"] {
        assert!(!page.contains(order), "{order:?}");
    }
}

#[test]
fn our_own_annotations_are_commands_and_the_text_in_them_is_not() {
    let output = map_with_orders().run(&["check", "--format", "github"]).1;
    let line = output.lines().find(|line| line.contains("Marker")).unwrap();
    assert_gives_no_order(line.strip_prefix("::error ").unwrap());
}
