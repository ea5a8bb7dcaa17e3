//! A scan of a map that people wrote first, in their own words.

use serde_json::{Value, json};

use crate::support::maps::{bundle, items, node};
use crate::support::{Repo, assert_has, each};

const PAGE: &str = "export default function Page() {}";

/// A Next.js app with these routes, and a map with these nodes.
pub(super) fn app(routes: &[&str], nodes: impl IntoIterator<Item = Value>, edges: &[&str]) -> Repo {
    let repo = Repo::holding(&bundle(nodes, edges));
    repo.write("web/package.json", r#"{"dependencies": {"next": "15"}}"#);
    for route in routes {
        match route.split_once(' ') {
            None => repo.write(&format!("web/app{route}/page.tsx"), PAGE),
            Some((methods, path)) => {
                let handlers =
                    methods.split('/').map(|it| format!("export function {it}() {{}}\n"));
                repo.write(&format!("web/app{path}/route.ts"), String::from_iter(handlers));
            }
        }
    }
    repo
}

pub(super) fn titled(id: &str, title: &str) -> Value {
    node(id, json!({"title": title, "platforms": ["web"]}))
}

pub(super) fn described(id: &str, title: &str, description: &str) -> Value {
    node(id, json!({"title": title, "description": description, "platforms": ["web"]}))
}

/// Syncs, and asserts that a second run changes nothing.
#[track_caller]
pub(super) fn sync(repo: &Repo) -> Value {
    let mut server = repo.serve();
    let result = server.call("sync_map", json!({"create": true}));
    let stored = (repo.bundle(), repo.journal());
    let again = server.call("sync_map", json!({"create": true}));
    assert_eq!((repo.bundle(), repo.journal()), stored);
    assert_eq!(again["undecided"], result["undecided"]);
    server.assert_valid();
    result
}

pub(super) fn names(repo: &Repo, id: &str) -> Value {
    repo.stored_node(id)["metadata"]["code_names"].clone()
}

fn add_native_screens(repo: &Repo, name: &str) {
    let swift =
        format!("import SwiftUI\nstruct {name}: View {{ var body: some View {{ Text(\"\") }} }}");
    repo.write("ios/Package.swift", "let package = Package(name: \"App\")");
    repo.write(&format!("ios/Sources/{name}.swift"), swift);
    let kotlin =
        format!("import androidx.compose.runtime.Composable\n@Composable\nfun {name}() {{}}");
    repo.write("android/build.gradle", "implementation 'androidx.compose.ui:ui'");
    repo.write(&format!("android/src/{name}.kt"), kotlin);
}

#[test]
fn a_title_in_other_words_finds_its_item_and_nothing_that_people_wrote_changes() {
    let expected = [
        ("V-1", "Sign in", "/login"),
        ("V-2", "Invoice details", "/invoices/{id}"),
        ("V-3", "My invoices", "/invoices"),
        ("V-4", "Preferences", "/settings"),
        ("API-1", "Add an invoice", "POST /api/invoices"),
        ("API-2", "List invoices", "GET /api/invoices"),
        ("API-3", "Remove an invoice", "DELETE /api/invoices/{id}"),
        ("API-4", "GET /invoices/:number", "GET /api/invoices/{id}"),
        ("DM-1", "Category", "categories"),
    ];
    let routes = [
        "/login",
        "/invoices",
        "/invoices/[id]",
        "/settings",
        "/help",
        "GET/POST /api/invoices",
        "GET/DELETE /api/invoices/[id]",
    ];
    let repo = app(
        &routes,
        expected.map(|(id, title, _)| described(id, title, "Ours.")),
        &["V-1 calls API-1"],
    );
    repo.write(
        "schema.sql",
        "create table categories (id int); create table invoices_to_categories (id int);",
    );
    let before = repo.bundle();

    let result = sync(&repo);

    assert_eq!(
        [&result["linked"], &result["created"], &result["undecided_count"]],
        [9, 2, 0],
        "{result}"
    );
    for (id, _, name) in expected {
        assert_eq!(names(&repo, id), json!([name]));
    }
    for old in items(&before["nodes"]) {
        let mut new = repo.stored_node(old["id"].as_str().unwrap());
        new.as_object_mut().unwrap().shift_remove("metadata");
        assert_eq!(new, *old);
    }
    assert_eq!(repo.bundle()["edges"], before["edges"]);
}

#[test]
fn a_route_or_a_file_in_a_nodes_texts_or_links_finds_its_item() {
    let noted = |id, metadata: Value| node(id, json!({"metadata": metadata}));
    let url = "https://example.com/shop/blob/main/web/app/two/page.tsx#L1";
    let nodes = [
        described("V-a", "Lobby", "Where guests arrive, at `/one`."),
        noted("V-b", json!({"refs": [{"id": "code", "type": "url", "url": url}]})),
        noted("V-c", json!({"platformNotes": {"web": "See three/page.tsx."}})),
        noted("V-d", json!({"code_paths": ["web/app/four"]})),
        titled("API-a", "GET/POST /five"),
    ];
    let repo = app(&["/one", "/two", "/three", "/four", "GET/POST/DELETE /api/five"], nodes, &[]);
    assert_eq!(sync(&repo)["sample"], json!(["API-delete-api-five"]));
    assert_eq!(
        json!(["V-a", "V-b", "V-c", "V-d", "API-a"].map(|id| names(&repo, id))),
        json!([["/one"], ["/two"], ["/three"], ["/four"], ["GET /api/five", "POST /api/five"]])
    );
}

#[test]
fn a_screen_that_calls_the_same_three_endpoints_is_that_screen() {
    let endpoints =
        ["a", "b", "c"].map(|it| titled(&format!("API-{it}"), &format!("GET /api/{it}")));
    let nodes = endpoints.into_iter().chain([titled("V-x", "Cockpit")]);
    let edges = ["V-x calls API-a", "V-x calls API-b", "V-x calls API-c"];
    let repo = app(&["GET /api/a", "GET /api/b", "GET /api/c"], nodes, &edges);
    let page = |calls: &str| format!("export default function Page() {{ {calls} }}");
    repo.write("web/app/one/page.tsx", page("fetch('/api/a');"));
    repo.write("web/app/two/page.tsx", page("fetch('/api/a'); fetch('/api/b'); fetch('/api/c');"));
    assert_eq!(sync(&repo)["sample"], json!(["V-one"]));
    assert_eq!(names(&repo, "V-x"), json!(["/two"]));
}

#[test]
fn a_doubtful_item_gets_no_node_until_one_of_its_changes_is_sent() {
    let repo =
        app(&["/sales/report", "/stock/report"], [titled("V-report", "Monthly report")], &[]);
    let result = sync(&repo);
    assert_eq!([&result["created"], &result["linked"], &result["undecided_count"]], [0, 0, 2]);
    let [sales, stock] = items(&result["undecided"]) else { panic!("{result}") };
    assert_eq!(each(&sales["candidates"], "node_id"), ["V-report"]);

    let mut server = repo.serve();
    let scan = server.call("scan_code", json!({}));
    assert_eq!((&scan["items"], &scan["undecided"]), (&json!([]), &result["undecided"]));
    assert_eq!(server.check("")["unmapped"][0]["candidates"], sales["candidates"]);
    assert_has(
        &repo.printed(0, &["scan"]),
        "if it is \"Monthly report\":\n    arkaik-mcp call update_node",
    );
    assert_has(&repo.printed(1, &["check"]), "if it is V-report:");

    server.call(
        "apply_changes",
        json!({"changes": [sales["candidates"][0]["change"], stock["if_new"]]}),
    );
    server.assert_quiet("");
    assert_eq!(each(&repo.bundle()["nodes"], "id"), ["V-report", "V-stock-report"]);
}

#[test]
fn a_title_that_says_something_else_is_never_linked_unasked() {
    let nodes = [
        titled("V-1", "Create collection"),
        titled("V-2", "New list"),
        titled("API-1", "Refresh the archive"),
        titled("API-2", "GET /teams/{id}/reports"),
        titled("DM-1", "karma_events"),
    ];
    let repo =
        app(&["/boards/create", "/lists/[id]", "GET /api/archive", "GET /api/reports"], nodes, &[]);
    repo.write("schema.sql", "create table events (id int);");
    let result = sync(&repo);
    assert_eq!([&result["linked"], &result["followed"]], [0, 0], "{}", repo.bundle());
}

#[test]
fn one_screen_on_three_platforms_is_one_view() {
    let repo = app(&["/orders", "/orders/[id]"], [], &[]);
    add_native_screens(&repo, "OrderListScreen");
    assert_eq!(sync(&repo)["sample"], json!(["V-orders", "V-order-detail"]));
    let view = repo.serve().call("get_node", json!({"node_id": "V-orders"}));
    assert_eq!(items(&view["code"]).len(), 3, "{view}");
    assert_eq!(items(&view["node"]["platforms"]).len(), 3);
    assert_eq!(repo.stored_node("V-order-detail")["platforms"], json!(["web"]));
}

#[test]
fn a_live_view_that_gains_a_platform_is_not_yet_live_there() {
    let repo = app(&["/login"], [titled("V-door", "Sign in")], &[]);
    sync(&repo);
    add_native_screens(&repo, "LoginScreen");
    assert_eq!(sync(&repo)["created"], 0);
    let view = repo.stored_node("V-door");
    assert_eq!(
        (&view["status"], &view["metadata"]["platformStatuses"]),
        (&json!("live"), &json!({"android": "development", "ios": "development"}))
    );
}

#[test]
fn of_two_views_with_one_title_a_screen_goes_to_that_of_its_platform_and_its_product() {
    let view = |id, platform, product| {
        node(
            id,
            json!({"title": "Settings", "platforms": [platform], "metadata": {"product": product}}),
        )
    };
    let nodes =
        [view("V-a", "ios", "shop"), view("V-b", "web", "shop"), view("V-c", "web", "admin")];
    let repo = app(&["/settings"], nodes, &[]);
    repo.write("admin/package.json", repo.read("web/package.json"));
    repo.write("admin/app/settings/page.tsx", PAGE);
    repo.write("admin/app/audit/page.tsx", PAGE);
    repo.edit(|map| {
        let product = |id| json!({"id": id, "title": id, "platforms": ["web", "ios"]});
        map["project"]["metadata"] = json!({"products": [product("shop"), product("admin")]});
    });
    sync(&repo);
    let paths =
        ["V-a", "V-b", "V-c"].map(|id| repo.stored_node(id)["metadata"]["code_paths"].clone());
    assert_eq!(
        json!(paths),
        json!([null, ["web/app/settings/page.tsx"], ["admin/app/settings/page.tsx"]])
    );
    assert_eq!(repo.stored_node("V-audit")["metadata"]["product"], "admin");
}

#[test]
fn a_view_keeps_to_the_web_when_its_screen_is_there_alone() {
    let native = node("V-phone", json!({"title": "Settings", "platforms": ["ios"]}));
    let repo = app(&["/settings", "/help"], [native, titled("V-site", "Preferences")], &[]);
    sync(&repo);
    assert_eq!(
        (names(&repo, "V-phone"), names(&repo, "V-site")),
        (Value::Null, json!(["/settings"]))
    );
    assert_eq!(repo.stored_node("V-help")["platforms"], json!(["web"]));
}

#[test]
fn a_post_beside_one_that_creates_is_a_listing() {
    let nodes = [titled("API-add", "Create a space"), titled("API-all", "List spaces")];
    let repo = app(&["POST /api/spaces", "POST /api/spaces/create"], nodes, &[]);
    sync(&repo);
    assert_eq!(names(&repo, "API-add"), json!(["POST /api/spaces/create"]));
    assert_eq!(names(&repo, "API-all"), json!(["POST /api/spaces"]));
}

#[test]
fn an_endpoint_that_only_passes_requests_on_joins_the_node_of_its_target() {
    let repo = app(&["GET /api/stock/lamps"], [titled("API-lamps", "List lamps")], &[]);
    let proxy = "export const GET = () => fetch(`${process.env.ORIGIN}/api/stock/lamps`);";
    repo.write("web/app/api/shop/lamps/route.ts", proxy);
    sync(&repo);
    assert_eq!(items(&names(&repo, "API-lamps")).len(), 2);
}
