//! A Prisma schema, read as calls of `prisma-schema.model` and `prisma-schema.relation`.

use super::builder::Builder;

pub(super) fn schema(b: &mut Builder, source: &str) {
    let lines = source.lines().map(|line| line.split("//").next().unwrap_or_default().trim());
    let mut lines = lines.enumerate();
    while let Some((first, line)) = lines.next() {
        let mut words =
            line.split(|it: char| it.is_whitespace() || it == '{').filter(|it| !it.is_empty());
        let (Some("model"), Some(model)) = (words.next(), words.next()) else { continue };
        let (mut table, mut schema, mut last, mut relations) = (model, "public", first, Vec::new());
        for (number, line) in lines.by_ref().take_while(|(_, line)| !line.starts_with('}')) {
            last = number + 1;
            let quoted = line.split('"').nth(1).unwrap_or_default();
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                [attribute, ..] if attribute.starts_with("@@map") => table = quoted,
                [attribute, ..] if attribute.starts_with("@@schema") => schema = quoted,
                [field, kind, ..] => {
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
}
