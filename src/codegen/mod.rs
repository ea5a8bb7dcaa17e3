//! The generator: parse the manifest, check it, lower it to names and types, render the templates.
//!
//! It is compiled into `build.rs` and into `tests/manifest.rs`, never into the server.

mod check;
mod format;
mod hosts;
mod lower;
mod manifest;
mod names;
mod notation;
pub mod pack;
#[path = "../model/pattern.rs"]
#[allow(dead_code)] // The server uses more of it than the build does.
mod pattern;
mod publish;
mod reference;
mod render;
mod results;
pub mod rules;

/// Every generated file as (relative path, text), or the manifest's faults, one a line.
pub fn generate(yaml: &str) -> Result<Vec<(&'static str, String)>, String> {
    let manifest = manifest::parse(yaml).map_err(|fault| format!("tools.yaml: {fault}"))?;
    let faults = check::faults(&manifest);
    if !faults.is_empty() {
        let lines: Vec<String> = faults.iter().map(|f| format!("tools.yaml: {f}")).collect();
        return Err(lines.join("\n"));
    }
    render::all(&lower::lower(&manifest))
}
