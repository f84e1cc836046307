// How the benchmark and the tests learn the most memory that a Node program held.
const REPORT = "process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS));";

/**
 * The Node command, made to print its peak. Linux starts a child's peak at what its parent held, so
 * a small shell goes between them. The `exit` keeps the shell from becoming the command.
 */
export function printingPeak(box, [node, ...args]) {
  box.write('../peak.cjs', REPORT);
  return ['sh', '-c', '"$@"; exit', 'sh', node, '--require', box.path('../peak.cjs'), ...args];
}

/** In MB, from the stderr of such a command. */
export const peakIn = (stderr) => (Number(/peak (\d+)/.exec(stderr)[1]) * 1024) / 1e6;
