// Sends notices to the places in `defaults.notify`.
import path from 'node:path';
import { codeOf, messageOf, oneLine, plainText } from '@cli-router/core/internal';
import { findProgram } from '@cli-router/engine/internal';
import type { Uses } from '../context/context.js';
import type { Host } from '../options/host.js';
import { adviceLine, advise } from '../progress/commands.js';
import { quietly } from '../records/quietly.js';
import type { Receipt } from '../records/receipt.js';

const TIMEOUT_SECONDS = 10;
/** Discord takes 2,000 characters, and escapes may double the text. */
const LONGEST_NEWS = 600;
const TITLE = 'CLI-Router';
const WORD_JOINER = '\u2060';

interface NotifierContext extends Uses<'supervisor' | 'secrets'> {
  readonly host: Pick<Host, 'cwd' | 'env' | 'config'>;
}

interface Post {
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string;
}

export class Notifier {
  readonly #context: NotifierContext;
  readonly #warn: (message: string) => void;
  /** The last notice to each target. The next waits for it, so that they arrive in order. */
  readonly #queues = new Map<string, Promise<void>>();
  /** The targets that have failed since the end began. Each further try could cost the whole time limit. */
  readonly #givenUp = new Set<string>();
  #isEnding = false;

  constructor(context: NotifierContext, warn: (message: string) => void) {
    this.#context = context;
    this.#warn = warn;
  }

  /** Returns at once. `news` may hold an agent's words, and `advice` names the command to type. */
  send(news: string, advice: string): void {
    const { host, secrets } = this.#context;
    for (const target of host.config.defaults.notify) {
      const sentence = oneLine(
        secrets.redact(plainText(`${path.basename(host.cwd)}: ${news}`)),
        LONGEST_NEWS,
      );
      const text = `${sentence.replace(/[^.?!…]$/u, '$&.')} ${oneLine(advice, LONGEST_NEWS)}`;
      const earlier = this.#queues.get(target) ?? Promise.resolve();
      this.#queues.set(
        target,
        earlier.then(() => this.#deliver(target, text)),
      );
    }
  }

  /** Resolves once every notice has been sent, or has failed. */
  async settle(): Promise<void> {
    this.#isEnding = true;
    await Promise.all(this.#queues.values());
  }

  async #deliver(target: string, text: string): Promise<void> {
    if (this.#givenUp.has(target)) return;
    const address = target.startsWith('$') ? this.#context.host.env[target.slice(1)] : target;
    // The path of a webhook is its password, so a warning names only the host.
    const url = URL.canParse(address ?? '') ? new URL(address ?? '') : undefined;
    try {
      if (address === 'desktop') await showOnDesktop(this.#context, text);
      else if (url) await post(url, text);
      else throw new Error(address ? 'it is not a URL' : 'it is not set');
    } catch (error) {
      if (this.#isEnding) this.#givenUp.add(target);
      const cause = error instanceof Object && 'cause' in error ? error.cause : error;
      const name = url?.host ?? (target.includes('/') ? 'a URL' : target);
      const message = `a notice was not sent to ${name}: ${codeOf(cause) ?? messageOf(cause)}`;
      quietly(() => this.#warn(message));
    }
  }
}

/** Tells how a run has ended or paused, and waits until that is sent. */
export async function notifyOfEnd(notifier: Notifier, receipt: Receipt, id: string): Promise<void> {
  const { status, outcome, question, error, next_step } = receipt;
  const job = { kind: 'run', id, live: false, continue_with: ['resume', id] } as const;
  const [advice] = advise([next_step ?? 'report', 'report'], job);
  const detail = question ?? error ?? outcome?.replace('_', ' ');
  notifier.send(
    `run ${id} ${status === 'interrupted' ? 'was ' : ''}${status ?? 'ended'}${detail ? `: ${detail}` : ''}`,
    advice ? adviceLine(advice) : '',
  );
  await notifier.settle();
}

async function post(url: URL, text: string): Promise<void> {
  const { headers, body } = postFor(url, text);
  const login = decodeURIComponent(`${url.username}:${url.password}`);
  const response = await fetch(`${url.origin}${url.pathname}${url.search}`, {
    method: 'POST',
    headers: {
      ...headers,
      ...(login !== ':' && { Authorization: `Basic ${Buffer.from(login).toString('base64')}` }),
    },
    body,
    redirect: 'error',
    signal: AbortSignal.timeout(TIMEOUT_SECONDS * 1000),
  });
  await response.body?.cancel();
  if (!response.ok) throw new Error(`it answered ${response.status}`);
}

/** The form that the service at `url` takes, in which `text` is no markup and mentions nobody. */
export function postFor({ hostname }: URL, text: string): Post {
  const json = (value: object): Post => ({
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(value),
  });
  // Chat servers find `@name` and `<!here>` in any text. An invisible character splits them.
  const quiet = text.replace(/@|<(?=[!#]|users\/)/g, `$&${WORD_JOINER}`);
  if (/^hooks\.slack(?:-gov)?\.com$/.test(hostname))
    return json({
      text: withEntities(quiet),
      mrkdwn: false,
      unfurl_links: false,
      unfurl_media: false,
    });
  if (/(?:^|\.)discord(?:app)?\.com$/.test(hostname)) {
    const noEmbeds = 4;
    return json({
      content: quiet.replace(/[\\*_~`|<[\]]/g, '\\$&'),
      allowed_mentions: { parse: [] },
      flags: noEmbeds,
    });
  }
  return hostname.startsWith('ntfy.')
    ? { headers: { Title: TITLE }, body: quiet }
    : json({ text: quiet });
}

async function showOnDesktop({ host, supervisor }: NotifierContext, text: string): Promise<void> {
  const script = [
    'on run argv',
    `display notification (item 1 of argv) with title "${TITLE}"`,
    'end run',
  ];
  const commands = [
    // notify-send reads backslash escapes, and the desktop then reads markup.
    ['notify-send', '--', TITLE, withEntities(text).replaceAll('\\', '\\\\')],
    ['osascript', ...script.flatMap((line) => ['-e', line]), '--', text],
  ];
  const command = commands.find(([program = '']) => findProgram(program, host) !== undefined);
  if (!command) throw new Error('neither notify-send nor osascript is on the PATH');
  const { cwd, env } = host;
  const result = await supervisor.capture({
    command,
    cwd,
    env,
    stdin: 'closed',
    timeoutSeconds: TIMEOUT_SECONDS,
  });
  if (result.exitCode !== 0)
    throw new Error(
      result.detail ?? (oneLine(result.stderr.toString(), 200) || `exit code ${result.exitCode}`),
    );
}

function withEntities(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}
