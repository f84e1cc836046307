// A scripted ACP agent: acp-stand-in.cjs ROOT NAME. Its nth start follows the nth script in
// ROOT/NAME.json, or the last. What it hears goes to ROOT/NAME.heard.
const fs = require('node:fs');
const readline = require('node:readline');

const [root, name, ...args] = process.argv.slice(2);
const earlier = fs.readFileSync(`${root}/calls`, 'utf8').split(`"name":"${name}"`).length - 1;
fs.appendFileSync(`${root}/calls`, `${JSON.stringify({ name, args, pid: process.pid })}\n`);
const scripts = JSON.parse(fs.readFileSync(`${root}/${name}.json`, 'utf8'));
const script = scripts[Math.min(earlier, scripts.length - 1)];

const USUAL = {
  initialize: [{ result: { protocolVersion: 1, agentCapabilities: script.capabilities ?? {} } }],
  'session/new': [{ result: { sessionId: 's1', ...script.session } }],
  'session/prompt': [
    ...(script.turn ?? [{ say: 'Done.' }]),
    { result: { stopReason: 'end_turn' } },
  ],
};
const OPTIONS = ['allow_always', 'reject_once', 'allow_once'].map((kind) => ({
  optionId: `id-${kind}`,
  name: kind,
  kind,
}));

const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const update = (fields) =>
  send({ method: 'session/update', params: { sessionId: 's1', update: fields } });
let onReply;
const request = (method, params) =>
  new Promise((resolve) => {
    onReply = resolve;
    send({ id: 'own', method, params: { sessionId: 's1', ...params } });
  });

async function serve({ id, method }) {
  for (const step of script[method] ?? USUAL[method] ?? [{ result: {} }]) {
    const content = { type: 'text', text: step.say };
    if (step.say) update({ sessionUpdate: 'agent_message_chunk', content });
    if (step.update) update(step.update);
    if (step.out) console.log(step.out);
    if (step.err) console.error(step.err);
    if (step.request) await request(step.request, {});
    if (step.ask) {
      const toolCall = { toolCallId: 't', ...step.ask };
      const { result } = await request('session/request_permission', {
        toolCall,
        options: OPTIONS,
      });
      if (result.outcome.optionId.includes('allow')) fs.writeFileSync('made.txt', '');
    }
    if (step.untilStopped) await new Promise((resolve) => process.on('SIGTERM', resolve));
    if (step.hang) return;
    if (step.exit !== undefined) process.exit(step.exit);
    if (step.result || step.error) return send({ id, result: step.result, error: step.error });
  }
}

readline
  .createInterface({ input: process.stdin })
  .on('line', (line) => {
    fs.appendFileSync(`${root}/${name}.heard`, `${line}\n`);
    const message = JSON.parse(line);
    if (message.method) serve(message);
    else onReply(message);
  })
  .on('close', () => {
    if (script.atClose === 'stay') setInterval(() => {}, 1000);
    else process.exitCode = script.atClose ?? 0;
  });
