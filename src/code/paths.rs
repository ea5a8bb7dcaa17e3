//! The paths of routes and of requests, in one spelling.

use std::sync::LazyLock;

use regex::{Captures, Regex};

pub(crate) const METHODS: [&str; 8] =
    ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "ALL"];
/// The method of a route that takes any.
pub(crate) const ANY_METHOD: &str = "ALL";
/// The method of a procedure, which is called by its name.
pub(crate) const PROCEDURE: &str = "RPC";
/// In a text, a part whose value isn't known.
pub(crate) const HOLE: char = '\0';

/// In this order: a group of a regular expression, `<int:id>`, `[id]`, `{id}`, `:id` and `*rest`.
/// A colon after a word, as in `orders:cancel` and `{id}:cancel`, starts no parameter, and nor do two.
static PARAMETERS: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let group = r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)";
    let braces = r"\{(?:[^{}]|\{[^{}]*\})*\}";
    let forms = format!(
        r"::+|{group}[?+]?|<[^>]*>|\[+[^\]]*\]+[+*]?|{braces}(?-u:(:\w+)?)|(?-u:\B:\w+)(?:{group}|{braces})?[?*+]?|\.?\*+(?-u:\w*)"
    );
    Regex::new(&forms).ok()
});

pub(crate) fn is_method(word: &str) -> bool {
    METHODS.iter().any(|method| method.eq_ignore_ascii_case(word))
}

/// A route from its prefixes and its own part, as `/orders/{id}`. A parameter that takes the rest of
/// the path is written `{rest...}`.
pub(crate) fn route<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let mut route = String::new();
    for part in parts {
        let part = part.trim_start_matches('^').trim_end_matches('$');
        let part = match PARAMETERS.as_ref() {
            Some(parameters) => parameters.replace_all(part, |found: &Captures| {
                let verb = found.get(1).map_or("", |it| it.as_str());
                parameter(found[0].trim_end_matches(verb)) + verb
            }),
            None => part.into(),
        };
        for segment in part.replace(['\\', '?'], "").split('/').filter(|it| !it.is_empty()) {
            route = route + "/" + segment;
        }
    }
    if route.is_empty() { "/".to_owned() } else { route }
}

fn parameter(written: &str) -> String {
    let inner = written.trim_start_matches(['(', '[', '{', '<', ':', '*', '.', '?']);
    let inner = match written.chars().next() {
        _ if written.starts_with("::") => return written.to_owned(),
        // `{$}` marks a path's end, and `(.:format)` and `(?:…)?` are optional endings.
        _ if written == "{$}" || written.starts_with("(.:") || written.starts_with("(?:") => {
            return String::new();
        }
        // Express writes an optional segment as `{/:page}`.
        _ if written.starts_with("{/") => return route([written.trim_matches(['{', '}'])]),
        Some('<') => inner.rsplit(':').next().unwrap_or(inner),
        Some('(') => inner.split_once('<').map_or(inner, |(_, named)| named),
        _ => inner,
    };
    let name =
        inner.split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap_or_default();
    let takes_rest = ["...", ".*", ".+", ":path", "path:"].iter().any(|it| written.contains(it))
        || written.trim_start_matches('{').starts_with('*')
        || (written.starts_with(':') && written.ends_with(['*', '+']));
    match (name, takes_rest) {
        ("", true) => "{rest...}".to_owned(),
        ("", false) => "{id}".to_owned(),
        (name, true) => format!("{{{name}...}}"),
        (name, false) => format!("{{{name}}}"),
    }
}

/// Where a request goes.
#[derive(Debug, PartialEq)]
pub(crate) enum Target<'a> {
    /// With `has_base`, something unknown comes before the segments.
    Own {
        segments: Vec<&'a str>,
        has_base: bool,
    },
    OtherHost,
    Unknown,
}

pub(crate) fn target(url: &str) -> Target<'_> {
    let url = url.split(['?', '#']).next().unwrap_or_default().trim();
    let (path, has_base) = match url.split_once("://") {
        Some((_, rest)) => {
            let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
            let is_local = ["localhost", "127.0.0.1", "0.0.0.0", "10.0.2.2"]
                .iter()
                .any(|it| host.starts_with(it));
            if !is_local && host.contains('.') {
                return Target::OtherHost;
            }
            (path, !is_local)
        }
        None => (
            without_port(url.trim_start_matches([HOLE, '/', '.'])),
            !url.starts_with('/') || url.starts_with("/\0"),
        ),
    };
    let segments: Vec<&str> = path.split('/').filter(|it| !it.is_empty()).collect();
    if segments.iter().all(|it| it.starts_with(HOLE)) {
        Target::Unknown
    } else {
        Target::Own { segments, has_base }
    }
}

/// An origin that is put together from its parts leaves its port, as in `${host}:8080/orders`.
fn without_port(path: &str) -> &str {
    let Some((first, rest)) = path.split_once('/') else { return path };
    let port = first.trim_start_matches("localhost").strip_prefix(':');
    let is_port = port.is_some_and(|it| it.chars().all(|it| it == HOLE || it.is_ascii_digit()));
    if is_port { rest } else { path }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_framework_s_parameters_are_spelt_alike() {
        for (written, plain) in [
            (&["/api/", "/orders/:id"][..], "/api/orders/{id}"),
            (&["orders/<int:pk>/"], "/orders/{pk}"),
            (&["^orders/(?P<code>[a-z/]+)/?$"], "/orders/{code}"),
            (&["orders", "{id:[0-9]{2}}"], "/orders/{id}"),
            (&["/orders/:id(\\d+)?"], "/orders/{id}"),
            (&["docs/[[...slug]]"], "/docs/{slug...}"),
            (&["/files/*"], "/files/{rest...}"),
            (&["/files/{name:path}"], "/files/{name...}"),
            (&["/orders:cancel"], "/orders:cancel"),
            (&["/Orders::cancel/{id}"], "/Orders::cancel/{id}"),
            (&["", "/"], "/"),
        ] {
            assert_eq!(route(written.iter().copied()), plain);
        }
    }
}
