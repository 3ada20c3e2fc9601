-- Background work. One row stands for one piece of work, however often that is asked for, so a
-- job that repeats keeps its row.
CREATE TABLE jobs (
    kind text COLLATE "C",
    -- JSON, kept as text so that it can be part of the key.
    payload text COLLATE "C",
    -- When it is next to run. Null if no run is asked for.
    run_at timestamptz,
    -- Set while a replica runs it. Once that time has passed, another replica may take it over.
    lease uuid,
    leased_until timestamptz,
    -- Those begun since it last ended.
    attempts integer NOT NULL DEFAULT 0,
    -- When and how it last ended: `succeeded`, or `failed` after its last attempt.
    ended_at timestamptz,
    outcome text,
    -- Why its last attempt failed.
    error text,
    PRIMARY KEY (kind, payload)
);
CREATE INDEX ON jobs (coalesce(leased_until, run_at));
