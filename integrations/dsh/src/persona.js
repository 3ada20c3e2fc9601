/** @import { Context } from '@deepseek-ai/cordis' */
/** @import {} from '@deepseek-ai/dsh-system-prompt' */

// DSH reads `{{…}}` in a persona as a variable, fails the turn on an unknown one, and has no
// escape. It does not read a variable's value again, so a variable can stand for the braces.
const BRACES = 'skillhold_braces'

/** @param {Context} ctx */
export const definePersonaEscape = (ctx) => ctx.systemPrompt.variable(BRACES, () => '{{')

/** A persona that renders as exactly `systemPrompt`. @param {string} systemPrompt */
export const personaOf = (systemPrompt) => systemPrompt.replaceAll('{{', `{{${BRACES}}}`)
