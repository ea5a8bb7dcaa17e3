//! The words of the map's format as the manifest declares them, and the phrases made from them.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

/// The species and the edge types.
#[derive(Deserialize)]
pub struct Format {
    pub species: IndexMap<String, Species>,
    pub edge_types: IndexMap<String, Vec<Ends>>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Species {
    /// Its name as a heading, for people.
    pub label: String,
    /// What a node of this species stands for, in a few words.
    pub what: String,
    pub prefix: String,
    pub platforms: Platforms,
    /// A word of the vocabulary `Picture`.
    pub picture: String,
    /// Such a node belongs to no product, and counts in no delivery or health figure.
    #[serde(default)]
    pub planning: bool,
    /// Older validators reject the species, so we never add the first such node to a map.
    #[serde(default)]
    pub newer: bool,
}

#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Platforms {
    Required,
    Optional,
}

/// An edge may lead from any of these species to any of those.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Ends {
    pub from: Vec<String>,
    pub to: Vec<String>,
}

impl Format {
    /// The manifest's text with each `$NAME` replaced by its phrase.
    pub fn fill(&self, yaml: &str) -> String {
        yaml.replace("$PREFIXES", &self.prefixes())
            .replace("$EDGE_RULES", &self.edge_rules())
            .replace("$WITHOUT_PLATFORMS", &self.without_platforms())
    }

    fn prefixes(&self) -> String {
        let each = self.species.iter().map(|(name, facts)| format!("{} {name}", facts.prefix));
        each.collect::<Vec<_>>().join(", ")
    }

    fn edge_rules(&self) -> String {
        let mut rules = Vec::new();
        for (name, pairs) in &self.edge_types {
            for Ends { from, to } in pairs {
                rules.push(format!("{} {name} {}", from.join("/"), to.join("/")));
            }
        }
        rules.join("; ")
    }

    fn without_platforms(&self) -> String {
        let optional = self.species.iter().filter(|(_, it)| it.platforms == Platforms::Optional);
        optional.map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", ")
    }
}
