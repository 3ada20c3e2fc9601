-- A large pack version, snapshot or provenance may be stored as a patch on a like one, its `base`,
-- which is itself whole. A patch has the base's rows, less those whose keys are in `hidden`, and
-- its own. Release 0.1.0 would see the own rows alone, so storing one raises `min_reader`.

-- While this is true and `min_reader` is 1, nothing is stored as a patch: an edit must not end a
-- rolling upgrade, or the way back from it.
ALTER TABLE installation ADD COLUMN was_upgraded boolean NOT NULL DEFAULT false;
-- Every server sets `seeded` when it first starts, which is after it has migrated.
UPDATE installation SET was_upgraded = seeded;

ALTER TABLE pack_versions
    ADD COLUMN base uuid REFERENCES pack_versions,
    ADD COLUMN hidden text[] COLLATE "C",
    -- A digest of all that the reading of a skill depended on, besides its own files.
    ADD COLUMN surroundings bytea;
CREATE INDEX ON pack_versions (base) WHERE base IS NOT NULL;

-- Each version repeats its pack's bundles, and lz4 stores them far sooner.
DO $$ BEGIN
    ALTER TABLE pack_versions ALTER definitions SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN NULL;
END $$;

-- A patch's `canonical` or `content` is compressed by zstd, with its base's as the prefix.
ALTER TABLE snapshots
    ADD COLUMN base bytea REFERENCES snapshots,
    ADD COLUMN hidden text[] COLLATE "C";
CREATE INDEX ON snapshots (base) WHERE base IS NOT NULL;

ALTER TABLE provenances
    ADD COLUMN base bytea REFERENCES provenances,
    ADD COLUMN hidden text[] COLLATE "C";
CREATE INDEX ON provenances (base) WHERE base IS NOT NULL;

CREATE VIEW all_pack_entries AS
SELECT v.id AS version_id, e.path, e.name, e.description, e.when_to_use, e.model_invocable,
       e.user_invocable, e.portable, e.revision, e.file_count, e.size, e.diagnostics, e.risks,
       e.analysis
FROM pack_versions v
JOIN pack_entries e ON e.version_id = v.id OR e.version_id = v.base AND e.path <> ALL (v.hidden);

CREATE VIEW all_pack_files AS
SELECT v.id AS version_id, f.path, f.blob, f.size, f.executable
FROM pack_versions v
JOIN pack_files f ON f.version_id = v.id OR f.version_id = v.base AND f.path <> ALL (v.hidden);

CREATE VIEW all_snapshot_skills AS
SELECT s.digest AS snapshot, r.name, r.revision
FROM snapshots s
JOIN snapshot_skills r ON r.snapshot = s.digest OR r.snapshot = s.base AND r.name <> ALL (s.hidden);

CREATE VIEW all_provenance_skills AS
SELECT p.digest AS provenance, s.name, s.pack, s.catalog_chars
FROM provenances p
JOIN provenance_skills s
    ON s.provenance = p.digest OR s.provenance = p.base AND s.name <> ALL (p.hidden);
