//! A workspace's own bundles, agents, shared capabilities, synonyms and glossary.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::query;

use super::workspaces::Workspace;
use super::{Connection, Result, column};
use crate::base::{Name, text};
use crate::domain::grant::{Agent, Bundle};
use crate::domain::library::{Layer, NamedDefinition};

/// The kind, and the one name, that global capabilities are stored under.
pub const GLOBAL: &str = "global";
pub const STAGE: &str = "stage";
pub const SYNONYMS: &str = "synonyms";
pub const GLOSSARY: &str = "glossary";

/// A layer for each workspace, in their order.
pub async fn layers(conn: &mut Connection, workspaces: &[Workspace]) -> Result<Vec<Layer>> {
    let ids = column(workspaces, |workspace| workspace.id);
    let rows = query!(
        r#"SELECT array_position($1, workspace_id) - 1 AS "depth!", kind, name AS "name: Name",
                  body::text AS "body!"
           FROM definitions
           WHERE workspace_id = ANY ($1::int8[])"#,
        &ids
    );
    let mut layers: Vec<_> =
        workspaces.iter().map(|workspace| Layer::new(workspace.name.clone())).collect();
    for (position, experiment) in super::experiments::running(conn, &ids).await? {
        layers[position].experiments.push(experiment.into());
    }
    for row in rows.fetch_all(conn).await? {
        let layer = &mut layers[row.depth as usize];
        match row.kind.as_str() {
            Bundle::WORD => drop(layer.bundles.insert(row.name, parse(&row.body)?)),
            Agent::WORD => drop(layer.agents.insert(row.name, parse(&row.body)?)),
            STAGE => drop(layer.stages.insert(row.name, parse(&row.body)?)),
            GLOBAL => layer.global = parse(&row.body)?,
            SYNONYMS => layer.synonyms = parse(&row.body)?,
            GLOSSARY => layer.glossary = parse(&row.body)?,
            // A later release may store kinds that do not concern this one.
            _ => {}
        }
    }
    Ok(layers)
}

pub async fn put(
    conn: &mut Connection,
    workspace_id: i64,
    kind: &str,
    name: &str,
    body: &impl Serialize,
) -> Result<()> {
    query!(
        "INSERT INTO definitions (workspace_id, kind, name, body)
         VALUES ($1, $2, $3, $4::text::json)
         ON CONFLICT (workspace_id, kind, name) DO UPDATE SET body = excluded.body",
        workspace_id,
        kind,
        name,
        text::json(body),
    )
    .execute(conn)
    .await
    .map(drop)
}

pub async fn delete(
    conn: &mut Connection,
    workspace_id: i64,
    kind: &str,
    name: &str,
) -> Result<()> {
    query!(
        "DELETE FROM definitions WHERE workspace_id = $1 AND kind = $2 AND name = $3",
        workspace_id,
        kind,
        name
    )
    .execute(conn)
    .await
    .map(drop)
}

fn parse<T: DeserializeOwned>(body: &str) -> Result<T> {
    serde_json::from_str(body).map_err(|error| sqlx::Error::Decode(error.into()))
}
