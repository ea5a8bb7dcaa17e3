//! A router that is handed to a method of an interface, as in a loop over an app's modules, goes to
//! every implementation. That holds only if one line does it, since two may each have their own.

use compact_str::CompactString;
use indexmap::IndexMap;
use itertools::Itertools;

use super::calls::Arguments;
use super::effects::ROUTER;
use super::machine::Machine;
use super::value::{Closure, Site, ValueId};
use crate::code::program::ScopeKind;

pub(super) struct Registration {
    site: Site,
    method: Closure,
    arguments: Vec<(CompactString, ValueId)>,
}

impl Machine<'_> {
    pub fn note_registration(&mut self, site: Site, method: Closure, arguments: &Arguments) {
        if self.scope_of(method).kind != ScopeKind::Abstract {
            return;
        }
        if arguments.iter().any(|(_, it)| self.mark(*it, ROUTER).is_some()) {
            let arguments = arguments.to_vec();
            self.effects.registrations.push(Registration { site, method, arguments });
        }
    }

    pub fn run_registrations(&mut self) {
        let mut by_method: IndexMap<_, Vec<Registration>> = IndexMap::new();
        for it in std::mem::take(&mut self.effects.registrations) {
            by_method.entry((self.file(it.method.outer), it.method.scope)).or_default().push(it);
        }
        by_method.retain(|_, all| all.iter().map(|it| self.spot(it.site)).all_equal());
        for Registration { site, method, arguments } in by_method.into_values().flatten() {
            let name = self.program(method.outer).word(self.scope_of(method).name);
            let interface = self.class_of(self.frame(method.outer).this);
            for class in self.step(|machine| machine.implementations(interface)) {
                self.step(|machine| {
                    let this = machine.instance_of(class);
                    let own = machine.member(site, this, name);
                    machine.call(site, own, this, &arguments);
                });
            }
        }
        self.run_deferred();
    }
}
