//! Where a part of some routes' prefix is lost, for whatever reason, the app's own requests and the
//! description of its API may still show it.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::effects::Route;
use super::machine::Machine;
use super::routes::{Joined, Spot};
use crate::code::paths::{self, HOLE, Target};
use crate::code::reading::Kind;

/// So many different routes must agree on what is lost, and twice as many as on anything else.
const LEAST_ROUTES: usize = 3;
const MOST_LOST_SEGMENTS: usize = 3;
const MOST_SEGMENTS: usize = 20;
/// In a shape, it stands for any parameter.
const PARAMETER: &str = "{}";

/// The paths that requests and descriptions name, each as its segments.
struct Witnesses {
    /// By what follows, the starts that it has.
    starts: HashMap<Vec<String>, BTreeSet<Vec<String>>>,
}

fn shape<'t>(segments: impl Iterator<Item = &'t str>) -> Vec<String> {
    let plain = |it| if str::contains(it, [HOLE, '{']) { PARAMETER } else { it };
    segments.filter(|it| !it.is_empty()).map(|it| plain(it).to_owned()).collect()
}

/// What comes before and after the one segment of a path that is not known.
fn around_hole(path: &str) -> Option<(&str, &str)> {
    let (before, after) = path.split_once(HOLE)?;
    let is_segment = before.ends_with('/') && (after.is_empty() || after.starts_with('/'));
    if is_segment && !after.contains(HOLE) { Some((before, after)) } else { None }
}

impl Witnesses {
    fn new(machine: &Machine, routes: &[Route]) -> Self {
        let described = routes.iter().filter(|it| machine.project.stacks[it.stack].is_fallback);
        let urls = machine.effects.requests.iter().flat_map(|it| &it.urls);
        let mut starts: HashMap<_, BTreeSet<_>> = HashMap::default();
        for url in urls.chain(described.flat_map(|it| &it.paths)).unique() {
            let Target::Own { segments, .. } = paths::target(url) else { continue };
            if segments.len() > MOST_SEGMENTS {
                continue;
            }
            let segments = shape(segments.into_iter());
            for at in 0..segments.len() {
                starts.entry(segments[at..].to_vec()).or_default().insert(segments[..at].to_vec());
            }
        }
        Self { starts }
    }

    /// What fills the hole in paths that share it, if the witnesses agree. It may be nothing at all.
    fn lost_part<'p>(&self, paths: impl Iterator<Item = &'p str>) -> Option<String> {
        let mut votes: BTreeMap<&[String], usize> = BTreeMap::new();
        let mut seen = HashSet::default();
        for (before, after) in paths.filter_map(around_hole) {
            let (before, after) = (shape(before.split('/')), shape(after.split('/')));
            if after.iter().all(|it| it == PARAMETER) || !seen.insert(after.clone()) {
                continue;
            }
            let starts = self.starts.get(&after).into_iter().flatten();
            for lost in starts.filter_map(|it| it.strip_prefix(&before[..])) {
                if lost.len() <= MOST_LOST_SEGMENTS && lost.iter().all(|it| it != PARAMETER) {
                    *votes.entry(lost).or_default() += 1;
                }
            }
        }
        let mut ranked = votes.into_iter().sorted_by_key(|(_, count)| *count).rev();
        let (lost, count) = ranked.next()?;
        let is_clear = ranked.next().is_none_or(|(_, next)| count >= 2 * next);
        if is_clear && count >= LEAST_ROUTES { Some(lost.join("/")) } else { None }
    }
}

impl Machine<'_> {
    /// The routes of one router are asked about together, or else those of one file. Where that
    /// tells nothing, all of the app's that start alike are, unless the others disagreed.
    pub fn restore_prefixes(&self, routes: &[Route], joined: &mut [Joined]) {
        let spot = |it: &Joined| self.spot(routes[it.route].site);
        let is_whole = |it: &&Joined| !it.path.contains(HOLE) && routes[it.route].router.is_some();
        let whole: HashSet<Spot> = joined.iter().filter(is_whole).map(spot).collect();
        let loose: HashSet<Spot> =
            self.loose_routers().into_iter().map(|it| self.spot(it)).collect();
        // By app and start, and then by router and file, each path's position and its form with a hole.
        let mut doubtful: HashMap<_, HashMap<_, Vec<(usize, String)>>> = HashMap::default();
        for (position, it) in joined.iter().enumerate() {
            let route = &routes[it.route];
            let router = route.router.map(|it| self.spot(it));
            let is_loose = loose.contains(&router.unwrap_or(spot(it)));
            let path = match &it.path {
                _ if route.kind != Kind::Endpoint || it.is_hole => continue,
                path if path.contains(HOLE) && !whole.contains(&spot(it)) => path.clone(),
                path if is_loose => format!("/{HOLE}{path}"),
                _ => continue,
            };
            let Some((before, _)) = around_hole(&path) else { continue };
            let file = self.file(route.site.frame);
            let key = (self.project.app_of(file), before.to_owned(), is_loose);
            let group = doubtful.entry(key).or_default().entry((router, file)).or_default();
            group.push((position, path));
        }
        if doubtful.is_empty() {
            return;
        }
        let witnesses = Witnesses::new(self, routes);
        for ((.., is_loose), groups) in doubtful {
            let ask =
                |group: &Vec<(usize, String)>| witnesses.lost_part(group.iter().map(|it| &*it.1));
            let own: Vec<Option<String>> = groups.values().map(ask).collect();
            let shared = witnesses.lost_part(groups.values().flatten().map(|it| &*it.1));
            // Loose routers may each have been mounted anywhere.
            let shared =
                shared.filter(|lost| !is_loose && own.iter().flatten().all(|it| it == lost));
            for (group, own) in groups.values().zip(&own) {
                // Requests that show no prefix may have it in a base that isn't known.
                let lost = own.as_ref().or(shared.as_ref()).filter(|it| !it.is_empty());
                let Some(lost) = lost else { continue };
                for (position, path) in group {
                    let path = path.replace(HOLE, lost);
                    joined[*position].path =
                        format!("/{}", path.split('/').filter(|it| !it.is_empty()).join("/"));
                }
            }
        }
    }
}
