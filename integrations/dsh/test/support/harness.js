// Boots the published DSH packages and the plugin, with a scripted in-process model.
import { Context } from '@deepseek-ai/cordis'
import Agents from '@deepseek-ai/dsh-agent'
import Loop from '@deepseek-ai/dsh-agent-loop'
import CodeRuntime from '@deepseek-ai/dsh-code-runtime-worker-thread'
import Llm, { LlmAdapter, createUserMessage } from '@deepseek-ai/dsh-llm'
import Sessions from '@deepseek-ai/dsh-session'
import Persistence from '@deepseek-ai/dsh-session-persistence-jsonl'
import Skills from '@deepseek-ai/dsh-skill'
import * as skillFs from '@deepseek-ai/dsh-skill-filesystem'
import Subagents from '@deepseek-ai/dsh-subagent'
import * as spawn from '@deepseek-ai/dsh-subagent-spawn-in-process'
import SystemPrompt from '@deepseek-ai/dsh-system-prompt'
import * as toolSkill from '@deepseek-ai/dsh-tool-skill'
import Tools, { defineTool } from '@deepseek-ai/dsh-tools'
import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { TEXT_OUTPUT } from '../../src/text-output.js'
import { install, reshape } from './releases.js'

export const PERSONA = 'You work for this host.'
export const ROUTE = { provider: 'scripted', model: 'scripted' }
const { signal } = new globalThis.AbortController()

// A step is [tool, args], or a function that may return one.
// Every call has the same id, as with some real models.
class Scripted extends LlmAdapter {
  queues = new Map()
  // Scripts for sessions whose ids are not known yet, in the order in which they first ask.
  unclaimed = []
  requests = []

  async *stream(request) {
    const { sessionId, system, tools = [], messages } = request
    this.requests.push({ sessionId, system, tools, messages })
    if (!this.queues.has(sessionId)) this.queues.set(sessionId, this.unclaimed.shift() ?? [])
    const step = this.queues.get(sessionId).shift()
    const [name, args] = (typeof step === 'function' ? await step(request) : step) ?? []
    const block = name
      ? {
          type: 'tool-call',
          id: 'call',
          name,
          arguments: typeof args === 'string' ? args : JSON.stringify(args),
        }
      : { type: 'text', text: 'done' }
    yield { type: 'block-start', index: 0, blockType: block.type }
    yield { type: 'block-end', index: 0, block }
    yield { type: 'finish', reason: { kind: name ? 'tool-calls' : 'stop' } }
  }
}

export class Host {
  model = new Scripted()
  warnings = []
  sessions = new Map()

  // `folder` holds the host's own skills and its session logs.
  static async boot(folder, version) {
    const host = Object.assign(new Host(), { folder, version })
    const ctx = (host.ctx = new Context())
    ctx.logger.warn = (...parts) => host.warnings.push(parts.join(' '))
    await ctx.plugin(SystemPrompt, { persona: PERSONA })
    for (const service of [Llm, Sessions, Agents, Skills, CodeRuntime]) await ctx.plugin(service)
    await ctx.plugin(Tools, { mode: 'both' })
    await ctx.plugin(Persistence, { root: join(folder, 'logs'), compression: 'none' })
    await ctx.plugin(Loop, { agents: [] })
    await ctx.plugin(Subagents)
    await ctx.plugin(spawn, { providerName: 'spawn' })
    await ctx.plugin(skillFs, {
      includeDefaultRoots: false,
      customSkillDirs: [join(folder, 'skills')],
      watch: false,
    })
    await ctx.plugin(toolSkill)
    ctx.tools.register(
      defineTool({
        name: 'shell',
        description: 'A host tool.',
        parameters: {},
        output: TEXT_OUTPUT,
        execute: async () => 'ran',
      }),
    )
    ctx.llm.registerAdapter([ROUTE.provider], host.model)
    ctx.on('agent/created', ({ agent }) => void host.sessions.set(agent.id, agent.session))
    reshape(ctx, version)
    return host
  }

  async addPlugin(config, packages) {
    this.plugin = await this.ctx.plugin(await install(this.folder, this.version, packages), config)
    return this
  }

  stop() {
    return this.ctx.fiber.dispose()
  }

  // Makes the root agent, or resumes the one with this id.
  async open(resumeSessionId, setup) {
    const options = { agentOptions: ROUTE, setup }
    const { agents } = this.ctx
    const handle = await (resumeSessionId
      ? agents.resume({ resumeSessionId, ...options })
      : agents.create({ sessionId: randomUUID(), ...options }))
    return (this.root = handle.agent)
  }

  // Runs one turn of the root, and returns the root's view.
  async turn(steps, text = 'go') {
    const root = this.root ?? (await this.open())
    this.model.queues.set(root.id, [...steps])
    root.followup(
      createUserMessage({ content: [{ type: 'text', text }], source: { kind: 'user' } }),
    )
    await root.whenIdle()
    await this.ctx.sessions.flush(root.session)
    return this.view(root.id)
  }

  // Has the root call `delegate`, and the child follow `steps`.
  async delegate(args, steps = []) {
    const known = new Set(this.sessions.keys())
    this.model.unclaimed = [[...steps]]
    const root = await this.turn([
      ['delegate', { objective: 'Test', task: 'PRIVATE task', ...args }],
    ])
    const id = [...this.sessions.keys()].find((id) => !known.has(id) && id !== root.id)
    return { root, result: root.results.at(-1), child: id && this.view(id) }
  }

  // Starts a subagent as any other plugin would.
  spawn(steps) {
    const childId = randomUUID()
    const request = { parent: this.root, prompt: [{ type: 'text', text: 'go' }] }
    return this.#run(childId, steps, () =>
      this.ctx.subagents.startContinuable({
        provider: 'spawn',
        label: 'Other',
        childId,
        request,
        signal,
      }),
    )
  }

  // Sends a child a further message, which resumes it from its log.
  followUp(id, steps) {
    const content = [{ type: 'text', text: 'go on' }]
    return this.#run(id, steps, () =>
      this.ctx.subagents.followup(this.root, id, content, { source: { kind: 'user' }, signal }),
    )
  }

  ended(id) {
    return new Promise((resolve) =>
      this.ctx.on('subagent/end', (run) => run.id === id && resolve()),
    )
  }

  async #run(id, steps, start) {
    this.model.queues.set(id, [...steps])
    this.model.queues.set(this.root.id, [])
    await Promise.all([this.ended(id), start()])
    await this.root.whenIdle()
    return this.view(id)
  }

  // What a session's log holds, and what this host asked the model for it.
  view(id) {
    const { events } = this.sessions.get(id)
    const of = (type) => events.filter((event) => event.type === type).map(({ data }) => data)
    const requests = this.model.requests.filter(({ sessionId }) => sessionId === id)
    const sources = of('user/message').map(({ source }) => source)
    return {
      id,
      requests,
      tools: requests[0]?.tools.map(({ name }) => name),
      catalogs: sources
        .filter(({ kind }) => kind === 'skill-catalog')
        .map(({ entries }) => entries.map(({ name }) => name)),
      invoked: sources.filter(({ kind }) => kind === 'skill-invocation').map(({ name }) => name),
      results: of('tool/result').map(
        ({
          message: {
            content: [block],
          },
        }) => ({ ok: !block.isError, text: block.content.map(({ text }) => text).join('') }),
      ),
      end: of('turn/end').at(-1)?.reason,
    }
  }
}
