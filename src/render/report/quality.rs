//! The Quality view, and the findings that the other views show.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use minijinja::{Value, context};
use serde_json::json;

use super::arguments;
use super::templates::{Templates, shown};
use crate::error::Result;
use crate::model::words::Priority;
use crate::model::{Node, ProductMap, Word};
use crate::quality::{Quality, criteria, findings, matrix, trend};

pub(super) struct Grades {
    /// What the templates know as `quality`.
    pub shown: Value,
    /// The open findings that name each node, the most urgent first.
    by_node: HashMap<String, Vec<Value>>,
}

impl Grades {
    pub fn of(map: &ProductMap, quality: &Result<&Quality>) -> Result<Self> {
        let mut by_node = HashMap::<String, Vec<Value>>::default();
        let quality = match quality {
            Ok(quality) => quality,
            Err(error) => {
                return Ok(Self { shown: context! { absence => error.message() }, by_node });
            }
        };
        let grades = match matrix::matrix(quality, &arguments(json!({"record": false}))?) {
            Ok(matrix) => context! {
                matrix => shown(&matrix),
                domains => shown(&criteria::get(quality, &arguments(json!({}))?)?).get_attr("domains").unwrap_or_default(),
                trend => shown(&trend::trend(map.journal(), quality, &arguments(json!({}))?)?),
            },
            Err(error) => context! { absence => error.message() },
        };

        let (open, closed) = findings::open_and_closed(quality);
        let mut lanes = IndexMap::new();
        for lane in Priority::ALL {
            let findings: Vec<Value> =
                open.iter().filter(|row| row.priority == *lane).map(shown).collect();
            for finding in &findings {
                let ids = finding.get_attr("node_ids").and_then(|ids| ids.try_iter());
                let nodes =
                    ids.into_iter().flatten().filter_map(|id| map.graph().current(id.as_str()?));
                for id in nodes.map(Node::id).collect::<HashSet<_>>() {
                    by_node.entry(id.to_owned()).or_default().push(finding.clone());
                }
            }
            lanes.insert(lane.as_str(), findings);
        }
        let (open_count, closed) = (open.len(), shown(&closed));
        let shown = context! { open_count, closed, lanes => Value::from_pairs(lanes), ..grades };
        Ok(Self { shown, by_node })
    }

    pub fn open_findings(&self, node_id: &str) -> Vec<Value> {
        self.by_node.get(node_id).cloned().unwrap_or_default()
    }

    pub fn view(&self, templates: &Templates) -> Result<Vec<Value>> {
        Ok(vec![templates.piece("quality", context! { quality => self.shown.clone() })?])
    }
}
