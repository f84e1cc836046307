// What passes between a live run and other processes, beside its journal.
import fs from 'node:fs';
import path from 'node:path';
import { eitherSignal } from '@cli-router/core/internal';
import { openInbox, replaceFile, timestamp } from '@cli-router/store/internal';
import type { Host } from '../options/host.js';
import type { Activity } from '../state/events.js';
import { quietly } from './quietly.js';

const TICK_MS = 200;
const LONGEST_TEXT = 1600;

export type DatedActivity = Activity & { readonly time: string };

const activityFile = (dir: string): string => path.join(dir, '.activity.json');

/** The last thing that each stage did. */
export function readLatestActivity(dir: string): DatedActivity[] {
  try {
    return JSON.parse(fs.readFileSync(activityFile(dir), 'utf8')) as DatedActivity[];
  } catch {
    return [];
  }
}

/** The host, with a signal that `stopJob` aborts too, and with its activity shown to others. */
export function openRemote(host: Host, dir: string): { host: Host; close: () => void } {
  const stop = new AbortController();
  const closeInbox = openInbox(dir, { onStop: () => stop.abort('SIGINT') });
  const latest = new Map<string, DatedActivity>();
  let hasNews = false;
  const clear = (): void => quietly(() => fs.rmSync(activityFile(dir)));
  clear();
  const timer = setInterval(() => {
    // Writing would make a deleted folder again, empty, before the run could restore it.
    if (!hasNews || !fs.existsSync(dir)) return;
    hasNews = false;
    const text = JSON.stringify([...latest.values()]);
    quietly(() => replaceFile(activityFile(dir), text, { tag: 'new', flush: false }));
  }, TICK_MS).unref();

  return {
    host: {
      ...host,
      signal: eitherSignal(stop.signal, host.signal),
      onActivity(activity) {
        const { key, kind, text } = activity;
        const kept = kind === 'text' ? text.slice(-LONGEST_TEXT) : text.slice(0, LONGEST_TEXT);
        if (kind === 'thinking' || kept.trim() !== '') {
          latest.set(key, { key, kind, text: kept, time: timestamp() });
          hasNews = true;
        }
        host.onActivity?.(activity);
      },
    },
    close() {
      closeInbox();
      clearInterval(timer);
      clear();
    },
  };
}
