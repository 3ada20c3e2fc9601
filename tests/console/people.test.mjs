// People sign in at a real provider, in the console and on the command line.
// With SCREENSHOTS=DIR, `capture` saves pages there, wide and narrow.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { on, once } from 'node:events'
import { existsSync, mkdtempSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import process from 'node:process'
import { after, afterEach, before, describe, test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { URL } from 'node:url'
import { AUDIENCE, CLI_CLIENT, CONSOLE_CLIENT, startProvider } from './provider.mjs'
import { ADMIN, start } from './scene.mjs'

const { AbortSignal, fetch } = globalThis
const [ADA, BEN, CY] = ['ada', 'ben', 'cy'].map((name) => `${name}@example.com`)
const CONTACT = '#platform on Slack'
const SESSION = 'skillhold_session'
/** In seconds: how long the provider's tokens last, and how much longer the server takes them. */
const [TOKEN_LIFE, LEEWAY] = [2, 30]

// Another site than the server's, so that the browser treats cookies as it would in earnest.
const provider = await startProvider({ host: 'localhost' })
const folder = mkdtempSync(join(tmpdir(), 'skillhold-people-'))
writeFileSync(join(folder, 'secret'), `${provider.secret}\n`)
const scene = await start({
  issuer: provider.issuer,
  quiet: true,
  flags: [
    ...['--oidc-issuer', provider.issuer, '--oidc-audience', AUDIENCE],
    ...['--oidc-client-id', CONSOLE_CLIENT, '--oidc-client-secret-file', join(folder, 'secret')],
    ...['--oidc-cli-client-id', CLI_CLIENT, '--oidc-contact', CONTACT],
    ...['--oidc-rule', 'groups=platform:admin@default;groups=payments:member@default'],
    ...['--log', 'debug'],
  ],
})
const { api } = scene
const oidc = provider.serve({ publicUrl: scene.url, tokenLife: TOKEN_LIFE })
after(async () => {
  await scene.stop()
  await provider.stop()
  await rm(folder, { recursive: true })
})
afterEach(() => assert.deepEqual(scene.takeFaults(), []))

const secrets = new Set([ADMIN, provider.secret])
oidc.on('grant.success', ({ body, oidc: { params } }) => {
  const given = [body.access_token, body.refresh_token, body.id_token]
  const sent = [params.code, params.code_verifier, params.device_code]
  for (const secret of [...given, ...sent]) if (secret) secrets.add(secret)
})

const press = (name, page) => page.getByRole('button', { name, exact: true }).click()
const follow = (name, page) => page.getByRole('link', { name, exact: true }).click()
const see = (text, page) => page.getByText(text).filter({ visible: true }).first().waitFor()
const refusals = () =>
  scene.takeFaults().map((fault) => Number(fault.match(/status of (\d+)/)?.[1]) || fault)
const sessionOf = async (page) =>
  (await page.context().cookies()).find(({ name }) => name === SESSION)

async function capture(name, page) {
  if (!process.env.SCREENSHOTS) return
  for (const width of [390, 1360]) {
    await page.setViewportSize({ width, height: 820 })
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${width}.png`) })
  }
}

async function identifyAs(email, page) {
  await page.getByLabel('Email').fill(email)
  await press('Continue', page)
}

async function assertSignedIn(email, page) {
  assert.equal(await page.locator('.me strong').innerText(), email)
  secrets.add((await sessionOf(page)).value)
}

async function signIn(email, address = '/console') {
  const page = await scene.open()
  await page.goto(address)
  await follow('Sign in with single sign-on', page)
  await identifyAs(email, page)
  await assertSignedIn(email, page)
  return page
}

async function assertRefused(name, page, status, why) {
  await page.getByRole('heading', { name: 'You are not signed in' }).waitFor()
  assert.match(await page.locator('body').innerText(), why)
  await capture(name, page)
  assert.equal(await sessionOf(page), undefined)
  assert.match((await page.request.get('skills')).url(), /\/console\/login\?/)
  assert.deepEqual(refusals(), [status])
}

/** Begins a sign-in, and goes to the provider with `changes` to what the server asks of it. */
async function beginSignIn(changes = {}) {
  const page = await scene.open()
  const reply = await page.request.get('/console/login/sso', { maxRedirects: 0 })
  const address = new URL(reply.headers().location)
  for (const [name, value] of Object.entries(changes)) address.searchParams.set(name, value)
  await page.goto(address.href)
  return page
}

/** A home of its own for the command line. */
function newMachine() {
  const home = mkdtempSync(join(folder, 'home-'))
  const env = { PATH: process.env.PATH, HOME: home, SKILLHOLD_CONFIG_DIR: join(home, 'config') }
  const file = join(home, 'config/contexts.json')

  function launch(...words) {
    const child = spawn(scene.binary, words, { env, cwd: home, timeout: 300_000 })
    const command = { child, stdout: '', stderr: '' }
    for (const name of ['stdout', 'stderr']) {
      child[name].setEncoding('utf8').on('data', (text) => (command[name] += text))
    }
    command.ended = once(child, 'close').then(([status]) => ({ ...command, status }))
    command.prints = async (name, pattern) => {
      const signal = AbortSignal.timeout(20_000)
      const chunks = on(child[name], 'data', { signal, close: ['end'] })
      while (!pattern.test(command[name])) assert.ok(!(await chunks.next()).done, command.stderr)
      await chunks.return()
      return command[name].match(pattern)
    }
    return command
  }

  const login = () => Object.values(JSON.parse(readFileSync(file)).contexts)[0].login
  return {
    home,
    file,
    launch,
    login,
    json: async (...words) => JSON.parse(await succeeds(launch('--json', ...words))),
    tokenExpired: () => sleep(Date.parse(login().renewal.dueAt) + TOKEN_LIFE * 500 - Date.now()),
  }
}

async function succeeds(command) {
  const { status, stdout, stderr } = await command.ended
  assert.equal(status, 0, stderr)
  return stdout
}

async function fails(command, why) {
  const { status, stderr } = await command.ended
  assert.ok(status > 0, stderr)
  assert.match(stderr, why)
}

/** Starts `skillhold login`, and opens the page that it names. */
async function beginLogin(machine) {
  const command = machine.launch('login', scene.url)
  const [, address, code] = await command.prints('stderr', /Open (\S+) .* the code (\S+)\n/)
  const page = await scene.open()
  await page.goto(address)
  await see(code, page)
  return { command, page }
}

async function logIn(email) {
  const machine = newMachine()
  const { command, page } = await beginLogin(machine)
  await press('Confirm', page)
  await identifyAs(email, page)
  await see('The device is signed in', page)
  await page.close()
  assert.match(await succeeds(command), new RegExp(`^Logged in to ${scene.url} as ${email},`))
  return machine
}

describe('while the provider is up', () => {
  // The last test needs these to be old, so they age while the others run.
  let lasting
  before(async () => {
    const [page, machine] = [await signIn(ADA), await logIn(ADA)]
    const wait = 'while [ -d "$HOME" ] && [ ! -e done ]; do sleep 0.2; done'
    lasting = {
      page,
      machine,
      firstToken: machine.login().token,
      follower: machine.launch('events', '--follow'),
      worker: machine.launch('exec', 'starter', '--run', 'lasting', '--', 'sh', '-c', wait),
      old: sleep((TOKEN_LIFE + LEEWAY + 2) * 1000, undefined, { ref: false }),
    }
  })
  after(() => [lasting?.follower, lasting?.worker].forEach((command) => command?.child.kill()))

  test('signing in returns to a deep link, and signing out ends the session', async () => {
    const link = `${scene.url}/console/workspaces/default/skills?q=root+cause&below=no`
    const page = await signIn(ADA, link)
    assert.equal(page.url(), link)
    const cookies = await page.context().cookies(link)
    assert.deepEqual(
      cookies.map(({ name, httpOnly }) => [name, httpOnly]),
      [[SESSION, true]],
    )

    await press('Sign out', page)
    await see('Sign in with single sign-on', page)
    await capture('sign-in', page)
    assert.equal(await sessionOf(page), undefined)
    await page.context().addCookies(cookies)
    await page.goto(link)
    await see('Sign in with single sign-on', page)
  })

  test('a form outlasts its session, and the audit has the address of its sender', async () => {
    await api('PUT', 'agents/scribe', {})
    const page = await signIn(ADA, 'agents/scribe')
    await page.getByLabel('Description').fill('Written slowly.')
    await page.context().clearCookies()
    await press('Save', page)
    await see('What you entered is kept here', page)
    await capture('session-ended', page)

    const [tab] = await Promise.all([
      page.context().waitForEvent('page'),
      follow('Sign in with single sign-on, in a new tab', page),
    ])
    await identifyAs(ADA, tab)
    await assertSignedIn(ADA, tab)
    await tab.close()
    await press('Then go on here', page)
    await see('Go on where you left off?', page)
    assert.notEqual((await api('GET', 'agents/scribe')).description, 'Written slowly.')
    await press('Send it again', page)
    await see(/^Saved\.$/, page)
    assert.equal((await api('GET', 'agents/scribe')).description, 'Written slowly.')

    await follow('Audit', page)
    await page.locator('main').getByText(ADA).first().waitFor()
    assert.equal((await api('GET', 'audit')).items.at(-1).actor, ADA)
    assert.deepEqual(refusals(), [401, 403])
  })

  test('someone who fits no rule is told whom to ask, and can switch account', async () => {
    const page = await scene.open()
    await page.goto('usage')
    await follow('Sign in with single sign-on', page)
    await identifyAs(CY, page)
    await assertRefused('no-role', page, 403, new RegExp(`${CY}.*Ask ${CONTACT}`))
    await follow('Sign in as someone else', page)
    await identifyAs(BEN, page)
    await assertSignedIn(BEN, page)
    assert.match(page.url(), /\/usage$/)
  })

  for (const name of ['state', 'nonce']) {
    test(`a wrong ${name} gives no session`, async () => {
      const page = await beginSignIn({ [name]: randomUUID() })
      await identifyAs(ADA, page)
      await assertRefused(name, page, 400, new RegExp(name))
      await follow('Start again', page)
      await assertSignedIn(ADA, page)
    })
  }

  test('a code works once, even with the cookie of its sign-in', async () => {
    const page = await beginSignIn()
    const cookies = await page.context().cookies(`${scene.url}/console`)
    const [callback] = await Promise.all([page.waitForRequest(/callback\?/), identifyAs(ADA, page)])
    await assertSignedIn(ADA, page)

    await page.context().clearCookies({ name: SESSION })
    await page.goto(callback.url())
    await assertRefused('finished', page, 400, /is finished already/)
    await page.context().addCookies(cookies)
    await page.goto(callback.url())
    await assertRefused('code-twice', page, 400, /code has been used already/)
  })

  test('a return address on another site gives no session', async () => {
    const page = await scene.open()
    const { host } = new URL(scene.receiver.origin)
    for (const next of [`http://${host}/console/`, `//${host}/console/`, `/\\${host}`]) {
      await page.goto(`/console/login?next=${encodeURIComponent(next)}`)
      await follow('Sign in with single sign-on', page)
      await assertRefused('elsewhere', page, 400, /no page of this console/)
    }
    await follow('Start again', page)
    await identifyAs(ADA, page)
    await assertSignedIn(ADA, page)
    assert.deepEqual(scene.receiver.received, [])
  })

  test('a cancelled sign-in gives no session', async () => {
    const page = await beginSignIn()
    await press('Cancel', page)
    await assertRefused('cancelled', page, 400, /was cancelled/)
  })

  test('a member is one person in the console and on the command line', async () => {
    const page = await signIn(BEN)
    const sections = await page
      .locator('nav[aria-label=Sections] a')
      .evaluateAll((links) => links.map((link) => [link.textContent, link.href]))
    for (const [label, address] of sections) {
      assert.ok(!['Audit', 'Events', 'Tokens', 'Webhooks'].includes(label), label)
      assert.equal((await page.request.get(address)).status(), 200, label)
    }
    await follow('Your machines', page)
    await see('None yet', page)
    await see(`skillhold login ${scene.url}`, page)
    await capture('machines-empty', page)

    const machine = await logIn(BEN)
    await succeeds(machine.launch('sync', 'starter', 'skills'))
    assert.ok(existsSync(join(machine.home, 'skills/debugging/SKILL.md')))
    await page.reload()
    await capture('machines', page)
    await page.locator('main table').getByRole('link', { name: /^sync-/ }).click()
    await page.locator('main').getByText(BEN).first().waitFor()
    await capture('synced-folder', page)

    await page.goto('agents/starter')
    await page.getByText('Try a preflight').click()
    await page.getByLabel('Objective').fill('From the console.')
    await press('Delegate', page)
    await see('is frozen', page)
    const { items } = await machine.json('delegation', 'list', '--agent', 'starter')
    const made = items.find(({ objective }) => objective === 'From the console.')
    assert.deepEqual(new Set(items.map(({ onBehalfOf }) => onBehalfOf)), new Set([BEN]))
    await machine.json('delegation', 'cancel', made.id)

    await lasting.page.goto('machines')
    await see('None yet', lasting.page)
  })

  test('a login is private, outlasts refreshes side by side, and ends at logout', async () => {
    const machine = await logIn(ADA)
    assert.equal(statSync(machine.file).mode & 0o777, 0o600)
    for (const atOnce of [6, 1]) {
      const earlier = machine.login()
      await machine.tokenExpired()
      const replies = await Promise.all(Array.from(Array(atOnce), () => machine.json('whoami')))
      for (const { actor, role } of replies) assert.deepEqual([actor, role], [ADA, 'admin'])
      assert.notEqual(machine.login().token, earlier.token)
      assert.notEqual(machine.login().renewal.refreshToken, earlier.renewal.refreshToken)
    }
    assert.equal(statSync(machine.file).mode & 0o777, 0o600)

    const [copy, { refreshToken }] = [readFileSync(machine.file), machine.login().renewal]
    await machine.tokenExpired()
    assert.ok(await oidc.RefreshToken.find(refreshToken))
    await succeeds(machine.launch('logout'))
    assert.equal(await oidc.RefreshToken.find(refreshToken), undefined)
    assert.equal(machine.login(), null)
    await fails(machine.launch('whoami'), /logged out .* run `skillhold login`/)
    writeFileSync(machine.file, copy)
    await fails(machine.launch('whoami'), /cannot renew your login .* run `skillhold login`/)
  })

  test('a login that is denied, or fits no rule, says so and saves nothing', async () => {
    const machine = newMachine()
    const denied = await beginLogin(machine)
    await press('Deny', denied.page)
    await fails(denied.command, /cannot sign in at .*denied/)

    const { command, page } = await beginLogin(machine)
    await press('Confirm', page)
    await identifyAs(CY, page)
    await fails(command, new RegExp(`${CY}.*Ask ${CONTACT}`))
    assert.ok(!existsSync(machine.file))
  })

  test('a session and running commands outlive the tokens that they began with', async () => {
    const { page, machine, firstToken, follower, worker, old } = lasting
    await old
    const headers = { authorization: `Bearer ${firstToken}` }
    assert.equal((await fetch(`${scene.url}/v1/me`, { headers })).status, 401)

    await page.goto('usage')
    await assertSignedIn(ADA, page)
    writeFileSync(join(machine.home, 'done'), '')
    await succeeds(worker)
    const { items } = await api('GET', 'delegations?run=lasting')
    assert.equal(items[0].status, 'completed')
    await api('PUT', 'revocations/names/debugging', { reason: 'Out of date.' })
    await follower.prints('stdout', /debugging/)
  })
})

test('a provider that is down is named as the cause, and ends no session or login', async () => {
  const [signedIn, halfway, page] = [await signIn(ADA), await beginSignIn(), await scene.open()]
  const machine = await logIn(ADA)
  await provider.stop()
  try {
    await page.goto('usage')
    await follow('Sign in with single sign-on', page)
    await assertRefused('down', page, 503, /issuer does not answer/)

    const callback = new URL('/console/login/callback?code=unheard', scene.url)
    const [interaction] = new URL(halfway.url()).pathname.split('/').slice(-1)
    callback.searchParams.set('state', (await oidc.Interaction.find(interaction)).params.state)
    await halfway.goto(callback.href)
    await assertRefused('down-halfway', halfway, 503, /issuer does not answer/)

    await signedIn.goto('usage')
    await assertSignedIn(ADA, signedIn)
    await fails(newMachine().launch('login', scene.url), /cannot sign in at http:\/\/localhost/)
    await machine.tokenExpired()
    await fails(machine.launch('whoami'), /cannot renew your login .* try again later/)
  } finally {
    await provider.resume()
  }
  assert.equal((await machine.json('whoami')).actor, ADA)
  await follow('Start again', page)
  await identifyAs(ADA, page)
  await assertSignedIn(ADA, page)
  assert.match(page.url(), /\/usage$/)
})

test("the server's log has the requests, and none of their secrets", () => {
  assert.match(scene.log(), /\/console\/login\/callback/)
  assert.ok(secrets.size > 20)
  assert.deepEqual(
    [...secrets].filter((secret) => scene.log().includes(secret)),
    [],
  )
})
