//! The XML in which Java apps keep SQL: Liquibase's changelogs and MyBatis's mappers.

use foldhash::HashMap;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::sql::{self, NamedQuery};
use super::{Content, liquibase};

const STATEMENTS: [&str; 5] = ["select", "insert", "update", "delete", "sql"];
const MOST_TABLES: usize = 200;

/// An element, which comes before those within it.
pub(super) struct Element {
    pub name: String,
    pub depth: usize,
    pub line: u32,
    pub last_line: u32,
    pub attributes: HashMap<String, String>,
    /// That of the elements within it is their own.
    pub text: String,
}

pub(super) fn is_mapper(path: &str) -> bool {
    let path = path.to_lowercase();
    ["mapper", "mybatis", "dao"].iter().any(|it| path.contains(it))
}

/// Any other XML has no content. What follows a fault is left out.
pub(super) fn content(text: &str) -> Content {
    let elements = elements(text);
    match elements.first().map(|it| it.name.as_str()) {
        Some("databaseChangeLog") => Content::Sql(liquibase::statements(&elements), Vec::new()),
        Some("mapper") => Content::Sql(Vec::new(), queries(&elements)),
        _ => Content::Nothing,
    }
}

fn elements(text: &str) -> Vec<Element> {
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(end, _)| end).collect();
    let (mut reader, mut elements) = (Reader::from_str(text), Vec::<Element>::new());
    let mut open: Vec<usize> = Vec::new();
    loop {
        let start = reader.buffer_position() as usize;
        let line = line_ends.partition_point(|end| *end < start) as u32 + 1;
        match reader.read_event() {
            Ok(Event::Start(tag)) => {
                let element = element(&tag, open.len(), line);
                // An update's `set` is often an element.
                if let Some(&parent) = open.last()
                    && matches!(&*element.name, "set" | "trim")
                {
                    elements[parent].text += "set ";
                }
                elements.push(element);
                open.push(elements.len() - 1);
            }
            Ok(Event::Empty(tag)) => elements.push(element(&tag, open.len(), line)),
            Ok(Event::End(_)) => {
                open.pop().into_iter().for_each(|it| elements[it].last_line = line)
            }
            Ok(Event::Text(_) | Event::CData(_)) => {
                let written = text.get(start..reader.buffer_position() as usize);
                let written = written.unwrap_or_default().trim_start_matches("<![CDATA[");
                if let Some(&parent) = open.last() {
                    elements[parent].text += written.trim_end_matches("]]>");
                    elements[parent].text.push(' ');
                }
            }
            Ok(Event::Eof) | Err(_) => return elements,
            Ok(_) => {}
        }
    }
}

fn element(tag: &BytesStart, depth: usize, line: u32) -> Element {
    let mut attributes = tag.attributes();
    // The check for a repeated attribute takes quadratic time.
    let attributes = attributes.with_checks(false).map_while(Result::ok);
    Element {
        name: tag.local_name().into_inner().to_owned(),
        depth,
        line,
        last_line: line,
        attributes: attributes
            .map(|it| (it.key.into_inner().to_owned(), it.value.into_owned()))
            .collect(),
        text: String::new(),
    }
}

/// Each is named as the method that runs it, and has the tables of the fragments that it includes.
fn queries(elements: &[Element]) -> Vec<NamedQuery> {
    let attribute = |it: &Element, key: &str| it.attributes.get(key).cloned().unwrap_or_default();
    let mut statements: Vec<(&Element, Vec<String>, Vec<String>)> = Vec::new();
    let mut is_within = false;
    for element in elements {
        if element.depth == 1 {
            is_within = STATEMENTS.contains(&element.name.as_str());
            if is_within {
                statements.push((element, Vec::new(), Vec::new()));
            }
        }
        if is_within && let Some((_, tables, included)) = statements.last_mut() {
            let text = element.text.replace(['#', '$'], "?");
            let mentions = sql::mentions(&text).into_iter().filter(|it| !it.is_called);
            tables.extend(mentions.map(|it| it.name));
            included.extend(element.attributes.get("refid").cloned());
        }
    }
    let fragments: HashMap<String, &[String]> =
        statements.iter().map(|(it, tables, _)| (attribute(it, "id"), &tables[..])).collect();
    let namespace = elements.first().map(|it| attribute(it, "namespace")).unwrap_or_default();
    let class = namespace.rsplit('.').next().unwrap_or_default();
    let query = |(element, tables, included): &(&Element, Vec<String>, Vec<String>)| {
        let more = included.iter().filter_map(|it| fragments.get(it).copied()).flatten();
        NamedQuery {
            name: format!("{class}.{}", attribute(element, "id")),
            tables: tables.iter().chain(more).take(MOST_TABLES).cloned().collect(),
            first_line: element.line,
            last_line: element.last_line,
        }
    };
    statements.iter().map(query).collect()
}
