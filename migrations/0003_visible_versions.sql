-- A workspace sees all of its own pack versions, and those of an ancestor that were once active.
-- One that never was is still under review there.
CREATE FUNCTION version_is_visible(viewer bigint, owner bigint, activated_at timestamptz)
RETURNS boolean LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN viewer = owner OR activated_at IS NOT NULL;
