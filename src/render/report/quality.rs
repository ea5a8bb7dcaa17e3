//! The Quality view, and the findings that the other views show.

use foldhash::{HashMap, HashSet};
use minijinja::{Value, context};

use super::templates::shown;
use crate::error::Result;
use crate::model::{Json, Node, ProductMap, args};
use crate::quality::{Quality, criteria, findings, matrix, trend};

pub(super) struct Grades {
    /// What the templates know as `quality`.
    pub shown: Value,
    /// The open findings that name each node, the most urgent first.
    pub by_node: HashMap<String, Vec<Value>>,
}

impl Grades {
    pub fn of(map: &ProductMap, quality: &Quality) -> Result<Self> {
        let mut by_node = HashMap::<String, Vec<Value>>::default();
        if let Some(fault) = &quality.fault {
            return Ok(Self {
                shown: context! { absence => without_folder(fault.message()) },
                by_node,
            });
        }
        let grades = match matrix::kritik_matrix(None, quality, args::KritikMatrix::new()) {
            Ok(matrix) => context! {
                matrix => shown(&matrix),
                domains => shown(&criteria::get_criteria(quality, args::GetCriteria::new())?.domains),
                trend => shown(&trend::kritik_trend(map, quality, args::KritikTrend::new())?),
            },
            Err(error) => context! { absence => error.message() },
        };
        let (lanes, closed) = findings::open_and_closed(quality);
        for finding in lanes.values().flatten() {
            let nodes = finding.texts("node_ids").filter_map(|id| map.graph().current(id));
            for id in nodes.map(Node::id).collect::<HashSet<_>>() {
                by_node.entry(id.to_owned()).or_default().push(shown(finding));
            }
        }
        let open_count: usize = lanes.values().map(Vec::len).sum();
        let shown =
            context! { open_count, closed => shown(&closed), lanes => shown(&lanes), ..grades };
        Ok(Self { shown, by_node })
    }
}

/// A report is passed around, so it doesn't say where the map lay on its writer's machine.
fn without_folder(message: &str) -> &str {
    match message.rfind(r"docs\quality").or(message.rfind("docs/quality")) {
        Some(start) => &message[start..],
        None => "A quality file can't be read. `arkaik-mcp doctor` says why.",
    }
}
