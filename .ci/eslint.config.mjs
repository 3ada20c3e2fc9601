import js from '@eslint/js'
import globals from 'globals'

export default [
  js.configs.recommended,
  { files: ['src/console/**'], languageOptions: { globals: globals.browser } },
  { files: ['src/cli/**'], languageOptions: { globals: globals.nodeBuiltin } },
]
