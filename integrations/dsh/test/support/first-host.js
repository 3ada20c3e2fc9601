// The process before a cold resume.
// Usage: SETTINGS=JSON node first-host.js FOLDER VERSION stop|crash
import { writeSync } from 'node:fs'
import { argv, env, exit } from 'node:process'
import { Host } from './harness.js'

const [folder, version, ending] = argv.slice(2)
const host = await Host.boot(folder, version)
await host.addPlugin(JSON.parse(env.SETTINGS))

async function lastStep({ sessionId }) {
  writeSync(1, JSON.stringify({ rootId: host.root.id, childId: sessionId }))
  if (ending !== 'crash') return
  for (const session of host.sessions.values()) await host.ctx.sessions.flush(session)
  exit(0)
}

await host.delegate({ agent: 'librarian' }, [['skill', { name: 'alpha' }], lastStep])
await host.stop()
