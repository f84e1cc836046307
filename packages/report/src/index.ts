export { renderHtml } from './html/render.js';
export { renderMarkdown } from './markdown/render.js';
export type { Command, Need, ProviderSummary, Report } from './model/report.js';
export type {
  ChangedFile,
  ReportAttempt,
  ReportCaution,
  ReportCheck,
  ReportState,
  ReportTask,
  ReportWait,
  RouteReason,
} from './model/task.js';
export { readReport, reportOnBacklog, type ReportOptions } from './read/read-report.js';
export { renderText } from './text/render.js';
export { headline } from './words/headline.js';
