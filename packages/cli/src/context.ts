import {
  enforceStrict,
  findRoot,
  loadConfig,
  RouterError,
  type Config,
  type Place,
  type Root,
  type ValuesOf,
} from '@cli-router/core/internal';
import type { Receipt } from '@cli-router/workflow/internal';
import type { GlobalOptions } from './args/option.js';
import { printLines, printWarning } from './output/print.js';

/** What a command has to say: fields for the receipt, and the same for a person. */
export interface Outcome {
  readonly receipt: Partial<Receipt> & Readonly<Record<string, unknown>>;
  /** The result for a person, on stdout. It is left out with `--json`. */
  readonly lines?: readonly string[];
  /** In place of `lines`, for a result that takes more than lines on stdout. */
  readonly print?: () => void | Promise<void>;
}

export type Handler<Table = unknown> = (context: Context<Table>) => Promise<Outcome>;

/** One invocation of a command. `Table` is the type of the options that it declares. */
export class Context<Table = unknown> {
  /** The warnings that `report` has printed. */
  readonly warnings: string[] = [];
  #config: Config | undefined;
  #root: Root | undefined;

  constructor(
    readonly command: string,
    readonly options: GlobalOptions & ValuesOf<Table>,

    /** The value of each operand that the command declares. */
    readonly operands: readonly (string | undefined)[],
  ) {}

  /** Where the command acts: beside a `root: true` config above, else `here`. */
  get place(): Place {
    return this.options.config === undefined
      ? (this.#root ??= findRoot(this.here)).place
      : this.here;
  }

  /** Where the user stands. A path that they type, or are shown, is relative to this. */
  get here(): Place {
    return currentPlace();
  }

  /** The config, if the command has got as far as loading it. */
  get loaded(): Config | undefined {
    return this.#config;
  }

  /** For a command that reports the config's warnings along with its own. */
  async loadConfig(): Promise<Config> {
    return (this.#config ??= await this.#load());
  }

  #load(): Promise<Config> {
    const loading = loadConfig({ ...this.place, path: this.options.config });
    const passedOver = this.#root?.passedOver;
    // Not a warning, which would make `--strict` refuse a config that it has always accepted.
    if (passedOver) {
      const advice = "To use it from subfolders, add 'root: true' to it.";
      printLines([`note: ${passedOver} was passed over. ${advice}`], 'stderr');
    }
    return loading;
  }

  async config(): Promise<Config> {
    const config = await this.loadConfig();
    this.report(config.warnings);
    return config;
  }

  /** The place with its config, for a library call that reports the config's warnings itself. */
  async scope(): Promise<Place & { readonly config: Config }> {
    return { ...this.place, config: await this.loadConfig() };
  }

  /** For a command that is of use while the config is broken, which still obeys its version gate. */
  async passVersionGate(): Promise<void> {
    await this.loadConfig().catch((error: unknown) => {
      if (!(error instanceof RouterError) || error.code !== 'invalid_file') throw error;
    });
  }

  /** Prints warnings, or with `--strict` refuses to go on. */
  report(warnings: readonly string[]): void {
    enforceStrict(this.options.strict, warnings);
    this.warnings.push(...warnings);
    for (const warning of warnings) printWarning(warning);
  }
}

/** @throws {RouterError} if the user's folder has been removed. */
export function currentPlace(): Place {
  try {
    return { cwd: process.cwd(), env: process.env };
  } catch (cause) {
    throw new RouterError('usage', 'The current folder no longer exists.', { cause });
  }
}
