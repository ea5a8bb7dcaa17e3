//! JUnit XML, as test runners write it.

use std::borrow::Cow;
use std::rc::Rc;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::code::matches;
use crate::error::{Result, error, shortened};
use crate::model::words::ProofState;

pub(crate) const MAX_RESULTS_BYTES: u64 = 128 << 20;
/// No runner nests its suites this deeply.
const MAX_DEPTH: usize = 100;
/// A parameter may put a whole document into a name. The cut keeps the work for one result small.
const MAX_SUITE_CHARACTERS: usize = 1_000;

/// One results file, as the workspace has read it.
pub(crate) struct ResultsFile<'a> {
    /// For messages.
    pub name: &'a str,
    /// From the repository's root, if it lies inside.
    pub path: Option<&'a str>,
    pub bytes: &'a [u8],
}

/// A `testcase` element or, without a name, an error of a whole suite.
pub(super) struct Case {
    pub suite: Rc<Suite>,
    pub classname: String,
    pub name: String,
    pub file: Option<String>,
    /// `Passed`, `Failed` or `Skipped`.
    pub state: ProofState,
    pub line: usize,
}

impl Case {
    /// Whether it has only its suites and its name, as Jest's has.
    pub fn is_bare(&self) -> bool {
        self.classname.trim() == self.name.trim()
    }

    /// What a message calls it.
    pub fn label(&self) -> &str {
        if self.name.is_empty() { &self.suite.name } else { &self.name }
    }
}

/// A `testsuite` element.
#[derive(Default)]
pub(super) struct Suite {
    /// Its position among those of its file.
    pub number: usize,
    pub name: String,
    /// Its name after those of the suites around it.
    pub full_name: String,
    pub file: Option<String>,
    /// The suite around it. Only the document, which stands for a suite too, has none.
    pub around: Option<Rc<Suite>>,
}

pub(super) fn cases(file: &ResultsFile) -> Result<Vec<Case>> {
    let read =
        matches::text(file.bytes).ok_or_else(|| "it is not text".to_owned()).and_then(|bytes| {
            match str::from_utf8(&bytes) {
                Ok(text) => parse(text),
                Err(_) if declares_latin_1(&bytes) => {
                    parse(&encoding_rs::WINDOWS_1252.decode(&bytes).0)
                }
                Err(_) => parse(&String::from_utf8_lossy(&bytes)),
            }
        });
    read.map_err(|cause| {
        error!(
            MalformedFile,
            "The results file {} can't be used: {cause}. Run the tests again with their JUnit XML reporter, and name the file that it writes.",
            file.name
        )
    })
}

fn declares_latin_1(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(100)]).to_lowercase();
    start.contains("iso-8859-1") || start.contains("windows-1252")
}

/// The error is the end of a sentence.
fn parse(text: &str) -> Result<Vec<Case>, String> {
    if text.trim().is_empty() {
        return Err("it is empty".to_owned());
    }
    if !text.trim_start().starts_with('<') {
        return Err("it is not JUnit XML".to_owned());
    }
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let (mut document, mut line, mut counted) = (Document::default(), 1, 0);
    loop {
        let position = text.len().min(reader.buffer_position() as usize).max(counted);
        line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..position]).count();
        counted = position;
        let step = match reader.read_event() {
            Ok(Event::Start(element)) => document.open(&element, line),
            Ok(Event::End(_)) => {
                document.close();
                Ok(())
            }
            Ok(Event::DocType(it)) if it.contains('[') => {
                return Err("it declares entities, which are never expanded".to_owned());
            }
            Ok(Event::Eof) if document.has_root && document.open.is_empty() => {
                return Ok(document.cases);
            }
            Ok(Event::Eof) | Err(quick_xml::Error::Syntax(_)) => {
                return Err("it is cut short".to_owned());
            }
            Ok(_) => Ok(()),
            Err(cause) => {
                Err(format!("it is not well-formed XML ({})", shortened(&cause.to_string(), 200)))
            }
        };
        if let Err(cause) = step {
            let read = &text.as_bytes()[..text.len().min(reader.buffer_position() as usize)];
            return Err(format!(
                "{cause}, at line {}",
                memchr::memchr_iter(b'\n', read).count() + 1
            ));
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Element {
    Suite,
    Case,
    Other,
}

#[derive(Default)]
struct Document {
    has_root: bool,
    open: Vec<Element>,
    suites: Vec<Rc<Suite>>,
    suite_count: usize,
    cases: Vec<Case>,
}

impl Document {
    fn open(&mut self, element: &BytesStart, line: usize) -> Result<(), String> {
        let name = element.local_name().into_inner();
        if self.open.is_empty() && !matches!(name, "testsuites" | "testsuite") {
            return Err(
                "it is not JUnit XML, which starts with `testsuites` or `testsuite`".to_owned()
            );
        }
        if self.open.len() == MAX_DEPTH {
            return Err(format!("it is nested over {MAX_DEPTH} levels deep"));
        }
        self.has_root = true;
        let kind = match name {
            "testsuite" => Element::Suite,
            "testcase" => Element::Case,
            _ => Element::Other,
        };
        let around = self.suites.last().cloned().unwrap_or_default();
        match (kind, self.cases.last_mut()) {
            (Element::Suite, _) => {
                let [name, file] = attributes(element, ["name", "file"])?;
                let name = shortened(&name.unwrap_or_default(), MAX_SUITE_CHARACTERS);
                self.suite_count += 1;
                self.suites.push(Rc::new(Suite {
                    number: self.suite_count,
                    full_name: shortened(
                        &format!("{} {name}", around.full_name),
                        MAX_SUITE_CHARACTERS,
                    ),
                    name,
                    file: file
                        .or_else(|| around.file.clone())
                        .map(|it| shortened(&it, MAX_SUITE_CHARACTERS)),
                    around: Some(around),
                }));
            }
            (Element::Case, _) => {
                let [classname, name, file, status] =
                    attributes(element, ["classname", "name", "file", "status"])?;
                let state = match status.as_deref() {
                    Some("failed" | "error") => ProofState::Failed,
                    Some(
                        "skipped" | "untested" | "undefined" | "pending" | "disabled" | "notrun",
                    ) => ProofState::Skipped,
                    _ => ProofState::Passed,
                };
                let (classname, name) = (classname.unwrap_or_default(), name.unwrap_or_default());
                self.cases.push(Case { suite: around, classname, name, file, state, line });
            }
            // An attempt that a retry made good is a `flakyFailure`, and doesn't count.
            (Element::Other, Some(case)) if self.open.last() == Some(&Element::Case) => {
                match name {
                    "failure" | "error" => case.state = ProofState::Failed,
                    "skipped" if case.state != ProofState::Failed => {
                        case.state = ProofState::Skipped
                    }
                    _ => {}
                }
            }
            (Element::Other, _) => {
                if matches!(name, "failure" | "error") && self.open.last() == Some(&Element::Suite)
                {
                    self.cases.push(Case {
                        classname: around.name.clone(),
                        suite: around,
                        name: String::new(),
                        file: None,
                        state: ProofState::Failed,
                        line,
                    });
                }
            }
        }
        self.open.push(kind);
        Ok(())
    }

    fn close(&mut self) {
        if self.open.pop() == Some(Element::Suite) {
            self.suites.pop();
        }
    }
}

fn attributes<const N: usize>(
    element: &BytesStart,
    keys: [&str; N],
) -> Result<[Option<String>; N], String> {
    let malformed = |cause: &dyn std::fmt::Display| {
        format!("it is not well-formed XML ({})", shortened(&cause.to_string(), 200))
    };
    let mut values = [const { None }; N];
    // The check for a repeated attribute takes quadratic time.
    for attribute in element.attributes().with_checks(false) {
        let attribute = attribute.map_err(|it| malformed(&it))?;
        if let Some(at) = keys.iter().position(|key| *key == attribute.key.into_inner()) {
            values[at] = Some(
                quick_xml::escape::unescape(&attribute.value)
                    .map(Cow::into_owned)
                    .map_err(|it| malformed(&it))?,
            );
        }
    }
    Ok(values)
}
