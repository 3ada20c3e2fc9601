-- A workspace that defines nothing and revokes nothing sees just what its parent sees, so its
-- agents need not be resolved again. This lists the others.
CREATE VIEW defining_workspaces AS
SELECT workspace_id AS id, bool_or(is_library) AS has_library
FROM (
    SELECT workspace_id, true AS is_library FROM packs
    UNION ALL
    SELECT workspace_id, true FROM definitions
    UNION ALL
    SELECT workspace_id, false FROM revocations
) own
GROUP BY workspace_id;
