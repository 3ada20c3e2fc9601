// A list that is cut gives its total, and leads to the rest.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { api, capture, delegate, page, section, see, skills, textOf } from './corpus.mjs'

const numbered = (prefix, count, value) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`${prefix}${i}`, value]))

/** Follows "Next" to the end. Checks the total that the first page gave, and returns every row. */
async function readPages(list, row) {
  const total = Number(
    (await textOf(`${list} .pager span`)).match(/([\d,]+)( in all)?$/)[1].replace(',', ''),
  )
  const rows = []
  for (;;) {
    rows.push(...(await page.locator(`${list} ${row}`).allTextContents()))
    const next = page.locator(`${list} .pager a`, { hasText: 'Next' })
    if ((await next.count()) === 0) break
    await page.goto(await next.getAttribute('href'))
  }
  assert.deepEqual([rows.length, new Set(rows).size], [total, total])
  return rows
}

/** Opens a folded list, and returns its chips. */
async function unfold(group, total) {
  await group.getByText(`more, of ${total.toLocaleString('en')}`).click()
  return group.locator('.chip').filter({ visible: true }).allTextContents()
}

test('a delegation and usage lead to every skill of a library-wide grant', async () => {
  const { id, worker } = await delegate('everything')
  const listed = (await api('GET', `${worker}/catalog`)).entries.length
  assert.ok(listed > 800, `${listed}`)
  await page.goto(`/console/delegations/${id}`)
  await capture('wide-delegation')
  assert.equal((await unfold(page.locator('#record .group'), listed)).length, listed)

  await page.goto('usage')
  const granted = (await api('GET', `${worker}/manifest`)).skills.length
  assert.equal((await readPages('#loaded', 'td:first-child')).length, granted)
})

test('warnings do not bury what a wide agent gets, nor the way to delegate it', async () => {
  await page.goto('agents/everything')
  await capture('wide-agent')
  const { height } = page.viewportSize()
  for (const part of [page.getByText('Try a preflight'), page.locator('#effective td').first()]) {
    assert.ok((await part.boundingBox()).y < height)
  }
  await page.locator('#effective summary', { hasText: /^\d+ warnings$/ }).click()
  await page.locator('#effective p.warn').first().waitFor()
})

test('a version names every skill that it removes, and a skill lists every file', async () => {
  const files = numbered('skill-0/file-', 230, '.')
  await api('POST', 'packs/big/versions?version=1', skills(numbered('skill-', 71, '.'), files))
  await api('POST', 'packs/big/versions?version=2&activate=false', skills({ 'skill-1': '.' }))
  await page.goto('packs/big/versions/2')
  await capture('removal')
  const removed = section('What would change in the pack').locator('.group', { hasText: 'Removed' })
  assert.equal((await unfold(removed, 70)).length, 70)
  assert.equal((await unfold(page.locator('.effect'), 70)).length, 70)

  await page.goto('skills/skill-0')
  assert.equal((await readPages('#files', 'li a')).length, 231)
})

test('search gives every hit, filters before it cuts, and finds what cannot be used', async () => {
  await page.goto('skills?q=code')
  const hits = await readPages('#skills', '.rows .line')
  assert.ok(hits.length > 100, `${hits.length}`)
  await page.goto('skills?q=code&state=risk+findings')
  const risky = hits.filter((hit) => hit.includes('risk findings'))
  assert.deepEqual(await readPages('#skills', '.rows .line'), risky)

  await api(
    'POST',
    'packs/left/versions?rank=5',
    skills({ disputed: 'Zymurgy.', banned: 'Zymurgy!' }),
  )
  await api('POST', 'packs/right/versions?rank=5', skills({ disputed: 'Other.' }))
  await api('PUT', 'revocations/names/banned', { reason: 'Bad.' })
  await page.goto('skills?q=zymurgy')
  const found = await page.locator('#skills .line').allTextContents()
  assert.deepEqual(found.sort(), ['bannedrevokedleft', 'disputedcontestedhas copiesleft, right'])
})

test('versions are newest first, and those that await review are marked', async () => {
  for (let version = 1; version <= 55; version++) {
    const query = `version=${version}&activate=${version === 54}`
    await api('POST', `packs/busy/versions?${query}`, skills({ busy: `Text ${version}.` }))
  }
  await page.goto('packs')
  assert.match(await textOf('tr:has-text("busy")'), /54 awaiting review/)
  await page.goto('packs/busy')
  await see('Active: 54')
  const versions = await readPages('#versions', 'td:first-child')
  assert.deepEqual(versions.slice(0, 2), ['55 awaits review', '54 active'])

  await page.goto('audit')
  const first = await textOf('#changes .pager span')
  await page.locator('#changes').getByRole('link', { name: 'Next' }).click()
  await see(new RegExp(`^51–\\d+ of ${first.split(' ').at(-1)}$`))
})
