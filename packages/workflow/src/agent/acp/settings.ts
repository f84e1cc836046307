import type { ReportedError } from '@cli-router/core/internal';
import { Json } from '@cli-router/providers/internal';
import { replyOrRefusal } from './failure.js';
import type { AcpSession } from './session.js';

export type Category = 'model' | 'mode' | 'thought_level';

/** How an attempt to change a setting went. */
export type SettingChange =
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
export class SessionSettings {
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
