/** Anything shorter turns up in error messages by chance. */
const MIN_QUOTED_LENGTH = 12;

/** Removes the prompt from output that repeats it, since a prompt may well describe an error. */
export function withoutEcho(lines: readonly string[], prompt: string): string[] {
  const promptLines = prompt.split(/[\r\n]+/).flatMap((line) => line.trim() || []);
  const echoed = new Set(promptLines.filter((line) => /\w/.test(line)));
  // A label or a quotation mark can only be glued to the prompt's two ends.
  const ends = [JSON.stringify(prompt).slice(1, -1), promptLines.at(0), promptLines.at(-1)]
    .filter((end) => end !== undefined)
    .filter((end) => end.length >= MIN_QUOTED_LENGTH);

  return lines
    .filter((line) => !echoed.has(line.trim()) && !echoed.has(line.replace(/^[\s>|]+/, '')))
    .map((line) => ends.reduce((rest, end) => rest.replaceAll(end, '…'), line));
}
