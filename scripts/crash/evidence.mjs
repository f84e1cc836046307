// What the crash test looks at. It reads files, git and the process table, and never asks the router.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { commandsNaming } from '../processes.mjs';

const { load } = createRequire(new URL('../../packages/core/', import.meta.url))('js-yaml');

const everythingIn = (dir) => fs.readdirSync(dir, { recursive: true }).sort();

/** The user's files, index, HEAD and stash, and the files on the run's branch if it has one. */
export function stateOf(box) {
  const files = everythingIn(box.cwd)
    .filter((name) => !/^\.(git|cli-router)(\/|$)/.test(name))
    .map((name) => [name, fs.readFileSync(box.path(name), 'latin1')]);
  const branches = box.git('branch', '--list', 'cli-router/*', '--format=%(tree)');
  const [index, head, stash] = [
    ['ls-files', '--stage'],
    ['log', '--format=%T %s'],
    ['stash', 'list'],
  ].map((args) => box.git(...args));
  return { files: Object.fromEntries(files), index, head, stash, branches };
}

/** Throws if any manifest does not parse. */
export function manifestsOf(box) {
  const files = box.runs().map((dir) => path.join(dir, 'run.yaml'));
  return files
    .filter((file) => fs.existsSync(file))
    .map((file) => load(fs.readFileSync(file, 'utf8')));
}

/** The whole lines of every journal. Throws if one does not parse. */
export function entriesOf(box) {
  return box
    .runs()
    .map((dir) => path.join(dir, 'journal.jsonl'))
    .filter((file) => fs.existsSync(file))
    .flatMap((file) => fs.readFileSync(file, 'utf8').split('\n').slice(0, -1))
    .map((line) => JSON.parse(line));
}

/** As the agents log them: the stage and round of each attempt whose answer is on record. */
export function answeredIn(entries) {
  return entries
    .filter(({ type, record }) => type === 'attempt_ended' && record.artifacts.extracted)
    .map(({ record }) => `${record.stage_id} ${record.round}`);
}

export const callsOf = (box) => box.read('../home/calls').split('\n').filter(Boolean);

export function leftoversOf(box) {
  return [
    ...commandsNaming(box.root),
    ...everythingIn(box.root).filter((name) => /\.(lock|worktree|checkout)$/.test(name)),
    ...box.git('worktree', 'list').trim().split('\n').slice(1),
  ];
}
