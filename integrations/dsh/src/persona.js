/** @import { Context } from '@deepseek-ai/cordis' */
/** @import { Agent } from '@deepseek-ai/dsh-agent' */
/** @import {} from '@deepseek-ai/dsh-system-prompt' */

// DSH reads `{{…}}` in a persona as a variable, fails the turn on an unknown one, and has no
// escape. It does not read a variable's value again, so a variable can stand for the braces.
const BRACES = 'skillhold_braces'
const HINT = 'skillhold_hint'
// A persona's is 0.
const HINT_ORDER = 1

/** @param {Context} ctx */
export const definePersonaEscape = (ctx) => ctx.systemPrompt.variable(BRACES, () => '{{')

/** A persona that renders as exactly `systemPrompt`. @param {string} systemPrompt */
export const personaOf = (systemPrompt) => systemPrompt.replaceAll('{{', `{{${BRACES}}}`)

/**
 * Puts a hint after the agent's persona. As part of one, it would take the host's persona from an
 * agent that has no system prompt, and an experiment's arms would differ by more than the hint.
 * @param {Agent} agent
 * @param {string} hint
 */
export function showHint(agent, hint) {
  const prompt = /** @type {Context['systemPrompt']} */ (agent.ctx.get('systemPrompt'))
  prompt.variable(HINT, () => hint)
  prompt.section({ name: 'skillhold:hint', order: HINT_ORDER, text: `{{${HINT}}}` })
}
