//! Where the product stands. Every text is cut and every list is sampled, so that the answer stays
//! under 8 KB on any map.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use itertools::Itertools;
use serde_json::json;

use super::releases::Releases;
use super::{changelog, health, products, statuses};
use crate::error::Result;
use crate::model::event::IDEA_PROPOSED;
use crate::model::results::{
    BacklogSize, Delivery, GetOverview, Health, NextStep, Outline, Product, Release, Sample,
};
use crate::model::words::{HealthKey, ProofState, ValueElement};
use crate::model::{Json, Node, Platform, ProductMap, Species, Status, Word};
use crate::validate::{require_shape, validate};

const SAMPLE: usize = 5;
const MAX_BYTES: usize = 7_500;

/// Counts by two known words. What has an unknown one is the validator's to report.
pub(crate) type StatusCounts<Row> = BTreeMap<Row, BTreeMap<Status, usize>>;

/// The state of the node at a position on each of its platforms, which the `code` layer knows.
pub(crate) type States<'a> = &'a dyn Fn(usize) -> BTreeMap<Platform, ProofState>;

pub(crate) fn overview(
    map: &ProductMap,
    product: Option<&str>,
    states: States,
) -> Result<GetOverview> {
    require_shape(map.graph())?;
    let in_product = products::scope(map.graph(), product)?;
    let nodes: Vec<_> =
        map.graph().nodes().iter().enumerate().filter(|(at, _)| in_product(*at)).collect();
    let mut scope = Scope { map, nodes, states, valid: validate(map).valid, room: 160 };
    loop {
        // Real maps fit at once. Only one with outsized ids and titles gets less room for each.
        let overview = scope.overview();
        if scope.room < 10 || serde_json::to_vec(&overview).is_ok_and(|json| json.len() < MAX_BYTES)
        {
            return Ok(overview);
        }
        scope.room /= 2;
    }
}

/// A call needs its ids whole, so a step that doesn't fit is left out.
pub(crate) fn add_next(overview: &mut GetOverview, steps: Vec<NextStep>) {
    let mut size = json!(overview).to_string().len();
    for step in steps {
        let own = json!(step).to_string().len() + 1;
        if size + own < MAX_BYTES {
            size += own;
            overview.next.push(step);
        }
    }
}

struct Scope<'a> {
    map: &'a ProductMap,
    nodes: Vec<(usize, &'a Node)>,
    states: States<'a>,
    valid: bool,
    /// The most bytes that one text may take.
    room: usize,
}

impl Scope<'_> {
    fn overview(&self) -> GetOverview {
        let mut inventory = StatusCounts::new();
        for (_, node) in &self.nodes {
            count(&mut inventory, node.species_name(), node.status_name());
        }
        let all = Releases::of(self.map);
        let newest = (0..all.tags.len()).rev().take(SAMPLE);
        let releases = newest.map(|index| changelog::summary(&all, index)).map(|release| Release {
            version: self.cut(&release.version),
            ts: self.cut(&release.ts),
            platform: release.platform.map(|platform| self.cut(&platform)),
            notes: None,
            event_count: release.event_count,
        });
        let backlog = self.map.open_backlog();
        let ideas = backlog.iter().filter(|event| event.kind() == IDEA_PROPOSED).count();
        let mut proof: BTreeMap<Platform, BTreeMap<ProofState, usize>> = BTreeMap::new();
        for (platform, state) in self.nodes.iter().flat_map(|(at, _)| (self.states)(*at)) {
            *proof.entry(platform).or_default().entry(state).or_default() += 1;
        }
        let strongest = |at| (self.states)(at).into_values().max();
        let [failed, untested] = [ProofState::Failed, ProofState::Untested]
            .map(|state| self.sample(|at, _| strongest(at) == Some(state)));
        let health = self.health();
        let has_unused = health.unused_endpoint.count + health.unused_table.count > 0;
        let unused_note = has_unused.then(|| health::unused_note(self.map.graph()));
        GetOverview {
            project: self.project(),
            next: Vec::new(),
            inventory,
            delivery: self.delivery(),
            failed: if failed.count == 0 { None } else { Some(failed) },
            parity_gaps: self.sample(|_, node| node.is_parity_gap()),
            blocked: self.sample(|_, node| node.is_blocked()),
            values: self.values(),
            health: Health {
                untested: if proof.is_empty() { None } else { Some(untested) },
                ..health
            },
            unused_note,
            proof: if proof.is_empty() { None } else { Some(proof) },
            releases: releases.collect(),
            unreleased_events: all.unreleased_events().len(),
            backlog: BacklogSize { ideas, requests: backlog.len() - ideas },
            valid: self.valid,
            quality: None,
            note: None,
        }
    }

    fn cut(&self, text: &str) -> String {
        if text.len() <= self.room {
            text.to_owned()
        } else {
            format!("{}…", &text[..text.floor_char_boundary(self.room)])
        }
    }

    fn sample(&self, holds: impl Fn(usize, &Node) -> bool) -> Sample {
        let mut nodes = self.nodes.iter().filter(|(at, node)| holds(*at, node));
        let ids: Vec<String> =
            nodes.by_ref().take(SAMPLE).map(|(_, node)| self.cut(node.id())).collect();
        Sample { count: ids.len() + nodes.count(), ids }
    }

    fn project(&self) -> Outline {
        let project = self.map.graph().project();
        let text = |key| project.text(key).map(|text| self.cut(text));
        let declared = project.products();
        let products = declared.iter().take(2 * SAMPLE).map(|(id, product)| {
            let ships_on =
                |platform: &Platform| product.texts("platforms").any(|p| p == platform.as_str());
            Product {
                id: self.cut(id),
                title: self.cut(product.text("title").unwrap_or_default()),
                platforms: Platform::ALL.iter().copied().filter(ships_on).collect(),
            }
        });
        Outline {
            id: text("id"),
            title: text("title"),
            description: text("description"),
            version: text("version"),
            root_node_id: text("root_node_id"),
            product_count: declared.len(),
            products: products.collect(),
        }
    }

    fn delivery(&self) -> Delivery {
        let mut delivery = Delivery::default();
        for &(at, node) in &self.nodes {
            let tally = match node.species() {
                Some(Species::View) => &mut delivery.views,
                Some(Species::Acceptance) => &mut delivery.acceptances,
                _ => continue,
            };
            for (platform, status) in statuses::on_platforms(self.map.graph(), at) {
                count(tally, platform, status);
            }
        }
        delivery
    }

    fn values(&self) -> IndexMap<String, BTreeMap<ValueElement, usize>> {
        let nodes = self.nodes.iter().map(|(_, node)| node);
        let acceptances = nodes.filter(|node| node.is(Species::Acceptance) && !node.is_archived());
        let values =
            acceptances.flat_map(|it| it.values().filter_map(ValueElement::parse).unique());
        let counts = values.counts();
        let used = |tier: &[ValueElement]| {
            tier.iter().filter_map(|v| Some((*v, *counts.get(v)?))).collect()
        };
        ValueElement::GROUPS.iter().map(|(name, tier)| (name.to_string(), used(tier))).collect()
    }

    fn health(&self) -> Health {
        let has_fault = health::check(self.map.graph());
        let sample = |key| self.sample(|at, _| has_fault(at, key));
        Health {
            unreachable: sample(HealthKey::Unreachable),
            without_edges: sample(HealthKey::WithoutEdges),
            without_description: sample(HealthKey::WithoutDescription),
            without_screenshot: sample(HealthKey::WithoutScreenshot),
            covering_nothing: sample(HealthKey::CoveringNothing),
            untested: None,
            unused_endpoint: sample(HealthKey::UnusedEndpoint),
            unused_table: sample(HealthKey::UnusedTable),
        }
    }
}

fn count<Row: Word + Ord>(tally: &mut StatusCounts<Row>, row: &str, status: &str) {
    if let (Some(row), Some(status)) = (Row::parse(row), Status::parse(status)) {
        *tally.entry(row).or_default().entry(status).or_default() += 1;
    }
}
