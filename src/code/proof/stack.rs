//! What the program knows of one test framework. The build checks the files in `stacks/` against this.

use std::sync::OnceLock;

use regex::Regex;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TestStack {
    #[allow(dead_code)] // Only the manual has it.
    pub name: String,
    /// A file belongs to the first stack whose `extensions`, `files` and `text` all fit it.
    pub extensions: Vec<String>,
    pub files: Option<Expression>,
    pub text: Option<Expression>,
    /// The names of the files that make a folder one of its apps.
    #[serde(default)]
    pub manifests: Vec<String>,
    /// Of an app's manifest, the first that fits gives the platforms.
    #[serde(default)]
    pub apps: Vec<AppKind>,
    /// The first that fits a file gives its platforms, whatever its app.
    #[serde(default)]
    pub drivers: Vec<Driver>,
    /// The files, by their paths from their app, that test its server although it has a client too.
    pub backend: Option<Expression>,
    /// Those of an app that none of `apps` fits. None stands for all.
    #[serde(default)]
    pub platforms: Vec<String>,
    pub address: Address,
    /// What a runner may add to a test's name, as for one of its parameters. Each is tried alone.
    #[serde(default)]
    pub additions: Vec<Expression>,
    /// The name of a result that stands for its whole class or package, as when its set-up fails.
    pub set_up: Option<Expression>,
    /// The class under which a runner lists tests whose suites it doesn't know.
    pub catch_all: Option<String>,
    /// Whether its runners list each attempt of a retried test, and the deciding one last.
    #[serde(default)]
    pub lists_attempts: bool,
    /// Among a declaration's annotations, the name that results may give it.
    pub display_name: Option<Expression>,
    /// The parts of a name that a runner fills in.
    pub placeholders: Option<Expression>,
    /// What keeps a test from running, whatever the circumstances.
    #[serde(default)]
    pub skipped: Mark,
    /// What makes a test pass by failing.
    #[serde(default)]
    pub expected_to_fail: Mark,
    #[serde(default)]
    pub rules: Vec<Rule>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AppKind {
    /// A final `*` is any ending.
    pub packages: Vec<String>,
    pub platforms: Vec<String>,
}

/// A library with which tests steer a browser or a device. Its `files` or its `text` must fit.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Driver {
    pub files: Option<Expression>,
    pub text: Option<Expression>,
    pub platforms: Vec<String>,
}

/// The ways in which the source says something of a test. What it says of a suite holds for all in it.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mark {
    /// In all that comes before the body of a test or a suite.
    pub head: Option<Expression>,
    /// A statement right in a test's body, before any that may return.
    pub in_test: Option<Expression>,
    /// A statement right in a suite's body, or in the file.
    pub around: Option<Expression>,
}

/// What a result that names no file has before a test's suites and name.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Address {
    /// Its results always name their file.
    File,
    Nothing,
    /// The end of the file's path, without its extension.
    Module,
    /// The package or the namespace that the file declares, or nothing.
    Package,
    /// The module of `go.mod`, and the file's folder within it.
    ImportPath,
    /// The crate, its binary, and the modules that lead to the file.
    Crate,
}

/// The first rule whose conditions all hold makes a node of the syntax tree a test or a suite.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub is: Role,
    /// The kinds of node, as the language's grammar calls them.
    pub nodes: Vec<String>,
    /// For a call, what is called, without spaces and with its brackets emptied, as in `it.each()`.
    /// Its first argument is its name.
    pub call: Option<Expression>,
    /// For a declaration, its name.
    pub named: Option<Expression>,
    /// For a declaration, all that comes before its body.
    pub annotated: Option<Expression>,
    /// What that part must not have.
    pub unless: Option<Expression>,
    /// The comment above it.
    pub commented: Option<Expression>,
    /// Whether it applies only inside a test. No other rule does.
    #[serde(default)]
    pub in_test: bool,
    /// Whether its tests are written elsewhere. Any other call without a body is only a plan.
    #[serde(default)]
    pub is_shared: bool,
    /// Whether its name has `placeholders`.
    #[serde(default)]
    pub is_template: bool,
    /// Other names that its results may have, with `{name}` for its own and `*` for any text.
    #[serde(default)]
    pub reported_as: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Suite,
    Test,
}

/// A regular expression, which is compiled when it is first used.
#[derive(Deserialize)]
#[serde(from = "String")]
pub struct Expression(pub String, OnceLock<Option<Regex>>);

impl From<String> for Expression {
    fn from(text: String) -> Self {
        Self(text, OnceLock::new())
    }
}

impl Expression {
    /// The build refuses one that has none.
    pub fn regex(&self) -> Option<&Regex> {
        self.1.get_or_init(|| Regex::new(&self.0).ok()).as_ref()
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.regex().is_some_and(|it| it.is_match(text))
    }
}

/// Whether a condition holds, as one that isn't given does.
pub fn holds(condition: &Option<Expression>, text: &str) -> bool {
    condition.as_ref().is_none_or(|it| it.is_match(text))
}

/// Whether an expression is given, and fits.
pub fn fits(expression: &Option<Expression>, text: &str) -> bool {
    expression.as_ref().is_some_and(|it| it.is_match(text))
}
