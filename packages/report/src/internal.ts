// For sibling packages only. Nothing here is promised to stay.
export { assembleReport } from './model/assemble.js';
export { html, type Content } from './html/markup.js';
export { renderPage, type PageExtension } from './html/render.js';
export { commandLine } from './words/command.js';
export { STATE_LABELS } from './words/labels.js';
export { blockedWords, changeWords, checkWords, effortWords } from './words/task.js';
export { NO_RECORDS, routeLines, stateWords } from './words/task.js';
export { answerTaskCommand, backlogArguments } from './model/commands.js';
export { causeIn } from './read/excerpts.js';
export { cautionsOf } from './model/needs.js';
