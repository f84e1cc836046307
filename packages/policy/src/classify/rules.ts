export type Rules = readonly RegExp[];

/** Whether any rule matches, taking `_` as a space so that codes read like words. */
export function says(message: string, rules: Rules): boolean {
  const text = message.replaceAll('_', ' ').replaceAll('’', "'");
  return rules.some((rule) => rule.test(text));
}
