//! The shape of the links to the code. All are warnings, since other Arkaik tools don't read them.

use rayon::prelude::*;
use serde_json::Value;

use super::{Finding, Findings, Subject};
use crate::model::code_link::{CodeRule, CodeStack, link_faults};
use crate::model::json::shown;
use crate::model::project::{CODE_RULES, CODE_STACKS};
use crate::model::{Graph, Json};

const RULE: &str = "code-link-shape";

pub(super) fn check(graph: &Graph, found: &mut Findings) {
    for (index, node) in graph.nodes().iter().enumerate() {
        let it = Subject::Node(index, node);
        for (key, message) in node.metadata().into_iter().flat_map(link_faults) {
            found.warning(RULE, it, format_args!(".metadata.{key}"), message);
        }
    }
    check_list(graph, found, (CODE_RULES, "code rule"), |it| CodeRule::parse(it).err());
    check_list(graph, found, (CODE_STACKS, "stack"), |it| CodeStack::parse(it).err());
}

fn check_list(
    graph: &Graph,
    found: &mut Findings,
    (key, noun): (&str, &str),
    fault: fn(&Value) -> Option<String>,
) {
    let path = format!("project.metadata.{key}");
    let stored = graph.project().metadata().and_then(|metadata| metadata.field(key));
    if stored.is_some_and(|list| !list.is_null() && !list.is_array()) {
        let message = format!("{path} is not an array, so no {noun} is used.");
        found.warning(RULE, Subject::Bundle, &path, message);
    }
    for (index, entry) in graph.project().stored(key).iter().enumerate() {
        if let Some(cause) = fault(entry) {
            let id = shown(entry.field("id"));
            let message =
                format!("The {noun} {id} is not used: {cause}. Replace it with update_project.");
            found.warning(RULE, Subject::Bundle, format_args!("{path}[{index}]"), message);
        }
    }
}

/// A bad glob or pattern stops every check. Compiling is too slow for the gate, and `update_project`
/// refuses such a rule itself.
pub(super) fn unusable_rules(graph: &Graph) -> Vec<Finding> {
    let mut found = Findings::default();
    let rules = graph.project().stored(CODE_RULES);
    if rules.is_empty() {
        return found.0;
    }
    let faults: Vec<_> =
        rules.par_iter().map(|rule| CodeRule::parse(rule).ok()?.compile().err()).collect();
    for (index, fault) in faults.into_iter().enumerate() {
        if let Some(fault) = fault {
            let path = format_args!("project.metadata.{CODE_RULES}[{index}]");
            found.warning("code-rule-pattern", Subject::Bundle, path, fault.message());
        }
    }
    found.0
}
