/** @import { ContentBlock } from '@deepseek-ai/dsh-llm' */
/** @import { SessionEvent } from '@deepseek-ai/dsh-session' */
import { isSkillName } from '@deepseek-ai/dsh-skill'
import { loadedNames, requestedNames } from './load-call.js'
import { isCallFromCode, resultOf } from './releases.js'
import { isRouterFailure, routedNames } from './router.js'

/** @typedef {{kind: string, skills: string[], ok: boolean, invoker: 'model' | 'user'}} SkillUse */
/** @typedef {SkillUse & {id: string, at: string, turn?: number}} SkillEvent */

const LONGEST_NAME = 64
const KINDS = new Map([
  ['skill', 'load'],
  ['skill_load', 'load'],
  ['skill_ref', 'read'],
  ['skill_search', 'search'],
])

/**
 * The use of a skill that `event` completes, if any. It holds no prompt, query, path or result.
 * @param {SessionEvent} event @param {readonly SessionEvent[]} log
 * @returns {SkillUse | undefined}
 */
export function skillUse(event, log) {
  if (isCallFromCode(event)) {
    const { name, arguments: args, isError, content } = event.data
    return toolUse(name, args, !isError, content)
  }
  if (event.type === 'user/message' && event.surfaceOp === 'append') {
    const { source } = event.data
    if (source.kind === 'skill-invocation')
      return { kind: 'load', skills: [source.name], ok: true, invoker: 'user' }
  }
  // Compaction writes a result again as a replacement, and call ids repeat; hence `append`, and the
  // call's seq.
  if (event.type === 'tool/result' && event.surfaceOp === 'append') {
    const call = event.sourceEventSeqs
      ?.map((seq) => log[seq])
      .find((source) => source?.type === 'tool/call')
    const { isError, content } = resultOf(event)
    if (call)
      return toolUse(call.data.name, call.data.arguments, !isError && !event.data.error, content)
  }
  return undefined
}

/**
 * @param {string} tool
 * @param {unknown} args
 * @param {boolean} ok
 * @param {readonly ContentBlock[]} result
 * @returns {SkillUse | undefined}
 */
function toolUse(tool, args, ok, result) {
  const kind = KINDS.get(tool)
  if (!kind) return undefined
  const asked = parse(args)
  const text = ok && result[0]?.type === 'text' ? result[0].text : ''
  const names =
    tool === 'skill_load'
      ? (loadedNames(text) ?? routedNames(text) ?? requestedNames(asked))
      : [asked.name]
  return {
    kind,
    skills: kind === 'search' ? [] : names.filter(isName),
    ok: ok && !isRouterFailure(tool, text),
    invoker: 'model',
  }
}

/**
 * Anything else is free text from the model, which stays on the host.
 * @param {unknown} name
 * @returns {name is string}
 */
const isName = (name) =>
  typeof name === 'string' && name.length <= LONGEST_NAME && isSkillName(name)

/**
 * A direct call's arguments are the model's raw string.
 * @param {unknown} args
 * @returns {{name?: unknown, names?: unknown}}
 */
function parse(args) {
  try {
    return (typeof args === 'string' ? JSON.parse(args) : args) ?? {}
  } catch {
    return {}
  }
}
