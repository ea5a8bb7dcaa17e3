//! What each quality document must look like for a grade derived from it to mean anything.
//!
//! Keys that no derivation reads are not looked at.

use crate::model::shape::Expected::{self, *};
use crate::model::shape::ExpectedKeys;
pub(super) use crate::model::shape::require;

const TEXTS: Expected = Optional(&List(&Text));
const CRITERIA: Expected = List(&Fields(&[
    ("id", Name),
    ("domain", Optional(&Name)),
    ("weight", Optional(&Amount)),
    ("applies_to", TEXTS),
    ("signals", TEXTS),
    ("level_anchors", Optional(&Table(&Text))),
    ("superseded_by", Optional(&Text)),
]));
const DOMAINS: Expected = Optional(&List(&Fields(&[("code", Name)])));
const CAP: Expected = Optional(&Grade);
const SCALES: Expected = Optional(&Fields(&[
    ("severity_buckets", Optional(&Table(&Bounds))),
    ("grades", Optional(&Table(&Amount))),
    ("caps", Optional(&Fields(&[("critical_open", CAP), ("high_open", CAP)]))),
]));

const SURFACE: Expected = Fields(&[("id", Name), ("platform", Optional(&Text))]);
const SCORE: Expected =
    Fields(&[("criterion_id", Name), ("surface", Name), ("level", Whole(0, 4))]);
const FINDING: Expected = Fields(&[
    ("id", Name),
    ("criterion_id", Name),
    ("surface", Name),
    // Other tools only warn of a number off the scale, and it still has a severity.
    ("impact", Amount),
    ("likelihood", Amount),
    ("status", Optional(&Text)),
    ("detail", Optional(&Text)),
]);
const ROWS: Expected = Optional(&List(&Optional(&Fields(&[]))));

pub(super) const PROFILE: ExpectedKeys =
    &[("surfaces", List(&SURFACE)), ("domain_weights", Optional(&Table(&Amount)))];
pub(super) const PACK: ExpectedKeys =
    &[("version", Name), ("domains", DOMAINS), ("criteria", CRITERIA), ("scales", SCALES)];
pub(super) const OVERLAY: ExpectedKeys =
    &[("domains", DOMAINS), ("criteria", Optional(&CRITERIA)), ("scales", SCALES)];
pub(super) const SCORES: ExpectedKeys = &[("assessments", List(&SCORE))];
pub(super) const FINDINGS: ExpectedKeys = &[("findings", List(&FINDING))];
/// Only the outline, without which the section would read as an audit that found nothing.
pub(super) const SECTION: ExpectedKeys = &[("assessments", ROWS), ("findings", ROWS)];
