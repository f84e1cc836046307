import { dump, load } from 'js-yaml';

/**
 * YAML that reads the same under versions 1.1 and 1.2, as blocks or on one line.
 * Keys that are `undefined` are left out.
 */
export function toYaml(value: unknown, style: 'block' | 'flow' = 'block'): string {
  const flowLevel = style === 'flow' ? 0 : -1;
  return dump(value, { noRefs: true, skipInvalid: true, lineWidth: -1, flowLevel });
}

/** Reads YAML that a program wrote. Files that people write go through `SourceFile`. */
export function fromYaml(text: string): unknown {
  return load(text);
}
