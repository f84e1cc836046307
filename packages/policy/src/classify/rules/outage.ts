import type { TextRule } from '../rule.js';

export const TIMEOUT: readonly TextRule[] = [
  {
    name: 'request-timeout',
    reason: 'What timed out is the request, and not a command or a test.',
    patterns: [
      /\b(?:request|stream(?:ing)?(?: setup)?|response|read|operation|API(?: call)?|model|headers|body|SSE) ?(?:has |was )?(?:timed out|timeout(?! ?(?:ms|sec(?:ond)?s?)\b))/i,
      /\btime(?:d )?out (?:while )?waiting for (?:the |a )?(?:response|model|API|first (?:token|byte|chunk|response|event)|stream)/i,
    ],
    examples: [
      'The request timed out',
      'Streaming setup timeout',
      'timed out waiting for the first event',
    ],
  },
  {
    name: 'stream-stalled',
    reason: 'The CLI gave up on a response that had stopped coming.',
    patterns: [
      /\bidle timeout\b(?! (?:ms|sec(?:ond)?s?)\b)|\bdeadline[ -]exceeded\b|\brequest exceeded (?:its|the) deadline\b|\bstopped responding\b|\b(?:stream|response) stalled\b|\bno response from (?:the )?(?:API|server|model|provider)\b|\baborted due to timeout\b/i,
      /\b(?:stream|upstream|connection|response) (?:was |has been |went )?(?:idle|silent|inactive) for\b/i,
    ],
    examples: [
      'stream closed: idle timeout',
      'The request exceeded its deadline',
      'The stream was idle for 90 s',
    ],
  },
  {
    name: 'bare-timeout',
    reason: 'A timeout that is the whole message can only be that of the request.',
    patterns: [/^(?:\W*\w*error\W+)?(?:timed out|timeout)\W*$/i],
    examples: ['Error: timed out'],
  },
];

export const TRANSPORT_FAILURE: readonly TextRule[] = [
  {
    name: 'socket-code',
    reason: "Node's codes and the system's error numbers are the same in every language.",
    patterns: [
      /\b(?:ECONN(?:REFUSED|RESET|ABORTED)|ERR (?:TLS|SSL|HTTP2|SOCKET)|ENOTFOUND|ETIMEDOUT|EAI AGAIN|E(?:HOST|NET)UNREACH|UND ERR \w+)\b/,
      /\(os error (?:100(?:5[0-4]|6[015])|1100[1-4]|10[134]|11[013])\)/,
    ],
    examples: [
      'getaddrinfo ENOTFOUND api.example.com',
      'IO error: Verbindung getrennt (os error 10054)',
    ],
  },
  {
    name: 'no-connection',
    reason: 'The connection could not be made, or did not last.',
    patterns: [
      /\bconnection ?(?:was |to \S+ )?(?:refused|reset|closed|dropped|lost|failed|error|aborted|stalled|timed out|interrupted)\b|\bconnect ?(?:error|timeout)\b/i,
      /\b(?:unable to|cannot|can't|could not|couldn't|failed to) (?:connect|reach|resolve host|lookup address)\b/i,
      /\b(?:network|transport|TLS|SSL|DNS|proxy) ?(?:is )?(?:error|failure|unreachable|handshake)\b|\bname resolution\b|\bno such host\b/i,
    ],
    examples: [
      'I apologize, but the connection was reset',
      'Could not connect to the server',
      'Temporary failure in name resolution',
    ],
  },
  {
    name: 'http-client',
    reason: 'These are the words of the HTTP libraries on which the CLIs are built.',
    patterns: [
      /\b(?:h2|http\/?2) (?:protocol|stream|connection) error\b|\berror reading a body from connection\b|\binvalid peer certificate\b/i,
      /\bfetch failed\b|\brequest to \S+ failed, reason:|\bsocket hang up\b|\berror sending request\b|\berror decoding response body\b|\bother side closed\b|\bpremature close\b|\bError: terminated\b/i,
    ],
    examples: [
      'h2 protocol error',
      'TypeError: fetch failed',
      'Attempt 2 failed. Error: socket hang up',
      'request to https://api.example.com/v1 failed, reason:',
    ],
  },
  {
    name: 'stream-cut',
    reason: 'The other side ended the response before it was complete.',
    patterns: [
      /\b(?:stream|(?:web)?socket|server|peer) (?:was )?(?:disconnected|closed|interrupted|ended unexpectedly)\b|\bincomplete chunked read\b/i,
      /\b(?:stream|response) (?:has )?(?:ended|finished|terminated|closed) (?:with(?:out)? (?:an? |any )?(?:invalid|malformed|incomplete|no |finish|chunks?|final|terminal)|before|prematurely|early)|\b(?:missing|without an?|no) finish reason\b/i,
    ],
    examples: [
      'stream disconnected',
      'peer closed the connection early',
      'The stream ended without a finish reason',
      'The response ended prematurely',
    ],
  },
  {
    name: 'bad-certificate',
    reason: 'Something between here and the provider cannot be trusted.',
    patterns: [
      /\bself[ -]signed certificate\b|\bunable to (?:verify the first|get local issuer) certificate\b|\bcertificate (?:verif\w+ (?:failed|error)|has expired)\b/i,
    ],
    examples: ['self-signed certificate in the chain'],
  },
  {
    name: 'overloaded',
    reason: 'The provider has no room just now, for anyone.',
    patterns: [
      /\b(?:currently|servers?|model|provider|service|engine|API|error:?) (?:is |are |temporarily )*overload(?:ed)?\b|^\W*overloaded\b|\boverloaded error\b/i,
      /\b(?:at|over|no) capacity\b|\bcapacity is unavailable\b|\bhigh (?:demand|load|traffic)\b/i,
      /\bno (?:healthy|available) (?:upstream|backend)|\b(?:servers?|service) (?:is |are )?(?:too )?busy\b/i,
    ],
    examples: ['The service is overloaded', 'Acme is at capacity', 'no healthy upstream'],
  },
  {
    name: 'server-error',
    reason: 'These are the words for HTTP 5xx, without the number.',
    patterns: [
      /\binternal ?server ?error\b|\bbad gateway\b|\bgateway time-?out\b|\b(?:(?:service|endpoint|backend|provider)(?: is)?|temporarily|currently) ?unavailable|\bserver (?:had an )?error\b|\bupstream (?:connect )?error\b/i,
      /\ban error occurred while processing your request\b|\btrouble connecting\b|\btransient API error\b/i,
      /\binternal error encountered\b|\bfailed to get response from the AI model\b/i,
    ],
    examples: [
      'The endpoint is unavailable',
      'We are having trouble connecting',
      'Internal error encountered.',
    ],
  },
  {
    name: 'maintenance',
    reason: 'The provider says that it is down.',
    patterns: [
      /\b(?:down|unavailable|offline|closed) for (?:\w+ )?maintenance\b|\bundergoing (?:\w+ )?maintenance\b|\b(?:experiencing|ongoing|service|partial|major) (?:an? )?(?:outage|disruption)\b/i,
    ],
    examples: ['Acme is down for planned maintenance'],
  },
];
