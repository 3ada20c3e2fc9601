/** @import { Context } from '@deepseek-ai/cordis' */
/** @import { Agent } from '@deepseek-ai/dsh-agent' */
/** @import { SkillCandidate, SkillLookupOptions, SkillProvider } from '@deepseek-ai/dsh-skill' */
/** @import { Grant } from './grant.js' */
/** @import { FrozenSkill, Loaded } from './worker-api.js' */
import { scopeChainOf } from '@deepseek-ai/dsh-scope'

export const PROVIDER = 'skillhold'
const HIDDEN = { modelInvocable: false, userInvocable: false }

/**
 * Serves a grant in one agent's own layer, and covers every other skill with one that nobody may
 * invoke.
 * @implements {SkillProvider}
 */
export class FrozenProvider {
  name = PROVIDER
  #skills
  #agent
  #grant
  #toolsRunning = 0
  /** Only grows, so that a host provider that fails once uncovers nothing. @type {Set<string>} */
  #hostNames = new Set()

  /** @param {Context} ctx @param {Agent} agent @param {() => Grant | undefined} grant */
  constructor(ctx, agent, grant) {
    this.#skills = ctx.skills
    this.#agent = agent
    this.#grant = grant
    agent.ctx.on('tools/execute', async (_call, next) => {
      this.#toolsRunning += 1
      try {
        return await next()
      } finally {
        this.#toolsRunning -= 1
      }
    })
  }

  /**
   * Never throws: DSH would skip this provider, and serve the host's skills.
   * @param {SkillLookupOptions} options
   */
  async list({ cwd, signal }) {
    // The parent scope, because the global view misses a preset's skills.
    const host = await this.#skills
      .snapshot({ cwd, signal, scope: scopeChainOf(this.#agent)[1] })
      .catch(() => undefined)
    for (const { name } of host?.skills ?? []) this.#hostNames.add(name)
    const grant = this.#grant()
    /** @type {Map<string, FrozenSkill>} */
    const skills = new Map()
    for (const name of this.#hostNames)
      skills.set(name, { name, description: 'Not granted.', invocation: HIDDEN })
    for (const skill of grant?.skills ?? []) skills.set(skill.name, skill)
    const candidates = [...skills.values()].map((skill) => ({
      ...skill,
      source: PROVIDER,
      provider: PROVIDER,
      rank: 0,
      locator: null,
    }))
    return { candidates, complete: Boolean(grant && host?.complete) }
  }

  /** @param {SkillCandidate} candidate @param {SkillLookupOptions} options */
  async get({ name, description, invocation }, { signal }) {
    // For a `/name` in a prompt, DSH fetches first and reads the flag later.
    // That must not count as a load.
    const invoker = this.#toolsRunning ? 'model' : 'user'
    const grant = this.#grant()
    if (!grant || !invocation[`${invoker}Invocable`]) return undefined
    const loaded = await grant.api.load(name, invoker, signal)
    return {
      name,
      description,
      invocation,
      source: PROVIDER,
      provider: PROVIDER,
      ...bodyOf(loaded),
    }
  }
}

/** The model sees `resourceBase`, so it holds no URL. @param {Loaded} loaded */
export function bodyOf({ content, files, fileCount }) {
  const listed = files.map((path) => JSON.stringify(path)).join(', ')
  const more = fileCount > files.length ? `, and ${fileCount - files.length} more` : ''
  const description = fileCount
    ? `not on disk; read them with skill_ref. ${listed}${more}.`
    : 'none.'
  return { content, resourceBase: { kind: /** @type {const} */ ('opaque'), description } }
}
