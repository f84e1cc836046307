// The page of a long night. One real task is run, and its records are copied for the others.
import fs from 'node:fs';
import path from 'node:path';

const TASKS = 300;
const [MOST_MS, MOST_MB] = [2000, 10];
const AGENT = `for f in a b c d; do awk 'BEGIN { for (n = 0; n < 50; n++) print "export const value" n " = compute(" n ", options);" }' > $f.js; done
yes 'A line of what the agent says of its work.' | head -50`;
const CHECK = "yes 'ok - one more test has passed' | head -700";

export async function longNight(box) {
  const stages = [
    { id: 'coder', tool: 'coder', checks: [CHECK] },
    { id: 'review', tool: 'reviewer', access: 'read-only' },
  ];
  const tools = {
    coder: { command: ['sh', '-c', AGENT] },
    reviewer: { command: ['sh', '-c', 'echo PASS'] },
  };
  box.write('cli-router.yaml', { tools, workflows: { default: { stages } } });
  box.write('TODO.md', '- [ ] original\n');
  box.commitAll();
  const { backlog_dir, tasks } = JSON.parse(
    (await box.run(['backlog', 'TODO.md', '--json'])).stdout,
  );
  const [run] = tasks[0].runs;
  const journal = path.join(backlog_dir, 'journal.jsonl');
  const lines = box
    .read(journal)
    .split('\n')
    .filter((line) => line.includes('"original"'));
  for (let n = 1; n < TASKS; n++) {
    fs.cpSync(run.dir, `${run.dir}-${n}`, { recursive: true });
    const copy = lines
      .join('\n')
      .replaceAll('original', `copy-${n}`)
      .replaceAll(run.id, `${run.id}-${n}`);
    fs.appendFileSync(journal, `${copy}\n`);
  }
}

export const REPORT_ROW = {
  name: `\`report --format html\`, ${TASKS} tasks of 200 lines`,
  async measure(box) {
    await longNight(box);
    const times = [];
    for (let n = 0; n < 5; n++) {
      const began = performance.now();
      await box.run(['report', '--output', '../report.html']);
      times.push(performance.now() - began);
    }
    const page = box.read('../report.html');
    if (!page.includes(`${TASKS} of ${TASKS} tasks landed`))
      throw new Error('The report lacks tasks');
    const [median, megabytes] = [times.sort((a, b) => a - b)[2], Buffer.byteLength(page) / 1e6];
    return {
      result: `${median.toFixed(0)} ms, a page of ${megabytes.toFixed(1)} MB`,
      bar: `${MOST_MS} ms, ${MOST_MB} MB`,
      holds: median <= MOST_MS && megabytes <= MOST_MB,
    };
  },
};
