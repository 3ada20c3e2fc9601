// Lets OpenCode load the granted skills, and reports those that it does, for `skillhold exec`.
import { randomUUID } from 'node:crypto'
import { realpath } from 'node:fs/promises'
import path from 'node:path'
import process from 'node:process'
import { setTimeout as sleep } from 'node:timers/promises'

const ATTEMPTS = 5

/**
 * Throws if the event cannot be recorded, and the model then does not get the skill.
 * @param {{kind: string, skills?: string[], invoker?: string}} event
 */
async function report(event) {
  const { SKILLHOLD_URL: url, SKILLHOLD_DELEGATION: id, SKILLHOLD_TOKEN: token } = process.env
  const body = JSON.stringify({ events: [{ id: randomUUID(), ok: true, ...event }] })
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const reply = await fetch(`${url}/v1/delegations/${id}/activity/events`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body,
      signal: AbortSignal.timeout(10_000),
    }).catch(() => null)
    if (reply?.ok) return
    if (reply && reply.status !== 429 && reply.status < 500) break
    await sleep(500 * attempt)
  }
  throw new Error('Skillhold cannot record the use of this skill.')
}

/** @typedef {Record<string, string | Record<string, string>>} Permissions */

/**
 * Adds rules for one permission. The last rule that fits counts, so these go after all others.
 * @param {Permissions | undefined} permissions
 * @param {string} name
 * @param {Array<[pattern: string, action: string]>} rules
 * @returns {Permissions}
 */
function withRules(permissions, name, rules) {
  const { [name]: given = {}, ...others } = permissions ?? {}
  const theirs = Object.entries(typeof given === 'string' ? { '*': given } : given)
  const kept = theirs.filter(([pattern]) => rules.every(([ours]) => ours !== pattern))
  return { ...others, [name]: Object.fromEntries([...kept, ...rules]) }
}

/**
 * @param {{directory: string}} project
 * @param {{
 *   skills: string, links: string, installed: string[], allowHostSkills: boolean, unset: string[]
 * }} options
 */
export async function Skillhold({ directory }, options) {
  const { skills, links, installed, allowHostSkills, unset } = options
  for (const name of unset) delete process.env[name]

  /** The segments of a path below the worker's skills, or null if it is elsewhere. */
  const inSkills = async (/** @type {string} */ place) => {
    const real = await realpath(path.resolve(directory, place)).catch(() => '')
    return real.startsWith(skills + path.sep) ? real.slice(skills.length + 1).split(path.sep) : null
  }

  // From here on, a skill with no report is unused. If this is lost, the record says that it
  // may lack loads, which is no reason to report none.
  await report({ kind: 'export' }).catch(() => {})

  /** @type {(patterns: string[], action: string) => Array<[string, string]>} */
  const rules = (patterns, action) => patterns.map((pattern) => [pattern, action])
  // An object puts a key of digits first, where the denial would follow it. To OpenCode, a space
  // and a star after it mean "with or without arguments".
  const granted = installed.map((name) => (/^\d+$/.test(name) ? `${name} *` : name))
  const skillRules = [...rules(allowHostSkills ? [] : ['*'], 'deny'), ...rules(granted, 'allow')]
  const folderRules = rules([`${skills}/*`, `${links}/*`], 'allow')

  return {
    /** @param {{permission?: Permissions, agent?: Record<string, any>}} config */
    config: async (config) => {
      // A subagent keeps the permissions that its author gave it.
      const agents = Object.values(config.agent ?? {}).filter(({ mode }) => mode !== 'subagent')
      for (const holder of [config, ...agents]) {
        holder.permission = withRules(holder.permission, 'skill', skillRules)
      }
      config.permission = withRules(config.permission, 'external_directory', folderRules)
    },
    /** @type {(call: {tool: string, args: any}, result: {metadata: any}) => Promise<void>} */
    'tool.execute.after': async ({ tool, args }, { metadata }) => {
      if (tool === 'skill') {
        // A skill of the host's may have taken a granted one's name.
        const isShadow = installed.includes(args.name) && !(await inSkills(metadata.dir))
        await report({ kind: 'load', skills: [isShadow ? `host:${args.name}` : args.name] })
      } else if (tool === 'read') {
        const [name, ...file] = (await inSkills(args.filePath)) ?? []
        const kind = file.join('/') === 'SKILL.md' ? 'load' : 'read'
        if (file.length) await report({ kind, skills: [name] })
      }
    },
    /** @type {(call: {command: string}) => Promise<void>} */
    'command.execute.before': async ({ command }) => {
      if (installed.includes(command)) {
        await report({ kind: 'load', skills: [command], invoker: 'user' })
      }
    },
  }
}
