import { doubtNotice } from '../../notice/doubt';
import type { Notice } from '../../notice/notice';
import { capitalized, firstRowsText, noticeRows } from '../../notice/phrases';
import type { Cells } from '../cells';
import { rowQuote } from '../layout';
import type { RowRemark } from '../records';
import { type ImportSettings, rereadFix } from '../settings';
import { quoted } from '../spelling/words';
import { excludeFix } from '../totals';
import type { FlawedRows } from './scan-part';

/** Where nearly every row has more fields than the header, it is the header that lacks a name. */
const MOST_LONG_SHARE = 0.9;

/** What other alphabets and UTF-8 look like when read as Windows-1252, and the mark of a byte that could not be read. */
const GARBLED = /[À-ÿ]{4}|[ÂÃ][\u0080-¿]|[\u0081-\u009F\uFFFD]|[ŒƒŠšŽž‹†‡ˆ‰][¡-ÿ‹ŒŠšŽž‚]{2}/;

function raggedNotice(rows: number[], width: number): Notice {
  const shown = noticeRows(rows);
  const message = `${capitalized(firstRowsText(rows, 5))} ${rows.length === 1 ? 'does' : 'do'} not have the header’s ${width} fields, so values may be in the wrong columns. Absent cells were left empty, and extra ones went into new columns.`;
  return {
    code: 'ragged-rows',
    message,
    rows: shown,
    fixes: shown.length < rows.length ? [] : [excludeFix(rows)],
  };
}

const longNotice = (rows: number[], cells: string[], width: number): Notice =>
  doubtNotice({
    code: 'long-rows',
    chosen: `The cells of ${firstRowsText(rows, 5)} were read as missing, so that no model uses them`,
    why: `With more than the table’s ${width} fields, as in ${rowQuote(cells)}, values may be in the wrong columns`,
    other: rereadFix('Read them as they stand', { keepLongRows: true }),
    isOpen: true,
    rows: noticeRows(rows),
  });

/** With no rows, the quote is in the header. */
export const misquotedNotice = (rows?: number[]): Notice =>
  doubtNotice({
    code: 'stray-quotes',
    chosen: rows
      ? `In ${firstRowsText(rows, 5)}, an opening quote was read as part of the text`
      : 'A stray quote in the header was ignored',
    why: 'The lines up to the next quote are rows like any other',
    other: rereadFix('Join those lines into one cell', { trustQuotes: true }),
    isOpen: false,
    rows: rows && noticeRows(rows),
  });

export function flawRemarks(
  { short, long, misquoted }: FlawedRows,
  { width, rowCount }: { width: number; rowCount: number },
  { keepLongRows }: ImportSettings,
): RowRemark[] {
  const isVoid = !keepLongRows && long.length <= MOST_LONG_SHARE * rowCount;
  const ragged = isVoid ? short : [...short, ...long].sort((a, b) => a - b);
  return [
    { rows: isVoid ? long : [], notice: (rows, cells) => longNotice(rows, cells, width), isVoid },
    { rows: ragged, notice: (rows) => raggedNotice(rows, width) },
    { rows: misquoted, notice: misquotedNotice },
  ];
}

export function garbledNotices(header: readonly string[], columns: readonly Cells[]): Notice[] {
  for (const texts of [header, ...columns.map((cells) => cells.texts)]) {
    const example = texts.find((text) => GARBLED.test(text));
    const message = `${quoted(example ?? '')} looks garbled, so the file may be in another encoding. Choose it under Source > Import settings.`;
    if (example) return [{ code: 'garbled-text', message }];
  }
  return [];
}
