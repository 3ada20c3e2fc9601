/** @import { Context } from '@deepseek-ai/cordis' */
/** @import { Agent } from '@deepseek-ai/dsh-agent' */
/** @import {} from '@deepseek-ai/dsh-subagent' */
/** @import { Children, Outcome } from './children.js' */
/** @import { Dispatched, Orchestrator } from './orchestrator.js' */
import { scopeChainOf } from '@deepseek-ai/dsh-scope'
import { RUN_CODE_NAME, defineTool } from '@deepseek-ai/dsh-tools'
import { newSessionId } from './children.js'
import { personaOf } from './persona.js'
import { startChild } from './releases.js'
import { TEXT_OUTPUT } from './text-output.js'

/** @param {Orchestrator} service */
export const agentsTool = (service) =>
  defineTool({
    name: 'delegate_agents',
    description: 'List the agents that the delegate tool can start.',
    parameters: {},
    output: TEXT_OUTPUT,
    isConcurrencySafe: () => true,
    async execute(_args, { signal }) {
      const lines = (await service.agents(signal)).map(
        ({ id, description }) => `- \`${id}\`${description ? `: ${description}` : ''}`,
      )
      return lines.join('\n') || 'No agent is defined.'
    },
  })

/**
 * @param {Context} ctx
 * @param {Agent} parent
 * @param {Orchestrator} service
 * @param {Children} children
 */
export const delegateTool = (ctx, parent, service, children) =>
  defineTool({
    name: 'delegate',
    description:
      'Give a task to a worker that has the skills of one agent from delegate_agents. ' +
      'The worker does not see this conversation. Its closing message reaches you as a notice.',
    parameters: {
      agent: { type: 'string', required: true },
      objective: { type: 'string', required: true, description: 'A few words, for the record.' },
      task: { type: 'string', required: true, description: 'All that the worker needs to know.' },
      stage: {
        type: 'string',
        description: "A stage of the work, which adds that stage's skills.",
      },
      run_in_background: { type: 'boolean', description: 'Return once the worker has started.' },
    },
    output: TEXT_OUTPUT,
    isConcurrencySafe: () => true,
    async execute({ agent, objective, task, stage, run_in_background }, { signal }) {
      const subagents = ctx.get('subagents')
      if (!subagents) throw new Error('This host has no subagent service, so it cannot delegate.')
      const childId = newSessionId()
      const dispatched = await service.dispatch(
        parent.id,
        { agent, stage: stage || undefined, objective, sessionId: childId },
        signal,
      )
      const title = `${dispatched.label} (${agent}, subagent ${childId})`
      const { started, ended } = children.expect(childId, dispatched.delegation)
      try {
        await startChild(subagents, {
          provider: 'spawn',
          label: `${dispatched.label} ${agent}: ${objective}`,
          childId,
          request: {
            parent,
            prompt: [{ type: 'text', text: task }],
            ...composition(ctx, parent, dispatched),
          },
          signal,
        })
      } catch (error) {
        await children.end(childId)
        throw error
      }

      const interrupt = () =>
        subagents.interrupt(childId, { kind: 'user', parentSessionId: parent.id })
      if (signal.aborted) interrupt()
      signal.addEventListener('abort', interrupt)
      /** @type {Outcome | void} */
      const outcome = await (run_in_background ? Promise.race([started, ended]) : ended)
      signal.removeEventListener('abort', interrupt)
      if (outcome?.status === 'failed')
        throw new Error(`${title} failed. ${outcome.detail ?? outcome.reason}`)
      return [
        `${title} has ${outcome ? 'completed' : 'started'}.`,
        ...dispatched.warnings.map((line) => `Warning: ${line}`),
      ].join('\n')
    },
  })

/** @param {Context} ctx @param {Agent} parent @param {Dispatched} dispatched */
function composition(ctx, parent, { systemPrompt, delegation }) {
  // DSH refuses a filter that names anything but an inherited tool. `observed` catches the rest.
  const inherited = scopeChainOf(parent)[1]
  const deny = delegation.denied.filter(
    (name) => name !== RUN_CODE_NAME && ctx.tools.get(name, inherited),
  )
  return {
    ...(systemPrompt && { persona: personaOf(systemPrompt) }),
    ...(deny.length > 0 && { toolFilter: { deny } }),
  }
}
