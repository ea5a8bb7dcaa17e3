//! What the command line says about which map is meant.

use std::path::PathBuf;

use crate::error::{Result, refuse};

#[derive(Clone, Default)]
pub struct Choice {
    pub bundle: Option<PathBuf>,
    /// The folder from which the map is looked for, in place of the working directory.
    pub folder: Option<PathBuf>,
    pub remote: bool,
    pub project: Option<String>,
    /// The revision to read, in place of the working tree.
    pub at: Option<String>,
    /// Whether a hosted project is kept on disk between processes, as it is for the hooks.
    pub keeps_copy: bool,
}

/// Hosts pass on a variable that isn't set as the literal text `${NAME}`.
pub(crate) fn require_substituted(source: &str, value: &str) -> Result<()> {
    if let Some((name, _)) = value.split_once("${").and_then(|(_, rest)| rest.split_once('}')) {
        refuse!(
            Configuration,
            "{source} still holds ${{{name}}}, which the host did not fill in. Set {name}, or give the value itself."
        );
    }
    Ok(())
}
