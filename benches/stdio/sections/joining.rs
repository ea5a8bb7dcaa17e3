//! What a scan makes of the maps in `benches/maps`, which were written without sight of the code's names.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::Path;

use regex::Regex;
use serde_json::Value;

use crate::Result;
use crate::program::{Program, output};
use crate::report;
use crate::workspace::{BUNDLE, Workspace};

const COLUMNS: [&str; 7] = [
    "App",
    "Items with a node",
    "Linked",
    "Linked wrongly",
    "Doubled",
    "Undecided",
    "Undecided but new",
];

/// `apps` holds a clone of each app, named as its map is.
pub(crate) fn run(ours: &Program, apps: &Path, is_verbose: bool) -> Result<()> {
    for group in ["held-out", "development"] {
        let note = "A wrong link may also be of an item that has no node.";
        report::table(&format!("Joining on the {group} maps"), note, &COLUMNS);
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/maps").join(group);
        let files: BTreeSet<_> = fs::read_dir(folder)?.flatten().map(|it| it.path()).collect();
        let mut totals = [0; 6];
        for map in files.iter().filter(|it| it.extension() == Some("json".as_ref())) {
            let name = map.file_stem().unwrap_or_default().to_string_lossy();
            if !apps.join(&*name).exists() {
                continue;
            }
            let copy = Workspace::clone_of(&apps.join(&*name))?;
            copy.write(BUNDLE, &fs::read(map)?)?;
            output(ours.command(&copy).args(["scan", "--apply", "--create"]))?;
            let scan =
                serde_json::from_str(&output(ours.command(&copy).args(["scan", "--json"]))?)?;
            let bundle = serde_json::from_slice(&fs::read(copy.bundle())?)?;
            let key = fs::read_to_string(map.with_extension("key.txt"))?;
            let counts = compared(&key, &bundle, &scan, is_verbose)?;
            report::row(&name, &counts.map(|it| it.to_string()));
            totals = std::array::from_fn(|at| totals[at] + counts[at]);
        }
        let share =
            |at: usize| format!("{:.1}%", 100.0 * totals[at] as f64 / totals[0].max(1) as f64);
        let cell = |at| if matches!(at, 1..=4) { share(at) } else { totals[at].to_string() };
        report::row("**All**", &std::array::from_fn::<_, 6, _>(cell));
    }
    Ok(())
}

/// An item counts only if the scan finds it, and as the species of its node.
fn compared(key: &str, bundle: &Value, scan: &Value, is_verbose: bool) -> Result<[usize; 6]> {
    let parameter = Regex::new(r"\{[^/}]*\}")?;
    let item = |species: &Value, name: &str| {
        format!(
            "{} {}",
            species.as_str().unwrap_or_default(),
            parameter.replace_all(name, "{}").to_lowercase()
        )
    };
    let answers: HashMap<&str, &str> = key.lines().filter_map(|it| it.split_once('\t')).collect();
    let (mut due, mut outcomes) = (BTreeSet::new(), BTreeMap::new());
    for node in bundle["nodes"].as_array().into_iter().flatten() {
        let (id, species) = (node["id"].as_str().unwrap_or_default(), &node["species"]);
        let own = answers.get(id).map(|all| {
            let names = all.split('\t').filter_map(|it| it.split_once(' '));
            names.map(|(_, name)| item(species, name)).collect::<BTreeSet<_>>()
        });
        let names = node["metadata"]["code_names"].as_array().into_iter().flatten();
        for name in names.filter_map(Value::as_str).map(|it| item(species, it)) {
            let outcome = match &own {
                Some(own) if own.contains(&name) => "linked",
                Some(_) => "wrong",
                None => "created",
            };
            outcomes.insert(name, (outcome, id));
        }
        due.extend(own.into_iter().flatten());
    }
    for open in scan["undecided"].as_array().into_iter().flatten() {
        let first = open["candidates"][0]["node_id"].as_str().unwrap_or_default();
        outcomes.insert(
            item(&open["species"], open["name"].as_str().unwrap_or_default()),
            ("undecided", first),
        );
    }
    let mut counts = [0; 6];
    for (name, (outcome, id)) in outcomes {
        counts[0] += usize::from(due.contains(&name));
        let column = match (outcome, due.contains(&name)) {
            ("linked", _) => 1,
            ("wrong", _) => 2,
            ("created", true) => 3,
            ("created", false) => continue,
            (_, true) => 4,
            (_, false) => 5,
        };
        counts[column] += 1;
        if is_verbose && column > 1 {
            eprintln!("{}: {name} ({id})", COLUMNS[column + 1]);
        }
    }
    Ok(counts)
}
