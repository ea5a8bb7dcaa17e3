//! Branches: those for one HTTP method, and those for a failure that any request may meet.

use tree_sitter::Node;

use super::literal;
use crate::code::extract::builder::{Builder, Condition, children};
use crate::code::paths::is_method;
use crate::code::program::ExprId;

/// The statuses that say that nobody is signed in, or that the server is down.
const COMMON_FAILURES: [&str; 6] = ["401", "419", "Unauthorized", "500", "502", "503"];

/// The comparison of something with HTTP methods, which is how a handler or a wrapper tells them apart.
fn method_test<'a>(b: &mut Builder<'a>, node: Node) -> Option<Condition<'a>> {
    if node.kind() == "parenthesized_expression" {
        return b.nested(node, None, |b| method_test(b, node.named_child(0)?));
    }
    let operator = b.source_of(node, "operator");
    if operator == "!" {
        return b.nested(node, None, |b| Some(method_test(b, node.named_child(0)?)?.negated()));
    }
    if node.kind() == "call_expression" {
        return listed_methods(b, node);
    }
    let (left, right) = (node.child_by_field_name("left")?, node.child_by_field_name("right")?);
    if matches!(operator, "||" | "&&") {
        let [first, second] = [left, right].map(|it| b.nested(it, None, |b| method_test(b, it)));
        return match (first, second) {
            (Some(mut first), Some(second)) if first.is_negated == (operator == "&&") => {
                first.cases.extend(second.cases);
                Some(first)
            }
            _ => None,
        };
    }
    let (left, right) = if literal(b, left).is_some() { (right, left) } else { (left, right) };
    let method = literal(b, right).filter(|it| is_method(it) && operator.contains('='))?;
    Some(Condition {
        subject: b.lower(left),
        cases: vec![method],
        is_negated: operator.starts_with('!'),
    })
}

/// `["GET", "PUT"].includes(request.method)`.
fn listed_methods<'a>(b: &mut Builder<'a>, call: Node) -> Option<Condition<'a>> {
    let callee = call.child_by_field_name("function")?;
    let list = callee.child_by_field_name("object").filter(|it| it.kind() == "array")?;
    let method = |it: Node| literal(b, it).filter(|it| is_method(it));
    let cases: Vec<&str> = children(list).into_iter().map(method).collect::<Option<_>>()?;
    if cases.is_empty() || b.source_of(callee, "property") != "includes" {
        return None;
    }
    let subject = b.lower(call.child_by_field_name("arguments")?.named_child(0)?);
    Some(Condition { subject, cases, is_negated: false })
}

/// Whether a literal or a constant is the status of a failure that any request may meet.
fn is_common_failure(written: &str) -> bool {
    let is_sign = |it: char| !it.is_alphanumeric();
    let written = written.trim_matches(is_sign);
    let last = written.rsplit(is_sign).next().unwrap_or_default();
    !written.contains([' ', '/']) && COMMON_FAILURES.iter().any(|it| it.eq_ignore_ascii_case(last))
}

/// Whether a condition has this outcome only after such a failure.
fn means_failure(b: &mut Builder, node: Node, outcome: bool) -> bool {
    let means = |b: &mut Builder, part: Option<Node>, outcome: bool| {
        part.is_some_and(|it| b.nested(it, false, |b| means_failure(b, it, outcome)))
    };
    let (left, right) = (node.child_by_field_name("left"), node.child_by_field_name("right"));
    match (node.kind(), b.source_of(node, "operator")) {
        ("parenthesized_expression", _) => means(b, node.named_child(0), outcome),
        ("unary_expression", "!") => means(b, node.named_child(0), !outcome),
        ("call_expression", _) => outcome && looks_for_failure(b, node),
        (_, operator @ ("&&" | "||")) if (operator == "&&") == outcome => {
            means(b, left, outcome) || means(b, right, outcome)
        }
        (_, "&&" | "||") => {
            // Some servers say with another status that a session has ended.
            let is_forbidden = b.source_of(node, "right").ends_with("403");
            means(b, left, outcome) && (is_forbidden || means(b, right, outcome))
        }
        (_, operator @ ("==" | "===" | "!=" | "!==")) => {
            let sides = [b.source_of(node, "left"), b.source_of(node, "right")];
            // A bare number may as well be a width or a limit.
            let is_status = |side: &str| {
                is_common_failure(side)
                    && (!side.starts_with('5') || b.source(node).contains("tatus"))
            };
            operator.starts_with('=') == outcome && sides.into_iter().any(is_status)
        }
        _ => false,
    }
}

/// `message.startsWith("401")`, `[401, 403].includes(status)` or `isUnauthorized(error)`.
fn looks_for_failure(b: &Builder, call: Node) -> bool {
    let Some(callee) = call.child_by_field_name("function") else { return false };
    if !matches!(b.source_of(callee, "property"), "includes" | "startsWith") {
        return b.source(callee).starts_with("isUnauthorized");
    }
    let lists = [callee.child_by_field_name("object"), call.child_by_field_name("arguments")];
    let lists = lists.into_iter().flatten().filter(|it| matches!(it.kind(), "array" | "arguments"));
    lists.filter_map(|it| it.named_child(0)).any(|it| is_common_failure(b.source(it)))
}

/// Whether a branch declares screens that only a development build has.
pub(super) fn is_for_development(condition: &str, branch: &str) -> bool {
    const MOST_BYTES: usize = 80;
    if condition.len() > MOST_BYTES {
        return false;
    }
    let test =
        condition.replace([' ', '(', ')', '"', '\''], "").replace("==", "=").replace("==", "=");
    let name = test.rsplit('.').next().unwrap_or_default();
    let holds = match name {
        "DEV" | "__DEV__" | "isDev" | "IS_DEV" | "isDevelopment" | "isDevMode" => {
            !test.starts_with('!')
        }
        "PROD" | "production" => test.starts_with('!'),
        "NODE_ENV=development" | "NODE_ENV!=production" => true,
        _ => matches!(name, "MODE=development" | "MODE!=production"),
    };
    let has = |words: &[&str]| words.iter().any(|it| branch.contains(it));
    holds
        && !test.contains('|')
        && has(&["path:", "path="])
        && has(&["element", "omponent", "lazy"])
}

/// After `if (status !== 401) return`, the rest of a block is for that failure.
pub(super) fn block(b: &mut Builder, node: Node) {
    for statement in children(node) {
        b.lower(statement);
        let Some(mut last) = statement.child_by_field_name("consequence") else { continue };
        if last.kind() == "statement_block" {
            last = children(last).pop().unwrap_or(last);
        }
        if matches!(last.kind(), "return_statement" | "throw_statement")
            && let Some(condition) = statement.child_by_field_name("condition")
            && means_failure(b, condition, false)
        {
            return;
        }
    }
}

pub(super) fn conditional(b: &mut Builder, node: Node) {
    let condition = node.child_by_field_name("condition");
    // Any request may find its session ended, so signing out or in again belongs to no screen.
    if condition.is_some_and(|it| means_failure(b, it, true))
        || is_for_development(b.source_of(node, "condition"), b.source_of(node, "consequence"))
    {
        b.lower_field(node, "condition");
        b.lower_field(node, "alternative");
        return;
    }
    if parameter_conditional(b, node).is_some() {
        return;
    }
    let Some(test) = condition.and_then(|it| method_test(b, it)) else {
        b.lower_children(node);
        return;
    };
    b.branch(&test, |b| b.lower_field(node, "consequence"));
    b.branch(&test.negated(), |b| b.lower_field(node, "alternative"));
    if !test.is_negated && serves_the_rest(b, node) {
        b.branch(&Condition { cases: vec!["GET"], ..test }, |_| ());
    }
}

/// A function that builds a path may add to it only if it is given an argument, or return early for
/// the root. `None` for any other `if`, of which nothing is read then.
fn parameter_conditional(b: &mut Builder, node: Node) -> Option<()> {
    let test = node.child_by_field_name("condition")?.named_child(0)?;
    let subject = test.child_by_field_name("left").unwrap_or(test);
    let mut step = node.child_by_field_name("consequence")?;
    if step.kind() == "statement_block" && step.named_child_count() == 1 {
        step = step.named_child(0)?;
    }
    if subject.kind() != "identifier"
        || node.child_by_field_name("alternative").is_some()
        || !b.is_local(b.source(subject))
    {
        return None;
    }
    let (operator, other) = (b.source_of(test, "operator"), b.source_of(test, "right"));
    let is_root = operator.starts_with("==") && matches!(other, "'/'" | "\"/\"");
    let is_given =
        subject == test || (operator.starts_with("!=") && matches!(other, "null" | "undefined"));
    let adds = step.named_child(0).is_some_and(|it| b.source_of(it, "operator") == "+=");
    if is_root && step.kind() == "return_statement" {
        let test = Condition { subject: b.lower(subject), cases: vec!["/"], is_negated: false };
        b.branch(&test, |b| b.lower(step));
    } else if is_given && adds && b.source(step).contains('/') {
        let argument = b.lower(subject);
        b.assigning_if(argument, |b| _ = b.lower(step));
    } else {
        return None;
    }
    Some(())
}

/// Whether the code for the methods that an `if` leaves does work of its own, as it does for `GET`.
fn serves_the_rest(b: &Builder, node: Node) -> bool {
    const MOST_STATEMENTS: usize = 20;
    let rest = match node.child_by_field_name("alternative") {
        Some(alternative) => vec![alternative],
        None if b.source_of(node, "consequence").contains("return") => {
            let later = std::iter::successors(node.next_named_sibling(), Node::next_named_sibling);
            later.filter(|it| !it.is_extra()).take(MOST_STATEMENTS).collect()
        }
        None => return false,
    };
    let has = |word: &str| rest.iter().any(|it| b.source(*it).contains(word));
    let answers = has("await ") || (has(".json(") && !has("(40"));
    answers && !has("ethod") && !b.source_of(node, "condition").contains("OPTIONS")
}

pub(super) fn switch(b: &mut Builder, node: Node) {
    let subject = b.lower_field(node, "value");
    let mut test = Condition { subject, cases: Vec::new(), is_negated: false };
    for case in node.child_by_field_name("body").map(children).unwrap_or_default() {
        let status = b.source_of(case, "value");
        if is_common_failure(status)
            && (!status.starts_with('5') || b.source_of(node, "value").contains("tatus"))
        {
            continue;
        }
        let method = case.child_by_field_name("value").and_then(|it| literal(b, it));
        test.cases.extend(method.filter(|it| is_method(it)));
        if let Some(name) = method
            && test.cases.is_empty()
            && b.source(case).contains("/>")
        {
            // It may choose a screen. The subject is left unknown, as it changes while the app runs.
            let choice =
                Condition { subject: ExprId::UNKNOWN, cases: vec![name], is_negated: false };
            b.branch(&choice, |b| b.lower_children(case));
        } else if test.cases.is_empty() {
            b.lower_children(case);
        } else if case.child_by_field_name("body").is_some() {
            b.branch(&test, |b| b.lower_children(case));
            test.cases.clear();
        }
    }
}
