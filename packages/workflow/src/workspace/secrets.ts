// Secrets and the project's repository: which it tells of, and which a change holds.
import path from 'node:path';
import type { Config, Place } from '@cli-router/core/internal';
import {
  changedFilesHolding,
  commitHolds,
  headOf,
  type Change,
  type Git,
  type Repository,
} from '@cli-router/git/internal';
import { dotenvFiles, type Secrets } from '../prepare/secrets.js';
import { includedFiles } from './included-files.js';

export interface SecretInFile {
  readonly file: string;
  /** The variable's name, or the kind of key. */
  readonly name: string;
}

/** Adds the secrets in the files that worktrees get, and takes out what `HEAD` holds now. */
export async function learnSecrets(
  secrets: Secrets,
  repository: Repository,
  host: Place & { readonly config: Config },
): Promise<void> {
  const top = repository.git.cwd;
  const [base, included] = await Promise.all([
    headOf(repository.git),
    includedFiles(repository, host),
  ]);
  secrets.addFiles([...dotenvFiles(top), ...included.map((name) => path.join(top, name))]);
  if (base !== undefined) secrets.exemptBase((text) => commitHolds(host, base, text));
}

/** The secrets in the files that a change adds or edits. */
export async function secretsIn(
  secrets: Secrets,
  git: Git,
  change: Change,
): Promise<SecretInFile[]> {
  const found: SecretInFile[] = [];
  for await (const { path: file, text } of changedFilesHolding(git, change, secrets.clues)) {
    found.push(...secrets.namesIn(text).map((name) => ({ file: secrets.redact(file), name })));
  }
  return found;
}
