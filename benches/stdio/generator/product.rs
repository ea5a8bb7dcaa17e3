//! A realistic product. It grows by areas, so a larger map has the same proportions.

use serde_json::{Value, json};

use super::{Kind, Map, PLATFORMS, PRODUCTS, prose};

const VALUES: [&str; 5] =
    ["saves-time", "simplifies", "reduces-risk", "informs", "reduces-anxiety"];

impl Map {
    /// Size 1 is 450 nodes, about 1,000 edges, 900 events and 800 KB.
    pub fn product(size: usize) -> Self {
        Self::with_areas(10 * size)
    }

    pub(super) fn with_areas(count: usize) -> Self {
        let mut map = Self::empty();
        for product in PRODUCTS.iter().cycle().take(count) {
            map.area(product);
        }
        map
    }

    /// 45 nodes and a release. Some edges reach older areas, so the graph is one connected whole.
    fn area(&mut self, product: &str) {
        let way_in = (self.count(Kind::View) > 0).then(|| self.any(Kind::View));
        let models = [(); 5].map(|()| self.feature(Kind::Model, Value::Null));
        let endpoints = [0, 1, 2, 3, 4, 0].map(|i| self.endpoint(&models[i]));
        let views: [_; 9] = std::array::from_fn(|i| {
            self.view(product, &endpoints[i % 6], [&models[i % 5], &models[(i + 1) % 5]])
        });
        let mut flows: Vec<String> = Vec::new();
        for steps in views.windows(3).take(6) {
            let inner = flows.last().filter(|_| flows.len() % 2 == 1).cloned();
            flows.push(self.flow(product, steps, inner));
        }
        let acceptances: [_; 16] = std::array::from_fn(|i| {
            self.acceptance(&views[i % 9], flows.get(i).map(String::as_str))
        });
        for i in 0..3 {
            self.decision(&acceptances[i], [&flows[i], &models[i]]);
        }
        let way_in = way_in.unwrap_or_else(|| views[8].clone());
        self.journaled_edge(&way_in, "composes", &flows[5]);
        // Like an account, the oldest model is used from everywhere.
        let core = self.id(Kind::Model, 0).to_owned();
        self.edge(&endpoints[1], "queries", &core);

        for shipped in acceptances.chunks(2) {
            self.deliverable(shipped);
        }
        self.release(None);
        let (event_type, serial) = (self.pick(&["idea.proposed", "request.filed"]), self.releases);
        let title = prose::title(&mut self.rng, serial);
        let description = prose::text(&mut self.rng, 60..200);
        self.event(event_type, json!({"title": title, "description": description}));
    }

    /// A node, with the status changes that brought it to where it is.
    fn feature(&mut self, kind: Kind, metadata: Value) -> String {
        let history: &[&str] = match self.rng.usize(..10) {
            0 => &["idea"],
            1 => &["idea", "backlog", "development"],
            2 => &["backlog", "development", "live"],
            3..=5 => &["development", "live"],
            _ => &["live"],
        };
        let title = prose::title(&mut self.rng, self.nodes.len());
        let id = self.node(kind, &title, history[history.len() - 1], metadata);
        for step in history.windows(2) {
            self.event(
                "node.status_changed",
                json!({"node_id": id, "from": step[0], "to": step[1]}),
            );
        }
        id
    }

    fn endpoint(&mut self, model: &str) -> String {
        let (id, shared) = (self.feature(Kind::Endpoint, Value::Null), self.any(Kind::Model));
        self.edge(&id, "queries", model);
        self.edge(&id, "queries", &shared);
        id
    }

    fn view(&mut self, product: &str, endpoint: &str, models: [&str; 2]) -> String {
        let mut metadata = json!({"product": product});
        if self.rng.usize(..12) == 0 {
            metadata["blocked_by"] = prose::text(&mut self.rng, 20..60).into();
        }
        if self.rng.usize(..3) == 0 {
            let url = format!("https://example.com/bazaar/design/{}", self.nodes.len());
            metadata["refs"] = json!([{"id": "design", "type": "url", "url": url}]);
        }
        let (id, shared) = (self.feature(Kind::View, metadata), self.any(Kind::Endpoint));
        self.edge(&id, "calls", endpoint);
        self.edge(&id, "calls", &shared);
        for model in models {
            let edge = self.edge(&id, "displays", model);
            self.removable_edges.push(edge);
        }
        id
    }

    /// Plays three views, some of them in branches, and then perhaps another flow.
    fn flow(&mut self, product: &str, views: &[String], inner: Option<String>) -> String {
        let [first, second, third] =
            [0, 1, 2].map(|i| json!({"type": "view", "view_id": views[i]}));
        let label = prose::text(&mut self.rng, 15..40);
        let mut entries = match self.rng.usize(..4) {
            0 => vec![
                first,
                json!({"type": "condition", "label": label, "if_true": [second], "if_false": [third]}),
            ],
            1 => {
                let cases = [("New", second), ("Known", third)]
                    .map(|(label, entry)| json!({"label": label, "entries": [entry]}));
                vec![first, json!({"type": "junction", "label": label, "cases": cases})]
            }
            _ => vec![first, second, third],
        };
        entries.extend(inner.iter().map(|id| json!({"type": "flow", "flow_id": id})));
        let id =
            self.feature(Kind::Flow, json!({"product": product, "playlist": {"entries": entries}}));
        for step in views.iter().chain(&inner) {
            self.edge(&id, "composes", step);
        }
        id
    }

    fn acceptance(&mut self, view: &str, flow: Option<&str>) -> String {
        let [given, when, then] = [(); 3].map(|()| prose::text(&mut self.rng, 30..80));
        let mut metadata = json!({
            "gherkin": format!("Given {given}\nWhen {when}\nThen {then}"),
            "values": [self.pick(&VALUES), "quality"],
        });
        if self.rng.usize(..4) == 0 {
            metadata["platformStatuses"][self.pick(&PLATFORMS)] = "development".into();
        }
        let id = self.feature(Kind::Acceptance, metadata);
        for covered in [view].into_iter().chain(flow) {
            self.edge(&id, "covers", covered);
        }
        id
    }

    fn decision(&mut self, acceptance: &str, impacted: [&str; 2]) {
        let metadata = json!({
            "context": prose::text(&mut self.rng, 150..500),
            "consequences": prose::text(&mut self.rng, 150..500),
            "decided_at": self.clock.strftime("%F").to_string(),
            "decision_status": "enacted",
        });
        let title = prose::title(&mut self.rng, self.nodes.len());
        let id = self.node(Kind::Decision, &title, "live", metadata);
        self.event(
            "decision.status_changed",
            json!({"node_id": id, "from": "proposed", "to": "enacted"}),
        );
        self.journaled_edge(&id, "generates", acceptance);
        for target in impacted {
            self.edge(&id, "impacts", target);
        }
    }

    pub(super) fn deliverable(&mut self, node_ids: &[String]) {
        let serial = self.journal.len();
        let payload = json!({
            "deliverable_id": format!("pr-{serial}"),
            "title": prose::title(&mut self.rng, serial),
            "summary": prose::text(&mut self.rng, 60..240),
            "url": format!("https://example.com/bazaar/pull/{serial}"),
            "node_ids": node_ids,
        });
        self.event("deliverable.shipped", payload);
    }

    /// The `n`th release is version `1.n.0`, from 1.
    pub(super) fn release(&mut self, platform: Option<&str>) {
        self.releases += 1;
        let notes = prose::text(&mut self.rng, 60..240);
        let mut payload = json!({"version": format!("1.{}.0", self.releases), "notes": notes});
        if let Some(platform) = platform {
            payload["platform"] = platform.into();
        }
        self.event("release.tagged", payload);
    }
}
