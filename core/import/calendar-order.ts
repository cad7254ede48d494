import { doubtNotice } from '../notice/doubt';
import type { Notice } from '../notice/notice';
import type { FactorColumn } from '../table/table';
import { monthNamed } from './spelling/dates';

/** In the languages of the months. */
const WEEKDAYS = [
  'monday montag lundi lunes lunedì maandag segunda-feira',
  'tuesday dienstag mardi martes martedì dinsdag terça-feira',
  'wednesday mittwoch mercredi miércoles mercoledì woensdag quarta-feira',
  'thursday donnerstag jeudi jueves giovedì donderdag quinta-feira',
  'friday freitag vendredi viernes venerdì vrijdag sexta-feira',
  'saturday samstag samedi sábado sabato zaterdag',
  'sunday sonntag dimanche domingo domenica zondag',
].map((names) => ` ${names}`);

const weekdayNamed = (name: string): number =>
  1 + WEEKDAYS.findIndex((names) => names.includes(` ${name.toLowerCase()}`));

/** Levels sort as in R, so that the reference is R's too. Months and weekdays are offered their own order. */
export function calendarNotices({ name, levels }: FactorColumn): Notice[] {
  if (levels.length < 3 || levels.length > 12) return [];
  for (const [noun, named] of [
    ['months', monthNamed],
    ['weekdays', weekdayNamed],
  ] as const) {
    const placeOf = (level: string): number => (level.length < 3 ? 0 : named(level.replace(/\.$/, '')));
    const order = levels.toSorted((a, b) => placeOf(a) - placeOf(b));
    if (!levels.every(placeOf) || order.every((level, place) => level === levels[place])) continue;
    const args = { column: name, renames: [], order };
    return [
      doubtNotice({
        code: 'calendar-order',
        chosen: `The ${noun} in ${name} were put in alphabetical order`,
        why: `That is R’s order too, and makes ${levels[0]} the reference`,
        other: { label: 'Order by the calendar', command: 'renameLevels', args },
        isOpen: false,
        column: name,
      }),
    ];
  }
  return [];
}
