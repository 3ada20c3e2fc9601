import assert from 'node:assert/strict'
import { ODD_PATH, load, oks, setUp, skillMd, testEach as test } from './support/world.js'

test('on-demand skills stay out of the catalog, and are searched and loaded', async (t) => {
  const world = await setUp(t)
  const { child } = await (
    await world.boot()
  ).delegate({ agent: 'librarian' }, [
    ['skill_search', { query: 'postgres' }],
    ['skill_search', { query: 'ungranted', names_only: true, limit: 3, explain: true }],
    load('postgres'),
    ['skill_load', { name: 'postgres' }],
    ['skill_load', { names: ['alpha', 'host-only'] }],
    ['skill_load', { names: 'ungranted, host-only' }],
  ])
  assert.deepEqual(child.catalogs, [['alpha']])
  assert.deepEqual(child.tools, [
    'run_code',
    'shell',
    'skill',
    'skill_load',
    'skill_ref',
    'skill_search',
  ])
  assert.deepEqual(oks(child), [true, true, false, true, true, false])
  const expected = [
    /`postgres` \(full\): About/,
    /^No skill matches/,
    /with skill_load/,
    /FROZEN postgres/,
    /Not loaded: host-only[^]*FROZEN alpha/,
    /skill_not_granted/,
  ]
  expected.forEach((pattern, index) => assert.match(child.results[index].text, pattern))

  const { loadedSkillNames, outsideGrant, reported } = await world.record(child.id, '/activity')
  assert.deepEqual([loadedSkillNames, outsideGrant, reported.calls], [['alpha', 'postgres'], [], 4])
  assert.equal(
    (await world.timeline(child.id, 'reported')).filter(([kind]) => kind === 'search').length,
    2,
  )
})

test('names may be an array, JSON in a string, or a list in a string', async (t) => {
  const world = await setUp(t)
  const spellings = [
    ['postgres', 'redis'],
    '["postgres", "redis"]',
    'postgres, redis',
    'postgres; redis',
    'postgres\nredis',
  ]
  const { child } = await (
    await world.boot()
  ).delegate(
    { agent: 'librarian' },
    spellings.map((names) => ['skill_load', { names }]),
  )
  assert.equal(child.results.length, spellings.length)
  for (const { text } of child.results) assert.match(text, /FROZEN postgres[^]*FROZEN redis/)
})

test("a skill's files are read by any path, and only its own", async (t) => {
  const world = await setUp(t)
  const ref = (args) => ['skill_ref', { name: 'alpha', ...args }]
  const { child } = await (
    await world.boot()
  ).delegate({ agent: 'reviewer' }, [
    load('alpha'),
    ref({ list: true }),
    ref({ path: ODD_PATH }),
    ref({ path: 'logo.png' }),
    ref({ path: '..' }),
    ref({ path: '../../../manifest' }),
    ref({ name: 'ungranted', path: 'SKILL.md' }),
  ])
  assert.deepEqual(oks(child), [true, true, true, false, false, false, false])
  assert.ok(child.results[0].text.includes(ODD_PATH))
  assert.ok(child.results[1].text.includes(ODD_PATH))
  assert.equal(child.results[2].text, 'ODD 内容')
  assert.match(child.results[3].text, /not text/)
})

test('what is too long is cut, and says so', async (t) => {
  const world = await setUp(t)
  const long = `${'word '.repeat(25_000)}THE END`
  await world.publish({ 'redis/SKILL.md': skillMd('redis', long), 'redis/long.md': long })
  const { child } = await (
    await world.boot()
  ).delegate({ agent: 'librarian' }, [
    ['skill_load', { names: ['postgres', 'redis'] }],
    ['skill_ref', { name: 'redis', path: 'long.md' }],
    ['skill_load', { name: 'redis' }],
  ])
  assert.deepEqual(
    child.results.map(({ text }) => text.includes('THE END')),
    [false, false, true],
  )
  assert.match(child.results[0].text, /Load it alone/)
  assert.match(child.results[1].text, /Cut at 120000/)
})

test('a worker gets no tool that it is denied or has no use for', async (t) => {
  const world = await setUp(t)
  await world.admin('PUT', '/agents/limited', {
    extends: 'librarian',
    tools: { denied: ['skill_ref'] },
  })
  const host = await world.boot()
  assert.deepEqual((await host.delegate({ agent: 'limited' })).child.tools, [
    'run_code',
    'shell',
    'skill',
    'skill_load',
    'skill_search',
  ])
  const { child } = await host.delegate({ agent: 'bare' })
  assert.deepEqual([child.tools, child.catalogs], [['run_code', 'shell', 'skill'], []])
})
