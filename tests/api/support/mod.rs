//! `TestApp`: a server on a database of its own, with a caller for each role.

mod brake;
mod caller;
mod cluster;
mod dice;
mod files;
mod git;
mod log;
mod process;
mod receiver;

pub use brake::Brake;
pub use caller::{Caller, Reply};
pub use dice::Dice;
pub use files::{Files, sha256, skill_md, unzip};
pub use git::{commit, git};
pub use log::Log;
pub use process::{Process, binary, eventually, run, scratch};
pub use receiver::Receiver;
pub use serde_json::{Value, json};
use skillhold::server::{Config, Outbound, Server, url_of};
use skillhold::{AllowedPrefix, ByteSize, Callee, Limits, Tuning};
use sqlx::postgres::PgConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Row};
use tokio::net::TcpListener;
use tokio::sync::SemaphorePermit;

pub const ADMIN_TOKEN: &str = "an-admin-token-for-tests";

pub const ODD_PATH: &str = "参考 资料/50% #1.md";
pub const ODD_PATH_ESCAPED: &str = "%E5%8F%82%E8%80%83%20%E8%B5%84%E6%96%99/50%25%20%231.md";

pub struct TestApp {
    pub url: String,
    pub admin: Caller,
    database: PgConnectOptions,
    limits: Limits,
    outbound: Outbound,
    _turn: Option<SemaphorePermit<'static>>,
}

/// A dispatched delegation, with callers whose relative paths start at it.
pub struct Delegated {
    pub id: String,
    pub reply: Value,
    pub worker: Caller,
    pub admin: Caller,
}

impl TestApp {
    pub async fn new() -> Self {
        Self::with_limits(Limits::default()).await
    }

    pub async fn with_limits(limits: Limits) -> Self {
        Self::calling(limits, Outbound::default()).await
    }

    /// One that may call other servers, as its replicas may.
    pub async fn calling(limits: Limits, outbound: Outbound) -> Self {
        let (database, turn) = cluster::new_database("migrated").await;
        Self { _turn: Some(turn), ..Self::start_with(config(database, limits), outbound).await }
    }

    /// A database with no tables, and no server yet.
    pub async fn unstarted() -> Self {
        let (database, turn) = cluster::new_database("template0").await;
        Self {
            url: String::new(),
            admin: Caller::new("", Some(ADMIN_TOKEN)),
            database,
            limits: Limits::default(),
            outbound: Outbound::default(),
            _turn: Some(turn),
        }
    }

    /// Another server on the same database, with empty caches: a second replica, or a restart.
    pub async fn replica(&self) -> Self {
        self.replica_calling(self.outbound.clone()).await
    }

    pub async fn replica_calling(&self, outbound: Outbound) -> Self {
        Self::start_with(self.config(), outbound).await
    }

    /// A server on another database, which is filled from a backup of this one.
    pub async fn restored(mut self) -> Self {
        let folder = scratch();
        let file = folder.path().join("backup");
        run(self.operator("backup").arg(&file)).await.ok();
        self._turn = None;
        let empty =
            Self { limits: self.limits, outbound: self.outbound, ..Self::unstarted().await };
        run(empty.operator("restore").arg(&file)).await.ok();
        let started = empty.replica().await;
        Self { _turn: empty._turn, ..started }
    }

    /// Another server on the same database, tuned as `tune` says.
    pub async fn tuned_replica(&self, tune: impl FnOnce(&mut Tuning)) -> Self {
        let mut config = self.config();
        tune(&mut config.tuning);
        Self::start_with(config, self.outbound.clone()).await
    }

    /// One series of the metrics, given without its prefix.
    pub async fn metric(&self, series: &str) -> u64 {
        let (metrics, start) =
            (self.admin.get("/metrics").await.text(), format!("skillhold_{series} "));
        let value = metrics.lines().find_map(|line| line.strip_prefix(&start));
        value.unwrap_or_else(|| panic!("no {series} in {metrics}")).parse().unwrap()
    }

    pub fn config(&self) -> Config {
        config(self.database.clone(), self.limits)
    }

    async fn start_with(config: Config, outbound: Outbound) -> Self {
        let (database, limits) = (config.database.clone(), config.limits);
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = url_of(listener.local_addr().unwrap());
        let server = Server::start_calling(listener, config, outbound.clone()).await.unwrap();
        tokio::spawn(server.run(std::future::pending()));
        Self {
            admin: Caller::new(&url, Some(ADMIN_TOKEN)),
            url,
            database,
            limits,
            outbound,
            _turn: None,
        }
    }

    pub fn database_url(&self) -> String {
        let socket = self.database.get_socket().unwrap().display();
        format!(
            "postgres://skillhold@localhost:5432/{}?host={socket}",
            self.database.get_database().unwrap()
        )
    }

    /// The binary, with this database and the admin token. `words` are split at spaces.
    pub fn operator(&self, words: &str) -> tokio::process::Command {
        let mut command = binary();
        command
            .env("DATABASE_URL", self.database_url())
            .env("SKILLHOLD_ADMIN_TOKEN", ADMIN_TOKEN)
            .args(words.split(' '));
        command
    }

    /// A caller with a new token for the root workspace.
    pub async fn role(&self, role: &str) -> Caller {
        self.role_in(role, "default").await
    }

    pub async fn role_in(&self, role: &str, workspace: &str) -> Caller {
        let request = json!({ "name": role, "role": role, "workspace": workspace });
        let issued = self.admin.post("/v1/tokens", request).await.expect(201);
        self.admin.with_token(issued["token"].as_str()).in_workspace(workspace)
    }

    /// Creates a workspace, and returns the root's admin working in it.
    pub async fn workspace(&self, name: &str, parent: &str) -> Caller {
        let admin = self.admin.in_workspace(name);
        admin.put("", json!({ "parent": parent })).await.expect(201);
        admin
    }

    /// For what no route can do: ageing rows, damaging them, and seeing what a failure left behind.
    pub async fn sql(&self, sql: &str) {
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut self.connect().await).await.unwrap();
    }

    pub async fn count(&self, table: &str) -> i64 {
        let sql = AssertSqlSafe(format!("SELECT count(*) FROM {table}"));
        sqlx::raw_sql(sql).fetch_one(&mut self.connect().await).await.unwrap().get(0)
    }

    /// The number of rows in every table.
    pub async fn census(&self) -> Vec<(String, i64)> {
        let mut conn = self.connect().await;
        let mut census = Vec::new();
        for row in sqlx::raw_sql(
            "SELECT tablename::text FROM pg_tables WHERE schemaname = 'public' ORDER BY 1",
        )
        .fetch_all(&mut conn)
        .await
        .unwrap()
        {
            let table: String = row.get(0);
            let count = sqlx::raw_sql(AssertSqlSafe(format!("SELECT count(*) FROM {table}")))
                .fetch_one(&mut conn)
                .await
                .unwrap();
            census.push((table, count.get(0)));
        }
        census
    }

    pub async fn connect(&self) -> sqlx::PgConnection {
        self.database.connect().await.unwrap()
    }
}

pub fn allowing(sources: &[&str], webhooks: &[&str]) -> Outbound {
    let all = [(Callee::Source, sources), (Callee::Webhook, webhooks)].map(|(callee, prefixes)| {
        prefixes.iter().map(move |prefix| AllowedPrefix::parse(callee, prefix).unwrap())
    });
    Outbound { allowed: all.into_iter().flatten().collect(), ..Outbound::default() }
}

fn config(database: PgConnectOptions, limits: Limits) -> Config {
    Config {
        database,
        admin_token: Some(ADMIN_TOKEN.to_owned()),
        public_url: None,
        seed_starter: false,
        issuer: Default::default(),
        tuning: Tuning { max_connections: 5, cache_size: ByteSize(16 << 20), ..Tuning::default() },
        limits,
    }
}

/// The steps that most tests begin with.
impl Caller {
    /// Delegates `odd`, whose paths are awkward, `plain`, one skill that models may not invoke, and
    /// one on demand.
    pub async fn delegate_assortment(&self) -> Delegated {
        let files = Files::skills(&["odd", "plain"])
            .gated("manual", "disable-model-invocation: true")
            .file(format!("odd/{ODD_PATH}"), "Notes.")
            .executable("odd/run.sh", "#!/bin/sh\n")
            .file("odd/logo.bin", [0xff, 0]);
        self.push("kit", &files).await;
        self.push("shelf", &Files::skills(&["spare", "ungranted"])).await;
        self.agent(
            "coder",
            json!([pack("kit"), { "type": "skill", "id": "spare", "onDemand": true }]),
        )
        .await;
        self.delegate("coder").await
    }

    /// Uploads and activates, and returns the import report.
    pub async fn push(&self, pack: &str, files: &Files) -> Value {
        self.upload(pack, "", files).await.success()
    }

    pub async fn upload(&self, pack: &str, query: &str, files: &Files) -> Reply {
        self.send_bytes("POST", &format!("packs/{pack}/versions?{query}"), files.tar()).await
    }

    /// Stores an agent that has these grants.
    pub async fn agent(&self, id: &str, grants: Value) -> Value {
        self.put(&format!("agents/{id}"), json!({ "skills": grants })).await.success()
    }

    /// Pushes `files` as the pack `kit`, and grants all of it to the agent `coder`.
    pub async fn equip(&self, files: &Files) {
        self.push("kit", files).await;
        self.agent("coder", json!([pack("kit")])).await;
    }

    pub async fn delegate(&self, agent: &str) -> Delegated {
        self.delegate_with(json!({ "agent": agent })).await
    }

    pub async fn delegate_with(&self, assignment: Value) -> Delegated {
        let reply =
            self.post("delegations", json!({ "assignments": [assignment] })).await.expect(201);
        self.delegated(&reply["delegations"][0])
    }

    pub fn delegated(&self, reply: &Value) -> Delegated {
        let id = reply["id"].as_str().unwrap().to_owned();
        let admin = self.in_delegation(&id);
        Delegated {
            worker: admin.with_token(reply["token"].as_str()),
            admin,
            id,
            reply: reply.clone(),
        }
    }

    /// The body of the library's skill, which must be served.
    pub async fn body(&self, name: &str) -> String {
        self.served(name).await.unwrap_or_else(|code| panic!("`{name}` is refused with {code}"))
    }

    /// The body of the library's skill, or the code that it is refused with.
    pub async fn served(&self, name: &str) -> Result<String, String> {
        let reply = self.get(&format!("skills/{name}")).await;
        match reply.status {
            404 | 409 | 410 => Err(text(&reply.problem(reply.status)["code"]).to_owned()),
            _ => Ok(text(&reply.expect(200)["content"]).to_owned()),
        }
    }

    pub async fn effective(&self, agent: &str) -> Value {
        self.get(&format!("agents/{agent}/effective")).await.expect(200)
    }

    pub async fn load(&self, name: &str) -> Reply {
        self.send_bytes("POST", &format!("skills/{name}/load"), Vec::new()).await
    }

    /// `options` are further query parameters.
    pub async fn search(&self, query: &str, options: &str) -> Value {
        let query: String = form_urlencoded::byte_serialize(query.as_bytes()).collect();
        self.get(&format!("search?q={query}&{options}")).await.expect(200)
    }

    /// The names that a search finds, joined by spaces.
    pub async fn found(&self, query: &str, options: &str) -> String {
        each(&self.search(query, options).await["hits"], "name").join(" ")
    }

    pub async fn recommend(&self, task: &str) -> Value {
        self.post("recommendations", json!({ "task": task })).await.expect(200)
    }

    /// Reports one load through the neutral route.
    pub async fn report(&self, id: &str, skills: &[&str], ok: bool) -> Value {
        self.post(
            "activity/events",
            json!({ "events": [{ "id": id, "kind": "load", "skills": skills, "ok": ok }] }),
        )
        .await
        .expect(200)
    }

    pub async fn send_log(&self, log: impl Into<reqwest::Body>) -> Reply {
        self.send_bytes("POST", "activity/dsh-log", log).await
    }

    pub async fn set_status(&self, status: &str) -> Reply {
        self.put("status", json!({ "status": status })).await
    }
}

impl Delegated {
    /// A caller that sends no header, and whose relative paths start at the worker's URL.
    pub fn by_url(&self) -> Caller {
        self.worker.with_token(None).under(&format!("/w/{}", text(&self.reply["token"])))
    }
}

/// A command for this server, as its admin. `words` are split at spaces.
pub fn cli(app: &TestApp, words: &str) -> tokio::process::Command {
    let mut command = binary();
    command
        .env("SKILLHOLD_URL", &app.url)
        .env("SKILLHOLD_TOKEN", ADMIN_TOKEN)
        .args(words.split(' '));
    command
}

pub fn skill(id: &str) -> Value {
    json!({ "type": "skill", "id": id })
}

pub fn bundle(id: &str) -> Value {
    json!({ "type": "bundle", "id": id })
}

pub fn pack(id: &str) -> Value {
    json!({ "type": "pack", "id": id })
}

pub fn batch(agent: &str) -> Value {
    json!({ "assignments": [{ "agent": agent }] })
}

/// One text field of every item in an array.
#[track_caller]
pub fn each<'a>(items: &'a Value, field: &str) -> Vec<&'a str> {
    let items = items.as_array().unwrap_or_else(|| panic!("not an array: {items}"));
    items.iter().map(|item| item[field].as_str().unwrap_or("-")).collect()
}

/// The item of an array that has this value in this field.
#[track_caller]
pub fn find<'a>(items: &'a Value, field: &str, value: &str) -> &'a Value {
    items
        .as_array()
        .unwrap()
        .iter()
        .find(|item| item[field] == value)
        .unwrap_or_else(|| panic!("no {field} {value} in {items}"))
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("not a string: {value}"))
}
