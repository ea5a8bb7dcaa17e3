//! Whether the source marks a test, a suite or a file, as it does one that is skipped.

use tree_sitter::Node;

use crate::code::extract::builder::children;
use crate::code::proof::stack::{Mark, fits};

/// The kinds of node that only hold statements.
const LISTS: [&str; 2] = ["statement_list", "statements"];

/// A test, a suite or a file, in the parts that may have a mark.
pub(super) struct Marked<'a> {
    /// All that comes before its body.
    head: &'a str,
    /// Those that always run.
    statements: Vec<&'a str>,
    is_test: bool,
}

impl<'a> Marked<'a> {
    pub fn new(source: &'a str, head: &'a str, body: Option<Node>, is_test: bool) -> Self {
        let texts =
            body.into_iter().flat_map(statements).filter_map(|it| source.get(it.byte_range()));
        let statements = texts.take_while(|it| !is_test || !may_return(it)).collect();
        Self { head, statements, is_test }
    }

    pub fn has(&self, mark: &Mark) -> bool {
        let statement = if self.is_test { &mark.in_test } else { &mark.around };
        fits(&mark.head, self.head) || self.statements.iter().any(|it| fits(statement, it))
    }
}

/// Whether a statement may end its test before the next one.
fn may_return(statement: &str) -> bool {
    statement.starts_with("return") || (statement.starts_with("if") && statement.contains("return"))
}

/// Those right in a block, or in the function or the Ruby block that has it.
fn statements(body: Node) -> Vec<Node> {
    let block = body.child_by_field_name("body").unwrap_or(body);
    // An arrow function may be one call.
    if block.kind() == "call_expression" {
        return vec![block];
    }
    let unlisted = |it| if LISTS.contains(&Node::kind(&it)) { children(it) } else { vec![it] };
    children(block).into_iter().flat_map(unlisted).collect()
}
