/** How the CLIs' argument parsers (commander, clap, yargs, argparse) and codex's `-c` refuse. */
const REFUSAL = new RegExp(
  [
    /^error: (?:unknown option|unexpected argument|unrecognized |invalid value|too many arguments)/,
    /^error: (?:option|the argument|a value is required for) '/,
    /^(?:Unknown arguments?:|Not enough arguments following:|Invalid values:|Options:$)/,
    /: error: (?:unrecognized arguments|argument )/,
    /^Error\b.*(?:unknown feature|loading config|parsing -c overrides|unknown configuration field)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'im',
);

/** Whether the text with which a CLI ended is a complaint about its command line. */
export function refusesFlags(stderr: string): boolean {
  return REFUSAL.test(stderr);
}
