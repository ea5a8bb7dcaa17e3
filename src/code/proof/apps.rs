//! Which files are tests, and what the app around each says of its platforms and its address.

use std::sync::Arc;

use foldhash::HashMap;

use super::directory::endings;
use super::inventory::{STACKS, TestFacts, TestFile};
use super::stack::{Address, TestStack, holds};
use crate::code::extract::manifest::Manifest;
use crate::model::{Platform, Word};

/// Their tests are other people's, or another product's, or only data.
const FOREIGN_FOLDERS: [&str; 13] = [
    "node_modules",
    "site-packages",
    "bower_components",
    "third_party",
    "vendor",
    "Pods",
    "Carthage",
    "testdata",
    "fixtures",
    "__fixtures__",
    "dist",
    "examples",
    "samples",
];

/// The positions of the stacks that a file may belong to, going by its path.
pub(crate) fn stacks_for(path: &str) -> impl Iterator<Item = usize> {
    let extension = path.rsplit_once('.').map_or("", |(_, it)| it);
    (0..STACKS.len()).filter(move |&at| {
        STACKS[at].extensions.iter().any(|it| it == extension)
            && is_own(path)
            && holds(&STACKS[at].files, path)
    })
}

fn is_own(path: &str) -> bool {
    // Below these, a folder is a part of a package's name.
    let mut folders = folder_of(path).split('/').take_while(|it| !matches!(*it, "java" | "kotlin"));
    !folders.any(|it| it.starts_with('.') || FOREIGN_FOLDERS.contains(&it))
}

/// With its final slash, or empty.
fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |at| at + 1)]
}

/// A stack without manifests, such as Gherkin's, goes with apps in any language.
fn kin(stack: &TestStack) -> impl Iterator<Item = &TestStack> + Clone {
    let borrows = stack.manifests.is_empty();
    STACKS.iter().filter(move |it| borrows || std::ptr::eq(*it, stack))
}

/// The paths at which a manifest would make an app around a test file, nearest first.
pub(crate) fn manifests_around(path: &str, stack: usize) -> impl Iterator<Item = String> {
    let folders = path.rmatch_indices('/').map(|(at, _)| &path[..=at]).chain([""]);
    folders.flat_map(move |folder| {
        kin(&STACKS[stack]).flat_map(|it| &it.manifests).map(move |name| format!("{folder}{name}"))
    })
}

/// `manifests` are by their paths.
pub(crate) fn test_file(
    path: &str,
    facts: Arc<TestFacts>,
    manifests: &HashMap<String, Manifest>,
) -> TestFile {
    let stack = &STACKS[facts.stack];
    let around: Vec<(&String, &Manifest)> =
        manifests_around(path, facts.stack).filter_map(|it| manifests.get_key_value(&it)).collect();
    // A module of an Android app need not say so itself, so the apps around it are asked too.
    let platforms = around.iter().find_map(|(path, manifest)| {
        let name = &path[folder_of(path).len()..];
        let stacks = kin(stack).filter(|it| it.manifests.iter().any(|it| it == name));
        let mut kinds = stacks.flat_map(|it| &it.apps);
        Some(&kinds.find(|kind| kind.packages.iter().any(|it| depends_on(manifest, it)))?.platforms)
    });
    let app = around.first().map_or("", |(path, _)| folder_of(path));
    let name = around.first().and_then(|(_, it)| it.name.as_deref()).unwrap_or_default();
    let within = &path[app.len()..];
    let addresses = match stack.address {
        Address::File | Address::Nothing => Vec::new(),
        Address::Module => endings(without_extension(path)).map(str::to_owned).collect(),
        Address::Package => facts.package.iter().cloned().collect(),
        Address::ImportPath => {
            let package = format!("{name}/{}", folder_of(within));
            endings(package.trim_end_matches('/')).map(str::to_owned).collect()
        }
        Address::Crate => crate_addresses(name, without_extension(within)),
    };
    let is_backend = stack.backend.as_ref().is_some_and(|it| it.is_match(within));
    let platforms = if is_backend { &[][..] } else { platforms.unwrap_or(&stack.platforms) };
    let driver = facts.driver.and_then(|it| stack.drivers.get(it));
    let platforms = driver.map_or(platforms, |it| &it.platforms);
    TestFile {
        path: path.to_owned(),
        app: app.to_owned(),
        platforms: platforms.iter().filter_map(|it| Platform::parse(it)).collect(),
        addresses,
        facts,
    }
}

fn depends_on(manifest: &Manifest, package: &str) -> bool {
    let mut all = manifest.dependencies.iter().chain(&manifest.other_dependencies);
    all.any(|it| package.strip_suffix('*').map_or(it == package, |start| it.starts_with(start)))
}

fn without_extension(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem)
}

/// By Cargo's own layout. A module under `src` may be the library's or the program's.
fn crate_addresses(name: &str, path: &str) -> Vec<String> {
    let (top, module) = path.split_once('/').unwrap_or(("", path));
    let (parent, stem) = module.rsplit_once('/').unwrap_or(("", module));
    let module = if matches!(stem, "lib" | "main" | "mod") { parent } else { module };
    let (library, program) = (format!("{name}/{module}"), format!("{name}/bin/{name}/{module}"));
    match (top, parent, stem) {
        ("src", "", "main") => vec![program],
        ("src", "", "lib") => vec![library],
        ("src", ..) => vec![library, program],
        ("benches", ..) => vec![format!("{name}/bench/{module}")],
        _ => vec![library],
    }
}
