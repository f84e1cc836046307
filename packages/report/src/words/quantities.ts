import { formatDollars, formatDuration, type Usage } from '@cli-router/core';

export function number(amount: number): string {
  return String(amount).replace(/\B(?=(?:\d{3})+$)/g, ',');
}

export function counted(amount: number, noun: string): string {
  return `${number(amount)} ${noun}${amount === 1 ? '' : 's'}`;
}

/** Undefined when there is no time to speak of. */
export function duration(seconds: number | null): string | undefined {
  return seconds ? formatDuration(seconds).replace(/(?<=[hm])(?=\d)/, ' ') : undefined;
}

/** Undefined when nothing is known of it. */
export function cost({ cost_usd }: Usage, isFloor: boolean): string | undefined {
  if (cost_usd === null || (cost_usd === 0 && isFloor)) return undefined;
  return `${isFloor ? 'at least ' : ''}${formatDollars(cost_usd)}`;
}

export function tokens(amount: number | null): string | undefined {
  if (amount === null) return undefined;
  if (amount < 10_000) return number(amount);
  return amount < 999_500 ? `${Math.round(amount / 1000)}k` : `${(amount / 1e6).toFixed(1)}M`;
}

/** The parts that there are, with a separator between them. */
export function listed(parts: readonly (string | false | null | undefined)[], by = ', '): string {
  return parts.filter(Boolean).join(by);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
