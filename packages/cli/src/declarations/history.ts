import { command, type Job } from '../args/command.js';
import { LIST_OPTIONS, PRUNE_OPTIONS, REPORT_OPTIONS } from './options.js';

export const HISTORY: Job = {
  title: 'Look back',
  commands: [
    command({
      name: 'report',
      operands: [{ name: 'id', optional: true }],
      summary: 'Report on a backlog or a run',
      manual: '[Report](report.md) on a backlog or a run, by default the newest',
      options: REPORT_OPTIONS,
      load: async () => (await import('../commands/report.js')).report,
    }),
    {
      name: 'runs',
      summary: 'List, show and prune saved runs',
      byDefault: 'list',
      subcommands: [
        command({
          name: 'list',
          summary: 'List saved runs, newest first',
          manual: 'List saved runs, newest first. Tab-separated when piped.',
          options: LIST_OPTIONS,
          load: async () => (await import('../commands/runs-list.js')).list,
        }),
        command({
          name: 'show',
          operands: [{ name: 'id', optional: true }],
          summary: 'Show a run; the newest by default',
          manual:
            "Show a run's attempts and files, and on a terminal its timeline; the newest by default",
          load: async () => (await import('../commands/runs-show.js')).show,
        }),
        command({
          name: 'diff',
          operands: [{ name: 'id', optional: true }],
          summary: "Print a run's whole change",
          manual:
            "Print a run's [whole change](unattended.md#tracked-changes); the newest by default",
          load: async () => (await import('../commands/runs-diff.js')).diff,
        }),
        command({
          name: 'prune',
          summary: 'Remove old runs',
          manual: 'Remove old runs; with both of its options, those that meet both',
          options: PRUNE_OPTIONS,
          load: async () => (await import('../commands/runs-prune.js')).prune,
        }),
      ],
    },
    command({
      name: 'stats',
      summary: 'Sum up attempts by tool, and tasks by route',
      manual:
        'Show the success rate, failures, median time, tokens and cost of each tool, and [what each route got merged](spending.md#what-each-route-gets-done)',
      load: async () => (await import('../commands/stats.js')).stats,
    }),
    {
      name: 'limits',
      summary: 'List or clear usage limits and quota',
      byDefault: 'list',
      subcommands: [
        command({
          name: 'list',
          summary: 'List remembered usage limits, and quota',
          manual:
            'List [remembered usage limits](unattended.md#usage-limits), and how much of each [quota](spending.md#a-reserve) is used',
          load: async () => (await import('../commands/limits.js')).list,
        }),
        command({
          name: 'clear',
          summary: 'Forget them',
          load: async () => (await import('../commands/limits.js')).clear,
        }),
      ],
    },
  ],
};
