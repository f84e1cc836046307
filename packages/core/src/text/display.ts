/* eslint-disable no-control-regex -- control characters are what these patterns are for */
const STRING_SEQUENCE =
  /(?:\x1b[\]PX^_]|[\x90\x98\x9d-\x9f])[^\x07\x1b\x9c\n]*(?:\x07|\x9c|\x1b\\)/g;
const CONTROL_SEQUENCE = /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[ -/]*[0-~]/g;
const CONTROL_CHARACTER = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
/* eslint-enable no-control-regex */

/** Removes whatever could drive a terminal; line breaks and tabs stay. */
export function plainText(text: string): string {
  return text
    .replace(STRING_SEQUENCE, '')
    .replace(CONTROL_SEQUENCE, '')
    .replace(/\r\n?/g, '\n')
    .replace(CONTROL_CHARACTER, '');
}

/** Plain text on one line, of at most `length` characters. */
export function oneLine(text: string, length: number): string {
  const characters = Array.from(
    plainText(text.trimStart().slice(0, length * 8))
      .replace(/\s+/g, ' ')
      .trim(),
  );
  if (characters.length <= length) return characters.join('');
  return `${characters.slice(0, length - 1).join('')}…`;
}

/** JSON leaves these as they are, and some terminals obey them. */
export function escapeControls(json: string): string {
  return json.replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);
}

/** A message with its full stop, so that another sentence can follow it. */
export function asSentence(message: string): string {
  return /[\w')]$/.test(message) ? `${message}.` : message;
}
