import type { Frame, Size } from '../terminal/display.js';
import type { Tone } from '../text/layout.js';

/** What an action returns, in place of the next state, to end its screen. */
export class Done<Result> {
  constructor(readonly result: Result) {}
}

/** How a key is presented. The hint line and the `?` page are both made from these. */
export interface KeyHelp {
  /** The names of the keys; the first is the one that is shown, unless there is a `label`. */
  readonly keys: readonly [string, ...string[]];
  readonly label?: string;
  /** A word or two for the hint line. */
  readonly hint?: string | undefined;
  /** The hint line has no room for a key that is of no use just now. */
  readonly isOfUse?: () => boolean;
  /** A phrase for the `?` page. */
  readonly help?: string;
}

export interface Binding<State, Result> extends KeyHelp {
  readonly act: (state: State, area: Size) => State | Done<Result>;
}

export interface Notice {
  readonly tone: Tone;
  readonly text: string;
}

export interface Heading {
  /** The path from the main menu, such as `['Runs', id]`. */
  readonly title: readonly string[];
  /** A line at the foot, for as long as no notice takes its place. */
  readonly note?: Notice | undefined;
}

/** A state, a view of it, and the keys that change it. */
export interface Screen<State, Result> extends Heading {
  readonly initial: State;
  readonly view: (state: State, area: Size) => Frame;
  /** A word at the right of the title, such as the position in a list. */
  readonly aside?: (state: State, area: Size) => string;
  readonly bindings: readonly Binding<State, Result>[];
  /** Takes typed and pasted text. With it, `q`, `b` and `?` are just characters. */
  readonly type?: (state: State, text: string) => State;
  /** Set where leaving would abandon a run: `q` and `b` are not offered. */
  readonly modal?: boolean;
  /** Ends the screen by something other than a key. Such a screen outlasts Ctrl+C until it does. */
  readonly until?: () => Done<Result> | undefined;
  /** Redraws this often, for clocks and spinners. */
  readonly tickMs?: number;
}

/** Unwinds every open screen. */
export class Leave extends Error {
  constructor(readonly to: 'menu' | 'shell') {
    super(`Leaving to the ${to}`);
  }
}
