// What the sandbox adds to one process, in a home folder with the usual things to hide and protect.
const STAGES = 40;
const MOST_MS = 50;
const IN_HOME =
  `.ssh/id .gnupg/key .aws/credentials .config/gcloud/key .config/gh/hosts.yml .kube/config
  .docker/config.json .mozilla/profile .config/google-chrome/profile .git-credentials .netrc
  .bash_history .codex/auth.json .gemini/oauth_creds.json .claude.json .claude/settings.json
  .claude/CLAUDE.md .claude/agents/a.md .claude/commands/a.md .claude/skills/a.md`.split(/\s+/);

async function time(box, mode) {
  const began = performance.now();
  const { code, stderr } = await box.run(['run', 'task'], { env: { CLI_ROUTER_SANDBOX: mode } });
  if (code !== 0)
    throw new Error(`With the sandbox ${mode}, the run exited with ${code}: ${stderr}`);
  return performance.now() - began;
}

export const SANDBOX_ROW = {
  name: 'The sandbox, for each process',
  async measure(box) {
    for (const file of IN_HOME) box.write(`${box.env.HOME}/${file}`, '');
    const stages = Array.from({ length: STAGES }, (_, n) => ({ id: `s${n}`, tool: 'agent' }));
    box.write('cli-router.yaml', {
      tools: { agent: { command: ['sh', '-c', 'echo done'], provider: 'claude' } },
      workflows: { default: { stages } },
    });
    const added = [];
    for (let n = 0; n < 5; n++)
      added.push((await time(box, 'required')) - (await time(box, 'off')));
    const each = added.sort((a, b) => a - b)[2] / STAGES;
    return { result: `${each.toFixed(0)} ms more`, bar: `${MOST_MS} ms`, holds: each <= MOST_MS };
  },
};
