import type { BranchStates } from '@cli-router/report/internal';
import type { Session } from '../session.js';
import { fit, wrapProse } from '../text/layout.js';
import { paint } from '../text/style.js';
import { Polled } from '../ui/polled.js';
import { Leave } from '../ui/screen.js';
import { list } from '../widgets/list.js';
import { backlogsScreen } from './backlogs.js';
import { currentWork, type WorkEntry } from './current-work.js';
import { firstRun } from './first-run.js';
import { modelConfigScreen } from './model-config.js';
import { askAndRun } from './prompt.js';
import { runsScreen } from './runs.js';
import { stageConfigurationScreen } from './stage-configuration.js';
import { stageChain } from './stage-rows.js';
import { workflowScreen } from './workflow.js';

type Flow = (session: Session) => Promise<void>;

const ENTRIES: readonly { name: string; purpose: string; open: Flow }[] = [
  { name: 'Prompt', purpose: 'Type a request and run the workflow', open: askAndRun },
  { name: 'Workflow', purpose: 'Select, reorder and run stages', open: workflowScreen },
  {
    name: 'Stage configuration',
    purpose: "Edit each stage's prompt and model",
    open: stageConfigurationScreen,
  },
  { name: 'Model Config', purpose: 'Set providers, models and effort', open: modelConfigScreen },
  { name: 'Runs', purpose: 'Read past answers, or resume a run', open: runsScreen },
  { name: 'Backlog', purpose: 'Work through a task file', open: backlogsScreen },
  { name: 'Quit', purpose: '', open: () => Promise.reject(new Leave('shell')) },
];

/** Returns when the user quits. */
export async function mainMenu(session: Session): Promise<void> {
  let selected: string | undefined;
  const menu: Flow = async () => {
    await session.refresh();
    const { ui } = session;
    const detail = (width: number): string[] => overview(session, width);
    const entries = ENTRIES.map(({ name, purpose, open }): WorkEntry => {
      return { id: name, cells: [name, { text: purpose, tone: 'faint' }], detail, open };
    });
    const known: BranchStates = new Map();
    const rows = new Polled(ui, entries, async () => [
      ...(await currentWork(session, known)),
      ...entries,
    ]);
    const choice = await rows.during(() =>
      ui.show(
        list({
          title: [],
          rows: () => rows.value,
          selected,
          actions: { open: { keys: ['enter'], hint: 'open', help: 'Open' } },
          escape: {},
          status: () =>
            session.file.exists ? session.shorten(session.config.source) : 'built-in config',
        }),
      ),
    );
    selected = choice?.id ?? selected;
    await rows.value.find(({ id }) => id === choice?.id)?.open(session);
  };

  // Someone with work under way has got by without a config, and is here for that work.
  let staying =
    session.file.exists ||
    (await currentWork(session)).length > 0 ||
    (await visit(session, firstRun));
  while (staying) staying = await visit(session, menu);
}

/** Returns `false` if the user has quit. */
async function visit(session: Session, flow: Flow): Promise<boolean> {
  try {
    await session.ui.attempt(() => flow(session));
    return true;
  } catch (error) {
    if (error instanceof Leave) return error.to === 'menu';
    throw error;
  }
}

function overview(session: Session, width: number): string[] {
  const { config, workflowName } = session;
  const workflow = config.workflows.get(workflowName);
  const warnings = config.warnings.flatMap((warning) => wrapProse(`warning: ${warning}`, width));
  return [
    paint(
      'faint',
      fit(`${workflowName}: ${workflow ? stageChain(workflow) : 'no longer in the config'}`, width),
    ),
    ...warnings.map((line) => paint('warning', line)),
  ];
}
