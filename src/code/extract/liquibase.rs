//! What a Liquibase changelog does to the schema, in XML or in YAML.

use super::outline::outline;
use super::sql::{self, SchemaChange, Statement, plain_name};
use super::xml::Element;

pub(super) fn is_changelog(path: &str) -> bool {
    let path = path.to_lowercase();
    ["liquibase", "changelog", "changeset", "/db/", "migration"].iter().any(|it| path.contains(it))
}

/// A key with a scalar is an attribute of the key around it.
pub(super) fn of_yaml(text: &str) -> Vec<Statement> {
    let (entries, mut elements) = (outline(text), Vec::<Element>::new());
    if entries.first().is_none_or(|it| it.key != "databaseChangeLog") {
        return Vec::new();
    }
    let mut open: Vec<usize> = Vec::new();
    for entry in entries {
        while open.pop_if(|it| elements[*it].depth >= entry.depth).is_some() {}
        if entry.value.is_empty() {
            open.push(elements.len());
            elements.push(Element {
                name: entry.key.to_owned(),
                depth: entry.depth,
                line: entry.line as u32,
                last_line: entry.line as u32,
                attributes: Default::default(),
                text: String::new(),
            });
        } else if let Some(&parent) = open.last() {
            elements[parent].attributes.insert(entry.key.to_owned(), entry.value.to_owned());
        }
    }
    statements(&elements)
}

pub(super) fn statements(elements: &[Element]) -> Vec<Statement> {
    let (mut statements, mut rollback_depth) = (Vec::new(), usize::MAX);
    for element in elements {
        if element.depth > rollback_depth {
            continue;
        }
        rollback_depth = if element.name == "rollback" { element.depth } else { usize::MAX };
        let mut changes = Vec::from_iter(change(element));
        if element.name == "sql" {
            let text = element.attributes.get("sql").unwrap_or(&element.text);
            changes.extend(sql::statements(text).0.into_iter().map(|it| it.change));
        }
        let (first_line, last_line) = (element.line, element.line);
        statements.extend(changes.into_iter().map(|change| Statement {
            change,
            first_line,
            last_line,
        }));
    }
    statements
}

fn change(element: &Element) -> Option<SchemaChange> {
    let name = |key: &str| {
        let table = element.attributes.get(key)?;
        Some(match element.attributes.get("schemaName").filter(|it| !it.contains('$')) {
            Some(schema) => plain_name(&format!("{schema}.{table}")).to_owned(),
            None => table.clone(),
        })
    };
    Some(match element.name.as_str() {
        "createTable" => SchemaChange::Table(name("tableName")?),
        "createView" => SchemaChange::View(name("viewName")?),
        "dropTable" => SchemaChange::Drop(name("tableName")?),
        "dropView" => SchemaChange::Drop(name("viewName")?),
        "renameTable" => SchemaChange::Rename(name("oldTableName")?, name("newTableName")?),
        "addColumn" | "dropColumn" | "renameColumn" | "modifyDataType" => {
            SchemaChange::Alter(name("tableName")?)
        }
        _ => return None,
    })
}
