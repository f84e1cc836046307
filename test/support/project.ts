import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { fromYaml, loadConfig } from '@cli-router/core/internal';
import { processIdentity } from '@cli-router/engine/internal';
import { afterEach, beforeEach, expect } from '@jest/globals';
import { ScratchProject } from '../../scripts/scratch-project.mjs';

const STAND_IN = fileURLToPath(new URL('stand-in.cjs', import.meta.url));

export const LIMIT = { err: 'Error: 429 Too Many Requests\n', exit: 1 };
export const LOGGED_OUT = { err: 'Not logged in. Please run /login\n', exit: 1 };
export const FOREVER = { until: 'never' };

/** What claude prints last with `--output-format stream-json`. */
export const claudeResult = (fields = {}) =>
  `${JSON.stringify({ type: 'result', subtype: 'success', is_error: false, result: 'claude answer', ...fields })}\n`;

export class Project extends ScratchProject {
  #children = [];

  constructor() {
    super();
    this.env.TZ = 'UTC';
    this.write(`${this.root}/calls`, '');
  }

  /** Installs a stand-in that performs `acts` in turn, and returns a tool that runs it. */
  agent(name, ...acts) {
    this.write(`${this.root}/${name}.json`, acts.length > 0 ? acts : [{ out: `${name} answer` }]);
    this.install(name, `#!/bin/sh\nexec node '${STAND_IN}' '${this.root}' ${name} "$@"\n`);
    return { command: [name, '{prompt}'] };
  }

  /** One stand-in for each name, each of which answers with its name. */
  agents(...names) {
    return Object.fromEntries(names.map((name) => [name, this.agent(name)]));
  }

  configure(tools, stages, { workflow = {}, ...rest } = {}) {
    this.write('cli-router.yaml', {
      tools,
      workflows: { default: { ...workflow, stages } },
      ...rest,
    });
  }

  /** The stage `s` on the tool `a`. */
  oneStage({ acts = [], tool = {}, stage = {}, defaults = {} } = {}) {
    this.configure(
      { a: { ...this.agent('a', ...acts), ...tool } },
      [{ id: 's', tool: 'a', ...stage }],
      { defaults },
    );
  }

  start(args, options) {
    const started = super.start(args, options);
    this.#children.push(started);
    return started;
  }

  async json(args, options) {
    const { code, stdout } = await this.run(['--json', ...args], options);
    const receipt = JSON.parse(stdout);
    expect(receipt.exit_code).toBe(code);
    return receipt;
  }

  /** What the library needs in order to run here. */
  async host() {
    const place = { cwd: this.cwd, env: this.env };
    return { ...place, config: await loadConfig(place) };
  }

  /** Lets go of a stand-in that waits `until` this. */
  open(gate) {
    this.write(`${this.root}/${gate}`, '');
  }

  calls(name) {
    const calls = this.read(`${this.root}/calls`).split('\n').slice(0, -1);
    return calls
      .map((line) => JSON.parse(line))
      .filter((call) => name === undefined || call.name === name);
  }

  get order() {
    return this.calls()
      .map(({ name }) => name)
      .join(' ');
  }

  prompts(name) {
    return this.calls(name).map(({ args }) => args.at(-1));
  }

  artifact(name) {
    return this.read(path.join(this.runs().at(-1), name));
  }

  get manifest() {
    return fromYaml(this.artifact('run.yaml'));
  }

  /** Every file that the router wrote, as one text. */
  get records() {
    return [this.path('.cli-router'), this.env.HOME]
      .flatMap((dir) =>
        fs.readdirSync(dir, { recursive: true }).map((name) => path.join(dir, name)),
      )
      .filter((file) => fs.statSync(file).isFile())
      .map((file) => this.read(file))
      .join('\n');
  }

  async dispose() {
    for (const { child } of this.#children) child.kill();
    await Promise.all(this.#children.map(({ ended }) => ended));
    this.remove();
  }
}

/** A new project for each test of the file that imports it. */
export let p: Project;
beforeEach(() => {
  p = new Project();
});
afterEach(() => p.dispose());

export const isAlive = (pid) => processIdentity(pid) !== undefined;

export async function until(condition) {
  for (let tries = 0; !condition(); tries++) {
    if (tries > 1000) throw new Error(`Never came true: ${condition}`);
    await sleep(20);
  }
}
