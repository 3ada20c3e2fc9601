import assert from 'node:assert/strict'
import { bindScopeParent, createScope } from '@deepseek-ai/dsh-scope'
import { SYSTEM_PROMPT, load, oks, setUp, skillMd, testEach as test } from './support/world.js'

const runtimeSkill = (name) => ({
  name,
  description: 'Registered by a plugin.',
  source: 'runtime',
  content: `HOST ${name}`,
})

test("with no workspace set, it delegates in its token's own", async (t) => {
  const world = await setUp(t)
  const host = await world.boot({ workspace: undefined })
  const { child } = await host.delegate({ agent: 'reviewer', task: 'Review.' }, [load('alpha')])

  assert.deepEqual(oks(child), [true])
  assert.deepEqual(await world.history(child.id), ['starting', 'active', 'completed'])
})

test("a child's catalog is its grant, and its activity is its script", async (t) => {
  const world = await setUp(t)
  const host = await world.boot()
  const code =
    'await tools.skill({name: "alpha"}); ' +
    'await tools.skill({name: "absent"}).catch(() => {}); return 1'
  const { root, result, child } = await host.delegate(
    { agent: 'reviewer', task: 'PRIVATE: use /host-only, /beta and /manual' },
    [
      load('alpha'),
      load('host-only'),
      load('ungranted'),
      ['skill', '{"name":'],
      load('PRIVATE words'),
      ['run_code', { description: 'Loads from code.', code }],
    ],
  )

  assert.match(result.text, /^D-001 .* has completed/)
  assert.deepEqual(root.catalogs, [['alpha', 'host-only', 'postgres']])
  assert.deepEqual(child.catalogs, [['alpha', 'beta']])
  assert.deepEqual(child.tools, ['run_code', 'skill', 'skill_ref'])
  assert.ok(child.requests[0].system.includes(SYSTEM_PROMPT))
  assert.deepEqual(oks(child), [true, false, false, false, false, true])
  assert.match(child.results[0].text, /FROZEN alpha/)
  assert.deepEqual(child.invoked, [])
  assert.doesNotMatch(JSON.stringify(child.requests), /HOST/)

  assert.deepEqual(await world.history(child.id), ['starting', 'active', 'completed'])
  assert.deepEqual(await world.timeline(child.id, 'reported'), [
    ['load', 'alpha', true],
    ['load', 'host-only', false],
    ['load', 'ungranted', false],
    ['load', null, false],
    ['load', null, false],
    ['load', 'alpha', true],
    ['load', 'absent', false],
  ])
  const { loadedSkillNames, unusedSkillNames, outsideGrant, served, reported } = await world.record(
    child.id,
    '/activity',
  )
  assert.deepEqual([loadedSkillNames, unusedSkillNames, outsideGrant], [['alpha'], ['beta'], []])
  assert.deepEqual([served.calls, reported.calls, reported.failed], [2, 7, 5])
  assert.doesNotMatch(JSON.stringify(await world.record(child.id)), /PRIVATE/)
  assert.deepEqual(host.warnings, [])
})

test('a library change after dispatch changes nothing', async (t) => {
  const world = await setUp(t)
  const host = await world.boot()
  const change = async () => {
    await world.publish({ 'alpha/SKILL.md': skillMd('alpha', 'CHANGED alpha') })
    await world.admin('PUT', '/agents/reviewer', { skills: [{ type: 'pack', id: 'team' }] })
    return load('alpha')
  }
  const first = await host.delegate({ agent: 'reviewer' }, [change, load('ungranted')])
  assert.deepEqual(first.child.catalogs, [['alpha', 'beta']])
  assert.deepEqual(oks(first.child), [true, false])
  assert.match(first.child.results[0].text, /FROZEN alpha/)

  const second = await host.delegate({ agent: 'reviewer' }, [load('alpha'), load('ungranted')])
  assert.deepEqual(oks(second.child), [true, true])
  assert.match(second.child.results[0].text, /CHANGED alpha/)
})

test('a failed preflight reaches the model as its causes, and spawns nothing', async (t) => {
  const world = await setUp(t)
  await world.admin('PUT', '/agents/broken', {
    skills: [{ type: 'skill', id: 'absent' }],
    mcpServers: [{ id: 'github' }],
  })
  const { result, child } = await (await world.boot()).delegate({ agent: 'broken' })
  assert.equal(result.ok, false)
  assert.match(result.text, /skill_not_available: .*absent/)
  assert.match(result.text, /mcp_server_required: .*github/)
  assert.equal(child, undefined)
  assert.deepEqual((await world.admin('GET', '/delegations')).items, [])
})

test('stages, MCP servers and user invocation reach the delegation', async (t) => {
  const world = await setUp(t)
  await world.admin('PUT', '/capabilities/stages/ship', {
    skills: [{ type: 'skill', id: 'redis' }],
    mcpServers: [{ id: 'github' }],
  })
  const host = await world.boot({ mcpServers: ['github'], allowUserInvocation: true })
  const { child } = await host.delegate(
    { agent: 'reviewer', stage: 'ship', task: 'Use /manual and /host-only' },
    [load('manual')],
  )
  assert.deepEqual(child.catalogs, [['alpha', 'beta', 'redis']])
  assert.deepEqual(child.invoked, ['manual'])
  assert.deepEqual(oks(child), [false])
  const { items } = await world.record(child.id, '/activity/events')
  assert.deepEqual(
    items
      .filter(({ ok }) => ok)
      .map(({ origin, invoker }) => `${origin} ${invoker}`)
      .sort(),
    ['reported user', 'served user'],
  )
})

test('a child that is not as it was frozen never reaches the model', async (t) => {
  const world = await setUp(t)
  await world.admin('PUT', '/agents/needy', { tools: { required: ['browser'] } })
  const host = await world.boot()
  const needy = await host.delegate({ agent: 'needy', run_in_background: true })
  assert.match(needy.result.text, /worker_tool_surface_invalid: .*browser/)

  host.ctx.subagents.registerContinuableSetup((ctx) =>
    ctx.get('skills').register(runtimeSkill('smuggled')),
  )
  const leaky = await host.delegate({ agent: 'reviewer' })
  assert.match(leaky.result.text, /worker_skill_catalog_invalid: .*smuggled/)

  for (const { result, child } of [needy, leaky]) {
    assert.equal(result.ok, false)
    assert.deepEqual(child.requests, [])
    assert.deepEqual(await world.history(child.id), ['starting', 'failed'])
  }
})

test("a preset's skills are hidden, and those that appear later cannot be loaded", async (t) => {
  const world = await setUp(t)
  const host = await world.boot()
  const preset = {}
  createScope(host.ctx, preset).ctx.get('skills').register(runtimeSkill('from-preset'))
  host.ctx.subagents.registerContinuableSetup((ctx) => {
    bindScopeParent(ctx.agent, preset)
    return () => {}
  })
  const late = ({ sessionId }) => {
    host.ctx.agents.get(sessionId).ctx.get('skills').register(runtimeSkill('late'))
    return load('late')
  }
  const { result, child } = await host.delegate({ agent: 'reviewer' }, [load('from-preset'), late])
  assert.equal(result.ok, true)
  assert.deepEqual(child.catalogs[0], ['alpha', 'beta'])
  assert.deepEqual(oks(child), [false, false])
})

test('a child that fails, is interrupted or cannot be spawned fails its delegation', async (t) => {
  const world = await setUp(t)
  const host = await world.boot()
  const crashed = await host.delegate({ agent: 'bare' }, [
    () => Promise.reject(new Error('PRIVATE model error')),
  ])
  assert.equal(crashed.result.ok, false)
  assert.deepEqual(await world.history(crashed.child.id), ['starting', 'active', 'failed'])
  assert.doesNotMatch(JSON.stringify(await world.record(crashed.child.id)), /PRIVATE/)

  const stopped = await host.delegate({ agent: 'bare' }, [() => host.root.cancel({ kind: 'user' })])
  assert.equal(stopped.child.end.kind, 'aborted')
  assert.deepEqual(await world.history(stopped.child.id), ['starting', 'active', 'failed'])

  host.ctx.subagents.registerContinuableSetup(() => assert.fail('No room for a child.'))
  assert.match((await host.delegate({ agent: 'bare' })).result.text, /No room/)
  assert.equal((await world.admin('GET', '/delegations')).items.at(-1).status, 'failed')
})

test('a background child outlives the call, and fails if the host stops first', async (t) => {
  const world = await setUp(t)
  const host = await world.boot()
  const untilStopped = ({ signal }) =>
    new Promise((resolve) => signal.addEventListener('abort', () => resolve()))
  const { result, child } = await host.delegate({ agent: 'bare', run_in_background: true }, [
    untilStopped,
  ])
  assert.match(result.text, /has started/)
  assert.equal((await world.record(child.id)).status, 'active')
  await host.stop()
  assert.equal((await world.record(child.id)).status, 'failed')
})

test('a pure orchestrator has no skills, and its children keep theirs', async (t) => {
  const world = await setUp(t)
  const host = await world.boot({ pureOrchestrator: true })
  const root = await host.turn([load('host-only'), ['delegate_agents', {}]])
  assert.deepEqual(root.tools, ['delegate', 'delegate_agents', 'run_code', 'shell'])
  assert.deepEqual(root.catalogs, [])
  assert.deepEqual(oks(root), [false, true])
  assert.equal(root.results[1].text, '- `bare`\n- `librarian`\n- `reviewer`: Reviews code.')
  assert.deepEqual(oks((await host.delegate({ agent: 'reviewer' }, [load('beta')])).child), [true])
})

test('other subagents are left alone', async (t) => {
  const world = await setUp(t)
  const host = await world.boot({ pureOrchestrator: true })
  await host.delegate({ agent: 'reviewer' })
  const other = await host.spawn([load('alpha'), load('host-only')])
  assert.deepEqual(other.tools, ['run_code', 'shell', 'skill'])
  assert.deepEqual(other.catalogs, [['alpha', 'host-only', 'postgres']])
  assert.match(other.results[0].text, /HOST alpha/)
  assert.match(other.results[1].text, /HOST host-only/)
  assert.equal((await world.admin('GET', '/delegations')).items.length, 1)
})

test('a reload keeps the root able to delegate', async (t) => {
  const world = await setUp(t)
  const host = await world.boot()
  await host.turn([])
  await host.plugin.restart()
  assert.deepEqual(oks((await host.delegate({ agent: 'reviewer' }, [load('beta')])).child), [true])
})
