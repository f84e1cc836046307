// Runs backlogs on hostile stand-in agents through seeded faults and kills, and checks what is there in the morning.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { mountSmallDisk, rerunOnSmallDisk } from './night/faults.mjs';
import { runNight } from './night/night.mjs';
import { planTasks } from './night/plan.mjs';
import { seeded } from './night/random.mjs';
import { createScenario, hasSandbox } from './night/scenario.mjs';

const { values } = parseArgs({
  options: {
    tasks: { type: 'string', default: '100' },
    seed: { type: 'string', default: '1' },
    nights: { type: 'string', default: '1' },
    // The most journal entries before a fault. Fewer means more kills.
    entries: { type: 'string', default: '24' },
  },
});

const COUNTS = {
  landed: 'tasks landed',
  held: 'held',
  kills: 'kills of the backlog',
  mergeKills: 'of merge',
  userKills: "of the user's other commands",
  fullDisks: 'full disks',
  budgetStops: 'stops at the budget',
  reserveStops: 'at the reserve',
  retries: 'retries',
  answer: 'answers',
  accept: 'accepts',
  continue: 'reworks',
  discard: 'drops',
  commit: 'commits to main',
  gc: 'runs of git gc',
};

async function main() {
  const roomy = os.tmpdir();
  const disk = mountSmallDisk();
  if (!disk) console.log('SKIPPED: full disks, as no private one can be mounted here.');
  const isConfined = await hasSandbox();
  if (!isConfined)
    console.log(
      "SKIPPED: the sandbox, and agents that try to leave it; 'cli-router doctor' says why.",
    );
  const machine = { disk, isConfined, entries: Number(values.entries) };

  let breaches = 0;
  for (let at = 0; at < Number(values.nights); at++) {
    const seed = Number(values.seed) + at;
    const random = seeded(seed);
    const tasks = planTasks(Number(values.tasks), random, machine);
    const notes = fs.realpathSync(fs.mkdtempSync(path.join(roomy, 'cli-router-night-')));
    const box = createScenario(tasks, notes, machine);
    const counts = Object.fromEntries(Object.keys(COUNTS).map((name) => [name, 0]));
    try {
      await runNight({ ...machine, box, tasks, random, counts, printed: [], upsets: [] });
      console.log(`Seed ${seed} had no breach: ${describe(counts)}`);
      fs.rmSync(notes, { recursive: true });
    } catch (error) {
      breaches++;
      fs.cpSync(box.root, path.join(notes, 'box'), { recursive: true, verbatimSymlinks: true });
      console.error(`Seed ${seed} had a breach, and is kept in ${notes}: ${describe(counts)}`);
      console.error(error.stack);
    }
    box.remove();
  }
  return breaches > 0 ? 1 : 0;
}

function describe(counts) {
  return Object.entries(COUNTS)
    .map(([name, words]) => `${counts[name]} ${words}`)
    .join(', ');
}

process.exitCode = rerunOnSmallDisk() ?? (await main());
