import { DAY, instantsOf, parseZone, type Clock } from './zone.js';

/** CLIs drop the seconds, so "resets 7:04pm" printed at 7:04:20 means now, not tomorrow. */
const GRACE = 2 * 60_000;

/** The instant meant by the date or clock time with which a phrase starts. */
export function readClockTime(text: string, { now, timeZone }: Clock): number | undefined {
  const phrase = parseCalendarPhrase(text);
  const zone = phrase && parseZone(phrase.zone ?? timeZone);
  if (!phrase || !zone) return undefined;

  const today = Math.floor((now + zone(now)) / DAY) * DAY;
  const instants = candidateDays(phrase, today).flatMap((day) =>
    instantsOf(day + (phrase.time ?? 0), zone),
  );
  return instants.find((instant) => instant > now - GRACE) ?? instants.at(-1);
}

/** The days that a phrase may mean, in order, each as its midnight in wall time. */
function candidateDays({ date, weekday, tomorrow }: CalendarPhrase, today: number): number[] {
  if (date) {
    if (date.year !== undefined) return [Date.UTC(date.year, date.month, date.day)];
    // The nearest one: a date that has just passed is stale, not a year away.
    const year = new Date(today).getUTCFullYear();
    return [year - 1, year, year + 1]
      .map((candidate) => Date.UTC(candidate, date.month, date.day))
      .filter((day) => Math.abs(day - today) <= 183 * DAY);
  }
  if (tomorrow) return [today + DAY];
  if (weekday === undefined) return [today - DAY, today, today + DAY];
  const next = today + ((weekday - new Date(today).getUTCDay() + 7) % 7) * DAY;
  return [next, next + 7 * DAY];
}

/** A date, a time or both, with only the parts that were stated. */
interface CalendarPhrase {
  readonly date?: { readonly year?: number; readonly month: number; readonly day: number };
  /** 0 is Sunday. */
  readonly weekday?: number;
  readonly tomorrow?: boolean;
  /** Milliseconds since midnight. */
  readonly time?: number;
  readonly zone?: string;
}

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const WEEKDAYS = 'sun mon tue wed thu fri sat'.split(' ');

const MONTH = String.raw`(?:${MONTHS.join('|')})[a-z]*\.?`;
const DAY_OF_MONTH = String.raw`\d{1,2}(?:st|nd|rd|th)?(?![\d:])`;
const DATE = String.raw`(?<iso>\d{4}[-/]\d\d[-/]\d\d)|(?<named>${MONTH} ${DAY_OF_MONTH}|${DAY_OF_MONTH} ${MONTH})(?:,? (?<year>\d{4}))?`;
const TIME = String.raw`(?<hour>\d{1,2})(?=:\d\d|\s?[ap]\.?m\b)(?::(?<minute>\d\d)(?::(?<second>\d\d(?:\.\d+)?))?)?(?:\s?(?<half>[ap])\.?m\b\.?)?`;
const PHRASE = new RegExp(
  String.raw`^(?:(?<relative>today|tomorrow|(?:${WEEKDAYS.join('|')})[a-z]*),? ?)?(?:${DATE})?(?:(?:T|,? ?(?:at )?)${TIME})?`,
  'i',
);
const ZONE =
  /^ ?\(?([A-Z]\w+(?:\/[\w+-]+)+|(?:UTC|GMT)?[+-]\d{1,2}(?::?\d\d)?|(?:Z|UTC|[A-Z]{1,3}T)\b)/;

/** Reads the date and time with which a text starts: `May 2, 2pm (Asia/Jerusalem)`, ISO 8601. */
function parseCalendarPhrase(text: string): CalendarPhrase | undefined {
  const match = PHRASE.exec(text);
  const parts = match?.groups ?? {};
  const date = dateOf(parts);
  const time = timeOf(parts);
  if (date === undefined && time === undefined) return undefined;
  if (Number.isNaN(time) || (date && !exists(date))) return undefined;

  const relative = parts.relative?.toLowerCase() ?? '';
  const weekday = WEEKDAYS.indexOf(relative.slice(0, 3));
  return {
    date,
    time,
    weekday: weekday === -1 ? undefined : weekday,
    tomorrow: relative === 'tomorrow',
    zone: ZONE.exec(text.slice(match?.[0].length))?.[1],
  };
}

type Parts = Partial<Record<string, string>>;

function dateOf({ iso, named, year }: Parts): CalendarPhrase['date'] {
  if (iso) {
    const [isoYear, month = 0, day = 0] = iso.split(/[-/]/).map(Number);
    return { year: isoYear, month: month - 1, day };
  }
  if (!named) return undefined;
  return {
    year: year ? Number(year) : undefined,
    month: MONTHS.findIndex((month) => named.toLowerCase().includes(month)),
    day: Number(/\d+/.exec(named)?.[0]),
  };
}

/** `NaN` for a time that no clock shows. */
function timeOf({ hour, minute = '0', second = '0', half }: Parts): number | undefined {
  if (hour === undefined) return undefined;
  if (Number(hour) > (half ? 12 : 23) || Number(minute) > 59) return Number.NaN;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hour);
  return Math.round(((hours * 60 + Number(minute)) * 60 + Number(second)) * 1000);
}

function exists({ year, month, day }: NonNullable<CalendarPhrase['date']>): boolean {
  const leapYear = 2000;
  return new Date(Date.UTC(year ?? leapYear, month, day)).getUTCMonth() === month;
}
