// A server and a browser.
// Any error that a page logs, or any request to another host, fails the run.
import assert from 'node:assert/strict'
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import process from 'node:process'
import { createInterface } from 'node:readline'
import { chromium } from 'playwright-core'

const { fetch } = globalThis
export const ROOT = join(import.meta.dirname, '../..')
export const ADMIN = 'an-admin-token-for-the-browser'

export async function start() {
  const scratch = mkdtempSync('/tmp/skillhold-console-')
  chmodSync(scratch, 0o755)
  const binary = process.env.SKILLHOLD_BIN ?? join(ROOT, 'target/release/skillhold')
  const server = spawn(
    binary,
    ['serve', '--listen', '127.0.0.1:0', '--data-dir', join(scratch, 'data')],
    {
      env: { PATH: process.env.PATH, SKILLHOLD_ADMIN_TOKEN: ADMIN },
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  )
  process.on('exit', () => server.kill())
  const [banner] = await once(createInterface(server.stdout), 'line')
  const url = banner.split(' ').at(-1)
  const browser = await chromium.launch({
    executablePath: execFileSync('which', ['chromium']).toString().trim(),
  })
  const faults = []

  return {
    url,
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
      for (const [path, text] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, path)), { recursive: true })
        writeFileSync(join(folder, path), text)
      }
      return execFileSync('tar', ['-cC', folder, '.'])
    },

    async signIn(token, options = {}) {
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
        (request) => request.url().startsWith(url) || faults.push(`asked for ${request.url()}`),
      )
      page.on(
        'dialog',
        (dialog) =>
          (dialog.type() === 'confirm' || faults.push(`a dialog: ${dialog.type()}`)) &&
          dialog.accept(),
      )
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
