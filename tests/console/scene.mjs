// A server and a browser, with repositories that it may follow and a receiver for its webhooks.
// Any error that a page logs, or any request to another host, fails the run.
import assert from 'node:assert/strict'
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { dirname, join } from 'node:path'
import process from 'node:process'
import { createInterface } from 'node:readline'
import { text as readText } from 'node:stream/consumers'
import { chromium } from 'playwright-core'

const { fetch } = globalThis
export const ROOT = join(import.meta.dirname, '../..')
export const ADMIN = 'an-admin-token-for-the-browser'

/** It keeps each request in `received`, and answers with `status`. */
async function startReceiver() {
  const server = createServer(async (request, response) => {
    const { url, headers } = request
    receiver.received.push({ url, headers, body: await readText(request) })
    response.writeHead(receiver.status, { connection: 'close' }).end()
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  const origin = `http://127.0.0.1:${server.address().port}`
  const receiver = { origin, allowed: `${origin}/hooks`, received: [], status: 204 }
  return receiver
}

function writeFiles(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), text)
  }
}

/** `flags` are for the server, and pages may also ask `issuer`. A `quiet` log is only kept. */
export async function start({ flags = [], issuer, quiet = false } = {}) {
  const scratch = mkdtempSync('/tmp/skillhold-console-')
  chmodSync(scratch, 0o755)
  const binary = process.env.SKILLHOLD_BIN ?? join(ROOT, 'target/release/skillhold')
  const repositories = join(scratch, 'repositories')
  const receiver = await startReceiver()
  const server = spawn(
    binary,
    [
      ...['serve', '--listen', '127.0.0.1:0', '--data-dir', join(scratch, 'data')],
      ...['--allow-source', `file://${repositories}`, '--allow-webhook', receiver.allowed],
      ...flags,
    ],
    {
      env: { PATH: process.env.PATH, SKILLHOLD_ADMIN_TOKEN: ADMIN },
      stdio: ['ignore', 'pipe', 'pipe'],
    },
  )
  process.on('exit', () => server.kill())
  let log = ''
  server.stderr.setEncoding('utf8').on('data', (text) => (log += text))
  if (!quiet) server.stderr.pipe(process.stderr)
  const [banner] = await once(createInterface(server.stdout), 'line')
  const url = banner.split(' ').at(-1)
  const browser = await chromium.launch({
    executablePath: execFileSync('which', ['chromium']).toString().trim(),
  })
  const faults = []
  const isOurs = (address) => [url, issuer].some((origin) => origin && address.startsWith(origin))

  return {
    url,
    binary,
    scratch,
    receiver,
    log: () => log,
    /** Returns what has gone wrong since it was last asked. */
    takeFaults: () => faults.splice(0),

    /** A path that does not start with `/` is in the root workspace. */
    async api(method, path, body, token = ADMIN) {
      const reply = await fetch(
        url + (path.startsWith('/') ? path : `/v1/workspaces/default/${path}`),
        {
          method,
          headers: { authorization: `Bearer ${token}` },
          body: body instanceof Uint8Array ? body : JSON.stringify(body),
        },
      )
      const text = await reply.text()
      assert.ok(reply.ok, text)
      return JSON.parse(text || 'null')
    },

    archive(files) {
      const folder = mkdtempSync(join(scratch, 'files-'))
      writeFiles(folder, files)
      return execFileSync('tar', ['-cC', folder, '.'])
    },

    /** Makes `files` all that a repository holds. Returns its URL and the new commit. */
    commit(repository, files) {
      const folder = join(repositories, repository)
      const env = { PATH: process.env.PATH }
      const git = (...words) =>
        execFileSync('git', ['-C', folder, ...words], { env, stdio: 'pipe' })
      mkdirSync(folder, { recursive: true })
      git('init', '--quiet', '--initial-branch=main')
      git('rm', '-r', '--quiet', '--ignore-unmatch', '.')
      writeFiles(folder, files)
      git('add', '.')
      git('-c', 'user.name=Ada', '-c', 'user.email=ada@example.com', 'commit', '-m', 'Edit')
      return { url: `file://${folder}`, commit: git('rev-parse', 'HEAD').toString().trim() }
    },

    /** A browser of its own, with no cookies. */
    async open(options = {}) {
      const page = await browser.newPage({
        viewport: { width: 1360, height: 820 },
        baseURL: `${url}/console/workspaces/default/`,
        ...options,
      })
      page.setDefaultTimeout(20_000)
      page.on(
        'console',
        (message) => message.type() === 'error' && faults.push(`${page.url()}: ${message.text()}`),
      )
      page.on('pageerror', (error) => faults.push(`${page.url()}: ${error}`))
      page.on(
        'request',
        (request) => isOurs(request.url()) || faults.push(`asked for ${request.url()}`),
      )
      page.on(
        'dialog',
        (dialog) =>
          (dialog.type() === 'confirm' || faults.push(`a dialog: ${dialog.type()}`)) &&
          dialog.accept(),
      )
      return page
    },

    async signIn(token, options = {}) {
      const page = await this.open(options)
      await page.goto('/console')
      await page.getByLabel('Token').fill(token)
      await page.keyboard.press('Enter')
      await page.getByRole('heading', { name: 'Library' }).waitFor()
      return page
    },

    async stop() {
      await browser.close()
      server.kill()
      await once(server, 'exit')
      rmSync(scratch, { recursive: true })
    },
  }
}

export const skillMd = (name, description, body) =>
  `---\nname: ${name}\ndescription: ${JSON.stringify(description)}\n---\n${body}\n`
