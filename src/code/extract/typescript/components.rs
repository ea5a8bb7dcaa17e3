//! Vue and Svelte files. The file's default export is a function that runs its script, renders the
//! components that its markup names, and uses the names that its markup mentions.

use std::sync::LazyLock;

use foldhash::HashSet;
use heck::ToUpperCamelCase;
use regex::Regex;
use tree_sitter::Node;

use crate::code::extract::builder::{Builder, children, positional, spread};
use crate::code::program::{Expr, ExprId, ScopeKind};

static SCRIPTS: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(
        r#"(?s)<!--.*?-->|<style\b.*?</style>|<script\b(?:"[^"]*"|'[^']*'|[^>"'])*>(.*?)</script>"#,
    )
    .ok()
});
/// A tag, or a chain of names.
static MENTIONS: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"(?-u)<([A-Za-z][\w.-]*)|([A-Za-z_$][\w$]*(?:\??\.[\w$]+)*)").ok()
});

/// The scripts and the markup. Each is as long as the file and has blanks for the rest, so lines stay.
pub(in crate::code::extract) fn split(source: &str) -> (String, String) {
    let blank = |text: &str| -> String {
        text.bytes().map(|it| if it == b'\n' { '\n' } else { ' ' }).collect()
    };
    let (mut scripts, mut markup, mut done) = (String::new(), String::new(), 0);
    for found in SCRIPTS.iter().flat_map(|it| it.captures_iter(source)) {
        let whole = found.get_match().range();
        let script = found.get(1).map_or(whole.end..whole.end, |it| it.range());
        markup += &source[done..whole.start];
        markup += &blank(&source[whole.clone()]);
        scripts += &blank(&source[done..script.start]);
        scripts += &source[script.clone()];
        scripts += &blank(&source[script.end..whole.end]);
        done = whole.end;
    }
    scripts += &blank(&source[done..]);
    (scripts, markup + &source[done..])
}

pub(in crate::code::extract) fn component(b: &mut Builder, root: Node, name: &str, markup: &str) {
    let (imports, statements): (Vec<Node>, Vec<Node>) =
        children(root).into_iter().partition(|it| it.kind() == "import_statement");
    imports.into_iter().for_each(|it| _ = b.lower(it));
    let last_line = b.current().last_line;
    let component = b.scope(root, ScopeKind::Function, name, Vec::new(), |b| {
        (b.current().first_line, b.current().last_line) = (1, last_line);
        let mut state = None;
        for statement in statements {
            match statement.child_by_field_name("value") {
                Some(options) if statement.kind() == "export_statement" => {
                    state = run_options(b, options);
                }
                _ => _ = b.lower(statement),
            }
        }
        mentions(b, markup, state);
    });
    b.export("default", component);
}

/// Uses the functions of a component's options, and gives what its `setup` offers to the markup.
fn run_options(b: &mut Builder, options: Node) -> Option<ExprId> {
    let options = b.lower(options);
    b.call(options, Vec::new());
    if !b.knows("setup") {
        return None;
    }
    let setup = b.member(options, "setup");
    Some(b.call(setup, vec![spread(ExprId::UNKNOWN)]))
}

fn mentions(b: &mut Builder, markup: &str, state: Option<ExprId>) {
    let mut seen = HashSet::default();
    for (line, text) in markup.lines().enumerate() {
        b.set_line(line + 1);
        for found in MENTIONS.iter().flat_map(|it| it.captures_iter(text)) {
            let (mention, [name]) = found.extract();
            if !seen.insert(mention) {
                continue;
            }
            if !mention.starts_with('<') {
                use_chain(b, name, state);
            } else if name.contains(|it: char| it == '-' || it.is_uppercase())
                || b.knows(&name.to_upper_camel_case())
            {
                render(b, name);
            }
        }
    }
}

fn use_chain(b: &mut Builder, chain: &str, state: Option<ExprId>) {
    let mut names = chain.split('.').map(|it| it.trim_end_matches('?'));
    let first = names.next().unwrap_or_default();
    let root = match state {
        Some(state) if b.knows(first) || chain.contains('.') => b.member(state, first),
        None if b.knows(first) => b.name(first),
        _ => return,
    };
    let value = names.fold(root, |object, name| b.member(object, name));
    b.call(ExprId::UNKNOWN, vec![positional(value)]);
}

/// `<lamp-row>` is `<LampRow>`, and so is `<LazyLampRow>` unless something has that name.
fn render(b: &mut Builder, tag: &str) {
    let component = match tag.split_once('.') {
        Some((module, name)) => {
            let module = b.name(module);
            b.member(module, name)
        }
        None if tag.starts_with(char::is_uppercase) && b.knows(tag) => b.name(tag),
        None => {
            let name = tag.to_upper_camel_case();
            let spellings = [Some(&*name), name.strip_prefix("Lazy")];
            let names: Vec<ExprId> = spellings.into_iter().flatten().map(|it| b.name(it)).collect();
            names
                .into_iter()
                .reduce(|first, other| b.add(Expr::Or(first, other)))
                .unwrap_or(ExprId::UNKNOWN)
        }
    };
    let element = b.add(Expr::Element(component, ExprId::UNKNOWN));
    b.step(element);
}
