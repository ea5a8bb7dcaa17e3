//! The templates, with the filters and functions that they may call.

use std::sync::Arc;

use foldhash::HashMap;
use minijinja::syntax::SyntaxConfig;
use minijinja::value::{Serde, ValueKind};
use minijinja::{AutoEscape, Environment, UndefinedBehavior, Value, context};
use serde::Serialize;

use super::text;
use crate::error::{Error, Result, error};
use crate::model::Graph;
use crate::model::args::RenderReportOnline;

macro_rules! templates {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../templates/report/", $name, ".html.j2")))),*]
    };
}

const TEMPLATES: [(&str, &str); 15] = templates![
    "card", "changes", "drawing", "event", "flows", "history", "maps", "mention", "node", "nodes",
    "overview", "page", "parts", "problems", "quality"
];

pub(super) struct Templates(Environment<'static>);

/// A projection as a template sees it, which is as its tool sends it.
pub(super) fn shown(projection: &impl Serialize) -> Value {
    Value::from(Serde(projection))
}

impl Templates {
    pub fn new(graph: &Graph, online: Option<RenderReportOnline>) -> Result<Self> {
        let mut templates = Self(environment().map_err(fault)?);
        templates.0.add_function("code_url", move |path: &str, line: Option<usize>| {
            let path = path.split('/').map(text::encoded).collect::<Vec<_>>().join("/");
            online.as_ref().map(|RenderReportOnline { root, before_line }| match line {
                Some(line) => format!("{root}/{path}{before_line}{line}"),
                None => format!("{root}/{path}"),
            })
        });
        templates.add_node_links(graph)?;
        Ok(templates)
    }

    pub fn render(&self, name: &str, context: Value) -> Result<String> {
        self.0.get_template(name).and_then(|template| template.render(context)).map_err(fault)
    }

    /// As `render`, for a piece that goes into another template.
    pub fn piece(&self, name: &str, context: Value) -> Result<Value> {
        self.render(name, context).map(Value::from_safe_string)
    }

    /// Adds `card(id)` and `mention(id)`, the two ways to link to a node, and the test `is node`.
    /// A node is linked to from many places, so each is rendered once.
    fn add_node_links(&mut self, graph: &Graph) -> Result<()> {
        let mut links = HashMap::<String, [Value; 2]>::default();
        for (_, node) in super::nodes::addressable(graph) {
            let about = context! {
                id => node.id(),
                title => node.filled("title").unwrap_or(node.id()),
                species => node.species_name(),
                status => node.status_name(),
                picture => shown(&node.species().map(|species| species.facts().picture)),
                blocked => node.is_blocked(),
            };
            let rendered = [self.piece("card", about.clone())?, self.piece("mention", about)?];
            links.insert(node.id().to_owned(), rendered);
        }
        let links = Arc::new(links);
        for (position, name) in ["card", "mention"].into_iter().enumerate() {
            let links = links.clone();
            self.0.add_function(name, move |state: &mut minijinja::State, id: &Value| {
                if let Some(rendered) = id.as_str().and_then(|id| links.get(id)) {
                    return Ok(rendered[position].clone());
                }
                let absent = context! { id => id.clone(), is_absent => true };
                state.get_template(name)?.render(absent).map(Value::from_safe_string)
            });
        }
        self.0.add_test("node", move |id: &Value| {
            id.as_str().is_some_and(|id| links.contains_key(id))
        });
        Ok(())
    }
}

fn environment() -> Result<Environment<'static>, minijinja::Error> {
    let mut environment = Environment::new();
    environment.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
    // A stored entity may lack any key, and a damaged map must still give a page.
    environment.set_undefined_behavior(UndefinedBehavior::Chainable);
    environment.set_auto_escape_callback(|_| AutoEscape::Html);
    environment.set_formatter(|output, _, value| match value.as_str() {
        Some(markup) if value.is_safe() => Ok(output.write_str(markup)?),
        _ => Ok(text::write_escaped(output, &text::plain(value))?),
    });
    environment.add_filter("encoded", |value: &Value| text::encoded(&text::plain(value)));
    environment.add_filter("day", |ts: &Value| text::day(&text::plain(ts)).to_owned());
    environment.add_filter("name", |word: &Value| text::name(&text::plain(word)).to_owned());
    environment.add_filter("relation", text::relation);
    environment.add_filter("plural", |count: usize| if count == 1 { "" } else { "s" });
    environment.add_test("list", |value: &Value| value.kind() == ValueKind::Seq);
    environment.add_test("linkable", |url: &Value| url.as_str().is_some_and(text::is_linkable));
    environment.add_test("picture", |url: &Value| url.as_str().is_some_and(text::is_picture));
    for (name, source) in TEMPLATES {
        environment.add_template(name, source)?;
    }
    Ok(environment)
}

fn fault(error: minijinja::Error) -> Error {
    error!(Internal, "The report met a fault in arkaik-mcp, so please report it: {error}")
}
