//! Stored totals always give what a count of every delegation gives.

use super::*;

const DAYS: [&str; 6] = [
    "2020-01-30 00:00Z",
    "2020-01-31 23:59Z",
    "2020-02-01 00:00Z",
    "2020-02-15 12:00Z",
    "2020-03-01 06:00Z",
    "2020-03-01 18:00Z",
];
const QUERIES: [&str; 14] = [
    "",
    "groupBy=revision,pack",
    "groupBy=pack",
    "groupBy=version,day",
    "groupBy=agent,stage",
    "groupBy=day&agent=coder",
    "groupBy=person",
    "groupBy=day&skill=alpha",
    "groupBy=skill,agent",
    "groupBy=version&skill=alpha",
    "neverLoaded=true",
    "since=2020-01-31&until=2020-03-01T12:00:00Z",
    "since=2020-01-31T12:00:00Z&groupBy=agent",
    "until=2020-02-01&groupBy=pack",
];

struct Story {
    app: TestApp,
    browser: Browser,
    dice: Dice,
    jobs: Vec<Delegated>,
}

impl Story {
    /// Every delegation counts as old enough for the totals.
    async fn new() -> Self {
        let app = TestApp::new().await;
        app.sql(
            "CREATE OR REPLACE FUNCTION usage_horizon(moment timestamptz) RETURNS uuid
             LANGUAGE sql RETURN 'ffffffff-ffff-ffff-ffff-ffffffffffff'::uuid",
        )
        .await;
        app.admin.push("kit", &Files::skills(&["alpha", "beta"])).await;
        app.admin.push("shelf", &Files::skills(&["extra"])).await;
        app.admin.agent("coder", json!([pack("kit"), pack("shelf")])).await;
        app.admin.agent("writer", json!([skill("alpha")])).await;
        app.admin.put("capabilities/stages/review", json!({})).await.expect(201);
        app.workspace("team", "default").await;
        app.workspace("squad", "team").await;
        let browser = Browser::sign_in(&app, &app.admin).await;
        let story = Self { app, browser, dice: Dice::new(24), jobs: Vec::new() };
        story.run_job().await;
        story
    }

    async fn delegate(&mut self) {
        let Self { app, dice, .. } = self;
        let assignment = json!({
            "agent": dice.pick(&["coder", "writer"]),
            "stage": dice.pick(&[None, Some("review")]),
            "onBehalfOf": dice.pick(&[None, Some("ann"), Some("bo")]),
        });
        let workspace = app.admin.in_workspace(dice.pick(&["default", "team", "squad"]));
        let job = workspace.delegate_with(assignment).await;
        if !dice.one_in(4) {
            let (day, id) = (dice.pick(&DAYS), &job.id);
            app.sql(&format!("UPDATE delegations SET created_at = '{day}' WHERE id = '{id}'"))
                .await;
        }
        self.jobs.push(job);
    }

    /// One of each kind of write that usage depends on. Some are refused, and change nothing.
    async fn write(&mut self, kind: usize) {
        let position = self.dice.below(self.jobs.len());
        let (job, name) = (&self.jobs[position], self.dice.pick(&["alpha", "beta", "stray"]));
        let event = |kind, skills: &[&str], ok: bool, id: usize| {
            let event = json!({ "id": id.to_string(), "kind": kind, "skills": skills, "ok": ok });
            json!({ "events": [event] })
        };
        let (id, is_ok) = (self.dice.below(1 << 30), !self.dice.one_in(3));
        let log = Log::new(text(&job.reply["sessionId"]), 0);
        match kind {
            0 => job.worker.load(name).await,
            1 => job.worker.get("archive").await,
            2 => job.admin.post("activity/events", event("load", &[name], is_ok, id)).await,
            3 => job.admin.post("activity/events", event("search", &[], true, id)).await,
            4 => job.admin.send_log(log.tool("bash", json!({}), false).whole()).await,
            5 => job.admin.set_status(self.dice.pick(&["completed", "failed", "starting"])).await,
            6 => job.admin.put("outcome", json!({ "success": is_ok })).await,
            _ => {
                let job = self.jobs.swap_remove(position);
                job.admin.set_status("cancelled").await;
                job.admin.delete("").await
            }
        };
    }

    /// Afterwards it does not run by itself.
    async fn run_job(&self) {
        let is_idle = "jobs WHERE kind = 'total_usage' AND lease IS NULL AND run_at > now()";
        eventually(async || self.app.count(is_idle).await == 1).await;
        self.app.sql("UPDATE jobs SET run_at = now() WHERE kind = 'total_usage'").await;
        eventually(async || self.app.count(is_idle).await == 1).await;
        self.app.sql("UPDATE jobs SET run_at = '2999-01-01' WHERE kind = 'total_usage'").await;
        assert_eq!(self.app.count("usage_marks").await, 0);
    }

    async fn answers(&self, queries: &[&str]) -> Vec<String> {
        let mut answers = Vec::new();
        for query in queries {
            let rows = self.app.admin.items(&format!("usage?descendants=true&{query}")).await;
            answers.push(format!("{query}: {rows}"));
        }
        for page in ["default/usage?days=90", "team/usage?by=agent", "default/skills/alpha"] {
            answers.push(self.browser.get(&format!("/console/workspaces/{page}")).await.text());
        }
        answers
    }

    async fn check(&self, queries: &[&str]) {
        let with_totals = self.answers(queries).await;
        self.app
            .sql(
                "CREATE TABLE kept_totals AS TABLE usage_totals; DELETE FROM usage_totals;
                 CREATE TABLE kept_progress AS TABLE usage_progress; DELETE FROM usage_progress",
            )
            .await;
        let recounted = self.answers(queries).await;
        self.app
            .sql(
                "INSERT INTO usage_totals TABLE kept_totals; DROP TABLE kept_totals;
                 INSERT INTO usage_progress TABLE kept_progress; DROP TABLE kept_progress",
            )
            .await;
        with_totals.iter().zip(&recounted).for_each(|(ours, right)| assert_eq!(ours, right));
    }
}

#[tokio::test]
async fn totals_equal_a_recount_as_history_grows_and_changes() {
    let mut story = Story::new().await;
    for round in 0..3 {
        let edited = Files::skills(&["beta"]).skill("alpha", &format!("Edit {round}."));
        story.app.admin.push("kit", &edited).await;
        for step in 0..48 {
            if step % 4 == 0 {
                story.delegate().await;
                story.delegate().await;
            }
            story.write(step % 8).await;
        }
        story.check(&QUERIES).await;
        story.run_job().await;
        story.check(&QUERIES).await;
    }

    let expected = story.app.admin.items("usage?descendants=true").await;
    let restored = story.app.restored().await;
    assert_eq!(restored.count("usage_marks").await, 0);
    // Nothing but the totals could give this now.
    restored.sql("SET skillhold.is_restoring = 'on'; DELETE FROM tallies").await;
    assert_eq!(restored.admin.items("usage?descendants=true").await, expected);
}

#[tokio::test]
async fn each_kind_of_late_write_shows_at_once() {
    for kind in 0..8 {
        let mut story = Story::new().await;
        story.delegate().await;
        story.write(1).await;
        story.run_job().await;
        let before = story.answers(&["groupBy=agent"]).await.remove(0);
        story.write(kind).await;
        story.check(&["groupBy=agent", ""]).await;
        let is_marked = story.app.count("usage_marks").await > 0;
        assert!(is_marked || story.answers(&["groupBy=agent"]).await[0] == before, "{kind}");
    }
}

#[tokio::test]
async fn a_young_delegation_is_left_out_of_the_totals_and_marks_nothing() {
    let app = TestApp::new().await;
    app.admin.equip(&Files::skills(&["alpha"])).await;
    let job = app.admin.delegate("coder").await;
    job.worker.load("alpha").await.expect(200);
    job.admin.set_status("completed").await.expect(200);
    assert_eq!(app.count("usage_marks").await, 0);
    for (minutes, is_old) in [(59, 0), (61, 1)] {
        let horizon = format!("usage_horizon(now() + interval '{minutes} minutes')");
        assert_eq!(app.count(&format!("delegations WHERE id < {horizon}")).await, is_old);
    }
}

#[tokio::test]
async fn pages_over_many_workspaces_add_up_to_the_whole() {
    let app = TestApp::new().await;
    app.admin.equip(&Files::skills(&["alpha", "beta"])).await;
    let mut expected = Vec::new();
    for number in (10..22).rev() {
        let name = format!("team-{number}");
        let team = app.workspace(&name, "default").await;
        if number % 4 != 0 {
            team.delegate("coder").await;
            expected.splice(..0, [name.clone(), name]);
        }
    }
    let (mut found, mut cursor) = (Vec::new(), Some(String::new()));
    while let Some(more) = cursor {
        let page =
            app.admin.get(&format!("usage?descendants=true&limit=5{more}")).await.expect(200);
        found.extend(each(&page["items"], "workspace").into_iter().map(str::to_owned));
        cursor = page["nextCursor"].as_str().map(|next| format!("&cursor={next}"));
    }
    assert_eq!(found, expected);
}
