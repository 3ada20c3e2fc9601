-- The events of `GET …/events`. The table `events` is the delegations' timeline.
CREATE TABLE feed_events (
    position bigint PRIMARY KEY,
    id uuid NOT NULL UNIQUE,
    type text NOT NULL,
    at timestamptz NOT NULL,
    -- A deleted workspace's rows move to its parent, and keep its name.
    workspace_id bigint NOT NULL,
    workspace text NOT NULL,
    actor text NOT NULL,
    data json NOT NULL
);
CREATE INDEX ON feed_events (workspace_id, position);

-- One row, from the first event on. A transaction holds it from taking its positions until it
-- commits, so positions are in the order of commits, and a reader can miss none.
CREATE TABLE feed_head (
    singleton boolean PRIMARY KEY DEFAULT true CHECK (singleton),
    position bigint NOT NULL
);

-- The delegations whose leak has been told of. It outlasts the event, so that there is only one.
CREATE TABLE told_leaks (
    delegation_id uuid PRIMARY KEY REFERENCES delegations ON DELETE CASCADE
);

CREATE TABLE webhooks (
    -- Unlike `name`, which the API calls its id, this is never used again.
    key uuid PRIMARY KEY,
    workspace_id bigint NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    name text COLLATE "C" NOT NULL,
    url text NOT NULL,
    -- Null for every type.
    types text[],
    format text NOT NULL,
    -- It signs, so a hash of it would not do.
    secret bytea NOT NULL,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    created_by text NOT NULL,
    UNIQUE (workspace_id, name)
);

-- The next two have no foreign keys, so that neither an event nor a webhook's deletion waits for
-- the other. Garbage collection deletes the rows of a webhook that is gone.

-- The events that a webhook has yet to be given.
CREATE TABLE pending_deliveries (
    webhook uuid,
    event_position bigint,
    attempts integer NOT NULL DEFAULT 0,
    due_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (webhook, event_position)
);
CREATE INDEX ON pending_deliveries (webhook, due_at);

CREATE TABLE delivery_attempts (
    webhook uuid,
    id uuid,
    event uuid NOT NULL,
    type text NOT NULL,
    attempt integer NOT NULL,
    at timestamptz NOT NULL,
    status integer,
    -- Null if it was delivered.
    error text,
    next_attempt_at timestamptz,
    PRIMARY KEY (webhook, id)
);
