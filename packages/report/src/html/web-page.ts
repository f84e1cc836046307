import { createHash } from 'node:crypto';
import { iconDefinitions } from './icons.js';
import { html, Markup } from './markup.js';

interface WebPage {
  readonly title: string;
  readonly body: Markup;
  readonly styles: string;
  readonly script: string;
  /** Lets the script call the server that the page came from, and nothing else. */
  readonly isServed?: boolean;
}

/** A whole document, whose policy allows only its own script and styles. */
export function webPage({ title, body, styles, script, isServed }: WebPage): string {
  const policy = [
    "default-src 'none'",
    `style-src ${hashOf(styles)}`,
    `script-src ${hashOf(script)}`,
    ...(isServed ? ["connect-src 'self'"] : []),
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const page = html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="color-scheme" content="light dark" />
        <title>${title}</title>
        ${new Markup(`<style>${styles}</style>`)}
      </head>
      <body>
        ${iconDefinitions()}${body}${new Markup(`<script>${script}</script>`)}
      </body>
    </html>`;
  return `${page.source}\n`;
}

function hashOf(source: string): string {
  return `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
}
