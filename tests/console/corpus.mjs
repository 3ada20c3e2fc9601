// Adds the public corpus to admin.mjs, and an agent `everything` that is granted all of it.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { api, page } from './admin.mjs'
import { ROOT } from './scene.mjs'

export * from './admin.mjs'

await api('POST', 'packs/corpus/versions', readFileSync(join(ROOT, '../shared/data/corpus.tar.gz')))
await api('PUT', 'agents/everything', { skills: [{ type: 'library' }] })
await page.reload()
