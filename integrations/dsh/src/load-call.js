// How a `skill_load` call names skills, and how its result says which it got.

/**
 * Models send `names` as an array, as a JSON array inside a string, or split by commas, semicolons
 * or newlines.
 * @param {{name?: unknown, names?: unknown}} args
 * @returns {string[]}
 */
export function requestedNames({ name, names }) {
  const words = [name, names]
    .flat()
    .flatMap((value) => (typeof value === 'string' ? value.split(/[,;\n[\]"]/) : []))
  return [...new Set(words.map((word) => word.trim()).filter(Boolean))]
}

/** The result's first line. A skill's body can imitate any later one. @param {string[]} names */
export const loadedLine = (names) => `Loaded: ${names.join(', ')}`

/** @param {string} result */
export const loadedNames = (result) => /^Loaded: (.+)/.exec(result)?.[1].split(', ')
