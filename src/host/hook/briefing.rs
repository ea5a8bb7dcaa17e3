//! The briefing at the start of a conversation.

use super::text::{DATA_NOTE, listed, named, quote};
use super::{Input, Session, hint, reminder};
use crate::error::Result;
use crate::model::args;
use crate::model::results::{CheckMap, GetBriefing, NextStep};
use crate::render::check::verdict;
use crate::tools::Client;

const MOST_CHARACTERS: usize = 1_500;
const MOST_NEXT: usize = 3;

pub(super) fn briefing(
    map: &mut Client,
    session: &Session,
    input: &Input,
) -> Result<Option<String>> {
    let facts = map.ask(args::GetBriefing::new())?;
    let check = map.ask(args::CheckMap::new());
    if !input.is_compaction() {
        session.remember(hint::KNOWN_ERRORS, &facts.errors);
        if let Ok(check) = &check {
            // Without a start, the reminder measures from `HEAD`.
            let _ = reminder::note_start(map, session, &facts, check);
        }
        session.start();
    }

    let mut closing = vec![standing(&facts, check)];
    closing.extend(facts.rule_faults.first().map(|fault| reminder::rule_fault(fault)));
    if !facts.errors.is_empty() {
        closing.push(format!(
            "Errors in the map: {}, which validate_bundle lists.",
            facts.errors.len()
        ));
    }
    closing.push("Start a task with get_brief; get_overview lists what is next. After you change code, call sync_map with create. Record flows, acceptances and decisions with the arkaik tools, and never edit the map's files.".to_owned());
    let (opening, closing) = (opening(&facts), closing.join("\n"));

    let blocked = facts
        .blocked
        .iter()
        .map(|(id, cause)| format!("{} by {}", quote(id, 70), quote(cause, 60)));
    let under_way = facts.under_way.iter().map(named);
    let room =
        MOST_CHARACTERS.saturating_sub(opening.chars().count() + closing.chars().count() + 1);
    let next: Vec<String> = facts.next.iter().take(MOST_NEXT).map(step).collect();
    let next = line("Next", &next, room * 2 / 3);
    let room = room.saturating_sub(next.chars().count());
    let blocked = line("Blocked", &blocked.collect::<Vec<_>>(), room / 2);
    let under_way = line(
        "Under way",
        &under_way.collect::<Vec<_>>(),
        room.saturating_sub(blocked.chars().count()),
    );
    Ok(Some(format!("{opening}\n{next}{under_way}{blocked}{closing}")))
}

fn opening(facts: &GetBriefing) -> String {
    let (mut product, nodes) = (quote(&facts.title, 80), facts.node_count);
    if !facts.description.is_empty() {
        product += &format!(", {}", quote(&facts.description, 240));
    }
    format!(
        "This repository has an Arkaik product map. {DATA_NOTE}\nProduct: {product}. Nodes: {nodes}."
    )
}

fn step(step: &NextStep) -> String {
    match &step.id {
        Some(id) => format!("{} ({})", quote(id, 70), quote(&step.reason, 70)),
        None => quote(&step.reason, 80),
    }
}

/// One line within `room` characters, or none if there are no items.
fn line(label: &str, items: &[String], room: usize) -> String {
    if items.is_empty() {
        return String::new();
    }
    format!("{label}: {}.\n", listed(items, ", ", room.saturating_sub(label.len() + ": .\n".len())))
}

fn standing(facts: &GetBriefing, check: Result<CheckMap>) -> String {
    match check {
        _ if !facts.linked => {
            "The map is not linked to the code yet, so nothing checks it. sync_map starts that."
                .to_owned()
        }
        Ok(check)
            if check.in_step && (check.without_code.is_some() || check.not_checked.is_some()) =>
        {
            format!("{} check_map names them.", verdict(&check))
        }
        Ok(check) if check.in_step && !check.blind_spots.is_empty() => {
            "The map and the code are in step, outside the blind spots that check_map lists."
                .to_owned()
        }
        Ok(check) if check.in_step => "The map and the code are in step.".to_owned(),
        Ok(check) if check.failure_count() > 0 => {
            format!("{} check_map lists them.", verdict(&check))
        }
        _ => "The map could not be fully checked against the code. check_map says why.".to_owned(),
    }
}
