import type { Handoff } from './entries.js';
import { lastRun, type BacklogState, type TaskRecord } from './state.js';

export interface ProjectNote {
  /** The id of the task that left it. */
  readonly task: string;
  readonly text: string;
}

const NOTES_BYTES = 4096;

/** The handoff of the task's last run, if its work has landed. */
export function handoffFrom(record: TaskRecord | undefined): Handoff | undefined {
  const hasLanded = record?.progress === 'landed' || record?.progress === 'merged';
  return hasLanded ? lastRun(record)?.handoff : undefined;
}

/** The notes that the next task is given: the newest that fit, each once, the oldest first. */
export function projectNotes({ tasks }: BacklogState): ProjectNote[] {
  const newestFirst = [...tasks.values()]
    .filter((record) => handoffFrom(record)?.notes.length)
    .sort((a, b) => Date.parse(a.endedAt ?? '') - Date.parse(b.endedAt ?? '') || 0)
    .flatMap(
      (record) => handoffFrom(record)?.notes.map((text) => ({ task: record.head.id, text })) ?? [],
    )
    .reverse();
  const kept = new Map<string, ProjectNote>();
  let room = NOTES_BYTES;
  for (const note of newestFirst) {
    if (kept.has(note.text)) continue;
    if ((room -= Buffer.byteLength(`- ${note.text}\n`)) < 0) break;
    kept.set(note.text, note);
  }
  return [...kept.values()].reverse();
}
