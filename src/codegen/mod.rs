//! The generator: parse the manifest, check it, lower it to names and types, render the templates.
//!
//! It is compiled into `build.rs` and into `tests/manifest.rs`, never into the server.

mod check;
mod hosts;
mod lower;
mod manifest;
mod names;
mod notation;
pub mod pack;
mod publish;
mod reference;
mod results;
#[path = "../code/stack/mod.rs"]
#[allow(dead_code)] // The program uses more of it than the build does.
mod stack;
pub mod stacks;
#[path = "../code/proof/stack.rs"]
#[allow(dead_code)] // As above.
mod test_stack;
pub mod test_stacks;

use minijinja::syntax::SyntaxConfig;
use minijinja::{AutoEscape, Environment, Error, UndefinedBehavior};

/// Output path and template. What lies under `checked-in/` has a copy in the repository, which
/// `tests/drift.rs` keeps fresh.
const OUTPUTS: &[(&str, &str)] = &[
    ("words.rs", include_str!("../../templates/words.rs.j2")),
    ("args.rs", include_str!("../../templates/args.rs.j2")),
    ("results.rs", include_str!("../../templates/results.rs.j2")),
    ("registry.rs", include_str!("../../templates/registry.rs.j2")),
    ("hosts.rs", include_str!("../../templates/hosts.rs.j2")),
    ("setups.rs", include_str!("../../templates/setups.rs.j2")),
    ("checked-in/docs/hosts.md", include_str!("../../templates/hosts.md.j2")),
    ("checked-in/plugin/hooks/hooks.json", include_str!("../../templates/hooks.json.j2")),
    ("results.json", "{{ result_schemas }}"),
    ("checked-in/docs/tools.md", include_str!("../../templates/tools.md.j2")),
    ("checked-in/docs/species.md", include_str!("../../templates/species.md.j2")),
    ("checked-in/plugin/.mcp.json", include_str!("../../templates/mcp.json.j2")),
    (
        "checked-in/plugin/.claude-plugin/plugin.json",
        include_str!("../../templates/plugin.json.j2"),
    ),
    ("checked-in/plugin/skills/arkaik/SKILL.md", include_str!("../../templates/skill.md.j2")),
    (
        "checked-in/.claude-plugin/marketplace.json",
        include_str!("../../templates/marketplace.json.j2"),
    ),
];

/// Every generated file as (relative path, text), or the manifest's faults, one a line.
pub fn generate(yaml: &str) -> Result<Vec<(&'static str, String)>, String> {
    let manifest = manifest::parse(yaml).map_err(|fault| format!("tools.yaml: {fault}"))?;
    check::manifest(&manifest)?;
    let environment = environment().map_err(|error| error.to_string())?;
    let context = lower::lower(&manifest);
    let render = |&(name, template): &(&'static str, &str)| {
        let text = environment.render_named_str(name, template, context.clone());
        Ok((name, text.map_err(|error| format!("template for {name}: {error:#}"))?))
    };
    OUTPUTS.iter().map(render).collect()
}

fn environment() -> Result<Environment<'static>, Error> {
    let mut syntax = SyntaxConfig::builder();
    syntax.trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true);
    let mut environment = Environment::new();
    environment.set_syntax(syntax.build()?);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_auto_escape_callback(|_| AutoEscape::None);
    let species_table = include_str!("../../templates/species-table.md.j2");
    environment.add_template("species-table.md", species_table)?;
    environment.add_filter("rust", |text: &str| names::literal(text));
    environment.add_filter("rust_option", |text: Option<&str>| names::literal(text));
    environment.add_filter("type_name", names::type_name);
    environment.add_filter("field_name", names::field_name);
    environment.add_filter("json", |text: &str| serde_json::Value::from(text).to_string());
    environment.add_global("version", env!("CARGO_PKG_VERSION"));
    environment.add_global("summary", env!("CARGO_PKG_DESCRIPTION"));
    Ok(environment)
}
