//! Hashes all that is stored again, and says what each fault touches.

use std::pin::pin;

use anyhow::Result;
use futures_util::TryStreamExt;
use serde::Serialize;
use sqlx::Connection as _;
use uuid::Uuid;

use super::operator::Operator;
use crate::base::Digest;
use crate::domain::pack::{Draft, place_files};
use crate::store::{self, Connection, integrity};

const MOST_LISTED: i64 = 100;

#[derive(Debug, Default, Serialize)]
pub struct Verification {
    /// Files, revisions, snapshots, provenances and pack versions.
    pub checked: usize,
    pub faults: Vec<Fault>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Fault {
    pub kind: String,
    pub digest: Digest,
    pub is_missing: bool,
    /// The first hundred, as `workspace/pack@version: path`.
    pub skills: Vec<String>,
    /// The newest hundred.
    pub delegations: Vec<Uuid>,
    pub delegation_count: i64,
}

impl Operator {
    /// Reads one moment's state, so it can run beside a live service.
    pub async fn verify(&mut self) -> Result<Verification> {
        self.stand_in_for_patches().await?;
        let mut tx = self.conn.begin().await?;
        store::transaction::read_one_moment(&mut tx).await?;
        let mut found = Verification::default();
        let mut damaged = Vec::new();
        {
            let mut rows = pin!(integrity::hashed(&mut tx));
            while let Some(row) = rows.try_next().await? {
                found.checked += 1;
                if Digest::of(&row.content) != row.digest {
                    damaged.push((row.kind, row.digest));
                }
            }
        }

        let mut digests = integrity::revisions_after(&mut tx, None).await?;
        while !digests.is_empty() {
            found.checked += digests.len();
            let revisions = store::content::revisions(&mut tx, &digests).await?;
            damaged.extend(
                digests
                    .iter()
                    .filter(|digest| !revisions[digest].is_intact())
                    .map(|digest| ("revision".to_owned(), *digest)),
            );
            digests = integrity::revisions_after(&mut tx, digests.pop()).await?;
        }

        for (faults, is_missing) in [(damaged, false), (integrity::missing(&mut tx).await?, true)] {
            for (kind, digest) in faults {
                let integrity::Dependants { skills, delegations, delegation_count } =
                    integrity::dependants(&mut tx, digest, MOST_LISTED).await?;
                found.faults.push(Fault {
                    kind,
                    digest,
                    is_missing,
                    skills,
                    delegations,
                    delegation_count,
                });
            }
        }

        for (id, label) in integrity::versions(&mut tx).await? {
            found.checked += 1;
            if let Some(digest) = damaged_version(&mut tx, id).await? {
                let kind = "pack version".to_owned();
                found.faults.push(Fault {
                    kind,
                    digest,
                    is_missing: false,
                    skills: vec![label],
                    delegations: Vec::new(),
                    delegation_count: 0,
                });
            }
        }
        Ok(found)
    }
}

/// Its digest, if its files no longer add up to that.
async fn damaged_version(conn: &mut Connection, id: Uuid) -> Result<Option<Digest>> {
    let (digest, wrapper, entries) = store::integrity::version_listing(conn, id).await?;
    let mut files = store::versions::loose_files(conn, id).await?;
    let digests: Vec<_> = entries.iter().map(|(_, revision)| *revision).collect();
    let revisions = store::content::revisions(conn, &digests).await?;
    for (path, revision) in &entries {
        let Some(revision) = revisions.get(revision) else { return Ok(Some(digest)) };
        files.extend(place_files(path, revision));
    }
    let mut draft = Draft::of_files(files);
    draft.wrapper = wrapper;
    Ok((draft.digest() != digest).then_some(digest))
}
