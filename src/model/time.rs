//! Reading and writing timestamps.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

/// An ISO 8601 date or timestamp. Without an offset, it is in UTC.
pub fn instant(text: &str) -> Option<Timestamp> {
    text.parse().ok().or_else(|| as_utc(text))
}

/// The instant that a date and time without an offset is in UTC.
pub(crate) fn as_utc(text: &str) -> Option<Timestamp> {
    Offset::UTC.to_timestamp(text.parse::<DateTime>().ok()?).ok()
}

/// As in `2026-01-31T09:30:00.000Z`.
pub(crate) fn format(instant: Timestamp) -> String {
    format!("{instant:.3}")
}
