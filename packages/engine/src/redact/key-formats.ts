/** How one service spells its keys: a fixed start, and then a run of characters. */
interface KeyFormat {
  readonly name: string;
  readonly starts: readonly string[];
  /** The characters of the run, as the inside of a character class. */
  readonly alphabet: string;
  readonly shortest: number;
  readonly longest?: number;
}

export interface FoundKey {
  readonly name: string;
  readonly value: string;
  readonly index: number;
}

const ALPHANUMERIC = String.raw`A-Za-z\d`;
const URL_SAFE = String.raw`\w-`;
const LONGEST_KEY = 16_384;
/** A run with fewer different characters is a placeholder, such as a row of x. */
const FEWEST_CHARACTERS = 8;

const format = (name: string, starts: string, alphabet: string, shortest: number): KeyFormat => ({
  name,
  starts: starts.split(' '),
  alphabet,
  shortest,
});

const FORMATS: readonly KeyFormat[] = [
  format('anthropic-key', 'sk-ant-', URL_SAFE, 32),
  format('openai-key', 'sk-proj- sk-svcacct- sk-admin-', URL_SAFE, 32),
  format('openrouter-key', 'sk-or-v1-', ALPHANUMERIC, 32),
  format('xai-key', 'xai-', ALPHANUMERIC, 60),
  format('google-key', 'AIzaSy GOCSPX-', URL_SAFE, 28),
  format('github-token', 'ghp_ gho_ ghu_ ghs_ ghr_', ALPHANUMERIC, 36),
  format('github-token', 'github_pat_', String.raw`\w`, 60),
  format('gitlab-token', 'glpat-', URL_SAFE, 20),
  format('npm-token', 'npm_', ALPHANUMERIC, 36),
  format('pypi-token', 'pypi-AgE', URL_SAFE, 50),
  format('slack-token', 'xoxb- xoxp- xapp-1-', URL_SAFE, 30),
  format('stripe-key', 'sk_live_ rk_live_', ALPHANUMERIC, 24),
  { ...format('aws-key', 'AKIA', 'A-Z2-7', 16), longest: 16 },
  {
    name: 'private-key',
    starts: ['', 'RSA ', 'EC ', 'DSA ', 'OPENSSH '].map(
      (kind) => `-----BEGIN ${kind}PRIVATE KEY-----`,
    ),
    // Its line breaks may be spelt as JSON spells them, or followed by a diff's plus sign.
    alphabet: String.raw`A-Za-z\d+/=\s\\`,
    shortest: 64,
  },
];

const ANY_KEY = new RegExp(
  FORMATS.map(
    ({ starts, alphabet, shortest, longest = LONGEST_KEY }) =>
      `(?:${starts.join('|')})([${alphabet}]{${shortest},${longest}})`,
  ).join('|'),
  'g',
);

const OPEN_KEY = new RegExp(
  FORMATS.map(({ starts, alphabet }) => `(?:${starts.join('|')})[${alphabet}]*$`).join('|'),
);

export const KEY_STARTS = FORMATS.flatMap(({ starts }) => starts);

/** The strings in `text` that are spelt as a well-known service spells its keys. */
export function findKeys(text: string): FoundKey[] {
  return [...text.matchAll(ANY_KEY)].flatMap(({ 0: value, index, ...runs }) => {
    const at = FORMATS.findIndex((_, group) => runs[group + 1] !== undefined);
    const run = runs[at + 1] ?? '';
    const isPlaceholder = new Set(run).size < FEWEST_CHARACTERS || run.includes('EXAMPLE');
    return isPlaceholder ? [] : { name: FORMATS[at]?.name ?? '', value, index };
  });
}

/** Where a key begins that runs to the end of `text`, and so may go on; else the text's length. */
export function startOfOpenKey(text: string): number {
  const from = Math.max(0, text.length - LONGEST_KEY);
  const found = OPEN_KEY.exec(text.slice(from));
  return found ? from + found.index : text.length;
}
