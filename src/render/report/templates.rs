//! The templates, with the filters and functions that they may call.

use foldhash::HashMap;
use minijinja::syntax::SyntaxConfig;
use minijinja::value::{Serde, ValueKind};
use minijinja::{AutoEscape, Environment, UndefinedBehavior, Value, context};
use serde::Serialize;

use super::{text, words};
use crate::error::{Error, Result, error};
use crate::model::args::RenderReportOnline;
use crate::model::{Graph, Node};
use crate::render::markdown::counted;

macro_rules! templates {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../templates/report/", $name, ".html.j2")))),*]
    };
}

const TEMPLATES: [(&str, &str); 10] = templates![
    "changes", "code", "drift", "history", "overview", "page", "parts", "problems", "quality",
    "release"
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
        templates.add_mention(graph);
        Ok(templates)
    }

    pub fn render(&self, name: &str, context: Value) -> Result<String> {
        self.0.get_template(name).and_then(|template| template.render(context)).map_err(fault)
    }

    /// A view that is written whole, with the address that shows it.
    pub fn view(&self, name: &str, address: &str, context: Value) -> Result<Value> {
        Ok(context! { address, markup => Value::from_safe_string(self.render(name, context)?) })
    }

    /// Adds `mention(id, title)`, which links to the node that has or had this id. Without such a
    /// node it gives the title, or else the id.
    fn add_mention(&mut self, graph: &Graph) {
        let nodes = graph.nodes().iter().rev();
        let formerly = nodes.clone().flat_map(|node| node.previous_ids().map(move |id| (id, node)));
        let ids = formerly.chain(nodes.map(|node| (node.id(), node)));
        let known: HashMap<String, Node> =
            ids.map(|(id, node)| (id.to_owned(), node.clone())).collect();
        self.0.add_function("mention", move |id: &Value, title: Option<&str>| {
            let Some(node) = id.as_str().and_then(|id| known.get(id)) else {
                return title.map_or_else(|| id.clone(), Value::from);
            };
            let mut link = format!("<a href=\"#/node/{}\">", text::encoded(node.id()));
            // Writing to a string can't fail.
            let _ =
                text::write_escaped(&mut link, title.or(node.filled("title")).unwrap_or(node.id()));
            Value::from_safe_string(link + "</a>")
        });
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
    let wordings = [
        ("species", words::species as fn(&str) -> String),
        ("status", words::status),
        ("platform", words::platform),
        ("proof", words::proof),
        ("sentence", words::capitalized),
    ];
    for (name, wording) in wordings {
        environment.add_filter(name, move |word: &Value| wording(&text::plain(word)));
    }
    environment.add_filter("verb", |edge_type: &str| words::relation(edge_type, false)[0].clone());
    environment.add_filter("counted", |count: usize, noun: &str| counted(count, noun));
    environment.add_test("list", |value: &Value| value.kind() == ValueKind::Seq);
    environment.add_test("linkable", |url: &Value| url.as_str().is_some_and(text::is_linkable));
    for (name, source) in TEMPLATES {
        environment.add_template(name, source)?;
    }
    Ok(environment)
}

fn fault(error: minijinja::Error) -> Error {
    error!(Internal, "The report met a fault in arkaik-mcp, so please report it: {error}")
}
