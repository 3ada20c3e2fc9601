//! The console's guards. `tests/console` drives its pages in a browser.

use reqwest::Method;

use crate::support::*;

const HOME: &str = "/console/workspaces/default";

/// Follows no redirect, so that each can be checked.
#[derive(Clone)]
pub struct Browser {
    url: String,
    cookie: String,
    origin: Option<&'static str>,
    pub languages: &'static str,
}

impl Browser {
    pub async fn sign_in(app: &TestApp, caller: &Caller) -> Self {
        let mut browser =
            Self { url: app.url.clone(), cookie: String::new(), origin: None, languages: "en" };
        let reply = browser
            .post(
                "/console/login",
                &[("token", caller.token.as_deref().unwrap()), ("next", "//elsewhere.example")],
            )
            .await;
        assert_eq!((reply.status, reply.header("location")), (303, "/console"));
        assert!(reply.header("set-cookie").contains("; HttpOnly; SameSite=Lax"));
        browser.cookie = reply.header("set-cookie").split(';').next().unwrap().to_owned();
        browser
    }

    pub async fn get(&self, path: &str) -> Reply {
        self.send(Method::GET, path, &[]).await
    }

    pub async fn post(&self, path: &str, fields: &[(&str, &str)]) -> Reply {
        self.send(Method::POST, path, fields).await
    }

    async fn send(&self, method: Method, path: &str, fields: &[(&str, &str)]) -> Reply {
        let http = reqwest::Client::builder()
            .no_proxy()
            .tls_certs_only([])
            .redirect(reqwest::redirect::Policy::none())
            .build()
            .unwrap();
        let body = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        let request = http
            .request(method, format!("{}{path}", self.url))
            .header("cookie", &self.cookie)
            .header("accept-language", self.languages)
            .body(body);
        Reply::read(
            self.origin.iter().fold(request, |request, origin| request.header("origin", *origin)),
        )
        .await
    }

    /// A hidden field of the page at `path`.
    pub async fn field(&self, path: &str, name: &str) -> String {
        self.get(path)
            .await
            .text()
            .split(&format!("name=\"{name}\" value=\""))
            .nth(1)
            .unwrap()
            .split('"')
            .next()
            .unwrap()
            .to_owned()
    }
}

#[tokio::test]
async fn a_session_works_on_every_replica_and_ends_with_its_token_or_a_sign_out() {
    let app = TestApp::new().await;
    let reader = app.role("reader").await;
    let (first, second) =
        (Browser::sign_in(&app, &reader).await, Browser::sign_in(&app, &reader).await);
    let (library, token) = (format!("{HOME}/skills"), reader.token.as_deref().unwrap());
    assert!(!first.cookie.contains(token));
    assert_eq!(
        app.count(&format!("console_sessions WHERE position('{token}' IN sealed_token) > 0")).await,
        0
    );
    app.admin
        .with_token(first.cookie.split('=').nth(1))
        .get("skills")
        .await
        .refused(401, "unauthenticated");

    let page = Browser { url: app.replica().await.url, ..first.clone() }.get(&library).await;
    assert!(
        page.status == 200
            && page.header("content-security-policy").starts_with("default-src 'none'")
    );

    first
        .post("/console/logout", &[("proof", &first.field(&library, "proof").await)])
        .await
        .expect(303);
    assert!(first.get(&library).await.header("location").starts_with("/console/login?next="));
    second.get(&library).await.expect(200);
    app.admin
        .delete(&format!("/v1/tokens/{}", text(&app.admin.items("/v1/tokens").await[0]["id"])))
        .await
        .expect(204);
    second.get(&library).await.expect(303);

    app.admin.equip(&Files::skills(&["alpha"])).await;
    let worker = app.admin.delegate("coder").await.reply["token"].take();
    for (token, status) in [("wrong", 401), (text(&worker), 403)] {
        let reply = first.post("/console/login", &[("token", token)]).await;
        assert!(
            reply.status == status
                && !reply.headers.contains_key("set-cookie")
                && !reply.text().contains(token)
        );
    }
}

#[tokio::test]
async fn no_form_works_for_a_reader_or_from_another_site() {
    let app = TestApp::new().await;
    app.admin.upload("kit", "version=1", &Files::skills(&["alpha"])).await.expect(201);
    app.admin.agent("coder", json!([pack("kit")])).await;
    let job = app.admin.delegate("coder").await;
    let (admin, reader) = (
        Browser::sign_in(&app, &app.admin).await,
        Browser::sign_in(&app, &app.role("reader").await).await,
    );
    let foreign = Browser { origin: Some("https://elsewhere.example"), ..admin.clone() };
    let library = format!("{HOME}/skills");
    let (admins, readers) =
        (admin.field(&library, "proof").await, reader.field(&library, "proof").await);
    let census = app.census().await;

    let forms = [
        "packs/kit",
        "packs/kit/versions",
        "packs/kit/versions/1",
        "packs/kit/delete",
        "agents",
        "agents/coder/delete",
        "workspaces",
        "workspaces/delete",
        "agents/coder",
        "shared/global",
        "try/coder",
        "runs",
        "run?name=any",
        "revocations",
        "revocations/lift",
        "tokens",
        "tokens/delete",
    ];
    for path in forms
        .map(|form| format!("{HOME}/{form}"))
        .into_iter()
        .chain(["", "/outcome"].map(|form| format!("/console/delegations/{}{form}", job.id)))
    {
        for (browser, proof) in [(&reader, &readers), (&admin, &readers), (&foreign, &admins)] {
            let fields = [
                ("proof", proof.as_str()),
                ("action", "delete"),
                ("kind", "agents"),
                ("name", "new"),
                ("role", "admin"),
                ("target", "alpha"),
                ("reason", "None."),
                ("rank", "1"),
            ];
            assert_eq!(browser.post(&path, &fields).await.status, 403, "{path}");
        }
    }
    assert_eq!(foreign.post("/console/login", &[("token", ADMIN_TOKEN)]).await.status, 403);
    assert_eq!(app.census().await, census);
}

#[tokio::test]
async fn a_team_sees_no_page_of_another() {
    let app = TestApp::new().await;
    let job = app.workspace("theirs", "default").await.delegate_assortment().await;
    app.workspace("ours", "default").await;
    let browser = Browser::sign_in(&app, &app.role_in("admin", "ours").await).await;
    assert_eq!(browser.get("/console").await.header("location"), "/console/workspaces/ours/skills");
    assert!(!browser.get("/console/workspaces/ours/skills").await.text().contains("theirs"));
    for path in [
        "workspaces/theirs/skills/odd",
        "workspaces/theirs/usage",
        "workspaces/ours/skills/odd",
        &format!("delegations/{}", job.id),
        "nowhere",
    ] {
        let page = browser.get(&format!("/console/{path}")).await;
        assert!(
            page.status == 404 && page.headers.contains_key("content-security-policy"),
            "{path}"
        );
    }
}

#[tokio::test]
async fn a_second_editor_is_stopped_and_keeps_what_was_typed() {
    let app = TestApp::new().await;
    app.admin.agent("coder", json!([])).await;
    let (browser, page) =
        (Browser::sign_in(&app, &app.admin).await, format!("{HOME}/agents/coder"));
    let (proof, tag) = (browser.field(&page, "proof").await, browser.field(&page, "tag").await);
    let save = async |description: &str| {
        browser
            .post(
                &page,
                &[
                    ("proof", &proof),
                    ("tag", &tag),
                    ("action", "save"),
                    ("description", description),
                ],
            )
            .await
    };

    save("The first.").await.expect(303);
    let second = save("The second.").await;
    assert!(second.status == 412 && second.text().contains("The second.</textarea>"));
    assert_eq!(app.admin.get("agents/coder").await.expect(200)["description"], "The first.");
}

#[tokio::test]
async fn saving_an_inherited_agent_unedited_changes_nothing_that_it_gets() {
    let app = TestApp::new().await;
    app.admin.put("agents/base", json!({ "tools": { "denied": ["shell"] } })).await.expect(201);
    app.admin.put("agents/kid", json!({ "extends": "base" })).await.expect(201);
    let team = app.workspace("team", "default").await;
    team.agent("base", json!([])).await;
    let (browser, page) =
        (Browser::sign_in(&app, &app.admin).await, "/console/workspaces/team/agents/kid");
    let (proof, tag, extends) = (
        browser.field(page, "proof").await,
        browser.field(page, "tag").await,
        browser.field(page, "extends").await,
    );
    browser
        .post(page, &[("proof", &proof), ("tag", &tag), ("extends", &extends), ("action", "save")])
        .await
        .expect(303);
    assert_eq!(team.effective("kid").await["tools"]["denied"], json!(["shell"]));
}

#[tokio::test]
async fn a_skills_markup_stays_text() {
    let app = TestApp::new().await;
    let body = "<script>a()</script>\n\n\
                Text <img src=x onerror=b()> ![c](https://elsewhere.example/c.png) \
                [d](javascript:d()) [notes](notes.md)\n\n\
                |e|\n|:-:|\n|f|\n\n[//]: # (unseen)";
    app.admin
        .push(
            "kit",
            &Files::default()
                .described("alpha", "<b>bold</b>", body)
                .file("alpha/notes.md", "Notes.")
                .skill("deep", &">".repeat(5000)),
        )
        .await;
    let browser = Browser::sign_in(&app, &app.admin).await;
    let page = browser.get(&format!("{HOME}/skills/alpha")).await.text();
    let content = page.split("<main").nth(1).unwrap();
    for live in ["<script", "<img", "<b>", "javascript:", "style="] {
        assert!(!content.contains(live), "{live}");
    }
    assert!(
        content.contains("(unseen)")
            && content.contains("&lt;script&gt;a()")
            && content.contains("/files/notes%2Emd\" rel=")
    );
    assert!(!browser.get(&format!("{HOME}/skills/deep")).await.text().contains("<blockquote>"));
}

#[tokio::test]
async fn a_shortened_digest_is_not_revoked_as_a_name() {
    let app = TestApp::new().await;
    let browser = Browser::sign_in(&app, &app.admin).await;
    let page = format!("{HOME}/revocations");
    let proof = browser.field(&page, "proof").await;
    let fields = [("proof", proof.as_str()), ("target", "4f1c0a77b2e9"), ("reason", "It is bad.")];
    assert!(browser.post(&page, &fields).await.text().contains("all 64 digits"));
    run(&mut cli(&app, "revoke 4f1c0a77b2e9 --reason Bad.")).await.fails_with("no revision here");
    assert_eq!(app.admin.items("revocations").await, json!([]));
}
