import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { p, until } from '../../../test/support/project.js';

/** The agent runs the shell code that its task's description has between << and >>. */
export function project() {
  const act = { sh: `eval "$(printf %s "$1" | sed -n 's/.*<<\\(.*\\)>>.*/\\1/p' | head -1)"` };
  const tools = { a: p.agent('a', act), b: p.agent('b', act) };
  p.configure(tools, [{ id: 'coder', checks: ['! test -e bad'] }], { cli: 'a' });
  p.commitAll();
}

export const task = (id, code, more) => ({
  id,
  title: `Task ${id}`,
  description: `<<${code}; echo Done.>>`,
  ...more,
});
export const failsUntilMended = (id) =>
  task(id, `if test -e ${p.root}/mended; then touch ${id}; else touch bad; fi`);
export const ASKS = {
  id: 'asks',
  title: 'Asks',
  description: `<<case "$1" in *SQLite\\ 3*) touch db; echo Done.;; *) echo 'QUESTION: Which database?';; esac>>`,
};

export async function serve(...flags) {
  const started = p.start(['serve', '-q', ...flags]);
  let printed = '';
  started.child.stdout.on('data', (more) => (printed += more));
  await until(() => printed.includes('token=') || started.child.exitCode !== null);
  if (started.child.exitCode !== null) throw new Error((await started.ended).stderr);
  const { url, token } = JSON.parse(p.read('.cli-router/server.json'));
  const open = (path, body?, headers = {}) =>
    new Promise((resolve, reject) => {
      const method = body === undefined ? 'GET' : 'POST';
      request(
        url + path,
        { method, agent: false, headers: { Authorization: `Bearer ${token}`, ...headers } },
        resolve,
      )
        .on('error', reject)
        .end(typeof body === 'object' && !Buffer.isBuffer(body) ? JSON.stringify(body) : body);
    });
  const call = async (...args) => {
    const reply = await open(...args);
    const content = await text(reply);
    return {
      status: reply.statusCode,
      headers: reply.headers,
      body: content.startsWith('{') ? JSON.parse(content) : content,
    };
  };
  const reaches = async (id, state) => {
    for (let tries = 0; tries < 900; tries++, await sleep(50)) {
      const { body } = await call(`/tasks/${encodeURIComponent(id)}`);
      if (body.state === state) return body;
    }
    throw new Error(`Task ${id} never became ${state}`);
  };
  return { ...started, url, token, link: /http\S+token=\S+/.exec(printed)[0], open, call, reaches };
}
