import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { displayPath, resolvePath, RouterError } from '@cli-router/core/internal';
import { readReport, renderHtml, renderMarkdown, renderText } from '@cli-router/report/internal';
import { replaceFile } from '@cli-router/store/internal';
import type { Context, Outcome } from '../context.js';
import type { REPORT_OPTIONS } from '../declarations/options.js';
import { printLines, streamOf } from '../output/print.js';

const VIEWS = { text: renderText, md: renderMarkdown, html: renderHtml };

type ReportContext = Context<typeof REPORT_OPTIONS>;

export async function report(context: ReportContext): Promise<Outcome> {
  const format = formatOf(context.options);
  const model = await readReport(await context.config(), context.place, {
    id: context.operands[0],
    details: format === 'html',
  });
  const view = (): string => VIEWS[format](model);
  const file = fileFor(context, model.id);
  if (file !== undefined) {
    replaceFile(file, view());
    if (context.options.open && !(await openInBrowser(pathToFileURL(file).href)))
      context.report(['No browser could be started. Open the file yourself.']);
  }
  return {
    receipt: {
      [model.kind === 'run' ? 'run_id' : 'backlog_id']: model.id,
      report: model,
      report_file: file ?? null,
    },
    print: () => {
      if (file === undefined) streamOf('stdout').write(view());
      else printLines([`Wrote ${displayPath(file, context.here.cwd)}`]);
    },
  };
}

export async function openInBrowser(url: string): Promise<boolean> {
  const { default: open } = await import('open');
  return open(url).then(
    () => true,
    () => false,
  );
}

function formatOf({ format, output = '', open }: ReportContext['options']): keyof typeof VIEWS {
  if (open && format !== undefined && format !== 'html')
    throw new RouterError(
      'usage',
      `--open shows the HTML page, so it cannot go with --format ${format}.`,
    );
  if (format !== undefined) return format;
  if (open || /\.html?$/i.test(output)) return 'html';
  return /\.(?:md|markdown)$/i.test(output) ? 'md' : 'text';
}

function fileFor({ options, here }: ReportContext, id: string): string | undefined {
  if (options.output !== undefined) return resolvePath(options.output, here);
  if (!options.open) return undefined;
  // A folder that only the user can read, as the page holds their code.
  return path.join(fs.mkdtempSync(path.join(os.tmpdir(), 'cli-router-')), `${id}.html`);
}
