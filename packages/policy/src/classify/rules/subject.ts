// Providers reword their errors faster than statements can be listed. An agent CLI's own error has
// few possible subjects, though, so one that reports trouble with the account or the connection is
// the provider's. Any other program might be speaking of its own work, and is not judged this way.

import type { OperationalKind } from '@cli-router/core/internal';
import { says, type TextRule } from '../rule.js';

export interface SubjectRule extends TextRule {
  readonly kind: OperationalKind;
}

const TROUBLE: readonly RegExp[] = [
  /\b(?:no|not|never|cannot|\w+n't|unable|without|missing|empty|need(?:s|ed)?|require[ds]|must)\b/i,
  /\b(?:fail\w*|problem|invalid|malformed|rejected|refused|denied|blocked|revoked|expired|lapsed|ended)\b/i,
  /\b(?:lost|closed|stopped|dropped|broken?|cut off|offline|down|unreliable|unstable|unreachable|unavailable)\b/i,
  /\b(?:reached|exceed\w*|exhausted|used|out of|too \w+|timed out|timeout)\b|\$0(?:\.00)?\b(?!\.\d)/i,
];

/** What lies on this machine or in the request, and may share a sentence with any subject. */
const LOCAL: readonly RegExp[] = [
  /\b(?:files?|director(?:y|ies)|folders?|path|disk|memory|sandbox|container|terminal|tty|stdin|stdout|pipe|IDE|port|local|process|bridge|buffer|bind|listen\w*|spawn\w*)\b|\bE(?:PERM|PIPE|MFILE|ADDRINUSE)\b/i,
  /\b(?:tools?|hooks?|plugins?|extensions?|MCP|schema|images?|git|tests?|commands?|scripts?|parameters?|options?|flags?)\b/i,
  /\b(?:by (?:the )?user|aborted|interrupted|panicked|undefined|null)\b|^[^\n]{0,40}(?<![\w-])--[a-z]/i,
];

/** From the most specific to the least. */
export const SUBJECTS: readonly SubjectRule[] = [
  {
    name: 'subject-quota',
    reason: 'A sentence reports trouble with the quota or the bill.',
    kind: 'usage_limit',
    patterns: [
      /\b(?:quotas?|credits?|billing|payment|allowance|(?:account|your) balance|(?:extra|your|included|free) usage|(?:request|token) rate|(?:plan|usage|rate)[ -]limits?|free (?:tier|plan))\b/i,
    ],
    examples: [
      'This model runs on credits, and you have $0.00.',
      'Sorry. Your free tier has ended.',
    ],
  },
  {
    name: 'subject-login',
    reason: 'A sentence reports trouble with the login.',
    kind: 'auth_required',
    patterns: [
      /\b(?:o?auth|(?:un|re-?)?authenticat\w+|authori[sz]ation|SSO|credentials?|api[ -]?keys?|(?:log|sign)(?:ged|ed)?[ -]?in|(?:access|refresh|bearer|ID) token|subscription)\b/i,
    ],
    examples: ['The SSO session of this profile has lapsed', 'The authentication did not complete'],
  },
  {
    name: 'subject-delay',
    reason: 'A sentence reports trouble with how long the provider took.',
    kind: 'timeout',
    patterns: [
      /\b(?:request|response|stream|server|model|API|ping)\b.*\btimed out\b|\bno (?:\w+ )?(?:activity|data|response|chunks?|events?|bytes) (?:\w+ )?(?:for|in|within|after) \d/i,
    ],
    examples: ['No data for 90 s, giving up', 'The keepalive ping timed out'],
  },
  {
    name: 'subject-connection',
    reason: 'A sentence reports trouble with the connection.',
    kind: 'transport_failure',
    patterns: [
      /\b(?:connection|connectivity|network|internet|(?:web)?socket|TLS|SSL|certificate|DNS|proxy|gateway|upstream|HTTP\/?2|(?:the|our|API|remote) (?:servers?|backend))\b|\b(?:response|stream) (?:was |has )?(?:stopped|cut off|broke)/i,
    ],
    examples: ['Your internet seems unreliable', 'The response stopped arriving'],
  },
];

/** The rule for the first sentence that has both a provider's subject and trouble with it. */
export function guessBySubject(message: string): SubjectRule | undefined {
  const text = message.replaceAll('_', ' ').replace(/https?:\S+/g, '');
  const sentences = text.split(/(?<=[.!?])\s+|\n/);
  if (says(sentences[0] ?? '', LOCAL)) return undefined;
  return sentences
    .filter((sentence) => says(sentence, TROUBLE) && !says(sentence, LOCAL))
    .map((sentence) => SUBJECTS.find(({ patterns }) => says(sentence, patterns)))
    .find(Boolean);
}
