-- Usage by day and by month, so that reading it costs the same however long the history is. A job
-- adds delegations in the order of their ids, once they are an hour old. All of it can be counted
-- again from delegations and tallies.

-- One row of usage. If it has a `provenance`, it stands for such a row for each skill that this
-- grants, and has only `granted` and the two `idle` counts.
CREATE TYPE usage_fact AS (
    provenance bytea,
    skill text COLLATE "C",
    revision bytea,
    pack text COLLATE "C",
    version text COLLATE "C",
    agent text COLLATE "C",
    stage text COLLATE "C",
    person text COLLATE "C",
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
    last_loaded_at timestamptz
);

CREATE TABLE usage_totals (
    -- 0 for all workspaces together.
    workspace_id bigint,
    -- Which keys its facts have.
    facet text COLLATE "C",
    is_month boolean,
    first_day date,
    -- An array, since a row for each would take more room than the tallies that it sums up.
    facts usage_fact[] NOT NULL,
    PRIMARY KEY (workspace_id, facet, is_month, first_day)
);

DO $$ BEGIN
    ALTER TABLE usage_totals ALTER facts SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN NULL;
END $$;

-- The last delegation that is in the totals. There is no row until there is one.
CREATE TABLE usage_progress (
    singleton boolean PRIMARY KEY DEFAULT true CHECK (singleton),
    last_id uuid NOT NULL
);

-- The days whose totals are stale. Each write adds a row of its own: one that relied on another's
-- could commit just after that day had been counted again.
CREATE TABLE usage_marks (
    workspace_id bigint NOT NULL,
    day date NOT NULL
);

-- The lowest id that is too young for the totals at some moment. Ids begin with their time.
CREATE FUNCTION usage_horizon(moment timestamptz) RETURNS uuid LANGUAGE sql STABLE
RETURN rpad(
    lpad(to_hex(((date_part('epoch', moment) - 3600) * 1000)::int8), 12, '0'), 32, '0'
)::uuid;

-- The triggers' condition, which spares a young delegation any further work. It is not plain SQL,
-- which every statement would expand anew.
CREATE FUNCTION may_be_in_totals(id uuid) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    RETURN id < usage_horizon(clock_timestamp())
       AND current_setting('skillhold.is_restoring', true) IS DISTINCT FROM 'on';
END $$;

CREATE FUNCTION mark_own_day() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO usage_marks
    SELECT DISTINCT workspace_id, (created_at AT TIME ZONE 'UTC')::date
    FROM (VALUES (OLD.workspace_id, OLD.created_at), (NEW.workspace_id, NEW.created_at))
        AS changed (workspace_id, created_at)
    WHERE workspace_id IS NOT NULL;
    RETURN NULL;
END $$;

CREATE FUNCTION mark_delegations_day() RETURNS trigger LANGUAGE plpgsql AS $$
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

-- Triggers, so that the writes of release 0.1.0 count too.
CREATE TRIGGER mark_written AFTER INSERT OR UPDATE OF status, created_at, is_sync ON delegations
FOR EACH ROW WHEN (may_be_in_totals(NEW.id)) EXECUTE FUNCTION mark_own_day();

CREATE TRIGGER mark_deleted AFTER DELETE ON delegations
FOR EACH ROW WHEN (may_be_in_totals(OLD.id)) EXECUTE FUNCTION mark_own_day();

CREATE TRIGGER mark_written AFTER INSERT ON reported_ids
FOR EACH ROW WHEN (may_be_in_totals(NEW.delegation_id)) EXECUTE FUNCTION mark_delegations_day();

CREATE TRIGGER mark_written AFTER INSERT OR UPDATE ON tallies
FOR EACH ROW WHEN (may_be_in_totals(NEW.delegation_id)) EXECUTE FUNCTION mark_delegations_day();

CREATE TRIGGER mark_deleted AFTER DELETE ON tallies
FOR EACH ROW WHEN (may_be_in_totals(OLD.delegation_id)) EXECUTE FUNCTION mark_delegations_day();

CREATE TRIGGER mark_written AFTER INSERT OR UPDATE ON harness_logs
FOR EACH ROW WHEN (may_be_in_totals(NEW.delegation_id)) EXECUTE FUNCTION mark_delegations_day();

CREATE TRIGGER mark_written AFTER INSERT OR UPDATE ON outcomes
FOR EACH ROW WHEN (may_be_in_totals(NEW.delegation_id)) EXECUTE FUNCTION mark_delegations_day();
