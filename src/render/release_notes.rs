//! Release notes as Markdown that a person would publish.

use super::markdown::{link, paragraph, text};
use crate::model::Event;
use crate::projection::releases::Contents;

const TITLE: usize = 300;

pub(crate) fn markdown(releases: &[Contents]) -> String {
    if releases.is_empty() {
        return "Nothing has been shipped or released yet.\n".to_owned();
    }
    releases.iter().map(one).collect::<Vec<_>>().join("\n")
}

fn one(Contents { tag, shipments, now_live, removed, .. }: &Contents) -> String {
    let mut blocks = vec![format!("## {}", tag.map_or("Unreleased".to_owned(), heading))];
    let notes = tag.and_then(|tag| tag.text("notes")).unwrap_or_default();
    blocks.extend(notes.lines().map(paragraph).filter(|line| !line.is_empty()));
    if !shipments.is_empty() {
        blocks.push("### Shipped".to_owned());
        blocks
            .push(shipments.iter().map(|it| deliverable(&it.event)).collect::<Vec<_>>().join("\n"));
    }
    for (heading, nodes) in [("### Now live", now_live), ("### Removed", removed)] {
        if nodes.is_empty() {
            continue;
        }
        let lines = nodes.iter().map(|node| {
            let platforms = Vec::from_iter(node.platforms.iter().map(String::as_str));
            format!("- {}{}", paragraph(&node.title), only_on(&platforms))
        });
        blocks.push(heading.to_owned());
        blocks.push(lines.collect::<Vec<_>>().join("\n"));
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

fn only_on(platforms: &[&str]) -> String {
    if platforms.is_empty() {
        String::new()
    } else {
        format!(" ({})", text(&platforms.join(", "), TITLE))
    }
}
