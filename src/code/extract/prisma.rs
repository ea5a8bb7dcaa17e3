//! A Prisma schema, read as calls of `prisma-schema.model` and `prisma-schema.relation`.

use foldhash::HashMap;

use super::builder::Builder;

/// A field that holds many of another model.
struct List<'s> {
    model: &'s str,
    field: &'s str,
    target: &'s str,
    /// The relation's name, which is empty unless it is given.
    relation: &'s str,
    line: usize,
}

pub(super) fn schema(b: &mut Builder, source: &str) {
    let mut lists = Vec::new();
    let lines = source.lines().map(|line| line.split("//").next().unwrap_or_default().trim());
    let mut lines = lines.enumerate();
    while let Some((first, line)) = lines.next() {
        let mut words =
            line.split(|it: char| it.is_whitespace() || it == '{').filter(|it| !it.is_empty());
        let (Some("model" | "view"), Some(model)) = (words.next(), words.next()) else { continue };
        let (mut table, mut schema, mut last, mut relations) = (model, "public", first, Vec::new());
        for (number, line) in lines.by_ref().take_while(|(_, line)| !line.starts_with('}')) {
            last = number + 1;
            let quoted = line.split('"').nth(1).unwrap_or_default();
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                [attribute, ..] if attribute.starts_with("@@map") => table = quoted,
                [attribute, ..] if attribute.starts_with("@@schema") => schema = quoted,
                [field, kind, ..] => {
                    if let Some(target) = kind.strip_suffix("[]") {
                        let relation = if line.contains("@relation") { quoted } else { "" };
                        lists.push(List { model, field, target, relation, line: last });
                    }
                    relations.push((field, kind.trim_end_matches(['[', ']', '?'])))
                }
                _ => {}
            }
        }
        let table = format!("{schema}.{table}");
        b.declaration("prisma-schema", "model", first + 1..=last + 1, &[&table, model]);
        for (field, target) in relations {
            let texts = [&table, field, target];
            b.declaration("prisma-schema", "relation", first + 1..=last + 1, &texts);
        }
    }
    join_tables(b, &lists);
}

/// Prisma makes a table of its own for a relation that is a list at both ends.
fn join_tables(b: &mut Builder, lists: &[List]) {
    let mut seen = HashMap::default();
    for &List { model, field, target, relation, line } in lists {
        if let Some(&other) = seen.get(&(target, model, relation)) {
            let table = if relation.is_empty() {
                format!("_{}To{}", model.min(target), model.max(target))
            } else {
                format!("_{relation}")
            };
            b.declaration("prisma-schema", "model", line..=line, &[&table]);
            for (from, name) in [(model, field), (target, other)] {
                b.declaration("prisma-schema", "relation", line..=line, &[from, name, &table]);
            }
        }
        seen.insert((model, target, relation), field);
    }
}
