import { createHash } from 'node:crypto';
import { existsSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { fromRoot, readIfPresent, writeOutput } from './files.mjs';

/**
 * Runs `action` unless its outputs exist and no input has changed since it last succeeded.
 * @param {{name: string, inputs: string[], outputs: string[]}} step Files and folders.
 */
export function unlessFresh({ name, inputs, outputs }, action) {
  const stampFile = `node_modules/.cache/cli-router/${name}`;
  const stamp = fingerprint(inputs);
  const built = outputs.every((output) => existsSync(fromRoot(output)));
  if (built && readIfPresent(stampFile) === stamp) return;
  action();
  writeOutput(stampFile, stamp);
}

function fingerprint(inputs) {
  const hash = createHash('sha256');
  const visit = (file) => {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (stats?.isDirectory()) readdirSync(file).forEach((name) => visit(path.join(file, name)));
    else hash.update(`${file} ${stats?.size} ${stats?.mtimeMs}\n`);
  };
  inputs.forEach((input) => visit(fromRoot(input)));
  return hash.digest('hex');
}
