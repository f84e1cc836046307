/**
 * Fills each known `{name}` in one pass, so inserted text is never expanded again. `lookup` is
 * asked only for the names that occur, and braces that it does not know stay as they are.
 */
export function fillPlaceholders(
  template: string,
  lookup: (name: string) => string | undefined,
): string {
  return template.replace(/\{([a-z_]+)\}/g, (braces, name: string) => lookup(name) ?? braces);
}
