// Has the real DeepSeek Harness write logs: a session, a fork of it, and a cold resume of it.
// Usage: node write_logs.mjs RIG LOG_ROOT SKILLS none|zstd
import { join } from 'node:path'
import { argv } from 'node:process'
import { pathToFileURL } from 'node:url'

const [rig, logRoot, skills, compression] = argv.slice(2)
const { boot, turn, ROUTE } = await import(pathToFileURL(join(rig, 'rig.mjs')))
const start = () => boot({ dirs: [skills], logRoot, compression, codeMode: true })
const [parentId, forkId] = [`parent-${compression}`, `fork-${compression}`]
const load = (name) => ['again', 'skill', { name }]

const first = await start()
const parent = first.ctx.agentLoop.create(parentId, ROUTE)
const code =
  'await tools.skill({name: "beta"}); await tools.skill({name: "absent"}).catch(() => {}); return 1'
first.model.plan(
  parentId,
  [load('alpha')],
  [load('absent')],
  [['broken', 'skill', '{"name":']],
  [['nested', 'run_code', { description: 'Loads from code.', code }]],
)
await turn(parent, 'PRIVATE prompt, with a lone surrogate \ud83d and a NUL \0')
await turn(parent, 'now use /gamma')

const seed = [...parent.session.events]
const meta = { parentSession: parentId, seedLength: seed.length }
const fork = await first.ctx.agents.create({ sessionId: forkId, seed, meta, agentOptions: ROUTE })
first.model.plan(forkId, [load('delta')])
await turn(fork.agent, 'go on from here')
await Promise.all([parent, fork.agent].map((agent) => first.ctx.sessions.flush(agent.session)))
await first.stop()

const second = await start()
const resumed = await second.ctx.agents.resume({ resumeSessionId: parentId, agentOptions: ROUTE })
second.model.plan(parentId, [load('host-only')])
await turn(resumed.agent, 'after a restart')
await second.ctx.sessions.flush(resumed.agent.session)
await second.stop()
