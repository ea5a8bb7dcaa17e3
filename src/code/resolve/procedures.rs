//! A procedure has one name. A second tree that picks some routers of the main one, as to describe
//! them or to offer them as tools, gives them no other.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::effects::{Mount, Route};
use super::machine::Machine;
use super::routes::Spot;
use crate::code::paths::PROCEDURE;

/// Some routers, and all that the links lead to from them.
fn reached(mut pending: Vec<Spot>, links: &HashMap<Spot, Vec<Spot>>) -> HashSet<Spot> {
    let mut all = HashSet::default();
    while let Some(router) = pending.pop() {
        if all.insert(router) {
            pending.extend(links.get(&router).into_iter().flatten());
        }
    }
    all
}

impl Machine<'_> {
    /// Takes away the mounts by which a smaller tree holds a part of the largest.
    pub fn drop_side_mounts(&mut self, routes: &[Route]) {
        const MOST_TREES: usize = 200;
        let procedures = routes.iter().filter(|it| it.methods.iter().any(|it| &**it == PROCEDURE));
        let procedures = procedures.filter_map(|it| Some(self.spot(it.router?))).collect();
        let link = |it: &Mount| Some((self.spot(it.child), self.spot(it.parent?)));
        let links: Vec<(Spot, Spot)> = self.effects.mounts.iter().filter_map(link).collect();
        let (mut parents, mut children) = (HashMap::default(), HashMap::default());
        for (child, parent) in links.iter().copied() {
            parents.entry(child).or_insert_with(Vec::new).push(parent);
            children.entry(parent).or_insert_with(Vec::new).push(child);
        }
        let above = reached(procedures, &parents);
        let roots = links.iter().map(|(_, parent)| *parent).unique();
        let roots = roots.filter(|it| above.contains(it) && !parents.contains_key(it));
        let trees = roots.take(MOST_TREES).map(|it| reached(vec![it], &children));
        let Some(main) = trees.max_by_key(|it| it.len()) else { return };
        let mut mounts = std::mem::take(&mut self.effects.mounts);
        mounts.retain(|it| {
            let is_outside = it.parent.is_some_and(|it| !main.contains(&self.spot(it)));
            let child = self.spot(it.child);
            !(is_outside && main.contains(&child) && above.contains(&child))
        });
        self.effects.mounts = mounts;
    }
}
