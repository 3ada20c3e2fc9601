/** @import { Context } from '@deepseek-ai/cordis' */
/** @import { Agent } from '@deepseek-ai/dsh-agent' */
/** @import { Config } from './settings.js' */
import { env } from 'node:process'
import { Children, isDelegated } from './children.js'
import { Orchestrator } from './orchestrator.js'
import { definePersonaEscape } from './persona.js'
import { equipRoot } from './root.js'
import { readSettings } from './settings.js'
import { Worker } from './worker.js'
import { WorkerApi } from './worker-api.js'

export const name = 'skillhold'
export const inject = ['agents', 'skills', 'systemPrompt', 'tools']

/**
 * A worker stays bound when the plugin reloads, so that the host's skills never show.
 * @type {WeakSet<Agent>}
 */
const workers = new WeakSet()

/** @param {Context} ctx @param {Config} [config] */
export function apply(ctx, config = {}) {
  const settings = readSettings(config, env)
  if (settings.workerToken) {
    const api = WorkerApi.fromSettings(settings)
    onEveryAgent(ctx, (agent) => {
      if (!isRoot(agent) || workers.has(agent)) return
      workers.add(agent)
      // What a resumed session did earlier may have been under another delegation, or under none.
      new Worker(ctx, agent, {
        reportFrom: agent.session.events.length,
        connect: async () => ({ api, denied: [] }),
      })
    })
    return
  }

  definePersonaEscape(ctx)
  const service = new Orchestrator(settings)
  const children = new Children(ctx, service)
  ctx.on('agent/created', ({ agent }) => {
    if (isDelegated(agent)) children.adopt(agent)
  })
  onEveryAgent(ctx, (agent) => {
    if (isRoot(agent)) equipRoot(ctx, agent, { service, children, pure: settings.pureOrchestrator })
  })
}

/** A user's fork has a parent session too, so only `origin` tells. @param {Agent} agent */
const isRoot = (agent) => agent.session.header.origin !== 'subagent'

/**
 * Plugins load concurrently, so an agent may be there first.
 * @param {Context} ctx
 * @param {(agent: Agent) => void} visit
 */
function onEveryAgent(ctx, visit) {
  ctx.on('agent/created', ({ agent }) => visit(agent))
  for (const agent of ctx.agents.list()) visit(agent)
}
