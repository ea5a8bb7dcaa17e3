//! The rules about layers that `docs/architecture.md` states.

use std::fs;
use std::path::Path;

/// Each may import only those before it.
const LAYERS: [&str; 18] = [
    "finding",
    "error",
    "parallel",
    "model",
    "validate",
    "merge",
    "projection",
    "mutation",
    "quality",
    "code",
    "render",
    "file",
    "checkout",
    "store",
    "tools",
    "mcp",
    "host",
    "library",
];
const FIRST_WITH_IO: &str = "file";

/// Each source file of a layer, as its path and its code without comments.
fn sources(path: &Path) -> Vec<(String, String)> {
    if let Ok(entries) = fs::read_dir(path) {
        return entries.flat_map(|entry| sources(&entry.unwrap().path())).collect();
    }
    let file = path.with_extension("rs");
    let text = fs::read_to_string(&file).unwrap_or_default();
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    vec![(file.display().to_string(), code.collect::<Vec<_>>().join("\n"))]
}

fn layer(name: &str) -> Vec<(String, String)> {
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(name))
}

#[test]
fn a_layer_imports_only_the_layers_before_it() {
    for (position, name) in LAYERS.iter().enumerate() {
        for (file, code) in layer(name) {
            for path in code.split("crate::").skip(1) {
                let imported = path.split(|c: char| !c.is_alphanumeric()).next().unwrap();
                assert!(LAYERS[..=position].contains(&imported), "{file} imports {imported}");
            }
        }
    }
}

#[test]
fn the_core_and_the_handlers_do_no_io_and_read_no_clock() {
    let core = LAYERS.into_iter().take_while(|name| *name != FIRST_WITH_IO);
    for (file, code) in core.chain(["tools/handlers"]).flat_map(layer) {
        // The bundle is printed to a writer that the caller brings.
        let allowed = "use std::io::{self, Write};";
        let code = if file.ends_with("canonical.rs") { code.replace(allowed, "") } else { code };
        for io in [
            "std::fs",
            "std::env",
            "std::process",
            "std::net",
            "std::io",
            "io::std",
            "::now()",
            "crate::store",
            "crate::tools",
        ] {
            assert!(!code.contains(io), "{file} uses {io}");
        }
    }
}

#[test]
fn only_the_checkout_runs_git_or_walks_the_working_tree() {
    let others = LAYERS.into_iter().filter(|name| *name != "checkout").chain(["cli"]);
    for (file, code) in others.flat_map(layer) {
        assert!(!code.contains("Command::new(\"git\")") && !code.contains("WalkBuilder"), "{file}");
    }
}
