//! The changes that need no judgement, as `check --fix` makes them.

use super::Changes;
use super::staging::Staging;
use crate::code::{Workspace, check};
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
    let fixes = check::mends(&staging.graph(), workspace, base)?;
    let followed = fixes.len();
    fixes.into_iter().try_for_each(|fix| staging.change(fix))?;
    let (edges_added, edges_removed) = staging.redraw(workspace, base)?;
    staging.finish()?;
    Ok(MendMap { followed, edges_added, edges_removed, note: None })
}
