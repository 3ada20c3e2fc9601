/** @import { Agent } from '@deepseek-ai/dsh-agent' */
/** @import { Context } from '@deepseek-ai/cordis' */
/** @import {} from '@deepseek-ai/dsh-system-prompt' */

/**
 * Runs `prepare` before each of an agent's steps. A throw ends the turn before the model is asked.
 *
 * `agent/pre-step` would be too late: by then the step's tools and prompt are fixed. They are read
 * even before this hook, so when `prepare` says that it changed either, they are assembled again.
 * @param {Context} ctx
 * @param {Agent} agent
 * @param {(signal?: AbortSignal) => boolean | Promise<boolean>} prepare
 */
export function beforeStep(ctx, agent, prepare) {
  const { systemPrompt } = ctx
  return agent.ctx.on(
    'system-prompt/assemble',
    async (_assembly, context, next) => {
      const changed = agent.status === 'running' && (await prepare(context.signal))
      return changed ? systemPrompt.assemble(context) : next()
    },
    { prepend: true },
  )
}
