import fs from 'node:fs';
import path from 'node:path';
import {
  editYaml,
  findUserConfig,
  loadConfig,
  storing,
  userConfigPath,
  type Place,
} from '@cli-router/core/internal';

/**
 * Sets the sandbox's mode to `off` in the user's own config, and returns that file.
 * @throws {RouterError} if the file is invalid, or cannot be written.
 */
export async function turnSandboxOff(place: Place): Promise<string> {
  const existing = findUserConfig(place);
  const file = existing ?? userConfigPath(place);
  const config = existing === undefined ? undefined : await loadConfig({ ...place, path: file });
  const change = { kind: 'set', path: ['defaults', 'sandbox', 'mode'], value: 'off' } as const;
  const text = editYaml(config?.layers.at(-1)?.text ?? '', [change]);
  storing(file, () => {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  });
  return file;
}
