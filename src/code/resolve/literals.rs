//! The arguments that are written out at a call, and the branches that they switch off, as
//! `save(lamp, notify=False)` does. The evaluator's values won't do here, since they leave out what a
//! variable may become.

use itertools::Itertools;

use super::machine::Machine;
use super::value::{FrameId, Site};
use crate::code::program::{Expr, ExprId, Field, Key, Language, Program, Test, Word};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Literal<'a> {
    /// An argument that is left out, and has no default but `null` or `false`.
    Omitted,
    /// `null` or `false`.
    Absent,
    Text(&'a str),
    /// A case of an enum.
    Case(&'a str),
}

/// By the names of a function's parameters, and of their options as in `options.notify`.
pub(super) type Literals<'a> = Vec<(Word, Literal<'a>)>;

fn literal<'a>(program: &'a Program, expr: ExprId, known: &Literals<'a>) -> Option<Literal<'a>> {
    match *program.expr(expr) {
        // Go's two truth values are read as texts.
        Expr::Text(it) if program.language == Language::Go && program.word(it) == "false" => {
            Some(Literal::Absent)
        }
        Expr::Absent => Some(Literal::Absent),
        Expr::Text(word) => Some(Literal::Text(program.word(word))),
        Expr::Name(word) => known.iter().find(|(name, _)| *name == word).map(|(_, it)| *it),
        Expr::Member(owner, word) => {
            let is_capital = |it: &str| it.starts_with(char::is_uppercase);
            let is_case = is_capital(program.last_word(owner)?)
                && !program.word(word).contains(char::is_lowercase);
            if is_case { Some(Literal::Case(program.word(word))) } else { None }
        }
        _ => None,
    }
}

fn named<'a>(program: &Program, fields: &'a [Field], name: &str) -> Option<&'a Field> {
    fields.iter().find(|it| matches!(it.key, Key::Name(key) if program.word(key) == name))
}

fn is_empty(program: &Program, expr: ExprId) -> bool {
    matches!(program.expr(expr), Expr::Record(it) if it.is_empty())
}

/// A variable that is a parameter, or one of the options in a parameter.
struct Parameter {
    position: usize,
    option: Option<Word>,
    default: Option<ExprId>,
}

fn parameter(program: &Program, mut expr: ExprId) -> Option<Parameter> {
    let (mut option, mut default) = (None, None);
    loop {
        match *program.expr(expr) {
            Expr::Parameter(position) => {
                return Some(Parameter { position: position as usize, option, default });
            }
            Expr::Typed(inner, _) => expr = inner,
            Expr::Member(inner, word) if option.is_none() => (expr, option) = (inner, Some(word)),
            Expr::Or(inner, other) if option.is_none() => (expr, default) = (inner, Some(other)),
            Expr::Or(inner, other) if is_empty(program, other) => expr = inner,
            _ => return None,
        }
    }
}

/// `None` if the literal doesn't decide it.
fn passes(program: &Program, literal: Literal, test: Test) -> Option<bool> {
    match (test, literal) {
        (Test::Truth, Literal::Text("" | "0") | Literal::Case(_)) => None,
        (Test::Truth, _) => Some(matches!(literal, Literal::Text(_))),
        (Test::Null, Literal::Absent) => None,
        (Test::Null, _) => Some(literal == Literal::Omitted),
        (Test::Text(word), Literal::Text(text)) | (Test::Case(word), Literal::Case(text)) => {
            Some(program.word(word) == text)
        }
        (_, Literal::Omitted | Literal::Absent) => Some(false),
        _ => None,
    }
}

impl<'a> Machine<'a> {
    /// What a call says of the parameters of the frame that it uses. `known` are the caller's own.
    pub fn literals(&self, site: Site, known: &Literals<'a>, used: FrameId) -> Literals<'a> {
        let (caller, program, scope) =
            (self.program(site.frame), self.program(used), self.scope(used));
        let Expr::Call(callee, fields) = caller.expr(site.expr) else { return Vec::new() };
        if scope.parameters.is_empty()
            || caller.last_word(*callee) != Some(program.word(scope.name))
            || fields.iter().any(|it| it.key == Key::Spread)
        {
            return Vec::new();
        }
        let of_parameter = |name: Word, value: ExprId, member: Option<&str>| {
            let Parameter { position, option, default } = parameter(program, value)?;
            if member.is_some()
                && (option.is_some() || default.is_some_and(|it| !is_empty(program, it)))
            {
                return None;
            }
            let option = member.or(option.map(|it| program.word(it)));
            let default = if member.is_some() { None } else { default };
            // One that is assigned to may be anything.
            if program.bindings(scope, program.word(name)).len() > 1
                || scope.parameters.get(..=position)?.contains(&Key::Spread)
            {
                return None;
            }
            let mut argument = named(caller, fields, program.word(name))
                .or(fields.get(position).filter(|it| it.key == Key::Position));
            if let (Some(option), Some(options)) = (option, argument) {
                let Expr::Record(options) = caller.expr(options.value) else { return None };
                if options.iter().any(|it| !matches!(it.key, Key::Name(_))) {
                    return None;
                }
                argument = named(caller, options, option);
            }
            let is_script = program.language == Language::TypeScript;
            match (argument, default) {
                // In a script, `undefined` stands for the default.
                (Some(it), _) => literal(caller, it.value, known).filter(|it| {
                    let has_default = default.is_some_and(|it| it != ExprId::ABSENT);
                    !(is_script && has_default && matches!(it, Literal::Omitted | Literal::Absent))
                }),
                // A decorator may fill it in.
                (None, _) if !scope.annotations.is_empty() => None,
                (None, Some(ExprId::ABSENT)) => Some(Literal::Omitted),
                (None, Some(default)) => literal(program, default, &Vec::new()),
                (None, None) if is_script => Some(Literal::Omitted),
                (None, None) => None,
            }
        };
        let of_option = |name: Word| {
            let (owner, member) = program.word(name).split_once('.')?;
            let owner = program.bindings(scope, owner).first()?;
            Some((name, of_parameter(owner.name, owner.value, Some(member))?))
        };
        scope
            .bindings
            .iter()
            .filter_map(|it| Some((it.name, of_parameter(it.name, it.value, None)?)))
            .chain(scope.guards.iter().filter_map(|it| of_option(it.name)))
            .collect()
    }

    /// Where a query names a relation, if that part of it has a guard of its own, as in
    /// `...(withBulbs && { with: { bulbs: true } })`. Otherwise it is the query's own site.
    pub fn site_of_relation(&self, site: Site, query: &str) -> Site {
        const MOST_EXPRS: usize = 1000;
        let program = self.program(site.frame);
        let (first, last) = program.lines(site.expr);
        let guards = self.scope(site.frame).guards.iter().map(|it| &it.lines);
        let inner: Vec<_> = guards.filter(|it| *it.start() > first && *it.end() <= last).collect();
        if inner.is_empty() {
            return site;
        }
        let is_guarded = |it: &ExprId| inner.iter().any(|own| own.contains(&program.lines(*it).0));
        let parts = (0..site.expr.0).rev().take(MOST_EXPRS).map(ExprId);
        let parts = parts.filter(|it| (first..=last).contains(&program.lines(*it).0));
        let of_key = |key: &str| {
            let mut with_key = parts.clone().filter_map(|it| match program.expr(it) {
                Expr::Record(fields) => Some((it, named(program, fields, key)?.value)),
                _ => None,
            });
            // The outermost record comes first, and only what shares its guards may repeat the key.
            let (record, value) = with_key.next()?;
            let value = match program.expr(value) {
                Expr::Either(all) => {
                    all.iter().copied().filter(|it| *it != ExprId::ABSENT).exactly_one().ok()
                }
                _ => None,
            };
            let part = value.into_iter().chain([record]).find(is_guarded)?;
            let line = |it: ExprId| program.lines(it).0;
            let own = || inner.iter().filter(|it| it.contains(&line(part)));
            let is_shared = with_key.all(|(other, _)| own().all(|it| it.contains(&line(other))));
            if is_shared { Some(part) } else { None }
        };
        Site { expr: query.split('/').skip(1).find_map(of_key).unwrap_or(site.expr), ..site }
    }

    pub fn is_switched_off(&self, site: Site, known: &Literals) -> bool {
        if known.is_empty() {
            return false;
        }
        let program = self.program(site.frame);
        let (line, _) = program.lines(site.expr);
        self.scope(site.frame).guards.iter().filter(|it| it.lines.contains(&line)).any(|guard| {
            let literal = known.iter().find(|(name, _)| *name == guard.name);
            literal.and_then(|(_, it)| passes(program, *it, guard.test)) == Some(!guard.holds)
        })
    }
}
