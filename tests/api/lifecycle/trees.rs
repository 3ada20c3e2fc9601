//! Random trees of delegations, made while the library changes.

use std::collections::BTreeSet;

use futures_util::future::join_all;

use super::ask;
use crate::support::*;

const SKILLS: [&str; 5] = ["alpha", "beta", "gamma", "delta", "manual"];
const SERVERS: [&str; 2] = ["github", "jira"];
const TOOLS: [&str; 3] = ["read", "shell", "write"];
const AGENTS: [&str; 3] = ["one", "two", "three"];
const STEPS: usize = 120;

#[tokio::test]
async fn no_child_holds_what_its_parent_lacks() {
    let seen: Vec<_> = join_all([1, 2, 3].map(play)).await.into_iter().flatten().collect();
    for kind in ["skills", "agent", "all", "refused", "grandchild"] {
        let count = seen.iter().filter(|one| **one == kind).count();
        assert!(count >= 5, "the random trees gave only {count} cases of: {kind}");
    }
}

/// Returns a word for each kind of case that was met.
async fn play(seed: u64) -> Vec<&'static str> {
    let (app, mut dice) = (TestApp::new().await, Dice::new(seed));
    let (mut made, mut seen) = (Vec::<Delegated>::new(), Vec::new());
    push(&app, &mut dice, 0).await;
    for step in 1..=STEPS {
        match dice.below(8) {
            0 => push(&app, &mut dice, step).await,
            1 | 2 => define(&app, &mut dice).await,
            _ if made.is_empty() || dice.one_in(6) => made.extend(root(&app, &mut dice).await),
            _ => {
                let parent = &made[dice.below(made.len())];
                let (kind, caller, assignment) = match dice.below(5) {
                    0 => ("all", &parent.worker, json!({})),
                    1 | 2 => ("skills", &parent.worker, json!({ "skills": dice.some(&SKILLS, 3) })),
                    _ => ("agent", &parent.admin, json!({ "agent": dice.pick(&AGENTS) })),
                };
                let (reply, held) = (ask(caller, assignment.clone()).await, holdings(parent).await);
                let asked = assignment["skills"].as_array().into_iter().flatten();
                let asked = BTreeSet::from_iter(asked.map(|name| format!("name {}", text(name))));
                if reply.status != 201 {
                    reply.refused(422, "preflight_failed");
                    assert!(kind == "agent" || !asked.is_subset(&held), "{}", reply.text());
                    seen.push("refused");
                    continue;
                }
                let child = app.admin.delegated(&reply.expect(201)["delegations"][0]);
                let given = holdings(&child).await;
                assert!(given.is_subset(&held), "seed {seed}: {given:?} is not within {held:?}");
                assert!(asked.is_subset(&given) && (kind != "all" || given == held));
                seen.push(kind);
                seen.extend(parent.reply["parentId"].as_str().map(|_| "grandchild"));
                made.push(child);
            }
        }
    }
    seen
}

/// All that a worker can have, as its own token reads it.
async fn holdings(job: &Delegated) -> BTreeSet<String> {
    let manifest = job.worker.get("manifest").await.expect(200);
    let profile = job.worker.get("profile").await.expect(200);
    let mut held = BTreeSet::new();
    for skill in ["skills", "onDemand"].iter().flat_map(|list| manifest[list].as_array().unwrap()) {
        held.insert(format!("name {}", text(&skill["name"])));
        held.insert(format!(
            "{} at {} for {}",
            skill["name"], skill["revision"], skill["invocation"]
        ));
    }
    held.extend(each(&profile["mcpServers"], "id").iter().map(|id| format!("server {id}")));
    let tools = |list: &str| profile["tools"][list].as_array().unwrap().clone();
    let allowed =
        TOOLS.map(|tool| json!(tool)).into_iter().filter(|it| !tools("denied").contains(it));
    held.extend(allowed.chain(tools("required")).map(|tool| format!("tool {tool}")));
    held
}

async fn push(app: &TestApp, dice: &mut Dice, step: usize) {
    let gate = dice.pick(&["disable-model-invocation: true", "user-invocable: false"]);
    let kept = SKILLS[..4].iter().filter(|_| !dice.one_in(8));
    let files = Files::default().gated("manual", gate);
    let files = kept.fold(files, |files, name| files.skill(name, &format!("As of step {step}.")));
    app.admin.upload("kit", "force=true", &files).await.success();
}

async fn define(app: &TestApp, dice: &mut Dice) {
    let names = dice.some(&SKILLS, 2).into_iter();
    let grants = names.map(|id| json!({ "type": "skill", "id": id, "onDemand": dice.one_in(3) }));
    let (grants, tools) = (Value::from_iter(grants), dice.some(&TOOLS, 3));
    let (required, denied) = tools.split_at(dice.below(tools.len() + 1));
    let agent = json!({
        "skills": grants,
        "mcpServers": Value::from_iter(dice.some(&SERVERS, 3).iter().map(|id| json!({ "id": id }))),
        "tools": { "required": required, "denied": denied },
    });
    app.admin.put(&format!("agents/{}", dice.pick(&AGENTS)), agent).await.success();
}

/// `None` if the agent does not resolve now.
async fn root(app: &TestApp, dice: &mut Dice) -> Option<Delegated> {
    let assignment = json!({
        "agent": dice.pick(&AGENTS),
        "maxChildren": 1000,
        "allowUserInvocation": dice.one_in(2),
    });
    let request = json!({ "availableMcpServers": SERVERS, "assignments": [assignment] });
    let reply = app.admin.post("delegations", request).await;
    (reply.status != 422).then(|| app.admin.delegated(&reply.expect(201)["delegations"][0]))
}
