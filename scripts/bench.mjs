// Times each row in turn with its baseline, and prints the medians. Arguments pick rows by name.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import { ROWS } from './bench/rows.mjs';
import { peakIn, printingPeak } from './peak-memory.mjs';
import { ScratchProject } from './scratch-project.mjs';

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

function time(box, row, [program, ...args]) {
  if (!row.keepsRuns) fs.rmSync(box.path('.cli-router'), { recursive: true, force: true });
  const began = performance.now();
  const { status, stderr } = spawnSync(program, args, {
    cwd: box.cwd,
    env: box.env,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  if (status !== 0) throw new Error(`${row.name} exited with ${status}: ${stderr}`);
  return { milliseconds: performance.now() - began, stderr: String(stderr) };
}

function timeWithPeak(box, row) {
  const { stderr, milliseconds } = time(box, row, printingPeak(box, row.command));
  return { ours: milliseconds, peak: row.peakBar && peakIn(stderr) };
}

function timePairs(box, row) {
  // What takes minutes is steady enough to be timed once.
  if (row.once)
    return { baseline: time(box, row, row.baseline).milliseconds, ...timeWithPeak(box, row) };
  // One more pair than is counted, since the first warms the caches.
  const pairs = Array.from({ length: row.repeats + 1 }, () =>
    [row.baseline, row.command].map((command) => time(box, row, command).milliseconds),
  ).slice(1);
  const [baseline, ours] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
  return { baseline, ours, peak: row.peakBar && timeWithPeak(box, row).peak };
}

async function compare(box, row) {
  await row.setUp?.(box);
  const { baseline, ours, peak } = timePairs(box, row);
  return {
    result: `${ours.toFixed(0)} ms${peak ? `, ${peak.toFixed(0)} MB peak` : ''}`,
    baseline: `${row.baselineName ?? '`node -e 0`'}: ${baseline.toFixed(0)} ms`,
    ratio: `${(ours / baseline).toPrecision(ours < 10 * baseline ? 2 : 3)} ×`,
    bar: `${row.bar} ×${peak ? `, ${row.peakBar} MB` : ''}`,
    holds: ours / baseline <= row.bar && !(peak > row.peakBar),
  };
}

/** A row that has no baseline measures itself. */
async function measure(row) {
  const box = new ScratchProject();
  try {
    return await (row.measure ?? compare)(box, row);
  } finally {
    await row.tearDown?.(box);
    box.remove();
  }
}

const wanted = process.argv.slice(2);
console.log(
  `Node ${process.version}, ${os.type()}, ${os.availableParallelism()} cores of ${os.cpus()[0]?.model}\n`,
);
console.log('| Work | Time | Baseline | Ratio | Bar |\n| --- | --- | --- | --- | --- |');
for (const row of ROWS.filter(
  ({ name }) => wanted.length === 0 || wanted.some((word) => name.includes(word)),
)) {
  const { result, baseline = '', ratio = '', bar, holds } = await measure(row);
  const cells = [row.name, result, baseline, ratio, holds ? bar : `${bar} MISSED`];
  console.log(`| ${cells.join(' | ')} |`);
  if (!holds) process.exitCode = 1;
}
