ALTER TABLE pack_versions
    -- The import options. Null if none was given.
    ADD COLUMN options json,
    -- A digest of the files as they were sent, whatever was made of them. Null if it is not known.
    ADD COLUMN upload bytea,
    -- For each bundle that should have had more skills, where those were. Null until the version
    -- has been analysed, which release 0.1.0 does not do.
    ADD COLUMN lost_skills json;

-- What the skill needs and lacks. Null if that is nothing, or its version has not been analysed.
ALTER TABLE pack_entries ADD COLUMN analysis json;
