import { describe, expect, test } from '@jest/globals';
import { replay } from '../replay.js';

const messageOf = (stderr: string, more = {}) =>
  replay(undefined, { stderr, exitCode: 1, ...more }).error?.message;

describe('the final error of an unknown tool', () => {
  test.each([
    ['is its last line', 'Error: 503\nwrote a file\nlint is unhappy\n', 'lint is unhappy'],
    ['is not a later sentence’s cause', 'Error: 503\nThe merge broke.\n', 'The merge broke.'],
    [
      'comes without its stack',
      'Error: boom\n    at f (a.js:429:1)\n\nNode.js v20.1.0\n',
      'Error: boom',
    ],
    ['keeps its advice', 'working\nNo quota left\nPlease wait.\n', 'No quota left\nPlease wait.'],
    [
      'keeps its tips',
      'No quota\nQuota troubleshooting:\n- wait\n',
      'No quota\nQuota troubleshooting:\n- wait',
    ],
    [
      'keeps its links',
      'No quota\nPlans: https://a.example\n',
      'No quota\nPlans: https://a.example',
    ],
    ['keeps its detail', 'working\nRefused:\n  by the server\n', 'Refused:\n  by the server'],
    ['keeps its fields', 'working\nNo login\nstatus: DENIED\n', 'No login\nstatus: DENIED'],
    ['keeps a body that was wrapped', 'Error: {"a":1,\n"message":"No"}\n', 'Error: No'],
    [
      'keeps only the title of an error page',
      'Error: 502 <!DOCTYPE html>\n<title>Down</title>\nWe will be back\n</html>\n',
      'Error: 502 Down',
    ],
    [
      'outlasts a page that was cut short',
      'Error: 502 <html><p>Ba\nlint is unhappy\n',
      'lint is unhappy',
    ],
    ['is not a warning after it', 'boom\nwarning: old config\n- rename it\n', 'boom'],
    ['is not the help text', 'bad flag\nUsage: tool [options]\nlogin required\n', 'bad flag'],
    ['has no colour', '\u001b[31mboom\u001b[0m\r\n', 'boom'],
    ['is what a progress line ended as', '10%\r90%\rboom', 'boom'],
  ])('%s', (_, stderr, message) => {
    expect(messageOf(stderr)).toBe(message);
  });

  test('is taken from stdout only when stderr has none', () => {
    expect(messageOf('boom\n', { stdout: 'rate limit exceeded\n' })).toBe('boom');
    expect(messageOf('warning: old\n', { stdout: 'no credits\n' })).toBe('no credits');
  });

  test('is unwrapped from layers of JSON', () => {
    const body = JSON.stringify({ error: { code: 429, message: 'Slow down', status: 'BUSY' } });
    const stderr = `Failed: ${JSON.stringify({ message: body }, null, 2)}\n`;
    expect(replay(undefined, { stderr, exitCode: 1 }).error).toMatchObject({
      message: 'Failed: Slow down (BUSY)',
      status: 429,
    });
  });

  test('comes with the lines around it, for the user’s own patterns', () => {
    const { error } = replay(undefined, { stderr: 'E_POOL drained\ngiving up\n', exitCode: 1 });
    expect(error?.context).toMatch(/^E_POOL/m);
  });

  test('is absent after exit 0, and after silence', () => {
    expect(messageOf('Error: 429\n', { exitCode: 0 })).toBeUndefined();
    expect(messageOf('\n')).toBeUndefined();
  });

  test('means nothing when a signal cut the tool short', () => {
    const { error } = replay(undefined, { stdout: 'rate limit exceeded', exitCode: 143 });
    expect(error?.kind).toBe('command_failed');
  });

  test('is found after megabytes of other output', () => {
    expect(messageOf(`${'.'.repeat(3_000_000)}\nboom\n`, { chunkSize: 1000 })).toBe('boom');
  });
});

describe('an echoed prompt', () => {
  const prompt = 'Users see this:\nError: 429 Too Many Requests';

  test.each([
    ['as it is', prompt],
    ['after a label', `prompt: ${prompt}`],
    ['as a quotation', prompt.replace(/^/gm, '> ')],
    ['as JSON', `cannot run ${JSON.stringify(prompt)}`],
  ])('is no part of the error when printed %s', (_, stderr) => {
    const { error } = replay(undefined, { stderr, prompt, exitCode: 1 });
    expect(error).toBeDefined();
    expect(JSON.stringify(error)).not.toContain('429');
  });

  test('does not eat into an error when it is short', () => {
    expect(messageOf('rate limit exceeded\n', { prompt: 'limit' })).toBe('rate limit exceeded');
  });
});

describe('a known provider in text mode', () => {
  test('may explain its error in sentences', () => {
    const stderr = 'Error: No login found.\n\nThere are two ways in.\n  • a token\n';
    expect(replay('copilot', { stderr, exitCode: 1 }).error?.message).toMatch(/^Error: No login/);
  });

  test('is not judged by an error that it retried', () => {
    const stderr = 'Error: 429. Retrying.\nThe disk is full.\n';
    expect(replay('gemini', { stderr, exitCode: 1 }).error?.message).toBe('The disk is full.');
  });

  test('fails with exit 0 only if it gave an error and no answer', () => {
    const stderr = 'Error: Model not found: a/b\n';
    expect(replay('opencode', { stderr }).error?.message).toContain('Model not found');
    expect(replay('opencode', { stderr, stdout: 'Done.\n' }).error).toBeUndefined();
    expect(replay('opencode', { stderr: 'rate limit exceeded\n' }).error).toBeUndefined();
  });

  test.each([
    ['API Error: Overloaded\n', true],
    ['Invalid API key · Please run /login\n', true],
    ["You've hit your limit · resets 9am\n", true],
    ['API Error: 500 is now retried.\nI added a test.\n', false],
    ['I handled API Error: 500.\n', false],
  ])('claude with exit 0 and only %j has failed: %s', (stdout, failed) => {
    expect(replay('claude', { stdout }).error !== undefined).toBe(failed);
  });

  test('claude reports on stdout', () => {
    const output = { stdout: 'Not logged in\n', stderr: 'An update is ready.\n', exitCode: 1 };
    expect(replay('claude', output).error?.message).toBe('Not logged in');
  });

  test('codex is judged by its ERROR line and never by its transcript', () => {
    const transcript = 'OpenAI Codex v1\nexec\ncat log.txt\nrate limit exceeded\n';
    const failed = `${transcript}ERROR: server is down\ntokens used\n1,204\n`;
    expect(replay('codex', { stderr: transcript, exitCode: 1 }).error?.kind).toBe('command_failed');
    expect(replay('codex', { stderr: failed, exitCode: 1 }).error).toMatchObject({
      message: 'ERROR: server is down',
      kind: undefined,
    });
  });

  test('wording of its own settles the kind for that provider alone', () => {
    const output = { stderr: 'Error: User not found.\n', exitCode: 1 };
    expect(replay('opencode', output).error?.kind).toBe('auth_required');
    expect(replay('codex', output).error?.kind).toBeUndefined();
  });
});

test('when copilot says only that it gave up, its error is the last failed call', () => {
  const stderr =
    'Model call failed: {"message":"No such model"}\nFailed to get response from the AI model\n';
  expect(replay('copilot', { stderr, exitCode: 1 }).error?.message).toBe(
    'Model call failed: No such model',
  );
});
