--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: _sqlx_migrations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);


--
-- Name: audit; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.audit (
    id uuid NOT NULL,
    workspace_id bigint NOT NULL,
    workspace text NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    actor text NOT NULL,
    action text NOT NULL,
    target text NOT NULL,
    before json,
    after json
);


--
-- Name: blobs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.blobs (
    digest bytea NOT NULL,
    content bytea NOT NULL
);


--
-- Name: console_sessions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.console_sessions (
    id bytea NOT NULL,
    sealed_token bytea NOT NULL,
    expires_at timestamp with time zone NOT NULL
);


--
-- Name: definitions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.definitions (
    workspace_id bigint NOT NULL,
    kind text NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    body json NOT NULL
);


--
-- Name: delegations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.delegations (
    id uuid NOT NULL,
    workspace_id bigint NOT NULL,
    run text NOT NULL COLLATE pg_catalog."C",
    number integer NOT NULL,
    session_id text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    stage text COLLATE pg_catalog."C",
    objective text,
    metadata json NOT NULL,
    provenance bytea NOT NULL,
    status text DEFAULT 'starting'::text NOT NULL,
    token_hash bytea,
    token_expires_at timestamp with time zone,
    expires_from timestamp with time zone,
    events_expired boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone NOT NULL,
    created_by text NOT NULL
);


--
-- Name: dispatches; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.dispatches (
    workspace_id bigint NOT NULL,
    claim text NOT NULL COLLATE pg_catalog."C",
    request bytea NOT NULL,
    delegation_ids uuid[] NOT NULL,
    token_ttl_seconds integer NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.events (
    delegation_id uuid NOT NULL,
    at timestamp with time zone NOT NULL,
    id uuid NOT NULL,
    channel text NOT NULL,
    actor text NOT NULL,
    kind text NOT NULL,
    skill text,
    path text,
    code text,
    invoker text,
    call text NOT NULL,
    turn bigint
);


--
-- Name: harness_logs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.harness_logs (
    delegation_id uuid NOT NULL,
    progress json NOT NULL
);


--
-- Name: installation; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.installation (
    singleton boolean DEFAULT true NOT NULL,
    min_reader integer NOT NULL,
    stamp uuid DEFAULT gen_random_uuid() NOT NULL,
    seeded boolean DEFAULT false NOT NULL,
    CONSTRAINT installation_singleton_check CHECK (singleton)
);


--
-- Name: nested_revisions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.nested_revisions (
    revision bytea NOT NULL,
    nested bytea NOT NULL
);


--
-- Name: pack_entries; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pack_entries (
    version_id uuid NOT NULL,
    path text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    description text NOT NULL,
    when_to_use text,
    model_invocable boolean NOT NULL,
    user_invocable boolean NOT NULL,
    portable boolean NOT NULL,
    revision bytea NOT NULL,
    file_count integer NOT NULL,
    size bigint NOT NULL,
    diagnostics json NOT NULL,
    risks json NOT NULL
);


--
-- Name: pack_files; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pack_files (
    version_id uuid NOT NULL,
    path text NOT NULL COLLATE pg_catalog."C",
    blob bytea NOT NULL,
    size bigint NOT NULL,
    executable boolean NOT NULL
);


--
-- Name: pack_versions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pack_versions (
    id uuid NOT NULL,
    pack_id uuid NOT NULL,
    version text NOT NULL COLLATE pg_catalog."C",
    digest bytea NOT NULL,
    description text,
    origin text,
    wrapper text NOT NULL,
    definitions json NOT NULL,
    skill_count integer NOT NULL,
    rejected json NOT NULL,
    diagnostics json NOT NULL,
    rolling boolean NOT NULL,
    activated_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    created_by text NOT NULL
);


--
-- Name: packs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.packs (
    id uuid NOT NULL,
    workspace_id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    rank integer NOT NULL,
    enabled boolean DEFAULT true NOT NULL,
    active_version_id uuid,
    previous_version_id uuid,
    watcher_failure text,
    troubles json DEFAULT '[]'::json NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: plan_assignments; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.plan_assignments (
    plan_id uuid NOT NULL,
    "position" integer NOT NULL,
    provenance bytea NOT NULL,
    agent text NOT NULL,
    stage text,
    objective text,
    session_id text,
    metadata json NOT NULL
);


--
-- Name: plans; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.plans (
    id uuid NOT NULL,
    workspace_id bigint NOT NULL,
    run text,
    token_ttl_seconds integer NOT NULL,
    expires_at timestamp with time zone NOT NULL
);


--
-- Name: provenance_skills; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.provenance_skills (
    provenance bytea NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    pack text NOT NULL COLLATE pg_catalog."C",
    catalog_chars integer NOT NULL
);


--
-- Name: provenances; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.provenances (
    digest bytea NOT NULL,
    snapshot bytea NOT NULL,
    content bytea NOT NULL,
    skill_count integer NOT NULL,
    warning_count integer NOT NULL
);


--
-- Name: reported_ids; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.reported_ids (
    delegation_id uuid NOT NULL,
    id bytea NOT NULL
);


--
-- Name: revision_files; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.revision_files (
    revision bytea NOT NULL,
    path text NOT NULL COLLATE pg_catalog."C",
    blob bytea NOT NULL,
    size bigint NOT NULL,
    executable boolean NOT NULL
);


--
-- Name: revisions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.revisions (
    digest bytea NOT NULL,
    encoding text NOT NULL,
    body_start bigint NOT NULL,
    body_end bigint NOT NULL,
    frontmatter json NOT NULL
);


--
-- Name: revocations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.revocations (
    workspace_id bigint NOT NULL,
    kind text NOT NULL,
    target text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    created_by text NOT NULL,
    CONSTRAINT revocations_kind_check CHECK ((kind = ANY (ARRAY['name'::text, 'revision'::text])))
);


--
-- Name: runs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.runs (
    workspace_id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    last_number integer NOT NULL
);


--
-- Name: snapshot_skills; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.snapshot_skills (
    snapshot bytea NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    revision bytea NOT NULL
);


--
-- Name: snapshots; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.snapshots (
    digest bytea NOT NULL,
    canonical bytea NOT NULL
);


--
-- Name: status_changes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.status_changes (
    delegation_id uuid NOT NULL,
    "position" bigint NOT NULL,
    status text NOT NULL,
    reason text,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    actor text NOT NULL
);


--
-- Name: status_changes_position_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.status_changes ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.status_changes_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: tallies; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tallies (
    delegation_id uuid NOT NULL,
    channel text NOT NULL,
    skill text NOT NULL COLLATE pg_catalog."C",
    loads bigint NOT NULL,
    failures bigint NOT NULL,
    reads bigint NOT NULL,
    exports bigint NOT NULL,
    calls bigint NOT NULL,
    failed_calls bigint NOT NULL,
    last_loaded_at timestamp with time zone
)
WITH (fillfactor='70');


--
-- Name: tokens; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tokens (
    id uuid NOT NULL,
    workspace_id bigint NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    secret_hash bytea NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone
);


--
-- Name: worker_tokens; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.worker_tokens (
    delegation_id uuid NOT NULL,
    secret_hash bytea NOT NULL,
    expires_at timestamp with time zone NOT NULL
);


--
-- Name: workspaces; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.workspaces (
    id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    parent_id bigint,
    chain bigint[] NOT NULL,
    stamp uuid DEFAULT gen_random_uuid() NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: workspaces_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.workspaces ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.workspaces_id_seq
    START WITH 2
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Data for Name: _sqlx_migrations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (1, 'start', '2026-12-25 13:14:58.675945+00', true, '\x60320dfc29beab9f57eedf6a4a1d2c4d01a3e1393666eda83e893768f6bc178e0daacffb033fd3d56554a5b878cb3a1b', 126212746);


--
-- Data for Name: audit; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad57-23e7-7680-b30c-cb87e0c68d01', 1, 'default', '2026-12-25 13:14:58.920036+00', 'admin', 'version.upload', 'kit@1', NULL, '{"digest":"681a2f637b20000e745e8a1f19c3dbe00afac8bf72ea69126b910088e942e673","origin":null}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad57-23ec-737d-a725-c6f6c79fae8f', 1, 'default', '2026-12-25 13:14:58.924787+00', 'admin', 'pack.create', 'kit', NULL, '{"activeVersion":"1","enabled":true,"rank":300}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad57-2415-7017-8a5b-c76724fea1ba', 1, 'default', '2026-12-25 13:14:58.966034+00', 'admin', 'version.upload', 'kit@2', NULL, '{"digest":"44d7e1273bc4da5a88d36539f2377c654cb1deeb980da7a0c2ee6f95b079dd80","origin":null}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad57-2418-76d1-b6b2-7fb7a35838c3', 1, 'default', '2026-12-25 13:14:58.968591+00', 'admin', 'pack.update', 'kit', '{"activeVersion":"1","enabled":true,"rank":300}', '{"activeVersion":"2","enabled":true,"rank":300}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad57-2433-76fc-8010-378a7b8ab22c', 1, 'default', '2026-12-25 13:14:58.99529+00', 'admin', 'version.upload', 'staged@ce2c43184e57', NULL, '{"digest":"ce2c43184e5787288faeef7a826449baa2577af9225d03bdd593e7033a6a8205","origin":null}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad57-2434-752f-97da-17f633df5eca', 1, 'default', '2026-12-25 13:14:58.996888+00', 'admin', 'pack.create', 'staged', NULL, '{"activeVersion":null,"enabled":true,"rank":300}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad57-2445-72c3-92af-ad836fad4d29', 2, 'team', '2026-12-25 13:14:59.01397+00', 'admin', 'workspace.create', 'team', NULL, '{"parent":"default"}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad57-2456-7072-b2ad-4a077b270e89', 2, 'team', '2026-12-25 13:14:59.030476+00', 'admin', 'version.upload', 'custom@c7117b0e2e61', NULL, '{"digest":"c7117b0e2e619f4108d461ba84e9a23e84506e88f77bc0082bf94476ae69f1ce","origin":null}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad57-2458-7401-bc77-80df32e15fda', 2, 'team', '2026-12-25 13:14:59.03281+00', 'admin', 'pack.create', 'custom', NULL, '{"activeVersion":"c7117b0e2e61","enabled":true,"rank":300}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad57-2458-7401-bc77-80e0ff08244d', 2, 'team', '2026-12-25 13:14:59.032993+00', 'admin', 'skill.put', 'labels', NULL, '"978ce276aca093c09e1bb7a32cc6b5905b13c8c4e2e3ff5c505dd11a96dab280"');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad57-2468-705e-a2dd-00d0579d0bb6', 2, 'team', '2026-12-25 13:14:59.048937+00', 'admin', 'bundle.put', 'everything', NULL, '{"description":"All but the skill that is on demand.","skills":[{"type":"pack","id":"kit","except":["han","labels"]}]}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad57-2469-707c-a45e-b66d1460317e', 2, 'team', '2026-12-25 13:14:59.049248+00', 'admin', 'agent.put', 'coder', NULL, '{"extends":"triager","skills":[{"type":"bundle","id":"everything"},{"type":"skill","id":"han","pack":"kit","onDemand":true}],"skillsRemove":["unheard-of"],"mcpServers":[{"id":"github","required":true},{"id":"tracker","required":false}],"tools":{"required":["read"],"denied":["shell"]}}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad57-2469-707c-a45e-b66ea21cef66', 2, 'team', '2026-12-25 13:14:59.049538+00', 'admin', 'stage.put', 'review', NULL, '{"skills":[{"type":"skill","id":"wide"}],"mcpServers":[]}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad57-2469-707c-a45e-b66fc049e023', 2, 'team', '2026-12-25 13:14:59.04975+00', 'admin', 'global.put', 'global', NULL, '{"skills":[{"type":"skill","id":"labels"}],"mcpServers":[]}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad57-2469-707c-a45e-b670fb79d2c2', 2, 'team', '2026-12-25 13:14:59.049953+00', 'admin', 'synonyms.put', 'synonyms', NULL, '[["database","数据库"]]');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad57-2472-770f-aac4-bddfc09cd902', 1, 'default', '2026-12-25 13:14:59.058993+00', 'admin', 'pack.watcher', 'kit', NULL, '{"failure":"It is gone.","troubles":[]}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad57-2476-719a-821f-4e3911b19eef', 1, 'default', '2026-12-25 13:14:59.062168+00', 'admin', 'token.create', '01a2ad57-2475-72f0-bfd0-05abe96e1382', NULL, '{"id":"01a2ad57-2475-72f0-bfd0-05abe96e1382","name":"admin","role":"admin","workspace":"default","createdAt":"2026-12-25T13:14:59.061174Z","expiresAt":null}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad57-2478-73de-b3fe-2ca24459fa94', 2, 'team', '2026-12-25 13:14:59.064361+00', 'admin', 'token.create', '01a2ad57-2477-7636-8e4e-763dd5767ad0', NULL, '{"id":"01a2ad57-2477-7636-8e4e-763dd5767ad0","name":"orchestrator","role":"orchestrator","workspace":"team","createdAt":"2026-12-25T13:14:59.063628Z","expiresAt":null}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad57-24bc-7122-a302-7503fa2b394c', 2, 'team', '2026-12-25 13:14:59.132124+00', 'admin', 'revocation.put', 'b784157cf1fa1105e21ba7f1197a2944028f6a365f4221683bd06e2f49fe6337', NULL, '"It is wrong."');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad57-24bf-76f1-b2d0-1700320c4675', 1, 'default', '2026-12-25 13:14:59.135914+00', 'admin', 'revocation.put', 'unwritten', NULL, '"Reserved."');


--
-- Data for Name: blobs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.blobs (digest, content) VALUES ('\x18b6d02dec8e9e5a940ac3acc7b5baa9aedacc53db324e5f58cdf42898165002', '\x6465736372697074696f6e3a20536b696c6c7320746861742075736520656163682070617274206f66207468652073746f72656420666f726d61742e0a616c69617365733a0a20202254726961676520286f6c6429223a207472696167650a62756e646c65733a0a2020636f72653a0a20202020736b696c6c733a205b7b747970653a20736b696c6c2c2069643a202254726961676520286f6c6429227d5d0a6167656e74733a0a2020747269616765723a0a2020202073797374656d50726f6d70743a20536f7274207768617420636f6d657320696e2e0a20202020736b696c6c733a205b7b747970653a2062756e646c652c2069643a20636f72657d5d0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x40aff2e9d2d8922e47afd4648e6967497158785fbd1da870e7110266bf944880', '\x000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f202122232425262728292a2b2c2d2e2f303132333435363738393a3b3c3d3e3f404142434445464748494a4b4c4d4e4f505152535455565758595a5b5c5d5e5f606162636465666768696a6b6c6d6e6f707172737475767778797a7b7c7d7e7f808182838485868788898a8b8c8d8e8f909192939495969798999a9b9c9d9e9fa0a1a2a3a4a5a6a7a8a9aaabacadaeafb0b1b2b3b4b5b6b7b8b9babbbcbdbebfc0c1c2c3c4c5c6c7c8c9cacbcccdcecfd0d1d2d3d4d5d6d7d8d9dadbdcdddedfe0e1e2e3e4e5e6e7e8e9eaebecedeeeff0f1f2f3f4f5f6f7f8f9fafbfcfdfeff');
INSERT INTO public.blobs (digest, content) VALUES ('\x5542defb858f7b5c7d424746a63083edbdc65267dfa67bf07d0e1f4a8359a5d1', '\x2d2d2d0d0a6e616d653a2068616e0d0a6465736372697074696f6e3a20c9f3b2e9cafdbeddbfe20d0a2d2d2d0d0acfc8bfb4cbf7d2fda1a30d0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x59dace04b9f0f9adb702388d664a66df9e8e2f01f99a82ed7ee513dd5ff1f1ee', '\x2d2d2d0a6e616d653a20726574697265640a6465736372697074696f6e3a204465706c6f792062792068616e642e0a2d2d2d0a0a436f7079207468652066696c657320746f20746865207365727665722e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x6c18613a9b587a9eab8ca9e69afff458190270d9dacd0900be9224b108b9df2d', '\x23212f62696e2f73680a736f7274202d6e20222440220a');
INSERT INTO public.blobs (digest, content) VALUES ('\x88bdc8ef30a59a7899705761df11cbad2f072d9dd07d7023109af335d21b93f5', '\x2d2d2d0a6e616d653a206d616e75616c0a6465736372697074696f6e3a2043757420612072656c656173653a206f6e6c79207768656e2061736b65642e0a64697361626c652d6d6f64656c2d696e766f636174696f6e3a20747275650a2d2d2d0a0a5461672074686520636f6d6d69742c20616e64207075626c6973682069742e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x8a6d14af0b32a5da91539833e0cc4ddfc1ac1726b358f413ca80915fbe65157b', '\x2d2d2d0a6e616d653a20726574697265640a6465736372697074696f6e3a204465706c6f7920627920706f73742e0a2d2d2d0a0a41206c6f6e67657220706174682c20736f20697420697320736861646f7765642e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x8bcc07e3af5963927125230b5cbe9472ed79adbcd37b09082eba58d8ae50ac7d', '\x4e6f7465732e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x8e7d68de3b5f3019a687a01c517e21ce2f44df31f442e1658c9d2d8b55efbbff', '\x2d2d2d0a6e616d653a206c6162656c730a6465736372697074696f6e3a2043686f6f7365206c6162656c7320666f722061207265706f72742e0a2d2d2d0a0a47697665206f6e65206c6162656c20666f722074686520617265612c20616e64206f6e6520666f7220746865206b696e642e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\x9e3b7d6d4eaae508e7e2880bd4ac5aba17353209c56125ef4e9ed6478b2ec8aa', '\x2d2d2d0a6e616d653a207472696167650a6465736372697074696f6e3a20536f7274206e6577207265706f72747320627920686f77206d756368207468657920687572742c202620736179203c7768793e2e0a7768656e5f746f5f7573653a2041207265706f727420686173206e6f207072696f72697479207965742e0a746167733a205b627567732c206261636b6c6f675d0a616c6c6f7765642d746f6f6c733a20526561640a2d2d2d0a0a5265616420746865207265706f72742c20747279206974206f6e63652c20616e6420676976652069742061207072696f726974792e2060736f72742e736860206f7264657273207468652071756575652e0a');
INSERT INTO public.blobs (digest, content) VALUES ('\xb9e9a82777e1d5301068a009e398dd01049729b956a05937d11f46cbba3f9074', '\xfffe2d002d002d000d000a006e0061006d0065003a00200077006900640065000d000a006400650073006300720069007000740069006f006e003a002000a15be56770656e63935e0d000a002d002d002d000d000a0048510b77227d155f02300d000a00');
INSERT INTO public.blobs (digest, content) VALUES ('\xd2b1523b772c3139224601b25a82d009730ae509f06010b266d44bb02ab523d5', '\x2d2d2d0a6e616d653a207472696167650a6465736372697074696f6e3a20536f7274206e6577207265706f72747320627920686f77206d756368207468657920687572742c202620736179203c7768793e2e0a7768656e5f746f5f7573653a2041207265706f727420686173206e6f207072696f72697479207965742e0a746167733a205b627567732c206261636b6c6f675d0a616c6c6f7765642d746f6f6c733a20526561640a2d2d2d0a0a5265616420746865207265706f72742c20747279206974206f6e63652c20616e6420676976652069742061207072696f726974792e2060736f72742e736860206f7264657273207468652071756575652e0a0a436c6f736520776861742069732061206475706c69636174652e0a');


--
-- Data for Name: console_sessions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.console_sessions (id, sealed_token, expires_at) VALUES ('\x5c5e37edf534353d1a812b1a24a03bbf72d25d050a91a875faaabc889130c082', '\x5e4f3a812778604e966313b3b41a357db0d52a368fb66056dd45032ebbe2164a1cfef25472927c3972e0fe7ff33365275168a01f62674b092e7125e6a8f4', '2999-01-01 00:00:00+00');


--
-- Data for Name: definitions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.definitions (workspace_id, kind, name, body) VALUES (2, 'bundle', 'everything', '{"description":"All but the skill that is on demand.","skills":[{"type":"pack","id":"kit","except":["han","labels"]}]}');
INSERT INTO public.definitions (workspace_id, kind, name, body) VALUES (2, 'agent', 'coder', '{"extends":"triager","skills":[{"type":"bundle","id":"everything"},{"type":"skill","id":"han","pack":"kit","onDemand":true}],"skillsRemove":["unheard-of"],"mcpServers":[{"id":"github","required":true},{"id":"tracker","required":false}],"tools":{"required":["read"],"denied":["shell"]}}');
INSERT INTO public.definitions (workspace_id, kind, name, body) VALUES (2, 'stage', 'review', '{"skills":[{"type":"skill","id":"wide"}],"mcpServers":[]}');
INSERT INTO public.definitions (workspace_id, kind, name, body) VALUES (2, 'global', 'global', '{"skills":[{"type":"skill","id":"labels"}],"mcpServers":[]}');
INSERT INTO public.definitions (workspace_id, kind, name, body) VALUES (2, 'synonyms', 'synonyms', '[["database","数据库"]]');


--
-- Data for Name: delegations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.delegations (id, workspace_id, run, number, session_id, agent, stage, objective, metadata, provenance, status, token_hash, token_expires_at, expires_from, events_expired, created_at, created_by) VALUES ('01a2ad57-247b-718f-ad57-508ca2ecccd1', 2, 'r-1', 1, 'child-1', 'coder', 'review', 'Sort.', '{"a":"\u0000"}', '\x284c4a780fcba87a81547dd2169b93c769f690162e8e81a8d737105d1ea8191a', 'active', '\xed6085629952dda98d3614d61439506e6a111493f2863c67e755ea1814fcc839', '2999-01-01 00:00:00+00', NULL, false, '2026-12-25 13:14:59.067408+00', 'orchestrator');
INSERT INTO public.delegations (id, workspace_id, run, number, session_id, agent, stage, objective, metadata, provenance, status, token_hash, token_expires_at, expires_from, events_expired, created_at, created_by) VALUES ('01a2ad57-247b-718f-ad57-508dd9c6c655', 2, 'r-1', 2, '01a2ad57-247b-718f-ad57-508e21dd2dbc', 'coder', 'review', NULL, '{}', '\x284c4a780fcba87a81547dd2169b93c769f690162e8e81a8d737105d1ea8191a', 'completed', '\xe34cad8c93bd232d8557c4c35824f6d4330f9908d355980859274d4d622a51ae', '2999-01-01 00:00:00+00', '2026-12-25 13:14:59.123229+00', false, '2026-12-25 13:14:59.067408+00', 'orchestrator');


--
-- Data for Name: dispatches; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.dispatches (workspace_id, claim, request, delegation_ids, token_ttl_seconds, created_at) VALUES (2, 'key:once', '\x7b37b5dcfbea2872e13164b5d6d029390099d0bea1de2fb73f62f9261c2adac0', '{01a2ad57-247b-718f-ad57-508ca2ecccd1,01a2ad57-247b-718f-ad57-508dd9c6c655}', 86400, '2999-01-01 00:00:00+00');


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2ad57-247b-718f-ad57-508ca2ecccd1', '2026-12-25 13:14:59.091047+00', '01a2ad57-2497-7444-b61c-197a3b302674', 'served', 'worker', 'load', 'triage', NULL, NULL, 'model', '01a2ad57-2493-76c7-8bb9-2372e3265579', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2ad57-247b-718f-ad57-508ca2ecccd1', '2026-12-25 13:14:59.102067+00', '01a2ad57-249e-7215-8314-6422c0e27145', 'served', 'worker', 'load', 'absent', NULL, 'skill_not_granted', 'model', '01a2ad57-249e-7215-8314-6421fd328282', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2ad57-247b-718f-ad57-508ca2ecccd1', '2026-12-25 13:14:59.104097+00', '01a2ad57-24a0-73d0-9fff-4a2a32edc61c', 'served', 'worker', 'read', 'triage', 'sort.sh', NULL, NULL, '01a2ad57-24a0-73d0-9fff-4a29621c3324', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2ad57-247b-718f-ad57-508ca2ecccd1', '2026-12-25 13:14:59.107983+00', '01a2ad57-24a3-7089-a605-be5ad203820b', 'events', 'worker', 'load', 'wide', NULL, NULL, NULL, 'c-1', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2ad57-247b-718f-ad57-508ca2ecccd1', '2026-09-21 14:13:20+00', '01a2ad57-24aa-70b7-8948-6e53e953a4ef', 'log', 'worker', 'load', 'triage', NULL, NULL, 'model', 'log-0', 1);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2ad57-247b-718f-ad57-508dd9c6c655', '2026-12-25 13:14:59.12096+00', '01a2ad57-24b0-7610-9993-b82438a7712f', 'served', 'worker', 'export', 'labels', NULL, NULL, NULL, '01a2ad57-24b0-7610-9993-b8236b537ca2', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2ad57-247b-718f-ad57-508dd9c6c655', '2026-12-25 13:14:59.12096+00', '01a2ad57-24b0-7610-9993-b8251e0ba5e3', 'served', 'worker', 'export', 'manual', NULL, NULL, NULL, '01a2ad57-24b0-7610-9993-b8236b537ca2', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2ad57-247b-718f-ad57-508dd9c6c655', '2026-12-25 13:14:59.12096+00', '01a2ad57-24b0-7610-9993-b8264b5e9242', 'served', 'worker', 'export', 'retired', NULL, NULL, NULL, '01a2ad57-24b0-7610-9993-b8236b537ca2', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2ad57-247b-718f-ad57-508dd9c6c655', '2026-12-25 13:14:59.12096+00', '01a2ad57-24b0-7610-9993-b8278c06bcd3', 'served', 'worker', 'export', 'triage', NULL, NULL, NULL, '01a2ad57-24b0-7610-9993-b8236b537ca2', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2ad57-247b-718f-ad57-508dd9c6c655', '2026-12-25 13:14:59.12096+00', '01a2ad57-24b0-7610-9993-b8289d59dc8c', 'served', 'worker', 'export', 'wide', NULL, NULL, NULL, '01a2ad57-24b0-7610-9993-b8236b537ca2', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2ad57-247b-718f-ad57-508dd9c6c655', '2026-12-25 13:14:59.12096+00', '01a2ad57-24b0-7610-9993-b82981ea4c3e', 'served', 'worker', 'export', 'han', NULL, NULL, NULL, '01a2ad57-24b0-7610-9993-b8236b537ca2', NULL);


--
-- Data for Name: harness_logs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.harness_logs (delegation_id, progress) VALUES ('01a2ad57-247b-718f-ad57-508ca2ecccd1', '{"format":0,"next_seq":3,"turn":null,"is_in_seed":false,"seed_length":0,"waiting":{"2":{"call_id":"host-only","is_nested":false,"at":"2026-09-21T14:13:20.002Z","turn":1,"request":{"kind":"load","names":["host-only"],"path":null,"is_routed":false}}}}');


--
-- Data for Name: installation; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.installation (singleton, min_reader, stamp, seeded) VALUES (true, 1, 'df8046fa-1a91-4f6a-aa6a-3365f2616c59', true);


--
-- Data for Name: nested_revisions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.nested_revisions (revision, nested) VALUES ('\x55a2d61edba9fe1a46245a62a40d80dff05d35e2a7153e264e9a172eb45cf95d', '\x978ce276aca093c09e1bb7a32cc6b5905b13c8c4e2e3ff5c505dd11a96dab280');
INSERT INTO public.nested_revisions (revision, nested) VALUES ('\xa05021838e49d845bb8c1d4152c1029ee442d5e50f1b6c16b660571f60234361', '\x978ce276aca093c09e1bb7a32cc6b5905b13c8c4e2e3ff5c505dd11a96dab280');


--
-- Data for Name: pack_entries; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad57-23e3-7041-8837-2bb108019375', 'han/SKILL.md', 'han', '审查数据库', NULL, true, true, false, '\xf43cccbb28f0e915027d086ed904530c1ab123919872ae3e82874c44e87f9da6', 1, 58, '[{"severity":"warning","code":"skill_encoding","message":"The file is not valid UTF-8, and was read as gb18030. Save it as UTF-8.","skill":"han","path":"han/SKILL.md"}]', '[]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad57-23e3-7041-8837-2bb108019375', 'triage/labels/SKILL.md', 'labels', 'Choose labels for a report.', NULL, true, true, true, '\x978ce276aca093c09e1bb7a32cc6b5905b13c8c4e2e3ff5c505dd11a96dab280', 1, 114, '[]', '[]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad57-23e3-7041-8837-2bb108019375', 'manual/SKILL.md', 'manual', 'Cut a release: only when asked.', NULL, false, true, false, '\x22d46c5bb307aa39b9a8a78636df4385ec8c5f127549ab8117b6c6abfe1facaf', 1, 130, '[{"severity":"warning","code":"frontmatter_recovered","message":"The frontmatter is not valid YAML, so it was read key by key. Put the value on this line in quotes.","skill":"manual","path":"manual/SKILL.md","line":3}]', '[]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad57-23e3-7041-8837-2bb108019375', 'retired/SKILL.md', 'retired', 'Deploy by hand.', NULL, true, true, true, '\xb784157cf1fa1105e21ba7f1197a2944028f6a365f4221683bd06e2f49fe6337', 1, 82, '[]', '[]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad57-23e3-7041-8837-2bb108019375', 'older/retired/SKILL.md', 'retired', 'Deploy by post.', NULL, true, true, true, '\x581742b8a88f3810525b71624c6a030e0725901af47d995414914722ef596372', 1, 86, '[]', '[]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad57-23e3-7041-8837-2bb108019375', 'triage/SKILL.md', 'triage', 'Sort new reports by how much they hurt, & say <why>.', 'A report has no priority yet.', true, true, true, '\x55a2d61edba9fe1a46245a62a40d80dff05d35e2a7153e264e9a172eb45cf95d', 5, 655, '[]', '[{"path":"SKILL.md","line":6,"rule":"frontmatter_allowed_tools","inCode":false}]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad57-23e3-7041-8837-2bb108019375', 'wide/SKILL.md', 'wide', '审查数据库', NULL, true, true, false, '\x1448d124867af77abb7dc22e353be7ade455ba12d5767ae68c9a2a886dda1b6d', 1, 100, '[{"severity":"warning","code":"skill_encoding","message":"The file is not valid UTF-8, and was read as UTF-16LE. Save it as UTF-8.","skill":"wide","path":"wide/SKILL.md"}]', '[]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad57-2412-77f9-9a40-f25fa3809617', 'han/SKILL.md', 'han', '审查数据库', NULL, true, true, false, '\xf43cccbb28f0e915027d086ed904530c1ab123919872ae3e82874c44e87f9da6', 1, 58, '[{"severity":"warning","code":"skill_encoding","message":"The file is not valid UTF-8, and was read as gb18030. Save it as UTF-8.","skill":"han","path":"han/SKILL.md"}]', '[]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad57-2412-77f9-9a40-f25fa3809617', 'triage/labels/SKILL.md', 'labels', 'Choose labels for a report.', NULL, true, true, true, '\x978ce276aca093c09e1bb7a32cc6b5905b13c8c4e2e3ff5c505dd11a96dab280', 1, 114, '[]', '[]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad57-2412-77f9-9a40-f25fa3809617', 'manual/SKILL.md', 'manual', 'Cut a release: only when asked.', NULL, false, true, false, '\x22d46c5bb307aa39b9a8a78636df4385ec8c5f127549ab8117b6c6abfe1facaf', 1, 130, '[{"severity":"warning","code":"frontmatter_recovered","message":"The frontmatter is not valid YAML, so it was read key by key. Put the value on this line in quotes.","skill":"manual","path":"manual/SKILL.md","line":3}]', '[]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad57-2412-77f9-9a40-f25fa3809617', 'retired/SKILL.md', 'retired', 'Deploy by hand.', NULL, true, true, true, '\xb784157cf1fa1105e21ba7f1197a2944028f6a365f4221683bd06e2f49fe6337', 1, 82, '[]', '[]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad57-2412-77f9-9a40-f25fa3809617', 'older/retired/SKILL.md', 'retired', 'Deploy by post.', NULL, true, true, true, '\x581742b8a88f3810525b71624c6a030e0725901af47d995414914722ef596372', 1, 86, '[]', '[]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad57-2412-77f9-9a40-f25fa3809617', 'triage/SKILL.md', 'triage', 'Sort new reports by how much they hurt, & say <why>.', 'A report has no priority yet.', true, true, true, '\xa05021838e49d845bb8c1d4152c1029ee442d5e50f1b6c16b660571f60234361', 5, 683, '[]', '[{"path":"SKILL.md","line":6,"rule":"frontmatter_allowed_tools","inCode":false}]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad57-2412-77f9-9a40-f25fa3809617', 'wide/SKILL.md', 'wide', '审查数据库', NULL, true, true, false, '\x1448d124867af77abb7dc22e353be7ade455ba12d5767ae68c9a2a886dda1b6d', 1, 100, '[{"severity":"warning","code":"skill_encoding","message":"The file is not valid UTF-8, and was read as UTF-16LE. Save it as UTF-8.","skill":"wide","path":"wide/SKILL.md"}]', '[]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad57-2431-7355-814a-0d1d9f0ce34f', 'SKILL.md', 'wide', '审查数据库', NULL, true, true, false, '\x1448d124867af77abb7dc22e353be7ade455ba12d5767ae68c9a2a886dda1b6d', 1, 100, '[{"severity":"warning","code":"skill_encoding","message":"The file is not valid UTF-8, and was read as UTF-16LE. Save it as UTF-8.","skill":"wide","path":"SKILL.md"}]', '[]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad57-2455-77c5-add6-5e376df45b71', 'labels/SKILL.md', 'labels', 'Choose labels for a report.', NULL, true, true, true, '\x978ce276aca093c09e1bb7a32cc6b5905b13c8c4e2e3ff5c505dd11a96dab280', 1, 114, '[]', '[]');


--
-- Data for Name: pack_files; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pack_files (version_id, path, blob, size, executable) VALUES ('01a2ad57-23e3-7041-8837-2bb108019375', 'pack.yaml', '\x18b6d02dec8e9e5a940ac3acc7b5baa9aedacc53db324e5f58cdf42898165002', 256, false);
INSERT INTO public.pack_files (version_id, path, blob, size, executable) VALUES ('01a2ad57-2412-77f9-9a40-f25fa3809617', 'pack.yaml', '\x18b6d02dec8e9e5a940ac3acc7b5baa9aedacc53db324e5f58cdf42898165002', 256, false);


--
-- Data for Name: pack_versions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pack_versions (id, pack_id, version, digest, description, origin, wrapper, definitions, skill_count, rejected, diagnostics, rolling, activated_at, created_at, created_by) VALUES ('01a2ad57-23e3-7041-8837-2bb108019375', '01a2ad57-23e1-7440-bf1e-46b7fdb215df', '1', '\x681a2f637b20000e745e8a1f19c3dbe00afac8bf72ea69126b910088e942e673', 'Skills that use each part of the stored format.', NULL, '', '{"aliases":{"Triage (old)":"triage"},"bundles":{"core":{"skills":[{"type":"skill","id":"Triage (old)"}]}},"agents":{"triager":{"systemPrompt":"Sort what comes in.","skills":[{"type":"bundle","id":"core"}],"skillsRemove":[],"mcpServers":[],"tools":{"required":[],"denied":[]}}}}', 6, '[{"path":"rejected/SKILL.md","outcome":"rejected","name":"rejected","description":"Its gate cannot be read.","revision":null,"diagnostics":[{"severity":"error","code":"skill_invocation_invalid","message":"`user-invocable` is `perhaps`. Write `true` or `false`.","skill":"rejected","path":"rejected/SKILL.md","line":4}],"risks":[]}]', '[]', false, '2026-12-25 13:14:58.9223+00', '2026-12-25 13:14:58.893645+00', 'admin');
INSERT INTO public.pack_versions (id, pack_id, version, digest, description, origin, wrapper, definitions, skill_count, rejected, diagnostics, rolling, activated_at, created_at, created_by) VALUES ('01a2ad57-2412-77f9-9a40-f25fa3809617', '01a2ad57-23e1-7440-bf1e-46b7fdb215df', '2', '\x44d7e1273bc4da5a88d36539f2377c654cb1deeb980da7a0c2ee6f95b079dd80', 'Skills that use each part of the stored format.', NULL, '', '{"aliases":{"Triage (old)":"triage"},"bundles":{"core":{"skills":[{"type":"skill","id":"Triage (old)"}]}},"agents":{"triager":{"systemPrompt":"Sort what comes in.","skills":[{"type":"bundle","id":"core"}],"skillsRemove":[],"mcpServers":[],"tools":{"required":[],"denied":[]}}}}', 6, '[{"path":"rejected/SKILL.md","outcome":"rejected","name":"rejected","description":"Its gate cannot be read.","revision":null,"diagnostics":[{"severity":"error","code":"skill_invocation_invalid","message":"`user-invocable` is `perhaps`. Write `true` or `false`.","skill":"rejected","path":"rejected/SKILL.md","line":4}],"risks":[]}]', '[]', false, '2026-12-25 13:14:58.967163+00', '2026-12-25 13:14:58.942104+00', 'admin');
INSERT INTO public.pack_versions (id, pack_id, version, digest, description, origin, wrapper, definitions, skill_count, rejected, diagnostics, rolling, activated_at, created_at, created_by) VALUES ('01a2ad57-2431-7355-814a-0d1d9f0ce34f', '01a2ad57-242f-7401-94e7-2f0c543feac7', 'ce2c43184e57', '\xce2c43184e5787288faeef7a826449baa2577af9225d03bdd593e7033a6a8205', NULL, NULL, '', '{"aliases":{},"bundles":{},"agents":{}}', 1, '[]', '[]', false, NULL, '2026-12-25 13:14:58.986413+00', 'admin');
INSERT INTO public.pack_versions (id, pack_id, version, digest, description, origin, wrapper, definitions, skill_count, rejected, diagnostics, rolling, activated_at, created_at, created_by) VALUES ('01a2ad57-2455-77c5-add6-5e376df45b71', '01a2ad57-2455-77c5-add6-5e36f2b06a62', 'c7117b0e2e61', '\xc7117b0e2e619f4108d461ba84e9a23e84506e88f77bc0082bf94476ae69f1ce', NULL, NULL, '', '{"aliases":{},"bundles":{},"agents":{}}', 1, '[]', '[]', true, '2026-12-25 13:14:59.031036+00', '2026-12-25 13:14:59.025188+00', 'admin');


--
-- Data for Name: packs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.packs (id, workspace_id, name, rank, enabled, active_version_id, previous_version_id, watcher_failure, troubles, created_at) VALUES ('01a2ad57-242f-7401-94e7-2f0c543feac7', 1, 'staged', 300, true, NULL, NULL, NULL, '[]', '2026-12-25 13:14:58.986413+00');
INSERT INTO public.packs (id, workspace_id, name, rank, enabled, active_version_id, previous_version_id, watcher_failure, troubles, created_at) VALUES ('01a2ad57-2455-77c5-add6-5e36f2b06a62', 2, 'custom', 300, true, '01a2ad57-2455-77c5-add6-5e376df45b71', NULL, NULL, '[]', '2026-12-25 13:14:59.025188+00');
INSERT INTO public.packs (id, workspace_id, name, rank, enabled, active_version_id, previous_version_id, watcher_failure, troubles, created_at) VALUES ('01a2ad57-23e1-7440-bf1e-46b7fdb215df', 1, 'kit', 300, true, '01a2ad57-2412-77f9-9a40-f25fa3809617', '01a2ad57-23e3-7041-8837-2bb108019375', 'It is gone.', '[]', '2026-12-25 13:14:58.893645+00');


--
-- Data for Name: plan_assignments; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.plan_assignments (plan_id, "position", provenance, agent, stage, objective, session_id, metadata) VALUES ('01a2ad57-2487-722c-83c2-da68a0801962', 1, '\x9016fad8c7f12b7dff6afe017b51f14e05a669a25b4126fa3746da8c9f363f23', 'triager', NULL, NULL, NULL, '{}');


--
-- Data for Name: plans; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.plans (id, workspace_id, run, token_ttl_seconds, expires_at) VALUES ('01a2ad57-2487-722c-83c2-da68a0801962', 2, NULL, 86400, '2999-01-01 00:00:00+00');


--
-- Data for Name: provenance_skills; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x284c4a780fcba87a81547dd2169b93c769f690162e8e81a8d737105d1ea8191a', 'han', 'kit', 0);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x284c4a780fcba87a81547dd2169b93c769f690162e8e81a8d737105d1ea8191a', 'labels', 'custom', 40);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x284c4a780fcba87a81547dd2169b93c769f690162e8e81a8d737105d1ea8191a', 'manual', 'kit', 0);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x284c4a780fcba87a81547dd2169b93c769f690162e8e81a8d737105d1ea8191a', 'retired', 'kit', 29);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x284c4a780fcba87a81547dd2169b93c769f690162e8e81a8d737105d1ea8191a', 'triage', 'kit', 75);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x284c4a780fcba87a81547dd2169b93c769f690162e8e81a8d737105d1ea8191a', 'wide', 'kit', 16);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x9016fad8c7f12b7dff6afe017b51f14e05a669a25b4126fa3746da8c9f363f23', 'labels', 'custom', 40);
INSERT INTO public.provenance_skills (provenance, name, pack, catalog_chars) VALUES ('\x9016fad8c7f12b7dff6afe017b51f14e05a669a25b4126fa3746da8c9f363f23', 'triage', 'kit', 75);


--
-- Data for Name: provenances; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.provenances (digest, snapshot, content, skill_count, warning_count) VALUES ('\x284c4a780fcba87a81547dd2169b93c769f690162e8e81a8d737105d1ea8191a', '\x7838d83a091237c9339b95aa5a58a727cb934d3e28361c3295ae1de4f440e65f', '\x7b22736e617073686f74223a2237383338643833613039313233376339333339623935616135613538613732376362393334643365323833363163333239356165316465346634343065363566222c22736b696c6c73223a5b7b226e616d65223a2268616e222c227265766973696f6e223a2266343363636362623238663065393135303237643038366564393034353330633161623132333931393837326165336538323837346334346538376639646136222c227061636b223a226b6974222c227061636b56657273696f6e223a2232222c2270617468223a2268616e2f534b494c4c2e6d64222c226f6e44656d616e64223a747275652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a227465616d222c22766961223a5b226167656e743a636f646572225d7d5d7d2c7b226e616d65223a226c6162656c73222c227265766973696f6e223a2239373863653237366163613039336330396531626237613332636336623539303562313363386334653265336666356335303564643131613936646162323830222c227061636b223a22637573746f6d222c227061636b56657273696f6e223a22633731313762306532653631222c2270617468223a226c6162656c732f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a22676c6f62616c222c22776f726b7370616365223a227465616d222c22766961223a5b5d7d5d7d2c7b226e616d65223a226d616e75616c222c227265766973696f6e223a2232326434366335626233303761613339623961386137383633366466343338356563386335663132373534396162383131376236633661626665316661636166222c227061636b223a226b6974222c227061636b56657273696f6e223a2232222c2270617468223a226d616e75616c2f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a227465616d222c22766961223a5b226167656e743a636f646572222c2262756e646c653a65766572797468696e67222c227061636b3a6b6974225d7d5d7d2c7b226e616d65223a2272657469726564222c227265766973696f6e223a2262373834313537636631666131313035653231626137663131393761323934343032386636613336356634323231363833626430366532663439666536333337222c227061636b223a226b6974222c227061636b56657273696f6e223a2232222c2270617468223a22726574697265642f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a227465616d222c22766961223a5b226167656e743a636f646572222c2262756e646c653a65766572797468696e67222c227061636b3a6b6974225d7d5d7d2c7b226e616d65223a22747269616765222c227265766973696f6e223a2261303530323138333865343964383435626238633164343135326331303239656534343264356535306631623663313662363630353731663630323334333631222c227061636b223a226b6974222c227061636b56657273696f6e223a2232222c2270617468223a227472696167652f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a227465616d222c22766961223a5b226167656e743a636f646572222c2262756e646c653a65766572797468696e67222c227061636b3a6b6974225d7d2c7b226c61796572223a226167656e74222c22776f726b7370616365223a2264656661756c74222c22766961223a5b226167656e743a636f646572222c226167656e743a74726961676572222c2262756e646c653a636f7265225d7d5d7d2c7b226e616d65223a2277696465222c227265766973696f6e223a2231343438643132343836376166373761626237646332326533353362653761646534353562613132643537363761653638633961326138383664646131623664222c227061636b223a226b6974222c227061636b56657273696f6e223a2232222c2270617468223a22776964652f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a227465616d222c22766961223a5b226167656e743a636f646572222c2262756e646c653a65766572797468696e67222c227061636b3a6b6974225d7d2c7b226c61796572223a227374616765222c22776f726b7370616365223a227465616d222c22766961223a5b2273746167653a726576696577225d7d5d7d5d2c226d637053657276657273223a5b7b226964223a22676974687562222c227265717569726564223a747275652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a227465616d222c22766961223a5b226167656e743a636f646572225d7d5d7d5d2c22746f6f6c73223a7b227265717569726564223a5b2272656164225d2c2264656e696564223a5b227368656c6c225d7d2c2273797374656d50726f6d7074223a22536f7274207768617420636f6d657320696e2e222c22636174616c6f674368617273223a3136302c22646961676e6f7374696373223a5b7b227365766572697479223a227761726e696e67222c22636f6465223a226d63705f7365727665725f756e617661696c61626c65222c226d657373616765223a22546865206f7074696f6e616c204d4350207365727665722060747261636b657260206973206e6f7420696e2060617661696c61626c654d637053657276657273602c20736f2074686520776f726b657220676f657320776974686f75742e227d2c7b227365766572697479223a227761726e696e67222c22636f6465223a2272656d6f76616c5f756e6d617463686564222c226d657373616765223a22546865206167656e742060636f646572602072656d6f7665732060756e68656172642d6f66602c20776869636820697420646f6573206e6f7420696e68657269742e20436865636b20746865206e616d653b2073686172656420736b696c6c732063616e6e6f742062652072656d6f7665642e222c22736b696c6c223a22756e68656172642d6f66227d2c7b227365766572697479223a227761726e696e67222c22636f6465223a22736b696c6c5f616c6961735f75736564222c226d657373616765223a226054726961676520286f6c64296020697320616e20616c69617320696e20746865207061636b20606b6974602e20577269746520607472696167656020696e73746561642e222c22736b696c6c223a22747269616765227d2c7b227365766572697479223a227761726e696e67222c22636f6465223a22736b696c6c5f6e6f745f706f727461626c65222c226d657373616765223a2241206861726e657373207468617420706172736573207468652066696c6573206f66206068616e6020697473656c6620776f756c642064726f70206f722072656e616d652069742e204d656e64206974732066726f6e746d61747465722e222c22736b696c6c223a2268616e227d2c7b227365766572697479223a227761726e696e67222c22636f6465223a22736b696c6c5f6e6f745f706f727461626c65222c226d657373616765223a2241206861726e657373207468617420706172736573207468652066696c6573206f6620606d616e75616c6020697473656c6620776f756c642064726f70206f722072656e616d652069742e204d656e64206974732066726f6e746d61747465722e222c22736b696c6c223a226d616e75616c227d2c7b227365766572697479223a227761726e696e67222c22636f6465223a22736b696c6c5f6e6f745f706f727461626c65222c226d657373616765223a2241206861726e657373207468617420706172736573207468652066696c6573206f662060776964656020697473656c6620776f756c642064726f70206f722072656e616d652069742e204d656e64206974732066726f6e746d61747465722e222c22736b696c6c223a2277696465227d5d2c226c6566744f7574223a5b5d2c227768656e546f557365223a7b22747269616765223a2241207265706f727420686173206e6f207072696f72697479207965742e227d2c2273796e6f6e796d73223a5b5b226461746162617365222c22e695b0e68daee5ba93225d5d7d', 6, 6);
INSERT INTO public.provenances (digest, snapshot, content, skill_count, warning_count) VALUES ('\x9016fad8c7f12b7dff6afe017b51f14e05a669a25b4126fa3746da8c9f363f23', '\xb377fc030ffd490bbb0167be0b7eac2159ab9982812036283a1c72e067058a0d', '\x7b22736e617073686f74223a2262333737666330333066666434393062626230313637626530623765616332313539616239393832383132303336323833613163373265303637303538613064222c22736b696c6c73223a5b7b226e616d65223a226c6162656c73222c227265766973696f6e223a2239373863653237366163613039336330396531626237613332636336623539303562313363386334653265336666356335303564643131613936646162323830222c227061636b223a22637573746f6d222c227061636b56657273696f6e223a22633731313762306532653631222c2270617468223a226c6162656c732f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a22676c6f62616c222c22776f726b7370616365223a227465616d222c22766961223a5b5d7d5d7d2c7b226e616d65223a22747269616765222c227265766973696f6e223a2261303530323138333865343964383435626238633164343135326331303239656534343264356535306631623663313662363630353731663630323334333631222c227061636b223a226b6974222c227061636b56657273696f6e223a2232222c2270617468223a227472696167652f534b494c4c2e6d64222c226f6e44656d616e64223a66616c73652c226772616e7465644279223a5b7b226c61796572223a226167656e74222c22776f726b7370616365223a2264656661756c74222c22766961223a5b226167656e743a74726961676572222c2262756e646c653a636f7265225d7d5d7d5d2c226d637053657276657273223a5b5d2c22746f6f6c73223a7b227265717569726564223a5b5d2c2264656e696564223a5b5d7d2c2273797374656d50726f6d7074223a22536f7274207768617420636f6d657320696e2e222c22636174616c6f674368617273223a3131352c22646961676e6f7374696373223a5b7b227365766572697479223a227761726e696e67222c22636f6465223a22736b696c6c5f616c6961735f75736564222c226d657373616765223a226054726961676520286f6c64296020697320616e20616c69617320696e20746865207061636b20606b6974602e20577269746520607472696167656020696e73746561642e222c22736b696c6c223a22747269616765227d5d2c226c6566744f7574223a5b5d2c227768656e546f557365223a7b22747269616765223a2241207265706f727420686173206e6f207072696f72697479207965742e227d2c2273796e6f6e796d73223a5b5b226461746162617365222c22e695b0e68daee5ba93225d5d7d', 2, 1);


--
-- Data for Name: reported_ids; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.reported_ids (delegation_id, id) VALUES ('01a2ad57-247b-718f-ad57-508ca2ecccd1', '\xa6f7ef47ee8dc84af9056a3051ddc302f19581a96eb7e12f510fdf550326a399');


--
-- Data for Name: revision_files; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x1448d124867af77abb7dc22e353be7ade455ba12d5767ae68c9a2a886dda1b6d', 'SKILL.md', '\xb9e9a82777e1d5301068a009e398dd01049729b956a05937d11f46cbba3f9074', 100, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x22d46c5bb307aa39b9a8a78636df4385ec8c5f127549ab8117b6c6abfe1facaf', 'SKILL.md', '\x88bdc8ef30a59a7899705761df11cbad2f072d9dd07d7023109af335d21b93f5', 130, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x55a2d61edba9fe1a46245a62a40d80dff05d35e2a7153e264e9a172eb45cf95d', 'SKILL.md', '\x9e3b7d6d4eaae508e7e2880bd4ac5aba17353209c56125ef4e9ed6478b2ec8aa', 255, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x55a2d61edba9fe1a46245a62a40d80dff05d35e2a7153e264e9a172eb45cf95d', 'labels/SKILL.md', '\x8e7d68de3b5f3019a687a01c517e21ce2f44df31f442e1658c9d2d8b55efbbff', 114, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x55a2d61edba9fe1a46245a62a40d80dff05d35e2a7153e264e9a172eb45cf95d', 'logo.bin', '\x40aff2e9d2d8922e47afd4648e6967497158785fbd1da870e7110266bf944880', 256, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x55a2d61edba9fe1a46245a62a40d80dff05d35e2a7153e264e9a172eb45cf95d', 'sort.sh', '\x6c18613a9b587a9eab8ca9e69afff458190270d9dacd0900be9224b108b9df2d', 23, true);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x55a2d61edba9fe1a46245a62a40d80dff05d35e2a7153e264e9a172eb45cf95d', '参考/50% #1.md', '\x8bcc07e3af5963927125230b5cbe9472ed79adbcd37b09082eba58d8ae50ac7d', 7, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x581742b8a88f3810525b71624c6a030e0725901af47d995414914722ef596372', 'SKILL.md', '\x8a6d14af0b32a5da91539833e0cc4ddfc1ac1726b358f413ca80915fbe65157b', 86, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\x978ce276aca093c09e1bb7a32cc6b5905b13c8c4e2e3ff5c505dd11a96dab280', 'SKILL.md', '\x8e7d68de3b5f3019a687a01c517e21ce2f44df31f442e1658c9d2d8b55efbbff', 114, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xb784157cf1fa1105e21ba7f1197a2944028f6a365f4221683bd06e2f49fe6337', 'SKILL.md', '\x59dace04b9f0f9adb702388d664a66df9e8e2f01f99a82ed7ee513dd5ff1f1ee', 82, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xf43cccbb28f0e915027d086ed904530c1ab123919872ae3e82874c44e87f9da6', 'SKILL.md', '\x5542defb858f7b5c7d424746a63083edbdc65267dfa67bf07d0e1f4a8359a5d1', 58, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xa05021838e49d845bb8c1d4152c1029ee442d5e50f1b6c16b660571f60234361', 'SKILL.md', '\xd2b1523b772c3139224601b25a82d009730ae509f06010b266d44bb02ab523d5', 283, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xa05021838e49d845bb8c1d4152c1029ee442d5e50f1b6c16b660571f60234361', 'labels/SKILL.md', '\x8e7d68de3b5f3019a687a01c517e21ce2f44df31f442e1658c9d2d8b55efbbff', 114, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xa05021838e49d845bb8c1d4152c1029ee442d5e50f1b6c16b660571f60234361', 'logo.bin', '\x40aff2e9d2d8922e47afd4648e6967497158785fbd1da870e7110266bf944880', 256, false);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xa05021838e49d845bb8c1d4152c1029ee442d5e50f1b6c16b660571f60234361', 'sort.sh', '\x6c18613a9b587a9eab8ca9e69afff458190270d9dacd0900be9224b108b9df2d', 23, true);
INSERT INTO public.revision_files (revision, path, blob, size, executable) VALUES ('\xa05021838e49d845bb8c1d4152c1029ee442d5e50f1b6c16b660571f60234361', '参考/50% #1.md', '\x8bcc07e3af5963927125230b5cbe9472ed79adbcd37b09082eba58d8ae50ac7d', 7, false);


--
-- Data for Name: revisions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x1448d124867af77abb7dc22e353be7ade455ba12d5767ae68c9a2a886dda1b6d', 'UTF-16LE', 52, 67, '{"description":"审查数据库","name":"wide"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x22d46c5bb307aa39b9a8a78636df4385ec8c5f127549ab8117b6c6abfe1facaf', 'UTF-8', 98, 129, '{"description":"Cut a release: only when asked.","disable-model-invocation":true,"name":"manual"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x55a2d61edba9fe1a46245a62a40d80dff05d35e2a7153e264e9a172eb45cf95d', 'UTF-8', 173, 254, '{"allowed-tools":"Read","description":"Sort new reports by how much they hurt, & say <why>.","name":"triage","tags":["bugs","backlog"],"when_to_use":"A report has no priority yet."}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x581742b8a88f3810525b71624c6a030e0725901af47d995414914722ef596372', 'UTF-8', 52, 85, '{"description":"Deploy by post.","name":"retired"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\x978ce276aca093c09e1bb7a32cc6b5905b13c8c4e2e3ff5c505dd11a96dab280', 'UTF-8', 63, 113, '{"description":"Choose labels for a report.","name":"labels"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xb784157cf1fa1105e21ba7f1197a2944028f6a365f4221683bd06e2f49fe6337', 'UTF-8', 52, 81, '{"description":"Deploy by hand.","name":"retired"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xf43cccbb28f0e915027d086ed904530c1ab123919872ae3e82874c44e87f9da6', 'gb18030', 51, 66, '{"description":"审查数据库","name":"han"}');
INSERT INTO public.revisions (digest, encoding, body_start, body_end, frontmatter) VALUES ('\xa05021838e49d845bb8c1d4152c1029ee442d5e50f1b6c16b660571f60234361', 'UTF-8', 173, 282, '{"allowed-tools":"Read","description":"Sort new reports by how much they hurt, & say <why>.","name":"triage","tags":["bugs","backlog"],"when_to_use":"A report has no priority yet."}');


--
-- Data for Name: revocations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.revocations (workspace_id, kind, target, reason, created_at, created_by) VALUES (2, 'revision', 'b784157cf1fa1105e21ba7f1197a2944028f6a365f4221683bd06e2f49fe6337', 'It is wrong.', '2026-12-25 13:14:59.130181+00', 'admin');
INSERT INTO public.revocations (workspace_id, kind, target, reason, created_at, created_by) VALUES (1, 'name', 'unwritten', 'Reserved.', '2026-12-25 13:14:59.13422+00', 'admin');


--
-- Data for Name: runs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.runs (workspace_id, name, last_number) VALUES (2, 'r-1', 2);


--
-- Data for Name: snapshot_skills; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\x7838d83a091237c9339b95aa5a58a727cb934d3e28361c3295ae1de4f440e65f', 'labels', '\x978ce276aca093c09e1bb7a32cc6b5905b13c8c4e2e3ff5c505dd11a96dab280');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\x7838d83a091237c9339b95aa5a58a727cb934d3e28361c3295ae1de4f440e65f', 'manual', '\x22d46c5bb307aa39b9a8a78636df4385ec8c5f127549ab8117b6c6abfe1facaf');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\x7838d83a091237c9339b95aa5a58a727cb934d3e28361c3295ae1de4f440e65f', 'retired', '\xb784157cf1fa1105e21ba7f1197a2944028f6a365f4221683bd06e2f49fe6337');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\x7838d83a091237c9339b95aa5a58a727cb934d3e28361c3295ae1de4f440e65f', 'triage', '\xa05021838e49d845bb8c1d4152c1029ee442d5e50f1b6c16b660571f60234361');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\x7838d83a091237c9339b95aa5a58a727cb934d3e28361c3295ae1de4f440e65f', 'wide', '\x1448d124867af77abb7dc22e353be7ade455ba12d5767ae68c9a2a886dda1b6d');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\x7838d83a091237c9339b95aa5a58a727cb934d3e28361c3295ae1de4f440e65f', 'han', '\xf43cccbb28f0e915027d086ed904530c1ab123919872ae3e82874c44e87f9da6');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xb377fc030ffd490bbb0167be0b7eac2159ab9982812036283a1c72e067058a0d', 'labels', '\x978ce276aca093c09e1bb7a32cc6b5905b13c8c4e2e3ff5c505dd11a96dab280');
INSERT INTO public.snapshot_skills (snapshot, name, revision) VALUES ('\xb377fc030ffd490bbb0167be0b7eac2159ab9982812036283a1c72e067058a0d', 'triage', '\xa05021838e49d845bb8c1d4152c1029ee442d5e50f1b6c16b660571f60234361');


--
-- Data for Name: snapshots; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.snapshots (digest, canonical) VALUES ('\x7838d83a091237c9339b95aa5a58a727cb934d3e28361c3295ae1de4f440e65f', '\x7b226f6e44656d616e64223a5b7b226465736372697074696f6e223a22e5aea1e69fa5e695b0e68daee5ba93222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a747275657d2c226e616d65223a2268616e222c2272656c617469766542756e646c65223a2268616e2e736b696c6c222c227265766973696f6e223a2266343363636362623238663065393135303237643038366564393034353330633161623132333931393837326165336538323837346334346538376639646136227d5d2c22736b696c6c73223a5b7b226465736372697074696f6e223a2243686f6f7365206c6162656c7320666f722061207265706f72742e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a747275657d2c226e616d65223a226c6162656c73222c2272656c617469766542756e646c65223a226c6162656c732e736b696c6c222c227265766973696f6e223a2239373863653237366163613039336330396531626237613332636336623539303562313363386334653265336666356335303564643131613936646162323830227d2c7b226465736372697074696f6e223a2243757420612072656c656173653a206f6e6c79207768656e2061736b65642e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a66616c73652c2275736572496e766f6361626c65223a747275657d2c226e616d65223a226d616e75616c222c2272656c617469766542756e646c65223a226d616e75616c2e736b696c6c222c227265766973696f6e223a2232326434366335626233303761613339623961386137383633366466343338356563386335663132373534396162383131376236633661626665316661636166227d2c7b226465736372697074696f6e223a224465706c6f792062792068616e642e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a747275657d2c226e616d65223a2272657469726564222c2272656c617469766542756e646c65223a22726574697265642e736b696c6c222c227265766973696f6e223a2262373834313537636631666131313035653231626137663131393761323934343032386636613336356634323231363833626430366532663439666536333337227d2c7b226465736372697074696f6e223a22536f7274206e6577207265706f72747320627920686f77206d756368207468657920687572742c202620736179203c7768793e2e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a747275657d2c226e616d65223a22747269616765222c2272656c617469766542756e646c65223a227472696167652e736b696c6c222c227265766973696f6e223a2261303530323138333865343964383435626238633164343135326331303239656534343264356535306631623663313662363630353731663630323334333631227d2c7b226465736372697074696f6e223a22e5aea1e69fa5e695b0e68daee5ba93222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a747275657d2c226e616d65223a2277696465222c2272656c617469766542756e646c65223a22776964652e736b696c6c222c227265766973696f6e223a2231343438643132343836376166373761626237646332326533353362653761646534353562613132643537363761653638633961326138383664646131623664227d5d7d');
INSERT INTO public.snapshots (digest, canonical) VALUES ('\xb377fc030ffd490bbb0167be0b7eac2159ab9982812036283a1c72e067058a0d', '\x7b226f6e44656d616e64223a5b5d2c22736b696c6c73223a5b7b226465736372697074696f6e223a2243686f6f7365206c6162656c7320666f722061207265706f72742e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a226c6162656c73222c2272656c617469766542756e646c65223a226c6162656c732e736b696c6c222c227265766973696f6e223a2239373863653237366163613039336330396531626237613332636336623539303562313363386334653265336666356335303564643131613936646162323830227d2c7b226465736372697074696f6e223a22536f7274206e6577207265706f72747320627920686f77206d756368207468657920687572742c202620736179203c7768793e2e222c22696e766f636174696f6e223a7b226d6f64656c496e766f6361626c65223a747275652c2275736572496e766f6361626c65223a66616c73657d2c226e616d65223a22747269616765222c2272656c617469766542756e646c65223a227472696167652e736b696c6c222c227265766973696f6e223a2261303530323138333865343964383435626238633164343135326331303239656534343264356535306631623663313662363630353731663630323334333631227d5d7d');


--
-- Data for Name: status_changes; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.status_changes (delegation_id, "position", status, reason, at, actor) OVERRIDING SYSTEM VALUE VALUES ('01a2ad57-247b-718f-ad57-508ca2ecccd1', 1, 'active', 'Two
lines.', '2026-12-25 13:14:59.085765+00', 'admin');
INSERT INTO public.status_changes (delegation_id, "position", status, reason, at, actor) OVERRIDING SYSTEM VALUE VALUES ('01a2ad57-247b-718f-ad57-508dd9c6c655', 2, 'completed', NULL, '2026-12-25 13:14:59.123971+00', 'admin');


--
-- Data for Name: tallies; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at) VALUES ('01a2ad57-247b-718f-ad57-508ca2ecccd1', 'served', 'absent', 0, 1, 0, 0, 1, 1, NULL);
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at) VALUES ('01a2ad57-247b-718f-ad57-508ca2ecccd1', 'served', 'triage', 1, 0, 1, 0, 1, 0, '2026-12-25 13:14:59.091047+00');
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at) VALUES ('01a2ad57-247b-718f-ad57-508ca2ecccd1', 'events', 'wide', 1, 0, 0, 0, 1, 0, '2026-12-25 13:14:59.107983+00');
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at) VALUES ('01a2ad57-247b-718f-ad57-508ca2ecccd1', 'log', 'triage', 1, 0, 0, 0, 1, 0, '2026-09-21 14:13:20+00');
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at) VALUES ('01a2ad57-247b-718f-ad57-508dd9c6c655', 'served', 'han', 0, 0, 0, 1, 0, 0, NULL);
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at) VALUES ('01a2ad57-247b-718f-ad57-508dd9c6c655', 'served', 'labels', 0, 0, 0, 1, 0, 0, NULL);
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at) VALUES ('01a2ad57-247b-718f-ad57-508dd9c6c655', 'served', 'manual', 0, 0, 0, 1, 0, 0, NULL);
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at) VALUES ('01a2ad57-247b-718f-ad57-508dd9c6c655', 'served', 'retired', 0, 0, 0, 1, 0, 0, NULL);
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at) VALUES ('01a2ad57-247b-718f-ad57-508dd9c6c655', 'served', 'triage', 0, 0, 0, 1, 0, 0, NULL);
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at) VALUES ('01a2ad57-247b-718f-ad57-508dd9c6c655', 'served', 'wide', 0, 0, 0, 1, 0, 0, NULL);


--
-- Data for Name: tokens; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tokens (id, workspace_id, name, role, secret_hash, created_at, expires_at) VALUES ('01a2ad57-2475-72f0-bfd0-05abe96e1382', 1, 'admin', 'admin', '\x745bfd8dc68c4f9ec611b71265f6611c9fbb0978e062c0a714e32d7fccdb279e', '2026-12-25 13:14:59.061174+00', NULL);
INSERT INTO public.tokens (id, workspace_id, name, role, secret_hash, created_at, expires_at) VALUES ('01a2ad57-2477-7636-8e4e-763dd5767ad0', 2, 'orchestrator', 'orchestrator', '\x245e04965d6b21a67704b5922a1dde5b802dc22b25be02725f3d9924144aba1e', '2026-12-25 13:14:59.063628+00', NULL);


--
-- Data for Name: worker_tokens; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.worker_tokens (delegation_id, secret_hash, expires_at) VALUES ('01a2ad57-247b-718f-ad57-508ca2ecccd1', '\xcca083c46307074b7a470735b8fd041e744fcfbe4bd300018942de1102b3bc40', '2999-01-01 00:00:00+00');


--
-- Data for Name: workspaces; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.workspaces (id, name, parent_id, chain, stamp, created_at) VALUES (1, 'default', NULL, '{1}', '042308d3-199a-476f-9971-d04b421824d4', '2026-12-25 13:14:58.675945+00');
INSERT INTO public.workspaces (id, name, parent_id, chain, stamp, created_at) VALUES (2, 'team', 1, '{2,1}', 'c3800db6-3ffd-4461-aeb4-2a8ee3d40a0e', '2026-12-25 13:14:59.010553+00');


--
-- Name: status_changes_position_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.status_changes_position_seq', 2, true);


--
-- Name: workspaces_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.workspaces_id_seq', 2, true);


--
-- Name: _sqlx_migrations _sqlx_migrations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);


--
-- Name: audit audit_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (id);


--
-- Name: blobs blobs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.blobs
    ADD CONSTRAINT blobs_pkey PRIMARY KEY (digest);


--
-- Name: console_sessions console_sessions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.console_sessions
    ADD CONSTRAINT console_sessions_pkey PRIMARY KEY (id);


--
-- Name: definitions definitions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.definitions
    ADD CONSTRAINT definitions_pkey PRIMARY KEY (workspace_id, kind, name);


--
-- Name: delegations delegations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.delegations
    ADD CONSTRAINT delegations_pkey PRIMARY KEY (id);


--
-- Name: dispatches dispatches_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.dispatches
    ADD CONSTRAINT dispatches_pkey PRIMARY KEY (workspace_id, claim);


--
-- Name: events events_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (delegation_id, at, id);


--
-- Name: harness_logs harness_logs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.harness_logs
    ADD CONSTRAINT harness_logs_pkey PRIMARY KEY (delegation_id);


--
-- Name: installation installation_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (singleton);


--
-- Name: nested_revisions nested_revisions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.nested_revisions
    ADD CONSTRAINT nested_revisions_pkey PRIMARY KEY (revision, nested);


--
-- Name: pack_entries pack_entries_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pack_entries
    ADD CONSTRAINT pack_entries_pkey PRIMARY KEY (version_id, path);


--
-- Name: pack_files pack_files_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pack_files
    ADD CONSTRAINT pack_files_pkey PRIMARY KEY (version_id, path);


--
-- Name: pack_versions pack_versions_pack_id_version_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pack_versions
    ADD CONSTRAINT pack_versions_pack_id_version_key UNIQUE (pack_id, version);


--
-- Name: pack_versions pack_versions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pack_versions
    ADD CONSTRAINT pack_versions_pkey PRIMARY KEY (id);


--
-- Name: packs packs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.packs
    ADD CONSTRAINT packs_pkey PRIMARY KEY (id);


--
-- Name: packs packs_workspace_id_name_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.packs
    ADD CONSTRAINT packs_workspace_id_name_key UNIQUE (workspace_id, name);


--
-- Name: plan_assignments plan_assignments_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.plan_assignments
    ADD CONSTRAINT plan_assignments_pkey PRIMARY KEY (plan_id, "position");


--
-- Name: plans plans_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.plans
    ADD CONSTRAINT plans_pkey PRIMARY KEY (id);


--
-- Name: provenance_skills provenance_skills_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.provenance_skills
    ADD CONSTRAINT provenance_skills_pkey PRIMARY KEY (provenance, name);


--
-- Name: provenances provenances_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.provenances
    ADD CONSTRAINT provenances_pkey PRIMARY KEY (digest);


--
-- Name: reported_ids reported_ids_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.reported_ids
    ADD CONSTRAINT reported_ids_pkey PRIMARY KEY (delegation_id, id);


--
-- Name: revision_files revision_files_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.revision_files
    ADD CONSTRAINT revision_files_pkey PRIMARY KEY (revision, path);


--
-- Name: revisions revisions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT revisions_pkey PRIMARY KEY (digest);


--
-- Name: revocations revocations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.revocations
    ADD CONSTRAINT revocations_pkey PRIMARY KEY (workspace_id, kind, target);


--
-- Name: runs runs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (workspace_id, name);


--
-- Name: delegations session_id_taken; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.delegations
    ADD CONSTRAINT session_id_taken UNIQUE (workspace_id, session_id);


--
-- Name: snapshot_skills snapshot_skills_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.snapshot_skills
    ADD CONSTRAINT snapshot_skills_pkey PRIMARY KEY (snapshot, name);


--
-- Name: snapshots snapshots_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.snapshots
    ADD CONSTRAINT snapshots_pkey PRIMARY KEY (digest);


--
-- Name: status_changes status_changes_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.status_changes
    ADD CONSTRAINT status_changes_pkey PRIMARY KEY (delegation_id, "position");


--
-- Name: tallies tallies_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (delegation_id, channel, skill);


--
-- Name: tokens tokens_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);


--
-- Name: tokens tokens_secret_hash_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_secret_hash_key UNIQUE (secret_hash);


--
-- Name: worker_tokens worker_tokens_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.worker_tokens
    ADD CONSTRAINT worker_tokens_pkey PRIMARY KEY (delegation_id, secret_hash);


--
-- Name: workspaces workspaces_name_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workspaces
    ADD CONSTRAINT workspaces_name_key UNIQUE (name);


--
-- Name: workspaces workspaces_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workspaces
    ADD CONSTRAINT workspaces_pkey PRIMARY KEY (id);


--
-- Name: audit_workspace_id_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX audit_workspace_id_id_idx ON public.audit USING btree (workspace_id, id);


--
-- Name: delegations_created_at_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX delegations_created_at_idx ON public.delegations USING brin (created_at) WITH (autosummarize='on');


--
-- Name: delegations_expires_from_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX delegations_expires_from_idx ON public.delegations USING btree (expires_from) WHERE (expires_from IS NOT NULL);


--
-- Name: delegations_provenance_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX delegations_provenance_idx ON public.delegations USING btree (provenance);


--
-- Name: delegations_workspace_id_agent_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX delegations_workspace_id_agent_id_idx ON public.delegations USING btree (workspace_id, agent, id);


--
-- Name: delegations_workspace_id_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX delegations_workspace_id_id_idx ON public.delegations USING btree (workspace_id, id);


--
-- Name: delegations_workspace_id_id_idx1; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX delegations_workspace_id_id_idx1 ON public.delegations USING btree (workspace_id, id) WHERE (status = ANY (ARRAY['starting'::text, 'active'::text]));


--
-- Name: delegations_workspace_id_run_number_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX delegations_workspace_id_run_number_idx ON public.delegations USING btree (workspace_id, run, number);


--
-- Name: nested_revisions_nested_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX nested_revisions_nested_idx ON public.nested_revisions USING btree (nested);


--
-- Name: pack_entries_revision_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX pack_entries_revision_idx ON public.pack_entries USING btree (revision);


--
-- Name: pack_files_blob_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX pack_files_blob_idx ON public.pack_files USING btree (blob);


--
-- Name: plan_assignments_provenance_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX plan_assignments_provenance_idx ON public.plan_assignments USING btree (provenance);


--
-- Name: provenances_snapshot_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX provenances_snapshot_idx ON public.provenances USING btree (snapshot);


--
-- Name: revision_files_blob_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX revision_files_blob_idx ON public.revision_files USING btree (blob);


--
-- Name: snapshot_skills_revision_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX snapshot_skills_revision_idx ON public.snapshot_skills USING btree (revision);


--
-- Name: audit audit_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id);


--
-- Name: definitions definitions_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.definitions
    ADD CONSTRAINT definitions_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id);


--
-- Name: delegations delegations_provenance_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.delegations
    ADD CONSTRAINT delegations_provenance_fkey FOREIGN KEY (provenance) REFERENCES public.provenances(digest);


--
-- Name: delegations delegations_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.delegations
    ADD CONSTRAINT delegations_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id);


--
-- Name: dispatches dispatches_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.dispatches
    ADD CONSTRAINT dispatches_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;


--
-- Name: events events_delegation_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_delegation_id_fkey FOREIGN KEY (delegation_id) REFERENCES public.delegations(id) ON DELETE CASCADE;


--
-- Name: harness_logs harness_logs_delegation_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.harness_logs
    ADD CONSTRAINT harness_logs_delegation_id_fkey FOREIGN KEY (delegation_id) REFERENCES public.delegations(id) ON DELETE CASCADE;


--
-- Name: nested_revisions nested_revisions_revision_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.nested_revisions
    ADD CONSTRAINT nested_revisions_revision_fkey FOREIGN KEY (revision) REFERENCES public.revisions(digest) ON DELETE CASCADE;


--
-- Name: pack_entries pack_entries_revision_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pack_entries
    ADD CONSTRAINT pack_entries_revision_fkey FOREIGN KEY (revision) REFERENCES public.revisions(digest);


--
-- Name: pack_entries pack_entries_version_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pack_entries
    ADD CONSTRAINT pack_entries_version_id_fkey FOREIGN KEY (version_id) REFERENCES public.pack_versions(id) ON DELETE CASCADE;


--
-- Name: pack_files pack_files_blob_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pack_files
    ADD CONSTRAINT pack_files_blob_fkey FOREIGN KEY (blob) REFERENCES public.blobs(digest);


--
-- Name: pack_files pack_files_version_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pack_files
    ADD CONSTRAINT pack_files_version_id_fkey FOREIGN KEY (version_id) REFERENCES public.pack_versions(id) ON DELETE CASCADE;


--
-- Name: pack_versions pack_versions_pack_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pack_versions
    ADD CONSTRAINT pack_versions_pack_id_fkey FOREIGN KEY (pack_id) REFERENCES public.packs(id) ON DELETE CASCADE;


--
-- Name: packs packs_active_version_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.packs
    ADD CONSTRAINT packs_active_version_id_fkey FOREIGN KEY (active_version_id) REFERENCES public.pack_versions(id) DEFERRABLE;


--
-- Name: packs packs_previous_version_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.packs
    ADD CONSTRAINT packs_previous_version_id_fkey FOREIGN KEY (previous_version_id) REFERENCES public.pack_versions(id) ON DELETE SET NULL DEFERRABLE;


--
-- Name: packs packs_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.packs
    ADD CONSTRAINT packs_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id);


--
-- Name: plan_assignments plan_assignments_plan_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.plan_assignments
    ADD CONSTRAINT plan_assignments_plan_id_fkey FOREIGN KEY (plan_id) REFERENCES public.plans(id) ON DELETE CASCADE;


--
-- Name: plan_assignments plan_assignments_provenance_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.plan_assignments
    ADD CONSTRAINT plan_assignments_provenance_fkey FOREIGN KEY (provenance) REFERENCES public.provenances(digest);


--
-- Name: plans plans_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.plans
    ADD CONSTRAINT plans_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;


--
-- Name: provenance_skills provenance_skills_provenance_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.provenance_skills
    ADD CONSTRAINT provenance_skills_provenance_fkey FOREIGN KEY (provenance) REFERENCES public.provenances(digest) ON DELETE CASCADE;


--
-- Name: provenances provenances_snapshot_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.provenances
    ADD CONSTRAINT provenances_snapshot_fkey FOREIGN KEY (snapshot) REFERENCES public.snapshots(digest);


--
-- Name: reported_ids reported_ids_delegation_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.reported_ids
    ADD CONSTRAINT reported_ids_delegation_id_fkey FOREIGN KEY (delegation_id) REFERENCES public.delegations(id) ON DELETE CASCADE;


--
-- Name: revision_files revision_files_blob_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.revision_files
    ADD CONSTRAINT revision_files_blob_fkey FOREIGN KEY (blob) REFERENCES public.blobs(digest);


--
-- Name: revision_files revision_files_revision_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.revision_files
    ADD CONSTRAINT revision_files_revision_fkey FOREIGN KEY (revision) REFERENCES public.revisions(digest) ON DELETE CASCADE;


--
-- Name: revocations revocations_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.revocations
    ADD CONSTRAINT revocations_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id);


--
-- Name: snapshot_skills snapshot_skills_revision_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.snapshot_skills
    ADD CONSTRAINT snapshot_skills_revision_fkey FOREIGN KEY (revision) REFERENCES public.revisions(digest);


--
-- Name: snapshot_skills snapshot_skills_snapshot_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.snapshot_skills
    ADD CONSTRAINT snapshot_skills_snapshot_fkey FOREIGN KEY (snapshot) REFERENCES public.snapshots(digest) ON DELETE CASCADE;


--
-- Name: status_changes status_changes_delegation_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.status_changes
    ADD CONSTRAINT status_changes_delegation_id_fkey FOREIGN KEY (delegation_id) REFERENCES public.delegations(id) ON DELETE CASCADE;


--
-- Name: tallies tallies_delegation_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tallies
    ADD CONSTRAINT tallies_delegation_id_fkey FOREIGN KEY (delegation_id) REFERENCES public.delegations(id) ON DELETE CASCADE;


--
-- Name: tokens tokens_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id);


--
-- Name: worker_tokens worker_tokens_delegation_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.worker_tokens
    ADD CONSTRAINT worker_tokens_delegation_id_fkey FOREIGN KEY (delegation_id) REFERENCES public.delegations(id) ON DELETE CASCADE;


--
-- Name: workspaces workspaces_parent_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workspaces
    ADD CONSTRAINT workspaces_parent_id_fkey FOREIGN KEY (parent_id) REFERENCES public.workspaces(id);


--
-- PostgreSQL database dump complete
--


