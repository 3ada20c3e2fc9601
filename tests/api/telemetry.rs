//! The OTLP receiver. The events have the shapes that the real harnesses send.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use opentelemetry_proto::tonic::collector::logs::v1::ExportLogsServiceRequest;
use prost::Message;

use crate::support::*;

const JSON: &str = "application/json";
const PROTOBUF: &str = "application/x-protobuf";

#[derive(Message)]
struct Status {
    #[prost(int32, tag = "1")]
    code: i32,
    #[prost(string, tag = "2")]
    message: String,
}

/// A worker that has downloaded `alpha`, `beta` and `gamma`.
async fn scene() -> (TestApp, Delegated) {
    let app = TestApp::new().await;
    app.admin.equip(&Files::skills(&["alpha", "beta", "gamma"])).await;
    let job = app.admin.delegate("coder").await;
    assert_eq!(job.worker.get("plugin.zip").await.status, 200);
    (app, job)
}

fn attributes(fields: Value) -> Value {
    let typed = |value: &Value| match value {
        Value::String(_) => json!({ "stringValue": value }),
        Value::Number(_) => json!({ "intValue": value }),
        Value::Bool(_) => json!({ "boolValue": value }),
        typed => typed.clone(),
    };
    let fields = fields.as_object().unwrap().iter();
    fields.map(|(key, value)| json!({ "key": key, "value": typed(value) })).collect()
}

fn logs(service: &str, records: &[Value]) -> Value {
    let records = records.iter().map(|fields| {
        json!({
            "timeUnixNano": "1700000000000000000",
            "body": null,
            "traceId": "",
            "attributes": attributes(fields.clone()),
        })
    });
    json!({ "resourceLogs": [{
        "resource": { "attributes": attributes(json!({ "service.name": service })) },
        "scopeLogs": [{ "logRecords": records.collect::<Vec<_>>() }],
    }]})
}

fn activated(sequence: u32, name: &str, trigger: &str) -> Value {
    json!({
        "event.name": "skill_activated", "event.sequence": sequence, "session.id": "one",
        "skill.name": name, "invocation_trigger": trigger, "user.email": "secret@example.com",
    })
}

fn protobuf(request: &Value) -> Vec<u8> {
    serde_json::from_value::<ExportLogsServiceRequest>(request.clone()).unwrap().encode_to_vec()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

async fn send(caller: &Caller, signal: &str, media_type: &str, body: impl Into<Vec<u8>>) -> Reply {
    let caller = caller.with_header("content-type", media_type);
    caller.send_bytes("POST", &format!("otlp/v1/{signal}"), body.into()).await
}

async fn export(job: &Delegated, signal: &str, request: &Value) {
    assert_eq!(send(&job.worker, signal, JSON, request.to_string()).await.expect(200), json!({}));
}

/// Each reported event, as its kind, skill, path and invoker, and `!` if it failed. Sorted.
async fn reported(job: &Delegated) -> Vec<String> {
    let events = job.admin.items("activity/events?origin=reported").await;
    let lines = events.as_array().unwrap().iter().map(|event| {
        let words = ["kind", "skill", "path", "invoker"].map(|key| event[key].as_str());
        let line = words.into_iter().flatten().collect::<Vec<_>>().join(" ");
        line + if event["ok"] == true { "" } else { "!" }
    });
    let mut lines: Vec<_> = lines.collect();
    lines.sort();
    lines
}

async fn unused_and_unobserved(app: &TestApp) -> (Value, Value) {
    let mut row = app.admin.items("usage?skill=gamma").await[0].take();
    (row["unused"].take(), row["unobserved"].take())
}

#[tokio::test]
async fn skill_events_are_kept_once_in_any_encoding_and_nothing_else_is() {
    let (app, job) = scene().await;
    let request = logs(
        "claude-code",
        &[
            json!({ "event.name": "user_prompt", "prompt": "secret: skill_activated" }),
            activated(1, "skillhold:alpha", "claude-proactive"),
            activated(2, "alpha", "user-slash"),
            activated(3, "kit:beta", "nested-skill"),
            json!({ "event.name": "tool_result", "tool_input": "secret", "skill.name": "gamma" }),
        ],
    );
    export(&job, "logs", &request).await;
    let after_one = app.census().await;
    let packed = job.by_url().with_header("content-encoding", "gzip");
    let again = [
        send(&job.worker, "logs", PROTOBUF, protobuf(&request)).await,
        send(&packed, "logs", PROTOBUF, gzip(&protobuf(&request))).await,
    ];
    for reply in again {
        assert_eq!((reply.status, reply.header("content-type")), (200, PROTOBUF));
        assert!(reply.bytes.is_empty());
    }
    let packed_json = gzip(request.to_string().as_bytes());
    send(&packed, "logs", "Application/JSON; charset=utf-8", packed_json).await.expect(200);
    assert_eq!(app.census().await, after_one);

    assert_eq!(
        reported(&job).await,
        ["load alpha model", "load alpha user", "load kit:beta model"]
    );
    let activity = job.admin.get("activity").await.expect(200);
    // Under any prefix but ours, it is a plugin of the host's.
    assert_eq!(activity["outsideGrant"], json!(["kit:beta"]));
    assert_eq!(activity["unusedSkillNames"], json!(["beta", "gamma"]));
    assert_eq!(activity["reported"], json!({ "calls": 3, "failed": 0, "complete": null }));
    for (table, _) in after_one {
        let holding =
            format!("{table} t WHERE t::text LIKE '%secret@%' OR t::text LIKE '%secret:%'");
        assert_eq!(app.count(&holding).await, 0, "{table}");
    }
}

#[tokio::test]
async fn codex_gemini_and_a_resumed_claude_session_are_read() {
    let (_app, job) = scene().await;
    let codex = |turn, name, how| {
        json!({
            "event.name": "codex.skill_invocation", "conversation.id": "c", "turn.id": turn,
            "skill.name": name, "skill.invocation_type": how,
        })
    };
    let gemini = |at, tool, arguments, success| {
        json!({
            "event.name": "gemini_cli.tool_call", "event.timestamp": at, "function_name": tool,
            "function_args": arguments, "success": success,
        })
    };
    let mut resumed = activated(1, "gamma", "claude-proactive");
    resumed["prompt.id"] = json!("later");
    let records = [
        codex("1", "alpha", "implicit"),
        codex("2", "alpha", "explicit"),
        gemini("1", "activate_skill", r#"{"name": "beta"}"#, true),
        gemini("2", "activate_skill", r#"{"name": "what the user said"}"#, false),
        gemini("3", "grep", r#"{"name": "activate_skill"}"#, true),
        activated(1, "gamma", "claude-proactive"),
        resumed,
    ];
    export(&job, "logs", &logs("renamed", &records)).await;
    let expected = [
        "load alpha model",
        "load alpha user",
        "load beta model",
        "load gamma model",
        "load gamma model",
        "load model!",
    ];
    assert_eq!(reported(&job).await, expected);
}

#[tokio::test]
async fn a_span_with_a_skills_name_is_a_load_or_a_read() {
    let (_app, job) = scene().await;
    let (name, path) = ("gen_ai.skill.name", "gen_ai.skill.resource.name");
    let spans = [
        (json!({ name: "alpha", "empty": { "arrayValue": {} } }), json!({})),
        (json!({ name: "alpha", "odd": { "doubleValue": "NaN" } }), Value::Null),
        (json!({ name: "beta", path: "notes.md" }), json!({ "code": 1, "message": null })),
        (json!({ name: "absent" }), json!({ "code": 2, "message": "secret" })),
        (json!({ name: "gamma", path: "secret", "error.type": "NOT_FOUND" }), json!({})),
        (json!({ name: "mail ada@example.com" }), json!({})),
        (json!({ "gen_ai.tool.call.arguments": name }), json!({})),
    ];
    let spans = spans.into_iter().enumerate().map(|(number, (fields, status))| {
        let (trace, span) = ("ab".repeat(16), format!("{number:016}"));
        let attributes = attributes(fields);
        json!({
            "traceId": trace, "spanId": span, "flags": "1", "status": status,
            "attributes": attributes,
        })
    });
    let request =
        json!({ "resourceSpans": [{ "scopeSpans": [{ "spans": Vec::from_iter(spans) }] }] });
    export(&job, "traces", &request).await;
    export(&job, "traces", &request).await;
    let expected = [
        "load absent model!",
        "load alpha model",
        "load alpha model",
        "load model",
        "read beta notes.md model",
        "read gamma model!",
    ];
    assert_eq!(reported(&job).await, expected);
    assert_eq!(job.admin.get("activity").await.expect(200)["loadedSkillNames"], json!(["alpha"]));
}

#[tokio::test]
async fn any_request_from_a_known_harness_makes_the_delegation_observed() {
    let (app, job) = scene().await;
    let prompt = [json!({ "event.name": "user_prompt" })];
    export(&job, "logs", &logs("some-database", &prompt)).await;
    assert_eq!(unused_and_unobserved(&app).await, (json!(0), json!(1)));
    export(&job, "logs", &logs("codex_exec", &prompt)).await;
    assert_eq!(unused_and_unobserved(&app).await, (json!(1), json!(0)));

    let other = app.admin.delegate("coder").await;
    other.worker.get("plugin.zip").await;
    let scope = json!({ "name": "com.anthropic.claude_code" });
    let metrics = json!([{ "scope": scope, "metrics": [{ "name": "claude_code.cost.usage" }] }]);
    export(&other, "metrics", &json!({ "resourceMetrics": [{ "scopeMetrics": metrics }] })).await;
    assert_eq!(unused_and_unobserved(&app).await, (json!(2), json!(0)));
    assert!(reported(&other).await.is_empty());
}

#[tokio::test]
async fn a_hidden_name_is_no_leak_and_makes_the_record_incomplete() {
    let (app, job) = scene().await;
    export(&job, "logs", &logs("claude-code", &[activated(1, "custom_skill", "user-slash")])).await;
    export(&job, "logs", &logs("claude-code", &[activated(2, "alpha", "user-slash")])).await;
    let activity = job.admin.get("activity").await.expect(200);
    assert_eq!(activity["loadedSkillNames"], json!(["alpha"]));
    assert_eq!(activity["reported"], json!({ "calls": 2, "failed": 0, "complete": false }));
    assert_eq!(each(&app.admin.items("usage").await, "skill"), ["alpha", "beta", "gamma"]);
}

#[tokio::test]
async fn large_and_cut_text_does_not_cost_the_other_records() {
    let (_app, job) = scene().await;
    let mut large = activated(1, "beta", "user-slash");
    large["tool_input"] = json!("x".repeat(3 << 20));
    let output = json!({ "event.name": "tool_result", "output": "x".repeat(6 << 20) });
    let request = logs("claude-code", &[large, output, activated(2, "alpha", "CUT")]);
    let body = request.to_string().replace("CUT", "\\ud83d");
    let reply = send(&job.worker, "logs", JSON, body).await.expect(200);
    assert_eq!(reply["partialSuccess"]["rejectedLogRecords"].to_string().trim_matches('"'), "1");
    assert_eq!(reported(&job).await, ["load alpha model"]);
    assert_eq!(job.admin.get("activity").await.expect(200)["reported"]["complete"], false);
}

#[tokio::test]
async fn a_refusal_has_otlps_own_form_quotes_nothing_and_stores_nothing() {
    let (app, job) = scene().await;
    let sound = logs("claude-code", &[activated(1, "alpha", "user-slash")]);
    let (json, whole) = (sound.to_string(), protobuf(&sound));
    let mut wrong_id = sound.clone();
    wrong_id["resourceLogs"][0]["scopeLogs"][0]["logRecords"][0]["spanId"] = json!("secret");
    let many = format!(r#"{{"resourceLogs": [{}{{}}]}}"#, "{},".repeat(200_000));
    let (worker, packed) = (&job.worker, &job.worker.with_header("content-encoding", "gzip"));
    let cases: [(_, _, Vec<u8>, _); 15] = [
        (worker, JSON, b"secret".into(), 400),
        (worker, JSON, b"[]".into(), 400),
        (worker, JSON, br#"{"resourceSpans": []}"#.into(), 400),
        (worker, JSON, json[..json.len() - 1].into(), 400),
        (worker, JSON, br#"{"resourceLogs": "secret"}"#.into(), 400),
        (worker, JSON, wrong_id.to_string().into(), 400),
        (worker, PROTOBUF, whole[..whole.len() - 1].into(), 400),
        (worker, PROTOBUF, json.clone().into(), 400),
        (packed, PROTOBUF, whole.clone(), 400),
        (packed, PROTOBUF, gzip(&vec![0; 33 << 20]), 413),
        (worker, PROTOBUF, [0x0a, 0].repeat(200_001), 413),
        (worker, JSON, many.into(), 413),
        (worker, "text/plain", json.clone().into(), 415),
        (&worker.with_header("content-encoding", "br"), PROTOBUF, whole.clone(), 415),
        (&worker.with_token(Some("wrong")), PROTOBUF, whole.clone(), 401),
    ];
    let before = app.census().await;
    for (number, (caller, media_type, body, status)) in cases.into_iter().enumerate() {
        let reply = send(caller, "logs", media_type, body).await;
        let (code, message) = if reply.header("content-type") == PROTOBUF {
            let Status { code, message } = Status::decode(reply.bytes.clone()).unwrap();
            (json!(code), message)
        } else {
            let fields = reply.expect(status);
            (fields["code"].clone(), text(&fields["message"]).to_owned())
        };
        let expected = [(400, 3), (401, 16), (413, 8), (415, 3)];
        let expected = expected.into_iter().find(|(known, _)| *known == status).unwrap();
        assert_eq!(json!([reply.status, code]), json!(expected), "case {number}: {message}");
        assert_eq!(reply.header("content-type") == PROTOBUF, media_type == PROTOBUF);
        assert!(message.contains(". ") && !message.contains("secret"), "{message}");
    }
    assert_eq!(app.census().await, before);
}

#[tokio::test]
async fn a_reported_name_loses_the_prefixes_that_a_load_takes() {
    let (_app, job) = scene().await;
    job.worker.report("1", &["kit:alpha", "skillhold:beta", "other:gamma"], true).await;
    let log = Log::new(text(&job.reply["sessionId"]), 0).load("kit:gamma", false).whole();
    job.worker.send_log(log).await.expect(200);
    let loaded = job.admin.get("activity").await.expect(200)["loadedSkillNames"].take();
    assert_eq!(loaded, json!(["alpha", "beta", "gamma", "other:gamma"]));
}
