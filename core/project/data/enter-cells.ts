import { importText } from '../../import/import';
import { MOST_COMPARED_LEVELS, similarLevelsNotice } from '../../import/levels';
import { pastedCells, startsWithHeader } from '../../import/pasted';
import { type ImportSettings, mergeSettings, REREAD } from '../../import/settings';
import { isNumeral } from '../../import/spelling/typed';
import { quoted, tidy } from '../../import/spelling/words';
import { InputError, type Notice } from '../../notice/notice';
import { listText } from '../../notice/phrases';
import { isBlank, isMissing, takeRows } from '../../table/edit';
import { rowSet } from '../../table/rows';
import { similarLevels } from '../../table/similar-levels';
import { type Column, findColumn } from '../../table/table';
import type { Project } from '../project';
import { withTable } from './change';
import { typedNamesNotices } from './first-row';
import { hiddenCells, sealedError } from './hidden-cells';
import type { Range } from './range';
import { type ColumnEntry, kindOfTexts, readEntry, spellingFor, spellingNotices } from './read-entry';
import { released, rowsBetween, shownRows } from './shown-rows';
import { typedSpelling, withSpelling } from './typed-spelling';
import { cellName, targetOf, writeBlock } from './write-block';

/** A choice between readings enters the same text again. */
export function offeringAgain(
  notices: Notice[],
  command: string,
  entry: { settings: ImportSettings },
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
  { text, settings }: { text: string; settings: ImportSettings },
): Project {
  const { table, notices, spelling, precedents, missingCodes } = importText(text, settings);
  const again = { text, settings };
  const editNotices = offeringAgain(notices, 'pasteTable', again);
  // Pasting again would undo later edits, so only the doubts outlast the next one, beside the results.
  const lasting = notices.map((notice) => ({
    ...notice,
    fixes: notice.fixes?.filter(({ command }) => command !== REREAD),
  }));
  const reading = { spelling, precedents, missingCodes, notices: lasting, areNoticesDismissed: true };
  return {
    ...withTable(released(project), table, { ...reading, editNotices, hasCellEdits: true, file: undefined }),
    excluded: new Uint32Array(),
  };
}

const withNotices = (project: Project, notices: Notice[]): Project => ({
  ...project,
  data: { ...project.data, editNotices: [...project.data.editNotices, ...notices].slice(0, 12) },
});

/** A typo or a unit among the first numbers of a column is easy to miss. */
function madeCategoricalNotices({ column, texts }: ColumnEntry): Notice[] {
  if (!isBlank(column) || kindOfTexts(texts) !== 'categorical') return [];
  const misfit = texts.find((text) => kindOfTexts([text]) === 'categorical');
  if (!misfit || !(texts.some(isNumeral) || /^\P{L}{0,2}\d/u.test(misfit))) return [];
  const message = `${column.name} is categorical, because of ${quoted(misfit)}. If it should hold numbers, mend its cells or choose Column › Kind.`;
  return [{ code: 'made-categorical', message }];
}

/** A slip of case or punctuation makes a level of its own. `old` is the column before `rows` were written. */
function newSpellingNotices(old: Column, rows: number[], { table }: Project): Notice[] {
  const column = findColumn(table, old.name);
  if (old.kind !== 'categorical' || column?.kind !== 'categorical') return [];
  if (column.levels.length > MOST_COMPARED_LEVELS) return [];
  const known = new Set(old.levels);
  const groups = similarLevels(new Map(column.levels.map((level) => [level, Number(known.has(level))])))
    .map(([usual, ...others]) => [usual, ...others.filter((level) => !known.has(level))])
    .filter((group) => group.length > 1);
  const slips = new Set(groups.flatMap((group) => group.slice(1)));
  const slipped = rowSet(rows.filter((row) => slips.has(column.levels[column.codes[row]])));
  return slipped.length ? [similarLevelsNotice(column.name, groups, slipped)] : [];
}

/** `block` has a text for each column of the range, and one row or as many as the range. */
function enterBlock(project: Project, range: Range, block: string[][], names: string[] = []): Project {
  const target = targetOf(project, range, names);
  const entries = target.columns.map((column, k) => ({ column, texts: block.map((row) => row[k] ?? '') }));
  const spelling = spellingFor(project, entries);
  const sources = entries.map((entry) =>
    readEntry(project, entry, spelling, (index) => cellName(target.rows[index], entry.column.name)),
  );
  const settled = withSpelling(target.project, spelling);
  const written = writeBlock(project, { ...target, project: settled }, sources);
  return withNotices(written, [
    ...spellingNotices(typedSpelling(project), typedSpelling(written)),
    ...entries.flatMap(madeCategoricalNotices),
    ...target.columns.flatMap((column) => newSpellingNotices(column, target.rows, written)),
    ...typedNamesNotices(written.table),
  ]);
}

/** The part of a range that lies within the table, if any. */
function clipped(project: Project, range: Range): Range | undefined {
  const bottom = Math.min(range.bottom, shownRows(project).length - 1);
  const right = Math.min(range.right, project.table.columns.length - 1);
  return bottom < range.top || right < range.left ? undefined : { ...range, bottom, right };
}

export function clearCells(project: Project, range: Range): Project {
  const within = clipped(project, range);
  return within ? enterBlock(project, within, [[]]) : project;
}

/** Copies the range's first row into its other rows. With one row chosen, it copies the row above. */
export function fillDown(project: Project, chosen: Range): Project {
  const top = chosen.top === chosen.bottom ? chosen.top - 1 : chosen.top;
  const range = top < 0 ? undefined : clipped(project, { ...chosen, top });
  if (!range) return project;
  const [first] = rowsBetween(project, top, top);
  const target = targetOf(project, { ...range, top: top + 1, bottom: chosen.bottom });
  const hidden = hiddenCells(project);
  const sealed = target.columns.find(({ name }) => hidden.has(name, first));
  if (sealed) throw sealedError(sealed.name);
  return writeBlock(
    project,
    target,
    target.columns.map((column) => takeRows(column, [first])),
  );
}

/** One text fills the range. Tabs and line ends in it part nothing. */
export function typeCell(project: Project, { range, text }: { range: Range; text: string }): Project {
  if (!text.trim()) return clearCells(project, range);
  return enterBlock(project, range, [Array<string>(range.right - range.left + 1).fill(text)]);
}

const isNameOf = (text: string, column: Column | undefined): boolean =>
  tidy(text).toLowerCase() === column?.name.toLowerCase();

/** The first line is names if it repeats those of the columns that it goes to, or is words above numbers in columns with no value yet. */
function hasHeader(columns: readonly Column[], block: string[][]): boolean {
  const [first] = block;
  if (block.length < 2) return false;
  if (first.every((text, k) => isNameOf(text, columns[k]))) return true;
  if (!startsWithHeader(block)) return false;
  const under = columns.slice(0, first.length);
  if (first.some((text, k) => under.some((column, other) => other !== k && isNameOf(text, column))))
    throw new InputError(
      `The pasted columns are ${listText(first)}, but here they are ${listText(under.map(({ name }) => name))}. Paste them in that order, or one at a time. Nothing was entered.`,
    );
  return under.every((column, k) => isBlank(column) || isNameOf(first[k], column));
}

/** One value fills the range. A block goes from the range's top left corner, and the table grows to hold it. */
export function pasteCells(project: Project, { range, text }: { range: Range; text: string }): Project {
  const { table } = project;
  if (!text.trim()) return clearCells(project, range);
  if (!table.columns.length && /[\r\n]/.test(text.trim()))
    return pasteTable(project, { text, settings: project.chosenSpelling ?? {} });
  const columns = table.columns.slice(range.left);
  const { block, notices } = pastedCells(text, typedSpelling(project), (height, width) => {
    const rows = rowsBetween(project, range.top, range.top + height - 1);
    const isEmpty = (column: Column): boolean => rows.every((row) => isMissing(column, row));
    return width <= columns.length && columns.slice(0, width).every(isEmpty);
  });
  if (block.length === 1 && block[0].length === 1) return typeCell(project, { range, text: block[0][0] });
  const names = hasHeader(columns, block) ? block[0].map(tidy) : [];
  const body = names.length ? block.slice(1) : block;
  const width = body.reduce((most, row) => Math.max(most, row.length), 0);
  const covered = { ...range, bottom: range.top + body.length - 1, right: range.left + width - 1 };
  const unused = names.filter((name, k) => name && columns[k] && !isNameOf(name, columns[k]));
  const message = `The first pasted line, with ${listText(unused.map(quoted))}, was taken for names and left out. The columns keep their own.`;
  return withNotices(enterBlock(project, covered, body, names), [
    ...notices,
    ...(unused.length ? [{ code: 'pasted-names', tone: 'info' as const, message }] : []),
  ]);
}
