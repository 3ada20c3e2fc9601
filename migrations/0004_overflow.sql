-- Events that were accepted past a delegation's limits, and so are not in its timeline.
ALTER TABLE tallies ADD COLUMN overflow bigint NOT NULL DEFAULT 0;
