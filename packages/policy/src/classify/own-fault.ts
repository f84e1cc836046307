// Failures that another provider would not mend, whatever words they borrow.

import type { Rules } from './rules.js';

/** The words of a test run, a compiler or a tool that the agent called, whatever else they say. */
export const ABOUT_THE_WORK: Rules = [
  /^\W*(?:FAIL(?:ED)?\b|not ok \d)|^\s*[●✕] (?!\d{3} |\[?[A-Z])| › /m,
  /^[+-]\s|\bthrow new\b|\braise \w+\(|\);$|^(?:grep|rg|sed|diff|git):/,
  /\b(?:ENOENT|EACCES|EISDIR|EEXIST|ENOSPC)\b|\bcannot find module\b|\b(?:could not|does not) apply\b/i,
  /\b(?:postgres\w*|psycopg\w*|mysql|redis|mongo\w*|sqlite\w*|database|password authentication)\b/i,
  /\b(?:now|should|correctly|still) (?:returns?|throws?|handles?|retr(?:y|ies)|responds?|rejects?)\b|\b(?:is|are) now handled\b/i,
  /\b(?:tests?|specs?|assertions?|build|lint|compilation|hook|patch) (?:\w+ )?(?:fail(?:ed|ing|ures?|s)|timed out)\b|(?<!attempt |retry )\b\d+ (?:failed|failing)\b|\bfailing tests?\b/i,
  /\bassert(?:ion ?error)?\b|\bexpected\b[^.\n]{0,80}\b(?:got|received|but|to (?:be(?! set)|equal))\b/i,
  /\b(?:Syntax|Reference|Name|Import|ModuleNotFound|Attribute|Key)Error\b|\berror(?: TS\d+|\[E\d+\])/,
  /^\W*[\w./\\-]+\.[a-z]{1,4}(?::\d+|\(\d+,\d+\))|\.(?:test|spec)\.[a-z]+\b/,
  /^(?:npm (?:ERR!|error)|make(?:\[\d+\])?:|psql:|ssh:|remote:|fatal: (?:unable to access|Authentication failed for|could not read))/,
  /\bMCP ?(?:server|client|error|tool|config)|\bdisk quota\b|\bEDQUOT\b/i,
  /\b(?:pre-commit|pre-push|commit-msg|husky)\b|\bhook (?:rejected|declined|blocked|exited)\b/i,
  /\b(?:docker|podman|kubectl|helm|terraform|pip|cargo|git|gh|npm|pnpm|yarn|apt(?:-get)?) (?:pull|push|install|build|fetch|clone|apply|publish|update)\W{1,3}(?:failed|error)|\bcurl: \(\d/i,
  /\b(?:error (?:loading|parsing|in)|failed to parse|invalid) (?:\S+ )?(?:config(?:uration)?|settings)\b[^\n]*\b(?:toml|json|ya?ml|field|key|line)\b(?<!api key)/i,
  // An agent speaks in the first person; a provider does so only to apologise.
  /(?:^|\s)I(?:'m|'ve|'ll| am| have)? (?!sorry|apologi|encountered|am sorry|have encountered)[a-z]|\bmy (?:[\w-]+ )?(?:code|changes?|patch|fix|tests?|script)\b/,
  // It quotes what it saw in the present tense, while a program logs in the past.
  /\b(?:fails|gives|says|reports|answers|renders|expects?|prints|shows|returns|throws)\b[^"`\n]{0,20}["`][^"`\n]+ [^"`\n]+["`]/,
  /\bstill (?:answers|fails?|gives|red)\b|\b\w+ (?:spec|test)\.[a-z]{2,3}\b/,
  /^\W*[✗✓●] [^\n]+\n\s+\$ \S/,
  /^\W*(?:error executing tool|tool [\w ]{1,40} failed|apply patch)\b|\bhook\b[^\n]{0,80}\bfailed\b|\bpull rate limit\b/i,
  // A CLI's helpers on this machine are servers too, and it reaches them over sockets.
  /\b(?:app|background|language|LSP|IDE|callback|companion|dev)[ -]server\b|\b(?:IDE|browser|Chrome) (?:extension|companion)\b|\bdaemon\b|\.sock\b|\bunix socket\b|\bno such file or directory\b/i,
  /\b(?:unknown|unrecogni[sz]ed|unexpected) (?:arguments?|options?|flags?|(?:sub)?commands?)\b/i,
  /`[\w./-]+ [^`\n]+` (?:says|said|reports|reported|prints|printed|fails|failed|returns|returned|exits|exited|gives|gave)\b/,
  /^\W*(?:added|fixed|updated|handled|implemented|adding|fixing|updating|handling|implementing|TODO)\b/i,
  // The limits that a CLI puts on one task, which would be the same with a full quota.
  /\b(?:iterations?|turns?|steps?|tool[ -]calls?|recursion|loop|thinking|reasoning) (?:budget|limit|cap)\b|\bmax(?:imum)?[ -](?:\w+ )?(?:turns|iterations|steps)\b/i,
];

/** The request itself is at fault, and would be with any provider. */
export const UNFIT_REQUEST: Rules = [
  /\bcontext (?:window|length|size|overflow)|\bmaximum (?:context|prompt) /i,
  /\b(?:prompt|input|request|message|conversation|payload)(?: is| entity)? too (?:long|large)\b(?!.*\bper min)/i,
  /\b(?:input|prompt) token count\b|\boutput token (?:maximum|limit)|\bmax (?:output )?tokens\b(?!.*\b(?:credits|afford)\b)/i,
  /\b(?:content|usage|safety) (?:polic(?:y|ies)|filter)|\bflagged (?:for|as)\b/i,
  /\b(?:content|prompt|request|input)\b[^.\n]{0,30}\bviolat|\bsafety (?:check|system|reasons|settings)|\b(?:inappropriate|prohibited|sensitive) content\b/i,
];
