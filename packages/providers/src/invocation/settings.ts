import { isMapping, type Environment } from '@cli-router/core/internal';
import { Json } from '../output/json.js';

type Settings = Readonly<Record<string, unknown>>;

/**
 * The variable that holds a CLI's settings as JSON, with more added to what the user put there.
 * One that is not plain JSON is left out, and so stays as it is.
 */
export function addSettings(
  env: Environment | undefined,
  variable: string,
  added: Settings,
): Record<string, string> {
  const text = env?.[variable] ?? '';
  const own = text.trim() === '' ? {} : Json.parse(text).value;
  return isMapping(own) ? { [variable]: JSON.stringify(merged(own, added)) } : {};
}

function merged(own: Settings, added: Settings): Settings {
  const result = { ...own };
  for (const [key, value] of Object.entries(added)) {
    const earlier = own[key];
    result[key] = isMapping(earlier) && isMapping(value) ? merged(earlier, value) : value;
  }
  return result;
}
