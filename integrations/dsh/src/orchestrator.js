/** @import { Settings } from './settings.js' */
/** @import { Connection, Observed } from './worker.js' */
import { Http, segment } from './http.js'
import { WorkerApi } from './worker-api.js'

/** @typedef {{agent: string, stage?: string, objective: string, sessionId: string}} Assignment */
/** @typedef {Connection & {id: string}} Delegation */
/**
 * @typedef {{
 *   delegation: Delegation, label: string, systemPrompt?: string | null, warnings: string[]
 * }} Dispatched
 */

/** What an orchestrator's token can ask for. */
export class Orchestrator {
  #settings
  #http
  #workspace

  /** @param {Settings} settings */
  constructor(settings) {
    this.#settings = settings
    this.#http = new Http(
      `${settings.url.replace(/\/+$/, '')}/v1`,
      settings.token,
      settings.timeoutMs,
    )
    this.#workspace = settings.workspace && segment(settings.workspace)
  }

  /**
   * The path of the workspace in the settings, or else of the token's own.
   * @param {AbortSignal} [signal]
   */
  async #workspacePath(signal) {
    this.#workspace ||= segment(
      (await this.#http.json('GET', '/me', { retry: true, signal })).workspace,
    )
    return `/workspaces/${this.#workspace}`
  }

  /** @param {AbortSignal} signal @returns {Promise<{id: string, description?: string | null}[]>} */
  async agents(signal) {
    const workspace = await this.#workspacePath(signal)
    const agents = []
    /** @type {string | undefined} */
    let cursor
    do {
      const page = await this.#http.json('GET', `${workspace}/agents`, {
        query: { cursor },
        retry: true,
        signal,
      })
      agents.push(...page.items)
      cursor = page.nextCursor
    } while (cursor)
    return agents
  }

  /**
   * @param {string} run
   * @param {Assignment} assignment
   * @param {AbortSignal} signal
   * @returns {Promise<Dispatched>}
   */
  async dispatch(run, assignment, signal) {
    const { mcpServers, failOn, allowUserInvocation } = this.#settings
    const body = {
      run,
      availableMcpServers: mcpServers,
      failOn,
      assignments: [{ ...assignment, allowUserInvocation }],
    }
    const workspace = await this.#workspacePath(signal)
    const plan = await this.#http.json('POST', `${workspace}/preflight`, {
      body,
      retry: true,
      signal,
    })
    // No signal: a dispatch whose reply is dropped would stay `starting` for good.
    const reply = await this.#http.json('POST', `${workspace}/delegations`, {
      body: { planId: plan.planId },
      retry: true,
    })
    const [{ id, label, token }] = reply.delegations
    const [{ systemPrompt, tools, warnings }] = plan.assignments
    return {
      delegation: { id, api: WorkerApi.of(this.#settings, id, token), denied: tools.denied ?? [] },
      label,
      systemPrompt,
      warnings: warnings.map(
        (/** @type {{code: string, message: string}} */ { code, message }) => `${code}: ${message}`,
      ),
    }
  }

  /**
   * Makes a session's delegation live again. Tokens are never stored, so it takes a new one.
   * @param {string} sessionId
   */
  async resume(sessionId) {
    const workspace = await this.#workspacePath()
    const { items } = await this.#http.json('GET', `${workspace}/delegations`, {
      query: { sessionId },
      retry: true,
    })
    if (!items.length)
      throw new Error(`Skillhold has no delegation for the session ${sessionId}. Delegate again.`)
    /** @type {{id: string, status: string}} */
    const { id, status } = items[0]
    const { tools } = await this.#http.json('GET', `/delegations/${id}/capabilities`, {
      retry: true,
    })
    // A host that crashed left it `active`, which cannot become `starting`.
    if (status !== 'active')
      await this.setStatus(id, { status: 'starting', reason: 'The session was resumed.' })
    // Earlier tokens would otherwise come back to life with the delegation.
    const { token } = await this.#http.json('POST', `/delegations/${id}/token`, {
      body: { revokeOthers: true },
      retry: true,
    })
    return {
      id,
      api: WorkerApi.of(this.#settings, id, token),
      denied: /** @type {string[]} */ (tools.denied ?? []),
    }
  }

  /** @param {string} id @param {{status: string, reason?: string, observed?: Observed}} body */
  async setStatus(id, body) {
    await this.#http.json('PUT', `/delegations/${id}/status`, { body, retry: true })
  }
}
