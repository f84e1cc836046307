import {
  formatCost,
  formatCount,
  formatDollars,
  formatDuration,
  plainText,
  type Usage,
} from '@cli-router/core/internal';

/** The start of a text, ending in `…` if there was more. */
export function opening(text: string, most: { lines: number; characters: number }): string {
  const whole = plainText(text).trim();
  const head = Array.from(whole.slice(0, most.characters * 2))
    .slice(0, most.characters)
    .join('');
  const kept = head.split('\n', most.lines).join('\n');
  return kept === whole ? whole : `${kept.trimEnd()} …`;
}

/** Undefined when there is no time to speak of. */
export function duration(seconds: number | null): string | undefined {
  if (seconds === null || seconds < 0.05) return undefined;
  return formatDuration(seconds)
    .replace(/00[ms]$/, '')
    .replace(/(?<=[hm])0?(?=\d)/, ' ');
}

/** Undefined when nothing is known of it. */
export function cost(usage: Usage, isFloor: boolean): string | undefined {
  if (usage.cost_usd === 0 && isFloor) return undefined;
  const isEstimate = usage.cost_source === 'estimated';
  return formatCost(usage, (amount) => {
    const dollars = amount < 0.01 ? formatDollars(amount) : `$${amount.toFixed(2)}`;
    if (!isFloor) return dollars;
    return isEstimate ? `${dollars} or more` : `at least ${dollars}`;
  });
}

export function tokens(amount: number | null): string | undefined {
  if (amount === null) return undefined;
  if (amount < 10_000) return formatCount(amount);
  return amount < 999_500 ? `${Math.round(amount / 1000)}k` : `${(amount / 1e6).toFixed(1)}M`;
}

/** The parts that there are, with a separator between them. */
export function listed(parts: readonly (string | false | null | undefined)[], by = ', '): string {
  return parts.filter(Boolean).join(by);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
