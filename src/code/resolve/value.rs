//! What an expression may stand for, as far as that can be told without running anything.
//! Equal values have one id.

use std::rc::Rc;

use compact_str::CompactString;
use indexmap::IndexSet;

use super::effects::ROUTER;
use super::project::FileId;
use crate::code::extract::sql;
use crate::code::paths::HOLE;
use crate::code::program::{ExprId, Language, ScopeId};
use crate::code::stack::pattern::SEPARATORS;

/// A value with more alternatives than this tells nothing.
const MOST_ALTERNATIVES: usize = 24;
/// The same for the rows of a registry, and for their functions.
const MOST_ROWS: usize = 64;
/// The same for routers, and for the modules that hold them.
const MOST_ROUTERS: usize = 500;
/// A longer chain of calls keeps its start and its end.
const MOST_SEGMENTS: usize = 14;
/// A text that doubles itself in every step is cut here.
const MOST_TEXT_BYTES: usize = 20_000;
/// The first segment of the name of something that nothing is known about.
pub(super) const UNKNOWN_NAME: &str = "?";
/// The keys that [`Fields`] have for a positional argument, and for all that aren't listed.
pub(super) const POSITIONAL: &str = "";
pub(super) const OTHERS: &str = "...";

pub(super) type Interned<T> = IndexSet<T, foldhash::fast::RandomState>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ValueId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct FrameId(pub u32);

/// A dotted name, such as `express.Router.get`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct NameId(u32);

/// One evaluation of an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Site {
    pub frame: FrameId,
    pub expr: ExprId,
}

/// A parameter that has no argument in its frame, or a member of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Open {
    pub frame: FrameId,
    pub parameter: u32,
    pub member: Option<NameId>,
}

pub(super) type Fields = Rc<[(CompactString, ValueId)]>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Value {
    Absent,
    /// With the parameters that would fill its holes.
    Text(Rc<str>, Rc<[Open]>),
    List(Rc<[ValueId]>),
    Either(Rc<[ValueId]>),
    /// A record in the code, whose members are evaluated when they are asked for.
    Record(Site),
    /// Arguments, marks, or a record that was put together from others. A later field wins.
    Fields(Fields),
    Function(Closure),
    Class(Closure),
    /// A class, and the arguments of its constructor.
    Instance(ValueId, ValueId),
    /// A component and its properties.
    Element(ValueId, ValueId),
    Module(FileId),
    Package(Language, Rc<str>),
    /// Somebody else's value, or one that isn't known.
    Foreign(Foreign),
    /// What was made at one place, as a router is.
    Made(Site),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Closure {
    pub outer: FrameId,
    pub scope: ScopeId,
    /// Absent unless it is a record's method.
    pub this: ValueId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Foreign {
    /// The import that it comes from, and each member that was taken on the way. Calls leave no trace.
    pub name: NameId,
    /// What rules have noted about it, which its members and results inherit.
    pub marks: ValueId,
    /// The functions that it wraps, which are used when it is.
    pub held: ValueId,
    pub open: Option<Open>,
}

impl ValueId {
    pub const ABSENT: Self = Self(0);
    pub const NO_FIELDS: Self = Self(1);
    pub const UNKNOWN: Self = Self(2);

    pub fn present(self) -> Option<Self> {
        if self == Self::ABSENT { None } else { Some(self) }
    }
}

impl NameId {
    pub const ROOT: Self = Self(0);
    pub const UNKNOWN: Self = Self(1);
}

impl Foreign {
    pub const UNKNOWN: Self = Self::named(NameId::UNKNOWN);

    pub const fn named(name: NameId) -> Self {
        Self { name, marks: ValueId::NO_FIELDS, held: ValueId::ABSENT, open: None }
    }
}

pub(super) struct Values {
    values: Interned<Value>,
    /// Each is its parent and its last word.
    names: Interned<(NameId, CompactString)>,
}

impl Values {
    pub fn new() -> Self {
        Self {
            values: [Value::Absent, Value::Fields(Rc::new([])), Value::Foreign(Foreign::UNKNOWN)]
                .into_iter()
                .collect(),
            names: ["", UNKNOWN_NAME].map(|word| (NameId::ROOT, word.into())).into_iter().collect(),
        }
    }

    pub fn add(&mut self, value: Value) -> ValueId {
        ValueId(self.values.insert_full(value).0 as u32)
    }

    pub fn get(&self, id: ValueId) -> Value {
        self.values[id.0 as usize].clone()
    }

    pub fn foreign(&mut self, foreign: Foreign) -> ValueId {
        self.add(Value::Foreign(foreign))
    }

    pub fn text(&mut self, text: &str) -> ValueId {
        self.add(Value::Text(text.into(), Rc::default()))
    }

    pub fn list(&mut self, elements: impl IntoIterator<Item = ValueId>) -> ValueId {
        self.add(Value::List(elements.into_iter().collect()))
    }

    /// A list of those that are present, one by itself, or nothing.
    pub fn some(&mut self, mut elements: Vec<ValueId>) -> ValueId {
        elements.retain(|it| *it != ValueId::ABSENT);
        match elements[..] {
            [] => ValueId::ABSENT,
            [only] => only,
            _ => self.list(elements),
        }
    }

    pub fn alternatives(&self, id: ValueId) -> Vec<ValueId> {
        match &self.values[id.0 as usize] {
            Value::Either(alternatives) => alternatives.to_vec(),
            Value::Absent => Vec::new(),
            _ => vec![id],
        }
    }

    pub fn either(&mut self, given: Vec<ValueId>) -> ValueId {
        if let [only] = given[..] {
            return only;
        }
        let all: Interned<ValueId> =
            given.into_iter().flat_map(|it| self.alternatives(it)).collect();
        let is_code = |it: &ValueId| {
            matches!(
                self.values[it.0 as usize],
                Value::Function(_) | Value::Record(_) | Value::Fields(_)
            )
        };
        let is_router = |it: &ValueId| match &self.values[it.0 as usize] {
            Value::Foreign(it) => self.field(it.marks, ROUTER).is_some(),
            other => matches!(other, Value::Module(_)),
        };
        match all.len() {
            0 => ValueId::ABSENT,
            1 => all[0],
            2..=MOST_ALTERNATIVES => self.add(Value::Either(all.into_iter().collect())),
            ..=MOST_ROWS if all.iter().all(is_code) => {
                self.add(Value::Either(all.into_iter().collect()))
            }
            ..=MOST_ROUTERS if all.iter().all(is_router) => {
                self.add(Value::Either(all.into_iter().collect()))
            }
            // A query that is built clause by clause keeps its tables.
            _ => {
                let texts = all.iter().filter_map(|it| match &self.values[it.0 as usize] {
                    Value::Text(text, _) => Some(&**text),
                    _ => None,
                });
                sql::summary(texts).map_or(ValueId::UNKNOWN, |it| self.text(&it))
            }
        }
    }

    /// Each text that a value may be. Anything but a text is a hole.
    pub fn texts(&self, id: ValueId) -> Vec<(Rc<str>, Rc<[Open]>)> {
        match &self.values[id.0 as usize] {
            Value::Text(text, open) => vec![(text.clone(), open.clone())],
            Value::Either(alternatives) => {
                alternatives.iter().flat_map(|it| self.texts(*it)).collect()
            }
            Value::Foreign(Foreign { open: Some(open), .. }) => {
                vec![("\0".into(), Rc::new([*open]))]
            }
            _ => vec![("\0".into(), Rc::default())],
        }
    }

    pub fn joined(&mut self, parts: &[ValueId]) -> ValueId {
        let mut wholes = vec![(String::new(), Vec::new())];
        for part in parts {
            let mut endings = self.texts(*part);
            if wholes.len() * endings.len() > MOST_ALTERNATIVES {
                endings = self.texts(ValueId::UNKNOWN);
            }
            let mut longer = Vec::new();
            for (start, open) in &wholes {
                for (ending, more) in &endings {
                    let ending = if start.ends_with(HOLE) {
                        ending.trim_start_matches(HOLE)
                    } else {
                        ending
                    };
                    if start.len() + ending.len() > MOST_TEXT_BYTES
                        || open.len() > MOST_ALTERNATIVES
                    {
                        return ValueId::UNKNOWN;
                    }
                    longer.push((format!("{start}{ending}"), [&open[..], more].concat()));
                }
            }
            wholes = longer;
        }
        let texts = wholes
            .into_iter()
            .map(|(text, open)| self.add(Value::Text(text.into(), open.into())))
            .collect();
        self.either(texts)
    }

    pub fn fields(&self, id: ValueId) -> Fields {
        match &self.values[id.0 as usize] {
            Value::Fields(fields) => fields.clone(),
            _ => Rc::default(),
        }
    }

    pub fn field(&self, fields: ValueId, key: &str) -> Option<ValueId> {
        let Value::Fields(fields) = &self.values[fields.0 as usize] else { return None };
        fields.iter().rfind(|(own, _)| own == key).map(|(_, value)| *value)
    }

    /// The same marks with some added or replaced.
    pub fn marked(&mut self, marks: ValueId, more: &[(CompactString, ValueId)]) -> ValueId {
        if more.is_empty() {
            return marks;
        }
        let old = self.fields(marks);
        let kept = old.iter().filter(|(key, _)| more.iter().all(|(new, _)| new != key));
        self.add(Value::Fields(kept.chain(more).cloned().collect()))
    }

    pub fn name(&mut self, mut parent: NameId, word: &str) -> NameId {
        if self.ancestors(parent).nth(MOST_SEGMENTS).is_some() {
            parent = self.ancestors(parent).nth(MOST_SEGMENTS / 2).unwrap_or(parent);
        }
        NameId(self.names.insert_full((parent, word.into())).0 as u32)
    }

    pub fn dotted_name(&mut self, dotted: &str) -> NameId {
        let words = dotted.split(SEPARATORS).filter(|word| !word.is_empty());
        words.fold(NameId::ROOT, |parent, word| self.name(parent, word))
    }

    fn ancestors(&self, name: NameId) -> impl Iterator<Item = NameId> {
        let parents = std::iter::successors(Some(name), |it| Some(self.names[it.0 as usize].0));
        parents.take_while(|it| *it != NameId::ROOT)
    }

    pub fn last_word(&self, name: NameId) -> &CompactString {
        &self.names[name.0 as usize].1
    }

    pub fn words(&self, name: NameId) -> Vec<&str> {
        let mut words: Vec<&str> =
            self.ancestors(name).map(|it| self.last_word(it).as_str()).collect();
        words.reverse();
        words
    }

    /// Whether a declared type would say more than this value does.
    pub fn is_vague(&self, id: ValueId) -> bool {
        match &self.values[id.0 as usize] {
            Value::Absent => true,
            Value::Foreign(it) => it.marks == ValueId::NO_FIELDS && it.held == ValueId::ABSENT,
            Value::Either(alternatives) => alternatives.iter().all(|it| self.is_vague(*it)),
            _ => false,
        }
    }

    pub fn is_unknown(&self, name: NameId) -> bool {
        self.ancestors(name).last() == Some(NameId::UNKNOWN)
    }
}
