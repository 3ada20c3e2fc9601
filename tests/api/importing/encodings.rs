//! Text and names that are not UTF-8.

use encoding_rs::{
    BIG5, EUC_KR, Encoding, GBK, ISO_2022_JP, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252,
};

use super::*;

const MINUTES: &str = "会議の議事録を要約し、決定事項を一覧にします。";

fn source(name: &str, description: &str) -> String {
    format!("---\nname: {name}\ndescription: {description}\n---\n\n{description}\n")
}

fn saved_as(encoding: &'static Encoding, name: &str, description: &str) -> Files {
    let text = source(name, description);
    Files::default().file(format!("{name}/SKILL.md"), encoding.encode(&text).0)
}

#[tokio::test]
async fn fix_never_rewrites_a_file_on_a_guess() {
    for (encoding, description) in
        [(SHIFT_JIS, MINUTES), (ISO_2022_JP, MINUTES), (WINDOWS_1252, "Use when: a café asks.")]
    {
        let folder = written(&saved_as(encoding, "minutes", description));
        let read = || std::fs::read(folder.path().join("minutes/SKILL.md")).unwrap();
        let fix = async |flags: &[&str]| {
            run(binary().args(["check", "--fix", "--json"]).args(flags).arg(folder.path())).await
        };
        let before = read();
        let checked = fix(&[]).await.json();
        assert!(message(&checked["skills"][0], "skill_encoding").contains("--encoding"));
        assert!(encoding == ISO_2022_JP || !fix(&["--encoding", "utf-8"]).await.is_success);
        fix(&["--encoding", "cp-unknown"]).await.fails_with("shift_jis");
        assert_eq!((read(), &checked["fixed"]), (before, &json!([])));

        let checked = fix(&["--encoding", encoding.name()]).await.json();
        assert_eq!(checked["skills"][0]["description"], description);
        assert_eq!(codes(&checked["skills"][0]), [""; 0]);
        assert!(String::from_utf8(read()).unwrap().ends_with(&format!("\n{description}\n")));
    }
}

#[tokio::test]
async fn legacy_text_is_read_as_written_and_said_to_be_a_guess() {
    let app = TestApp::new().await;
    for (encoding, description) in [
        (BIG5, "整理會議記錄並產生摘要。"),
        (SHIFT_JIS, MINUTES),
        (EUC_KR, "회의록을 요약하고 결정 사항을 정리합니다."),
        (WINDOWS_1251, "Составляет краткий протокол встречи."),
        (GBK, "整理会议记录并生成摘要。"),
    ] {
        let report = app.admin.push("kit", &saved_as(encoding, "digest", description)).await;
        let warning = message(&report["skills"][0], "skill_encoding");
        assert!(warning.contains("guess") && warning.contains("--encoding"), "{warning}");
        assert_eq!(detail(&app, "digest").await["description"], description);
        assert_eq!(app.admin.body("digest").await, description);
    }
}

#[tokio::test]
async fn a_stored_reading_stays_until_encoding_makes_a_new_revision() {
    let app = TestApp::new().await;
    let files = saved_as(SHIFT_JIS, "minutes", MINUTES).skill("other", "Ünïcode.");
    let first = app.admin.upload("old", "activate=false", &files).await.expect(201);
    // As release 0.1.0 read it.
    let bytes = SHIFT_JIS.encode(&source("minutes", MINUTES)).0.into_owned();
    let garbled = WINDOWS_1252.decode(&bytes).0;
    let (start, end) = (garbled.find("\n\n").unwrap() + 2, garbled.len() - 1);
    app.sql(&format!(
        "UPDATE revisions SET encoding = 'windows-1252', body_start = {start}, body_end = {end}
         WHERE encoding = 'Shift_JIS'"
    ))
    .await;

    let app = app.replica().await;
    let again = app.admin.push("kit", &files).await;
    let warning = message(&again["skills"][0], "skill_encoding");
    assert!(warning.contains("stored already, read as windows-1252"), "{warning}");
    assert_eq!(app.admin.body("minutes").await, &garbled[start..end]);
    assert_eq!(again["skills"][0]["description"], &garbled[start..end]);

    let mended = app.admin.upload("kit", "encoding=sjis", &files).await.expect(201);
    assert_eq!(codes(&mended["skills"][0]), ["skill_converted"]);
    assert_eq!(file(&app, "minutes", "SKILL.md").await, source("minutes", MINUTES));
    assert_eq!(mended["skills"][1]["revision"], first["skills"][1]["revision"]);
    app.admin.upload("kit", "encoding=klingon", &files).await.refused(400, "query_invalid");
}

#[tokio::test]
async fn a_guessed_name_is_said_to_be_one_and_encoding_settles_it() {
    let app = TestApp::new().await;
    // In Shift_JIS, the second byte of 表 is a backslash.
    for (encoding, name, is_zip) in [(SHIFT_JIS, "手順書表.md", true), (EUC_KR, "안내.md", false)]
    {
        let path = [&b"guide/"[..], &encoding.encode(name).0].concat();
        let files = Files::skills(&["guide"]).file(path, "Steps.");
        let upload = async |query: &str| {
            let body = if is_zip { files.zip() } else { files.tar() };
            app.admin.send_bytes("POST", &format!("packs/kit/versions?{query}"), body).await
        };
        assert_eq!(codes(&upload("").await.success()), ["archive_names_guessed"]);
        let settled = upload(&format!("encoding={}", encoding.name())).await.success();
        assert_eq!(codes(&settled), [""; 0]);
        assert_eq!(paths(&app, "guide").await, format!("SKILL.md {name}"));
    }
}

#[tokio::test]
async fn yaml_as_people_paste_it_is_read_or_its_fault_is_named() {
    let app = TestApp::new().await;
    let pasted =
        "agents:\n\u{a0}\u{a0}coder:\n\u{a0} \u{a0} skills:\u{a0}[{type: skill, id: plain}]\n";
    let skill = "---\nname: odd\ndescription: Pasted.\nrequires:\n\u{a0} tools: [Read]\n---\nBody.";
    let files = plain().file("pack.yaml", pasted).file("odd/SKILL.md", skill);
    let report = app.admin.push("kit", &files).await;
    assert!(message(reported(&report, "odd"), "frontmatter_recovered").contains("no-break space"));
    assert_eq!(detail(&app, "odd").await["requires"]["tools"], json!(["Read"]));
    assert_eq!(each(&app.admin.effective("coder").await["skills"], "name"), ["plain"]);
    let legacy = plain().file("pack.yaml", b"description: Caf\xe9 skills.");
    assert_eq!(codes(&app.admin.push("more", &legacy).await), ["file_encoding"]);

    let apply = async |config: &[u8]| {
        let folder = written(&Files::default().file("config.yaml", config));
        run(cli(&app, "apply -f").arg(folder.path().join("config.yaml"))).await
    };
    apply("packs:\n\u{a0}\u{a0}kit:\u{a0}{rank: 200}\n".as_bytes()).await.ok();
    assert_eq!(app.admin.get("packs/kit").await.expect(200)["rank"], 200);
    apply(b"packs:\n  kit: {rank: \"200\"}\n").await.fails_with("without quotes");
    apply(b"```yaml\npacks: {}\n```\n").await.fails_with("code fence");
    let guessed = apply(b"agents: {cook: {description: Caf\xe9}}").await;
    assert!(guessed.is_success && guessed.stderr.contains("guess"), "{}", guessed.stderr);
}

#[tokio::test]
async fn a_contest_of_line_ends_says_so() {
    let app = TestApp::new().await;
    let unix = Files::skills(&["alpha", "beta"]).file("alpha/run.sh", "ls\n");
    let windows = Files::default()
        .file("alpha/SKILL.md", skill_md("alpha", "Body of alpha.").replace('\n', "\r\n"))
        .file("alpha/run.sh", "ls\r\n")
        .file("beta/SKILL.md", skill_md("beta", "Another.").replace('\n', "\r\n"))
        .file("z/beta/SKILL.md", skill_md("beta", "Another."));
    app.admin.push("unix", &unix).await;
    let report = app.admin.push("windows", &windows).await;
    assert!(message(reported(&report, "z/beta"), "skill_shadowed").contains("only in line ends"));
    let findings = app.admin.items("diagnostics").await;
    let says_so = |name| text(&find(&findings, "skill", name)["message"]).contains("line ends");
    assert_eq!([says_so("alpha"), says_so("beta")], [true, false]);
    let told = run(&mut cli(&app, "doctor")).await.stdout;
    assert!(told.contains("alpha (line ends only), beta\n"), "{told}");
}
