import type { Usage } from '../vocabulary.js';

const UNIT_SECONDS = { d: 86_400, h: 3600, m: 60, s: 1 } as const;
const AMOUNT = String.raw`\d+(?:\.\d+)?`;

export const DURATION_PATTERN = `^(?:0|(?:${AMOUNT} ?[dhms] ?)+)$`;
export const DOLLARS_PATTERN = String.raw`^\$?${AMOUNT}$`;
export const PERCENT_PATTERN = String.raw`^(?:0|\d\d?(?:\.\d+)? ?%)$`;

/** Seconds, from `90s`, `30m`, `6h`, `30d` or `1h30m`. A number with no unit is ambiguous. */
export function parseDuration(text: string): number | undefined {
  if (!new RegExp(DURATION_PATTERN).test(text)) return undefined;
  return Object.entries(UNIT_SECONDS)
    .flatMap(([unit, seconds]) =>
      [...text.matchAll(new RegExp(`${AMOUNT} ?${unit}`, 'g'))].map(
        ([part]) => parseFloat(part) * seconds,
      ),
    )
    .reduce((sum, seconds) => sum + seconds, 0);
}

/** Dollars, from `10` or `$10`. */
export function parseDollars(text: string): number | undefined {
  return new RegExp(DOLLARS_PATTERN).test(text) ? Number(text.replace('$', '')) : undefined;
}

/** A fraction below 1, from `30%` or `0`. A bare 30 or 0.3 is ambiguous. */
export function parsePercent(text: string): number | undefined {
  return new RegExp(PERCENT_PATTERN).test(text) ? parseFloat(text) / 100 : undefined;
}

export function formatDuration(seconds: number): string {
  if (seconds < 9.95) return `${seconds.toFixed(1)}s`;
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole}s`;
  const [large, small] = whole < 3600 ? (['m', 's'] as const) : (['h', 'm'] as const);
  const rest = Math.floor((whole % UNIT_SECONDS[large]) / UNIT_SECONDS[small]);
  return `${Math.floor(whole / UNIT_SECONDS[large])}${large}${String(rest).padStart(2, '0')}${small}`;
}

/** A timestamp on the user's own clock. Swedish dates read as ISO 8601 does. */
export function formatMoment(timestamp: string): string {
  return new Date(timestamp)
    .toLocaleString('sv', { timeZoneName: 'shortOffset' })
    .replace('\u2212', '-');
}

export function formatDollars(amount: number): string {
  return `$${amount.toFixed(amount > 0 && amount < 0.1 ? 4 : 2)}`;
}

/** Such as `about $1.20 at API prices`; `undefined` if the cost is unknown. */
export function formatCost(
  { cost_usd, cost_source, on_subscription }: Usage,
  format = formatDollars,
): string | undefined {
  if (cost_usd === null) return undefined;
  const about = cost_source === 'estimated' ? 'about ' : '';
  return `${about}${format(cost_usd)}${on_subscription ? ' at API prices' : ''}`;
}

/** What is known of the tokens and cost; empty when nothing is. */
export function formatUsage(usage: Usage): string {
  const { input_tokens, output_tokens } = usage;
  return [
    input_tokens === null ? [] : `${input_tokens} tokens in`,
    output_tokens === null ? [] : `${output_tokens} tokens out`,
    formatCost(usage) ?? [],
  ]
    .flat()
    .join(', ');
}

/** Such as `1,200`. `toLocaleString` would load Intl, which costs more than most commands. */
export function formatCount(amount: number): string {
  return String(amount).replace(/\B(?=(?:\d{3})+$)/g, ',');
}

/** Such as `1 task` or `3 branches`. */
export function counted(amount: number, noun: string, plural = `${noun}s`): string {
  return `${formatCount(amount)} ${amount === 1 ? noun : plural}`;
}
