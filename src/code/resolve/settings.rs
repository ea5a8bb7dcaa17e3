//! An app's settings, which fill in placeholders such as `${api.prefix:/api}` and a framework's constants.

use super::machine::Machine;
use super::project::FileId;
use super::value::{Foreign, Site, Value, ValueId};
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
                let setting = match self.configured(site, key) {
                    None if default == hole => self.default_of(site, key),
                    setting => setting,
                };
                let setting = setting.unwrap_or_else(|| default.to_owned());
                text = format!("{before}{setting}{after}");
            }
            filled.push(self.values.text(&text));
        }
        self.values.some(filled)
    }

    /// The text that the app's settings have for a constant of a framework's object.
    pub fn setting_of(&mut self, site: Site, object: Foreign, name: &str) -> Option<ValueId> {
        if name.contains(char::is_lowercase) {
            return None;
        }
        let (project, words) = (self.project, self.values.words(object.name));
        let mut all = project.stacks.iter().filter_map(|it| it.settings.as_ref());
        let (_, paths) = all.find(|(it, _)| it.split('.').eq(words.iter().copied()))?;
        let files = project.below(project.app(self.file(site.frame)).folder);
        let mut settings = files.filter(|it| paths.is_match(project.path(*it)));
        let value = settings.find_map(|file| {
            self.module_member(site, file, name).or_else(|| self.class_setting(file, name))
        })?;
        let is_text = |it: &ValueId| matches!(self.values.get(*it), Value::Text(..));
        if self.values.alternatives(value).iter().any(is_text) { Some(value) } else { None }
    }

    /// Settings may be the members of classes, of which the first is the others' base.
    pub fn class_setting(&mut self, file: FileId, name: &str) -> Option<ValueId> {
        let program = self.project.program(file)?;
        let mut classes = program.scopes.iter().filter(|it| it.is_type());
        let binding = *classes.find_map(|it| program.bindings(it, name).first())?;
        let frame = self.open_frame(file, binding.from)?;
        self.remembered(Site { frame, expr: binding.value })
    }

    fn configured(&mut self, site: Site, key: &str) -> Option<String> {
        let project = self.project;
        let files = project.below(project.app(self.file(site.frame)).folder);
        let mut settings = files.filter(|it| is_settings(project.path(*it)));
        let value = settings.find_map(|file| self.module_member(site, file, key))?;
        self.whole_texts(site, value).first().map(|it| it.to_string())
    }
}
