// Providers reword their errors faster than statements can be listed. An agent CLI's own error has
// few possible subjects, though, so one that reports trouble with the account or the connection is
// the provider's. Any other program might be speaking of its own work, and is not judged this way.

import type { ReportedKind } from '@cli-router/core';
import { type Rules, says } from './rules.js';

const TROUBLE: Rules = [
  /\b(?:no|not|never|cannot|\w+n't|unable|without|missing|empty|need(?:s|ed)?|require[ds]|must)\b/i,
  /\b(?:fail\w*|problem|invalid|malformed|rejected|refused|denied|blocked|revoked|expired|lapsed|ended)\b/i,
  /\b(?:lost|closed|stopped|dropped|broken?|cut off|offline|down|unreliable|unstable|unreachable|unavailable)\b/i,
  /\b(?:reached|exceed\w*|exhausted|used|out of|too \w+|timed out|timeout)\b|\$0(?:\.00)?\b(?!\.\d)/i,
];

/** What lies on this machine or in the request, and may share a sentence with any subject. */
const LOCAL: Rules = [
  /\b(?:files?|director(?:y|ies)|folders?|path|disk|memory|sandbox|container|terminal|tty|stdin|stdout|pipe|IDE|port|local|process|bridge|buffer|bind|listen\w*|spawn\w*)\b|\bE(?:PERM|PIPE|MFILE|ADDRINUSE)\b/i,
  /\b(?:tools?|hooks?|plugins?|extensions?|MCP|schema|images?|git|tests?|commands?|scripts?|parameters?|options?|flags?)\b/i,
  /\b(?:by (?:the )?user|aborted|interrupted|panicked|undefined|null)\b|^[^\n]{0,40}(?<![\w-])--[a-z]/i,
];

/** From the most specific to the least. */
const SUBJECTS: readonly (readonly [ReportedKind, RegExp])[] = [
  [
    'usage_limit',
    /\b(?:quotas?|credits?|billing|payment|allowance|(?:account|your) balance|(?:extra|your|included|free) usage|(?:request|token) rate|(?:plan|usage|rate)[ -]limits?|free (?:tier|plan))\b/i,
  ],
  [
    'auth_required',
    /\b(?:o?auth|(?:un|re-?)?authenticat\w+|authori[sz]ation|SSO|credentials?|api[ -]?keys?|(?:log|sign)(?:ged|ed)?[ -]?in|(?:access|refresh|bearer|ID) token|subscription)\b/i,
  ],
  [
    'timeout',
    /\b(?:request|response|stream|server|model|API|ping)\b.*\btimed out\b|\bno (?:\w+ )?(?:activity|data|response|chunks?|events?|bytes) (?:\w+ )?(?:for|in|within|after) \d/i,
  ],
  [
    'transport_failure',
    /\b(?:connection|connectivity|network|internet|(?:web)?socket|TLS|SSL|certificate|DNS|proxy|gateway|upstream|HTTP\/?2|(?:the|our|API|remote) (?:servers?|backend))\b|\b(?:response|stream) (?:was |has )?(?:stopped|cut off|broke)/i,
  ],
];

/** The kind of the first sentence that has both a provider's subject and trouble with it. */
export function kindByTopic(message: string): ReportedKind | undefined {
  const text = message.replaceAll('_', ' ').replace(/https?:\S+/g, '');
  const sentences = text.split(/(?<=[.!?])\s+|\n/);
  if (says(sentences[0] ?? '', LOCAL)) return undefined;
  return sentences
    .filter((sentence) => says(sentence, TROUBLE) && !says(sentence, LOCAL))
    .map((sentence) => SUBJECTS.find(([, subject]) => subject.test(sentence))?.[0])
    .find(Boolean);
}
