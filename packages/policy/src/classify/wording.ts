// Each rule describes a kind of statement, not a topic: "rate limit exceeded" is a failure, while
// "rate limit" alone may be what the agent was working on.

import type { Rules } from './rules.js';

const LIMIT = String.raw`(?:rate|usage|spend(?:ing)?|session|hour(?:ly)?|daily|weekly|monthly|credit|billing|budget|plan|requests?|messages?|concurrency|key|tier|opus|sonnet)[ -]?(?:limits?|caps?)`;
const CREDENTIAL = String.raw`(?:(?:x-)?api[ -]?key|(?:access|auth|oauth|bearer|refresh|session|github|security|authentication|identity|api) token|credentials?)`;

export const WORDING = {
  usage_limit: [
    /\byou(?:'ve| have)? (?:hit|reached|exceeded|exhausted|used(?: up| all)?) (?:your|a|the|all)\b(?:[^.\n]|\.\d){0,60}\b(?:limits?|caps?|quota|credits|allowance|allocation|capacity|usage|requests|messages)\b/i,
    new RegExp(String.raw`\b${LIMIT}(?: \w+){0,3}? ?(?:reached|exceeded|exhausted|hit)\b`, 'i'),
    new RegExp(String.raw`\b(?:reached|exceed(?:ed|s)?|hit)(?: [\w'-]+){0,4} ${LIMIT}\b`, 'i'),
    /\brate[ -]?limit ?error\b|\brate[ -]limited\b|\btoo many requests\b|\bthrottl(?:ed|ing ?exception)\b|\blimiting requests\b/i,
    /^(?:\W*\w*error\W+)?(?:rate|usage) limit\W*$|\blimit (?:reached\W+resets|will reset)\b/i,
    /\bquota\b[^.\n]{0,40}\b(?:exceeded|exhausted|reached|will reset)|\b(?:exceeded|exhausted|insufficient|no|out of)(?: \w+){0,3} quota\b|\bquota ?(?:error|exceeded)/i,
    /\bresource[ -]?(?:has been )?exhausted\b|\bpayment required\b|\bbilling (?:error|issue|hard limit|cycle)/i,
    /\b(?:out of|insufficient|not enough|no(?: more)?|used all|more)(?: (?:extra|usage|available|account|your|AI))* (?:credits?|usage|funds|balance|premium requests|payment method)\b/i,
    /\b(?:usage|allowance|quota|credits?|budget) (?:is |are |has been |have been )?(?:exceeded|exhausted|used up|spent|depleted)\b|\b(?:tokens|requests) per (?:min|day)/i,
    /\b(?:balance|credits?)(?: \w+){0,2} (?:too low|exhausted|depleted|insufficient)\b|\bspend(?:ing)? cap\b/i,
    /\barrear(?:s|age)\b|\b(?:payment|invoice|account) (?:is )?(?:overdue|past due)\b|\b(?:overdue|unpaid) (?:payment|invoices?|balance)\b|\btrial (?:has )?(?:ended|expired)\b/i,
    /\bout of (?:[\w-]+ ){0,2}(?:messages|requests)\b|\b(?:doesn't|does not|don't|do not) have (?:any|enough|sufficient) (?:credits?|quota|funds|balance)\b/i,
    /\b(?:buy|purchase|add) (?:more |additional )?credits\b|\b(?:top up|recharge) your\b|\baccount is in good standing\b|余额不足|额度(?:不足|已用[尽完])/i,
  ],
  unsupported_model: [
    /\b(?:unsupported|unknown|invalid|unrecognized|unexpected|no such) model\b(?! (?:definition|output|response|provider|field|class|attribute|schema))|model ?not ?found|\bno model available\b/i,
    /\bmodels?\b(?! provider)[^;\n]{0,80}\b(?:not (?:found|supported|available|enabled|accessible)|not exist|no longer (?:available|supported|served|offered)|is (?:invalid|unsupported)|(?:is|was|has been) (?:deprecated|retired|decommissioned|discontinued)|requires a newer)/i,
    /\bissue with the selected model\b|\b(?:cannot|can't|couldn't) (?:use|set)(?: this)? model\b|\bnot a valid model\b|\baccess to (?:the |this )?model\b/i,
    /\bdeployment ?not ?found|\bAPI deployment\b[^.\n]{0,40}\bdoes not exist/i,
    /\brequested entity was not found\b|\bmodel: \S+ \(not found error\)|\bno endpoints found for\b/i,
  ],
  auth_required: [
    /\bnot (?:logged|signed) in\b|\b(?:not |un)authenticated\b|\blogged out\b/i,
    /\b(?:please|must|need to) (?:re-?)?(?:log ?in|sign in|authenticate)\b|\b(?:log|sign)(?:ging|ing)? ?in again\b|\brun \W?(?:\/|[\w-]+ (?:auth )?)login\b/i,
    /\b(?:authentication|authorization|auth|login) ?(?:has |is )?(?:failed|failure|required|error|expired)\b|\bfailed to (?:authenticate|log ?in|sign in)\b/i,
    /(?:^|[:(] ?)unauthori[sz]ed\W*(?:$|[:(])|\binvalid grant\b|\bsession (?:has )?expired\b/im,
    new RegExp(
      String.raw`\b(?:invalid|incorrect|missing|expired|revoked|bad|no|could not load)(?: \w+){0,2} ${CREDENTIAL}`,
      'i',
    ),
    new RegExp(
      String.raw`\b${CREDENTIAL}\b[^.\n]{0,40}\b(?:invalid|not (?:valid|found|set|configured|provided)|missing|required|expired|revoked|disabled|blocked|leaked|could not be refreshed)\b`,
      'i',
    ),
    /\b(?:token refresh failed|failed to refresh(?: \w+)? token|(?:provided |your |error: )token (?:has |is )?(?:expired|invalid))/i,
    /\b(?:missing|must (?:specify|set))\b(?:[^.\n]{0,50}|[^.\n]{0,20}:\n[^]{0,200})\bAPI KEY\b|\bno key found\b/i,
    /\b(?:no|invalid|set an|select an) auth(?:entication)? (?:method|type)\b|\berror authenticating\b|\b(?:no|missing) authentication\b|\bmissing authorization\b|\bno (?:inference |LLM )?providers? (?:is )?configured\b/i,
    /\b(?:organization|account|subscription|workspace)\b[^.\n]{0,30}\b(?:disabled|suspended|deactivated|expired|not have access)\b/i,
    /\byou are not authorized\b|\bcaller does not have permission\b|\bAPI key does not have permission\b/i,
    /\b(?:project|account|organization|key) (?:has been|was|is) denied access\b|\bpermission denied on resource\b|\b(?:insufficient|missing) (?:authentication |required )?scopes\b/i,
    /\b(?:no|requires an?|need an?) (?:active|valid) (?:[\w-]+ )?(?:subscription|licen[cs]e)\b|\bre-?authenticat(?:e|ion (?:is )?(?:required|needed))\b/i,
  ],
  timeout: [
    /\b(?:request|stream(?:ing)?(?: setup)?|response|read|operation|API(?: call)?|model|headers|body|SSE) ?(?:has |was )?(?:timed out|timeout(?! ?(?:ms|sec(?:ond)?s?)\b))/i,
    /\bidle timeout\b(?! (?:ms|sec(?:ond)?s?)\b)|\bdeadline[ -]exceeded\b|\brequest exceeded (?:its|the) deadline\b|\bstopped responding\b|\b(?:stream|response) stalled\b|\bno response from (?:the )?(?:API|server|model|provider)\b|\baborted due to timeout\b/i,
    /\btime(?:d )?out (?:while )?waiting for (?:the |a )?(?:response|model|API|first (?:token|byte|chunk|response|event)|stream)/i,
    /\b(?:stream|upstream|connection|response) (?:was |has been |went )?(?:idle|silent|inactive) for\b/i,
    /^(?:\W*\w*error\W+)?(?:timed out|timeout)\W*$/i,
  ],
  transport_failure: [
    /\b(?:ECONN(?:REFUSED|RESET|ABORTED)|ERR (?:TLS|SSL|HTTP2|SOCKET)|ENOTFOUND|ETIMEDOUT|EAI AGAIN|E(?:HOST|NET)UNREACH|UND ERR \w+)\b/,
    // Rust's socket errors, whose words are in the system's language: Windows, then Linux.
    /\(os error (?:100(?:5[0-4]|6[015])|1100[1-4]|10[134]|11[013])\)/,
    /\b(?:h2|http\/?2) (?:protocol|stream|connection) error\b|\berror reading a body from connection\b|\binvalid peer certificate\b/i,
    /\bconnection ?(?:was |to \S+ )?(?:refused|reset|closed|dropped|lost|failed|error|aborted|stalled|timed out|interrupted)\b|\bconnect ?(?:error|timeout)\b/i,
    /\b(?:unable to|cannot|can't|could not|couldn't|failed to) (?:connect|reach|resolve host|lookup address)\b/i,
    /\b(?:network|transport|TLS|SSL|DNS|proxy) ?(?:is )?(?:error|failure|unreachable|handshake)\b|\bname resolution\b|\bno such host\b/i,
    /\bfetch failed\b|\brequest to \S+ failed, reason:|\bsocket hang up\b|\berror sending request\b|\berror decoding response body\b|\bother side closed\b|\bpremature close\b|\bError: terminated\b/i,
    /\b(?:stream|(?:web)?socket|server|peer) (?:was )?(?:disconnected|closed|interrupted|ended unexpectedly)\b|\bincomplete chunked read\b/i,
    /\bself[ -]signed certificate\b|\bunable to (?:verify the first|get local issuer) certificate\b|\bcertificate (?:verif\w+ (?:failed|error)|has expired)\b/i,
    /\b(?:currently|servers?|model|provider|service|engine|API|error:?) (?:is |are |temporarily )*overload(?:ed)?\b|^\W*overloaded\b|\boverloaded error\b/i,
    /\b(?:at|over|no) capacity\b|\bcapacity is unavailable\b|\bhigh (?:demand|load|traffic)\b/i,
    /\binternal ?server ?error\b|\bbad gateway\b|\bgateway time-?out\b|\b(?:(?:service|endpoint|backend|provider)(?: is)?|temporarily|currently) ?unavailable|\bserver (?:had an )?error\b|\bupstream (?:connect )?error\b/i,
    /\ban error occurred while processing your request\b|\btrouble connecting\b|\btransient API error\b/i,
    /\binternal error encountered\b|\bfailed to get response from the AI model\b/i,
    /\b(?:down|unavailable|offline|closed) for (?:\w+ )?maintenance\b|\bundergoing (?:\w+ )?maintenance\b|\b(?:experiencing|ongoing|service|partial|major) (?:an? )?(?:outage|disruption)\b/i,
    /\bno (?:healthy|available) (?:upstream|backend)|\b(?:servers?|service) (?:is |are )?(?:too )?busy\b/i,
  ],
} satisfies Record<string, Rules>;
