//! The journal as sentences for a reader who knows no ids and no field names.

use foldhash::HashMap;
use itertools::Itertools;
use serde::Serialize;

use super::data::Pool;
use super::{text, words};
use crate::model::event::*;
use crate::model::{Event, Lineage, ProductMap, Species};
use crate::render::events::sentence;

/// A journal says the same few things about many nodes, so each wording is held once.
#[derive(Default, Serialize)]
pub(super) struct Events<'a> {
    /// A day and an actor.
    stamps: Pool<(&'a str, &'a str)>,
    /// The texts before, between and after a sentence's nodes.
    wordings: Pool<Vec<String>>,
    /// In the journal's order, each event's stamp, its wording and then its nodes.
    rows: Vec<Vec<usize>>,
}

impl<'a> Events<'a> {
    pub fn of(map: &'a ProductMap) -> Self {
        let (mut all, narrator) = (Self::default(), Narrator::of(map));
        for event in map.journal().ordered() {
            let Sentence { texts, nodes } = narrator.tell(event);
            let stamp = all.stamps.add((text::day(event.ts()), event.actor().unwrap_or_default()));
            let row = [stamp, all.wordings.add(texts)].into_iter().chain(nodes);
            all.rows.push(row.collect());
        }
        all
    }
}

/// It has one text more than it has nodes.
struct Sentence {
    texts: Vec<String>,
    nodes: Vec<usize>,
}

enum Part<'a> {
    Text(&'a str),
    Node(&'a str),
}

struct Narrator<'a> {
    map: &'a ProductMap,
    lineage: Lineage<'a>,
    /// By the id of a node, an edge or a finding, the last event that brought it in.
    origins: HashMap<&'a str, &'a Event>,
}

impl<'a> Narrator<'a> {
    fn of(map: &'a ProductMap) -> Self {
        let origin = |event: &'a Event| match event.kind() {
            NODE_CREATED => Some((event.node_id()?, event)),
            EDGE_ADDED => Some((event.edge_id()?, event)),
            FINDING_OPENED => Some((event.text("finding_id")?, event)),
            _ => None,
        };
        let origins = map.journal().ordered().iter().filter_map(origin).collect();
        Self { map, lineage: Lineage::of(map), origins }
    }

    /// What something that the map may no longer have was called.
    fn title<'b>(&'b self, id: &'b str) -> &'b str {
        self.origins.get(id).and_then(|event| event.filled("title")).unwrap_or(id)
    }

    fn tell(&self, event: &Event) -> Sentence {
        use Part::{Node, Text};
        let field = |key| event.text(key).unwrap_or("?");
        let say = |parts: &[Part]| self.sentence(event, parts);
        let node = Node(field("node_id"));
        let on = || {
            event.platform().map(|it| format!(" on {}", words::platform(it))).unwrap_or_default()
        };
        let fields =
            || words::listed(&event.texts("fields").map(words::field).unique().collect_vec());
        let finding = |before| say(&[Text(before), Text(self.title(field("finding_id")))]);
        let linked = |edge: &Event, how: &str| {
            let [source, target] =
                ["source_id", "target_id"].map(|key| edge.text(key).unwrap_or("?"));
            let is_navigation = Species::of_id(source) == Some(Species::View);
            let [verb, _] = words::relation(edge.text("edge_type").unwrap_or("?"), is_navigation);
            say(&[Node(source), Text(&format!(" {how} {verb} ")), Node(target)])
        };
        match event.kind() {
            NODE_CREATED => {
                say(&[Text(&format!("Recorded the {} ", words::species(field("species")))), node])
            }
            NODE_UPDATED if event.texts("fields").next().is_none() => {
                say(&[Text("Changed "), node])
            }
            NODE_UPDATED => say(&[Text(&format!("Changed the {} of ", fields())), node]),
            NODE_STATUS_CHANGED | DECISION_STATUS_CHANGED => {
                let moved = format!(" from {} to {}{}", field("from"), field("to"), on());
                say(&[Text("Moved "), node, Text(&moved)])
            }
            NODE_DELETED => say(&[Text("Removed "), Text(self.title(field("node_id")))]),
            EDGE_ADDED if event.text("source_id").is_some() => linked(event, "now"),
            EDGE_ADDED => say(&[Text("Added a link")]),
            EDGE_REMOVED => match self.origins.get(field("edge_id")) {
                Some(added) if added.text("source_id").is_some() => linked(added, "no longer"),
                _ => say(&[Text("Removed a link")]),
            },
            REF_ADDED => say(&[Text("Added a reference to "), node]),
            REF_REMOVED => say(&[Text("Removed a reference from "), node]),
            REF_STATUS_CHANGED => {
                say(&[Text("A reference of "), node, Text(" became "), Text(field("to"))])
            }
            PROJECT_UPDATED => say(&[Text(&format!("Changed the {} of the project", fields()))]),
            FINDING_UPDATED => finding("Changed a finding: "),
            FINDING_OPENED => finding("Opened a finding: "),
            FINDING_RESOLVED => finding("Resolved a finding: "),
            FINDING_ACCEPTED => finding("Accepted the risk of a finding: "),
            _ => say(&[Text(&sentence(event, self.map.graph()))]),
        }
    }

    fn sentence(&self, event: &Event, parts: &[Part]) -> Sentence {
        let (mut texts, mut nodes, mut text) = (Vec::new(), Vec::new(), String::new());
        for part in parts {
            match *part {
                Part::Text(words) => text += words,
                Part::Node(id) => {
                    let node = self.lineage.node(id, event);
                    if let Some(position) = node.and_then(|it| self.map.graph().position(it.id())) {
                        nodes.push(position);
                        texts.push(std::mem::take(&mut text));
                    } else {
                        text += self.title(id);
                    }
                }
            }
        }
        texts.push(text);
        Sentence { texts, nodes }
    }
}
