import type { Notice } from '../../notice/notice';
import { capitalized, noticeRows, rowsText } from '../../notice/phrases';
import { type Cells, rowsWithText } from '../cells';
import type { Delimiter } from '../settings';
import { quoted } from '../spelling/words';
import { excludeFix } from '../totals';
import { SEPARATORS } from './fields';

/** What other alphabets and UTF-8 look like when read as Windows-1252, and the mark of a byte that could not be read. */
const GARBLED = /[À-ÿ]{4}|[ÂÃ][\u0080-¿]|[\u0081-\u009F\uFFFD]|[ŒƒŠšŽž‹†‡ˆ‰][¡-ÿ‹ŒŠšŽž‚]{2}/;

export function raggedNotices(rows: number[], width: number): Notice[] {
  if (!rows.length) return [];
  const shown = noticeRows(rows);
  const message = `${capitalized(rowsText(rows, 5))} ${rows.length === 1 ? 'does' : 'do'} not have the header’s ${width} fields, so values may be in the wrong columns. Absent cells were left empty, and extra ones went into new columns.`;
  return [
    {
      code: 'ragged-rows',
      message,
      rows: shown,
      fixes: shown.length < rows.length ? [] : [excludeFix(rows)],
    },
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

/** Two stray quotes in one column make one cell of the rows between them, and leave the row as wide as any other. */
export function swallowedNotices(columns: readonly Cells[], delimiter: Delimiter): Notice[] {
  const separators = (line: string): number => line.split(SEPARATORS[delimiter]).length - 1;
  const width = columns.length;
  if (width < 2 || SEPARATORS[delimiter].length !== 1) return [];
  return columns.flatMap((cells, column) => {
    const holdsRows = (text: string): boolean =>
      (text.includes('\n') || text.includes('\r')) &&
      text
        .split(/\r\n?|\n/)
        .every(
          (line, i, all) =>
            separators(line) === (i === all.length - 1 ? column : width - 1 - (i ? 0 : column)),
        );
    if (!cells.texts.some(holdsRows)) return [];
    const rows = rowsWithText(cells, (code) => holdsRows(cells.texts[code]));
    const message = `In ${rowsText(rows, 5)}, quotes join several lines that look like rows into one cell: ${quoted(cells.texts.find(holdsRows) ?? '')}. If a quote is stray, remove it from the file and reload.`;
    return [{ code: 'swallowed-rows', message, rows: noticeRows(rows) }];
  });
}
