import type { Argv } from 'yargs';

/** What yargs would have printed. */
export async function outputOf(parser: Argv, argv: readonly string[]): Promise<string> {
  let answer = '';
  await parser.parseAsync([...argv], {}, (_error, _parsed, output) => {
    answer = output;
  });
  return answer;
}
