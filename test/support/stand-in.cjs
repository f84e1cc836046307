// A scripted agent: stand-in.cjs ROOT NAME [ARG...]. Its n-th call performs the n-th act in
// ROOT/NAME.json (the last one repeats), and is logged to ROOT/calls.
const fs = require('node:fs');
const path = require('node:path');

const [root, name, ...args] = process.argv.slice(2);
const log = path.join(root, 'calls');
const acts = JSON.parse(fs.readFileSync(path.join(root, `${name}.json`), 'utf8'));
const earlier = fs.readFileSync(log, 'utf8').split(`{"name":${JSON.stringify(name)},`).length - 1;
const act = acts[Math.min(earlier, acts.length - 1)];

const stdin = act.readStdin ? fs.readFileSync(0, 'utf8') : undefined;
const { pid, env } = process;
const call = { name, args, stdin, pid, env, cwd: process.cwd(), files: fs.readdirSync('.') };
fs.appendFileSync(log, `${JSON.stringify(call)}\n`);

for (const [file, text] of Object.entries(act.write ?? {})) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}
if (act.sh)
  require('node:child_process').execFileSync('sh', ['-ec', act.sh, 'sh', ...args], {
    stdio: 'inherit',
  });
process.stdout.write(act.out ?? '');
process.stderr.write(act.err ?? '');
process.exitCode = act.exit ?? 0;

// Tests order events by files, never by the clock.
const waiting = setInterval(() => {
  if (!act.until || fs.existsSync(path.resolve(root, act.until))) clearInterval(waiting);
}, 10);
