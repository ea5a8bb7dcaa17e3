//! Which platforms a results file speaks for. One test may run in a job for each.

use itertools::Itertools;

use super::inventory::TestFile;
use super::junit::ResultsFile;
use crate::model::{Platform, Word};

/// The run that wrote one results file.
pub(super) struct Job {
    /// The platform that the caller gave it.
    pub stated: Option<Platform>,
    /// Those that its file or its folders are named after.
    named: Vec<Platform>,
}

impl Job {
    pub fn new(stated: Option<Platform>, file: &ResultsFile) -> Self {
        // The far folders of a path outside the repository are the machine's.
        let most = if file.path.is_some() { usize::MAX } else { 2 };
        let names = file.path.unwrap_or(file.name).rsplit(['/', '\\']).take(most);
        // Gradle and Maven name a file after its class, whose package may be `web`.
        let named = names.filter(|it| !it.starts_with("TEST-")).flat_map(platforms_in);
        Self { stated, named: named.unique().collect() }
    }

    /// The platforms for which its results of a file's tests count.
    pub fn platforms(&self, tests: Option<&TestFile>) -> Vec<Platform> {
        if let Some(stated) = self.stated {
            return vec![stated];
        }
        let mut platforms = Platform::ALL.to_vec();
        if self.named.is_empty() {
            return platforms;
        }
        let (own, home) = match tests {
            Some(file) if file.platforms.is_empty() => (Platform::ALL, &file.path[..]),
            Some(file) => (&file.platforms[..], &file.app[..]),
            None => (Platform::ALL, ""),
        };
        // A name that the tests' own path has says where they lie, and not what they ran on.
        let fits = |it: &&Platform| own.contains(it) && !platforms_in(home).contains(*it);
        if let Ok(only) = self.named.iter().filter(fits).exactly_one() {
            // A platform that only a tag gives a test has no job of its own.
            platforms.retain(|it| it == only || !own.contains(it));
        }
        platforms
    }
}

fn platforms_in(name: &str) -> impl Iterator<Item = Platform> {
    name.split(|it: char| !it.is_alphanumeric())
        .filter_map(|it| Platform::parse(&it.to_lowercase()))
}
