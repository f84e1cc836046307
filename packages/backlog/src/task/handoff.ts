// What one task tells the next: a summary for those that depend on it, and notes for all.
import { oneLine, plainText } from '@cli-router/core/internal';
import { answerLines, readArtifact, type Receipt } from '@cli-router/workflow/internal';
import type { Handoff } from '../state/entries.js';

const NOTE = /^[\s*_-]*NOTE[*_]*:[*_]*\s*(?=\S)/;
const ANSWER_BYTES = 256_000;
const LONGEST_SUMMARY = 1200;
const LONGEST_NOTE = 400;
const MOST_NOTES = 5;

/** Reads the answers of a run's editing stages, which were redacted as they were saved. */
export function handoffOf({ run_dir, stages }: Receipt): Handoff {
  const answers = stages.flatMap(({ access, artifacts: { extracted } }) =>
    access === 'edit' && extracted && run_dir
      ? [answerLines(plainText(readArtifact({ dir: run_dir }, extracted, ANSWER_BYTES)))]
      : [],
  );
  const isNote = ({ text, isQuoted }: { text: string; isQuoted: boolean }): boolean =>
    !isQuoted && NOTE.test(text);
  const notes = answers
    .flat()
    .filter(isNote)
    .map(({ text }) => oneLine(text.replace(NOTE, ''), LONGEST_NOTE));
  // After a rejection, the last answer tells only of the fix.
  const summary = [...new Set([answers[0], answers.at(-1)])]
    .map((lines = []) =>
      lines
        .filter((line) => !isNote(line))
        .map(({ text }) => text)
        .join('\n')
        .trim(),
    )
    .join('\n\n')
    .trim();
  return {
    summary:
      summary.length > LONGEST_SUMMARY
        ? `${summary.slice(0, LONGEST_SUMMARY).replace(/\S{0,40}$/, '')}…`
        : summary,
    notes: [...new Set(notes)].slice(-MOST_NOTES),
  };
}
