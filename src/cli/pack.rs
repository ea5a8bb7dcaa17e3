//! `pack`: one bundle with its journal and its quality files embedded, as the Arkaik app imports it.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use clap::Args;

use super::Options;
use super::terminal::{complain, print, say};
use crate::error::{Result, refuse};
use crate::file;
use crate::model::{Bundle, canonical};
use crate::store::{Parts, discovery};
use crate::validate::{require_shape, validate};

#[derive(Args)]
pub(super) struct PackCommand {
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl PackCommand {
    pub fn run(&self, options: &Options) -> Result<ExitCode> {
        let state = options.store()?.load(Parts { quality: true, ..Parts::VERDICT })?;
        require_shape(state.map.graph())?;
        let mut bundle = state.map.graph().bundle().clone();
        if let Some(section) = state.quality.to_section() {
            Arc::make_mut(&mut bundle.rest).insert("quality".to_owned(), section);
        }
        let bytes = canonical::to_bytes(&Bundle {
            journal: Some(state.map.journal().ordered().to_vec()),
            ..bundle
        });
        match self.output.as_deref().filter(|path| *path != Path::new("-")) {
            Some(path) => {
                require_no_map_file(path, options)?;
                file::replace(path, &bytes)?;
                say!("Wrote {} ({} KB).", path.display(), bytes.len().div_ceil(1000));
            }
            None => print(&String::from_utf8_lossy(&bytes)),
        }
        if !validate(&state.map).valid {
            complain(
                "The map is invalid, so an import may be refused. `arkaik-mcp doctor` says how to mend it.",
            );
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn require_no_map_file(path: &Path, options: &Options) -> Result<()> {
    let repo = discovery::repo(&options.choice())?;
    let target = file::resolve(path)?;
    let mut own = vec![repo.bundle_path().to_owned(), repo.journal_path(), repo.quality_folder()];
    own.push(repo.bundle_path().with_file_name(discovery::LINK_FILE));
    own.extend(repo.merged_files().into_iter().flat_map(|files| [files.journal, files.archives]));
    if own.iter().any(|own| target.starts_with(file::canonical(own))) {
        refuse!(
            InvalidArguments,
            "{} is one of the map's own files, and `pack` never replaces one. Name another with -o.",
            path.display()
        );
    }
    Ok(())
}
