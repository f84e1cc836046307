// The lines of an answer with which an agent speaks to the router.

export interface AnswerLine {
  readonly text: string;
  /** In a quote or in code, and so not the agent's own word. */
  readonly isQuoted: boolean;
}

const LABELS = ['QUESTION', 'TESTS CHANGED', 'COMMIT'] as const;
/** An agent that fills in a form writes this under a label for which it has nothing. */
const NOTHING = /^(?:(?:none|nothing)(?: left| remaining| so far)?|no|no questions?|n\/a|-)[.!]?$/i;

export function answerLines(answer: string): AnswerLine[] {
  let fence: string | undefined;
  return answer.split(/\r?\n/).map((text) => {
    const [, mark, info = ''] = /^\s*(`{3,}|~{3,})([^`]*)$/.exec(text) ?? [];
    const isQuoted = fence !== undefined || mark !== undefined || /^(?: {4}|\t| *>)/.test(text);
    if (fence === undefined) fence = mark;
    else if (mark?.startsWith(fence) && info.trim() === '') fence = undefined;
    return { text, isQuoted };
  });
}

/** What an answer asks, with the list or remark that follows. */
export function questionIn(answer: string): string | undefined {
  return labelledTexts(answer, 'QUESTION').join('\n\n') || undefined;
}

/** Why the agent says that it had to change the tests. */
export function testsChangedReason(answer: string): string | undefined {
  return labelledTexts(answer, 'TESTS CHANGED').join('\n\n') || undefined;
}

/** The message that the agent gives for its commit. */
export function commitMessageIn(answer: string): string | undefined {
  const [subject, ...body] = labelledTexts(answer, 'COMMIT').at(-1)?.split('\n') ?? [];
  const plain = subject?.trim().replace(/^`([^`]+)`$/, '$1');
  return plain && `${plain}\n\n${body.join('\n').trim()}`.trim();
}

/** The text from each line that starts with the label, outside quotes and code, up to the next label. */
function labelledTexts(answer: string, label: (typeof LABELS)[number]): string[] {
  const lines = answerLines(answer);
  const anyLabel = labelPattern(LABELS.join('|'));
  const starts = lines.flatMap(({ text, isQuoted }, at) =>
    !isQuoted && anyLabel.test(text) ? at : [],
  );
  return starts.flatMap((start, at) => {
    const [first = '', ...rest] = lines.slice(start, starts[at + 1]).map(({ text }) => text);
    const [lead, opened = '', closed] = labelPattern(label).exec(first) ?? [];
    if (lead === undefined) return [];
    const text = [first.slice(lead.length), ...rest].join('\n').trim();
    // Emphasis that the label opened and did not close goes around the text as well.
    const plain = opened && !closed?.includes(opened) ? text.replace(opened, '') : text;
    return plain === '' || NOTHING.test(plain.split('\n', 1).join('').trim()) ? [] : plain;
  });
}

function labelPattern(words: string): RegExp {
  return new RegExp(`^\\s*(?:(?:#+|[-+*]|\\d+[.)]) +)?([*_]*)(?:${words})([*_]*\\s*:[*_]*)\\s*`);
}
