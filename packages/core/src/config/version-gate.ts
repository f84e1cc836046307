import { satisfies, validRange } from '@renovatebot/pep440';
import satisfiesNpm from 'semver/functions/satisfies.js';
import validNpmRange from 'semver/ranges/valid.js';
import { RouterError } from '../error.js';
import type { RawConfig } from '../schema/raw.js';
import { ROUTER_VERSION } from '../version.js';
import type { Problems } from '../yaml/problems.js';
import type { SourceFile } from '../yaml/source-file.js';

const KEY = 'requires_cli_router';

/** A mismatch is thrown alone: the rest of a config for another release may mean anything. */
export function enforceVersion(raw: RawConfig, file: SourceFile, problems: Problems): void {
  const range = raw[KEY]?.trim();
  if (range === undefined) {
    if (raw.version === 2) problems.error([KEY], `version 2 needs it, such as ">=0.3.3,<0.4.0".`);
    return;
  }
  const allowed = allows(range);
  if (allowed === undefined) {
    problems.error(
      [KEY],
      `expected a range such as ">=0.3.3,<0.4.0" or "^0.3.3", found '${range}'.`,
    );
  } else if (!allowed) {
    throw new RouterError(
      'version_mismatch',
      `${file.name}:${file.lineOf([KEY])}: ${KEY}: this config requires cli-router ${range}, but this is ${ROUTER_VERSION}.`,
      { source: file.source },
    );
  }
}

function allows(range: string): boolean | undefined {
  if (validRange(range)) return satisfies(ROUTER_VERSION, range);
  return validNpmRange(range) === null ? undefined : satisfiesNpm(ROUTER_VERSION, range);
}
