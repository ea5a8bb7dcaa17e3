//! The criteria in force: the built-in pack or a vendored one, under the project's overlay.

use std::sync::LazyLock;

use foldhash::HashSet;
use indexmap::IndexMap;
use serde_json::Value;

use super::profile::Surface;
use super::scales;
use crate::error::{Error, Result, quoted, refuse};
use crate::model::Json;

/// Parsed at first use, so that a server that never audits never pays for it.
pub(super) static BUILT_IN: LazyLock<Value> = LazyLock::new(|| {
    let json = include_str!(concat!(env!("OUT_DIR"), "/generated/pack.json"));
    serde_json::from_str(json).expect("build.rs wrote this JSON")
});

pub(super) struct Library<'a> {
    pub version: &'a str,
    /// Code → name.
    pub domains: IndexMap<&'a str, &'a str>,
    criteria: IndexMap<&'a str, Criterion<'a>>,
    /// The surfaces that some `applies_to` names, in the pack and in the overlay.
    named_by_pack: HashSet<&'a str>,
    named_by_overlay: HashSet<&'a str>,
}

impl<'a> Library<'a> {
    pub fn new(pack: Option<&'a Value>, overlay: Option<&'a Value>) -> Self {
        let pack = pack.unwrap_or_else(|| &BUILT_IN);
        let rows = |of: Option<&'a Value>, key| of.map_or(&[][..], |of| of.list(key)).iter();
        let criteria = |of, custom| {
            rows(of, "criteria").filter_map(move |json| {
                let id = json.text("id")?;
                Some((id, Criterion { id, json, custom }))
            })
        };
        let named = |of| rows(of, "criteria").flat_map(|json| json.texts("applies_to")).collect();
        let domains = rows(Some(pack), "domains").chain(rows(overlay, "domains"));
        let domains = domains.filter_map(|domain| {
            let code = domain.text("code")?;
            Some((code, domain.text("name").unwrap_or(code)))
        });
        let mut library = Self {
            version: pack.text("version").unwrap_or("unknown"),
            domains: domains.collect(),
            criteria: criteria(Some(pack), false).chain(criteria(overlay, true)).collect(),
            named_by_pack: named(Some(pack)),
            named_by_overlay: named(overlay),
        };
        // A criterion whose domain nobody declared must still count somewhere.
        for criterion in library.criteria.values() {
            library.domains.entry(criterion.domain()).or_insert(criterion.domain());
        }
        library
    }

    pub fn get(&self, id: &str) -> Option<Criterion<'a>> {
        self.criteria.get(id).copied()
    }

    pub fn ids(&self) -> Vec<&'a str> {
        self.criteria.keys().copied().collect()
    }

    pub fn find(&self, id: &str) -> Result<Criterion<'a>> {
        self.get(id).ok_or_else(|| Error::unknown("criterion", id, self.criteria.keys().copied()))
    }

    /// A criterion that new scores and findings may name.
    pub fn find_current(&self, id: &str) -> Result<Criterion<'a>> {
        let criterion = self.find(id)?;
        if let Some(successor) = criterion.successor() {
            let (id, successor) = (quoted(id), quoted(successor));
            refuse!(InvalidArguments, "The criterion {id} is retired. Use {successor}.");
        }
        Ok(criterion)
    }

    pub fn check_domain(&self, code: &str) -> Result<()> {
        let unknown = || Error::unknown("domain", code, self.domains.keys().copied());
        self.domains.get(code).map(drop).ok_or_else(unknown)
    }

    /// The criteria that are not retired.
    pub fn current(&self) -> impl Iterator<Item = Criterion<'a>> {
        self.criteria.values().copied().filter(|criterion| criterion.successor().is_none())
    }

    /// `applies_to` can only rule out a surface that its author knew of. So an overlay that names
    /// `api` doesn't take the pack's criteria away from it.
    pub fn applies(&self, criterion: Criterion, surface: Surface) -> bool {
        let known = |name: &&str| {
            self.named_by_pack.contains(name)
                || (criterion.custom && self.named_by_overlay.contains(name))
        };
        let name = [Some(surface.id), surface.platform].into_iter().flatten().find(known);
        let mut listed = criterion.applies_to().peekable();
        listed.peek().is_none() || name.is_none_or(|name| listed.any(|one| one == name))
    }
}

pub(super) fn domain_of(id: &str) -> &str {
    id.rsplit_once('-').map_or(id, |(domain, _)| domain)
}

#[derive(Clone, Copy)]
pub(super) struct Criterion<'a> {
    pub id: &'a str,
    pub json: &'a Value,
    /// Whether it comes from the overlay.
    custom: bool,
}

impl<'a> Criterion<'a> {
    pub fn domain(self) -> &'a str {
        self.json.filled("domain").unwrap_or_else(|| domain_of(self.id))
    }

    pub fn name(self) -> &'a str {
        self.json.filled("name").unwrap_or(self.id)
    }

    pub fn weight(self) -> f64 {
        scales::weight(self.json.number("weight"))
    }

    pub fn applies_to(self) -> impl Iterator<Item = &'a str> {
        self.json.texts("applies_to")
    }

    pub fn anchor(self, level: u64) -> Option<&'a str> {
        self.json.field("level_anchors")?.text(&format!("l{level}"))
    }

    pub fn signals(self) -> impl Iterator<Item = &'a str> {
        self.json.texts("signals")
    }

    pub fn successor(self) -> Option<&'a str> {
        self.json.filled("superseded_by")
    }
}
