// The review page: a frame that never changes, and regions that its script asks for.
import { digest } from '@cli-router/core/internal';
import {
  BASE_STYLES,
  html,
  pageTitle,
  webPage,
  type Content,
  type Markup,
} from '@cli-router/report/internal';
import type { ActionProgress } from './action-queue.js';
import type { Served } from './actions.js';
import { actionBar, invitation } from './buttons.js';
import { queue, top } from './overview.js';
import { ACTIONS } from './script/actions.js';
import { DRAFTS } from './script/drafts.js';
import { SYNC } from './script/sync.js';
import type { Snapshot } from './snapshot.js';
import { STYLES } from './styles.js';
import { taskView } from './task.js';

const KEYS = [
  ['j k', 'The next task, and the one before'],
  ['n p', 'The next changed line, and the one before'],
  ['l', 'Comment on that line; or click any line'],
  ['c', 'Comment on the task'],
  ['s', 'Send the comments; while typing, Ctrl+Enter'],
  ['a', 'Accept'],
  ['r', 'Retry'],
  ['x', 'Cancel'],
  ['d', 'Drop'],
  ['t', 'Add a task'],
  ['g', 'Go on with the backlog'],
  ['m', 'Merge'],
  ['/', 'Find a task'],
  ['Esc', 'Leave a text box'],
] as const;

export interface PageUpdate {
  readonly title: string;
  readonly task: string | null;
  readonly invitation: string;
  /** A region whose version the page has already comes without its markup. */
  readonly regions: Readonly<Record<string, { version: string; html: string | undefined }>>;
  readonly results: readonly ActionProgress[];
}

export function pageUpdate(snapshot: Snapshot, known: readonly string[]): PageUpdate {
  const { report, task, results } = snapshot;
  const region = (name: string, content: Content): [string, PageUpdate['regions'][string]] => {
    const { source } = html`${content}`;
    const version = digest(`${name} ${task?.id ?? ''} ${source}`);
    return [name, { version, html: known.includes(version) ? undefined : source }];
  };
  return {
    title: pageTitle(report),
    task: task?.id ?? null,
    invitation: task ? invitation(task) : '',
    regions: Object.fromEntries([
      region('top', top(snapshot)),
      region('queue', queue(snapshot)),
      region('task', taskView(snapshot)),
      region('actions', actionBar(snapshot)),
    ]),
    results,
  };
}

/** `token` is given only to one who has shown it, or the ticket that stands for it. */
export function reviewPage({ folder, handle }: Served, token?: string): string {
  const command = handle ? 'cli-router serve' : 'cli-router review';
  const body = html`<main id="locked" class="alone" hidden>
      <h1>This page needs its link</h1>
      <p>
        Each start of the server makes a new one. Open the link that <code>${command}</code> printed
        last, or run that again.
      </p>
    </main>
    <div id="app" data-backlog="${digest(folder.id)}" data-token="${token}">
      <div id="connection" role="alert">
        <p id="lost" hidden>
          The server has stopped, so this page is out of date. To get back, run
          <code>${command}</code> and open its link. What you have typed stays in this tab.
        </p>
        <p id="replaced" hidden>
          The server was started again, with a new link. Open that link in any tab, and this one
          reconnects.
        </p>
      </div>
      <header id="top"></header>
      <nav id="side" aria-label="Tasks">
        <input id="find" type="search" placeholder="Find a task" aria-label="Find a task" />
        <div id="queue"></div>
      </nav>
      <main>
        <article id="task" tabindex="0" aria-label="The task"></article>
        <div id="composer" hidden>
          <textarea id="words" rows="1" aria-label="Your words for the agent"></textarea>
          <div>
            <div id="actions" class="buttons"></div>
            <span id="tally"></span>
          </div>
        </div>
      </main>
      <noscript
        >This page needs JavaScript. <code>cli-router report --open</code> does not.</noscript
      >
    </div>
    <div id="toast" role="status">
      <p></p>
      <button id="dismiss" class="plain">Close</button>
    </div>
    <template id="comment"
      ><div class="comment">
        <label
          ><span></span><textarea rows="1" placeholder="What should change here?"></textarea>
        </label>
        <button class="plain">Remove</button>
      </div></template
    >
    ${dialogs()}`;
  const script = SYNC + DRAFTS + ACTIONS;
  return webPage({ title: 'Review', body, styles: BASE_STYLES + STYLES, script, isServed: true });
}

function dialogs(): Markup {
  const keys = KEYS.map(
    ([names, help]) =>
      html`<dt>${names.split(' ').map((name) => html`<kbd>${name}</kbd> `)}</dt>
        <dd>${help}</dd>`,
  );
  return html`<dialog id="confirm" aria-labelledby="confirm-question">
      <form method="dialog">
        <h2 id="confirm-question">Are you sure?</h2>
        <p id="confirm-detail" class="quiet"></p>
        <div class="buttons">
          <button type="button" value="no" aria-keyshortcuts="n" autofocus>
            Not now <kbd aria-hidden="true">n</kbd>
          </button>
          <button id="confirm-yes" class="primary" value="yes" aria-keyshortcuts="y">
            Yes <kbd aria-hidden="true">y</kbd>
          </button>
        </div>
      </form>
    </dialog>
    <dialog id="add" aria-labelledby="add-title">
      <form method="dialog">
        <h2 id="add-title">Add a task</h2>
        <label>Title <input name="title" required autocomplete="off" /></label>
        <label>Details <textarea name="description"></textarea></label>
        <div class="buttons">
          <button type="button" value="no">Not now</button>
          <button class="primary" value="yes">Add</button>
        </div>
      </form>
    </dialog>
    <dialog id="keys" aria-labelledby="keys-title">
      <h2 id="keys-title">Keys</h2>
      <dl>${keys}</dl>
      <div class="buttons"><button value="no">Close</button></div>
    </dialog>`;
}
