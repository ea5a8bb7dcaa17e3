//! Spelling the manifest's names and texts as Rust.

use heck::{ToSnakeCase, ToUpperCamelCase};

const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub \
    ref return static struct trait true try type typeof unsafe unsized use virtual where while yield";

pub fn type_name(name: &str) -> String {
    name.to_upper_camel_case()
}

pub fn field_name(name: &str) -> String {
    let name = name.to_snake_case();
    if KEYWORDS.split_whitespace().any(|keyword| keyword == name) {
        format!("r#{name}")
    } else {
        name
    }
}

/// `Debug` prints strings, options, tuples and lists of them as Rust literals.
pub fn literal(value: impl std::fmt::Debug) -> String {
    format!("{value:?}")
}

pub fn is_snake_case(name: &str) -> bool {
    let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    name.starts_with(|c: char| c.is_ascii_lowercase()) && name.chars().all(allowed)
}
