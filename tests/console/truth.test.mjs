// No page says what is not so.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { ADMIN } from './scene.mjs'
import { api, capture, delegate, follow, grant, page, press, refusals, scene } from './corpus.mjs'
import { section, see, skills, TEAM, TEAM_API, textOf, upload } from './corpus.mjs'

const load = (name) => ({ events: [{ id: name, kind: 'load', skills: [name], ok: true }] })

test('usage takes no download for use, and no stray load for a granted one', async () => {
  await api('PUT', 'agents/fixer', grant('systematic-debugging'))
  const puller = await delegate('fixer')
  assert.ok((await page.request.get(`${puller.worker}/archive`)).ok())
  await page.goto('usage')
  await see('1 listed skill went only to workers that reported nothing.')
  assert.doesNotMatch(await textOf('main'), /Every listed skill/)

  await api('POST', `${(await delegate('fixer')).worker}/skills/systematic-debugging/load`)
  const stranger = await delegate('starter')
  await api('POST', `${stranger.worker}/activity/events`, load('systematic-debugging'))
  await api('POST', `${stranger.worker}/activity/events`, load('hosts-own'))
  await page.reload()
  assert.match(await textOf('#loaded tr:has-text("systematic-debugging")'), /\b1 of 2\b/)
  assert.match(await textOf('#outside'), /hosts-own[^]*systematic-debugging/)
  await capture('usage-outside')
})

test('an inactive upload under the name of an inherited pack changes nothing', async () => {
  await api('PUT', `${TEAM_API}/agents/packer`, { skills: [{ type: 'pack', id: 'starter' }] })
  const before = await api('GET', `${TEAM_API}/agents/packer/effective`)
  await page.goto(`${TEAM}/packs`)
  await page.getByLabel('Pack', { exact: true }).fill('starter')
  await upload(skills({ ours: 'Ours.' }))
  await press('Upload')
  await see('If it is activated')
  assert.deepEqual(await api('GET', `${TEAM_API}/agents/packer/effective`), before)
  assert.match(await textOf('.effect .rows > li:has-text("packer")'), /Loses \d+ skills/)
})

test('a skill is granted to those who get that very copy, in any team', async () => {
  await api('POST', 'packs/first/versions?rank=10', skills({ twin: 'First.' }))
  await api('POST', 'packs/second/versions?rank=20', skills({ twin: 'Second.' }))
  await api('PUT', `${TEAM_API}/agents/below`, grant('twin'))
  await page.goto('skills/twin')
  assert.match(await textOf('#holders'), /everything[^]*below\s+in team/)
  await page.goto('skills/twin?pack=second')
  await see('Nobody here or below gets this copy.')
  assert.doesNotMatch(await textOf('#holders'), /everything/)
})

test('diagnostics, usage and runs include the teams below, or say that they do not', async () => {
  await api('POST', `${(await delegate('below', TEAM_API)).worker}/skills/twin/load`)
  await api('PUT', `${TEAM_API}/agents/typo`, grant('no-such-skill'))
  for (const [path, sign] of [
    ['diagnostics', /no-such-skill/],
    ['usage', /twin/],
    ['runs', /D-001 below/],
  ]) {
    await page.goto(path)
    assert.match(await textOf('main'), sign)
    await follow('This workspace only')
    await see('leaving out the teams below')
    assert.doesNotMatch(await textOf('main'), sign)
  }
  await page.getByLabel('Agent').fill('nobody')
  await see('No worker matches')
})

test('an inherited stage shows its grants, and offers no deletion', async () => {
  await api('PUT', 'capabilities/stages/review', grant('twin'))
  await page.goto(`${TEAM}/agents`)
  assert.match(await textOf('#shared li:has-text("review")'), /1 grant, 1 inherited/)
  await follow('review')
  await section('Inherited, from default').getByText('twin').waitFor()
  assert.equal(await page.getByText('Delete').count(), 0)
})

test('a second reason for a revocation stands under its own author', async () => {
  const { token } = await api('POST', '/v1/tokens', {
    name: 'second-curator',
    role: 'curator',
    workspace: 'default',
  })
  await api('PUT', 'revocations/names/gone', { reason: 'Mine.' }, ADMIN)
  await api('PUT', 'revocations/names/gone', { reason: 'Theirs.' }, token)
  await page.goto('revocations')
  assert.match(await textOf('#revocations tbody'), /Theirs\.[^]*second-curator/)
  await page.goto('revocations?target=gone')
  await see('second-curator has revoked it here already')
})

test("a pack's settings show their effect before they are saved", async () => {
  await api('POST', 'packs/optional/versions', skills({ optional: 'Nice to have.' }))
  await page.goto('packs/optional')
  await page.getByLabel('Enabled').uncheck()
  await press('Show the effect')
  await see('Loses 1 skill')
  assert.equal((await api('GET', 'packs/optional')).enabled, true)
  await press('Save')
  await see(/^Saved\.$/)
})

test('"why" offers the name that was meant', async () => {
  await page.goto(`/console/delegations/${(await delegate('fixer')).id}`)
  await page.getByLabel('Skill', { exact: true }).fill('Systematic-Debugging')
  await press('Ask')
  await page.locator('#why code', { hasText: /^systematic-debugging$/ }).waitFor()
})

test('a rollback does not offer the bad version, and a dropped skill has a page', async () => {
  await api('POST', 'packs/kit/versions?version=1', skills({ kept: '.' }))
  await api('POST', 'packs/kit/versions?version=2', skills({ kept: '.', dropped: '.' }))
  await page.goto('packs/kit')
  await follow('Roll back…')
  await press('Roll back to this version')
  await see('Active: 1')
  assert.equal(await page.getByText('Roll back').count(), 0)
  await page.goto('skills/dropped')
  assert.match(await textOf('#revisions'), /kit 2/)
})

test('an expired token is marked, and an error page keeps the navigation', async () => {
  const expiresAt = new Date(Date.now() + 1500)
  await api('POST', '/v1/tokens', {
    name: 'brief',
    role: 'reader',
    workspace: 'default',
    expiresAt,
  })
  do await page.goto('tokens')
  while (Date.now() < expiresAt.getTime() + 500)
  assert.match(await textOf('tr:has-text("brief")'), /expired/)
  assert.doesNotMatch(await textOf('tr:has-text("second-curator")'), /expired/)

  await page.goto('packs/absent')
  await follow('Agents')
  assert.deepEqual(refusals(), [404])
})

test('offline, an upload and a search say so', async () => {
  const visitor = await scene.signIn(ADMIN)
  await visitor.context().setOffline(true)
  await visitor.getByLabel('Search skills').fill('debugging')
  await see('The server cannot be reached.', visitor)
  assert.equal(await visitor.locator('#results li').count(), 0)

  await visitor.context().setOffline(false)
  await visitor.goto('packs/kit')
  await upload(skills({ kept: 'New.' }), visitor)
  await visitor.context().setOffline(true)
  await press('Upload', visitor)
  await see('The server cannot be reached. What you entered is still here', visitor)
  assert.ok(scene.takeFaults().every((fault) => fault.includes('ERR_INTERNET_DISCONNECTED')))
})
