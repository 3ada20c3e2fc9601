/** @import { SkillInvocationPolicy } from '@deepseek-ai/dsh-skill' */
/** @import { Settings } from './settings.js' */
/** @import { SkillEvent } from './skill-events.js' */
import { Buffer } from 'node:buffer'
import { Http, segment } from './http.js'
import { isHttpUrl } from './settings.js'

/** @typedef {{name: string, description: string, invocation: SkillInvocationPolicy}} FrozenSkill */
/** @typedef {{skills: FrozenSkill[], onDemand: FrozenSkill[]}} Manifest */
/** @typedef {{digest: string, entries: {name: string}[], onDemandCount: number}} Catalog */
/** @typedef {{truncated?: boolean, length?: number}} Cut */
/** @typedef {Cut & {name: string, content: string, files: string[], fileCount: number}} Loaded */
/**
 * @typedef {{
 *   name: string, description?: string, match: string, score?: number, why?: object[]
 * }} Hit
 */

/** What one delegation's worker token can ask for. */
export class WorkerApi {
  #http

  /** @param {Http} http */
  constructor(http) {
    this.#http = http
  }

  /** @param {Settings} settings @param {string} id @param {string} token */
  static of({ url, timeoutMs }, id, token) {
    return new WorkerApi(
      new Http(`${url.replace(/\/+$/, '')}/v1/delegations/${segment(id)}`, token, timeoutMs),
    )
  }

  /**
   * `workerToken` is a token, or the `url` of a dispatch, which ends in one.
   * @param {Settings} settings
   */
  static fromSettings(settings) {
    const { workerToken, delegationId, timeoutMs } = settings
    if (!isHttpUrl(workerToken))
      return WorkerApi.of(settings, delegationId || claimedId(workerToken), workerToken)
    const base = workerToken.replace(/\/+$/, '')
    return new WorkerApi(new Http(base, base.slice(base.lastIndexOf('/') + 1), timeoutMs))
  }

  /** @param {AbortSignal} [signal] @returns {Promise<{hint?: string | null}>} */
  profile(signal) {
    return this.#http.json('GET', '/profile', { retry: true, signal })
  }

  /** @param {AbortSignal} [signal] @returns {Promise<Manifest>} */
  manifest(signal) {
    return this.#http.json('GET', '/manifest', { retry: true, signal })
  }

  /** @param {AbortSignal} [signal] @returns {Promise<Catalog>} */
  catalog(signal) {
    return this.#http.json('GET', '/catalog', { retry: true, signal })
  }

  /**
   * @param {string} name
   * @param {'model' | 'user'} invoker
   * @param {AbortSignal} [signal]
   * @returns {Promise<Loaded>}
   */
  load(name, invoker, signal) {
    return this.#http.json('POST', `/skills/${segment(name)}/load`, { query: { invoker }, signal })
  }

  /**
   * @param {string[]} names @param {AbortSignal} signal
   * @returns {Promise<{skills: Loaded[], failed: {name: string, code: string, message: string}[]}>}
   */
  loadMany(names, signal) {
    return this.#http.json('POST', '/load', { body: { names }, signal })
  }

  /**
   * @param {{q: string, limit?: number, namesOnly?: boolean, explain?: boolean}} query
   * @param {AbortSignal} signal
   * @returns {Promise<{total: number, strict: number, hits: Hit[]}>}
   */
  search(query, signal) {
    return this.#http.json('GET', '/search', { query, signal })
  }

  /**
   * @param {string} name
   * @param {AbortSignal} signal
   * @returns {Promise<{files: {path: string, size: number}[]}>}
   */
  files(name, signal) {
    return this.#http.json('GET', `/skills/${segment(name)}/files`, { signal })
  }

  /** @param {string} name @param {string} path @param {AbortSignal} signal */
  file(name, path, signal) {
    return this.#http.bytes('GET', `/skills/${segment(name)}/files/${segment(path)}`, { signal })
  }

  /** @param {SkillEvent[]} events */
  async report(events) {
    await this.#http.json('POST', '/activity/events', { body: { events }, retry: true })
  }
}

/**
 * A worker token begins with its delegation's id. A mistyped one gives some other id, and the
 * service refuses it.
 * @param {string} token
 */
function claimedId(token) {
  const id = Buffer.alloc(16)
  Buffer.from(token.slice('shw_'.length), 'base64url').copy(id)
  return id.toString('hex').replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
}
