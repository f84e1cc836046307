import fs from 'node:fs';
import path from 'node:path';
import { fromYaml, toYaml } from '@cli-router/core/internal';
import { processIdentity } from '@cli-router/engine/internal';
import { afterEach } from '@jest/globals';
import { ScratchProject } from '../../../../scripts/scratch-project.mjs';

// A signal would also reach a dead process that its parent has not yet collected.
export const isAlive = (pid: number) => processIdentity(pid) !== undefined;

const cleanUps: (() => unknown)[] = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

/** A sandbox whose config is the user's own, which the TUI saves to. */
export class Project extends ScratchProject {
  readonly userConfig = path.join(this.env.HOME, '.cli-router/config.yaml');

  constructor() {
    super();
    this.env.TERM = 'xterm-256color';
    this.onRemoval(() => this.remove());
  }

  onRemoval(cleanUp: () => unknown) {
    cleanUps.push(cleanUp);
  }

  write(file: string, content: string | object) {
    super.write(file, typeof content === 'string' ? content : toYaml(content));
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
    this.install(name, source);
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
