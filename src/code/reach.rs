//! What the code of each screen and endpoint runs, and what could not be read on the way.

use serde::{Deserialize, Serialize};

use super::paths::{ANY_METHOD, PROCEDURE};
use super::reading::{Found, Kind};

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Reach {
    /// The files of the functions.
    pub paths: Vec<String>,
    pub functions: Vec<Function>,
    pub gaps: Vec<Gap>,
    /// By each of the reading's items.
    pub items: Vec<ItemReach>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Function {
    /// Its own, or that of the nearest function around it.
    pub name: String,
    pub file: u32,
    pub first_line: u32,
    pub last_line: u32,
}

/// Functions and gaps are named by their positions.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct ItemReach {
    /// The name of its handler or component, which is empty if that has none.
    pub symbol: String,
    /// Those outside its own lines.
    pub functions: Vec<u32>,
    pub gaps: Vec<u32>,
}

/// A blind spot on the way from an item, behind which an edge may lie.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Gap {
    /// A file that was not read whole.
    File(String),
    /// A query whose table is not known.
    Query { path: String, line: u32 },
    /// A request for which no one endpoint was found, with what is known of it.
    Request { path: String, line: u32, methods: Vec<String>, segments: Vec<String> },
}

impl Reach {
    pub fn gaps_of(&self, item: usize) -> impl Iterator<Item = &Gap> {
        self.items[item].gaps.iter().map(|&gap| &self.gaps[gap as usize])
    }

    /// Each function's file, with its first and last lines.
    pub fn ranges(&self) -> impl Iterator<Item = (&str, (usize, usize))> {
        self.functions.iter().map(|it| {
            (&*self.paths[it.file as usize], (it.first_line as usize, it.last_line as usize))
        })
    }

    /// For each function, whether its file and its lines pass a test.
    pub fn functions_where(&self, test: impl Fn(&str, (usize, usize)) -> bool) -> Vec<bool> {
        self.ranges().map(|(path, range)| test(path, range)).collect()
    }

    /// The files in which an item runs one of the functions that `functions_where` chose.
    pub fn paths_among(&self, item: usize, chosen: &[bool]) -> impl Iterator<Item = &str> {
        let own = self.items[item].functions.iter().filter(|&&it| chosen[it as usize]);
        own.map(|&it| self.paths[self.functions[it as usize].file as usize].as_str())
    }
}

impl Gap {
    /// Whether an edge to this item could lie behind it.
    pub fn may_hide(&self, target: &Found) -> bool {
        let (methods, segments) = match self {
            Self::File(_) => return true,
            Self::Query { .. } => return target.kind == Kind::Table,
            Self::Request { methods, segments, .. } => (methods, segments),
        };
        let (method, path) = target.name.split_once(' ').unwrap_or((PROCEDURE, &target.name));
        let takes_method = match method {
            PROCEDURE => methods.iter().any(|it| it == PROCEDURE),
            _ => {
                method == ANY_METHOD || methods.is_empty() || methods.iter().any(|it| it == method)
            }
        };
        let has_segment = |segment: &String| path.split(['/', '.']).any(|it| it == segment);
        target.kind == Kind::Endpoint && takes_method && segments.iter().all(has_segment)
    }

    /// As in `web/api.ts:12`.
    pub fn place(&self) -> String {
        match self {
            Self::File(path) => path.clone(),
            Self::Query { path, line } | Self::Request { path, line, .. } => {
                format!("{path}:{line}")
            }
        }
    }
}
