//! PHP. Variables and properties keep their `$`, which tells them from functions and methods.
//! `require` is a call, `__DIR__` starts a relative import, and a file's result is its member `return`.

mod declarations;
mod templates;

use tree_sitter::Node;

use super::builder::{Builder, Condition, child_of_kind, children, positional, spread, unescaped};
use crate::code::program::{Expr, ExprId, Field, Key, ScopeKind};

pub(super) fn lower(b: &mut Builder, node: Node) -> ExprId {
    match node.kind() {
        "variable_name" | "name" | "relative_scope" | "qualified_name" => name(b, b.source(node)),
        "boolean" if b.source(node).eq_ignore_ascii_case("true") => b.text("true"),
        "boolean" | "null" => ExprId::ABSENT,
        "string" | "encapsed_string" | "heredoc_body" | "nowdoc_body" => string(b, node),
        "heredoc" | "nowdoc" => b.lower_field(node, "value"),
        "array_creation_expression" => array(b, node),
        "member_access_expression" | "nullsafe_member_access_expression" => {
            let object = b.lower_field(node, "object");
            let property = b.member(object, &format!("${}", b.source_of(node, "name")));
            // Reading a property may run `__get`.
            b.step(property)
        }
        "scoped_property_access_expression" => member(b, node, "scope"),
        "class_constant_access_expression" => {
            let [class, constant] = children(node)[..] else { return ExprId::UNKNOWN };
            let class = b.lower(class);
            if b.source(constant) == "class" { class } else { b.member(class, b.source(constant)) }
        }
        "subscript_expression" => {
            let parts: Vec<ExprId> = children(node).into_iter().map(|it| b.lower(it)).collect();
            let [object, index] = parts[..] else { return ExprId::UNKNOWN };
            b.add(Expr::Index(object, index))
        }
        "member_call_expression" | "nullsafe_member_call_expression" => {
            let method = member(b, node, "object");
            call(b, method, node)
        }
        "scoped_call_expression" => {
            let method = member(b, node, "scope");
            let call = call(b, method, node);
            if b.source_of(node, "name") == declarations::CONSTRUCTOR {
                b.current().bases.push(call);
            }
            call
        }
        "function_call_expression" | "object_creation_expression" => {
            let callee = node.named_child(0).map_or(ExprId::UNKNOWN, |it| b.lower(it));
            call(b, callee, node)
        }
        "require_expression"
        | "require_once_expression"
        | "include_expression"
        | "include_once_expression" => {
            let (require, path) = (b.name("require"), b.lower_children(node));
            b.call(require, vec![positional(path)])
        }
        "anonymous_function" | "arrow_function" => {
            declarations::function(b, node, ScopeKind::Function)
        }
        "anonymous_class" => declarations::class(b, node),
        _ => operation(b, node),
    }
}

fn operation(b: &mut Builder, node: Node) -> ExprId {
    match node.kind() {
        "binary_expression" => {
            let (left, right) = (b.lower_field(node, "left"), b.lower_field(node, "right"));
            match b.source_of(node, "operator") {
                "." => b.join(vec![left, right]),
                "??" => b.add(Expr::Or(left, right)),
                _ => ExprId::UNKNOWN,
            }
        }
        "conditional_expression" => {
            let condition = b.lower_field(node, "condition");
            let first = node.child_by_field_name("body").map_or(condition, |it| b.lower(it));
            let second = b.lower_field(node, "alternative");
            b.either(vec![first, second])
        }
        "match_block" => {
            let subject =
                node.parent().map_or(ExprId::UNKNOWN, |it| b.lower_field(it, "condition"));
            let arms = children(node).into_iter().map(|it| arm(b, subject, it)).collect();
            b.either(arms)
        }
        "assignment_expression" | "augmented_assignment_expression" => assignment(b, node),
        "return_statement" if node.named_child_count() > 0 => {
            let value = b.lower_children(node);
            if b.current().kind == ScopeKind::File {
                b.declare("return", value);
            } else {
                b.returns(value);
            }
            ExprId::UNKNOWN
        }
        "foreach_statement" => foreach(b, node),
        _ => declarations::declaration(b, node),
    }
}

/// A loop that only calls something with each key and value is a call of `foreach` with a function,
/// which keeps a table of routes whole.
fn foreach(b: &mut Builder, node: Node) -> ExprId {
    let [list, target, body, ..] = children(node)[..] else { return ExprId::UNKNOWN };
    let variables = if target.kind() == "pair" { children(target) } else { vec![target] };
    let is_call = |it: &Node| {
        it.named_child(0).is_some_and(|it| it.kind().ends_with("call_expression"))
            && it.kind() == "expression_statement"
    };
    let list = b.lower(list);
    if variables.len() == 2 && children(body).iter().all(is_call) {
        let function = b.scope(body, ScopeKind::Function, "", Vec::new(), |b| {
            for variable in variables {
                let value = b.parameter(Key::Position);
                b.declare(b.source(variable), value);
            }
            b.lower(body);
        });
        let foreach = b.name("foreach");
        return b.call(foreach, vec![positional(list), positional(function)]);
    }
    let element = b.add(Expr::Index(list, ExprId::UNKNOWN));
    b.declare(variables.last().map_or("", |it| b.source(*it)), element);
    children(node).into_iter().skip(2).fold(ExprId::UNKNOWN, |_, it| b.lower(it))
}

fn name(b: &mut Builder, written: &str) -> ExprId {
    match written {
        "$this" | "self" | "static" => b.add(Expr::This),
        "parent" => b.add(Expr::Super),
        "__DIR__" => b.text("."),
        _ if written.starts_with('\\') => imported(b, written),
        _ => {
            let mut words = written.split('\\');
            let first = b.name(words.next().unwrap_or_default());
            words.fold(first, |outer, word| b.member(outer, word))
        }
    }
}

/// What a name stands for that starts from the global namespace.
fn imported(b: &mut Builder, path: &str) -> ExprId {
    let path = path.trim_start_matches('\\');
    let Some((namespace, name)) = path.rsplit_once('\\') else { return b.name(path) };
    let namespace = b.import(&namespace.replace('\\', "."));
    b.member(namespace, name)
}

fn member(b: &mut Builder, node: Node, owner: &str) -> ExprId {
    let object = b.lower_field(node, owner);
    b.set_line(node.child_by_field_name("name").unwrap_or(node).start_position().row + 1);
    b.member(object, b.source_of(node, "name"))
}

fn call(b: &mut Builder, callee: ExprId, node: Node) -> ExprId {
    let given = child_of_kind(node, "arguments").map(children).unwrap_or_default();
    // `function(...)` is the function itself.
    if given.iter().any(|it| it.kind() == "variadic_placeholder") {
        return callee;
    }
    let given = given.into_iter().map(|it| argument(b, it)).collect();
    b.call(callee, given)
}

fn argument(b: &mut Builder, node: Node) -> Field {
    let Some(written) = children(node).pop() else { return positional(ExprId::UNKNOWN) };
    let value = b.lower(written);
    match b.source_of(node, "name") {
        _ if written.kind() == "variadic_unpacking" => spread(value),
        "" => positional(value),
        name => b.named(name, value),
    }
}

/// An array whose keys are all texts is a record. Any other lists its keys among its elements.
fn array(b: &mut Builder, node: Node) -> ExprId {
    let mut entries = Vec::new();
    for element in children(node) {
        let key = match children(element)[..] {
            [key, _] => Some(b.lower(key)),
            _ => None,
        };
        entries.push((key, argument(b, element)));
    }
    let named = entries.iter().map(|&(key, field)| match key.map(|it| b.expr(it)) {
        Some(Expr::Text(word)) => Some(Field { key: Key::Name(*word), ..field }),
        None if field.key == Key::Spread => Some(field),
        _ => None,
    });
    match named.collect::<Option<Box<[Field]>>>() {
        Some(fields) if fields.iter().any(|it| it.key != Key::Spread) => {
            b.add(Expr::Record(fields))
        }
        _ => {
            let both =
                |(key, field): (Option<ExprId>, _)| key.map(positional).into_iter().chain([field]);
            b.add(Expr::List(entries.into_iter().flat_map(both).collect()))
        }
    }
}

fn string(b: &mut Builder, node: Node) -> ExprId {
    let mut parts = Vec::new();
    for part in children(node) {
        // The lines of a heredoc come without their ends.
        if node.kind().ends_with("_body") && part.start_position().column == 0 {
            parts.push(b.text("\n"));
        }
        parts.push(match part.kind() {
            "string_content" | "nowdoc_string" => b.text(b.source(part)),
            "escape_sequence" => b.text(unescaped(b.source(part))),
            _ => b.lower(part),
        });
    }
    b.join(parts)
}

fn assignment(b: &mut Builder, node: Node) -> ExprId {
    let Some(left) = node.child_by_field_name("left") else { return ExprId::UNKNOWN };
    let mut value = b.lower_field(node, "right");
    let is_appended = b.source_of(node, "operator") == ".=";
    if is_appended {
        let earlier = b.lower(left);
        value = b.join(vec![earlier, value]);
    }
    match (left.kind(), b.source_of(left, "name")) {
        ("variable_name", _) if is_appended => b.declare(b.source(left), value),
        ("variable_name", _) => b.assign_here(b.source(left), value),
        ("member_access_expression", name) if b.source_of(left, "object") == "$this" => {
            b.assign_field(&format!("${name}"), value);
        }
        ("scoped_property_access_expression", name) => b.assign_field(name, value),
        _ => _ = b.lower_field(left, "object"),
    }
    value
}

/// An arm for some classes, as in `Lamp::class => ..`, runs only for the callers that name one.
fn arm(b: &mut Builder, subject: ExprId, node: Node) -> ExprId {
    let listed = node.child_by_field_name("conditional_expressions").map(children);
    let class = |it: Node| b.source(it).strip_suffix("::class")?.rsplit('\\').next();
    match listed.and_then(|it| it.into_iter().map(class).collect()) {
        Some(cases) => {
            b.branch(&Condition { subject, cases, is_negated: false }, |b| b.lower(node))
        }
        None => b.lower(node),
    }
}
