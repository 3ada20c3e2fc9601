// Delegates to an agent, plays its worker, and shows what the worker loaded.

import createClient, { type Client } from 'openapi-fetch'
import type { components, paths } from './skillhold.js'

type Schemas = components['schemas']

const baseUrl = process.env.SKILLHOLD_URL ?? 'http://127.0.0.1:7420'
const workspace = process.env.SKILLHOLD_WORKSPACE ?? 'default'

/** The reply's body. A refusal is thrown with all of its causes. */
function accepted<T>(reply: { data?: T; error?: Schemas['Problem']; response: Response }): T {
  const { data, error, response } = reply
  if (data !== undefined) return data
  if (!error?.code) throw new Error(`${baseUrl} answered ${String(response.status)}.`)
  const causes = (error.errors ?? []).map((cause) => `  ${cause.code}: ${cause.message}`)
  throw new Error([`${error.code}: ${error.detail}`, ...causes].join('\n'))
}

function connect(token: string): Client<paths> {
  const client = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } })
  client.use({ onError: ({ error }) => new Error(`Cannot reach ${baseUrl}.`, { cause: error }) })
  return client
}

/** The worker's part. Its token reaches this one delegation, until that ends. */
async function work(id: string, token: string): Promise<void> {
  const worker = connect(token)
  const catalog = accepted(
    await worker.GET('/v1/delegations/{id}/catalog', { params: { path: { id } } }),
  )
  console.log('catalog:', catalog.entries.map((entry) => entry.name).join(', '))
  // A real worker shows the catalog to its model, and loads what the model asks for.
  for (const { name } of catalog.entries.slice(0, 1)) {
    const params = { path: { id, name } }
    const skill = accepted(await worker.POST('/v1/delegations/{id}/skills/{name}/load', { params }))
    console.log('revision:', skill.revision)
  }
}

async function orchestrate(client: Client<paths>, agent: string): Promise<void> {
  const run = `example-${crypto.randomUUID()}`
  const plan = accepted(
    await client.POST('/v1/workspaces/{workspace}/preflight', {
      params: { path: { workspace } },
      body: { run, assignments: [{ agent, objective: 'Review the change.' }] },
    }),
  )

  // If the reply is lost, the same request with the same key gives the same delegation.
  const [job] = accepted(
    await client.POST('/v1/workspaces/{workspace}/delegations', {
      params: { path: { workspace }, header: { 'Idempotency-Key': run } },
      body: { planId: plan.planId },
    }),
  ).delegations
  if (!job?.token) throw new Error('The delegation has already ended.')
  // `job.token` and `job.url` are secrets, so never print the whole of `job`.
  console.log('delegation:', job.id)

  const params = { path: { id: job.id } }
  const report = async (status: Schemas['Status']) =>
    accepted(await client.PUT('/v1/delegations/{id}/status', { params, body: { status } }))

  await report('active')
  try {
    await work(job.id, job.token)
  } catch (error) {
    await report('failed')
    throw error
  }
  await report('completed')

  const activity = accepted(await client.GET('/v1/delegations/{id}/activity', { params }))
  console.log('loaded:', activity.loadedSkillNames.join(', '))
  console.log('unused:', activity.unusedSkillNames.join(', '))
}

try {
  const token = process.env.SKILLHOLD_TOKEN?.trim() ?? ''
  // `fetch` would quote a malformed token in its error.
  if (!/^[ -~]+$/.test(token)) {
    throw new Error('Set SKILLHOLD_TOKEN to a token with the role `orchestrator`.')
  }
  await orchestrate(connect(token), process.argv[2] ?? 'starter')
} catch (error) {
  console.error(error instanceof Error ? error.message : error)
  process.exitCode = 1
}
