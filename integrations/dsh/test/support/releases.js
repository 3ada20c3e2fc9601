// Newer releases of DSH are stand-ins: the real 0.1.0-rc.8, which shows the plugin their version
// and their shapes, and hides what they removed. The shapes are from deepseek-ai/deepseek-harness,
// at the commits that the README names. Paths are under its `packages`.
import assert from 'node:assert/strict'
import { cp, mkdir, mkdtemp, symlink, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'

export const INSTALLED = '0.1.0-rc.8'
const ROOT = join(import.meta.dirname, '../..')
const SHAPES = {
  [INSTALLED]: [],
  '0.1.7-rc.2': [showFormat4],
  '0.2.1-alpha.1': [showFormat4, startByActivation, trackDirectories],
}
export const RELEASES = Object.keys(SHAPES)

// Any other version has the newest shapes.
export function reshape(ctx, version) {
  for (const change of SHAPES[version] ?? Object.values(SHAPES).at(-1)) change(ctx)
}

// Imports a copy of the plugin that finds this version of DSH beside it, and only these packages.
export async function install(folder, version, packages = ['dsh-scope', 'dsh-skill', 'dsh-tools']) {
  if (version === INSTALLED) return import('../../src/index.js')
  const copy = await mkdtemp(join(folder, 'plugin-copy-'))
  for (const path of ['src', 'package.json'])
    await cp(join(ROOT, path), join(copy, path), { recursive: true })
  const modules = 'node_modules/@deepseek-ai'
  await mkdir(join(copy, modules, 'dsh-session'), { recursive: true })
  if (version)
    await writeFile(join(copy, modules, 'dsh-session/package.json'), JSON.stringify({ version }))
  for (const name of packages) await symlink(join(ROOT, modules, name), join(copy, modules, name))
  return import(pathToFileURL(join(copy, 'src/index.js')))
}

// The installed packages still need what was removed, so it is gone only for a copy of the plugin.
function remove(object, key) {
  const prototype = Object.getPrototypeOf(object)
  Object.defineProperty(object, key, {
    get() {
      const [, ...frames] = new Error().stack.split('\n')
      const caller = frames.slice(1).find((frame) => /file:/.test(frame) && !/cordis/.test(frame))
      return caller?.includes('plugin-copy-') ? undefined : Reflect.get(prototype, key, object)
    },
  })
}

// core/session/src/index.ts
function showFormat4(ctx) {
  ctx.on('session/created', (session) => {
    session.snapshotEvents = () => Object.freeze(session.events.map(inFormat4))
    remove(session, 'events')
  })
}

// core/tools/src/types.ts and llm/llm/src/message.ts
function inFormat4(event) {
  if (event.type !== 'tool/result')
    return { ...event, type: event.type.replace('tool/code-dispatch', 'tool/ptc-dispatch') }
  const { id, source, content: blocks } = event.data.message
  const [{ toolCallId, content, isError }] = blocks
  const message = { id, role: 'tool', source, toolCallId, content, isError }
  return { ...event, data: { ...event.data, message } }
}

// subagent/subagent/src/types.ts
function startByActivation(ctx) {
  const { subagents } = ctx
  subagents.startActivation = async ({ delivery, ...spec }) => {
    // With `caller`, the parent would never get the closing message.
    assert.equal(delivery, 'parent')
    return subagents.startContinuable(spec)
  }
  remove(subagents, 'startContinuable')
}

// session/working-directory/src/index.ts
function trackDirectories(ctx) {
  const moved = new WeakMap()
  ctx.provide('workingDirectory', {
    get: (session) => moved.get(session) ?? session.header.cwd ?? ROOT,
    set: async (agent, path) => moved.set(agent.session, path).get(agent.session),
  })
}
