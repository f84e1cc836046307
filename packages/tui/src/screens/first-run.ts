import { isProviderName, userConfigPath } from '@cli-router/core/internal';
import { listProviders, starterConfig } from '@cli-router/workflow/internal';
import type { Session } from '../session.js';
import { wrapProse } from '../text/layout.js';
import { askTicks } from '../widgets/checklist.js';

/** Asks which providers to enable, and writes the user's config. Esc goes on without one. */
export async function firstRun(session: Session): Promise<void> {
  const { ui, place, file } = session;
  const providers = listProviders(place);
  const target = session.shorten(userConfigPath(place));
  let ticked = providers.flatMap(({ name, path }): string[] => (path === undefined ? [] : [name]));
  while (!file.exists) {
    const chosen = await askTicks(ui, {
      title: ['Welcome'],
      intro:
        'Which providers should CLI-Router use? The first that you tick runs the stages, and the others take over when it is down.',
      rows: (order) =>
        providers.map(({ name, title, path, install }) => ({
          id: name,
          cells: [
            name,
            { text: title, tone: 'faint' },
            path === undefined
              ? { text: 'not installed', tone: 'faint' }
              : { text: 'installed', tone: 'good' },
            name === order[0] ? 'runs the stages' : order.includes(name) ? 'fallback' : '',
          ],
          detail: (width) =>
            wrapProse(
              path === undefined ? `To install it: ${install}` : session.shorten(path),
              width,
            ),
        })),
      ticked,
      noun: 'provider',
      verb: 'save',
      purpose: 'Write the config',
      note: { tone: 'faint', text: `Your choice is saved to ${target}.` },
      escape: { hint: 'skip', help: 'Go on with the built-in config' },
    });
    if (!chosen) return;
    ticked = chosen;
    // Another process may have written a config while this screen was open.
    if (!(await session.refresh()) || session.file.exists) continue;
    await ui.attempt(() => {
      file.write(starterConfig({ providers: chosen.filter(isProviderName) }));
      ui.notify('good', `Wrote ${target}.`);
    });
  }
}
