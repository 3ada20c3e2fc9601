import assert from 'node:assert/strict'
import { test } from 'node:test'
import { readSettings } from '../src/settings.js'

test('a setting beats its variable, which beats the default', () => {
  const { url, token, workspace } = readSettings(
    { workspace: 'mine' },
    { SKILLHOLD_TOKEN: 'secret\n', SKILLHOLD_WORKSPACE: 'other', SKILLHOLD_URL: '' },
  )
  assert.deepEqual([url, token, workspace], ['http://127.0.0.1:7420', 'secret', 'mine'])
})

test('bad settings are refused by name, never by value', () => {
  for (const [config, pattern] of [
    [{ token: '' }, /Set SKILLHOLD_TOKEN/],
    [{ pureOrchestator: true }, /"pureOrchestator" is not a setting/],
    [{ pureOrchestrator: 'secret' }, /"pureOrchestrator" must be a boolean/],
    [{ mcpServers: 'secret' }, /"mcpServers" must be a list/],
    [{ url: 'secret' }, /"url" must start/],
    [{ timeoutMs: 0 }, /"timeoutMs"/],
  ]) {
    const check = ({ message }) => pattern.test(message) && !message.includes('secret')
    assert.throws(() => readSettings({ token: 'secret', ...config }, {}), check)
  }
})
