import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {
  codeOf,
  RouterError,
  sumUsage,
  updateQuota,
  type Place,
  type QuotaUse,
  type Usage,
} from '@cli-router/core/internal';
import { priceUsage, type Pricing } from '@cli-router/policy/internal';
import {
  hasTokens,
  LineSplitter,
  type SessionLog,
  type SessionLogEntry,
  type Tally,
} from '@cli-router/providers/internal';
import { RememberedQuotas, type AttemptRecord } from '@cli-router/store/internal';
import type { Host } from '../options/host.js';
import type { PreparedRoute } from '../prepare/prepared-route.js';

const CHUNK_BYTES = 256 * 1024;
const MAX_LINE_BYTES = 4 * 1024 * 1024;
/** A day may have hundreds of files, so sub-agents are not looked for at every read. */
const SEARCH_EVERY_MS = 1000;
/** Some file systems round the time of a write down. */
const MTIME_SLACK_MS = 2000;

interface MeterOptions extends LogScope {
  readonly hasBudget: boolean;
  /** The conversation's id, if that is known before the CLI prints it. */
  readonly sessionId?: string | undefined;
}

/** What a process has used, with its cost. */
export type Measurement = Pick<AttemptRecord, 'usage' | 'quota'>;

/** Measures one process, from what it prints and what its CLI logs. */
export class Meter {
  readonly #log: SessionLogReader | undefined;
  #remembered = '';

  constructor(
    private readonly host: Host,
    private readonly prepared: PreparedRoute,
    private readonly options: MeterOptions,
  ) {
    const log = prepared.provider?.sessionLog;
    this.#log = log && new SessionLogReader(log, options);
  }

  async measure(printed: Tally, isLast = false): Promise<Measurement> {
    const { counted, streamed, model, quota } = this.#withLog(printed, isLast);
    const { provider, route, labels, account } = this.prepared;
    const pricing: Pricing = {
      prices: this.host.config.prices,
      names: [model ?? [], labels.model ?? []].flat(),
      maker: provider?.maker,
      // A hand-written command may run anybody's model, but a budget must count something.
      estimatesUnnamed: route.tool.kind === 'provider' || this.options.hasBudget,
    };
    const parts = await Promise.all([
      priceUsage(counted, pricing),
      priceUsage(streamed, { ...pricing, isProvisional: provider?.supports.cost }),
    ]);
    const usage = sumUsage(parts);
    if (quota.length === 0) return { usage };
    return { usage: { ...usage, on_subscription: true }, quota: { account, windows: quota } };
  }

  /** Tells every router on the machine what the CLI has said of its subscription. */
  shareQuota(printed: Tally, isLast = false): void {
    const windows = this.#withLog(printed, isLast).quota;
    const news = JSON.stringify(windows);
    if (windows.length === 0 || news === this.#remembered) return;
    this.#remembered = news;
    try {
      new RememberedQuotas(this.host).remember(this.prepared.account, this.prepared.name, windows);
    } catch (error) {
      if (!(error instanceof RouterError)) throw error;
      this.host.onWarning?.(`quota cannot be remembered, so no reserve is kept. ${error.message}`);
    }
  }

  #withLog(printed: Tally, isLast: boolean): Tally {
    const { sessionId = this.options.sessionId } = printed;
    const logged = sessionId === undefined ? undefined : this.#log?.read(sessionId, isLast);
    if (!logged) return printed;
    const isSuperseded =
      this.prepared.provider?.sessionLog?.isPartial && hasTokens(printed.counted);
    const counted = hasTokens(logged.usage) && !isSuperseded ? logged.usage : printed.counted;
    return { ...printed, counted, model: logged.model ?? printed.model, quota: logged.quota };
  }
}

/** One file, as far as it has been read. */
interface Thread {
  readonly lines: LineSplitter;
  offset: number;
  /** `undefined` until its first line is there. */
  id: string | undefined;
  isOurs: boolean;
  calls: Usage | undefined;
  readonly lastCalls: Map<string, Usage>;
}

interface Logged {
  readonly usage: Usage;
  readonly model: string | undefined;
  readonly quota: readonly QuotaUse[];
}

interface LogScope extends Place {
  /** When the process began, in epoch milliseconds. */
  readonly since: number;
  /** The files also hold what earlier processes did. */
  readonly isContinued: boolean;
}

/** Follows the files in which a CLI logs a conversation and its sub-agents. */
class SessionLogReader {
  readonly #root: string;
  readonly #threads = new Map<string, Thread>();
  readonly #seenCalls = new Set<string>();
  #ownFolder: string | undefined;
  #searchedAt: number | undefined;
  #model: string | undefined;
  #quota: readonly QuotaUse[] = [];

  constructor(
    private readonly log: SessionLog,
    private readonly scope: LogScope,
  ) {
    const { cwd, env } = scope;
    const usual = path.join(env.HOME ?? os.homedir(), log.home.fallback);
    const home = [env[log.home.variable]].find(Boolean) ?? usual;
    this.#root = path.resolve(cwd, home, log.folder);
  }

  /** What has been logged so far. Files that cannot be read say nothing. */
  read(session: string, isLast: boolean): Logged {
    const isDue = Date.now() - (this.#searchedAt ?? 0) >= SEARCH_EVERY_MS;
    if (isLast || isDue || this.#ownFolder === undefined) this.#search(session);
    for (const [file, thread] of this.#threads)
      unlessUnreadable(() => this.#follow(file, thread, session));
    const parts = Array.from(this.#threads.values(), ({ calls, lastCalls }) =>
      calls && hasTokens(calls) ? calls : sumUsage([...lastCalls.values()]),
    );
    return { usage: sumUsage(parts), model: this.#model, quota: this.#quota };
  }

  #search(session: string): void {
    const search = { root: this.#root, session, list: entriesOf };
    const mayBeOld = this.scope.isContinued && this.#searchedAt === undefined;
    this.#searchedAt = Date.now();
    this.#ownFolder ??= this.log
      .folders(search, mayBeOld)
      .find((folder) => entriesOf(folder).some((file) => this.log.isFileOf(file, session)));
    if (this.#ownFolder === undefined) return;

    const folders = new Set([
      this.#ownFolder,
      ...this.log.subAgentFolders(search, this.#ownFolder),
    ]);
    for (const file of [...folders].flatMap(entriesOf)) {
      if (this.#threads.has(file)) continue;
      const written = unlessUnreadable(() => fs.statSync(file).mtimeMs) ?? 0;
      if (written < this.scope.since - MTIME_SLACK_MS) continue;
      const lines = new LineSplitter(MAX_LINE_BYTES);
      const unread = { offset: 0, id: undefined, isOurs: true, calls: undefined };
      this.#threads.set(file, { ...unread, lines, lastCalls: new Map() });
    }
  }

  #follow(file: string, thread: Thread, session: string): void {
    if (!thread.isOurs || fs.statSync(file).size <= thread.offset) return;
    // The agent can write in this folder, and a pipe in place of a file must not hold up the router.
    const descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    try {
      for (;;) {
        const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
        const length = fs.readSync(descriptor, chunk, 0, CHUNK_BYTES, thread.offset);
        if (length === 0) return;
        thread.offset += length;
        for (const line of thread.lines.push(chunk.subarray(0, length))) {
          if (thread.id === undefined) {
            const isMain = this.log.isFileOf(file, session);
            const head = isMain ? { thread: session, session } : this.log.readHead(line, file);
            thread.id = head?.thread ?? file;
            thread.isOurs = head?.session === session;
            if (!thread.isOurs) return;
          }
          for (const entry of this.log.readLine(line)) this.#add(entry, thread, session);
        }
      }
    } finally {
      fs.closeSync(descriptor);
    }
  }

  #add(entry: SessionLogEntry, thread: Thread, session: string): void {
    // An entry whose time cannot be read may be an earlier process's, and so be paid for already.
    const isNew = entry.time >= this.scope.since;
    if (this.scope.isContinued && !isNew) return;
    const isMain = thread.id === session;
    switch (entry.type) {
      case 'call':
        // A sub-agent's file may begin with a copy of its parent's.
        if ((entry.thread ?? thread.id) !== thread.id) break;
        if (entry.id !== undefined && this.#seenCalls.has(entry.id)) break;
        if (entry.id !== undefined) this.#seenCalls.add(entry.id);
        thread.calls = sumUsage([thread.calls, entry.usage]);
        break;
      case 'last-call':
        if (isMain) thread.lastCalls.set(entry.id, entry.usage);
        break;
      case 'model':
        if (isMain) this.#model = entry.name;
        break;
      case 'quota':
        if (isMain) this.#quota = updateQuota(this.#quota, entry.windows);
        break;
    }
  }
}

function entriesOf(dir: string): string[] {
  return (unlessUnreadable(() => fs.readdirSync(dir)) ?? []).map((name) => path.join(dir, name));
}

function unlessUnreadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    return undefined;
  }
}
