//! Release notes as Markdown that a person would publish.

use std::borrow::Borrow;

use itertools::Itertools;

use super::markdown::{link, paragraph, text};
use crate::model::Event;
use crate::model::results::Announcement;
use crate::projection::releases::ReleaseContents;

const TITLE: usize = 300;

pub(crate) fn markdown(releases: &[ReleaseContents]) -> String {
    if releases.is_empty() {
        return "Nothing has been shipped or released yet.\n".to_owned();
    }
    releases.iter().map(one).join("\n")
}

fn one(ReleaseContents { tag, shipments, now_live, removed, .. }: &ReleaseContents) -> String {
    let mut blocks = vec![format!("## {}", tag.map_or("Unreleased".to_owned(), heading))];
    let notes = tag.and_then(|tag| tag.text("notes")).unwrap_or_default();
    blocks.extend(notes.lines().map(paragraph).filter(|line| !line.is_empty()));
    if !shipments.is_empty() {
        blocks.push("### Shipped".to_owned());
        blocks.push(shipments.iter().map(|it| deliverable(&it.event)).join("\n"));
    }
    for (heading, nodes) in [("### Now live", now_live), ("### Removed", removed)] {
        let line =
            |it: &Announcement| format!("- {}{}", paragraph(&it.title), only_on(&it.platforms));
        if !nodes.is_empty() {
            blocks.extend([heading.to_owned(), nodes.iter().map(line).join("\n")]);
        }
    }
    if blocks.len() == 1 {
        blocks.push("Nothing was recorded as shipped, and nothing went live.".to_owned());
    }
    blocks.join("\n\n") + "\n"
}

fn heading(tag: &Event) -> String {
    let (version, day) =
        (tag.version().unwrap_or_default(), tag.ts().split('T').next().unwrap_or_default());
    format!("{}{} - {}", text(version, TITLE), only_on(tag.platform().as_slice()), text(day, TITLE))
}

fn deliverable(event: &Event) -> String {
    let title = text(event.filled("title").or(event.deliverable_id()).unwrap_or_default(), TITLE);
    let title = event.text("url").and_then(|url| link(&title, url)).unwrap_or(title);
    let summary =
        event.filled("summary").map(|it| format!(": {}", text(it, usize::MAX))).unwrap_or_default();
    format!("- **{title}**{}{summary}", only_on(event.platform().as_slice()))
}

fn only_on(platforms: &[impl Borrow<str>]) -> String {
    let names = text(&platforms.join(", "), TITLE);
    if platforms.is_empty() { names } else { format!(" ({names})") }
}
