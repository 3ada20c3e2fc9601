/** The output of a tool that returns a string for the model to read. */
export const TEXT_OUTPUT = {
  schema: /** @type {const} */ ({ type: 'string' }),
  /** @param {unknown} _args @param {string} text */
  render: (_args, text) => [{ type: /** @type {const} */ ('text'), text }],
}
