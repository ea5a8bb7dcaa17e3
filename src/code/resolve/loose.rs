//! The routers and routes that may lack the start of their paths.

use foldhash::HashSet;

use super::effects::Route;
use super::machine::Machine;
use super::routes::Spot;
use super::value::Site;
use crate::code::program::Language;

impl Machine<'_> {
    /// The routers that need a mount and have none, in apps that mount others, and the loose routes.
    pub fn loose_routers(&self) -> Vec<Site> {
        let app = |site: Site| self.project.app_of(self.file(site.frame));
        let mounts = self.effects.mounts.iter().filter(|it| !it.is_implied);
        let apps: HashSet<usize> = mounts.map(|it| app(it.site)).collect();
        let mounted: HashSet<Spot> =
            self.effects.mounts.iter().map(|it| self.spot(it.child)).collect();
        let routers = self.effects.inner_routers.iter().copied();
        routers
            .filter(|it| apps.contains(&app(*it)) && !mounted.contains(&self.spot(*it)))
            .chain(self.effects.loose_routes.iter().copied())
            .collect()
    }

    /// In Go, a route whose router is not known is loose if another of its stack has a prefix.
    pub fn note_loose_routes(&mut self, routes: &[Route]) {
        let key = |it: &Route| (self.project.app_of(self.file(it.site.frame)), it.stack);
        let has_prefix = |route: &&Route| {
            let prefixes = route.router.and_then(|it| self.effects.routers.get(&it));
            prefixes.into_iter().flatten().any(|it| it.len() > "/".len())
        };
        let prefixed: HashSet<_> = routes.iter().filter(has_prefix).map(key).collect();
        let placed = routes.iter().filter(|it| it.router.is_some());
        let placed: HashSet<Spot> = placed.map(|it| self.spot(it.site)).collect();
        let loose = routes.iter().filter(|it| {
            self.program(it.site.frame).language == Language::Go
                && prefixed.contains(&key(it))
                && !placed.contains(&self.spot(it.site))
        });
        self.effects.loose_routes = loose.map(|it| it.site).collect();
    }
}
