//! Whether markup shows anything of its own, as that of a redirect or a bare layout doesn't.

/// The tags that show nothing by themselves.
const BLANK_TAGS: &str = "div span main template slot Navigate Redirect Outlet NuxtPage NuxtChild";
/// The words of a tag or a text that only asks to wait.
const WAITING: [&str; 4] = ["loader", "loading", "spinner", "redirecting"];
const MOST_WAITING_BYTES: usize = 40;

pub(super) fn is_content(text: &str) -> bool {
    let text = text.trim();
    let asks_to_wait = || WAITING.iter().any(|it| text.to_lowercase().contains(it));
    text.len() > MOST_WAITING_BYTES || !(text.is_empty() || asks_to_wait())
}

pub(super) fn is_content_tag(name: &str) -> bool {
    is_content(name) && BLANK_TAGS.split(' ').all(|it| it != name)
}

/// For the markup of a Vue or Svelte file.
pub(super) fn has_content(markup: &str) -> bool {
    markup.split('<').any(|part| {
        let (tag, text) = part.split_once('>').unwrap_or(("", part));
        let name = tag.split([' ', '\n', '/', '!']).next().unwrap_or_default();
        is_content_tag(name) || is_content(text)
    })
}
