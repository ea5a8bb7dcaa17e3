//! `report` for a hosted project.

use super::{Hosted, run};
use crate::support::assert_has;

#[test]
fn a_hosted_project_gives_a_report_with_its_history() {
    let (succeeded, page) = run(&mut Hosted::example().command(&["report", "-o", "-"]));
    assert!(succeeded, "{page}");
    for part in ["\"id\":\"V-wallet\"", "view:history/1.1.0", "No audit was uploaded"] {
        assert_has(&page, part);
    }
}
