import { plainText } from '@cli-router/core/internal';

/** What `html` has made. Any other string is text, and is escaped. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type Content = Markup | string | number | false | null | undefined | readonly Content[];

const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
};

/** Most lines of a long diff have none of these, and one search is faster than five. */
const UNSAFE = /[^ -~]|[&<>"]/;

const unindented = new WeakMap<TemplateStringsArray, readonly string[]>();

/** A template whose values are text, in an element or in a double-quoted attribute. */
export function html(strings: TemplateStringsArray, ...values: readonly Content[]): Markup {
  const parts = unindented.get(strings) ?? strings.map((part) => part.replace(/\n\s*/g, '\n'));
  unindented.set(strings, parts);
  return new Markup(parts.reduce((all, part, index) => all + sourceOf(values[index - 1]) + part));
}

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (typeof content === 'number') return String(content);
  if (typeof content === 'string') return UNSAFE.test(content) ? escape(content) : content;
  return content ? content.map(sourceOf).join('') : '';
}

function escape(text: string): string {
  return plainText(text).replace(/[&<>"]/g, (character) => ENTITIES[character] ?? '');
}
