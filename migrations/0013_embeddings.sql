-- Search by meaning. All of it can be made again, and release 0.1.0 need not know of it.

CREATE TABLE embeddings (
    model text COLLATE "C",
    -- Of the text that was embedded.
    digest bytea,
    -- A signed byte for each dimension.
    vector bytea NOT NULL,
    -- Renewed now and then while it is in use. Garbage collection goes by this.
    used_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (model, digest)
);

-- The texts that have no vector yet.
CREATE TABLE embedding_queue (
    model text COLLATE "C",
    digest bytea,
    text text NOT NULL,
    -- How many were asked for with it. The fewest go first, so an edit waits for no large import.
    company integer NOT NULL,
    queued_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (model, digest)
);
CREATE INDEX ON embedding_queue (model, company, queued_at);

-- The versions whose texts have all been embedded or queued.
CREATE TABLE embedded_versions (
    version_id uuid REFERENCES pack_versions ON DELETE CASCADE,
    model text COLLATE "C",
    checked_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (version_id, model)
);
