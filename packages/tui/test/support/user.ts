import xterm from '@xterm/headless';

export const KEY = {
  up: '\x1b[A',
  down: '\x1b[B',
  right: '\x1b[C',
  left: '\x1b[D',
  home: '\x1b[H',
  end: '\x1b[F',
  delete: '\x1b[3~',
  pageDown: '\x1b[6~',
  backspace: '\x7f',
  enter: '\r',
  ctrlC: '\x03',
  ctrlD: '\x04',
  ctrlZ: '\x1a',
};

export const paste = (text: string) => `\x1b[200~${text}\x1b[201~`;

const MENU = [
  'Prompt',
  'Workflow',
  'Stage configuration',
  'Model Config',
  'Runs',
  'Backlog',
] as const;

/** Someone at a terminal: they press keys, and read what an emulator makes of the output. */
export class User {
  readonly emulator: xterm.Terminal;
  /** Everything that was written, escape sequences included. */
  raw = '';

  constructor(
    private readonly send: (keys: string) => void,
    size: { cols: number; rows: number },
  ) {
    this.emulator = new xterm.Terminal({ ...size, allowProposedApi: true });
  }

  receive(data: string) {
    this.raw += data;
    this.emulator.write(data);
  }

  get lines() {
    const buffer = this.emulator.buffer.active;
    return Array.from({ length: this.emulator.rows }, (_, row) =>
      buffer.getLine(buffer.baseY + row)!.translateToString(true),
    );
  }

  get screen() {
    return this.lines.join('\n');
  }

  press(...keys: string[]) {
    this.send(keys.join(''));
    return this;
  }

  /** Esc goes alone, and is waited for: with a key right behind it, it would read as Alt+key. */
  escapeTo(wanted: string | RegExp) {
    return this.press('\x1b').sees(wanted);
  }

  async sees(wanted: string | RegExp) {
    const isShown = () =>
      typeof wanted === 'string' ? this.screen.includes(wanted) : wanted.test(this.screen);
    await this.until(isShown, String(wanted));
    return this;
  }

  async until(condition: () => unknown, what = String(condition)) {
    for (const deadline = Date.now() + 30_000; ;) {
      await new Promise<void>((resolve) => this.emulator.write('', resolve));
      // A frame may arrive in pieces.
      if (!this.emulator.modes.synchronizedOutputMode && condition()) return;
      if (Date.now() > deadline) throw new Error(`Waited in vain for ${what}:\n${this.screen}`);
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
  }

  async opens(entry: (typeof MENU)[number]) {
    await this.sees('Quit');
    // From the end, as work that is under way comes before these.
    return this.press(KEY.end, 'k'.repeat(MENU.length - MENU.indexOf(entry)), KEY.enter).sees(
      `› ${entry}`,
    );
  }

  async runs(request: string) {
    await this.opens('Prompt');
    return this.press(request, KEY.enter);
  }
}
