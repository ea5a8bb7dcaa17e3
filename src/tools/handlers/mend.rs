//! The changes that need no judgement, as `check --fix` makes them.

use super::Changes;
use super::staging::Staging;
use super::sync::storing;
use crate::code::{Workspace, check, scan};
use crate::error::Result;
use crate::model::args;
use crate::model::results::MendMap;
use crate::mutation::Draft;
use crate::quality::Quality;

pub(crate) fn mend_map(
    draft: &mut Draft,
    quality: &mut Quality,
    workspace: &dyn Workspace,
    changes: &dyn Changes,
    args: args::MendMap,
) -> Result<MendMap> {
    let (base, mut staging) = (args.base.as_deref(), Staging::new(draft, quality, changes));
    let stacks = scan::with_new_apps(&staging.graph(), workspace)?;
    if !stacks.is_empty() {
        staging.change(storing(&stacks))?;
    }
    let stored_stacks = stacks.into_iter().map(|it| it.id).collect();
    let fixes = check::mends(&staging.graph(), workspace, base)?;
    let followed = fixes.len();
    fixes.into_iter().try_for_each(|fix| staging.change(fix))?;
    let (edges_added, edges_removed) = staging.redraw(workspace, base)?;
    staging.finish()?;
    Ok(MendMap { stored_stacks, followed, edges_added, edges_removed, note: None })
}
