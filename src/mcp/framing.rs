//! Splits the input into lines, without ever holding more than the limit.

use std::io::{self, BufRead, Read};

pub(super) const MAX_LINE_BYTES: usize = 16 << 20;
/// How much of each end of an overlong line is kept, to look for its id.
const END_BYTES: usize = 4 << 10;

pub(super) enum Line {
    Whole(Vec<u8>),
    TooLong { head: Vec<u8>, tail: Vec<u8> },
}

pub(super) fn next_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut read =
        |line: &mut Vec<u8>, most: usize| input.by_ref().take(most as u64).read_until(b'\n', line);
    let mut line = Vec::new();
    if read(&mut line, MAX_LINE_BYTES + "\r\n".len())? == 0 {
        return Ok(None);
    }
    let content =
        line.strip_suffix(b"\n").map_or(&line[..], |rest| rest.strip_suffix(b"\r").unwrap_or(rest));
    if content.len() <= MAX_LINE_BYTES {
        return Ok(Some(Line::Whole(line)));
    }
    let head = line[..END_BYTES].to_vec();
    loop {
        line.drain(..line.len().saturating_sub(END_BYTES));
        if line.ends_with(b"\n") || read(&mut line, MAX_LINE_BYTES)? == 0 {
            return Ok(Some(Line::TooLong { head, tail: line }));
        }
    }
}
