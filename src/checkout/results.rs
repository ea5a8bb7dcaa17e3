//! The files in which test runners leave their results. Only a caller ever names one.

use std::fs;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use super::relative;
use crate::code::proof::junit::{MAX_RESULTS_BYTES, ResultsFile};
use crate::error::{Result, error, quoted, refuse};
use crate::file;

/// Hands a file to `visit`, or each XML file below a folder. A relative path starts at `root`.
pub(crate) fn each_results_file(
    root: &Path,
    given: &str,
    visit: &mut dyn FnMut(ResultsFile) -> Result<()>,
) -> Result<()> {
    if given.trim().is_empty() {
        refuse!(InvalidArguments, "A results file's path is blank. Name a JUnit XML file.");
    }
    let path = root.join(given);
    let files = if path.is_dir() { xml_files(&path)? } else { vec![path.clone()] };
    if files.is_empty() {
        refuse!(
            NotFound,
            "The folder {given} has no `.xml` file. Run the tests with their JUnit XML reporter first."
        );
    }
    for file in files {
        let inside = relative(root, &file::canonical(&file));
        let name = if file == path {
            given.to_owned()
        } else {
            inside.clone().unwrap_or_else(|| file.display().to_string())
        };
        if fs::metadata(&file).is_ok_and(|it| it.len() > MAX_RESULTS_BYTES) {
            refuse!(
                TooLarge,
                "The results file {name} is past the limit of {} MiB. Have the runner leave the tests' output out, or write several files.",
                MAX_RESULTS_BYTES >> 20
            );
        }
        let Some(bytes) = file::read(&file)? else {
            refuse!(
                NotFound,
                "The results file {} doesn't exist. Run the tests with their JUnit XML reporter first.",
                quoted(&name)
            );
        };
        visit(ResultsFile { name: &name, path: inside.as_deref(), bytes: &bytes })?;
    }
    Ok(())
}

fn xml_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in
        WalkBuilder::new(folder).standard_filters(false).sort_by_file_path(Path::cmp).build()
    {
        let entry = entry.map_err(|cause| error!(Io, "Can't list the results: {cause}."))?;
        if entry.path().extension().is_some_and(|it| it == "xml") && entry.path().is_file() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}
