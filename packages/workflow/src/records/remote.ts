// What passes between a live run and other processes, beside its journal.
import fs from 'node:fs';
import path from 'node:path';
import { eitherSignal } from '@cli-router/core/internal';
import { openInbox, readFrom, timestamp } from '@cli-router/store/internal';
import type { Host } from '../options/host.js';
import type { Activity } from '../state/events.js';
import { quietly } from './quietly.js';

const TICK_MS = 200;
const LONGEST_TEXT = 1600;
/** An agent that prints more than these has its older lines left to its `stdout` artifact. */
const MOST_IN_A_TICK = 20;
const MOST_BYTES = 256 * 1024;

export type DatedActivity = Activity & { readonly time: string };

const activityFile = (dir: string): string => path.join(dir, '.activity.jsonl');

/** Returns a function that gives what the run's agents and checks have said and done since its last call. */
export function activityReader(dir: string): () => DatedActivity[] {
  let from = 0;
  return () => {
    let descriptor: number | undefined;
    try {
      descriptor = fs.openSync(activityFile(dir), 'r');
      if (fs.fstatSync(descriptor).size < from) from = 0;
      const bytes = readFrom(descriptor, from);
      const length = bytes.lastIndexOf('\n') + 1;
      from += length;
      const lines = bytes.toString('utf8', 0, length).split('\n').slice(0, -1);
      return lines.map((line) => JSON.parse(line) as DatedActivity);
    } catch {
      // There is no file before the first line, and one that has just begun anew is read from mid-line.
      return [];
    } finally {
      if (descriptor !== undefined) fs.closeSync(descriptor);
    }
  };
}

/** The last thing that each stage did. */
export function readLatestActivity(dir: string): DatedActivity[] {
  return [...new Map(activityReader(dir)().map((activity) => [activity.key, activity])).values()];
}

/** The host, with a signal that `stopJob` aborts too, and with its activity shown to others. */
export function openRemote(host: Host, dir: string): { host: Host; close: () => void } {
  const stop = new AbortController();
  const closeInbox = openInbox(dir, { onStop: () => stop.abort('SIGINT') });
  const latest = new Map<string, DatedActivity>();
  let unwritten: DatedActivity[] = [];
  let size = 0;

  const write = (): void => {
    if (unwritten.length === 0) return;
    const isAnew = size === 0 || size > MOST_BYTES;
    const lines = [
      ...(isAnew ? [...latest.values()].filter((last) => !unwritten.includes(last)) : []),
      ...unwritten,
    ]
      .map((activity) => `${JSON.stringify(activity)}\n`)
      .join('');
    unwritten = [];
    size = (isAnew ? 0 : size) + lines.length;
    quietly(() => fs.writeFileSync(activityFile(dir), lines, { flag: isAnew ? 'w' : 'a' }));
  };
  const timer = setInterval(write, TICK_MS).unref();

  return {
    host: {
      ...host,
      signal: eitherSignal(stop.signal, host.signal),
      onActivity(activity) {
        const { key, kind, text } = activity;
        const kept = kind === 'text' ? text.slice(-LONGEST_TEXT) : text.slice(0, LONGEST_TEXT);
        if (kind === 'thinking' || kept.trim() !== '') {
          const dated = { key, kind, text: kept, time: timestamp() };
          latest.set(key, dated);
          if (unwritten.push(dated) > MOST_IN_A_TICK) unwritten.shift();
        }
        host.onActivity?.(activity);
      },
    },
    close() {
      closeInbox();
      clearInterval(timer);
      write();
    },
  };
}
