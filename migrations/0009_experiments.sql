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

-- The next two tables are written at dispatch, which a foreign key would cost a check. Garbage
-- collection deletes the rows of an experiment that is gone.
CREATE TABLE experiment_runs (
    experiment uuid,
    workspace_id bigint,
    run text COLLATE "C",
    -- A dispatch that has assumed the wrong arm breaks this on purpose, and so makes nothing.
    arm text NOT NULL CONSTRAINT arm_fits_run CHECK (arm IN ('control', 'candidate')),
    share float8 NOT NULL,
    -- A plan reserves the arm. The run is enrolled once it has a time at which its window closes.
    reserved_at timestamptz,
    closes_at timestamptz,
    -- What was known of those of its delegations that were deleted before it was counted.
    deleted jsonb,
    -- Set once, when it is counted. The first has position 1.
    position bigint,
    value float8,
    delegations integer,
    missing integer,
    PRIMARY KEY (experiment, workspace_id, run)
);
CREATE INDEX ON experiment_runs (experiment, closes_at) WHERE position IS NULL;
CREATE UNIQUE INDEX ON experiment_runs (experiment, position) WHERE position IS NOT NULL;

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

-- `experiments` is `[{key, id, workspace, arm, share}]`, or null if none covers it.
ALTER TABLE delegations ADD COLUMN experiments jsonb, ADD COLUMN hint text;
ALTER TABLE plan_assignments ADD COLUMN experiments jsonb, ADD COLUMN hint text;

-- What a metric is computed from. `loaded` is null if the worker's use went unobserved.
CREATE VIEW delegation_observations AS
SELECT d.id, d.workspace_id, d.run, d.created_at, d.experiments,
       jsonb_build_object(
           'succeeded', has_succeeded(d.status, o.success),
           'scores', o.scores,
           'loaded', CASE
               WHEN t.has_loads THEN true
               WHEN t.has_exports IS NOT TRUE
                   OR EXISTS (SELECT FROM reported_ids WHERE delegation_id = d.id)
                   OR EXISTS (
                       SELECT FROM harness_logs
                       WHERE delegation_id = d.id AND progress ->> 'next_seq' <> '0'
                   )
               THEN false
           END
       ) AS observation
FROM delegations d
LEFT JOIN LATERAL (SELECT * FROM outcomes WHERE delegation_id = d.id LIMIT 1) o ON true,
LATERAL (
    SELECT bool_or(loads > 0) AS has_loads, bool_or(exports > 0) AS has_exports
    FROM tallies
    WHERE delegation_id = d.id
) t;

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
