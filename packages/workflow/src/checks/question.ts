import { answerLines } from './answer-lines.js';

const LABEL = /^[\s#*_]*QUESTION[*_]*\s*:[*_]*\s*/;

/** What an answer asks, if its last paragraph starts with `QUESTION:` outside quotes and code. */
export function questionIn(answer: string): string | undefined {
  const lines = answerLines(answer.trimEnd());
  const paragraph = lines.slice(lines.findLastIndex(({ text }) => text.trim() === '') + 1);
  // An agent that is told to end with such a line may leave no empty one before it.
  const start = paragraph.findIndex(({ text, isQuoted }) => !isQuoted && LABEL.test(text));
  if (start < 0) return undefined;
  const text = paragraph
    .slice(start)
    .map((line) => line.text)
    .join('\n');
  const label = LABEL.exec(text)?.[0] ?? '';
  // Emphasis that the label opened and did not close goes around the whole question.
  const [opened = ''] = /[*_]+(?=QUESTION\s*:\s*$)/.exec(label) ?? [];
  const question = text.slice(label.length).trim();
  return (
    (opened && question.endsWith(opened) ? question.slice(0, -opened.length) : question) ||
    undefined
  );
}
