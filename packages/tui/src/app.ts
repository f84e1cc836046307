import path from 'node:path';
import type { Scope } from '@cli-router/background/internal';
import {
  displayPath,
  findWorkflow,
  resolvePath,
  type Config,
  type Place,
  type Workflow,
} from '@cli-router/core/internal';
import { createRedaction } from '@cli-router/workflow/internal';
import type { ConfigFile, Edit } from './config/config-file.js';
import { inheritedFrom } from './config/inherited.js';
import type { Terminal } from './terminal/terminal.js';
import type { Notice } from './ui/screen.js';
import { Ui } from './ui/ui.js';

/** What the screens share, from start to exit. */
export class App {
  readonly ui: Ui;
  /** The runs whose summary the user has been shown. */
  readonly seen = new Set<string>();
  /** The request that the Workflow screen runs. */
  request: string | undefined;
  /** The text to print on exit, when the screens are gone. */
  exitText = '';

  constructor(
    readonly place: Place,
    /** Aborts on Ctrl+C and on the caller's signal. */
    readonly signal: AbortSignal,
    readonly terminal: Terminal,
    readonly file: ConfigFile,
    readonly workflowName: string,
    readonly routerFile: string | undefined,
  ) {
    this.ui = new Ui(terminal, signal);
  }

  get config(): Config {
    return this.file.config;
  }

  get scope(): Scope {
    return { ...this.place, config: this.config };
  }

  get workflow(): Workflow {
    return findWorkflow(this.config, this.workflowName);
  }

  /** Says what becomes of edits. */
  get savingNote(): Notice {
    const { target } = this.file;
    if (target !== undefined)
      return { tone: 'faint', text: `Edits are saved to ${this.shorten(target)}.` };
    const source = this.shorten(this.config.source);
    return { tone: 'warning', text: `Edits last only until exit: ${source} is left unchanged.` };
  }

  /** Says what becomes of edits to the workflow's stages. */
  get stageSavingNote(): Notice {
    const source = inheritedFrom(this.file.onDisk, ['workflows', this.workflowName, 'stages']);
    if (source === undefined) return this.savingNote;
    const text = `Edits last only until exit: the stages come from ${this.shorten(source)}.`;
    return { tone: 'warning', text };
  }

  /** A path from the project if it is in it, else from `~`. */
  shorten(file: string): string {
    const fromProject = displayPath(file, this.place.cwd);
    if (!path.isAbsolute(fromProject)) return fromProject;
    const fromHome = displayPath(file, resolvePath('~', this.place));
    return path.isAbsolute(fromHome) ? file : path.join('~', fromHome);
  }

  /** Hides the values that the config asks to redact. */
  redact(text: string): string {
    return createRedaction(this.config, this.place.env)(text);
  }

  /** Catches up with the file on disk. Returns whether it is valid; if not, the screen says why. */
  async refresh(): Promise<boolean> {
    const lostEdits = await this.ui.attempt(() => this.file.refresh());
    if (lostEdits)
      this.ui.notify('warning', 'The config changed on disk, and replaces the edits made here.');
    return lostEdits !== undefined;
  }

  /** Returns whether the edit was made; if not, the screen says why. */
  async edit(edit: Edit): Promise<boolean> {
    if (!(await this.refresh())) return false;
    const isMade = await this.ui.attempt(() => {
      this.file.edit(edit);
      return true;
    });
    return isMade ?? false;
  }

  async undo(): Promise<void> {
    if (!(await this.refresh())) return;
    await this.ui.attempt(() => {
      this.ui.notify('accent', this.file.undo() ? 'Undone.' : 'Nothing to undo.');
    });
  }
}
