import assert from 'node:assert/strict'
import { test } from 'node:test'
import manifest from '../package.json' with { type: 'json' }
import { Host } from './support/harness.js'
import { INSTALLED, RELEASES } from './support/releases.js'
import { load, oks, setUp } from './support/world.js'

const NEWER = RELEASES.filter((version) => version !== INSTALLED)
const UNKNOWN = '0.2.1-alpha.2'
const DELEGATE = ['delegate', { agent: 'reviewer', objective: 'Test', task: 'Test' }]

async function assertStopped(host, pattern) {
  const { end } = await host.turn([DELEGATE, load('host-only')])
  assert.equal(end.kind, 'error')
  assert.match(end.error.message, pattern)
  assert.deepEqual(host.model.requests, [])
  return end.error.message
}

test('no range in the manifest lets DSH skip the plugin', () => {
  const peers = Object.entries(manifest.peerDependencies)
  const ranges = peers.filter(([name]) => name.includes('/dsh')).map(([, range]) => range)
  assert.deepEqual(new Set(ranges), new Set(['*']))
  assert.equal(manifest.engines.dsh, undefined)
})

test('an unknown release dispatches nothing, and says what to do', async (t) => {
  const world = await setUp(t, UNKNOWN)
  const host = await world.boot()
  const message = await assertStopped(host, /on DSH 0\.2\.1-alpha\.2,.* Install one of those/)
  assert.ok(message.includes(`knows ${RELEASES.join(', ')}.`))
  assert.deepEqual(host.warnings, [message])
  assert.deepEqual((await world.admin('GET', '/delegations')).items, [])
})

test('an unknown release runs no worker, even if the plugin can import nothing', async (t) => {
  const world = await setUp(t, UNKNOWN)
  const { token } = await world.dispatch('reviewer')
  const host = await world.bootBare()
  await host.open()
  await assertStopped(await host.addPlugin({ workerToken: token }, []), /on DSH 0\.2\.1-alpha\.2/)
})

test('an unknown release does not resume a child, or its delegation', async (t) => {
  const world = await setUp(t, INSTALLED)
  const first = await world.boot()
  const { root, child } = await first.delegate({ agent: 'reviewer' })
  await first.stop()

  const host = await Host.boot(world.folder, UNKNOWN)
  t.after(() => host.stop())
  await host.addPlugin(world.settings)
  await host.open(root.id)
  const { end } = await host.followUp(child.id, [load('host-only')])
  assert.match(end.error.message, /on DSH 0\.2\.1-alpha\.2/)
  assert.deepEqual(host.model.requests, [])
  assert.deepEqual(await world.history(child.id), ['starting', 'active', 'completed'])
})

for (const kept of ['agent/pre-step', 'agent/request', 'llm/stream']) {
  test(`an unknown release is stopped if it has kept only ${kept}`, async (t) => {
    const world = await setUp(t, UNKNOWN)
    const host = await world.bootBare()
    const ignore = (event) => (event === kept ? undefined : () => {})
    const restore = host.ctx.on('internal/listener', ignore, { global: true })
    await host.addPlugin(world.settings)
    restore()
    await assertStopped(host, /on DSH 0\.2\.1-alpha\.2/)
  })
}

test('a release whose version cannot be read is stopped', async (t) => {
  const world = await setUp(t, '')
  await assertStopped(await world.boot(), /version cannot be read/)
})

test('allowDshVersion lets in that one release', async (t) => {
  const world = await setUp(t, UNKNOWN)
  await assertStopped(await world.boot({ allowDshVersion: '0.2.1' }), /to "0\.2\.1-alpha\.2"/)
  const host = await world.boot({ allowDshVersion: UNKNOWN })
  const { child } = await host.delegate({ agent: 'reviewer' }, [load('beta'), load('host-only')])
  assert.deepEqual(oks(child), [true, false])
})

test('a release that starts children in some other way leaves no delegation live', async (t) => {
  const world = await setUp(t, UNKNOWN)
  const host = await world.boot({ allowDshVersion: UNKNOWN })
  host.ctx.subagents.startActivation = undefined
  const { result, child } = await host.delegate({ agent: 'reviewer' })
  assert.deepEqual([result.ok, child], [false, undefined])
  const { items } = await world.admin('GET', '/delegations')
  assert.deepEqual(
    items.map(({ status }) => status),
    ['failed'],
  )
})

test(`${INSTALLED}: a bad setting fails the plugin, which stops that release`, async (t) => {
  const world = await setUp(t, INSTALLED)
  await assert.rejects(world.boot({ workerTokn: 'x' }), /"workerTokn" is not a setting/)
})

for (const version of NEWER) {
  test(`${version}: a bad setting or a failed import stops every turn`, async (t) => {
    const world = await setUp(t, version)
    await assertStopped(await world.boot({ workerTokn: 'x' }), /"workerTokn" is not a setting/)
    const host = await world.bootBare()
    await assertStopped(await host.addPlugin(world.settings, ['dsh-scope']), /does not fit/)
  })

  test(`${version}: turns run only while the plugin has its services`, async (t) => {
    const world = await setUp(t, version)
    const host = await world.bootBare()
    // Only the plugin loses sight of the service.
    const { ctx } = host
    const apart = (host.ctx = ctx.isolate('skills'))
    await host.addPlugin(world.settings)
    host.ctx = ctx
    await assertStopped(host, /must have the services/)

    const skills = await apart.plugin((inner) => void inner.provide('skills', {}))
    assert.deepEqual(oks(await host.turn([['delegate_agents', {}]])), [true])
    await skills.dispose()
    assert.match((await host.turn([])).end.error.message, /must have the services/)
  })
}

test('0.2.1-alpha.1: a catalog is checked in the folder that the child has moved to', async (t) => {
  const world = await setUp(t, '0.2.1-alpha.1')
  const host = await world.boot()
  const local = {
    name: 'local',
    description: 'Only in that folder.',
    invocation: { modelInvocable: true, userInvocable: true },
    source: 'custom',
    provider: 'by-folder',
    rank: 1,
  }
  host.ctx.on('agent/created', ({ agent }) => {
    void host.ctx.get('workingDirectory').set(agent, world.folder)
    agent.ctx.get('skills').registerProvider(() => ({
      name: local.provider,
      list: async ({ cwd }) => (cwd === world.folder ? [local] : []),
    }))
  })
  const { result } = await host.delegate({ agent: 'reviewer' })
  assert.match(result.text, /worker_skill_catalog_invalid: .*local/)
})
