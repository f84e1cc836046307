// Makes docs/images/run.svg: the built TUI in a pseudo-terminal, part-way through a real run.
// The agents are stand-ins that replay a script, on a PATH and a HOME of their own.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pty from '@lydell/node-pty';
import xterm from '@xterm/headless';
import { fromRoot, writeOutput } from './build/files.mjs';
import { CONFIG, LAST_WORDS, REQUEST, SCRIPTS } from './screenshot/scene.mjs';
import { toSvg } from './screenshot/svg.mjs';

const SIZE = { cols: 96, rows: 21 };
const PATIENCE_MS = 60_000;

/** A program that prints the next of its scripts each time that it is started. */
function standIn(scripts, counter) {
  return `#!${process.execPath}
    const fs = require('node:fs');
    fs.appendFileSync(${JSON.stringify(counter)}, '.');
    const script = ${JSON.stringify(scripts)}[fs.statSync(${JSON.stringify(counter)}).size - 1];
    process.stdin.resume().on('end', async () => {
      for (const step of script) {
        if (typeof step === 'number') await new Promise((done) => setTimeout(done, step * 1000));
        else console.log(JSON.stringify(step));
      }
    });`;
}

function setStage(root) {
  const [cwd, HOME, PATH] = ['project', 'home', 'bin'].map((name) => path.join(root, name));
  for (const folder of [cwd, HOME, PATH]) fs.mkdirSync(folder);
  fs.writeFileSync(path.join(cwd, 'cli-router.yaml'), CONFIG);
  const install = (name, text) => fs.writeFileSync(path.join(PATH, name), text, { mode: 0o755 });
  for (const [name, scripts] of Object.entries(SCRIPTS)) {
    install(name, standIn(scripts, path.join(root, name)));
  }
  install('npm', '#!/bin/sh\necho "14 tests passed"\n');
  return { cwd, env: { HOME, PATH, TZ: 'UTC', CLI_ROUTER_SANDBOX: 'off' } };
}

async function capture(place) {
  const screen = new xterm.Terminal({ ...SIZE, allowProposedApi: true });
  const cli = fromRoot('packages/cli/dist/cli-router.cjs');
  const child = pty.spawn(process.execPath, [cli], { ...SIZE, ...place, name: 'xterm-256color' });
  const exited = new Promise((resolve) => child.onExit(resolve));
  child.onData((data) => screen.write(data));
  const lines = () => Array.from({ length: SIZE.rows }, (_, y) => screen.buffer.active.getLine(y));
  const waitFor = async (wanted) => {
    for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(20)) {
      const text = lines()
        .map((line) => line.translateToString(true))
        .join('\n');
      // In synchronized output, a frame is half drawn.
      if (text.includes(wanted) && !screen.modes.synchronizedOutputMode) return;
      if (Date.now() > deadline) throw new Error(`The screen never showed '${wanted}':\n${text}`);
    }
  };
  try {
    await waitFor('Quit');
    child.write(`\r${REQUEST}\r`);
    await waitFor(LAST_WORDS);
    return toSvg(
      lines(),
      SIZE.cols,
      'CLI-Router runs a workflow, and falls back from claude to codex',
    );
  } finally {
    child.kill('SIGINT');
    await exited;
  }
}

const root = fs.mkdtempSync(path.join(os.tmpdir(), 'cli-router-screenshot-'));
try {
  writeOutput('docs/images/run.svg', await capture(setStage(root)));
} finally {
  fs.rmSync(root, { recursive: true });
}
