//! A check as the workflow commands with which GitHub annotates a change.

use super::check::{command, lines, remarks, verdict};
use super::proof;
use crate::model::results::CheckMap;

/// A step's further annotations of one level appear only in its log.
const MOST_OF_A_LEVEL: usize = 10;

/// An entry without a file of its own is put on `bundle`, the map's path in the repository.
pub fn annotations(check: &CheckMap, bundle: Option<&str>, program: &str) -> String {
    let on_map = bundle.map(|bundle| (bundle, None));
    let mut errors: Vec<String> =
        check.fault.iter().map(|it| annotation("error", on_map, "invalid map", it)).collect();
    for entry in check.unproven.iter() {
        let place = entry.path.as_deref().map(|path| (path, entry.line));
        let message = format!("{} {}", entry.what, entry.advice);
        errors.push(annotation("error", place.or(on_map), "unproven", &message));
    }
    let mut warnings = Vec::new();
    for entry in lines(check) {
        let mut message = format!("{} {}", entry.fact, entry.advice);
        message.extend(entry.command(program).map(|command| format!("\n{command}")));
        if let Some(fix) = &entry.if_renamed {
            message += &format!("\nIf it was renamed: {}", command(program, fix));
        }
        for it in &entry.candidates {
            message += &format!("\nIf it is {}: {}", it.node_id, command(program, &it.change));
        }
        let place = entry.place.as_ref().map(|(path, line)| (path.as_str(), *line)).or(on_map);
        if entry.fails() {
            errors.push(annotation("error", place, entry.list, &message));
        } else {
            warnings.push(annotation("warning", place, entry.list, &message));
        }
    }
    let notices = remarks(check).iter().map(|it| annotation("notice", None, "note", it)).collect();

    let mut printed = Vec::new();
    for (level, mut all) in [("error", errors), ("warning", warnings), ("notice", notices)] {
        if all.len() > MOST_OF_A_LEVEL {
            let rest = all.split_off(MOST_OF_A_LEVEL - 1);
            let message = format!("And {} more, which are in the step's log.", rest.len());
            all.push(annotation(level, None, "check", &message));
            all.extend(rest);
        }
        printed.extend(all);
    }
    let tallies = proof::tallies(check.proof.as_ref());
    printed.extend(tallies.iter().map(|(on, tally)| format!("Acceptances on {on}: {tally}")));
    printed.push(verdict(check));
    printed.join("\n") + "\n"
}

/// With the escapes of GitHub's workflow commands, so that no text can start a command of its own.
fn annotation(
    level: &str,
    place: Option<(&str, Option<usize>)>,
    title: &str,
    message: &str,
) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let mut properties = String::new();
    if let Some((path, line)) = place {
        properties += &format!("file={},", data(path).replace(':', "%3A").replace(',', "%2C"));
        properties.extend(line.map(|line| format!("line={line},")));
    }
    format!("::{level} {properties}title=Arkaik {title}::{}", data(message))
}
