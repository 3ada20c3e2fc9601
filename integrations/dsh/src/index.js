// Newer releases of DSH carry on without a plugin that fails to import, lacks a service or throws,
// and a worker then has its host's skills. There the plugin always loads, and stops turns itself.

/** @import { Context } from '@deepseek-ai/cordis' */
/** @import { Config } from './settings.js' */
import { env } from 'node:process'
import { Gate } from './gate.js'
import { DSH_STOPS_ON_FAILURE, checkRelease } from './releases.js'
import { readSettings } from './settings.js'

const SERVICES = ['agents', 'skills', 'systemPrompt', 'tools']
const NEEDS_SERVICES = `Skillhold: this profile must have the services ${SERVICES.join(', ')}.`

// Only this imports DSH's packages, and any release may have lost an export.
const host = await import('./host.js').catch((error) => /** @type {Error} */ (error))

export const name = 'skillhold'
export const inject = DSH_STOPS_ON_FAILURE ? SERVICES : []

/** @param {Context} ctx @param {Config} [config] */
export async function apply(ctx, config = {}) {
  if (DSH_STOPS_ON_FAILURE) return prepare(config)(ctx)

  const gate = new Gate(ctx)
  gate.shut(NEEDS_SERVICES)
  try {
    const equip = prepare(config)
    await ctx.inject(SERVICES, (inner) => {
      equip(inner)
      gate.open()
      inner.effect(() => () => gate.shut(NEEDS_SERVICES))
    })
  } catch (error) {
    const reason = `${/** @type {Error} */ (error).message} No agent runs until this is put right.`
    gate.shut(reason)
    ctx.logger.warn(reason)
  }
}

/** Throws if the plugin cannot work here. @param {Config} config */
function prepare(config) {
  const settings = readSettings(config, env)
  checkRelease(settings.allowDshVersion)
  if (host instanceof Error)
    throw new Error(`Skillhold: the plugin does not fit this DSH. ${host.message}.`)
  return (/** @type {Context} */ ctx) => host.equipHost(ctx, settings)
}
