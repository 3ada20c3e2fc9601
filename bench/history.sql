-- Fills in :size ended delegations over 400 days, ten to a run, each with ten loads of three
-- skills.
-- The rows are consistent by construction, so foreign keys are not checked.
SET session_replication_role = replica;
SET synchronous_commit = off;
SET work_mem = '256MB';

CREATE TEMPORARY TABLE made AS
SELECT (lpad(to_hex((extract(epoch FROM at) * 1000)::int8), 12, '0')
        || '7000' || lpad(to_hex(n), 16, '8'))::uuid AS id,
       n, at
FROM generate_series(0, :size - 1) n,
     LATERAL (SELECT now() - interval '399 days' * (1 - n::float8 / :size)) t (at);

INSERT INTO runs SELECT 1, 'run-' || n / 10, 10 FROM made WHERE n % 10 = 0;
INSERT INTO delegations
    (id, workspace_id, run, number, session_id, agent, metadata,
     provenance, status, created_at, created_by)
SELECT id, 1, 'run-' || n / 10, n % 10 + 1, id, 'agent-' || n % 20, '{}',
       (SELECT provenance FROM delegations LIMIT 1), 'completed', at, 'bench'
FROM made;
INSERT INTO events (delegation_id, at, id, channel, actor, kind, skill, invoker, call)
SELECT id, at + k * interval '1 second', id, 'served', 'worker', 'load',
       'kit-' || (n + k % 3) % 30, 'model', k
FROM made, LATERAL generate_series(0, 9 + 0 * n) k;
INSERT INTO tallies
    (delegation_id, channel, skill, loads, failures, reads, exports,
     calls, failed_calls, last_loaded_at)
SELECT id, 'served', 'kit-' || (n + k) % 30, loads, 0, 0, 0,
       loads, 0, at + last * interval '1 second'
FROM made, (VALUES (0, 4, 9), (1, 3, 7), (2, 3, 8)) t (k, loads, last);

-- As autovacuum would have, which also brings the index on `created_at` up to date.
VACUUM delegations;
ANALYZE;
CHECKPOINT;
