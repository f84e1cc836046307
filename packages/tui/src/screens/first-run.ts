import { userConfigPath } from '@cli-router/core';
import { listProviders, starterConfig } from '@cli-router/workflow';
import type { Session } from '../session.js';
import { wrapProse } from '../text/layout.js';
import { checkbox, list } from '../widgets/list.js';

/** Asks which providers to enable, and writes the user's config. Esc goes on without one. */
export async function firstRun(session: Session): Promise<void> {
  const { ui, place, file } = session;
  const providers = listProviders(place);
  const target = session.shorten(userConfigPath(place));
  // A set keeps the order of ticking, and the first provider is the one that runs the stages.
  const ticked = new Set(
    providers.filter(({ path }) => path !== undefined).map(({ name }) => name),
  );
  let selected: string | undefined;
  while (!file.exists) {
    const [first] = ticked;
    const choice = await ui.show(
      list({
        title: ['Welcome'],
        intro:
          'Which providers should CLI-Router use? The first that you tick runs the stages, and the others take over when it is down.',
        rows: providers.map(({ name, title, path, install }) => ({
          id: name,
          cells: [
            checkbox(ticked.has(name)),
            name,
            { text: title, tone: 'faint' },
            path === undefined
              ? { text: 'not installed', tone: 'faint' }
              : { text: 'installed', tone: 'good' },
            name === first ? 'runs the stages' : ticked.has(name) ? 'fallback' : '',
          ],
          detail: (width) =>
            wrapProse(
              path === undefined ? `To install it: ${install}` : session.shorten(path),
              width,
            ),
        })),
        selected,
        note: { tone: 'faint', text: `Your choice is saved to ${target}.` },
        actions: {
          toggle: { keys: ['space'], hint: 'tick', help: 'Tick or untick the provider' },
          save: { keys: ['enter'], hint: 'save', help: 'Write the config' },
        },
        escape: { hint: 'skip', help: 'Go on with the built-in config' },
      }),
    );
    if (!choice) return;
    selected = choice.id;
    const provider = providers.find(({ name }) => name === selected);
    if (choice.action === 'toggle') {
      if (provider && !ticked.delete(provider.name)) ticked.add(provider.name);
    } else if (ticked.size === 0) ui.notify('bad', 'Tick at least one provider, with Space.');
    else if (await session.refresh()) {
      await ui.attempt(() => {
        // Another process may have written a config while this screen was open.
        if (session.file.exists) return;
        file.write(starterConfig({ providers: [...ticked] }));
        ui.notify('good', `Wrote ${target}.`);
      });
    }
  }
}
