//! Living in an agent's host: connecting a repository to one, and answering its hooks.

pub(crate) mod hook;
pub(crate) mod setup;
pub(crate) mod table;

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use twox_hash::XxHash3_64;

use crate::checkout::Checkout;
use crate::error::{Result, refuse};
use crate::file;

include!(concat!(env!("OUT_DIR"), "/generated/setups.rs"));

/// Where `setup` and the hooks remember things about a project. It lies in git's folder, so that it
/// is never committed and goes when the clone does, and without git among the user's caches.
fn state_folder(root: &Path) -> Result<PathBuf> {
    let root = file::canonical(root);
    let git = Checkout::around(&root).and_then(|checkout| checkout.common_folder());
    let Some(base) = git.or_else(|| Some(etcetera::choose_base_strategy().ok()?.cache_dir()))
    else {
        refuse!(Configuration, "There is no home folder. Set HOME.");
    };
    Ok(base.join(env!("CARGO_PKG_NAME")).join(file_name(root.as_os_str().as_encoded_bytes())))
}

/// A host's ids and an agent's paths may hold anything, so they never become a name themselves.
fn file_name(bytes: impl AsRef<[u8]>) -> String {
    format!("{:016x}", XxHash3_64::oneshot(bytes.as_ref()))
}
