import { expect, test } from '@jest/globals';
import { createRedactor } from '../../src/redact/redactor.js';

// Put together here, so that no scanner takes this file for a leak.
const run = (length) => 'madeUp0123456789Key'.repeat(10).slice(0, length);
const PEM = `-----BEGIN RSA PRIVATE ${'KEY'}-----\n${run(64)}\n${run(40)}\n`;
const KEYS = [
  ['anthropic-key', `sk-ant-api03-${run(40)}`],
  ['openai-key', `sk-proj-${run(60)}`],
  ['github-token', `ghp_${run(36)}`],
  ['aws-key', `AKIA${'MADEUPKEY234567Q'}`],
  ['private-key', PEM],
  ['private-key', JSON.stringify(PEM).slice(1, -1)],
];
const redactor = createRedactor([], { keyFormats: true });

test.each(KEYS)('a %s is redacted wherever the stream is cut', (name, key) => {
  const bytes = Buffer.from(`use "${key}", then ask`);
  for (let cut = 0; cut <= bytes.length; cut++) {
    const filter = redactor.stream();
    const pieces = [
      filter.push(bytes.subarray(0, cut)),
      filter.push(bytes.subarray(cut)),
      filter.end(),
    ];
    expect(Buffer.concat(pieces).toString()).toBe(`use "[REDACTED:${name}]", then ask`);
  }
});

test.each([
  `ghp_${'x'.repeat(36)}`,
  'AKIAIOSFODNN7EXAMPLE',
  'npm_config_update_notifier=false',
  `startsWith('-----BEGIN PRIVATE KEY-----')`,
])('%s is no key', (text) => {
  expect(redactor.redact(text)).toBe(text);
});

test('a value that is only presumed stays if it turns out to be no secret', () => {
  const secrets = [
    { name: 'LISTED', value: 'first-value' },
    { name: 'GUESSED', value: 'second-value', isPresumed: true },
  ];
  const { redact } = createRedactor(secrets, { keyFormats: true, isSecret: () => false });
  const rest = `second-value ghp_${run(36)}`;
  expect(redact(`first-value ${rest}`)).toBe(`[REDACTED:LISTED] ${rest}`);
});

test("a key that a variable holds gets the variable's name", () => {
  const value = `ghp_${run(36)}`;
  const { redact } = createRedactor([{ name: 'GH_TOKEN', value }], { keyFormats: true });
  expect(redact(value)).toBe('[REDACTED:GH_TOKEN]');
});
