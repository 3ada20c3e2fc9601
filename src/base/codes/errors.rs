//! The codes of refusals.

use super::table::codes;

/// A class of refusals that callers treat alike. Each has its own HTTP status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    Unreadable,
    Unauthenticated,
    Forbidden,
    NotFound,
    Conflict,
    Gone,
    Stale,
    OverLimit,
    Unsupported,
    Invalid,
    TooOften,
    Internal,
    Unavailable,
}

impl ErrorKind {
    pub fn status(self) -> u16 {
        match self {
            Self::Unreadable => 400,
            Self::Unauthenticated => 401,
            Self::Forbidden => 403,
            Self::NotFound => 404,
            Self::Conflict => 409,
            Self::Gone => 410,
            Self::Stale => 412,
            Self::OverLimit => 413,
            Self::Unsupported => 415,
            Self::Invalid => 422,
            Self::TooOften => 429,
            Self::Internal => 500,
            Self::Unavailable => 503,
        }
    }
}

codes! {
    /// Why a request is refused. A released name and its kind never change.
    pub enum ErrorCode, with kind: ErrorKind {
        // The request cannot be read.

        /// The body is not a zip or a tar, or is encrypted or cut off.
        ArchiveUnreadable = "archive_unreadable", Unreadable;
        /// The body broke off, or came too slowly.
        BodyUnreadable = "body_unreadable", Unreadable;
        /// The body is not JSON.
        JsonInvalid = "json_invalid", Unreadable;
        /// The body is not a harness's log.
        LogInvalid = "log_invalid", Unreadable;
        /// The path is not UTF-8.
        PathInvalid = "path_invalid", Unreadable;
        /// A query parameter is unknown to the route, or has a wrong value.
        QueryInvalid = "query_invalid", Unreadable;
        /// A sign-in to the console at the issuer did not go through.
        SignInFailed = "sign_in_failed", Unreadable;
        /// The body is not an OTLP export request.
        TelemetryInvalid = "telemetry_invalid", Unreadable;
        /// The route does not take that `Content-Type` or `Content-Encoding`.
        MediaTypeUnsupported = "media_type_unsupported", Unsupported;

        // The caller may not do this.

        /// There is no token, or it is unknown or has ended.
        Unauthenticated = "unauthenticated", Unauthenticated;
        /// The token's role does not allow this.
        Forbidden = "forbidden", Forbidden;
        /// The children would pass `maxChildren`, or the limit on a tree's depth or size.
        ChildrenNotAllowed = "children_not_allowed", Forbidden;
        /// A form did not come from this console, or is from an earlier sign-in.
        CrossSiteRequest = "cross_site_request", Forbidden;
        /// The token has asked more often than `--rate-limit` allows.
        RateLimited = "rate_limited", TooOften;
        /// The token, its workspace or its team holds its whole share of something scarce, which
        /// the reply names, and none came free in time.
        OverShare = "over_share", TooOften;

        // It does not exist, or is out of the token's reach.

        /// The workspace has no such agent.
        AgentNotFound = "agent_not_found", NotFound;
        /// The workspace has no such bundle.
        BundleNotFound = "bundle_not_found", NotFound;
        /// There is no such delegation within the token's reach.
        DelegationNotFound = "delegation_not_found", NotFound;
        /// The workspace itself has no such experiment.
        ExperimentNotFound = "experiment_not_found", NotFound;
        /// The skill has no file at that path.
        FileNotFound = "file_not_found", NotFound;
        /// The server has no client at an issuer for this way of logging in.
        LoginNotOffered = "login_not_offered", NotFound;
        /// The workspace sees no such pack, or does not own the one that is to change.
        PackNotFound = "pack_not_found", NotFound;
        /// The console has no such page.
        PageNotFound = "page_not_found", NotFound;
        /// The workspace has no such plan.
        PlanNotFound = "plan_not_found", NotFound;
        /// The workspace holds no such revision.
        RevisionNotFound = "revision_not_found", NotFound;
        /// The workspace itself has not revoked that.
        RevocationNotFound = "revocation_not_found", NotFound;
        /// There is no such route.
        RouteNotFound = "route_not_found", NotFound;
        /// The workspace has no delegation in that run, or it is not the member's own.
        RunNotFound = "run_not_found", NotFound;
        /// The library has no such skill. The reply offers near names, or the packs that have it.
        SkillNotFound = "skill_not_found", NotFound;
        /// The delegation lacks the skill, whether or not the library has it.
        SkillNotGranted = "skill_not_granted", NotFound;
        /// The skill is on demand, so it is loaded by name and not installed.
        SkillOnDemand = "skill_on_demand", NotFound;
        /// The pack follows no repository.
        SourceNotFound = "source_not_found", NotFound;
        /// The workspace has no such stage.
        StageNotFound = "stage_not_found", NotFound;
        /// There is no such token within the caller's reach.
        TokenNotFound = "token_not_found", NotFound;
        /// The pack has no such version that this workspace may see.
        VersionNotFound = "version_not_found", NotFound;
        /// The workspace itself has no such webhook.
        WebhookNotFound = "webhook_not_found", NotFound;
        /// There is no such workspace within the token's reach.
        WorkspaceNotFound = "workspace_not_found", NotFound;

        // It does not fit the present state.

        /// The version has not passed a check that its pack requires, and `force` does not help. An
        /// upload that gets this has been stored for review.
        ChecksRequired = "checks_required", Conflict;
        /// The delegation has ended. Resume it first.
        DelegationEnded = "delegation_ended", Conflict;
        /// The delegation has not ended. Cancel it first.
        DelegationLive = "delegation_live", Conflict;
        /// The change would now break or replace something else than `ifEffect` stands for.
        EffectChanged = "effect_changed", Conflict;
        /// The experiment has been stopped or promoted. Start another, under a new id.
        ExperimentEnded = "experiment_ended", Conflict;
        /// An experiment has that id, and differs in more than its share.
        ExperimentExists = "experiment_exists", Conflict;
        /// A running experiment here, above or below has the same id, pack or skill, or a hint too.
        ExperimentOverlaps = "experiment_overlaps", Conflict;
        /// What is to be deleted is a running experiment, or its candidate. Stop that first.
        ExperimentRunning = "experiment_running", Conflict;
        /// The `Idempotency-Key` was used for another request.
        IdempotencyKeyReused = "idempotency_key_reused", Conflict;
        /// The delegation cannot go from its present status to that one.
        InvalidTransition = "invalid_transition", Conflict;
        /// Events are missing from `nextSeq` on. Send the log again from there.
        LogGap = "log_gap", Conflict;
        /// The version is the active one, so it cannot be deleted.
        PackVersionActive = "pack_version_active", Conflict;
        /// The version that an upload is a difference from is gone, or has other files now.
        BaseChanged = "base_changed", Conflict;
        /// The pack has a version of that name with other content.
        PackVersionExists = "pack_version_exists", Conflict;
        /// Another delegation in the workspace or in the batch has that session id.
        SessionIdTaken = "session_id_taken", Conflict;
        /// The log is of another session than the delegation's.
        SessionMismatch = "session_mismatch", Conflict;
        /// The version is or was active, so it cannot be rejected.
        VersionApproved = "version_approved", Conflict;
        /// The version was rejected, and only an approval can activate it.
        VersionRejected = "version_rejected", Conflict;
        /// The workspace `default` cannot be deleted.
        WorkspaceIsRoot = "workspace_is_root", Conflict;
        /// The workspace still holds something, which the reply names.
        WorkspaceNotEmpty = "workspace_not_empty", Conflict;
        /// Agents that resolve now would not afterwards; `brokenAgents` lists them. With
        /// `failOnBreak`, also if a granted skill would be replaced.
        WouldBreakAgents = "would_break_agents", Conflict;
        /// Events that follow the cursor are no longer kept. Start again without one.
        CursorExpired = "cursor_expired", Gone;
        /// The request was carried out before, and its delegations have since been deleted.
        DelegationDeleted = "delegation_deleted", Gone;
        /// The plan expired unused. Run the preflight again.
        PlanExpired = "plan_expired", Gone;
        /// It has changed since it was read, or it exists and was not expected to.
        PreconditionFailed = "precondition_failed", Stale;

        // It is over a limit.

        /// The archive is over a limit, which the reply names.
        ArchiveTooLarge = "archive_too_large", OverLimit;
        /// The body is over `--max-json`, or a check is over 32 MiB.
        BodyTooLarge = "body_too_large", OverLimit;
        /// The log is over a limit, which the reply names.
        LogTooLarge = "log_too_large", OverLimit;
        /// The OTLP request unpacks to over 32 MiB, or has over 200,000 records.
        TelemetryTooLarge = "telemetry_too_large", OverLimit;

        // It is readable, but wrong.

        /// A path in the archive is absolute, or has a `..` segment.
        ArchivePathUnsafe = "archive_path_unsafe", Invalid;
        /// The candidate would give no agent that it covers anything else.
        CandidateChangesNothing = "candidate_changes_nothing", Invalid;
        /// A strict configuration would leave errors in the workspace. `errors` lists them.
        ConfigInvalid = "config_invalid", Invalid;
        /// A field has a wrong value. The reply names it.
        FieldInvalid = "field_invalid", Invalid;
        /// A listed name has no folder, or a skill is rejected. `errors` has every cause.
        ImportFailed = "import_failed", Invalid;
        /// The log's format is newer than this server.
        LogFormatUnsupported = "log_format_unsupported", Invalid;
        /// A name is not lowercase letters, digits and single hyphens, 64 characters at most.
        NameInvalid = "name_invalid", Invalid;
        /// Nothing in the archive is a usable skill.
        NoSkillsFound = "no_skills_found", Invalid;
        /// The pack's own definitions are wrong, or a strict upload rejects a skill.
        PackInvalid = "pack_invalid", Invalid;
        /// The pack `custom` holds single skills, and takes no upload, source or required check.
        PackReserved = "pack_reserved", Invalid;
        /// Some worker cannot get all that it is granted. `errors` has every cause, with its
        /// assignment's `index`.
        PreflightFailed = "preflight_failed", Invalid;
        /// The pack's repository cannot be fetched, or its commit cannot be read. The active
        /// version stays.
        SourceFailed = "source_failed", Invalid;
        /// The operator has allowed no prefix of the URL here, or it is one that cannot be allowed.
        UrlNotAllowed = "url_not_allowed", Invalid;
        /// The new parent lies inside the workspace.
        WorkspaceCycle = "workspace_cycle", Invalid;
        /// The configuration names another workspace than the one that it was sent to.
        WorkspaceMismatch = "workspace_mismatch", Invalid;
        /// Workspaces would nest more than eight deep.
        WorkspaceTooDeep = "workspace_too_deep", Invalid;

        // The server has failed.

        /// Stored content does not match its digest, so it was not served.
        ContentCorrupt = "content_corrupt", Internal;
        /// The server failed. Its log has the cause, under the request's id.
        InternalError = "internal_error", Internal;

        // The same request may succeed later.

        /// Two changes collided, and nothing was stored.
        ConcurrentChange = "concurrent_change", Unavailable;
        /// The database is down, unreachable or read-only.
        DatabaseUnavailable = "database_unavailable", Unavailable;
        /// The OpenID Connect issuer does not answer, or its keys cannot be fetched.
        IssuerUnavailable = "issuer_unavailable", Unavailable;
        /// Others hold all of something scarce, and none came free in time.
        Overloaded = "overloaded", Unavailable;
        /// A newer release has stored what this replica would misread.
        ServerOutdated = "server_outdated", Unavailable;
        /// The database's disk is full, or the server's temporary folder is. Nothing was stored.
        StorageFull = "storage_full", Unavailable;
        /// The request, or one of its statements, took longer than its limit.
        TimedOut = "timed_out", Unavailable;
    }
}
