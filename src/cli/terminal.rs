//! All that a command prints. A map's texts are someone else's, so all of it is made harmless here.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::mpsc;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use anstyle::{AnsiColor, Effects};
use comfy_table::{ColumnConstraint, ContentArrangement, Row, Table, TableStyle};

use crate::error::{Result, refuse};
use crate::render::escape::harmless;
pub(super) use crate::render::markdown::counted;

/// Why the output is incomplete, if it is. Commands print piece by piece, and are asked once at the end.
static FAILURE: OnceLock<io::Error> = OnceLock::new();

/// Prints text as it is, apart from its harmful characters.
pub(super) fn print(text: &str) {
    keep_failure(io::stdout().write_all(next_piece(text).as_bytes()));
}

/// Prints our own workflow commands, one on each line. Only a line's first `::` is let through.
pub(super) fn print_annotations(lines: &str) {
    for line in lines.split_inclusive('\n') {
        let (start, rest) = line.split_at(if line.starts_with("::") { 2 } else { 0 });
        keep_failure(write!(io::stdout(), "{start}{}", harmless(rest)));
    }
}

/// A workflow command could span two pieces, so each is made harmless together with its line so far.
fn next_piece(text: &str) -> String {
    static LINE: Mutex<String> = Mutex::new(String::new());
    let mut line = LINE.lock().unwrap_or_else(PoisonError::into_inner);
    let printed = harmless(&line).len();
    line.push_str(text);
    let piece = harmless(&line).split_off(printed);
    *line = line.rsplit('\n').next().unwrap_or_default().to_owned();
    piece
}

/// Fails if some of the output did not arrive, as on a full disk. A closed pipe is no failure,
/// since its reader has had all that it wanted.
pub(super) fn finish() -> Result<()> {
    keep_failure(io::stdout().flush());
    match FAILURE.get() {
        Some(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            refuse!(
                Io,
                "The output is incomplete: {error}. Whatever the command changed stays changed."
            )
        }
        _ => Ok(()),
    }
}

pub(super) fn keep_failure(written: io::Result<()>) {
    if let Err(error) = written {
        FAILURE.get_or_init(|| error);
    }
}

/// `println!` through `print`.
macro_rules! say {
    () => { $crate::cli::terminal::print("\n") };
    ($($text:tt)*) => { $crate::cli::terminal::print(&(format!($($text)*) + "\n")) };
}
pub(super) use say;

/// Writes a line to standard error.
pub(super) fn complain(message: &str) {
    let _ = writeln!(io::stderr(), "{}: {}", env!("CARGO_PKG_NAME"), harmless(message));
}

/// A text on one line, so that it can't pass for output of ours.
pub(super) fn one_line(text: &str) -> String {
    text.replace(['\n', '\t'], " ")
}

#[derive(Clone, Copy)]
pub(super) enum Style {
    Plain,
    Bold,
    Dim,
    Red,
    Green,
    Yellow,
    Blue,
}

/// Prints in a style where the output takes colour, and plainly otherwise.
pub(super) fn paint(style: Style, text: &str) {
    let style = match style {
        Style::Plain => anstyle::Style::new(),
        Style::Bold => Effects::BOLD.into(),
        Style::Dim => Effects::DIMMED.into(),
        Style::Red => AnsiColor::Red.on_default(),
        Style::Green => AnsiColor::Green.on_default(),
        Style::Yellow => AnsiColor::Yellow.on_default(),
        Style::Blue => AnsiColor::Blue.on_default(),
    };
    keep_failure(write!(anstream::stdout(), "{style}{}{style:#}", next_piece(text)));
}

/// A cell of a table.
pub(super) type Styled = (String, Style);

impl Style {
    pub fn on(self, text: impl ToString) -> Styled {
        (text.to_string(), self)
    }
}

/// Prints rows in aligned columns, each on one line. On a terminal, what would run past its edge is cut.
pub(super) fn table(rows: impl IntoIterator<Item = Vec<Styled>>) {
    // No harmless text has this character, so it shows where each cell's style ends.
    const BORDER: char = '\0';
    let (rows, mut table) = (Vec::from_iter(rows), Table::new());
    table.load_style(TableStyle::default()).style_mut().content_lines.junction = Some(BORDER);
    table.set_content_arrangement(ContentArrangement::Dynamic).set_truncation_indicator("…");
    if let Some(width) = terminal_width() {
        table.set_width(width);
    }
    for cells in &rows {
        let mut row = Row::from(cells.iter().map(|(text, _)| harmless(&one_line(text))));
        row.max_height(1);
        table.add_row(row);
    }
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
    }
    // The first column is an id or a label, which is of no use if it is cut.
    table.set_constraints([ColumnConstraint::ContentWidth]);
    for (line, cells) in table.lines().zip(rows) {
        let texts = line.trim_end_matches([' ', BORDER]).split_inclusive(BORDER);
        for (text, (_, style)) in texts.map(|text| text.replace(BORDER, " ")).zip(cells) {
            paint(style, &text);
        }
        say!();
    }
}

/// `None` in a pipe, where nothing is cut or wrapped.
fn terminal_width() -> Option<u16> {
    terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0)
}

/// Prose, broken between words so that it fits the terminal.
pub(super) fn wrapped(text: &str) -> String {
    let width = terminal_width().map_or(usize::MAX, |width| width.min(100).into());
    let options = textwrap::Options::new(width).break_words(false);
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&text.trim().replace("\r\n", "\n"), options)
}

/// Relative to the working directory, if it lies below that.
pub(super) fn shown_path(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// Does some work. If it takes over a second, a terminal shows how long it has taken so far.
pub(super) fn with_progress<T>(what: &str, work: impl FnOnce() -> T) -> T {
    let (done, waiting) = mpsc::channel::<()>();
    let show = move || {
        let mut seconds = 0;
        while waiting.recv_timeout(Duration::from_secs(1)) == Err(mpsc::RecvTimeoutError::Timeout) {
            seconds += 1;
            _ = write!(io::stderr(), "\r{what}… {seconds} s");
        }
        if seconds > 0 {
            _ = write!(io::stderr(), "\r{}\r", " ".repeat(what.len() + 10));
        }
    };
    thread::scope(|scope| {
        if io::stderr().is_terminal() {
            scope.spawn(show);
        }
        let result = work();
        drop(done);
        result
    })
}
