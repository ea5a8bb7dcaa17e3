//! Writes two versions of a file as one, with git's conflict markers where they differ. Taking one
//! side of every conflict gives that version back.

use foldhash::HashMap;
use indexmap::IndexMap;
use itertools::Itertools;
use serde_json::value::RawValue;

/// Git's own default for the length of a marker.
pub const DEFAULT_SIZE: usize = 7;

/// For two files of which at least one is not JSON: one conflict, around all the lines from the
/// first that differs to the last.
pub(super) fn around_lines(ours: &[u8], theirs: &[u8], size: usize) -> Vec<u8> {
    let [ours, theirs] =
        [ours, theirs].map(|text| text.split_inclusive(|byte| *byte == b'\n').collect::<Vec<_>>());
    let head = ours.iter().zip(&theirs).take_while(|(a, b)| a == b).count();
    let (our_rest, their_rest) = (&ours[head..], &theirs[head..]);
    let tail =
        our_rest.iter().rev().zip(their_rest.iter().rev()).take_while(|(a, b)| a == b).count();
    let differing = [our_rest, their_rest].map(|rest| rest[..rest.len() - tail].concat());
    let mut marked = Marked { out: ours[..head].concat(), size };
    marked.conflict(differing.each_ref().map(Vec::as_slice));
    marked.out.extend(ours[ours.len() - tail..].concat());
    marked.out
}

/// For two JSON objects that are indented by two spaces. The markers enclose whole items of a list,
/// and the commas are placed so that keeping both sides leaves a list that has both items. Where
/// that can't be done, `kept_both` mends the result.
pub(super) fn around_entities(ours: &[u8], theirs: &[u8], size: usize) -> Vec<u8> {
    let mut marked = Marked { out: Vec::new(), size };
    let sides = str::from_utf8(ours).ok().zip(str::from_utf8(theirs).ok());
    match sides.and_then(|(ours, theirs)| members(ours).zip(members(theirs))) {
        Some((ours, theirs)) => marked.block(b"{}", &ours, &theirs, 0),
        None => return around_lines(ours, theirs, size),
    }
    marked.out.push(b'\n');
    marked.out
}

/// An item of a list, or a key of an object with its value.
struct Member<'a> {
    /// What it is recognised by on the other side.
    name: String,
    /// The key and its colon, or nothing for an item.
    label: String,
    value: &'a str,
}

/// The members of an object, or of a list whose items are objects.
fn members(json: &str) -> Option<Vec<Member<'_>>> {
    let fields = |json| serde_json::from_str::<IndexMap<String, &RawValue>>(json).ok();
    if !json.starts_with('[') {
        let members = fields(json)?.into_iter().map(|(key, value)| Member {
            label: format!("{}: ", serde_json::Value::from(key.as_str())),
            name: key,
            value: value.get(),
        });
        return Some(members.collect());
    }
    let items: Vec<&RawValue> = serde_json::from_str(json).ok()?;
    let items = items.into_iter().map(RawValue::get).map(|value| {
        let id = fields(value).and_then(|fields| Some(fields.get("id").copied()?.get()));
        Member { name: id.unwrap_or(value).to_owned(), label: String::new(), value }
    });
    Some(items.collect())
}

/// A stretch of a list or an object.
enum Stretch<'a, 'm> {
    /// An item that is the same on both sides, or a key that both have.
    Shared(&'m Member<'a>, &'m Member<'a>),
    Differing([&'m [Member<'a>]; 2]),
}

fn stretches<'a, 'm>(ours: &'m [Member<'a>], theirs: &'m [Member<'a>]) -> Vec<Stretch<'a, 'm>> {
    let places: HashMap<&str, usize> = theirs.iter().map(|member| &*member.name).zip(0..).collect();
    let (mut stretches, mut our_start, mut their_start) = (Vec::new(), 0, 0);
    for (our_end, own) in ours.iter().enumerate() {
        let Some(&their_end) = places.get(&*own.name).filter(|at| **at >= their_start) else {
            continue;
        };
        let other = &theirs[their_end];
        if own.value == other.value || !own.label.is_empty() {
            let before = [&ours[our_start..our_end], &theirs[their_start..their_end]];
            stretches.extend([Stretch::Differing(before), Stretch::Shared(own, other)]);
            (our_start, their_start) = (our_end + 1, their_end + 1);
        }
    }
    stretches.push(Stretch::Differing([&ours[our_start..], &theirs[their_start..]]));
    stretches.retain(|stretch| !matches!(stretch, Stretch::Differing([[], []])));
    stretches
}

struct Marked {
    out: Vec<u8>,
    size: usize,
}

impl Marked {
    fn block(&mut self, [open, close]: &[u8; 2], ours: &[Member], theirs: &[Member], depth: usize) {
        let indent = "  ".repeat(depth + 1);
        let stretches = stretches(ours, theirs);
        let last_shared =
            stretches.iter().rposition(|stretch| matches!(stretch, Stretch::Shared(..)));
        self.out.extend([*open, b'\n']);
        for (position, stretch) in stretches.iter().enumerate() {
            let is_followed = last_shared.is_some_and(|last| position < last);
            match stretch {
                Stretch::Shared(ours, theirs) => {
                    let label = format!("{indent}{}", ours.label);
                    self.member(&label, [ours.value, theirs.value], depth + 1);
                    if self.out.ends_with(b"\n") {
                        if !is_followed {
                            continue;
                        }
                        self.out.extend(indent.bytes());
                    }
                    self.out.extend(if is_followed { &b",\n"[..] } else { b"\n" });
                }
                Stretch::Differing(sides) => {
                    // At the end of a list, each side brings the comma that comes before it.
                    let is_preceded = !is_followed && last_shared.is_some();
                    let texts =
                        sides.map(|members| side(members, &indent, is_preceded, is_followed));
                    self.conflict(texts.each_ref().map(String::as_bytes));
                }
            }
        }
        self.out.extend(indent[2..].bytes().chain([*close]));
    }

    /// The markers go inside a value that is a list on both sides, or an object on both.
    fn member(&mut self, label: &str, values @ [ours, theirs]: [&str; 2], depth: usize) {
        if ours == theirs {
            self.out.extend(label.bytes().chain(ours.bytes()));
        } else if ours.starts_with('[') == theirs.starts_with('[')
            && let Some((own, other)) = members(ours).zip(members(theirs))
        {
            self.out.extend(label.bytes());
            self.block(if ours.starts_with('[') { b"[]" } else { b"{}" }, &own, &other, depth);
        } else {
            let lines = values.map(|value| format!("{label}{value}\n"));
            self.conflict(lines.each_ref().map(String::as_bytes));
        }
    }

    fn conflict(&mut self, [ours, theirs]: [&[u8]; 2]) {
        if ours == theirs {
            return self.out.extend(ours);
        }
        for (sign, label, text) in [("<", " ours", ours), ("=", "", theirs), (">", " theirs", &[])]
        {
            if self.out.last().is_some_and(|last| *last != b'\n') {
                self.out.push(b'\n');
            }
            self.out.extend(format!("{}{label}\n", sign.repeat(self.size)).bytes());
            self.out.extend(text);
        }
    }
}

/// One side of a conflict, as whole lines.
fn side(members: &[Member], indent: &str, is_preceded: bool, is_followed: bool) -> String {
    if members.is_empty() {
        return String::new();
    }
    let lines = members.iter().map(|it| format!("{indent}{}{}", it.label, it.value)).join(",\n");
    let before = if is_preceded { format!("{indent},\n") } else { String::new() };
    format!("{before}{lines}{}\n", if is_followed { "," } else { "" })
}
