import type { Provider } from '../provider.js';

// Continue's `--readonly` still runs shell commands. A value written as a second word makes it ignore stdin.
const READ_ONLY = ['Bash', 'Write', 'Edit', 'MultiEdit'].map((tool) => `--exclude=${tool}`);

export const continueCli: Provider = {
  name: 'continue',
  title: 'Continue CLI',
  programs: ['cn'],
  install: 'npm install -g @continuedev/cli',
  supports: { readOnly: true, cost: false },
  models: [],
  fixedModel: 'continue takes its model from its own config file',
  efforts: [],
  syntax: { model: { names: ['--model'] } },
  apiKeyVariables: [],
  launch: ({ prompt, access, extraArgs }) => ({
    args: ['--print', ...(access === 'edit' ? ['--auto'] : READ_ONLY), ...extraArgs],
    stdin: prompt,
  }),
  dialect: { readEvent: () => [] },
};
