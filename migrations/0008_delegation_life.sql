-- What needs an index has a table of its own, which starts empty. An index on `delegations` would
-- hold up every request while a long history was read.

ALTER TABLE delegations
    -- Stands for the token or the person that made it. Names of tokens are not unique.
    ADD COLUMN creator uuid,
    ADD COLUMN on_behalf_of text COLLATE "C",
    ADD COLUMN lease_seconds integer,
    ADD COLUMN max_children integer NOT NULL DEFAULT 0;

-- `actor` cannot tell, since any token may be named `worker`.
ALTER TABLE status_changes ADD COLUMN by_worker boolean NOT NULL DEFAULT false;

ALTER TABLE plans ADD COLUMN lease_seconds integer;

ALTER TABLE plan_assignments
    ADD COLUMN on_behalf_of text,
    ADD COLUMN max_children integer NOT NULL DEFAULT 0;

-- For usage: `{"packs": {pack: version}, "skills": {name: version}}`, where `skills` has only those
-- from another version than their pack's. Null until it is read from `content`, since release 0.1.0
-- does not write it.
ALTER TABLE provenances ADD COLUMN versions jsonb;

-- A row for each live delegation that has a lease. A live one cannot be deleted, so a foreign key
-- would only cost each dispatch a check.
CREATE TABLE leases (
    delegation_id uuid PRIMARY KEY,
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON leases (expires_at);

CREATE TABLE children (
    delegation_id uuid PRIMARY KEY REFERENCES delegations ON DELETE CASCADE,
    -- Neither is a foreign key: a child keeps its record when its parent is deleted.
    parent_id uuid NOT NULL,
    root_id uuid NOT NULL,
    -- 1 for a child of the root.
    depth integer NOT NULL,
    -- Whether it counts against the root's `max_children`.
    by_worker boolean NOT NULL
);
CREATE INDEX ON children (parent_id, delegation_id);
CREATE INDEX ON children (root_id, by_worker);

CREATE TABLE outcomes (
    delegation_id uuid PRIMARY KEY REFERENCES delegations ON DELETE CASCADE,
    success boolean,
    scores json NOT NULL,
    note text,
    at timestamptz NOT NULL,
    actor text NOT NULL
);

-- What readers, publishers and curators have fetched of a delegation's skills. It is exposure, but
-- not the worker's use, so it is kept out of `tallies`.
CREATE TABLE looks (
    delegation_id uuid REFERENCES delegations ON DELETE CASCADE,
    skill text COLLATE "C",
    -- `load`, `read` or `export`.
    kind text,
    PRIMARY KEY (delegation_id, skill, kind)
);

-- Whether the work succeeded: as its outcome says, else by its status. Null if neither tells.
CREATE FUNCTION has_succeeded(status text, success boolean)
RETURNS boolean LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN coalesce(success, CASE status WHEN 'completed' THEN true WHEN 'failed' THEN false END);

-- Live, with no lease to end them, and with no token by which a worker could still be at work.
CREATE VIEW abandoned_delegations AS
SELECT id, workspace_id
FROM delegations d
WHERE status IN ('starting', 'active')
  AND lease_seconds IS NULL
  AND (token_expires_at IS NULL OR token_expires_at <= now())
  AND NOT EXISTS (SELECT FROM worker_tokens WHERE delegation_id = d.id AND expires_at > now());
