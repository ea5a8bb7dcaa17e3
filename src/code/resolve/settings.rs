//! Placeholders such as `${api.prefix:/api}`, which an app's settings fill in.

use super::machine::Machine;
use super::value::{Site, ValueId};
use crate::code::extract::selection::is_settings;
use crate::code::paths::HOLE;

/// A setting may name another, and so itself.
const MOST_PLACEHOLDERS: usize = 8;

impl Machine<'_> {
    /// A placeholder that has neither a setting nor a default becomes a hole.
    pub fn expanded(&mut self, site: Site, value: ValueId) -> ValueId {
        let mut filled = Vec::new();
        for text in self.texts_in(site, value) {
            let mut text = text.to_string();
            for _ in 0..MOST_PLACEHOLDERS {
                let Some((before, rest)) = text.rsplit_once("${") else { break };
                let Some((inner, after)) = rest.split_once('}') else { break };
                let hole = HOLE.to_string();
                let (key, default) = inner.split_once(':').unwrap_or((inner, &hole));
                let setting = self.configured(site, key).unwrap_or_else(|| default.to_owned());
                text = format!("{before}{setting}{after}");
            }
            filled.push(self.values.text(&text));
        }
        self.values.some(filled)
    }

    fn configured(&mut self, site: Site, key: &str) -> Option<String> {
        let project = self.project;
        let files = project.below(project.app(self.file(site.frame)).folder);
        let mut settings = files.filter(|it| is_settings(project.path(*it)));
        let value = settings.find_map(|file| self.module_member(site, file, key))?;
        self.whole_texts(site, value).first().map(|it| it.to_string())
    }
}
