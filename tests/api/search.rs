//! Keyword search in the library.

use crate::support::*;

fn kit() -> Files {
    Files::default()
        .described("pdf", "Handles documents.", "Nothing more.")
        .described(
            "pdf-forms",
            "Fills PDF forms, and checks each PDF field.",
            "Use pdftk on the PDF.",
        )
        .described("web-forms", "Validates forms in a browser.", "A form may be saved as a PDF.")
        .described("tracing", "Follows a failing request.", "Read the spans.")
        .gated("deploy", "whenToUse: Shipping a release")
        .gated("secret-pdf", "disable-model-invocation: true")
}

fn counts(found: &Value) -> Value {
    json!(["total", "strict", "shown", "more", "fallback"].map(|field| &found[field]))
}

#[tokio::test]
async fn labels_say_what_matched() {
    let app = TestApp::new().await;
    app.admin.push("kit", &kit()).await;

    let found = app.admin.search("the PDF form", "").await;
    assert_eq!(counts(&found), json!([3, 1, 3, false, "none"]));
    assert_eq!(found["hits"][0]["name"], "pdf-forms");
    let in_body_only = find(&found["hits"], "name", "web-forms");
    assert_eq!((text(&in_body_only["match"]), &in_body_only["matchCount"]), ("partial", &json!(1)));

    assert_eq!(
        counts(&app.admin.search("pdf forms", "limit=1").await),
        json!([3, 1, 1, true, "none"])
    );
    assert_eq!(counts(&app.admin.search("spans", "").await), json!([1, 0, 1, false, "partial"]));
    assert_eq!(counts(&app.admin.search("zebra", "").await), json!([0, 0, 0, false, "weak"]));
    assert_eq!(app.admin.search("ship", "").await["hits"][0]["match"], "full");
    assert_eq!(app.admin.found("skill md", "").await, "");
    assert_eq!(app.admin.search(&format!("pdf {}", "x".repeat(70)), "").await["strict"], 0);
    assert!(app.admin.found("PDF", "").await.starts_with("pdf pdf-forms"));
}

#[tokio::test]
async fn strict_gives_full_matches_or_those_that_lack_one_keyword() {
    let app = TestApp::new().await;
    app.admin.push("kit", &kit()).await;
    for (query, names, fallback) in [
        ("pdf forms", "pdf-forms", "none"),
        ("failed requests", "tracing", "none"),
        ("pdf forms zebra", "pdf-forms", "partial"),
        ("pdf zebra yak", "", "weak"),
        ("spans", "", "weak"),
    ] {
        let found = app.admin.search(query, "mode=strict").await;
        assert_eq!(
            (&*each(&found["hits"], "name").join(" "), text(&found["fallback"])),
            (names, fallback),
            "{query}"
        );
    }
}

#[tokio::test]
async fn a_hit_can_be_explained_or_cut_to_its_name() {
    let app = TestApp::new().await;
    app.admin.push("kit", &kit()).await;
    let hit = &app.admin.search("browser pdf", "explain=true").await["hits"][0];
    assert_eq!(hit["name"], "web-forms");
    assert_eq!(find(&hit["why"], "keyword", "browser")["fields"], json!(["description"]));
    assert_eq!(find(&hit["why"], "keyword", "pdf")["fields"], json!(["body", "opening"]));
    let parts: f64 =
        hit["why"].as_array().unwrap().iter().map(|why| why["score"].as_f64().unwrap()).sum();
    assert!((parts - hit["score"].as_f64().unwrap()).abs() < 0.001);

    let hit = &app.admin.search("browser", "namesOnly=true").await["hits"][0];
    assert!(
        hit["name"].is_string() && hit.get("description").is_none() && hit.get("score").is_none()
    );
}

#[tokio::test]
async fn symbols_in_the_names_of_languages_are_kept() {
    let app = TestApp::new().await;
    let files = [
        ("a1", "Modern C++ idioms"),
        ("a2", "C# records"),
        ("a3", "Upgrades .NET apps"),
        ("a4", "Node.js streams"),
        ("a5", "Plain C, a net, and a graph node"),
    ];
    app.admin
        .push(
            "kit",
            &files
                .iter()
                .fold(Files::default(), |files, (name, about)| files.described(name, about, ".")),
        )
        .await;
    for (query, name) in [
        ("c++", "a1"),
        ("C#", "a2"),
        (".net", "a3"),
        ("dotnet", "a3"),
        ("node.js", "a4"),
        ("nodejs", "a4"),
        ("c", "a5"),
    ] {
        assert_eq!(app.admin.found(query, "mode=strict").await, name, "{query}");
    }
}

#[tokio::test]
async fn chinese_and_japanese_are_found_from_one_word_to_a_sentence() {
    let app = TestApp::new().await;
    let files = Files::default()
        .described("db", "优化数据库查询，分析慢查询和索引。", "先看执行计划，再检查锁。")
        .described("review", "审查代码，发现缺陷和安全问题。", "逐行阅读改动。")
        .described("charts", "用Python把数据画成图表。", "选择合适的颜色。")
        .described("minutes", "会議の議事録を作成し、タスクを整理します。", "要点を書く。");
    app.admin.push("kit", &files).await;
    for (query, name, label) in [
        ("数据库", "db", "full"),
        ("图", "charts", "full"),
        ("锁", "db", "partial"),
        ("python 图表", "charts", "full"),
        ("代码审查", "review", "full"),
        ("数据库索引", "db", "full"),
        ("数据库备份", "db", "partial"),
        ("我的数据库查询很慢，请帮我看看怎么优化", "db", "partial"),
        ("議事録", "minutes", "full"),
        ("タスクを整理したい", "minutes", "full"),
    ] {
        let hit = &app.admin.search(query, "").await["hits"][0];
        assert_eq!((text(&hit["name"]), text(&hit["match"])), (name, label), "{query}");
    }
    assert_eq!(app.admin.found("数据库", "mode=strict").await, "db");
    assert_eq!(
        app.admin.recommend("请审查这段代码，看看有没有安全问题").await["candidates"][0]["name"],
        "review"
    );
}

#[tokio::test]
async fn thai_is_found_inside_a_run_of_words() {
    let app = TestApp::new().await;
    let files = Files::default()
        .described("db", "ปรับแต่งฐานข้อมูลและค้นหาคำสั่งที่ช้า", ".")
        .described("news", "สรุปข่าวประจำวัน", ".")
        .described("rice", "วิธีหุงข้าวให้อร่อย", ".");
    app.admin.push("kit", &files).await;
    for (query, name) in [("ฐานข้อมูล", "db"), ("คำสั่ง", "db"), ("ข่าว", "news"), ("ข้าว", "rice")]
    {
        assert_eq!(app.admin.found(query, "mode=strict").await, name, "{query}");
    }
    assert_eq!(app.admin.recommend("ฐานข้อมูลของฉันช้ามาก").await["candidates"][0]["name"], "db");
}

#[tokio::test]
async fn a_word_such_as_make_counts_only_where_it_is_meant() {
    let app = TestApp::new().await;
    let files = Files::default()
        .described("decks", "Builds slides.", ".")
        .described("popups", "Use it to make pop-ups.", ".")
        .described("use-cases", "Lists cases.", ".")
        .described("law", "Finds cases.", ".")
        .described("office", "Buys a desk.", ".")
        .described("triage", "Sorts help desk tickets.", ".");
    app.admin.push("kit", &files).await;
    let found = app.admin.search("make slides", "").await;
    assert_eq!(
        (counts(&found), &found["hits"][0]["name"]),
        (json!([1, 1, 1, false, "none"]), &json!("decks"))
    );
    assert_eq!(
        each(&app.admin.recommend("I want to make slides").await["candidates"], "name"),
        ["decks"]
    );
    assert_eq!(app.admin.found("help desk", "").await, "triage office");
    assert_eq!(app.admin.found("making", "").await, "popups");
    assert_eq!(app.admin.found("use cases", "mode=strict").await, "use-cases");

    let team = app.workspace("team", "default").await;
    team.put("config", json!({ "synonyms": [["make", "lists"]] })).await.expect(200);
    assert!(team.found("make slides", "").await.contains("use-cases"));
    app.admin.push("more", &Files::default().described("make", "Writes targets.", ".")).await;
    assert_eq!(app.admin.search("make targets", "").await["hits"][0]["matchCount"], 2);
}

#[tokio::test]
async fn the_start_of_a_word_is_a_partial_match() {
    let app = TestApp::new().await;
    let files = Files::default()
        .described("postgresql-tuning", "Optimization of queries.", ".")
        .described("clusters", "Runs Kubernetes.", ".")
        .described("jvm", "Compiles Java.", ".")
        .described("web", "Bundles JavaScript.", ".");
    app.admin.push("kit", &files).await;
    let typed = (3.."optimization".len()).map(|end| (&"optimization"[..end], "postgresql-tuning"));
    for (query, name) in typed.chain([("postgres", "postgresql-tuning"), ("KUBE", "clusters")]) {
        assert_eq!(app.admin.found(query, "").await, name, "{query}");
    }
    let found = app.admin.search("kube", "explain=true").await;
    assert_eq!(counts(&found), json!([1, 0, 1, false, "partial"]));
    assert_eq!(found["hits"][0]["why"][0]["prefixFields"], json!(["description"]));
    assert_eq!(app.admin.found("java", "").await, "jvm web");
    assert_eq!(each(&app.admin.recommend("kube").await["candidates"], "name"), ["clusters"]);
    for (query, options) in [("kube", "mode=strict"), ("kube", "signals=-prefixes"), ("ku", "")] {
        assert_eq!(app.admin.found(query, options).await, "", "{query} {options}");
    }
}

#[tokio::test]
async fn pack_reaches_hidden_and_contested_copies() {
    let app = TestApp::new().await;
    app.admin
        .upload("first", "rank=1", &Files::default().skill("alpha", "Apples."))
        .await
        .expect(201);
    app.admin
        .push("second", &Files::default().skill("alpha", "Pears.").skill("beta", "Pears."))
        .await;
    app.admin.push("third", &Files::default().skill("beta", "Plums.")).await;

    let hit = &app.admin.search("alpha", "").await["hits"][0];
    assert_eq!(
        (text(&hit["pack"]), &hit["copies"], &hit["fileCount"]),
        ("first", &json!(2), &json!(1))
    );
    assert_eq!(app.admin.found("pears", "").await, "");
    assert_eq!(app.admin.found("pears", "pack=second").await, "alpha beta");
    app.admin.get("search?q=pears&pack=absent").await.refused(404, "pack_not_found");
}

#[tokio::test]
async fn nothing_beside_a_teams_chain_affects_its_results() {
    let app = TestApp::new().await;
    app.admin.push("kit", &kit()).await;
    let (ours, theirs) =
        (app.workspace("ours", "default").await, app.workspace("theirs", "default").await);
    let before = ours.search("pdf forms", "explain=true").await;

    theirs.push("more", &Files::default().described("pdf-sign", "Signs PDF forms.", "PDF.")).await;
    theirs.put("config", json!({ "synonyms": [["pdf", "spans"]] })).await.expect(200);
    assert_eq!(theirs.search("pdf forms", "").await["total"], 5);
    assert_eq!(ours.search("pdf forms", "explain=true").await, before);
}

#[tokio::test]
async fn each_change_shows_at_once_and_replicas_agree_whatever_their_history() {
    let app = TestApp::new().await;
    let other = app.replica().await;
    app.admin.push("kit", &kit()).await;
    // Enough edits that the small segments are joined.
    for edit in 0..12 {
        let name = format!("note-{edit}");
        app.admin
            .send_bytes(
                "PUT",
                &format!("skills/{name}"),
                skill_md(&name, &"A PDF form. ".repeat(edit % 3 + 1)),
            )
            .await
            .expect(201);
        assert_eq!(other.admin.search("note", "").await["total"], edit + 1);
    }
    app.admin.put("revocations/names/pdf-forms", json!({ "reason": "Wrong." })).await.expect(201);
    app.admin.delete("skills/note-0").await.expect(204);

    let grown = other.admin.search("pdf form", "explain=true&limit=40").await;
    assert_eq!(grown["total"], 13);
    assert_eq!(grown, app.replica().await.admin.search("pdf form", "explain=true&limit=40").await);
}

#[tokio::test]
async fn odd_queries_get_an_answer_or_a_reason() {
    let app = TestApp::new().await;
    app.admin.push("kit", &kit().skill("how-to", "Steps.")).await;
    for query in ["\"tracing", "+tracing* -(", "name:tracing^2", "NOT tracing OR", "tracing\\"] {
        assert_eq!(app.admin.found(query, "").await, "tracing", "{query}");
    }
    assert_eq!(app.admin.search("of the", "mode=strict").await["fallback"], "weak");
    assert_eq!(app.admin.found("how to", "").await, "how-to");
    for query in [
        "q=",
        "q=+",
        "q=a&limit=0",
        "q=a&limit=41",
        "q=a&signals=magic",
        &format!("q={}", "a".repeat(1001)),
    ] {
        app.admin.get(&format!("search?{query}")).await.refused(422, "field_invalid");
    }
    for query in ["", "q=a%00b", "q=a&mode=fuzzy"] {
        app.admin.get(&format!("search?{query}")).await.refused(400, "query_invalid");
    }
}

#[tokio::test]
async fn the_commands_search_and_suggest_a_grant() {
    let app = TestApp::new().await;
    app.admin.push("kit", &kit()).await;
    assert_eq!(
        run(&mut cli(&app, "search pdf forms --mode strict --names-only")).await.stdout,
        "pdf-forms\n"
    );
    let advice = run(&mut cli(&app, "recommend find out why this request fails")).await.stdout;
    let command = advice
        .lines()
        .last()
        .unwrap()
        .trim()
        .trim_start_matches("skillhold ")
        .replace("NAME", "sre");
    assert!(run(&mut cli(&app, &command)).await.is_success);
    assert_eq!(each(&app.admin.effective("sre").await["skills"], "name"), ["tracing"]);
}
