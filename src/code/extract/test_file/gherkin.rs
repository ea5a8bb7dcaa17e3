//! A `.feature` file, which is read line by line. Its keywords are the English ones.

use super::{describe_code, distinct, titles};
use crate::code::paths::HOLE;
use crate::code::proof::inventory::Block;
use crate::code::proof::stack::TestStack;
use crate::code::proof::tags::{self, Tag};

/// How deep a keyword's block lies. A background ends the scenario before it, but is no test.
fn depth(keyword: &str) -> Option<usize> {
    match keyword {
        "Feature" | "Ability" | "Business Need" => Some(0),
        "Rule" => Some(1),
        "Scenario" | "Example" | "Scenario Outline" | "Scenario Template" => Some(SCENARIO),
        _ => None,
    }
}

const SCENARIO: usize = 2;

pub(super) fn blocks(stack: &TestStack, text: &str) -> Vec<Block> {
    let (mut blocks, mut open) = (Vec::<Block>::new(), Vec::<(usize, usize)>::new());
    let (mut above, mut fence) = (Vec::<Tag>::new(), None);
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        if let Some(quotes) = ["\"\"\"", "```"].into_iter().find(|it| line.starts_with(it)) {
            fence = match fence {
                None => Some(quotes),
                Some(opening) if opening == quotes => None,
                other => other,
            };
        }
        if fence.is_some() || line.is_empty() {
            continue;
        }
        if line.starts_with(['@', '#']) {
            above.extend(tags::find(line, number));
            continue;
        }
        let mut own = std::mem::take(&mut above);
        let (keyword, name) = line.split_once(':').map_or(("", ""), |(it, name)| (it, name.trim()));
        if let Some(depth) = depth(keyword) {
            open.retain(|(_, outer)| *outer < depth);
            own.extend(tags::find(name, number));
            open.iter().for_each(|(outer, _)| blocks[*outer].end += 1);
            blocks.push(Block {
                parent: open.last().map(|(outer, _)| *outer),
                end: blocks.len() + 1,
                is_test: depth == SCENARIO,
                line: number,
                tags: distinct(own),
                ..titles::named(name, [name.to_owned()])
            });
            open.push((blocks.len() - 1, depth));
        } else if let Some(scenario) = blocks.last_mut().filter(|it| it.is_test) {
            if matches!(keyword, "Examples" | "Scenarios") {
                // A runner adds each example's number to the name.
                scenario.reported =
                    vec![format!("{} {HOLE}", titles::with_holes(stack, &scenario.name))];
                scenario.tags.append(&mut own);
            } else {
                scenario.words += &format!(" {line}");
            }
        }
    }
    for block in &mut blocks {
        let steps = std::mem::take(&mut block.words);
        describe_code(block, &steps);
    }
    blocks
}
