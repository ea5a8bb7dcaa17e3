//! Prettier reformats JSON, and the next write restores canonical form. In a repository that uses it,
//! the two would rewrite the whole bundle in turn.

use std::path::{Path, PathBuf};

use super::Checkout;
use super::attributes::{matcher, text_of};
use crate::file;

/// The `.prettierignore` that should list the bundle, if Prettier is in use and none does yet.
pub fn missing_ignore(checkout: &Checkout, bundle: &Path) -> Option<PathBuf> {
    let folders =
        || bundle.ancestors().skip(1).take_while(|above| above.starts_with(checkout.root()));
    let is_ignored = folders().any(|folder| {
        let patterns = matcher(folder, text_of(&folder.join(".prettierignore")).lines());
        patterns.matched_path_or_any_parents(bundle, false).is_ignore()
    });
    if is_ignored {
        return None;
    }
    Some(folders().find(|folder| uses_prettier(folder))?.join(".prettierignore"))
}

fn uses_prettier(folder: &Path) -> bool {
    let is_config =
        |name: &String| [".prettier", "prettier.config."].iter().any(|it| name.starts_with(it));
    file::names_in(folder).unwrap_or_default().iter().any(is_config)
        || text_of(&folder.join("package.json")).contains("\"prettier\"")
}
