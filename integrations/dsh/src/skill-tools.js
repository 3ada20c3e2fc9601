/** @import { Grant } from './grant.js' */
/** @import { Hit, Loaded, WorkerApi } from './worker-api.js' */
import { Buffer, isUtf8 } from 'node:buffer'
import { renderSkillContent } from '@deepseek-ai/dsh-skill'
import { defineTool } from '@deepseek-ai/dsh-tools'
import { loadedLine, requestedNames } from './load-call.js'
import { PROVIDER, bodyOf } from './provider.js'
import { TEXT_OUTPUT } from './text-output.js'

/** In characters, as for a body in a batch, so that one file cannot flood the context. */
const LONGEST_FILE = 120_000
const READ_ONLY = { output: TEXT_OUTPUT, isConcurrencySafe: () => true }

/**
 * Schemas cost tokens on every step, so a worker gets only those it can use.
 * @param {Grant} grant
 */
export function skillTools({ api, manifest, searchable }) {
  if (searchable.length) return [searchTool(api, searchable.length), loadTool(api), refTool(api)]
  // A catalog skill's other files are not on disk either.
  return manifest.skills.length ? [refTool(api)] : []
}

/** @param {WorkerApi} api @param {number} count */
const searchTool = (api, count) =>
  defineTool({
    ...READ_ONLY,
    name: 'skill_search',
    description:
      'Find skills by keyword, then load them with skill_load. ' +
      `Skills that only a search shows: ${count}.`,
    parameters: {
      query: { type: 'string', required: true },
      limit: { type: 'integer' },
      names_only: { type: 'boolean' },
      explain: { type: 'boolean' },
    },
    async execute({ query, limit, names_only, explain }, { signal }) {
      const { total, strict, hits } = await api.search(
        { q: query, limit, namesOnly: names_only, explain },
        signal,
      )
      if (!hits.length) return 'No skill matches. Try other keywords.'
      return [
        `Showing ${hits.length} of ${total}. Full matches: ${strict}.`,
        ...hits.map(hitLine),
      ].join('\n')
    },
  })

/** @param {Hit} hit */
function hitLine({ name, match, description, score, why }) {
  const summary = description ? `: ${description.replace(/\s+/g, ' ')}` : ''
  return `- \`${name}\` (${match})${summary}${why ? ` ${JSON.stringify({ score, why })}` : ''}`
}

/** @param {WorkerApi} api */
const loadTool = (api) =>
  defineTool({
    ...READ_ONLY,
    name: 'skill_load',
    description: 'Load the instructions of one skill (name), or of up to eight (names).',
    parameters: {
      name: { type: 'string' },
      names: { oneOf: [{ type: 'array', items: { type: 'string' } }, { type: 'string' }] },
    },
    async execute(args, { signal }) {
      const names = requestedNames(args)
      if (!names.length) throw new Error('Give name or names.')
      // Alone, a body is never cut.
      const { skills, failed } =
        names.length === 1
          ? { skills: [await api.load(names[0], 'model', signal)], failed: [] }
          : await api.loadMany(names, signal)
      const refusals = failed.map(
        ({ name, code, message }) => `Not loaded: ${name} (${code}). ${message}`,
      )
      if (!skills.length) throw new Error(refusals.join('\n'))
      return [loadedLine(skills.map(({ name }) => name)), ...refusals, ...skills.map(render)].join(
        '\n\n',
      )
    },
  })

/** @param {Loaded} skill */
function render(skill) {
  const cut = skill.truncated
    ? `\nThat is only the start of ${skill.length} characters. Load it alone to get them all.`
    : ''
  return renderSkillContent({ name: skill.name, provider: PROVIDER, ...bodyOf(skill) }) + cut
}

/** @param {WorkerApi} api */
const refTool = (api) =>
  defineTool({
    ...READ_ONLY,
    name: 'skill_ref',
    description: "Read one of a skill's files (path), or list them (list).",
    parameters: {
      name: { type: 'string', required: true },
      path: { type: 'string' },
      list: { type: 'boolean' },
    },
    async execute({ name, path, list }, { signal }) {
      if (list || !path) {
        const { files } = await api.files(name, signal)
        return files.map((file) => `${file.path} (${file.size} bytes)`).join('\n')
      }
      const bytes = await api.file(name, path.replace(/^\.\//, ''), signal)
      if (!isUtf8(bytes) || bytes.includes(0))
        throw new Error(`That file is not text. It has ${bytes.length} bytes.`)
      const text = Buffer.from(bytes).toString()
      if (text.length <= LONGEST_FILE) return text
      const start = text.slice(0, LONGEST_FILE).toWellFormed()
      return `${start}\n\n[Cut at ${LONGEST_FILE} of ${text.length} characters.]`
    },
  })
