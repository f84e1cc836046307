import type { AnswerFact } from './facts.js';

const MAX_LENGTH = 64 * 1024 * 1024;

/** The answer that a stream of facts adds up to. */
export class Answer {
  #text = '';
  #isComplete = false;

  get text(): string {
    return this.#text;
  }

  add(fact: AnswerFact): void {
    switch (fact.type) {
      case 'answer':
        this.#text = fact.text;
        break;
      case 'answer-part':
        if (this.#isComplete) this.#text = '';
        this.#isComplete = false;
        this.#append(fact.text);
        break;
      case 'answer-complete':
        this.#isComplete = true;
        break;
      case 'turn-answer':
        if (fact.text.trim() === '') break;
        this.#append(this.#text === '' ? fact.text : `\n\n${fact.text}`);
        break;
      case 'all-text': {
        const last = this.#text.trim();
        if (last === '' || !fact.text.trimEnd().endsWith(last)) this.#text = fact.text;
        break;
      }
    }
  }

  #append(text: string): void {
    if (this.#text.length < MAX_LENGTH) this.#text += text;
  }
}
