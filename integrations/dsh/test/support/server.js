// A real `skillhold serve`, on an embedded database in a temporary folder.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmod, mkdtemp, readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { env } from 'node:process'
import { createInterface } from 'node:readline'

const BINARY =
  env.SKILLHOLD_BIN ?? join(import.meta.dirname, '../../../../target/release/skillhold')

export class Server {
  static async create() {
    const server = new Server()
    // As root, PostgreSQL runs as another user, who must be able to reach the folder.
    server.folder = await mkdtemp('/tmp/skillhold-dsh-')
    await chmod(server.folder, 0o755)
    await server.start()
    return server
  }

  // After a stop, it comes back at the same address.
  async start() {
    const data = join(this.folder, 'data')
    const listen = this.url?.replace('http://', '') ?? '127.0.0.1:0'
    const args = ['serve', '--listen', listen, '--data-dir', data, '--log', 'error', '--no-starter']
    this.process = spawn(BINARY, args, {
      env: { PATH: env.PATH },
      stdio: ['ignore', 'pipe', 'inherit'],
    })
    this.exited = once(this.process, 'exit')
    const failed = this.exited.then(() => assert.fail('The server did not start.'))
    const [line] = await Promise.race([once(createInterface(this.process.stdout), 'line'), failed])
    this.url = line.split(' ').at(-1)
    this.token = (await readFile(join(data, 'admin-token'), 'utf8')).trim()
  }

  async stop() {
    this.process.kill()
    await this.exited
  }

  async remove() {
    await this.stop()
    await rm(this.folder, { recursive: true })
  }

  // Sends an admin's request. A plain object goes as JSON.
  async send(method, path, body) {
    const isJson = body?.constructor === Object
    const reply = await globalThis.fetch(`${this.url}/v1${path}`, {
      method,
      headers: {
        authorization: `Bearer ${this.token}`,
        ...(isJson && { 'content-type': 'application/json' }),
      },
      body: isJson ? JSON.stringify(body) : body,
    })
    const text = await reply.text()
    assert.ok(reply.ok, `${method} ${path}: ${text}`)
    return text && JSON.parse(text)
  }
}
