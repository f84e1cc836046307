export interface AnswerLine {
  readonly text: string;
  /** In a quote or in code, and so not the agent's own word. */
  readonly isQuoted: boolean;
}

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
