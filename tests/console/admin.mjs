// What each test file starts from: a workspace `team` below the root, and an admin, signed in.
// With SCREENSHOTS=DIR, `capture` saves pages there.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import process from 'node:process'
import { after, afterEach } from 'node:test'
import { ADMIN, skillMd, start } from './scene.mjs'

export const MARKUP = '<img src=x onerror=alert(1)><script>alert(2)</script>'
/** Where the pages of `team` start, and its routes. */
export const TEAM = '/console/workspaces/team'
export const TEAM_API = '/v1/workspaces/team'

export const scene = await start()
export const { api } = scene
after(() => scene.stop())
afterEach(() => assert.deepEqual(scene.takeFaults(), []))

await api('PUT', TEAM_API, { parent: 'default' })
export const page = await scene.signIn(ADMIN)

export const press = (name, on = page) => on.getByRole('button', { name, exact: true }).click()
export const follow = (name, on = page) => on.getByRole('link', { name, exact: true }).click()
export const see = (text, on = page) =>
  on.getByText(text).filter({ visible: true }).first().waitFor()
export const textOf = (selector, on = page) => on.locator(selector).innerText()
export const section = (heading, on = page) =>
  on.locator('section', { has: on.getByRole('heading', { name: heading }) })

/** Chromium logs the status of each refused request. This takes those from the faults. */
export const refusals = () =>
  scene.takeFaults().map((fault) => Number(fault.match(/status of (\d+)/)?.[1]) || fault)

export const grant = (...ids) => ({ skills: ids.map((id) => ({ type: 'skill', id })) })

/** The files of a skill for each name, whose text is the value. */
export function skillFiles(bodies) {
  const each = ([name, body]) => [`${name}/SKILL.md`, skillMd(name, `About ${name}.`, body)]
  return Object.fromEntries(Object.entries(bodies).map(each))
}

/** An archive of the same. */
export const skills = (bodies, otherFiles = {}) =>
  scene.archive({ ...skillFiles(bodies), ...otherFiles })

/** A SARIF log. Each result is a level, a path, a line and a message. */
export function sarif(...findings) {
  const results = findings.map(([level, uri, startLine, text]) => ({
    ruleId: 'unsafe-step',
    level,
    message: { text },
    locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine } } }],
  }))
  return { version: '2.1.0', runs: [{ tool: { driver: { name: 'scanner' } }, results }] }
}

/** Returns the route of a new delegation. */
export async function delegate(agent, workspace = '/v1/workspaces/default') {
  const { delegations } = await api('POST', `${workspace}/delegations`, {
    assignments: [{ agent }],
  })
  return { id: delegations[0].id, worker: `/w/${delegations[0].token}` }
}

export const upload = (buffer, on = page) =>
  on
    .getByLabel('Drop a zip')
    .setInputFiles({ name: 'a.tar', mimeType: 'application/x-tar', buffer })

export async function capture(name, on = page) {
  const folder = process.env.SCREENSHOTS
  if (folder) await on.screenshot({ path: join(folder, `${name}.png`) })
}
