-- The names of the checks that a version must pass before it is first served.
ALTER TABLE packs ADD COLUMN required_checks text[] NOT NULL DEFAULT '{}';

ALTER TABLE pack_versions
    -- Tells its uploader from other callers of the same name. Release 0.1.0 keeps none.
    ADD COLUMN creator uuid,
    -- For a version that a source gave: why it should wait for a person. Null for any other.
    ADD COLUMN concerns json,
    -- `approved`, `rejected` or `superseded`. Read it through `review_state`.
    ADD COLUMN decision text,
    ADD COLUMN reviewed_by text,
    ADD COLUMN reviewed_at timestamptz,
    ADD COLUMN review_note text;

-- Whoever activates a version approves it, also by a replica of release 0.1.0.
CREATE FUNCTION review_state(version pack_versions)
RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE
    WHEN version.activated_at IS NOT NULL THEN 'approved'
    ELSE coalesce(version.decision, 'pending')
END;

CREATE TABLE checks (
    version_id uuid REFERENCES pack_versions ON DELETE CASCADE,
    name text COLLATE "C",
    result json NOT NULL,
    -- Whether it has passed or is waived, so that an activation need not read its findings.
    is_met boolean NOT NULL,
    -- The caller that sent it first, and so may replace it.
    first_sender uuid NOT NULL,
    sent_by text NOT NULL,
    sent_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (version_id, name)
);

CREATE TABLE sources (
    pack_id uuid PRIMARY KEY REFERENCES packs ON DELETE CASCADE,
    -- What the curator set.
    definition json NOT NULL,
    -- A digest of what the remote last said of the ref. A poll that hears the same fetches nothing.
    advertised bytea,
    -- The last commit that could be read, when that first came, and the version that it gave.
    commit text,
    commit_seen_at timestamptz,
    version_id uuid REFERENCES pack_versions ON DELETE SET NULL,
    -- Whether there has been a force-push since a version of the source was last activated.
    is_rewritten boolean NOT NULL DEFAULT false,
    last_sync_at timestamptz,
    last_success_at timestamptz,
    failure text
);
CREATE INDEX ON sources (version_id);
