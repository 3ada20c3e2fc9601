-- Turns the delegations that the product has just made into a history of :size over 400 days. Each
-- is a copy of one that was made under the library of its time, with its statuses, events, tallies
-- and outcome. Runs have ten, and the workspaces' sizes follow a power law. The copies are
-- consistent by construction, so foreign keys are not checked.
SET session_replication_role = replica;
SET synchronous_commit = off;
SET work_mem = '256MB';
SELECT setseed(0.24) \gset

CREATE TEMPORARY TABLE models AS
SELECT *, row_number() OVER (ORDER BY id) - 1 AS position FROM delegations;

CREATE TEMPORARY TABLE made_runs AS
SELECT n, ids[1 + floor(cardinality(ids) * random() ^ 3)] AS workspace_id
FROM generate_series(0, (:size - 1) / 10) n,
     (SELECT array_agg(id ORDER BY id) AS ids FROM workspaces) w;

CREATE TEMPORARY TABLE made AS
SELECT (lpad(to_hex((extract(epoch FROM at) * 1000)::int8), 12, '0')
        || '7000' || lpad(to_hex(n), 16, '8'))::uuid AS new_id,
       n, at - created_at AS shift, m.*
FROM (
    SELECT n, now() - interval '400 days' * (1 - n::float8 / :size) AS at,
           n::int8 * :editions / :size * :per_edition + floor(random() * :per_edition)::int8
               AS position
    FROM generate_series(0, :size - 1) n
) times
JOIN models m USING (position)
ORDER BY n;

INSERT INTO runs (workspace_id, name, last_number)
SELECT workspace_id, 'run-' || n, 10 FROM made_runs;

-- Twenty of the default workspace's are of a rare kind, whatever the size.
CREATE TEMPORARY TABLE rare AS
SELECT 10 * n AS n FROM made_runs WHERE workspace_id = 1 ORDER BY random() LIMIT 20;

INSERT INTO delegations
    (id, workspace_id, run, number, session_id, agent, stage, metadata, provenance, status,
     token_hash, token_expires_at, expires_from, created_at, created_by)
SELECT new_id, r.workspace_id, 'run-' || r.n, made.n % 10 + 1, new_id,
       CASE WHEN rare.n IS NULL THEN agent ELSE 'rare' END,
       CASE WHEN rare.n IS NULL THEN stage ELSE 'rare' END, metadata, provenance,
       CASE WHEN rare.n IS NULL THEN status ELSE 'cancelled' END,
       token_hash, token_expires_at + shift, expires_from + shift, created_at + shift, created_by
FROM made
JOIN made_runs r ON r.n = made.n / 10
LEFT JOIN rare ON rare.n = made.n
ORDER BY made.n;

INSERT INTO status_changes (delegation_id, status, at, actor)
SELECT new_id, c.status, at + shift, actor
FROM made, LATERAL (SELECT * FROM status_changes WHERE delegation_id = made.id OFFSET 0) c;

INSERT INTO events (delegation_id, at, id, channel, actor, kind, skill, invoker, call)
SELECT new_id, at + shift, e.id, channel, actor, kind, skill, invoker, call
FROM made, LATERAL (SELECT * FROM events WHERE delegation_id = made.id OFFSET 0) e;

INSERT INTO tallies
    (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls,
     last_loaded_at)
SELECT new_id, channel, skill, loads, failures, reads, exports, calls, failed_calls,
       last_loaded_at + shift
FROM made, LATERAL (SELECT * FROM tallies WHERE delegation_id = made.id OFFSET 0) t;

-- Release 0.1.0 has no outcomes.
SELECT to_regclass('outcomes') IS NOT NULL AS has_outcomes \gset
\if :has_outcomes
INSERT INTO outcomes (delegation_id, success, scores, at, actor)
SELECT new_id, success, scores, at + shift, actor
FROM made, LATERAL (SELECT * FROM outcomes WHERE delegation_id = made.id OFFSET 0) o;
\endif

RESET session_replication_role;
DELETE FROM delegations WHERE id IN (SELECT id FROM models);

-- As autovacuum would have, which also brings the index on `created_at` up to date.
VACUUM ANALYZE;
CHECKPOINT;
