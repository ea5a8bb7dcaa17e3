//! Tells whether a file still has the same contents, without keeping them. Sizes and modification
//! times are never trusted for that.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use twox_hash::XxHash3_128;

use crate::error::Result;
use crate::file;

/// The 128-bit hash of some bytes, and their number. More bytes can be added to it.
#[derive(Clone, Default)]
pub(super) struct Digest {
    hasher: XxHash3_128,
    length: usize,
}

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        Self::default().with(bytes)
    }

    /// `None` if there is no such file.
    pub fn of_file(path: &Path) -> Result<Option<Self>> {
        let mut sink = Digesting { out: io::sink(), digest: Self::default() };
        Ok(if file::copy_to(path, &mut sink)? { Some(sink.digest) } else { None })
    }

    /// The digest once these bytes are appended.
    pub fn with(mut self, bytes: &[u8]) -> Self {
        self.add(bytes);
        self
    }

    fn add(&mut self, bytes: &[u8]) {
        self.hasher.write(bytes);
        self.length += bytes.len();
    }

    pub fn length(&self) -> usize {
        self.length
    }
}

impl PartialEq for Digest {
    fn eq(&self, other: &Self) -> bool {
        self.length == other.length && self.hasher.finish_128() == other.hasher.finish_128()
    }
}

/// The form in which an intent stores it.
impl fmt::Display for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:032x}", self.hasher.finish_128())
    }
}

/// A writer that takes the digest of what passes through it.
pub(super) struct Digesting<W> {
    pub out: W,
    pub digest: Digest,
}

impl<W: Write> Write for Digesting<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes)?;
        self.digest.add(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::Digest;

    #[test]
    fn a_digest_is_spelled_as_stored_intents_have_it() {
        assert_eq!(Digest::of(b"").to_string(), "99aa06d3014798d86001c324468d497f");
    }

    #[test]
    fn appending_gives_the_digest_of_the_whole() {
        let whole: Vec<u8> = (0..5000_u32).flat_map(u32::to_le_bytes).collect();
        for cut in [0, 1, 240, 241, 1024, 19_999] {
            assert!(Digest::of(&whole[..cut]).with(&whole[cut..]) == Digest::of(&whole));
            assert!(Digest::of(&whole[..cut]) != Digest::of(&whole));
        }
    }
}
