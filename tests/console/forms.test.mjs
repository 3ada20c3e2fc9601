// No work is lost, and none is done twice.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { ADMIN } from './scene.mjs'
import {
  api,
  capture,
  follow,
  grant,
  page,
  press,
  refusals,
  scene,
  see,
  textOf,
} from './corpus.mjs'

const described = async (agent) => (await api('GET', `agents/${agent}`)).description

/** Presses a button, and returns a function that sends the very same request again. */
async function pressAndRecord(name) {
  const isPost = (request) => request.method() === 'POST'
  const [sent] = await Promise.all([page.waitForRequest(isPost), press(name)])
  return () => page.request.post(sent.url(), { data: sent.postData() })
}

test('the editor knows when it is unsaved, and a preflight keeps the draft', async () => {
  await page.goto('agents/everything')
  await page.getByLabel('Description').fill('First.')
  await press('Save')
  await see(/^Saved\.$/)
  await page.getByLabel('Description').fill('Second.')
  assert.equal(await textOf('.savebar [role=status]'), 'Not saved yet.')

  await page.getByText('Try a preflight').click()
  await press('Preflight')
  await see('The preflight passed')
  await page.locator('#effective').getByRole('link', { name: 'Next' }).click()
  await see(/^51–100 of/)
  assert.equal(await page.getByLabel('Description').inputValue(), 'Second.')
  assert.deepEqual(scene.takeFaults(), [])

  await follow('Usage')
  await see('by the day on which')
  assert.deepEqual(scene.takeFaults(), ['a dialog: beforeunload'])
})

test('choosing a stage keeps the delegate form, and Back from a draft works', async () => {
  await api('PUT', 'capabilities/stages/review', grant('debugging'))
  await api('PUT', 'agents/scribe', {})
  await page.goto('agents/scribe')
  await page.getByText('Try a preflight').click()
  await page.getByLabel('Objective').fill('Keep me.')
  await page.getByLabel('Stage to show').selectOption('review')
  await page.locator('#effective').getByRole('link', { name: 'debugging' }).waitFor()
  assert.equal(await page.getByLabel('Objective').inputValue(), 'Keep me.')
  assert.equal(await page.locator('#trial select').inputValue(), 'review')

  await page.getByRole('button', { name: /^library/ }).click()
  await press('Show the effect')
  await see(/^Gains [\d,]+ skills/)
  await capture('preview')
  await follow('Usage')
  await page.goBack()
  await page.getByRole('heading', { name: 'scribe' }).waitFor()
  assert.deepEqual(scene.takeFaults(), ['a dialog: beforeunload'])
})

test('a draft outlasts its session', async () => {
  const curator = await scene.signIn(ADMIN)
  await curator.goto('agents/scribe')
  await curator.getByLabel('Description').fill('Written slowly.')
  await curator.context().clearCookies()
  await press('Save', curator)
  await see('What you entered is kept here', curator)
  await capture('session-ended', curator)
  await curator.getByLabel('Token').fill(ADMIN)
  await press('Sign in', curator)
  await press('Send it again', curator)
  await see(/^Saved\.$/, curator)
  assert.equal(await described('scribe'), 'Written slowly.')
  assert.deepEqual(refusals(), [401])
})

for (const javaScriptEnabled of [true, false]) {
  const how = javaScriptEnabled ? 'with' : 'without'
  test(`Back returns to a preview that outlasted its session, ${how} the script`, async () => {
    const curator = await scene.signIn(ADMIN, { javaScriptEnabled })
    await curator.goto('agents/scribe')
    await curator.getByLabel('Description').fill('Only a draft.')
    await curator.context().clearCookies()
    await press('Show the effect', curator)
    await curator.getByLabel('Token').fill(ADMIN)
    await press('Sign in', curator)
    await press('Send it again', curator)
    await see('Not saved yet.', curator)
    await curator.goto('usage')
    await curator.goBack()
    assert.equal(await curator.getByLabel('Description').inputValue(), 'Only a draft.')
    await curator.goBack()
    await see('Go on where you left off?', curator)
    assert.notEqual(await described('scribe'), 'Only a draft.')
    scene.takeFaults()
  })
}

test('Back to a page that showed a token shows neither that nor an error', async () => {
  const admin = await scene.signIn(ADMIN)
  await admin.goto('tokens')
  await admin.getByLabel('Name').fill('brief')
  await admin.context().clearCookies()
  await press('Create', admin)
  await admin.getByLabel('Token').fill(ADMIN)
  await press('Sign in', admin)
  const reply = admin.waitForResponse(/tokens$/)
  await press('Send it again', admin)
  assert.equal((await reply).headers()['cache-control'], 'no-store')
  await see('It is not shown again.', admin)
  await admin.goto('usage')
  await admin.goBack()
  await see('brief', admin)
  assert.equal(await admin.locator('.secret').count(), 0)
  const { items } = await api('GET', '/v1/tokens')
  await api('DELETE', `/v1/tokens/${items[0].id}`)
  assert.deepEqual(refusals(), [401])
})

test('a save that is clicked twice, or arrives twice, is no conflict', async () => {
  await page.goto('agents/scribe')
  await page.getByLabel('Description').fill('Once.')
  await page.getByRole('button', { name: 'Save', exact: true }).dblclick()
  await see(/^Saved\.$/)
  await page.getByLabel('Description').fill('Twice.')
  const again = await pressAndRecord('Save')
  await see(/^Saved\.$/)
  assert.match(await (await again()).text(), />Saved\.</)
  assert.equal(await described('scribe'), 'Twice.')
})

test('a token or a worker is made once, however often its form is sent', async () => {
  await page.goto('tokens')
  await page.getByLabel('Name').fill('laptop')
  const again = await pressAndRecord('Create')
  await see('It is not shown again.')
  await page.reload()
  assert.match(await (await again()).text(), /has made the token/)
  assert.equal((await api('GET', '/v1/tokens')).items.length, 1)

  await page.goto('agents/scribe')
  await page.getByText('Try a preflight').click()
  const delegateAgain = await pressAndRecord('Delegate')
  await see('is frozen')
  assert.ok((await delegateAgain()).ok())
  assert.equal((await api('GET', 'delegations')).items.length, 1)
})

test('an error is beside its field, typed text stays, and a second editor is stopped', async () => {
  await page.goto('agents/scribe')
  await page.getByLabel('Description').fill('Mine.')
  await page.getByLabel('Extends').fill('Not A Name')
  await press('Save')
  await page.locator('label', { hasText: 'Extends' }).getByText('is not a valid name').waitFor()
  await page.getByLabel('Extends').fill('')

  await api('PUT', 'agents/scribe', { description: 'Theirs.', ...grant('missing') })
  await press('Save')
  await see('nothing was saved')
  await capture('conflict')
  assert.equal(await described('scribe'), 'Theirs.')
  await press('Save mine over theirs')
  await see(/^Saved\.$/)
  assert.equal(await described('scribe'), 'Mine.')
  assert.deepEqual(refusals(), [422, 412])
})
