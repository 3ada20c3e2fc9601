// Drives the console in Chromium, on the public corpus.
// With SCREENSHOTS=DIR, saves each page there.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import process from 'node:process'
import { after, afterEach, before, test } from 'node:test'
import { ADMIN, ROOT, skillMd, start } from './scene.mjs'

const MARKUP = '<img src=x onerror=alert(1)><script>alert(2)</script>'
let scene, page, worker

const press = (name, on = page) => on.getByRole('button', { name, exact: true }).click()
const see = (text, on = page) => on.getByText(text).first().waitFor()

async function capture(name, on = page) {
  if (process.env.SCREENSHOTS)
    await on.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) })
}

before(async () => {
  scene = await start()
  await scene.api(
    'POST',
    'packs/corpus/versions',
    readFileSync(join(ROOT, '../shared/data/corpus.tar.gz')),
  )
  page = await scene.signIn(ADMIN)
})
afterEach(() => assert.deepEqual(scene.takeFaults(), []))
after(() => scene.stop())

test('search, grant, delegate, see the load in the trace, revoke', async () => {
  await page.getByLabel('Search skills').pressSequentially('systematic-debu')
  await page.locator('#results li:first-child', { hasText: 'systematic-debugging' }).waitFor()
  await capture('search')

  await page.getByRole('link', { name: 'Agents', exact: true }).click()
  await page.getByLabel('Name').fill('fixer')
  await press('Create')
  await page.getByLabel('Add a grant').fill('systematic debugging of a failing test')
  await page.getByRole('button', { name: /^systematic-debugging/ }).click()
  await see('Not saved yet.')
  await press('Save')
  await page.locator('#effective td').getByRole('link', { name: 'systematic-debugging' }).waitFor()

  await page.getByText('Try a preflight').click()
  await capture('editor')
  await page.getByLabel('Objective').fill(MARKUP)
  await page.getByLabel('Run').fill(`run ${MARKUP}`)
  await press('Preflight')
  await see('The preflight passed')
  await press('Delegate')
  worker = (await page.locator('.secret').textContent()).slice(scene.url.length)
  await capture('delegated')
  await scene.api('POST', `${worker}/skills/systematic-debugging/load`)
  await scene.api('POST', `${worker}/activity/events`, {
    events: [
      { id: '1', kind: 'load', skills: [MARKUP], ok: true },
      { id: '2', kind: 'load', skills: ['absent'], ok: false },
    ],
  })

  await page.getByRole('link', { name: 'Delegation D-001' }).click()
  await see('Timeline')
  const groups = await page.locator('#record .group').allInnerTexts()
  assert.deepEqual(
    groups.map((group) => group.split('\n').at(-1)),
    ['systematic-debugging', MARKUP, 'absent'],
  )
  await page.getByLabel('Skill', { exact: true }).fill('debugging')
  await press('Ask')
  await see('not granted')

  await page.locator('#record').getByRole('link', { name: 'systematic-debugging' }).click()
  await see('Workers that loaded it: 1 of 1')
  await capture('skill')
  await page.getByRole('link', { name: 'Revoke…' }).click()
  await page.getByLabel('Reason').fill(MARKUP)
  await press('Revoke')
  await page.getByRole('link', { name: 'Who had' }).first().waitFor()
  await assert.rejects(
    scene.api('POST', `${worker}/skills/systematic-debugging/load`),
    /skill_revoked/,
  )
  const { skills } = await scene.api('GET', `${worker}/manifest`)
  await page.getByRole('link', { name: `Who had ${skills[0].revision.slice(0, 12)}` }).click()
  await page.locator('#exposure tr', { hasText: 'D-001' }).getByText('loaded').waitFor()
  await capture('exposure')
})

test('drop an archive, read its diff and what it breaks, activate it, roll back', async () => {
  const files = (body) => ({
    'notes/SKILL.md': skillMd('notes', `整理会议记录，列出待办事项。${MARKUP}`, body),
  })
  const first = {
    ...files(
      `# 会议记录\n\n先写结论，再写 owner 和日期。\n\n${MARKUP}\n\n![x](https://elsewhere.example/x.png)`,
    ),
    'old/SKILL.md': skillMd('old', 'Going.', '.'),
  }
  await scene.api('POST', 'packs/team/versions?version=1', scene.archive(first))
  await scene.api('PUT', 'agents/scribe', {
    description: MARKUP,
    skills: [{ type: 'skill', id: 'old' }],
  })

  await page.goto('packs/team')
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new globalThis.DataTransfer()
      transfer.items.add(new globalThis.File([new Uint8Array(bytes)], 'team.tar'))
      return transfer
    },
    [...scene.archive(files('# 会议记录\n\nA new line.'))],
  )
  await page.dispatchEvent('.drop', 'drop', { dataTransfer })
  await see('would break these agents')
  assert.ok((await page.locator('ins').allTextContents()).includes('A new line.'))
  await capture('review')
  assert.equal((await scene.api('GET', 'packs/team')).activeVersion, '1')

  await page.getByLabel('Break them').check()
  await press('Activate')
  await page.getByRole('link', { name: 'Roll back…' }).click()
  await press('Roll back to this version')
  await see('Versions')
  assert.equal((await scene.api('GET', 'packs/team')).activeVersion, '1')

  await page.getByLabel('Drop a zip').setInputFiles({
    name: 'a.zip',
    mimeType: 'application/zip',
    buffer: scene.archive({ README: '.' }),
  })
  await press('Upload')
  await page.locator('output').getByText(/skill/).waitFor()
  assert.match(scene.takeFaults().join('\n'), /^.*status of 422.*$/)
})

test('upload with import options, see what a skill needs, and grant that with it', async () => {
  const archive = scene.archive({
    'skills/Trip_Plan/SKILL.md': skillMd('Trip_Plan', 'Plans.', 'Use trips:packing, `../../a.md`.'),
    'skills/packing/SKILL.md': '---\ndescription: Packs.\nallowed-tools: Read mcp__maps__find\n---',
    'skills/draft/SKILL.md': skillMd('draft', 'Unfinished.', '.'),
    'a.md': 'Shared.',
  })
  await page.goto('packs')
  await page
    .getByLabel('Drop a zip')
    .setInputFiles({ name: 'trips.tar', mimeType: 'application/x-tar', buffer: archive })
  await page.getByText('Import options').click()
  await page.getByLabel('Exclude').fill('draft\nother')
  await page.getByLabel('Tidy invalid names').check()
  await page.getByLabel('Copy in the files').check()
  await capture('options')
  await press('Upload')
  await see('--exclude draft --exclude other --tidy-names --gather')
  await capture('gathered')
  await press('Activate')
  await see('Versions')

  await scene.api('PUT', 'agents/traveller', { skills: [{ type: 'skill', id: 'trip-plan' }] })
  await page.goto('agents/traveller')
  await see('skill_requirement_missing')
  await page.getByLabel('With required').check()
  await press('Save')
  await see('required-by:trip-plan')
  await capture('required')
  await page.goto('skills/trip-plan')
  await page.locator('section', { hasText: 'Needs' }).getByRole('link', { name: 'packing' }).click()
  await page.locator('.chip', { hasText: 'mcp__maps__find' }).waitFor()
  await capture('needs')
})

test('an error is beside its field, typed text stays, and a second editor is stopped', async () => {
  await page.goto('agents/scribe')
  await page.getByLabel('Description').fill('Mine.')
  await page.getByLabel('Extends').fill('Not A Name')
  await press('Save')
  await page.locator('label', { hasText: 'Extends' }).getByText('is not a valid name').waitFor()
  await page.getByLabel('Extends').fill('')

  await scene.api('PUT', 'agents/scribe', {
    description: 'Theirs.',
    skills: [{ type: 'skill', id: 'missing' }],
  })
  await press('Save')
  await see('nothing was saved')
  await capture('conflict')
  assert.equal((await scene.api('GET', 'agents/scribe')).description, 'Theirs.')
  await press('Save mine over theirs')
  await see('Saved.')
  assert.equal((await scene.api('GET', 'agents/scribe')).description, 'Mine.')
  // Chromium logs the status of each refused form.
  assert.deepEqual(
    scene.takeFaults().map((fault) => fault.match(/status of (\d+)/)?.[1]),
    ['422', '412'],
  )
})

test('every page keeps markup as text, fits a phone, and offers a reader no change', async () => {
  await page.goto('tokens')
  await page.getByLabel('Name').fill(MARKUP)
  await press('Create')
  const reader = await scene.signIn(await page.locator('.secret').textContent(), {
    viewport: { width: 390, height: 800 },
    colorScheme: 'dark',
  })
  await scene.api('PUT', 'capabilities/stages/review', {
    skills: [{ type: 'skill', id: 'missing' }],
  })
  const [{ id, run }] = (await scene.api('GET', 'delegations')).items
  const { revision } = await scene.api('GET', 'skills/notes')
  const { activeVersion } = await scene.api('GET', 'packs/corpus')

  const pages = {
    library: 'skills',
    filtered: 'skills?state=risk+findings&pack=corpus',
    notes: 'skills/notes',
    revoked: 'skills/systematic-debugging',
    revision: `revisions/${revision}`,
    file: `revisions/${revision}/files/SKILL.md`,
    packs: 'packs',
    pack: 'packs/team',
    report: `packs/corpus/versions/${activeVersion}`,
    agents: 'agents',
    agent: 'agents/starter?stage=review',
    stage: 'stages/review',
    global: 'shared/global',
    runs: 'runs',
    run: `run?name=${encodeURIComponent(run)}`,
    delegation: `/console/delegations/${id}`,
    usage: 'usage',
    diagnostics: 'diagnostics',
    revocations: 'revocations',
    audit: 'audit',
  }
  for (const [name, path] of Object.entries(pages)) {
    for (const [who, viewer] of Object.entries({ admin: page, reader })) {
      assert.equal((await viewer.goto(path)).status(), 200, path)
      assert.equal(await viewer.locator('main :is(img, script)').count(), 0, path)
      assert.ok(
        await viewer.evaluate('document.documentElement.scrollWidth <= innerWidth'),
        `${path} is too wide for the ${who}`,
      )
      await capture(`${name}-${who}`, viewer)
    }
    assert.equal(
      await reader
        .locator(
          'main form[method=post] :is(button, textarea, input:not([type=hidden])):enabled, .drop',
        )
        .count(),
      0,
      path,
    )
  }
  await page.goto('tokens')
  await capture('tokens')
  await reader.goto('skills/notes')
  await reader.locator('article').getByText(MARKUP).waitFor()

  // Nor does it help to switch the fields back on.
  await reader.goto('agents/scribe')
  await reader.evaluate(
    'document.querySelector("fieldset").disabled = false; ' +
      'document.querySelector(".unseen").value = "delete"',
  )
  await reader.getByLabel('Extends').press('Enter')
  await see('may not change the library', reader)
  assert.match(scene.takeFaults().join('\n'), /^.*status of 403.*$/)
  await scene.api('GET', 'agents/scribe')
})
