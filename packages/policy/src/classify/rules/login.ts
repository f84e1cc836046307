import type { TextRule } from '../rule.js';

const CREDENTIAL = String.raw`(?:(?:x-)?api[ -]?key|(?:access|auth|oauth|bearer|refresh|session|github|security|authentication|identity|api) token|credentials?)`;

export const AUTH_REQUIRED: readonly TextRule[] = [
  {
    name: 'logged-out',
    reason: 'The CLI says that nobody is logged in, or asks for a login.',
    patterns: [
      /\bnot (?:logged|signed) in\b|\b(?:not |un)authenticated\b|\blogged out\b/i,
      /\b(?:please|must|need to) (?:re-?)?(?:log ?in|sign in|authenticate)\b|\b(?:log|sign)(?:ging|ing)? ?in again\b|\brun \W?(?:\/|[\w-]+ (?:auth )?)login\b/i,
    ],
    examples: ['You are not signed in', 'Session ended, please log in', 'Run `acme login` first'],
  },
  {
    name: 'login-failed',
    reason: 'Authentication is said to have failed or to be needed.',
    patterns: [
      /\b(?:authentication|authorization|auth|login) ?(?:has |is )?(?:failed|failure|required|error|expired)\b|\bfailed to (?:authenticate|log ?in|sign in)\b/i,
      /(?:^|[:(] ?)unauthori[sz]ed\W*(?:$|[:(])|\binvalid grant\b|\bsession (?:has )?expired\b/im,
    ],
    examples: ['Authentication failed', 'Error: Unauthorized', 'checking the token: unauthorised'],
  },
  {
    name: 'login-abandoned',
    reason: 'A CLI that asks for a login with nobody there takes the silence for a refusal.',
    patterns: [
      /\b(?:authentication|authori[sz]ation|log[ -]?in|sign[ -]?in)(?: flow| process)? (?:was |has been )?(?:cancell?ed|aborted|declined)\b/i,
    ],
    examples: ['The sign-in was cancelled by the user', 'Error: login aborted'],
  },
  {
    name: 'bad-credential',
    reason: 'A key or token is said to be wrong, missing or out of date.',
    patterns: [
      new RegExp(
        String.raw`\b(?:invalid|incorrect|missing|expired|revoked|bad|no|could not load)(?: \w+){0,2} ${CREDENTIAL}`,
        'i',
      ),
      new RegExp(
        String.raw`\b${CREDENTIAL}\b[^.\n]{0,40}\b(?:invalid|not (?:valid|found|set|configured|provided)|missing|required|expired|revoked|disabled|blocked|leaked|could not be refreshed)\b`,
        'i',
      ),
    ],
    examples: ['Incorrect API key', 'The refresh token was revoked'],
  },
  {
    name: 'token-expired',
    reason: 'A login lapses when its token cannot be renewed.',
    patterns: [
      /\b(?:token refresh failed|failed to refresh(?: \w+)? token|(?:provided |your |error: )token (?:has |is )?(?:expired|invalid))/i,
    ],
    examples: ['Failed to refresh the token'],
  },
  {
    name: 'key-not-set',
    reason: 'The CLI names the variable in which it looked for a key.',
    patterns: [
      /\b(?:missing|must (?:specify|set))\b(?:[^.\n]{0,50}|[^.\n]{0,20}:\n[^]{0,200})\bAPI KEY\b|\bno key found\b/i,
    ],
    examples: [
      'Missing environment variable ACME_API_KEY',
      'You must set one of:\n- ACME_PROJECT.\n- ACME_API_KEY.',
    ],
  },
  {
    name: 'not-set-up',
    reason: 'The CLI has not yet been told how to log in, or to which provider.',
    patterns: [
      /\b(?:no|invalid|set an|select an) auth(?:entication)? (?:method|type)\b|\berror authenticating\b|\b(?:no|missing) authentication\b|\bmissing authorization\b|\bno (?:inference |LLM )?providers? (?:is )?configured\b/i,
      /\b(?:isn't|is not|hasn't been|has not been) (?:configured|set up) yet\b[^\n]{0,80}\b(?:API keys?|providers?|credentials)\b|\bno API keys?(?: or \w+)? (?:found|configured)\b/i,
    ],
    examples: [
      'Select an auth method',
      'Missing Authorization header',
      "Acme isn't configured yet: it has no providers",
    ],
  },
  {
    name: 'keychain-locked',
    reason: 'The login is in a keychain that cannot be opened, as happens over SSH.',
    patterns: [
      /\bkey(?:chain|ring) (?:is|was) locked\b|\b(?:cannot|could not|couldn't|unable to|failed to) unlock (?:\w+ ){0,3}key(?:chain|ring)\b|\bsecurity unlock-keychain\b/i,
    ],
    examples: ['Error: the login keychain is locked', 'Could not unlock the default keyring'],
  },
  {
    name: 'account-closed',
    reason: 'No request gets through until the account is restored or subscribed.',
    patterns: [
      /\b(?:organization|account|subscription|workspace)\b[^.\n]{0,30}\b(?:disabled|suspended|deactivated|expired|not have access)\b/i,
      /\b(?:no|requires an?|need an?) (?:active|valid) (?:[\w-]+ )?(?:subscription|licen[cs]e)\b|\bre-?authenticat(?:e|ion (?:is )?(?:required|needed))\b/i,
    ],
    examples: ['This account has been suspended', 'There is no active subscription'],
  },
  {
    name: 'region-refused',
    reason: 'The provider does not serve the place that the account is used from.',
    patterns: [
      /\b(?:user location|your (?:location|country|region)|country, region,? or territory)\b[^.\n]{0,20}\b(?:not|isn't) supported\b|\bunsupported country\b|\b(?:service|API) is not available in your (?:country|region)\b/i,
    ],
    examples: ['Your region is not supported', 'code: unsupported_country_region_territory'],
  },
  {
    name: 'not-permitted',
    reason: 'The key is known, but may not call this API.',
    patterns: [
      /\byou are not authorized\b|\bcaller does not have permission\b|\bAPI key does not have permission\b/i,
      /\b(?:project|account|organization|key) (?:has been|was|is) denied access\b|\bpermission denied on resource\b|\b(?:insufficient|missing) (?:authentication |required )?scopes\b/i,
    ],
    examples: [
      'You are not authorized to do this',
      'The project was denied access',
      'The key is missing scopes: model.request',
    ],
  },
];
