/** @import { Context } from '@deepseek-ai/cordis' */
/** @import {} from '@deepseek-ai/dsh-agent' */
/** @import {} from '@deepseek-ai/dsh-llm' */

// Each comes before a model is asked, and one is enough. A later release may drop the others.
const HOOKS = /** @type {const} */ (['agent/pre-step', 'agent/request', 'llm/stream'])

/**
 * While it is shut, every turn on the host fails before the model is asked. It does not tell
 * workers from other agents, as that takes sound settings and a known release.
 */
export class Gate {
  /** @type {string | undefined} */
  #reason

  /** @param {Context} ctx */
  constructor(ctx) {
    /** @param {unknown} _payload @param {() => any} next */
    const pass = (_payload, next) => {
      if (this.#reason !== undefined) throw new Error(this.#reason)
      return next()
    }
    for (const hook of HOOKS) ctx.on(hook, pass, { global: true, prepend: true })
  }

  /** @param {string} reason */
  shut(reason) {
    this.#reason = reason
  }

  open() {
    this.#reason = undefined
  }
}
