import { doubtNotice } from '../../notice/doubt';
import { dateText } from '../../table/cell-text';
import { readEach, type Reading, type Tally } from '../readings';
import { type ColumnChoice, rereadFix } from '../settings';
import { parseDate } from '../spelling/dates';
import { DECISIVE } from './weigh';

const YEAR_FIRST = /^(\d{4})-(\d\d)-(\d\d)/;
const YEAR_LAST = /^(\d\d?)[-/.](\d\d?)[-/.]\d/;
const MONTHS = 12;

/**
 * A spreadsheet set to the other order takes 03/01 for the wrong date, and leaves 13/01 as text. So every true date
 * has a day that could be a month, no text has, and the texts are many.
 */
function areHalfConverted({ texts, counts, filled }: Tally): boolean {
  let converted = 0;
  let leftAsText = 0;
  for (const [code, text] of texts.entries()) {
    const [date, written] = [YEAR_FIRST.exec(text), YEAR_LAST.exec(text)];
    if (date && Number(date[3]) > MONTHS) return false;
    if (written && Math.max(Number(written[1]), Number(written[2])) <= MONTHS) return false;
    if (date && date[2] !== date[3]) converted++;
    if (written) leftAsText += counts[code];
  }
  return converted >= DECISIVE && leftAsText > filled / (DECISIVE + 1);
}

/** `reading` with the days and months that a spreadsheet exchanged put back. */
export function withDaysUnswapped(
  tally: Tally,
  reading: Reading,
  { name, keepSwapped }: ColumnChoice,
): Reading {
  if (keepSwapped || !reading.fitting || !areHalfConverted(tally)) return reading;
  const swapped = readEach(tally, (text) =>
    YEAR_FIRST.test(text) ? parseDate(text.replace(YEAR_FIRST, '$1-$3-$2'), 'day-first') : NaN,
  ).values;
  const values = reading.values.map((value, code) => (Number.isNaN(swapped[code]) ? value : swapped[code]));
  const example = values.findIndex((value, code) => Math.abs(value - reading.values[code]) > 0);
  const notice = doubtNotice({
    code: 'swapped-days',
    chosen: `In ${name}, day and month were exchanged in some dates, so that ${dateText(reading.values[example])} is ${dateText(values[example])}`,
    why: 'Days up to 12 are stored as dates and later ones as text, as when a spreadsheet expects the other order',
    other: rereadFix('Keep them as stored', { columns: [{ name, keepSwapped: true }] }),
    isOpen: true,
    column: name,
  });
  return { ...reading, values, notices: [...reading.notices, notice] };
}
