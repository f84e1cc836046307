import fs from 'node:fs';
import path from 'node:path';
import { listRunHeads, RunFolder } from '@cli-router/store/internal';
import { describe, expect, test } from '@jest/globals';
import { p } from '../../../test/support/project.js';

const create = () => RunFolder.create(p.path('runs'), new Date());
const deleteRuns = () => fs.rmSync(p.path('runs'), { recursive: true });
const contents = ({ dir }: RunFolder) =>
  Object.fromEntries(
    fs.readdirSync(dir).map((name) => [name, fs.readFileSync(path.join(dir, name), 'utf8')]),
  );

test.each(['..', '../x', '../../x', 'a/../../x'])('%s is no name in a run folder', (name) => {
  const folder = create();
  folder.write('kept', '');
  expect(() => folder.write(name, 'text')).toThrow('outside the run folder');
  expect(() => folder.copy('kept', name)).toThrow('outside the run folder');
  expect(() => folder.copy(name, 'copy')).toThrow('outside the run folder');
  expect(fs.readdirSync(p.cwd, { recursive: true })).toHaveLength(3);
});

test('a name that only starts with dots is inside the folder', () => {
  const folder = create();
  expect(folder.path('..x')).toBe(path.join(folder.dir, '..x'));
});

describe('a deleted run folder', () => {
  test('comes back at the next write, private, with what was written, copied or kept', () => {
    const folder = create();
    folder.write('written', 'one');
    folder.copy('written', 'copied');
    for (const name of ['kept', 'other']) fs.writeFileSync(folder.path(name), 'two');
    folder.keep('kept');
    folder.keep('missing');
    deleteRuns();
    folder.write('next', 'three');
    expect(contents(folder)).toEqual({ written: 'one', copied: 'one', kept: 'two', next: 'three' });
    expect(fs.statSync(folder.dir).mode & 0o777).toBe(0o700);
  });

  test('keeps what a process went on writing to it', async () => {
    const folder = create();
    await folder.fill(['answer'], async () => {
      const descriptor = fs.openSync(folder.path('answer'), 'a');
      fs.writeSync(descriptor, 'before, ');
      deleteRuns();
      fs.writeSync(descriptor, 'after');
      fs.closeSync(descriptor);
    });
    expect(contents(folder)).toEqual({ answer: 'before, after' });
  });

  test('loses only a file that was too large to hold', () => {
    const folder = create();
    fs.writeFileSync(folder.path('large'), '');
    fs.truncateSync(folder.path('large'), 40_000_000);
    folder.keep('large');
    folder.write('small', 'text');
    deleteRuns();
    folder.restore();
    expect(contents(folder)).toEqual({ small: 'text' });
  });
});

describe('listing runs', () => {
  const save = (id: string, start: string) =>
    p.write(`runs/${id}/run.yaml`, `run_id: ${id}\nstarted_at: '${start}'\n`);
  const ids = (limit?: number) => listRunHeads(p.path('runs'), limit).map(({ id }) => id);

  test('goes by when they started, whatever zone named them', () => {
    save('2026-03-02T09-00-00', '2026-03-02T00:00:00+00:00');
    save('2026-03-01T20-00-00', '2026-03-02T04:00:00+00:00');
    save('2026-01-01T00-00-00', '2026-01-01T00:00:00+00:00');
    expect(ids()).toEqual(['2026-03-01T20-00-00', '2026-03-02T09-00-00', '2026-01-01T00-00-00']);
    expect(ids(1)).toEqual(['2026-03-01T20-00-00']);
  });

  test('has a damaged run in its place, and a foreign folder last', () => {
    save('2026-01-01T00-00-00', '2026-01-01T00:00:00+00:00');
    p.write('runs/2026-02-01T00-00-00/run.yaml', '[');
    p.write('runs/zzz/notes', '');
    p.write('runs/a-file', '');
    expect(listRunHeads(p.path('runs')).map(({ id, head }) => [id, head !== undefined])).toEqual([
      ['2026-02-01T00-00-00', false],
      ['2026-01-01T00-00-00', true],
      ['zzz', false],
    ]);
  });

  test('finds none where there is no folder', () => {
    expect(ids()).toEqual([]);
  });
});
