//! A frozen set of skills, named by the SHA-256 of its RFC 8785 form.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::base::{Diagnostic, DiagnosticCode, Digest, Name, text};
use crate::domain::library::Revocations;
use crate::domain::skill::Invocation;

/// One frozen skill.
// The fields are in the order of their JSON names, which makes compact JSON the RFC 8785 form.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ManifestSkill {
    pub description: String,
    pub invocation: Invocation,
    pub name: Name,
    /// The skill's folder in the `bundles` archive.
    pub relative_bundle: String,
    pub revision: Digest,
}

#[derive(Debug)]
pub struct Snapshot {
    pub digest: Digest,
    /// The bytes that the digest is of, and that manifests are cut from.
    pub canonical: String,
    pub skills: Vec<ManifestSkill>,
    pub on_demand: Vec<ManifestSkill>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Canonical {
    on_demand: Vec<ManifestSkill>,
    skills: Vec<ManifestSkill>,
}

/// On whose behalf a skill is loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Invoker {
    #[default]
    Model,
    User,
}

impl Snapshot {
    pub fn new(mut skills: Vec<ManifestSkill>, mut on_demand: Vec<ManifestSkill>) -> Self {
        skills.sort_by(|a, b| a.name.cmp(&b.name));
        on_demand.sort_by(|a, b| a.name.cmp(&b.name));
        let lists = Canonical { on_demand, skills };
        let canonical = text::json(&lists);
        Self {
            digest: Digest::of(&canonical),
            canonical,
            skills: lists.skills,
            on_demand: lists.on_demand,
        }
    }

    /// Reads stored bytes back. `None` if they are not what `digest` names.
    pub fn restore(digest: Digest, canonical: Vec<u8>) -> Option<Self> {
        let canonical = String::from_utf8(canonical)
            .ok()
            .filter(|canonical| Digest::of(canonical) == digest)?;
        let Canonical { on_demand, skills } = serde_json::from_str(&canonical).ok()?;
        Some(Self { digest, canonical, skills, on_demand })
    }

    pub fn all(&self) -> impl Iterator<Item = &ManifestSkill> + Clone {
        self.skills.iter().chain(&self.on_demand)
    }

    /// The skills that the catalog lists, unless they are revoked.
    pub fn listed(&self) -> impl Iterator<Item = &ManifestSkill> {
        self.skills.iter().filter(|skill| skill.invocation.model_invocable)
    }

    /// Those, and the skills that only a user may invoke.
    pub fn invocable(&self) -> impl Iterator<Item = &ManifestSkill> {
        self.skills.iter().filter(|skill| !skill.invocation.is_closed())
    }

    pub fn withheld(&self, revocations: &Revocations) -> impl Iterator<Item = &ManifestSkill> {
        self.all()
            .take_while(|_| !revocations.is_empty())
            .filter(|skill| revocations.withholds(&skill.name, &skill.revision))
    }

    pub fn skill(&self, name: &str) -> Option<&ManifestSkill> {
        [&self.skills, &self.on_demand].into_iter().find_map(|skills| {
            let position = skills.binary_search_by(|skill| skill.name.as_str().cmp(name)).ok()?;
            Some(&skills[position])
        })
    }

    /// The manifest of a delegation. Its bytes must not change in the delegation's life, so they
    /// are written explicitly and not by a derived serialiser.
    pub fn manifest(&self, id: Uuid, run: &str, label: &str, agent: &str) -> String {
        let mut id_digits = Uuid::encode_buffer();
        let parts = [
            r#"{"schemaVersion":1,"id":""#,
            id.hyphenated().encode_lower(&mut id_digits),
            r#"","run":"#,
            &text::json(&run),
            r#","delegationId":""#,
            label,
            r#"","agentId":""#,
            agent,
            r#"","snapshot":""#,
            &self.digest.to_string(),
            r#"","#,
            &self.canonical[1..],
        ];
        parts.concat()
    }
}

impl ManifestSkill {
    pub fn new(name: Name, description: String, revision: Digest, invocation: Invocation) -> Self {
        Self { relative_bundle: format!("{name}.skill"), name, description, revision, invocation }
    }
}

impl Invoker {
    /// The error if `invoker` may not load a skill. With `None`, either kind of invoker will do.
    pub fn check(
        invoker: Option<Self>,
        name: &Name,
        invocation: Invocation,
    ) -> Result<(), Box<Diagnostic>> {
        let fault = match invoker {
            _ if invocation.is_closed() => {
                "is closed to this worker. If it is for users to invoke, delegate with \
                 `allowUserInvocation`; otherwise only its author can open it"
            }
            Some(Self::Model) if !invocation.model_invocable => {
                "is for users to invoke. Ask the user to do so"
            }
            Some(Self::User) if !invocation.user_invocable => {
                "cannot be invoked by a user here. Load it as the model"
            }
            _ => return Ok(()),
        };
        Err(Diagnostic::new(
            DiagnosticCode::SkillNotInvocable,
            format!("The skill `{name}` {fault}."),
        )
        .skill(name)
        .into())
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Model => "model",
            Self::User => "user",
        }
    }
}
