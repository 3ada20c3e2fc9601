/** @import { Context } from '@deepseek-ai/cordis' */
/** @import { Agent } from '@deepseek-ai/dsh-agent' */
/** @import { SessionId } from '@deepseek-ai/dsh-session' */
/** @import { Delegation, Orchestrator } from './orchestrator.js' */
import { randomUUID } from 'node:crypto'
import { ServiceError } from './http.js'
import { Worker } from './worker.js'

// The id marks a session as a worker's. It survives a restart, no model chooses it, and it can be
// read while the service is down, which is when it matters that other subagents carry on.
const PREFIX = 'skillhold-'

export const newSessionId = () => /** @type {SessionId} */ (PREFIX + randomUUID())

/** @param {Agent} agent */
export const isDelegated = (agent) =>
  agent.session.header.origin === 'subagent' && agent.id.startsWith(PREFIX)

/**
 * `detail` stays on the host.
 * @typedef {{status: 'completed' | 'failed', reason?: string, detail?: string}} Outcome
 */

/** One stay of a child in this process, from its spawn or resume until DSH releases it. */
class Stay {
  /** @type {Delegation | undefined} */
  delegation
  /** @type {Worker | undefined} */
  worker
  /** @type {Outcome} */
  outcome = { status: 'failed', reason: 'The worker did not start.' }
  isEnding = false
  /** @type {PromiseWithResolvers<void>} */
  started = Promise.withResolvers()
  /** @type {PromiseWithResolvers<Outcome>} */
  ended = Promise.withResolvers()
}

/** Keeps each delegation's status in step with its child. */
export class Children {
  #ctx
  #service
  /** @type {Map<string, Stay>} */
  #stays = new Map()

  /** @param {Context} ctx @param {Orchestrator} service */
  constructor(ctx, service) {
    this.#ctx = ctx
    this.#service = service
    ctx.on('agent/disposed', ({ agent }) => void this.end(agent.id))
    ctx.effect(() => () => Promise.all([...this.#stays.keys()].map((id) => this.end(id))))
  }

  /**
   * Announces a child that is about to be spawned.
   * @param {string} sessionId
   * @param {Delegation} delegation
   */
  expect(sessionId, delegation) {
    const stay = Object.assign(new Stay(), { delegation })
    this.#stays.set(sessionId, stay)
    return { started: stay.started.promise, ended: stay.ended.promise }
  }

  /** Takes a child that was just spawned, or resumed. @param {Agent} agent */
  adopt(agent) {
    const known = this.#stays.get(agent.id)
    const stay = known && !known.isEnding ? known : new Stay()
    this.#stays.set(agent.id, stay)
    stay.worker = new Worker(this.#ctx, agent, {
      // From the start, to make up for what a crash or an outage left unsent.
      reportFrom: 0,
      connect: async () => {
        // The last stay's `completed` must not land after this one's `starting`.
        if (known !== stay) await known?.ended.promise
        return (stay.delegation ??= await this.#service.resume(agent.id))
      },
      confirm: async (observed) => {
        await this.#service.setStatus(/** @type {Delegation} */ (stay.delegation).id, {
          status: 'active',
          observed,
        })
        stay.started.resolve()
      },
    })
    agent.ctx.on('session/event', (_session, event) => {
      if (event.type === 'turn/start')
        stay.outcome = { status: 'failed', reason: 'The host stopped.' }
      if (event.type !== 'turn/end') return
      const { reason } = event.data
      const detail = reason.kind === 'error' ? reason.error.message : undefined
      stay.outcome =
        reason.kind === 'completed'
          ? { status: 'completed' }
          : { status: 'failed', reason: `The turn ended: ${reason.kind}.`, detail }
    })
  }

  /** Never rejects. @param {string} sessionId */
  async end(sessionId) {
    const stay = this.#stays.get(sessionId)
    if (!stay || stay.isEnding) return stay?.ended.promise
    stay.isEnding = true
    const { outcome } = stay
    await stay.worker?.flush()
    try {
      if (stay.delegation)
        await this.#service.setStatus(stay.delegation.id, {
          status: outcome.status,
          reason: outcome.reason,
        })
    } catch (error) {
      // 409: it has ended otherwise, as by a curator's cancelling it, and that stands.
      const isSettled = error instanceof ServiceError && error.status === 409
      if (!isSettled)
        this.#ctx.logger.warn(
          `The delegation of ${sessionId} was not marked ${outcome.status}. ${error}`,
        )
    }
    if (this.#stays.get(sessionId) === stay) this.#stays.delete(sessionId)
    stay.ended.resolve(outcome)
    return outcome
  }
}
