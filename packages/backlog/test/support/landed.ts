import path from 'node:path';
import { p } from '../../../../test/support/project.js';
import { folderAt, readBacklog, readTaskFile } from '../../src/internal.js';
import { lockBacklog } from '../../src/records/open-backlog.js';

export const BRANCH = 'cli-router/night';
export const revision = (name = 'HEAD') => p.git('rev-parse', name).trim();
export const subjects = (range = 'HEAD') =>
  p.git('log', '--format=%s', '--reverse', range).trim().split('\n');

export function commit(title: string, files: Record<string, string | null>) {
  for (const [file, text] of Object.entries(files)) if (text === null) p.git('rm', '-q', file);
  for (const [file, text] of Object.entries(files)) {
    if (text === null) continue;
    p.write(file, text);
    p.git('add', '--force', file);
  }
  p.git('commit', '-qm', title);
  return revision();
}

/** Leaves what a night would: each task's files as a commit on its branch, and a journal. */
export async function landed(
  tasks: Record<string, Record<string, string | null>>,
  file = 'TODO.md',
) {
  const boxes = Object.keys(tasks).map((title) => `- [ ] ${title}\n`);
  if (!p.exists(file)) p.write(file, boxes.join(''));
  p.write('.cli-router/.gitignore', '*\n');
  p.commitAll();
  const folder = folderAt(path.join(p.cwd, '.cli-router/backlogs/night'));
  const open = await lockBacklog(folder);
  const heads = (await readTaskFile(p.path(file))).tasks;
  open.record({ type: 'backlog_created', source: { kind: 'file', path: file }, cwd: '.' });
  open.record({ type: 'backlog_started', pid: 1, limits: { jobs: 1, max_failures: 3 } });
  open.record({ type: 'tasks_read', changed: heads, order: heads.map(({ id }) => id) });
  open.record({ type: 'branch_started', branch: BRANCH, base: revision() });
  p.git('switch', '-qc', BRANCH);
  for (const [task, files] of Object.entries(tasks)) {
    const { title } = heads.find(({ id }) => id === task);
    open.record({ type: 'task_ended', task, state: 'landed', commit: commit(title, files) });
  }
  p.git('switch', '-q', 'main');
  open.record({ type: 'backlog_ended', reason: 'finished', exit_code: 0 });
  open.close();
  const progress = () => [...readBacklog(folder).state.tasks.values()].map((task) => task.progress);
  return { folder, progress };
}
