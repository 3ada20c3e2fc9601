CREATE TABLE experiments (
    -- Unlike `name`, which the API calls its id, this is never used again.
    key uuid PRIMARY KEY,
    workspace_id bigint NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    name text COLLATE "C" NOT NULL,
    -- All that the curator set, but for the share.
    design json NOT NULL,
    share float8 NOT NULL,
    -- Also in `design`, which a dispatch should not have to parse.
    window_seconds integer NOT NULL,
    -- Keeps an orchestrator from choosing a run's arm by its name.
    salt uuid NOT NULL DEFAULT gen_random_uuid(),
    -- The candidate's pack versions, and those that were active at the start.
    candidate_versions uuid[] NOT NULL,
    control_versions uuid[] NOT NULL,
    -- The skills that it concerns, which no other running one in its chain may.
    skills text[] NOT NULL,
    state text NOT NULL DEFAULT 'running',
    reason text,
    detail text,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    created_by text NOT NULL,
    ended_at timestamptz,
    UNIQUE (workspace_id, name)
);

-- What its counted runs add up to. It is apart so that counting and curators never wait for each
-- other, and its size does not depend on the number of runs.
CREATE TABLE experiment_results (
    experiment uuid PRIMARY KEY REFERENCES experiments ON DELETE CASCADE,
    progress json NOT NULL,
    promotion_refusal text
);

-- A foreign key would cost each row of the next three tables a check. Garbage collection deletes
-- the rows of an experiment that is gone.

-- Runs that are enrolled and not yet counted. Those of one statement share a row, since a row for
-- each would cost a dispatch a quarter of its rate.
CREATE TABLE experiment_queue (
    experiment uuid NOT NULL,
    closes_at timestamptz NOT NULL,
    workspace_ids bigint[] NOT NULL,
    runs text[] COLLATE "C" NOT NULL,
    -- A dispatch that has assumed an arm for too old a run breaks this, and so makes nothing.
    arms text[] NOT NULL CONSTRAINT arm_fits_run CHECK (arms <@ '{control,candidate}'),
    shares float8[] NOT NULL,
    -- What was known of the delegations that have been deleted meanwhile.
    deleted jsonb
);
CREATE INDEX ON experiment_queue (experiment, closes_at);

-- Counted runs, which never change. The first has position 1.
CREATE TABLE experiment_runs (
    experiment uuid,
    position bigint,
    workspace_id bigint NOT NULL,
    run text NOT NULL,
    arm text NOT NULL,
    share float8 NOT NULL,
    value float8 NOT NULL,
    delegations integer NOT NULL,
    missing integer NOT NULL,
    PRIMARY KEY (experiment, position)
);

-- How many runs are enrolled: the sum of a few rows, so that replicas seldom wait for one.
CREATE TABLE experiment_enrolments (
    experiment uuid,
    shard integer,
    runs bigint NOT NULL,
    PRIMARY KEY (experiment, shard)
) WITH (fillfactor = 20);

-- Null for a run that is older than this column, and so than every experiment.
ALTER TABLE runs ADD COLUMN created_at timestamptz;
ALTER TABLE runs ALTER created_at SET DEFAULT clock_timestamp();

-- `arms` is `{key: {arm, share, enrolled?}}`. A plan reserves an arm without `enrolled`, if need be
-- in a new row whose `last_number` is 0. A dispatch merges its own arms in, and keeps what was
-- there in `earlier_arms`, so that it can tell what is new. If it has assumed another arm than the
-- run's, it breaks the constraint, and so makes nothing.
ALTER TABLE runs
    ADD COLUMN arms jsonb,
    ADD COLUMN earlier_arms jsonb,
    ADD CONSTRAINT arm_fits_run CHECK (arms @> earlier_arms) NOT VALID;

-- `experiments` is `[{key, id, workspace, arm, share}]`, or null if none covers it.
ALTER TABLE delegations ADD COLUMN experiments jsonb, ADD COLUMN hint text;
ALTER TABLE plan_assignments ADD COLUMN experiments jsonb, ADD COLUMN hint text;

-- What a metric is computed from. `loaded` is null if the worker's use went unobserved.
CREATE VIEW delegation_observations AS
SELECT d.id, d.workspace_id, d.run, d.created_at, d.experiments,
       has_succeeded(d.status, o.success) AS succeeded, o.scores,
       (
           SELECT CASE
               WHEN bool_or(loads > 0) THEN true
               WHEN bool_or(exports > 0) IS NOT TRUE
                   OR EXISTS (SELECT FROM reported_ids WHERE delegation_id = d.id)
                   OR EXISTS (
                       SELECT FROM harness_logs
                       WHERE delegation_id = d.id AND progress ->> 'next_seq' <> '0'
                   )
               THEN false
           END
           FROM tallies
           WHERE delegation_id = d.id
       ) AS loaded
FROM delegations d
LEFT JOIN LATERAL (SELECT * FROM outcomes WHERE delegation_id = d.id LIMIT 1) o ON true;

-- A running experiment, too, makes a workspace see something else than its parent does.
CREATE OR REPLACE VIEW defining_workspaces AS
SELECT workspace_id AS id, bool_or(is_library) AS has_library
FROM (
    SELECT workspace_id, true AS is_library FROM packs
    UNION ALL
    SELECT workspace_id, true FROM definitions
    UNION ALL
    SELECT workspace_id, true FROM experiments WHERE state = 'running'
    UNION ALL
    SELECT workspace_id, false FROM revocations
) own
GROUP BY workspace_id;
