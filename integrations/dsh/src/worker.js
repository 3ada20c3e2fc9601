/** @import { Context } from '@deepseek-ai/cordis' */
/** @import { Agent } from '@deepseek-ai/dsh-agent' */
/** @import { ToolExecution } from '@deepseek-ai/dsh-tools' */
/** @import { WorkerApi } from './worker-api.js' */
import { beforeStep } from './before-step.js'
import { Grant } from './grant.js'
import { showHint } from './persona.js'
import { FrozenProvider } from './provider.js'
import { directoryOf } from './releases.js'
import { Reporter } from './reporter.js'
import { skillTools } from './skill-tools.js'

/** @typedef {{api: WorkerApi, denied: string[]}} Connection */
/** @typedef {{tools: string[], skills: string[]}} Observed */
/**
 * @typedef {object} Options
 * @property {number} reportFrom The first seq of the session to report.
 * @property {() => Promise<Connection>} connect
 * @property {(observed: Observed) => Promise<void>} [confirm] Has the last word before each turn.
 */

/**
 * Binds one agent to one delegation. The host's skills are hidden at once, with no request, and
 * each turn waits for the service: a worker that ran without its skills would look like a success.
 */
export class Worker {
  #agent
  #options
  #skills
  #tools
  #reporter
  #invalidate = () => {}
  #isTurnAdmitted = false
  /** @type {Connection | undefined} */
  #connection
  /** @type {Grant | undefined} */
  #grant

  /** @param {Context} ctx @param {Agent} agent @param {Options} options */
  constructor(ctx, agent, options) {
    this.#agent = agent
    this.#options = options
    // Taken through the agent, these register in its own layer, and go when it does.
    this.#skills = /** @type {Context['skills']} */ (agent.ctx.get('skills'))
    this.#tools = /** @type {Context['tools']} */ (agent.ctx.get('tools'))
    this.#reporter = new Reporter(agent.session, options.reportFrom, (message) =>
      ctx.logger.warn(message),
    )

    this.#skills.registerProvider((control) => {
      this.#invalidate = control.invalidate
      return new FrozenProvider(ctx, agent, () => this.#grant)
    })
    this.#tools.guard((call) => this.#refusal(call))
    beforeStep(ctx, agent, (signal) => this.#admitTurn(signal))
    agent.ctx.on('session/event', (_session, { type }) => {
      if (type === 'turn/start') this.#isTurnAdmitted = false
      if (type === 'step/end') void this.flush()
    })
    // A one-shot host exits as soon as the turn is over.
    agent.ctx.on('agent/turn-stopping', () => this.flush())
  }

  async flush() {
    if (this.#connection) await this.#reporter.flush(this.#connection.api)
  }

  /** Returns whether the agent's tools or prompt changed. @param {AbortSignal} [signal] */
  async #admitTurn(signal) {
    if (this.#isTurnAdmitted) return false
    const { api, denied } = (this.#connection ??= await this.#options.connect())
    const earlier = this.#grant
    const [grant, profile] = await Promise.all([
      Grant.fetch(api, earlier, signal),
      earlier ? undefined : api.profile(signal),
    ])
    this.#grant = grant
    if (profile?.hint) showHint(this.#agent, profile.hint)
    if (this.#grant.digest !== earlier?.digest) this.#invalidate()
    const added = earlier
      ? []
      : skillTools(this.#grant).filter(({ name }) => !denied.includes(name))
    for (const tool of added) this.#tools.register(tool)
    await this.#options.confirm?.(await this.#observe(signal))
    this.#isTurnAdmitted = true
    return added.length > 0 || Boolean(profile?.hint)
  }

  /** @param {AbortSignal} [signal] @returns {Promise<Observed>} */
  async #observe(signal) {
    const scope = this.#agent
    const tools = this.#tools.schemas(scope).map(({ name }) => name)
    // DSH shows no catalog to an agent that lacks the tool.
    const skills = tools.includes('skill')
      ? await this.#skills.list({ cwd: directoryOf(scope), scope, signal })
      : []
    return {
      tools,
      skills: skills.filter(({ invocation }) => invocation.modelInvocable).map(({ name }) => name),
    }
  }

  /**
   * Covers what hiding cannot: a tool or a skill that another plugin adds later.
   * @param {ToolExecution} call
   */
  #refusal({ name: tool, arguments: args }) {
    if (this.#connection?.denied.includes(tool)) return `The tool ${tool} is denied to this agent.`
    const name = /** @type {{name?: unknown} | undefined} */ (args)?.name
    if (tool !== 'skill' || typeof name !== 'string' || this.#grant?.listed.has(name))
      return undefined
    return this.#grant?.searchable.includes(name)
      ? `Load "${name}" with skill_load.`
      : `"${name}" is not in your catalog of skills.`
  }
}
