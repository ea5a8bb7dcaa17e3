//! Tests that the source skips, or expects to fail.

use serde_json::json;

use super::{checked, product, unproven, xml};
use crate::support::maps::items;

/// The path and the text of a file with this code, in a folder of its own.
fn file(kind: &str, at: usize, code: &str) -> (String, String) {
    let (path, text) = match kind {
        "js" => ("a.test.js", code.to_owned()),
        "pw" => ("a.spec.ts", format!("import '@playwright/test';\n{code}")),
        "go" => {
            ("a_test.go", format!("package a\nfunc Test_AC_gift(t *testing.T) {{\n{code}\n}}\n"))
        }
        "php" => {
            ("ATest.php", format!("<?php class ATest {{ function test_AC_gift() {{ {code} }} }}"))
        }
        "rb" => ("a_spec.rb", format!("describe 'Gifts' do\n{code}\nend\n")),
        "py" => ("test_a.py", format!("{code}\ndef test_AC_gift(): pass\n")),
        _ => {
            ("ATests.swift", format!("class A {{\nfunc test_AC_gift() throws {{\n{code}\n}}\n}}\n"))
        }
    };
    (format!("{at}/{path}"), text)
}

#[test]
fn a_test_is_skipped_only_if_it_never_runs() {
    let skipped = [
        ("js", "it('AC-gift', {timeout: 1, skip: true}, () => {});"),
        ("js", "describe('AC-gift', { skip: 'why' }, () => { it('x', () => {}); });"),
        ("js", "it('AC-gift');"),
        ("js", "it('AC-gift', function () { this.skip(); });"),
        ("js", "it.fails('AC-gift', () => {});"),
        ("js", "test.failing('AC-gift', () => {});"),
        ("pw", "test('AC-gift', async () => { test.skip(); });"),
        (
            "pw",
            "test.describe('x', () => { test.fixme(true, 'why'); test('AC-gift', () => {}); });",
        ),
        ("pw", "test.fail('AC-gift', async () => {});"),
        ("pw", "test('AC-gift', async () => { test.fail(); });"),
        ("go", "t.Parallel()\nt.Skip(\"flaky\")"),
        ("php", "$this->markTestSkipped('why');"),
        ("rb", "it 'AC-gift', skip: true do\nend"),
        ("rb", "it 'AC-gift', :skip do\nend"),
        ("rb", "it 'AC-gift'"),
        ("rb", "it 'AC-gift' do\n  skip 'why'\nend"),
        ("py", "pytestmark = pytest.mark.skip"),
        ("py", "pytestmark = [pytest.mark.slow, pytest.mark.skip(reason='why')]"),
        ("swift", "throw XCTSkip()"),
    ];
    let running = [
        ("js", "it('AC-gift', {skip: isWindows}, () => {});"),
        ("js", "it.each([1, {skip: true}])('AC-gift', () => {});"),
        ("js", "it('AC-gift', shared);"),
        ("pw", "test('AC-gift', async () => { test.skip(isMobile, 'why'); test.fail(isMac); });"),
        ("pw", "test.skip('x', () => {});\ntest.fail('y', () => {});\ntest('AC-gift', () => {});"),
        ("go", "if testing.Short() {\nt.Skip()\n}"),
        ("go", "if ok {\nreturn\n}\nt.Skip()"),
        ("php", "if ($slow) { $this->markTestSkipped(); }"),
        ("rb", "pending 'more'\nit('AC-gift') { skip 'why' if slow }"),
        ("rb", "it 'AC-gift', skip: false do\nend"),
        ("rb", "it_behaves_like 'AC-gift'"),
        ("py", "pytestmark = pytest.mark.skipif(SLOW, reason='why')"),
        ("py", "pytestmark = [pytest.mark.skipif(SLOW, reason='why')]"),
    ];
    let (repo, mut due) = (product(&["AC-gift"], &[]), Vec::new());
    let all = skipped.map(|it| (it, "skipped")).into_iter().chain(running.map(|it| (it, "linked")));
    for (((kind, code), state), at) in all.zip(10..) {
        let (path, text) = file(kind, at, code);
        repo.write(&path, text);
        due.push((path, code, state));
    }
    let read = repo.serve().call("get_node", json!({"node_id": "AC-gift"}));
    due.retain(|(path, _, state)| {
        !items(&read["tests"]).iter().any(|it| it["path"] == *path && it["state"] == *state)
    });
    assert!(due.is_empty(), "{due:#?}");
}

#[test]
fn a_test_that_is_expected_to_fail_proves_nothing_by_passing() {
    let repo = product(&["AC-gift"], &[("a.test.js", "it('AC-gift@web', () => {});")]);
    repo.git(&["init"]);
    repo.commit();
    repo.write("a.test.js", "it.fails('AC-gift@web', () => {});");
    repo.write("r.xml", xml(&[("a.test.js", "AC-gift@web", "")]));
    let check = checked(&repo, &["--base", "HEAD", "--results", "r.xml"]);
    assert_eq!(check["proof"]["web"], json!({"skipped": 1}));
    assert_eq!(unproven(&check), ["lost AC-gift web"]);
}
