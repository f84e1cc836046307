export { renderHtml } from './html/render.js';
export { renderMarkdown } from './markdown/render.js';
export { reportOnBacklog, type BacklogReadOptions, type TaskCache } from './read/backlog.js';
export { readReport, type ReportOptions } from './read/read-report.js';
export type { ReadOptions } from './read/work.js';
export type { Advice, Command, Step } from '@cli-router/workflow/internal';
export type * from './summary/model.js';
export { renderText } from './text/render.js';
export { headline } from './words/headline.js';
