-- An `owner` stands for a token, or for an issuer's subject, as `delegations.creator` does.

-- What a member made for itself, every sync, and the descendants of both. It is a table of its own
-- for the sake of its index.
CREATE TABLE personal_delegations (
    delegation_id uuid PRIMARY KEY REFERENCES delegations ON DELETE CASCADE,
    owner uuid NOT NULL
);
CREATE INDEX ON personal_delegations (owner, delegation_id);

ALTER TABLE plans ADD COLUMN owner uuid;
ALTER TABLE runs ADD COLUMN owner uuid;

-- A sync stands for a folder on someone's machine. It is no piece of work, so it neither succeeds
-- nor fails, and it stays live with no worker.
ALTER TABLE delegations ADD COLUMN is_sync boolean NOT NULL DEFAULT false;

CREATE FUNCTION has_succeeded(status text, success boolean, is_sync boolean)
RETURNS boolean LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN NOT is_sync THEN has_succeeded(status, success) END;

CREATE OR REPLACE VIEW abandoned_delegations AS
SELECT id, workspace_id
FROM delegations d
WHERE status IN ('starting', 'active')
  AND NOT is_sync
  AND lease_seconds IS NULL
  AND (token_expires_at IS NULL OR token_expires_at <= now())
  AND NOT EXISTS (SELECT FROM worker_tokens WHERE delegation_id = d.id AND expires_at > now());
