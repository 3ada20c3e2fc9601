ALTER TABLE audit
    -- Whether the change was made only because it was forced.
    ADD COLUMN forced boolean NOT NULL DEFAULT false,
    -- The agents that it broke, on the last of its rows.
    ADD COLUMN broken_agents json;
