// Runs backlogs on stand-in agents through seeded faults and kills, and checks what is there in the morning.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { mountSmallDisk, rerunOnSmallDisk } from './night/faults.mjs';
import { runNight } from './night/night.mjs';
import { seeded } from './night/random.mjs';
import { createScenario, planTasks } from './night/scenario.mjs';

const { values } = parseArgs({
  options: {
    tasks: { type: 'string', default: '200' },
    seed: { type: 'string', default: '1' },
    nights: { type: 'string', default: '1' },
    // The most journal entries before a fault. Fewer means more kills.
    entries: { type: 'string', default: '8' },
  },
});

async function main() {
  const roomy = os.tmpdir();
  const disk = mountSmallDisk();
  if (!disk) console.log('No private disk can be mounted here, so none is filled.');
  let breaches = 0;
  const total = { landed: 0, kills: 0, mergeKills: 0, fullDisks: 0 };
  for (let night = 0; night < Number(values.nights); night++) {
    const seed = Number(values.seed) + night;
    const random = seeded(seed);
    const tasks = planTasks(Number(values.tasks), random);
    const state = fs.mkdtempSync(path.join(roomy, 'cli-router-night-'));
    const box = createScenario(tasks, state);
    const counts = { landed: 0, kills: 0, mergeKills: 0, fullDisks: 0 };
    try {
      await runNight(
        { box, state, tasks },
        { random, disk, entries: Number(values.entries) },
        counts,
      );
      for (const name of Object.keys(total)) total[name] += counts[name];
      console.log(`Seed ${seed}: ${describe(counts)}`);
      fs.rmSync(state, { recursive: true });
    } catch (error) {
      breaches++;
      fs.cpSync(box.root, path.join(state, 'box'), { recursive: true, verbatimSymlinks: true });
      console.error(
        `Seed ${seed}, after ${counts.kills} kills, kept in ${state}: ${error.message}`,
      );
    }
    box.remove();
  }
  console.log(`With no breach: ${describe(total)}. Nights with a breach: ${breaches}`);
  return breaches > 0 ? 1 : 0;
}

function describe({ landed, kills, mergeKills, fullDisks }) {
  return `${landed} tasks landed, through ${kills} kills of the backlog, ${mergeKills} of merge, and ${fullDisks} full disks`;
}

process.exitCode = rerunOnSmallDisk() ?? (await main());
