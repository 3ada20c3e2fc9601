// Makes the pictures in docs/, from the starter skills and a made-up run.
import { join } from 'node:path'
import { ADMIN, ROOT, start } from './scene.mjs'

const JOBS = [
  [
    'coder',
    'build',
    'Make the importer accept UTF-16 files.',
    ['debugging', 'writing-tests', 'commit-messages'],
    'completed',
  ],
  [
    'coder',
    'build',
    'Find out why the nightly export is slow.',
    ['debugging', 'handoff-notes'],
    'failed',
  ],
  [
    'coder',
    'build',
    'Add a retry to the webhook sender.',
    ['writing-tests', 'commit-messages'],
    'completed',
  ],
  ['reviewer', 'review', 'Review the change to the importer.', ['code-review'], 'completed'],
  ['reviewer', 'review', 'Review the webhook retry.', ['code-review', 'writing-tests'], 'active'],
  ['writer', 'release', 'Write the notes for this release.', [], 'starting'],
]

/** Gives a worker two helpers, and an outcome. */
async function help(parent) {
  const assignments = [
    { skills: ['debugging'], objective: 'Find where the encoding is lost.' },
    { skills: ['writing-tests'], objective: 'Cover both byte orders.' },
  ]
  const { delegations } = await scene.api('POST', `${parent}/children`, { assignments })
  for (const [index, { id }] of delegations.entries()) {
    await scene.api('POST', `/v1/delegations/${id}/skills/${assignments[index].skills[0]}/load`)
    await scene.api('PUT', `/v1/delegations/${id}/status`, { status: 'completed' })
  }
  await scene.api('PUT', `${parent}/outcome`, { success: true, scores: { coverage: 0.94 } })
}

const scene = await start()
for (const [agent, stage, objective, loads, status] of JOBS) {
  await scene.api('PUT', `agents/${agent}`, { extends: 'starter' })
  await scene.api('PUT', `capabilities/stages/${stage}`, {})
  const { delegations } = await scene.api('POST', 'delegations', {
    run: 'release-42',
    assignments: [{ agent, stage, objective }],
  })
  const place = `/v1/delegations/${delegations[0].id}`
  for (const name of loads) await scene.api('POST', `${place}/skills/${name}/load`)
  if (status === 'failed')
    await scene.api('POST', `${place}/activity/events`, {
      events: [{ id: '1', kind: 'load', skills: ['deploy'], ok: true }],
    })
  if (objective.includes('UTF-16')) await help(place)
  await scene.api('PUT', `${place}/status`, { status })
}
await scene.api('PUT', 'agents/coder', {
  description: 'Fixes a failing test, and commits the change.',
  skills: [
    { type: 'skill', id: 'debugging' },
    { type: 'skill', id: 'writing-tests' },
    { type: 'pack', id: 'starter', onDemand: true },
  ],
})
const page = await scene.signIn(ADMIN, { viewport: { width: 1400, height: 960 } })
for (const [name, path] of Object.entries({ run: 'run?name=release-42', agent: 'agents/coder' })) {
  await page.goto(path)
  await page.screenshot({ path: join(ROOT, `docs/console-${name}.png`) })
}
await scene.stop()
