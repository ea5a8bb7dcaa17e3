//! What the stacks find in one state of the code. It doesn't depend on the map.

use serde::{Deserialize, Serialize};

use super::reach::Reach;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Reading {
    pub items: Vec<Found>,
    pub wires: Vec<Wire>,
    pub reach: Reach,
    pub blind_spots: Vec<BlindSpot>,
    pub unserved: Vec<Unserved>,
    /// The file of each route whose path is only known when the app runs.
    pub unknown_routes: Vec<String>,
    /// The lines at which routers name their screens, each with its screen's position.
    pub routings: Vec<(Hop, usize)>,
    /// The files that were not read whole, in order, apart from those that are generated.
    pub unread: Vec<String>,
    /// All that this build has.
    pub stacks: Vec<KnownStack>,
}

impl Reading {
    pub fn stack(&self, id: &str) -> Option<&KnownStack> {
        self.stacks.iter().find(|stack| stack.id == id)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct KnownStack {
    pub id: String,
    pub name: String,
    pub platforms: Vec<String>,
    /// What it looks for.
    pub kinds: Vec<Kind>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum Kind {
    Screen,
    Endpoint,
    Table,
}

/// A screen, an endpoint or a table, under its real name.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Found {
    pub kind: Kind,
    pub name: String,
    /// The id of the stack that found it.
    pub stack: String,
    /// The folder of its nearest manifest.
    pub app: String,
    /// There is at least one. Its own code comes before the line that only routes to it.
    pub places: Vec<Place>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Place {
    pub path: String,
    pub first_line: u32,
    pub last_line: u32,
}

/// An edge between two items, which are named by their positions.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Wire {
    pub source: usize,
    pub target: usize,
    /// The shortest chain of places from one to the other.
    pub via: Vec<Hop>,
}

/// A line, and the function that it is in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hop {
    pub path: String,
    pub line: u32,
    pub symbol: String,
}

/// Something that could hide items or edges.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BlindSpot {
    pub what: String,
    pub path: String,
    pub count: Option<usize>,
    pub advice: String,
    /// The kinds of item that it may hide.
    pub hides: Vec<Kind>,
}

/// A request to the product's own API that no endpoint serves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Unserved {
    pub request: String,
    pub path: String,
    pub line: u32,
}
