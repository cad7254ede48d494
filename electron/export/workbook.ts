import { utils, write, type WorkSheet } from '@e965/xlsx';
import type { Block } from '../../core/blocks/block';
import { InputError } from '../../core/notice/notice';
import { countText } from '../../core/notice/phrases';
import type { Calculator } from '../../core/report/calculator/sheet';
import { isJournal, journalSheet } from '../../core/report/writers/journal-sheet';
import { blockSheet, type SheetRow, tableSheet } from '../../core/report/writers/sheet';
import { type StyledSheet, withSheetsFilled } from './calculator-sheet';

const MOST_ROWS = 1_048_575;
const LONGEST_NAME = 31;
const LONGEST_TEXT = 32_767;

/** Excel refuses names that are long, repeated, reserved or hold any of : \ / ? * [ ]. */
function sheetName(title: string, taken: readonly string[]): string {
  const clean = title.replace(/[:\\/?*[\]'\p{Cc}\p{Cs}\u{10000}-\u{10ffff}\s]+/gu, ' ').trim() || 'Table';
  const used = new Set([...taken, 'History'].map((name) => name.toLowerCase()));
  for (let copy = 1; ; copy++) {
    const ending = copy > 1 ? ` (${copy})` : '';
    const name = clean.slice(0, LONGEST_NAME - ending.length).trimEnd() + ending;
    if (!used.has(name.toLowerCase())) return name;
  }
}

function worksheet(rows: SheetRow[], widest: number): WorkSheet {
  const cells = rows.map((row) =>
    row.map((cell) => (typeof cell === 'string' ? cell.slice(0, LONGEST_TEXT) : cell)),
  );
  const sheet = utils.aoa_to_sheet(cells, { dense: true });
  const width = (j: number): number =>
    rows
      .slice(0, 500)
      .reduce((most, row) => Math.max(most, typeof row[j] === 'string' ? row[j].length : 0), 11);
  sheet['!cols'] = rows[0].map((_, j) => ({ wch: Math.min(widest, width(j) + 2) }));
  return sheet;
}

/** A sheet for each calculator and each table, after one that holds the report's words and says where each table went. */
export function blocksToWorkbook(
  blocks: readonly Block[],
  calculators: readonly Calculator[] = [],
  digits?: number,
): Uint8Array {
  const book = utils.book_new();
  const words: SheetRow[] = [];
  const styled = new Map<string, StyledSheet>();
  const add = (title: string, content: SheetRow[] | StyledSheet): string => {
    const name = sheetName(title, [...book.SheetNames, 'Report']);
    utils.book_append_sheet(book, worksheet(Array.isArray(content) ? content : [['']], 50), name);
    if (!Array.isArray(content)) styled.set(name, content);
    return name;
  };
  const pointers = calculators.map(({ response, cells }) => {
    const name = add(calculators.length > 1 ? `Calculator ${response}` : 'Calculator', { cells });
    return [`To predict ${response} from your own values, see the sheet “${name}”.`];
  });
  for (const block of blocks) {
    if (block.type !== 'table') {
      if (block.type === 'heading' && words.length) words.push([]);
      words.push(...blockSheet(block));
      continue;
    }
    if (block.rows.length > MOST_ROWS)
      throw new InputError(
        `A sheet holds at most ${countText(MOST_ROWS)} rows. Export “${block.title}” as CSV.`,
      );
    const name = add(block.title, isJournal(block) ? journalSheet(block, digits) : tableSheet(block));
    if (isJournal(block)) add(`Figures of ${block.title}`, tableSheet(block));
    words.push([`${block.title}: see the sheet “${name}”. ${block.note ?? ''}`.trim()]);
  }
  words.splice(1, 0, ...pointers);
  if (!book.SheetNames.length || blocks.some(({ type }) => type !== 'table')) {
    book.SheetNames.unshift('Report');
    book.Sheets.Report = worksheet(words.length ? words : [['']], 140);
  }
  const bytes = write(book, {
    type: 'buffer',
    bookType: 'xlsx',
    compression: true,
    bookSST: true,
  }) as Uint8Array;
  return withSheetsFilled(
    bytes,
    new Map([...styled].map(([name, sheet]) => [book.SheetNames.indexOf(name), sheet])),
  );
}
