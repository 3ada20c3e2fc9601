//! `skillhold exec`, with shell scripts for workers. `tests/harnesses` runs the real harnesses.

use std::path::Path;
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process, kill_process_group, test_kill_process};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdout, Command};

use crate::support::*;

/// Starts two processes that ignore SIGTERM, of which one leaves its parent and its session.
const STUBBORN: &str = r#"
    trap '' TERM
    (setsid sleep 300 & echo $!)
    sleep 300 & echo $!
    echo "$SKILLHOLD_SKILLS"
    wait"#;

async fn scene() -> TestApp {
    let app = TestApp::new().await;
    app.admin.equip(&Files::skills(&["alpha", "beta"]).executable("alpha/run", "echo ran")).await;
    app
}

fn exec(app: &TestApp, flags: &str, script: &str) -> Command {
    let mut command = cli(app, format!("exec coder {flags}").trim_end());
    command.args(["--", "sh", "-c", script]);
    command
}

/// The newest delegation, with its statuses and the reason for the last.
async fn story(app: &TestApp) -> String {
    let id = app.admin.items("delegations?newestFirst=true").await[0]["id"].take();
    let history =
        app.admin.in_delegation(text(&id)).get("").await.expect(200)["statusHistory"].take();
    format!("{}: {}", each(&history, "status").join(" "), each(&history, "reason").pop().unwrap())
}

struct Running {
    child: Child,
    stdout: BufReader<ChildStdout>,
}

impl Running {
    /// In a group of its own, as a shell or a CI runner would start it.
    fn start(command: &mut Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.process_group(0).spawn().unwrap();
        Self { stdout: BufReader::new(child.stdout.take().unwrap()), child }
    }

    async fn line(&mut self) -> String {
        let mut line = String::new();
        self.stdout.read_line(&mut line).await.unwrap();
        line.trim_end().to_owned()
    }

    fn pid(&self) -> Pid {
        Pid::from_raw(self.child.id().unwrap() as i32).unwrap()
    }

    /// For `STUBBORN`: a check that its processes and its scratch folder are gone.
    async fn leftovers(&mut self) -> impl Fn() -> bool + use<> {
        let pids = [self.line().await, self.line().await];
        let pids = pids.map(|pid| Pid::from_raw(pid.parse().unwrap()).unwrap());
        let skills = self.line().await;
        let count = move || {
            let live = pids.iter().filter(|pid| test_kill_process(**pid).is_ok()).count();
            live + usize::from(Path::new(&skills).parent().unwrap().exists())
        };
        assert_eq!(count(), 3);
        move || count() == 0
    }

    async fn code(mut self) -> Option<i32> {
        self.child.wait().await.unwrap().code()
    }
}

#[tokio::test]
async fn the_command_gets_its_skills_its_own_token_and_the_standard_streams() {
    let app = scene().await;
    let script = format!(
        r#"cat; env | grep -E '^(SKILLHOLD|DATABASE_URL|KEPT)' | cut -d= -f1 | sort | xargs
           sh "$SKILLHOLD_SKILLS/alpha/run"
           {0} pull "$SKILLHOLD_DELEGATION" "$SKILLHOLD_SKILLS" --check >/dev/null && echo same
           {0} agent list 2>/dev/null || echo refused"#,
        env!("CARGO_BIN_EXE_skillhold")
    );
    let mut command = exec(&app, "--on-behalf-of ada", &script);
    command.envs(
        ["SKILLHOLD_ADMIN_TOKEN", "SKILLHOLD_JSON", "DATABASE_URL", "KEPT"].map(|n| (n, "1")),
    );
    let mut running = Running::start(&mut command);
    running.child.stdin.take().unwrap().write_all(b"typed\n").await.unwrap();
    let mut said = String::new();
    running.stdout.read_to_string(&mut said).await.unwrap();
    let variables = "KEPT SKILLHOLD_DELEGATION SKILLHOLD_SKILLS SKILLHOLD_TOKEN SKILLHOLD_URL";
    assert_eq!(said, format!("typed\n{variables}\nran\nsame\nrefused\n"));
    assert_eq!(running.code().await, Some(0));
    assert_eq!(story(&app).await, "starting active completed: -");
    let delegation = app.admin.items("delegations").await[0].take();
    assert_eq!(
        (&delegation["leaseSeconds"], &delegation["onBehalfOf"]),
        (&json!(60), &json!("ada"))
    );
}

#[tokio::test]
async fn the_exit_status_is_the_commands_and_sets_the_status() {
    let app = scene().await;
    let mut missing = cli(&app, "exec coder -- no-such-program");
    for (command, code) in [
        (&mut exec(&app, "", "exit 7"), 7),
        (&mut exec(&app, "", "kill -9 $$"), 137),
        (&mut missing, 127),
    ] {
        assert_eq!(Running::start(command).code().await, Some(code));
        assert_eq!(story(&app).await, format!("starting active failed: exit status {code}"));
    }
}

#[tokio::test]
async fn signals_pass_on_and_the_lease_is_kept() {
    let app = scene().await;
    let script = "for s in INT HUP USR1; do trap \"echo $s\" $s; done; trap 'exit 3' TERM
                  echo $SKILLHOLD_DELEGATION; while :; do sleep 0.1; done";
    let mut running = Running::start(&mut exec(&app, "--lease 9s", script));
    let job = app.admin.in_delegation(&running.line().await);
    let expiry = async || job.get("").await.expect(200)["leaseExpiresAt"].take();
    let first = expiry().await;
    eventually(async || text(&expiry().await) > text(&first)).await;
    for (signal, name) in [(Signal::INT, "INT"), (Signal::HUP, "HUP"), (Signal::USR1, "USR1")] {
        kill_process(running.pid(), signal).unwrap();
        assert_eq!(running.line().await, name);
    }
    kill_process(running.pid(), Signal::TERM).unwrap();
    assert_eq!(running.code().await, Some(3));
    assert_eq!(story(&app).await, "starting active failed: exit status 3");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn killing_it_leaves_a_lease_that_expires_and_no_process() {
    let app = scene().await;
    for kill in [kill_process, kill_process_group] {
        let mut running = Running::start(&mut exec(&app, "--lease 5s", STUBBORN));
        let is_clean = running.leftovers().await;
        kill(running.pid(), Signal::KILL).unwrap();
        eventually(async || is_clean()).await;
        eventually(async || story(&app).await == "starting active failed: lease_expired").await;
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn nothing_outlives_the_command_a_cancellation_or_the_supervisor() {
    let app = scene().await;
    let then = |ending: &str| STUBBORN.replace("wait", &format!("read go; {ending}"));
    let endings = [
        (then("exit 0"), 0, "completed: -"),
        (then("kill -9 $PPID; wait"), 137, "failed: exit status 137"),
        (then("wait"), 137, "cancelled: -"),
    ];
    for (script, code, status) in endings {
        let mut running = Running::start(&mut exec(&app, "", &script));
        let is_clean = running.leftovers().await;
        drop(running.child.stdin.take());
        if status.starts_with("cancelled") {
            app.admin.post("delegations/cancel", json!({ "agent": "coder" })).await.expect(200);
        }
        assert_eq!(running.code().await, Some(code));
        assert!(is_clean(), "{script}");
        assert_eq!(story(&app).await, format!("starting active {status}"));
    }
}

#[tokio::test]
async fn the_command_never_starts_with_less_than_its_worker_should_have() {
    let app = scene().await;
    let refused = async |words: &str, message: &str| {
        let output = run(cli(&app, &format!("--json exec {words}")).env("HOME", "/nowhere")).await;
        assert_eq!(output.stdout, "");
        output.fails_with(message);
    };
    refused("nobody -- echo ran", "preflight_failed").await;
    refused("coder coder -- echo ran", "name one agent").await;
    refused("coder --harness claude -- echo --bare", "`--bare`").await;
    refused("coder --harness claude -- echo --tools Bash,Read", "`--tools`").await;
    refused("coder --harness claude -- echo default --tools Read", "`--tools`").await;
    refused("coder --harness claude -- echo --disallowedTools Edit Skill", "`--disallowed").await;
    refused("coder --harness codex -- echo -cskills.config=[]", "`skills.config`").await;
    refused("coder --harness codex -- echo -c developer_instructions=x", "`developer_").await;
    refused("coder -- /opt/opencode run --pure", "`--pure`").await;
    assert_eq!(app.count("delegations").await, 0);

    let files = Files::skills(&["alpha"]).gated("deploy", "disable-model-invocation: true");
    app.admin.push("kit", &files).await;
    refused("coder --allow-user-invocation --harness claude -- echo ran", "`deploy`").await;
    assert_eq!(story(&app).await, "starting failed: the command could not be started");

    let denying = r#"coder --harness claude -- echo --settings {"permissions":{"deny":["Skill"]}}"#;
    refused(denying, "denies `Skill`").await;

    let plan = async |batch| app.admin.post("preflight", batch).await.expect(201)["planId"].take();
    let two = plan(json!({ "assignments": [{ "agent": "coder" }, { "agent": "coder" }] })).await;
    refused(&format!("--plan {} -- echo ran", text(&two)), "several workers").await;
    assert_eq!(story(&app).await, "starting cancelled: exec runs one worker");

    let once = "coder --idempotency-key once -- echo ran";
    let mut first = Running::start(&mut exec(&app, "--idempotency-key once", "echo ran; read go"));
    assert_eq!(first.line().await, "ran");
    refused(once, "`active`").await;
    first.child.stdin.take().unwrap().write_all(b"go\n").await.unwrap();
    assert_eq!(first.code().await, Some(0));
    refused(once, "`completed`").await;

    let one = plan(batch("coder")).await;
    app.admin.put("revocations/names/alpha", json!({ "reason": "Bad." })).await.expect(201);
    refused(&format!("--plan {} -- echo ran", text(&one)), "revoked").await;
}

#[tokio::test]
async fn a_harness_that_outlasts_its_token_has_an_incomplete_record() {
    let app = scene().await;
    let script = format!(
        "while {} delegation catalog mine; do sleep 0.2; done",
        env!("CARGO_BIN_EXE_skillhold")
    );
    for (flags, script, complete) in
        [("", "true", json!(null)), (" --token-ttl 8s", &script, json!(false))]
    {
        run(&mut exec(&app, &format!("--harness opencode{flags}"), script)).await.ok();
        assert_eq!(
            run(&mut cli(&app, "activity mine --json")).await.json()["reported"]["complete"],
            complete
        );
    }
}

#[tokio::test]
async fn mcp_leaves_the_catalog_out_for_a_host_that_has_it() {
    let app = scene().await;
    let job = app.admin.delegate("coder").await;
    let worker = job.worker.with_header("accept", "application/json, text/event-stream");
    for method in ["tools/list", "skills/list", "resources/list"] {
        let request = json!({ "jsonrpc": "2.0", "id": 1, "method": method });
        assert!(worker.post("/mcp", request.clone()).await.text().contains("alpha"), "{method}");
        let bare = worker.post("/mcp?catalog=false", request).await.expect(200)["result"].take();
        assert!(bare.is_object() && !bare.to_string().contains("alpha"), "{method}: {bare}");
    }
}
