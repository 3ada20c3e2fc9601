// The releases of DSH that the plugin knows, and all that differs between them.
// Nothing of DSH's is imported at run time, since this must load on any release.

/** @import { Agent } from '@deepseek-ai/dsh-agent' */
/** @import { ContentBlock } from '@deepseek-ai/dsh-llm' */
/** @import { Session, SessionEvent } from '@deepseek-ai/dsh-session' */
/** @import { ContinuableStartSpec, SubagentRuntime } from '@deepseek-ai/dsh-subagent' */
/** @import {} from '@deepseek-ai/dsh-tools' */
import { createRequire } from 'node:module'

const KNOWN = ['0.1.0-rc.8', '0.1.7-rc.2', '0.2.1-alpha.1']
const VERSION = readVersion()

/** Whether DSH stops when a plugin fails. Newer releases warn, and run agents without it. */
export const DSH_STOPS_ON_FAILURE = VERSION === '0.1.0-rc.8'

/** DSH's packages share one version. @returns {string | undefined} */
function readVersion() {
  try {
    return createRequire(import.meta.url)('@deepseek-ai/dsh-session/package.json').version
  } catch {
    return undefined
  }
}

/** Throws on an unknown release. @param {string} allowed One that the user vouches for. */
export function checkRelease(allowed) {
  const known = `The plugin knows ${KNOWN.join(', ')}.`
  if (!VERSION) {
    throw new Error(
      `Skillhold: DSH's version cannot be read. ${known} Install one of those, ` +
        'and add the plugin with "dsh plugin add file:…".',
    )
  }
  if (KNOWN.includes(VERSION) || VERSION === allowed) return
  throw new Error(
    `Skillhold: on DSH ${VERSION}, workers might get the host's skills. ${known} ` +
      'Install one of those, or a newer dsh-skillhold. ' +
      `To take the risk, set "allowDshVersion" to "${VERSION}".`,
  )
}

// The rest goes by shape, since builds between two releases carry the earlier one's version.
// The installed types are those of 0.1.0-rc.8, so each function declares what came later.

/** @param {Session & {snapshotEvents?: () => readonly SessionEvent[]}} session */
export const eventsOf = (session) => session.snapshotEvents?.() ?? session.events

/**
 * The end of a call from inside `run_code`.
 * @param {SessionEvent} event
 * @returns {event is SessionEvent<'tool/code-dispatch'>}
 */
export const isCallFromCode = (event) =>
  ['tool/code-dispatch', 'tool/ptc-dispatch'].includes(event.type)

/** @typedef {{isError?: boolean, content: readonly ContentBlock[]}} ToolResult */

/**
 * In log format 4 the result is the message. Earlier, it was a block inside a user's message.
 * @param {SessionEvent<'tool/result'>} event
 * @returns {ToolResult}
 */
export const resultOf = ({ data: { message } }) =>
  message.role === 'user' ? message.content[0] : message

/**
 * Starts a child that can be resumed, and whose closing message goes to its parent.
 * @param {SubagentRuntime & {
 *   startActivation?: (spec: ContinuableStartSpec & {delivery: 'parent'}) => Promise<unknown>
 * }} subagents
 * @param {ContinuableStartSpec} spec
 */
export const startChild = (subagents, spec) =>
  subagents.startActivation
    ? subagents.startActivation({ ...spec, delivery: 'parent' })
    : subagents.startContinuable(spec)

/**
 * Where DSH looks for an agent's skills. Since 0.2.1, an agent can leave the folder it began in.
 * @param {Agent} agent
 * @returns {string | undefined}
 */
export const directoryOf = ({ ctx, session }) =>
  ctx.get('workingDirectory')?.get(session) ?? session.header.cwd
