//! A check's entries for people: as plain lines, as Markdown, and as GitHub's workflow annotations.

use itertools::Itertools;
use serde_json::json;

use super::markdown::{self, code, counted, table, text};
use super::proof;
use crate::model::args::Fix;
use crate::model::results::{BlindSpot, Candidate, CheckMap, Touched, Unmapped, UnservedRequest};
use crate::model::{Platform, Word};

/// One entry of any list, in the terms that every format needs.
pub struct DriftLine {
    pub list: &'static str,
    /// The file that it is about, if that exists, and the line.
    pub(super) place: Option<(String, Option<usize>)>,
    /// What is the matter, in plain text.
    pub fact: String,
    pub advice: String,
    /// `None` where `check --fix` mends it, or nothing needs to.
    pub fix: Option<Fix>,
    pub if_renamed: Option<Fix>,
    /// The nodes that an unmapped item may be.
    pub candidates: Vec<Candidate>,
}

impl DriftLine {
    pub fn fails(&self) -> bool {
        !matches!(self.list, "ahead" | "unconfirmed")
    }

    /// The command that mends it, if there is one.
    pub fn command(&self, program: &str) -> Option<String> {
        match (&self.fix, self.list) {
            (Some(fix), _) => Some(command(program, fix)),
            (None, "rerouted" | "unwired" | "stale") => Some(format!("{program} check --fix")),
            (None, _) => None,
        }
    }

    /// As in `src/orders.ts:12`, or empty.
    pub fn location(&self) -> String {
        self.place.as_ref().map(|(path, line)| location(path, *line)).unwrap_or_default()
    }
}

pub fn location(path: &str, line: Option<usize>) -> String {
    line.map_or_else(|| path.to_owned(), |line| format!("{path}:{line}"))
}

/// The command that makes a change. Its JSON is quoted for a POSIX shell.
pub fn command(program: &str, fix: &Fix) -> String {
    let printed = json!(fix);
    let arguments = printed["arguments"].to_string().replace('\'', "\\u0027");
    format!("{program} call {} '{arguments}'", printed["tool"].as_str().unwrap_or_default())
}

/// The id of the node that a change edits, if it edits one.
pub fn changed_node(fix: &Fix) -> Option<&str> {
    if let Fix::UpdateNode(change) = fix { Some(&change.node_id) } else { None }
}

pub fn lines(check: &CheckMap) -> Vec<DriftLine> {
    let mut lines = Vec::from_iter(check.unmapped.iter().map(unmapped_line));
    let mut add = |list, place, fact, advice, fix, if_renamed| {
        lines.push(DriftLine {
            list,
            place,
            fact,
            advice,
            fix: Some(fix),
            if_renamed,
            candidates: Vec::new(),
        });
    };
    for it in check.broken.iter() {
        let fate = it.moved_to.map_or("covers no file".to_owned(), |to| format!("moved to {to}"));
        let fact = format!("{} points at {}, which {fate}.", it.node_id, it.path);
        add("broken", None, fact, it.advice, it.fix, it.if_renamed);
    }
    for it in check.missing.iter() {
        let fact = format!(
            "{} stands for {}{}, which is not found in the code.",
            it.node_id,
            it.name,
            on(it.platform)
        );
        add("missing", None, fact, it.advice, it.fix, None);
    }
    for it in check.ahead.iter() {
        let fact =
            format!("{} has code{}, but its status is {}.", it.node_id, on(it.platform), it.status);
        add("ahead", Some((it.path, None)), fact, it.advice, it.fix, None);
    }
    lines.extend(wiring_lines(check));
    lines.sort_by_key(|line| !line.fails());
    lines
}

fn unmapped_line(it: Unmapped) -> DriftLine {
    let name = if it.name == it.path { "in this file" } else { &it.name };
    let (mut fact, candidates) =
        (format!("The {} {name} has no node.", it.species), it.candidates.unwrap_or_default());
    if let Some(old) = it.if_renamed.as_ref().and_then(changed_node) {
        fact += &format!(" It may be {old} under a new name.");
    } else if !candidates.is_empty() {
        fact += &format!(" It may be {}.", candidates.iter().map(|it| &it.node_id).join(" or "));
    } else if let Some(nearest) = it.nearest {
        fact += &format!(" Nearest: {}.", nearest.join(", "));
    }
    let (place, fix) = (Some((it.path, it.line)), Some(it.fix));
    DriftLine {
        list: "unmapped",
        place,
        fact,
        advice: it.advice,
        fix,
        if_renamed: it.if_renamed,
        candidates,
    }
}

fn on(platform: Option<Platform>) -> String {
    platform.map(|it| format!(" on {it}")).unwrap_or_default()
}

/// The entries about routes and edges, which have no fix of their own.
fn wiring_lines(check: &CheckMap) -> Vec<DriftLine> {
    let mut lines = Vec::new();
    let mut add = |list, place, fact, advice: &str| {
        lines.push(DriftLine {
            list,
            place,
            fact,
            advice: advice.to_owned(),
            fix: None,
            if_renamed: None,
            candidates: Vec::new(),
        });
    };
    for it in check.rerouted.iter() {
        let (from, to) = (&it.from, &it.to);
        let fact = match &it.node_ids[..] {
            [only] => format!("{from}, which {only} stands for, is now {to}."),
            _ => format!(
                "The prefix {from} is now {to}, for {}.",
                counted(it.count, it.species.as_str())
            ),
        };
        add(
            "rerouted",
            Some((it.path, it.line)),
            fact,
            "Follow it with `check --fix` or sync_map.",
        );
    }
    for it in check.unwired.iter() {
        let fact = format!(
            "{} {} {} in the code, but not on the map.",
            it.source_id, it.edge_type, it.target_id
        );
        let advice = "Draw it with `check --fix` or sync_map. If it is wrong, remove it then with remove_edge, and it stays removed.";
        add("unwired", it.via.first().map(|hop| (hop.path.clone(), Some(hop.line))), fact, advice);
    }
    for it in check.stale.iter() {
        let fact =
            format!("{} no longer {} {} in the code.", it.source_id, it.edge_type, it.target_id);
        let advice = "Remove the edge with `check --fix` or sync_map. If it still holds, add it again then, and it stays.";
        add("stale", None, fact, advice);
    }
    for it in check.unconfirmed.iter().flat_map(|list| list.iter()) {
        let mut fact = format!(
            "{} {} {} on the map, which is not found in the code.",
            it.source_id, it.edge_type, it.target_id
        );
        fact.extend(it.hidden_by.map(|place| format!(" A blind spot in {place} may hide it.")));
        add("unconfirmed", None, fact, "If it no longer holds, remove it with remove_edge.");
    }
    lines
}

pub fn blind_spot(spot: &BlindSpot) -> String {
    let count = spot.count.map(|count| format!(" ({count})")).unwrap_or_default();
    let place = if spot.path == "." { String::new() } else { format!(" in {}", spot.path) };
    format!("Blind spot{place}: {}{count}. {}", spot.what, spot.advice)
}

pub fn unserved(it: &UnservedRequest) -> String {
    format!("No endpoint serves {}, which {}:{} requests.", it.request, it.path, it.line)
}

/// What a check tells beside its drift, a sentence or two each. None of it fails the check.
pub fn remarks(check: &CheckMap) -> Vec<String> {
    const MOST_UNSERVED: usize = 10;
    let mut remarks: Vec<String> =
        check.unserved.iter().take(MOST_UNSERVED).map(|it| unserved(&it)).collect();
    if let more @ 1.. = check.unserved.len() - remarks.len() {
        remarks.push(format!("No endpoint serves {} either.", counted(more, "other request")));
    }
    remarks.extend(check.proof_warnings.iter().flatten().cloned());
    if let (Some(count), None) = (check.unconfirmed_count, &check.unconfirmed) {
        let edges = counted(count, "edge");
        remarks
            .push(format!("The code doesn't confirm {edges}, which `check --unconfirmed` lists."));
    }
    if let Some(nodes) = &check.without_code {
        let more = nodes.count - nodes.ids.len();
        let more = if more > 0 { format!(" and {more} more") } else { String::new() };
        remarks.push(format!(
            "Shipped, but no code is found: {}{more}. Link each to its code, or archive it if that is gone.",
            nodes.ids.join(", ")
        ));
    }
    remarks.extend(check.blind_spots.iter().map(blind_spot).chain(check.note.clone()));
    remarks
}

/// One sentence. A check that left something out never reads as a clean bill.
pub fn verdict(check: &CheckMap) -> String {
    let failures = check.failures().into_iter().filter(|(_, count)| *count > 0);
    let counts = failures.map(|(list, count)| format!("{count} {list}")).join(", ");
    if !counts.is_empty() {
        format!("The map is out of step with the code: {counts}.")
    } else if check.fault.is_some() {
        "The check fails until the map's fault is mended.".to_owned()
    } else if let Some(warnings) = &check.proof_warnings {
        format!("No drift was found, but the proof has {}.", counted(warnings.len(), "warning"))
    } else if let Some(count) = check.not_checked {
        format!("No drift was found, but {} could not be checked.", counted(count, "path"))
    } else if let Some(nodes) = &check.without_code {
        format!(
            "No drift was found, but no code either for {}.",
            counted(nodes.count, "shipped node")
        )
    } else if !check.blind_spots.is_empty() {
        format!("No drift was found, outside {}.", counted(check.blind_spots.len(), "blind spot"))
    } else if check.coverage.is_empty() && proof::tallies(check.proof.as_ref()).is_empty() {
        "The map says nothing about the code.".to_owned()
    } else if check.touched.is_some() {
        "Nothing has drifted since the base.".to_owned()
    } else {
        "The map is in step with the code.".to_owned()
    }
}

pub fn markdown(check: &CheckMap) -> String {
    const FACT: usize = 300;
    let entries = lines(check);
    let entry_row = |entry: &DriftLine| {
        let advice = text(&entry.advice.replace('`', ""), FACT);
        [entry.list.to_owned(), code(&entry.location()), text(&entry.fact, FACT), advice]
    };
    let touched: Vec<_> = check.touched.iter().flat_map(|list| list.iter()).collect();
    let listed = |names: &[String]| {
        let first = names.iter().take(3).map(|name| code(name)).join(", ");
        match names.len() {
            0..=3 => first,
            count => format!("{first} and {}", counted(count - 3, "other")),
        }
    };
    let touched_row = |it: &Touched| {
        let updated = if it.updated { "yes" } else { "no" };
        let files = format!("{}{}", if it.indirect { "through " } else { "" }, listed(&it.paths));
        [code(&it.node_id), files, updated.to_owned(), listed(&it.covered_by)]
    };
    let remarks = check.fault.clone().into_iter().chain(remarks(check));
    let remarks = remarks.map(|it| format!("\n{}\n", text(&it.replace('`', ""), 1_000))).join("");
    markdown::comment(|most| {
        let columns = ["Kind", "Where", "What", "What to do"];
        let drift = table("Drift", columns, entries.iter().map(entry_row), most);
        let columns = ["Node", "Files", "Updated", "Acceptances to reread"];
        let code =
            table("Nodes whose code changed", columns, touched.iter().map(touched_row), most);
        format!("**{}**\n{remarks}{drift}{}{code}", verdict(check), proof::markdown(check, most))
    })
}
