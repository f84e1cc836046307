import { once } from 'node:events';
import { startReview } from '@cli-router/server/internal';
import type { Context, Outcome } from '../context.js';
import type { REVIEW_OPTIONS } from '../declarations/options.js';
import { printLines } from '../output/print.js';
import { withSignals } from '../run/signals.js';
import { openInBrowser } from './report.js';

export async function review(context: Context<typeof REVIEW_OPTIONS>): Promise<Outcome> {
  const { port, json, 'no-open': noOpen } = context.options;
  const server = await startReview({ ...(await context.scope()), id: context.operands[0], port });
  const { backlog_id, url, link, isOwn } = server;
  await withSignals(async (signal) => {
    const hint = isOwn ? ['Ctrl+C closes the page. Agents that it started go on.'] : [];
    printLines([`Review ${backlog_id}: ${link}`, ...hint], json ? 'stderr' : 'stdout');
    if (!noOpen && server.singleUseLink) await openInBrowser(server.singleUseLink);
    if (isOwn && !signal.aborted) await once(signal, 'abort');
    await server.close();
  });
  return { receipt: { backlog_id, url } };
}
