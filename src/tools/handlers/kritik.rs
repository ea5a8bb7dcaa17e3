//! The quality tools. The core's functions take and return just what their entries declare.

pub(crate) use crate::quality::criteria::get_criteria;
pub(crate) use crate::quality::findings::kritik_findings;
pub(crate) use crate::quality::issue::kritik_issue;
pub(crate) use crate::quality::matrix::kritik_matrix;
pub(crate) use crate::quality::profile::{get_profile, set_profile};
pub(crate) use crate::quality::regressions::kritik_regressions;
pub(crate) use crate::quality::score::kritik_score;
pub(crate) use crate::quality::signals::{kritik_signals, kritik_trip_signal};
pub(crate) use crate::quality::transitions::{
    kritik_accept_finding, kritik_open_finding, kritik_resolve_finding, update_finding,
};
pub(crate) use crate::quality::trend::kritik_trend;
