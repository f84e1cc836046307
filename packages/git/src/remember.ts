import { OBJECT_ID } from './names.js';

const MOST_ANSWERS = 32;

/**
 * Spares asking git the same about the same objects, which never change. Names such as `HEAD` do,
 * and are always asked about.
 */
export function remembering<Answer>(): (
  ids: readonly string[],
  ask: () => Promise<Answer>,
) => Promise<Answer> {
  const answers = new Map<string, Answer>();
  return async (ids, ask) => {
    if (!ids.every((id) => OBJECT_ID.test(id))) return ask();
    const key = ids.join();
    const answer = answers.get(key) ?? (await ask());
    answers.delete(key);
    answers.set(key, answer);
    const [oldest = key] = answers.keys();
    if (answers.size > MOST_ANSWERS) answers.delete(oldest);
    return answer;
  };
}
