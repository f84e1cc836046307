import type { TextRule } from '../rule.js';

const LIMIT = String.raw`(?:rate|usage|spend(?:ing)?|session|hour(?:ly)?|daily|weekly|monthly|credit|billing|budget|plan|requests?|messages?|concurrency|key|tier|opus|sonnet)[ -]?(?:limits?|caps?)`;

export const NO_CREDIT: TextRule = {
  name: 'no-credit',
  reason: 'A prepaid account is empty.',
  patterns: [
    /\b(?:out of|insufficient|not enough|no(?: more)?|used all|more)(?: (?:extra|usage|available|account|your|AI))* (?:credits?|usage|funds|balance|premium requests|payment method)\b/i,
    /\b(?:balance|credits?)(?: \w+){0,2} (?:too low|exhausted|depleted|insufficient)\b|\bspend(?:ing)? cap\b/i,
  ],
  examples: ['Your team is out of credits', 'The balance is too low'],
};

export const USAGE_LIMIT: readonly TextRule[] = [
  {
    name: 'your-limit',
    reason: 'A subscription tells its user that their share is spent.',
    patterns: [
      /\byou(?:'ve| have)? (?:hit|reached|exceeded|exhausted|used(?: up| all)?) (?:your|a|the|all)\b(?:[^.\n]|\.\d){0,60}\b(?:limits?|caps?|quota|credits|allowance|allocation|capacity|usage|requests|messages)\b/i,
    ],
    examples: ['You’ve hit your weekly limit', 'You have reached your acme-2.5 quota'],
  },
  {
    name: 'limit-reached',
    reason: 'A limit on time, money or requests is said to be reached.',
    patterns: [
      new RegExp(String.raw`\b${LIMIT}(?: \w+){0,3}? ?(?:reached|exceeded|exhausted|hit)\b`, 'i'),
      new RegExp(String.raw`\b(?:reached|exceed(?:ed|s)?|hit)(?: [\w'-]+){0,4} ${LIMIT}\b`, 'i'),
    ],
    examples: [
      '5-hour limit reached ∙ resets 9am',
      'Key limit exceeded',
      'This call would exceed your account rate limit',
      'You reached this week’s message cap',
    ],
  },
  {
    name: 'rate-limited',
    reason: 'These are the names that APIs and their SDKs give to HTTP 429.',
    patterns: [
      /\brate[ -]?limit ?error\b|\brate[ -]limited\b|\btoo many requests\b|\bthrottl(?:ed|ing ?exception)\b|\blimiting requests\b/i,
    ],
    examples: ['acme.RateLimitError: slow down', 'The call was throttled'],
  },
  {
    name: 'bare-limit',
    reason: 'A limit that is the whole message, or that will reset, has been reached.',
    patterns: [
      /^(?:\W*\w*error\W+)?(?:rate|usage) limit\W*$|\blimit (?:reached\W+resets|will reset)\b/i,
    ],
    examples: ['Error: usage limit', 'Your limit will reset at noon'],
  },
  {
    name: 'quota-spent',
    reason: 'A quota is said to be spent, not merely named.',
    patterns: [
      /\bquota\b[^.\n]{0,40}\b(?:exceeded|exhausted|reached|will reset)|\b(?:exceeded|exhausted|insufficient|no|out of)(?: \w+){0,3} quota\b|\bquota ?(?:error|exceeded)/i,
    ],
    examples: ['code: insufficient_quota', '✕ [API Error: Quota exceeded]'],
  },
  {
    name: 'billing-code',
    reason: 'These are the codes of gRPC and HTTP for a spent quota and an unpaid bill.',
    patterns: [
      /\bresource[ -]?(?:has been )?exhausted\b|\bpayment required\b|\bbilling (?:error|issue|hard limit|cycle)/i,
    ],
    examples: ['RESOURCE_EXHAUSTED', 'Payment required'],
  },
  {
    name: 'allowance-spent',
    reason: 'An allowance of tokens or messages is said to be used up.',
    patterns: [
      /\b(?:usage|allowance|quota|credits?|budget) (?:is |are |has been |have been )?(?:exceeded|exhausted|used up|spent|depleted)\b|\b(?:tokens|requests) per (?:min|day)/i,
      /\bout of (?:[\w-]+ ){0,2}(?:messages|requests)\b|\b(?:doesn't|does not|don't|do not) have (?:any|enough|sufficient) (?:credits?|quota|funds|balance)\b/i,
    ],
    examples: [
      'The allowance is used up',
      'Request too large on tokens per min (TPM)',
      'You are out of Acme messages',
      'This team does not have any credits',
    ],
  },
  NO_CREDIT,
  {
    name: 'unpaid-account',
    reason: 'An unpaid bill or an ended trial stops every request, as a limit does.',
    patterns: [
      /\barrear(?:s|age)\b|\b(?:payment|invoice|account) (?:is )?(?:overdue|past due)\b|\b(?:overdue|unpaid) (?:payment|invoices?|balance)\b|\btrial (?:has )?(?:ended|expired)\b/i,
    ],
    examples: ['The account is in arrears', 'The trial has ended'],
  },
  {
    name: 'asks-for-payment',
    reason: 'A provider asks for money only when it has run out.',
    patterns: [
      /\b(?:buy|purchase|add) (?:more |additional )?credits\b|\b(?:top up|recharge) your\b|\baccount is in good standing\b|余额不足|额度(?:不足|已用[尽完])/i,
    ],
    examples: ['Top up your wallet to go on', '账户余额不足'],
  },
];
