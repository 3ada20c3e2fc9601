// A host may have dsh-skill-router, whose tools have the same names as ours. A worker reaches each
// one that ours does not shadow, so its results must be read too.

// Takes in the whole block, so that a tag which a skill's body quotes is passed over.
const BLOCK = /^<skill_content name="([^"]*)"[^]*?(?:^<\/skill_content>$|(?![^]))/gm

/** The skills that a `skill_load` gave, if it gave any. @param {string} result */
export function routedNames(result) {
  const names = [...result.matchAll(BLOCK)].map(([, name]) => name)
  return names.length ? [...new Set(names)] : undefined
}

/** The router fails in words, and sets no `isError`. @param {string} tool @param {string} result */
export const isRouterFailure = (tool, result) =>
  (tool === 'skill_ref' && result.startsWith('skill_ref failed for "')) ||
  (tool === 'skill_load' && result === 'No skill was loaded.')
