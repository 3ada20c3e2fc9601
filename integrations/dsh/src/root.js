/** @import { Context } from '@deepseek-ai/cordis' */
/** @import { Agent } from '@deepseek-ai/dsh-agent' */
/** @import { Children } from './children.js' */
/** @import { Orchestrator } from './orchestrator.js' */
import { beforeStep } from './before-step.js'
import { agentsTool, delegateTool } from './delegate-tools.js'

/**
 * Makes a root agent an orchestrator. All of it is in the agent's own layer, which no child
 * inherits.
 * @param {Context} ctx
 * @param {Agent} agent
 * @param {{service: Orchestrator, children: Children, pure: boolean}} options
 */
export function equipRoot(ctx, agent, { service, children, pure }) {
  const tools = /** @type {Context['tools']} */ (agent.ctx.get('tools'))
  /** @type {(() => unknown)[]} */
  const undo = [
    tools.register(delegateTool(ctx, agent, service, children)),
    tools.register(agentsTool(service)),
  ]

  // Only a tool that exists can be restricted, and a blank session may still change its preset.
  const withholdSkillTool = () => {
    if (!tools.get('skill', agent)) return false
    undo.push(tools.restrict({ deny: ['skill'] }))
    return !tools.get('skill', agent)
  }
  if (pure) undo.push(beforeStep(ctx, agent, withholdSkillTool))

  // Whichever goes first, the plugin or the agent, so that a reload can register the tools again.
  const release = ctx.effect(() => () => undo.forEach((dispose) => dispose()))
  agent.ctx.effect(() => release)
}
