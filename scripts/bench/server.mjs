// Clients post tasks as fast as the server takes them, while one task keeps its only job busy.
/* global fetch */
import { once } from 'node:events';

const [TASKS, CLIENTS] = [1000, 20];
const POSTS_PER_READ = 5;
const MOST_MS = 250;

async function postAll({ url, token }) {
  const headers = { Authorization: `Bearer ${token}` };
  const [times, reads] = [[], []];
  let next = 0;
  const read = async (id) => {
    const began = performance.now();
    const reply = await fetch(`${url}/tasks/${id}`, { headers });
    if ((await reply.json()).id !== id) throw new Error(`The server has lost ${id}`);
    reads.push(performance.now() - began);
  };
  const client = async () => {
    while (next < TASKS) {
      const body = JSON.stringify({
        title: `Task ${next++}`,
        description: 'Some words. '.repeat(40),
      });
      const began = performance.now();
      const reply = await fetch(`${url}/tasks`, { method: 'POST', headers, body });
      const text = await reply.text();
      if (reply.status !== 201) throw new Error(`The server said ${reply.status}: ${text}`);
      times.push(performance.now() - began);
      if (times.length % POSTS_PER_READ === 0) await read(JSON.parse(text).id);
    }
  };
  const began = performance.now();
  await Promise.all(Array.from({ length: CLIENTS }, client));
  const total = performance.now() - began;
  const { tasks } = await (await fetch(`${url}/tasks`, { headers })).json();
  const titles = new Set(tasks.map(({ title }) => title));
  if (tasks.length !== TASKS || titles.size !== TASKS)
    throw new Error(`The server has ${tasks.length} tasks, with ${titles.size} titles`);
  return { total, posts: latencies(times), reads: latencies(reads) };
}

function latencies(times) {
  const sorted = times.toSorted((a, b) => a - b);
  const [median, slow] = [0.5, 0.99].map((share) => sorted[Math.floor(share * sorted.length)]);
  return { slow, text: `median ${median.toFixed(0)} ms, 99% within ${slow.toFixed(0)} ms` };
}

export const SERVER_ROW = {
  name: `\`serve\`, 1,000 tasks from ${CLIENTS} clients`,
  async measure(box) {
    box.write('cli-router.yaml', {
      tools: { agent: { command: ['sleep', '600'] } },
      workflows: { default: { stages: [{ id: 'coder', tool: 'agent' }] } },
    });
    box.commitAll();
    const { child, ended } = box.start(['serve', '--quiet']);
    try {
      await Promise.race([once(child.stdout, 'data'), ended]);
      const { total, posts, reads } = await postAll(
        JSON.parse(box.read('.cli-router/server.json')),
      );
      return {
        result: `${total.toFixed(0)} ms; a post: ${posts.text}; a read: ${reads.text}`,
        bar: `99% within ${MOST_MS} ms`,
        holds: Math.max(posts.slow, reads.slow) <= MOST_MS,
      };
    } finally {
      child.kill();
      await ended;
    }
  },
};
