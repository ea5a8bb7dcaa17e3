//! Checks the test frameworks' files, and gives them as JSON.

use std::fs;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::test_stack::TestStack;

/// The JSON, or the first fault. A file may hold several stacks, which keep their order.
pub fn compile(folder: &Path) -> Result<String, String> {
    let unreadable = |fault: std::io::Error| format!("{}: {fault}", folder.display());
    let entries = fs::read_dir(folder).map_err(unreadable)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<Result<Vec<_>, _>>().map_err(unreadable)?;
    paths.sort();
    let mut stacks = Vec::new();
    for path in paths {
        for document in
            serde_yaml::Deserializer::from_str(&fs::read_to_string(&path).map_err(unreadable)?)
        {
            stacks.push(checked(document).map_err(|fault| format!("{}: {fault}", path.display()))?);
        }
    }
    Ok(Value::from(stacks).to_string())
}

fn checked(document: serde_yaml::Deserializer) -> Result<Value, Box<dyn std::error::Error>> {
    // Only YAML's own values refuse a key that is given twice.
    let json = serde_json::to_value(serde_yaml::Value::deserialize(document)?)?;
    let stack = TestStack::deserialize(&json)?;
    let own = [
        &stack.files,
        &stack.text,
        &stack.backend,
        &stack.set_up,
        &stack.display_name,
        &stack.placeholders,
    ];
    let marks = [&stack.skipped, &stack.expected_to_fail];
    let of_marks = marks.into_iter().flat_map(|it| [&it.head, &it.in_test, &it.around]);
    let of_drivers = stack.drivers.iter().flat_map(|it| [&it.files, &it.text]);
    let of_rules = stack
        .rules
        .iter()
        .flat_map(|it| [&it.call, &it.named, &it.annotated, &it.unless, &it.commented]);
    let all = own.into_iter().chain(of_marks).chain(of_drivers).chain(of_rules);
    for expression in all.flatten().chain(&stack.additions) {
        regex::Regex::new(&expression.0)?;
    }
    Ok(json)
}
