// One server for a test file, and for each test a workspace, a library and a host with skills of
// its own.
import assert from 'node:assert/strict'
import { Buffer } from 'node:buffer'
import { execFileSync } from 'node:child_process'
import { mkdir, readFile, readdir, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { env } from 'node:process'
import { after, before, test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { Host } from './harness.js'
import { INSTALLED, RELEASES } from './releases.js'
import { Server } from './server.js'

export const ODD_PATH = 'refs/a b#1 100% %2F 中文?.md'
export const SYSTEM_PROMPT = 'You review {{code}} and {{{ more }}}.'
export const skillMd = (name, body, more = '') =>
  `---\nname: ${name}\ndescription: About ${name}.\n${more}---\n${body}\n`
export const load = (name) => ['skill', { name }]
export const oks = ({ results }) => results.map(({ ok }) => ok)

const grant = (id, more) => ({ type: 'skill', id, ...more })
const LIBRARY = {
  'alpha/SKILL.md': skillMd('alpha', 'FROZEN alpha'),
  [`alpha/${ODD_PATH}`]: 'ODD 内容',
  'alpha/logo.png': Buffer.from([0x89, 0x50, 0xff, 0]),
  'beta/SKILL.md': skillMd('beta', 'FROZEN beta'),
  'manual/SKILL.md': skillMd('manual', 'FROZEN manual', 'disable-model-invocation: true\n'),
  'postgres/SKILL.md': skillMd('postgres', 'FROZEN postgres'),
  'redis/SKILL.md': skillMd('redis', 'FROZEN redis'),
  'ungranted/SKILL.md': skillMd('ungranted', 'FROZEN ungranted'),
}
const HOST_SKILLS = Object.fromEntries(
  ['alpha', 'host-only', 'postgres'].map((name) => [
    `${name}/SKILL.md`,
    skillMd(name, `HOST ${name}`),
  ]),
)
const AGENTS = {
  reviewer: {
    description: 'Reviews code.',
    systemPrompt: SYSTEM_PROMPT,
    skills: [grant('alpha'), grant('beta'), grant('manual')],
    tools: { denied: ['shell', 'not-on-this-host'] },
  },
  librarian: {
    skills: [
      grant('alpha'),
      grant('postgres', { onDemand: true }),
      grant('redis', { onDemand: true }),
    ],
  },
  bare: {},
}

let server
let count = 0
// The developer's own settings must not send a test elsewhere.
for (const name of Object.keys(env)) if (name.startsWith('SKILLHOLD_')) delete env[name]
before(async () => (server = await Server.create()))
after(() => server?.remove())

async function write(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true })
    await writeFile(join(folder, path), content)
  }
}

const versions = new WeakMap()

// For a slow test of what lies between the plugin and the service, which no release changes.
export const testOnce = test

// Runs a test once on each release that the plugin knows.
export function testEach(title, body) {
  for (const version of RELEASES) {
    test(`${version}: ${title}`, (t) => {
      versions.set(t, version)
      return body(t)
    })
  }
}

export async function setUp(t, version = versions.get(t) ?? INSTALLED) {
  const workspace = `test-${(count += 1)}`
  const folder = join(server.folder, workspace)
  const admin = (method, path, body) => server.send(method, `/workspaces/${workspace}${path}`, body)
  const publish = async (files) => {
    await write(join(folder, 'pack'), files)
    await admin(
      'POST',
      '/packs/team/versions',
      execFileSync('tar', ['-cf', '-', '-C', folder, 'pack']),
    )
  }
  await admin('PUT', '', {})
  await publish(LIBRARY)
  await admin('PUT', '/config', { agents: AGENTS })
  await write(join(folder, 'skills'), HOST_SKILLS)
  const { token } = await server.send('POST', '/tokens', {
    name: workspace,
    role: 'orchestrator',
    workspace,
  })

  const hosts = []
  // Every test ends by checking all that was shown to a model, logged or written to disk.
  t.after(async () => {
    for (const host of hosts) await host.stop()
    const files = await readdir(join(folder, 'logs'), {
      recursive: true,
      withFileTypes: true,
    }).catch(() => [])
    const logs = await Promise.all(
      files
        .filter((file) => file.isFile())
        .map((file) => readFile(join(file.parentPath, file.name), 'utf8')),
    )
    const seen = JSON.stringify([
      logs,
      hosts.map(({ model, warnings }) => [model.requests, warnings]),
    ])
    assert.equal(/shw?_[\w-]{20}/.test(seen), false, 'A token has leaked.')
  })

  const find = async (sessionId) =>
    `/delegations/${(await admin('GET', `/delegations?sessionId=${sessionId}`)).items[0].id}`
  const record = async (sessionId, path = '') => server.send('GET', (await find(sessionId)) + path)
  const settings = { url: server.url, token, workspace }
  const bootBare = async () => {
    hosts.push(await Host.boot(folder, version))
    return hosts.at(-1)
  }
  return {
    server,
    admin,
    publish,
    record,
    settings,
    folder,
    version,
    bootBare,
    boot: async (config) => (await bootBare()).addPlugin({ ...settings, ...config }),
    dispatch: async (agent, more) =>
      (await admin('POST', '/delegations', { assignments: [{ agent }], ...more })).delegations[0],
    setStatus: async (sessionId, status) =>
      server.send('PUT', `${await find(sessionId)}/status`, { status }),
    // The statuses so far, once the delegation has ended.
    // The plugin says so after DSH has released the child.
    async history(sessionId) {
      while (['starting', 'active'].includes((await record(sessionId)).status))
        await sleep(20, undefined, { signal: t.signal })
      return (await record(sessionId)).statusHistory.map(({ status }) => status)
    },
    async timeline(sessionId, origin) {
      const { items } = await record(sessionId, `/activity/events?origin=${origin}`)
      return items.map(({ kind, skill, ok }) => [kind, skill ?? null, ok])
    },
  }
}
