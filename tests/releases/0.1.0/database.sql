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

INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (1, 'start', '2026-12-25 12:17:50.43357+00', true, '\x417624521c79a7ee85acc8d674c82019cffc026d8bbf14504d70fe12595dc388908e7c52d09ce2a4a19e346e244e21d7', 102951257);


--
-- Data for Name: audit; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad22-d48c-729e-aaa6-e5eae8b09249', 1, 'default', '2026-12-25 12:17:50.732681+00', 'admin', 'version.upload', 'kit@1', NULL, '{"digest":"681a2f637b20000e745e8a1f19c3dbe00afac8bf72ea69126b910088e942e673","origin":null}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad22-d490-7067-9187-9413937a51a7', 1, 'default', '2026-12-25 12:17:50.736832+00', 'admin', 'pack.create', 'kit', NULL, '{"activeVersion":"1","enabled":true,"rank":300}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad22-d4cf-742a-8992-29b9960b222c', 1, 'default', '2026-12-25 12:17:50.800536+00', 'admin', 'version.upload', 'kit@2', NULL, '{"digest":"44d7e1273bc4da5a88d36539f2377c654cb1deeb980da7a0c2ee6f95b079dd80","origin":null}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad22-d4d4-7313-9749-36b7bf26eb38', 1, 'default', '2026-12-25 12:17:50.804556+00', 'admin', 'pack.update', 'kit', '{"activeVersion":"1","enabled":true,"rank":300}', '{"activeVersion":"2","enabled":true,"rank":300}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad22-d500-7051-977f-265491f3b2ae', 1, 'default', '2026-12-25 12:17:50.848357+00', 'admin', 'version.upload', 'staged@ce2c43184e57', NULL, '{"digest":"ce2c43184e5787288faeef7a826449baa2577af9225d03bdd593e7033a6a8205","origin":null}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad22-d501-728f-bf8e-e8c0c125c6dc', 1, 'default', '2026-12-25 12:17:50.849828+00', 'admin', 'pack.create', 'staged', NULL, '{"activeVersion":null,"enabled":true,"rank":300}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad22-d51d-7797-a132-7eaceb491037', 2, 'team', '2026-12-25 12:17:50.877715+00', 'admin', 'workspace.create', 'team', NULL, '{"parent":"default"}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad22-d540-716f-921a-756c0627f193', 2, 'team', '2026-12-25 12:17:50.913081+00', 'admin', 'version.upload', 'custom@c7117b0e2e61', NULL, '{"digest":"c7117b0e2e619f4108d461ba84e9a23e84506e88f77bc0082bf94476ae69f1ce","origin":null}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad22-d545-73f9-8dab-5ce8ea7b094e', 2, 'team', '2026-12-25 12:17:50.917277+00', 'admin', 'pack.create', 'custom', NULL, '{"activeVersion":"c7117b0e2e61","enabled":true,"rank":300}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad22-d545-73f9-8dab-5ce934c8b78f', 2, 'team', '2026-12-25 12:17:50.9177+00', 'admin', 'skill.put', 'labels', NULL, '"978ce276aca093c09e1bb7a32cc6b5905b13c8c4e2e3ff5c505dd11a96dab280"');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad22-d56f-77c5-836e-b4795e3e4a2e', 2, 'team', '2026-12-25 12:17:50.959184+00', 'admin', 'bundle.put', 'everything', NULL, '{"description":"All but the skill that is on demand.","skills":[{"type":"pack","id":"kit","except":["han","labels"]}]}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad22-d56f-77c5-836e-b47a604092f2', 2, 'team', '2026-12-25 12:17:50.959965+00', 'admin', 'agent.put', 'coder', NULL, '{"extends":"triager","skills":[{"type":"bundle","id":"everything"},{"type":"skill","id":"han","pack":"kit","onDemand":true}],"skillsRemove":["unheard-of"],"mcpServers":[{"id":"github","required":true},{"id":"tracker","required":false}],"tools":{"required":["read"],"denied":["shell"]}}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad22-d570-7265-8eb0-1cd1ec5cf519', 2, 'team', '2026-12-25 12:17:50.960593+00', 'admin', 'stage.put', 'review', NULL, '{"skills":[{"type":"skill","id":"wide"}],"mcpServers":[]}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad22-d571-75db-891c-3946bd862989', 2, 'team', '2026-12-25 12:17:50.961234+00', 'admin', 'global.put', 'global', NULL, '{"skills":[{"type":"skill","id":"labels"}],"mcpServers":[]}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad22-d571-75db-891c-3947c73e36cf', 2, 'team', '2026-12-25 12:17:50.96191+00', 'admin', 'synonyms.put', 'synonyms', NULL, '[["database","数据库"]]');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad22-d58c-7249-a4fb-b0ac64a513b8', 1, 'default', '2026-12-25 12:17:50.989167+00', 'admin', 'pack.watcher', 'kit', NULL, '{"failure":"It is gone.","troubles":[]}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad22-d595-76be-b451-36795be2d502', 1, 'default', '2026-12-25 12:17:50.997908+00', 'admin', 'token.create', '01a2ad22-d593-7511-bcfb-952228240c74', NULL, '{"id":"01a2ad22-d593-7511-bcfb-952228240c74","name":"admin","role":"admin","workspace":"default","createdAt":"2026-12-25T12:17:50.995168Z","expiresAt":null}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad22-d59c-70ab-8fe7-eab2ce900c11', 2, 'team', '2026-12-25 12:17:51.004477+00', 'admin', 'token.create', '01a2ad22-d59a-7790-bf84-107b2d3491e1', NULL, '{"id":"01a2ad22-d59a-7790-bf84-107b2d3491e1","name":"orchestrator","role":"orchestrator","workspace":"team","createdAt":"2026-12-25T12:17:51.002719Z","expiresAt":null}');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad22-d624-753e-99fb-698808bf8a90', 2, 'team', '2026-12-25 12:17:51.140618+00', 'admin', 'revocation.put', 'b784157cf1fa1105e21ba7f1197a2944028f6a365f4221683bd06e2f49fe6337', NULL, '"It is wrong."');
INSERT INTO public.audit (id, workspace_id, workspace, at, actor, action, target, before, after) VALUES ('01a2ad22-d62b-7163-be25-16be7ad5f554', 1, 'default', '2026-12-25 12:17:51.147544+00', 'admin', 'revocation.put', 'unwritten', NULL, '"Reserved."');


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

INSERT INTO public.console_sessions (id, sealed_token, expires_at) VALUES ('\xa73dceb2385468bfe0ec7abee470f73063c13dbf236e01daee8581ac6c70bd83', '\xcabf8eb4413e003287a0ec79216dd81e61255c80eb0e7ed4d9e501bdd2e35783fa53fbf1b9c9b5655d5d1632bf0fa21723c0812df636fd249bc0edf5403b', '2999-01-01 00:00:00+00');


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

INSERT INTO public.delegations (id, workspace_id, run, number, session_id, agent, stage, objective, metadata, provenance, status, token_hash, token_expires_at, expires_from, events_expired, created_at, created_by) VALUES ('01a2ad22-d5a8-74e7-a509-ca4211f4661e', 2, 'r-1', 1, 'child-1', 'coder', 'review', 'Sort.', '{"a":"\u0000"}', '\x284c4a780fcba87a81547dd2169b93c769f690162e8e81a8d737105d1ea8191a', 'active', '\xf7a1ad1bfc5580f4f2480164f5460572662825e4e208e50ce043879d1c5604c6', '2999-01-01 00:00:00+00', NULL, false, '2026-12-25 12:17:51.016687+00', 'orchestrator');
INSERT INTO public.delegations (id, workspace_id, run, number, session_id, agent, stage, objective, metadata, provenance, status, token_hash, token_expires_at, expires_from, events_expired, created_at, created_by) VALUES ('01a2ad22-d5a8-74e7-a509-ca435f5cf210', 2, 'r-1', 2, '01a2ad22-d5a8-74e7-a509-ca44a7f30007', 'coder', 'review', NULL, '{}', '\x284c4a780fcba87a81547dd2169b93c769f690162e8e81a8d737105d1ea8191a', 'completed', '\x34afdcf1db9b0d5f63e368be8af8b50bd2e9f8265548085c4d3dcdd38f9aa48e', '2999-01-01 00:00:00+00', '2026-12-25 12:17:51.122831+00', false, '2026-12-25 12:17:51.016687+00', 'orchestrator');


--
-- Data for Name: dispatches; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.dispatches (workspace_id, claim, request, delegation_ids, token_ttl_seconds, created_at) VALUES (2, 'key:once', '\x7b37b5dcfbea2872e13164b5d6d029390099d0bea1de2fb73f62f9261c2adac0', '{01a2ad22-d5a8-74e7-a509-ca4211f4661e,01a2ad22-d5a8-74e7-a509-ca435f5cf210}', 86400, '2999-01-01 00:00:00+00');


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2ad22-d5a8-74e7-a509-ca4211f4661e', '2026-12-25 12:17:51.065074+00', '01a2ad22-d5e0-70f3-9b58-998c5ecadb62', 'served', 'worker', 'load', 'triage', NULL, NULL, 'model', '01a2ad22-d5d9-72d0-b411-0fc78bede913', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2ad22-d5a8-74e7-a509-ca4211f4661e', '2026-12-25 12:17:51.081842+00', '01a2ad22-d5e9-7137-a761-44b7aad31b72', 'served', 'worker', 'load', 'absent', NULL, 'skill_not_granted', 'model', '01a2ad22-d5e9-7137-a761-44b60979cb15', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2ad22-d5a8-74e7-a509-ca4211f4661e', '2026-12-25 12:17:51.087184+00', '01a2ad22-d5ef-74fd-b70e-6c99a9b99e5f', 'served', 'worker', 'read', 'triage', 'sort.sh', NULL, NULL, '01a2ad22-d5ef-74fd-b70e-6c98d9e36e28', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2ad22-d5a8-74e7-a509-ca4211f4661e', '2026-12-25 12:17:51.092984+00', '01a2ad22-d5f5-74cb-819f-5bc50c1198ff', 'events', 'worker', 'load', 'wide', NULL, NULL, NULL, 'c-1', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2ad22-d5a8-74e7-a509-ca4211f4661e', '2026-09-21 14:13:20+00', '01a2ad22-d601-738b-a3e6-e6873762bed7', 'log', 'worker', 'load', 'triage', NULL, NULL, 'model', 'log-0', 1);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2ad22-d5a8-74e7-a509-ca435f5cf210', '2026-12-25 12:17:51.117996+00', '01a2ad22-d60e-74a1-ba03-a59388764220', 'served', 'worker', 'export', 'labels', NULL, NULL, NULL, '01a2ad22-d60d-76b4-b60d-93c524ef2d92', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2ad22-d5a8-74e7-a509-ca435f5cf210', '2026-12-25 12:17:51.117996+00', '01a2ad22-d60e-74a1-ba03-a594fb19ff50', 'served', 'worker', 'export', 'manual', NULL, NULL, NULL, '01a2ad22-d60d-76b4-b60d-93c524ef2d92', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2ad22-d5a8-74e7-a509-ca435f5cf210', '2026-12-25 12:17:51.117996+00', '01a2ad22-d60e-74a1-ba03-a5958677a532', 'served', 'worker', 'export', 'retired', NULL, NULL, NULL, '01a2ad22-d60d-76b4-b60d-93c524ef2d92', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2ad22-d5a8-74e7-a509-ca435f5cf210', '2026-12-25 12:17:51.117996+00', '01a2ad22-d60e-74a1-ba03-a596007ade04', 'served', 'worker', 'export', 'triage', NULL, NULL, NULL, '01a2ad22-d60d-76b4-b60d-93c524ef2d92', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2ad22-d5a8-74e7-a509-ca435f5cf210', '2026-12-25 12:17:51.117996+00', '01a2ad22-d60e-74a1-ba03-a59752f2d1f3', 'served', 'worker', 'export', 'wide', NULL, NULL, NULL, '01a2ad22-d60d-76b4-b60d-93c524ef2d92', NULL);
INSERT INTO public.events (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker, call, turn) VALUES ('01a2ad22-d5a8-74e7-a509-ca435f5cf210', '2026-12-25 12:17:51.117996+00', '01a2ad22-d60e-74a1-ba03-a5985c74286a', 'served', 'worker', 'export', 'han', NULL, NULL, NULL, '01a2ad22-d60d-76b4-b60d-93c524ef2d92', NULL);


--
-- Data for Name: harness_logs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.harness_logs (delegation_id, progress) VALUES ('01a2ad22-d5a8-74e7-a509-ca4211f4661e', '{"format":0,"next_seq":3,"turn":null,"is_in_seed":false,"seed_length":0,"waiting":{"2":{"call_id":"host-only","is_nested":false,"at":"2026-09-21T14:13:20.002Z","turn":1,"request":{"kind":"load","names":["host-only"],"path":null,"is_routed":false}}}}');


--
-- Data for Name: installation; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.installation (singleton, min_reader, seeded) VALUES (true, 1, true);


--
-- Data for Name: nested_revisions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.nested_revisions (revision, nested) VALUES ('\x55a2d61edba9fe1a46245a62a40d80dff05d35e2a7153e264e9a172eb45cf95d', '\x978ce276aca093c09e1bb7a32cc6b5905b13c8c4e2e3ff5c505dd11a96dab280');
INSERT INTO public.nested_revisions (revision, nested) VALUES ('\xa05021838e49d845bb8c1d4152c1029ee442d5e50f1b6c16b660571f60234361', '\x978ce276aca093c09e1bb7a32cc6b5905b13c8c4e2e3ff5c505dd11a96dab280');


--
-- Data for Name: pack_entries; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad22-d487-763d-ab42-22935a0a84a4', 'han/SKILL.md', 'han', '审查数据库', NULL, true, true, false, '\xf43cccbb28f0e915027d086ed904530c1ab123919872ae3e82874c44e87f9da6', 1, 58, '[{"severity":"warning","code":"skill_encoding","message":"The file is not valid UTF-8, and was read as gb18030. Save it as UTF-8.","skill":"han","path":"han/SKILL.md"}]', '[]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad22-d487-763d-ab42-22935a0a84a4', 'triage/labels/SKILL.md', 'labels', 'Choose labels for a report.', NULL, true, true, true, '\x978ce276aca093c09e1bb7a32cc6b5905b13c8c4e2e3ff5c505dd11a96dab280', 1, 114, '[]', '[]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad22-d487-763d-ab42-22935a0a84a4', 'manual/SKILL.md', 'manual', 'Cut a release: only when asked.', NULL, false, true, false, '\x22d46c5bb307aa39b9a8a78636df4385ec8c5f127549ab8117b6c6abfe1facaf', 1, 130, '[{"severity":"warning","code":"frontmatter_recovered","message":"The frontmatter is not valid YAML, so it was read key by key. Put the value on this line in quotes.","skill":"manual","path":"manual/SKILL.md","line":3}]', '[]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad22-d487-763d-ab42-22935a0a84a4', 'retired/SKILL.md', 'retired', 'Deploy by hand.', NULL, true, true, true, '\xb784157cf1fa1105e21ba7f1197a2944028f6a365f4221683bd06e2f49fe6337', 1, 82, '[]', '[]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad22-d487-763d-ab42-22935a0a84a4', 'older/retired/SKILL.md', 'retired', 'Deploy by post.', NULL, true, true, true, '\x581742b8a88f3810525b71624c6a030e0725901af47d995414914722ef596372', 1, 86, '[]', '[]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad22-d487-763d-ab42-22935a0a84a4', 'triage/SKILL.md', 'triage', 'Sort new reports by how much they hurt, & say <why>.', 'A report has no priority yet.', true, true, true, '\x55a2d61edba9fe1a46245a62a40d80dff05d35e2a7153e264e9a172eb45cf95d', 5, 655, '[]', '[{"path":"SKILL.md","line":6,"rule":"frontmatter_allowed_tools","inCode":false}]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad22-d487-763d-ab42-22935a0a84a4', 'wide/SKILL.md', 'wide', '审查数据库', NULL, true, true, false, '\x1448d124867af77abb7dc22e353be7ade455ba12d5767ae68c9a2a886dda1b6d', 1, 100, '[{"severity":"warning","code":"skill_encoding","message":"The file is not valid UTF-8, and was read as UTF-16LE. Save it as UTF-8.","skill":"wide","path":"wide/SKILL.md"}]', '[]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad22-d4cb-772c-83de-c0e8c1a68bc5', 'han/SKILL.md', 'han', '审查数据库', NULL, true, true, false, '\xf43cccbb28f0e915027d086ed904530c1ab123919872ae3e82874c44e87f9da6', 1, 58, '[{"severity":"warning","code":"skill_encoding","message":"The file is not valid UTF-8, and was read as gb18030. Save it as UTF-8.","skill":"han","path":"han/SKILL.md"}]', '[]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad22-d4cb-772c-83de-c0e8c1a68bc5', 'triage/labels/SKILL.md', 'labels', 'Choose labels for a report.', NULL, true, true, true, '\x978ce276aca093c09e1bb7a32cc6b5905b13c8c4e2e3ff5c505dd11a96dab280', 1, 114, '[]', '[]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad22-d4cb-772c-83de-c0e8c1a68bc5', 'manual/SKILL.md', 'manual', 'Cut a release: only when asked.', NULL, false, true, false, '\x22d46c5bb307aa39b9a8a78636df4385ec8c5f127549ab8117b6c6abfe1facaf', 1, 130, '[{"severity":"warning","code":"frontmatter_recovered","message":"The frontmatter is not valid YAML, so it was read key by key. Put the value on this line in quotes.","skill":"manual","path":"manual/SKILL.md","line":3}]', '[]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad22-d4cb-772c-83de-c0e8c1a68bc5', 'retired/SKILL.md', 'retired', 'Deploy by hand.', NULL, true, true, true, '\xb784157cf1fa1105e21ba7f1197a2944028f6a365f4221683bd06e2f49fe6337', 1, 82, '[]', '[]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad22-d4cb-772c-83de-c0e8c1a68bc5', 'older/retired/SKILL.md', 'retired', 'Deploy by post.', NULL, true, true, true, '\x581742b8a88f3810525b71624c6a030e0725901af47d995414914722ef596372', 1, 86, '[]', '[]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad22-d4cb-772c-83de-c0e8c1a68bc5', 'triage/SKILL.md', 'triage', 'Sort new reports by how much they hurt, & say <why>.', 'A report has no priority yet.', true, true, true, '\xa05021838e49d845bb8c1d4152c1029ee442d5e50f1b6c16b660571f60234361', 5, 683, '[]', '[{"path":"SKILL.md","line":6,"rule":"frontmatter_allowed_tools","inCode":false}]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad22-d4cb-772c-83de-c0e8c1a68bc5', 'wide/SKILL.md', 'wide', '审查数据库', NULL, true, true, false, '\x1448d124867af77abb7dc22e353be7ade455ba12d5767ae68c9a2a886dda1b6d', 1, 100, '[{"severity":"warning","code":"skill_encoding","message":"The file is not valid UTF-8, and was read as UTF-16LE. Save it as UTF-8.","skill":"wide","path":"wide/SKILL.md"}]', '[]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad22-d4ff-7117-a18a-3b72a1918c7b', 'SKILL.md', 'wide', '审查数据库', NULL, true, true, false, '\x1448d124867af77abb7dc22e353be7ade455ba12d5767ae68c9a2a886dda1b6d', 1, 100, '[{"severity":"warning","code":"skill_encoding","message":"The file is not valid UTF-8, and was read as UTF-16LE. Save it as UTF-8.","skill":"wide","path":"SKILL.md"}]', '[]');
INSERT INTO public.pack_entries (version_id, path, name, description, when_to_use, model_invocable, user_invocable, portable, revision, file_count, size, diagnostics, risks) VALUES ('01a2ad22-d53f-74f8-bd6a-51e356eda2c9', 'labels/SKILL.md', 'labels', 'Choose labels for a report.', NULL, true, true, true, '\x978ce276aca093c09e1bb7a32cc6b5905b13c8c4e2e3ff5c505dd11a96dab280', 1, 114, '[]', '[]');


--
-- Data for Name: pack_files; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pack_files (version_id, path, blob, size, executable) VALUES ('01a2ad22-d487-763d-ab42-22935a0a84a4', 'pack.yaml', '\x18b6d02dec8e9e5a940ac3acc7b5baa9aedacc53db324e5f58cdf42898165002', 256, false);
INSERT INTO public.pack_files (version_id, path, blob, size, executable) VALUES ('01a2ad22-d4cb-772c-83de-c0e8c1a68bc5', 'pack.yaml', '\x18b6d02dec8e9e5a940ac3acc7b5baa9aedacc53db324e5f58cdf42898165002', 256, false);


--
-- Data for Name: pack_versions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pack_versions (id, pack_id, version, digest, description, origin, wrapper, definitions, skill_count, rejected, diagnostics, rolling, activated_at, created_at, created_by) VALUES ('01a2ad22-d487-763d-ab42-22935a0a84a4', '01a2ad22-d485-715b-a719-e1bf3410ad9d', '1', '\x681a2f637b20000e745e8a1f19c3dbe00afac8bf72ea69126b910088e942e673', 'Skills that use each part of the stored format.', NULL, '', '{"aliases":{"Triage (old)":"triage"},"bundles":{"core":{"skills":[{"type":"skill","id":"Triage (old)"}]}},"agents":{"triager":{"systemPrompt":"Sort what comes in.","skills":[{"type":"bundle","id":"core"}],"skillsRemove":[],"mcpServers":[],"tools":{"required":[],"denied":[]}}}}', 6, '[{"path":"rejected/SKILL.md","outcome":"rejected","name":"rejected","description":"Its gate cannot be read.","revision":null,"diagnostics":[{"severity":"error","code":"skill_invocation_invalid","message":"`user-invocable` is `perhaps`. Write `true` or `false`.","skill":"rejected","path":"rejected/SKILL.md","line":4}],"risks":[]}]', '[]', false, '2026-12-25 12:17:50.734803+00', '2026-12-25 12:17:50.711947+00', 'admin');
INSERT INTO public.pack_versions (id, pack_id, version, digest, description, origin, wrapper, definitions, skill_count, rejected, diagnostics, rolling, activated_at, created_at, created_by) VALUES ('01a2ad22-d4cb-772c-83de-c0e8c1a68bc5', '01a2ad22-d485-715b-a719-e1bf3410ad9d', '2', '\x44d7e1273bc4da5a88d36539f2377c654cb1deeb980da7a0c2ee6f95b079dd80', 'Skills that use each part of the stored format.', NULL, '', '{"aliases":{"Triage (old)":"triage"},"bundles":{"core":{"skills":[{"type":"skill","id":"Triage (old)"}]}},"agents":{"triager":{"systemPrompt":"Sort what comes in.","skills":[{"type":"bundle","id":"core"}],"skillsRemove":[],"mcpServers":[],"tools":{"required":[],"denied":[]}}}}', 6, '[{"path":"rejected/SKILL.md","outcome":"rejected","name":"rejected","description":"Its gate cannot be read.","revision":null,"diagnostics":[{"severity":"error","code":"skill_invocation_invalid","message":"`user-invocable` is `perhaps`. Write `true` or `false`.","skill":"rejected","path":"rejected/SKILL.md","line":4}],"risks":[]}]', '[]', false, '2026-12-25 12:17:50.802088+00', '2026-12-25 12:17:50.777648+00', 'admin');
INSERT INTO public.pack_versions (id, pack_id, version, digest, description, origin, wrapper, definitions, skill_count, rejected, diagnostics, rolling, activated_at, created_at, created_by) VALUES ('01a2ad22-d4ff-7117-a18a-3b72a1918c7b', '01a2ad22-d4fe-768a-a709-fb337c848792', 'ce2c43184e57', '\xce2c43184e5787288faeef7a826449baa2577af9225d03bdd593e7033a6a8205', NULL, NULL, '', '{"aliases":{},"bundles":{},"agents":{}}', 1, '[]', '[]', false, NULL, '2026-12-25 12:17:50.839405+00', 'admin');
INSERT INTO public.pack_versions (id, pack_id, version, digest, description, origin, wrapper, definitions, skill_count, rejected, diagnostics, rolling, activated_at, created_at, created_by) VALUES ('01a2ad22-d53f-74f8-bd6a-51e356eda2c9', '01a2ad22-d53f-74f8-bd6a-51e29af26585', 'c7117b0e2e61', '\xc7117b0e2e619f4108d461ba84e9a23e84506e88f77bc0082bf94476ae69f1ce', NULL, NULL, '', '{"aliases":{},"bundles":{},"agents":{}}', 1, '[]', '[]', true, '2026-12-25 12:17:50.913878+00', '2026-12-25 12:17:50.90447+00', 'admin');


--
-- Data for Name: packs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.packs (id, workspace_id, name, rank, enabled, active_version_id, previous_version_id, watcher_failure, troubles, created_at) VALUES ('01a2ad22-d4fe-768a-a709-fb337c848792', 1, 'staged', 300, true, NULL, NULL, NULL, '[]', '2026-12-25 12:17:50.839405+00');
INSERT INTO public.packs (id, workspace_id, name, rank, enabled, active_version_id, previous_version_id, watcher_failure, troubles, created_at) VALUES ('01a2ad22-d53f-74f8-bd6a-51e29af26585', 2, 'custom', 300, true, '01a2ad22-d53f-74f8-bd6a-51e356eda2c9', NULL, NULL, '[]', '2026-12-25 12:17:50.90447+00');
INSERT INTO public.packs (id, workspace_id, name, rank, enabled, active_version_id, previous_version_id, watcher_failure, troubles, created_at) VALUES ('01a2ad22-d485-715b-a719-e1bf3410ad9d', 1, 'kit', 300, true, '01a2ad22-d4cb-772c-83de-c0e8c1a68bc5', '01a2ad22-d487-763d-ab42-22935a0a84a4', 'It is gone.', '[]', '2026-12-25 12:17:50.711947+00');


--
-- Data for Name: plan_assignments; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.plan_assignments (plan_id, "position", provenance, agent, stage, objective, session_id, metadata) VALUES ('01a2ad22-d5c2-72b1-bf24-ad873879360f', 1, '\x9016fad8c7f12b7dff6afe017b51f14e05a669a25b4126fa3746da8c9f363f23', 'triager', NULL, NULL, NULL, '{}');


--
-- Data for Name: plans; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.plans (id, workspace_id, run, token_ttl_seconds, expires_at) VALUES ('01a2ad22-d5c2-72b1-bf24-ad873879360f', 2, NULL, 86400, '2999-01-01 00:00:00+00');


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

INSERT INTO public.reported_ids (delegation_id, id) VALUES ('01a2ad22-d5a8-74e7-a509-ca4211f4661e', '\xa6f7ef47ee8dc84af9056a3051ddc302f19581a96eb7e12f510fdf550326a399');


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

INSERT INTO public.revocations (workspace_id, kind, target, reason, created_at, created_by) VALUES (2, 'revision', 'b784157cf1fa1105e21ba7f1197a2944028f6a365f4221683bd06e2f49fe6337', 'It is wrong.', '2026-12-25 12:17:51.137561+00', 'admin');
INSERT INTO public.revocations (workspace_id, kind, target, reason, created_at, created_by) VALUES (1, 'name', 'unwritten', 'Reserved.', '2026-12-25 12:17:51.144767+00', 'admin');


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

INSERT INTO public.status_changes (delegation_id, "position", status, reason, at, actor) OVERRIDING SYSTEM VALUE VALUES ('01a2ad22-d5a8-74e7-a509-ca4211f4661e', 1, 'active', 'Two
lines.', '2026-12-25 12:17:51.053568+00', 'admin');
INSERT INTO public.status_changes (delegation_id, "position", status, reason, at, actor) OVERRIDING SYSTEM VALUE VALUES ('01a2ad22-d5a8-74e7-a509-ca435f5cf210', 2, 'completed', NULL, '2026-12-25 12:17:51.123576+00', 'admin');


--
-- Data for Name: tallies; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at) VALUES ('01a2ad22-d5a8-74e7-a509-ca4211f4661e', 'served', 'absent', 0, 1, 0, 0, 1, 1, NULL);
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at) VALUES ('01a2ad22-d5a8-74e7-a509-ca4211f4661e', 'served', 'triage', 1, 0, 1, 0, 1, 0, '2026-12-25 12:17:51.065074+00');
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at) VALUES ('01a2ad22-d5a8-74e7-a509-ca4211f4661e', 'events', 'wide', 1, 0, 0, 0, 1, 0, '2026-12-25 12:17:51.092984+00');
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at) VALUES ('01a2ad22-d5a8-74e7-a509-ca4211f4661e', 'log', 'triage', 1, 0, 0, 0, 1, 0, '2026-09-21 14:13:20+00');
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at) VALUES ('01a2ad22-d5a8-74e7-a509-ca435f5cf210', 'served', 'han', 0, 0, 0, 1, 0, 0, NULL);
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at) VALUES ('01a2ad22-d5a8-74e7-a509-ca435f5cf210', 'served', 'labels', 0, 0, 0, 1, 0, 0, NULL);
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at) VALUES ('01a2ad22-d5a8-74e7-a509-ca435f5cf210', 'served', 'manual', 0, 0, 0, 1, 0, 0, NULL);
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at) VALUES ('01a2ad22-d5a8-74e7-a509-ca435f5cf210', 'served', 'retired', 0, 0, 0, 1, 0, 0, NULL);
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at) VALUES ('01a2ad22-d5a8-74e7-a509-ca435f5cf210', 'served', 'triage', 0, 0, 0, 1, 0, 0, NULL);
INSERT INTO public.tallies (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls, last_loaded_at) VALUES ('01a2ad22-d5a8-74e7-a509-ca435f5cf210', 'served', 'wide', 0, 0, 0, 1, 0, 0, NULL);


--
-- Data for Name: tokens; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tokens (id, workspace_id, name, role, secret_hash, created_at, expires_at) VALUES ('01a2ad22-d593-7511-bcfb-952228240c74', 1, 'admin', 'admin', '\x02b832732617151e504d4b6ba47cc1c24a3d05d7879ad4f5605081694375eb48', '2026-12-25 12:17:50.995168+00', NULL);
INSERT INTO public.tokens (id, workspace_id, name, role, secret_hash, created_at, expires_at) VALUES ('01a2ad22-d59a-7790-bf84-107b2d3491e1', 2, 'orchestrator', 'orchestrator', '\x6aa7019e8d2906a613926eca8fe40197e9d66c732af45badf4b0986d24db7012', '2026-12-25 12:17:51.002719+00', NULL);


--
-- Data for Name: worker_tokens; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.worker_tokens (delegation_id, secret_hash, expires_at) VALUES ('01a2ad22-d5a8-74e7-a509-ca4211f4661e', '\xa7cda35477406192346bd2c8911f9ab18b0715b596ac242d8a08f061b416b797', '2999-01-01 00:00:00+00');


--
-- Data for Name: workspaces; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.workspaces (id, name, parent_id, chain, stamp, created_at) VALUES (1, 'default', NULL, '{1}', '03e06c00-9901-41f2-aacc-bafb293b285c', '2026-12-25 12:17:50.43357+00');
INSERT INTO public.workspaces (id, name, parent_id, chain, stamp, created_at) VALUES (2, 'team', 1, '{2,1}', '915b8bc0-0a0a-4cbb-9643-a47d410f99a2', '2026-12-25 12:17:50.874227+00');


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


