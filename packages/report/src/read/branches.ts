// This file is loaded only when a run has a branch, so that `status` is spared the code that runs git.
export { runBranchStates } from '@cli-router/backlog/internal';
