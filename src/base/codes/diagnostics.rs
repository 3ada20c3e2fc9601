//! The codes of diagnostics.

use serde::{Deserialize, Serialize};

use super::errors::ErrorKind;
use super::table::codes;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

codes! {
    /// What is wrong with a skill, a pack, a grant or a request. Packs and delegations store these
    /// names, so a released one never changes.
    pub enum DiagnosticCode, with severity: Severity {
        // One `SKILL.md`.

        /// A key is repeated in the frontmatter. The last one is used.
        FrontmatterDuplicateKey = "frontmatter_duplicate_key", Warning;
        /// The frontmatter is not valid YAML, or its fences are odd. It was read all the same.
        FrontmatterRecovered = "frontmatter_recovered", Warning;
        /// The frontmatter is over its limit, nests too deep, or multiplies itself through aliases.
        FrontmatterTooLarge = "frontmatter_too_large", Error;
        /// YAML would take the end of the description for a comment.
        SkillDescriptionComment = "skill_description_comment", Warning;
        /// There is no description, so the first paragraph is used.
        SkillDescriptionInferred = "skill_description_inferred", Warning;
        /// The description is longer than the Agent Skills specification allows.
        SkillDescriptionLong = "skill_description_long", Warning;
        /// There is no description, and nothing to take one from.
        SkillDescriptionMissing = "skill_description_missing", Error;
        /// The file is not plain UTF-8. The message says how it was read. It is an error for a file
        /// that does not fit the `encoding` given.
        SkillEncoding = "skill_encoding", Warning;
        /// A key that says who may invoke the skill is misplaced, is not a boolean, or disagrees
        /// with another.
        SkillInvocationInvalid = "skill_invocation_invalid", Error;
        /// Such a key is in a spelling that harnesses do not read. It is honoured here.
        SkillInvocationSpelling = "skill_invocation_spelling", Warning;
        /// A link or a path in the text leaves the skill's folder, so a worker cannot follow it.
        SkillLinkOutside = "skill_link_outside", Warning;
        /// The frontmatter has no valid name, so the folder's is used.
        SkillNameFromFolder = "skill_name_from_folder", Warning;
        /// Neither the frontmatter nor the folder gives a valid name.
        SkillNameInvalid = "skill_name_invalid", Error;

        // A skill's folder.

        /// `encoding` converted the skill's `SKILL.md` to UTF-8.
        SkillConverted = "skill_converted", Warning;
        /// The pack holds the same skill at another path.
        SkillCopy = "skill_copy", Warning;
        /// `gather` copied a file into the skill, or rewrote a reference.
        SkillGathered = "skill_gathered", Warning;
        /// A watched skill is rejected now, so its last good revision stays.
        SkillLastGood = "skill_last_good", Warning;
        /// A file is a Git LFS pointer. It is an error for a `SKILL.md`.
        SkillLfsPointer = "skill_lfs_pointer", Warning;
        /// A custom skill's file names another skill.
        SkillNameMismatch = "skill_name_mismatch", Error;
        /// A custom skill's archive holds more than one skill.
        SkillNotSingle = "skill_not_single", Error;
        /// Two different files have paths that differ only in case or Unicode form.
        SkillPathCollision = "skill_path_collision", Error;
        /// A path has a control character, or is too long.
        SkillPathInvalid = "skill_path_invalid", Error;
        /// Another skill in the pack has the same name, and wins it.
        SkillShadowed = "skill_shadowed", Warning;
        /// The skill holds a link that leaves the upload, dangles, loops, or leads to what is never
        /// copied.
        SkillSymlink = "skill_symlink", Error;
        /// The skill is over a limit, which the message names.
        SkillTooLarge = "skill_too_large", Error;

        // An archive as a whole.

        /// A subagent file makes no agent, since its name is invalid or taken.
        AgentFileInvalid = "agent_file_invalid", Warning;
        /// A subagent file names a skill that the pack lacks.
        AgentSkillMissing = "agent_skill_missing", Warning;
        /// Subagent files were passed over, since `agents` was not given.
        AgentsSkipped = "agents_skipped", Warning;
        /// An alias points at another alias.
        AliasChain = "alias_chain", Error;
        /// An alias is also a skill's name.
        AliasCollision = "alias_collision", Error;
        /// An alias points at a skill that the pack lacks.
        AliasTargetMissing = "alias_target_missing", Warning;
        /// A zip has several entries of one name. The last is read.
        ArchiveDuplicatePath = "archive_duplicate_path", Warning;
        /// Names in the archive are not UTF-8, and were read by a guess.
        ArchiveNamesGuessed = "archive_names_guessed", Warning;
        /// An archive inside the upload may hold skills, and was not opened.
        ArchiveNotOpened = "archive_not_opened", Warning;
        /// A plugin's or a folder's name is no valid name, so it makes no bundle.
        BundleNameInvalid = "bundle_name_invalid", Warning;
        /// The pack has another bundle of the same id, which wins.
        BundleShadowed = "bundle_shadowed", Warning;
        /// A bundle holds different skills of one name. The shortest path wins.
        BundleSkillShadowed = "bundle_skill_shadowed", Warning;
        /// Files such as `.git` and `.DS_Store` were left out.
        ClutterSkipped = "clutter_skipped", Warning;
        /// `pack.yaml` or an agent's file is not UTF-8, and was read by a guess.
        FileEncoding = "file_encoding", Warning;
        /// A file in no skill was left out.
        FileSkipped = "file_skipped", Warning;
        /// A file that holds only a path was read as the link that it once was.
        LinkSavedAsText = "link_saved_as_text", Warning;
        /// A link in no skill was left out.
        LinkSkipped = "link_skipped", Warning;
        /// An imported delegation's `manifest.json` cannot be read.
        ManifestInvalid = "manifest_invalid", Error;
        /// `tidyNames` made an alias for an invalid name.
        NameTidied = "name_tidied", Warning;
        /// There is no `SKILL.md`.
        NoSkillsFound = "no_skills_found", Error;
        /// `pack.yaml` is wrong.
        PackManifestInvalid = "pack_manifest_invalid", Error;
        /// The label has this upload already, read in another way. The stored version stays.
        PackReadDifferently = "pack_read_differently", Warning;
        /// The number of skills moves by more than a tenth.
        PackSizeChanged = "pack_size_changed", Warning;
        /// A plugin's manifest cannot be read, so it makes no bundle.
        PluginManifestInvalid = "plugin_manifest_invalid", Warning;
        /// A path that a plugin lists holds no usable skill.
        PluginPathMissing = "plugin_path_missing", Warning;
        /// A plugin lives elsewhere, and was not fetched.
        PluginSourceRemote = "plugin_source_remote", Warning;
        /// An entry under `requires` in `pack.yaml` names no skill of the pack, or no requirement.
        RequiresUnmatched = "requires_unmatched", Warning;
        /// A `.gitignore` ignores a `SKILL.md` that git does not track, so it was left out.
        SkillIgnored = "skill_ignored", Warning;
        /// A skill in an imported delegation is misplaced or unlisted, and was left out.
        SkillSkipped = "skill_skipped", Warning;
        /// `subdir`, `include` or `exclude` left skills out.
        SkillsLeftOut = "skills_left_out", Warning;
        /// A git submodule's files are not in the upload.
        SubmoduleSkipped = "submodule_skipped", Warning;
        /// A pack's source cannot be synced, so its active version stays.
        SourceFailing = "source_failing", Warning;
        /// A pack's watcher cannot publish, so its last good version stays.
        WatcherFailing = "watcher_failing", Error;

        // Grants, as they are resolved.

        /// The agent extends one that is not defined.
        AgentBaseMissing = "agent_base_missing", Error;
        /// Packs of the same rank define the agent.
        AgentDuplicateName = "agent_duplicate_name", Error;
        /// The agent would extend itself.
        AgentInheritanceCycle = "agent_inheritance_cycle", Error;
        /// The agent is not defined.
        AgentNotFound = "agent_not_found", Error;
        /// The bundle would hold itself.
        BundleCycle = "bundle_cycle", Error;
        /// Packs of the same rank define the bundle.
        BundleDuplicateName = "bundle_duplicate_name", Error;
        /// A granted bundle is not defined.
        BundleNotFound = "bundle_not_found", Error;
        /// Bundles or agents nest deeper than `--max-nesting`.
        NestingTooDeep = "nesting_too_deep", Error;
        /// A name in `except` is no skill's.
        ExceptUnmatched = "except_unmatched", Warning;
        /// A name in `skillsRemove` removes nothing.
        RemovalUnmatched = "removal_unmatched", Warning;
        /// A skill is called by an old name.
        SkillAliasUsed = "skill_alias_used", Warning;
        /// Packs of the same rank hold different skills of the name. Choose a `pack`. Under a
        /// `library` grant alone it is a warning.
        SkillDuplicateName = "skill_duplicate_name", Error;
        /// Different revisions are asked for under one name.
        SkillNameConflict = "skill_name_conflict", Error;
        /// A granted name leads to no skill. The message offers near names.
        SkillNotAvailable = "skill_not_available", Error;
        /// A grant needs a pack that is absent or disabled.
        SkillPackRequired = "skill_pack_required", Error;
        /// The skill is withheld. Under a broad grant it is a warning.
        SkillRevoked = "skill_revoked", Error;
        /// The stage is not defined.
        StageNotFound = "stage_not_found", Error;
        /// A tool is both required and denied.
        ToolConflict = "tool_conflict", Error;

        // A worker.

        /// A granted plugin's bundle lost a skill at import.
        BundleIncomplete = "bundle_incomplete", Warning;
        /// The catalog costs the model many characters on every turn.
        CatalogLarge = "catalog_large", Warning;
        /// A grant gives nothing.
        GrantEmpty = "grant_empty", Warning;
        /// The host lacks an MCP server that is required.
        McpServerRequired = "mcp_server_required", Error;
        /// Live delegations have no lease, and all their tokens have expired.
        DelegationsAbandoned = "delegations_abandoned", Warning;
        /// The embeddings endpoint is down, slow or wrong, so search goes by keywords alone.
        EmbeddingFailing = "embedding_failing", Warning;
        /// Some of the skills searched have no vector yet, so search goes by keywords alone.
        EmbeddingPending = "embedding_pending", Warning;
        /// A child asks for a skill, an MCP server or a tool that its parent lacks.
        ExceedsParent = "exceeds_parent", Error;
        /// A child goes without something that its parent lacks only because of an experiment.
        WithheldByExperiment = "withheld_by_experiment", Warning;
        /// The host lacks an optional MCP server, which is dropped.
        McpServerUnavailable = "mcp_server_unavailable", Warning;
        /// A skill points to a file outside its folder, or holds an LFS pointer or an absent
        /// submodule.
        SkillIncomplete = "skill_incomplete", Warning;
        /// A skill needs an MCP server that the worker lacks.
        SkillMcpServerMissing = "skill_mcp_server_missing", Warning;
        /// This invoker may not load the skill. In a preflight it is a warning that nobody can.
        SkillNotInvocable = "skill_not_invocable", Error;
        /// A harness that parses the file itself may misread the skill.
        SkillNotPortable = "skill_not_portable", Warning;
        /// A skill needs another that the worker lacks.
        SkillRequirementMissing = "skill_requirement_missing", Warning;
        /// A skill needs a tool that is denied.
        SkillToolDenied = "skill_tool_denied", Warning;
        /// The worker, or the batch, has too many skills.
        SnapshotTooLarge = "snapshot_too_large", Error;
        /// The real worker sees other skills than its catalog holds.
        WorkerSkillCatalogInvalid = "worker_skill_catalog_invalid", Error;
        /// The real worker lacks a required tool, or has a denied one.
        WorkerToolSurfaceInvalid = "worker_tool_surface_invalid", Error;

        // An experiment.

        /// Over a tenth of an arm's runs lack an outcome, so it neither stops nor promotes itself.
        OutcomesMissing = "outcomes_missing", Warning;
        /// The candidate is better, and activating it was refused. A curator must decide.
        PromotionRefused = "promotion_refused", Warning;
        /// The arms' numbers of runs do not fit the share.
        SampleRatioMismatch = "sample_ratio_mismatch", Warning;

        // A part of a request.

        /// `replayOf` names no delegation of the workspace.
        DelegationNotFound = "delegation_not_found", Error;
        /// The field in `path` has a wrong value.
        FieldInvalid = "field_invalid", Error;
        /// The grant in `path` is malformed.
        GrantInvalid = "grant_invalid", Error;
        /// A configuration names a pack that the workspace does not own.
        PackNotFound = "pack_not_found", Error;
        /// Another delegation has the assignment's session id.
        SessionIdTaken = "session_id_taken", Error;
        /// The request has a field that the route does not take.
        UnknownField = "unknown_field", Error;
        /// A configuration names a version that the pack lacks.
        VersionNotFound = "version_not_found", Error;
    }
}

impl DiagnosticCode {
    /// Warnings that are worth a mention, and are nobody's mistake. `check --strict` passes them.
    pub const NOTES: [Self; 8] = [
        Self::AgentsSkipped,
        Self::ClutterSkipped,
        Self::LinkSavedAsText,
        Self::NameTidied,
        Self::SkillConverted,
        Self::SkillCopy,
        Self::SkillGathered,
        Self::SkillsLeftOut,
    ];

    /// The kind of a refusal that carries this code, as one does whose first cause has it.
    pub fn refusal_kind(self) -> ErrorKind {
        match self {
            Self::SkillNotInvocable => ErrorKind::Forbidden,
            Self::AgentDuplicateName
            | Self::BundleDuplicateName
            | Self::SkillDuplicateName
            | Self::SessionIdTaken
            | Self::WorkerSkillCatalogInvalid
            | Self::WorkerToolSurfaceInvalid => ErrorKind::Conflict,
            Self::SkillRevoked => ErrorKind::Gone,
            Self::FrontmatterTooLarge | Self::SkillTooLarge => ErrorKind::OverLimit,
            _ => ErrorKind::Invalid,
        }
    }
}
