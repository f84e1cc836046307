/** Only a whole page: one that was cut short has no end, and would take later errors with it. */
const ERROR_PAGE = /(?<=\b[45]\d\d\b[^\n<]{0,40})<(?:!doctype html|html)\b[^]*?<\/html>/gi;

/** Gateways answer with a web page, which CLIs print after the status. Only its title says why. */
export function withoutErrorPage(text: string): string {
  return text.replace(ERROR_PAGE, (page) => /<title>([^<]*)/i.exec(page)?.[1]?.trim() ?? '');
}
