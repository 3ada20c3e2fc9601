import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { ODD_PATH, load, oks, setUp, testEach as test, testOnce } from './support/world.js'

const FORMS = {
  'a token': ({ token }) => ({ workerToken: token }),
  'a token and an id': ({ token, id }) => ({ workerToken: token, delegationId: id }),
  "a dispatch's url": ({ url }) => ({ workerToken: url, url: undefined }),
}
const mistype = (text) => text.slice(0, -5) + (text.at(-5) === 'A' ? 'B' : 'A') + text.slice(-4)

async function assertRefused(host, pattern = /refused \(401/) {
  const asked = host.model.requests.length
  const { end } = await host.turn([load('host-only')])
  assert.equal(end.kind, 'error')
  assert.match(end.error.message, pattern)
  assert.equal(host.model.requests.length, asked)
}

for (const [form, settingsOf] of Object.entries(FORMS)) {
  const boot = (world, delegation) =>
    world.boot({ token: undefined, workspace: undefined, ...settingsOf(delegation) })

  test(`a host with only ${form} is the worker`, async (t) => {
    const world = await setUp(t)
    const delegation = await world.dispatch('librarian')
    const root = await (
      await boot(world, delegation)
    ).turn([
      load('alpha'),
      load('host-only'),
      ['skill_search', { query: 'redis' }],
      ['skill_load', { names: ['postgres', 'redis'] }],
      ['skill_ref', { name: 'alpha', path: ODD_PATH }],
    ])
    assert.deepEqual(root.end, { kind: 'completed' })
    assert.deepEqual(root.catalogs, [['alpha']])
    assert.deepEqual(root.tools, [
      'run_code',
      'shell',
      'skill',
      'skill_load',
      'skill_ref',
      'skill_search',
    ])
    assert.deepEqual(oks(root), [true, false, true, true, true])
    assert.match(root.results[0].text, /FROZEN alpha/)
    assert.equal(root.results[4].text, 'ODD 内容')
    const { loadedSkillNames, reported } = await world.record(delegation.sessionId, '/activity')
    assert.deepEqual(
      [loadedSkillNames, reported.calls, reported.failed],
      [['alpha', 'postgres', 'redis'], 3, 1],
    )
  })

  testOnce(`${form} is refused when mistyped, ended or expired`, async (t) => {
    const world = await setUp(t)
    const brief = await world.dispatch('reviewer', { tokenTtlSeconds: 1 })
    const delegation = await world.dispatch('reviewer')
    await assertRefused(
      await boot(world, {
        ...delegation,
        token: mistype(delegation.token),
        url: mistype(delegation.url),
      }),
    )

    const host = await boot(world, delegation)
    const end = () => world.setStatus(delegation.sessionId, 'completed').then(() => load('alpha'))
    const root = await host.turn([load('alpha'), end])
    assert.deepEqual(oks(root), [true, false])
    assert.match(root.results[1].text, /refused \(401/)
    await assertRefused(host)

    await sleep(Math.max(0, Date.parse(brief.tokenExpiresAt) - Date.now()) + 50)
    await assertRefused(await boot(world, brief))
  })
}

test('a malformed token, or one sent to the wrong place, is refused and not quoted', async (t) => {
  const world = await setUp(t)
  const { token, url } = await world.dispatch('reviewer')
  await assertRefused(await world.boot({ workerToken: 'nonsense' }))
  await assertRefused(await world.boot({ workerToken: `${token}\nmore` }), /Copy it again/)
  await assertRefused(await world.boot({ workerToken: url.replace('/w/', '/wrong/') }), /404/)
  await assertRefused(await world.boot({ workerToken: `${url}/mcp` }), /40[45]/)
  await assertRefused(await world.boot({ workerToken: token, url }), /404/)
})

test("an orchestrator's mistyped token spawns nothing", async (t) => {
  const world = await setUp(t)
  const { result, child } = await (
    await world.boot({ token: mistype(world.settings.token) })
  ).delegate({ agent: 'reviewer' })
  assert.match(result.text, /refused \(401/)
  assert.equal(child, undefined)
})

test('a worker stays bound when the plugin reloads', async (t) => {
  const world = await setUp(t)
  const host = await world.boot({ workerToken: (await world.dispatch('reviewer')).token })
  await host.turn([])
  await host.plugin.restart()
  assert.deepEqual(oks(await host.turn([load('beta'), load('host-only')])), [true, false])
  await host.open()
  assert.deepEqual((await host.turn([])).catalogs, [['alpha', 'beta']])
})
