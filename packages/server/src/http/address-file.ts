import fs from 'node:fs';
import path from 'node:path';
import { backlogRoot } from '@cli-router/backlog/internal';
import { codeOf, type Place } from '@cli-router/core/internal';
import { storing } from '@cli-router/store/internal';

const IGNORED = '/server.json*';

export interface ServerAddress {
  readonly url: string;
  readonly token: string;
  /** Opens the live page. It holds the token. */
  readonly link: string;
}

export function addressOf({ url, token }: Omit<ServerAddress, 'link'>): ServerAddress {
  return { url, token, link: `${url}/?token=${token}` };
}

/** Where the repository's server listens. A server that was killed leaves its address behind. */
export function readServerAddress(place: Pick<Place, 'cwd'>): ServerAddress | undefined {
  try {
    return addressOf(JSON.parse(fs.readFileSync(addressFile(place), 'utf8')) as ServerAddress);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}

/** Tells the user's own programs where the server is. Returns the file's path. */
export function writeAddressFile(place: Pick<Place, 'cwd'>, { url, token }: ServerAddress): string {
  const file = addressFile(place);
  const temporary = `${file}.tmp`;
  storing(file, () => {
    ignoreInGit(path.dirname(file));
    // The file is made anew, so that it is private from its first byte, whatever was there before.
    fs.rmSync(temporary, { force: true });
    fs.writeFileSync(temporary, `${JSON.stringify({ url, token })}\n`, { mode: 0o600, flag: 'wx' });
    fs.renameSync(temporary, file);
  });
  return file;
}

function addressFile(place: Pick<Place, 'cwd'>): string {
  return path.join(backlogRoot(place), '..', 'server.json');
}

function ignoreInGit(dir: string): void {
  const file = path.join(dir, '.gitignore');
  const rules = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : undefined;
  if (rules?.split(/\r?\n/).includes(IGNORED)) return;
  fs.appendFileSync(file, `${rules === undefined ? '/.gitignore' : ''}\n${IGNORED}\n`);
}
