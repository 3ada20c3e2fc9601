// An experiment from its start to its end. The arms are drawn in secret, so no test counts on them.
import assert from 'node:assert/strict'
import { readFile } from 'node:fs/promises'
import { test } from 'node:test'
import * as corpus from './corpus.mjs'
import { api, capture, grant, MARKUP, refusals, scene, skills } from './corpus.mjs'

async function signInAs(role) {
  const { token } = await api('POST', '/v1/tokens', { name: role, role, workspace: 'default' })
  return scene.signIn(token)
}

const page = await signInAs('curator')
const [follow, press, see, textOf] = [corpus.follow, corpus.press, corpus.see, corpus.textOf].map(
  (act) =>
    (what, on = page) =>
      act(what, on),
)
const field = (label) => page.getByLabel(label, { exact: true })
const share = () => page.getByLabel('share of new runs')
const chart = (on = page) => on.getByRole('img', { name: 'The effect and its interval' })
const badges = () => page.locator('main .badge').allTextContents()
const read = (id) => api('GET', `experiments/${id}`)

/** Gives a pack a version 1 that is active, a version 2 that is not, and an agent of its name. */
async function stock(pack) {
  const skill = `${pack}-steps`
  await api('POST', `packs/${pack}/versions?version=1`, skills({ [skill]: 'The old way.' }))
  await api('PUT', `agents/${pack}`, grant(skill))
  const next = skills({ [skill]: 'The new way.' })
  await api('POST', `packs/${pack}/versions?version=2&activate=false`, next)
}

async function tryVersion(pack) {
  await stock(pack)
  const design = { candidate: { packs: { [pack]: '2' } }, agents: [pack], windowSeconds: 3 }
  await api('PUT', `experiments/${pack}`, design)
}

async function dispatch(agent, run) {
  const { delegations } = await api('POST', 'delegations', { run, assignments: [{ agent }] })
  return { id: delegations[0].id, arm: delegations[0].experiments[0]?.arm }
}

/** Does `count` runs, and waits until they are counted. Returns each arm's outcomes. */
async function work(id, count, succeeds) {
  const outcomes = { control: [], candidate: [] }
  for (let done = 0; done < count; done += 1) {
    const { id: worker, arm } = await dispatch(id)
    if (!arm) break
    const success = succeeds(arm, outcomes[arm].length)
    await api('PUT', `/v1/delegations/${worker}/outcome`, { success })
    outcomes[arm].push(success)
  }
  const deadline = Date.now() + 60_000
  while ((await read(id)).pending > 0) {
    assert.ok(Date.now() < deadline, 'Some runs were never counted.')
    await page.waitForTimeout(200)
  }
  return outcomes
}

/** Checks that the page fits a phone, and captures all of it at both widths. */
async function look(name) {
  const usual = page.viewportSize()
  for (const [suffix, width] of Object.entries({ wide: usual.width, phone: 390 })) {
    await page.setViewportSize({ ...usual, width })
    const size = await page.locator('html').evaluate((it) => [it.scrollWidth, it.scrollHeight])
    assert.equal(size[0], width, `${name} is too wide`)
    await page.setViewportSize({ width, height: Math.min(size[1], 1800) })
    await capture(`${name}-${suffix}`, page)
  }
  await page.setViewportSize(usual)
}

test("a version's page leads to an experiment, whose share changes until it stops", async () => {
  await stock('ledger')
  await follow('Experiments')
  await see('No experiments yet')
  await look('experiments-empty')

  await page.goto('packs/ledger/versions/2')
  await follow('Try on a share of runs')
  await look('experiment-form')
  const id = await field('Name').inputValue()
  await press('Start')
  await see('No run has been counted')
  const started = await read(id)
  assert.deepEqual(
    [started.state, started.candidate.packs, started.share, started.windowSeconds],
    ['running', { ledger: '2' }, 0.1, 3600],
  )
  assert.equal(await chart().count(), 0)
  await look('experiment-new')

  await share().fill('12.5')
  await press('Change the share')
  await page.locator('aside').getByText('12.5%').waitFor()
  assert.equal((await read(id)).share, 0.125)

  await page.goto('packs/ledger/versions/2')
  await see('tries it on 12.5%')
  assert.doesNotMatch(await textOf('main'), /Try on a share|Delete…/)
  await look('version-on-trial')
  await follow(id)
  await press('Stop')
  await see('It has ended.')
  assert.equal((await read(id)).state, 'stopped')
  assert.equal(await page.getByRole('button', { name: /^(Stop|Promote|Change)/ }).count(), 0)
  assert.equal((await api('GET', 'packs/ledger')).activeVersion, '1')
  await look('experiment-stopped')

  await page.goto('packs/ledger/versions/2')
  await see('tried it, and was stopped. No run has been counted')
  await look('version-after-trial')
  await follow(id)

  await press('Delete')
  await see('No experiments yet')
  await assert.rejects(read(id), /experiment_not_found/)
})

test('a refused form keeps what was typed, and starts that once it is mended', async () => {
  await stock('audit')
  await page.goto('experiments')
  await follow('Start one…')
  const typed = {
    Name: 'fewer-steps',
    'More skills': 'debugging',
    'Skills to go without': 'audit-steps',
    'The candidate’s share of new runs, in percent': '30',
    Agents: 'no-such-agent',
    'Window: count a run this long after its first dispatch': MARKUP,
    'Metric: success, loaded, or the name of a score': 'cost',
    'A score’s lowest value': '0',
    'Its highest value': '2.5',
  }
  const checked = ['A lower score is better', 'Go on, even if the candidate is found worse']
  for (const [label, text] of Object.entries(typed)) await field(label).fill(text)
  for (const label of checked) await field(label).check()

  for (const [cause, label, mended] of [
    ['with its unit', 'Window: count a run this long after its first dispatch', '30m'],
    ['no-such-agent', 'Agents', 'audit'],
  ]) {
    await press('Start')
    await page.getByRole('alert').getByText(cause).first().waitFor()
    assert.deepEqual(refusals(), [422])
    for (const [one, text] of Object.entries(typed))
      assert.equal(await field(one).inputValue(), text, one)
    for (const one of checked) assert.ok(await field(one).isChecked(), one)
    await look(`experiment-form-refused-${mended}`)
    await field(label).fill((typed[label] = mended))
  }
  await press('Start')
  await see('No run has been counted')
  const { candidate, agents, metric, ...rest } = await read('fewer-steps')
  assert.deepEqual(
    [candidate.add.map(({ id }) => id), candidate.remove, agents, metric],
    [
      ['debugging'],
      ['audit-steps'],
      ['audit'],
      { name: 'cost', min: 0, max: 2.5, lowerIsBetter: true },
    ],
  )
  assert.deepEqual(
    [rest.share, rest.windowSeconds, rest.onWorse, rest.onBetter],
    [0.3, 1800, 'hold', 'hold'],
  )
  // Only versions can be promoted.
  assert.equal(await page.getByRole('button', { name: 'Promote' }).count(), 0)
  await look('experiment-score')
})

test('the page has both arms, the sentence and the chart, and promotes', async () => {
  await tryVersion('review')
  const outcomes = await work('review', 150, (_arm, earlier) => earlier % 3 > 0)
  await page.goto('experiments')
  assert.match(
    await textOf('#experiments tr:has-text("review")'),
    /50%\s+150\s+running\s+undecided/,
  )
  await follow('review')
  assert.match(await textOf('#result'), /^Undecided after 150 runs: the effect is between/)
  for (const [arm, all] of Object.entries(outcomes)) {
    const mean = Math.round((1000 * all.filter(Boolean).length) / all.length) / 10
    const shown = page.locator('#result .pairs > div', { hasText: arm }).locator('p')
    assert.deepEqual(await shown.allInnerTexts(), [`${mean}%`, `${all.length} runs`])
  }

  // The chart's right edge, read by its own scale, is the result.
  const { effect } = await read('review')
  const reach = Number(await textOf('.trend .scale span:first-child')) / 100
  const ends = async (shape) => {
    const points = (await chart().locator(shape).getAttribute('points')).split(' ')
    const last = points.map((point) => point.split(',').map(Number)).filter(([x]) => x === 100)
    return last.map(([, y]) => (reach * (50 - y)) / 50)
  }
  const drawn = [...(await ends('.estimate')), ...(await ends('.band'))]
  for (const [position, key] of ['estimate', 'high', 'low'].entries())
    assert.ok(Math.abs(drawn[position] - effect[key]) < 0.001, `${key}: ${drawn} ${effect[key]}`)
  assert.equal(await chart().locator('.verdict').count(), 0)
  await look('experiment-undecided')

  const [download] = await Promise.all([page.waitForEvent('download'), follow('Download as CSV')])
  assert.equal((await readFile(await download.path(), 'utf8')).trim().split('\n').length, 151)

  await see('There is no verdict yet.')
  await press('Promote')
  await see('It has ended.')
  assert.deepEqual(await badges(), ['promoted', 'undecided'])
  assert.equal((await api('GET', 'packs/review')).activeVersion, '2')
  await look('experiment-promoted')
})

test('a worse version stops by itself, and the chart marks the verdict', async () => {
  await tryVersion('deploy')
  await work('deploy', 80, (arm) => arm === 'control')
  const { decidedAtRun } = await read('deploy')
  await page.goto('experiments/deploy')
  assert.deepEqual(await badges(), ['stopped', 'worse'])
  await see(`The candidate was found worse at run ${decidedAtRun}.`)
  assert.equal(
    await chart().locator('.verdict').textContent(),
    `The verdict, at run ${decidedAtRun}`,
  )
  await look('experiment-worse')
  await follow('Experiments')
  assert.match(await textOf('#experiments tr:has-text("deploy")'), /stopped\s+worse/)
  await look('experiments')
})

test('a delegation leads to its experiment, where a reader can change nothing', async () => {
  await tryVersion('triage')
  const { id, arm } = await dispatch('triage', MARKUP)
  await work('triage', 2, () => true)
  const reader = await signInAs('reader')
  await reader.goto(`/console/delegations/${id}`)
  const link = reader.locator('a[href$="/experiments/triage"]')
  assert.equal(await link.locator('..').textContent(), `triage ${arm}`)
  await capture('delegation-in-experiment', reader)
  await link.click()
  await chart(reader).waitFor()
  await reader.getByRole('link', { name: MARKUP }).waitFor()
  await see('1 with an outcome missing', reader)
  await capture('experiment-reader', reader)

  const controls = (on) =>
    on.locator('main :is(button, a.button)').filter({ hasNotText: 'Download' }).allInnerTexts()
  await page.goto('experiments/triage')
  assert.deepEqual(await controls(page), ['Stop', 'Promote', 'Change the share'])
  assert.deepEqual(await controls(reader), [])
  await api('POST', 'experiments/triage/stop')
  for (const path of ['experiments/triage', 'experiments', 'packs/triage/versions/2']) {
    await reader.goto(path)
    assert.deepEqual(await controls(reader), [], path)
  }
  await reader.goto('new-experiment')
  assert.deepEqual(refusals(), [403])
})
