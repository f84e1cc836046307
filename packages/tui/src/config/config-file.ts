import { readFile } from 'node:fs/promises';
import {
  displayPath,
  loadConfig,
  parseConfig,
  findUserConfig,
  userConfigPath,
} from '@cli-router/core';
import type { Config, LoadConfigOptions } from '@cli-router/core';
import { editYaml, readYaml, type Change } from '@cli-router/core/internal';
import { replaceFile } from '@cli-router/store';

/** Works out changes from the config as it is at that moment, and from the file's own data. */
export type Edit = (config: Config, written: unknown) => readonly Change[];

interface Version {
  readonly config: Config;
  readonly text: string;
}

/** The config, and the edits to it. Those to a user's config are saved; a project's stay in memory. */
export class ConfigFile {
  readonly #options: LoadConfigOptions;
  #onDisk: Version;
  #current: Version;
  #history: string[] = [];

  private constructor(options: LoadConfigOptions, version: Version) {
    this.#options = options;
    this.#onDisk = this.#current = version;
  }

  static async open(options: LoadConfigOptions): Promise<ConfigFile> {
    return new ConfigFile(options, await read(options));
  }

  get config(): Config {
    return this.#current.config;
  }

  get written(): unknown {
    return readYaml(this.#current.text);
  }

  get exists(): boolean {
    return this.config.source !== 'built-in';
  }

  /** Where edits are saved; `undefined` when they last only until exit. */
  get target(): string | undefined {
    const { source, discovered } = this.config;
    const user = userConfigPath(this.#options);
    const isUsers = !this.exists || source === findUserConfig(this.#options);
    return source === user || (discovered && isUsers) ? user : undefined;
  }

  /** Takes up what others have written to the file. Returns whether unsaved edits were lost to it. */
  async refresh(): Promise<boolean> {
    const found = await read(this.#options);
    const known = this.#onDisk;
    if (found.config.source === known.config.source && found.text === known.text) return false;
    const hadEdits = this.#current.text !== known.text;
    this.#onDisk = this.#current = found;
    this.#history = [];
    return hadEdits;
  }

  /** @throws {RouterError} and changes nothing, if the result is not valid or cannot be saved. */
  edit(edit: Edit): void {
    const { config, text } = this.#current;
    const edited = editYaml(text, edit(config, this.written));
    if (edited === text) return;
    this.write(edited);
    this.#history.push(text);
  }

  /** Returns whether there was an edit to undo. */
  undo(): boolean {
    const text = this.#history.at(-1);
    if (text === undefined) return false;
    this.write(text);
    this.#history.pop();
    return true;
  }

  write(text: string): void {
    const { target } = this;
    const source = target ?? this.config.source;
    const parsed = parseConfig(text, displayPath(source, this.#options.cwd));
    const version = { text, config: { ...parsed, source, discovered: this.config.discovered } };
    if (target !== undefined) {
      replaceFile(target, text);
      this.#onDisk = version;
    }
    this.#current = version;
  }
}

async function read(options: LoadConfigOptions): Promise<Version> {
  const config = await loadConfig(options);
  return {
    config,
    text: config.source === 'built-in' ? '' : await readFile(config.source, 'utf8'),
  };
}
