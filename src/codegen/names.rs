//! Spelling the manifest's names and texts as Rust.

use heck::{ToSnakeCase, ToUpperCamelCase};

pub fn type_name(name: &str) -> String {
    name.to_upper_camel_case()
}

/// As a raw identifier, a name such as `type` is never taken for a keyword.
pub fn field_name(name: &str) -> String {
    format!("r#{}", name.to_snake_case())
}

/// `Debug` prints strings, options, tuples and lists of them as Rust literals.
pub fn literal(value: impl std::fmt::Debug) -> String {
    format!("{value:?}")
}

pub fn is_snake_case(name: &str) -> bool {
    let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    name.starts_with(|c: char| c.is_ascii_lowercase()) && name.chars().all(allowed)
}
