//! Turns `tools.yaml`, the criteria pack and the stacks into code and documents, all under `OUT_DIR`.

#[path = "src/codegen/mod.rs"]
mod codegen;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

const STACKS: &str = "src/code/stacks";
const TEST_STACKS: &str = "src/code/proof/stacks";

fn main() {
    for input in [
        "tools.yaml",
        "templates",
        "src/codegen",
        "src/quality/pack",
        STACKS,
        "src/code/stack",
        TEST_STACKS,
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
    let (stacks, page) = codegen::stacks::compile(STACKS.as_ref())?;
    files.extend([("stacks.json", stacks), ("checked-in/docs/frameworks.md", page)]);
    files.push(("test_stacks.json", codegen::test_stacks::compile(TEST_STACKS.as_ref())?));
    for (name, text) in files {
        let path = out.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&out))?;
        fs::write(path, text)?;
    }
    Ok(())
}
