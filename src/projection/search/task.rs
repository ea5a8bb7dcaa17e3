//! Scores for a description of a task. Unlike a search, it has many words that no node needs.

use compact_str::CompactString;
use itertools::Itertools;

use super::query::Query;
use super::score::{Score, scores};
use crate::model::text_index::TextIndex;
use crate::model::text_index::fields::TextField;

/// They say what is to be done, and nothing of where.
const VERBS: &str = "add added adding adds allow better bug bugs change changed changes chore \
    correct enable ensure feat feature fix fixed fixes fixing implement improve improved \
    improvements issue make more perf prevent properly refactor support use using";
/// A whole ticket may be pasted in. Its start says what it is about.
const MOST_CHARACTERS: usize = 1000;

/// For documents of a name and a longer text each.
pub(crate) fn index_of<'a>(documents: impl Iterator<Item = [&'a str; 2]>) -> TextIndex {
    let fields = [TextField::Title, TextField::Description];
    TextIndex::new(documents.map(|texts| fields.into_iter().zip(texts).collect()))
}

/// By document, how well it fits the task. It is 0 for one that has none of its words.
pub(crate) fn relevance(index: &TextIndex, task: &str) -> Vec<f32> {
    let value = |score: &Score| if score.matched > 0 { score.value } else { 0.0 };
    scored(index, task).0.iter().map(value).collect()
}

/// The documents that have at least half of the task's words, best first.
pub(crate) fn with_most(index: &TextIndex, task: &str) -> Vec<usize> {
    let (scores, required) = scored(index, task);
    let found = (0..scores.len()).filter(|&at| 2 * scores[at].matched >= required.max(1));
    found.sorted_by(|&one, &other| scores[other].value.total_cmp(&scores[one].value)).collect()
}

/// The words that say what the task is about. Single characters say too little.
pub(crate) fn subjects(task: &str) -> Vec<CompactString> {
    let terms = parsed(task).into_iter().flat_map(|query| query.terms);
    let subjects = terms.filter(|term| term.is_required).map(|term| term.word.text);
    subjects.filter(|word| word.chars().count() > 1).collect()
}

/// With the number of the words that count.
fn scored(index: &TextIndex, task: &str) -> (Vec<Score>, u32) {
    match parsed(task) {
        Some(query) => (scores(index, &query), query.required()),
        None => (vec![Score::default(); index.documents().len()], 0),
    }
}

fn parsed(task: &str) -> Option<Query<'_>> {
    let end = task.char_indices().nth(MOST_CHARACTERS).map_or(task.len(), |(end, _)| end);
    let mut query = Query::parse(&task[..end])?;
    query.demote(VERBS);
    Some(query)
}
