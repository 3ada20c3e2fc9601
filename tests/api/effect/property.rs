//! Random changes to a random library. What each says of itself is held against real preflights.

use std::collections::{BTreeMap, BTreeSet};

use futures_util::future::join_all;

use super::effect_of;
use crate::support::*;

/// Each with its parent. Nothing is ever written to `idle`.
const WORKSPACES: [(&str, &str); 4] =
    [("default", ""), ("team", "default"), ("idle", "team"), ("squad", "idle")];
const AGENTS: [&str; 3] = ["base", "coder", "writer"];
const STAGES: [&str; 2] = ["build", "review"];
const SKILLS: [&str; 4] = ["alpha", "beta", "gamma", "delta"];
const PACKS: [&str; 3] = ["one", "two", "three"];
const STEPS: usize = 60;

/// A workspace, an agent, and a stage or none.
type Place = (&'static str, &'static str, Option<&'static str>);

#[derive(Clone)]
enum Preflight {
    NoAgent,
    NoStage,
    Fails,
    /// Its frozen capabilities.
    Passes(Value),
}

/// Every preflight that can be asked for.
struct Survey(BTreeMap<Place, Preflight>);

struct Write {
    workspace: &'static str,
    method: &'static str,
    /// Ends in `?` or `&`.
    path: String,
    body: Vec<u8>,
}

#[tokio::test]
async fn an_effect_is_the_difference_between_preflights_before_and_after() {
    let seen: Vec<_> = join_all([1, 2, 3].map(play)).await.into_iter().flatten().collect();
    for kind in ["broken", "added", "changed", "removed", "replaced", "stage", "squad", "gone"] {
        let count = seen.iter().filter(|one| *one == kind).count();
        assert!(count >= 3, "the random changes gave only {count} cases of: {kind}");
    }
}

/// Returns a word for each kind of case that was met.
async fn play(seed: u64) -> Vec<String> {
    let app = TestApp::new().await;
    for (name, parent) in &WORKSPACES[1..] {
        app.workspace(name, parent).await;
    }
    let (mut dice, mut seen) = (Dice::new(seed), Vec::new());
    for pack in PACKS {
        dice.upload("default", pack).send(&app, "force=true").await;
    }
    for agent in AGENTS {
        dice.agent("default", agent).send(&app, "").await;
    }
    for stage in STAGES {
        app.admin.put(&format!("capabilities/stages/{stage}"), json!({})).await.expect(201);
    }

    let mut before = Survey::of(&app).await;
    for step in 0..STEPS {
        let write = dice.write(&before);
        let about = format!("seed {seed}, step {step}: {} {}", write.method, write.path);
        let dry = write.send(&app, "dryRun=true").await;
        let real = write.send(&app, "force=true&withEffect=true").await;
        assert_eq!(dry.status == 200, real.status < 300, "{about}: {}", real.text());
        if dry.status != 200 {
            continue;
        }
        let (dry, real, after) = (dry.success(), real.success(), Survey::of(&app).await);
        assert_eq!(effect_of(&dry), effect_of(&real), "{about}");
        assert_eq!(told_broken(&real), broken(&before, &after), "{about}");
        assert_eq!(told_affected(&real), affected(&before, &after), "{about}");
        seen.extend(cases_in(&real));
        before = after;
    }
    seen
}

impl Survey {
    async fn of(app: &TestApp) -> Self {
        let mut places = Vec::new();
        for (workspace, _) in WORKSPACES {
            for stage in STAGES.into_iter().map(Some).chain([None]) {
                places.extend(AGENTS.map(|agent| (workspace, agent, stage)));
            }
        }
        let asked = places.into_iter().map(async |place| (place, preflight(app, place).await));
        Self(join_all(asked).await.into_iter().collect())
    }

    /// What a place is compared with after a change: for a new stage, no stage.
    fn baseline(&self, place @ (workspace, agent, _): Place) -> &Preflight {
        match &self.0[&place] {
            Preflight::NoStage => &self.0[&(workspace, agent, None)],
            preflight => preflight,
        }
    }
}

async fn preflight(app: &TestApp, (workspace, agent, stage): Place) -> Preflight {
    let caller = app.admin.in_workspace(workspace);
    let batch = json!({ "assignments": [{ "agent": agent, "stage": stage }] });
    let reply = caller.post("preflight", batch).await;
    if reply.status != 422 {
        return Preflight::Passes(reply.success()["assignments"][0].take());
    }
    match caller.get(&format!("agents/{agent}")).await.status {
        404 => Preflight::NoAgent,
        _ if reply.text().contains("stage_not_found") => Preflight::NoStage,
        _ => Preflight::Fails,
    }
}

fn label((workspace, agent, stage): Place) -> String {
    format!("{workspace} {agent} {}", stage.unwrap_or("-"))
}

fn label_in(item: &Value) -> String {
    let [workspace, agent, stage] =
        ["workspace", "agent", "stage"].map(|key| item[key].as_str().unwrap_or("-"));
    format!("{workspace} {agent} {stage}")
}

fn told_broken(reply: &Value) -> BTreeSet<String> {
    reply["brokenAgents"].as_array().unwrap().iter().map(label_in).collect()
}

fn told_affected(reply: &Value) -> BTreeMap<String, Value> {
    let listed = reply["affectedAgents"].as_array().unwrap();
    assert_eq!(reply["affectedAgentCount"], listed.len());
    let told = listed.iter().map(|one| {
        let [added, changed, removed, replaced, settings] =
            ["added", "changed", "removed", "replaced", "settings"].map(|key| &one[key]);
        (label_in(one), json!([added, changed, removed, replaced, !settings.is_null()]))
    });
    told.collect()
}

fn broken(before: &Survey, after: &Survey) -> BTreeSet<String> {
    let breaks = |place: &Place| {
        let both = (&before.0[place], &after.0[place]);
        matches!(both, (Preflight::Passes(_), Preflight::Fails | Preflight::NoStage))
    };
    let is_told_already =
        |&(workspace, agent, stage): &Place| stage.is_some() && breaks(&(workspace, agent, None));
    before
        .0
        .keys()
        .filter(|place| breaks(place) && !is_told_already(place))
        .copied()
        .map(label)
        .collect()
}

fn affected(before: &Survey, after: &Survey) -> BTreeMap<String, Value> {
    let differences: BTreeMap<_, _> = after
        .0
        .iter()
        .filter_map(|(place, now)| Some((*place, difference(before.baseline(*place), now)?)))
        .collect();
    let listed = differences.iter().filter(|&(&(workspace, agent, stage), own)| {
        let (_, parent) = WORKSPACES.into_iter().find(|(name, _)| *name == workspace).unwrap();
        let mut above = vec![(parent, agent, stage)];
        above.extend(stage.map(|_| (workspace, agent, None)));
        above.iter().all(|place| differences.get(place) != Some(own))
    });
    listed.map(|(place, difference)| (label(*place), difference.clone())).collect()
}

fn difference(before: &Preflight, after: &Preflight) -> Option<Value> {
    let nothing = json!({ "skills": [] });
    let (old, new) = match (before, after) {
        (Preflight::Passes(old), Preflight::Passes(new)) => (old, new),
        (_, Preflight::Passes(new)) => (&nothing, new),
        (Preflight::Passes(old), Preflight::NoAgent) => (old, &nothing),
        _ => return None,
    };
    let (mut added, mut changed, mut removed, mut replaced) = (vec![], vec![], vec![], vec![]);
    for name in BTreeSet::from(SKILLS) {
        let [old, new] = [old, new]
            .map(|side| side["skills"].as_array().unwrap().iter().find(|one| one["name"] == name));
        match (old, new) {
            (None, Some(_)) => added.push(name),
            (Some(_), None) => removed.push(name),
            (Some(old), Some(new)) if old["pack"] != new["pack"] => {
                replaced.push(json!({ "name": name, "from": old["pack"], "to": new["pack"] }));
            }
            (Some(old), Some(new))
                if ["revision", "onDemand"].iter().any(|key| old[key] != new[key]) =>
            {
                changed.push(name);
            }
            _ => {}
        }
    }
    let difference =
        json!([added, changed, removed, replaced, old["systemPrompt"] != new["systemPrompt"]]);
    (difference != json!([[], [], [], [], false])).then_some(difference)
}

fn cases_in(reply: &Value) -> BTreeSet<String> {
    let mut cases = BTreeSet::new();
    cases.extend(reply["brokenAgents"].get(0).map(|_| "broken"));
    cases.extend(reply["brokenAgents"].to_string().contains("stage_not_found").then_some("gone"));
    for one in reply["affectedAgents"].as_array().unwrap() {
        let lists = ["added", "changed", "removed", "replaced"];
        cases.extend(lists.into_iter().filter(|key| one[key].get(0).is_some()));
        cases.extend(one["stage"].as_str().map(|_| "stage"));
        cases.insert(text(&one["workspace"]));
    }
    cases.into_iter().map(str::to_owned).collect()
}

impl Write {
    fn new(workspace: &'static str, method: &'static str, path: String, body: Value) -> Self {
        let body = if body.is_null() { Vec::new() } else { body.to_string().into_bytes() };
        Self { workspace, method, path: path + "?", body }
    }

    async fn send(&self, app: &TestApp, options: &str) -> Reply {
        let path = format!("{}{options}", self.path);
        let caller = app.admin.in_workspace(self.workspace);
        caller.send_bytes(self.method, &path, self.body.clone()).await
    }
}

impl Dice {
    fn write(&mut self, now: &Survey) -> Write {
        let workspace = self.pick(&["default", "default", "team", "squad"]);
        let (pack, name, agent) = (self.pick(&PACKS), self.pick(&SKILLS), self.pick(&AGENTS));
        let shared = match self.one_in(3) {
            true => "capabilities/global".to_owned(),
            false => format!("capabilities/stages/{}", self.pick(&STAGES)),
        };
        let put = |path: String, body| Write::new(workspace, "PUT", path, body);
        let reason = json!({ "reason": "It is bad." });
        match self.below(17) {
            0..4 => self.upload(workspace, pack),
            4..7 => self.agent(workspace, agent),
            7 | 8 => {
                let patch = json!({ "rank": 100 * self.below(5), "enabled": !self.one_in(4) });
                Write::new(workspace, "PATCH", format!("packs/{pack}"), patch)
            }
            9 => put("bundles/kit".to_owned(), json!({ "skills": self.grants(false) })),
            10 => put(shared, json!({ "skills": self.grants(true) })),
            11 => Write {
                body: skill_md(name, self.pick(&["Custom.", "Other."])).into_bytes(),
                ..put(format!("skills/{name}"), Value::Null)
            },
            12 => match self.revision_in(now) {
                Some(revision) if !self.one_in(3) => {
                    put(format!("revocations/revisions/{revision}"), reason)
                }
                _ => put(format!("revocations/names/{name}"), reason),
            },
            13 => {
                let agents = json!({ agent: { "skills": self.grants(true) } });
                put("config".to_owned(), json!({ "agents": agents, "bundles": {} }))
            }
            14 => {
                let stages = json!({ self.pick(&STAGES): { "skills": self.grants(true) } });
                let config = json!({ "capabilities": { "stages": stages } });
                Write::new("default", "PUT", "config".to_owned(), config)
            }
            _ => {
                let mut paths = vec![
                    format!("packs/{pack}"),
                    format!("agents/{agent}"),
                    format!("skills/{name}"),
                    format!("revocations/names/{name}"),
                    "bundles/kit".to_owned(),
                    shared,
                ];
                let path = paths.swap_remove(self.below(paths.len()));
                Write::new(workspace, "DELETE", path, Value::Null)
            }
        }
    }

    fn upload(&mut self, workspace: &'static str, pack: &str) -> Write {
        let (mut files, certain) = (Files::default(), self.pick(&SKILLS));
        for name in SKILLS {
            if name == certain || !self.one_in(3) {
                let needs = format!("requires: {{skills: [{}]}}", self.pick(&SKILLS));
                files = match self.below(3) {
                    0 => files.gated(name, &needs),
                    _ => files.skill(name, &format!("Text {} of {pack}.", self.below(3))),
                };
            }
        }
        let rank = 150 + 100 * PACKS.iter().position(|one| *one == pack).unwrap();
        let path = format!("packs/{pack}/versions?rank={rank}&activate={}&", !self.one_in(6));
        Write { workspace, method: "POST", path, body: files.tar() }
    }

    fn agent(&mut self, workspace: &'static str, id: &str) -> Write {
        let mut agent = json!({ "skills": self.grants(true) });
        if id != "base" && self.one_in(2) {
            agent["extends"] = json!("base");
            agent["skillsRemove"] = json!([self.pick(&SKILLS)]);
        }
        if self.one_in(3) {
            agent["systemPrompt"] = json!(self.pick(&["Be brief.", "Be kind."]));
        }
        Write::new(workspace, "PUT", format!("agents/{id}"), agent)
    }

    fn grants(&mut self, may_use_bundle: bool) -> Vec<Value> {
        (0..=self.below(2)).map(|_| self.grant(may_use_bundle)).collect()
    }

    fn grant(&mut self, may_use_bundle: bool) -> Value {
        let (name, from) = (self.pick(&SKILLS), self.pick(&PACKS));
        let mut grant = match self.below(12) {
            0 if may_use_bundle => bundle("kit"),
            1 => json!({ "type": "skill", "id": name, "pack": from }),
            2 => pack(from),
            3 | 4 => json!({ "type": "library", "except": [name] }),
            _ => skill(name),
        };
        grant["onDemand"] = json!(self.one_in(4));
        grant["withRequired"] = json!(self.one_in(3));
        grant
    }

    /// One that some worker would get now.
    fn revision_in(&mut self, now: &Survey) -> Option<String> {
        let held = now.0.values().flat_map(|preflight| match preflight {
            Preflight::Passes(frozen) => each(&frozen["skills"], "revision"),
            _ => Vec::new(),
        });
        let held: Vec<_> = held.collect();
        (!held.is_empty()).then(|| self.pick(&held).to_owned())
    }
}
