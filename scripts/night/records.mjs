// Reads the journals and the stand-ins' notes as plain files.
import fs from 'node:fs';
import path from 'node:path';

export const linesOf = (text) => text.split('\n').slice(0, -1);
const readOrEmpty = (file) => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '');
const entriesIn = (text) => linesOf(text).map((line) => JSON.parse(line));

export function backlogJournal(box) {
  const root = box.path('.cli-router/backlogs');
  const ids = fs.existsSync(root)
    ? fs.readdirSync(root).filter((name) => !name.startsWith('.'))
    : [];
  return ids.map((id) => readOrEmpty(path.join(root, id, 'journal.jsonl'))).join('');
}

export const backlogEntries = (box) => entriesIn(backlogJournal(box));

export const runEntries = (dir) => entriesIn(readOrEmpty(path.join(dir, 'journal.jsonl')));

/** The words of each line that the stand-ins have logged under a name. */
export const notesOf = (box, name) =>
  linesOf(box.read(path.join(box.env.NOTES, name))).map((line) => line.split(' '));
