import { findProgram } from '../environment/find-program.js';
import { IS_LINUX } from '../platform.js';
import { createSupervisor } from '../supervisor.js';
import { readProc } from '../tree/process-table.js';
import type { ProcessRequest } from '../types.js';
import type { Layer, PathRule } from './policy.js';
import { confinedCommand, type Sandbox } from './sandbox.js';

const TRIAL_SECONDS = 30;
const DO_NOTHING = ['/bin/sh', '-c', ':'];

const INSTALLERS = [
  ['apt-get', 'install'],
  ['dnf', 'install'],
  ['pacman', '-S'],
  ['zypper', 'install'],
  ['apk', 'add'],
] as const;

/** Why nothing can be confined on this machine. */
export interface NoSandbox {
  readonly cause: string;
  /** What to do about it on this system, as a sentence or two. */
  readonly fix: string;
}

/** Finds this system's sandbox, and starts a process in it to see that it works. */
export async function findSandbox(
  place: Pick<ProcessRequest, 'cwd' | 'env'>,
): Promise<Sandbox | NoSandbox> {
  if (process.platform === 'darwin') {
    const sandbox = { name: 'seatbelt', program: '/usr/bin/sandbox-exec', canNest: false } as const;
    const cause = await failureOf(sandbox, DO_NOTHING);
    return cause ? { cause, fix: 'Start the router outside any other sandbox.' } : sandbox;
  }
  if (!IS_LINUX) {
    const fix = process.platform === 'win32' ? 'Run the router in WSL 2.' : 'Use Linux or macOS.';
    return { cause: 'this system has none', fix };
  }

  const program = findProgram('bwrap', place);
  if (program === undefined) return { cause: 'bubblewrap is not installed', fix: howToInstall() };
  const sandbox = { name: 'bubblewrap', program, canNest: true } as const;
  const inner = confinedCommand({ sandbox, policy: { rules: [] } }, DO_NOTHING, '/');
  // The inner one keeps the outer's /proc, as an agent's own sandbox does where it cannot mount one.
  const nested = inner.toSpliced(inner.indexOf('--proc'), 2);
  if (!(await failureOf(sandbox, nested))) return sandbox;
  const cause = await failureOf(sandbox, DO_NOTHING);
  return cause ? { cause, fix: howToAllow(program) } : { ...sandbox, canNest: false };
}

/** An overlay takes bubblewrap 0.11, Linux 5.11, and a file system that allows one. */
export async function canOverlay(
  sandbox: Sandbox,
  folder: string,
  layer?: Layer,
): Promise<boolean> {
  if (sandbox.name !== 'bubblewrap') return false;
  return !(await failureOf(sandbox, DO_NOTHING, [{ path: folder, access: 'overlay', layer }]));
}

async function failureOf(
  sandbox: Sandbox,
  command: readonly string[],
  rules: readonly PathRule[] = [],
): Promise<string | undefined> {
  const supervisor = createSupervisor();
  const { exitCode, detail, stderr } = await supervisor
    .capture({
      command: confinedCommand({ sandbox, policy: { rules, nests: true } }, command, '/'),
      cwd: '/',
      env: {},
      stdin: 'closed',
      timeoutSeconds: TRIAL_SECONDS,
      // This spares the trial a watchdog.
      runsToEnd: true,
    })
    .finally(() => supervisor.close());
  if (exitCode === 0) return undefined;
  const [said = ''] = stderr.toString().trim().split('\n');
  return detail ?? (said || `${sandbox.program} exited with code ${exitCode}`);
}

function howToInstall(): string {
  // With no PATH given, only the system's own folders are searched.
  const installer = INSTALLERS.find(([name]) =>
    [name, `/sbin/${name}`].some((file) => findProgram(file, { cwd: '/', env: {} })),
  );
  if (!installer) return "Install your system's bubblewrap package.";
  return `Install it with: sudo ${installer.join(' ')} bubblewrap`;
}

function howToAllow(program: string): string {
  const setting = (name: string): string => readProc(`sys/${name.replace('.', '/')}`).trim();
  if (setting('kernel.apparmor_restrict_unprivileged_userns') === '1') {
    const profile = `abi <abi/4.0>, profile bwrap ${program} flags=(unconfined) { userns, }`;
    const file = '/etc/apparmor.d/bwrap';
    return `AppArmor denies it a user namespace. Allow that with: echo '${profile}' | sudo tee ${file} && sudo apparmor_parser -r ${file}`;
  }
  if (setting('kernel.unprivileged_userns_clone') === '0') {
    return 'Allow user namespaces with: sudo sysctl -w kernel.unprivileged_userns_clone=1';
  }
  if (setting('user.max_user_namespaces') === '0') {
    return 'Allow user namespaces with: sudo sysctl -w user.max_user_namespaces=15000';
  }
  return 'It needs user namespaces, which a container usually denies. Start a Docker container with --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined, or let the container be the sandbox.';
}
