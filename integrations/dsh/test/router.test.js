// The answers here have the form of those of dsh-skill-router.
import assert from 'node:assert/strict'
import { defineTool } from '@deepseek-ai/dsh-tools'
import { TEXT_OUTPUT } from '../src/text-output.js'
import { setUp, testEach as test } from './support/world.js'

const block = (name, body = 'ROUTED') =>
  `<skill_content name="${name}" source="library">\n${body}\n</skill_content>`
const refusal = (name) => `Could not load skill "${name}": no skill named "${name}"`

// A worker without skills has no tools of the plugin's, so it reaches the host's.
async function callRouter(t, name, calls) {
  const world = await setUp(t)
  const host = await world.boot()
  const answers = calls.map(([, answer]) => answer)
  const execute = async () => answers.shift()
  host.ctx.tools.register(
    defineTool({ name, description: 'Routes.', parameters: {}, output: TEXT_OUTPUT, execute }),
  )
  const { child } = await host.delegate(
    { agent: 'bare' },
    calls.map(([args]) => [name, args]),
  )
  const { outsideGrant } = await world.record(child.id, '/activity')
  return { outsideGrant, timeline: await world.timeline(child.id, 'reported') }
}

test("a router's skill_ref that fails in words is a failure", async (t) => {
  const { outsideGrant, timeline } = await callRouter(t, 'skill_ref', [
    [{ name: 'absent', path: 'SKILL.md' }, 'skill_ref failed for "absent": no such skill'],
    [{ name: 'leaked', path: 'a.md' }, '# leaked :: a.md\n\nskill_ref failed for "x": an example'],
  ])
  assert.deepEqual(timeline, [
    ['read', 'absent', false],
    ['read', 'leaked', true],
  ])
  assert.equal(outsideGrant.includes('absent'), false)
})

test("a router's skill_load loaded the skills in its tags, and no others", async (t) => {
  const { outsideGrant, timeline } = await callRouter(t, 'skill_load', [
    [{ name: 'absent; one;two' }, [refusal('absent'), block('one'), block('two')].join('\n')],
    [{ name: 'library/Three/SKILL.md' }, block('three', `For example:\n${block('quoted')}`)],
    [{ names: 'absent; missing' }, 'No skill was loaded.'],
    [{ names: 'four, absent' }, block('four').slice(0, -5)],
  ])
  assert.deepEqual(timeline, [
    ['load', 'one', true],
    ['load', 'two', true],
    ['load', 'three', true],
    ['load', 'absent', false],
    ['load', 'missing', false],
    ['load', 'four', true],
  ])
  assert.deepEqual(outsideGrant.toSorted(), ['four', 'one', 'three', 'two'])
})
