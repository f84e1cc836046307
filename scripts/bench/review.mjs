// What a press on the review page costs after a real night: its request, and the page's next update.
/* global fetch */
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

const TASKS = 300;
const ROUNDS = 3;
const MOST_MS = 250;
const AGENT = `awk 'BEGIN { for (n = 0; n < 50; n++) print "value " n }' > $$.txt; echo done`;

async function timePresses(box, link) {
  const { origin, searchParams } = new URL(link);
  const headers = { Authorization: `Bearer ${searchParams.get('token')}`, Prefer: 'respond-async' };
  const call = async (path, init) => (await fetch(origin + path, { headers, ...init })).json();
  const press = async (task, action, body) => {
    const began = performance.now();
    const { action: id } = await call(`/tasks/${task}/${action}`, { method: 'POST', body });
    let page = await call(`/page?task=${task}`);
    const time = performance.now() - began;
    const result = () => page.results.find((one) => one.id === id);
    while (result().text === null) page = await sleep(100).then(() => call(`/page?task=${task}`));
    if (result().tone !== 'good') throw new Error(`${action} of ${task}: ${result().text}`);
    await box.run(['wait']);
    return time;
  };
  await call('/page');
  const times = [];
  for (let n = 1; n <= ROUNDS; n++) {
    times.push(await press(`job-${TASKS - n}`, 'continue', '{"text": "Once more."}'));
    times.push(await press(`job-${TASKS - n}`, 'discard'));
  }
  return times.sort((a, b) => a - b);
}

export const REVIEW_ROW = {
  name: `\`review\`, an action among ${TASKS} tasks`,
  async measure(box) {
    box.write('cli-router.yaml', {
      tools: { agent: { command: ['sh', '-c', AGENT] } },
      workflows: { default: { stages: [{ id: 'coder', tool: 'agent', checks: ['true'] }] } },
    });
    box.write('TODO.md', Array.from({ length: TASKS }, (_, n) => `- [ ] Job ${n}\n`).join(''));
    box.commitAll();
    await box.run(['backlog', 'TODO.md', '--quiet']);
    const { child, ended } = box.start(['review', '--no-open']);
    try {
      const [printed] = await once(child.stdout, 'data');
      const times = await timePresses(box, /http\S+/.exec(printed)[0]);
      return {
        result: `median ${times[ROUNDS].toFixed(0)} ms, the slowest ${times.at(-1).toFixed(0)} ms`,
        bar: `${MOST_MS} ms`,
        holds: times.at(-1) <= MOST_MS,
      };
    } finally {
      child.kill();
      await ended;
    }
  },
};
