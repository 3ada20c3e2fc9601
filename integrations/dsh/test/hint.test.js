import assert from 'node:assert/strict'
import { PERSONA } from './support/harness.js'
import { SYSTEM_PROMPT, setUp, testEach as test } from './support/world.js'

const objective = 'Calibrate the theodolite'
// With braces, which DSH would read as a variable.
const ABOUT = 'Calibrates a {{brass}} theodolite.'
const HINT = `Skills that may fit this task: \`surveying\` (${ABOUT})`
const SHARES = { candidate: 0.99, control: 0.01 }

async function setUpExperiment(t) {
  const world = await setUp(t)
  await world.publish({
    'surveying/SKILL.md': `---\nname: surveying\ndescription: ${ABOUT}\n---\nLevel it.\n`,
  })
  const skills = [{ type: 'skill', id: 'surveying' }]
  await world.admin('PUT', '/agents/prompted', { skills, systemPrompt: SYSTEM_PROMPT })
  await world.admin('PUT', '/agents/plain', { skills })
  await world.admin('PUT', '/experiments/hints', { candidate: { hint: true } })
  return world
}

// The draw is secret, so `start` makes new runs until one has the arm.
async function inArm(world, arm, start) {
  await world.admin('PATCH', '/experiments/hints', { share: SHARES[arm] })
  for (let tries = 0; tries < 10; tries += 1) {
    const worker = await start()
    const { experiments } = await world.record(worker.sessionId ?? worker.id)
    if (experiments[0]?.arm === arm) return worker
  }
  assert.fail(`No run got the ${arm}.`)
}

async function childIn(world, host, arm, agent) {
  return inArm(world, arm, async () => {
    await host.open()
    return (await host.delegate({ agent, objective })).child
  })
}

test("a candidate's hint follows the system prompt, also after a resume", async (t) => {
  const world = await setUpExperiment(t)
  const host = await world.boot()
  const [control] = (await childIn(world, host, 'control', 'prompted')).requests
  assert.ok(!control.system.includes(HINT))

  const { id } = await childIn(world, host, 'candidate', 'prompted')
  const { requests } = await host.followUp(id, [])
  const hinted = control.system.replace(SYSTEM_PROMPT, `${SYSTEM_PROMPT}\n\n${HINT}`)
  assert.ok(hinted.includes(HINT))
  assert.deepEqual(
    requests.map(({ system }) => system),
    [hinted, hinted],
  )
  assert.ok(host.view(host.root.id).requests.every(({ system }) => !system.includes(HINT)))
})

test("an agent with no system prompt gets the hint, and keeps the host's persona", async (t) => {
  const world = await setUpExperiment(t)
  const host = await world.boot()
  const child = await childIn(world, host, 'candidate', 'plain')
  assert.ok(child.requests[0].system.includes(`${PERSONA}\n\n${HINT}`))
})

test('a host with only a worker token gets the hint, once in each turn', async (t) => {
  const world = await setUpExperiment(t)
  const { token } = await inArm(world, 'candidate', () =>
    world.dispatch('plain', { assignments: [{ agent: 'plain', objective }] }),
  )
  const host = await world.boot({ workerToken: token })
  await host.turn([])
  const { requests } = await host.turn([])
  assert.deepEqual(
    requests.map(({ system }) => system.split(HINT).length - 1),
    [1, 1],
  )
})
