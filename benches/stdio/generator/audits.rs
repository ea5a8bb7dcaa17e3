//! The quality files of two finished audits, and their events.

use serde_json::{Value, json};

use super::{Kind, Map, prose};

const FRAMEWORK: &str = "0.1.0";
const SURFACES: [&str; 3] = ["web", "ios", "api"];
const DOMAINS: [&str; 11] =
    ["SEC", "PRV", "GDP", "SAF", "ARC", "TST", "PLT", "A11Y", "PRF", "REL", "AGT"];
/// Every built-in domain has at least this many.
const CRITERIA_PER_DOMAIN: usize = 7;

impl Map {
    /// Adds this many findings of 2–5 KB, a fifth of them to the older audit.
    pub fn audited(mut self, findings: usize) -> Self {
        let surfaces = SURFACES.map(|id| json!({"id": id, "title": id, "path": id}));
        self.quality_files.push(("profile.json".into(), json!({"surfaces": surfaces})));
        self.audit("2020-03", findings / 5);
        self.audit("2020-06", findings - findings / 5);
        self
    }

    fn audit(&mut self, audit: &str, findings: usize) {
        let (mut assessments, mut scores) = (Vec::new(), json!({}));
        for (domain, surface) in cells() {
            scores[surface][domain] = self.rng.u8(25..100).into();
            for n in 1..=CRITERIA_PER_DOMAIN {
                assessments.push(json!({
                    "criterion_id": format!("{domain}-{n:02}"), "surface": surface,
                    "level": self.rng.u8(1..=4), "evidence": prose::text(&mut self.rng, 100..400),
                    "audit_id": audit, "ts": format!("{:.3}", self.clock),
                }));
            }
        }
        let places = (1..).flat_map(|serial| cells().map(move |cell| (cell, serial)));
        let findings: Vec<Value> =
            places.take(findings).map(|(cell, serial)| self.finding(audit, cell, serial)).collect();

        let counts =
            json!({"critical": 0, "high": 0, "medium": findings.len(), "low": 0, "info": 0});
        self.event(
            "quality.audit.completed",
            json!({"audit_id": audit, "framework_version": FRAMEWORK, "scores": scores, "counts": counts}),
        );
        for (file, key, rows) in
            [("scores", "assessments", assessments), ("findings", "findings", findings)]
        {
            let content = json!({"audit_id": audit, key: rows, "framework_version": FRAMEWORK});
            self.quality_files.push((format!("audits/{audit}/{file}.json"), content));
        }
    }

    fn finding(&mut self, audit: &str, (domain, surface): (&str, &str), serial: usize) -> Value {
        let id = format!("F-{audit}-{domain}-{surface}-{serial:02}");
        let criterion = format!("{domain}-{:02}", self.rng.usize(1..=CRITERIA_PER_DOMAIN));
        let (title, node_ids) = (prose::text(&mut self.rng, 40..90), [self.any(Kind::View)]);
        self.event(
            "quality.finding.opened",
            json!({
                "finding_id": id, "criterion_id": criterion, "surface": surface,
                "severity": "medium", "priority": "P2", "title": title, "node_ids": node_ids,
            }),
        );
        let status = self.pick(&["open", "open", "open", "resolved"]);
        match status {
            "open" => self.open_findings.push(id.clone()),
            _ => self.event("quality.finding.resolved", json!({"finding_id": id})),
        }
        json!({
            "id": id, "criterion_id": criterion, "surface": surface, "title": title,
            "detail": prose::text(&mut self.rng, 700..2_000),
            "evidence": prose::text(&mut self.rng, 600..1_600),
            "impact": self.rng.u8(1..=5), "likelihood": self.rng.u8(1..=5),
            "cost": self.pick(&["S", "M", "L", "XL"]), "status": status,
            "remediation": prose::text(&mut self.rng, 300..900),
            "node_ids": node_ids,
        })
    }
}

fn cells() -> impl Iterator<Item = (&'static str, &'static str)> {
    DOMAINS.into_iter().flat_map(|domain| SURFACES.map(|surface| (domain, surface)))
}
