import { oneLine, type DroppedHint, type ReportedError } from '@cli-router/core/internal';
import { Json, ownFailure, type AcpTurn } from '@cli-router/providers/internal';
import { DialogueFailure, replyOrRefusal, type AcpSession } from './session.js';

const MOST_SHOWN = 12;
const REASON_LENGTH = 400;

type Category = 'model' | 'mode' | 'thought_level';

/** How an attempt to change a setting went. */
type SettingChange =
  | { readonly outcome: 'set' | 'no_such_setting' }
  | { readonly outcome: 'ignored'; readonly kept: string }
  | { readonly outcome: 'refused'; readonly error: ReportedError; readonly offered: string[] };

/** The ways that came before `configOptions`, which some agents still have alone. */
const OLDER = new Map<Category, { field: string; method: string; key: string }>([
  ['model', { field: 'models', method: 'session/set_model', key: 'modelId' }],
  ['mode', { field: 'modes', method: 'session/set_mode', key: 'modeId' }],
]);

/** An option's category is optional, so these ids stand in for it. */
const IDS: Readonly<Record<Category, readonly string[]>> = {
  model: ['model'],
  mode: ['mode'],
  thought_level: ['effort', 'reasoning_effort', 'thought_level'],
};

/** What a session lets the client choose. Choosing one thing may change what else there is. */
class SessionSettings {
  #options: readonly Json[];

  constructor(private readonly session: AcpSession) {
    this.#options = session.opened.items('configOptions');
  }

  async change(category: Category, wanted: string): Promise<SettingChange> {
    const option = this.#find(category);
    if (!option) return this.#changeOlderWay(category, wanted);
    const { agent, sessionId } = this.session;
    const choices = choicesOf(option);
    // An agent may take more than it lists, so an unlisted value is tried as it was written.
    const value = matching(choices, wanted) ?? wanted;
    const params = { sessionId, configId: option.text('id') ?? '', value };
    const outcome = await replyOrRefusal(agent.request('session/set_config_option', params));
    if ('refusal' in outcome) {
      const offered = choices.flatMap((choice) => choice.text('value') ?? []);
      return { outcome: 'refused', error: outcome.refusal, offered };
    }
    const options = new Json(outcome.reply).items('configOptions');
    if (options.length === 0) return { outcome: 'set' };
    this.#options = options;
    const now = this.#find(category)?.text('currentValue') ?? value;
    // A value that has changed to another is the agent's own spelling of the one that it was given.
    const isIgnored = now !== value && now === option.text('currentValue');
    return isIgnored ? { outcome: 'ignored', kept: now } : { outcome: 'set' };
  }

  async #changeOlderWay(category: Category, wanted: string): Promise<SettingChange> {
    const { agent, sessionId, opened } = this.session;
    const way = OLDER.get(category);
    if (!way || !opened.at(way.field).exists) return { outcome: 'no_such_setting' };
    const outcome = await replyOrRefusal(
      agent.request(way.method, { sessionId, [way.key]: wanted }),
    );
    return 'reply' in outcome
      ? { outcome: 'set' }
      : { outcome: 'refused', error: outcome.refusal, offered: [] };
  }

  #find(category: Category): Json | undefined {
    const selects = this.#options.filter((option) => option.text('type') !== 'boolean');
    const hasId = (option: Json): boolean => IDS[category].includes(option.text('id') ?? '');
    const ofCategory = selects.filter((option) => option.text('category') === category);
    return ofCategory.find(hasId) ?? ofCategory[0] ?? selects.find(hasId);
  }
}

/** An option's choices may come in groups. */
function choicesOf(option: Json): Json[] {
  return option
    .items('options')
    .flatMap((each) => (each.at('options').exists ? choicesOf(each) : each));
}

/** A value may be an opaque id, so the name that the agent shows for it will do too. */
function matching(choices: readonly Json[], wanted: string): string | undefined {
  const found =
    choices.find((choice) => choice.text('value') === wanted) ??
    choices.find((choice) => choice.text('name')?.toLowerCase() === wanted.toLowerCase());
  return found?.text('value');
}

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
