//! The git settings under which two branches' maps merge by themselves.

use super::terminal::shown_path;
use crate::checkout::Checkout;
use crate::checkout::attributes::{self, Missing};
use crate::checkout::driver::{self, Driver};
use crate::error::Result;
use crate::store::repo::RepoStore;

/// Something that isn't set yet.
pub(super) enum Setting {
    /// Lines for a `.gitattributes`, which is committed.
    Committed(Missing),
    /// The driver's command, with what is wrong with the present one.
    Command(Checkout, Driver),
    /// Lines for the clone's own `info/attributes`.
    Local(Missing),
}

/// The settings that a map lacks, in the order in which they are to be applied. A failure of git
/// comes last, and ends the list. The clone's own settings are due only where git can be run.
pub(super) fn missing(store: &RepoStore) -> Vec<Result<Setting>> {
    let mut missing = Vec::new();
    let failure = gather(store, &mut missing).err();
    missing.into_iter().map(Ok).chain(failure.map(Err)).collect()
}

fn gather(store: &RepoStore, missing: &mut Vec<Setting>) -> Result<()> {
    let files = store.merged_files()?;
    missing.extend(attributes::missing_committed(&files).into_iter().map(Setting::Committed));
    let Some(checkout) = Checkout::around(&files.bundle).filter(Checkout::has_git) else {
        return Ok(());
    };
    match driver::find(&checkout)? {
        Driver::Foreign => return Ok(()),
        Driver::Working => {}
        broken => missing.push(Setting::Command(checkout.clone(), broken)),
    }
    missing.extend(attributes::missing_local(&checkout, &files)?.map(Setting::Local));
    Ok(())
}

impl Setting {
    /// The name of `doctor`'s check, and what it finds.
    pub fn complaint(&self) -> (&'static str, String) {
        match self {
            Self::Committed(Missing { file, lines }) | Self::Local(Missing { file, lines }) => {
                ("git-attributes", format!("{} lacks `{}`.", shown_path(file), lines.join("`, `")))
            }
            Self::Command(..) => (
                "git-driver",
                "This clone lacks the current merge driver, so git may merge the map wrongly."
                    .to_owned(),
            ),
        }
    }

    /// Applies the setting, and says what that did.
    pub fn apply(&self) -> Result<String> {
        match self {
            Self::Committed(missing) => {
                missing.add()?;
                Ok(format!("Set how git merges the map in {}", shown_path(&missing.file)))
            }
            Self::Command(checkout, _) => {
                driver::register(checkout)?;
                Ok("Registered the merge driver in this clone's git configuration".to_owned())
            }
            Self::Local(missing) => {
                missing.add()?;
                Ok("Set this clone to merge the journal and any audits with the merge driver"
                    .to_owned())
            }
        }
    }
}
