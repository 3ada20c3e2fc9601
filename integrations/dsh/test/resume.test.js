import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { execPath } from 'node:process'
import { promisify } from 'node:util'
import { load, oks, setUp, skillMd, testEach as test, testOnce } from './support/world.js'

const FIRST_HOST = join(import.meta.dirname, 'support/first-host.js')

// Another process delegates to a librarian that loads `alpha`, and then ends as told.
async function inAnotherProcess({ folder, version, settings }, ending) {
  const run = promisify(execFile)(execPath, [FIRST_HOST, folder, version, ending], {
    env: { SETTINGS: JSON.stringify(settings) },
  })
  return JSON.parse((await run).stdout)
}

for (const [ending, history] of [
  ['stop', ['starting', 'active', 'completed', 'starting', 'active', 'completed']],
  ['crash', ['starting', 'active', 'completed']],
]) {
  test(`a new process resumes a child after a ${ending}, with what was frozen`, async (t) => {
    const world = await setUp(t)
    const { rootId, childId } = await inAnotherProcess(world, ending)
    await world.publish({ 'postgres/SKILL.md': skillMd('postgres', 'CHANGED postgres') })

    const host = await world.boot()
    await host.open(rootId)
    const child = await host.followUp(childId, [
      ['skill_load', { name: 'postgres' }],
      load('host-only'),
    ])
    assert.ok(child.tools.includes('skill_search'), 'The first step has the tools.')
    assert.deepEqual(child.catalogs, [['alpha']])
    assert.deepEqual(oks(child), [true, true, false])
    assert.match(child.results[1].text, /FROZEN postgres/)
    assert.deepEqual(await world.history(childId), history)
    assert.deepEqual(await world.timeline(childId, 'reported'), [
      ['load', 'alpha', true],
      ['load', 'postgres', true],
      ['load', 'host-only', false],
    ])
  })
}

test('a follow-up that comes as the child ends resumes it, less what was revoked', async (t) => {
  const world = await setUp(t)
  const host = await world.boot()
  const {
    child: { id },
  } = await host.delegate({ agent: 'reviewer' })
  await world.admin('PUT', '/revocations/names/alpha', { reason: 'Unsafe.' })
  await host.followUp(id, [])
  const child = await host.followUp(id, [load('alpha'), load('beta'), ['shell', {}]])
  assert.deepEqual(child.catalogs, [['alpha', 'beta'], ['beta']])
  assert.deepEqual(oks(child), [false, true, false])
  assert.deepEqual(
    await world.history(id),
    Array(3).fill(['starting', 'active', 'completed']).flat(),
  )
})

test('a cancelled delegation is not resumed', async (t) => {
  const world = await setUp(t)
  const host = await world.boot()
  const { child: before } = await host.delegate({ agent: 'reviewer' })
  await world.setStatus(before.id, 'cancelled')
  const after = await host.followUp(before.id, [load('host-only')])
  assert.match(after.end.error.message, /cancelled/)
  assert.equal(after.requests.length, before.requests.length)
})

testOnce('in an outage no host skill loads, and afterwards the record catches up', async (t) => {
  const world = await setUp(t)
  const host = await world.boot()
  const outage = async () => {
    await world.server.stop()
    // Drops DSH's cached list, so that the provider is asked during the outage.
    host.ctx.skills.register({
      name: 'newcomer',
      description: 'New on the host.',
      source: 'runtime',
      content: 'HOST newcomer',
    })
    return load('host-only')
  }
  const { child } = await host.delegate({ agent: 'reviewer' }, [
    outage,
    load('newcomer'),
    load('alpha'),
  ])
  assert.deepEqual(oks(child), [false, false, false])
  assert.match(child.results[2].text, /unreachable/)
  assert.deepEqual(child.catalogs, [['alpha', 'beta']])
  assert.match(host.warnings.join('\n'), /3 skill events .* not reported/)

  let invocable
  host.ctx.on('agent/created', ({ agent }) => {
    invocable = host.ctx.skills
      .list({ scope: agent })
      .then((skills) =>
        skills.filter(({ invocation }) => invocation.modelInvocable || invocation.userInvocable),
      )
  })
  const refused = await host.followUp(child.id, [load('host-only')])
  assert.deepEqual(await invocable, [])
  assert.match(refused.end.error.message, /unreachable/)
  assert.equal(refused.requests.length, child.requests.length)

  const another = await host.delegate({ agent: 'reviewer' })
  assert.deepEqual([another.result.ok, another.child], [false, undefined])
  assert.deepEqual(oks(await host.spawn([load('host-only')])), [true])

  await world.server.start()
  assert.match((await host.followUp(child.id, [load('alpha')])).results.at(-1).text, /FROZEN alpha/)
  assert.equal((await world.history(child.id)).at(-1), 'completed')
  assert.deepEqual(
    (await world.timeline(child.id, 'reported')).map(([, , ok]) => ok),
    [false, false, false, true],
  )
})
