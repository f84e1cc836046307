// Which values are secrets, and keeping them out of what is recorded.
import fs from 'node:fs';
import path from 'node:path';
import { parseEnv } from 'node:util';
import type { Config, Environment } from '@cli-router/core/internal';
import {
  createRedactor,
  findKeys,
  KEY_STARTS,
  secretLines,
  type Redactor,
  type Secret,
} from '@cli-router/engine/internal';

const SECRET_NAME = /(?:KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE)S?(?:$|[\d_.-])/i;
/** These say where a secret is or how it is used, or are keys of another kind. */
const ABOUT_A_SECRET =
  /PUBLI[CS]|^GIT_CONFIG_KEY|(?:^|_)(?:HOT|MON|SORT_|PARTITION_|CACHE_)KEY|_(?:FILE|PATH|DIR|UR[LI]|NAME|TYPE|HEADER|ENDPOINT|HOST|REGION|ISSUER|AUDIENCE|ALGORITHM|PREFIX|PROVIDER|TTL|EXPIR[A-Z_]+)$/i;
/** What a `.env` that was copied from its example still holds. */
const PLACEHOLDER = /^(?:(?:your|change|replace)(?:[-_ ][a-z]+)+|<[\w -]+>|x+)$/i;
/** A short value or a single word would match ordinary text, and a path is no secret. */
const ORDINARY_VALUE =
  /^(?:.{0,7}|[a-z]{0,11}|\d{0,11}|(?:~|\.{0,2}|[A-Z]:)[/\\][^+=\n]*|\$\{?\w+\}?)$/;
const PASSWORD_IN_URL = /^\w[\w+.-]*:\/\/[^\s/:@]*:([^\s/@]+)@/;
const DOTENV = /^\.env(?:\.(?!example|sample|template|dist|defaults)[\w.-]+)?$/;
/** A setting in JSON, YAML, TOML or an INI file. */
const SETTING =
  /([\w.-]+)["']?[ \t]*[:=][ \t]*(?:"([^"\n]*)"|'([^'\n]*)'|([^\s"',;=]\S*?)[,;]?$)/gm;
const LARGEST_SETTINGS_FILE = 256 * 1024;
/** Each takes a search of the base commit. After this many, a value is a secret unasked. */
const MOST_SEARCHES = 100;

/** The secrets of one run or backlog. One tool's secret may turn up in another's output. */
export class Secrets {
  /** Redacts only what the config lists. */
  readonly listedRedactor: Redactor;
  readonly #env: Environment;
  readonly #listed: readonly Secret[];
  readonly #presumed: Secret[];
  readonly #isInBase = new Map<string, boolean>();
  #searchBase: ((text: string) => boolean) | undefined;
  #redactor: Redactor | undefined;

  /** With `cwd`, the `.env` files in that folder count too. */
  constructor(config: Config, env: Environment, cwd?: string) {
    const tools = [...config.tools.values()];
    this.#env = env;
    this.#listed = tools.flatMap(({ redact, environment }) =>
      redact.flatMap((name) =>
        [env[name], environment.set[name]].flatMap((value) => (value ? { name, value } : [])),
      ),
    );
    this.#presumed = [env, ...tools.map(({ environment }) => environment.set)].flatMap((each) =>
      presumedSecrets(Object.entries(each)),
    );
    this.listedRedactor = createRedactor(this.#listed);
    if (cwd !== undefined) this.addFiles(dotenvFiles(cwd));
  }

  get redactor(): Redactor {
    return (this.#redactor ??= createRedactor([...this.#listed, ...this.#presumed], {
      keyFormats: true,
      isSecret: (value) => this.#isSecret(value),
    }));
  }

  /** Texts of which every file that holds a secret has one, each on one line. */
  get clues(): string[] {
    const values = [...this.#listed, ...this.#presumed].map(({ value }) => value);
    return [...KEY_STARTS, ...values.flatMap(linesOf)];
  }

  /** Takes in the values in these files that are named like secrets. */
  addFiles(files: readonly string[]): void {
    this.#presumed.push(...files.flatMap((file) => presumedSecrets(settingsIn(file))));
    this.#redactor = undefined;
  }

  /** What the base commit already holds is no secret. `holds` is asked only when a value turns up. */
  exemptBase(holds: (text: string) => boolean): void {
    this.#searchBase = holds;
  }

  redact(text: string): string {
    return this.redactor.redact(text);
  }

  /** The names of the secrets in `text`. */
  namesIn(text: string): string[] {
    const known = [...this.#listed, ...this.#presumed].filter(({ value }) =>
      linesOf(value).some((line) => text.includes(line)),
    );
    const others = findKeys(text).filter((key) => !known.some(({ value }) => value === key.value));
    const found = [...known, ...others].filter(({ value }) => this.#isSecret(value));
    return [...new Set(found.map(({ name }) => name))];
  }

  /**
   * Fills the values that the config lists back into saved text. No other is, or a task could ask
   * for any credential by writing its label.
   */
  restore(text: string, warn: (message: string) => void): string {
    return this.#restoreFrom(this.#listed, text, warn);
  }

  /** Redacts every text in plain data. */
  redactAll<Data>(data: Data): Data {
    return mapText(data, (text) => this.redact(text));
  }

  /** Fills every known value back into settings that the user gave. */
  restoreAll<Data>(data: Data, warn: (message: string) => void): Data {
    const presumed = this.#presumed.filter(({ name, value }) => this.#env[name] === value);
    return mapText(data, (text) => this.#restoreFrom([...this.#listed, ...presumed], text, warn));
  }

  #restoreFrom(secrets: readonly Secret[], text: string, warn: (message: string) => void): string {
    return text.replace(/\[REDACTED:([\w-]+)\]/g, (marker, name: string) => {
      const value = secrets.some((secret) => secret.name === name) ? this.#env[name] : undefined;
      if (value) return value;
      warn(
        `the saved request holds ${marker}, and ${name} is unset or not in redact_environment_values`,
      );
      return marker;
    });
  }

  #isSecret(value: string): boolean {
    if (!this.#isInBase.has(value) && this.#searchBase && this.#isInBase.size < MOST_SEARCHES) {
      // Of a key with many lines, in any spelling, the longest run of characters tells it apart.
      const runs = /\s|\\n/.test(value) ? value.split(/\s+\+?|\\+[nr]\+?/) : [value];
      const longest = runs.reduce((a, b) => (b.length > a.length ? b : a));
      this.#isInBase.set(
        value,
        this.#searchBase(longest.length < 32 ? (linesOf(value)[0] ?? value) : longest),
      );
    }
    return this.#isInBase.get(value) !== true;
  }
}

/** A function that replaces every secret that the config and the environment tell of. */
export function createRedaction(config: Config, env: Environment): (text: string) => string {
  const secrets = new Secrets(config, env);
  return (text) => secrets.redact(text);
}

export function dotenvFiles(folder: string): string[] {
  try {
    const names = fs.readdirSync(folder).filter((name) => DOTENV.test(name));
    return names.map((name) => path.join(folder, name));
  } catch {
    return [];
  }
}

type Setting = readonly [name: string, value: string | undefined];

function presumedSecrets(settings: readonly Setting[]): Secret[] {
  return settings.flatMap(([name, given = '']) => {
    const isNamedSo = SECRET_NAME.test(name) && !ABOUT_A_SECRET.test(name);
    const value = PASSWORD_IN_URL.exec(given)?.[1] ?? (isNamedSo ? given.trim() : '');
    return ORDINARY_VALUE.test(value) || PLACEHOLDER.test(value)
      ? []
      : { name, value, isPresumed: true };
  });
}

function settingsIn(file: string): Setting[] {
  try {
    const status = fs.statSync(file);
    if (!status.isFile() || status.size > LARGEST_SETTINGS_FILE) return [];
    const text = fs
      .readFileSync(file, 'utf8')
      .replace(/^\uFEFF/, '')
      .replaceAll('\r\n', '\n');
    if (/^\.env|\.env$/.test(path.basename(file))) return Object.entries(parseEnv(text));
    return [...text.matchAll(SETTING)].map(([, name = '', ...values]) => [
      name,
      values.find(Boolean),
    ]);
  } catch {
    // No agent can read it either.
    return [];
  }
}

function linesOf(value: string): string[] {
  return value.includes('\n') ? secretLines(value) : [value];
}

function mapText<Data>(data: Data, change: (text: string) => string): Data {
  const reviver = (_: string, value: unknown): unknown =>
    typeof value === 'string' ? change(value) : value;
  return JSON.parse(JSON.stringify(data), reviver) as Data;
}
