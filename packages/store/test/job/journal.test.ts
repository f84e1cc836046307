import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { p } from '../../../../test/support/project.js';
import { Journal, readJournal } from '../../src/job/journal.js';

const FILE = 'run/journal.jsonl';
const types = () => readJournal(p.path('run')).entries.map(({ type }) => type);

function open() {
  fs.mkdirSync(p.path('run'), { recursive: true });
  const journal = new Journal(p.path('run'));
  const add = (type: string, rest = {}) => journal.append({ type, ...rest }, { flush: false });
  return { add, close: () => journal.close() };
}

function write(...added: string[]) {
  const { add, close } = open();
  for (const type of added) add(type);
  close();
}

describe('a journal', () => {
  test('gives back what was added, dated, from a file that only its owner can read', () => {
    const { add, close } = open();
    const added = [add('a', { text: 'two\nlines \u2028 🙂' }), add('b')];
    close();
    expect(readJournal(p.path('run')).entries).toEqual(added);
    expect(Date.parse(added[0].time)).not.toBeNaN();
    expect(fs.statSync(p.path(FILE)).mode & 0o777).toBe(0o600);
    expect(fs.readdirSync(p.path('run'))).toEqual(['journal.jsonl']);
  });

  test('cut at any byte, keeps its whole entries and takes the next', () => {
    write('é', '語', '🙂');
    const whole = fs.readFileSync(p.path(FILE));
    const property = fc.property(fc.nat(whole.length), (length) => {
      const cut = whole.subarray(0, length);
      const kept = ['é', '語', '🙂'].slice(0, String(cut).split('\n').length - 1);
      fs.writeFileSync(p.path(FILE), cut);
      expect(types()).toEqual(kept);
      write('next');
      expect(types()).toEqual([...kept, 'next']);
    });
    fc.assert(property, { seed: 1 });
  });

  test('is written again, whole, if its folder is deleted', () => {
    const { add, close } = open();
    add('before');
    fs.rmSync(p.path('run'), { recursive: true });
    add('after');
    add('later');
    close();
    expect(types()).toEqual(['before', 'after', 'later']);
  });

  test('can be read on from where the last reading ended', () => {
    expect(readJournal(p.path('run'))).toEqual({ entries: [], end: 0 });
    write('a');
    const { end } = readJournal(p.path('run'));
    write('b');
    expect(readJournal(p.path('run'), end).entries).toMatchObject([{ type: 'b' }]);
  });

  test.each(['private text', '["private"]', '{"private":1}'])(
    'with the line %s is refused by its number, and not quoted',
    (line) => {
      p.write(FILE, `{"type":"a"}\n${line}\n{"type":"b"}\n`);
      expect(types).toThrow(/journal\.jsonl: line 2 is damaged$/);
    },
  );
});
