//! The check of which hosts the repository is connected to.

use super::report::{Check, Level, Report};
use crate::cli::setup::{self, MEND_PATH, NOT_ON_PATH};
use crate::host::setup::Connection;
use crate::host::{COMMAND, SETUPS};
use crate::store::choice::Choice;

const NAME: &str = "hosts";

pub(super) fn check(choice: &Choice, report: &mut Report) {
    // `setup` can't connect a map that lies elsewhere, so there is nothing to report on one.
    let Ok(project) = setup::project(choice) else { return };
    let (mut titles, mut warnings) = (Vec::new(), Vec::new());
    for host in SETUPS.iter() {
        match project.connection(host) {
            Connection::None => {}
            Connection::Whole => titles.push(host.title.as_str()),
            Connection::Partial(files) => {
                let (title, files) = (&host.title, files.join(", "));
                let message = format!("{title}'s set-up is incomplete or out of date in {files}.");
                let fix = format!("Run `{COMMAND} setup {}`.", host.name);
                warnings.push(Check::new(NAME, Level::Warning, message).fix(fix));
            }
        }
    }
    if titles.is_empty() && warnings.is_empty() {
        // That is no fault: a user may have the plugin, or a server entry of their own.
        let message = format!("None is set up in this repository. `{COMMAND} setup` connects one.");
        return report.add(Check::new(NAME, Level::Ok, message));
    }
    if !titles.is_empty() {
        report.add(Check::new(NAME, Level::Ok, format!("Set up for {}.", titles.join(", "))));
    }
    warnings.into_iter().for_each(|warning| report.add(warning));
    if !setup::is_on_path() {
        report.add(Check::new(NAME, Level::Warning, NOT_ON_PATH).fix(MEND_PATH));
    }
}
