//! The aliases in a bundler's or a framework's configuration. That is code, which is not evaluated
//! here: a folder is the texts that its expression mentions.

use crate::code::extract::manifest::Alias;
use crate::code::program::{Expr, ExprId, Field, Key, Program};

const TOOLS: [&str; 8] = ["svelte", "vite", "nuxt", "vue", "webpack", "quasar", "craco", "rsbuild"];
const MOST_LEVELS: usize = 6;

pub(in crate::code::resolve) fn is_configuration(name: &str) -> bool {
    name.split_once('.').is_some_and(|(tool, rest)| TOOLS.contains(&tool) && rest.contains("conf"))
}

/// They are a record under the key `alias`, or a list of records with `find` and `replacement`.
pub(in crate::code::resolve) fn aliases(program: &Program) -> Vec<Alias> {
    let mut pairs: Vec<(String, ExprId)> = Vec::new();
    for expr in &program.exprs {
        let Expr::Record(fields) = expr else { continue };
        if let Some(Expr::Record(named)) =
            member(program, fields, "alias").map(|it| program.expr(it))
        {
            for field in named {
                if let Key::Name(name) = field.key {
                    pairs.push((program.word(name).to_owned(), field.value));
                }
            }
        }
        if let Some(find) = member(program, fields, "find")
            && let Some(folder) = member(program, fields, "replacement")
        {
            pairs.push((path(program, find, 0), folder));
        }
    }
    let mut aliases = Vec::new();
    for (start, folder) in pairs {
        let folder = path(program, folder, 0);
        let [start, folder] = [&start, &folder].map(|it| it.trim_end_matches(['/', '*']));
        if start.is_empty() || folder.is_empty() {
            continue;
        }
        for rest in ["", "/*"] {
            let paths = vec![format!("{folder}{rest}")];
            aliases.push(Alias { specifier: format!("{start}{rest}"), paths });
        }
    }
    aliases
}

fn member(program: &Program, fields: &[Field], name: &str) -> Option<ExprId> {
    let is_it = |field: &&Field| matches!(field.key, Key::Name(it) if program.word(it) == name);
    fields.iter().find(is_it).map(|it| it.value)
}

/// The texts in an expression such as `resolve(__dirname, "src", "api")`, as one path.
fn path(program: &Program, expr: ExprId, level: usize) -> String {
    let parts: Vec<ExprId> = match program.expr(expr) {
        Expr::Text(text) => return program.word(*text).to_owned(),
        _ if level == MOST_LEVELS => Vec::new(),
        Expr::Call(_, arguments) => arguments.iter().map(|it| it.value).collect(),
        Expr::Join(parts) => parts.to_vec(),
        Expr::Member(object, _) => vec![*object],
        _ => Vec::new(),
    };
    let parts = parts.into_iter().map(|it| path(program, it, level + 1));
    parts.filter(|it| !it.is_empty()).collect::<Vec<_>>().join("/")
}
