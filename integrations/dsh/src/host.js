/** @import { Context } from '@deepseek-ai/cordis' */
/** @import { Agent } from '@deepseek-ai/dsh-agent' */
/** @import { Settings } from './settings.js' */
import { Children, isDelegated } from './children.js'
import { Orchestrator } from './orchestrator.js'
import { definePersonaEscape } from './persona.js'
import { equipRoot } from './root.js'
import { Worker } from './worker.js'
import { WorkerApi } from './worker-api.js'

/**
 * A worker stays bound when the plugin reloads, so that the host's skills never show.
 * @type {WeakSet<Agent>}
 */
const workers = new WeakSet()

/**
 * Makes each root agent a worker or an orchestrator, as the settings say.
 * @param {Context} ctx
 * @param {Settings} settings
 */
export function equipHost(ctx, settings) {
  if (settings.workerToken) {
    const api = WorkerApi.fromSettings(settings)
    onEveryAgent(ctx, (agent) => {
      if (!isRoot(agent) || workers.has(agent)) return
      workers.add(agent)
      // What a resumed session did earlier may have been under another delegation, or under none.
      new Worker(ctx, agent, {
        reportFrom: agent.session.seq,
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
  // On newer releases, a listener that returns a value keeps the later ones from running.
  ctx.on('agent/created', ({ agent }) => void visit(agent))
  for (const agent of ctx.agents.list()) visit(agent)
}
