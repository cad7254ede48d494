import { InputError, type Notice } from '../../notice/notice';
import { listText } from '../../notice/phrases';
import { rereadFix } from '../settings';
import { type Book, type Grid, isFilled } from './grid';

interface Seen {
  name: string;
  isDamaged: boolean;
  mayBeTable: boolean;
}

/**
 * The shown sheets that hold anything. A cover sheet has one column or one row. A damaged sheet may have been the
 * table, so it is not passed over. Once the table is found, a glance at the others is enough.
 */
async function filledSheets(book: Book, isFound: boolean): Promise<Seen[]> {
  const seen: Seen[] = [];
  for (const { name } of book.sheets.filter(({ isShown }) => isShown)) {
    const counts = (await book.gridOf(name, isFound))?.countByRow(isFilled);
    const isWide = (count: number): boolean => count > 1;
    const mayBeTable = !counts || counts.findIndex(isWide) < counts.findLastIndex(isWide);
    if (!counts || counts.some(Boolean)) seen.push({ name, isDamaged: !counts, mayBeTable });
    isFound ||= mayBeTable;
  }
  return seen;
}

const readable = (sheets: Seen[]): string[] =>
  sheets.flatMap(({ name, isDamaged }) => (isDamaged ? [] : [name]));

export async function chooseSheet(
  book: Book,
  chosen?: string,
): Promise<{ sheet: string; grid: Grid; notices: Notice[] }> {
  const names = book.sheets.map(({ name }) => name);
  const filled = chosen === undefined ? await filledSheets(book, false) : undefined;
  const sheet = chosen ?? (filled?.find(({ mayBeTable }) => mayBeTable) ?? filled?.[0])?.name ?? names[0];
  if (!names.includes(sheet))
    throw new InputError(`There is no sheet named ${sheet}. The workbook has ${listText(names)}.`);
  const grid = await book.gridOf(sheet);
  if (!grid) {
    const choices = readable(filled ?? (await filledSheets(book, true)));
    throw new InputError(
      `The sheet ${sheet} is damaged and cannot be read. Open the workbook in a spreadsheet and save it again${choices.length ? `, or choose another sheet: ${listText(choices)}` : ''}.`,
    );
  }
  const others = filled?.filter(({ name }) => name !== sheet) ?? [];
  if (!others.length) return { sheet, grid, notices: [] };
  const listed = others.map(({ name, isDamaged }) => (isDamaged ? `${name} (damaged)` : name));
  const message = `The sheet ${sheet} was read. The workbook also has ${listText(listed)}.`;
  const fixes = readable(others)
    .slice(0, 4)
    .map((name) => rereadFix(`Read ${name}`, { sheet: name }));
  return { sheet, grid, notices: [{ code: 'other-sheets', tone: 'info', message, fixes }] };
}
