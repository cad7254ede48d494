import { cellsFrom } from '../../import/cells';
import { importText } from '../../import/import';
import { checkShape } from '../../import/limits';
import { interpret, type Meaning } from '../../import/meaning';
import { pastedRows, startsWithHeader } from '../../import/pasted';
import { choiceFor, type ImportSettings, mergeSettings, REREAD } from '../../import/settings';
import { provenDecimal } from '../../import/spelling/numbers';
import { amountNoun, quoted, tidy } from '../../import/spelling/words';
import { InputError, type Notice } from '../../notice/notice';
import { cellText } from '../../table/cell-text';
import { storedColumn } from '../../table/computed';
import { isBlank } from '../../table/edit';
import { defaultName } from '../../table/names';
import { rowSet, subtractRows } from '../../table/rows';
import type { Column } from '../../table/table';
import { writeCells } from '../../table/write';
import type { Project } from '../project';
import { insertBlankColumn } from './add-column';
import { withTable } from './change';
import { typedNamesNotices } from './first-row';
import { hiddenCells, sealedError } from './hidden-cells';
import { missingCodesOf } from './missing-codes';
import { recordOfEntry } from './originals';
import { addRows, checkUnfiltered } from './rows';
import type { Range } from './range';
import { rowsBetween, shownRows } from './shown-rows';

interface CellEntry {
  range: Range;
  text: string;
  /** Typed into one cell, so tabs and line ends in it part nothing. */
  isTyped: boolean;
  settings: ImportSettings;
}

/** A choice between readings enters the same text again. */
export function offeringAgain(
  notices: Notice[],
  command: string,
  entry: Pick<CellEntry, 'settings'>,
): Notice[] {
  return notices.map((notice) => ({
    ...notice,
    fixes: notice.fixes?.map((fix) =>
      fix.command === REREAD
        ? {
            ...fix,
            command,
            args: { ...entry, settings: mergeSettings(entry.settings, fix.args as ImportSettings) },
          }
        : fix,
    ),
  }));
}

/** A paste into an empty sheet is read like a file, and replaces the sheet. */
export function pasteTable(
  project: Project,
  { text, settings }: Pick<CellEntry, 'text' | 'settings'>,
): Project {
  const { table, notices } = importText(text, settings);
  const again = { text, settings };
  const editNotices = offeringAgain(notices, 'pasteTable', again);
  return {
    ...withTable(project, table, { editNotices, hasCellEdits: true, file: undefined }),
    excluded: new Uint32Array(),
  };
}

/** Grows the table to reach the place at the bottom right, and gives the rows that the range covers. */
function reach(
  project: Project,
  { top, bottom, left, right }: Range,
  header: readonly string[],
): [Project, number[]] {
  const { rowCount } = project.table;
  const shown = shownRows(project).length;
  const rows = Array.from(rowsBetween(project, top, bottom));
  checkShape(Math.max(rowCount, bottom + 1), right + 1);
  let grown = project;
  if (bottom >= shown) {
    checkUnfiltered(project);
    grown = addRows(project, rowCount, bottom + 1 - shown);
    for (let row = Math.max(top, rowCount); row <= bottom; row++) rows.push(row);
  }
  let { table } = grown;
  for (let at = table.columns.length; at <= right; at++)
    table = insertBlankColumn(table, at, tidy(header[at - left] ?? '') || defaultName(at));
  return [{ ...grown, table }, rows];
}

export function readInto(
  project: Project,
  column: Column,
  texts: string[],
  settings: ImportSettings,
  isData = true,
): Meaning {
  const { name } = column;
  const choice = choiceFor(name, settings);
  const kind = choice.kind ?? (isBlank(column) ? undefined : column.kind);
  const keepMarks = choice.keepMarks ?? (column.kind === 'categorical' && column.levels.includes('NA'));
  const context = { decimal: provenDecimal(texts.slice(0, 200)), missing: missingCodesOf(project, name) };
  const meaning = interpret(
    cellsFrom(texts.length, (row) => texts[row]),
    { ...choice, kind, keepMarks },
    context,
  );
  const misfit = meaning.notices.find(({ code }) => code === 'words-among-numbers')?.rows?.[0];
  if (misfit === undefined) return meaning;
  if (!kind)
    return readInto(
      project,
      column,
      texts,
      mergeSettings(settings, { columns: [{ name, kind: 'categorical' }] }),
    );
  const remedy = texts[misfit].startsWith('=')
    ? ' A formula belongs to a whole column: choose Compute.'
    : ` For text in ${name}, change its kind to categorical first.`;
  const advice = isData ? remedy : '';
  throw new InputError(
    `${quoted(texts[misfit])} is not a ${amountNoun(kind)}, so nothing was entered.${advice}`,
  );
}

function writeBlock(
  project: Project,
  range: Range,
  block: string[][],
  header: string[],
  entry: CellEntry,
): Project {
  const [grown, rows] = reach(project, range, header);
  const hidden = hiddenCells(grown);
  const notices: Notice[] = [];
  const columns = grown.table.columns.map((column, place) => {
    if (place < range.left || place > range.right) return column;
    if (rows.some((row) => hidden.has(column.name, row))) throw sealedError(column.name);
    const at = block.length === 1 && block[0].length === 1 ? 0 : place - range.left;
    const meaning = readInto(
      grown,
      storedColumn(grown.table, column.name),
      block.map((row) => row[at] ?? ''),
      entry.settings,
    );
    notices.push(...meaning.notices.filter((notice) => !notice.rows));
    return writeCells(column, rows, meaning.column);
  });
  // A value entered in a row replaces the missing code that it held.
  const entered = rowSet(rows.map((row) => grown.table.rowIds[row]));
  const names = columns.slice(range.left, range.right + 1).map(({ name }) => name);
  const missingCodes = grown.data.missingCodes.map((declared) =>
    names.includes(declared.column)
      ? { ...declared, ids: subtractRows(rowSet(declared.ids), entered) }
      : declared,
  );
  const editNotices = offeringAgain(notices.slice(0, 12), entry.isTyped ? 'typeCell' : 'pasteCells', entry);
  const table = { ...grown.table, columns };
  editNotices.push(...typedNamesNotices(table));
  return withTable(grown, table, { editNotices, missingCodes, ...recordOfEntry(grown, names, rows) });
}

/** The part of a range that lies within the table, if any. */
function clipped(project: Project, range: Range): Range | undefined {
  const bottom = Math.min(range.bottom, shownRows(project).length - 1);
  const right = Math.min(range.right, project.table.columns.length - 1);
  return bottom < range.top || right < range.left ? undefined : { ...range, bottom, right };
}

export function clearCells(project: Project, range: Range): Project {
  const within = clipped(project, range);
  return within
    ? writeBlock(project, within, [['']], [], { range, text: '', isTyped: true, settings: {} })
    : project;
}

/** Copies the range's first row into its other rows. With one row chosen, it copies the row above. */
export function fillDown(project: Project, chosen: Range): Project {
  const top = chosen.top === chosen.bottom ? chosen.top - 1 : chosen.top;
  const range = top < 0 ? undefined : clipped(project, { ...chosen, top });
  if (!range) return project;
  const [first] = rowsBetween(project, top, top);
  const columns = project.table.columns.slice(range.left, range.right + 1);
  const hidden = hiddenCells(project);
  const sealed = columns.find(({ name }) => hidden.has(name, first));
  if (sealed) throw sealedError(sealed.name);
  const below = { ...range, top: top + 1, bottom: chosen.bottom };
  const entry = { range: below, text: '', isTyped: true, settings: { decimal: 'point' as const } };
  return writeBlock(project, below, [columns.map((column) => cellText(column, first))], [], entry);
}

/** One value fills the range. A block goes from the range's top left corner, and the table grows to hold it. */
export function enterCells(project: Project, entry: CellEntry): Project {
  const { range, text, isTyped } = entry;
  const { columns } = project.table;
  if (!text.trim()) return clearCells(project, range);
  const block = isTyped ? [[text]] : pastedRows(text);
  if (block.length === 1 && block[0].length === 1) return writeBlock(project, range, block, [], entry);
  if (!columns.length && block.length > 1) return pasteTable(project, entry);
  const repeatsNames = block[0].every((cell, i) => tidy(cell) === columns[range.left + i]?.name);
  const namesNewColumns = range.top === 0 && range.left >= columns.length && startsWithHeader(block);
  const header = block.length > 1 && (repeatsNames || namesNewColumns) ? (block.shift() ?? []) : [];
  const width = block.reduce((most, row) => Math.max(most, row.length), 0);
  return writeBlock(
    project,
    { ...range, bottom: range.top + block.length - 1, right: range.left + width - 1 },
    block,
    header,
    entry,
  );
}
