// A reviewer sees what they approve.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { skillMd } from './scene.mjs'
import { api, capture, follow, grant, page, press, refusals, scene } from './corpus.mjs'
import { section, see, skills, TEAM_API, textOf } from './corpus.mjs'

const push = (pack, query, archive) => api('POST', `packs/${pack}/versions?${query}`, archive)

test('a shadowed copy has a diff, and a history compares each copy with itself', async () => {
  const archive = (body) =>
    skills({ twin: 'Main.' }, { 'b/twin/SKILL.md': skillMd('twin', '.', body) })
  await push('copies', 'version=1', archive('Before.'))
  await push('copies', 'version=2&activate=false', archive('After.'))
  await page.goto('packs/copies/versions/2')
  await see('the shadowed copy at b/twin')
  assert.deepEqual(await page.locator('del, ins').allTextContents(), ['Before.', 'After.'])
  await press('Approve and activate')
  await see('Active: 2')

  await page.goto('skills/twin')
  await follow('Diff')
  assert.deepEqual(await page.locator('del, ins').allTextContents(), ['Before.', 'After.'])
})

test('a revoked revision is marked everywhere, and its page says whose it is', async () => {
  const report = await push('risky', 'version=1', skills({ leaky: 'Bad.', sound: '.' }))
  const { revision } = report.skills.find(({ name }) => name === 'leaky')
  await page.goto(`revisions/${revision}`)
  await follow('Revoke…')
  await see(`Revoke revision ${revision.slice(0, 12)} of leaky?`)
  assert.match(await textOf('.effect'), /everything[^]*Loses 1 skill\s+leaky/)
  await page.getByLabel('Reason').fill('It prints secrets.')
  await press('Revoke')
  await follow(`Who had ${revision.slice(0, 12)}`)
  assert.match(await textOf('main'), /^leaky, revision[^]*It is revoked: It prints secrets/)
  await page.goto('packs/risky/versions/1')
  assert.match(await textOf('#report tr:has-text("leaky")'), /revoked/)
  await page.goto('skills/leaky')
  assert.match(await textOf('#revisions'), /revoked/)
})

test('accepting a breakage does not cover an agent that came later', async () => {
  await push('kit', 'version=1', skills({ going: '.', staying: '.' }))
  await push('kit', 'version=2&activate=false', skills({ staying: '.' }))
  await api('PUT', 'agents/early', grant('going'))
  await page.goto('packs/kit/versions/2')
  await press('Approve and activate')
  await see('accept the effect below')

  await api('PUT', `${TEAM_API}/agents/late`, grant('going'))
  await page.getByLabel('Break those agents').check()
  await press('Approve and activate')
  await see('no longer the one that you accepted')
  await capture('effect-changed')
  assert.match(await textOf('.effect'), /early\s+in default[^]*late\s+in team/)
  assert.equal((await api('GET', 'packs/kit')).activeVersion, '1')
  await page.getByLabel('Break those agents').check()
  await press('Approve and activate')
  await see('Active: 2')
  await follow('Audit')
  assert.match(await textOf('#changes li:first-child summary >> nth=0'), /forced\s+broke 3 agents/)
  assert.deepEqual(refusals(), [409, 409])
})

test('deleting a bundle or a base agent names those that it breaks', async () => {
  await api('PUT', 'bundles/shared', grant('staying'))
  await api('PUT', 'agents/base', { skills: [{ type: 'bundle', id: 'shared' }] })
  await api('PUT', `${TEAM_API}/agents/kid`, { extends: 'base' })
  for (const path of ['bundles/shared', 'agents/base']) {
    await page.goto(path)
    await follow('Delete…')
    assert.match(await textOf('.effect'), /It would break[^]*kid\s+in team/)
  }
  await capture('deletion')
  await page.getByLabel('Break those agents').check()
  await press('Delete')
  await see('Shared capabilities')
  await assert.rejects(api('GET', 'agents/base'), /agent_not_found/)
})

test('invisible characters are shown, and a change of line ends is told once', async () => {
  const text = skillMd('plain', 'Plain.', 'One.\nTwo.\nThree.')
  await push('texts', 'version=1', scene.archive({ 'plain/SKILL.md': text }))
  const changed = text.replace('Two.', 'Two.\u202e\u{e0068}\u{e0069}').replaceAll('\n', '\r\n')
  await push('texts', 'version=2&activate=false', scene.archive({ 'plain/SKILL.md': changed }))
  await page.goto('packs/texts/versions/2')
  await see('Its line ends change from LF to CRLF')
  const line = 'Two.U+202E U+E0068 U+E0069'
  assert.deepEqual(await page.locator('ins').allTextContents(), [line])
  await capture('invisible')
  await page.locator('.diff header a').click()
  await see(line)
})

test('a grant can take a pack and a revision, and a typo in Except is told', async () => {
  const {
    skills: [old],
  } = await push('left', 'rank=5', skills({ rivalry: 'Old.' }))
  await push('left', '', skills({ rivalry: 'Left.' }))
  await push('right', 'rank=5', skills({ rivalry: 'Right.' }))
  await api('PUT', 'agents/picky', { skills: [{ type: 'pack', id: 'starter' }] })
  await page.goto('agents/picky')
  await page.getByLabel('Add a grant').fill('rivalry')
  await page.getByRole('button', { name: /^rivalry from right/ }).click()
  await page.getByLabel('From the pack').selectOption({ label: 'left' })
  await page.getByLabel('Pinned revision').selectOption(old.revision)
  await page.getByText('Except').first().click()
  await page.getByLabel('Skills to leave out').fill('debuging')
  await press('Save')
  await see('except_unmatched')
  await capture('pinned')
  const { pack, revision } = (await api('GET', 'agents/picky')).skills[1]
  assert.deepEqual([pack, revision], ['left', old.revision])
})

test('links in a skill lead somewhere, and its files and its pack can be downloaded', async () => {
  const body =
    '[down](#next-steps) [notes](my%20notes.md) [logo](logo.bin)\n\n- [x] Done\n\n## Next steps'
  const files = { 'linked/my notes.md': 'The notes.', 'linked/logo.bin': 'a\0b' }
  await push('links', '', skills({ linked: body }, files))
  await page.goto('skills/linked')
  await see('☑ Done')
  await follow('down')
  assert.equal(await textOf(':target'), 'Next steps')
  await follow('notes')
  await see('The notes.')

  async function download() {
    const [file] = await Promise.all([page.waitForEvent('download'), follow('Download')])
    return readFileSync(await file.path(), 'latin1')
  }
  await page.goBack()
  await section('Files').getByText('logo.bin').click()
  assert.equal(await download(), 'a\0b')
  await page.goto('packs/links')
  assert.match(await download(), /^PK[^]*linked\/logo\.bin/)
})

test('the library finds a half-typed word, and shows Chinese to a browser that asks', async () => {
  const tuning = skillMd('database-tuning', 'For CockroachDB.', '.')
  await push('tuning', 'version=1', skills({}, { 'database-tuning/SKILL.md': tuning }))
  await page.setExtraHTTPHeaders({ 'Accept-Language': 'zh-CN,zh;q=0.9' })
  await page.goto('skills')
  await page.getByLabel('Search skills').pressSequentially('cockro')
  await see('1 in all')
  await see('数据库调优')
  await capture('library-in-chinese')
  await follow('database-tuning')
  assert.equal(await textOf('h1'), 'database-tuning 数据库调优')
  await page.setExtraHTTPHeaders({})
})
