//! The checks of a hosted project. It has no files to edit or repair, so the advice is its own.

use super::map::{by_rule, check_rest, examine};
use super::report::{Check, Level, Report};
use crate::cli::terminal::counted;
use crate::store::hosted::{Remote, WriteAccess};
use crate::tools::Client;

const HISTORY: &str = "The service keeps the history, so this can't be mended on a hosted \
                       project. It blocks no write.";
const PROJECT: &str = "Mend it with update_project, or in the Arkaik app.";
const GRAPH: &str = "Have an agent mend the nodes and edges together, in one apply_changes, or \
                     use the Arkaik app. This blocks writes only if the service faults it too: \
                     it may know words that are newer than this program.";

pub(super) fn check(client: &mut Client, remote: Remote, report: &mut Report) {
    let Some(map) = examine(client, "access", report) else { return };
    // These are only warnings, because reading may be all that the user wants.
    let mut is_archived = map.archived;
    match remote.write_access() {
        Ok(WriteAccess::Granted) => report.ok("token", "The token has the scope graph:write."),
        Ok(WriteAccess::ReadOnlyToken) => {
            let fix = "To change the map, set ARKAIK_TOKEN to a token with the scope graph:write.";
            report.warn("token", "The token can only read.", fix);
        }
        Ok(WriteAccess::Archived) => is_archived = true,
        Err(error) => {
            let message = "The service did not show whether the token can write.";
            report.warn("token", message, error.message());
        }
    }
    if is_archived {
        let fix = "To change the map, restore the project in the Arkaik app, or link another one.";
        report.warn(
            "archived",
            "The project is archived, so it can be read but takes no writes.",
            fix,
        );
    }
    for advice in [PROJECT, GRAPH, HISTORY] {
        let errors = map.errors.iter().filter(|error| advice_for(error.path()) == advice);
        for (rule, details) in by_rule(errors.collect(), |_| None) {
            let message = format!("The validator has {}.", counted(details.len(), "error"));
            report.add(Check::new(rule, Level::Error, message).details(details).fix(advice));
        }
    }
    check_rest(&map, report);
}

fn advice_for(path: &str) -> &'static str {
    if path.starts_with("journal") {
        HISTORY
    } else if path.starts_with("project") {
        PROJECT
    } else {
        GRAPH
    }
}
