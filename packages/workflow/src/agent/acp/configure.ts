import { oneLine, type DroppedHint } from '@cli-router/core/internal';
import { ownFailure, type AcpTurn } from '@cli-router/providers/internal';
import { DialogueFailure } from './failure.js';
import type { AcpSession } from './session.js';
import { SessionSettings, type SettingChange } from './settings.js';

const MOST_SHOWN = 12;
const REASON_LENGTH = 400;

/** Gives a session the turn's mode, model and effort, and returns those that it cannot honour. */
export async function configure(session: AcpSession, turn: AcpTurn): Promise<DroppedHint[]> {
  const { access, mode, model, effort } = turn;
  const settings = new SessionSettings(session);
  const dropped: DroppedHint[] = [];
  const note = (field: DroppedHint['field'], value: string, change: SettingChange): void => {
    const reason = whyNot(field, change);
    if (reason !== undefined)
      dropped.push({ field, value, reason: oneLine(reason, REASON_LENGTH) });
  };

  if (mode !== undefined) {
    const reason = whyNot('mode', await settings.change('mode', mode));
    if (reason !== undefined && access === 'read-only') {
      throw new DialogueFailure(ownFailure(`Read-only needs its mode '${mode}', but ${reason}`));
    }
  }
  if (model !== undefined) {
    const change = await settings.change('model', model);
    // As on a command line: another model's work is not passed off as this one's.
    if (change.outcome === 'refused') {
      const message = `Cannot use the model '${model}': ${whyNot('model', change) ?? ''}`;
      throw new DialogueFailure({ message, kind: 'unsupported_model' });
    }
    note('model', model, change);
  }
  // The effort is set after the model, on which its levels depend.
  if (effort !== undefined) note('effort', effort, await settings.change('thought_level', effort));
  return dropped;
}

function whyNot(setting: string, change: SettingChange): string | undefined {
  switch (change.outcome) {
    case 'set':
      return undefined;
    case 'no_such_setting':
      return `the agent offers no choice of ${setting}`;
    case 'ignored':
      return `the agent kept '${change.kept}'`;
    case 'refused': {
      const { error, offered } = change;
      const shown = [
        ...offered.slice(0, MOST_SHOWN),
        ...(offered.length > MOST_SHOWN ? ['…'] : []),
      ];
      const list = shown.length > 0 ? `. It offers ${shown.join(', ')}` : '';
      return `the agent refused it (${error.message})${list}`;
    }
  }
}
