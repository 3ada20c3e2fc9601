import { URL } from 'node:url'

const DEFAULTS = {
  url: 'http://127.0.0.1:7420',
  token: '',
  workspace: '',
  workerToken: '',
  delegationId: '',
  pureOrchestrator: false,
  allowUserInvocation: false,
  mcpServers: /** @type {string[]} */ ([]),
  failOn: /** @type {string[]} */ ([]),
  timeoutMs: 30_000,
  allowDshVersion: '',
}
const VARIABLES = {
  url: 'SKILLHOLD_URL',
  token: 'SKILLHOLD_TOKEN',
  workspace: 'SKILLHOLD_WORKSPACE',
  workerToken: 'SKILLHOLD_WORKER_TOKEN',
  delegationId: 'SKILLHOLD_DELEGATION_ID',
}

/** @typedef {typeof DEFAULTS} Settings */
/** @typedef {Partial<Settings>} Config */

/**
 * No refusal quotes a value, since a token may have been put in the wrong place.
 * @param {Config | null} config
 * @param {Record<string, string | undefined>} env
 * @returns {Settings}
 */
export function readSettings(config, env) {
  const inherited = Object.entries(VARIABLES).map(([key, variable]) => [
    key,
    env[variable] || undefined,
  ])
  /** @type {Record<string, unknown>} */
  const merged = { ...DEFAULTS }
  for (const [key = '', value] of [...inherited, ...Object.entries(config ?? {})]) {
    if (!Object.hasOwn(DEFAULTS, key))
      refuse(`"${key}" is not a setting. They are ${Object.keys(DEFAULTS).join(', ')}.`)
    if (value === undefined || value === null) continue
    if (kindOf(value) !== kindOf(merged[key])) refuse(`"${key}" must be a ${kindOf(merged[key])}.`)
    merged[key] = typeof value === 'string' ? value.trim() : value
  }
  const settings = /** @type {Settings} */ (merged)
  if (!isHttpUrl(settings.url)) refuse('"url" must start with http:// or https://.')
  if (!Number.isInteger(settings.timeoutMs) || settings.timeoutMs < 1)
    refuse('"timeoutMs" must be a whole number above 0.')
  if (!settings.token && !settings.workerToken) {
    refuse(`Set ${VARIABLES.token} to delegate, or ${VARIABLES.workerToken} to run as one worker.`)
  }
  return settings
}

/** @param {string} text */
export const isHttpUrl = (text) => /^https?:\/\//i.test(text) && URL.canParse(text)

/** @param {unknown} value */
const kindOf = (value) =>
  Array.isArray(value) && value.every((item) => typeof item === 'string')
    ? 'list of strings'
    : typeof value

/** @param {string} message */
function refuse(message) {
  throw new Error(`Skillhold: ${message}`)
}
