/** JSON with sorted keys. Written out because an object always lists its numeric keys first. */
export function sortedJson(value: unknown, indent = '', margin = ''): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value ?? null);
  const inner = margin + indent;
  const lead = indent && `\n${inner}`;
  const colon = indent ? ': ' : ':';
  // Strings are added up and not joined, so that a large result is copied once and not at each level.
  let body = '';
  const add = (label: string, item: unknown): void => {
    body += `${body && ','}${lead}${label}${sortedJson(item, indent, inner)}`;
  };
  if (Array.isArray(value)) {
    for (const item of value) add('', item);
  } else {
    for (const key of Object.keys(value).sort()) {
      const item: unknown = Reflect.get(value, key);
      if (item !== undefined) add(JSON.stringify(key) + colon, item);
    }
  }
  const end = body && indent && `\n${margin}`;
  return Array.isArray(value) ? `[${body}${end}]` : `{${body}${end}}`;
}
