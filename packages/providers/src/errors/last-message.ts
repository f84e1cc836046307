const MAX_MESSAGE_LINES = 30;
const MAX_EXPLANATION_LINES = 4;

/** Warnings and log lines: printed around an error without being it. */
const NOISE = [
  /^\W*(?:warning|warn|info|debug|notice|deprecat\w+)\b/i,
  /^(?:\(node:\d+\)|\(Use `node |Node\.js v\d|npm (?:warn|notice)|\[object Object\])/,
];
const STACK_FRAME = /^\s+at \S/;
/** Lines that belong to the one above: indented detail, the rest of a document, a bullet, a field. */
const DETAIL =
  /^(?:\s|[\]})<•]|"\w+":|[-*] |https?:|\/[a-z-]+ |Caused by|\(?Request ID|(?:Details?|Message|Reason|Status|Code):)/i;
/** The heading of a list of tips, or an entry in a list of links. */
const POINTER =
  /^(?!\W*error)(?:[\w ]{0,60}\b(?:troubleshooting|solutions|suggestions):|[\w -]{1,30}: https?:\S+)$/i;
const ADVICE =
  /^(?:Please|Try|Run|Re-?run|To|For (?:more|help|details)|See|Check|Visit|Learn|Use|Set|If|Alternatively|Consider|Contact|Upgrade|Update|Get|Switch|Add|Ask|After|Wrap|It looks like|Make sure|You (?:can|may)|We apologi[sz]e|Sorry|[Hh]int:|[Tt]ip:|[Nn]ote:)(?:\s|,)/;
const ERROR_LABEL =
  /^\W*(?:(?:\w[\w.]{0,60})?error|fatal|api error|execution failed)\b[^:]{0,40}:/i;
const SENTENCE = /^[A-Z].*[.!?:)]$/;

export interface MessageOptions {
  readonly noise: RegExp | undefined;
  /**
   * Whether plain sentences after a labelled error explain it. They do from an agent CLI, which
   * stops at its error; from an unknown tool they may be later work.
   */
  readonly explainsErrors: boolean;
}

/** The last thing that a stream says, with the lines that belong to it. */
export function lastMessage(
  output: readonly string[],
  options: MessageOptions,
): string | undefined {
  const lines = withoutNoise(withoutHelp(output), options.noise);
  if (lines.length === 0) return undefined;

  const last = lines.findLastIndex(
    (line) => ![DETAIL, ADVICE, POINTER].some((aside) => aside.test(line)),
  );
  const start = last === -1 ? Math.max(0, lines.length - MAX_EXPLANATION_LINES) : last;
  const head = options.explainsErrors ? (explainedError(lines, start) ?? start) : start;
  return lines
    .slice(head, head + MAX_MESSAGE_LINES)
    .join('\n')
    .trim();
}

export function isLabelledError(message: string): boolean {
  return ERROR_LABEL.test(message);
}

function withoutNoise(lines: readonly string[], ownNoise: RegExp | undefined): string[] {
  let inNoise = false;
  return lines.filter((line) => {
    const continues = inNoise && DETAIL.test(line) && !ERROR_LABEL.test(line);
    inNoise = continues || NOISE.some((noise) => noise.test(line)) || !!ownNoise?.test(line);
    return !inNoise && !STACK_FRAME.test(line);
  });
}

/** After a usage error comes the whole help text, which mentions logins and timeouts. */
function withoutHelp(lines: readonly string[]): readonly string[] {
  const help = lines.findLastIndex((line) => /^Usage: [a-z]/.test(line));
  if (help === -1 || lines.slice(help).some((line) => ERROR_LABEL.test(line))) return lines;
  return lines.slice(0, Math.max(help, 1));
}

/** The index of the labelled error that the sentences up to `end` explain, if there is one. */
function explainedError(lines: readonly string[], end: number): number | undefined {
  for (let index = end; index >= Math.max(0, end - MAX_EXPLANATION_LINES); index--) {
    const line = lines[index] ?? '';
    if (index < end && /\bretrying\b/i.test(line)) break;
    if (ERROR_LABEL.test(line)) return index;
    if (!SENTENCE.test(line) && !DETAIL.test(line)) break;
  }
  return undefined;
}
