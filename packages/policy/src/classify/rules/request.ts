import type { TextRule } from '../rule.js';

/** The CLI refused the way in which it was started, and sent nothing. */
export const BAD_USAGE: readonly TextRule[] = [
  {
    name: 'bad-flag',
    reason: 'A complaint about the command line may name a flag about logins or timeouts.',
    patterns: [
      /\b(?:unknown|unrecogni[sz]ed|unexpected) (?:arguments?|options?|flags?|(?:sub)?commands?)\b/i,
      /\bunknown feature(?: flag)?\b|\binvalid value\b[^\n]{0,80} for '?--[a-z]|\boption '--[^\n]{0,80}\b(?:is invalid|argument missing)/i,
    ],
    examples: [
      'Unknown argument: request timeout',
      'Error: Unknown feature flag: goals',
      "error: invalid value 'x' for '--sandbox <MODE>'",
    ],
  },
  {
    name: 'bad-settings',
    reason: "A complaint about the CLI's settings may name a key about logins or timeouts.",
    patterns: [
      /\b(?:error (?:loading|parsing|in)|failed to parse|invalid) (?:\S+ )?(?:config(?:uration)?|settings)\b[^\n]*\b(?:toml|json|ya?ml|field|key|line)\b(?<!api key)/i,
    ],
    examples: ['Error loading config.toml: invalid type for key request_timeout'],
  },
];

/** The request itself is at fault, and would be with any provider. */
export const UNFIT_REQUEST: readonly TextRule[] = [
  {
    name: 'context-overflow',
    reason: 'A request that is too large stays so, even when it arrives as a cut stream.',
    patterns: [
      /\bcontext (?:window|length|size|overflow)|\bmaximum (?:context|prompt) /i,
      /\b(?:prompt|input|request|message|conversation|payload)(?: is| entity)? too (?:long|large)\b(?!.*\bper min)/i,
      /\b(?:input|prompt) token count\b|\boutput token (?:maximum|limit)|\bmax (?:output )?tokens\b(?!.*\b(?:credits|afford)\b)/i,
    ],
    examples: [
      'The input exceeds the context window',
      'stream disconnected: the prompt is too long',
      'The reply passed the output token maximum',
    ],
  },
  {
    name: 'content-refused',
    reason: "Taking a refused request to another provider is the user's decision.",
    patterns: [
      /\b(?:content|usage|safety) (?:polic(?:y|ies)|filter)|\bflagged (?:for|as)\b/i,
      /\b(?:content|prompt|request|input)\b[^.\n]{0,30}\bviolat|\bsafety (?:check|system|reasons|settings)|\b(?:inappropriate|prohibited|sensitive) content\b/i,
    ],
    examples: [
      'stream disconnected: flagged as violating our usage policy',
      'HTTP 403: the content violates our guidelines',
    ],
  },
];

/** The route names a model that cannot be had, which the user must mend. */
export const UNSUPPORTED_MODEL: readonly TextRule[] = [
  {
    name: 'unknown-model',
    reason: 'The provider does not know the name, or no longer serves it.',
    patterns: [
      /\b(?:unsupported|unknown|invalid|unrecognized|unexpected|no such) model\b(?! (?:definition|output|response|provider|field|class|attribute|schema))|model ?not ?found|\bno model available\b/i,
      /\bmodels?\b(?! provider)[^;\n]{0,80}\b(?:not (?:found|supported|available|enabled|accessible)|not exist|no longer (?:available|supported|served|offered)|is (?:invalid|unsupported)|(?:is|was|has been) (?:deprecated|retired|decommissioned|discontinued)|requires a newer)/i,
    ],
    examples: [
      'unknown model "m"',
      'ProviderModelNotFoundError',
      'The model `m` does not exist',
      'The model m has been retired',
      'Model Not Exist',
    ],
  },
  {
    name: 'model-not-allowed',
    reason: 'The login is good, but does not cover this model.',
    patterns: [
      /\bissue with the selected model\b|\b(?:cannot|can't|couldn't) (?:use|set)(?: this)? model\b|\bnot a valid model\b|\baccess to (?:the |this )?model\b/i,
    ],
    examples: ['HTTP 403: this project does not have access to model m'],
  },
  {
    name: 'model-not-deployed',
    reason: 'Clouds and gateways call a model a deployment, an entity or an endpoint.',
    patterns: [
      /\bdeployment ?not ?found|\bAPI deployment\b[^.\n]{0,40}\bdoes not exist/i,
      /\brequested entity was not found\b|\bmodel: \S+ \(not found error\)|\bno endpoints found for\b/i,
    ],
    examples: ['code: DeploymentNotFound', 'No endpoints found for acme/m'],
  },
];
