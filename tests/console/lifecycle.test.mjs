// A run as a tree, outcomes, and who had a skill.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { api, capture, follow, grant, MARKUP, page, press, refusals } from './corpus.mjs'
import { see, skills, textOf } from './corpus.mjs'

const at = ({ id }) => `/v1/delegations/${id}`
const make = async (route, body) => (await api('POST', route, body)).delegations[0]
const child = (parent, assignment) => make(`${at(parent)}/children`, { assignments: [assignment] })
const worker = (run, onBehalfOf, more = {}) =>
  make('delegations', { run, assignments: [{ agent: 'shipper', onBehalfOf }], ...more })

await api('POST', 'packs/ops/versions?version=1', skills({ ship: 'With care.', check: 'Twice.' }))
await api('PUT', 'agents/shipper', grant('ship', 'check'))

test('a run is a tree with outcomes, which a curator can set and cancel', async () => {
  const top = await worker('tree', MARKUP, { leaseSeconds: 3600 })
  await worker('tree')
  const helper = await child(top, { skills: ['check'], objective: 'Check the build.' })
  await child(helper, { objective: 'Check it again.' })
  await child(top, { skills: [] })
  await api('POST', `${at(helper)}/skills/check/load`)

  await page.goto(`/console/delegations/${helper.id}`)
  await page.getByText('Set it').click()
  await page.getByLabel('Result').selectOption('Failure')
  await page.getByLabel('Scores').fill('tests = many')
  await page.getByLabel('Note').fill(MARKUP)
  await press('Save')
  await see('as in tests = 0.9')
  assert.deepEqual(refusals(), [422])
  await page.getByLabel('Scores').fill('tests = 0.25')
  await press('Save')
  await see('Sent by admin')
  const { outcome } = await api('GET', at(helper))
  assert.deepEqual(
    [outcome.success, outcome.scores, outcome.note],
    [false, { tests: 0.25 }, MARKUP],
  )
  assert.match(await textOf('#children'), /D-004/)
  await capture('child')

  await follow('tree')
  const labels = (selector) => page.locator(`${selector} > .worker .name`).allTextContents()
  assert.deepEqual(await labels('.run > li > ul > li'), ['D-001 shipper', 'D-002 shipper'])
  assert.deepEqual(await labels('.parent .parent li'), ['D-004 shipper'])
  assert.match(await textOf('.parent .parent > .worker'), /failure[^]*tests\s0\.25/)
  await capture('tree')
  const wide = page.viewportSize()
  await page.setViewportSize({ width: 390, height: 1400 })
  assert.equal(await page.locator('html').evaluate((html) => html.scrollWidth), 390)
  await capture('tree-phone')
  await page.setViewportSize(wide)

  await press('Cancel 5 live workers')
  await see('cancelled')
  assert.equal((await api('GET', 'runs')).items[0].live, 0)
})

test('revisions and usage show outcomes as a correlation, and lead to people', async () => {
  for (const [version, person, status] of [
    [2, 'ada', 'completed'],
    [3, 'bo', 'failed'],
  ]) {
    const files = skills({ ship: `Way ${version}.`, check: 'Twice.' })
    await api('POST', `packs/ops/versions?version=${version}`, files)
    for (const loads of [true, true, false]) {
      const job = await worker(`version-${version}`, person)
      if (loads) await api('POST', `${at(job)}/skills/ship/load`)
      await api('PUT', `${at(job)}/status`, { status: loads ? status : 'completed' })
    }
  }
  await page.goto('skills/ship')
  const cells = (row) => page.locator(`#revisions tr:has-text("${row}") td + td`).allInnerTexts()
  assert.deepEqual(await cells('ops 3'), ['2 of 3', '0 of 2', '1 of 1'])
  assert.deepEqual(await cells('ops 2'), ['2 of 3', '2 of 2', '1 of 1'])
  await see('a correlation')
  await capture('revisions')

  await follow('Who had it')
  await follow('Those that loaded it')
  const people = page.locator('#exposure td[data-label="For"]')
  await see('4 in all')
  assert.deepEqual(await people.allInnerTexts(), ['ada', 'ada', 'bo', 'bo'])
  await capture('exposure-by-name')

  await page.goto('usage')
  await follow('Person')
  assert.match(await textOf('#outcomes tr:has-text("bo")'), /0 of 2\s+1 of 1/)
  await see('a correlation')
  await capture('usage-outcomes')
  await page.goto('runs?person=ada')
  await see('3 in all')
})

test('a diagnostic leads to abandoned workers, and to cancelling them', async () => {
  const lost = await worker('lost', null, { tokenTtlSeconds: 1 })
  while ((await api('GET', 'delegations?abandoned=true')).items.length === 0) {
    await page.waitForTimeout(100)
  }
  await page.goto('diagnostics')
  await follow('Abandoned delegations')
  await capture('abandoned')
  await press('Cancel all in default')
  await see('No worker matches')
  assert.equal((await api('GET', at(lost))).status, 'cancelled')
})
