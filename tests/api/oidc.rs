//! Tokens from an OpenID Connect issuer, which runs here on loopback.

use std::sync::{Arc, Mutex};

use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::signature::{ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair};
use axum::routing::get;
use jsonwebtoken::jwk::Jwk;
use jsonwebtoken::{Algorithm, EncodingKey, Header};

use crate::support::*;

struct Issuer {
    url: String,
    published: Arc<Mutex<Value>>,
}

struct Key(&'static str, EncodingKey);

impl Issuer {
    async fn start() -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (url, published) = (
            format!("http://{}", listener.local_addr().unwrap()),
            Arc::new(Mutex::new(Value::Null)),
        );
        let (metadata, keys) = (
            json!({ "issuer": url, "jwks_uri": format!("{url}/keys") }).to_string(),
            published.clone(),
        );
        let routes = axum::Router::new()
            .route("/.well-known/openid-configuration", get(async || metadata))
            .route("/keys", get(async move || keys.lock().unwrap().to_string()));
        tokio::spawn(axum::serve(listener, routes).into_future());
        Self { url, published }
    }

    fn publish(&self, Key(id, key): &Key) {
        let mut public = json!(Jwk::from_encoding_key(key, Algorithm::ES256).unwrap());
        public["kid"] = json!(id);
        *self.published.lock().unwrap() = json!({ "keys": [{ "kty": "brand-new" }, public] });
    }

    /// A null in `changes` takes that claim out.
    fn sign(&self, Key(id, key): &Key, changes: Value) -> String {
        let mut claims = json!({
            "iss": self.url,
            "aud": "skillhold",
            "sub": "ada",
            "exp": jsonwebtoken::get_current_timestamp() + 600,
            "groups": ["staff", "platform"],
        });
        let all = claims.as_object_mut().unwrap();
        all.extend(changes.as_object().unwrap().clone());
        all.retain(|_, value| !value.is_null());
        let header =
            Header { kid: Some((*id).to_owned()), ..Header::new(key.family().algorithms()[0]) };
        jsonwebtoken::encode(&header, &claims, key).unwrap()
    }

    async fn serve(&self, app: &TestApp) -> Process {
        self.serve_with(app, &[]).await
    }

    async fn serve_with(&self, app: &TestApp, flags: &[&str]) -> Process {
        let rules = "groups=platform:curator@default;sub=repo:acme/*:orchestrator@team;\
                     scope=skills:reader@default;groups=staff:member@default;\
                     kubernetes.io.serviceaccount.name=runner:orchestrator@default";
        Process::serve(
            app.operator(&format!(
                "serve --log off --oidc-issuer {} --oidc-audience skillhold --oidc-rule {rules} \
             --oidc-role-claim skillhold_role --oidc-workspace-claim skillhold_workspace",
                self.url
            ))
            .args(flags),
        )
        .await
    }
}

fn key(id: &'static str) -> Key {
    Key(
        id,
        EncodingKey::from_ec_der(
            EcdsaKeyPair::generate_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, &SystemRandom::new())
                .unwrap()
                .as_ref(),
        ),
    )
}

#[tokio::test]
async fn claims_give_a_role_in_a_workspace_and_every_other_token_is_refused() {
    let (app, issuer, good) = (TestApp::new().await, Issuer::start().await, key("one"));
    issuer.publish(&good);
    app.workspace("team", "default").await;
    let server = issuer.serve(&app).await;
    let caller = |key: &Key, changes: Value| {
        app.admin.at(&server.url).with_token(Some(&issuer.sign(key, changes)))
    };

    caller(&good, json!({})).agent("coder", json!([])).await;
    assert_eq!(find(&app.admin.items("audit").await, "target", "coder")["actor"], "oidc:ada");
    caller(&good, json!({})).get("/v1/tokens").await.refused(403, "forbidden");

    let workload = caller(&good, json!({ "sub": "repo:acme/app:ref:main", "groups": null }));
    workload.in_workspace("team").delegate("coder").await;
    workload.get("skills").await.refused(404, "workspace_not_found");

    caller(&good, json!({ "groups": null, "scope": "openid skills" }))
        .get("skills")
        .await
        .expect(200);

    let named = |workspace: Value| {
        caller(
            &good,
            json!({ "groups": [], "skillhold_role": "reader", "skillhold_workspace": workspace }),
        )
        .in_workspace("team")
    };
    named(json!("team")).get("skills").await.expect(200);
    for workspace in [json!(null), json!("absent")] {
        named(workspace).get("skills").await.refused(403, "forbidden");
    }

    let wrong = [
        json!({ "exp": 1000 }),
        json!({ "exp": null }),
        json!({ "nbf": 4_000_000_000_u64 }),
        json!({ "aud": "other" }),
        json!({ "aud": null }),
        json!({ "iss": "https://other.example" }),
    ];
    for changes in wrong {
        caller(&good, changes).get("skills").await.refused(401, "unauthenticated");
    }
    for forged in
        [key("one"), key("unpublished"), Key("one", EncodingKey::from_secret(&[7; 64]).unwrap())]
    {
        caller(&forged, json!({})).get("skills").await.refused(401, "unauthenticated");
    }
}

#[tokio::test]
async fn keys_rotate_and_the_issuer_may_be_down() {
    let (app, issuer, old, new) =
        (TestApp::new().await, Issuer::start().await, key("old"), key("new"));
    let server = issuer.serve(&app).await;
    let ask = async |key: &Key| {
        app.admin.at(&server.url).with_token(Some(&issuer.sign(key, json!({})))).get("skills").await
    };

    ask(&old).await.refused(503, "issuer_unavailable");
    app.admin.at(&server.url).get("skills").await.expect(200);
    issuer.publish(&old);
    ask(&old).await.expect(200);
    issuer.publish(&new);
    ask(&new).await.expect(200);
    ask(&old).await.refused(401, "unauthenticated");

    *issuer.published.lock().unwrap() = Value::Null;
    ask(&old).await.refused(503, "issuer_unavailable");
    ask(&new).await.expect(200);
}

#[tokio::test]
async fn a_new_name_gets_no_new_allowance() {
    let (app, issuer, key) = (TestApp::new().await, Issuer::start().await, key("one"));
    issuer.publish(&key);
    let server =
        issuer.serve_with(&app, &["--oidc-cli-client-id", "cli", "--rate-limit", "1"]).await;
    let requests = std::cell::Cell::new(0);
    eventually(async || {
        let name = format!("ada-{}", requests.replace(requests.get() + 1));
        let token = issuer.sign(&key, json!({ "preferred_username": name }));
        app.admin.at(&server.url).with_token(Some(&token)).get("/v1/me").await.status == 429
    })
    .await;
}

#[tokio::test]
async fn a_person_is_known_by_name_and_owns_by_subject() {
    let (app, issuer, key) = (TestApp::new().await, Issuer::start().await, key("one"));
    issuer.publish(&key);
    app.admin.agent("coder", json!([])).await;
    let flags = ["--oidc-cli-client-id", "cli", "--oidc-contact", "#platform"];
    let (plain, server) = (issuer.serve(&app).await, issuer.serve_with(&app, &flags).await);
    let at = |server: &Process, claims| {
        app.admin.at(&server.url).with_token(Some(&issuer.sign(&key, claims)))
    };
    let person = |claims| at(&server, claims);
    assert_eq!(
        person(json!({})).with_token(None).get("/v1/login").await.expect(200),
        json!({ "issuer": issuer.url, "clientId": "cli", "audience": "skillhold" })
    );

    let address = "ada@example.com";
    for (claims, actor) in [
        (json!({ "email": address, "preferred_username": "a" }), address),
        (json!({ "email": address, "email_verified": false }), "oidc:ada"),
        (json!({ "email": " ", "preferred_username": "admin" }), "oidc:admin"),
    ] {
        assert_eq!(person(claims).get("/v1/me").await.expect(200)["actor"], actor);
    }
    let claims = json!({ "email": address, "exp": 4_000_000_000_u64 });
    assert_eq!(
        at(&plain, claims).get("/v1/me").await.expect(200),
        json!({
            "actor": "oidc:ada",
            "role": "curator",
            "workspace": "default",
            "expiresAt": "2096-10-02T07:06:40Z",
        })
    );

    let member = |sub, email| person(json!({ "sub": sub, "email": email, "groups": ["staff"] }));
    let job = member("1", address).delegate("coder").await;
    assert_eq!(job.reply["onBehalfOf"], address);
    let path = format!("/v1/delegations/{}", job.id);
    member("1", "renamed@example.com").get(&path).await.expect(200);
    member("2", address).get(&path).await.refused(404, "delegation_not_found");

    let stranger = person(json!({ "groups": null })).get("/v1/me").await.refused(403, "forbidden");
    assert!(text(&stranger["detail"]).contains("Ask #platform"), "{stranger}");

    let pod =
        json!({ "groups": null, "kubernetes.io": { "serviceaccount": { "name": "runner" } } });
    let listed = json!({
        "groups": null,
        "skillhold_role": ["member", "admin"],
        "skillhold_workspace": "default",
    });
    for (claims, role) in [(pod, "orchestrator"), (listed, "admin")] {
        assert_eq!(person(claims).get("/v1/me").await.expect(200)["role"], role);
    }
}
