// Times on the clock of the machine that made the report.
const TIME = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const;
const DAY = { weekday: 'short', day: 'numeric', month: 'short' } as const;

function formatter(options: Intl.DateTimeFormatOptions): (time: number) => string {
  let format: Intl.DateTimeFormat | undefined;
  return (time) => (format ??= new Intl.DateTimeFormat('en-GB', options)).format(time);
}

export const minuteOf = formatter(TIME);
export const secondOf = formatter({ ...TIME, second: '2-digit' });
export const dayOf = formatter(DAY);
export const momentOf = formatter({ ...DAY, ...TIME, year: 'numeric', timeZoneName: 'short' });
