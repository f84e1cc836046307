import { plainText } from '@cli-router/core/internal';
import type { Frame, Size } from '../terminal/display.js';
import { firstLines, fit, paint, windowStart } from '../text/layout.js';
import { Done, type Binding, type Heading } from '../ui/screen.js';
import type { Ui } from '../ui/ui.js';
import * as buffers from './text-buffer.js';
import type { Motion, TextBuffer } from './text-buffer.js';

export interface EditorOptions extends Heading {
  /** In a `document`, Enter breaks the line. A `message` is sent by Enter. */
  readonly kind: 'document' | 'message';
  /** What submitting does, for the hint line. */
  readonly verb: string;
  /** Stands above the label, in at most two thirds of the screen. */
  readonly head?: (width: number) => readonly string[];
  readonly label: string;
  readonly text?: string | undefined;
  /** Stays on view under the text. */
  readonly legend?: (width: number) => readonly string[];
  /** Returns why the text cannot be submitted, if it cannot. */
  readonly refuse: (text: string) => string | undefined;
  /** Cancels it, as Esc does. It must abort on Ctrl+C too. */
  readonly signal?: AbortSignal | undefined;
}

type EditorBinding = Binding<TextBuffer, string | undefined>;

const GUTTER = '│ ';
/** The cursor needs a cell of its own after the last character. */
const textWidth = ({ width }: Size): number => width - GUTTER.length - 1;

const moves = (keys: EditorBinding['keys'], motion: Motion): EditorBinding => ({
  keys,
  act: (buffer) => ({ ...buffer, cursor: motion(buffer) }),
});
const erases = (keys: EditorBinding['keys'], motion: Motion): EditorBinding => ({
  keys,
  act: (buffer) => buffers.erase(buffer, motion(buffer)),
});
const climbs = (key: string, by: (area: Size) => number): EditorBinding => ({
  keys: [key],
  act: (buffer, area) => ({
    ...buffer,
    cursor: buffers.rowsAway(buffer, by(area), textWidth(area)),
  }),
});

const EDITING: readonly EditorBinding[] = [
  moves(['left', 'ctrl+b'], buffers.left),
  moves(['right', 'ctrl+f'], buffers.right),
  moves(['ctrl+left', 'alt+left', 'alt+b'], buffers.wordLeft),
  moves(['ctrl+right', 'alt+right', 'alt+f'], buffers.wordRight),
  moves(['home', 'ctrl+a'], buffers.lineStart),
  moves(['end', 'ctrl+e'], buffers.lineEnd),
  moves(['ctrl+home'], () => 0),
  moves(['ctrl+end'], ({ text }) => text.length),
  climbs('up', () => -1),
  climbs('down', () => 1),
  climbs('pageup', ({ height }) => -Math.ceil(height / 2)),
  climbs('pagedown', ({ height }) => Math.ceil(height / 2)),
  erases(['backspace'], buffers.left),
  erases(['delete'], buffers.right),
  erases(['ctrl+w', 'alt+backspace'], buffers.wordLeft),
  erases(['ctrl+u'], buffers.lineStart),
  erases(['ctrl+k'], buffers.lineEnd),
];

/** Asks for text. Returns `undefined` on Esc. A refusal keeps the text and the cursor. */
export function askText(ui: Ui, options: EditorOptions): Promise<string | undefined> {
  const { title, note, kind, verb, refuse, signal } = options;
  const text = plainText(options.text ?? '');
  const submit: EditorBinding = {
    keys: [kind === 'document' ? 'ctrl+d' : 'enter'],
    hint: verb,
    act: (buffer) => {
      const reason = refuse(buffer.text);
      if (reason === undefined) return new Done(buffer.text);
      ui.notify('bad', reason);
      return buffer;
    },
  };
  const breakLine: EditorBinding = {
    keys: [kind === 'document' ? 'enter' : 'alt+enter'],
    hint: 'new line',
    act: (buffer) => buffers.insert(buffer, '\n'),
  };
  return ui.show<TextBuffer, string | undefined>({
    title,
    note,
    initial: { text, cursor: text.length },
    view: (buffer, area) => view(options, buffer, area),
    type: buffers.insert,
    ...(signal && { until: () => (signal.aborted ? new Done(undefined) : undefined) }),
    bindings: [
      submit,
      breakLine,
      { keys: ['escape'], hint: 'cancel', act: () => new Done(undefined) },
      ...EDITING,
    ],
  });
}

function view({ head, label, legend }: EditorOptions, buffer: TextBuffer, area: Size): Frame {
  const above = [
    ...(head ? [...firstLines(head(area.width), Math.floor((area.height * 2) / 3)), ''] : []),
    fit(label, area.width),
  ];
  const below = legend ? ['', ...legend(area.width)] : [];
  const height = Math.max(area.height - below.length - above.length, 1);
  const rows = buffers.rowsOf(buffer.text, textWidth(area));
  const { row, column } = buffers.locate(rows, buffer.cursor);
  const start = windowStart(rows.length, height, row);
  const shown = rows.slice(start, start + height).map(({ text }, index) => {
    const hidesAbove = index === 0 && start > 0;
    const hidesBelow = index === height - 1 && start + height < rows.length;
    return paint('accent', hidesAbove ? '↑ ' : hidesBelow ? '↓ ' : GUTTER) + text;
  });
  return {
    lines: [...above, ...shown, ...below],
    cursor: { row: row - start + above.length, column: column + GUTTER.length },
  };
}
