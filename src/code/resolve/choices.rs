//! A request whose last word is chosen when the app runs, as in `/orders/${id}/${action}`.

use foldhash::{HashMap, HashSet};

use super::effects::Request;
use super::machine::Machine;
use super::routes::Entry;
use super::value::Site;
use crate::code::paths::HOLE;
use crate::code::program::{Expr, Language};
use crate::code::reading::Kind;

impl Machine<'_> {
    /// Each of the `unfit` requests goes to the endpoints that it would fit with their last word, if
    /// nothing else calls them and its app's scripts have that word as a text.
    pub fn choices(
        &self,
        unfit: &[(&Request, &str)],
        entries: &[Entry],
        called: &HashSet<usize>,
        fits: impl Fn(&Request, &str, usize) -> bool,
    ) -> Vec<(Site, usize)> {
        let mut by_word: HashMap<&str, Vec<(usize, &str)>> = HashMap::default();
        for (position, entry) in entries.iter().enumerate() {
            let mut words = entry.path.rsplit('/');
            if let (Some(last), Some(before)) = (words.next(), words.find(|it| !it.contains('{')))
                && entry.found.kind == Kind::Endpoint
                && !called.contains(&position)
            {
                by_word.entry(before).or_default().push((position, last));
            }
        }
        let (mut texts, mut chosen) = (HashMap::default(), Vec::new());
        for &(request, url) in unfit {
            let app = self.project.app_of(self.file(request.site.frame));
            let Some(start) = url.split('?').next().and_then(|it| it.strip_suffix("/\0")) else {
                continue;
            };
            let before = start.rsplit('/').find(|it| !it.contains(HOLE)).unwrap_or_default();
            // Right after the API's root, a hole may be any path at all.
            let version = before.trim_start_matches('v');
            if before == "api" || version.chars().all(|it| it.is_ascii_digit()) {
                continue;
            }
            for &(entry, last) in by_word.get(before).into_iter().flatten() {
                let texts = texts.entry(app).or_insert_with(|| self.texts_of_app(app));
                if texts.contains(last) && fits(request, &format!("{start}/{last}"), entry) {
                    chosen.push((request.site, entry));
                }
            }
        }
        chosen
    }

    fn texts_of_app(&self, app: usize) -> HashSet<&str> {
        let mut texts = HashSet::default();
        for (file, program) in self.project.programs() {
            if self.project.app_of(file) == app && program.language == Language::TypeScript {
                texts.extend(program.exprs.iter().filter_map(|it| match it {
                    Expr::Text(word) => Some(program.word(*word)),
                    _ => None,
                }));
            }
        }
        texts
    }
}
