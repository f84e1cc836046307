import { readFileSync } from 'node:fs';
import {
  editYaml,
  findUserConfig,
  loadConfig,
  parseConfig,
  readYaml,
  userConfigPath,
  type Change,
  type Config,
  type LoadConfigOptions,
} from '@cli-router/core/internal';
import { replaceFile } from '@cli-router/store/internal';
import { isInInheritedList, namesOtherFiles } from './inherited.js';

/** Works out changes from the config as it is at that moment, and from the file's own data. */
export type Edit = (config: Config, written: unknown) => readonly Change[];

/** What applies when there is no config. The first edit must not lose it. */
const NO_CONFIG = 'extends: recommended\n';

interface Version {
  readonly text: string;
  /** Edits to lists that the file inherits. They are never saved, as that would copy the list. */
  readonly unsaved: readonly Change[];
}

/** The config, and the edits to it. Those to a user's config are saved; a project's stay in memory. */
export class ConfigFile {
  readonly #options: LoadConfigOptions;
  #onDisk: Config;
  #config: Config;
  #current: Version;
  #history: Version[] = [];

  private constructor(options: LoadConfigOptions, config: Config) {
    this.#options = options;
    this.#onDisk = this.#config = config;
    this.#current = { text: textOf(config), unsaved: [] };
  }

  static async open(options: LoadConfigOptions): Promise<ConfigFile> {
    return new ConfigFile(options, await loadConfig(options));
  }

  get config(): Config {
    return this.#config;
  }

  /** The config without the edits that last only until exit. Another process would find this. */
  get onDisk(): Config {
    return this.#onDisk;
  }

  get exists(): boolean {
    return this.config.source !== 'built-in';
  }

  /** Where edits are saved; `undefined` when they last only until exit. */
  get target(): string | undefined {
    const { source, discovered } = this.config;
    const user = userConfigPath(this.#options);
    if (source === user || !this.exists) return user;
    if (!discovered || source !== findUserConfig(this.#options)) return undefined;
    // In another folder, its relative paths would find nothing.
    return namesOtherFiles(this.#onDisk) ? source : user;
  }

  /** Reloads the config if its files have changed. Returns whether that lost unsaved edits. */
  async refresh(): Promise<boolean> {
    const found = await loadConfig(this.#options);
    const known = this.#onDisk;
    const keys = ['source', 'checksum', 'effectiveChecksum'] as const;
    if (keys.every((key) => found[key] === known[key])) return false;
    const hadEdits = this.#config.effectiveChecksum !== known.effectiveChecksum;
    this.#onDisk = this.#config = found;
    this.#current = { text: textOf(found), unsaved: [] };
    this.#history = [];
    return hadEdits;
  }

  /** @throws {RouterError} and changes nothing, if the result is not valid or cannot be saved. */
  edit(edit: Edit): void {
    const before = this.#current;
    const changes = edit(this.#config, readYaml(wholeText(before)));
    const after = changes.some(({ path }) => isInInheritedList(this.#onDisk, path))
      ? { ...before, unsaved: [...before.unsaved, ...changes] }
      : { ...before, text: editYaml(before.text, changes) };
    if (wholeText(after) === wholeText(before)) return;
    this.#take(after);
    this.#history.push(before);
  }

  /** Returns whether there was an edit to undo. */
  undo(): boolean {
    const version = this.#history.at(-1);
    if (!version) return false;
    this.#take(version);
    this.#history.pop();
    return true;
  }

  write(text: string): void {
    this.#take({ text, unsaved: [] });
  }

  #take(version: Version): void {
    const { target } = this;
    const parse = (text: string): Config => ({
      ...parseConfig(text, target ?? this.config.source, this.#options),
      discovered: this.config.discovered,
    });
    const config = parse(wholeText(version));
    if (target !== undefined && (version.text !== this.#current.text || !this.exists)) {
      const saved = parse(version.text);
      replaceFile(target, version.text);
      this.#onDisk = saved;
    }
    this.#config = config;
    this.#current = version;
  }
}

function wholeText({ text, unsaved }: Version): string {
  return editYaml(text, unsaved);
}

/** A layer's own text has lost its byte order mark. */
function textOf({ source }: Config): string {
  return source === 'built-in' ? NO_CONFIG : readFileSync(source, 'utf8');
}
