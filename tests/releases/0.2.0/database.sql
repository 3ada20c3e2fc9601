--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: usage_fact; Type: TYPE; Schema: public; Owner: -
--

CREATE TYPE public.usage_fact AS (
	provenance bytea,
	skill text COLLATE pg_catalog."C",
	revision bytea,
	pack text COLLATE pg_catalog."C",
	version text COLLATE pg_catalog."C",
	agent text COLLATE pg_catalog."C",
	stage text COLLATE pg_catalog."C",
	person text COLLATE pg_catalog."C",
	granted bigint,
	chars bigint,
	loaded bigint,
	leaked bigint,
	unobserved bigint,
	unused bigint,
	failures bigint,
	loaded_succeeded bigint,
	loaded_failed bigint,
	idle_succeeded bigint,
	idle_failed bigint,
	last_loaded_at timestamp with time zone
);


--
-- Name: has_succeeded(text, boolean); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.has_succeeded(status text, success boolean) RETURNS boolean
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN COALESCE(success, CASE status WHEN 'completed'::text THEN true WHEN 'failed'::text THEN false ELSE NULL::boolean END);


--
-- Name: has_succeeded(text, boolean, boolean); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.has_succeeded(status text, success boolean, is_sync boolean) RETURNS boolean
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN CASE WHEN (NOT is_sync) THEN public.has_succeeded(status, success) ELSE NULL::boolean END;


--
-- Name: mark_delegations_day(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.mark_delegations_day() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    delegation uuid := coalesce(NEW.delegation_id, OLD.delegation_id);
BEGIN
    -- One report may write thousands of rows.
    IF current_setting('skillhold.last_marked', true) IS DISTINCT FROM delegation::text THEN
        PERFORM set_config('skillhold.last_marked', delegation::text, true);
        INSERT INTO usage_marks
        SELECT workspace_id, (created_at AT TIME ZONE 'UTC')::date
        FROM delegations
        WHERE id = delegation;
    END IF;
    RETURN NULL;
END $$;


--
-- Name: mark_own_day(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.mark_own_day() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO usage_marks
    SELECT DISTINCT workspace_id, (created_at AT TIME ZONE 'UTC')::date
    FROM (VALUES (OLD.workspace_id, OLD.created_at), (NEW.workspace_id, NEW.created_at))
        AS changed (workspace_id, created_at)
    WHERE workspace_id IS NOT NULL;
    RETURN NULL;
END $$;


--
-- Name: may_be_in_totals(uuid); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.may_be_in_totals(id uuid) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
BEGIN
    RETURN id < usage_horizon(clock_timestamp())
       AND current_setting('skillhold.is_restoring', true) IS DISTINCT FROM 'on';
END $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: pack_versions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pack_versions (
    id uuid NOT NULL,
    pack_id uuid NOT NULL,
    version text NOT NULL COLLATE pg_catalog."C",
    digest bytea NOT NULL,
    description text,
    origin text,
    wrapper text NOT NULL,
    definitions json NOT NULL,
    skill_count integer NOT NULL,
    rejected json NOT NULL,
    diagnostics json NOT NULL,
    rolling boolean NOT NULL,
    activated_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    created_by text NOT NULL,
    options json,
    upload bytea,
    lost_skills json,
    creator uuid,
    concerns json,
    decision text,
    reviewed_by text,
    reviewed_at timestamp with time zone,
    review_note text,
    base uuid,
    hidden text[] COLLATE pg_catalog."C",
    surroundings bytea
);


--
-- Name: review_state(public.pack_versions); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.review_state(version public.pack_versions) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN CASE WHEN ((version).activated_at IS NOT NULL) THEN 'approved'::text ELSE COALESCE((version).decision, 'pending'::text) END;


--
-- Name: usage_horizon(timestamp with time zone); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.usage_horizon(moment timestamp with time zone) RETURNS uuid
    LANGUAGE sql STABLE
    RETURN (rpad(lpad(to_hex((((date_part('epoch'::text, moment) - (3600)::double precision) * (1000)::double precision))::bigint), 12, '0'::text), 32, '0'::text))::uuid;


--
-- Name: version_is_visible(bigint, bigint, timestamp with time zone); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.version_is_visible(viewer bigint, owner bigint, activated_at timestamp with time zone) RETURNS boolean
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN ((viewer = owner) OR (activated_at IS NOT NULL));


--
-- Name: _sqlx_migrations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);


--
-- Name: delegations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.delegations (
    id uuid NOT NULL,
    workspace_id bigint NOT NULL,
    run text NOT NULL COLLATE pg_catalog."C",
    number integer NOT NULL,
    session_id text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    stage text COLLATE pg_catalog."C",
    objective text,
    metadata json NOT NULL,
    provenance bytea NOT NULL,
    status text DEFAULT 'starting'::text NOT NULL,
    token_hash bytea,
    token_expires_at timestamp with time zone,
    expires_from timestamp with time zone,
    events_expired boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone NOT NULL,
    created_by text NOT NULL,
    creator uuid,
    on_behalf_of text COLLATE pg_catalog."C",
    lease_seconds integer,
    max_children integer DEFAULT 0 NOT NULL,
    experiments jsonb,
    hint text,
    is_sync boolean DEFAULT false NOT NULL
);


--
-- Name: worker_tokens; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.worker_tokens (
    delegation_id uuid NOT NULL,
    secret_hash bytea NOT NULL,
    expires_at timestamp with time zone NOT NULL
);


--
-- Name: abandoned_delegations; Type: VIEW; Schema: public; Owner: -
--

CREATE VIEW public.abandoned_delegations AS
 SELECT d.id,
    d.workspace_id
   FROM public.delegations d
  WHERE ((d.status = ANY (ARRAY['starting'::text, 'active'::text])) AND (NOT d.is_sync) AND (d.lease_seconds IS NULL) AND ((d.token_expires_at IS NULL) OR (d.token_expires_at <= now())) AND (NOT (EXISTS ( SELECT
           FROM public.worker_tokens
          WHERE ((worker_tokens.delegation_id = d.id) AND (worker_tokens.expires_at > now()))))));


--
-- Name: pack_entries; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pack_entries (
    version_id uuid NOT NULL,
    path text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    description text NOT NULL,
    when_to_use text,
    model_invocable boolean NOT NULL,
    user_invocable boolean NOT NULL,
    portable boolean NOT NULL,
    revision bytea NOT NULL,
    file_count integer NOT NULL,
    size bigint NOT NULL,
    diagnostics json NOT NULL,
    risks json NOT NULL,
    analysis json
);


--
-- Name: all_pack_entries; Type: VIEW; Schema: public; Owner: -
--

CREATE VIEW public.all_pack_entries AS
 SELECT v.id AS version_id,
    e.path,
    e.name,
    e.description,
    e.when_to_use,
    e.model_invocable,
    e.user_invocable,
    e.portable,
    e.revision,
    e.file_count,
    e.size,
    e.diagnostics,
    e.risks,
    e.analysis
   FROM (public.pack_versions v
     JOIN public.pack_entries e ON (((e.version_id = v.id) OR ((e.version_id = v.base) AND (e.path <> ALL (v.hidden))))));


--
-- Name: pack_files; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pack_files (
    version_id uuid NOT NULL,
    path text NOT NULL COLLATE pg_catalog."C",
    blob bytea NOT NULL,
    size bigint NOT NULL,
    executable boolean NOT NULL
);


--
-- Name: all_pack_files; Type: VIEW; Schema: public; Owner: -
--

CREATE VIEW public.all_pack_files AS
 SELECT v.id AS version_id,
    f.path,
    f.blob,
    f.size,
    f.executable
   FROM (public.pack_versions v
     JOIN public.pack_files f ON (((f.version_id = v.id) OR ((f.version_id = v.base) AND (f.path <> ALL (v.hidden))))));


--
-- Name: provenance_skills; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.provenance_skills (
    provenance bytea NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    pack text NOT NULL COLLATE pg_catalog."C",
    catalog_chars integer NOT NULL
);


--
-- Name: provenances; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.provenances (
    digest bytea NOT NULL,
    snapshot bytea NOT NULL,
    content bytea NOT NULL,
    skill_count integer NOT NULL,
    warning_count integer NOT NULL,
    versions jsonb,
    base bytea,
    hidden text[] COLLATE pg_catalog."C"
);


--
-- Name: all_provenance_skills; Type: VIEW; Schema: public; Owner: -
--

CREATE VIEW public.all_provenance_skills AS
 SELECT p.digest AS provenance,
    s.name,
    s.pack,
    s.catalog_chars
   FROM (public.provenances p
     JOIN public.provenance_skills s ON (((s.provenance = p.digest) OR ((s.provenance = p.base) AND (s.name <> ALL (p.hidden))))));


--
-- Name: snapshot_skills; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.snapshot_skills (
    snapshot bytea NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    revision bytea NOT NULL
);


--
-- Name: snapshots; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.snapshots (
    digest bytea NOT NULL,
    canonical bytea NOT NULL,
    base bytea,
    hidden text[] COLLATE pg_catalog."C"
);


--
-- Name: all_snapshot_skills; Type: VIEW; Schema: public; Owner: -
--

CREATE VIEW public.all_snapshot_skills AS
 SELECT s.digest AS snapshot,
    r.name,
    r.revision
   FROM (public.snapshots s
     JOIN public.snapshot_skills r ON (((r.snapshot = s.digest) OR ((r.snapshot = s.base) AND (r.name <> ALL (s.hidden))))));


--
-- Name: audit; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.audit (
    id uuid NOT NULL,
    workspace_id bigint NOT NULL,
    workspace text NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    actor text NOT NULL,
    action text NOT NULL,
    target text NOT NULL,
    before json,
    after json,
    forced boolean DEFAULT false NOT NULL,
    broken_agents json
);


--
-- Name: blobs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.blobs (
    digest bytea NOT NULL,
    content bytea NOT NULL
);


--
-- Name: checks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.checks (
    version_id uuid NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    result json NOT NULL,
    is_met boolean NOT NULL,
    first_sender uuid NOT NULL,
    sent_by text NOT NULL,
    sent_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);


--
-- Name: children; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.children (
    delegation_id uuid NOT NULL,
    parent_id uuid NOT NULL,
    root_id uuid NOT NULL,
    depth integer NOT NULL,
    by_worker boolean NOT NULL
);


--
-- Name: console_sessions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.console_sessions (
    id bytea NOT NULL,
    sealed_token bytea NOT NULL,
    expires_at timestamp with time zone NOT NULL
);


--
-- Name: definitions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.definitions (
    workspace_id bigint NOT NULL,
    kind text NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    body json NOT NULL
);


--
-- Name: experiments; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.experiments (
    key uuid NOT NULL,
    workspace_id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    design json NOT NULL,
    share double precision NOT NULL,
    window_seconds integer NOT NULL,
    salt uuid DEFAULT gen_random_uuid() NOT NULL,
    candidate_versions uuid[] NOT NULL,
    control_versions uuid[] NOT NULL,
    skills text[] NOT NULL,
    state text DEFAULT 'running'::text NOT NULL,
    reason text,
    detail text,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    created_by text NOT NULL,
    ended_at timestamp with time zone
);


--
-- Name: packs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.packs (
    id uuid NOT NULL,
    workspace_id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    rank integer NOT NULL,
    enabled boolean DEFAULT true NOT NULL,
    active_version_id uuid,
    previous_version_id uuid,
    watcher_failure text,
    troubles json DEFAULT '[]'::json NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    required_checks text[] DEFAULT '{}'::text[] NOT NULL
);


--
-- Name: revocations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.revocations (
    workspace_id bigint NOT NULL,
    kind text NOT NULL,
    target text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    created_by text NOT NULL,
    CONSTRAINT revocations_kind_check CHECK ((kind = ANY (ARRAY['name'::text, 'revision'::text])))
);


--
-- Name: defining_workspaces; Type: VIEW; Schema: public; Owner: -
--

CREATE VIEW public.defining_workspaces AS
 SELECT own.workspace_id AS id,
    bool_or(own.is_library) AS has_library
   FROM ( SELECT packs.workspace_id,
            true AS is_library
           FROM public.packs
        UNION ALL
         SELECT definitions.workspace_id,
            true
           FROM public.definitions
        UNION ALL
         SELECT experiments.workspace_id,
            true
           FROM public.experiments
          WHERE (experiments.state = 'running'::text)
        UNION ALL
         SELECT revocations.workspace_id,
            false
           FROM public.revocations) own
  GROUP BY own.workspace_id;


--
-- Name: harness_logs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.harness_logs (
    delegation_id uuid NOT NULL,
    progress json NOT NULL
);


--
-- Name: outcomes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.outcomes (
    delegation_id uuid NOT NULL,
    success boolean,
    scores json NOT NULL,
    note text,
    at timestamp with time zone NOT NULL,
    actor text NOT NULL
);


--
-- Name: reported_ids; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.reported_ids (
    delegation_id uuid NOT NULL,
    id bytea NOT NULL
);


--
-- Name: tallies; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tallies (
    delegation_id uuid NOT NULL,
    channel text NOT NULL,
    skill text NOT NULL COLLATE pg_catalog."C",
    loads bigint NOT NULL,
    failures bigint NOT NULL,
    reads bigint NOT NULL,
    exports bigint NOT NULL,
    calls bigint NOT NULL,
    failed_calls bigint NOT NULL,
    last_loaded_at timestamp with time zone,
    overflow bigint DEFAULT 0 NOT NULL
)
WITH (fillfactor='70');


--
-- Name: delegation_observations; Type: VIEW; Schema: public; Owner: -
--

CREATE VIEW public.delegation_observations AS
 SELECT d.id,
    d.workspace_id,
    d.run,
    d.created_at,
    d.experiments,
    public.has_succeeded(d.status, o.success) AS succeeded,
    o.scores,
    ( SELECT
                CASE
                    WHEN bool_or((tallies.loads > 0)) THEN true
                    WHEN ((bool_or((tallies.exports > 0)) IS NOT TRUE) OR (EXISTS ( SELECT
                       FROM public.reported_ids
                      WHERE (reported_ids.delegation_id = d.id))) OR (EXISTS ( SELECT
                       FROM public.harness_logs
                      WHERE ((harness_logs.delegation_id = d.id) AND ((harness_logs.progress ->> 'next_seq'::text) <> '0'::text))))) THEN false
                    ELSE NULL::boolean
                END AS "case"
           FROM public.tallies
          WHERE (tallies.delegation_id = d.id)) AS loaded
   FROM (public.delegations d
     LEFT JOIN LATERAL ( SELECT outcomes.delegation_id,
            outcomes.success,
            outcomes.scores,
            outcomes.note,
            outcomes.at,
            outcomes.actor
           FROM public.outcomes
          WHERE (outcomes.delegation_id = d.id)
         LIMIT 1) o ON (true));


--
-- Name: delivery_attempts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.delivery_attempts (
    webhook uuid NOT NULL,
    id uuid NOT NULL,
    event uuid NOT NULL,
    type text NOT NULL,
    attempt integer NOT NULL,
    at timestamp with time zone NOT NULL,
    status integer,
    error text,
    next_attempt_at timestamp with time zone
);


--
-- Name: dispatches; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.dispatches (
    workspace_id bigint NOT NULL,
    claim text NOT NULL COLLATE pg_catalog."C",
    request bytea NOT NULL,
    delegation_ids uuid[] NOT NULL,
    token_ttl_seconds integer NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: embedded_versions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.embedded_versions (
    version_id uuid NOT NULL,
    model text NOT NULL COLLATE pg_catalog."C",
    checked_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: embedding_queue; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.embedding_queue (
    model text NOT NULL COLLATE pg_catalog."C",
    digest bytea NOT NULL,
    text text NOT NULL,
    company integer NOT NULL,
    queued_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: embeddings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.embeddings (
    model text NOT NULL COLLATE pg_catalog."C",
    digest bytea NOT NULL,
    vector bytea NOT NULL,
    used_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.events (
    delegation_id uuid NOT NULL,
    at timestamp with time zone NOT NULL,
    id uuid NOT NULL,
    channel text NOT NULL,
    actor text NOT NULL,
    kind text NOT NULL,
    skill text,
    path text,
    code text,
    invoker text,
    call text NOT NULL,
    turn bigint
);


--
-- Name: experiment_enrolments; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.experiment_enrolments (
    experiment uuid NOT NULL,
    shard integer NOT NULL,
    runs bigint NOT NULL
)
WITH (fillfactor='20');


--
-- Name: experiment_queue; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.experiment_queue (
    experiment uuid NOT NULL,
    closes_at timestamp with time zone NOT NULL,
    workspace_ids bigint[] NOT NULL,
    runs text[] NOT NULL COLLATE pg_catalog."C",
    arms text[] NOT NULL,
    shares double precision[] NOT NULL,
    deleted jsonb,
    CONSTRAINT arm_fits_run CHECK ((arms <@ '{control,candidate}'::text[]))
);


--
-- Name: experiment_results; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.experiment_results (
    experiment uuid NOT NULL,
    progress json NOT NULL,
    promotion_refusal text
);


--
-- Name: experiment_runs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.experiment_runs (
    experiment uuid NOT NULL,
    "position" bigint NOT NULL,
    workspace_id bigint NOT NULL,
    run text NOT NULL,
    arm text NOT NULL,
    share double precision NOT NULL,
    value double precision NOT NULL,
    delegations integer NOT NULL,
    missing integer NOT NULL
);


--
-- Name: feed_events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.feed_events (
    "position" bigint NOT NULL,
    id uuid NOT NULL,
    type text NOT NULL,
    at timestamp with time zone NOT NULL,
    workspace_id bigint NOT NULL,
    workspace text NOT NULL,
    actor text NOT NULL,
    data json NOT NULL
);


--
-- Name: feed_head; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.feed_head (
    singleton boolean DEFAULT true NOT NULL,
    "position" bigint NOT NULL,
    CONSTRAINT feed_head_singleton_check CHECK (singleton)
);


--
-- Name: installation; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.installation (
    singleton boolean DEFAULT true NOT NULL,
    min_reader integer NOT NULL,
    stamp uuid DEFAULT gen_random_uuid() NOT NULL,
    seeded boolean DEFAULT false NOT NULL,
    was_upgraded boolean DEFAULT false NOT NULL,
    CONSTRAINT installation_singleton_check CHECK (singleton)
);


--
-- Name: jobs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.jobs (
    kind text NOT NULL COLLATE pg_catalog."C",
    payload text NOT NULL COLLATE pg_catalog."C",
    run_at timestamp with time zone,
    lease uuid,
    leased_until timestamp with time zone,
    attempts integer DEFAULT 0 NOT NULL,
    ended_at timestamp with time zone,
    outcome text,
    error text
);


--
-- Name: leases; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.leases (
    delegation_id uuid NOT NULL,
    expires_at timestamp with time zone NOT NULL
);


--
-- Name: looks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.looks (
    delegation_id uuid NOT NULL,
    skill text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL
);


--
-- Name: nested_revisions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.nested_revisions (
    revision bytea NOT NULL,
    nested bytea NOT NULL
);


--
-- Name: pending_deliveries; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pending_deliveries (
    webhook uuid NOT NULL,
    event_position bigint NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    due_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: personal_delegations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.personal_delegations (
    delegation_id uuid NOT NULL,
    owner uuid NOT NULL
);


--
-- Name: plan_assignments; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.plan_assignments (
    plan_id uuid NOT NULL,
    "position" integer NOT NULL,
    provenance bytea NOT NULL,
    agent text NOT NULL,
    stage text,
    objective text,
    session_id text,
    metadata json NOT NULL,
    on_behalf_of text,
    max_children integer DEFAULT 0 NOT NULL,
    experiments jsonb,
    hint text
);


--
-- Name: plans; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.plans (
    id uuid NOT NULL,
    workspace_id bigint NOT NULL,
    run text,
    token_ttl_seconds integer NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    lease_seconds integer,
    owner uuid
);


--
-- Name: revision_files; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.revision_files (
    revision bytea NOT NULL,
    path text NOT NULL COLLATE pg_catalog."C",
    blob bytea NOT NULL,
    size bigint NOT NULL,
    executable boolean NOT NULL
);


--
-- Name: revisions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.revisions (
    digest bytea NOT NULL,
    encoding text NOT NULL,
    body_start bigint NOT NULL,
    body_end bigint NOT NULL,
    frontmatter json NOT NULL
);


--
-- Name: runs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.runs (
    workspace_id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    last_number integer NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp(),
    arms jsonb,
    earlier_arms jsonb,
    owner uuid
);


--
-- Name: sources; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sources (
    pack_id uuid NOT NULL,
    definition json NOT NULL,
    advertised bytea,
    commit text,
    commit_seen_at timestamp with time zone,
    version_id uuid,
    is_rewritten boolean DEFAULT false NOT NULL,
    last_sync_at timestamp with time zone,
    last_success_at timestamp with time zone,
    failure text
);


--
-- Name: status_changes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.status_changes (
    delegation_id uuid NOT NULL,
    "position" bigint NOT NULL,
    status text NOT NULL,
    reason text,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    actor text NOT NULL,
    by_worker boolean DEFAULT false NOT NULL
);


--
-- Name: status_changes_position_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.status_changes ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.status_changes_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: tokens; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tokens (
    id uuid NOT NULL,
    workspace_id bigint NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    secret_hash bytea NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone
);


--
-- Name: told_leaks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.told_leaks (
    delegation_id uuid NOT NULL
);


--
-- Name: usage_marks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.usage_marks (
    workspace_id bigint NOT NULL,
    day date NOT NULL
);


--
-- Name: usage_progress; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.usage_progress (
    singleton boolean DEFAULT true NOT NULL,
    last_id uuid NOT NULL,
    CONSTRAINT usage_progress_singleton_check CHECK (singleton)
);


--
-- Name: usage_totals; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.usage_totals (
    workspace_id bigint NOT NULL,
    facet text NOT NULL COLLATE pg_catalog."C",
    is_month boolean NOT NULL,
    first_day date NOT NULL,
    facts public.usage_fact[] NOT NULL
);


--
-- Name: webhooks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.webhooks (
    key uuid NOT NULL,
    workspace_id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    url text NOT NULL,
    types text[],
    format text NOT NULL,
    secret bytea NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    created_by text NOT NULL
);


--
-- Name: workspaces; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.workspaces (
    id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    parent_id bigint,
    chain bigint[] NOT NULL,
    stamp uuid DEFAULT gen_random_uuid() NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: workspaces_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.workspaces ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.workspaces_id_seq
    START WITH 2
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Data for Name: _sqlx_migrations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (1, 'start', '2027-01-01 04:05:32.891393+00', true, '\x60320dfc29beab9f57eedf6a4a1d2c4d01a3e1393666eda83e893768f6bc178e0daacffb033fd3d56554a5b878cb3a1b', 63611525);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (2, 'jobs', '2027-01-01 04:05:32.955951+00', true, '\x65194e2b85baf0d62bd7fd596609b96c1c047ae1e871254908d640570dc82e201081f093440a8a1c55ae794797358cbe', 3388528);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (3, 'visible versions', '2027-01-01 04:05:32.95968+00', true, '\x6ac37e2fbe770cead2c51d5bbb74d23204d6cd66f5a4d439d5078b7c17a38c04e42a6a9a93ca80f3100f9129de7451a7', 923507);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (4, 'overflow', '2027-01-01 04:05:32.960904+00', true, '\x08fb095f3cf4963ff92024ece7ba91417d19b527c677ff5ee6f7aa9b784561a9a37973a6731355218c9e9acddce7a34f', 921333);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (5, 'own library', '2027-01-01 04:05:32.962136+00', true, '\xb3460d6967280844e56092b2b701bb3fa2ac9f54489c3fcabc1634c9a72fb5d40beb0353ca5aefada5b51319b3e9fbed', 1403047);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (6, 'readings', '2027-01-01 04:05:32.963958+00', true, '\x56bc6a066b2c8d242c7b92e62ac2df08d67a083884aa6c3543747412d1f64f65a44b75e07fc34876883eb4774c8de6c6', 797258);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (7, 'audit breakage', '2027-01-01 04:05:32.965059+00', true, '\xb30e5f6f69ce22c4b0e984adf38f8310eb486050b1c1176e3e64d3cc21deaa77163b0b87319a6bb31494239f9e909870', 719280);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (8, 'delegation life', '2027-01-01 04:05:32.966049+00', true, '\x836216a64a748b47f68c40ea674493895c029b38241931bfd68c804185e45399f01da6471de666b0d8cb06640c7c1f0f', 9958413);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (9, 'experiments', '2027-01-01 04:05:32.976366+00', true, '\x45470d705d9b09a7a8266f353c6a6edac83a22e83f12dd68f7ce5d9a3b4131b5a2c145215a7bdfa1e292f2b286361479', 11534439);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (10, 'sources and reviews', '2027-01-01 04:05:32.988289+00', true, '\x8d45cced2a06f731fa273af66171f0cadccb36ed8a19da1a7588f539b6e6d54eefc7c80b324c449ddeba98a50369dfe7', 6266239);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (11, 'feed and webhooks', '2027-01-01 04:05:32.994884+00', true, '\x24a2e798cd2bc9763ca9ee5317cb1c2c0ee693b319fa5ca10d50908a40dfbef6f06a35ec1d29e1ba5af5c3612d36bc7e', 11055887);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (12, 'people', '2027-01-01 04:05:33.006366+00', true, '\x2c7df8fe1feba8694e3c61d6c3aa7f345db60883ad561b7b7c293e0d207b373a30c5b4f6ac65ee5f1d6dbee50c5f93af', 3324973);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (13, 'embeddings', '2027-01-01 04:05:33.009934+00', true, '\x45b317a7a3baf9dc71e1cbcb3ba2fc8a33f1538e51b890b9d238eb670c4ebc53d5800b4d4461ac36ed71fcfbfd94b8dd', 5900991);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (14, 'usage totals', '2027-01-01 04:05:33.016096+00', true, '\x54add4c149bf00c3d1b05351d3624854593b398591b0e5f85eadf3c527a62dfca8e2d6e786c521350775b19f8dde540e', 4912392);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (15, 'patches', '2027-01-01 04:05:33.021381+00', true, '\xc707d6b4e76052f693ea43726499f946f92bdf103422be7e0fcd90c51e2ccac006b8b33f55db525ff0606c50b85837b6', 6522077);


--
-- Data for Name: audit; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a371-7204-b210-319614d165aa', 1, 'default', '2027-01-01 04:05:33.169361+00', 'admin', 'version.upload', 'kit@1', NULL, '{"digest":"681a2f637b20000e745e8a1f19c3dbe00afac8bf72ea69126b910088e942e673","origin":null}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a371-7204-b210-3197d53eb6e6', 1, 'default', '2027-01-01 04:05:33.169675+00', 'admin', 'pack.create', 'kit', NULL, '{"activeVersion":"1","enabled":true,"rank":300}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a398-7761-91f6-2f896b653af0', 1, 'default', '2027-01-01 04:05:33.208266+00', 'admin', 'version.upload', 'kit@2', NULL, '{"digest":"44d7e1273bc4da5a88d36539f2377c654cb1deeb980da7a0c2ee6f95b079dd80","origin":null}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a398-7761-91f6-2f8a157c4c4b', 1, 'default', '2027-01-01 04:05:33.208285+00', 'admin', 'pack.update', 'kit', '{"activeVersion":"1","enabled":true,"rank":300}', '{"activeVersion":"2","enabled":true,"rank":300}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a3aa-764e-967c-4b84a8a04f71', 1, 'default', '2027-01-01 04:05:33.226579+00', 'admin', 'version.upload', 'staged@ce2c43184e57', NULL, '{"digest":"ce2c43184e5787288faeef7a826449baa2577af9225d03bdd593e7033a6a8205","origin":null}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a3aa-764e-967c-4b855a3efec2', 1, 'default', '2027-01-01 04:05:33.226652+00', 'admin', 'pack.create', 'staged', NULL, '{"activeVersion":null,"enabled":true,"rank":300}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a3be-7228-b22f-a8753e1cb03a', 2, 'team', '2027-01-01 04:05:33.247275+00', 'admin', 'workspace.create', 'team', NULL, '{"parent":"default"}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a3e3-74a4-ac1d-ec76bc70e590', 2, 'team', '2027-01-01 04:05:33.283875+00', 'admin', 'version.upload', 'custom@c7117b0e2e61', NULL, '{"digest":"c7117b0e2e619f4108d461ba84e9a23e84506e88f77bc0082bf94476ae69f1ce","origin":null}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a3e3-74a4-ac1d-ec774c2671c1', 2, 'team', '2027-01-01 04:05:33.28396+00', 'admin', 'pack.create', 'custom', NULL, '{"activeVersion":"c7117b0e2e61","enabled":true,"rank":300}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a3e3-74a4-ac1d-ec783e18f6cc', 2, 'team', '2027-01-01 04:05:33.283964+00', 'admin', 'skill.put', 'labels', NULL, '"978ce276aca093c09e1bb7a32cc6b5905b13c8c4e2e3ff5c505dd11a96dab280"', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a3f2-71d9-a09e-1853e9aeecbb', 2, 'team', '2027-01-01 04:05:33.29856+00', 'admin', 'bundle.put', 'everything', NULL, '{"description":"All but the skill that is on demand.","skills":[{"type":"pack","id":"kit","except":["han","labels"]}]}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a3f2-71d9-a09e-18546d34126f', 2, 'team', '2027-01-01 04:05:33.298576+00', 'admin', 'agent.put', 'coder', NULL, '{"extends":"triager","skills":[{"type":"bundle","id":"everything"},{"type":"skill","id":"han","pack":"kit","onDemand":true}],"skillsRemove":["unheard-of"],"mcpServers":[{"id":"github","required":true},{"id":"tracker","required":false}],"tools":{"required":["read"],"denied":["shell"]}}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a3f2-71d9-a09e-1855997048f8', 2, 'team', '2027-01-01 04:05:33.298581+00', 'admin', 'stage.put', 'review', NULL, '{"skills":[{"type":"skill","id":"wide"}],"mcpServers":[]}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a3f2-71d9-a09e-185659cecdac', 2, 'team', '2027-01-01 04:05:33.298584+00', 'admin', 'global.put', 'global', NULL, '{"skills":[{"type":"skill","id":"labels"}],"mcpServers":[]}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a3f2-71d9-a09e-18570820babc', 2, 'team', '2027-01-01 04:05:33.298586+00', 'admin', 'synonyms.put', 'synonyms', NULL, '[["database","数据库"]]', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a3fc-7527-80d9-c2123464a7c6', 1, 'default', '2027-01-01 04:05:33.309232+00', 'admin', 'pack.watcher', 'kit', NULL, '{"failure":"It is gone.","troubles":[]}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a401-719b-a05a-4b6e7e7b5d90', 1, 'default', '2027-01-01 04:05:33.313685+00', 'admin', 'token.create', '01a2cf6c-a3ff-769a-80ad-5853a87b5aba', NULL, '{"id":"01a2cf6c-a3ff-769a-80ad-5853a87b5aba","name":"admin","role":"admin","workspace":"default","createdAt":"2027-01-01T04:05:33.312597Z","expiresAt":null}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a404-75f8-9845-2f091faf4e12', 2, 'team', '2027-01-01 04:05:33.316223+00', 'admin', 'token.create', '01a2cf6c-a403-7763-ace7-e4c41e9a975f', NULL, '{"id":"01a2cf6c-a403-7763-ace7-e4c41e9a975f","name":"orchestrator","role":"orchestrator","workspace":"team","createdAt":"2027-01-01T04:05:33.315774Z","expiresAt":null}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a93a-769f-a7b4-c07be83a7def', 3, 'lab', '2027-01-01 04:05:34.65131+00', 'admin', 'workspace.create', 'lab', NULL, '{"parent":"default"}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a940-76af-b506-61ab50e7c1c7', 3, 'lab', '2027-01-01 04:05:34.657049+00', 'admin', 'webhook.put', 'ci', NULL, '{"id":"ci","url":"http://127.0.0.1:41213","events":null,"format":"json","createdAt":"2027-01-01T04:05:34.656213Z","createdBy":"admin"}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a966-7371-9984-3888e804c3c2', 3, 'lab', '2027-01-01 04:05:34.694554+00', 'admin', 'version.upload', 'large@1', NULL, '{"digest":"4f7a988b4fcb46b614534737147fcb71242ba0f8549fae14cb55d9d04222e6e5","origin":null}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a966-7371-9984-388944cf9f9d', 3, 'lab', '2027-01-01 04:05:34.694656+00', 'admin', 'pack.create', 'large', NULL, '{"activeVersion":"1","enabled":true,"rank":300}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a97a-7651-982c-891c40019e6f', 3, 'lab', '2027-01-01 04:05:34.714863+00', 'admin', 'agent.put', 'analyst', NULL, '{"skills":[{"type":"pack","id":"large"}],"skillsRemove":[],"mcpServers":[],"tools":{"required":[],"denied":[]}}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a993-77af-997c-82f45baabbe2', 3, 'lab', '2027-01-01 04:05:34.739811+00', 'admin', 'agent.put', 'planner', NULL, '{"skills":[{"type":"skill","id":"plan","withRequired":true}],"skillsRemove":[],"mcpServers":[],"tools":{"required":[],"denied":[]}}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a99f-7154-ae4f-9fea0f4bb780', 3, 'lab', '2027-01-01 04:05:34.751808+00', 'admin', 'glossary.put', 'glossary', NULL, '{"step":"步骤"}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a9cb-7223-b3ab-e1c4b916f9da', 3, 'lab', '2027-01-01 04:05:34.795827+00', 'admin', 'version.upload', 'large@2', NULL, '{"digest":"867dcb2e99dbdbc9d4e3cab8e9e1655d8cea5c3148f934cf0748744b222139f9","origin":null}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a9cb-7223-b3ab-e1c533cdbcc9', 3, 'lab', '2027-01-01 04:05:34.795933+00', 'admin', 'pack.update', 'large', '{"activeVersion":"1","enabled":true,"rank":300}', '{"activeVersion":"2","enabled":true,"rank":300}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a9e5-715a-92c9-51c5e9fb0c14', 3, 'lab', '2027-01-01 04:05:34.821196+00', 'admin', 'version.upload', 'large@3', NULL, '{"digest":"027574fd6c30286e6de32aea01435d375ec74b50d18dfc5dddf74df3859f8677","origin":null}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a9ea-77f9-a776-f5741af3b02f', 3, 'lab', '2027-01-01 04:05:34.826621+00', 'admin', 'token.create', '01a2cf6c-a9e9-72eb-82fc-ba5082de022f', NULL, '{"id":"01a2cf6c-a9e9-72eb-82fc-ba5082de022f","name":"member","role":"member","workspace":"lab","createdAt":"2027-01-01T04:05:34.826105Z","expiresAt":null}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-a9ed-7161-9b41-bc701cad4c2d', 3, 'lab', '2027-01-01 04:05:34.829312+00', 'admin', 'token.create', '01a2cf6c-a9ec-751c-8113-8d7191eef6d2', NULL, '{"id":"01a2cf6c-a9ec-751c-8113-8d7191eef6d2","name":"reader","role":"reader","workspace":"lab","createdAt":"2027-01-01T04:05:34.828835Z","expiresAt":null}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-aa38-75e8-9b8b-a3bd432aad8e', 3, 'lab', '2027-01-01 04:05:34.905009+00', 'admin', 'experiment.start', 'ended', NULL, '{"design":{"agents":null,"candidate":{"packs":{"large":"3"}},"metric":{"name":"success"},"onBetter":"hold","onWorse":"stop","windowSeconds":2},"share":0.5}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-b533-7252-baf8-19588c2c58e8', 3, 'lab', '2027-01-01 04:05:37.715341+00', 'admin', 'experiment.stop', 'ended', '{"state":"running"}', '{"reason":"requested","state":"stopped"}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-b53d-7317-b2cc-f4ec17a4b503', 3, 'lab', '2027-01-01 04:05:37.725947+00', 'admin', 'experiment.start', 'running', NULL, '{"design":{"agents":null,"candidate":{"packs":{"large":"3"}},"metric":{"name":"success"},"onBetter":"hold","onWorse":"stop","windowSeconds":3600},"share":0.5}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-b56b-77b1-9d88-8a0eb0c31b9e', 3, 'lab', '2027-01-01 04:05:37.77159+00', 'admin', 'pack.create', 'upstream', NULL, '{"activeVersion":null,"enabled":true,"rank":300}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-b56b-77b1-9d88-8a0f977e454e', 3, 'lab', '2027-01-01 04:05:37.771648+00', 'admin', 'source.put', 'upstream', NULL, '{"url":"file:///srv/upstream.git","intervalSeconds":86400}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-b579-71dc-a276-967504cae566', 3, 'lab', '2027-01-01 04:05:37.786017+00', 'admin', 'pack.update', 'upstream', '{"activeVersion":null,"enabled":true,"rank":300}', '{"activeVersion":null,"enabled":true,"rank":300,"requiredChecks":["scan"]}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-b5bc-71a9-9113-a5c9df7946f5', 3, 'lab', '2027-01-01 04:05:37.852396+00', 'source', 'version.upload', 'upstream@1315849b1e52', NULL, '{"digest":"1315849b1e527f43826ee7fb539da3710e822c3786e7a339fdbe61fcff51907e","origin":"file:///srv/upstream.git#5057005c305ecdd825cca9a7d38e741a078f74a4"}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-b5c8-731a-9e91-f5c289540bb6', 3, 'lab', '2027-01-01 04:05:37.864803+00', 'admin', 'check.put', 'upstream@1315849b1e52/scan', NULL, '{"state":"passed","summary":null,"url":null,"findingCount":0}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-b5d5-73ca-92b1-45183eeec310', 3, 'lab', '2027-01-01 04:05:37.877953+00', 'admin', 'version.review', 'upstream@1315849b1e52', '{"state":"pending","note":null}', '{"state":"approved","note":"Read it all."}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-b5d5-73ca-92b1-451964d47165', 3, 'lab', '2027-01-01 04:05:37.87798+00', 'admin', 'pack.update', 'upstream', '{"activeVersion":null,"enabled":true,"rank":300,"requiredChecks":["scan"]}', '{"activeVersion":"1315849b1e52","enabled":true,"rank":300,"requiredChecks":["scan"]}', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-bf36-75ef-82b1-943f94ae4ff0', 2, 'team', '2027-01-01 04:05:40.279262+00', 'admin', 'revocation.put', 'b784157cf1fa1105e21ba7f1197a2944028f6a365f4221683bd06e2f49fe6337', NULL, '"It is wrong."', false, NULL);
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after, forced, broken_agents) VALUES ('01a2cf6c-bf43-7165-b017-0ffc9e0fab0f', 1, 'default', '2027-01-01 04:05:40.291593+00', 'admin', 'revocation.put', 'unwritten', NULL, '"Reserved."', false, NULL);


--
-- Data for Name: blobs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.blobs (digest, content) VALUES ('\x18b6d02dec8e9e5a940ac3acc7b5baa9aedacc53db324e5f58cdf42898165002', '\x6465736372697074696f6e3a20536b696c6c7320746861742075736520656163682070617274206f66207468652073746f72656420666f726d61742e0a616c69617365733a0a20202254726961676520286f6c6429223a207472696167650a62756e646c65733a0a2020636f72653a0a20202020736b696c6c733a205b7b747970653a20736b696c6c2c2069643a202254726961676520286f6c6429227d5d0a6167656e74733a0a2020747269616765723a0a2020202073797374656d50726f6d70743a20536f7274207768617420636f6d657320696e2e0a20202020736b696c6c733a205b7b747970653a2062756e646c652c2069643a20636f72657d5d0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x40aff2e9d2d8922e47afd4648e6967497158785fbd1da870e7110266bf944880', '\x000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f202122232425262728292a2b2c2d2e2f303132333435363738393a3b3c3d3e3f404142434445464748494a4b4c4d4e4f505152535455565758595a5b5c5d5e5f606162636465666768696a6b6c6d6e6f707172737475767778797a7b7c7d7e7f808182838485868788898a8b8c8d8e8f909192939495969798999a9b9c9d9e9fa0a1a2a3a4a5a6a7a8a9aaabacadaeafb0b1b2b3b4b5b6b7b8b9babbbcbdbebfc0c1c2c3c4c5c6c7c8c9cacbcccdcecfd0d1d2d3d4d5d6d7d8d9dadbdcdddedfe0e1e2e3e4e5e6e7e8e9eaebecedeeeff0f1f2f3f4f5f6f7f8f9fafbfcfdfeff');
INSERT INTO public.blobs (digest, content) VALUES ('\x5542defb858f7b5c7d424746a63083edbdc65267dfa67bf07d0e1f4a8359a5d1', '\x2d2d2d0d0a6e616d653a2068616e0d0a6465736372697074696f6e3a20c9f3b2e9cafdbeddbfe20d0a2d2d2d0d0acfc8bfb4cbf7d2fda1a30d0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x59dace04b9f0f9adb702388d664a66df9e8e2f01f99a82ed7ee513dd5ff1f1ee', '\x2d2d2d0a6e616d653a20726574697265640a6465736372697074696f6e3a204465706c6f792062792068616e642e0a2d2d2d0a0a436f7079207468652066696c657320746f20746865207365727665722e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x6c18613a9b587a9eab8ca9e69afff458190270d9dacd0900be9224b108b9df2d', '\x23212f62696e2f73680a736f7274202d6e20222440220a');
INSERT INTO public.blobs (digest, content) VALUES ('\x88bdc8ef30a59a7899705761df11cbad2f072d9dd07d7023109af335d21b93f5', '\x2d2d2d0a6e616d653a206d616e75616c0a6465736372697074696f6e3a2043757420612072656c656173653a206f6e6c79207768656e2061736b65642e0a64697361626c652d6d6f64656c2d696e766f636174696f6e3a20747275650a2d2d2d0a0a5461672074686520636f6d6d69742c20616e64207075626c6973682069742e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x8a6d14af0b32a5da91539833e0cc4ddfc1ac1726b358f413ca80915fbe65157b', '\x2d2d2d0a6e616d653a20726574697265640a6465736372697074696f6e3a204465706c6f7920627920706f73742e0a2d2d2d0a0a41206c6f6e67657220706174682c20736f20697420697320736861646f7765642e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x8bcc07e3af5963927125230b5cbe9472ed79adbcd37b09082eba58d8ae50ac7d', '\x4e6f7465732e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x8e7d68de3b5f3019a687a01c517e21ce2f44df31f442e1658c9d2d8b55efbbff', '\x2d2d2d0a6e616d653a206c6162656c730a6465736372697074696f6e3a2043686f6f7365206c6162656c7320666f722061207265706f72742e0a2d2d2d0a0a47697665206f6e65206c6162656c20666f722074686520617265612c20616e64206f6e6520666f7220746865206b696e642e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x9e3b7d6d4eaae508e7e2880bd4ac5aba17353209c56125ef4e9ed6478b2ec8aa', '\x2d2d2d0a6e616d653a207472696167650a6465736372697074696f6e3a20536f7274206e6577207265706f72747320627920686f77206d756368207468657920687572742c202620736179203c7768793e2e0a7768656e5f746f5f7573653a2041207265706f727420686173206e6f207072696f72697479207965742e0a746167733a205b627567732c206261636b6c6f675d0a616c6c6f7765642d746f6f6c733a20526561640a2d2d2d0a0a5265616420746865207265706f72742c20747279206974206f6e63652c20616e6420676976652069742061207072696f726974792e2060736f72742e736860206f7264657273207468652071756575652e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xb9e9a82777e1d5301068a009e398dd01049729b956a05937d11f46cbba3f9074', '\xfffe2d002d002d000d000a006e0061006d0065003a00200077006900640065000d000a006400650073006300720069007000740069006f006e003a002000a15be56770656e63935e0d000a002d002d002d000d000a0048510b77227d155f02300d000a00');
INSERT INTO public.blobs (digest, content) VALUES ('\xd2b1523b772c3139224601b25a82d009730ae509f06010b266d44bb02ab523d5', '\x2d2d2d0a6e616d653a207472696167650a6465736372697074696f6e3a20536f7274206e6577207265706f72747320627920686f77206d756368207468657920687572742c202620736179203c7768793e2e0a7768656e5f746f5f7573653a2041207265706f727420686173206e6f207072696f72697479207965742e0a746167733a205b627567732c206261636b6c6f675d0a616c6c6f7765642d746f6f6c733a20526561640a2d2d2d0a0a5265616420746865207265706f72742c20747279206974206f6e63652c20616e6420676976652069742061207072696f726974792e2060736f72742e736860206f7264657273207468652071756575652e0a0a436c6f736520776861742069732061206475706c69636174652e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x02d5b3a837b71816968acf324ea5725ccf7407081130059d218bc6a9496ff665', '\x2d2d2d0a6e616d653a20737465702d34370a6465736372697074696f6e3a20486f7720746f20737465702d34372e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x03d898beecb9e637dc18164f78a6ad62b89c4147e731889cc3491194fa7a27b7', '\x2d2d2d0a6e616d653a20737465702d32300a6465736372697074696f6e3a20486f7720746f20737465702d32302e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x0686ea1ec388a70f2c54a407f02c2726595446faff2807000716d18b2b487f87', '\x2d2d2d0a6e616d653a20737465702d31360a6465736372697074696f6e3a20486f7720746f20737465702d31362e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x0b32722e126270b8a29f11c7702ec195985d6c2633d2951c6eb28c25bdca2d3c', '\x2d2d2d0a6e616d653a20737465702d35320a6465736372697074696f6e3a20486f7720746f20737465702d35322e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x0df82460f271ccf0e91a2dcd78f875b4a97a0a134f4d5f8ae242c19002bcf845', '\x2d2d2d0a6e616d653a20737465702d36320a6465736372697074696f6e3a20486f7720746f20737465702d36322e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x10ebe697e962370bf9da7dc99290141a90e188847563a3e55b72841b5dd7b62a', '\x2d2d2d0a6e616d653a20737465702d31310a6465736372697074696f6e3a20486f7720746f20737465702d31312e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x149023ac797a19c81d6b5e90e4a89123090a1023013438988f202f7f13abe065', '\x2d2d2d0a6e616d653a20737465702d33300a6465736372697074696f6e3a20486f7720746f20737465702d33302e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x189278d3774b81fe6af416decb280063d07a94a862c2a5e1578788fef4593dd6', '\x2d2d2d0a6e616d653a20737465702d340a6465736372697074696f6e3a20486f7720746f20737465702d342e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x1ab640c9dc8cc6f75e242b4e83f65ab8bb4a60146616eee423d92ba99d453e53', '\x2d2d2d0a6e616d653a20737465702d33350a6465736372697074696f6e3a20486f7720746f20737465702d33352e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x1d252b93201cc37a4fc41123c02a7f5ed827663a81b1b9341599aed5366c7b60', '\x2d2d2d0a6e616d653a20737465702d34360a6465736372697074696f6e3a20486f7720746f20737465702d34362e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x1f80daa6419d68783d873450d526601e187c2e3b4ca2eda7a4c4b3d5e584be5a', '\x2d2d2d0a6e616d653a20737465702d33340a6465736372697074696f6e3a20486f7720746f20737465702d33342e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x2060617cd9c6d4d06a2b9940c2982453447ac1cb1ef83e255b7d46246d6818f5', '\x2d2d2d0a6e616d653a20737465702d32310a6465736372697074696f6e3a20486f7720746f20737465702d32312e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x2319693dabeb9e8bb7f1823f017ab8212c82d4502a018adffaadeeebf89a8e97', '\x2d2d2d0a6e616d653a20737465702d32330a6465736372697074696f6e3a20486f7720746f20737465702d32332e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x2860f33b62a568097b98f5dd2600244cca6cd606a4b5c962b5ffde24e5778658', '\x2d2d2d0a6e616d653a20737465702d35380a6465736372697074696f6e3a20486f7720746f20737465702d35382e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x2ab948f115ebf17b07b87f5873fd2eb47734504d87adeee9cc3da887df37699e', '\x2d2d2d0a6e616d653a20737465702d31300a6465736372697074696f6e3a20486f7720746f20737465702d31302e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x2fac1123c07f7e39353be48dc5147b6510011d838834caed52bb4dbd1b290161', '\x2d2d2d0a6e616d653a20737465702d33380a6465736372697074696f6e3a20486f7720746f20737465702d33382e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x3206bf92a50d06886d825c2c93e0af15f52b9b66984eb9fd547063ebc106f048', '\x2d2d2d0a6e616d653a20737465702d36330a6465736372697074696f6e3a20486f7720746f20737465702d36332e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x341e34602ac29b5c91456a374da17da785ad962c478a27bca2765a905370355e', '\x2d2d2d0a6e616d653a20737465702d320a6465736372697074696f6e3a20486f7720746f20737465702d322e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x36dd7e8e61dfdfd4e3dd7460deccca9259014284f07c232f16860cc285a238d2', '\x2d2d2d0a6e616d653a20737465702d31340a6465736372697074696f6e3a20486f7720746f20737465702d31342e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x3866b38fec5fc36ef3852c1b6a8db49c2fa67d445a3c821a682987cb7e43e808', '\x2d2d2d0a6e616d653a20737465702d35390a6465736372697074696f6e3a20486f7720746f20737465702d35392e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x393fe5af73a2e297d599659fb93f49d7f2c8426e077f9816b3c16779d77a47d9', '\x2d2d2d0a6e616d653a20737465702d31350a6465736372697074696f6e3a20486f7720746f20737465702d31352e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x3d0dedf56fc837235265c5a1adac7d2f15d4cdbec6f0069c664be76e0d9049e3', '\x2d2d2d0a6e616d653a20737465702d33310a6465736372697074696f6e3a20486f7720746f20737465702d33312e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x42022ac18410782f110202f0881449b4399dec4096e5b66669549bb5978ce5df', '\x2d2d2d0a6e616d653a20737465702d33330a6465736372697074696f6e3a20486f7720746f20737465702d33332e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x4f1b3800b296cad8305a6b3427741207dafaab786d41ae7af193d14236f70045', '\x2d2d2d0a6e616d653a20737465702d35330a6465736372697074696f6e3a20486f7720746f20737465702d35332e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x5c733e1956763bd076b6bfe4d5ac89b576b132a04a3c3e540351a14276cea0b8', '\x2d2d2d0a6e616d653a20737465702d360a6465736372697074696f6e3a20486f7720746f20737465702d362e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x6166f653a72882438a4e17a3a65bf2ab0c699160dcf2019f6aad48812db9fa9a', '\x2d2d2d0a6e616d653a20737465702d31380a6465736372697074696f6e3a20486f7720746f20737465702d31382e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x620e90a62f85283fe3e29bd0dc9f9924f3dd6d19c392feaea923de1910b3abce', '\x2d2d2d0a6e616d653a20737465702d35370a6465736372697074696f6e3a20486f7720746f20737465702d35372e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x632a9398e273cf6c838172f908b67582ea49d065491e9884bcd007e64aeadde9', '\x2d2d2d0a6e616d653a20737465702d370a6465736372697074696f6e3a20486f7720746f20737465702d372e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x6be086789f091f5c56fb11e8f88b8f5fa8e3b452afd3f6af458e59439a4a9a5b', '\x2d2d2d0a6e616d653a20737465702d310a6465736372697074696f6e3a20486f7720746f20737465702d312e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x6fd92a501cd7553bb98c5a181694bfd0dd6a68a196dedf661fcea03bbf0c673e', '\x2d2d2d0a6e616d653a20737465702d32320a6465736372697074696f6e3a20486f7720746f20737465702d32322e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x75f4bb6ec4c6cac7043d06a670e9aa639e1a3bc6d0f13af48558531eb55c46d9', '\x2d2d2d0a6e616d653a20737465702d32360a6465736372697074696f6e3a20486f7720746f20737465702d32362e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x770ad2bb8cba51d79960424447459b91d35fd40efb4d686a335e8b61074ee02c', '\x2d2d2d0a6e616d653a20737465702d33360a6465736372697074696f6e3a20486f7720746f20737465702d33362e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x7fbf504123ff87f5c9234dd141b9f68024850f43f7c609b8e81a176f26ff6118', '\x2d2d2d0a6e616d653a20737465702d31370a6465736372697074696f6e3a20486f7720746f20737465702d31372e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x8b43215476318fa4c5277edb2411544d7de89ac96529bc7903368bfafea8f8ef', '\x2d2d2d0a6e616d653a20737465702d390a6465736372697074696f6e3a20486f7720746f20737465702d392e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x8fbb3e2a4c6605f534cc63a49da292defc30c6aebc084990ca548616d72a4d1a', '\x2d2d2d0a6e616d653a20737465702d32380a6465736372697074696f6e3a20486f7720746f20737465702d32382e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x98510d6e28b9b15b320c991f865025e05fdc470d43e45bb67002f415c38d8663', '\x2d2d2d0a6e616d653a20737465702d32340a6465736372697074696f6e3a20486f7720746f20737465702d32342e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x99f284c5c912d83ef15e71aa08a1ba377df67c59850dc73f9d81f5b034e9a9af', '\x2d2d2d0a6e616d653a20737465702d33390a6465736372697074696f6e3a20486f7720746f20737465702d33392e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x9ac406e558576d047973b3b84af82d8de39f215b6bbac73b93c3170b7758a499', '\x2d2d2d0a6e616d653a20737465702d34350a6465736372697074696f6e3a20486f7720746f20737465702d34352e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x9cb87cfb3c97b8d659ab0b523491274095e65998784e5745dfcac86450444cf9', '\x2d2d2d0a6e616d653a20737465702d34320a6465736372697074696f6e3a20486f7720746f20737465702d34322e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x9ff5e7ccd92bcf2f8e196d16a6bf70292c6b29676b2c6710e67989e3f4b7b725', '\x2d2d2d0a6e616d653a20737465702d34310a6465736372697074696f6e3a20486f7720746f20737465702d34312e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xa31cb9552dcd9c05a6931bd09348cc7cfdd91e03372f3bb6dea346a853ab921e', '\x2d2d2d0a6e616d653a20737465702d35300a6465736372697074696f6e3a20486f7720746f20737465702d35302e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xa8e3ed2a6d22c7f9d06fabb9831844d9837103f8602b9e3a3de1ed510f7855b1', '\x2d2d2d0a6e616d653a20737465702d33320a6465736372697074696f6e3a20486f7720746f20737465702d33322e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xa9de2047f78f559e118eee6bbc6f2edba1ca525a35d3782d7bbc460ff1bdbdb9', '\x2d2d2d0a6e616d653a20737465702d350a6465736372697074696f6e3a20486f7720746f20737465702d352e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xaa2a90be0155b31056bbb542d500d4c562f744b451be1a8b4325b187a337e2c7', '\x2d2d2d0a6e616d653a20737465702d31320a6465736372697074696f6e3a20486f7720746f20737465702d31322e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xaf0705611cf69940c8bf2e942c349204e5fa63d90e09c89c8341916562b1d8f4', '\x2d2d2d0a6e616d653a20737465702d31390a6465736372697074696f6e3a20486f7720746f20737465702d31392e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xb45299bc3fad1b7b4cf91b9f9993a098789150ba608ff07177108342b3d119ab', '\x2d2d2d0a6e616d653a20737465702d34340a6465736372697074696f6e3a20486f7720746f20737465702d34342e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xb61d933918b6df6ec655521bbec66836c8e2fc375b6e382b1c82be64bd7eb7f3', '\x2d2d2d0a6e616d653a20737465702d35360a6465736372697074696f6e3a20486f7720746f20737465702d35362e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xbf3c53405fff1fb0c873323db92415a52e7455866682933486138a8df2a0ba57', '\x2d2d2d0a6e616d653a20737465702d300a6465736372697074696f6e3a20486f7720746f20737465702d302e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xc2b54832f0ab37586d68e099045669c7d991c08301717471a23946d648cbbf0d', '\x2d2d2d0a6e616d653a20737465702d32390a6465736372697074696f6e3a20486f7720746f20737465702d32392e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xc6f1c553c839a6871b9efb019e32edc01677134dc9fa50633566bb366de3930c', '\x2d2d2d0a6e616d653a20737465702d380a6465736372697074696f6e3a20486f7720746f20737465702d382e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xc79fce65ad5c96e594ebc8977dac5833998bf199380d4e19f65376d61aa53228', '\x2d2d2d0a6e616d653a20737465702d32350a6465736372697074696f6e3a20486f7720746f20737465702d32352e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xd5f500877572a876688de6fe47e528f53d66f8ba2a6df3dfdc6c778bc4d419b4', '\x2d2d2d0a6e616d653a20737465702d35310a6465736372697074696f6e3a20486f7720746f20737465702d35312e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xd710769f70e107522a1b7bf7fd883db074f230e4a23b1c0bcdc95ded3a680087', '\x2d2d2d0a6e616d653a20737465702d36310a6465736372697074696f6e3a20486f7720746f20737465702d36312e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xd7ae9a380f338097cdbb31c7f240e30a7bd4153b2286bb023db66e472ac39224', '\x2d2d2d0a6e616d653a20737465702d33370a6465736372697074696f6e3a20486f7720746f20737465702d33372e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xe072d9a603b19cd4da36da32cfff68e1ca611e6f6bc41a8d0b68d0d483095625', '\x2d2d2d0a6e616d653a20737465702d35340a6465736372697074696f6e3a20486f7720746f20737465702d35342e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xe22a7a98e30ce98ee352aa9cf26876cfcaaee9bd99b4a1b32697d8cf4e48c595', '\x2d2d2d0a6e616d653a20737465702d34330a6465736372697074696f6e3a20486f7720746f20737465702d34332e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xe327db725cf0dcf0e174024c026d15036663cf66bb12b885d6509b1815d5dbbe', '\x2d2d2d0a6e616d653a20706c616e0a6465736372697074696f6e3a20486f7720746f20706c616e2e0a2d2d2d0a5468656e20757365206c617267653a737465702d312e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xe4972d51f584e18d7e3123495aa70bfc13fcdd0c924d8e3f0b8a552cfafb7a71', '\x2d2d2d0a6e616d653a20737465702d34300a6465736372697074696f6e3a20486f7720746f20737465702d34302e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xe6374c18b84d20983cc67ab8f7d9f9949aaa952e38d3dd909b853e5fc2aa1d7b', '\x2d2d2d0a6e616d653a20737465702d35350a6465736372697074696f6e3a20486f7720746f20737465702d35352e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xea613d30b390ad13019d1ad13bceaca65ee6f5195b2b320181ce68f2c5d2616f', '\x2d2d2d0a6e616d653a20737465702d32370a6465736372697074696f6e3a20486f7720746f20737465702d32372e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xea97fd89453395889ad0eb1f99cf9b500553c0560c11d7380831e7d949ebc282', '\x2d2d2d0a6e616d653a20737465702d34390a6465736372697074696f6e3a20486f7720746f20737465702d34392e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xec3ca94f820c6433c750861386b43e25cdad12b6b492ca540812604ae0ee023a', '\x2d2d2d0a6e616d653a20737465702d330a6465736372697074696f6e3a20486f7720746f20737465702d332e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xf2de49f6233004fdb4dc259e403d3f7868221188bcec6461bbdacecefdb61669', '\x2d2d2d0a6e616d653a20737465702d36300a6465736372697074696f6e3a20486f7720746f20737465702d36302e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xfa522f0ebfc9bdcc3d0b4d31437c2f41aa1bc072ce79d73a9c09e07fbc3c84eb', '\x2d2d2d0a6e616d653a20737465702d31330a6465736372697074696f6e3a20486f7720746f20737465702d31332e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xfbbb3afba0b777e8237dca905f6ee5085d252245b389999d45b8123b2fcfc9ef', '\x2d2d2d0a6e616d653a20737465702d34380a6465736372697074696f6e3a20486f7720746f20737465702d34382e0a2d2d2d0a476f206f6e2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x2c956291e36bb7cae609953637a08ae615e9e4d4237f760d00bf0a611d45362d', '\x2d2d2d0a6e616d653a20737465702d310a6465736372697074696f6e3a20486f7720746f20737465702d312e0a2d2d2d0a476f206f6e2c207769746820636172652e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x206fc603411e3a30f35738f11534dcb3a35e3d23db8473d06c4dd363d3292e56', '\x2d2d2d0a6e616d653a20737465702d310a6465736372697074696f6e3a20486f7720746f20737465702d312e0a2d2d2d0a476f2e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xe7bb0479fb0a5dc4e24bc4061cb94d201ac08185cc9f7bae76238a88a706c6cf', '\x2d2d2d0a6e616d653a2061756469740a6465736372697074696f6e3a20486f7720746f2061756469742e0a2d2d2d0a5265616420746865206c6f672e0a');


--
-- Data for Name: checks; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.checks (version_id, name, result, is_met, first_sender, sent_by, sent_at) VALUES ('01a2cf6c-b5b2-7079-9ccc-77c5d72232f8', 'scan', '{"passed":true,"waived":false,"summary":null,"url":null,"findings":[],"findingCount":0}', true, 'b167a9c8-73fc-4bb8-a81f-6f2ab448a918', 'admin', '2027-01-01 04:05:37.863403+00');


--
-- Data for Name: children; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.children (delegation_id, parent_id, root_id, depth, by_worker) VALUES ('01a2cf6c-a9ff-7078-8493-17f65dbb3775', '01a2cf6c-a9f0-73de-a609-4b0d23682acf', '01a2cf6c-a9f0-73de-a609-4b0d23682acf', 1, true);


--
-- Data for Name: console_sessions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.console_sessions (id, sealed_token, expires_at) VALUES ('\xda29bac30c622b17688e376af1819ae85d2c82d1f058cee31ed2f68bef5b4222', '\xa232953241760cde492ecacd2d20673f6ac967f79b9018d184d1d1b9bddd9e9eb1cb791c7862963e82a8949118b14019eddec6873e4b259b86b25e74e2e7', '2999-01-01 00:00:00+00');


--
-- Data for Name: definitions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.definitions (workspace_id, kind, name, body) VALUES (2, 'bundle', 'everything', '{"description":"All but the skill that is on demand.","skills":[{"type":"pack","id":"kit","except":["han","labels"]}]}');
INSERT INTO public.definitions (workspace_id, kind, name, body) VALUES (2, 'agent', 'coder', '{"extends":"triager","skills":[{"type":"bundle","id":"everything"},{"type":"skill","id":"han","pack":"kit","onDemand":true}],"skillsRemove":["unheard-of"],"mcpServers":[{"id":"github","required":true},{"id":"tracker","required":false}],"tools":{"required":["read"],"denied":["shell"]}}');
INSERT INTO public.definitions (workspace_id, kind, name, body) VALUES (2, 'stage', 'review', '{"skills":[{"type":"skill","id":"wide"}],"mcpServers":[]}');
INSERT INTO public.definitions (workspace_id, kind, name, body) VALUES (2, 'global', 'global', '{"skills":[{"type":"skill","id":"labels"}],"mcpServers":[]}');
INSERT INTO public.definitions (workspace_id, kind, name, body) VALUES (2, 'synonyms', 'synonyms', '[["database","数据库"]]');
INSERT INTO public.definitions (workspace_id, kind, name, body) VALUES (3, 'agent', 'analyst', '{"skills":[{"type":"pack","id":"large"}],"skillsRemove":[],"mcpServers":[],"tools":{"required":[],"denied":[]}}');
INSERT INTO public.definitions (workspace_id, kind, name, body) VALUES (3, 'agent', 'planner', '{"skills":[{"type":"skill","id":"plan","withRequired":true}],"skillsRemove":[],"mcpServers":[],"tools":{"required":[],"denied":[]}}');
INSERT INTO public.definitions (workspace_id, kind, name, body) VALUES (3, 'glossary', 'glossary', '{"step":"步骤"}');


--
-- Data for Name: delegations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.delegations (id, workspace_id, run, number, session_id, agent, stage, objective, metadata, provenance, status, token_hash, token_expires_at, expires_from, events_expired, created_at, created_by, creator, on_behalf_of, lease_seconds, max_children, experiments, hint, is_sync) VALUES ('01a2cf6c-a9a4-76c1-bc64-69471fef5b7d', 3, 'run-01a2cf6ca9a476c1bc6469465a6a18cf', 1, '01a2cf6c-a9a4-76c1-bc64-6948f805348c', 'analyst', NULL, NULL, '{}', '\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'starting', '\xe452d045ad8719d10e58380f6303e0e52351f9826422ac52a677c3ffe382b6fa', '2999-01-01 00:00:00+00', NULL, false, '2027-01-01 04:05:34.756974+00', 'admin', 'b167a9c8-73fc-4bb8-a81f-6f2ab448a918', NULL, NULL, 0, NULL, NULL, false);
INSERT INTO public.delegations (id, workspace_id, run, number, session_id, agent, stage, objective, metadata, provenance, status, token_hash, token_expires_at, expires_from, events_expired, created_at, created_by, creator, on_behalf_of, lease_seconds, max_children, experiments, hint, is_sync) VALUES ('01a2cf6c-a9f0-73de-a609-4b0d23682acf', 3, 'tree', 1, '01a2cf6c-a9f0-73de-a609-4b0e7657a92b', 'analyst', NULL, NULL, '{}', '\xd0dea0f3d1c230bac763fa13a040f0b9db5a60ef03de59207ab4d8a6fa4ec92c', 'starting', '\x8ee007d21f935057432b190e87cd02c06b965c9f680ade5a70d757164343c504', '2999-01-01 00:00:00+00', NULL, false, '2027-01-01 04:05:34.832967+00', 'admin', 'b167a9c8-73fc-4bb8-a81f-6f2ab448a918', 'ada', 3600, 2, NULL, NULL, false);
INSERT INTO public.delegations (id, workspace_id, run, number, session_id, agent, stage, objective, metadata, provenance, status, token_hash, token_expires_at, expires_from, events_expired, created_at, created_by, creator, on_behalf_of, lease_seconds, max_children, experiments, hint, is_sync) VALUES ('01a2cf6c-a9ff-7078-8493-17f65dbb3775', 3, 'tree', 2, '01a2cf6c-a9ff-7078-8493-17f710eb0b83', 'analyst', NULL, NULL, '{}', '\x0518eb36aee46c2e86b1b51a1d85443b1017392ecc10cf628ebedc72a38d7387', 'starting', '\xf861e32dcca44619b053ddb1ca602ecdee19c5988e27c3793896c9398f792232', '2999-01-01 00:00:00+00', NULL, false, '2027-01-01 04:05:34.847424+00', 'worker', '01a2cf6c-a9f0-73de-a609-4b0d23682acf', 'ada', NULL, 0, NULL, NULL, false);
INSERT INTO public.delegations (id, workspace_id, run, number, session_id, agent, stage, objective, metadata, provenance, status, token_hash, token_expires_at, expires_from, events_expired, created_at, created_by, creator, on_behalf_of, lease_seconds, max_children, experiments, hint, is_sync) VALUES ('01a2cf6c-aa20-7491-ab3c-a06d05718412', 3, 'run-01a2cf6caa1f75ae97412b3689a1525e', 1, '01a2cf6c-aa20-7491-ab3c-a06ef17df000', 'planner', NULL, NULL, '{}', '\xf4b7eeaeff451d2a69cf7868fe8ec68bf9d0c2259c4128a72c00b558879c9348', 'starting', '\xb3275267bda30e5441c814d4cdd46d9f8aa192dcf16598d57da5e5289dacbe4c', '2999-01-01 00:00:00+00', NULL, false, '2027-01-01 04:05:34.880586+00', 'member', 'cc22009c-c82f-6a5e-e8a0-e1db1c0b91d6', 'member', NULL, 0, NULL, NULL, false);
INSERT INTO public.delegations (id, workspace_id, run, number, session_id, agent, stage, objective, metadata, provenance, status, token_hash, token_expires_at, expires_from, events_expired, created_at, created_by, creator, on_behalf_of, lease_seconds, max_children, experiments, hint, is_sync) VALUES ('01a2cf6c-aa2b-7518-abc4-3f05cc6e904c', 3, 'sync-fb6ef0008216', 1, '01a2cf6c-aa2b-7518-abc4-3f06b640e730', 'planner', NULL, NULL, '{}', '\xf80eaaf5d209dcbfa98631bc66d081dad90ba2f114552331943d4b8c400f7423', 'active', '\x7fa221e260b7f447737b9dba42c30c52e88ae989b9efcf89eecbf0f51a1d0575', '2999-01-01 00:00:00+00', NULL, false, '2027-01-01 04:05:34.891384+00', 'member', 'cc22009c-c82f-6a5e-e8a0-e1db1c0b91d6', 'member', NULL, 0, NULL, NULL, true);
INSERT INTO public.delegations (id, workspace_id, run, number, session_id, agent, stage, objective, metadata, provenance, status, token_hash, token_expires_at, expires_from, events_expired, created_at, created_by, creator, on_behalf_of, lease_seconds, max_children, experiments, hint, is_sync) VALUES ('01a2cf6c-aa3d-757d-930d-f1dc1c979c54', 3, 'ended', 1, '01a2cf6c-aa3d-757d-930d-f1dd963edd5a', 'analyst', NULL, NULL, '{}', '\xd0dea0f3d1c230bac763fa13a040f0b9db5a60ef03de59207ab4d8a6fa4ec92c', 'completed', '\x91144ba076143fa9904a61c9c2fe67707d0bab5a52b642328ae43e74d84deb0b', '2999-01-01 00:00:00+00', '2027-01-01 04:05:34.919578+00', false, '2027-01-01 04:05:34.9093+00', 'admin', 'b167a9c8-73fc-4bb8-a81f-6f2ab448a918', NULL, NULL, 0, '[{"id": "ended", "arm": "control", "key": "01a2cf6c-aa32-75cb-8d43-49847d4102b2", "share": 0.5, "workspace": "lab"}]', NULL, false);
INSERT INTO public.delegations (id, workspace_id, run, number, session_id, agent, stage, objective, metadata, provenance, status, token_hash, token_expires_at, expires_from, events_expired, created_at, created_by, creator, on_behalf_of, lease_seconds, max_children, experiments, hint, is_sync) VALUES ('01a2cf6c-b544-73c9-b457-f3f6638194ba', 3, 'running', 1, '01a2cf6c-b544-73c9-b457-f3f7f82dae62', 'analyst', NULL, NULL, '{}', '\xd0dea0f3d1c230bac763fa13a040f0b9db5a60ef03de59207ab4d8a6fa4ec92c', 'completed', '\x1d3887a4e0499aa3a4eeeb93774a22fb9176c096567b2c3ef93bf638899a9301', '2999-01-01 00:00:00+00', '2027-01-01 04:05:37.73507+00', false, '2027-01-01 04:05:37.732103+00', 'admin', 'b167a9c8-73fc-4bb8-a81f-6f2ab448a918', NULL, NULL, 0, '[{"id": "running", "arm": "control", "key": "01a2cf6c-b538-7363-9051-5ecd999815f4", "share": 0.5, "workspace": "lab"}]', NULL, false);
INSERT INTO public.delegations (id, workspace_id, run, number, session_id, agent, stage, objective, metadata, provenance, status, token_hash, token_expires_at, expires_from, events_expired, created_at, created_by, creator, on_behalf_of, lease_seconds, max_children, experiments, hint, is_sync) VALUES ('0199c82c-c000-71a5-94be-d3f404de1720', 3, 'run-01a2cf6cbd2b71a594bed3f3ad3536fb', 1, '01a2cf6c-bd2b-71a5-94be-d3f5f1325d97', 'analyst', NULL, NULL, '{}', '\xd0dea0f3d1c230bac763fa13a040f0b9db5a60ef03de59207ab4d8a6fa4ec92c', 'starting', '\x4d455cbe1f960cc920e8efc6b33cec1d4da9cb90472f0db976903a3d3301ce67', '2999-01-01 00:00:00+00', NULL, false, '2025-10-09 08:53:20+00', 'admin', 'b167a9c8-73fc-4bb8-a81f-6f2ab448a918', NULL, NULL, 0, NULL, NULL, false);
INSERT INTO public.delegations (id, workspace_id, run, number, session_id, agent, stage, objective, metadata, provenance, status, token_hash, token_expires_at, expires_from, events_expired, created_at, created_by, creator, on_behalf_of, lease_seconds, max_children, experiments, hint, is_sync) VALUES ('01a2cf6c-beef-7455-b218-1c51dede5fa7', 2, 'r-1', 1, 'child-1', 'coder', 'review', 'Sort.', '{"a":"\u0000"}', '\x284c4a780fcba87a81547dd2169b93c769f690162e8e81a8d737105d1ea8191a', 'active', '\xc81a4a870ac9e459495fe182f1ae098f6f52828ebb2425b944c46a95a792b7e3', '2999-01-01 00:00:00+00', NULL, false, '2027-01-01 04:05:40.20792+00', 'orchestrator', 'e343f609-7a79-b238-1a44-8eaa5778b1b3', NULL, NULL, 0, NULL, NULL, false);
INSERT INTO public.delegations (id, workspace_id, run, number, session_id, agent, stage, objective, metadata, provenance, status, token_hash, token_expires_at, expires_from, events_expired, created_at, created_by, creator, on_behalf_of, lease_seconds, max_children, experiments, hint, is_sync) VALUES ('01a2cf6c-beef-7455-b218-1c5250e91153', 2, 'r-1', 2, '01a2cf6c-beef-7455-b218-1c53f1982dd0', 'coder', 'review', NULL, '{}', '\x284c4a780fcba87a81547dd2169b93c769f690162e8e81a8d737105d1ea8191a', 'completed', '\xec51e198cb01f1f3198705525f8ea2da29e346c951e9decb6d5b07c43320a244', '2999-01-01 00:00:00+00', '2027-01-01 04:05:40.270237+00', false, '2027-01-01 04:05:40.20792+00', 'orchestrator', 'e343f609-7a79-b238-1a44-8eaa5778b1b3', NULL, NULL, 0, NULL, NULL, false);


--
-- Data for Name: delivery_attempts; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.delivery_attempts (webhook, id, event, type, attempt, at, status, error, next_attempt_at) VALUES ('01a2cf6c-a940-76af-b506-61aa39abc014', '01a2cf6c-ad17-77a2-8602-637275cfde95', '01a2cf6c-a967-70be-ab92-fb757b377790', 'version.activated', 1, '2999-01-01 00:00:00+00', 503, 'It answered 503 Service Unavailable.', '2027-01-01 04:05:40.640618+00');
INSERT INTO public.delivery_attempts (webhook, id, event, type, attempt, at, status, error, next_attempt_at) VALUES ('01a2cf6c-a940-76af-b506-61aa39abc014', '01a2cf6c-ad20-729d-8b33-811f247c0a96', '01a2cf6c-a9cc-7222-b348-d2c1cf932ffe', 'version.activated', 1, '2999-01-01 00:00:00+00', 503, 'It answered 503 Service Unavailable.', '2027-01-01 04:05:40.649129+00');
INSERT INTO public.delivery_attempts (webhook, id, event, type, attempt, at, status, error, next_attempt_at) VALUES ('01a2cf6c-a940-76af-b506-61aa39abc014', '01a2cf6c-ad2b-7313-b09c-ee2f2e48343c', '01a2cf6c-a9e5-715a-92c9-51c68c0ba17d', 'version.pending', 1, '2999-01-01 00:00:00+00', 503, 'It answered 503 Service Unavailable.', '2027-01-01 04:05:40.660879+00');
INSERT INTO public.delivery_attempts (webhook, id, event, type, attempt, at, status, error, next_attempt_at) VALUES ('01a2cf6c-a940-76af-b506-61aa39abc014', '01a2cf6c-ad39-7364-8d4b-eac686d5951b', '01a2cf6c-aa14-7529-b53f-2176d51d6d40', 'delegation.leaked', 1, '2999-01-01 00:00:00+00', 503, 'It answered 503 Service Unavailable.', '2027-01-01 04:05:40.674504+00');
INSERT INTO public.delivery_attempts (webhook, id, event, type, attempt, at, status, error, next_attempt_at) VALUES ('01a2cf6c-a940-76af-b506-61aa39abc014', '01a2cf6c-b929-7680-9eea-caebdf7dbc90', '01a2cf6c-b5bc-71a9-9113-a5ca5f4f1261', 'version.pending', 1, '2999-01-01 00:00:00+00', 503, 'It answered 503 Service Unavailable.', '2027-01-01 04:05:43.730414+00');
INSERT INTO public.delivery_attempts (webhook, id, event, type, attempt, at, status, error, next_attempt_at) VALUES ('01a2cf6c-a940-76af-b506-61aa39abc014', '01a2cf6c-b942-7519-9538-d472ffb9a184', '01a2cf6c-b5d6-72ad-a586-7706fc83d58f', 'version.activated', 1, '2999-01-01 00:00:00+00', 503, 'It answered 503 Service Unavailable.', '2027-01-01 04:05:43.756188+00');


--
-- Data for Name: dispatches; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.dispatches (workspace_id, claim, request, delegation_ids, token_ttl_seconds, created_at) VALUES (2, 'key:once', '\x7b37b5dcfbea2872e13164b5d6d029390099d0bea1de2fb73f62f9261c2adac0', '{01a2cf6c-beef-7455-b218-1c51dede5fa7,01a2cf6c-beef-7455-b218-1c5250e91153}', 86400, '2999-01-01 00:00:00+00');


--
-- Data for Name: embedded_versions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.embedded_versions (version_id, model, checked_at) VALUES ('01a2cf6c-a3da-75a0-ba82-7d6a5a232980', 'stand-in', '2027-01-01 04:05:34.613932+00');
INSERT INTO public.embedded_versions (version_id, model, checked_at) VALUES ('01a2cf6c-a394-7471-83a2-b166a575ab85', 'stand-in', '2027-01-01 04:05:34.61713+00');
INSERT INTO public.embedded_versions (version_id, model, checked_at) VALUES ('01a2cf6c-a9c5-7187-ad6a-cd3a580280e9', 'stand-in', '2027-01-01 04:05:36.684504+00');
INSERT INTO public.embedded_versions (version_id, model, checked_at) VALUES ('01a2cf6c-b5b2-7079-9ccc-77c5d72232f8', 'stand-in', '2027-01-01 04:05:38.730813+00');


--
-- Data for Name: embedding_queue; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.embedding_queue (model, digest, text, company, queued_at) VALUES ('stand-in', '\x6b4a096739f91bddb2bd9a1d2deb667aa21b8eab48ac29615d96ec3889560c51', 'audit: How to audit.', 1, '2027-01-01 04:05:38.722979+00');


--
-- Data for Name: embeddings; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x6ed72dfd3f491341671bf44bb15b5d9d8a4d1c30cdec007f4fcd69dc1cb232fc', '\xf2080e1bcf2ded11b721e310eeed07f713f9030be2b6fd103ee7e1c7e5140028d6360bfbeb22ee40f221e7cddd140f0c25f27fd0073a03ece50d26ecf8dc28052111f7f9e1170af116f51f10f5fc04f2eebe0224253815ee20d4ed281c1617e81c1900def8e005f0e9221af208062ad9d3f8de36da0cd30c0612e1f2eadcef4016fbdeddde2b19f215fa04074a21c60e0227171e8f29f61801dd171ad10ddd07ebe30702e1e7cffbe8fb2c0b06f4fb0439f9f4fef23bd7f315f2e400d51704da2b051e15fc1ddb1601d0153810d8f81fb7f618180419df19f3e22717e5fc1e1fdd0f04d9140a0af2ec36df15322de80ce8db251b01d7114ad82c0d030e04e6ea05f560f72909f2070ddd5818233d200ecafdec07dbf0f836edea24daf8fbfa0ec8f9dbc7df15def6fc0ae8e9c0100d22ef3212f4d40ae842d4d016fff60e3c2221ecb010416b05e13112ff292cf4fe03d6285f28022e0bf903f134fe051af624eef6352f182916ebeafafa3b4501f50dba40f1f92325fe18d1f401371225021d', '2027-01-01 04:05:34.622415+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x16ecfc1e0849d3d87cd58c3090dcb00275e29f886a82ebd1a6f37301d8932024', '\xf2e146fe16f4e213c3054a27f69ddd423644fed1ecf258f509c2cdf30fd5d7b722f71d2e18e7da0addf406320dda1105c3fdad24d2bee4bdf72b10e0a2c5f640f01d0cebcbe84e2e131bebcf20040edff6f70cf9ecdb03f1dc7bc10701fbdafa1b000c39d842fe017f34cbd110cb32ed1542cd090ef2232437033ec514cf091064ff190104f50e47eeebde2d004ad13bc7d923ebe42b21161eeff10a2508de03a521f51b41e708c912531aec3c0c05f7f7d9d434dc15d4160e17ea0ef1c00e10f80424e9bec417bc1703edf5c3e60ecdfbf4d6abe4f20de2e60825130aed0ff3ddefdfe3cebf0710d32af86020cc20142009021af510f4174ad9f31d2ff6bd3f27edfdeef41d2b10e90d011d1f21231024d14b0d57e2f1fbe3c414c2b6aaffc5ede1f00cbbe91bc0e9e4f70226cb0a3d5bfb4aed0af20b53372600d3d4cddfd5c3f1e3fc0b0fe71315facbe90c20ef053507f40d16fb250016d9f8dcf3cd0dd04010eb11003301fc0de8f1a44de6b63810fc3e4dc92a26f254dd19e7180cd509', '2027-01-01 04:05:34.622415+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x24892f3fc5e2a71388ab3ba05bbed13bfc4a78c65954378479d9166d91832b66', '\xdfeddb12060d3609e0e014d81ff2ef15faf321f8090e0d2c03f111fbdee8290604e334f4fb07e00d1206e82710fbd21ec5090af80c001ae1ec36c1f5bb0edfd120070115ff31ecdcfce828cbfe1af403e5ef13fefacfc3f3fc0c0d1e2e28280be2fee2e002b2d1bdf4addc0509a11305e4ca0acac413f4e0e8fc11dae50415ec201bf3da03d104ececfbd5fe2f3227d7d7eb06ff1109044c0cedf8df4815e3fe1f1d23ebeff9ccf91c2fd61eedcc070a2708e8fde802e228f9064312c9fc180b04f43204fb1a2d20f512f613df0742dee20bf41007f103f22bd9443de9f805b43c27f7eae5f5b5ff0a1dd31d16363ff4d124322b07d5f80305270a101504f0e00916093b0b0a1a1a25d51ff7edd9f02fd9f7effb0412d522fcdafddcd30d042ee512fd043c0b08fce5dfc23802291b0bf621fcaefb0cdfc419da3129002208f7ed0b0016fce71d11f30dfa1ff9c6fdef01071135d3191905f406160808e60b1dec092ce87fd2ece51a18fd00ff09ff02ecf1231cd040e1e12df2aee40402f50f', '2027-01-01 04:05:34.622415+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x5e5896faa9925e00c1be280728c4fe874146a20247d06082f5741408fe881dae', '\x56a0dfa52df45b4719171e1201201d0be0e321503ef1dc43ef19ed1831c40ec809d8e528cf313b11d7660ad5171dced71b3e3a9e04f3f40dd712bf2b0ddbe9daecddeff6f8120252f4d5e715b83604191a29f394fcf31013f8bcdb2f00dd10fb3d6fd4fd02dcbe1ef8e8571af0dcbf031de337c053161928e32ee9cdd72935fc1e16e2eae3dfe6faff1433e4a9b307f91037e0431c279826c6f0da1e54064702fd11d019e2d5a9bd27fc2403b4a2cb5510c711e93d29f3ee3d1aca21fb2e21fbf907f4100ff7aac6e520d1b7292ddde1f9f2fa5c0ea5ddc9eff81ed1ebfb0223fc0bd3b5e00226dbece1c33bfff704a9cde6dd02143de8d33144c71f124926bde02a37ddfa23083fe3dfd8f6d814e135ef26edf10127da49ccf30a08f73409ceb15201e411e5100b22ce34ae071e0f7fa3fcef06fbcd35f9315217e4b7113a561d36dd062c2368ff01ee10e100a0e5bd4d4844131b121b4249d1a6f287bd1e05cb046d2f05eefcb02ffd1ed0f219ecd7e1e21afbd9451aea03440fc99da72f15', '2027-01-01 04:05:34.622415+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x695c76329ba864fcf4578319f00f72912e2d4085407de1bebf26a78a527c28fc', '\x2be4e5dbde40db28fd39f928a01eb6f2063e1eed1173ddecdfe22bfc06d7f20af628f0d91af6da011040153cd64ddf3b17d5efe047e10bff0f2d0bdceaaacae349fff122d6d40729601c04f034fe3926081f470039fb17d2b9b6c6af1109c4fa09460ee00c1532cd0fcc5edba349edc22341abed26f5f6dce24608f722071fd80c100ae0ef03ef1d1b281602f514013f2703f025f410b03a15c9f6001ef7090d4822d8362cec1df02fcd35b8ddb5310ea6bd0ecf29c9cfe1b8c4d5ee3a1e7a19e419ed4af2dd11e13dc905df05f449d7b38de4f5c5c5ed18db06e6ab81d8e305ad0df36a28ebffa012fc14ddf634154801f6c84429cc2c26e29ed3f521161ffa0c44e2161e0f2acb22aceb0e2d0edec40708f51be5e0332311cca102deba1f1f31e2f7c8f0d1dc21d3e3e7060ffdd3fee3122af8400de438121bf7132a3ee8043509d32208223902440d1620fdf3fbf5134f3aba09a7e30efd28f79708fdb300f81503fc1b212ef8f2d3fb2af5e614d73bf6b9aca3a7b4f2e30bf8c9384d0ded', '2027-01-01 04:05:34.622415+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x78c78ec53a001eb0199fb0dd41094445c2b7af0ac7778c8abec1af33e09aa9bc', '\x201bf3fd352b30e4e73be934c41fc114f9620f1505f1b8ff1d28e1eaf8cf0e01f32e13c8260cf21e04dddfee1954e6300bead7dcfe02c014a5ddf91e11203518ebcdd0f00213120ae9261429010fd50126db1acffb7f17081123df0bcd20efc4d118f6ee14d7312615fd26121012dc211beaf1022e10fb2e0b0ff30de215f50dea25eff5f3e4132d052e26e4fd15162139c012dfcc2bfc091c0bdf0ceb13dd24b41a231ad71d02090edbfeed06e0d9c60e3a16390808cf1cf21cf3422706fcb8f6043c06d9c6e5172600f41ad6d8e204faf1d8ff29f323f6260dc9ecee4001f8d0d5f111d1270ff7ed0af2f6f4bf0705c2f819fefce8cd22c3130bfadfe4fec30af900111508bbe62a12ed1921ee34d1052dbdf3d9e91726d10bc0072c22d5f31edaf4e434fd05bdf6d23f20201de7fecaf228f8fa0d3a19db12170cfef8ddec11bc26f5efb154fe1d08f2f016fdf81a1e03150ffb040623fd2bc9e8d13ae91101e7dff7ec0c071b0ff022f412f1f0e8f62deaf33d11f9f81ff8183503d846f9', '2027-01-01 04:05:34.622415+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xc29fffc1c11dfe58386c5dd01caf6b107f0254bd5f8e36cda93ff43f6467b0a8', '\xd3b816f8fb2b480cf6efffcc0dc3edc5d1e729430c0ef3240406fffd0bd8d1f4f5f820f914241726ed16e01ee675f21d1dfbebde48ea34f6ef550be6d9feea112be609491be4d30b123a23f7bce5d912c318f7010dcbf814e0ef01e9e82bf3f2c3e2ad0f071dda1001e2dac0c7ff0fd4112df9231d3cf7211324ebd9d4021523d81cf90024fe0ce4dfe8dc2504cf09f007df0ff1e4cffdf22f0309d7f43f12011807eb0dbaf807f6db202df5104efafef4f2ea2d051c1e25dbdfea40edf3fcd3dc03ecfc3852cbaeddd3361bd9f00cf3030946faebe7ea120414250dc500f9de0a131fce21414840b0f207f6c7f904def3e3d6d3e3f850d40314e50e020401edea152000e131ddf9ceed1c3126ee0cdce002e621fc11c601fdbfcedd2822fcf8e8dcbdf7ece0eb3d214a00e10eddd7e6c3000312d504f1f60132e6012848f7d1e1d81deccfc509eae027ca1317df46f8b723ca2a0bf0390a42b3d5e3f2f2f11d1c23147ffbf804f906e43f2b1df416f9261f195ce421f427f04125e008e4cf13', '2027-01-01 04:05:34.622415+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x00d0afebca639f5df45b2bf483aa99170719e3cd4215a499a2f8aabe8c7f337e', '\x09e6ef06b6e6274ef0e7390321bf48f23cd7eaf6ca0bbf2cecfc09e0ffa6bdd43719fafdec51070917e4e326fe04671d014e6220ee2bd6c9f918e8160ef9c00b13c4c7223d1cfcb808f8b61fe06118fac012fcf6cdf3bcc23fff0fed4019172ab21708c7ac0227021c1e0fffd9d002191305e7fffceaf6e72010fee6c3eb16c528dd0efff1f1c6ccd136b69cf8dae5ff0de240271a1b3e170a2b0423b5520be0b3efc4e6c25b011b280cfd09f8b20ec3cdecdde4ecf6d21802fbc8b4067b2f0e0709ea12130f2136dcd60e44ded1e343a5ce3a2d0cfc10dae14adbe1e40234fe3612fbee5319115b11c69110e60e2317fafa4717cf121ee8656202190d305c1dc902abe7ed11faaefcccb2ead0e5d1c70b45dfd61bb985e927d8d708f5e407f4fe1fe22618f6dbef36f958f9f320fb351c283641f921e795a90b32e3165017280f1cd6414d2afc22330e4b061db519c419a205d47ffe09c8df05463ad0ea1be9bcd4e21fd7261b922af1d11a060f3af21eff2f0517f3d3f809e40c2002100435', '2027-01-01 04:05:36.687984+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x0521a45e68d0b92f891e8e4ede633d8f7c281e76175aaecbf592f8ac55a05051', '\x04e114fe0f03def90cfcec11f7ece9f9f9202015c5ddd44af9ec1bdf0498ff07110e2cc8ed05c0131ee81a3408cbf4f44322344c092dbb06e61b0ccc1bfbbdf8e055e16bb5280ecb19cde816181623ed0dc1dd340cd2edeaf8d713da1ce4f91945fe29091500062a19daa81d3fdee8fc10ef2e200c02cd0101fb41e328180b125cf4f812b1f5dca84503eb1e04df48db3714e0fe51e8012209fd0bd5e9f3c9e0de0f44eb17e10b0d04d2c0fbf5f9e82411df07f35129f70ee20fc80c2239f6f929331741fa1af511311319e4000204fea4c9d809efcf032834e3cf08ede73b041e19eec70de7255cf61d00c1063b0a5e16ec381ce91c4e173519360c35ff283bfcecf40eef01bdeb05270ec912060bfa1af500cdfc211651ebe8121510af2130aff80047f21345e9fecf26e3f9204af5e6fb2cc3e3ba4103dd452b1f2c0dcd162723ec03fafcfdf70fcf34bcffb520ecd908bce216031c1b26fdb111811d09f2b2fecb484af5fca4eeedd112f9e5851affe3b806040f1215bbf261baf6f22234', '2027-01-01 04:05:36.687984+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x05ff36ef35bedd96f48a41fdd01b3c5332fccfcf56e93cad70d80c804b39cad4', '\xa00036e935fc12e0f41311e1f8cbea3d1060d521fee0083cc104e7b4fbcb230df4a90ff457090b080c1502442fd62bd5082110f31a4ad1ff00fecc370e11c7eb0438a800decd0e1ae8f322072018e71d001cf8242210d2f4b7221fbd39e5dd06ebd7fd702be615ed19060d00eec8a232db08fa1bf719c51814b02f360927ff0f2f0e020e12fdf00bb6e120dce1f4210e2812f6d1e51ee008e107a4f906edcbd80ba709d1e919cae006d7eb1223c2f409f01d07e124d015dcef13540ff1eeaafd760f030cee26d9ec17f529e7dbde1612312a21fb1104f50ff216f504f703d9e80526fffe2bd92a7f09f0a8300305fbf6d439ef25ff16342df6d62518ec2bfee4313b33c5daf1574dc2f0e2f5cfe10a27cc3b36e3b6ec092a172b080bfe0ede31114be016039cf1dc0b2917d5f20ed00ee6e5fddff1192219bb00271fd2f8b9ca020720a6c534e5f71ac11856021debf10721f4d0153804d12301e8f5264926ec360c0bbdf5e70bedea2ed0ffe1f9e922f3e9cb37c50acb1be633183d19ea1f03', '2027-01-01 04:05:36.687984+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x080da26958543cf613de09d0ce76afa3b1f16299a1e8480a3660aef2ff5860dc', '\xd126b1f7d512f6483703f719e4b7dcf329d9196812e8d3cefe0d112d201b250d1519e1eecf0a0ef3ffc8bbc94fd4ebd9fbcc02bffc222b40dbf2031fc16f10e236c917f21fffd2170433ece410c9393fe0431008e6ccf8ef325c06bcc3f6cf0a02e52dc93ec7ea20240fdd1416ed05f7cf52292bfe0d05f4e50112fe2ec11f05a273c7b95fd10c470e21ea7f0fa0f81ffa64c40ef926141f048c01cb054fd2da57ee07ecfc4df046f2fd32d0efc61ca5fefb15dbd2f0f1192ddbd3e9f7e04ad72dd6e1ce09dfa9ebfd13ff261112fc1aed083729ef0cf8fc0124b6101515cddbe149fe1f3aee3d37bf3511b8b91a27ca22d5191efffb0f48780e22de2033f7a4e3de3be7fe6733dff0ed19fd0fae0c0ba10504ddbb0e49c4b4dfcc00fbb2f71ae7f2d550f0fbffef00c02829f421e319f6daf52b011754f918d499a322fc3cf237361b041d5dfbbeb822f3dd25001dcbe2cb09f42d0344132af015e61df512fbfef03405f927c5e440f5ee230b6101fdddcf1714e8f221c4e02eed0712160629', '2027-01-01 04:05:36.687984+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x08b832f1c8745523f35c186d8a930d3e5868fde86ecfefc3f644c4e81f60e5f4', '\x0ee0e1bfd7d2be0adc22f2fbe8ff1d5cede9d89304d2e4b017051312d23aeced04025afacf1813261a3d1334eebb6a04f3d7cac8f413103bdf47e7ea36ecf2183326a501f4bd0910fbaa0e1c401e525197fb13eade5012e5e64228ebc716bc29ce42fff53f51dd3926e2147617b31d0b33e8ba28e2423641f122f8f0eff2e4f09cdcf91c00e974061406fefdd51c3308e59fe1d34304ebd60f16e21ac0d4e9ef2514ee1ab5433945ce07d0eb28f72cbe2119e1bfed31c3f7ba19001b2b8d150b42ec15fcddebcd0dfc12fef34817f0e0f610d9fe13bd0a3f1f17cf21113810e6820312180ced01e51433261a05f7fb3c1b6cead41b3211261e06da1dd9f33618b2e82603e620f6acf726be4a46e81df3383e0aecf1b50101010420edf7f7dfe4b550c9d1e1cfd4e8f6fb144d0aec9beafd1bf5c30b05fedc40f838d40e19d4dbcbdf16d702c32e28178151064d1bdf1b0ff202080e10c3c900de25e8f534e7fe10f8ebd8a534d33349eb051be8381adf3e1729c623ff100b1ff30b0d03adf7e8', '2027-01-01 04:05:36.687984+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x0e00ea31691fb379f995e5beb4d77ed6c03e2707ed59ac52fd67156b8820f009', '\x06e2f5c0e1f3f1f2b414cf0ee5faee0126cefac624fb0237ea2a350b224036c7e5029fc31ddecadde2f8d0400ad3d50f130960fdf42de4e00d0414db12f9db171ffbeabccf19f005c91304fcbff6f9fd1d6de1dc340c1981d0080735ab25090d21e2d31a481635025110fc1cfaeaefbbc839bfe2fe08ae36f4694c07faebca4b6ef048bef8c60ed6b9d6ce16efdc2ee7fb045e0e0fb7ee39fed8d3320f3d10070c01d11350324bcc13dcec09d9ddd3bbf600d5f91b1dc2ec12062d06c5f013c63db6f50822f1e6ca140b2ad923dc25c9bfe83fec1624061a271ef808462c1310ec2401ec403ae01428f90ca6f0c20127cccf4b400b11472f1c010f20fdf602c4edebc8f323e0db332a1e3bff0ee71fe5f52bf31611fac41fd81a18f7ee279de9e0f525faf224dc2bead605fcdb08e05c14d7340ee22a023ee316df34ebf7e1c330d3e710ab03e62503fbf9cdf3d131d1dbff1d23c7d93d20bd4b134640d203a957e635ba364437201cea2bf8edf7dcfa321cdb042fc627ecf04adf12dc3d3125', '2027-01-01 04:05:36.687984+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x181505b928e12f9dd22776549df9bd0502b5674a2da592aab57a8b076fa75bdc', '\x0d0428c0fe2cf2c8eef1d1eb33132d0f30282199080d00c0d50d091c1824c4fa15f0224af914cff72fb5140ceed409134a9d05caf827cdf0e5fbf311fe2ad8f9110418b91b12b60d0d2bcdf7ff18c62414b4d8cd03f02620f83de9c2cfe922cae63919c5e7f53717f1e0d9dc0206200217e72a1bb4bcde061bfbe9ff7fe0d5d9050ccdd0311c3c0306179f0404140341ffc7431adbe949002900e70212faec12f9e118e7170ad2ed06f8fcf715f6dde4ba0f352d27e58ee8c73fbeeff1f610f4faed110422c7f311f7d003f304e921ddf6fd00e9eec822cc102dd51031c5de051a25d9e033faf4ba1af712e4c2d005b6dcd6dc1962daf24d1e01fd1a2fd0fe02111cbcdb253707afae2fd7e50e0f1adb1a211c2700ee10e62d18f3d906c3dc331b1011ce2701310bfb0ba9e1e4e9d2bf0b02f8cf4c2a3ec8ed5a1fdbeff15625fe5f1300def7011bf0d0051404d4cd0c031c1ccc300bbcf60bdfe3bccfcf0627ff400347ea0d1ada10fee01903fa3b07e32312e6e2793adb17170338edf16bef', '2027-01-01 04:05:36.687984+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x1e8fdadfc0b16c527e13df93fcb27b3d72d06f762422884da3c3065512f1baa5', '\x34f34014c5f8fe1fbec1f8382c05ff022ff9d921dfd1eb1edb0fa92b0fcf210c259d6018fd38fe3c2ef7c8ef091c01d6fff9de4ce73776cacf0519d4cedde3e1e7e3ec47ca32080b55324ef1e2fd4027e4d6bdd30f03d5387fedeb1fda42fe15f9b0dfe6efdaebbc0fef2ff0e5483df322e1e02c12d0093a0f0cf6cbfcd105ee4bdf13f9b6df0a43e712160a0d031ec431fc3f5802011befd6d5ef2e4003b132eae6f72d53420636062e104351230140bce4e108dc0932fba8b80fff57d24712e4f7eae80acb362be60bb0eee90a2c022521ffe1ccde13290e08ef241723d790f307f135d5f338f4ebae2e1000f5db29151839311f201101eec0d10b39de17fcd5fd13120ef8e2fd29fc19cbe5cded2f12bfe13be7cfe33006cc3d43eae7e321e262fa09eaecfbe842295bdf03f20ccdea18f7f60216f4f6b62cd4b7dfcfc213ff0114f171e23544fea7f003f4532ee69ddee719f5f91cb9f7e8e64ad5eafbddf5da1b0247fe286bd71ded3b35ded3f71520e708f5a54fe616f1e814e1f40fcf', '2027-01-01 04:05:36.687984+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x1f69b4ec2cb468eb2533e824497ec0f1caf6e1cc97f1d45e0650fc6d0dc72c42', '\x191be1f6dc08caf2f8382ab91604ea18eff74c3205e31eca15f8135a28df1e1d4906f91abe03d701f40afddb0dfffaa1f121f91f0bf207c5efbaffedd6f9f8c6c709d022f3b522feb2b9a72b39d5aa55e599d7fec3d80e0c4d23eee7d6bf2d300cea12f6ddfc23fb42100425d0f31db707f7dc9fb7c44cc703c9e5ce463e08ea1d123bfc1efcca3894e00cb84549affa0542d9ff60eb4cffdf020adbe3f6f4a2f32f9fef4912071f27bcdf106d13d34ff209e2f2d1f0f5e92017d8d31619b80ef242232203da2a142c5fe106e4dfdefc090bf4c1012cf61408531b1cb817adcdc61c3b42fbdf5511293843c50af3cc2f08b85d0e0511e70f47eb13c256de03ef14b5d800f4e9e655eb0e11fd3a24f132c8caeb474810e0dfd50f21bcccd61318c90304da2803ca39e4392b302155f8ace2e219ecf681fabd2ef187054ed3eac20af9cbf914ee0ad510eddd11173d1c0a0ad8450ed21bf7f6fce7a7ab1bfad8d21dbdded5d031f00184baed0abbf301d9e10c2c1207f74bc5d0c625e7ee96f8c4', '2027-01-01 04:05:36.687984+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x20760b83f4874298a36cb9631c56f6d9d8b111235a27ffeb734ca4223ebc4003', '\xc1c70a0cd0e11eeac5d511ecf922edf61bd22f00f30a1d0042f8fcf116f8d0fc33f30a0de41e0af7f7441448f2e2d010ef0bf9d42d22efeb20e7c908fbde00dc021af8d6c0b1ad0afa1afe13d603f503eff2d505eec8e91ef5e5f4ef2a02fc17fc0ef1e9f90dd60e022ebc090fd705d9143cf7f0fdff4eef21df055923c21c0ae8f630ae24da2cf7e7f40913e7a2e606e907f31c1312afe312111821ec0fe249c428e030e8fcf7093e05e303f9d61018ffe52f3f2d3ded28f021e239e9cebafcdfc000d4071f2bd4b12cedcbe3e722ba38f0ace0f3ef161acee5f2f113e8cd81fef2ca09c1121ec71149feb212f22728dbd1f21cd93e00e81fe51af8dc2c3e100d09e1dfe6f5e5c023e71ce8efd7fb2361441b1125f20ae2f72f18f5190bc506040ed1c2f8e8294214112cbfaeba183dd0f600e5d4d6d9ea0fd44cf2b1e3cfc5ea361b4dba1be427e9dffe25cee537effee1282a061101f3b90e2a16d5eda7222cfe32edd00616deea4a0e1dfae405013ec32ee3d81b1efd1c180ed550de1cfc', '2027-01-01 04:05:36.687984+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x21fc8fc8ee749525e6a0ce5d647bf82fcd528cbd373630542412817509dd5bd9', '\x3cd9dac7eade05d9bf29e7fe74d042a3e04d0e141bbbd80c17cce6fabcf42ec120b0e40100b62c0b6720fbdadcece0fa3e32cdf0ebd8e9db1ce50749f1d0fd051a0f0bd30f3327ef23f4ffdd122edece36dbeee5f9db2fe6c5411c163084251bfec826ed4c0cd6250fa25c065c35e6afb1ff530c07ffec34a6fd26f0fbfef3f6041bc0e11ca9f3ef1818e213b2e3a564282a01e82727e640d00e1233d7eafc0512212014f6edc7d3f8ab1f15bfe1ae14e326db012905198e2620d1810efd0f22f8ea0fcba531da03ece7e3ddf8fa0ef32ecd1b20f1fee7def1c7da03e5c0ede7c7bf3ad21e0eb723f22a051f5354d90bd523ede628dc1eaabb08fbed3afef2f1cc09ee0010f9331714edcf3afbd8eee1ddd9daf400f9600147f818fddf1e2d8346e20b1ff2edd9d3f4f67846272f2729f530cb01f60212f1effb202324f414c2e42309f92464425d261408113c25fe0120aa0ecea83aeb14f62cb1c7fe011ad10d1bf3e901f32fdf1baa132a05dccaf5271802fef14c31cefcfa07ed1cfb2a5e', '2027-01-01 04:05:36.687984+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x235e0f35fabdfd42575980c1f9d4b6054db4fa2a3c10d3a137476a2d717179a7', '\xf82cf318090eca0717e2f7f1f7e5b2e1eebd0a1f331d3e2891f4efe3fe0ed7360bf22016e60d13e015d2ebfb2d1109dfe9d145340c2a150b0723f6ca0cbff905fae2eed8cc3a49a42a0e0e372fe91a17dde810eef4f6f925370bf1ece09848efe3fd07e7c1db05ab211cc927e72646e7cfabe41de8020f2d3229323203eaeef63cd0c1125ff310c5ddf2e6ed1cf94902fbc9d83b07e5521d1717df0704e4e8dce3ef01384a00d4f7bcecff2809f5ddfefee616e4f801420d26240128bf031101e0f0efe18109ced502403b0ef8cd13da62cbfbe6eaff17f3e40a11f5f525c81c1a2fee131908e0401616f929f506efe5e2ddd9ec9df9ab1eb507431639e410cc061e1b1f19d72deefe5df2cad9ef0d25e21bd656b1c45fdefd170c01da0eda1102fd551cc80d05acd7dddde82ce81843f114f9fa03fbdccdfec1f546e7361139bb2ebad7e1f2fae1b6eeee06e7ef0b2737fdf3e2edf70a12f3bdf50f2004cdf2cb10f906e4f5d3f302151b10e5e80aab3fdbecc80e235910cffc1ffaea02e840', '2027-01-01 04:05:36.687984+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x2b28c0fb1378c86c287ccb4fbad9ef5e124a0b99f4457dbecb0aff8169bb7a48', '\xba1d0f0d30b3e80219021132d2152b073c131d0617fcec090932f2f2fff70bfd2543ead02ae9e0b30fb332dcef0c10403407e90e0ffe2121dc16e1e8eef6e6d5ed431dc6fecc3df2c7a621220cffebd6bfec00af3693e028f416ee54def1f6034c0efe29f01eadcaf3d4f8e93941c3d5fa0beb213705fde216bd3ffcdcdf0ad3f82efe3c2de7f82eb9e334003ed0149f0dd43f2c152208fbf2bfd6033507252e1af6f018eae32eeff5395cfee7f82e3bfd55423b29ebee28eadff00ae74a001632e802e5e40cfacffdf7490232eee9fcfaef2522e2d0d209e83912053805235400002bbf15ffd5cdd9d1f5212df70542f7d20cb3f50f4fe7f315022612e20f330ae0331e76fcfa18ce41410315e1e6df34c4131309d40edfcb42cde52a28a5d6d4e8f54010f8ddffb208ca130d37c7d6de0b2c1e6023c7a61ac92dde23140112df4f1f32121b3dbb3ee04bb0f10952f7e047c30181d7cae5e96edf0ff8a52fe6e009f056f6dedce8071bc92d18f5de05197437230cdd0f14fff10420e000f71b', '2027-01-01 04:05:36.687984+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x2ca1f3b429597b80336b48c16c17ee26e04460cc212cec037a3d33bddd4bb606', '\x18dce834dc0500dfd5df0e16ebcad80be212c1ee1ad13efc06ba4aeaf7f6fdd5f9d1490c19ed3be7f4662307c6e3dbeff70920e1fce731f6fc29bf0921cf3b321be1f8efcaf3cbaaff14f4191931ea03ebe4f3e041c30227e0c3e3edf8ddffcad2dd1204f4c6faf1e6ecbffc0404f11ad51e250cbc06fa461d14e8e44428deb6f80fff02f80f04e4f417231812e61dfcd0263729e6d40b2516d5ebe4e10bf609040d244023e51923c8216aeed2023014f1d6fffcffd305231eefd3ef18d8c30ed7f7e91a171f19f4e4d8f2f200e11fbef2e4db142740cfda04fae5f0e6d7fbdd002a13030dfc250142e8ec0106b3bfcebc3e2732d6dee0e0ebf808e02b1e0c10f7ea29c4eeae08e63209251b06e8c5f306030e38c60e07dcfced642b11fefdfefe1107f0d502e2dae3e5d3f0d4e1c6c4df05fad402fbebe612c8e93ae1ea2fd730f2eaf612c7e3cfc0ffea2fbdf5adce0024c91935b3aff5d37fd3fb451b0a00dbf0cd050e02ceeb2030d7e249c1fe1ade5228191bfa3446d50a0009daf4f5e6', '2027-01-01 04:05:36.687984+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x318c60f34c4c9b4087972a8d81496b847854b623ceb67e74098bc5e13accc7af', '\x13eb22bccb11f4d873140514fe2c4301170947b85e01f31dc862fefeca46d0eefb2d141c0ad1c41b23cdbf1d26f31ff50dd937e3d812e5e60edff1e71a0c02f7190913e54aebdde72847d8d9da210dc747177fcfd3090ebc323e29e426eff41cff305dd923f11314d50ce8cf170dbedab93b0e23d1d6d5d8fddd26edb8ea04312af1d0ce19d0abdbf8f6e8f720ddc4dafedbdbcef81704f41c1441fb5114e03f16250829f80edaf0c59dd0f1ebd607f30e15f11112def8b81db925351413fd05221302091b0afd0c2703e2fedee5f6d2ec121124f1beecc526102f1af74a0e9b2607f014e5f1c324f92fa6e6cc15c2013a50d320dec7d60cf50812fc40f4d3470f3e2dfa2b0f1224e9e8260eeaf3d51727f3c022c24615bafae9e003e5c1a70be12124fc0701150ef5ad030e1fc63b19a62601020b611121080a32db3beced13eeaaf3f7ffdb34fa1404100c1287d2c5574d24151af4fc291fe5111bb0272ade30f1e8211823fd0ee414daf202e8ea1d02f922e732061729e3130d171a5c0a5b', '2027-01-01 04:05:36.687984+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x005e7a537040110f089460932f8eb1481646261d715ea1bb4f16417e3d0a9203', '\xc1c7e321fc3ccba6fb1f20f5eee706cd093838e7e8e8f1d72420fee21e1fd2396b0d12c602de23ed0035120513f4e50be1b6e2dfeaf81ce02832e4d8aa0520bdd2fa1156e4d8ce300e38230b4d1f5e0edc14ff051bfef117fe29d3224feb10f024e01c1725e03009084ac4ddf011331f35e314bf5e18d3f5f0f03049efc148bad81e0b16ed0dd4ecc6fcd30df6e505fbe7da1e4607242e12f320ece0d426aabb13f4143a14d2463801de40c1fa1efdc81d06e20cfee1f80bf3d8fb2906ee0f06eda9f4ef0b24c9d03f1ef7fa4efedaf11333fbc5da33111cad27f4070d19d7ed0308e0f00622c11c1ae9e0003940fb0114e1e1d9370958f210eaa100e6f119eb08cd360031d2cc1ef0dc01d72c1e0d0400d3f7e3eaf8e642e7050bfe19e92d2503ee172cd50716b6c4dd2f0be4fc5f0d470c811206e4520e41b920da03e3e3f912eff905e1272cff223a1541e83ab1caaadf30442afe3ab5e5a3fd0d43ea1dc40f0636d41ef7dddf31ba0716e0e02d124d2904dfbd04eb070805253dd95ca322', '2027-01-01 04:05:36.687984+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x8c9105d4115eef02373dbaca3dc60f8a578adbb46189c7ff92b6e12e55becb71', '\xf6eae72829d211f717f939f93200dc2ae2e315f30e2d2dede034ddbc8a0adefe19193cfb3a13c3f85a26f3f203fe2523492aec3ecf44e427c5214adbc11004df32b820db1a09e7f41b0bf5b2f9fc001a00061be70d0c2bed0a301054f207f531cc4bfffbb7f6373a6bc54408f2f41a0c0709e9fcfa04192528d825eb0c0c22fcf7e6e8b9dafc09ffd9d919d9f5e421fffdeecb6b3e22f8f107e9ec11e00c0317f5ed1df825304236cfa5c5af1f02dd38ef0a39daf9d01b0d18e3d21520f5cded2fd7f40ec1eb1ddb14080850e80bf0e2f015e624b0d402140f032a1dc5bfe0ebf6f319ee38ddd61be2d8a3e7a300cce84ce0fcd2ea480233104cb81824e025d699f01b25f63defbad5fef3fc392bc9cbf331dbdcf42e17bcec33ef2beb5c1514c43327f61790e823032e3f03ddd0f52128003503dc0699261a16f20f6109211a29022a24150505c157f4e2073327c2f2e0fbe4f12429c00ef30418e9f107ddfbd4080bc5e3e8ee1ef51faf20fb59a72eeeeefcede12f05fe1b812bf600af2530', '2027-01-01 04:05:36.69408+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x8d5909255dac06dff449d612d025c65cfdfe93a45b7c3f4afa1eedd47425f2ef', '\x07e8343ac1e4e8d2c1ea08ff212c39d13c104ffbf7f5e2f72914dbcfe50a15f7e602cf2c03e0342631eccf0b2bd40204cc08051ee3110409150debfef6d5091b15c1e91a2420f32c16e70d0cb2271b2ffaf14e42fb24e3d2bd15e0121b2508eabb2015eb1042190514fedacedff2fcf8ec27011cf6cbfa2f1913df23f7a606e616dee413bbfd4b0823f7f217190714d218f12933210a04e6dacb0a2b0501f0e5edfb1ddcdd410000fa0bf3f5f6f40613ce2b05fbd420dd0adb11fcfc0918e9fbccefeef6f512d30b2713e0510ab2f4f2f7f2eb00edebfc1feb0f04e1f9fa17f808dbd0031609c7da00f73a191a062306e70401e7eb0f3c412a0b02e7e7e409fbf9bf0613122fe9251d060df438fd310c1acaeef5c5f333f22ad3e0f21a0215ea26fa1cec1ec426eae558ce1605d742df012927f6ffffee04e87f002f04ffecffebe4210fe4210df9ecd3ca1efe0cd629f413e62508e7f209e00d0bd9fb3cef0245fddbf00025191807f8ef16ec082738e7f7fdea131107ce010f22eee1edec2e', '2027-01-01 04:05:36.69408+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x9eeba1f457739de85ae8fa8d5e18a588e4666e30ae488cf959d736c050b1358b', '\xfdc00f051520035d07c801d5dee54d1625080d543401f5f72ee3d82fa5f8d417e20c2813edb00f18252b14fee4dee8f15bfb04fc10ee06effbb2070cf9020b1c18a417d828f9a63e3a1ce2fb443d0ee40cea28d708c19119a0014eecda42ae1113efbdd30ce0191dcbeb020cd1ed213f11e2bb1eaa0bd6622f0718c80b1c2225a4a2f7153ed114f2f31914d20b18b91ae2c2de3ad904aee9f2b92bfa27093eec49ca295127ff0df43e0200fe4318dcc3d12bea25ea03eeb5ace896f02fe623b0ef2d34afc5f0f6be83e115d81bc510de341251fa2331eb15319fef2ca606fed50b11fcd2471510f003ddf615e0f3e0f12e08cef3ffe4bb27e510ff617fd6c91104d91bfb23c2f04908d1e47b1600e1dc17d3e2cce1deebed0dd8a73bd0f8d6e7eff52b30e84ef19df5fa0d00a6200d4c0611f01fe05b100de5e73b0b2e09d51034e7e7d231c92308461d47d61164e2d6d20abef6490f5bd513f40461bf03772d0a08f6133e0d5ee0310b14264fedcff3f3dfe5fce81dcfd9f8f31938f99cdf3b', '2027-01-01 04:05:36.69408+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xa1b7f1257e68896f1c962966e7186b445f2a82cb0dad68f4db710e3ca5915f25', '\xb327034118101ddfbe1b4be2bbe73bcfd35109d2c31accdd020cd6ecc4e1d1240ce0352e1fda04d127b3cdf4e3573c15ef1deff4d826e1fdde1de2f2e908ba0fdf23ead9fa3204e5061a233de9e20ce233370ddef3e4dfe309f10c3209f0e92301d30831442bdd2ccd2154da0425e8d413e8f7f11e47011ead14294c5dedf6262bd116e9d4bc140929d83a01102bdfedee0b94a9ee051c0df4322b102aeee5cd250a1ff48e3fc031e0fa2b47fe304ebdb90e070c2cf9d0381aeeca59eea414cde105c6ea36fd2bba9ef9d2ef584cee1424ec5e0706c310fb1d0d1b0aedebd50ed3f3fcfee720f678f6db1f032a08e7e9edefa481f1feaa2607123006f6e7bb454604c5302ecd1ef81746210c003720d5d9c5d618f7f93818051f02070ce53ed1e6f13415fa3fab1b020af61dcd29bb1964520f0a03fd22fca4b9f622c5eae409e94fede5c0c9f7b5f5084231f60b52431c2d06d42203012ec7de4743a0e6d2e4ff1a1519f5c8bfe8e7ff59add31939e1000bf6562230072c4ae203320a082fc9', '2027-01-01 04:05:36.69408+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xa2d0aa1d9c5156fbf1eb50fcda900f505d2c5ca3a7c1a893ae688658b035d649', '\xec091dd225da0fde361af3a3ecf70aae1b1916c107fb383b19214e05090ecded1734c8080d03e4ebb9cfec34e9fb01e3d6e501ed11e3d64c231e0508010ee80edacc1d420030011cf4dec50240f8f322f9c72b060489e821edf6e815f1c9ff06dd06191e1f2bea22e6e7f5fff70e1a2fe7d8f524fd11331e17e9e50816150011e9ec05d003f40fc93bdfeffdb3f81a390c1d0b02c90e29e5340ffbf1c6ed1f1df11eefae2ffa101f1019242e4603ef5fe70126230df2db1d1f1cff18f4faf4e7e73f07019dfff6e1fad9e52d2904130de0e4c7f30602bf18c6e2fcf4acf819f35734f527f9d43cd4ddf92603250a0b2216162013091f1a0701ea073d1f0202f2faf3a90c191933d53503e7f7fde71001ff32e11829201852180e0211f31181faf6c91f08b01d3c07011132fbd613dc1707c2e02311e80a100606e104c1ec330301180ee6e8f21e17081cf3eafc26ee0404b0fde7f83ad1230c01e4ef0ee49ae2fcdde018da4102d3042dbde3e9e9f128dcf61ff82215412cfd1322dad504f9e4', '2027-01-01 04:05:36.69408+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xa46300298eae8900c1907fd3850149bbd5152551f3cb2ee550709ffc1855b7da', '\xe0f9d8d856c4f71b11f612f1cffc3d3dbcb3a13d10007f5123fdd73fe83b03f6ed0631f5cf48ddeef8f813081a0e4904c51a49061710432bf3d70bb43cff2c131a0a1d3c130620004c692beefd63e9ddcfde0cfc3a1333d60f41ae150720fb1df726dc4c2633d205ede82029b4e5edf6062a2d2f2d2731461fd60f1a370ee611eb88fb07dad0c0140db5091aeb2ff22bccfb3fe42b040d39d8cf2dd9e2131844c6efe72f0f0712483abfed23a3fe39052eb331d60c0ffcf60042e4c514de3b0c0709fffc04234129f33b19dbdc2d3fd518f1d922920624f3de6009caec00eb110553d7e02727feea03e24be31f200cfbbce92ea9d1ef08df354209efaf190215d1e8ea55f704ecee2cebe8cd324cd1e82a36e015c6f3b5e7cc382dda100009faf5f40cfaedb606d5dcda1a160cb1f9f8e2c718a70ef2f6dc00f902df251c173e141e061afd002cc82117e224f8d003a0dce7d3bde9039cf7e8e2dff94c43ebdf1df21ff9cfc4f9dd9bd117d61b4bd118e3f53910fcffc2e50e19c7fb25144417', '2027-01-01 04:05:36.69408+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xa999320b1acdd724a53947bd63a8ff3bbaa11c984296e045dce67d2239b5b059', '\x1f2fcc0fed421cd504d9bacfc710170e33f6f8403be5fb0ff1c02587f9c02a38f4250f1e35ef25fdee33f8db0437413432d30203a74e2af9d1e4dadcc2e1481027a506ed16054846e1332934fbe3ecfbc9f80de1d539d8c428fff10808304ef319e1a803d94016c9232506fac0d00eccd009440dfa51abe6cb4d0e2d372ce5e9c8611df8dc1f3d18ea0eea340504fb022acabc601df22308aba4eb0edce6edc72bf61ced3ef1e7ae05482bd00900eafdf3f10e18dedb101ca4bfdbcfec29040ce2e9eae2b2fdf4c6b7fae63a3900d769e721e721eedb16f1effa37f1cde0e8d3eabefdf9d7ca06db6b44d976fd98f9532945f2efe927fdde3b16ce2442681760fbd20304dcfd24d94234b7eda8d3fc1f27beecceb220e8f2f8f8f4f4380967fa1145fb04e907ed1e0ae2eeecff2e26e6ee0d05dae2f6f1001109d4d6d00ef8b550bfdb04ddef39dc16d7ff411cfb1e0be2e75538db12fc2ce819432c245bec2fd92bede1aaedefe52f49e1caca4fccd2ebd142c6e205c7f4815127eb103320e9', '2027-01-01 04:05:36.69408+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xaeb6ae0d23b47b423209c9fd15b709b92c5a9846c5731b3a8be3775141f8fd42', '\xda0afff92ef5f50f2811d1e718f901df0cc4ed1aebda9738390a3edff6e002cc0de20019d6e8d7fb090f14d91a052a093432ddde401a29e050d7f0e0eeed1508ca161a081a2dfe06f5d32de6da2712e01de308f5d7fadb2829f42e0502e01fdef82feb2d24f8fa0716003b18041ebd0722cde8fedaca1ffeede4dbe5ec1e0d153612ece803f609ec4cfe15f3e50cd8e120d606f6e53213fdd7fed1f9faeb0f0b122ccff1d7fa03f8fe1d0904df16de51e310fcd72ef10cfaf7c814eb184c170e052fded71918f5c901efd4044019050a0add3fed01ed09cafaec07ecdf19e43049ced7e2020b0ef400dc1fffe3eaf302090205f7cbf204fcf80e01f7f4f00123e2fb7fb1be0b1d070b0cfdf509ca053417f10be9fbefe4fe2f1ed0da1459e5edf1400fd6e3151b09240cdff5000cc1c1e303ff0c2afefb20411116e7e22721f5fa19e7fafe0e04f0e7d3570c011e211245f5261a0d0ee108d5f1f327ffff2bfdf6edbc5147bf00d70f01e511081617faf820db0f36fa131dfbec27252aeafdf4', '2027-01-01 04:05:36.69408+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xbcb04e38f37292f922fb16bc2019e8f8b57df1ccbaae88de911b846eced452cf', '\x1613af2feb3605d9290dbef4abd6c009d1341deef402f8fe0c520b26f31adb02f5c6d4f512d80bcf0017e1181220ebe0d6e90e79fce6ea1205b4e4fbf9003124221821ece11cdbd101f3f7eedc46110bf003250ceeee01e25e31ef00f1eaf8f7f611e4f11308cbecaee05808143fbefe07180ceb20170eed081deaddb6290f0e218c13eaf7f60be044ef43dc1e16f7f905cd26fbbae5c728e554fec2da0fc531020020251edbed0ec63237f9e50711d0357ff830c5c70b21ecfad711d4d00d22f9f7d734fcf820e6ecf3e8e2d50218fea5fc00d5372722e7f116ec18be5e1ff0b01122f6ef2dfcd9fb5fa1ef410100bc36f0ba490d1fe2ecf3bfda15e5e51c1216f0080936f844e101d610b5e72ee20cf1f5d708da551b05fef400d5f90de6f4222811af03e10f05d532a6d0e91aed23deaccae40ff8f9b50310fbd206f7b90994390a08b9fcdfc0e5cd6de84221ff02f7df44e308faebe82421e6e722fffaf706345e08f703f5ee0d3e11f64892fbf6e20027062738480de8ff0960f4e10312', '2027-01-01 04:05:36.69408+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xbd6d77dd52fb41bacbd3b1da6b4687ea0a24d11bc35255778bb4abb71b20791d', '\x10fb06dd0320e71a21034b1e0233fefef5ce180cfeadc220f7140204d911281848f0c50f1c2803211a4bfef12e06f9f82f03efccd2dde74ff2f215a15736ec1bcde611fbdbfadc31eb4bed01fa1929280ce8ec4809f09a15ea2807b82cf80c92e0f80b4648ed0b5f44c91a0ed013cbd7f9ec4c3b16d1e32aedd532e8f3db0b46d9c620b6163b2d10eaf9c1243f1add2fa30bf4c1ff210df7b602f1f729fbe804382b391ed7f03fecf3c2e824134318dc26fd2be7dfbcf123e527c5f807e7001a1915ebef21f5c50dd515d20cfe0a2795173b02ea03ed490102fb1bf926b6e425090a54f1dd40833efb321c04b338273a2323fe7f2a0e17181df5f61dde020c134cdb38dd0c24f9a942e0b6db2501e8efe9e4e6c3e40df6e510052d0dd3aeea16360cba362e040407f53ef7d1dfece0300ecfe6f0d4eec2dcdafb2d0443fbe91fb1b43d27c145075c9e314f0b65f10e1625f5e9110e2102219ffc0dd6e9c515f0e0416c024b1302cff34b2624c35649ef15a20d3bcf3939334211fe484a2c47cb', '2027-01-01 04:05:36.69408+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xbebf741ef8e6598a94598d77c4145bcb73b50b813ee1060b1c88b45823b89e5c', '\xf5f20a1615f21731e403eac818eff146cef6f719e6cf23c3ddfd13ef02154f0131e1ddf2330be31f0eed28042cd3fadd020cf61f330b22eb11ff011d3e0e11e5eaf7da19f903f7061615bfe40a12cbe60216d4f3f806c821ee1eddef143110c5c8002724f906352c10eaf5fc2300d71eed00b9ddf7dcfaf513e31823fcefbfece9f01c25e0ebfe193afada0be5db2933b517243cec01f6532a110b1e12d6e4fbfbf004c00e1bdeebcddb254bef18f1e82916ec0dc70ce5f00205162b1ffdeb16c61f3f10351b07f3ff0c1a26b80412f1fe050911abf70124fbf0f127fbf927293917e74908dc40e2efdefcfff2441020f8c925ec0d22d11d2cfa00ebe40cb00009efde26e905d1083a340e420e000634e6cfe4fe27f607f5f6fbd9ee46eaff2e16071647e83ef21207ea0611ed0c1139efe1f2d7022403e31cdb0ce1f9f9f6dc12e603e7ec0c1a2c2c813dc4163cfb4fb6ece60af409f808efece419020011e6dcfe1b370edd111a1801e13cdfcce90018f3caf5d41df8db402d3fecd205cb38', '2027-01-01 04:05:36.69408+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x36fc49a5f9504a6bf31407781174338f9a1d7f69369eb51247af37a1a813a78e', '\xf5fcf141ec01062b53f60f065530fb0b123525febbe8ebf8fb1e100e6f63e9405c064353d0e2fef8f8fc2c45e008f4f82ee91802df13f3171ac2eedbd1ac1ce5e7921a3d653ed3dfadd722d7c5d1083e34e2f110e0fc1429fdfcdbc9d1eec3e7f6171705db26100ed025f039fc01f6b6f0e8c6faee2509f507e8e7fcd824290eb7001b03d8ffb2fb310df918360ce10ce721ddf1fa3fd7e23efebffbdce0e4efecd5212e1401d00e1de6ff0d0cf7bc1accdfec0aecf9e5ffdcbcbdf6e1d0433d0e10ca4a33fd04f52600fd18c032f1361221fce7ccb803cc7d1614ec5ffce8d2db05f1f134d8eeea42f5ff51fe0816d3f615fbcdcfad2a25ca04f83decf90cd316e7c7d8e007ec0a1b0018cc33321d1cff197fbefff602c63434e1ecc6120a4d0e1ab7d09c2fc7021ff843a838f1380f020611bc002d1c29e1212d02c3c1d305e5fdc8f9c2b512fcf5061208d2d607ffdcea4e031108f72e5647e5f8201ee61cfa36fbf0f92c07f2f8022df3ecd2e51600e5083af9ef121acd521416dde5f6fb', '2027-01-01 04:05:36.691533+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x370b04768931e8f35e76b9ae21c0543519a76925468e83ed7aa35f1a1f4f10c3', '\x04f43a1612f61d3508dac50b10a3f508d1fa1cee1033fe25c50126cd81fef050ec0c1d04f5430614ab4a02a231ee412b0c10070f1508f345ddffcfee3d40e61cc541fb2e1b03fc6dad161109e4140dd8f6442ab3d7eefa3d0ec03dcc4715e649c9fcd6501120301218c00af337c33c749ebd094bb3e7fbe0e1e509020a17fad9eb1f1f2e4bf4f1ccc11425f5dfd203bc01391000d4322b4a3ed11cde271bb8b1e7d2e1470c2018fc14bfe6fe33180f464fda390dcce2fef3030c0f5ba41b13240103ff1ed81de7020ecbfaf003d2453845e8243de2122f31df296a20d30f076adfec3be442e7ffe4c138dbeed1cf0f101af7f5cde70a5ce4f5d0c2f8f7dcd9bdc613b13bee04e83f1fd1222247f3edcf16e4fb1c43141e2bf207e722993d21e92bccd8f1e101ae131f251ae22dc513f631f50609c4ecd8de4546c373e4295f06f0301453e79cbdbbb546fe1afc40043507063de7e0bce0fa4ac80e1c1d24cd21722d0008570decab0debd9d7fae3bb18aff8e0ece8080709f0e6c6fd30b60ded', '2027-01-01 04:05:36.691533+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x3bb5dc721a414572266006df4cbfce1d9e3d45cde2f84005af6ce1c2b54c647b', '\x1c2712def3e542e716d4fef0f8c8e0d41913ff1c6e5902284dd50c0613b72319a4041612fc911af7c718e9ee310402f2dc412ae6fff89b22ee082ef5bbe01beaf01522e02002dce9e2ed4006122235ff031c3eed4b260d22c9149fc7e9251ceab92e22172b07e63caf00291265f8edf9e80b282e3fcde9241126f6ea131a7f292a1a3ec9223f2ee0b006281de7294ed8e21e09f94503fe1805dbf21bf65e2c071b2ccbaf2e25f65ad51e13ddf9110df7f3fc0cf101d0e8d3e32f2806e42114e00e113238f80af2eaea5fefedf70a112602411d08c91902f80c15fee0190f0208ec08e32e3afdd21b1aeef9f7da1be359f320f60b3ef23123112e04ede6e8fbe9293aaffa0b11f9344e27f80dbe4ad2b2fcfa07f4f936f3eef7090de821bde90ad0a40015c61224d6c5e8ef1117f11ff405ff0ec59840e25ed8f7f3b13477ab09cffc30fbf60af415d6da2a0c21271a0dc6c4ecfc230812dfec038cdde6d5ca0c0e194beeccfae423f307491df133bc2908b5fd1ff8cbe513321c39dcfff1f4bc', '2027-01-01 04:05:36.691533+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x489a87b68868b435dccc3ea5cbdf6d95ccbfc8574c9fa7d452f788d2aa01215d', '\x1166f30bc3f5f316edb5272a3edb1bd604c3d90c2101c5e4365fcedf35d844fe81dec4f41714cdef0ef53111082342f5c137049f59c6fe0f4ee42811f91cfe07f1d0bb3937330f3d0c2bbb121c2c062ad730991a0a29e10a2afbe617472df20bc5faf50d200e04f76a06d9333df12b295cf1d0d318f7b3f108bde0352bc7e716f0eddf0836042923c1e31216f1f0beae406cacd0102edbb31afacdf7d807e300e8c4a4f07b134a1dce0caae91ce3bf2efa0915fee807fdfbfed0c125ede809bd08021625b0d233c2f90a5301fc21b33200ace713be34ece6e9d90df1ddf20617033c012a0ff1d7e7b02ce1f712feb4e54639fc20770ae2279ecced1f2fd9f4079a0e46b4e942daf1ebbae71c053acd43def5fb411227c9ef0eead5d9f4223c1f9fcf1fdc08fb241f5dc408dd2d2a9de304e7178a1dde00140477e91c1ef5025ff0fcf012cafaf134e242f37b53171dd30fcef4b81300e0c0ade031f90b0d05aa30f2dcb147f8f63acf11ea1169d137d1fd02e7eee345f0e7ecbe2f6919882cfa', '2027-01-01 04:05:36.691533+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x4d26099fba17bf25dd4240dacbb019c837f6673074b9e76dc61f3aadab063210', '\x0329e5efd90cfbf20307f1ef16f1e71919e31f5ac11d2e02eef2edf3d53232f6d7fcf8eb12de09273503dcd723e01d10fe161bf6f729f639dd2bd7f1e7ad29c6102c21ffbf03f3b0aef8fb30d810fbe2f6fc0a533bea175d14111ff723e5daede014ff3df533ed11d9fe01034ad73400e7182c0adc26c2fc06e631e205fccc28c429d51514dce025fc18041839f71003fc09fd03eed9ce00db56d9020405f8133426efff250b13fe282431e919bddec9ebc6fa11f9fce67feed5f31e08e224ee2943e9f9f7c0e31104f0ca270dff3010e8f21dfd0843bcd502bd2e0603e4e40e1702eaff32df2b21e9fa200af50a15e5f2170522e2e41733f9e5d82320064002ef2a10f30b0fd13ff03cb52fff04d40df807236568d016091bce11371c2fabf4fd2be5cd2430202de62cebb9e2ffd9d72617fef7cfe9a50943f1c4e932381e090a102a02c3e7f4041c56231a1b19200f33ee211ddbea514a05c012c1f73814de0f0dfd270413f6ef062fff352334dec4e0afceda051ff613e717fbf246f825fa', '2027-01-01 04:05:36.691533+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x513ace854fbb2ae9fab782e186ceeee80da8f1bfeaf83e04598b8723008e4743', '\x1cf7dd0dec2e183f1814fe08e13f2b30ef3101df0af521070ec9e4f63debfa0cf20ceb1ce4190d3bf6bd38050811c3f9ecd7de02c8eb0ab4ee0ce4c106c803e81efd0ee67cef4808d5cc0eff00222ed0242304ff17cd312031f9f2c12b34d8cf101ddc0a19fc53170c04edceecbe3ecdfa13522bd23efed40515f9c7fd51274307e2333902ba18dbd4dc3508edce49da17f633302ddaecb614daee01f6e3d1eaf02fd82cf0fa2113f144bf250206e442140bd2e301fefafa2f0820190c18e51009e9eaedc2e0a8f30f18f9d6f1beee01fb0ff81b29f2ba08bce6270a1602b3c12043f518dd35e45d512ef2ead906000505e8212e1805f0bc0a1ae62213a0cb19f230d7e8021f1a240a32fd271ad1c544fa05f2e916eb1838fed7f729fb2d0314ece7fb12c22c11fb12ce20080ff9dee2d41f1bfc01f3f9f9fd2e0ce1d6ebde241dc4502cf7ebd10b81ffdd14f70eee2f0ceef5ca1ffd93212132fd35cb5ae5e1014536d7f30af1f1c2daec0948fc00f1ecd6e423e6b9fc2bff30da16c9ffe056', '2027-01-01 04:05:36.691533+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x5413022c02673dab911605193f288c08eabe8654952c039457af4d5cc97e5c28', '\xee1a23e3d0f91ee510beda1b0c14c31dceb91df8153a0e072f1d0421140312ed36dc25281c0716b92415e313f7d0b6cfe32305d7d4f40bfe19d9f123e40d3669bbf6fe171d39fe4422f50bf13ae0dd4900d417ee351bc9d814fbfbf2ef26110a153324910f444304fc2ed6df0d0607f703fe3228ee1f07dbe7f1fa2a0011ff06faeeeffeeaf9fa4502dc190e0f1e1113b411ecf405400237dd3ff147e82dedebddcbf12d02d0f61411d414f02008edf2c9eee21fed18f80edb10230bd5d51ff720f2312507e1ebddf90cec5ce713ea0b3e31eed5de1b36812d28e503e93ae2efb9ff15eada41c22bf2fc0300d8fa15f8efe4f028f8b9da26e9dd4737bf0cdea40bddeb0b29e224eb0bf5da0a1df325c92cf518fed20aadfc17f9eeeaf3151824283de02c131c4cce15be07f1b1ed0bf8fcfbed301e0220d434ec1cf2fed7ea10faefed77dc401013f82008f247340f29312cf7120201050a24fff90f14d60eee1c0be4fe05ef0848d72bcb15bfd0fc1b46950f04e705e302f8e019d10efe2ef4', '2027-01-01 04:05:36.691533+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x5f4a4a7c2b080f2e5ef8e95ee5b4d39fbb4df9e828bdb39724b1d760a4437281', '\xe6bfce13f1bdf0f020f3e847b0e1fb2609d91e3106f408f21e2b7f1729edfae6f0d705dfe7b6c11ff337f5f7cc0d5d0d01e420212ee8efedf8f724d326e6daba4ac10ffc043112322e38e800f2e7f2f3cff31dbef2bc4cd6f8f512ff1f14ccf517051d1a27fb070ef40068aae4d3fafb004c2112e948f8221d1e044fe3322bdce8fae70336350b3132f8220a07fb3ff003f0060206e440fcb2d70bcbd62a1bc70eac00feb22abe24faedfbe80406412d0021fcdf22e20a1b0c3815ea21d5c33be2e824ecd435feff29081452cbd6a80f29291d3be43e2ee2f82fda32f6fed6a5e118364501e40a09b9e906ee162e0c22fb0caaf8f2ccede11e2aef4d3afef107e9df0c34f31e05f206212500e057d6ff00def90c26282629f0f4e9f22005f632ea001deb34f812103c36300c150aeadc2dfa1e1e2d06d9cdf5cbf417dff9b4fa1dde12f0cf32ce44e82b1ec5fe0900d0d61a3beec6da36e11c3412d802fae81417fd17f816e1f9dc18f41e0dc7dff5ecedf00cd51b2ced3e1d26ee1e0cb01af2', '2027-01-01 04:05:36.691533+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x63730cf6a5c4b59a37737d5dcd0e49c5179ed3267cece64f3e214eebd1cd6f6e', '\xe3d91d1a01e2197fd7f613f9f7432405f6d757e53327062548264c210c1be5f5de2a08e9ea060fda09e62622ca1be3e1d60ef3fe25f9daf9dbfce105252a0d23b2ebfe120214d2b9de00be122bdf0a3345d4efdde0f7d304fee11df21a241613d7f613fffbf820e113e61431290320fbbfed1ac62ad1082c1662ec12fafcec01faf5032205db0f034711d7d117212ddb1ac539eefef01e1a15dce81a121211bee004f8f80e1cfde30c0dcf50da2ff824ea00ed2409f8d6e9daeef209f909d3d0f6f8fdd510e7edf7f512210a0effb50af908afedc7bffef90eff23f4eb2805d804facdd6c8f1210de9f4fd0ae0dd000acf352a0df527efff06f9333518dfd4af1716d2dcf5b61d0112071be340f8d85606f04036eef8dcfefffbebf201f00efcc50619c0fefeebce3806f300efd6e412f9f2f453bbc5141746ea09d9cbf4d103da0aea0c1e00fa1feff1ec1b10efe820cfd83c063f56d03ee8220418fde0fdd3e9da33fe23cc0afcd3e606030ebb09a0f50814fef03b02dc20e8e9fece0cb30b', '2027-01-01 04:05:36.691533+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x75129bf47e344ae2fa3d521206b52687491131e83009b8b7af185e17a7fbbd92', '\x05c2ee0835ecf62bf70af32d5ee40aea19f816eb0bf2d3dd285502ec220a15092edd441a19fac8e233403fd940fbd82dbfc5261fd90b2b02ccd061fc04fdf8d11efbc6132b2fc917050214bef61204f5b22b2435fa1e111dddfff32fdec1f00f20121cf9210ac564090fdfc9f112badb1fed0805d3fd04de13f517d12924f92c00f42ec834d8f6ee21f9d51507f0db49bfe70dee14db07260031edd40f2218e5fa071c5221fdf5ccc63e2a09b438141ad61218f1f5c9d7394fdb3af0f181191cc0c2f618ee10faefdb1ef01a73e00513ecf9c827e820fa1813d6fa70e0ea27ebf3dbf41b39f5023602d901493d08faebec3805d9d81e202f9c1517bd07fbdef50c17f3fa0000ef18d60c07f3d6e04be1060de5022010d4e8f21604e617c7f2242f082004362bf82d1a2df6ecfecbe730ebfc23f3dc0d2b351af5d81af6cfe505f4b7eb17533d11ef1c022207af0cd70d2209fe2abd2bd31af5121d5902f3d16c1630e3e6f80f61db15fa27ed004807cdeef7111c23f30f320700061cdbed0a28', '2027-01-01 04:05:36.691533+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x793bf9026e74b58c9dcfb7ae00263d3c5f38cf03d406b97fc004a963b060eae3', '\x05e2fdd9e5fe00f1e4fdd41eec21cd4afc3bf5d9d9dda2b7fdb6e329e0f215ec0eee263314f62fb11224192dfedd190019edea0b07dde7cdfd0f07fff506d7b0f6093236e61e2fcfe40df5071f23353a201222fdc10229f5fe14fa4cdf082a07d1fbf4f8d5edf0073322071513a81fee1a08ce133526fb301614203ef3012f0c55c1d2e0c717fb000416ebed121b081b35fcff1c3e38e6fbe8b1ecfbe40239d9f0ce17e3fa21c8dbf516ff55141f0ad4fbcc1ce51ae5bbfe19f1d0f836e1fe1634220c0809f9fb13ccdef5261404f3befdce0aeb36d11cd9d2fd053613e30508bcd709ce18e1ed2eced4ee0be804030af8fa0513bfb5db430700eddbe8fffb1c254b252bde2f17d9d8021ae5e0eacbcbd717443ceef1dd010114441ff2ed21ce0de2cfca1608010ffbf20fdff1e722f8ec2ef806cf13241146ba2dfdd9fd46e2f2f52545f52f28f1f800e62319ec15e8c41d15fc250eda0b053df7f60e0c16f611434e8125e0e509f42c0a0a38e4e22305f72cf1d0fa34f815e8011bd5dd09e5', '2027-01-01 04:05:36.691533+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x7a8c88380ab111974fb74a7c9a42b9c5e97d93f3257a6b53a88712cb9986944e', '\x08f4f211d3f0132e041d19d935f723ef1ff4cc23e00206100b0f60f2e5293f660ad0e6ee18d53c06c9dcee15111b06f0f1e2d3f72ad3f105570febb437010f53003014d8dacfaaf8e8cac1d01846ea13a60006d6054fcbd738cec73cfde4f43203172a084a1edfb39ef9b518071ac9f310ee0f2e0930ea0a1527342015f8c7f944f7053237e93912d24a35c0ffe90e0bf51931bfcc181df66111ea0635f44ee3c9f103fe3c0f0b1ccef921ff0ff4062681fb3c08e936f009460c1f392ed1be023a46de0cf511100cee2b3500fe15fcccf3130def1c29dd20d433cd13dce0422af8f9ddbd01ce3eb84ff6100fe8191e10f5060bba05b9c912061b2700f0e538362313d70b010af125ad0047380e1c073ae4ced71236f1ea35d5f8e342e5f1c5c72fd8034b271528b002e517f6e2d51414ee1025f2eddda1ff23c0f724251e05d9ed0e520de0e8dd09c11bb8fb27300eae10f110311fafd1f82002d52be522e9be563611080bf12016fce0e2f525ea2ddcfb392007d1dd0ac2e1ef07cbfbff2df8', '2027-01-01 04:05:36.691533+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x7ae6365eb429cfc6c6be02147dd6d0f3fc7bcd9ee0a4d0f90013fce7139a8c22', '\x232ad2fe122349d3afa51737bce21e29e934e30908dbfe0f04f93db24036c8105a61d60cdacde5ee2509192c28fddc70e043bff2f70df24beffd2efc18eddbb01fe91317f0e4dfcef7b0e1232b1c1bd7e21a07370f0a5f0b1de8bc4821fc094a28663ac9221bddd2fffb471c04061def100b2df2eee32cfcf327ca156000f6ca093c3e1b2a3e2100b31c2221dcee25071e162618cffce5313ec310faf4e59ed7f0e4e22419e6ee2521d7e12e3ce1fccb4bde143732cefafd32d532e313f5453141c819eddd36f52debffe9f8a9ba0c2e211228bf3202dbe816f569e9121b3a20350b25e3ec2f1c10f9fa7636fefd6a28fad426e6aef7e6f70cdb14380a1cc809e3f3e2cf12f705c308d3c1fd0e38380b0ff02e2e47d119a914d92127f5ed3603c31f1681f5fc07c716f81d3f1cd4244bb5eeede3f8e906e11c1fff0b18f9fd39ec06f9ff1013c423f80c0966ef0120db50bd1130f02f113bedf3fecd280cd8f7e91ee701f018ee86eb45102ec7f3180f3a17220fcc54d3201b04d815e40bb422', '2027-01-01 04:05:36.691533+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x7d2b0adbbed0ec59a0be248228b73eccd9b69c1071c1775a9708085c2b5487ec', '\xc769db03fa042e4113e2f204e5dc1b00ee9522f0c0f5ce35fbe602e6cabc1246316c0940e412fc125f1bce376fb405f71300c1db1fe311e90f19d6f3d3cfd0fb12f7e25139ca29b130032c5d1de152b7e52607471af1ec61fed2f81b08ff151f49e7dc2b451ab7d6e7fcd02103cd3af2ede50283bc581d7f600344190ee833eafc150418083302f8e34bd0f4121efa32adf252f02c1fd4f2ec3afab635ce2e63e2324f4b89bf084563dff6d120fb1a3224ef00e700491e0a13b323eaeb24eab4fcebf64cf3562c3b28340600ef6aedc3f4cee80e254217e23742b31f9e02ee173eb5a5dd1ff9f905f418a5fa1610f3dfcff7e6f9dee3c32effb224aace0e4afcf6fbc202d409b7f53adf09e00c3815b03c312ed535c2ec03e22be9ebca8e241b6510220208050b1a4611cf032d2b1a0c1704ede673df2de3df011eaee5c2e6a96a26e7f5a842cd0dce09e6230fdd4cebf0432ef5b9d151ccdecd4615a701090c1f2be376220be40e1f0e20032131f8d51bd2f2ffff2600e11004c3facbf5e55f', '2027-01-01 04:05:36.691533+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x7f70d5129793c559ddf252da0159da7e1c5d9cdd5446a35ee29c17f0a5ccd813', '\xd4f42357f0d413f7f401bd2dbdca144a12f70ae31912da0aa27f6a3c1123e21d4b33a5d310cde5b503128300f318f5ef0b3eb469040a18222f28c414bd253c311ddc3927d42aed3501ff715d2aeb4cead415fd08a00103d8febbdde5fa1df8afea2631c818bd4d2df7171a071cf436f6fcf4d8c3fb0e15f5eafe3641d9f704e6313dd70ae0fb191a24efe1f132eaed16d0bc162a1f494bff2027cfec11b5cb07c5090cdaaaecfa08f04d006225091b05f9dc04e8222b21f331bd15d704fe4c5dfad623c9eed0fd1423109f4c192027cb3b48dc0011dfd0f440480af436080c12102229b31015bb143600f0286338aff7d0e51ef30e0d55f0b513d2f1e0ee05ead9151240f110f81dd5ec2dff17f91c16e8ebf7b4badf03fb0bcbd5faecef27ece5eb1ac835ee35f7f5faa626db74ff5e11dbed1ab50debe437adc03ace47fdf2034e2124f1d1ca36ec06eec0eb27481fb029c1a4afd6fcc9c8f72e1b1c3e0414f0b7105a25ebf8dbffbc0a09e6cd3a01f057b2b70df1f8e4d90fcb32101bfa40', '2027-01-01 04:05:36.691533+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x33c6b9daf012c6025ad6ff6c84722e157fef7462181152b47201a96a6b08d5e3', '\x4a12408153d5fefb23220421ddf2002e042731380c12fd060bd903f7ef2dfaff2be5dcc214eff9d80421f933dfe406f4f0231607f6f31ff022e6111134d9fc0dee1114fa121823e0090f05f9f2ea0732ece2f3f0e23df90536200002f0d9d6f105ff38d50e661a0b1ae61503ca070d031d0238ebf7d00f292af80ef32d0c1dec37fbe1031701dfe5f9f2fcefe02c44e30fcffd1f02d1dc2d0db1f3eb330de740182d43e4ee15dd1f02e2f81ffb0ce7282fe9164a05ef14b2f9f5d00d2bc4fae8f224df4236d9391a25e90dbcff18fac62ff8b80b25fd1cfe0b04271be40b35dab301221ce83fd106de0abc0a0419e63406ddf7e3bbd12af30b2bd81531e43fe62403250aea2ca9ebf05512ae40211cc7fafd2ad4ec1e2ac6482de7cfb80c151b1d17080006e1e220e232dd08e9e63e0612232502d9f50ddf1f04ebbeb31f1a1ceafe10eedf59e5d71507ee39b41025081f091d2bcee70f360d1757f98c220c333af51a381927d7e6195dc30ae643fd02161050faa6d33b01f2ccfec70212ca48', '2027-01-01 04:05:36.691533+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xd014fe2a96cc9f412ede61d880c56951f0fb4e664ec084e30800a3d904cdde96', '\x04bc00f5cced0b1c59f9c0f7031e273215e7e90a121815010e12f50eff0445eb02221e35eaf0e921d5d7044409f526e12d3ebec9e50ff7c7e9bae5e9092d2d17eaffb179cbe1e2edf8c63808110f2dc0ccdd1324c317033e1efd4ae82e3ef0ef1df8bcf70b0916e3ef11f704e421390ffd2205104f3c16c612f4f611e43be727d71f05be50e61f1c3943effe344feaee2e31fde8bf2d0c0d222830260102fbfc2d0a13c31d3a7f20fd2e43fe194c38f900f5feebfb1a1f1a24dd12f8c3f6f5bcf9f71b171cca2ed9322ce604253fecf115c0f9d3fb2ae2e4ec0d2bf231092d12481906d257fcf8fb3750fe241f0b4af6110f3e0dcc26f0f95410f9fcfaf209f40520f1fc063ade083d17bf0008262ac8be2100213640d118dd1622cde527f7f22bf3c21a41fbed0ae1f9070ff100a3250bf9113310e23838020af23238f71644e5ed18e9ef360dfedd1fe6d8c315def20ad7361528e010eccb3e521223eef90e08cb2408ecf61cc508f2021919eb150cff411d3cec151e311e0c1128efe73b49', '2027-01-01 04:05:36.696325+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xc7d113300b2c5993cad8de1b51624d078a052694cc20a71ec56c799296a69d1f', '\xf1d20fc6171a0a28ebe229dc1dfa571802060008dc2304dd35fc0c05f1cbcc030c2725e5f3b5fff4ebe9060517167f220d1cd13123ca0909f91c0be1162cd421edfb0b2ad9eb140d12f02ed19bdbde3509ed08d1b52e481e172df0df26a802f44211050604ded9182e121b25eb16e223f301fcf3e9f9c4d0f517e730f0feef0f26f821f4dc12131b59ee3f182906ce1901cc9ffb1ad100abf4b82214fc0950fac5d10401d20af9e42c0012530505fc3819dbef090de2cdb52b3025e7dcbdd910122e28d432d0e3fb6c35fce8e635f1f213091b0ad7f2f80ef700ebd625bddf1ad4070aedb40eac0bfecf1521d114eb0de1fd31f1bc09fc0908eb151805b1f1b3e6021e3dfd182500f7e729020c001c05d0101d1c18c5f6fbbebe2ac6f8cb241927f30dedf70416cad60e0afd682e2df2250adb39eb0b05f226f83b1cdf1df4ef22cdf70207f306f72ef634f2fc0d1a05e7d8f20fe21f31fd423d1cec15fdf5ff04ffeee0f818cafcfd3a0af9184ee0e40904d80aee08100dfedd00dd14dcbc0d', '2027-01-01 04:05:36.69408+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xc91c57c939ad41776c4ed4136274ae0a5f05a6a65494bb68b661d0aeaa1d0492', '\xe91318d8473a0403dac7c603d9fcfdf3f07704bfebdb1c1bab15f0ee3ff4e60abb11290df60ac31af0f93ae6fced4cfad400c1151bd927e5ae0fd6e0fc3be02f0b58ea4e12f707f6f0d715f60af3b321fec145bac6dc4a06c1e1e2210df3f92d3102142f4117ea09511400e92e06d8f718454ea9441077d838312a45d21209e8073cf9d315e1453149eb41c355057f19f9d833f1d813c8d23a00fe33f6c0ed42fff5030db815b81b0705dbcdf3f4c6f01cfffdbed0f3f917980329fb0e272afcffe8e24ef3fc08041cf2f5e4340101e810d8e616d3d3d7daf7100e0ce5eef312191ef61d4cf3dc2af7c8e369d7fc22e0063420e86aecccee3629e00cc0cce2c0ced5e0c4d4fe3438b3e4efed361d23124f20d21ae3fb141acaf3bfda24f80518df1d03fd98f84297ded6e5c0162ac8e5164222222340d9c4094b0315fecafaefd6fed0211e0fe030cda61a2ef400f4a11dd94ab5ee011e35191b20eebf773c2402b5f9b4f9ccc5e453d4fb30dc0371f33fb2f4c0cb241f2ff4ccf4e51b59d5fe', '2027-01-01 04:05:36.69408+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xcc7416e4f5bbee943420cdeca53d5f8b215060bce52c1c3ba59d810109c28dd9', '\x15b7f03511d5d6fb1bf70a04f332d1bcf9dfd1e8d20f0dfb46d9cd3d06ee12f330e81df7090814deece0d21ab41f180026c70703ee03fceffae2e6dbb70f37bb2621f2e915000d59312ded2e2a41e6f03df52b0a36cd4e0a0025f3efefbee11316010efbf1cc2516091d31e3271d296ffaa1f5ef5c081909cbb8e81321f30e2df0431ad20dd009ef063535dfeaf9f51b020f03c22feb0c21e9e8f52fdef5c6dce9dc1ad51bd7c3dbe402f138f3d7040b06fc3eed1e21f416c7030328b6fe3ecd32f5d00718eef608f729cef123fe2dd01ff3f00afc281d090ffed3d7da09b9f2f100f5f1f51cd2c220002f1cdc1d3c0330e6eee711f6ce13fde11bf708bffadaf514d7fb14e5ff0fe6fb10f8eafe0523140f12d6fae8fbe73d01e5f6071f4bbef6191721a71af5e2c17406cbf3f8de170b15faf71ef6c43719efe431ddf0eedb34c7f913f2e6e1f701e216d917202c241510af1fbc0e131f387fa40328000e1af018ea16ebecf41cf4fa090d2119ebe1d6c90e09050355fbe3e5facb25344ede', '2027-01-01 04:05:36.69408+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xceb6c83371d2d1b3f21165059c313e8f6085ddbeebccbf75785ac3f9d0a5cb70', '\x12152222fec302ccddf21add114c24180146c3a0e92a370cf4b9edecfaefd8104631ecdd3eff173e0a13c9effee008012947bfd7f1e8d919f6e229f604b8087fdef7f7212903cafb284ce1e6fc311fd73be9fff6f2f2c604cbcbf6260a5fe435ef0ba70a1bc3def5c6c25e590a1112c20f0e3905210feb3256fecfe2f3d53a130b26241301dadb11e2d6fefdf7f908fd24ef20361d5e03dbc1f0eefa0a2efc4c07c7212703a028e919262503033405fe0248eff9ede71ab704f6fe532e16f59217c60408e55412ce0645fadfed081001aa0a07ff02f511ecfc16d2ebc24df9dd23d6c735062cb7fe0404f14df2f138f8cbcb1df3f9c44d0f1eca20a717f604ce24eee7f2f00e141b081ce014f3d61fe907d926c2fad3e24f41f5f70b03c8e202e2c913f123f3f307d204b8d8c6691616a33b2afa043a0136d8f2c11b33faf9f107fa19f6fc072331158ec50abe1ff7f9e93f2bfd0e09010dc7020719bcd535531de429e808beed092dca11d2f9c9eced38dcc516030a3945eae5f41132300e17', '2027-01-01 04:05:36.69408+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\x7fbe6f8e6237ba2195cb8d5b6d37fc0726bd21285ab16223e87553d3c5a86234', '\xf322c6a31848b61b1be7d2cff042dbc20ee15810c5f6fb2fd81217f6deb3d667d73041617125dafbee29bb082feae30de8015102d54ceee61f24cf03062019fafdedc2e80df2e43a1a0fd8d401ef00d7eff602f2d743401c1adc2deb9fdb5be4f6157f420202c020c4ecd81e2b2afb662e1d040c29faf945dfe538fa0f20d3d1c5e7da0d5ff053140fd504129bea24e53e1a11c5de28e6dac6f8231caffadf10ab1fc2b822f1fc39140c30e72405e50f3525ec5cc8c4e409d13a03d4c8e4b30aee042bd24ca600f0f6dde13200310910cd3911dbe858fbe23ffaded9ecf019cddbe5e3110f15fc02a7ee030ff2edebeff7f5a5fd14d50aabe41a9646abddf6de22adec1921161233f4e3f5f40b2badb20a1e172cff0e46c5c71834b420e0e30b02d8fcd64021e7e29eb8de37df01e4fbd9bbfd16e9db39d6b51b372c3b23203004342711f120f8083d054f32063dd537e0b75dfc42e80908115719c1d4f159d32ad64a171e1fccecdac3c821cdb0e13a11a9245502074b121b3cd7f4f44df51d', '2027-01-01 04:05:36.69408+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xfea45dcbeca54a448556719c066d60fb5a18b69a6bb2c80f46b895588a1c3b87', '\xec3a59fbeb461d1a3dd3d807c83230ce0704fc17e614010614f4e700fb5fe5befde900e202cfc70fc7050ee535dbcba49ce405f10ab6f421db1f011cd11ede41de39d3f0dd136ff7243511b50448e51dc30fffd903f64257141ee7390a18dc32a8df2528fd0120052d1b070de9dde7410746032d2cf812a4f4d8e3f51df4eb150504062a021711081109e3eff0eee2d4f8fd13830004d005e9d149cb1914b3b8f7e8d0ecdb0712e41740e2c50834e1bb3511e7e1e5e851ee13f0eff3d72dfae50bf40530e6ef0e1d041206eb3409b639f041db3d1feaf625fe0f0223ec08e1154c35202ef728fbf1070ab357ee06f6fef730ed05fbc3c700dfdaed23df03fec70bf3c318fb05383481decaf524c904243134dfdf0c1def007e22e8f2a6e2d90cdd1218401de5f2f3f1f2b98fc2f10af9e91dd4e6db47d924fd02270fb21714d41b03f82fc2d2bb2103d1370dfb06dfeaeddb2ff2061dfcf307deefdfd919ecf2bf17211027cbfd231ac31b0701fc06ddc4cb2639432504f5ef0adac247bf1b0e', '2027-01-01 04:05:36.698039+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xd61a58e8fbb5c722ad222c547ace42e520d22cb4517db5b5841c9598768b2932', '\x0207f203e9e51dffea343903011eee2d0dfd14cd3313fbe305fbf7d40cc4eb2a3dc0f71fe30a32291d3f4cabd0e00c1222e448fdf209cc3b03e2f01efe12dfd746f7f7122f1c08d705dc24f8bbf3cfe4d9e519e7c61f08f6334b43e007f4eb1222a741112afa3cd22b9fffc23b2229f93f0b1ed01dc0f5caf0f4c7db11e9cff0091817130e20d6c907e2e612da1c09e4d4e4eb186618d905051c594aff77d1cb362bef0e2d16201c3cff1ad30f29e210d0e3fb23344fa21c120a2a11ffea34000922ddec260c03fff01ee412ea1bb42fdc081de43a372adfff25bffdfa0dfb0ae91bf603c0c3d71726f9d7ead5d6071feed71d071f01c50ef49cfd06530f08ebd9ff0ce67fdaef085e12face17362825fdf8ecc2e817e721083b7125f7c226e1c916c7a10cf5cb12100f1ab8090600e8f1b401f801fcf2fa17d5d529ccda5ed023eff108fefaf535ebc1f1ff2fff1b4f2fe3dceae060f5e4014c0d41ecec2dc20c34f7b2e21402e4dfc9f410e20a09f7cbd81d1008bb33cd1f02311d02bfef1b', '2027-01-01 04:05:36.696325+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xd73bfaf0a64cc6d4ee8260903ed700021c5bfd0b0340fc81a2c52f15339c78f2', '\x1ff5402ac6420f0263afe6d307ea3f2adc3ad720fd3340b5e311e702c8f90c2c0565ed1708092505d5edc4ccf6dcf8d606fddcb5a4f11319f6f6d11c32e6fd1702fd183edaff3ce2ef39c937940c43dff6feed5e25ebe2281a1d640105e80f32de09c1ddd34dcb43ba0a11fa08f0de2dc3ff1938fd53152807ebdf0132450ff0221420ffacc1cb3c1f332dcadae84b36cdd0172aed1c15dbf8f3fa08abf0241dd8d0f8d811a70b5bf1ef2c05c01d010afefdea2815e4ec42dad53606fb00f81ef9001629cdee0cf9162d1ef9ed2f04e47f35d9ef10982a033c2b372d0728f7eb60ba0925fb09be31d318bcc4d0e41b13eefada0bb402d5112ef716cdece4dbc1f5adaea8de10270ed919e61bd6f32c33140527e5cdb5fcccd611564706d713eec640070813f4812c051ff823dbfd55e8cb1dd414c58fbad3d918f1e32d06f3e6fd93c1e40104fbe3280b3434dde9ccdbfefd03031cdde3c702e3c723faeb2dc3122e14cf3ec849fbd1d9cf0bb504f1d8e8192830fd4ec7e43cd6e7010e4c20f2', '2027-01-01 04:05:36.696325+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xdd3c723f39fca9e54a257b1fee4231436c0d871bcb53f9fc3d0134034de9e3a9', '\x2cccffe8dafaf4470b062af905c219e7f1fe1506d0e902e4ddd9b9ddf4f0f7471714d6451f03c013dd3629ca164e050edb4016d1544ed80a0118fef708322af4bdd0f50a47180bcfcc070b982233eea1f620ec031a040cade92f2bdaece12019daed1819e3260eeb4a4bfee806e120e246e9f329fad7dbdfddd6eee4fadd54e9cce239d0b80f48042dc9fde5a93422ba0b24ac04f9e6f4ceede81ae0f69543d792e7f1971306edd7e418fc0d0d4116ef3beee0e1e201ca2f1ecf0f024bfffad0d3f52c174cf30cd5f826b91781fffeedef1f02e8c423b30f0b07faf723e71be907042907c4f6d603e523071f07e9deacbad10bd9cef0fffdfe3432f9ec130fca2801f92c26101bedc5f4493b25242fe7ffc015ea142ef3ed1ce7d41fcaf1ff1a0308e7bfda30f60bbef5f90222d2ddb612abf1db24310cde280251fdd847d31ef7f0f8f0c23bde09fb0c0f3c13cdbed912e800d70be224dafefc1114da0ec9fdff24fcad09eafffbfce9ede600ee2d00ed4be41e15fcdb3d1ccf0ae6ed0df203', '2027-01-01 04:05:36.696325+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xe1f5a74370eb3c2f64f7229e4b8a0e8305a732f0c5c445ed3a951336eb8c95f5', '\xdbfad9dee431f32147e753d92603421f1aef19d7f2f9ff0af913181befd10bf1da08ea56ecd8acd4d52d3902c513111a1ddae1eec4eac300f2153c0fd2fadbe8bf2ae5ef18da14f1d749ff14f4cf0132e4dcd3f9201e511f180d4eff0dfbbe21f41b0ece0cf5fdf01605f600f8da3c1600132306ea14f208f72401cb0e02dd2b1c2a4dfdf53017eb18da05f34be40edeab114dd6c91cdf1d1bca09d7f337e844fdebd9d5193a040a20eee7fe00f0fc2fea1a250ccffae41aff2c22fd0b2df71b151def1801053a1802000d0f0805c4d0c7fecb1c020d0ce6d1fd03010c255a23d2f7130c1de3a37fa7de1fb9d0cd0aeed22403f90f2429dcba323e1120e2eed816f4ed1b14e005d8ef151816d70b0df8afe0fff7e51a25fe0a1b0001e6bff3ed2c0f04e5d605dff1f125ec06d523c329ec2c3a30b729f12bf925e1200b083b17fe23baf509d9dd44f90dcbb317ca26aad8efb3eced101c09fdce0206e629cde11beb00041b9b2c2bb9e51f180b0be6c2f3170adede07c616e2d61efef30423fa', '2027-01-01 04:05:36.696325+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xe26990816a475c9f20d121358eb150c19ee111af3dcf02baf951fc9b9610ae05', '\x1e04dd1dfde8eb07fad7e5d71b24f80e17ff49e11d0303f405c8d20213dd1324fecc04bed6153dffc6ed1d2307103e2fded41eecde1fe7e7fa0f23e405f0d500f829fa36e6f61d2dcc3aef0625f4ee1de9dace0bee14f1d0040d0cf0300002be172f18101210edbc2ecafed2fd1be04a09f5fa08102ddaea1f10fee70ce67f11c503ddd71c1dedeeb91adfe60ec4132d1ad923f6e447e00ddd1cd42813372511baf4ecf3e20600b3043308f4d8d50fbff806f014e5e0f815c01fca07fe02e92af3e7fb09fa4cae02ea3103edf2e50b0d2703ff350618e519ed00ecee001d101df0e0141feff0b4e90701200b280c4802dd4fe651f1f101ebcf22230df2cbf7cb0344f351022b44e8ca113ffcdae90fe8fe3f3cfbf9ebd2f5fd4513122fdd342529faf7fee33dea23bfcad31eb7dbecfee4f72f1ec6112204ebe2072109f710e1e323f7b5d333f50712ff49e0e0d2fd08e4083032fb1b31e5f04a10c7e3e501fdc6300dff34dee5125f2fe72ee23addb226df1af30bc406e108ff15e9ecd20506', '2027-01-01 04:05:36.696325+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xe28b09be1753db0ea1b911debe9fce82b2bf4ad44037e8ce8e25650284a72be3', '\xd125f00aeea7fc0e23ef42100d0213e38e0e06c8038f37d015c01cd5e505e9e2204913f111d83b9736ded0071fcc01f1fb0b232b06fb22400e4f010efef6ea100bdad30add12c1e603dc34ae1eda55bad101d6d57ff206ca07fef9f8d3f4de1819f30bff031e11f6b01f2f45fc08f7f617d9ff2ae4d5f218d50e214131b0cbc4ccc80df425eff4c7c7fd1440e2371afeded60defd4f1ffddf41f05fde32ef3cdbc09f2e5afc3e53620e3f50f1ef9299d0f12190ed7053c18e209ff0edc07dc0afd04fa11fb06fd1629eeda2e1802171817902ee91118321cf922d6d9ead30fdfe7f1d22514badbed0f4007c74cf0ed0096c7f3d0d9c5190dd8c60f1e2dedf348d931f5fdd027ff1df2f7d012d20e32fb16ffe8e61efc39e1f9c22e19ce0ecfeb01e6bcf7311a2a1950271247f348b6eaea120514efcf061efc1503df0fde09e6f51fffd4390b060d2e5f01ebf843c9f6b5b751030af33dfbf9112902f94d43e0c9c93726f2e8ea1aeb1b1704051c3bd4f41bedec2001b023ee0dd2071b39090d', '2027-01-01 04:05:36.696325+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xe2b7c09c97afe3e5e24172b022c53d2e68d40e9ce59f17442ce75363d300af09', '\x003afff22a1de1d50ad524ddf93511ec0708f71e23bd5ae10f37d50858ae131b05d4df4cf837b4f1ef06000f2019f3f42ef2b2a6031a17e2d928dddd24b6e3f3e0a9cebd3219fa0ce42c162cddafb422d4e91e3a210900c811d5f8b1421260f724f7322dfed9ee08380314cdbe1ff0022300d030ea4df80ffbf2d132ec21e6d906c90612bd2dfa9547e42e2662062d280d0cc131d0feaad61e404340200c073413022a1415d7d9b9c55b3711411722f051ca29261fc6baffe5daab22c99b0712272735d60c0cdbc8ef484b1a0cbd0e14ed0246f1e1a40c28f52de7cfb1e5df20f42c021522b80bead4502e0b240452c435ccbcd109c72f25520b1ccf08ce1c14e8d1cf216800160f1e74f8ee1738f8fa04e3e81ce8cce445ce392227c60734ff01f427e508fdba0ac5150ffffe2600fd51d518f41f4efffae7fe003029a90c96020905f8f30fccfcf238cafb0ff229d7ead6cd4718dc2f04002538a3fabef5df5804b3d11442ed17bee82b12d80351462f81176e17d2cd0837371218df5b5b1a', '2027-01-01 04:05:36.696325+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xe3fa5b1129cbe17d201330d9d453ee2f6054bf3adeccfd1b1a6225da7f2bad2c', '\xd71c190f0926b704f8fbf6012e2516ed0e32a50af12803011650050b1def45fa38f30403033613062b110fcac4fdd3d71dccd5cf42efd8bde003f2082823f221082106fdf826faafd414000ccf0a2be853eee33522fd18f60f28222705aae7311d0ceab3fb21be1f08f1d923041c28da3123faec0922da1050fd05f8cbdd460417a82ad20f2f08f4ed30ffeed4dbe8bbef5bed0c22ca2afc0bf926ebf892bb240281d4f30cdfe6f124bbdde24e264008cc06eeb2e436e7253fc1053dded40c0725f02cacce1eece2da20c615b9ce17f8f75a02eb3694ff27ee04e7bf360ce6ead964d50ff118f9ec33fff041fdf536d1ebef2acf1c1157f9d40a55e807420ecbfade0bed082c0d27fb3623f9ece10b1afa2716b3c5fcffeaba04f6fd31fee9d90dfa1dcd1329f533e4e699ea21090e122304d5120d1a0d0826fb39d31238d734e2982df0ea0329df0b17de10cc4f22edece63d38e052dc15c43db7feaf0d1fd724f2f3fdf0e81cf0011a0efa1ee021330a32c49404090d2a44f00dd7c80431e5', '2027-01-01 04:05:36.696325+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xe588e06ee5430a9de1a26ff39d38e4772f556cab574d763f77a085c816fedb55', '\x390cfa6844c6d3ef10d8c41025112fdbe21cb1ce190012d0e9f12bef240801ab2450310de4240eb537fd37352ddec0ecf1e92bda0dc712edf03ef103faf0ee15cdf502fad1074a10310402e0ef32c9eee612e1148ff9f0bb14f808da0950f60edd1e00ef1605cf9a0108fdc596242e031fac11e222ae0a0241fdcf0de0ffcff5050732cf13bc1de8051123f5f0f5ffc3ef1c34fb2934aff9d110a90130e0fff521f3ed1d1009dff6b3ed5f3fc154c4fdd01ebedf1ef6b81ef1f702e05e440bd983cb09e21ff4d95411d3e72a46b1f72f14d511fdcac9fbcfe3b5de0408f5fd10aff6ca4aba4041f3c622acfa46d23cf80f3cf923e30ac81b2edc2c2ad829282429f3050320f7f22a09da3611f30efa250c20101e28081bedd6f1fe2cd122e1d7f1f512d0fb38dd4aac020c0a2a0a281534fbdf24ca26cf69e72f0d00efe40500c80e1309184df3f9281e0c4404e2451fc10bea17bfeb0a03162204f128210316051403f71417de141232fef6d80c48f0d98120e524e32c2ec10439e0e52fee02', '2027-01-01 04:05:36.696325+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xf30c23ece4f62879119816ff32ef5d72a370cbf65be172eadb13a3befe9eaa0e', '\x0aa8f6d0c9d4f5ace84afffb17f7c115f01c350a11cfe72ae31f10f0fcf706defbeff73505543509e7e8c5ffc40a3dd6c524e7c7d0dadabcefda0243fce3ee08041e0d0d262f16ba0c4a16102513ea1af0faf5d5812b4f4432b453d91fb79419e1e4a64809c60444f6193d97f730281cdb490516fafb182108e12eb6b6d0eb1effc7bac8cf0ce70ae8dde01801cdd90b2917c1f30e13fddb13090c3b212c0a3d3c30f75833fff81d0aec150318d015c212ecdeeaf8db15ea03363214e0bfe5401becff01f0ef0001e5130427fb32fc33eefd4ee910f804269b1b32dfb9dfd318ef1908e8eee3e60e18141fc0fe393611f34e12f3c90e2c04e0d5162a070605ecfce9dd10ad0005ff030e0044e623d05deaedeec41b4315fdf150f01e0910fad212e03af43909110a016c04dcf92e19f0eac9fb350355ff1e185c27af10db049de81074ded0f817f85004272f3e45061f0d51ed21f11cd01eedf2e6fe37e14ceff90bcc1b19eb20aef6eaf4c839e302ed3fc6003e1c03f63c1a012ef1d73428f3', '2027-01-01 04:05:36.696325+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xf55b1caafb54a27f18592f7b65347a3eb543a0c26781173833f54e0c30d77e26', '\x21e8e8ceff2de4cc47d33adbff0e3eb546cc26f2180ea510f9b3f940073bc2e4f22ef4daeefc1fb8efee06b6e607dae941cacae21c29eaddc9e2d516e3210cafe1fffd6aa9c7d5142bdbfefe34f2e3111a2a16f0ffbacf1ffed3b0d2058f0e48cad7d4f6150ccf021e350bfba4e4fa1e19d32815d24616e2d3e310ae4812ba2bfbcd2815021432ec0dfbbf26f7aced1e552c0bee1f17fc06a3dae811e535c6255d2acf91f611135802f0ffc4cdfb15031fe0fd28f50f460c6808eedb13df16fe0dff32f61d5955147f2fffeb221cc810ddb9ce171cc70042caf1182feff19eee1a010207d6d616e5f5d51d063018150efa0c40eb4d36fcf5cecc9943fed21b02e339d01321e6eae9fc1fe374ecf5bce713013fe4ede2e8100be61c2acbea00e25e040246d9c50fe6f9e51221e7f533c002cd090207e106d554edd7ff633d241830d045a42410f2fe2f0bd52df7f6fad2112ced1bf44eedf6d0221f04ef01eb0303fc42bfd2a80add1eef4704211111df37e5ffc60bf2142ffcf8e9df2dbe01eb', '2027-01-01 04:05:36.696325+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xf7159e0458dc124ae0d9ea74a0ad31cb29bdd21d362ac8065e67bc761d24ec37', '\xe5e61ed8c60e1922ebffde1a3ef3dc0b43d108f3f82eb7f8d4f0ead8e7ebd400bfe0e9cdeeea2a0b0f26bf0dedd500c90459e82c2bd1edeee7eb1d05c6ebe5d8dac7c90cedee18feff1a3af4f9141cf4bd3b2333f2d51f1d01fe5ffd07120cd065e212e4dfee5ef1e807011504e758de143f02e2eb1cb4283175fffe9efdc5570a18b8ddfe43ff2822f20bcad91af7cee2ff1608f01f06ef0ecd14f147ee09cfbc0562dfddd1b4dffe2917ac23d7e1ff11cb11b0f91aedfcbff5eb017f11fc13eff705cf1d0521f9053cd44c01e8d4272a4c2addf648c8f41238d8272ffd0c12113523ecd5d8e21bb7efb7e19207de3779d223ddf7e2c6f0fc26da06d94bf7eac920e02c17dce4e859f621260319bfdde112dd46250fff04fdd8d7b4f5ddf2311037da0be42facb026e6bff023ecd7fa04e4192cde191443da17e419070c15f8e7e31a09c8c7f8ce0a18f70d3e0ee5f298111c29061723fd1a0f1abf3a0617dbf44a0825beb0eee001be13efea20f330e8beeaecfee7fff303fdf924b15c250c', '2027-01-01 04:05:36.696325+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xf95689b2dc71bae8064c7f4751f5cf52aabe273d318a06b4564b689da5dd0372', '\x1005f6caf4543ee13509121749ce2dddc9040d1244ae12f638c532faf906f314c8b01afe0c3efe0cfbef4ce6dc561dfa19fa18d619c2ff32f4e90e0133f6c4021d0c2a202221dfa90fe5f733d4b72bfed005e20ff80505e71916320858eaeb19f2031209020e331bfa539800011e32feb3f971fa3d362fb32b0d1e35ed14f33cece20f3d154bf3e7234de0d1f3513c19e4d637d4fa03c5f5fa09ed4afcfc25abdf0d0b36cedffa06eeab12c7e30eea0d10d1ca2b26fef7f5bf0b3ae63bfcc2f2e7b0befccfe8dc0ed30ed9181afcdd4ac709e4db4338021d5a1219196521fde7f417e110f72bfb1cfef1f9f1e40822fd22d8fe131f0fcbe2a2c939012919f6e8143fabeab716f4e2f0e411f93217c5e6e729ef07ff4226124c2c34f6ec8c1962b0d5ee11e5421b4da7fa01072906e8ed94fc05f7ea1ad2d13229f1e83b1581c317a0eafbebc8caa6f904e7fa26ca11491fdbe2c20c01f91e3146dbd049e52343022042e63409ef27ec240cfb3ef42215410e273aeec3cededb1120f2ce072f15', '2027-01-01 04:05:36.696325+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xfbaff37d3daf6bf21b6b5fb16779888940191c394ac16007d56972acdbd421aa', '\xb2e60ae3fe0ef1dcfb04a8350d2941182b0f32ded11f07f63bceee06f94a0f0df5d9fb44c0110a0103e4dd2bfde7e929e9f9f5e1e7047f0b0518e0e3e2f5dde5d3f3f9691fb93dc1d20521d9dc3bf1e3130121eef821d3fc07cbf202ef312907caecdf0f1cf418f647fae80e05f6e3fb07eaae11cd23c3b51a3040c4d011eba4fcd6c700561c00c8ecf8fc1b1718d307242a13d60d060b2a0343f9e9061deafecc01ef11e3f50cd6ec08c4e00e4d15c51dec0df6fa2ef0303004f6460022ebdcf9ee080307fc2633d1efe025e532e231d5df5ee026afec021cd51ffc05ed0fe0e1f722d9f70e162bf831de1d350b3b17e7049dff0bd6bafde3abebf21200471e03de0100f8f4e2d80a032bf5c2f5f0f04d40013ad5130ae9e601cfeff1e9d436e9f3f0f604141cbe3cf6dbc600bebce019fc437df131e7ebd3d0f9da1d15f7e01f102154d4320830fd0c07126fc2191402fbe5ea0ecfea45fee7d2ee24f4fb3d1ffe0df301f3fe040915fdefe3d815e6c1fc282e06cf30def32007d0f10dc426', '2027-01-01 04:05:36.696325+00');
INSERT INTO public.embeddings (model, digest, vector, used_at) VALUES ('stand-in', '\xfc91478d3189fb7803cef22f2d9307444967d573c9ca09205bb93eac45070263', '\xd200d20645e9f594263e442d20263a55fafe0f300c33c1e014e005aa28f72d0adbde09e9154d541dff1214eb64e8eb06e91b1de2ce54edc107e0c508c2e2ec4dda6d176318e419d2dfca1cef11cdedc20923ac2fe04af9ec16fef3eff0f4da0becc0d22c2a1109e5e03ed6cbdcf205f805e0ede6da06174533ff2ace2af55bf8d417f4081d28933d031520bf0ff3c4af1beb34d5d91ccdeeeaed07e23604c9c7052df8f20df9aed60649d6b3eafc14f7322f0326cdec2c03f9e146d8cc01393b230e1a16f4f90bc717eee847e8e7dfd20b02e2f7132dd00f44f804d639f9ebb8f406afb712d53169e6f22a1c27011727f0e5bc1ea40325dd3f0aeb260834f73cfb6be0f22515da0015d62d1ce1fc0ace0a603307e418def1021fe4d8e33913d9f7f1c10835ffdbbd1f13311b67e7dafd1a24810e3b190ee70d25ee0116030af12ee7fed03fd6192b4304e0fb3af70303d145c9351844b1eecde6398d5004d4fdf7350ed2023d0d0320fce0c732d3ea0d1cf2f31ed086f7fdef043400f9f126f1', '2027-01-01 04:05:36.696325+00');


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2cf6c-a9f0-73de-a609-4b0d23682acf', '2027-01-01 04:05:34.85113+00', '01a2cf6c-aa06-77f7-96d8-a81f97bc0b2b', 'served', 'worker', 'load', 'plan', NULL, NULL, 'model', '01a2cf6c-aa03-70de-83f2-9e7814878868', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2cf6c-a9f0-73de-a609-4b0d23682acf', '2027-01-01 04:05:34.861316+00', '01a2cf6c-aa0e-748a-82e1-e5cdaa08169a', 'served', 'reader', 'load', 'step-2', 'SKILL.md', NULL, NULL, '01a2cf6c-aa0d-7064-8633-54b440c654cf', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2cf6c-a9f0-73de-a609-4b0d23682acf', '2027-01-01 04:05:34.865636+00', '01a2cf6c-aa13-7371-ae64-aa535b35f38e', 'events', 'admin', 'load', 'host-only', NULL, NULL, NULL, 'c-1', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2cf6c-beef-7455-b218-1c51dede5fa7', '2027-01-01 04:05:40.235052+00', '01a2cf6c-bf10-77f5-af6e-693246af2631', 'served', 'worker', 'load', 'triage', NULL, NULL, 'model', '01a2cf6c-bf0b-74e4-964b-97ebc04c5721', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2cf6c-beef-7455-b218-1c51dede5fa7', '2027-01-01 04:05:40.24694+00', '01a2cf6c-bf17-7323-b744-01f9801731e1', 'served', 'worker', 'load', 'absent', NULL, 'skill_not_granted', 'model', '01a2cf6c-bf16-73dc-8b58-13f30a023185', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2cf6c-beef-7455-b218-1c51dede5fa7', '2027-01-01 04:05:40.251479+00', '01a2cf6c-bf1b-7334-a7ca-5914b43ba651', 'served', 'worker', 'read', 'triage', 'sort.sh', NULL, NULL, '01a2cf6c-bf1b-7334-a7ca-5913e7762926', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2cf6c-beef-7455-b218-1c51dede5fa7', '2027-01-01 04:05:40.253104+00', '01a2cf6c-bf1f-75f7-982e-4dd4b5146de0', 'events', 'worker', 'load', 'wide', NULL, NULL, NULL, 'c-1', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2cf6c-beef-7455-b218-1c51dede5fa7', '2026-09-21 14:13:20+00', '01a2cf6c-bf24-751f-bc26-fad87abca07e', 'log', 'worker', 'load', 'triage', NULL, NULL, 'model', 'log-0', 1);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2cf6c-beef-7455-b218-1c5250e91153', '2027-01-01 04:05:40.268117+00', '01a2cf6c-bf2c-7013-9b40-ad612edb3ebf', 'served', 'worker', 'export', 'labels', NULL, NULL, NULL, '01a2cf6c-bf2c-7013-9b40-ad603696f7c8', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2cf6c-beef-7455-b218-1c5250e91153', '2027-01-01 04:05:40.268117+00', '01a2cf6c-bf2c-7013-9b40-ad62c5b9c799', 'served', 'worker', 'export', 'manual', NULL, NULL, NULL, '01a2cf6c-bf2c-7013-9b40-ad603696f7c8', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2cf6c-beef-7455-b218-1c5250e91153', '2027-01-01 04:05:40.268117+00', '01a2cf6c-bf2c-7013-9b40-ad635475c355', 'served', 'worker', 'export', 'retired', NULL, NULL, NULL, '01a2cf6c-bf2c-7013-9b40-ad603696f7c8', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2cf6c-beef-7455-b218-1c5250e91153', '2027-01-01 04:05:40.268117+00', '01a2cf6c-bf2c-7013-9b40-ad643b6c1025', 'served', 'worker', 'export', 'triage', NULL, NULL, NULL, '01a2cf6c-bf2c-7013-9b40-ad603696f7c8', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2cf6c-beef-7455-b218-1c5250e91153', '2027-01-01 04:05:40.268117+00', '01a2cf6c-bf2c-7013-9b40-ad6501658c34', 'served', 'worker', 'export', 'wide', NULL, NULL, NULL, '01a2cf6c-bf2c-7013-9b40-ad603696f7c8', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2cf6c-beef-7455-b218-1c5250e91153', '2027-01-01 04:05:40.268117+00', '01a2cf6c-bf2c-7013-9b40-ad6679d6e8c5', 'served', 'worker', 'export', 'han', NULL, NULL, NULL, '01a2cf6c-bf2c-7013-9b40-ad603696f7c8', NULL);


--
-- Data for Name: experiment_enrolments; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.experiment_enrolments (experiment, shard, runs) VALUES ('01a2cf6c-aa32-75cb-8d43-49847d4102b2', 4, 1);
INSERT INTO public.experiment_enrolments (experiment, shard, runs) VALUES ('01a2cf6c-b538-7363-9051-5ecd999815f4', 4, 1);


--
-- Data for Name: experiment_queue; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.experiment_queue (experiment, closes_at, workspace_ids, runs, arms, shares, deleted) VALUES ('01a2cf6c-b538-7363-9051-5ecd999815f4', '2999-01-01 00:00:00+00', '{3}', '{running}', '{control}', '{0.5}', NULL);


--
-- Data for Name: experiment_results; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.experiment_results (experiment, progress, promotion_refusal) VALUES ('01a2cf6c-aa32-75cb-8d43-49847d4102b2', '{"test":{"runs":1,"sum":1.0,"sum_of_psi":-1.0,"wealth":[[-0.020202707317519466,-0.040821994520255166,-0.08338160893905101,-0.1743533871447778,-0.3856624808119848,-1.0216512475319814],[0.01980262729617973,0.03922071315328133,0.0769610411361284,0.14842000511827322,0.27763173659827955,0.4946962418361071]],"verdict":"undecided","decided_at_run":null},"curves":[{"points":[[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0]],"open_bets":[{"psi":-1.0,"bound":1.0}]},{"points":[[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0]],"open_bets":[{"psi":1.0,"bound":1.0}]}],"totals":[{"runs":1,"sum":1.0,"sum_of_squares":1.0,"missing":0},{"runs":0,"sum":0.0,"sum_of_squares":0.0,"missing":0}],"sample_ratio":{"share":0.5,"counts":[1,0],"log_factor":0.0,"is_mismatched":false},"checkpoints":[{"runs":1,"at":"2027-01-01T04:05:36.909300Z","effect":{"estimate":-1.0,"low":-1.0,"high":0.9892884468247056}}],"last_at":"2027-01-01T04:05:36.909300Z","is_doubted":false}', NULL);
INSERT INTO public.experiment_results (experiment, progress, promotion_refusal) VALUES ('01a2cf6c-b538-7363-9051-5ecd999815f4', '{"test":{"runs":0,"sum":0.0,"sum_of_psi":0.0,"wealth":[[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0]],"verdict":"undecided","decided_at_run":null},"curves":[{"points":[[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0]],"open_bets":[]},{"points":[[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0],[0.0,0.0,0.0,0.0,0.0,0.0]],"open_bets":[]}],"totals":[{"runs":0,"sum":0.0,"sum_of_squares":0.0,"missing":0},{"runs":0,"sum":0.0,"sum_of_squares":0.0,"missing":0}],"sample_ratio":{"share":0.0,"counts":[0,0],"log_factor":0.0,"is_mismatched":false},"checkpoints":[],"last_at":"1970-01-01T00:00:00Z","is_doubted":false}', NULL);


--
-- Data for Name: experiment_runs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.experiment_runs (experiment, "position", workspace_id, run, arm, share, value, delegations, missing) VALUES ('01a2cf6c-aa32-75cb-8d43-49847d4102b2', 1, 3, 'ended', 'control', 0.5, 1, 1, 0);


--
-- Data for Name: experiments; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.experiments (key, workspace_id, name, design, share, window_seconds, salt, candidate_versions, control_versions, skills, state, reason, detail, created_at, created_by, ended_at) VALUES ('01a2cf6c-aa32-75cb-8d43-49847d4102b2', 3, 'ended', '{"candidate":{"packs":{"large":"3"}},"agents":null,"windowSeconds":2,"metric":{"name":"success"},"onWorse":"stop","onBetter":"hold"}', 0.5, 2, 'bd68ca81-235b-4e9e-9d2f-095b7a2c8185', '{01a2cf6c-a9e0-7254-9e4f-90da42b40d18}', '{01a2cf6c-a9c5-7187-ad6a-cd3a580280e9}', '{plan,step-0,step-1,step-10,step-11,step-12,step-13,step-14,step-15,step-16,step-17,step-18,step-19,step-2,step-20,step-21,step-22,step-23,step-24,step-25,step-26,step-27,step-28,step-29,step-3,step-30,step-31,step-32,step-33,step-34,step-35,step-36,step-37,step-38,step-39,step-4,step-40,step-41,step-42,step-43,step-44,step-45,step-46,step-47,step-48,step-49,step-5,step-50,step-51,step-52,step-53,step-54,step-55,step-56,step-57,step-58,step-59,step-6,step-60,step-61,step-62,step-63,step-7,step-8,step-9}', 'stopped', 'requested', '`admin` stopped it.', '2027-01-01 04:05:34.899772+00', 'admin', '2027-01-01 04:05:37.714633+00');
INSERT INTO public.experiments (key, workspace_id, name, design, share, window_seconds, salt, candidate_versions, control_versions, skills, state, reason, detail, created_at, created_by, ended_at) VALUES ('01a2cf6c-b538-7363-9051-5ecd999815f4', 3, 'running', '{"candidate":{"packs":{"large":"3"}},"agents":null,"windowSeconds":3600,"metric":{"name":"success"},"onWorse":"stop","onBetter":"hold"}', 0.5, 3600, '30b34391-0198-40df-bb22-1d1ae385e10b', '{01a2cf6c-a9e0-7254-9e4f-90da42b40d18}', '{01a2cf6c-a9c5-7187-ad6a-cd3a580280e9}', '{plan,step-0,step-1,step-10,step-11,step-12,step-13,step-14,step-15,step-16,step-17,step-18,step-19,step-2,step-20,step-21,step-22,step-23,step-24,step-25,step-26,step-27,step-28,step-29,step-3,step-30,step-31,step-32,step-33,step-34,step-35,step-36,step-37,step-38,step-39,step-4,step-40,step-41,step-42,step-43,step-44,step-45,step-46,step-47,step-48,step-49,step-5,step-50,step-51,step-52,step-53,step-54,step-55,step-56,step-57,step-58,step-59,step-6,step-60,step-61,step-62,step-63,step-7,step-8,step-9}', 'running', NULL, NULL, '2027-01-01 04:05:37.721382+00', 'admin', NULL);


--
-- Data for Name: feed_events; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.feed_events ("position", id, type, at, workspace_id, workspace, actor, data) VALUES (1, '01a2cf6c-a372-72e8-8e1b-a4fbf5e4d424', 'version.activated', '2999-01-01 00:00:00+00', 1, 'default', 'admin', '{"pack":"kit","previousVersion":null,"version":"1"}');
INSERT INTO public.feed_events ("position", id, type, at, workspace_id, workspace, actor, data) VALUES (2, '01a2cf6c-a398-7761-91f6-2f8b6c604aac', 'version.activated', '2999-01-01 00:00:00+00', 1, 'default', 'admin', '{"pack":"kit","previousVersion":"1","version":"2"}');
INSERT INTO public.feed_events ("position", id, type, at, workspace_id, workspace, actor, data) VALUES (3, '01a2cf6c-a3ab-76ea-ba95-b1b4b6cc6308', 'version.pending', '2999-01-01 00:00:00+00', 1, 'default', 'admin', '{"concerns":[],"origin":null,"pack":"staged","version":"ce2c43184e57"}');
INSERT INTO public.feed_events ("position", id, type, at, workspace_id, workspace, actor, data) VALUES (4, '01a2cf6c-a3e4-71bc-9d51-13c32dee549f', 'version.activated', '2999-01-01 00:00:00+00', 2, 'team', 'admin', '{"pack":"custom","previousVersion":null,"version":"c7117b0e2e61"}');
INSERT INTO public.feed_events ("position", id, type, at, workspace_id, workspace, actor, data) VALUES (5, '01a2cf6c-a967-70be-ab92-fb757b377790', 'version.activated', '2999-01-01 00:00:00+00', 3, 'lab', 'admin', '{"pack":"large","previousVersion":null,"version":"1"}');
INSERT INTO public.feed_events ("position", id, type, at, workspace_id, workspace, actor, data) VALUES (6, '01a2cf6c-a9cc-7222-b348-d2c1cf932ffe', 'version.activated', '2999-01-01 00:00:00+00', 3, 'lab', 'admin', '{"pack":"large","previousVersion":"1","version":"2"}');
INSERT INTO public.feed_events ("position", id, type, at, workspace_id, workspace, actor, data) VALUES (7, '01a2cf6c-a9e5-715a-92c9-51c68c0ba17d', 'version.pending', '2999-01-01 00:00:00+00', 3, 'lab', 'admin', '{"concerns":[],"origin":null,"pack":"large","version":"3"}');
INSERT INTO public.feed_events ("position", id, type, at, workspace_id, workspace, actor, data) VALUES (8, '01a2cf6c-aa14-7529-b53f-2176d51d6d40', 'delegation.leaked', '2999-01-01 00:00:00+00', 3, 'lab', 'admin', '{"agent":"analyst","delegation":"01a2cf6c-a9f0-73de-a609-4b0d23682acf","run":"tree","skills":["host-only"]}');
INSERT INTO public.feed_events ("position", id, type, at, workspace_id, workspace, actor, data) VALUES (9, '01a2cf6c-b5bc-71a9-9113-a5ca5f4f1261', 'version.pending', '2999-01-01 00:00:00+00', 3, 'lab', 'source', '{"concerns":["lacks_check"],"origin":"file:///srv/upstream.git#5057005c305ecdd825cca9a7d38e741a078f74a4","pack":"upstream","version":"1315849b1e52"}');
INSERT INTO public.feed_events ("position", id, type, at, workspace_id, workspace, actor, data) VALUES (10, '01a2cf6c-b5d6-72ad-a586-7706fc83d58f', 'version.activated', '2999-01-01 00:00:00+00', 3, 'lab', 'admin', '{"pack":"upstream","previousVersion":null,"version":"1315849b1e52"}');
INSERT INTO public.feed_events ("position", id, type, at, workspace_id, workspace, actor, data) VALUES (11, '01a2cf6c-bf38-7026-ac4f-a35c4fd91d62', 'skill.revoked', '2999-01-01 00:00:00+00', 2, 'team', 'admin', '{"name":null,"reason":"It is wrong.","revision":"b784157cf1fa1105e21ba7f1197a2944028f6a365f4221683bd06e2f49fe6337"}');
INSERT INTO public.feed_events ("position", id, type, at, workspace_id, workspace, actor, data) VALUES (12, '01a2cf6c-bf44-736c-85f3-7816876306c8', 'skill.revoked', '2999-01-01 00:00:00+00', 1, 'default', 'admin', '{"name":"unwritten","reason":"Reserved.","revision":null}');


--
-- Data for Name: feed_head; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.feed_head (singleton, "position") VALUES (true, 12);


--
-- Data for Name: harness_logs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.harness_logs (delegation_id, progress) VALUES ('01a2cf6c-beef-7455-b218-1c51dede5fa7', '{"format":0,"next_seq":3,"turn":null,"is_in_seed":false,"seed_length":0,"waiting":{"2":{"call_id":"host-only","is_nested":false,"at":"2026-09-21T14:13:20.002Z","turn":1,"request":{"kind":"load","names":["host-only"],"path":null,"is_routed":false}}}}');


--
-- Data for Name: installation; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.installation (singleton, min_reader, stamp, seeded, was_upgraded) VALUES (true, 2, '183f7db7-0cf2-40a3-bddd-cf45db131f40', true, false);


--
-- Data for Name: jobs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.jobs (kind, payload, run_at, lease, leased_until, attempts, ended_at, outcome, error) VALUES ('judge_version', '{"pack":"01a2cf6c-b565-72e6-9148-a3b85ac6a4d3"}', NULL, NULL, NULL, 0, '2027-01-01 04:05:38.729829+00', 'succeeded', NULL);
INSERT INTO public.jobs (kind, payload, run_at, lease, leased_until, attempts, ended_at, outcome, error) VALUES ('embed_skills', 'null', '2027-01-01 04:05:43.746745+00', NULL, NULL, 1, '2027-01-01 04:05:36.698806+00', 'succeeded', 'The embeddings endpoint does not answer with a list of vectors in OpenAI''s form. Check --embedding-url, which usually ends in /v1.');
INSERT INTO public.jobs (kind, payload, run_at, lease, leased_until, attempts, ended_at, outcome, error) VALUES ('collect_garbage', 'null', '2027-01-01 04:15:33.055887+00', NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO public.jobs (kind, payload, run_at, lease, leased_until, attempts, ended_at, outcome, error) VALUES ('analyse_versions', 'null', '2027-01-01 05:05:38.972134+00', NULL, NULL, 0, '2027-01-01 04:05:38.972134+00', 'succeeded', NULL);
INSERT INTO public.jobs (kind, payload, run_at, lease, leased_until, attempts, ended_at, outcome, error) VALUES ('expire_timelines', 'null', '2027-01-01 05:05:38.983215+00', NULL, NULL, 0, '2027-01-01 04:05:38.983215+00', 'succeeded', NULL);
INSERT INTO public.jobs (kind, payload, run_at, lease, leased_until, attempts, ended_at, outcome, error) VALUES ('check_candidates', 'null', NULL, NULL, NULL, 0, '2027-01-01 04:05:38.99951+00', 'succeeded', NULL);
INSERT INTO public.jobs (kind, payload, run_at, lease, leased_until, attempts, ended_at, outcome, error) VALUES ('count_runs', 'null', '2027-01-01 04:05:40.510464+00', NULL, NULL, 0, '2027-01-01 04:05:40.023381+00', 'succeeded', NULL);
INSERT INTO public.jobs (kind, payload, run_at, lease, leased_until, attempts, ended_at, outcome, error) VALUES ('total_usage', 'null', '2027-01-01 04:06:40.170585+00', NULL, NULL, 0, '2027-01-01 04:05:40.170585+00', 'succeeded', NULL);
INSERT INTO public.jobs (kind, payload, run_at, lease, leased_until, attempts, ended_at, outcome, error) VALUES ('poll_source', '{"pack":"01a2cf6c-b565-72e6-9148-a3b85ac6a4d3"}', '2999-01-01 00:00:00+00', NULL, NULL, 0, '2027-01-01 04:05:38.756646+00', 'succeeded', NULL);
INSERT INTO public.jobs (kind, payload, run_at, lease, leased_until, attempts, ended_at, outcome, error) VALUES ('deliver_events', '{"webhook":"01a2cf6c-a940-76af-b506-61aa39abc014"}', '2999-01-01 00:00:00+00', NULL, NULL, 0, '2027-01-01 04:05:38.760802+00', 'succeeded', NULL);


--
-- Data for Name: leases; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.leases (delegation_id, expires_at) VALUES ('01a2cf6c-a9f0-73de-a609-4b0d23682acf', '2999-01-01 00:00:00+00');


--
-- Data for Name: looks; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.looks (delegation_id, skill, kind) VALUES ('01a2cf6c-a9f0-73de-a609-4b0d23682acf', 'step-2', 'load');


--
-- Data for Name: nested_revisions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.nested_revisions (revision, nested) VALUES ('\x55a2d61edba9fe1a46245a62a40d80dff05d35e2a7153e264e9a172eb45cf95d', '\x978ce276aca093c09e1bb7a32cc6b5905b13c8c4e2e3ff5c505dd11a96dab280');
INSERT INTO public.nested_revisions (revision, nested) VALUES ('\xa05021838e49d845bb8c1d4152c1029ee442d5e50f1b6c16b660571f60234361', '\x978ce276aca093c09e1bb7a32cc6b5905b13c8c4e2e3ff5c505dd11a96dab280');


--
-- Data for Name: outcomes; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.outcomes (delegation_id, success, scores, note, at, actor) VALUES ('01a2cf6c-a9f0-73de-a609-4b0d23682acf', true, '{"tests":0.5}', NULL, '2027-01-01 04:05:34.870741+00', 'admin');
INSERT INTO public.outcomes (delegation_id, success, scores, note, at, actor) VALUES ('0199c82c-c000-71a5-94be-d3f404de1720', NULL, '{}', NULL, '2027-01-01 04:05:40.193696+00', 'admin');


--
-- Data for Name: pack_entries; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a369-74bf-a16d-465503f8d2dc', 'han/SKILL.md', 'han', '审查数据库', NULL, true, true, false, '\xf43cccbb28f0e915027d086ed904530c1ab123919872ae3e82874c44e87f9da6', 1, 58, '[{"severity":"warning","code":"skill_encoding","message":"The file is not UTF-8, and was read as GBK, which is a guess. Name its encoding with `encoding` (--encoding), or save it as UTF-8.","skill":"han","path":"han/SKILL.md","line":3}]', '[]', '{"lfRevision":"a53fe0fbd58661bc742177b089dd7490a02ebbe0c8aeff44b9253c27b3307405"}');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a369-74bf-a16d-465503f8d2dc', 'triage/labels/SKILL.md', 'labels', 'Choose labels for a report.', NULL, true, true, true, '\x978ce276aca093c09e1bb7a32cc6b5905b13c8c4e2e3ff5c505dd11a96dab280', 1, 114, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a369-74bf-a16d-465503f8d2dc', 'manual/SKILL.md', 'manual', 'Cut a release: only when asked.', NULL, false, true, false, '\x22d46c5bb307aa39b9a8a78636df4385ec8c5f127549ab8117b6c6abfe1facaf', 1, 130, '[{"severity":"warning","code":"frontmatter_recovered","message":"The frontmatter is not valid YAML, so it was read key by key. Put the value on this line in quotes.","skill":"manual","path":"manual/SKILL.md","line":3}]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a369-74bf-a16d-465503f8d2dc', 'retired/SKILL.md', 'retired', 'Deploy by hand.', NULL, true, true, true, '\xb784157cf1fa1105e21ba7f1197a2944028f6a365f4221683bd06e2f49fe6337', 1, 82, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a369-74bf-a16d-465503f8d2dc', 'older/retired/SKILL.md', 'retired', 'Deploy by post.', NULL, true, true, true, '\x581742b8a88f3810525b71624c6a030e0725901af47d995414914722ef596372', 1, 86, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a369-74bf-a16d-465503f8d2dc', 'triage/SKILL.md', 'triage', 'Sort new reports by how much they hurt, & say <why>.', 'A report has no priority yet.', true, true, true, '\x55a2d61edba9fe1a46245a62a40d80dff05d35e2a7153e264e9a172eb45cf95d', 5, 655, '[]', '[{"path":"SKILL.md","line":6,"rule":"frontmatter_allowed_tools","inCode":false}]', '{"requires":{"skills":[],"mcpServers":[],"tools":["Read"]}}');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a369-74bf-a16d-465503f8d2dc', 'wide/SKILL.md', 'wide', '审查数据库', NULL, true, true, false, '\x1448d124867af77abb7dc22e353be7ade455ba12d5767ae68c9a2a886dda1b6d', 1, 100, '[{"severity":"warning","code":"skill_encoding","message":"The file is not valid UTF-8, and was read as UTF-16LE. Save it as UTF-8.","skill":"wide","path":"wide/SKILL.md"}]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a394-7471-83a2-b166a575ab85', 'han/SKILL.md', 'han', '审查数据库', NULL, true, true, false, '\xf43cccbb28f0e915027d086ed904530c1ab123919872ae3e82874c44e87f9da6', 1, 58, '[{"severity":"warning","code":"skill_encoding","message":"The file is not UTF-8, and was read as GBK, which is a guess. Name its encoding with `encoding` (--encoding), or save it as UTF-8.","skill":"han","path":"han/SKILL.md","line":3}]', '[]', '{"lfRevision":"a53fe0fbd58661bc742177b089dd7490a02ebbe0c8aeff44b9253c27b3307405"}');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a394-7471-83a2-b166a575ab85', 'triage/labels/SKILL.md', 'labels', 'Choose labels for a report.', NULL, true, true, true, '\x978ce276aca093c09e1bb7a32cc6b5905b13c8c4e2e3ff5c505dd11a96dab280', 1, 114, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a394-7471-83a2-b166a575ab85', 'manual/SKILL.md', 'manual', 'Cut a release: only when asked.', NULL, false, true, false, '\x22d46c5bb307aa39b9a8a78636df4385ec8c5f127549ab8117b6c6abfe1facaf', 1, 130, '[{"severity":"warning","code":"frontmatter_recovered","message":"The frontmatter is not valid YAML, so it was read key by key. Put the value on this line in quotes.","skill":"manual","path":"manual/SKILL.md","line":3}]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a394-7471-83a2-b166a575ab85', 'retired/SKILL.md', 'retired', 'Deploy by hand.', NULL, true, true, true, '\xb784157cf1fa1105e21ba7f1197a2944028f6a365f4221683bd06e2f49fe6337', 1, 82, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a394-7471-83a2-b166a575ab85', 'older/retired/SKILL.md', 'retired', 'Deploy by post.', NULL, true, true, true, '\x581742b8a88f3810525b71624c6a030e0725901af47d995414914722ef596372', 1, 86, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a394-7471-83a2-b166a575ab85', 'triage/SKILL.md', 'triage', 'Sort new reports by how much they hurt, & say <why>.', 'A report has no priority yet.', true, true, true, '\xa05021838e49d845bb8c1d4152c1029ee442d5e50f1b6c16b660571f60234361', 5, 683, '[]', '[{"path":"SKILL.md","line":6,"rule":"frontmatter_allowed_tools","inCode":false}]', '{"requires":{"skills":[],"mcpServers":[],"tools":["Read"]}}');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a394-7471-83a2-b166a575ab85', 'wide/SKILL.md', 'wide', '审查数据库', NULL, true, true, false, '\x1448d124867af77abb7dc22e353be7ade455ba12d5767ae68c9a2a886dda1b6d', 1, 100, '[{"severity":"warning","code":"skill_encoding","message":"The file is not valid UTF-8, and was read as UTF-16LE. Save it as UTF-8.","skill":"wide","path":"wide/SKILL.md"}]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a3a7-716f-880b-151b0ae1557b', 'SKILL.md', 'wide', '审查数据库', NULL, true, true, false, '\x1448d124867af77abb7dc22e353be7ade455ba12d5767ae68c9a2a886dda1b6d', 1, 100, '[{"severity":"warning","code":"skill_encoding","message":"The file is not valid UTF-8, and was read as UTF-16LE. Save it as UTF-8.","skill":"wide","path":"SKILL.md"}]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a3da-75a0-ba82-7d6a5a232980', 'labels/SKILL.md', 'labels', 'Choose labels for a report.', NULL, true, true, true, '\x978ce276aca093c09e1bb7a32cc6b5905b13c8c4e2e3ff5c505dd11a96dab280', 1, 114, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'plan/SKILL.md', 'plan', 'How to plan.', NULL, true, true, true, '\x97bc7cf7c567af6388f9da174bded11193585b5150ac5650d50d06448c8b3f92', 1, 68, '[]', '[]', '{"requires":{"skills":["step-1"],"mcpServers":[],"tools":[]},"mentioned":["step-1"]}');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-0/SKILL.md', 'step-0', 'How to step-0.', NULL, true, true, true, '\x31cdeae433af440aa3e14b2dabb48fdc36e6645802e0e36dd9f9ad80002a1696', 1, 56, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-1/SKILL.md', 'step-1', 'How to step-1.', NULL, true, true, true, '\x189f3f24e962a11dc4d8c028f2d8359e445e7bd577f80b1a50807c998c7eaeea', 1, 56, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-10/SKILL.md', 'step-10', 'How to step-10.', NULL, true, true, true, '\x435bdbf69ee739654fb00ff7e1d871f2a491973e3175c1ab756015fc552f3f34', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-11/SKILL.md', 'step-11', 'How to step-11.', NULL, true, true, true, '\xf5f492dcb91c0d2b4fa8b9120a0c1d401b21877e7fa4d0825cd6822c1d53bc4d', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-12/SKILL.md', 'step-12', 'How to step-12.', NULL, true, true, true, '\x115b1031240e8c99303b3eb2ba843cc07f4a8d8ba8de786b89cdf341dc9396f4', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-13/SKILL.md', 'step-13', 'How to step-13.', NULL, true, true, true, '\xca8cd105f33f388a56bce3aee2093cf81899f1f7bfaf2633742f5a27be8af2c8', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-14/SKILL.md', 'step-14', 'How to step-14.', NULL, true, true, true, '\xeb6c5f0739b52840a9295bfb6f02ec703e33318e10b4dc119f096f93545cc398', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-15/SKILL.md', 'step-15', 'How to step-15.', NULL, true, true, true, '\xa29478855173a89d4e7539409751699fd53783ca2b63110740ea0ad27cecf318', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-16/SKILL.md', 'step-16', 'How to step-16.', NULL, true, true, true, '\x61e2e427b1dd7ce6f70d9e0ba9351d7caf557963118df4ac84d382628727ca36', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-17/SKILL.md', 'step-17', 'How to step-17.', NULL, true, true, true, '\x1560bc150a33f1c3092eb44a4d4c5a269565d16a378f0027e08a93b1cdef3041', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-18/SKILL.md', 'step-18', 'How to step-18.', NULL, true, true, true, '\xf87726d9bd65c69c8780fb1b9563f95bb1fbdadc8c468a1355b6408ba1d8c565', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-19/SKILL.md', 'step-19', 'How to step-19.', NULL, true, true, true, '\xff080b8c1762b0df5b844486e7a201dfdaefc752f00287a9c1fb84f2d89e18fb', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-2/SKILL.md', 'step-2', 'How to step-2.', NULL, true, true, true, '\xb88ff3e590da356b69b3392e86ab747d0e0d44e74aff43fc68cdd07fef5e11af', 1, 56, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-20/SKILL.md', 'step-20', 'How to step-20.', NULL, true, true, true, '\x567fe42243d82ec656ef4a0ecc00fb643d7fcd572050f847276bda7b6af60e72', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-21/SKILL.md', 'step-21', 'How to step-21.', NULL, true, true, true, '\xcfc1cc94729975e97e26814b40fa9e979ca1657ad558baf0bc958d610858c71b', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-22/SKILL.md', 'step-22', 'How to step-22.', NULL, true, true, true, '\xbf278d7d3777dfa697d5119544a9c366668c07e9df035b89627b18560c016e86', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-23/SKILL.md', 'step-23', 'How to step-23.', NULL, true, true, true, '\xeddcea45877fc172962d835e8565ea99ec1b8f63360baa4adffa9ac0116f5b9d', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-24/SKILL.md', 'step-24', 'How to step-24.', NULL, true, true, true, '\xa8e28b5ba60c9f3ade5a532bffbf7fb02eb1b0fc1c0f9ea09c4fc66e40c12c73', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-25/SKILL.md', 'step-25', 'How to step-25.', NULL, true, true, true, '\xae459f77c186d5167cc6a3d6016cd6ec12dbfb5344208c82e46984d73b1fd96d', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-26/SKILL.md', 'step-26', 'How to step-26.', NULL, true, true, true, '\xecdd3682ab995b1fed0eba1d889e07dee6b5c20dd375828fce42458d99094579', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-27/SKILL.md', 'step-27', 'How to step-27.', NULL, true, true, true, '\xbd6040a126f6c044b7c82cc4f6295bdc72a22ad85d76e443bf814ccc43490063', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-28/SKILL.md', 'step-28', 'How to step-28.', NULL, true, true, true, '\xfe378d49f5e7f692112c77a209261caa522465400b8fc92eab60a1c20a5574ac', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-29/SKILL.md', 'step-29', 'How to step-29.', NULL, true, true, true, '\xc56e1b65704259399d66e9b2658b010bf71f3768cb11d7144e7580b4b4acec0a', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-3/SKILL.md', 'step-3', 'How to step-3.', NULL, true, true, true, '\x324e328c69ddeccc3c5c11cc835fccf320e63abb581766aadc2e6f17b4a25068', 1, 56, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-30/SKILL.md', 'step-30', 'How to step-30.', NULL, true, true, true, '\xbf1128946967ffdd2ed8c799b499aca40b80083d1f2c56af38bdf21d1573c6e7', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-31/SKILL.md', 'step-31', 'How to step-31.', NULL, true, true, true, '\x1741370530dba115ff9adfbc8acbf7a1502190564708039d8648537b82735b5d', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-32/SKILL.md', 'step-32', 'How to step-32.', NULL, true, true, true, '\xb95f8a46a883a45d4a4f8711d50945d55f8dc342f511672f7d44724433da7f83', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-33/SKILL.md', 'step-33', 'How to step-33.', NULL, true, true, true, '\x44571abdbc30c54637ca1009914afb86560a2e7ce5412fb96cb47cca03b897c7', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-34/SKILL.md', 'step-34', 'How to step-34.', NULL, true, true, true, '\x00edd1e68f9b7c232027db2881d52e9d2496dd4293ecaa3ec61e93d111ef2b00', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-35/SKILL.md', 'step-35', 'How to step-35.', NULL, true, true, true, '\x0b82861905977e9e036902982a7a413a16cacaabf64a54bf28e2f7e72256970f', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-36/SKILL.md', 'step-36', 'How to step-36.', NULL, true, true, true, '\x2f2db8d609b797de368c7e28bec2224dbc8c8d168815156564c1a57eeba7c5c9', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-37/SKILL.md', 'step-37', 'How to step-37.', NULL, true, true, true, '\xa5cba9393303457665e68711c8e542bc6a959d788e6299b1ae28e34d7eab38c1', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-38/SKILL.md', 'step-38', 'How to step-38.', NULL, true, true, true, '\x484914b3df510789072bee64b64bdc55acf88f3b348953143c6d5b6a1f55adaf', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-39/SKILL.md', 'step-39', 'How to step-39.', NULL, true, true, true, '\x349af75962342a90980ec6bc52ad42128159ffa2c3cea0e0007fe37b463236f5', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-4/SKILL.md', 'step-4', 'How to step-4.', NULL, true, true, true, '\x4ebff005994730583d1dfcf1b5b65a80d477d988dff8ab9361daea0d7b0fc866', 1, 56, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-40/SKILL.md', 'step-40', 'How to step-40.', NULL, true, true, true, '\xed1f43ebbe81a67df4c92f6e6288109bb574724d5515e66c209a7e1cf98aded3', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-41/SKILL.md', 'step-41', 'How to step-41.', NULL, true, true, true, '\x71497df287a914ad49fa14083539fc8e736ca52c1fbba55b3d9630fcf9fb1477', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-42/SKILL.md', 'step-42', 'How to step-42.', NULL, true, true, true, '\xc5d52f39e2cf9d1a8c6d8c80279ff3bbd4f5a5959bec6d4f2d21318027123655', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-43/SKILL.md', 'step-43', 'How to step-43.', NULL, true, true, true, '\x85635ce54a405494a9018266f92cc16931e9aabc151eb59cd499e6199c9035d9', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-44/SKILL.md', 'step-44', 'How to step-44.', NULL, true, true, true, '\xedb9726de3e9bb847c6fa34cfd5bff5d2c0505e3ed57b94209d46330743198ba', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-45/SKILL.md', 'step-45', 'How to step-45.', NULL, true, true, true, '\x955da81b5c0b99bbae2c1a70e624f37c73182e2ee32cfa913ee8fe75153a6da9', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-46/SKILL.md', 'step-46', 'How to step-46.', NULL, true, true, true, '\x040ac68006ba1f7f623a9047abe09ecae2e3ac80c50dcb1dc59028846b935097', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-47/SKILL.md', 'step-47', 'How to step-47.', NULL, true, true, true, '\x471d2cab9f53c6b33075e751dba62d7c17e407bc611dd9c89b019c81e96cbeaf', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-48/SKILL.md', 'step-48', 'How to step-48.', NULL, true, true, true, '\x62ced717a1f9a3a9cb846a74f223e5cf912883e847b6054739f59a7186fb2793', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-49/SKILL.md', 'step-49', 'How to step-49.', NULL, true, true, true, '\xaa4c88e8d4fc5e9175f107ded9b278d426156cd3615fb4cb144193991d13c94b', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-5/SKILL.md', 'step-5', 'How to step-5.', NULL, true, true, true, '\xcce4d39fdbb264d3cd152a4c7bfe87c0f5f9b8dfecb273dab046f2f96b75bd79', 1, 56, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-50/SKILL.md', 'step-50', 'How to step-50.', NULL, true, true, true, '\x33ecd6b9522921fa7bcef4582c5950ad0865d8d808b3305b7756f634bc9e4ea2', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-51/SKILL.md', 'step-51', 'How to step-51.', NULL, true, true, true, '\xccab5ec84447a4f5c0b5a96aaf0555100bee449e033e8d60039e5dfde22beffb', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-52/SKILL.md', 'step-52', 'How to step-52.', NULL, true, true, true, '\x15c4a6d0c5f578f4c64b1f713f4036b65c65b7915eac24fcca58c8b267a95398', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-53/SKILL.md', 'step-53', 'How to step-53.', NULL, true, true, true, '\x13d878c8e41e6b84e71d30ea3ba53921137dee653d190d377996cad997cd6b7b', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-54/SKILL.md', 'step-54', 'How to step-54.', NULL, true, true, true, '\x135c8b07bfb686b6660501753bd234885024325f869ee96a66df8cfd066c3937', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-55/SKILL.md', 'step-55', 'How to step-55.', NULL, true, true, true, '\xc94b6c80fbf5fb9d37fe752dfd570269d87d039931afbe5e91abadd12d94302c', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-56/SKILL.md', 'step-56', 'How to step-56.', NULL, true, true, true, '\x39bf5c7aebdbf52a6998ce471c0e24cefefaabe5317b42106f3fa85c867fc33b', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-57/SKILL.md', 'step-57', 'How to step-57.', NULL, true, true, true, '\x86fd308ec6aaaa8b1426da00fcac5277795f0c21b0dfa4dcbcef7b1cfe14711a', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-58/SKILL.md', 'step-58', 'How to step-58.', NULL, true, true, true, '\xfa779cb8fa26c271b050d3dc7208369d3563df0816bdb7e5e6811a0cbf764f73', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-59/SKILL.md', 'step-59', 'How to step-59.', NULL, true, true, true, '\x27dd3281b5ab026de64c8f392ea40ccf5864fb04d72d66554ecbb96e2cbf1f6f', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-6/SKILL.md', 'step-6', 'How to step-6.', NULL, true, true, true, '\x4b5b6ea0802d9f0d61f52ca8b6f33c68b15626fe30a1b1a5656a5097b714deeb', 1, 56, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-60/SKILL.md', 'step-60', 'How to step-60.', NULL, true, true, true, '\xc9620fbb8a25768bcd435872979fbf1db6fb9624a84e6522119ca258dd2a9cdd', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-61/SKILL.md', 'step-61', 'How to step-61.', NULL, true, true, true, '\x2fa99fd132a2d058ff09142e343e195e79871235207633e7f5102d1f31b6caae', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-62/SKILL.md', 'step-62', 'How to step-62.', NULL, true, true, true, '\x8e5f74fd90d3898ec5bc3cee2dd89b03ed475c7dd78e2746a90a5cda1c9b7897', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-63/SKILL.md', 'step-63', 'How to step-63.', NULL, true, true, true, '\x805e926ea8c81cf1def7cfe3fc99cf9fcb272d90d55fb9d2c010a9c7dffd2247', 1, 58, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-7/SKILL.md', 'step-7', 'How to step-7.', NULL, true, true, true, '\x2773757136cdfa0184dcd118497c376683dcc03658f79fd160f032a908229630', 1, 56, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-8/SKILL.md', 'step-8', 'How to step-8.', NULL, true, true, true, '\x38efe02373dd635e7b5a33b38a0ddee7ebdf1e6d5ef261389327def7ee3fb197', 1, 56, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', 'step-9/SKILL.md', 'step-9', 'How to step-9.', NULL, true, true, true, '\x3d8cb7e90ac088760df10fa4e0242597d5e96322b4ac1a6df6115ee184805714', 1, 56, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a9c5-7187-ad6a-cd3a580280e9', 'step-1/SKILL.md', 'step-1', 'How to step-1.', NULL, true, true, true, '\x7f4d8e7f7dad55945f902d6b94ee0cef2a47743ffe8bd41c7c7474623f24acf1', 1, 67, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-a9e0-7254-9e4f-90da42b40d18', 'step-1/SKILL.md', 'step-1', 'How to step-1.', NULL, true, true, true, '\x7d9bd78f2f202bf151ef6b85c65c4bc5eb0b42914d4ceb1cd447cb1f73da53a5', 1, 53, '[]', '[]', NULL);
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks, analysis) VALUES ('01a2cf6c-b5b2-7079-9ccc-77c5d72232f8', 'audit/SKILL.md', 'audit', 'How to audit.', NULL, true, true, true, '\x4c9cbc93873c086019ad9b82fb0f913f4840bd9bc34fb59097e3d1e590eac4df', 1, 61, '[]', '[]', NULL);


--
-- Data for Name: pack_files; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pack_files (version_id, path, blob, size, executable) VALUES ('01a2cf6c-a369-74bf-a16d-465503f8d2dc', 'pack.yaml', '\x18b6d02dec8e9e5a940ac3acc7b5baa9aedacc53db324e5f58cdf42898165002', 256, false);
INSERT INTO public.pack_files (version_id, path, blob, size, executable) VALUES ('01a2cf6c-a394-7471-83a2-b166a575ab85', 'pack.yaml', '\x18b6d02dec8e9e5a940ac3acc7b5baa9aedacc53db324e5f58cdf42898165002', 256, false);


--
-- Data for Name: pack_versions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pack_versions (id, pack_id, version, digest, description, origin, wrapper, definitions, skill_count, rejected, diagnostics, rolling, activated_at, created_at, created_by, options, upload, lost_skills, creator, concerns, decision, reviewed_by, reviewed_at, review_note, base, hidden, surroundings) VALUES ('01a2cf6c-a369-74bf-a16d-465503f8d2dc', '01a2cf6c-a368-7315-ab10-280e6a1916d3', '1', '\x681a2f637b20000e745e8a1f19c3dbe00afac8bf72ea69126b910088e942e673', 'Skills that use each part of the stored format.', NULL, '', '{"aliases":{"Triage (old)":"triage"},"bundles":{"core":{"skills":[{"type":"skill","id":"Triage (old)"}]}},"agents":{"triager":{"systemPrompt":"Sort what comes in.","skills":[{"type":"bundle","id":"core"}],"skillsRemove":[],"mcpServers":[],"tools":{"required":[],"denied":[]}}}}', 6, '[{"path":"rejected/SKILL.md","outcome":"rejected","name":"rejected","description":"Its gate cannot be read.","revision":null,"diagnostics":[{"severity":"error","code":"skill_invocation_invalid","message":"`user-invocable` is `perhaps`. Write `true` or `false`.","skill":"rejected","path":"rejected/SKILL.md","line":4}],"risks":[]}]', '[]', false, '2027-01-01 04:05:33.165516+00', '2027-01-01 04:05:33.153719+00', 'admin', NULL, '\xde56d5700f37a6630ec1babaa904f4ac503e6b0f0480030bb89e7d0f72da1a6e', '{}', 'b167a9c8-73fc-4bb8-a81f-6f2ab448a918', NULL, 'approved', 'admin', '2027-01-01 04:05:33.165197+00', NULL, NULL, NULL, '\xb2af7e5df45040a510aaa2d6eb7ade93310a2b8c6c9d482244411e72f57ae0c8');
INSERT INTO public.pack_versions (id, pack_id, version, digest, description, origin, wrapper, definitions, skill_count, rejected, diagnostics, rolling, activated_at, created_at, created_by, options, upload, lost_skills, creator, concerns, decision, reviewed_by, reviewed_at, review_note, base, hidden, surroundings) VALUES ('01a2cf6c-a9c5-7187-ad6a-cd3a580280e9', '01a2cf6c-a95d-70cc-8ef5-7a37acb4e1e0', '2', '\x867dcb2e99dbdbc9d4e3cab8e9e1655d8cea5c3148f934cf0748744b222139f9', NULL, NULL, '', '{"aliases":{},"bundles":{},"agents":{}}', 65, '[]', '[]', false, '2027-01-01 04:05:34.792732+00', '2027-01-01 04:05:34.78574+00', 'admin', NULL, '\x686941116ab276a767c32681a56d21b67131e6c1f7d0900ee2ecf6c45c6b3d79', '{}', 'b167a9c8-73fc-4bb8-a81f-6f2ab448a918', NULL, 'approved', 'admin', '2027-01-01 04:05:34.792471+00', NULL, '01a2cf6c-a95e-76eb-9ea2-00f086c6b288', '{step-1/SKILL.md}', '\xf849b3d105f33b4d4dc3a55b7b8b46293ba409212c9ebd48833061c84cee86f5');
INSERT INTO public.pack_versions (id, pack_id, version, digest, description, origin, wrapper, definitions, skill_count, rejected, diagnostics, rolling, activated_at, created_at, created_by, options, upload, lost_skills, creator, concerns, decision, reviewed_by, reviewed_at, review_note, base, hidden, surroundings) VALUES ('01a2cf6c-a3a7-716f-880b-151b0ae1557b', '01a2cf6c-a3a6-77d1-886b-744112f261ac', 'ce2c43184e57', '\xce2c43184e5787288faeef7a826449baa2577af9225d03bdd593e7033a6a8205', NULL, NULL, '', '{"aliases":{},"bundles":{},"agents":{}}', 1, '[]', '[]', false, NULL, '2027-01-01 04:05:33.219025+00', 'admin', NULL, '\x2a1703c372edbc15534d9d28e4e9f8358fd24f64f22f985a746b553727cda6b0', '{}', 'b167a9c8-73fc-4bb8-a81f-6f2ab448a918', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x7ee98c3ea8eb420dfc7322aedac91b82947f6f4aa56c2bd6f7c85a73807bec98');
INSERT INTO public.pack_versions (id, pack_id, version, digest, description, origin, wrapper, definitions, skill_count, rejected, diagnostics, rolling, activated_at, created_at, created_by, options, upload, lost_skills, creator, concerns, decision, reviewed_by, reviewed_at, review_note, base, hidden, surroundings) VALUES ('01a2cf6c-a394-7471-83a2-b166a575ab85', '01a2cf6c-a368-7315-ab10-280e6a1916d3', '2', '\x44d7e1273bc4da5a88d36539f2377c654cb1deeb980da7a0c2ee6f95b079dd80', 'Skills that use each part of the stored format.', NULL, '', '{"aliases":{"Triage (old)":"triage"},"bundles":{"core":{"skills":[{"type":"skill","id":"Triage (old)"}]}},"agents":{"triager":{"systemPrompt":"Sort what comes in.","skills":[{"type":"bundle","id":"core"}],"skillsRemove":[],"mcpServers":[],"tools":{"required":[],"denied":[]}}}}', 6, '[{"path":"rejected/SKILL.md","outcome":"rejected","name":"rejected","description":"Its gate cannot be read.","revision":null,"diagnostics":[{"severity":"error","code":"skill_invocation_invalid","message":"`user-invocable` is `perhaps`. Write `true` or `false`.","skill":"rejected","path":"rejected/SKILL.md","line":4}],"risks":[]}]', '[]', false, '2027-01-01 04:05:33.206395+00', '2027-01-01 04:05:33.201255+00', 'admin', NULL, '\x0442b3b46c5969a77297110eb5aced106a78946f47eeee549b5c7d2f0279bd16', '{}', 'b167a9c8-73fc-4bb8-a81f-6f2ab448a918', NULL, 'approved', 'admin', '2027-01-01 04:05:33.206205+00', NULL, NULL, NULL, '\xb2af7e5df45040a510aaa2d6eb7ade93310a2b8c6c9d482244411e72f57ae0c8');
INSERT INTO public.pack_versions (id, pack_id, version, digest, description, origin, wrapper, definitions, skill_count, rejected, diagnostics, rolling, activated_at, created_at, created_by, options, upload, lost_skills, creator, concerns, decision, reviewed_by, reviewed_at, review_note, base, hidden, surroundings) VALUES ('01a2cf6c-a9e0-7254-9e4f-90da42b40d18', '01a2cf6c-a95d-70cc-8ef5-7a37acb4e1e0', '3', '\x027574fd6c30286e6de32aea01435d375ec74b50d18dfc5dddf74df3859f8677', NULL, NULL, '', '{"aliases":{},"bundles":{},"agents":{}}', 65, '[]', '[]', false, NULL, '2027-01-01 04:05:34.813719+00', 'admin', NULL, '\xc17f019c6b022967ae3f023d07fc3b2e3a9864ed9b8d14e3e34f93fad5f03eb6', '{}', 'b167a9c8-73fc-4bb8-a81f-6f2ab448a918', NULL, NULL, NULL, NULL, NULL, '01a2cf6c-a95e-76eb-9ea2-00f086c6b288', '{step-1/SKILL.md}', '\xf849b3d105f33b4d4dc3a55b7b8b46293ba409212c9ebd48833061c84cee86f5');
INSERT INTO public.pack_versions (id, pack_id, version, digest, description, origin, wrapper, definitions, skill_count, rejected, diagnostics, rolling, activated_at, created_at, created_by, options, upload, lost_skills, creator, concerns, decision, reviewed_by, reviewed_at, review_note, base, hidden, surroundings) VALUES ('01a2cf6c-a3da-75a0-ba82-7d6a5a232980', '01a2cf6c-a3d9-759d-b548-21190050fa62', 'c7117b0e2e61', '\xc7117b0e2e619f4108d461ba84e9a23e84506e88f77bc0082bf94476ae69f1ce', NULL, NULL, '', '{"aliases":{},"bundles":{},"agents":{}}', 1, '[]', '[]', true, '2027-01-01 04:05:33.277304+00', '2027-01-01 04:05:33.264904+00', 'admin', NULL, NULL, '{}', 'b167a9c8-73fc-4bb8-a81f-6f2ab448a918', NULL, 'approved', 'admin', '2027-01-01 04:05:33.276878+00', NULL, NULL, NULL, NULL);
INSERT INTO public.pack_versions (id, pack_id, version, digest, description, origin, wrapper, definitions, skill_count, rejected, diagnostics, rolling, activated_at, created_at, created_by, options, upload, lost_skills, creator, concerns, decision, reviewed_by, reviewed_at, review_note, base, hidden, surroundings) VALUES ('01a2cf6c-a95e-76eb-9ea2-00f086c6b288', '01a2cf6c-a95d-70cc-8ef5-7a37acb4e1e0', '1', '\x4f7a988b4fcb46b614534737147fcb71242ba0f8549fae14cb55d9d04222e6e5', NULL, NULL, '', '{"aliases":{},"bundles":{},"agents":{}}', 65, '[]', '[]', false, '2027-01-01 04:05:34.691295+00', '2027-01-01 04:05:34.675664+00', 'admin', NULL, '\x99e5552200b1c0ed66620e8b75c12f78f1c256877c63f0d5c50423a3358e7f2d', '{}', 'b167a9c8-73fc-4bb8-a81f-6f2ab448a918', NULL, 'approved', 'admin', '2027-01-01 04:05:34.690803+00', NULL, NULL, NULL, '\xf849b3d105f33b4d4dc3a55b7b8b46293ba409212c9ebd48833061c84cee86f5');
INSERT INTO public.pack_versions (id, pack_id, version, digest, description, origin, wrapper, definitions, skill_count, rejected, diagnostics, rolling, activated_at, created_at, created_by, options, upload, lost_skills, creator, concerns, decision, reviewed_by, reviewed_at, review_note, base, hidden, surroundings) VALUES ('01a2cf6c-b5b2-7079-9ccc-77c5d72232f8', '01a2cf6c-b565-72e6-9148-a3b85ac6a4d3', '1315849b1e52', '\x1315849b1e527f43826ee7fb539da3710e822c3786e7a339fdbe61fcff51907e', NULL, 'file:///srv/upstream.git#5057005c305ecdd825cca9a7d38e741a078f74a4', '', '{"aliases":{},"bundles":{},"agents":{}}', 1, '[]', '[]', false, '2027-01-01 04:05:37.875754+00', '2027-01-01 04:05:37.837552+00', 'source', NULL, '\x0f38e084a725f54334e36dfe19f96536dd7fb9ebe012aa7d4b488df81ea46711', '{}', '98df4cbb-01a4-d5cb-0b94-e3ca5e23947d', '["lacks_check"]', 'approved', 'admin', '2027-01-01 04:05:37.874861+00', 'Read it all.', NULL, NULL, '\xabad84d1f925bea8023a3da4cb8167a448b9bf9e2404f11bf02483a46e20734d');


--
-- Data for Name: packs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.packs (id, workspace_id, name, rank, enabled, active_version_id, previous_version_id, watcher_failure, troubles, created_at, required_checks) VALUES ('01a2cf6c-a3a6-77d1-886b-744112f261ac', 1, 'staged', 300, true, NULL, NULL, NULL, '[]', '2027-01-01 04:05:33.219025+00', '{}');
INSERT INTO public.packs (id, workspace_id, name, rank, enabled, active_version_id, previous_version_id, watcher_failure, troubles, created_at, required_checks) VALUES ('01a2cf6c-a3d9-759d-b548-21190050fa62', 2, 'custom', 300, true, '01a2cf6c-a3da-75a0-ba82-7d6a5a232980', NULL, NULL, '[]', '2027-01-01 04:05:33.264904+00', '{}');
INSERT INTO public.packs (id, workspace_id, name, rank, enabled, active_version_id, previous_version_id, watcher_failure, troubles, created_at, required_checks) VALUES ('01a2cf6c-a368-7315-ab10-280e6a1916d3', 1, 'kit', 300, true, '01a2cf6c-a394-7471-83a2-b166a575ab85', '01a2cf6c-a369-74bf-a16d-465503f8d2dc', 'It is gone.', '[]', '2027-01-01 04:05:33.153719+00', '{}');
INSERT INTO public.packs (id, workspace_id, name, rank, enabled, active_version_id, previous_version_id, watcher_failure, troubles, created_at, required_checks) VALUES ('01a2cf6c-a95d-70cc-8ef5-7a37acb4e1e0', 3, 'large', 300, true, '01a2cf6c-a9c5-7187-ad6a-cd3a580280e9', '01a2cf6c-a95e-76eb-9ea2-00f086c6b288', NULL, '[]', '2027-01-01 04:05:34.675664+00', '{}');
INSERT INTO public.packs (id, workspace_id, name, rank, enabled, active_version_id, previous_version_id, watcher_failure, troubles, created_at, required_checks) VALUES ('01a2cf6c-b565-72e6-9148-a3b85ac6a4d3', 3, 'upstream', 300, true, '01a2cf6c-b5b2-7079-9ccc-77c5d72232f8', NULL, NULL, '[]', '2027-01-01 04:05:37.763838+00', '{scan}');


--
-- Data for Name: pending_deliveries; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pending_deliveries (webhook, event_position, attempts, due_at) VALUES ('01a2cf6c-a940-76af-b506-61aa39abc014', 5, 1, '2999-01-01 00:00:00+00');
INSERT INTO public.pending_deliveries (webhook, event_position, attempts, due_at) VALUES ('01a2cf6c-a940-76af-b506-61aa39abc014', 6, 1, '2999-01-01 00:00:00+00');
INSERT INTO public.pending_deliveries (webhook, event_position, attempts, due_at) VALUES ('01a2cf6c-a940-76af-b506-61aa39abc014', 7, 1, '2999-01-01 00:00:00+00');
INSERT INTO public.pending_deliveries (webhook, event_position, attempts, due_at) VALUES ('01a2cf6c-a940-76af-b506-61aa39abc014', 8, 1, '2999-01-01 00:00:00+00');
INSERT INTO public.pending_deliveries (webhook, event_position, attempts, due_at) VALUES ('01a2cf6c-a940-76af-b506-61aa39abc014', 9, 1, '2999-01-01 00:00:00+00');
INSERT INTO public.pending_deliveries (webhook, event_position, attempts, due_at) VALUES ('01a2cf6c-a940-76af-b506-61aa39abc014', 10, 1, '2999-01-01 00:00:00+00');


--
-- Data for Name: personal_delegations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.personal_delegations (delegation_id, owner) VALUES ('01a2cf6c-aa20-7491-ab3c-a06d05718412', 'cc22009c-c82f-6a5e-e8a0-e1db1c0b91d6');
INSERT INTO public.personal_delegations (delegation_id, owner) VALUES ('01a2cf6c-aa2b-7518-abc4-3f05cc6e904c', 'cc22009c-c82f-6a5e-e8a0-e1db1c0b91d6');


--
-- Data for Name: plan_assignments; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.plan_assignments (plan_id, "position", provenance, agent, stage, objective, session_id, metadata, on_behalf_of, max_children, experiments, hint) VALUES ('01a2cf6c-befc-7331-a909-43d46aeb37e4', 1, '\x9016fad8c7f12b7dff6afe017b51f14e05a669a25b4126fa3746da8c9f363f23', 'triager', NULL, NULL, NULL, '{}', NULL, 0, NULL, NULL);


--
-- Data for Name: plans; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.plans (id, workspace_id, run, token_ttl_seconds, expires_at, lease_seconds, owner) VALUES ('01a2cf6c-befc-7331-a909-43d46aeb37e4', 2, NULL, 86400, '2999-01-01 00:00:00+00', NULL, NULL);


--
-- Data for Name: provenance_skills; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'plan', 'large', 23);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-0', 'large', 27);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-1', 'large', 27);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-10', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-11', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-12', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-13', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-14', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-15', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-16', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-17', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-18', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-19', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-2', 'large', 27);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-20', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-21', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-22', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-23', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-24', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-25', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-26', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-27', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-28', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-29', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-3', 'large', 27);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-30', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-31', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-32', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-33', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-34', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-35', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-36', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-37', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-38', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-39', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-4', 'large', 27);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-40', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-41', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-42', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-43', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-44', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-45', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-46', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-47', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-48', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-49', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-5', 'large', 27);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-50', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-51', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-52', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-53', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-54', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-55', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-56', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-57', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-58', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-59', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-6', 'large', 27);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-60', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-61', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-62', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-63', 'large', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-7', 'large', 27);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-8', 'large', 27);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', 'step-9', 'large', 27);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x0518eb36aee46c2e86b1b51a1d85443b1017392ecc10cf628ebedc72a38d7387', 'step-1', 'large', 27);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\xf4b7eeaeff451d2a69cf7868fe8ec68bf9d0c2259c4128a72c00b558879c9348', 'plan', 'large', 23);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\xf4b7eeaeff451d2a69cf7868fe8ec68bf9d0c2259c4128a72c00b558879c9348', 'step-1', 'large', 0);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\xf80eaaf5d209dcbfa98631bc66d081dad90ba2f114552331943d4b8c400f7423', 'plan', 'large', 23);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\xf80eaaf5d209dcbfa98631bc66d081dad90ba2f114552331943d4b8c400f7423', 'step-1', 'large', 0);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x284c4a780fcba87a81547dd2169b93c769f690162e8e81a8d737105d1ea8191a', 'han', 'kit', 0);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x284c4a780fcba87a81547dd2169b93c769f690162e8e81a8d737105d1ea8191a', 'labels', 'custom', 40);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x284c4a780fcba87a81547dd2169b93c769f690162e8e81a8d737105d1ea8191a', 'manual', 'kit', 0);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x284c4a780fcba87a81547dd2169b93c769f690162e8e81a8d737105d1ea8191a', 'retired', 'kit', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x284c4a780fcba87a81547dd2169b93c769f690162e8e81a8d737105d1ea8191a', 'triage', 'kit', 75);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x284c4a780fcba87a81547dd2169b93c769f690162e8e81a8d737105d1ea8191a', 'wide', 'kit', 16);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x9016fad8c7f12b7dff6afe017b51f14e05a669a25b4126fa3746da8c9f363f23', 'labels', 'custom', 40);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x9016fad8c7f12b7dff6afe017b51f14e05a669a25b4126fa3746da8c9f363f23', 'triage', 'kit', 75);


--
-- Data for Name: provenances; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.provenances (digest, snapshot, content, skill_count, warning_count, versions, base, hidden) VALUES ('\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', '\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', '\x7b22736e617073686f74223a2264303438343063376634313466353237353531653133646630643165386631336662306462653837616233643561393135653837626336343632633835326133222c22736b696c6c73223a5b7b226e616d65223a22706c616e222c227265766973696f6e223a2239376263376366376335363761663633383866396461313734626465643131313933353835623531353061633536353064353064303634343863386233663932222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22706c616e2f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d30222c227265766973696f6e223a2233316364656165343333616634343061613365313462326461626234386664633336653636343538303265306533366464396639616438303030326131363936222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d302f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d31222c227265766973696f6e223a2231383966336632346539363261313164633464386330323866326438333539653434356537626435373766383062316135303830376339393863376561656561222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d312f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3130222c227265766973696f6e223a2234333562646266363965653733393635346662303066663765316438373166326134393139373365333137356331616237353630313566633535326633663334222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d31302f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3131222c227265766973696f6e223a2266356634393264636239316330643262346661386239313230613063316434303162323138373765376661346430383235636436383232633164353362633464222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d31312f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3132222c227265766973696f6e223a2231313562313033313234306538633939333033623365623262613834336363303766346138643862613864653738366238396364663334316463393339366634222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d31322f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3133222c227265766973696f6e223a2263613863643130356633336633383861353662636533616565323039336366383138393966316637626661663236333337343266356132376265386166326338222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d31332f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3134222c227265766973696f6e223a2265623663356630373339623532383430613932393562666236663032656337303365333333313865313062346463313139663039366639333534356363333938222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d31342f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3135222c227265766973696f6e223a2261323934373838353531373361383964346537353339343039373531363939666435333738336361326236333131303734306561306164323763656366333138222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d31352f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3136222c227265766973696f6e223a2236316532653432376231646437636536663730643965306261393335316437636166353537393633313138646634616338346433383236323837323763613336222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d31362f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3137222c227265766973696f6e223a2231353630626331353061333366316333303932656234346134643463356132363935363564313661333738663030323765303861393362316364656633303431222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d31372f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3138222c227265766973696f6e223a2266383737323664396264363563363963383738306662316239353633663935626231666264616463386334363861313335356236343038626131643863353635222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d31382f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3139222c227265766973696f6e223a2266663038306238633137363262306466356238343434383665376132303164666461656663373532663030323837613963316662383466326438396531386662222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d31392f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d32222c227265766973696f6e223a2262383866663365353930646133353662363962333339326538366162373437643065306434346537346166663433666336386364643037666566356531316166222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d322f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3230222c227265766973696f6e223a2235363766653432323433643832656336353665663461306563633030666236343364376663643537323035306638343732373662646137623661663630653732222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d32302f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3231222c227265766973696f6e223a2263666331636339343732393937356539376532363831346234306661396539373963613136353761643535386261663062633935386436313038353863373162222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d32312f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3232222c227265766973696f6e223a2262663237386437643337373764666136393764353131393534346139633336363636386330376539646630333562383936323762313835363063303136653836222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d32322f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3233222c227265766973696f6e223a2265646463656134353837376663313732393632643833356538353635656139396563316238663633333630626161346164666661396163303131366635623964222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d32332f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3234222c227265766973696f6e223a2261386532386235626136306339663361646535613533326266666266376662303265623162306663316330663965613039633466633636653430633132633733222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d32342f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3235222c227265766973696f6e223a2261653435396637376331383664353136376363366133643630313663643665633132646266623533343432303863383265343639383464373362316664393664222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d32352f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3236222c227265766973696f6e223a2265636464333638326162393935623166656430656261316438383965303764656536623563323064643337353832386663653432343538643939303934353739222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d32362f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3237222c227265766973696f6e223a2262643630343061313236663663303434623763383263633466363239356264633732613232616438356437366534343362663831346363633433343930303633222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d32372f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3238222c227265766973696f6e223a2266653337386434396635653766363932313132633737613230393236316361613532323436353430306238666339326561623630613163323061353537346163222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d32382f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3239222c227265766973696f6e223a2263353665316236353730343235393339396436366539623236353862303130626637316633373638636231316437313434653735383062346234616365633061222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d32392f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d33222c227265766973696f6e223a2233323465333238633639646465636363336335633131636338333566636366333230653633616262353831373636616164633265366631376234613235303638222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d332f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3330222c227265766973696f6e223a2262663131323839343639363766666464326564386337393962343939616361343062383030383364316632633536616633386264663231643135373363366537222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d33302f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3331222c227265766973696f6e223a2231373431333730353330646261313135666639616466626338616362663761313530323139303536343730383033396438363438353337623832373335623564222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d33312f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3332222c227265766973696f6e223a2262393566386134366138383361343564346134663837313164353039343564353566386463333432663531313637326637643434373234343333646137663833222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d33322f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3333222c227265766973696f6e223a2234343537316162646263333063353436333763613130303939313461666238363536306132653763653534313266623936636234376363613033623839376337222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d33332f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3334222c227265766973696f6e223a2230306564643165363866396237633233323032376462323838316435326539643234393664643432393365636161336563363165393364313131656632623030222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d33342f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3335222c227265766973696f6e223a2230623832383631393035393737653965303336393032393832613761343133613136636163616162663634613534626632386532663765373232353639373066222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d33352f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3336222c227265766973696f6e223a2232663264623864363039623739376465333638633765323862656332323234646263386338643136383831353135363536346331613537656562613763356339222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d33362f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3337222c227265766973696f6e223a2261356362613933393333303334353736363565363837313163386535343262633661393539643738386536323939623161653238653334643765616233386331222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d33372f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3338222c227265766973696f6e223a2234383439313462336466353130373839303732626565363462363462646335356163663838663362333438393533313433633664356236613166353561646166222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d33382f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3339222c227265766973696f6e223a2233343961663735393632333432613930393830656336626335326164343231323831353966666132633363656130653030303766653337623436333233366635222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d33392f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d34222c227265766973696f6e223a2234656266663030353939343733303538336431646663663162356236356138306434373764393838646666386162393336316461656130643762306663383636222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d342f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3430222c227265766973696f6e223a2265643166343365626265383161363764663463393266366536323838313039626235373437323464353531356536366332303961376531636639386164656433222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d34302f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3431222c227265766973696f6e223a2237313439376466323837613931346164343966613134303833353339666338653733366361353263316662626135356233643936333066636639666231343737222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d34312f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3432222c227265766973696f6e223a2263356435326633396532636639643161386336643863383032373966663362626434663561353935396265633664346632643231333138303237313233363535222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d34322f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3433222c227265766973696f6e223a2238353633356365353461343035343934613930313832363666393263633136393331653961616263313531656235396364343939653631393963393033356439222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d34332f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3434222c227265766973696f6e223a2265646239373236646533653962623834376336666133346366643562666635643263303530356533656435376239343230396434363333303734333139386261222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d34342f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3435222c227265766973696f6e223a2239353564613831623563306239396262616532633161373065363234663337633733313832653265653332636661393133656538666537353135336136646139222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d34352f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3436222c227265766973696f6e223a2230343061633638303036626131663766363233613930343761626530396563616532653361633830633530646362316463353930323838343662393335303937222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d34362f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3437222c227265766973696f6e223a2234373164326361623966353363366233333037356537353164626136326437633137653430376263363131646439633839623031396338316539366362656166222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d34372f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3438222c227265766973696f6e223a2236326365643731376131663961336139636238343661373466323233653563663931323838336538343762363035343733396635396137313836666232373933222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d34382f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3439222c227265766973696f6e223a2261613463383865386434666335653931373566313037646564396232373864343236313536636433363135666234636231343431393339393164313363393462222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d34392f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d35222c227265766973696f6e223a2263636534643339666462623236346433636431353261346337626665383763306635663962386466656362323733646162303436663266393662373562643739222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d352f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3530222c227265766973696f6e223a2233336563643662393532323932316661376263656634353832633539353061643038363564386438303862333330356237373536663633346263396534656132222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d35302f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3531222c227265766973696f6e223a2263636162356563383434343761346635633062356139366161663035353531303062656534343965303333653864363030333965356466646532326265666662222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d35312f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3532222c227265766973696f6e223a2231356334613664306335663537386634633634623166373133663430333662363563363562373931356561633234666363613538633862323637613935333938222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d35322f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3533222c227265766973696f6e223a2231336438373863386534316536623834653731643330656133626135333932313133376465653635336431393064333737393936636164393937636436623762222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d35332f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3534222c227265766973696f6e223a2231333563386230376266623638366236363630353031373533626432333438383530323433323566383639656539366136366466386366643036366333393337222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d35342f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3535222c227265766973696f6e223a2263393462366338306662663566623964333766653735326466643537303236396438376430333939333161666265356539316162616464313264393433303263222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d35352f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3536222c227265766973696f6e223a2233396266356337616562646266353261363939386365343731633065323463656665666161626535333137623432313036663366613835633836376663333362222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d35362f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3537222c227265766973696f6e223a2238366664333038656336616161613862313432366461303066636163353237373739356630633231623064666134646362636566376231636665313437313161222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d35372f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3538222c227265766973696f6e223a2266613737396362386661323663323731623035306433646337323038333639643335363364663038313662646237653565363831316130636266373634663733222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d35382f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3539222c227265766973696f6e223a2232376464333238316235616230323664653634633866333932656134306363663538363466623034643732643636353534656362623936653263626631663666222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d35392f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d36222c227265766973696f6e223a2234623562366561303830326439663064363166353263613862366633336336386231353632366665333061316231613536353661353039376237313464656562222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d362f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3630222c227265766973696f6e223a2263393632306662623861323537363862636434333538373239373966626631646236666239363234613834653635323231313963613235386464326139636464222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d36302f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3631222c227265766973696f6e223a2232666139396664313332613264303538666630393134326533343365313935653739383731323335323037363333653766353130326431663331623663616165222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d36312f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3632222c227265766973696f6e223a2238653566373466643930643338393865633562633363656532646438396230336564343735633764643738653237343661393061356364613163396237383937222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d36322f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d3633222c227265766973696f6e223a2238303565393236656138633831636631646566376366653366633939636639666362323732643930643535666239643263303130613963376466666432323437222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d36332f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d37222c227265766973696f6e223a2232373733373537313336636466613031383464636431313834393763333736363833646363303336353866373966643136306630333261393038323239363330222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d372f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d38222c227265766973696f6e223a2233386566653032333733646436333565376235613333623338613064646565376562646631653664356566323631333839333237646566376565336662313937222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d382f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d2c7b226e616d65223a22737465702d39222c227265766973696f6e223a2233643863623765393061633038383736306466313066613465303234323539376435653936333232623461633161366466363131356565313834383035373134222c227061636b223a226c61726765222c227061636b56657273696f6e223a2231222c2270617468223a22737465702d392f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d5d2c226d637053657276657273223a5b5d2c22746f6f6c73223a7b227265717569726564223a5b5d2c2264656e696564223a5b5d7d2c2273797374656d50726f6d7074223a6e756c6c2c22636174616c6f674368617273223a313835392c22646961676e6f7374696373223a5b5d2c226c6566744f7574223a5b5d2c227768656e546f557365223a7b7d2c2273796e6f6e796d73223a5b5d7d', 65, 0, '{"packs": {"large": "1"}, "skills": {}}', NULL, NULL);
INSERT INTO public.provenances (digest, snapshot, content, skill_count, warning_count, versions, base, hidden) VALUES ('\xd0dea0f3d1c230bac763fa13a040f0b9db5a60ef03de59207ab4d8a6fa4ec92c', '\x6b5d48e51171830e63bacbc1d473aff94d61e6aa342749c2b308d37314334dbe', '\x28b52ffd60db4105090012cc180fa03907a459555c3f9bc9cd5455f701ffffffffffffffffffffffffffffff3fe5293d6b51ab1d3bd4330333ab662d271e805862c40d48869210ae9ca5e1b8a63d9a6b55a9ac6e80321f52bb558a4012579259ca7a74cc29a604821a644401472f181144a821f8fdff0dc0e29f0f12f81904fe7710fc13fa0319de82fceff71f80b700e02d04a0bfb7f07f006f610000dec20104380080b70080b710c05be8ef2de0ef2d0400c05b10c05b00f01606f01600780b00780b01bc0501bc85feef0fe02d00e02d0410c05b102080b7000080b7e000fce7ef2d04f0160008e02d0810c05b08e02d00f01602f01600bc85fae3df5b00e02d0410c05b00e02d1400c05b00c05b00f01604f016faf7163613a8c75b28df5bb0050837d55b001020', 65, 0, '{"packs": {"large": "2"}, "skills": {}}', '\x4f73efbe745df8330cb02104ba5b353cfc73e57282bf8a265d2d25f2da7060bb', '{}');
INSERT INTO public.provenances (digest, snapshot, content, skill_count, warning_count, versions, base, hidden) VALUES ('\x0518eb36aee46c2e86b1b51a1d85443b1017392ecc10cf628ebedc72a38d7387', '\x41055006719be4835006e64d642a31d664cd0cf50767782063de0f3eb54abb42', '\x7b22736e617073686f74223a2234313035353030363731396265343833353030366536346436343261333164363634636430636635303736373738323036336465306633656235346162623432222c22736b696c6c73223a5b7b226e616d65223a22737465702d31222c227265766973696f6e223a2237663464386537663764616435353934356639303264366239346565306365663261343737343366666538626434316337633734373436323366323461636631222c227061636b223a226c61726765222c227061636b56657273696f6e223a2232222c2270617468223a22737465702d312f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a616e616c797374222c227061636b3a6c61726765225d7d5d7d5d2c226d637053657276657273223a5b5d2c22746f6f6c73223a7b227265717569726564223a5b5d2c2264656e696564223a5b5d7d2c2273797374656d50726f6d7074223a6e756c6c2c22636174616c6f674368617273223a32372c22646961676e6f7374696373223a5b5d2c226c6566744f7574223a5b5d2c227768656e546f557365223a7b7d2c2273796e6f6e796d73223a5b5d7d', 1, 0, '{"packs": {"large": "2"}, "skills": {}}', NULL, NULL);
INSERT INTO public.provenances (digest, snapshot, content, skill_count, warning_count, versions, base, hidden) VALUES ('\xf4b7eeaeff451d2a69cf7868fe8ec68bf9d0c2259c4128a72c00b558879c9348', '\x4bb2672cf21bc404512583dea8e12863fbeee125d5fb34b5a6dbb2d942c10904', '\x7b22736e617073686f74223a2234626232363732636632316263343034353132353833646561386531323836336662656565313235643566623334623561366462623264393432633130393034222c22736b696c6c73223a5b7b226e616d65223a22706c616e222c227265766973696f6e223a2239376263376366376335363761663633383866396461313734626465643131313933353835623531353061633536353064353064303634343863386233663932222c227061636b223a226c61726765222c227061636b56657273696f6e223a2232222c2270617468223a22706c616e2f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a706c616e6e6572225d7d5d7d2c7b226e616d65223a22737465702d31222c227265766973696f6e223a2237663464386537663764616435353934356639303264366239346565306365663261343737343366666538626434316337633734373436323366323461636631222c227061636b223a226c61726765222c227061636b56657273696f6e223a2232222c2270617468223a22737465702d312f534b494c4c2e6d64222c226f6e44656d616e64223a747275652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a706c616e6e6572222c2272657175697265642d62793a706c616e225d7d5d7d5d2c226d637053657276657273223a5b5d2c22746f6f6c73223a7b227265717569726564223a5b5d2c2264656e696564223a5b5d7d2c2273797374656d50726f6d7074223a6e756c6c2c22636174616c6f674368617273223a32332c22646961676e6f7374696373223a5b5d2c226c6566744f7574223a5b5d2c227768656e546f557365223a7b7d2c2273796e6f6e796d73223a5b5d7d', 2, 0, '{"packs": {"large": "2"}, "skills": {}}', NULL, NULL);
INSERT INTO public.provenances (digest, snapshot, content, skill_count, warning_count, versions, base, hidden) VALUES ('\xf80eaaf5d209dcbfa98631bc66d081dad90ba2f114552331943d4b8c400f7423', '\xa6b6f5ec6aa6762f51bb583736e8f6feff01bfc4603025c8c98b8ff28bcae1f5', '\x7b22736e617073686f74223a2261366236663565633661613637363266353162623538333733366538663666656666303162666334363033303235633863393862386666323862636165316635222c22736b696c6c73223a5b7b226e616d65223a22706c616e222c227265766973696f6e223a2239376263376366376335363761663633383866396461313734626465643131313933353835623531353061633536353064353064303634343863386233663932222c227061636b223a226c61726765222c227061636b56657273696f6e223a2232222c2270617468223a22706c616e2f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a706c616e6e6572225d7d5d7d2c7b226e616d65223a22737465702d31222c227265766973696f6e223a2237663464386537663764616435353934356639303264366239346565306365663261343737343366666538626434316337633734373436323366323461636631222c227061636b223a226c61726765222c227061636b56657273696f6e223a2232222c2270617468223a22737465702d312f534b494c4c2e6d64222c226f6e44656d616e64223a747275652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a226c6162222c22766961223a5b226167656e743a706c616e6e6572222c2272657175697265642d62793a706c616e225d7d5d7d5d2c226d637053657276657273223a5b5d2c22746f6f6c73223a7b227265717569726564223a5b5d2c2264656e696564223a5b5d7d2c2273797374656d50726f6d7074223a6e756c6c2c22636174616c6f674368617273223a32332c22646961676e6f7374696373223a5b5d2c226c6566744f7574223a5b5d2c227768656e546f557365223a7b7d2c2273796e6f6e796d73223a5b5d7d', 2, 0, '{"packs": {"large": "2"}, "skills": {}}', NULL, NULL);
INSERT INTO public.provenances (digest, snapshot, content, skill_count, warning_count, versions, base, hidden) VALUES ('\x284c4a780fcba87a81547dd2169b93c769f690162e8e81a8d737105d1ea8191a', '\x7838d83a091237c9339b95aa5a58a727cb934d3e28361c3295ae1de4f440e65f', '\x7b22736e617073686f74223a2237383338643833613039313233376339333339623935616135613538613732376362393334643365323833363163333239356165316465346634343065363566222c22736b696c6c73223a5b7b226e616d65223a2268616e222c227265766973696f6e223a2266343363636362623238663065393135303237643038366564393034353330633161623132333931393837326165336538323837346334346538376639646136222c227061636b223a226b6974222c227061636b56657273696f6e223a2232222c2270617468223a2268616e2f534b494c4c2e6d64222c226f6e44656d616e64223a747275652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a227465616d222c22766961223a5b226167656e743a636f646572225d7d5d7d2c7b226e616d65223a226c6162656c73222c227265766973696f6e223a2239373863653237366163613039336330396531626237613332636336623539303562313363386334653265336666356335303564643131613936646162323830222c227061636b223a22637573746f6d222c227061636b56657273696f6e223a22633731313762306532653631222c2270617468223a226c6162656c732f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a22676c6f62616c222c22776f726b7370616365223a227465616d222c22766961223a5b5d7d5d7d2c7b226e616d65223a226d616e75616c222c227265766973696f6e223a2232326434366335626233303761613339623961386137383633366466343338356563386335663132373534396162383131376236633661626665316661636166222c227061636b223a226b6974222c227061636b56657273696f6e223a2232222c2270617468223a226d616e75616c2f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a227465616d222c22766961223a5b226167656e743a636f646572222c2262756e646c653a65766572797468696e67222c227061636b3a6b6974225d7d5d7d2c7b226e616d65223a2272657469726564222c227265766973696f6e223a2262373834313537636631666131313035653231626137663131393761323934343032386636613336356634323231363833626430366532663439666536333337222c227061636b223a226b6974222c227061636b56657273696f6e223a2232222c2270617468223a22726574697265642f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a227465616d222c22766961223a5b226167656e743a636f646572222c2262756e646c653a65766572797468696e67222c227061636b3a6b6974225d7d5d7d2c7b226e616d65223a22747269616765222c227265766973696f6e223a2261303530323138333865343964383435626238633164343135326331303239656534343264356535306631623663313662363630353731663630323334333631222c227061636b223a226b6974222c227061636b56657273696f6e223a2232222c2270617468223a227472696167652f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a227465616d222c22766961223a5b226167656e743a636f646572222c2262756e646c653a65766572797468696e67222c227061636b3a6b6974225d7d2c7b226c61796572223a226167656e74222c22776f726b7370616365223a2264656661756c74222c22766961223a5b226167656e743a636f646572222c226167656e743a74726961676572222c2262756e646c653a636f7265225d7d5d7d2c7b226e616d65223a2277696465222c227265766973696f6e223a2231343438643132343836376166373761626237646332326533353362653761646534353562613132643537363761653638633961326138383664646131623664222c227061636b223a226b6974222c227061636b56657273696f6e223a2232222c2270617468223a22776964652f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a227465616d222c22766961223a5b226167656e743a636f646572222c2262756e646c653a65766572797468696e67222c227061636b3a6b6974225d7d2c7b226c61796572223a227374616765222c22776f726b7370616365223a227465616d222c22766961223a5b2273746167653a726576696577225d7d5d7d5d2c226d637053657276657273223a5b7b226964223a22676974687562222c227265717569726564223a747275652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a227465616d222c22766961223a5b226167656e743a636f646572225d7d5d7d5d2c22746f6f6c73223a7b227265717569726564223a5b2272656164225d2c2264656e696564223a5b227368656c6c225d7d2c2273797374656d50726f6d7074223a22536f7274207768617420636f6d657320696e2e222c22636174616c6f674368617273223a3136302c22646961676e6f7374696373223a5b7b227365766572697479223a227761726e696e67222c22636f6465223a226d63705f7365727665725f756e617661696c61626c65222c226d657373616765223a22546865206f7074696f6e616c204d4350207365727665722060747261636b657260206973206e6f7420696e2060617661696c61626c654d637053657276657273602c20736f2074686520776f726b657220676f657320776974686f75742e227d2c7b227365766572697479223a227761726e696e67222c22636f6465223a2272656d6f76616c5f756e6d617463686564222c226d657373616765223a22546865206167656e742060636f646572602072656d6f7665732060756e68656172642d6f66602c20776869636820697420646f6573206e6f7420696e68657269742e20436865636b20746865206e616d653b2073686172656420736b696c6c732063616e6e6f742062652072656d6f7665642e222c22736b696c6c223a22756e68656172642d6f66227d2c7b227365766572697479223a227761726e696e67222c22636f6465223a22736b696c6c5f616c6961735f75736564222c226d657373616765223a226054726961676520286f6c64296020697320616e20616c69617320696e20746865207061636b20606b6974602e20577269746520607472696167656020696e73746561642e222c22736b696c6c223a22747269616765227d2c7b227365766572697479223a227761726e696e67222c22636f6465223a22736b696c6c5f6e6f745f706f727461626c65222c226d657373616765223a2241206861726e657373207468617420706172736573207468652066696c6573206f66206068616e6020697473656c6620776f756c642064726f70206f722072656e616d652069742e204d656e64206974732066726f6e746d61747465722e222c22736b696c6c223a2268616e227d2c7b227365766572697479223a227761726e696e67222c22636f6465223a22736b696c6c5f6e6f745f706f727461626c65222c226d657373616765223a2241206861726e657373207468617420706172736573207468652066696c6573206f6620606d616e75616c6020697473656c6620776f756c642064726f70206f722072656e616d652069742e204d656e64206974732066726f6e746d61747465722e222c22736b696c6c223a226d616e75616c227d2c7b227365766572697479223a227761726e696e67222c22636f6465223a22736b696c6c5f6e6f745f706f727461626c65222c226d657373616765223a2241206861726e657373207468617420706172736573207468652066696c6573206f662060776964656020697473656c6620776f756c642064726f70206f722072656e616d652069742e204d656e64206974732066726f6e746d61747465722e222c22736b696c6c223a2277696465227d5d2c226c6566744f7574223a5b5d2c227768656e546f557365223a7b22747269616765223a2241207265706f727420686173206e6f207072696f72697479207965742e227d2c2273796e6f6e796d73223a5b5b226461746162617365222c22e695b0e68daee5ba93225d5d7d', 6, 6, '{"packs": {"kit": "2", "custom": "c7117b0e2e61"}, "skills": {}}', NULL, NULL);
INSERT INTO public.provenances (digest, snapshot, content, skill_count, warning_count, versions, base, hidden) VALUES ('\x9016fad8c7f12b7dff6afe017b51f14e05a669a25b4126fa3746da8c9f363f23', '\xb377fc030ffd490bbb0167be0b7eac2159ab9982812036283a1c72e067058a0d', '\x7b22736e617073686f74223a2262333737666330333066666434393062626230313637626530623765616332313539616239393832383132303336323833613163373265303637303538613064222c22736b696c6c73223a5b7b226e616d65223a226c6162656c73222c227265766973696f6e223a2239373863653237366163613039336330396531626237613332636336623539303562313363386334653265336666356335303564643131613936646162323830222c227061636b223a22637573746f6d222c227061636b56657273696f6e223a22633731313762306532653631222c2270617468223a226c6162656c732f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a22676c6f62616c222c22776f726b7370616365223a227465616d222c22766961223a5b5d7d5d7d2c7b226e616d65223a22747269616765222c227265766973696f6e223a2261303530323138333865343964383435626238633164343135326331303239656534343264356535306631623663313662363630353731663630323334333631222c227061636b223a226b6974222c227061636b56657273696f6e223a2232222c2270617468223a227472696167652f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a2264656661756c74222c22766961223a5b226167656e743a74726961676572222c2262756e646c653a636f7265225d7d5d7d5d2c226d637053657276657273223a5b5d2c22746f6f6c73223a7b227265717569726564223a5b5d2c2264656e696564223a5b5d7d2c2273797374656d50726f6d7074223a22536f7274207768617420636f6d657320696e2e222c22636174616c6f674368617273223a3131352c22646961676e6f7374696373223a5b7b227365766572697479223a227761726e696e67222c22636f6465223a22736b696c6c5f616c6961735f75736564222c226d657373616765223a226054726961676520286f6c64296020697320616e20616c69617320696e20746865207061636b20606b6974602e20577269746520607472696167656020696e73746561642e222c22736b696c6c223a22747269616765227d5d2c226c6566744f7574223a5b5d2c227768656e546f557365223a7b22747269616765223a2241207265706f727420686173206e6f207072696f72697479207965742e227d2c2273796e6f6e796d73223a5b5b226461746162617365222c22e695b0e68daee5ba93225d5d7d', 2, 1, '{"packs": {"kit": "2", "custom": "c7117b0e2e61"}, "skills": {}}', NULL, NULL);


--
-- Data for Name: reported_ids; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.reported_ids (delegation_id, id) VALUES ('01a2cf6c-a9f0-73de-a609-4b0d23682acf', '\xa6f7ef47ee8dc84af9056a3051ddc302f19581a96eb7e12f510fdf550326a399');
INSERT INTO public.reported_ids (delegation_id, id) VALUES ('01a2cf6c-beef-7455-b218-1c51dede5fa7', '\xa6f7ef47ee8dc84af9056a3051ddc302f19581a96eb7e12f510fdf550326a399');


--
-- Data for Name: revision_files; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x1448d124867af77abb7dc22e353be7ade455ba12d5767ae68c9a2a886dda1b6d', 'SKILL.md', '\xb9e9a82777e1d5301068a009e398dd01049729b956a05937d11f46cbba3f9074', 100, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x22d46c5bb307aa39b9a8a78636df4385ec8c5f127549ab8117b6c6abfe1facaf', 'SKILL.md', '\x88bdc8ef30a59a7899705761df11cbad2f072d9dd07d7023109af335d21b93f5', 130, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x55a2d61edba9fe1a46245a62a40d80dff05d35e2a7153e264e9a172eb45cf95d', 'SKILL.md', '\x9e3b7d6d4eaae508e7e2880bd4ac5aba17353209c56125ef4e9ed6478b2ec8aa', 255, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x55a2d61edba9fe1a46245a62a40d80dff05d35e2a7153e264e9a172eb45cf95d', 'labels/SKILL.md', '\x8e7d68de3b5f3019a687a01c517e21ce2f44df31f442e1658c9d2d8b55efbbff', 114, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x55a2d61edba9fe1a46245a62a40d80dff05d35e2a7153e264e9a172eb45cf95d', 'logo.bin', '\x40aff2e9d2d8922e47afd4648e6967497158785fbd1da870e7110266bf944880', 256, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x55a2d61edba9fe1a46245a62a40d80dff05d35e2a7153e264e9a172eb45cf95d', 'sort.sh', '\x6c18613a9b587a9eab8ca9e69afff458190270d9dacd0900be9224b108b9df2d', 23, true);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x55a2d61edba9fe1a46245a62a40d80dff05d35e2a7153e264e9a172eb45cf95d', '参考/50% #1.md', '\x8bcc07e3af5963927125230b5cbe9472ed79adbcd37b09082eba58d8ae50ac7d', 7, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x581742b8a88f3810525b71624c6a030e0725901af47d995414914722ef596372', 'SKILL.md', '\x8a6d14af0b32a5da91539833e0cc4ddfc1ac1726b358f413ca80915fbe65157b', 86, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x978ce276aca093c09e1bb7a32cc6b5905b13c8c4e2e3ff5c505dd11a96dab280', 'SKILL.md', '\x8e7d68de3b5f3019a687a01c517e21ce2f44df31f442e1658c9d2d8b55efbbff', 114, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xb784157cf1fa1105e21ba7f1197a2944028f6a365f4221683bd06e2f49fe6337', 'SKILL.md', '\x59dace04b9f0f9adb702388d664a66df9e8e2f01f99a82ed7ee513dd5ff1f1ee', 82, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xf43cccbb28f0e915027d086ed904530c1ab123919872ae3e82874c44e87f9da6', 'SKILL.md', '\x5542defb858f7b5c7d424746a63083edbdc65267dfa67bf07d0e1f4a8359a5d1', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xa05021838e49d845bb8c1d4152c1029ee442d5e50f1b6c16b660571f60234361', 'SKILL.md', '\xd2b1523b772c3139224601b25a82d009730ae509f06010b266d44bb02ab523d5', 283, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xa05021838e49d845bb8c1d4152c1029ee442d5e50f1b6c16b660571f60234361', 'labels/SKILL.md', '\x8e7d68de3b5f3019a687a01c517e21ce2f44df31f442e1658c9d2d8b55efbbff', 114, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xa05021838e49d845bb8c1d4152c1029ee442d5e50f1b6c16b660571f60234361', 'logo.bin', '\x40aff2e9d2d8922e47afd4648e6967497158785fbd1da870e7110266bf944880', 256, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xa05021838e49d845bb8c1d4152c1029ee442d5e50f1b6c16b660571f60234361', 'sort.sh', '\x6c18613a9b587a9eab8ca9e69afff458190270d9dacd0900be9224b108b9df2d', 23, true);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xa05021838e49d845bb8c1d4152c1029ee442d5e50f1b6c16b660571f60234361', '参考/50% #1.md', '\x8bcc07e3af5963927125230b5cbe9472ed79adbcd37b09082eba58d8ae50ac7d', 7, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x00edd1e68f9b7c232027db2881d52e9d2496dd4293ecaa3ec61e93d111ef2b00', 'SKILL.md', '\x1f80daa6419d68783d873450d526601e187c2e3b4ca2eda7a4c4b3d5e584be5a', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x040ac68006ba1f7f623a9047abe09ecae2e3ac80c50dcb1dc59028846b935097', 'SKILL.md', '\x1d252b93201cc37a4fc41123c02a7f5ed827663a81b1b9341599aed5366c7b60', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x0b82861905977e9e036902982a7a413a16cacaabf64a54bf28e2f7e72256970f', 'SKILL.md', '\x1ab640c9dc8cc6f75e242b4e83f65ab8bb4a60146616eee423d92ba99d453e53', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x115b1031240e8c99303b3eb2ba843cc07f4a8d8ba8de786b89cdf341dc9396f4', 'SKILL.md', '\xaa2a90be0155b31056bbb542d500d4c562f744b451be1a8b4325b187a337e2c7', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x135c8b07bfb686b6660501753bd234885024325f869ee96a66df8cfd066c3937', 'SKILL.md', '\xe072d9a603b19cd4da36da32cfff68e1ca611e6f6bc41a8d0b68d0d483095625', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x13d878c8e41e6b84e71d30ea3ba53921137dee653d190d377996cad997cd6b7b', 'SKILL.md', '\x4f1b3800b296cad8305a6b3427741207dafaab786d41ae7af193d14236f70045', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x1560bc150a33f1c3092eb44a4d4c5a269565d16a378f0027e08a93b1cdef3041', 'SKILL.md', '\x7fbf504123ff87f5c9234dd141b9f68024850f43f7c609b8e81a176f26ff6118', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x15c4a6d0c5f578f4c64b1f713f4036b65c65b7915eac24fcca58c8b267a95398', 'SKILL.md', '\x0b32722e126270b8a29f11c7702ec195985d6c2633d2951c6eb28c25bdca2d3c', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x1741370530dba115ff9adfbc8acbf7a1502190564708039d8648537b82735b5d', 'SKILL.md', '\x3d0dedf56fc837235265c5a1adac7d2f15d4cdbec6f0069c664be76e0d9049e3', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x189f3f24e962a11dc4d8c028f2d8359e445e7bd577f80b1a50807c998c7eaeea', 'SKILL.md', '\x6be086789f091f5c56fb11e8f88b8f5fa8e3b452afd3f6af458e59439a4a9a5b', 56, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x2773757136cdfa0184dcd118497c376683dcc03658f79fd160f032a908229630', 'SKILL.md', '\x632a9398e273cf6c838172f908b67582ea49d065491e9884bcd007e64aeadde9', 56, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x27dd3281b5ab026de64c8f392ea40ccf5864fb04d72d66554ecbb96e2cbf1f6f', 'SKILL.md', '\x3866b38fec5fc36ef3852c1b6a8db49c2fa67d445a3c821a682987cb7e43e808', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x2f2db8d609b797de368c7e28bec2224dbc8c8d168815156564c1a57eeba7c5c9', 'SKILL.md', '\x770ad2bb8cba51d79960424447459b91d35fd40efb4d686a335e8b61074ee02c', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x2fa99fd132a2d058ff09142e343e195e79871235207633e7f5102d1f31b6caae', 'SKILL.md', '\xd710769f70e107522a1b7bf7fd883db074f230e4a23b1c0bcdc95ded3a680087', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x31cdeae433af440aa3e14b2dabb48fdc36e6645802e0e36dd9f9ad80002a1696', 'SKILL.md', '\xbf3c53405fff1fb0c873323db92415a52e7455866682933486138a8df2a0ba57', 56, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x324e328c69ddeccc3c5c11cc835fccf320e63abb581766aadc2e6f17b4a25068', 'SKILL.md', '\xec3ca94f820c6433c750861386b43e25cdad12b6b492ca540812604ae0ee023a', 56, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x33ecd6b9522921fa7bcef4582c5950ad0865d8d808b3305b7756f634bc9e4ea2', 'SKILL.md', '\xa31cb9552dcd9c05a6931bd09348cc7cfdd91e03372f3bb6dea346a853ab921e', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x349af75962342a90980ec6bc52ad42128159ffa2c3cea0e0007fe37b463236f5', 'SKILL.md', '\x99f284c5c912d83ef15e71aa08a1ba377df67c59850dc73f9d81f5b034e9a9af', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x38efe02373dd635e7b5a33b38a0ddee7ebdf1e6d5ef261389327def7ee3fb197', 'SKILL.md', '\xc6f1c553c839a6871b9efb019e32edc01677134dc9fa50633566bb366de3930c', 56, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x39bf5c7aebdbf52a6998ce471c0e24cefefaabe5317b42106f3fa85c867fc33b', 'SKILL.md', '\xb61d933918b6df6ec655521bbec66836c8e2fc375b6e382b1c82be64bd7eb7f3', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x3d8cb7e90ac088760df10fa4e0242597d5e96322b4ac1a6df6115ee184805714', 'SKILL.md', '\x8b43215476318fa4c5277edb2411544d7de89ac96529bc7903368bfafea8f8ef', 56, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x435bdbf69ee739654fb00ff7e1d871f2a491973e3175c1ab756015fc552f3f34', 'SKILL.md', '\x2ab948f115ebf17b07b87f5873fd2eb47734504d87adeee9cc3da887df37699e', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x44571abdbc30c54637ca1009914afb86560a2e7ce5412fb96cb47cca03b897c7', 'SKILL.md', '\x42022ac18410782f110202f0881449b4399dec4096e5b66669549bb5978ce5df', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x471d2cab9f53c6b33075e751dba62d7c17e407bc611dd9c89b019c81e96cbeaf', 'SKILL.md', '\x02d5b3a837b71816968acf324ea5725ccf7407081130059d218bc6a9496ff665', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x484914b3df510789072bee64b64bdc55acf88f3b348953143c6d5b6a1f55adaf', 'SKILL.md', '\x2fac1123c07f7e39353be48dc5147b6510011d838834caed52bb4dbd1b290161', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x4b5b6ea0802d9f0d61f52ca8b6f33c68b15626fe30a1b1a5656a5097b714deeb', 'SKILL.md', '\x5c733e1956763bd076b6bfe4d5ac89b576b132a04a3c3e540351a14276cea0b8', 56, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x4ebff005994730583d1dfcf1b5b65a80d477d988dff8ab9361daea0d7b0fc866', 'SKILL.md', '\x189278d3774b81fe6af416decb280063d07a94a862c2a5e1578788fef4593dd6', 56, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x567fe42243d82ec656ef4a0ecc00fb643d7fcd572050f847276bda7b6af60e72', 'SKILL.md', '\x03d898beecb9e637dc18164f78a6ad62b89c4147e731889cc3491194fa7a27b7', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x61e2e427b1dd7ce6f70d9e0ba9351d7caf557963118df4ac84d382628727ca36', 'SKILL.md', '\x0686ea1ec388a70f2c54a407f02c2726595446faff2807000716d18b2b487f87', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x62ced717a1f9a3a9cb846a74f223e5cf912883e847b6054739f59a7186fb2793', 'SKILL.md', '\xfbbb3afba0b777e8237dca905f6ee5085d252245b389999d45b8123b2fcfc9ef', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x71497df287a914ad49fa14083539fc8e736ca52c1fbba55b3d9630fcf9fb1477', 'SKILL.md', '\x9ff5e7ccd92bcf2f8e196d16a6bf70292c6b29676b2c6710e67989e3f4b7b725', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x805e926ea8c81cf1def7cfe3fc99cf9fcb272d90d55fb9d2c010a9c7dffd2247', 'SKILL.md', '\x3206bf92a50d06886d825c2c93e0af15f52b9b66984eb9fd547063ebc106f048', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x85635ce54a405494a9018266f92cc16931e9aabc151eb59cd499e6199c9035d9', 'SKILL.md', '\xe22a7a98e30ce98ee352aa9cf26876cfcaaee9bd99b4a1b32697d8cf4e48c595', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x86fd308ec6aaaa8b1426da00fcac5277795f0c21b0dfa4dcbcef7b1cfe14711a', 'SKILL.md', '\x620e90a62f85283fe3e29bd0dc9f9924f3dd6d19c392feaea923de1910b3abce', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x8e5f74fd90d3898ec5bc3cee2dd89b03ed475c7dd78e2746a90a5cda1c9b7897', 'SKILL.md', '\x0df82460f271ccf0e91a2dcd78f875b4a97a0a134f4d5f8ae242c19002bcf845', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x955da81b5c0b99bbae2c1a70e624f37c73182e2ee32cfa913ee8fe75153a6da9', 'SKILL.md', '\x9ac406e558576d047973b3b84af82d8de39f215b6bbac73b93c3170b7758a499', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x97bc7cf7c567af6388f9da174bded11193585b5150ac5650d50d06448c8b3f92', 'SKILL.md', '\xe327db725cf0dcf0e174024c026d15036663cf66bb12b885d6509b1815d5dbbe', 68, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xa29478855173a89d4e7539409751699fd53783ca2b63110740ea0ad27cecf318', 'SKILL.md', '\x393fe5af73a2e297d599659fb93f49d7f2c8426e077f9816b3c16779d77a47d9', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xa5cba9393303457665e68711c8e542bc6a959d788e6299b1ae28e34d7eab38c1', 'SKILL.md', '\xd7ae9a380f338097cdbb31c7f240e30a7bd4153b2286bb023db66e472ac39224', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xa8e28b5ba60c9f3ade5a532bffbf7fb02eb1b0fc1c0f9ea09c4fc66e40c12c73', 'SKILL.md', '\x98510d6e28b9b15b320c991f865025e05fdc470d43e45bb67002f415c38d8663', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xaa4c88e8d4fc5e9175f107ded9b278d426156cd3615fb4cb144193991d13c94b', 'SKILL.md', '\xea97fd89453395889ad0eb1f99cf9b500553c0560c11d7380831e7d949ebc282', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xae459f77c186d5167cc6a3d6016cd6ec12dbfb5344208c82e46984d73b1fd96d', 'SKILL.md', '\xc79fce65ad5c96e594ebc8977dac5833998bf199380d4e19f65376d61aa53228', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xb88ff3e590da356b69b3392e86ab747d0e0d44e74aff43fc68cdd07fef5e11af', 'SKILL.md', '\x341e34602ac29b5c91456a374da17da785ad962c478a27bca2765a905370355e', 56, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xb95f8a46a883a45d4a4f8711d50945d55f8dc342f511672f7d44724433da7f83', 'SKILL.md', '\xa8e3ed2a6d22c7f9d06fabb9831844d9837103f8602b9e3a3de1ed510f7855b1', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xbd6040a126f6c044b7c82cc4f6295bdc72a22ad85d76e443bf814ccc43490063', 'SKILL.md', '\xea613d30b390ad13019d1ad13bceaca65ee6f5195b2b320181ce68f2c5d2616f', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xbf1128946967ffdd2ed8c799b499aca40b80083d1f2c56af38bdf21d1573c6e7', 'SKILL.md', '\x149023ac797a19c81d6b5e90e4a89123090a1023013438988f202f7f13abe065', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xbf278d7d3777dfa697d5119544a9c366668c07e9df035b89627b18560c016e86', 'SKILL.md', '\x6fd92a501cd7553bb98c5a181694bfd0dd6a68a196dedf661fcea03bbf0c673e', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xc56e1b65704259399d66e9b2658b010bf71f3768cb11d7144e7580b4b4acec0a', 'SKILL.md', '\xc2b54832f0ab37586d68e099045669c7d991c08301717471a23946d648cbbf0d', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xc5d52f39e2cf9d1a8c6d8c80279ff3bbd4f5a5959bec6d4f2d21318027123655', 'SKILL.md', '\x9cb87cfb3c97b8d659ab0b523491274095e65998784e5745dfcac86450444cf9', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xc94b6c80fbf5fb9d37fe752dfd570269d87d039931afbe5e91abadd12d94302c', 'SKILL.md', '\xe6374c18b84d20983cc67ab8f7d9f9949aaa952e38d3dd909b853e5fc2aa1d7b', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xc9620fbb8a25768bcd435872979fbf1db6fb9624a84e6522119ca258dd2a9cdd', 'SKILL.md', '\xf2de49f6233004fdb4dc259e403d3f7868221188bcec6461bbdacecefdb61669', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xca8cd105f33f388a56bce3aee2093cf81899f1f7bfaf2633742f5a27be8af2c8', 'SKILL.md', '\xfa522f0ebfc9bdcc3d0b4d31437c2f41aa1bc072ce79d73a9c09e07fbc3c84eb', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xccab5ec84447a4f5c0b5a96aaf0555100bee449e033e8d60039e5dfde22beffb', 'SKILL.md', '\xd5f500877572a876688de6fe47e528f53d66f8ba2a6df3dfdc6c778bc4d419b4', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xcce4d39fdbb264d3cd152a4c7bfe87c0f5f9b8dfecb273dab046f2f96b75bd79', 'SKILL.md', '\xa9de2047f78f559e118eee6bbc6f2edba1ca525a35d3782d7bbc460ff1bdbdb9', 56, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xcfc1cc94729975e97e26814b40fa9e979ca1657ad558baf0bc958d610858c71b', 'SKILL.md', '\x2060617cd9c6d4d06a2b9940c2982453447ac1cb1ef83e255b7d46246d6818f5', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xeb6c5f0739b52840a9295bfb6f02ec703e33318e10b4dc119f096f93545cc398', 'SKILL.md', '\x36dd7e8e61dfdfd4e3dd7460deccca9259014284f07c232f16860cc285a238d2', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xecdd3682ab995b1fed0eba1d889e07dee6b5c20dd375828fce42458d99094579', 'SKILL.md', '\x75f4bb6ec4c6cac7043d06a670e9aa639e1a3bc6d0f13af48558531eb55c46d9', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xed1f43ebbe81a67df4c92f6e6288109bb574724d5515e66c209a7e1cf98aded3', 'SKILL.md', '\xe4972d51f584e18d7e3123495aa70bfc13fcdd0c924d8e3f0b8a552cfafb7a71', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xedb9726de3e9bb847c6fa34cfd5bff5d2c0505e3ed57b94209d46330743198ba', 'SKILL.md', '\xb45299bc3fad1b7b4cf91b9f9993a098789150ba608ff07177108342b3d119ab', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xeddcea45877fc172962d835e8565ea99ec1b8f63360baa4adffa9ac0116f5b9d', 'SKILL.md', '\x2319693dabeb9e8bb7f1823f017ab8212c82d4502a018adffaadeeebf89a8e97', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xf5f492dcb91c0d2b4fa8b9120a0c1d401b21877e7fa4d0825cd6822c1d53bc4d', 'SKILL.md', '\x10ebe697e962370bf9da7dc99290141a90e188847563a3e55b72841b5dd7b62a', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xf87726d9bd65c69c8780fb1b9563f95bb1fbdadc8c468a1355b6408ba1d8c565', 'SKILL.md', '\x6166f653a72882438a4e17a3a65bf2ab0c699160dcf2019f6aad48812db9fa9a', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xfa779cb8fa26c271b050d3dc7208369d3563df0816bdb7e5e6811a0cbf764f73', 'SKILL.md', '\x2860f33b62a568097b98f5dd2600244cca6cd606a4b5c962b5ffde24e5778658', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xfe378d49f5e7f692112c77a209261caa522465400b8fc92eab60a1c20a5574ac', 'SKILL.md', '\x8fbb3e2a4c6605f534cc63a49da292defc30c6aebc084990ca548616d72a4d1a', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xff080b8c1762b0df5b844486e7a201dfdaefc752f00287a9c1fb84f2d89e18fb', 'SKILL.md', '\xaf0705611cf69940c8bf2e942c349204e5fa63d90e09c89c8341916562b1d8f4', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x7f4d8e7f7dad55945f902d6b94ee0cef2a47743ffe8bd41c7c7474623f24acf1', 'SKILL.md', '\x2c956291e36bb7cae609953637a08ae615e9e4d4237f760d00bf0a611d45362d', 67, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x7d9bd78f2f202bf151ef6b85c65c4bc5eb0b42914d4ceb1cd447cb1f73da53a5', 'SKILL.md', '\x206fc603411e3a30f35738f11534dcb3a35e3d23db8473d06c4dd363d3292e56', 53, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x4c9cbc93873c086019ad9b82fb0f913f4840bd9bc34fb59097e3d1e590eac4df', 'SKILL.md', '\xe7bb0479fb0a5dc4e24bc4061cb94d201ac08185cc9f7bae76238a88a706c6cf', 61, false);


--
-- Data for Name: revisions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x1448d124867af77abb7dc22e353be7ade455ba12d5767ae68c9a2a886dda1b6d', 'UTF-16LE', 52, 67, '{"description":"审查数据库","name":"wide"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x22d46c5bb307aa39b9a8a78636df4385ec8c5f127549ab8117b6c6abfe1facaf', 'UTF-8', 98, 129, '{"description":"Cut a release: only when asked.","disable-model-invocation":true,"name":"manual"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x55a2d61edba9fe1a46245a62a40d80dff05d35e2a7153e264e9a172eb45cf95d', 'UTF-8', 173, 254, '{"allowed-tools":"Read","description":"Sort new reports by how much they hurt, & say <why>.","name":"triage","tags":["bugs","backlog"],"when_to_use":"A report has no priority yet."}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x581742b8a88f3810525b71624c6a030e0725901af47d995414914722ef596372', 'UTF-8', 52, 85, '{"description":"Deploy by post.","name":"retired"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x978ce276aca093c09e1bb7a32cc6b5905b13c8c4e2e3ff5c505dd11a96dab280', 'UTF-8', 63, 113, '{"description":"Choose labels for a report.","name":"labels"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xb784157cf1fa1105e21ba7f1197a2944028f6a365f4221683bd06e2f49fe6337', 'UTF-8', 52, 81, '{"description":"Deploy by hand.","name":"retired"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xf43cccbb28f0e915027d086ed904530c1ab123919872ae3e82874c44e87f9da6', 'GBK', 51, 66, '{"description":"审查数据库","name":"han"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xa05021838e49d845bb8c1d4152c1029ee442d5e50f1b6c16b660571f60234361', 'UTF-8', 173, 282, '{"allowed-tools":"Read","description":"Sort new reports by how much they hurt, & say <why>.","name":"triage","tags":["bugs","backlog"],"when_to_use":"A report has no priority yet."}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x00edd1e68f9b7c232027db2881d52e9d2496dd4293ecaa3ec61e93d111ef2b00', 'UTF-8', 51, 57, '{"description":"How to step-34.","name":"step-34"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x040ac68006ba1f7f623a9047abe09ecae2e3ac80c50dcb1dc59028846b935097', 'UTF-8', 51, 57, '{"description":"How to step-46.","name":"step-46"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x0b82861905977e9e036902982a7a413a16cacaabf64a54bf28e2f7e72256970f', 'UTF-8', 51, 57, '{"description":"How to step-35.","name":"step-35"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x115b1031240e8c99303b3eb2ba843cc07f4a8d8ba8de786b89cdf341dc9396f4', 'UTF-8', 51, 57, '{"description":"How to step-12.","name":"step-12"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x135c8b07bfb686b6660501753bd234885024325f869ee96a66df8cfd066c3937', 'UTF-8', 51, 57, '{"description":"How to step-54.","name":"step-54"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x13d878c8e41e6b84e71d30ea3ba53921137dee653d190d377996cad997cd6b7b', 'UTF-8', 51, 57, '{"description":"How to step-53.","name":"step-53"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x1560bc150a33f1c3092eb44a4d4c5a269565d16a378f0027e08a93b1cdef3041', 'UTF-8', 51, 57, '{"description":"How to step-17.","name":"step-17"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x15c4a6d0c5f578f4c64b1f713f4036b65c65b7915eac24fcca58c8b267a95398', 'UTF-8', 51, 57, '{"description":"How to step-52.","name":"step-52"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x1741370530dba115ff9adfbc8acbf7a1502190564708039d8648537b82735b5d', 'UTF-8', 51, 57, '{"description":"How to step-31.","name":"step-31"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x189f3f24e962a11dc4d8c028f2d8359e445e7bd577f80b1a50807c998c7eaeea', 'UTF-8', 49, 55, '{"description":"How to step-1.","name":"step-1"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x2773757136cdfa0184dcd118497c376683dcc03658f79fd160f032a908229630', 'UTF-8', 49, 55, '{"description":"How to step-7.","name":"step-7"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x27dd3281b5ab026de64c8f392ea40ccf5864fb04d72d66554ecbb96e2cbf1f6f', 'UTF-8', 51, 57, '{"description":"How to step-59.","name":"step-59"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x2f2db8d609b797de368c7e28bec2224dbc8c8d168815156564c1a57eeba7c5c9', 'UTF-8', 51, 57, '{"description":"How to step-36.","name":"step-36"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x2fa99fd132a2d058ff09142e343e195e79871235207633e7f5102d1f31b6caae', 'UTF-8', 51, 57, '{"description":"How to step-61.","name":"step-61"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x31cdeae433af440aa3e14b2dabb48fdc36e6645802e0e36dd9f9ad80002a1696', 'UTF-8', 49, 55, '{"description":"How to step-0.","name":"step-0"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x324e328c69ddeccc3c5c11cc835fccf320e63abb581766aadc2e6f17b4a25068', 'UTF-8', 49, 55, '{"description":"How to step-3.","name":"step-3"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x33ecd6b9522921fa7bcef4582c5950ad0865d8d808b3305b7756f634bc9e4ea2', 'UTF-8', 51, 57, '{"description":"How to step-50.","name":"step-50"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x349af75962342a90980ec6bc52ad42128159ffa2c3cea0e0007fe37b463236f5', 'UTF-8', 51, 57, '{"description":"How to step-39.","name":"step-39"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x38efe02373dd635e7b5a33b38a0ddee7ebdf1e6d5ef261389327def7ee3fb197', 'UTF-8', 49, 55, '{"description":"How to step-8.","name":"step-8"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x39bf5c7aebdbf52a6998ce471c0e24cefefaabe5317b42106f3fa85c867fc33b', 'UTF-8', 51, 57, '{"description":"How to step-56.","name":"step-56"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x3d8cb7e90ac088760df10fa4e0242597d5e96322b4ac1a6df6115ee184805714', 'UTF-8', 49, 55, '{"description":"How to step-9.","name":"step-9"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x435bdbf69ee739654fb00ff7e1d871f2a491973e3175c1ab756015fc552f3f34', 'UTF-8', 51, 57, '{"description":"How to step-10.","name":"step-10"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x44571abdbc30c54637ca1009914afb86560a2e7ce5412fb96cb47cca03b897c7', 'UTF-8', 51, 57, '{"description":"How to step-33.","name":"step-33"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x471d2cab9f53c6b33075e751dba62d7c17e407bc611dd9c89b019c81e96cbeaf', 'UTF-8', 51, 57, '{"description":"How to step-47.","name":"step-47"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x484914b3df510789072bee64b64bdc55acf88f3b348953143c6d5b6a1f55adaf', 'UTF-8', 51, 57, '{"description":"How to step-38.","name":"step-38"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x4b5b6ea0802d9f0d61f52ca8b6f33c68b15626fe30a1b1a5656a5097b714deeb', 'UTF-8', 49, 55, '{"description":"How to step-6.","name":"step-6"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x4ebff005994730583d1dfcf1b5b65a80d477d988dff8ab9361daea0d7b0fc866', 'UTF-8', 49, 55, '{"description":"How to step-4.","name":"step-4"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x567fe42243d82ec656ef4a0ecc00fb643d7fcd572050f847276bda7b6af60e72', 'UTF-8', 51, 57, '{"description":"How to step-20.","name":"step-20"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x61e2e427b1dd7ce6f70d9e0ba9351d7caf557963118df4ac84d382628727ca36', 'UTF-8', 51, 57, '{"description":"How to step-16.","name":"step-16"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x62ced717a1f9a3a9cb846a74f223e5cf912883e847b6054739f59a7186fb2793', 'UTF-8', 51, 57, '{"description":"How to step-48.","name":"step-48"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x71497df287a914ad49fa14083539fc8e736ca52c1fbba55b3d9630fcf9fb1477', 'UTF-8', 51, 57, '{"description":"How to step-41.","name":"step-41"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x805e926ea8c81cf1def7cfe3fc99cf9fcb272d90d55fb9d2c010a9c7dffd2247', 'UTF-8', 51, 57, '{"description":"How to step-63.","name":"step-63"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x85635ce54a405494a9018266f92cc16931e9aabc151eb59cd499e6199c9035d9', 'UTF-8', 51, 57, '{"description":"How to step-43.","name":"step-43"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x86fd308ec6aaaa8b1426da00fcac5277795f0c21b0dfa4dcbcef7b1cfe14711a', 'UTF-8', 51, 57, '{"description":"How to step-57.","name":"step-57"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x8e5f74fd90d3898ec5bc3cee2dd89b03ed475c7dd78e2746a90a5cda1c9b7897', 'UTF-8', 51, 57, '{"description":"How to step-62.","name":"step-62"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x955da81b5c0b99bbae2c1a70e624f37c73182e2ee32cfa913ee8fe75153a6da9', 'UTF-8', 51, 57, '{"description":"How to step-45.","name":"step-45"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x97bc7cf7c567af6388f9da174bded11193585b5150ac5650d50d06448c8b3f92', 'UTF-8', 45, 67, '{"description":"How to plan.","name":"plan"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xa29478855173a89d4e7539409751699fd53783ca2b63110740ea0ad27cecf318', 'UTF-8', 51, 57, '{"description":"How to step-15.","name":"step-15"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xa5cba9393303457665e68711c8e542bc6a959d788e6299b1ae28e34d7eab38c1', 'UTF-8', 51, 57, '{"description":"How to step-37.","name":"step-37"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xa8e28b5ba60c9f3ade5a532bffbf7fb02eb1b0fc1c0f9ea09c4fc66e40c12c73', 'UTF-8', 51, 57, '{"description":"How to step-24.","name":"step-24"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xaa4c88e8d4fc5e9175f107ded9b278d426156cd3615fb4cb144193991d13c94b', 'UTF-8', 51, 57, '{"description":"How to step-49.","name":"step-49"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xae459f77c186d5167cc6a3d6016cd6ec12dbfb5344208c82e46984d73b1fd96d', 'UTF-8', 51, 57, '{"description":"How to step-25.","name":"step-25"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xb88ff3e590da356b69b3392e86ab747d0e0d44e74aff43fc68cdd07fef5e11af', 'UTF-8', 49, 55, '{"description":"How to step-2.","name":"step-2"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xb95f8a46a883a45d4a4f8711d50945d55f8dc342f511672f7d44724433da7f83', 'UTF-8', 51, 57, '{"description":"How to step-32.","name":"step-32"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xbd6040a126f6c044b7c82cc4f6295bdc72a22ad85d76e443bf814ccc43490063', 'UTF-8', 51, 57, '{"description":"How to step-27.","name":"step-27"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xbf1128946967ffdd2ed8c799b499aca40b80083d1f2c56af38bdf21d1573c6e7', 'UTF-8', 51, 57, '{"description":"How to step-30.","name":"step-30"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xbf278d7d3777dfa697d5119544a9c366668c07e9df035b89627b18560c016e86', 'UTF-8', 51, 57, '{"description":"How to step-22.","name":"step-22"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xc56e1b65704259399d66e9b2658b010bf71f3768cb11d7144e7580b4b4acec0a', 'UTF-8', 51, 57, '{"description":"How to step-29.","name":"step-29"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xc5d52f39e2cf9d1a8c6d8c80279ff3bbd4f5a5959bec6d4f2d21318027123655', 'UTF-8', 51, 57, '{"description":"How to step-42.","name":"step-42"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xc94b6c80fbf5fb9d37fe752dfd570269d87d039931afbe5e91abadd12d94302c', 'UTF-8', 51, 57, '{"description":"How to step-55.","name":"step-55"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xc9620fbb8a25768bcd435872979fbf1db6fb9624a84e6522119ca258dd2a9cdd', 'UTF-8', 51, 57, '{"description":"How to step-60.","name":"step-60"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xca8cd105f33f388a56bce3aee2093cf81899f1f7bfaf2633742f5a27be8af2c8', 'UTF-8', 51, 57, '{"description":"How to step-13.","name":"step-13"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xccab5ec84447a4f5c0b5a96aaf0555100bee449e033e8d60039e5dfde22beffb', 'UTF-8', 51, 57, '{"description":"How to step-51.","name":"step-51"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xcce4d39fdbb264d3cd152a4c7bfe87c0f5f9b8dfecb273dab046f2f96b75bd79', 'UTF-8', 49, 55, '{"description":"How to step-5.","name":"step-5"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xcfc1cc94729975e97e26814b40fa9e979ca1657ad558baf0bc958d610858c71b', 'UTF-8', 51, 57, '{"description":"How to step-21.","name":"step-21"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xeb6c5f0739b52840a9295bfb6f02ec703e33318e10b4dc119f096f93545cc398', 'UTF-8', 51, 57, '{"description":"How to step-14.","name":"step-14"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xecdd3682ab995b1fed0eba1d889e07dee6b5c20dd375828fce42458d99094579', 'UTF-8', 51, 57, '{"description":"How to step-26.","name":"step-26"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xed1f43ebbe81a67df4c92f6e6288109bb574724d5515e66c209a7e1cf98aded3', 'UTF-8', 51, 57, '{"description":"How to step-40.","name":"step-40"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xedb9726de3e9bb847c6fa34cfd5bff5d2c0505e3ed57b94209d46330743198ba', 'UTF-8', 51, 57, '{"description":"How to step-44.","name":"step-44"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xeddcea45877fc172962d835e8565ea99ec1b8f63360baa4adffa9ac0116f5b9d', 'UTF-8', 51, 57, '{"description":"How to step-23.","name":"step-23"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xf5f492dcb91c0d2b4fa8b9120a0c1d401b21877e7fa4d0825cd6822c1d53bc4d', 'UTF-8', 51, 57, '{"description":"How to step-11.","name":"step-11"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xf87726d9bd65c69c8780fb1b9563f95bb1fbdadc8c468a1355b6408ba1d8c565', 'UTF-8', 51, 57, '{"description":"How to step-18.","name":"step-18"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xfa779cb8fa26c271b050d3dc7208369d3563df0816bdb7e5e6811a0cbf764f73', 'UTF-8', 51, 57, '{"description":"How to step-58.","name":"step-58"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xfe378d49f5e7f692112c77a209261caa522465400b8fc92eab60a1c20a5574ac', 'UTF-8', 51, 57, '{"description":"How to step-28.","name":"step-28"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xff080b8c1762b0df5b844486e7a201dfdaefc752f00287a9c1fb84f2d89e18fb', 'UTF-8', 51, 57, '{"description":"How to step-19.","name":"step-19"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x7f4d8e7f7dad55945f902d6b94ee0cef2a47743ffe8bd41c7c7474623f24acf1', 'UTF-8', 49, 66, '{"description":"How to step-1.","name":"step-1"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x7d9bd78f2f202bf151ef6b85c65c4bc5eb0b42914d4ceb1cd447cb1f73da53a5', 'UTF-8', 49, 52, '{"description":"How to step-1.","name":"step-1"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x4c9cbc93873c086019ad9b82fb0f913f4840bd9bc34fb59097e3d1e590eac4df', 'UTF-8', 47, 60, '{"description":"How to audit.","name":"audit"}');


--
-- Data for Name: revocations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.revocations (workspace_id, kind, target, reason, created_at, created_by) VALUES (2, 'revision', 'b784157cf1fa1105e21ba7f1197a2944028f6a365f4221683bd06e2f49fe6337', 'It is wrong.', '2027-01-01 04:05:40.276937+00', 'admin');
INSERT INTO public.revocations (workspace_id, kind, target, reason, created_at, created_by) VALUES (1, 'name', 'unwritten', 'Reserved.', '2027-01-01 04:05:40.28941+00', 'admin');


--
-- Data for Name: runs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.runs (workspace_id, name, last_number, created_at, arms, earlier_arms, owner) VALUES (3, 'run-01a2cf6ca9a476c1bc6469465a6a18cf', 1, '2027-01-01 04:05:34.764482+00', NULL, NULL, NULL);
INSERT INTO public.runs (workspace_id, name, last_number, created_at, arms, earlier_arms, owner) VALUES (3, 'tree', 2, '2027-01-01 04:05:34.838473+00', NULL, NULL, NULL);
INSERT INTO public.runs (workspace_id, name, last_number, created_at, arms, earlier_arms, owner) VALUES (3, 'run-01a2cf6caa1f75ae97412b3689a1525e', 1, '2027-01-01 04:05:34.880267+00', NULL, NULL, 'cc22009c-c82f-6a5e-e8a0-e1db1c0b91d6');
INSERT INTO public.runs (workspace_id, name, last_number, created_at, arms, earlier_arms, owner) VALUES (3, 'sync-fb6ef0008216', 1, '2027-01-01 04:05:34.887839+00', NULL, NULL, 'cc22009c-c82f-6a5e-e8a0-e1db1c0b91d6');
INSERT INTO public.runs (workspace_id, name, last_number, created_at, arms, earlier_arms, owner) VALUES (3, 'ended', 1, '2027-01-01 04:05:34.91541+00', '{"01a2cf6c-aa32-75cb-8d43-49847d4102b2": {"arm": "control", "share": 0.5, "enrolled": true}}', NULL, NULL);
INSERT INTO public.runs (workspace_id, name, last_number, created_at, arms, earlier_arms, owner) VALUES (3, 'running', 1, '2027-01-01 04:05:37.732418+00', '{"01a2cf6c-b538-7363-9051-5ecd999815f4": {"arm": "control", "share": 0.5, "enrolled": true}}', NULL, NULL);
INSERT INTO public.runs (workspace_id, name, last_number, created_at, arms, earlier_arms, owner) VALUES (3, 'run-01a2cf6cbd2b71a594bed3f3ad3536fb', 1, '2027-01-01 04:05:39.756711+00', NULL, NULL, NULL);
INSERT INTO public.runs (workspace_id, name, last_number, created_at, arms, earlier_arms, owner) VALUES (2, 'r-1', 2, '2027-01-01 04:05:40.212568+00', NULL, NULL, NULL);


--
-- Data for Name: snapshot_skills; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'plan', '\x97bc7cf7c567af6388f9da174bded11193585b5150ac5650d50d06448c8b3f92');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-0', '\x31cdeae433af440aa3e14b2dabb48fdc36e6645802e0e36dd9f9ad80002a1696');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-1', '\x189f3f24e962a11dc4d8c028f2d8359e445e7bd577f80b1a50807c998c7eaeea');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-10', '\x435bdbf69ee739654fb00ff7e1d871f2a491973e3175c1ab756015fc552f3f34');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-11', '\xf5f492dcb91c0d2b4fa8b9120a0c1d401b21877e7fa4d0825cd6822c1d53bc4d');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-12', '\x115b1031240e8c99303b3eb2ba843cc07f4a8d8ba8de786b89cdf341dc9396f4');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-13', '\xca8cd105f33f388a56bce3aee2093cf81899f1f7bfaf2633742f5a27be8af2c8');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-14', '\xeb6c5f0739b52840a9295bfb6f02ec703e33318e10b4dc119f096f93545cc398');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-15', '\xa29478855173a89d4e7539409751699fd53783ca2b63110740ea0ad27cecf318');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-16', '\x61e2e427b1dd7ce6f70d9e0ba9351d7caf557963118df4ac84d382628727ca36');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-17', '\x1560bc150a33f1c3092eb44a4d4c5a269565d16a378f0027e08a93b1cdef3041');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-18', '\xf87726d9bd65c69c8780fb1b9563f95bb1fbdadc8c468a1355b6408ba1d8c565');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-19', '\xff080b8c1762b0df5b844486e7a201dfdaefc752f00287a9c1fb84f2d89e18fb');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-2', '\xb88ff3e590da356b69b3392e86ab747d0e0d44e74aff43fc68cdd07fef5e11af');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-20', '\x567fe42243d82ec656ef4a0ecc00fb643d7fcd572050f847276bda7b6af60e72');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-21', '\xcfc1cc94729975e97e26814b40fa9e979ca1657ad558baf0bc958d610858c71b');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-22', '\xbf278d7d3777dfa697d5119544a9c366668c07e9df035b89627b18560c016e86');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-23', '\xeddcea45877fc172962d835e8565ea99ec1b8f63360baa4adffa9ac0116f5b9d');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-24', '\xa8e28b5ba60c9f3ade5a532bffbf7fb02eb1b0fc1c0f9ea09c4fc66e40c12c73');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-25', '\xae459f77c186d5167cc6a3d6016cd6ec12dbfb5344208c82e46984d73b1fd96d');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-26', '\xecdd3682ab995b1fed0eba1d889e07dee6b5c20dd375828fce42458d99094579');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-27', '\xbd6040a126f6c044b7c82cc4f6295bdc72a22ad85d76e443bf814ccc43490063');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-28', '\xfe378d49f5e7f692112c77a209261caa522465400b8fc92eab60a1c20a5574ac');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-29', '\xc56e1b65704259399d66e9b2658b010bf71f3768cb11d7144e7580b4b4acec0a');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-3', '\x324e328c69ddeccc3c5c11cc835fccf320e63abb581766aadc2e6f17b4a25068');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-30', '\xbf1128946967ffdd2ed8c799b499aca40b80083d1f2c56af38bdf21d1573c6e7');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-31', '\x1741370530dba115ff9adfbc8acbf7a1502190564708039d8648537b82735b5d');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-32', '\xb95f8a46a883a45d4a4f8711d50945d55f8dc342f511672f7d44724433da7f83');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-33', '\x44571abdbc30c54637ca1009914afb86560a2e7ce5412fb96cb47cca03b897c7');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-34', '\x00edd1e68f9b7c232027db2881d52e9d2496dd4293ecaa3ec61e93d111ef2b00');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-35', '\x0b82861905977e9e036902982a7a413a16cacaabf64a54bf28e2f7e72256970f');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-36', '\x2f2db8d609b797de368c7e28bec2224dbc8c8d168815156564c1a57eeba7c5c9');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-37', '\xa5cba9393303457665e68711c8e542bc6a959d788e6299b1ae28e34d7eab38c1');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-38', '\x484914b3df510789072bee64b64bdc55acf88f3b348953143c6d5b6a1f55adaf');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-39', '\x349af75962342a90980ec6bc52ad42128159ffa2c3cea0e0007fe37b463236f5');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-4', '\x4ebff005994730583d1dfcf1b5b65a80d477d988dff8ab9361daea0d7b0fc866');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-40', '\xed1f43ebbe81a67df4c92f6e6288109bb574724d5515e66c209a7e1cf98aded3');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-41', '\x71497df287a914ad49fa14083539fc8e736ca52c1fbba55b3d9630fcf9fb1477');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-42', '\xc5d52f39e2cf9d1a8c6d8c80279ff3bbd4f5a5959bec6d4f2d21318027123655');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-43', '\x85635ce54a405494a9018266f92cc16931e9aabc151eb59cd499e6199c9035d9');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-44', '\xedb9726de3e9bb847c6fa34cfd5bff5d2c0505e3ed57b94209d46330743198ba');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-45', '\x955da81b5c0b99bbae2c1a70e624f37c73182e2ee32cfa913ee8fe75153a6da9');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-46', '\x040ac68006ba1f7f623a9047abe09ecae2e3ac80c50dcb1dc59028846b935097');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-47', '\x471d2cab9f53c6b33075e751dba62d7c17e407bc611dd9c89b019c81e96cbeaf');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-48', '\x62ced717a1f9a3a9cb846a74f223e5cf912883e847b6054739f59a7186fb2793');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-49', '\xaa4c88e8d4fc5e9175f107ded9b278d426156cd3615fb4cb144193991d13c94b');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-5', '\xcce4d39fdbb264d3cd152a4c7bfe87c0f5f9b8dfecb273dab046f2f96b75bd79');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-50', '\x33ecd6b9522921fa7bcef4582c5950ad0865d8d808b3305b7756f634bc9e4ea2');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-51', '\xccab5ec84447a4f5c0b5a96aaf0555100bee449e033e8d60039e5dfde22beffb');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-52', '\x15c4a6d0c5f578f4c64b1f713f4036b65c65b7915eac24fcca58c8b267a95398');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-53', '\x13d878c8e41e6b84e71d30ea3ba53921137dee653d190d377996cad997cd6b7b');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-54', '\x135c8b07bfb686b6660501753bd234885024325f869ee96a66df8cfd066c3937');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-55', '\xc94b6c80fbf5fb9d37fe752dfd570269d87d039931afbe5e91abadd12d94302c');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-56', '\x39bf5c7aebdbf52a6998ce471c0e24cefefaabe5317b42106f3fa85c867fc33b');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-57', '\x86fd308ec6aaaa8b1426da00fcac5277795f0c21b0dfa4dcbcef7b1cfe14711a');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-58', '\xfa779cb8fa26c271b050d3dc7208369d3563df0816bdb7e5e6811a0cbf764f73');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-59', '\x27dd3281b5ab026de64c8f392ea40ccf5864fb04d72d66554ecbb96e2cbf1f6f');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-6', '\x4b5b6ea0802d9f0d61f52ca8b6f33c68b15626fe30a1b1a5656a5097b714deeb');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-60', '\xc9620fbb8a25768bcd435872979fbf1db6fb9624a84e6522119ca258dd2a9cdd');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-61', '\x2fa99fd132a2d058ff09142e343e195e79871235207633e7f5102d1f31b6caae');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-62', '\x8e5f74fd90d3898ec5bc3cee2dd89b03ed475c7dd78e2746a90a5cda1c9b7897');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-63', '\x805e926ea8c81cf1def7cfe3fc99cf9fcb272d90d55fb9d2c010a9c7dffd2247');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-7', '\x2773757136cdfa0184dcd118497c376683dcc03658f79fd160f032a908229630');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-8', '\x38efe02373dd635e7b5a33b38a0ddee7ebdf1e6d5ef261389327def7ee3fb197');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', 'step-9', '\x3d8cb7e90ac088760df10fa4e0242597d5e96322b4ac1a6df6115ee184805714');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\x6b5d48e51171830e63bacbc1d473aff94d61e6aa342749c2b308d37314334dbe', 'step-1', '\x7f4d8e7f7dad55945f902d6b94ee0cef2a47743ffe8bd41c7c7474623f24acf1');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\x41055006719be4835006e64d642a31d664cd0cf50767782063de0f3eb54abb42', 'step-1', '\x7f4d8e7f7dad55945f902d6b94ee0cef2a47743ffe8bd41c7c7474623f24acf1');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\x4bb2672cf21bc404512583dea8e12863fbeee125d5fb34b5a6dbb2d942c10904', 'plan', '\x97bc7cf7c567af6388f9da174bded11193585b5150ac5650d50d06448c8b3f92');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\x4bb2672cf21bc404512583dea8e12863fbeee125d5fb34b5a6dbb2d942c10904', 'step-1', '\x7f4d8e7f7dad55945f902d6b94ee0cef2a47743ffe8bd41c7c7474623f24acf1');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xa6b6f5ec6aa6762f51bb583736e8f6feff01bfc4603025c8c98b8ff28bcae1f5', 'plan', '\x97bc7cf7c567af6388f9da174bded11193585b5150ac5650d50d06448c8b3f92');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xa6b6f5ec6aa6762f51bb583736e8f6feff01bfc4603025c8c98b8ff28bcae1f5', 'step-1', '\x7f4d8e7f7dad55945f902d6b94ee0cef2a47743ffe8bd41c7c7474623f24acf1');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\x7838d83a091237c9339b95aa5a58a727cb934d3e28361c3295ae1de4f440e65f', 'labels', '\x978ce276aca093c09e1bb7a32cc6b5905b13c8c4e2e3ff5c505dd11a96dab280');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\x7838d83a091237c9339b95aa5a58a727cb934d3e28361c3295ae1de4f440e65f', 'manual', '\x22d46c5bb307aa39b9a8a78636df4385ec8c5f127549ab8117b6c6abfe1facaf');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\x7838d83a091237c9339b95aa5a58a727cb934d3e28361c3295ae1de4f440e65f', 'retired', '\xb784157cf1fa1105e21ba7f1197a2944028f6a365f4221683bd06e2f49fe6337');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\x7838d83a091237c9339b95aa5a58a727cb934d3e28361c3295ae1de4f440e65f', 'triage', '\xa05021838e49d845bb8c1d4152c1029ee442d5e50f1b6c16b660571f60234361');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\x7838d83a091237c9339b95aa5a58a727cb934d3e28361c3295ae1de4f440e65f', 'wide', '\x1448d124867af77abb7dc22e353be7ade455ba12d5767ae68c9a2a886dda1b6d');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\x7838d83a091237c9339b95aa5a58a727cb934d3e28361c3295ae1de4f440e65f', 'han', '\xf43cccbb28f0e915027d086ed904530c1ab123919872ae3e82874c44e87f9da6');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xb377fc030ffd490bbb0167be0b7eac2159ab9982812036283a1c72e067058a0d', 'labels', '\x978ce276aca093c09e1bb7a32cc6b5905b13c8c4e2e3ff5c505dd11a96dab280');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xb377fc030ffd490bbb0167be0b7eac2159ab9982812036283a1c72e067058a0d', 'triage', '\xa05021838e49d845bb8c1d4152c1029ee442d5e50f1b6c16b660571f60234361');


--
-- Data for Name: snapshots; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.snapshots (digest, canonical, base, hidden) VALUES ('\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', '\x7b226f6e44656d616e64223a5b5d2c22736b696c6c73223a5b7b226465736372697074696f6e223a22486f7720746f20706c616e2e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22706c616e222c2272656c617469766542756e646c65223a22706c616e2e736b696c6c222c227265766973696f6e223a2239376263376366376335363761663633383866396461313734626465643131313933353835623531353061633536353064353064303634343863386233663932227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d302e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d30222c2272656c617469766542756e646c65223a22737465702d302e736b696c6c222c227265766973696f6e223a2233316364656165343333616634343061613365313462326461626234386664633336653636343538303265306533366464396639616438303030326131363936227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d312e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d31222c2272656c617469766542756e646c65223a22737465702d312e736b696c6c222c227265766973696f6e223a2231383966336632346539363261313164633464386330323866326438333539653434356537626435373766383062316135303830376339393863376561656561227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d31302e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3130222c2272656c617469766542756e646c65223a22737465702d31302e736b696c6c222c227265766973696f6e223a2234333562646266363965653733393635346662303066663765316438373166326134393139373365333137356331616237353630313566633535326633663334227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d31312e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3131222c2272656c617469766542756e646c65223a22737465702d31312e736b696c6c222c227265766973696f6e223a2266356634393264636239316330643262346661386239313230613063316434303162323138373765376661346430383235636436383232633164353362633464227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d31322e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3132222c2272656c617469766542756e646c65223a22737465702d31322e736b696c6c222c227265766973696f6e223a2231313562313033313234306538633939333033623365623262613834336363303766346138643862613864653738366238396364663334316463393339366634227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d31332e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3133222c2272656c617469766542756e646c65223a22737465702d31332e736b696c6c222c227265766973696f6e223a2263613863643130356633336633383861353662636533616565323039336366383138393966316637626661663236333337343266356132376265386166326338227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d31342e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3134222c2272656c617469766542756e646c65223a22737465702d31342e736b696c6c222c227265766973696f6e223a2265623663356630373339623532383430613932393562666236663032656337303365333333313865313062346463313139663039366639333534356363333938227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d31352e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3135222c2272656c617469766542756e646c65223a22737465702d31352e736b696c6c222c227265766973696f6e223a2261323934373838353531373361383964346537353339343039373531363939666435333738336361326236333131303734306561306164323763656366333138227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d31362e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3136222c2272656c617469766542756e646c65223a22737465702d31362e736b696c6c222c227265766973696f6e223a2236316532653432376231646437636536663730643965306261393335316437636166353537393633313138646634616338346433383236323837323763613336227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d31372e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3137222c2272656c617469766542756e646c65223a22737465702d31372e736b696c6c222c227265766973696f6e223a2231353630626331353061333366316333303932656234346134643463356132363935363564313661333738663030323765303861393362316364656633303431227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d31382e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3138222c2272656c617469766542756e646c65223a22737465702d31382e736b696c6c222c227265766973696f6e223a2266383737323664396264363563363963383738306662316239353633663935626231666264616463386334363861313335356236343038626131643863353635227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d31392e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3139222c2272656c617469766542756e646c65223a22737465702d31392e736b696c6c222c227265766973696f6e223a2266663038306238633137363262306466356238343434383665376132303164666461656663373532663030323837613963316662383466326438396531386662227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d322e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d32222c2272656c617469766542756e646c65223a22737465702d322e736b696c6c222c227265766973696f6e223a2262383866663365353930646133353662363962333339326538366162373437643065306434346537346166663433666336386364643037666566356531316166227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d32302e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3230222c2272656c617469766542756e646c65223a22737465702d32302e736b696c6c222c227265766973696f6e223a2235363766653432323433643832656336353665663461306563633030666236343364376663643537323035306638343732373662646137623661663630653732227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d32312e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3231222c2272656c617469766542756e646c65223a22737465702d32312e736b696c6c222c227265766973696f6e223a2263666331636339343732393937356539376532363831346234306661396539373963613136353761643535386261663062633935386436313038353863373162227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d32322e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3232222c2272656c617469766542756e646c65223a22737465702d32322e736b696c6c222c227265766973696f6e223a2262663237386437643337373764666136393764353131393534346139633336363636386330376539646630333562383936323762313835363063303136653836227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d32332e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3233222c2272656c617469766542756e646c65223a22737465702d32332e736b696c6c222c227265766973696f6e223a2265646463656134353837376663313732393632643833356538353635656139396563316238663633333630626161346164666661396163303131366635623964227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d32342e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3234222c2272656c617469766542756e646c65223a22737465702d32342e736b696c6c222c227265766973696f6e223a2261386532386235626136306339663361646535613533326266666266376662303265623162306663316330663965613039633466633636653430633132633733227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d32352e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3235222c2272656c617469766542756e646c65223a22737465702d32352e736b696c6c222c227265766973696f6e223a2261653435396637376331383664353136376363366133643630313663643665633132646266623533343432303863383265343639383464373362316664393664227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d32362e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3236222c2272656c617469766542756e646c65223a22737465702d32362e736b696c6c222c227265766973696f6e223a2265636464333638326162393935623166656430656261316438383965303764656536623563323064643337353832386663653432343538643939303934353739227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d32372e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3237222c2272656c617469766542756e646c65223a22737465702d32372e736b696c6c222c227265766973696f6e223a2262643630343061313236663663303434623763383263633466363239356264633732613232616438356437366534343362663831346363633433343930303633227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d32382e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3238222c2272656c617469766542756e646c65223a22737465702d32382e736b696c6c222c227265766973696f6e223a2266653337386434396635653766363932313132633737613230393236316361613532323436353430306238666339326561623630613163323061353537346163227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d32392e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3239222c2272656c617469766542756e646c65223a22737465702d32392e736b696c6c222c227265766973696f6e223a2263353665316236353730343235393339396436366539623236353862303130626637316633373638636231316437313434653735383062346234616365633061227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d332e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d33222c2272656c617469766542756e646c65223a22737465702d332e736b696c6c222c227265766973696f6e223a2233323465333238633639646465636363336335633131636338333566636366333230653633616262353831373636616164633265366631376234613235303638227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d33302e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3330222c2272656c617469766542756e646c65223a22737465702d33302e736b696c6c222c227265766973696f6e223a2262663131323839343639363766666464326564386337393962343939616361343062383030383364316632633536616633386264663231643135373363366537227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d33312e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3331222c2272656c617469766542756e646c65223a22737465702d33312e736b696c6c222c227265766973696f6e223a2231373431333730353330646261313135666639616466626338616362663761313530323139303536343730383033396438363438353337623832373335623564227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d33322e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3332222c2272656c617469766542756e646c65223a22737465702d33322e736b696c6c222c227265766973696f6e223a2262393566386134366138383361343564346134663837313164353039343564353566386463333432663531313637326637643434373234343333646137663833227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d33332e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3333222c2272656c617469766542756e646c65223a22737465702d33332e736b696c6c222c227265766973696f6e223a2234343537316162646263333063353436333763613130303939313461666238363536306132653763653534313266623936636234376363613033623839376337227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d33342e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3334222c2272656c617469766542756e646c65223a22737465702d33342e736b696c6c222c227265766973696f6e223a2230306564643165363866396237633233323032376462323838316435326539643234393664643432393365636161336563363165393364313131656632623030227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d33352e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3335222c2272656c617469766542756e646c65223a22737465702d33352e736b696c6c222c227265766973696f6e223a2230623832383631393035393737653965303336393032393832613761343133613136636163616162663634613534626632386532663765373232353639373066227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d33362e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3336222c2272656c617469766542756e646c65223a22737465702d33362e736b696c6c222c227265766973696f6e223a2232663264623864363039623739376465333638633765323862656332323234646263386338643136383831353135363536346331613537656562613763356339227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d33372e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3337222c2272656c617469766542756e646c65223a22737465702d33372e736b696c6c222c227265766973696f6e223a2261356362613933393333303334353736363565363837313163386535343262633661393539643738386536323939623161653238653334643765616233386331227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d33382e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3338222c2272656c617469766542756e646c65223a22737465702d33382e736b696c6c222c227265766973696f6e223a2234383439313462336466353130373839303732626565363462363462646335356163663838663362333438393533313433633664356236613166353561646166227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d33392e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3339222c2272656c617469766542756e646c65223a22737465702d33392e736b696c6c222c227265766973696f6e223a2233343961663735393632333432613930393830656336626335326164343231323831353966666132633363656130653030303766653337623436333233366635227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d342e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d34222c2272656c617469766542756e646c65223a22737465702d342e736b696c6c222c227265766973696f6e223a2234656266663030353939343733303538336431646663663162356236356138306434373764393838646666386162393336316461656130643762306663383636227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d34302e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3430222c2272656c617469766542756e646c65223a22737465702d34302e736b696c6c222c227265766973696f6e223a2265643166343365626265383161363764663463393266366536323838313039626235373437323464353531356536366332303961376531636639386164656433227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d34312e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3431222c2272656c617469766542756e646c65223a22737465702d34312e736b696c6c222c227265766973696f6e223a2237313439376466323837613931346164343966613134303833353339666338653733366361353263316662626135356233643936333066636639666231343737227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d34322e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3432222c2272656c617469766542756e646c65223a22737465702d34322e736b696c6c222c227265766973696f6e223a2263356435326633396532636639643161386336643863383032373966663362626434663561353935396265633664346632643231333138303237313233363535227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d34332e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3433222c2272656c617469766542756e646c65223a22737465702d34332e736b696c6c222c227265766973696f6e223a2238353633356365353461343035343934613930313832363666393263633136393331653961616263313531656235396364343939653631393963393033356439227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d34342e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3434222c2272656c617469766542756e646c65223a22737465702d34342e736b696c6c222c227265766973696f6e223a2265646239373236646533653962623834376336666133346366643562666635643263303530356533656435376239343230396434363333303734333139386261227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d34352e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3435222c2272656c617469766542756e646c65223a22737465702d34352e736b696c6c222c227265766973696f6e223a2239353564613831623563306239396262616532633161373065363234663337633733313832653265653332636661393133656538666537353135336136646139227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d34362e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3436222c2272656c617469766542756e646c65223a22737465702d34362e736b696c6c222c227265766973696f6e223a2230343061633638303036626131663766363233613930343761626530396563616532653361633830633530646362316463353930323838343662393335303937227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d34372e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3437222c2272656c617469766542756e646c65223a22737465702d34372e736b696c6c222c227265766973696f6e223a2234373164326361623966353363366233333037356537353164626136326437633137653430376263363131646439633839623031396338316539366362656166227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d34382e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3438222c2272656c617469766542756e646c65223a22737465702d34382e736b696c6c222c227265766973696f6e223a2236326365643731376131663961336139636238343661373466323233653563663931323838336538343762363035343733396635396137313836666232373933227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d34392e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3439222c2272656c617469766542756e646c65223a22737465702d34392e736b696c6c222c227265766973696f6e223a2261613463383865386434666335653931373566313037646564396232373864343236313536636433363135666234636231343431393339393164313363393462227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d352e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d35222c2272656c617469766542756e646c65223a22737465702d352e736b696c6c222c227265766973696f6e223a2263636534643339666462623236346433636431353261346337626665383763306635663962386466656362323733646162303436663266393662373562643739227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d35302e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3530222c2272656c617469766542756e646c65223a22737465702d35302e736b696c6c222c227265766973696f6e223a2233336563643662393532323932316661376263656634353832633539353061643038363564386438303862333330356237373536663633346263396534656132227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d35312e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3531222c2272656c617469766542756e646c65223a22737465702d35312e736b696c6c222c227265766973696f6e223a2263636162356563383434343761346635633062356139366161663035353531303062656534343965303333653864363030333965356466646532326265666662227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d35322e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3532222c2272656c617469766542756e646c65223a22737465702d35322e736b696c6c222c227265766973696f6e223a2231356334613664306335663537386634633634623166373133663430333662363563363562373931356561633234666363613538633862323637613935333938227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d35332e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3533222c2272656c617469766542756e646c65223a22737465702d35332e736b696c6c222c227265766973696f6e223a2231336438373863386534316536623834653731643330656133626135333932313133376465653635336431393064333737393936636164393937636436623762227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d35342e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3534222c2272656c617469766542756e646c65223a22737465702d35342e736b696c6c222c227265766973696f6e223a2231333563386230376266623638366236363630353031373533626432333438383530323433323566383639656539366136366466386366643036366333393337227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d35352e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3535222c2272656c617469766542756e646c65223a22737465702d35352e736b696c6c222c227265766973696f6e223a2263393462366338306662663566623964333766653735326466643537303236396438376430333939333161666265356539316162616464313264393433303263227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d35362e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3536222c2272656c617469766542756e646c65223a22737465702d35362e736b696c6c222c227265766973696f6e223a2233396266356337616562646266353261363939386365343731633065323463656665666161626535333137623432313036663366613835633836376663333362227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d35372e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3537222c2272656c617469766542756e646c65223a22737465702d35372e736b696c6c222c227265766973696f6e223a2238366664333038656336616161613862313432366461303066636163353237373739356630633231623064666134646362636566376231636665313437313161227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d35382e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3538222c2272656c617469766542756e646c65223a22737465702d35382e736b696c6c222c227265766973696f6e223a2266613737396362386661323663323731623035306433646337323038333639643335363364663038313662646237653565363831316130636266373634663733227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d35392e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3539222c2272656c617469766542756e646c65223a22737465702d35392e736b696c6c222c227265766973696f6e223a2232376464333238316235616230323664653634633866333932656134306363663538363466623034643732643636353534656362623936653263626631663666227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d362e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d36222c2272656c617469766542756e646c65223a22737465702d362e736b696c6c222c227265766973696f6e223a2234623562366561303830326439663064363166353263613862366633336336386231353632366665333061316231613536353661353039376237313464656562227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d36302e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3630222c2272656c617469766542756e646c65223a22737465702d36302e736b696c6c222c227265766973696f6e223a2263393632306662623861323537363862636434333538373239373966626631646236666239363234613834653635323231313963613235386464326139636464227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d36312e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3631222c2272656c617469766542756e646c65223a22737465702d36312e736b696c6c222c227265766973696f6e223a2232666139396664313332613264303538666630393134326533343365313935653739383731323335323037363333653766353130326431663331623663616165227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d36322e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3632222c2272656c617469766542756e646c65223a22737465702d36322e736b696c6c222c227265766973696f6e223a2238653566373466643930643338393865633562633363656532646438396230336564343735633764643738653237343661393061356364613163396237383937227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d36332e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d3633222c2272656c617469766542756e646c65223a22737465702d36332e736b696c6c222c227265766973696f6e223a2238303565393236656138633831636631646566376366653366633939636639666362323732643930643535666239643263303130613963376466666432323437227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d372e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d37222c2272656c617469766542756e646c65223a22737465702d372e736b696c6c222c227265766973696f6e223a2232373733373537313336636466613031383464636431313834393763333736363833646363303336353866373966643136306630333261393038323239363330227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d382e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d38222c2272656c617469766542756e646c65223a22737465702d382e736b696c6c222c227265766973696f6e223a2233386566653032333733646436333565376235613333623338613064646565376562646631653664356566323631333839333237646566376565336662313937227d2c7b226465736372697074696f6e223a22486f7720746f20737465702d392e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d39222c2272656c617469766542756e646c65223a22737465702d392e736b696c6c222c227265766973696f6e223a2233643863623765393061633038383736306466313066613465303234323539376435653936333232623461633161366466363131356565313834383035373134227d5d7d', NULL, NULL);
INSERT INTO public.snapshots (digest, canonical, base, hidden) VALUES ('\x6b5d48e51171830e63bacbc1d473aff94d61e6aa342749c2b308d37314334dbe', '\x28b52ffd601037f5010002840b0ec0b70122dbeabba424922dfc5f5ce1679d8b19757dbe502c247f51bb36cf0399ad3270409d5a4468e83b09f60e0200c05b9dc0958f2d13b8aa41', '\xd04840c7f414f527551e13df0d1e8f13fb0dbe87ab3d5a915e87bc6462c852a3', '{step-1}');
INSERT INTO public.snapshots (digest, canonical, base, hidden) VALUES ('\x41055006719be4835006e64d642a31d664cd0cf50767782063de0f3eb54abb42', '\x7b226f6e44656d616e64223a5b5d2c22736b696c6c73223a5b7b226465736372697074696f6e223a22486f7720746f20737465702d312e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d31222c2272656c617469766542756e646c65223a22737465702d312e736b696c6c222c227265766973696f6e223a2237663464386537663764616435353934356639303264366239346565306365663261343737343366666538626434316337633734373436323366323461636631227d5d7d', NULL, NULL);
INSERT INTO public.snapshots (digest, canonical, base, hidden) VALUES ('\x4bb2672cf21bc404512583dea8e12863fbeee125d5fb34b5a6dbb2d942c10904', '\x7b226f6e44656d616e64223a5b7b226465736372697074696f6e223a22486f7720746f20737465702d312e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22737465702d31222c2272656c617469766542756e646c65223a22737465702d312e736b696c6c222c227265766973696f6e223a2237663464386537663764616435353934356639303264366239346565306365663261343737343366666538626434316337633734373436323366323461636631227d5d2c22736b696c6c73223a5b7b226465736372697074696f6e223a22486f7720746f20706c616e2e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22706c616e222c2272656c617469766542756e646c65223a22706c616e2e736b696c6c222c227265766973696f6e223a2239376263376366376335363761663633383866396461313734626465643131313933353835623531353061633536353064353064303634343863386233663932227d5d7d', NULL, NULL);
INSERT INTO public.snapshots (digest, canonical, base, hidden) VALUES ('\xa6b6f5ec6aa6762f51bb583736e8f6feff01bfc4603025c8c98b8ff28bcae1f5', '\x7b226f6e44656d616e64223a5b7b226465736372697074696f6e223a22486f7720746f20737465702d312e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a747275657d2c226e616d65223a22737465702d31222c2272656c617469766542756e646c65223a22737465702d312e736b696c6c222c227265766973696f6e223a2237663464386537663764616435353934356639303264366239346565306365663261343737343366666538626434316337633734373436323366323461636631227d5d2c22736b696c6c73223a5b7b226465736372697074696f6e223a22486f7720746f20706c616e2e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a747275657d2c226e616d65223a22706c616e222c2272656c617469766542756e646c65223a22706c616e2e736b696c6c222c227265766973696f6e223a2239376263376366376335363761663633383866396461313734626465643131313933353835623531353061633536353064353064303634343863386233663932227d5d7d', NULL, NULL);
INSERT INTO public.snapshots (digest, canonical, base, hidden) VALUES ('\x7838d83a091237c9339b95aa5a58a727cb934d3e28361c3295ae1de4f440e65f', '\x7b226f6e44656d616e64223a5b7b226465736372697074696f6e223a22e5aea1e69fa5e695b0e68daee5ba93222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a747275657d2c226e616d65223a2268616e222c2272656c617469766542756e646c65223a2268616e2e736b696c6c222c227265766973696f6e223a2266343363636362623238663065393135303237643038366564393034353330633161623132333931393837326165336538323837346334346538376639646136227d5d2c22736b696c6c73223a5b7b226465736372697074696f6e223a2243686f6f7365206c6162656c7320666f722061207265706f72742e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a747275657d2c226e616d65223a226c6162656c73222c2272656c617469766542756e646c65223a226c6162656c732e736b696c6c222c227265766973696f6e223a2239373863653237366163613039336330396531626237613332636336623539303562313363386334653265336666356335303564643131613936646162323830227d2c7b226465736372697074696f6e223a2243757420612072656c656173653a206f6e6c79207768656e2061736b65642e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a66616c73652c2275736572496e766f6361626c65223a747275657d2c226e616d65223a226d616e75616c222c2272656c617469766542756e646c65223a226d616e75616c2e736b696c6c222c227265766973696f6e223a2232326434366335626233303761613339623961386137383633366466343338356563386335663132373534396162383131376236633661626665316661636166227d2c7b226465736372697074696f6e223a224465706c6f792062792068616e642e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a747275657d2c226e616d65223a2272657469726564222c2272656c617469766542756e646c65223a22726574697265642e736b696c6c222c227265766973696f6e223a2262373834313537636631666131313035653231626137663131393761323934343032386636613336356634323231363833626430366532663439666536333337227d2c7b226465736372697074696f6e223a22536f7274206e6577207265706f72747320627920686f77206d756368207468657920687572742c202620736179203c7768793e2e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a747275657d2c226e616d65223a22747269616765222c2272656c617469766542756e646c65223a227472696167652e736b696c6c222c227265766973696f6e223a2261303530323138333865343964383435626238633164343135326331303239656534343264356535306631623663313662363630353731663630323334333631227d2c7b226465736372697074696f6e223a22e5aea1e69fa5e695b0e68daee5ba93222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a747275657d2c226e616d65223a2277696465222c2272656c617469766542756e646c65223a22776964652e736b696c6c222c227265766973696f6e223a2231343438643132343836376166373761626237646332326533353362653761646534353562613132643537363761653638633961326138383664646131623664227d5d7d', NULL, NULL);
INSERT INTO public.snapshots (digest, canonical, base, hidden) VALUES ('\xb377fc030ffd490bbb0167be0b7eac2159ab9982812036283a1c72e067058a0d', '\x7b226f6e44656d616e64223a5b5d2c22736b696c6c73223a5b7b226465736372697074696f6e223a2243686f6f7365206c6162656c7320666f722061207265706f72742e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a226c6162656c73222c2272656c617469766542756e646c65223a226c6162656c732e736b696c6c222c227265766973696f6e223a2239373863653237366163613039336330396531626237613332636336623539303562313363386334653265336666356335303564643131613936646162323830227d2c7b226465736372697074696f6e223a22536f7274206e6577207265706f72747320627920686f77206d756368207468657920687572742c202620736179203c7768793e2e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22747269616765222c2272656c617469766542756e646c65223a227472696167652e736b696c6c222c227265766973696f6e223a2261303530323138333865343964383435626238633164343135326331303239656534343264356535306631623663313662363630353731663630323334333631227d5d7d', NULL, NULL);


--
-- Data for Name: sources; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.sources (pack_id, definition, advertised, commit, commit_seen_at, version_id, is_rewritten, last_sync_at, last_success_at, failure) VALUES ('01a2cf6c-b565-72e6-9148-a3b85ac6a4d3', '{"url":"file:///srv/upstream.git","intervalSeconds":86400}', '\x81dcdc2a0c7f3261fe94483c7c24561dbb3c756bd9b1defb5d45df012b87a223', '5057005c305ecdd825cca9a7d38e741a078f74a4', '2027-01-01 04:05:37.844979+00', '01a2cf6c-b5b2-7079-9ccc-77c5d72232f8', false, '2027-01-01 04:05:38.753696+00', '2027-01-01 04:05:38.753696+00', NULL);


--
-- Data for Name: status_changes; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.status_changes (delegation_id, "position", status, reason, at, actor, by_worker) OVERRIDING SYSTEM VALUE VALUES ('01a2cf6c-aa2b-7518-abc4-3f05cc6e904c', 1, 'active', NULL, '2027-01-01 04:05:34.894157+00', 'member', false);
INSERT INTO public.status_changes (delegation_id, "position", status, reason, at, actor, by_worker) OVERRIDING SYSTEM VALUE VALUES ('01a2cf6c-aa3d-757d-930d-f1dc1c979c54', 2, 'completed', NULL, '2027-01-01 04:05:34.920761+00', 'admin', false);
INSERT INTO public.status_changes (delegation_id, "position", status, reason, at, actor, by_worker) OVERRIDING SYSTEM VALUE VALUES ('01a2cf6c-b544-73c9-b457-f3f6638194ba', 3, 'completed', NULL, '2027-01-01 04:05:37.735412+00', 'admin', false);
INSERT INTO public.status_changes (delegation_id, "position", status, reason, at, actor, by_worker) OVERRIDING SYSTEM VALUE VALUES ('01a2cf6c-beef-7455-b218-1c51dede5fa7', 4, 'active', 'Two
lines.', '2027-01-01 04:05:40.227176+00', 'admin', false);
INSERT INTO public.status_changes (delegation_id, "position", status, reason, at, actor, by_worker) OVERRIDING SYSTEM VALUE VALUES ('01a2cf6c-beef-7455-b218-1c5250e91153', 5, 'completed', NULL, '2027-01-01 04:05:40.270546+00', 'admin', false);


--
-- Data for Name: tallies; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at, overflow) VALUES ('01a2cf6c-a9f0-73de-a609-4b0d23682acf', 'served', 'plan', 1, 0, 0, 0, 1, 0, '2027-01-01 04:05:34.85113+00', 0);
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at, overflow) VALUES ('01a2cf6c-a9f0-73de-a609-4b0d23682acf', 'events', 'host-only', 1, 0, 0, 0, 1, 0, '2027-01-01 04:05:34.865636+00', 0);
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at, overflow) VALUES ('01a2cf6c-beef-7455-b218-1c51dede5fa7', 'served', 'absent', 0, 1, 0, 0, 1, 1, NULL, 0);
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at, overflow) VALUES ('01a2cf6c-beef-7455-b218-1c51dede5fa7', 'served', 'triage', 1, 0, 1, 0, 1, 0, '2027-01-01 04:05:40.235052+00', 0);
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at, overflow) VALUES ('01a2cf6c-beef-7455-b218-1c51dede5fa7', 'events', 'wide', 1, 0, 0, 0, 1, 0, '2027-01-01 04:05:40.253104+00', 0);
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at, overflow) VALUES ('01a2cf6c-beef-7455-b218-1c51dede5fa7', 'log', 'triage', 1, 0, 0, 0, 1, 0, '2026-09-21 14:13:20+00', 0);
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at, overflow) VALUES ('01a2cf6c-beef-7455-b218-1c5250e91153', 'served', 'han', 0, 0, 0, 1, 0, 0, NULL, 0);
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at, overflow) VALUES ('01a2cf6c-beef-7455-b218-1c5250e91153', 'served', 'labels', 0, 0, 0, 1, 0, 0, NULL, 0);
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at, overflow) VALUES ('01a2cf6c-beef-7455-b218-1c5250e91153', 'served', 'manual', 0, 0, 0, 1, 0, 0, NULL, 0);
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at, overflow) VALUES ('01a2cf6c-beef-7455-b218-1c5250e91153', 'served', 'retired', 0, 0, 0, 1, 0, 0, NULL, 0);
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at, overflow) VALUES ('01a2cf6c-beef-7455-b218-1c5250e91153', 'served', 'triage', 0, 0, 0, 1, 0, 0, NULL, 0);
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at, overflow) VALUES ('01a2cf6c-beef-7455-b218-1c5250e91153', 'served', 'wide', 0, 0, 0, 1, 0, 0, NULL, 0);


--
-- Data for Name: tokens; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tokens (id, workspace_id, name, role, secret_hash, created_at, expires_at) VALUES ('01a2cf6c-a3ff-769a-80ad-5853a87b5aba', 1, 'admin', 'admin', '\x37452474c80f5e5b54d67e178fca1b97f34d35a7e1534834f900cd8c17fc985d', '2027-01-01 04:05:33.312597+00', NULL);
INSERT INTO public.tokens (id, workspace_id, name, role, secret_hash, created_at, expires_at) VALUES ('01a2cf6c-a403-7763-ace7-e4c41e9a975f', 2, 'orchestrator', 'orchestrator', '\x152d7a7ba4e625f54862b37eaab40544e343f6097a79b2381a448eaa5778b1b3', '2027-01-01 04:05:33.315774+00', NULL);
INSERT INTO public.tokens (id, workspace_id, name, role, secret_hash, created_at, expires_at) VALUES ('01a2cf6c-a9e9-72eb-82fc-ba5082de022f', 3, 'member', 'member', '\xa586e24f607e18be801a2fe2262f29dccc22009cc82f6a5ee8a0e1db1c0b91d6', '2027-01-01 04:05:34.826105+00', NULL);
INSERT INTO public.tokens (id, workspace_id, name, role, secret_hash, created_at, expires_at) VALUES ('01a2cf6c-a9ec-751c-8113-8d7191eef6d2', 3, 'reader', 'reader', '\xce7a0298e792201498e82c590271433d8ac86abc9f382a42a98672871fed81a3', '2027-01-01 04:05:34.828835+00', NULL);


--
-- Data for Name: told_leaks; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.told_leaks (delegation_id) VALUES ('01a2cf6c-a9f0-73de-a609-4b0d23682acf');


--
-- Data for Name: usage_marks; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.usage_marks (workspace_id, day) VALUES (3, '2025-10-09');


--
-- Data for Name: usage_progress; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.usage_progress (singleton, last_id) VALUES (true, '0199c82c-c000-71a5-94be-d3f404de1720');


--
-- Data for Name: usage_totals; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.usage_totals (workspace_id, facet, is_month, first_day, facts) VALUES (3, 'skills', false, '2025-10-09', '{"(\"\\\\xd0dea0f3d1c230bac763fa13a040f0b9db5a60ef03de59207ab4d8a6fa4ec92c\",,,,,,,,1,0,0,0,0,0,0,0,0,0,0,)"}');
INSERT INTO public.usage_totals (workspace_id, facet, is_month, first_day, facts) VALUES (3, 'packs', false, '2025-10-09', '{"(,,,large,,,,,1,1859,0,0,0,1,0,0,0,0,0,)"}');
INSERT INTO public.usage_totals (workspace_id, facet, is_month, first_day, facts) VALUES (3, 'versions', false, '2025-10-09', '{"(,,,large,2,,,,1,1859,0,0,0,1,0,0,0,0,0,)"}');
INSERT INTO public.usage_totals (workspace_id, facet, is_month, first_day, facts) VALUES (3, 'agents', false, '2025-10-09', '{"(,,,,,analyst,,,1,1859,0,0,0,1,0,0,0,0,0,)"}');
INSERT INTO public.usage_totals (workspace_id, facet, is_month, first_day, facts) VALUES (3, 'people', false, '2025-10-09', '{"(,,,,,,,,1,1859,0,0,0,1,0,0,0,0,0,)"}');
INSERT INTO public.usage_totals (workspace_id, facet, is_month, first_day, facts) VALUES (0, 'skills', false, '2025-10-09', '{"(\"\\\\xd0dea0f3d1c230bac763fa13a040f0b9db5a60ef03de59207ab4d8a6fa4ec92c\",,,,,,,,1,0,0,0,0,0,0,0,0,0,0,)"}');
INSERT INTO public.usage_totals (workspace_id, facet, is_month, first_day, facts) VALUES (0, 'packs', false, '2025-10-09', '{"(,,,large,,,,,1,1859,0,0,0,1,0,0,0,0,0,)"}');
INSERT INTO public.usage_totals (workspace_id, facet, is_month, first_day, facts) VALUES (0, 'versions', false, '2025-10-09', '{"(,,,large,2,,,,1,1859,0,0,0,1,0,0,0,0,0,)"}');
INSERT INTO public.usage_totals (workspace_id, facet, is_month, first_day, facts) VALUES (0, 'agents', false, '2025-10-09', '{"(,,,,,analyst,,,1,1859,0,0,0,1,0,0,0,0,0,)"}');
INSERT INTO public.usage_totals (workspace_id, facet, is_month, first_day, facts) VALUES (0, 'people', false, '2025-10-09', '{"(,,,,,,,,1,1859,0,0,0,1,0,0,0,0,0,)"}');
INSERT INTO public.usage_totals (workspace_id, facet, is_month, first_day, facts) VALUES (3, 'skills', true, '2025-10-01', '{"(,step-46,\"\\\\x040ac68006ba1f7f623a9047abe09ecae2e3ac80c50dcb1dc59028846b935097\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-44,\"\\\\xedb9726de3e9bb847c6fa34cfd5bff5d2c0505e3ed57b94209d46330743198ba\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-17,\"\\\\x1560bc150a33f1c3092eb44a4d4c5a269565d16a378f0027e08a93b1cdef3041\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-43,\"\\\\x85635ce54a405494a9018266f92cc16931e9aabc151eb59cd499e6199c9035d9\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-1,\"\\\\x7f4d8e7f7dad55945f902d6b94ee0cef2a47743ffe8bd41c7c7474623f24acf1\",large,,,,,1,27,0,0,0,1,0,0,0,0,0,)","(,step-13,\"\\\\xca8cd105f33f388a56bce3aee2093cf81899f1f7bfaf2633742f5a27be8af2c8\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-22,\"\\\\xbf278d7d3777dfa697d5119544a9c366668c07e9df035b89627b18560c016e86\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-19,\"\\\\xff080b8c1762b0df5b844486e7a201dfdaefc752f00287a9c1fb84f2d89e18fb\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-51,\"\\\\xccab5ec84447a4f5c0b5a96aaf0555100bee449e033e8d60039e5dfde22beffb\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-34,\"\\\\x00edd1e68f9b7c232027db2881d52e9d2496dd4293ecaa3ec61e93d111ef2b00\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-14,\"\\\\xeb6c5f0739b52840a9295bfb6f02ec703e33318e10b4dc119f096f93545cc398\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-50,\"\\\\x33ecd6b9522921fa7bcef4582c5950ad0865d8d808b3305b7756f634bc9e4ea2\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-10,\"\\\\x435bdbf69ee739654fb00ff7e1d871f2a491973e3175c1ab756015fc552f3f34\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-18,\"\\\\xf87726d9bd65c69c8780fb1b9563f95bb1fbdadc8c468a1355b6408ba1d8c565\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-41,\"\\\\x71497df287a914ad49fa14083539fc8e736ca52c1fbba55b3d9630fcf9fb1477\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-7,\"\\\\x2773757136cdfa0184dcd118497c376683dcc03658f79fd160f032a908229630\",large,,,,,1,27,0,0,0,1,0,0,0,0,0,)","(,step-8,\"\\\\x38efe02373dd635e7b5a33b38a0ddee7ebdf1e6d5ef261389327def7ee3fb197\",large,,,,,1,27,0,0,0,1,0,0,0,0,0,)","(,step-20,\"\\\\x567fe42243d82ec656ef4a0ecc00fb643d7fcd572050f847276bda7b6af60e72\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-48,\"\\\\x62ced717a1f9a3a9cb846a74f223e5cf912883e847b6054739f59a7186fb2793\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-27,\"\\\\xbd6040a126f6c044b7c82cc4f6295bdc72a22ad85d76e443bf814ccc43490063\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-40,\"\\\\xed1f43ebbe81a67df4c92f6e6288109bb574724d5515e66c209a7e1cf98aded3\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-15,\"\\\\xa29478855173a89d4e7539409751699fd53783ca2b63110740ea0ad27cecf318\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-60,\"\\\\xc9620fbb8a25768bcd435872979fbf1db6fb9624a84e6522119ca258dd2a9cdd\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-28,\"\\\\xfe378d49f5e7f692112c77a209261caa522465400b8fc92eab60a1c20a5574ac\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-58,\"\\\\xfa779cb8fa26c271b050d3dc7208369d3563df0816bdb7e5e6811a0cbf764f73\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-0,\"\\\\x31cdeae433af440aa3e14b2dabb48fdc36e6645802e0e36dd9f9ad80002a1696\",large,,,,,1,27,0,0,0,1,0,0,0,0,0,)","(,step-23,\"\\\\xeddcea45877fc172962d835e8565ea99ec1b8f63360baa4adffa9ac0116f5b9d\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-61,\"\\\\x2fa99fd132a2d058ff09142e343e195e79871235207633e7f5102d1f31b6caae\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-55,\"\\\\xc94b6c80fbf5fb9d37fe752dfd570269d87d039931afbe5e91abadd12d94302c\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-29,\"\\\\xc56e1b65704259399d66e9b2658b010bf71f3768cb11d7144e7580b4b4acec0a\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-11,\"\\\\xf5f492dcb91c0d2b4fa8b9120a0c1d401b21877e7fa4d0825cd6822c1d53bc4d\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-9,\"\\\\x3d8cb7e90ac088760df10fa4e0242597d5e96322b4ac1a6df6115ee184805714\",large,,,,,1,27,0,0,0,1,0,0,0,0,0,)","(,step-12,\"\\\\x115b1031240e8c99303b3eb2ba843cc07f4a8d8ba8de786b89cdf341dc9396f4\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-63,\"\\\\x805e926ea8c81cf1def7cfe3fc99cf9fcb272d90d55fb9d2c010a9c7dffd2247\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-5,\"\\\\xcce4d39fdbb264d3cd152a4c7bfe87c0f5f9b8dfecb273dab046f2f96b75bd79\",large,,,,,1,27,0,0,0,1,0,0,0,0,0,)","(,step-54,\"\\\\x135c8b07bfb686b6660501753bd234885024325f869ee96a66df8cfd066c3937\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-37,\"\\\\xa5cba9393303457665e68711c8e542bc6a959d788e6299b1ae28e34d7eab38c1\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-52,\"\\\\x15c4a6d0c5f578f4c64b1f713f4036b65c65b7915eac24fcca58c8b267a95398\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-62,\"\\\\x8e5f74fd90d3898ec5bc3cee2dd89b03ed475c7dd78e2746a90a5cda1c9b7897\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-49,\"\\\\xaa4c88e8d4fc5e9175f107ded9b278d426156cd3615fb4cb144193991d13c94b\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-32,\"\\\\xb95f8a46a883a45d4a4f8711d50945d55f8dc342f511672f7d44724433da7f83\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-2,\"\\\\xb88ff3e590da356b69b3392e86ab747d0e0d44e74aff43fc68cdd07fef5e11af\",large,,,,,1,27,0,0,0,1,0,0,0,0,0,)","(,step-59,\"\\\\x27dd3281b5ab026de64c8f392ea40ccf5864fb04d72d66554ecbb96e2cbf1f6f\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-21,\"\\\\xcfc1cc94729975e97e26814b40fa9e979ca1657ad558baf0bc958d610858c71b\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-57,\"\\\\x86fd308ec6aaaa8b1426da00fcac5277795f0c21b0dfa4dcbcef7b1cfe14711a\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-25,\"\\\\xae459f77c186d5167cc6a3d6016cd6ec12dbfb5344208c82e46984d73b1fd96d\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-33,\"\\\\x44571abdbc30c54637ca1009914afb86560a2e7ce5412fb96cb47cca03b897c7\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-47,\"\\\\x471d2cab9f53c6b33075e751dba62d7c17e407bc611dd9c89b019c81e96cbeaf\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-42,\"\\\\xc5d52f39e2cf9d1a8c6d8c80279ff3bbd4f5a5959bec6d4f2d21318027123655\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-39,\"\\\\x349af75962342a90980ec6bc52ad42128159ffa2c3cea0e0007fe37b463236f5\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-4,\"\\\\x4ebff005994730583d1dfcf1b5b65a80d477d988dff8ab9361daea0d7b0fc866\",large,,,,,1,27,0,0,0,1,0,0,0,0,0,)","(,step-31,\"\\\\x1741370530dba115ff9adfbc8acbf7a1502190564708039d8648537b82735b5d\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-36,\"\\\\x2f2db8d609b797de368c7e28bec2224dbc8c8d168815156564c1a57eeba7c5c9\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-24,\"\\\\xa8e28b5ba60c9f3ade5a532bffbf7fb02eb1b0fc1c0f9ea09c4fc66e40c12c73\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-3,\"\\\\x324e328c69ddeccc3c5c11cc835fccf320e63abb581766aadc2e6f17b4a25068\",large,,,,,1,27,0,0,0,1,0,0,0,0,0,)","(,step-6,\"\\\\x4b5b6ea0802d9f0d61f52ca8b6f33c68b15626fe30a1b1a5656a5097b714deeb\",large,,,,,1,27,0,0,0,1,0,0,0,0,0,)","(,plan,\"\\\\x97bc7cf7c567af6388f9da174bded11193585b5150ac5650d50d06448c8b3f92\",large,,,,,1,23,0,0,0,1,0,0,0,0,0,)","(,step-53,\"\\\\x13d878c8e41e6b84e71d30ea3ba53921137dee653d190d377996cad997cd6b7b\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-35,\"\\\\x0b82861905977e9e036902982a7a413a16cacaabf64a54bf28e2f7e72256970f\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-56,\"\\\\x39bf5c7aebdbf52a6998ce471c0e24cefefaabe5317b42106f3fa85c867fc33b\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-45,\"\\\\x955da81b5c0b99bbae2c1a70e624f37c73182e2ee32cfa913ee8fe75153a6da9\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-30,\"\\\\xbf1128946967ffdd2ed8c799b499aca40b80083d1f2c56af38bdf21d1573c6e7\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-38,\"\\\\x484914b3df510789072bee64b64bdc55acf88f3b348953143c6d5b6a1f55adaf\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-16,\"\\\\x61e2e427b1dd7ce6f70d9e0ba9351d7caf557963118df4ac84d382628727ca36\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-26,\"\\\\xecdd3682ab995b1fed0eba1d889e07dee6b5c20dd375828fce42458d99094579\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)"}');
INSERT INTO public.usage_totals (workspace_id, facet, is_month, first_day, facts) VALUES (0, 'skills', true, '2025-10-01', '{"(,step-39,\"\\\\x349af75962342a90980ec6bc52ad42128159ffa2c3cea0e0007fe37b463236f5\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-10,\"\\\\x435bdbf69ee739654fb00ff7e1d871f2a491973e3175c1ab756015fc552f3f34\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-36,\"\\\\x2f2db8d609b797de368c7e28bec2224dbc8c8d168815156564c1a57eeba7c5c9\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-55,\"\\\\xc94b6c80fbf5fb9d37fe752dfd570269d87d039931afbe5e91abadd12d94302c\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-7,\"\\\\x2773757136cdfa0184dcd118497c376683dcc03658f79fd160f032a908229630\",large,,,,,1,27,0,0,0,1,0,0,0,0,0,)","(,step-1,\"\\\\x7f4d8e7f7dad55945f902d6b94ee0cef2a47743ffe8bd41c7c7474623f24acf1\",large,,,,,1,27,0,0,0,1,0,0,0,0,0,)","(,step-21,\"\\\\xcfc1cc94729975e97e26814b40fa9e979ca1657ad558baf0bc958d610858c71b\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-43,\"\\\\x85635ce54a405494a9018266f92cc16931e9aabc151eb59cd499e6199c9035d9\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-62,\"\\\\x8e5f74fd90d3898ec5bc3cee2dd89b03ed475c7dd78e2746a90a5cda1c9b7897\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-34,\"\\\\x00edd1e68f9b7c232027db2881d52e9d2496dd4293ecaa3ec61e93d111ef2b00\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-53,\"\\\\x13d878c8e41e6b84e71d30ea3ba53921137dee653d190d377996cad997cd6b7b\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-61,\"\\\\x2fa99fd132a2d058ff09142e343e195e79871235207633e7f5102d1f31b6caae\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-6,\"\\\\x4b5b6ea0802d9f0d61f52ca8b6f33c68b15626fe30a1b1a5656a5097b714deeb\",large,,,,,1,27,0,0,0,1,0,0,0,0,0,)","(,step-23,\"\\\\xeddcea45877fc172962d835e8565ea99ec1b8f63360baa4adffa9ac0116f5b9d\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-31,\"\\\\x1741370530dba115ff9adfbc8acbf7a1502190564708039d8648537b82735b5d\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-18,\"\\\\xf87726d9bd65c69c8780fb1b9563f95bb1fbdadc8c468a1355b6408ba1d8c565\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-19,\"\\\\xff080b8c1762b0df5b844486e7a201dfdaefc752f00287a9c1fb84f2d89e18fb\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-35,\"\\\\x0b82861905977e9e036902982a7a413a16cacaabf64a54bf28e2f7e72256970f\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-11,\"\\\\xf5f492dcb91c0d2b4fa8b9120a0c1d401b21877e7fa4d0825cd6822c1d53bc4d\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-42,\"\\\\xc5d52f39e2cf9d1a8c6d8c80279ff3bbd4f5a5959bec6d4f2d21318027123655\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-12,\"\\\\x115b1031240e8c99303b3eb2ba843cc07f4a8d8ba8de786b89cdf341dc9396f4\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-60,\"\\\\xc9620fbb8a25768bcd435872979fbf1db6fb9624a84e6522119ca258dd2a9cdd\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-45,\"\\\\x955da81b5c0b99bbae2c1a70e624f37c73182e2ee32cfa913ee8fe75153a6da9\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-38,\"\\\\x484914b3df510789072bee64b64bdc55acf88f3b348953143c6d5b6a1f55adaf\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-41,\"\\\\x71497df287a914ad49fa14083539fc8e736ca52c1fbba55b3d9630fcf9fb1477\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-58,\"\\\\xfa779cb8fa26c271b050d3dc7208369d3563df0816bdb7e5e6811a0cbf764f73\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-25,\"\\\\xae459f77c186d5167cc6a3d6016cd6ec12dbfb5344208c82e46984d73b1fd96d\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,plan,\"\\\\x97bc7cf7c567af6388f9da174bded11193585b5150ac5650d50d06448c8b3f92\",large,,,,,1,23,0,0,0,1,0,0,0,0,0,)","(,step-13,\"\\\\xca8cd105f33f388a56bce3aee2093cf81899f1f7bfaf2633742f5a27be8af2c8\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-33,\"\\\\x44571abdbc30c54637ca1009914afb86560a2e7ce5412fb96cb47cca03b897c7\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-37,\"\\\\xa5cba9393303457665e68711c8e542bc6a959d788e6299b1ae28e34d7eab38c1\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-59,\"\\\\x27dd3281b5ab026de64c8f392ea40ccf5864fb04d72d66554ecbb96e2cbf1f6f\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-24,\"\\\\xa8e28b5ba60c9f3ade5a532bffbf7fb02eb1b0fc1c0f9ea09c4fc66e40c12c73\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-63,\"\\\\x805e926ea8c81cf1def7cfe3fc99cf9fcb272d90d55fb9d2c010a9c7dffd2247\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-15,\"\\\\xa29478855173a89d4e7539409751699fd53783ca2b63110740ea0ad27cecf318\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-57,\"\\\\x86fd308ec6aaaa8b1426da00fcac5277795f0c21b0dfa4dcbcef7b1cfe14711a\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-0,\"\\\\x31cdeae433af440aa3e14b2dabb48fdc36e6645802e0e36dd9f9ad80002a1696\",large,,,,,1,27,0,0,0,1,0,0,0,0,0,)","(,step-17,\"\\\\x1560bc150a33f1c3092eb44a4d4c5a269565d16a378f0027e08a93b1cdef3041\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-5,\"\\\\xcce4d39fdbb264d3cd152a4c7bfe87c0f5f9b8dfecb273dab046f2f96b75bd79\",large,,,,,1,27,0,0,0,1,0,0,0,0,0,)","(,step-4,\"\\\\x4ebff005994730583d1dfcf1b5b65a80d477d988dff8ab9361daea0d7b0fc866\",large,,,,,1,27,0,0,0,1,0,0,0,0,0,)","(,step-50,\"\\\\x33ecd6b9522921fa7bcef4582c5950ad0865d8d808b3305b7756f634bc9e4ea2\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-56,\"\\\\x39bf5c7aebdbf52a6998ce471c0e24cefefaabe5317b42106f3fa85c867fc33b\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-47,\"\\\\x471d2cab9f53c6b33075e751dba62d7c17e407bc611dd9c89b019c81e96cbeaf\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-27,\"\\\\xbd6040a126f6c044b7c82cc4f6295bdc72a22ad85d76e443bf814ccc43490063\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-49,\"\\\\xaa4c88e8d4fc5e9175f107ded9b278d426156cd3615fb4cb144193991d13c94b\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-40,\"\\\\xed1f43ebbe81a67df4c92f6e6288109bb574724d5515e66c209a7e1cf98aded3\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-14,\"\\\\xeb6c5f0739b52840a9295bfb6f02ec703e33318e10b4dc119f096f93545cc398\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-26,\"\\\\xecdd3682ab995b1fed0eba1d889e07dee6b5c20dd375828fce42458d99094579\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-52,\"\\\\x15c4a6d0c5f578f4c64b1f713f4036b65c65b7915eac24fcca58c8b267a95398\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-29,\"\\\\xc56e1b65704259399d66e9b2658b010bf71f3768cb11d7144e7580b4b4acec0a\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-16,\"\\\\x61e2e427b1dd7ce6f70d9e0ba9351d7caf557963118df4ac84d382628727ca36\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-20,\"\\\\x567fe42243d82ec656ef4a0ecc00fb643d7fcd572050f847276bda7b6af60e72\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-3,\"\\\\x324e328c69ddeccc3c5c11cc835fccf320e63abb581766aadc2e6f17b4a25068\",large,,,,,1,27,0,0,0,1,0,0,0,0,0,)","(,step-8,\"\\\\x38efe02373dd635e7b5a33b38a0ddee7ebdf1e6d5ef261389327def7ee3fb197\",large,,,,,1,27,0,0,0,1,0,0,0,0,0,)","(,step-51,\"\\\\xccab5ec84447a4f5c0b5a96aaf0555100bee449e033e8d60039e5dfde22beffb\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-2,\"\\\\xb88ff3e590da356b69b3392e86ab747d0e0d44e74aff43fc68cdd07fef5e11af\",large,,,,,1,27,0,0,0,1,0,0,0,0,0,)","(,step-46,\"\\\\x040ac68006ba1f7f623a9047abe09ecae2e3ac80c50dcb1dc59028846b935097\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-32,\"\\\\xb95f8a46a883a45d4a4f8711d50945d55f8dc342f511672f7d44724433da7f83\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-48,\"\\\\x62ced717a1f9a3a9cb846a74f223e5cf912883e847b6054739f59a7186fb2793\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-44,\"\\\\xedb9726de3e9bb847c6fa34cfd5bff5d2c0505e3ed57b94209d46330743198ba\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-30,\"\\\\xbf1128946967ffdd2ed8c799b499aca40b80083d1f2c56af38bdf21d1573c6e7\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-9,\"\\\\x3d8cb7e90ac088760df10fa4e0242597d5e96322b4ac1a6df6115ee184805714\",large,,,,,1,27,0,0,0,1,0,0,0,0,0,)","(,step-22,\"\\\\xbf278d7d3777dfa697d5119544a9c366668c07e9df035b89627b18560c016e86\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-28,\"\\\\xfe378d49f5e7f692112c77a209261caa522465400b8fc92eab60a1c20a5574ac\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)","(,step-54,\"\\\\x135c8b07bfb686b6660501753bd234885024325f869ee96a66df8cfd066c3937\",large,,,,,1,29,0,0,0,1,0,0,0,0,0,)"}');
INSERT INTO public.usage_totals (workspace_id, facet, is_month, first_day, facts) VALUES (3, 'packs', true, '2025-10-01', '{"(,,,large,,,,,1,1859,0,0,0,1,0,0,0,0,0,)"}');
INSERT INTO public.usage_totals (workspace_id, facet, is_month, first_day, facts) VALUES (0, 'packs', true, '2025-10-01', '{"(,,,large,,,,,1,1859,0,0,0,1,0,0,0,0,0,)"}');
INSERT INTO public.usage_totals (workspace_id, facet, is_month, first_day, facts) VALUES (3, 'versions', true, '2025-10-01', '{"(,,,large,2,,,,1,1859,0,0,0,1,0,0,0,0,0,)"}');
INSERT INTO public.usage_totals (workspace_id, facet, is_month, first_day, facts) VALUES (0, 'versions', true, '2025-10-01', '{"(,,,large,2,,,,1,1859,0,0,0,1,0,0,0,0,0,)"}');
INSERT INTO public.usage_totals (workspace_id, facet, is_month, first_day, facts) VALUES (3, 'agents', true, '2025-10-01', '{"(,,,,,analyst,,,1,1859,0,0,0,1,0,0,0,0,0,)"}');
INSERT INTO public.usage_totals (workspace_id, facet, is_month, first_day, facts) VALUES (0, 'agents', true, '2025-10-01', '{"(,,,,,analyst,,,1,1859,0,0,0,1,0,0,0,0,0,)"}');
INSERT INTO public.usage_totals (workspace_id, facet, is_month, first_day, facts) VALUES (3, 'people', true, '2025-10-01', '{"(,,,,,,,,1,1859,0,0,0,1,0,0,0,0,0,)"}');
INSERT INTO public.usage_totals (workspace_id, facet, is_month, first_day, facts) VALUES (0, 'people', true, '2025-10-01', '{"(,,,,,,,,1,1859,0,0,0,1,0,0,0,0,0,)"}');


--
-- Data for Name: webhooks; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.webhooks (key, workspace_id, name, url, types, format, secret, created_at, created_by) VALUES ('01a2cf6c-a940-76af-b506-61aa39abc014', 3, 'ci', 'http://127.0.0.1:41213/', NULL, 'json', '\xe9c14c3df0580e4860ba48689eb851bfd23cc9b1fbde563d128660fde49ae8d9', '2027-01-01 04:05:34.656213+00', 'admin');


--
-- Data for Name: worker_tokens; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.worker_tokens (delegation_id, secret_hash, expires_at) VALUES ('01a2cf6c-beef-7455-b218-1c51dede5fa7', '\x52798d21e7e706fab9cefd15bc6f19506c55f7bdfd64eae492fa1675674e1d3a', '2999-01-01 00:00:00+00');


--
-- Data for Name: workspaces; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.workspaces (id, name, parent_id, chain, stamp, created_at) VALUES (1, 'default', NULL, '{1}', 'e237a64b-4dcf-4dbb-81d1-bade561b62e8', '2027-01-01 04:05:32.891393+00');
INSERT INTO public.workspaces (id, name, parent_id, chain, stamp, created_at) VALUES (3, 'lab', 1, '{3,1}', 'cc450547-5256-47c7-88ef-52f866fb5231', '2027-01-01 04:05:34.647464+00');
INSERT INTO public.workspaces (id, name, parent_id, chain, stamp, created_at) VALUES (2, 'team', 1, '{2,1}', '4b2469eb-846d-478a-bcc2-2f57f5e6cb53', '2027-01-01 04:05:33.244692+00');


--
-- Name: status_changes_position_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.status_changes_position_seq', 5, true);


--
-- Name: workspaces_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.workspaces_id_seq', 3, true);


--
-- Name: _sqlx_migrations _sqlx_migrations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);


--
-- Name: runs arm_fits_run; Type: CHECK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE public.runs
    ADD CONSTRAINT arm_fits_run CHECK ((arms @> earlier_arms)) NOT VALID;


--
-- Name: audit audit_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (id);


--
-- Name: blobs blobs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.blobs
    ADD CONSTRAINT blobs_pkey PRIMARY KEY (digest);


--
-- Name: checks checks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.checks
    ADD CONSTRAINT checks_pkey PRIMARY KEY (version_id, name);


--
-- Name: children children_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.children
    ADD CONSTRAINT children_pkey PRIMARY KEY (delegation_id);


--
-- Name: console_sessions console_sessions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.console_sessions
    ADD CONSTRAINT console_sessions_pkey PRIMARY KEY (id);


--
-- Name: definitions definitions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.definitions
    ADD CONSTRAINT definitions_pkey PRIMARY KEY (workspace_id, kind, name);


--
-- Name: delegations delegations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.delegations
    ADD CONSTRAINT delegations_pkey PRIMARY KEY (id);


--
-- Name: delivery_attempts delivery_attempts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.delivery_attempts
    ADD CONSTRAINT delivery_attempts_pkey PRIMARY KEY (webhook, id);


--
-- Name: dispatches dispatches_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.dispatches
    ADD CONSTRAINT dispatches_pkey PRIMARY KEY (workspace_id, claim);


--
-- Name: embedded_versions embedded_versions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.embedded_versions
    ADD CONSTRAINT embedded_versions_pkey PRIMARY KEY (version_id, model);


--
-- Name: embedding_queue embedding_queue_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.embedding_queue
    ADD CONSTRAINT embedding_queue_pkey PRIMARY KEY (model, digest);


--
-- Name: embeddings embeddings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.embeddings
    ADD CONSTRAINT embeddings_pkey PRIMARY KEY (model, digest);


--
-- Name: events events_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (delegation_id, at, id);


--
-- Name: experiment_enrolments experiment_enrolments_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.experiment_enrolments
    ADD CONSTRAINT experiment_enrolments_pkey PRIMARY KEY (experiment, shard);


--
-- Name: experiment_results experiment_results_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.experiment_results
    ADD CONSTRAINT experiment_results_pkey PRIMARY KEY (experiment);


--
-- Name: experiment_runs experiment_runs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.experiment_runs
    ADD CONSTRAINT experiment_runs_pkey PRIMARY KEY (experiment, "position");


--
-- Name: experiments experiments_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.experiments
    ADD CONSTRAINT experiments_pkey PRIMARY KEY (key);


--
-- Name: experiments experiments_workspace_id_name_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.experiments
    ADD CONSTRAINT experiments_workspace_id_name_key UNIQUE (workspace_id, name);


--
-- Name: feed_events feed_events_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.feed_events
    ADD CONSTRAINT feed_events_id_key UNIQUE (id);


--
-- Name: feed_events feed_events_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.feed_events
    ADD CONSTRAINT feed_events_pkey PRIMARY KEY ("position");


--
-- Name: feed_head feed_head_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.feed_head
    ADD CONSTRAINT feed_head_pkey PRIMARY KEY (singleton);


--
-- Name: harness_logs harness_logs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.harness_logs
    ADD CONSTRAINT harness_logs_pkey PRIMARY KEY (delegation_id);


--
-- Name: installation installation_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (singleton);


--
-- Name: jobs jobs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (kind, payload);


--
-- Name: leases leases_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (delegation_id);


--
-- Name: looks looks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.looks
    ADD CONSTRAINT looks_pkey PRIMARY KEY (delegation_id, skill, kind);


--
-- Name: nested_revisions nested_revisions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.nested_revisions
    ADD CONSTRAINT nested_revisions_pkey PRIMARY KEY (revision, nested);


--
-- Name: outcomes outcomes_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.outcomes
    ADD CONSTRAINT outcomes_pkey PRIMARY KEY (delegation_id);


--
-- Name: pack_entries pack_entries_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pack_entries
    ADD CONSTRAINT pack_entries_pkey PRIMARY KEY (version_id, path);


--
-- Name: pack_files pack_files_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pack_files
    ADD CONSTRAINT pack_files_pkey PRIMARY KEY (version_id, path);


--
-- Name: pack_versions pack_versions_pack_id_version_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pack_versions
    ADD CONSTRAINT pack_versions_pack_id_version_key UNIQUE (pack_id, version);


--
-- Name: pack_versions pack_versions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pack_versions
    ADD CONSTRAINT pack_versions_pkey PRIMARY KEY (id);


--
-- Name: packs packs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.packs
    ADD CONSTRAINT packs_pkey PRIMARY KEY (id);


--
-- Name: packs packs_workspace_id_name_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.packs
    ADD CONSTRAINT packs_workspace_id_name_key UNIQUE (workspace_id, name);


--
-- Name: pending_deliveries pending_deliveries_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pending_deliveries
    ADD CONSTRAINT pending_deliveries_pkey PRIMARY KEY (webhook, event_position);


--
-- Name: personal_delegations personal_delegations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.personal_delegations
    ADD CONSTRAINT personal_delegations_pkey PRIMARY KEY (delegation_id);


--
-- Name: plan_assignments plan_assignments_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.plan_assignments
    ADD CONSTRAINT plan_assignments_pkey PRIMARY KEY (plan_id, "position");


--
-- Name: plans plans_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.plans
    ADD CONSTRAINT plans_pkey PRIMARY KEY (id);


--
-- Name: provenance_skills provenance_skills_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.provenance_skills
    ADD CONSTRAINT provenance_skills_pkey PRIMARY KEY (provenance, name);


--
-- Name: provenances provenances_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.provenances
    ADD CONSTRAINT provenances_pkey PRIMARY KEY (digest);


--
-- Name: reported_ids reported_ids_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.reported_ids
    ADD CONSTRAINT reported_ids_pkey PRIMARY KEY (delegation_id, id);


--
-- Name: revision_files revision_files_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.revision_files
    ADD CONSTRAINT revision_files_pkey PRIMARY KEY (revision, path);


--
-- Name: revisions revisions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT revisions_pkey PRIMARY KEY (digest);


--
-- Name: revocations revocations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.revocations
    ADD CONSTRAINT revocations_pkey PRIMARY KEY (workspace_id, kind, target);


--
-- Name: runs runs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (workspace_id, name);


--
-- Name: delegations session_id_taken; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.delegations
    ADD CONSTRAINT session_id_taken UNIQUE (workspace_id, session_id);


--
-- Name: snapshot_skills snapshot_skills_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.snapshot_skills
    ADD CONSTRAINT snapshot_skills_pkey PRIMARY KEY (snapshot, name);


--
-- Name: snapshots snapshots_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.snapshots
    ADD CONSTRAINT snapshots_pkey PRIMARY KEY (digest);


--
-- Name: sources sources_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (pack_id);


--
-- Name: status_changes status_changes_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.status_changes
    ADD CONSTRAINT status_changes_pkey PRIMARY KEY (delegation_id, "position");


--
-- Name: tallies tallies_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (delegation_id, channel, skill);


--
-- Name: tokens tokens_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);


--
-- Name: tokens tokens_secret_hash_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_secret_hash_key UNIQUE (secret_hash);


--
-- Name: told_leaks told_leaks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.told_leaks
    ADD CONSTRAINT told_leaks_pkey PRIMARY KEY (delegation_id);


--
-- Name: usage_progress usage_progress_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.usage_progress
    ADD CONSTRAINT usage_progress_pkey PRIMARY KEY (singleton);


--
-- Name: usage_totals usage_totals_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.usage_totals
    ADD CONSTRAINT usage_totals_pkey PRIMARY KEY (workspace_id, facet, is_month, first_day);


--
-- Name: webhooks webhooks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (key);


--
-- Name: webhooks webhooks_workspace_id_name_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_workspace_id_name_key UNIQUE (workspace_id, name);


--
-- Name: worker_tokens worker_tokens_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.worker_tokens
    ADD CONSTRAINT worker_tokens_pkey PRIMARY KEY (delegation_id, secret_hash);


--
-- Name: workspaces workspaces_name_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workspaces
    ADD CONSTRAINT workspaces_name_key UNIQUE (name);


--
-- Name: workspaces workspaces_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workspaces
    ADD CONSTRAINT workspaces_pkey PRIMARY KEY (id);


--
-- Name: audit_workspace_id_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX audit_workspace_id_id_idx ON public.audit USING btree (workspace_id, id);


--
-- Name: children_parent_id_delegation_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX children_parent_id_delegation_id_idx ON public.children USING btree (parent_id, delegation_id);


--
-- Name: children_root_id_by_worker_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX children_root_id_by_worker_idx ON public.children USING btree (root_id, by_worker);


--
-- Name: delegations_by_end; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX delegations_by_end ON public.delegations USING btree (workspace_id, status, id) WHERE (status = ANY (ARRAY['completed'::text, 'failed'::text, 'cancelled'::text]));


--
-- Name: delegations_by_person; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX delegations_by_person ON public.delegations USING btree (workspace_id, on_behalf_of, id) WHERE (on_behalf_of IS NOT NULL);


--
-- Name: delegations_by_stage; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX delegations_by_stage ON public.delegations USING btree (workspace_id, stage, id) WHERE (stage IS NOT NULL);


--
-- Name: delegations_created_at_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX delegations_created_at_idx ON public.delegations USING brin (created_at) WITH (autosummarize='on');


--
-- Name: delegations_expires_from_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX delegations_expires_from_idx ON public.delegations USING btree (expires_from) WHERE (expires_from IS NOT NULL);


--
-- Name: delegations_provenance_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX delegations_provenance_idx ON public.delegations USING btree (provenance);


--
-- Name: delegations_workspace_id_agent_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX delegations_workspace_id_agent_id_idx ON public.delegations USING btree (workspace_id, agent, id);


--
-- Name: delegations_workspace_id_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX delegations_workspace_id_id_idx ON public.delegations USING btree (workspace_id, id);


--
-- Name: delegations_workspace_id_id_idx1; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX delegations_workspace_id_id_idx1 ON public.delegations USING btree (workspace_id, id) WHERE (status = ANY (ARRAY['starting'::text, 'active'::text]));


--
-- Name: delegations_workspace_id_run_number_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX delegations_workspace_id_run_number_idx ON public.delegations USING btree (workspace_id, run, number);


--
-- Name: embedding_queue_model_company_queued_at_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX embedding_queue_model_company_queued_at_idx ON public.embedding_queue USING btree (model, company, queued_at);


--
-- Name: experiment_queue_experiment_closes_at_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX experiment_queue_experiment_closes_at_idx ON public.experiment_queue USING btree (experiment, closes_at);


--
-- Name: feed_events_workspace_id_position_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX feed_events_workspace_id_position_idx ON public.feed_events USING btree (workspace_id, "position");


--
-- Name: jobs_coalesce_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX jobs_coalesce_idx ON public.jobs USING btree (COALESCE(leased_until, run_at));


--
-- Name: leases_expires_at_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX leases_expires_at_idx ON public.leases USING btree (expires_at);


--
-- Name: nested_revisions_nested_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX nested_revisions_nested_idx ON public.nested_revisions USING btree (nested);


--
-- Name: pack_entries_revision_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX pack_entries_revision_idx ON public.pack_entries USING btree (revision);


--
-- Name: pack_files_blob_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX pack_files_blob_idx ON public.pack_files USING btree (blob);


--
-- Name: pack_versions_base_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX pack_versions_base_idx ON public.pack_versions USING btree (base) WHERE (base IS NOT NULL);


--
-- Name: pending_deliveries_webhook_due_at_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX pending_deliveries_webhook_due_at_idx ON public.pending_deliveries USING btree (webhook, due_at);


--
-- Name: personal_delegations_owner_delegation_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX personal_delegations_owner_delegation_id_idx ON public.personal_delegations USING btree (owner, delegation_id);


--
-- Name: plan_assignments_provenance_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX plan_assignments_provenance_idx ON public.plan_assignments USING btree (provenance);


--
-- Name: provenances_base_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX provenances_base_idx ON public.provenances USING btree (base) WHERE (base IS NOT NULL);


--
-- Name: provenances_snapshot_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX provenances_snapshot_idx ON public.provenances USING btree (snapshot);


--
-- Name: revision_files_blob_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX revision_files_blob_idx ON public.revision_files USING btree (blob);


--
-- Name: snapshot_skills_revision_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX snapshot_skills_revision_idx ON public.snapshot_skills USING btree (revision);


--
-- Name: snapshots_base_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX snapshots_base_idx ON public.snapshots USING btree (base) WHERE (base IS NOT NULL);


--
-- Name: sources_version_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX sources_version_id_idx ON public.sources USING btree (version_id);


--
-- Name: delegations mark_deleted; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER mark_deleted AFTER DELETE ON public.delegations FOR EACH ROW WHEN (public.may_be_in_totals(old.id)) EXECUTE FUNCTION public.mark_own_day();


--
-- Name: tallies mark_deleted; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER mark_deleted AFTER DELETE ON public.tallies FOR EACH ROW WHEN (public.may_be_in_totals(old.delegation_id)) EXECUTE FUNCTION public.mark_delegations_day();


--
-- Name: delegations mark_written; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER mark_written AFTER INSERT OR UPDATE OF status, created_at, is_sync ON public.delegations FOR EACH ROW WHEN (public.may_be_in_totals(new.id)) EXECUTE FUNCTION public.mark_own_day();


--
-- Name: harness_logs mark_written; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER mark_written AFTER INSERT OR UPDATE ON public.harness_logs FOR EACH ROW WHEN (public.may_be_in_totals(new.delegation_id)) EXECUTE FUNCTION public.mark_delegations_day();


--
-- Name: outcomes mark_written; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER mark_written AFTER INSERT OR UPDATE ON public.outcomes FOR EACH ROW WHEN (public.may_be_in_totals(new.delegation_id)) EXECUTE FUNCTION public.mark_delegations_day();


--
-- Name: reported_ids mark_written; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER mark_written AFTER INSERT ON public.reported_ids FOR EACH ROW WHEN (public.may_be_in_totals(new.delegation_id)) EXECUTE FUNCTION public.mark_delegations_day();


--
-- Name: tallies mark_written; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER mark_written AFTER INSERT OR UPDATE ON public.tallies FOR EACH ROW WHEN (public.may_be_in_totals(new.delegation_id)) EXECUTE FUNCTION public.mark_delegations_day();


--
-- Name: audit audit_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id);


--
-- Name: checks checks_version_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.checks
    ADD CONSTRAINT checks_version_id_fkey FOREIGN KEY (version_id) REFERENCES public.pack_versions(id) ON DELETE CASCADE;


--
-- Name: children children_delegation_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.children
    ADD CONSTRAINT children_delegation_id_fkey FOREIGN KEY (delegation_id) REFERENCES public.delegations(id) ON DELETE CASCADE;


--
-- Name: definitions definitions_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.definitions
    ADD CONSTRAINT definitions_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id);


--
-- Name: delegations delegations_provenance_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.delegations
    ADD CONSTRAINT delegations_provenance_fkey FOREIGN KEY (provenance) REFERENCES public.provenances(digest);


--
-- Name: delegations delegations_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.delegations
    ADD CONSTRAINT delegations_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id);


--
-- Name: dispatches dispatches_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.dispatches
    ADD CONSTRAINT dispatches_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;


--
-- Name: embedded_versions embedded_versions_version_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.embedded_versions
    ADD CONSTRAINT embedded_versions_version_id_fkey FOREIGN KEY (version_id) REFERENCES public.pack_versions(id) ON DELETE CASCADE;


--
-- Name: events events_delegation_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_delegation_id_fkey FOREIGN KEY (delegation_id) REFERENCES public.delegations(id) ON DELETE CASCADE;


--
-- Name: experiment_results experiment_results_experiment_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.experiment_results
    ADD CONSTRAINT experiment_results_experiment_fkey FOREIGN KEY (experiment) REFERENCES public.experiments(key) ON DELETE CASCADE;


--
-- Name: experiments experiments_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.experiments
    ADD CONSTRAINT experiments_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;


--
-- Name: harness_logs harness_logs_delegation_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.harness_logs
    ADD CONSTRAINT harness_logs_delegation_id_fkey FOREIGN KEY (delegation_id) REFERENCES public.delegations(id) ON DELETE CASCADE;


--
-- Name: looks looks_delegation_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.looks
    ADD CONSTRAINT looks_delegation_id_fkey FOREIGN KEY (delegation_id) REFERENCES public.delegations(id) ON DELETE CASCADE;


--
-- Name: nested_revisions nested_revisions_revision_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.nested_revisions
    ADD CONSTRAINT nested_revisions_revision_fkey FOREIGN KEY (revision) REFERENCES public.revisions(digest) ON DELETE CASCADE;


--
-- Name: outcomes outcomes_delegation_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.outcomes
    ADD CONSTRAINT outcomes_delegation_id_fkey FOREIGN KEY (delegation_id) REFERENCES public.delegations(id) ON DELETE CASCADE;


--
-- Name: pack_entries pack_entries_revision_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pack_entries
    ADD CONSTRAINT pack_entries_revision_fkey FOREIGN KEY (revision) REFERENCES public.revisions(digest);


--
-- Name: pack_entries pack_entries_version_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pack_entries
    ADD CONSTRAINT pack_entries_version_id_fkey FOREIGN KEY (version_id) REFERENCES public.pack_versions(id) ON DELETE CASCADE;


--
-- Name: pack_files pack_files_blob_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pack_files
    ADD CONSTRAINT pack_files_blob_fkey FOREIGN KEY (blob) REFERENCES public.blobs(digest);


--
-- Name: pack_files pack_files_version_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pack_files
    ADD CONSTRAINT pack_files_version_id_fkey FOREIGN KEY (version_id) REFERENCES public.pack_versions(id) ON DELETE CASCADE;


--
-- Name: pack_versions pack_versions_base_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pack_versions
    ADD CONSTRAINT pack_versions_base_fkey FOREIGN KEY (base) REFERENCES public.pack_versions(id);


--
-- Name: pack_versions pack_versions_pack_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pack_versions
    ADD CONSTRAINT pack_versions_pack_id_fkey FOREIGN KEY (pack_id) REFERENCES public.packs(id) ON DELETE CASCADE;


--
-- Name: packs packs_active_version_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.packs
    ADD CONSTRAINT packs_active_version_id_fkey FOREIGN KEY (active_version_id) REFERENCES public.pack_versions(id) DEFERRABLE;


--
-- Name: packs packs_previous_version_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.packs
    ADD CONSTRAINT packs_previous_version_id_fkey FOREIGN KEY (previous_version_id) REFERENCES public.pack_versions(id) ON DELETE SET NULL DEFERRABLE;


--
-- Name: packs packs_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.packs
    ADD CONSTRAINT packs_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id);


--
-- Name: personal_delegations personal_delegations_delegation_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.personal_delegations
    ADD CONSTRAINT personal_delegations_delegation_id_fkey FOREIGN KEY (delegation_id) REFERENCES public.delegations(id) ON DELETE CASCADE;


--
-- Name: plan_assignments plan_assignments_plan_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.plan_assignments
    ADD CONSTRAINT plan_assignments_plan_id_fkey FOREIGN KEY (plan_id) REFERENCES public.plans(id) ON DELETE CASCADE;


--
-- Name: plan_assignments plan_assignments_provenance_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.plan_assignments
    ADD CONSTRAINT plan_assignments_provenance_fkey FOREIGN KEY (provenance) REFERENCES public.provenances(digest);


--
-- Name: plans plans_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.plans
    ADD CONSTRAINT plans_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;


--
-- Name: provenance_skills provenance_skills_provenance_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.provenance_skills
    ADD CONSTRAINT provenance_skills_provenance_fkey FOREIGN KEY (provenance) REFERENCES public.provenances(digest) ON DELETE CASCADE;


--
-- Name: provenances provenances_base_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.provenances
    ADD CONSTRAINT provenances_base_fkey FOREIGN KEY (base) REFERENCES public.provenances(digest);


--
-- Name: provenances provenances_snapshot_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.provenances
    ADD CONSTRAINT provenances_snapshot_fkey FOREIGN KEY (snapshot) REFERENCES public.snapshots(digest);


--
-- Name: reported_ids reported_ids_delegation_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.reported_ids
    ADD CONSTRAINT reported_ids_delegation_id_fkey FOREIGN KEY (delegation_id) REFERENCES public.delegations(id) ON DELETE CASCADE;


--
-- Name: revision_files revision_files_blob_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.revision_files
    ADD CONSTRAINT revision_files_blob_fkey FOREIGN KEY (blob) REFERENCES public.blobs(digest);


--
-- Name: revision_files revision_files_revision_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.revision_files
    ADD CONSTRAINT revision_files_revision_fkey FOREIGN KEY (revision) REFERENCES public.revisions(digest) ON DELETE CASCADE;


--
-- Name: revocations revocations_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.revocations
    ADD CONSTRAINT revocations_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id);


--
-- Name: snapshot_skills snapshot_skills_revision_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.snapshot_skills
    ADD CONSTRAINT snapshot_skills_revision_fkey FOREIGN KEY (revision) REFERENCES public.revisions(digest);


--
-- Name: snapshot_skills snapshot_skills_snapshot_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.snapshot_skills
    ADD CONSTRAINT snapshot_skills_snapshot_fkey FOREIGN KEY (snapshot) REFERENCES public.snapshots(digest) ON DELETE CASCADE;


--
-- Name: snapshots snapshots_base_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.snapshots
    ADD CONSTRAINT snapshots_base_fkey FOREIGN KEY (base) REFERENCES public.snapshots(digest);


--
-- Name: sources sources_pack_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_pack_id_fkey FOREIGN KEY (pack_id) REFERENCES public.packs(id) ON DELETE CASCADE;


--
-- Name: sources sources_version_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_version_id_fkey FOREIGN KEY (version_id) REFERENCES public.pack_versions(id) ON DELETE SET NULL;


--
-- Name: status_changes status_changes_delegation_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.status_changes
    ADD CONSTRAINT status_changes_delegation_id_fkey FOREIGN KEY (delegation_id) REFERENCES public.delegations(id) ON DELETE CASCADE;


--
-- Name: tallies tallies_delegation_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tallies
    ADD CONSTRAINT tallies_delegation_id_fkey FOREIGN KEY (delegation_id) REFERENCES public.delegations(id) ON DELETE CASCADE;


--
-- Name: tokens tokens_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id);


--
-- Name: told_leaks told_leaks_delegation_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.told_leaks
    ADD CONSTRAINT told_leaks_delegation_id_fkey FOREIGN KEY (delegation_id) REFERENCES public.delegations(id) ON DELETE CASCADE;


--
-- Name: webhooks webhooks_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;


--
-- Name: worker_tokens worker_tokens_delegation_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.worker_tokens
    ADD CONSTRAINT worker_tokens_delegation_id_fkey FOREIGN KEY (delegation_id) REFERENCES public.delegations(id) ON DELETE CASCADE;


--
-- Name: workspaces workspaces_parent_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workspaces
    ADD CONSTRAINT workspaces_parent_id_fkey FOREIGN KEY (parent_id) REFERENCES public.workspaces(id);


--
-- PostgreSQL database dump complete
--


