// A real OpenID Connect provider on loopback, for tests alone: it asks for no password.
// Import `startProvider`, or run it until it is ended:
//
//   node tests/console/provider.mjs --port P --public-url URL --secret-file F
//       [--confirm-as EMAIL] [--audience URI] [--token-life SECONDS]
//
// URL is Skillhold's. F holds the console's client secret, and is made if it is missing. The first
// line printed ends with the issuer. With no browser at hand, --confirm-as approves every device
// code as that person, and this changes who that is:
//
//   curl --data email=ben@example.com ISSUER/confirm-as
import { generateKeyPairSync, randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import process from 'node:process'
import { text as readText } from 'node:stream/consumers'
import { URLSearchParams } from 'node:url'
import { parseArgs } from 'node:util'
import Provider, { errors } from 'oidc-provider'

export const AUDIENCE = 'https://skills.example.com'
export const CONSOLE_CLIENT = 'skillhold-console'
export const CLI_CLIENT = 'skillhold-cli'

const PEOPLE = [
  { sub: '00u7f3k9qa', email: 'ada@example.com', groups: ['platform'] },
  { sub: '00u2m8x4zd', email: 'ben@example.com', groups: ['payments'] },
  { sub: '00u5t1w6hc', email: 'cy@example.com', groups: [] },
].map((person) => ({ ...person, email_verified: true }))
const HOUR = 60 * 60

const personWith = (claim, value) => PEOPLE.find((person) => person[claim] === value)
const readForm = async (context) => new URLSearchParams(await readText(context.req))

/** The provider's own pages would fetch a font from another host. */
function show(context, title, content = '') {
  context.type = 'html'
  context.body = `<!doctype html><title>${title}</title><link rel="icon" href="data:,">
    <h1>${title}</h1>${content}`
}

const devicePages = {
  userCodeInputSource: (context, form, _, error) =>
    show(
      context,
      error ? 'The device is not signed in' : 'Enter the code',
      `${form}<button form="op.deviceInputForm">Continue</button>`,
    ),
  userCodeConfirmSource: (context, form, _client, _device, code) =>
    show(
      context,
      'Is this your code?',
      `<code>${code}</code>${form}<button form="op.deviceConfirmForm">Confirm</button>
      <button form="op.deviceConfirmForm" name="abort" value="yes">Deny</button>`,
    ),
  successSource: (context) => show(context, 'The device is signed in'),
}

function configuration({ publicUrl, secret, audience, tokenLife }) {
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 })
  const lasting = ['DeviceCode', 'Grant', 'Interaction', 'RefreshToken', 'Session']
  return {
    clients: [
      {
        client_id: CONSOLE_CLIENT,
        client_secret: secret,
        redirect_uris: [`${publicUrl.replace(/\/$/, '')}/console/login/callback`],
      },
      {
        client_id: CLI_CLIENT,
        application_type: 'native',
        token_endpoint_auth_method: 'none',
        grant_types: ['urn:ietf:params:oauth:grant-type:device_code', 'refresh_token'],
        response_types: [],
      },
    ],
    jwks: { keys: [privateKey.export({ format: 'jwk' })] },
    cookies: { keys: [randomUUID()] },
    claims: { email: ['email', 'email_verified'], groups: ['groups'] },
    pkce: { required: () => true },
    rotateRefreshToken: true,
    ttl: {
      ...Object.fromEntries(lasting.map((kind) => [kind, HOUR])),
      AccessToken: tokenLife,
      IdToken: tokenLife,
    },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => personWith('sub', sub) }),
    extraTokenClaims(_, token) {
      const { email, groups } = personWith('sub', token.accountId)
      return { email, groups }
    },
    renderError: (context, { error }) => show(context, `The provider refuses: ${error}`),
    features: {
      devInteractions: { enabled: false },
      rpInitiatedLogout: { enabled: false },
      deviceFlow: { enabled: true, ...devicePages },
      revocation: {
        enabled: true,
        allowedPolicy: (_, client, token) => token.clientId === client.clientId,
      },
      resourceIndicators: {
        getResourceServerInfo(_, resource) {
          if (resource !== audience) throw new errors.InvalidTarget()
          return { scope: '', accessTokenFormat: 'jwt' }
        },
      },
    },
  }
}

/** Consents to all that a client has asked for. Returns the grant's id. */
function consent(provider, accountId, { client_id: clientId, scope }) {
  const grant = new provider.Grant({ accountId, clientId })
  grant.addOIDCScope(scope)
  return grant.save()
}

async function interact(provider, context) {
  const { req, res } = context
  const { prompt, params, session } = await provider.interactionDetails(req, res)
  const finish = async (result) => {
    context.status = 303
    context.redirect(await provider.interactionResult(req, res, result))
  }
  if (prompt.name === 'consent') {
    return finish({ consent: { grantId: await consent(provider, session.accountId, params) } })
  }
  const form = await readForm(context)
  const person = personWith('email', form.get('email'))
  if (form.has('cancel')) return finish({ error: 'access_denied' })
  if (person) return finish({ login: { accountId: person.sub } })
  show(
    context,
    'Who are you?',
    `<form method="post"><label>Email <input name="email"></label>
    <button>Continue</button> <button name="cancel">Cancel</button></form>`,
  )
}

/** Leaves a device code as the pages would, had this person confirmed it. */
async function confirm(provider, deviceCode, { sub }) {
  const code = await provider.DeviceCode.find(deviceCode)
  const { scope, resource } = code.params
  const grantId = await consent(provider, sub, code.params)
  await Object.assign(code, { accountId: sub, grantId, scope, resource }).save()
}

function known(email) {
  const person = personWith('email', email)
  if (!person) throw new Error(`nobody here has the address ${email}`)
  return person
}

/**
 * It listens at once, but answers only after `serve`: Skillhold must know the issuer to start, and
 * the provider must know the address that Skillhold then has. `host` is the issuer's name for
 * 127.0.0.1.
 */
export async function startProvider({ host = '127.0.0.1', port = 0, secret = randomUUID() } = {}) {
  const server = createServer()
  await once(server.listen(port, '127.0.0.1'), 'listening')
  const address = server.address()
  const issuer = `http://${host}:${address.port}`

  return {
    issuer,
    secret,

    /** Returns the `Provider`, whose events tell what it grants. `tokenLife` is in seconds. */
    serve({ publicUrl, audience = AUDIENCE, tokenLife = 300, confirmAs }) {
      const settings = configuration({ publicUrl, secret, audience, tokenLife })
      const provider = new Provider(issuer, settings)
      let confirmer = confirmAs && known(confirmAs)
      provider.use(async (context, next) => {
        if (context.path.startsWith('/interaction/')) return interact(provider, context)
        if (context.path === '/confirm-as' && context.method === 'POST') {
          confirmer = known((await readForm(context)).get('email'))
          context.status = 204
          return
        }
        await next()
        if (!context.body?.device_code) return
        // A client that is told nothing waits five seconds between polls.
        context.body.interval = 1
        if (confirmer) await confirm(provider, context.body.device_code, confirmer)
      })
      server.on('request', provider.callback())
      return provider
    },

    /** Refuses connections until `resume`, and forgets nothing. */
    async stop() {
      const closed = once(server.close(), 'close')
      server.closeAllConnections()
      await closed
    },

    resume: () => once(server.listen(address.port, address.address), 'listening'),
  }
}

async function main() {
  const names = ['port', 'public-url', 'secret-file', 'confirm-as', 'audience', 'token-life']
  const options = Object.fromEntries(names.map((name) => [name, { type: 'string' }]))
  const { values } = parseArgs({ options })
  const { 'public-url': publicUrl, 'secret-file': file, 'token-life': life } = values
  if (!publicUrl || !file) throw new Error('give --public-url and --secret-file')
  if (!existsSync(file)) writeFileSync(file, `${randomUUID()}\n`, { mode: 0o600 })
  const secret = readFileSync(file, 'utf8').trim()
  const { issuer, serve } = await startProvider({ port: Number(values.port ?? 0), secret })
  const tokenLife = life && Number(life)
  serve({ publicUrl, audience: values.audience, tokenLife, confirmAs: values['confirm-as'] })
  process.stdout.write(`The issuer is ${issuer}\n`)
}

if (process.argv[1] === import.meta.filename) await main()
