const DAY_SECONDS = 86_400;
/** The years 1 to 9999, roughly. */
const [FIRST, LAST] = [-6.2e10, 2.5e11];

function formatIn(timeZone: string): Intl.DateTimeFormat | undefined {
  try {
    return new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  } catch {
    return undefined;
  }
}

/** From seconds since 1970 in UTC to days since 1970 on the zone's clocks. Undefined if the zone is not known. */
export function clockDays(zone: string): ((seconds: number) => number) | undefined {
  const format = formatIn(zone);
  if (!format) return undefined;
  const offsets = new Map<number, number>();
  const offsetAt = (seconds: number): number => {
    let offset = offsets.get(seconds);
    if (offset !== undefined) return offset;
    const [, sign, hours = 0, minutes = 0, rest = 0] =
      /GMT([-+−])(\d+):(\d+)(?::(\d+))?/.exec(format.format(1000 * seconds)) ?? [];
    offset = (sign === '+' ? 1 : -1) * (3600 * Number(hours) + 60 * Number(minutes) + Number(rest));
    offsets.set(seconds, offset);
    return offset;
  };
  /** Asking is slow and clocks seldom change, so a span is halved only while its ends differ. */
  const offsetWithin = (seconds: number, span: number): number => {
    const start = span * Math.floor(seconds / span);
    const offset = offsetAt(start);
    return span === 1 || offset === offsetAt(start + span) ? offset : offsetWithin(seconds, span / 2);
  };
  return (seconds) =>
    (seconds + (seconds > FIRST && seconds < LAST ? offsetWithin(seconds, 2 ** 18) : 0)) / DAY_SECONDS;
}
