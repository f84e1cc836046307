import { ask, runWorkflow } from '@cli-router/workflow';
import { expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';
import { webhook } from '../../../../test/support/webhook.js';
import { postFor } from '../../src/run/notifier.js';

async function runWith(notify, act = { out: 'Done.' }) {
  p.oneStage({ acts: [act], defaults: { notify, briefing: true } });
  return runWorkflow({ ...(await p.host()), prompt: 'x' });
}

test("a run's question is sent with its command, without secrets or mentions", async () => {
  const hook = await webhook();
  Object.assign(p.env, {
    API_TOKEN: 'Zx81-not-for-chat',
    HOOK: hook.url.replace('//', '//me:p%40ss@'),
  });
  const { run_id } = await runWith('$HOOK', {
    out: 'QUESTION: Is Zx81-not-for-chat right, @here?',
  });
  expect(hook.texts()).toEqual([
    expect.stringContaining(
      `paused: Is [REDACTED:API_TOKEN] right, @\u2060here? To answer: cli-router resume ${run_id} --answer`,
    ),
  ]);
  expect(hook.posts[0].authorization).toBe(`Basic ${btoa('me:p@ss')}`);
});

test('a notice that is not sent is a warning, which keeps the path to itself', async () => {
  const hook = await webhook(500);
  const { exit_code, warnings } = await runWith([hook.url, 'desktop', '$UNSET']);
  expect([exit_code, warnings.filter((text) => text.includes('notice')).sort()]).toEqual([
    0,
    [
      'a notice was not sent to $UNSET: it is not set',
      `a notice was not sent to ${hook.host}: it answered 500`,
      'a notice was not sent to desktop: neither notify-send nor osascript is on the PATH',
    ],
  ]);
});

test('the desktop gets the text as one argument, and as no markup', async () => {
  p.agent('notify-send');
  await runWith(['desktop'], { out: 'QUESTION: <b>Which</b>?' });
  expect(p.calls('notify-send')[0].args).toEqual([
    '--',
    'CLI-Router',
    expect.stringContaining('&lt;b&gt;Which'),
  ]);
});

test('ask sends no notice', async () => {
  const hook = await webhook();
  p.oneStage({ defaults: { notify: [hook.url] } });
  await ask({ ...(await p.host()), prompt: 'x', route: { cli: 'a' } });
  expect([p.order, hook.posts]).toEqual(['a', []]);
});

test.each([
  [
    'hooks.slack.com',
    '{"text":"&lt;\u2060!here&gt; *a*","mrkdwn":false,"unfurl_links":false,"unfurl_media":false}',
  ],
  [
    'discord.com',
    '{"content":"\\\\<\u2060!here> \\\\*a\\\\*","allowed_mentions":{"parse":[]},"flags":4}',
  ],
  ['ntfy.sh', '<\u2060!here> *a*'],
  ['notdiscord.com', '{"text":"<\u2060!here> *a*"}'],
])('%s gets its own form', (host, body) => {
  expect(postFor(new URL(`https://${host}/x`), '<!here> *a*').body).toBe(body);
});

test('a target that is no URL is refused by the config', async () => {
  await expect(runWith(['slack'])).rejects.toThrow(/notify.*desktop/);
});
