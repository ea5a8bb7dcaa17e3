//! A faulty `tools.yaml` fails the build, and the message names the tool and the key.

#[path = "../src/codegen/mod.rs"]
mod codegen;

const MANIFEST: &str = include_str!("../tools.yaml");

/// The manifest with one more tool, in which `from` is replaced by `to`.
fn with_tool(name: &str, from: &str, to: &str) -> String {
    let entry = "
    title: Probe
    description: Probes.
    toolset: graph
    effect: read
    backends: [repo, hosted]
    input: {type: object, properties: {word: {type: string, doc: A word.}}}
    returns: {count: integer How many.}
    example: {}
";
    assert!(entry.contains(from));
    // The other tools are left out, so that their size plays no part.
    let (head, _) = MANIFEST.split_once("\ntools:\n").unwrap();
    let batch = "\n  alter: {title: Change, description: Changes., toolset: graph, effect: append, batch: true,
    backends: [repo, hosted], input: {type: object, properties: {}}, returns: {}, example: {}}";
    format!("{head}\ncommands: {{}}\ntools:{batch}\n  {name}:{}", entry.replace(from, to))
}

#[test]
fn one_entry_reaches_the_dispatch_table_the_argument_types_and_the_reference() {
    let files =
        codegen::generate(&with_tool("probe", "type: string", "type: string, enum: [one, two]"))
            .unwrap();
    let file = |name: &str| &files.iter().find(|(path, _)| path.ends_with(name)).unwrap().1;
    assert!(file("registry.rs").contains("handlers::probe(state.map.graph(), arguments)"));
    assert!(file("args.rs").contains("pub r#word: Option<words::ProbeWord>"));
    assert!(file("words.rs").contains("enum ProbeWord"));
    assert!(file("tools.md").contains("| `word` | `one`, `two` | A word. |"));
    assert!(file("tools.md").contains("| `count` | integer | How many. |"));
}

#[test]
fn each_fault_is_named_by_its_tool_and_key() {
    let long = format!("description: {}.", "x".repeat(2100));
    let cases = [
        ("type: string", "$ref: '#/x'", "$ref"),
        ("type: string", "$defs: {}", "$defs"),
        ("type: object", "type: object, $schema: x", "$schema"),
        ("type: string", "oneOf: []", "oneOf"),
        ("type: string", "anyOf: []", "anyOf"),
        ("type: string", "allOf: []", "allOf"),
        ("type: string", "type: [string, 'null']", "word.type"),
        ("type: string", "type: integer, minimum: 0, enum: [1, 2]", "word.enum"),
        ("type: string", "type: array", "word.items"),
        ("type: string", "vocabulary: Colour", "word.vocabulary"),
        ("type: string", "type: string, default: 5", "word.default"),
        ("type: string", "type: boolean, writes: true", "effect"),
        (", doc: A word.", "", "word"),
        (", properties: {word: {type: string, doc: A word.}}", "", "input.properties"),
        ("type: object", "type: object, required: [other]", "input.required"),
        ("description: Probes.", &long, "description"),
        ("description: Probes.", "description: Probes issue #1.", "description"),
        ("title: Probe", "title: Probe\n    title: Again", "title"),
        ("title: Probe", "titel: Probe", "titel"),
        ("toolset: graph", "toolset: other", "toolset"),
        ("count: integer", "count: Amount", "returns.count"),
        ("effect: read", "effect: read\n    pages: [nodes]", "returns"),
        ("effect: read", "effect: explode", "effect"),
        ("effect: read", "effect: append\n    pages: [nodes]", "pages"),
        ("[repo, hosted]", "[repo]", "hosted_refusal"),
        ("[repo, hosted]", "[repo, hosted]\n    hosted_refusal: No.", "hosted_refusal"),
    ];
    for (from, to, key) in cases {
        let faults = codegen::generate(&with_tool("probe", from, to)).expect_err(to);
        assert!(faults.contains("tools.probe") && faults.contains(key), "{to}: {faults}");
    }
}

#[test]
fn a_name_or_a_catalog_too_large_for_hosts_is_refused() {
    let name = "a".repeat(34);
    assert!(codegen::generate(&with_tool(&name[1..], "", "")).is_ok());
    assert!(codegen::generate(&with_tool(&name, "", "")).unwrap_err().contains("longer than 60"));

    let copies: String = (0..40).map(|n| format!("  probe_{n}: *probe\n")).collect();
    let long = format!("description: {}.", "x".repeat(600));
    let many = with_tool("probe", "description: Probes.", &long)
        .replace("  probe:\n", "  probe: &probe\n")
        + &copies;
    let faults = codegen::generate(&many).unwrap_err();
    assert!(faults.contains("40 tools") && faults.contains("over 27000"), "{faults}");
}

fn copy_of_pack() -> tempfile::TempDir {
    let copy = tempfile::tempdir().unwrap();
    for file in std::fs::read_dir("src/quality/pack").unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
    }
    copy
}

#[test]
fn a_domain_file_that_is_not_listed_fails_the_build() {
    let copy = copy_of_pack();
    assert!(codegen::pack::compile(copy.path()).is_ok());
    std::fs::write(copy.path().join("new.yaml"), "code: NEW").unwrap();
    assert!(codegen::pack::compile(copy.path()).unwrap_err().starts_with("new.yaml: "));
}

#[test]
fn a_faulty_criterion_is_named_by_its_file_and_id() {
    let original = std::path::Path::new("src/quality/pack");
    let pack: serde_json::Value = codegen::pack::compile(original).unwrap().parse().unwrap();
    assert_eq!(pack["criteria"].as_array().unwrap().len(), 88);

    let cases = [
        ("weight: 3", "weight: 9", "SEC-01: `weight`"),
        ("[web, ios,", "[web, iso,", "SEC-01: `applies_to`"),
        ("l4:", "l5:", "SEC-01: `level_anchors`"),
        ("id: SEC-02", "id: SEC-01", "SEC-01: the id is taken"),
        ("id: SEC-02", "id: PRV-20", "the domain's code"),
        ("l4:", "l3:", "duplicate"),
        ("signals:", "signs:", "unknown field `signs`"),
        ("signals:", "signals:\n      - Look around.\n      - Look around.", "is used twice"),
        ("every session,", "every #session,", "must end as a sentence"),
    ];
    for (from, to, fault) in cases {
        let copy = copy_of_pack();
        let file = copy.path().join("sec.yaml");
        std::fs::write(&file, std::fs::read_to_string(&file).unwrap().replacen(from, to, 1))
            .unwrap();
        let faults = codegen::pack::compile(copy.path()).unwrap_err();
        assert!(faults.starts_with("sec.yaml") && faults.contains(fault), "{faults}");
    }
}

#[test]
fn a_new_species_reaches_the_validator_the_catalog_the_skill_and_the_manual() {
    let widget = "  widget: {label: Widget, what: A home screen widget, prefix: W-, platforms: optional, picture: flag}";
    let manifest = MANIFEST
        .replace("\nspecies:\n", &format!("\nspecies:\n{widget}\n"))
        .replace("displays: [{from: [view]", "displays: [{from: [view, widget]");

    let files = codegen::generate(&manifest).unwrap();

    let file = |name: &str| &files.iter().find(|(path, _)| path.ends_with(name)).unwrap().1;
    let facts = file("words.rs").split_once("Self::Widget => SpeciesFacts {").unwrap().1;
    let facts: String = facts.split_once('}').unwrap().0.split_whitespace().collect();
    assert!(facts.starts_with(r#"prefix:"W-",needs_platforms:false,picture:Picture::Flag"#));
    assert!(file("words.rs").contains("[Species::Widget, Species::DataModel]"));
    for text in ["W- widget", "view/widget displays data-model", "except on widget, decision"] {
        assert!(file("registry.rs").contains(text), "{text}");
    }
    let row = "| `widget` | A home screen widget | `W-` | optional | `displays` data-model |";
    assert!(file("SKILL.md").contains(row) && file("species.md").contains(row));
}

#[test]
fn a_faulty_species_or_edge_type_is_named() {
    for (from, to, key) in [
        ("picture: pill", "picture: star", "species.flow.picture"),
        ("prefix: V-", "prefix: F-", "species.view.prefix"),
        ("{from: [view], to:", "{from: [screen], to:", "edge_types.displays"),
    ] {
        let faults = codegen::generate(&MANIFEST.replace(from, to)).expect_err(to);
        assert!(faults.contains(key), "{faults}");
    }
}

/// The manifest with one more host, in which `from` is replaced by `to`.
fn with_host(from: &str, to: &str) -> String {
    let entry = "
hosts:
  probe:
    title: Probe
    clients: [probe-client]
    max_result_bytes: 9000
    setup:
      signs: [.probe]
      skills: .probe/skills
      then: Start it.
      server: {file: .probe/mcp.json, key: servers, entry: {run: $COMMAND}}
";
    assert!(entry.contains(from));
    let manifest = MANIFEST;
    manifest.replace("\nhosts:\n", &entry.replace(from, to))
}

#[test]
fn a_new_host_reaches_the_caps_setup_and_the_manual() {
    let files = codegen::generate(&with_host("Probe", "Probe")).unwrap();
    let file = |name: &str| &files.iter().find(|(path, _)| path.ends_with(name)).unwrap().1;
    assert!(file("hosts.rs").contains("max_result_bytes: 9000"));
    assert!(file("setups.rs").contains(r#"{\"run\":\"arkaik-mcp\"}"#));
    assert!(file("hosts.md").contains("| `probe` | Probe | `.probe/mcp.json` | none |"));
}

#[test]
fn a_faulty_host_is_named_with_its_key() {
    let cases = [
        ("    max_result_bytes: 9000\n", "", "missing field `max_result_bytes`"),
        ("probe-client", "claude-code", ".clients: another host"),
        (".probe/skills", "../skills", "hosts.probe.setup.skills"),
        ("mcp.json", "mcp.ini", "hosts.probe.setup.server.file"),
        ("$COMMAND", "npx", "hosts.probe.setup.server.entry"),
        ("title:", "name:", "hosts.probe: unknown field"),
    ];
    for (from, to, key) in cases {
        let faults = codegen::generate(&with_host(from, to)).unwrap_err();
        assert!(faults.contains(key), "{key} is not in {faults}");
    }
}

#[test]
fn a_stack_with_a_fault_fails_the_build_by_name() {
    let stack = "
name: Shop
languages: [Go]
rules: [{call: shop.get, route: {path: '{0:text~plain}', code: '{1}'}}]
rewrites: {plain: [['^v1', '']]}
examples: [none]";
    let folder = tempfile::tempdir().unwrap();
    let compiled = |text: &str| {
        std::fs::write(folder.path().join("shop.yaml"), text).unwrap();
        codegen::stacks::compile(folder.path())
    };
    assert!(compiled(stack).unwrap().1.contains("| Shop | `shop` | Go |"));
    for (from, to, fault) in [
        ("code:", "handler:", "unknown field `handler`"),
        (":text", ":texts", "unknown variant `texts`"),
        ("'{1}'", "'{1'", "`}` is missing"),
        ("~plain", "~bare", "uses ~bare"),
        ("^v1", "(v1", "unclosed group"),
        ("call: shop.get, ", "", "rules[0] needs one of"),
        ("[Go]", "[Cobol]", "Cobol is none of"),
        ("examples: [none]", "", "needs `examples`"),
        ("examples:", "name:", "duplicate entry"),
    ] {
        let said = compiled(&stack.replace(from, to)).unwrap_err();
        assert!(said.contains("shop.yaml: ") && said.contains(fault), "{said}");
    }
}

#[test]
fn a_test_framework_with_a_fault_fails_the_build_by_name() {
    let stack = include_str!("../src/code/proof/stacks/pytest.yaml");
    let folder = tempfile::tempdir().unwrap();
    let compiled = |text: &str| {
        std::fs::write(folder.path().join("runner.yaml"), text).unwrap();
        codegen::test_stacks::compile(folder.path())
    };
    assert!(compiled(stack).unwrap().contains("\"name\":\"pytest\""));
    for (from, to, fault) in [
        ("named:", "called:", "unknown field `called`"),
        ("^test", "(test", "unclosed group"),
        ("address:", "name:", "duplicate entry"),
    ] {
        let said = compiled(&stack.replace(from, to)).unwrap_err();
        assert!(said.contains("runner.yaml: ") && said.contains(fault), "{said}");
    }
}
