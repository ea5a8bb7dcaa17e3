//! From mounts to the prefixes under which each router serves its routes.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::effects::Mount;
use super::machine::Machine;
use super::routes::Spot;
use super::value::Site;
use crate::code::program::{Expr, ExprId};

/// A router that is mounted in more ways than this is in a web of mounts that no app has.
const MOST_MOUNTINGS: usize = 32;
const MOST_NESTED_ROUTERS: usize = 40;

/// The prefixes from the outermost router down to one.
pub(super) type Chain = Vec<Rc<str>>;

pub(super) struct Routers<'m> {
    machine: &'m Machine<'m>,
    mounts: HashMap<Site, Vec<&'m Mount>>,
    /// Where routers are made that are mounted in some frame. One that is made there in another
    /// frame, and is not mounted, is the same router with less known about it.
    mounted: HashSet<Spot>,
    chains: HashMap<Site, Rc<[Chain]>>,
}

impl<'m> Routers<'m> {
    pub fn new(machine: &'m Machine<'m>) -> Self {
        let mut mounts: HashMap<Site, Vec<&Mount>> = HashMap::default();
        for mount in &machine.effects.mounts {
            mounts.entry(mount.child).or_default().push(mount);
        }
        // A mount on a parameter is the same as the one on its argument.
        let with_parent = machine.effects.mounts.iter().filter(|it| it.parent.is_some());
        let placed: HashSet<Spot> = with_parent.map(|it| machine.spot(it.child)).collect();
        for own in mounts.values_mut() {
            own.retain(|it| it.parent.is_some() || !placed.contains(&machine.spot(it.child)));
        }
        // A prefix that is a parameter is missing in the frame that doesn't know it.
        let is_prefixed = |mount: &Mount| mount.prefixes.iter().any(|it| !it.is_empty());
        for own in mounts.values_mut() {
            let known: HashSet<Spot> =
                own.iter().filter(|it| is_prefixed(it)).map(|it| machine.spot(it.site)).collect();
            own.retain(|it| {
                let is_open = machine.frame(it.site.frame).arguments.is_empty();
                is_prefixed(it) || !is_open || !known.contains(&machine.spot(it.site))
            });
        }
        for own in mounts.values_mut().filter(|it| it.iter().any(|mount| !mount.is_implied)) {
            own.retain(|mount| !mount.is_implied);
        }
        drop_shortcuts(machine, &mut mounts);
        let mounted = mounts.keys().map(|child| machine.spot(*child)).collect();
        Self { machine, mounts, mounted, chains: HashMap::default() }
    }

    /// A router that is being worked out has none, which ends a cycle of mounts.
    pub fn chains(&mut self, router: Site, depth: usize) -> Rc<[Chain]> {
        if let Some(known) = self.chains.get(&router) {
            return known.clone();
        }
        self.chains.insert(router, Rc::default());
        let own = self.machine.effects.routers.get(&router).cloned().unwrap_or_default();
        let mut chains = Vec::new();
        for mount in self.mounts.get(&router).cloned().unwrap_or_default() {
            let above = match mount.parent {
                Some(parent) if depth < MOST_NESTED_ROUTERS => self.chains(parent, depth + 1),
                _ => Rc::from([Chain::new()]),
            };
            for (above, prefix) in
                above.iter().flat_map(|above| mount.prefixes.iter().map(move |it| (above, it)))
            {
                let own = if mount.replaces { &[Rc::from("")][..] } else { &own };
                chains.extend(
                    own.iter()
                        .map(|own| above.iter().chain([prefix, own]).cloned().collect::<Chain>()),
                );
            }
        }
        if !self.mounted.contains(&self.machine.spot(router)) {
            chains.extend(own.into_iter().map(|own| vec![own]));
        }
        let mut seen = HashSet::default();
        let chains: Rc<[Chain]> =
            chains.into_iter().filter(|it| seen.insert(it.clone())).take(MOST_MOUNTINGS).collect();
        self.chains.insert(router, chains.clone());
        chains
    }
}

/// A component with routes of its own is also evaluated outside the route that shows it, where its
/// elements seem to lie directly in the router round that route.
fn drop_shortcuts(machine: &Machine, mounts: &mut HashMap<Site, Vec<&Mount>>) {
    let is_element = |it: Site| {
        it.expr != ExprId::UNKNOWN
            && matches!(machine.program(it.frame).expr(it.expr), Expr::Element(..))
    };
    let mut parents: HashMap<Spot, HashSet<Spot>> = HashMap::default();
    for mount in machine.effects.mounts.iter().filter(|it| it.is_implied && is_element(it.child)) {
        let own = parents.entry(machine.spot(mount.child)).or_default();
        own.extend(mount.parent.map(|it| machine.spot(it)));
    }
    for (child, own) in mounts {
        let Some(all) = parents.get(&machine.spot(*child)) else { continue };
        let has_nearer = |outer: Spot| {
            let mut others = all.iter().filter(|it| **it != outer);
            others.any(|it| parents.get(it).is_some_and(|above| above.contains(&outer)))
        };
        own.retain(|it| {
            !it.is_implied || !it.parent.is_some_and(|it| has_nearer(machine.spot(it)))
        });
    }
}
