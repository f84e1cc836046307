// Starting git is most of what a task costs the router, so nothing is asked twice about the same objects.
import { OBJECT_ID } from './files.js';
import type { Git, GitOptions } from './git.js';

/** Recent answers about objects, which never change. Names such as `HEAD` do, and are never kept. */
export class Known<Answer> {
  readonly #answers = new Map<string, Answer>();

  constructor(private readonly capacity = 64) {}

  /** `question` tells apart several answers about the same objects. */
  async get(ids: readonly string[], ask: () => Promise<Answer>, question = ''): Promise<Answer> {
    const answer = this.peek(ids, question) ?? (await ask());
    this.set(ids, answer, question);
    return answer;
  }

  peek(ids: readonly string[], question = ''): Answer | undefined {
    return this.#answers.get(ids.join() + question);
  }

  set(ids: readonly string[], answer: Answer, question = ''): void {
    if (!ids.every((id) => OBJECT_ID.test(id))) return;
    const key = ids.join() + question;
    this.#answers.delete(key);
    this.#answers.set(key, answer);
    const [oldest = key] = this.#answers.keys();
    if (this.#answers.size > this.capacity) this.#answers.delete(oldest);
  }
}

const knownLists = new Known<readonly string[]>();

/** `git.list`, for a command whose output depends on the objects `ids` alone. */
export function listAbout(
  git: Git,
  ids: readonly string[],
  args: readonly string[],
  options?: Pick<GitOptions, 'input' | 'accept'>,
): Promise<readonly string[]> {
  const question = JSON.stringify([git.cwd, args, options?.input]);
  return knownLists.get(ids, () => git.list(args, options), question);
}
