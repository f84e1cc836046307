// The process table, for tests that look for what a router has started or left. A slim Linux has no `ps`.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';

/** Each has `pid`, `parent` and `command`. Zombies are left out. */
export function runningProcesses() {
  const rows = process.platform === 'linux' ? rowsFromProc() : rowsFromPs();
  return rows.flatMap(([pid, state, parent, command]) =>
    state.startsWith('Z') ? [] : { pid: Number(pid), parent: Number(parent), command },
  );
}

/** The command lines that have this text in them. */
export function commandsNaming(text) {
  return runningProcesses().flatMap(({ command }) => (command.includes(text) ? command : []));
}

function rowsFromProc() {
  const pids = fs.readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  return pids.flatMap((pid) => {
    try {
      const [stat, words] = ['stat', 'cmdline'].map((file) =>
        fs.readFileSync(`/proc/${pid}/${file}`, 'utf8'),
      );
      const [state, parent] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
      return [[pid, state, parent, words.replaceAll('\0', ' ')]];
    } catch {
      // The process has ended since it was listed.
      return [];
    }
  });
}

function rowsFromPs() {
  const columns = ['pid=', 'stat=', 'ppid=', 'args='].flatMap((column) => ['-o', column]);
  const table = execFileSync('ps', ['-Aww', ...columns], { encoding: 'utf8' });
  return [...table.matchAll(/^ *(\d+) +(\S+) +(\d+) +(.*)/gm)].map((row) => row.slice(1));
}
