//! Reads a report without a browser: its written views, and the data of the others.

use serde_json::Value;

use super::maps::items;

/// Each text that lies between an opening and the closing after it.
pub fn between<'a>(text: &'a str, opening: &str, closing: &str) -> Vec<&'a str> {
    text.split(opening).skip(1).map(|rest| rest.split(closing).next().unwrap()).collect()
}

/// The markup of the view at an address.
#[track_caller]
pub fn view<'a>(page: &'a str, address: &str) -> &'a str {
    if address.is_empty() {
        return between(page, "<main", "</main>")[0];
    }
    let found = between(page, &format!("id=\"view:{address}\">"), "</script>");
    found.first().unwrap_or_else(|| panic!("the page has no view {address}"))
}

/// What a reader sees of some markup, with one space between its pieces.
pub fn words(markup: &str) -> String {
    let markup = markup.replace("<wbr>", "");
    let pieces = markup.split('<').map(|piece| piece.split_once('>').map_or("", |(_, text)| text));
    pieces.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn block(page: &str, name: &str) -> Value {
    between(page, &format!("id=\"data:{name}\">"), "</script>")[0].parse().unwrap()
}

/// What only a node's own view shows.
#[track_caller]
pub fn details(page: &str, id: &str) -> Value {
    let position = items(&block(page, "nodes")).iter().position(|row| row["id"] == id).unwrap();
    block(page, "details")[position].take()
}

/// The ids of the nodes at some positions.
#[track_caller]
pub fn ids_at(page: &str, positions: &Value) -> Vec<String> {
    let rows = block(page, "nodes");
    let id = |at: &Value| rows[at.as_u64().unwrap() as usize]["id"].as_str().unwrap().to_owned();
    items(positions).iter().map(id).collect()
}
