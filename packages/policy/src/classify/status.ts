/** A number counts only beside a word that makes it a status: 429 is a line number too. */
const STATUS_FORMS = [
  /\b(?:HTTP(?:\/[\d.]+| error| status)?|status(?:[ _]?code)?|error code|API error|rejected|returned error)["']?[ :=(]{1,3}([45]\d\d)\b(?![.:,-]\d)/i,
  /\b([45]\d\d)\W{1,3}(?:Client Error|Server Error|Bad Request|Unauthorized|Payment Required|Forbidden|Not Found|Request Timeout|Too Many Requests|Internal Server Error|Bad Gateway|Service Unavailable|Gateway Time-?out|Overloaded|status code)/i,
  /\b(?:Unauthorized|Forbidden|error) \(([45]\d\d)\)/i,
  /["']code\\*["']: ?([45]\d\d)\b/,
  // SDKs put the status first, before a message that starts like a sentence or a body.
  /(?:^|[Ee]rror: )(40[0-48]|413|422|429|50[0-4]|529)(?: ["A-Z{]| \1\b|$)/,
];

/** The HTTP status that a message states in words. */
export function statedStatus(message: string): number | undefined {
  const digits = STATUS_FORMS.map((form) => form.exec(message)?.[1]).find(Boolean);
  return digits === undefined ? undefined : Number(digits);
}
