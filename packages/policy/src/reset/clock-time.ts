import { type CalendarPhrase, parseCalendarPhrase } from './calendar-phrase.js';
import { type Clock, DAY, instantsOf, parseZone } from './zone.js';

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
