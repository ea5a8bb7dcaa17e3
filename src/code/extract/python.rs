//! Python.

use tree_sitter::Node;

use super::builder::{Builder, Condition, children, positional, spread, unescaped};
use crate::code::paths::is_method;
use crate::code::program::{Expr, ExprId, Field, Key, ScopeKind};

pub(super) fn lower(b: &mut Builder, node: Node) -> ExprId {
    match node.kind() {
        "identifier" => b.name(b.source(node)),
        "none" | "false" => ExprId::ABSENT,
        "true" => b.text("true"),
        "string" => string(b, node),
        "concatenated_string" => {
            let parts = children(node).into_iter().map(|it| b.lower(it)).collect();
            b.join(parts)
        }
        "attribute" => {
            let object = b.lower_field(node, "object");
            let name = b.source_of(node, "attribute");
            if name == "POST" {
                expect_methods(b, vec![name]);
            }
            b.set_line(node.end_position().row + 1);
            b.member(object, name)
        }
        "subscript" if b.source_of(node, "value") == "Annotated" => declared_type(b, Some(node)),
        "subscript" => {
            let (object, index) = (b.lower_field(node, "value"), b.lower_field(node, "subscript"));
            b.add(Expr::Index(object, index))
        }
        "call" => call(b, node),
        "list" | "tuple" | "set" | "expression_list" => {
            let elements = arguments(b, node);
            b.add(Expr::List(elements.into()))
        }
        "dictionary" => {
            let fields = arguments(b, node);
            b.add(Expr::Record(fields.into()))
        }
        "list_comprehension" | "set_comprehension" | "generator_expression" => {
            children(node).into_iter().skip(1).for_each(|it| _ = b.lower(it));
            let element = b.lower_field(node, "body");
            b.list([element])
        }
        "comparison_operator" => {
            match method_test(b, node) {
                Some(test) => expect_methods(b, test.cases),
                None => _ = b.lower_children(node),
            }
            ExprId::UNKNOWN
        }
        "lambda" => function(b, node, ScopeKind::Function, Vec::new()),
        "parenthesized_expression" | "await" => b.lower_children(node),
        "conditional_expression" => {
            let mut parts: Vec<ExprId> = children(node).into_iter().map(|it| b.lower(it)).collect();
            parts.drain(parts.len().min(1)..parts.len().min(2));
            b.either(parts)
        }
        "binary_operator" | "boolean_operator" => {
            let (left, right) = (b.lower_field(node, "left"), b.lower_field(node, "right"));
            match b.source_of(node, "operator") {
                "+" => b.join(vec![left, right]),
                "or" => b.add(Expr::Or(left, right)),
                "%" => {
                    let format = b.member(left, "format");
                    b.call(format, vec![positional(right)])
                }
                _ => ExprId::UNKNOWN,
            }
        }
        "assignment" | "augmented_assignment" | "named_expression" => assignment(b, node),
        "as_pattern" => {
            let value = node.named_child(0).map_or(ExprId::UNKNOWN, |it| b.lower(it));
            b.declare(b.source_of(node, "alias"), value);
            value
        }
        _ => {
            statement(b, node);
            ExprId::UNKNOWN
        }
    }
}

fn statement(b: &mut Builder, node: Node) {
    match node.kind() {
        "import_statement" | "import_from_statement" => import(b, node),
        "function_definition" | "class_definition" => definition(b, node, &[]),
        "decorated_definition" => {
            if let Some((definition_node, decorators)) = children(node).split_last() {
                definition(b, *definition_node, decorators);
            }
        }
        "return_statement" | "yield" if node.named_child_count() > 0 => {
            let value = b.lower_children(node);
            b.returns(value);
        }
        "if_statement" => conditional(b, node),
        "for_statement" | "for_in_clause" => for_each(b, node),
        // A string by itself is documentation.
        "expression_statement" if node.named_child(0).is_some_and(|it| it.kind() == "string") => {}
        _ => _ = b.lower_children(node),
    }
}

/// A loop that only hands on the parts of each row is read as a function of the row, so that a table
/// of routes keeps its rows. Any other shares its variables with the code around it.
fn for_each(b: &mut Builder, node: Node) {
    let Some(pattern) = node.child_by_field_name("left") else { return };
    let list = b.lower_field(node, "right");
    let body = node.child_by_field_name("body").map(children).unwrap_or_default();
    let is_call = |it: &Node| it.named_child(0).is_some_and(|it| it.kind() == "call");
    if let [only] = body[..]
        && only.kind() == "expression_statement"
        && is_call(&only)
        && pattern.kind() != "identifier"
    {
        let function = b.scope(node, ScopeKind::Function, "", Vec::new(), |b| {
            let row = b.parameter(Key::Position);
            bind(b, pattern, row, true);
            b.lower(only);
        });
        let callee = b.member(list, "forEach");
        b.call(callee, vec![positional(function)]);
        return;
    }
    let element = b.add(Expr::Index(list, ExprId::UNKNOWN));
    bind(b, pattern, element, true);
    b.lower_field(node, "body");
}

fn string(b: &mut Builder, node: Node) -> ExprId {
    let mut parts = Vec::new();
    for part in children(node) {
        match part.kind() {
            "interpolation" => parts.push(b.lower_field(part, "expression")),
            "string_content" => {
                let (mut text, mut done) = (String::new(), 0);
                for escape in children(part) {
                    let (source, start) =
                        (b.source(escape), escape.start_byte() - part.start_byte());
                    text += &b.source(part)[done..start];
                    text += unescaped(source);
                    done = start + source.len();
                }
                text += &b.source(part)[done..];
                parts.push(b.text(&text));
            }
            _ => {}
        }
    }
    b.join(parts)
}

fn literal<'a>(b: &Builder<'a>, node: Node) -> &'a str {
    if node.kind() == "string" { node.named_child(1).map_or("", |it| b.source(it)) } else { "" }
}

fn arguments(b: &mut Builder, node: Node) -> Vec<Field> {
    let argument = |child: Node| match child.kind() {
        "list_splat" | "dictionary_splat" => spread(b.lower_children(child)),
        "keyword_argument" | "pair" => {
            let key = child
                .child_by_field_name("key")
                .map_or(b.source_of(child, "name"), |it| literal(b, it));
            let value = b.lower_field(child, "value");
            b.named(key, value)
        }
        _ => positional(b.lower(child)),
    };
    children(node).into_iter().map(argument).collect()
}

fn call(b: &mut Builder, node: Node) -> ExprId {
    let function = b.source_of(node, "function");
    if function == "super" {
        return b.add(Expr::Super);
    }
    let callee = b.lower_field(node, "function");
    let given = node.child_by_field_name("arguments").map(|it| match it.kind() {
        "generator_expression" => vec![positional(b.lower(it))],
        _ => arguments(b, it),
    });
    let given = given.unwrap_or_default();
    // A list at the top of a file, such as one of routes, may be built in several steps.
    if let (Some((name, "append" | "extend")), [added]) = (function.split_once('.'), &given[..])
        && b.current().kind == ScopeKind::File
    {
        let parts = vec![b.name(name), b.add(Expr::List([spread(added.value)].into()))];
        let longer = b.join(parts);
        b.declare(name, longer);
    }
    let call = b.call(callee, given);
    if function.starts_with("super(") && function.ends_with(".__init__") {
        b.current().bases.push(call);
    }
    call
}

fn import(b: &mut Builder, node: Node) {
    let from = node.child_by_field_name("module_name").map(|it| b.import(b.source(it)));
    for imported in children(node).into_iter().skip(usize::from(from.is_some())) {
        let (name, alias) = match imported.kind() {
            "aliased_import" => (b.source_of(imported, "name"), b.source_of(imported, "alias")),
            "wildcard_import" => {
                b.current().bases.extend(from);
                continue;
            }
            // `import a.b` binds `a`.
            _ => b.source(imported).split('.').next().map(|it| (it, it)).unwrap_or_default(),
        };
        let value = match from {
            Some(module) => b.member(module, name),
            None => b.import(name),
        };
        b.declare(alias, value);
    }
}

fn assignment(b: &mut Builder, node: Node) -> ExprId {
    let Some(left) = node.named_child(0) else { return ExprId::UNKNOWN };
    let right = node.child_by_field_name("right").or(node.child_by_field_name("value"));
    let mut value = right.map_or(ExprId::ABSENT, |it| b.lower(it));
    match b.source_of(node, "operator") {
        "" => {}
        "+=" => {
            let earlier = b.lower(left);
            value = b.join(vec![earlier, value]);
        }
        _ => return value,
    }
    let declared = declared_type(b, node.child_by_field_name("type"));
    let value = b.typed(value, declared);
    // Under a condition, the earlier value may stay.
    let owner = node.parent().and_then(|it| it.parent()).and_then(|it| it.parent());
    bind(b, left, value, owner.is_none_or(|it| it.kind().ends_with("_definition")));
    value
}

fn bind(b: &mut Builder, target: Node, value: ExprId, is_certain: bool) {
    match target.kind() {
        "identifier" if is_certain => b.declare(b.source(target), value),
        "identifier" => b.assign_here(b.source(target), value),
        "attribute" => match (b.source_of(target, "object"), b.source_of(target, "attribute")) {
            ("self" | "cls", field) => b.assign_field(field, value),
            (variable, member) => b.amend(variable, member, value),
        },
        "pattern_list" | "tuple_pattern" | "list_pattern" => {
            for (position, part) in children(target).into_iter().enumerate() {
                let element = b.member(value, &position.to_string());
                b.nested(part, (), |b| bind(b, part, element, is_certain));
            }
        }
        _ => _ = b.lower(target),
    }
}

/// The class that a type names. Wrappers and unions stand for their first type.
fn declared_type(b: &mut Builder, node: Option<Node>) -> ExprId {
    let Some(node) = node else { return ExprId::UNKNOWN };
    b.nested(node, ExprId::UNKNOWN, |b| match node.kind() {
        "type" | "union_type" | "binary_operator" => declared_type(b, node.named_child(0)),
        "identifier"
            if matches!(b.source(node), "str" | "int" | "bool" | "dict" | "list" | "Any") =>
        {
            ExprId::UNKNOWN
        }
        "identifier" | "attribute" => b.lower(node),
        "string" => b.name(literal(b, node)),
        "generic_type" | "subscript" => {
            let mut parts = children(node);
            if let Some(list) = parts.pop_if(|it| it.kind() == "type_parameter") {
                parts.extend(children(list));
            }
            let base =
                parts.first().map_or("", |it| b.source(*it)).rsplit('.').next().unwrap_or_default();
            if matches!(
                base,
                "Optional"
                    | "Annotated"
                    | "Union"
                    | "Type"
                    | "type"
                    | "Final"
                    | "ClassVar"
                    | "Mapped"
            ) {
                return declared_type(b, parts.get(1).copied());
            }
            if matches!(base, "list" | "List" | "set" | "Sequence" | "Iterable") {
                let element = declared_type(b, parts.get(1).copied());
                return b.list([element]);
            }
            let types: Vec<ExprId> =
                parts.into_iter().map(|it| declared_type(b, Some(it))).collect();
            types
                .split_first()
                .map_or(ExprId::UNKNOWN, |(base, rest)| b.add(Expr::Generic(*base, rest.into())))
        }
        _ => ExprId::UNKNOWN,
    })
}

fn definition(b: &mut Builder, node: Node, decorators: &[Node]) {
    let name = b.source_of(node, "name");
    let has = |b: &Builder, ending: &str| {
        decorators.iter().any(|it| b.source(*it).trim_end().ends_with(ending))
    };
    if has(b, ".setter") || has(b, "overload") {
        return;
    }
    let mut annotations = Vec::new();
    for inner in decorators.iter().filter_map(|it| it.named_child(0)) {
        b.nested(inner, (), |b| {
            let callee = b.lower(inner.child_by_field_name("function").unwrap_or(inner));
            let given = inner.child_by_field_name("arguments").map(|it| arguments(b, it));
            annotations.push(b.annotation(callee, given.unwrap_or_default()));
        });
    }
    let value = if node.kind() == "class_definition" {
        class(b, node, annotations)
    } else if !b.current().is_type() || has(b, "staticmethod") {
        function(b, node, ScopeKind::Function, annotations)
    } else {
        let kind = match name {
            "__init__" => ScopeKind::Constructor,
            _ if has(b, "property") || has(b, "declared_attr") => ScopeKind::Getter,
            _ if has(b, "abstractmethod") => ScopeKind::Abstract,
            _ => ScopeKind::Method,
        };
        function(b, node, kind, annotations)
    };
    b.declare(name, value);
}

/// A keyword among the bases, such as `table=True`, becomes a member.
fn class(b: &mut Builder, node: Node, annotations: Vec<ExprId>) -> ExprId {
    let given = node.child_by_field_name("superclasses").map(children).unwrap_or_default();
    let (keywords, bases): (Vec<Node>, Vec<Node>) =
        given.into_iter().partition(|it| it.kind() == "keyword_argument");
    let bases = bases.into_iter().map(|it| declared_type(b, Some(it))).collect();
    b.scope(node, ScopeKind::Class, b.source_of(node, "name"), annotations, |b| {
        b.current().bases = bases;
        for keyword in keywords {
            let value = b.lower_field(keyword, "value");
            b.declare(b.source_of(keyword, "name"), value);
        }
        b.lower_field(node, "body");
    })
}

fn function(b: &mut Builder, node: Node, kind: ScopeKind, annotations: Vec<ExprId>) -> ExprId {
    b.scope(node, kind, b.source_of(node, "name"), annotations, |b| {
        let mut parameters =
            node.child_by_field_name("parameters").map(children).unwrap_or_default().into_iter();
        if kind != ScopeKind::Function
            && let Some(first) = parameters.next()
        {
            let this = b.add(Expr::This);
            b.declare(b.source(first.named_child(0).unwrap_or(first)), this);
        }
        parameters.for_each(|it| parameter(b, it));
        let body = b.lower_field(node, "body");
        if node.kind() == "lambda" {
            b.returns(body);
        }
        let declared = declared_type(b, node.child_by_field_name("return_type"));
        b.returns_type(declared);
    })
}

fn parameter(b: &mut Builder, node: Node) {
    let source = b.source(node);
    let name = source.trim_start_matches('*').split([':', '=']).next().unwrap_or_default().trim();
    if name.is_empty() || name == "/" {
        return;
    }
    let mut value =
        if source.starts_with('*') { b.parameter(Key::Spread) } else { b.named_parameter(name) };
    // A default that is a call, such as `Depends(current_user)`, only says where the value comes from.
    if let Some(written) = node.child_by_field_name("value") {
        let default = b.lower(written);
        if written.kind() != "call" {
            value = b.add(Expr::Or(value, default));
        }
    }
    let declared = declared_type(b, node.child_by_field_name("type"));
    let value = b.typed(value, declared);
    b.declare(name, value);
}

/// The comparison of something with HTTP methods, which is how a view tells them apart.
fn method_test<'a>(b: &mut Builder<'a>, node: Node) -> Option<Condition<'a>> {
    let [subject, other] = children(node)[..] else { return None };
    let listed = if other.kind() == "string" { vec![other] } else { children(other) };
    let cases: Vec<&str> = listed.into_iter().map(|it| literal(b, it)).collect();
    if node.kind() != "comparison_operator"
        || cases.is_empty()
        || !cases.iter().all(|it| is_method(it))
    {
        return None;
    }
    let operator = b.source_of(node, "operators");
    Some(Condition {
        subject: b.lower(subject),
        cases,
        is_negated: operator.starts_with(['!', 'n']),
    })
}

/// Notes that a view takes some methods, where no block is theirs alone.
fn expect_methods(b: &mut Builder, cases: Vec<&str>) {
    b.branch(&Condition { subject: ExprId::UNKNOWN, cases, is_negated: false }, |_| ());
}

fn conditional(b: &mut Builder, node: Node) {
    let mut otherwise: Option<Condition> = None;
    let alternatives = children(node).into_iter().filter(|it| it.kind().ends_with("_clause"));
    for clause in [node].into_iter().chain(alternatives) {
        let test = match clause.child_by_field_name("condition") {
            Some(condition) => method_test(b, condition),
            None => otherwise.take(),
        };
        let body = if clause.kind() == "else_clause" { "body" } else { "consequence" };
        match test {
            Some(test) => {
                b.branch(&test, |b| b.lower_field(clause, body));
                otherwise = Some(test.negated());
            }
            None => {
                b.lower_field(clause, "condition");
                b.lower_field(clause, body);
            }
        }
    }
}
