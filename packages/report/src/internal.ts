// For sibling packages. Only what index.ts exports is promised to stay.
export * from './index.js';
export { html, type Content } from './html/markup.js';
export { renderPage, type PageExtension } from './html/render.js';
export { assembleReport } from './model/assemble.js';
export { answerTaskCommand, backlogArguments } from './model/commands.js';
export { cautionsOf } from './model/needs.js';
export { causeIn } from './read/excerpts.js';
export { commandLine } from './words/command.js';
export { STATE_LABELS } from './words/labels.js';
export {
  blockedWords,
  changeWords,
  checkWords,
  effortWords,
  NO_RECORDS,
  routeLines,
  stateWords,
} from './words/task.js';
