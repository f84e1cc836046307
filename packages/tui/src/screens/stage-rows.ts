import {
  counted,
  resolveRoute,
  routeName,
  type Route,
  type Stage,
  type Workflow,
} from '@cli-router/core/internal';
import { listProviders } from '@cli-router/workflow/internal';
import { modelConfigOf } from '../config/tool-edits.js';
import { toDisplay } from '../config/variables.js';
import type { Session } from '../session.js';
import { wrap, wrapProse } from '../text/layout.js';
import { paint } from '../text/style.js';
import type { Row } from '../widgets/list.js';

/** More of a prompt than any window shows; wrapping all of a huge one would slow each key. */
const PREVIEW_LENGTH = 4000;

/** A row for each stage: its id, its route and the start of its prompt. */
export function stageRows(
  session: Session,
  stages: readonly Stage[],
): (Row & { readonly stage: Stage })[] {
  const { config, workflow } = session;
  const installed = listProviders(session.place).find(({ path }) => path !== undefined)?.name;
  return stages.map((stage) => {
    const route = resolveRoute(stage, { config, workflow, detect: () => installed ?? 'claude' });
    const isUnrouted = route.source === 'auto' && installed === undefined;
    const prompt = toDisplay(stage.template.slice(0, PREVIEW_LENGTH));
    return {
      stage,
      id: stage.id,
      cells: [
        { text: stage.id, tone: stage.enabled ? undefined : 'faint' },
        isUnrouted
          ? { text: 'none installed', tone: 'bad' }
          : { text: routeLabel(route), tone: stage.enabled ? 'accent' : 'faint' },
        { text: prompt, tone: 'faint' },
      ],
      detail: (width) => [
        ...wrapProse(traitsOf(stage, route).join(' · '), width).map((line) => paint('faint', line)),
        ...wrap(prompt.trimEnd(), width),
      ],
    };
  });
}

export function stageChain({ stages }: Workflow): string {
  const ids = stages.filter(({ enabled }) => enabled).map(({ id }) => id);
  const isChain = stages.every(({ after }) => after === undefined);
  return ids.join(isChain ? ' → ' : ', ') || 'no stage is enabled';
}

function routeLabel({ tool, model, effort }: Route): string {
  const own = modelConfigOf(tool);
  return routeName({ tool: tool.name, model: model ?? own.model, effort: effort ?? own.effort });
}

function traitsOf(stage: Stage, route: Route): string[] {
  const { fallbacks, after, outputFile, checks, onReject } = stage;
  return [
    stage.access === 'edit' ? 'may edit files' : 'read-only',
    route.source === 'auto' && 'runs on the first installed provider',
    after && (after.length > 0 ? `after ${after.join(', ')}` : 'starts at once'),
    stage.approve && 'asks for approval',
    fallbacks.length > 0 && `falls back to ${fallbacks.map(({ cli }) => cli).join(', ')}`,
    outputFile !== undefined && `writes ${outputFile}`,
    checks.length > 0 && counted(checks.length, 'check'),
    onReject && `retries from ${onReject.retryFrom}, up to ${onReject.maxRounds} rounds`,
  ].filter((trait) => typeof trait === 'string');
}
