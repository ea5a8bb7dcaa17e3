//! Requests whose start is not that of their endpoints, as when a proxy changes it or a base is worked
//! out wrongly. Where one exchange of starts makes most of a client's paths fit, it is taken to happen.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use super::effects::Request;
use super::machine::Machine;
use super::value::Site;
use crate::code::paths::{self, HOLE, Target};

const MOST_DROPPED_SEGMENTS: usize = 3;
/// Fewer paths may fit by chance.
const LEAST_PATHS: usize = 3;

/// A request with a hole for its start, and the start that its endpoint has there.
pub(super) struct Rebased<'r> {
    pub request: &'r Request,
    pub url: String,
    pub base: String,
}

/// The requests of one app that have one start, each with the rest of its URL.
type Client<'r> = Vec<(&'r Request, &'r str)>;

/// Each way to part a URL into a start and a path, from the shortest start on.
fn partings(url: &str) -> impl Iterator<Item = (&str, &str)> {
    let url = url.split(['?', '#']).next().unwrap_or_default();
    let host = url.find("://").map_or(0, |it| it + "://".len());
    let slashes = url.match_indices('/').map(|(at, _)| at).filter(move |it| *it >= host);
    let partings = slashes.take(MOST_DROPPED_SEGMENTS + 1).map(|it| url.split_at(it));
    partings.filter(|(_, path)| !path.starts_with("/\0") && paths::target(path) != Target::Unknown)
}

fn version(start: &str) -> Option<&str> {
    let is_version = |it: &&str| it.strip_prefix('v').is_some_and(|it| it.parse::<u8>().is_ok());
    start.split('/').find(is_version)
}

impl Machine<'_> {
    /// `unfit` has the URLs that fit no endpoint. `bases` gives what the hole at the start of a URL
    /// would have to be, for each endpoint that it fits from an app.
    pub fn rebased<'r>(
        &self,
        unfit: &[(&'r Request, &'r str)],
        served: &[(Site, usize)],
        bases: impl Fn(&Request, &str, &str) -> Vec<String>,
    ) -> Vec<Rebased<'r>> {
        let app = |request: &Request| self.project.app(self.file(request.site.frame)).folder;
        let served: HashSet<Site> = served.iter().map(|(site, _)| *site).collect();
        let mut clients: IndexMap<(&str, &str), Client> = IndexMap::new();
        for &(request, url) in unfit.iter().filter(|(it, _)| !served.contains(&it.site)) {
            for (start, path) in partings(url) {
                clients.entry((app(request), start)).or_default().push((request, path));
            }
        }
        // A start with which other requests fit is right as it is.
        let mut fitting: HashMap<(&str, &str), HashSet<&str>> = HashMap::default();
        for request in self.effects.requests.iter().filter(|it| served.contains(&it.site)) {
            for (start, path) in request.urls.iter().flat_map(|it| partings(it)) {
                fitting.entry((app(request), start)).or_default().insert(path);
            }
        }
        clients.sort_by(|(_, one), _, (_, other), _| one.len().cmp(&other.len()));
        let (mut rebased, mut done) = (Vec::new(), HashSet::default());
        for ((app, start), mut client) in clients {
            client.retain(|(it, _)| !done.contains(&it.site));
            let paths: HashSet<&str> = client.iter().map(|(_, it)| *it).collect();
            if paths.len() < LEAST_PATHS {
                continue;
            }
            let all = paths.len() + fitting.get(&(app, start)).map_or(0, HashSet::len);
            let mut by_base: IndexMap<String, HashSet<&str>> = IndexMap::new();
            for &(request, path) in &client {
                for base in bases(request, &format!("{HOLE}{path}"), app) {
                    by_base.entry(base).or_default().insert(path);
                }
            }
            // A client of one version is not served by another.
            by_base.retain(|base, _| version(start).zip(version(base)).is_none_or(|(a, b)| a == b));
            let most = by_base.values().map(HashSet::len).max().unwrap_or(0);
            by_base.retain(|_, paths| paths.len() == most);
            let Some((base, _)) = by_base.pop() else { continue };
            if by_base.is_empty() && most >= LEAST_PATHS && most * 3 >= all * 2 {
                for (request, path) in client {
                    done.insert(request.site);
                    let url = format!("{HOLE}{path}");
                    rebased.push(Rebased { request, url, base: base.clone() });
                }
            }
        }
        rebased
    }
}
