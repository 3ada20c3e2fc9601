import { setTimeout as sleep } from 'node:timers/promises'
import { URLSearchParams } from 'node:url'

const { AbortSignal, TextDecoder, fetch } = globalThis
const RETRY_DELAYS_MS = [200, 800]
const TRANSIENT = new Set([0, 429, 502, 503, 504])
const TOKENS = /shw?_[\w-]{16,}/g

/**
 * @typedef {object} Options
 * @property {Record<string, string | number | boolean | undefined>} [query]
 * @property {object} [body]
 * @property {boolean} [retry] Only for requests that leave no second record when repeated.
 * @property {AbortSignal} [signal]
 */

/** Its message is safe to log and to show a model. `status` is 0 when there was no reply. */
export class ServiceError extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message)
    this.status = status
  }
}

/**
 * Requests under one base, with one token. Both are private, so that inspecting this shows neither.
 */
export class Http {
  #base
  #token
  #timeoutMs

  /** @param {string} base @param {string} token @param {number} timeoutMs */
  constructor(base, token, timeoutMs) {
    this.#base = base
    this.#token = token
    this.#timeoutMs = timeoutMs
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {Options} [options]
   * @returns {Promise<any>}
   */
  async json(method, path, options) {
    const reply = parse(await this.bytes(method, path, options))
    if (reply) return reply
    throw new ServiceError(200, 'The reply is not from Skillhold. Check the URL in the settings.')
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {Options} [options]
   * @returns {Promise<Uint8Array>}
   */
  async bytes(method, path, options = {}) {
    for (const delay of options.retry ? RETRY_DELAYS_MS : []) {
      try {
        return await this.#send(method, path, options)
      } catch (error) {
        if (!(error instanceof ServiceError && TRANSIENT.has(error.status))) throw error
        await sleep(delay, undefined, { signal: options.signal })
      }
    }
    return this.#send(method, path, options)
  }

  /** @param {string} method @param {string} path @param {Options} options */
  async #send(method, path, { query = {}, body, signal }) {
    if (!/^[\x20-\x7e]+$/.test(this.#token)) {
      throw new ServiceError(
        401,
        'The Skillhold token has a character that no token has. Copy it again.',
      )
    }
    const search = new URLSearchParams()
    for (const [key, value] of Object.entries(query))
      if (value !== undefined) search.set(key, String(value))
    const timeout = AbortSignal.timeout(this.#timeoutMs)
    let response, bytes
    try {
      response = await fetch(`${this.#base}${path}${search.size ? `?${search}` : ''}`, {
        method,
        headers: {
          authorization: `Bearer ${this.#token}`,
          ...(body && { 'content-type': 'application/json' }),
        },
        body:
          body &&
          JSON.stringify(body, (_, value) =>
            typeof value === 'string' ? value.toWellFormed() : value,
          ),
        redirect: 'manual',
        signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
      })
      bytes = new Uint8Array(await response.arrayBuffer())
    } catch (error) {
      signal?.throwIfAborted()
      // Only the code is kept: fetch's own messages can quote the URL or a header.
      const code = timeout.aborted
        ? 'timed out'
        : (/** @type {any} */ (error).cause?.code ?? 'no reply')
      throw new ServiceError(0, `Skillhold is unreachable (${code}). Try again later.`)
    }
    if (response.ok) return bytes
    // A problem may echo the path, and a mistaken URL can hold a token anywhere.
    throw new ServiceError(
      response.status,
      describe(response.status, parse(bytes)).replace(TOKENS, '<token>'),
    )
  }
}

/** One segment of a path, whatever it holds. @param {string} text */
export function segment(text) {
  // A URL resolves these even when they are escaped, which would reach another route.
  if (['', '.', '..'].includes(text)) throw new Error(`"${text}" is not a name or a file's path.`)
  return encodeURIComponent(text.toWellFormed())
}

/** @param {Uint8Array} bytes */
function parse(bytes) {
  try {
    return JSON.parse(new TextDecoder().decode(bytes))
  } catch {
    return undefined
  }
}

/**
 * @param {number} status
 * @param {{code?: string, detail?: string, errors?: {code: string, message: string}[]}} [problem]
 */
function describe(status, problem) {
  if (!problem?.code) return `Skillhold answered ${status}.`
  const causes = Array.isArray(problem.errors)
    ? problem.errors.map(({ code, message }) => `- ${code}: ${message}`)
    : []
  return [`Skillhold refused (${status} ${problem.code}): ${problem.detail}`, ...causes].join('\n')
}
