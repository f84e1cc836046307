import type { TextRule } from '../rule.js';

/** The words of a test run, a compiler or a tool that the agent called, whatever else they say. */
export const ABOUT_THE_WORK: readonly TextRule[] = [
  {
    name: 'test-output',
    reason: 'A test of error handling prints the very words that a provider would.',
    patterns: [
      /^\W*(?:FAIL(?:ED)?\b|not ok \d)|^\s*[●✕] (?!\d{3} |\[?[A-Z])| › /m,
      /\b(?:tests?|specs?|assertions?|build|lint|compilation|hook|patch) (?:\w+ )?(?:fail(?:ed|ing|ures?|s)|timed out)\b|(?<!attempt |retry )\b\d+ (?:failed|failing)\b|\bfailing tests?\b/i,
      /\bassert(?:ion ?error)?\b|\bexpected\b[^.\n]{0,80}\b(?:got|received|but|to (?:be(?! set)|equal))\b/i,
    ],
    examples: [
      'FAIL login: invalid API key',
      '✕ answers 429 Too Many Requests',
      '3 tests failed: connection refused',
      'expected 200 but got 503 Service Unavailable',
    ],
  },
  {
    name: 'source-code',
    reason: 'A line of code or of a diff only quotes an error.',
    patterns: [/^[+-]\s|\bthrow new\b|\braise \w+\(|\);$|^(?:grep|rg|sed|diff|git):/],
    examples: ["+  throw new Error('quota exceeded');", 'grep: rate limit exceeded'],
  },
  {
    name: 'file-error',
    reason: 'A missing file or module is on this machine, whatever its name.',
    patterns: [
      /\b(?:ENOENT|EACCES|EISDIR|EEXIST|ENOSPC)\b|\bcannot find module\b|\b(?:could not|does not) apply\b/i,
    ],
    examples: ["ENOENT: cannot open 'rate_limit_error.py'"],
  },
  {
    name: 'database-error',
    reason: "The project's database has logins and connections of its own.",
    patterns: [
      /\b(?:postgres\w*|psycopg\w*|mysql|redis|mongo\w*|sqlite\w*|database|password authentication)\b/i,
    ],
    examples: ['redis: connection refused'],
  },
  {
    name: 'compiler-error',
    reason: 'An error in a program, or at a place in its source, is about that program.',
    patterns: [
      /\b(?:Syntax|Reference|Name|Import|ModuleNotFound|Attribute|Key)Error\b|\berror(?: TS\d+|\[E\d+\])/,
      /^\W*[\w./\\-]+\.[a-z]{1,4}(?::\d+|\(\d+,\d+\))|\.(?:test|spec)\.[a-z]+\b/,
    ],
    examples: ['NameError: rate_limit_error is not defined', 'src/api.ts:12: connection refused'],
  },
  {
    name: 'developer-tool',
    reason: 'Git, package managers and containers talk to servers other than the provider.',
    patterns: [
      /^(?:npm (?:ERR!|error)|make(?:\[\d+\])?:|psql:|ssh:|remote:|fatal: (?:unable to access|Authentication failed for|could not read))/,
      /\b(?:docker|podman|kubectl|helm|terraform|pip|cargo|git|gh|npm|pnpm|yarn|apt(?:-get)?) (?:pull|push|install|build|fetch|clone|apply|publish|update)\W{1,3}(?:failed|error)|\bcurl: \(\d/i,
    ],
    examples: [
      "fatal: Authentication failed for 'https://example.com/repo'",
      'docker pull failed: too many requests',
    ],
  },
  {
    name: 'mcp-or-disk',
    reason: 'An MCP server can be down and a disk over its quota while the provider is well.',
    patterns: [/\bMCP ?(?:server|client|error|tool|config)|\bdisk quota\b|\bEDQUOT\b/i],
    examples: ['MCP server "db": connection closed', 'Disk quota exceeded'],
  },
  {
    name: 'git-hook',
    reason: 'A hook may quote the commit message that it refuses.',
    patterns: [
      /\b(?:pre-commit|pre-push|commit-msg|husky)\b|\bhook (?:rejected|declined|blocked|exited)\b/i,
    ],
    examples: ['pre-commit: bad subject "Handle quota exceeded"'],
  },
  {
    name: 'tool-call',
    reason: 'A tool that the agent called failed; the model was reached.',
    patterns: [
      /^\W*[✗✓●] [^\n]+\n\s+\$ \S/,
      /^\W*(?:error executing tool|tool [\w ]{1,40} failed|apply patch)\b|\bhook\b[^\n]{0,80}\bfailed\b|\bpull rate limit\b/i,
    ],
    examples: [
      '✗ Run the benchmark\n  $ ./bench\n  connection reset by peer',
      'Error executing tool fetch: 401 Unauthorized',
    ],
  },
  {
    name: 'local-helper',
    reason: "A CLI's helpers on this machine are servers too, and it reaches them over sockets.",
    patterns: [
      /\b(?:app|background|language|LSP|IDE|callback|companion|dev)[ -]server\b|\b(?:IDE|browser|Chrome) (?:extension|companion)\b|\bdaemon\b|\.sock\b|\bunix socket\b|\bno such file or directory\b/i,
    ],
    examples: [
      'Cannot connect to the Docker daemon',
      'Could not connect to the IDE extension',
      'failed to connect to /run/acme/control.sock',
      'The app server closed the connection',
    ],
  },
  {
    name: 'task-limit',
    reason: 'The limits that a CLI puts on one task would be the same with a full quota.',
    patterns: [
      /\b(?:iterations?|turns?|steps?|tool[ -]calls?|recursion|loop|thinking|reasoning) (?:budget|limit|cap)\b|\bmax(?:imum)?[ -](?:\w+ )?(?:turns|iterations|steps)\b/i,
    ],
    examples: ['Step budget exhausted (40/40)', 'You have reached the turn limit'],
  },
  {
    name: 'first-person',
    reason: 'An agent speaks in the first person; a provider does so only to apologise.',
    patterns: [
      /(?:^|\s)I(?:'m|'ve|'ll| am| have)? (?!sorry|apologi|encountered|am sorry|have encountered)[a-z]|\bmy (?:[\w-]+ )?(?:code|changes?|patch|fix|tests?|script)\b/,
    ],
    examples: [
      'The key in .env is an invalid API key, so I stopped',
      'The shop answers 503 Service Unavailable to my retry code',
    ],
  },
  {
    name: 'quoted-error',
    reason: 'An agent quotes what it saw in the present tense, while a program logs in the past.',
    patterns: [
      /\b(?:fails|gives|says|reports|answers|renders|expects?|prints|shows|returns|throws)\b[^"`\n]{0,20}["`][^"`\n]+ [^"`\n]+["`]/,
      /`[\w./-]+ [^`\n]+` (?:says|said|reports|reported|prints|printed|fails|failed|returns|returned|exits|exited|gives|gave)\b/,
    ],
    examples: [
      'The deploy fails with "quota exceeded for addresses"',
      '`gh pr list` said the rate limit is exceeded',
    ],
  },
  {
    name: 'progress-report',
    reason: 'An account of what was changed, or of what still goes wrong, is about the work.',
    patterns: [
      /\b(?:now|should|correctly|still) (?:returns?|throws?|handles?|retr(?:y|ies)|responds?|rejects?)\b|\b(?:is|are) now handled\b/i,
      /\bstill (?:answers|fails?|gives|red)\b|\b\w+ (?:spec|test)\.[a-z]{2,3}\b/,
      /^\W*(?:added|fixed|updated|handled|implemented|adding|fixing|updating|handling|implementing|TODO)\b/i,
    ],
    examples: [
      'The route now returns 401 Unauthorized',
      'The site still answers 502 Bad Gateway',
      'Fixed the "Not logged in" message',
    ],
  },
];
