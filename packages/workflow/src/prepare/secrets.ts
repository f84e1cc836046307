import type { Config, Environment } from '@cli-router/core/internal';
import { createRedactor, type Redactor } from '@cli-router/engine/internal';

/** The values that any tool asks to redact. One tool's secret may turn up in another's output. */
export class Secrets {
  readonly redactor: Redactor;
  readonly #names: ReadonlySet<string>;
  readonly #env: Environment;

  constructor(config: Config, env: Environment) {
    const secrets = [...config.tools.values()].flatMap(({ redact, environment }) =>
      redact.flatMap((name) =>
        [env[name], environment.set[name]].flatMap((value) =>
          typeof value === 'string' ? { name, value } : [],
        ),
      ),
    );
    this.redactor = createRedactor(secrets);
    this.#names = new Set([...config.tools.values()].flatMap(({ redact }) => redact));
    this.#env = env;
  }

  redact(text: string): string {
    return this.redactor.redact(text);
  }

  /** Fills redacted values back into saved text, from the environment. */
  restore(text: string, warn: (message: string) => void): string {
    return text.replace(/\[REDACTED:(\w+)\]/g, (marker, name: string) => {
      const value = this.#names.has(name) ? this.#env[name] : undefined;
      if (value) return value;
      warn(`the saved request holds ${marker}, and ${name} is unset or no longer redacted`);
      return marker;
    });
  }

  /** Redacts every text in plain data. */
  redactAll<Data>(data: Data): Data {
    return mapText(data, (text) => this.redact(text));
  }

  restoreAll<Data>(data: Data, warn: (message: string) => void): Data {
    return mapText(data, (text) => this.restore(text, warn));
  }
}

function mapText<Data>(data: Data, change: (text: string) => string): Data {
  const reviver = (_: string, value: unknown): unknown =>
    typeof value === 'string' ? change(value) : value;
  return JSON.parse(JSON.stringify(data), reviver) as Data;
}

/** A function that replaces every value that the config asks to redact. */
export function createRedaction(config: Config, env: Environment): (text: string) => string {
  const secrets = new Secrets(config, env);
  return (text) => secrets.redact(text);
}
