/** The lines that `ps` prints, on systems with no /proc; none if it cannot be run. */
export function ps(...args: string[]): string[] {
  // Slow to load, and a program that only asks who is alive needs it nowhere else.
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const { error, stdout } = spawnSync('/bin/ps', args, {
    encoding: 'utf8',
    env: { LC_ALL: 'C', TZ: 'UTC' },
    maxBuffer: Infinity,
  });
  return error ? [] : stdout.split('\n').map((line) => line.trim());
}

/** Lists every process with its environment, which macOS and the BSDs ask for differently. */
export const PS_WITH_ENVIRONMENT = process.platform === 'darwin' ? '-axwwE' : '-axwwe';
