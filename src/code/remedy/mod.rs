//! From the drift to the changes that mend it.

pub(super) mod fixes;
mod mends;
mod proposal;
mod renames;
mod siblings;
pub(super) mod titles;

use foldhash::{HashMap, HashSet};

pub(super) use self::mends::{follow_routes, names_to_store, rerouted, unlinked_file};
use self::proposal::Target;
pub(super) use self::proposal::{Proposal, Proposer, own_file};
use super::Workspace;
use super::drift::{self, Drift};
use super::link::Links;
use super::moves::Move;
use crate::model::args::Fix;
use crate::model::code_link::{CodeRule, path_fault};
use crate::model::results::{Ahead, Broken, CheckMap, Missing, Unmapped};
use crate::model::{Platform, Status, Word};

/// What to do, in words and as a change.
type Remedy = (String, Fix);

/// All the fixes can be made together, so each needs to know what the others do.
struct Plan<'a> {
    links: &'a Links<'a>,
    /// The nodes that a fix gives an item, each with that fix.
    relinked: HashMap<usize, Fix>,
    /// The nodes that a fix makes follow their files.
    followed: HashSet<usize>,
    moved_rules: &'a [CodeRule],
}

/// A check's four lists. `moved_rules` are the rules whose files have moved, with their new paths.
pub(super) fn remedies(
    links: &Links,
    drift: &[Drift],
    moved_rules: &[CodeRule],
    workspace: &dyn Workspace,
) -> CheckMap<'static> {
    let (mut proposer, mut followed) = (Proposer::new(links, workspace), HashSet::default());
    for drift in drift {
        if let Drift::Broken { node, entry, moved: Some(Move { to, is_certain: true }) } = drift {
            proposer.expect(*node, entry, to);
            followed.insert(*node);
        }
    }
    let (mut proposals, mut relinked) = (Vec::new(), HashMap::default());
    for drift in drift {
        let Drift::Unmapped { item } = drift else { continue };
        let proposal = proposer.propose(*item);
        if let Target::Existing { node, fix } = &proposal.target {
            relinked.entry(*node).or_insert_with(|| Fix::clone(fix));
        }
        proposals.push(proposal);
    }
    let mut renames = renames::offers(links, drift, &proposals, &relinked);
    let unmapped =
        proposals.iter().map(|it| unmapped(links, it, renames.remove(&it.item))).collect();

    let plan = Plan { links, relinked, followed, moved_rules };
    let (mut broken, mut missing, mut ahead) = (Vec::new(), Vec::new(), Vec::new());
    for drift in drift {
        match *drift {
            Drift::Unmapped { .. } => {}
            Drift::Broken { node, entry, ref moved } => {
                broken.push(plan.broken(node, entry, moved.as_ref()))
            }
            Drift::NameMissing { node, name } => {
                missing.push(plan.missing(node, name, plan.for_lost_name(node, name)))
            }
            Drift::ItemMissing { node, name } => {
                missing.push(plan.missing(node, name, plan.for_lost_item(node)))
            }
            Drift::PlatformMissing { node, platform, name } => {
                missing.push(plan.missing_on(node, platform, name))
            }
            Drift::Ahead { node, file, platform } => ahead.push(plan.ahead(node, file, platform)),
        }
    }
    CheckMap {
        unmapped,
        broken: broken.into(),
        missing: missing.into(),
        ahead: ahead.into(),
        ..CheckMap::default()
    }
}

fn unmapped(links: &Links, proposal: &Proposal, rename: Option<renames::Offer>) -> Unmapped {
    let (found, candidates) =
        (proposal.listed(links), proposal.undecided(links).map(|it| it.candidates));
    let renamed = rename.as_ref().is_some_and(|offer| offer.is_certain);
    let (advice, fix, if_renamed) = match (rename, &proposal.target) {
        (Some(offer), _) if offer.is_certain => {
            ("It was renamed with its file, so link its old node to it.", offer.fix, None)
        }
        (offer, Target::New(_)) if candidates.is_some() => (
            "If it is one of those nodes, link that. Otherwise create its own.",
            found.change,
            offer.map(|offer| offer.fix),
        ),
        (_, Target::Sibling { .. }) => (
            "Add it to the view that is made for its screen on another platform.",
            found.change,
            None,
        ),
        (offer, Target::New(_)) => (
            "Create its node, link an existing one to it, or add its name to the `ignore` of its stack or rule.",
            found.change,
            offer.map(|offer| offer.fix),
        ),
        (_, Target::Existing { .. }) => (
            "Link it to the node that it seems to be, or create a node of its own.",
            found.change,
            None,
        ),
    };
    Unmapped {
        species: found.species,
        name: found.name,
        rule: found.rule,
        path: found.path,
        line: found.line,
        nearest: found.nearest,
        candidates,
        advice: advice.to_owned(),
        fix,
        renamed,
        if_renamed,
    }
}

impl Plan<'_> {
    fn id(&self, node: usize) -> &str {
        self.links.node(node).id()
    }

    fn broken(&self, node: usize, entry: &str, moved: Option<&Move>) -> Broken {
        let (id, stored) = (self.id(node), self.links.node(node));
        let unlink = || fixes::unlink(id, &[entry], &[]);
        // Without its dead link, a node that has lost all its code would pass as built. So if rules
        // find its kind, its fix archives it, unless another fix gives it new code.
        let is_findable = stored.code_names().next().is_some()
            || self.links.index.finders.rules.iter().any(|rule| stored.is(rule.species));
        let keeps_code = self.links.code[node].exists()
            || self.relinked.contains_key(&node)
            || self.followed.contains(&node);
        let (mut advice, fix): Remedy = match (moved, path_fault(entry)) {
            (Some(Move { to, is_certain: true }), _) => (
                "Follow the move, as `arkaik-mcp check --fix` does.".into(),
                fixes::follow(id, entry, to),
            ),
            (_, Some(fault)) => (format!("Replace it: {fault}."), unlink()),
            _ if is_findable && !keeps_code => (
                "If the feature is gone, archive the node. If it moved, replace the path.".into(),
                fixes::set_status(id, Status::Archived),
            ),
            _ => (
                "Replace or remove the path. If the feature is gone, archive the node.".into(),
                unlink(),
            ),
        };
        let (mut moved_to, mut if_renamed) = (None, None);
        match moved {
            Some(Move { to, is_certain: true }) => moved_to = Some(to.clone()),
            Some(Move { to, .. }) => {
                advice += " Git pairs it with new code that is only partly the same.";
                if_renamed = Some(fixes::follow(id, entry, to));
            }
            None => {}
        }
        Broken { node_id: id.to_owned(), path: entry.to_owned(), moved_to, advice, fix, if_renamed }
    }

    fn for_lost_name(&self, node: usize, name: &str) -> Remedy {
        if !self.links.code[node].has_items() && !self.relinked.contains_key(&node) {
            return self.for_lost_item(node);
        }
        (
            "Replace or remove this name in its `code_names`.".into(),
            fixes::unlink(self.id(node), &[], &[name]),
        )
    }

    fn for_lost_item(&self, node: usize) -> Remedy {
        match self.relinked.get(&node) {
            Some(fix) => (
                "It seems to have been renamed or moved, so link the node to the new item. If it was removed, archive the node.".into(),
                fix.clone(),
            ),
            None => (
                "If it was removed, archive the node. If it was renamed or moved, give update_node the new `code_names` or `code_paths` in `add`, and the old ones in `remove`.".into(),
                fixes::set_status(self.id(node), Status::Archived),
            ),
        }
    }

    /// When a rule's folder is renamed, all that it found goes missing, and no node is at fault.
    fn missing(&self, node: usize, name: &str, (mut advice, mut fix): Remedy) -> Missing {
        let mut moved = self
            .moved_rules
            .iter()
            .filter(|rule| self.links.node(node).is(rule.species))
            .peekable();
        if moved.peek().is_some() {
            advice = "The files that its rule looks in have moved, so make the rule's `paths` follow them.".into();
            fix = fixes::store_rules(moved);
        }
        Missing {
            node_id: self.id(node).to_owned(),
            name: name.to_owned(),
            platform: None,
            advice,
            fix,
        }
    }

    fn missing_on(&self, node: usize, platform: Platform, name: &str) -> Missing {
        let (id, links) = (self.id(node), self.links);
        let mut change = fixes::set_status_on(id, platform, Status::Archived);
        let dead: Vec<&str> = links.code[node].dead_entries().collect();
        let dead = if self.followed.contains(&node) { &[] } else { &dead[..] };
        change.remove = fixes::removed(dead, &links.lost_names(node).collect::<Vec<_>>());
        let (advice, fix) = match self.relinked.get(&node) {
            Some(_) => (
                "It seems to have been renamed or moved, so drop its old links.",
                fixes::unlink(id, dead, &[name]),
            ),
            None => (
                "If it was removed there, archive it on that platform. If it was renamed or moved, link the new code.",
                change.into(),
            ),
        };
        let (node_id, name, advice) = (id.to_owned(), name.to_owned(), advice.to_owned());
        Missing { node_id, name, platform: Some(platform), advice, fix }
    }

    fn ahead(&self, node: usize, file: usize, platform: Option<Platform>) -> Ahead {
        let node = self.links.node(node);
        let status = drift::status_on(node, platform);
        let advice = if status == Status::Archived.as_str() {
            "Remove the code, or bring the node back."
        } else {
            "Its code exists, so give it the status development or a later one."
        };
        Ahead {
            node_id: node.id().to_owned(),
            status: status.to_owned(),
            platform,
            path: self.links.index.path(file).to_owned(),
            advice: advice.to_owned(),
            fix: match platform {
                Some(platform) => {
                    fixes::set_status_on(node.id(), platform, Status::Development).into()
                }
                None => fixes::set_status(node.id(), Status::Development),
            },
        }
    }
}
