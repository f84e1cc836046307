/** JSON with sorted keys. Written out because an object always lists its numeric keys first. */
export function sortedJson(value: unknown, indent = '', margin = ''): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value ?? null);
  const inner = margin + indent;
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  const items = Array.isArray(value)
    ? value.map((item) => sortedJson(item, indent, inner))
    : Object.entries(value)
        .filter(([, item]) => item !== undefined)
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .map(
          ([key, item]) =>
            `${JSON.stringify(key)}:${indent && ' '}${sortedJson(item, indent, inner)}`,
        );
  const body =
    indent && items.length > 0 ? `\n${inner}${items.join(`,\n${inner}`)}\n${margin}` : items.join();
  return `${open ?? ''}${body}${close ?? ''}`;
}
