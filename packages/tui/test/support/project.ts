import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fromYaml, toYaml } from '@cli-router/core';
import { afterEach } from '@jest/globals';

const cleanUps: (() => unknown)[] = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

/** A project with its own HOME, and a PATH that holds only the stand-ins that the test puts there. */
export class Project {
  readonly root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'tui-')));
  readonly cwd = path.join(this.root, 'project');
  readonly env: Record<string, string> = {
    HOME: path.join(this.root, 'home'),
    PATH: path.join(this.root, 'bin'),
    TERM: 'xterm-256color',
  };
  readonly userConfig = path.join(this.env.HOME, '.cli-router/config.yaml');

  constructor() {
    this.onRemoval(() => fs.rmSync(this.root, { recursive: true }));
    for (const folder of [this.cwd, this.env.HOME, this.env.PATH]) fs.mkdirSync(folder);
  }

  onRemoval(cleanUp: () => unknown) {
    cleanUps.push(cleanUp);
  }

  write(file: string, content: string | object) {
    const target = path.resolve(this.cwd, file);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.writeFileSync(target, typeof content === 'string' ? content : toYaml(content));
  }

  read(file: string) {
    return fs.readFileSync(path.resolve(this.cwd, file), 'utf8');
  }

  get saved() {
    return fromYaml(this.read(this.userConfig));
  }

  /** Installs a program, and returns a tool that runs it. `await gate(name)` waits for `open(name)`. */
  agent(name: string, script = `console.log('${name} answer')`) {
    const source = `#!${process.execPath}
      const fs = require('fs');
      const call = { name: '${name}', args: process.argv.slice(2), pid: process.pid };
      fs.appendFileSync(${JSON.stringify(path.join(this.root, 'calls'))}, JSON.stringify(call) + '\\n');
      const isOpen = (gate) => fs.existsSync(${JSON.stringify(this.root)} + '/' + gate);
      const gate = async (gate) => {
        while (!isOpen(gate)) await new Promise((resolve) => setTimeout(resolve, 20));
      };
      (async () => { ${script} })();`;
    fs.writeFileSync(path.join(this.env.PATH, name), source, { mode: 0o755 });
    return { command: [name, '{prompt}'] };
  }

  open(gate: string) {
    fs.writeFileSync(path.join(this.root, gate), '');
  }

  get calls(): { name: string; args: string[]; pid: number }[] {
    const log = path.join(this.root, 'calls');
    const lines = fs.existsSync(log) ? this.read(log).split('\n').slice(0, -1) : [];
    return lines.map((line) => JSON.parse(line));
  }

  /** Writes a user-level config, whose edits are saved. */
  configure(tools: object, stages: object[], rest: object = {}) {
    this.write(this.userConfig, { tools, workflows: { default: { stages } }, ...rest });
    return this;
  }

  /** The stages alpha, beta and gamma, on the tools a, b and g. */
  threeStages(rest: object = {}) {
    return this.configure(
      { a: this.agent('a'), b: this.agent('b'), g: this.agent('g') },
      ['alpha', 'beta', 'gamma'].map((id) => ({
        id,
        tool: id[0],
        input_template: '{user_prompt}',
      })),
      rest,
    );
  }

  get stages() {
    return this.saved.workflows.default.stages;
  }
}
