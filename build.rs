//! Turns `tools.yaml`, the criteria pack and the code rules into code and documents, all under `OUT_DIR`.

#[path = "src/codegen/mod.rs"]
mod codegen;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

const RULES: &str = "src/code/rules.yaml";

fn main() {
    for input in [
        "tools.yaml",
        "templates",
        "src/codegen",
        "src/quality/pack",
        RULES,
        "src/model/pattern.rs",
    ] {
        println!("cargo::rerun-if-changed={input}");
    }
    if let Err(faults) = generate() {
        for fault in faults.to_string().lines() {
            println!("cargo::error={fault}");
        }
    }
}

fn generate() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?).join("generated");
    if out.exists() {
        fs::remove_dir_all(&out)?;
    }
    let mut files = codegen::generate(&fs::read_to_string("tools.yaml")?)?;
    files.push(("pack.json", codegen::pack::compile("src/quality/pack".as_ref())?));
    files.push(("rules.json", codegen::rules::compile(&fs::read_to_string(RULES)?)?));
    for (name, text) in files {
        let path = out.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&out))?;
        fs::write(path, text)?;
    }
    Ok(())
}
