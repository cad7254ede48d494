import type { Imported } from '../../../import/assemble';
import { cellText } from '../../../table/cell-text';
import { isBlank, isMissing } from '../../../table/edit';
import { matchRows } from '../../../table/matching/match-rows';
import type { ColumnPair } from '../../../table/matching/versions';
import { allRows, filterRows, type RowSet, rowsWithIds } from '../../../table/rows';
import { type Column, columnNamed, findColumn, type Table } from '../../../table/table';
import type { Project } from '../../project';
import { asKind, editedIn } from '../originals';
import { withStepsReplayed } from '../reload';
import type { Source } from '../settings';
import { rowsPerRecord, withStackedKeys } from '../stacking/keys';
import { type EarlierFile, earlierFile, namesakes, NOWHERE } from './earlier-file';
import { type Rename, renamesIn, withRenameFollowed } from './renames';

export interface Rereading {
  source: Source;
  imported: Imported;
  /** Where settings changed: the same rows of the same file, spelt as before. It shows what the file itself changed. */
  asBefore?: Imported;
  /** Its rows are other records, however alike. */
  isOtherSheet?: boolean;
  /** The earlier sheet, where the workbook lacks it and no other was asked for. */
  lackedSheet?: string;
}

/**
 * Where the file and the user's work disagree, or may. `row` is in the present table, and `fresh` in the file.
 * `earlier` is the column as the file had it, by row id, if that cell is known.
 */
export type Question =
  | { about: 'cell'; column: string; row: number; fresh: number; earlier: Column | undefined }
  | { about: 'deleted row'; fresh: number }
  | { about: 'inserted row'; row: number };

/** An earlier record with work on it, and the file's row that is likely to be the same record, but may not be. */
export interface Guess {
  record: number;
  fresh: number;
}

/** Yes or no, for the guess or question at this place in the plan's list. */
export type Answers = (place: number) => boolean;

/** What was entered in one of the file's columns. */
export interface Entries {
  /** The present table's column, in the kind that it will have. */
  column: Column;
  /** The rows whose entry can be carried over, and those whose entry does not fit that kind. */
  rows: RowSet;
  unfit: RowSet;
}

/** A reload, worked out but not yet made. */
export interface ReloadPlan extends Rereading {
  /** The present project, with the file's new column names. */
  project: Project;
  renames: Rename[];
  /** The file as it is now, after the project's changes to whole columns. */
  fresh: Project;
  earlier: EarlierFile;
  /** For each earlier record, and for each row of the present table: its row in the file now, or NOWHERE. */
  recordPlaces: Uint32Array;
  places: Uint32Array;
  /** Those that the user has yet to settle. Their records have no place. */
  guesses: Guess[];
  /** How many of the file's rows are none of the known ones. */
  strangerCount: number;
  /** The rows that were inserted here, and that the file lacks. */
  inserted: RowSet;
  entries: Entries[];
  questions: Question[];
}

/** Columns that were typed or saved here. */
export function addedColumns({ project, earlier }: Pick<ReloadPlan, 'project' | 'earlier'>): Column[] {
  const inFile = new Set(earlier.names);
  return project.table.columns.filter(({ name, formula }) => formula === undefined && !inFile.has(name));
}

/** The rows in which the user gave a column its value. */
export function enteredRows({ table, data }: Project, column: Column): RowSet {
  if (!data.file) return allRows(0);
  if (data.file.columns.includes(column.name)) return rowsWithIds(table.rowIds, editedIn(data, column.name));
  return filterRows(allRows(table.rowCount), (row) => !isMissing(column, row));
}

function hasWorkOnRows(project: Project, earlier: EarlierFile): boolean {
  const { data, excluded, validation } = project;
  const hasAdded = addedColumns({ project, earlier }).length > 0;
  return data.hasCellEdits || excluded.length > 0 || validation.holdOut !== undefined || hasAdded;
}

/** Whether an earlier record was deleted, excluded, held out or given a value here. */
function isWorkedOn(project: Project, earlier: EarlierFile): (record: number) => boolean {
  const { table, excluded, validation } = project;
  const marked = new Set([...excluded, ...(validation.holdOut?.ids ?? [])]);
  const isEntered = new Uint8Array(table.rowCount);
  for (const column of table.columns.filter(({ formula }) => formula === undefined))
    for (const row of enteredRows(project, column)) isEntered[row] = 1;
  return (record) =>
    earlier.rows[record] === NOWHERE ||
    marked.has(earlier.ids[record]) ||
    isEntered[earlier.rows[record]] === 1;
}

/** How many of each earlier record's cells were not recorded. */
function unknownCounts({ rows }: EarlierFile, pairs: readonly ColumnPair[]): Uint32Array {
  const counts = new Uint32Array(rows.length);
  for (const { unknown } of pairs) for (const record of unknown) counts[record]++;
  return counts;
}

/** No work follows a guess until the user has confirmed it. */
function placesBy(
  { project, earlier }: Pick<ReloadPlan, 'project' | 'earlier'>,
  pairs: readonly ColumnPair[],
  freshCount: number,
  isSame?: Answers,
): Pick<ReloadPlan, 'recordPlaces' | 'guesses'> {
  const count = earlier.rows.length;
  const { partners, isGuess } = matchRows(pairs, count, freshCount);
  const recordPlaces = new Uint32Array(count).map((_, record) =>
    partners[record] < 0 ? NOWHERE : partners[record] - count,
  );
  if (!isGuess.includes(1)) return { recordPlaces, guesses: [] };
  const hasWork = isWorkedOn(project, earlier);
  // A record with no known cell has nothing to compare, and gets a question of its own.
  const unknown = unknownCounts(earlier, pairs);
  const doubted = filterRows(
    allRows(count),
    (record) => isGuess[record] === 1 && hasWork(record) && unknown[record] < pairs.length,
  );
  const guesses = Array.from(doubted, (record) => ({ record, fresh: recordPlaces[record] }));
  doubted.forEach((record, guess) => {
    if (!isSame?.(guess)) recordPlaces[record] = NOWHERE;
  });
  return { recordPlaces, guesses: isSame ? [] : guesses };
}

/** For each inserted row, the one new row of the file that has just its cells, or NOWHERE. */
function placesOfInserted(table: Table, rows: RowSet, fresh: Table, strangers: RowSet): Uint32Array {
  if (!rows.length || !strangers.length) return rows.map(() => NOWHERE);
  const names = table.columns
    .filter(({ name, formula }) => formula === undefined && findColumn(fresh, name))
    .map(({ name }) => name);
  const textsIn = (source: Table, some: RowSet): string[] =>
    Array.from(some, (row) => JSON.stringify(names.map((name) => cellText(columnNamed(source, name), row))));
  const texts = textsIn(table, rows);
  const typedCounts = new Map<string, number>();
  for (const text of texts) typedCounts.set(text, (typedCounts.get(text) ?? 0) + 1);
  const found = new Map<string, number>();
  textsIn(fresh, strangers).forEach((text, k) => {
    if (typedCounts.get(text) === 1) found.set(text, found.has(text) ? NOWHERE : strangers[k]);
  });
  return Uint32Array.from(texts, (text) => found.get(text) ?? NOWHERE);
}

type Placed = Omit<ReloadPlan, 'entries' | 'questions'>;

function entriesOf({ project, fresh, places, inserted }: Placed): Entries[] {
  const isInserted = new Set(inserted);
  return project.table.columns.flatMap((own) => {
    const read = own.formula === undefined && findColumn(fresh.table, own.name);
    if (!read) return [];
    const entered = enteredRows(project, own);
    if (!entered.length && !inserted.length) return [];
    const column = isBlank(read) ? own : asKind(own, read.kind);
    const fits = (row: number): boolean => isMissing(own, row) || !isMissing(column, row);
    const isNews = (row: number): boolean =>
      places[row] !== NOWHERE && cellText(column, row) !== cellText(read, places[row]);
    const rows = filterRows(entered, (row) => fits(row) && isNews(row));
    const unfit = filterRows(
      entered,
      (row) => !fits(row) && (places[row] !== NOWHERE || isInserted.has(row)),
    );
    return [{ column, rows, unfit }];
  });
}

/** An entry stands unasked only where the file still has what it had under it. */
function cellQuestions(
  { project, places }: Placed,
  { column, rows }: Entries,
  pair?: ColumnPair,
): Question[] {
  const unknown = new Set(pair?.unknown);
  return Array.from(rows).flatMap((row): Question[] => {
    const record = project.table.rowIds[row];
    const earlier = unknown.has(record) ? undefined : pair?.old;
    const isAsItWas = pair && earlier && cellText(earlier, record) === cellText(pair.fresh, places[row]);
    return isAsItWas ? [] : [{ about: 'cell', column: column.name, row, fresh: places[row], earlier }];
  });
}

/** A row that was deleted with no record of its cells is known only by its neighbours. */
function rowQuestions(
  { earlier, recordPlaces, inserted, strangerCount }: Placed,
  pairs: ColumnPair[],
): Question[] {
  const unknownCells = unknownCounts(earlier, pairs);
  const unrecorded = recordPlaces.filter(
    (place, record) =>
      place !== NOWHERE && earlier.rows[record] === NOWHERE && unknownCells[record] === pairs.length,
  );
  return [
    ...Array.from(unrecorded, (fresh): Question => ({ about: 'deleted row', fresh })),
    ...Array.from(strangerCount ? inserted : [], (row): Question => ({ about: 'inserted row', row })),
  ];
}

/** `isSame` settles the guesses of an earlier plan of the same reading. */
export function planReload(present: Project, rereading: Rereading, isSame?: Answers): ReloadPlan {
  const { imported, asBefore = imported, isOtherSheet = false } = rereading;
  const first = withStepsReplayed(present, asBefore, !isOtherSheet);
  const renames = isOtherSheet ? [] : renamesIn(present, first);
  const project = renames.reduce(withRenameFollowed, present);
  const compared = renames.length ? withStepsReplayed(project, asBefore) : first;
  const fresh = asBefore === imported ? compared : withStepsReplayed(project, imported, !isOtherSheet);
  const { table } = project;
  const { rowCount } = fresh.table;

  const earlier = earlierFile(project);
  const isMatched = !isOtherSheet && hasWorkOnRows(project, earlier);
  const pairs = isMatched ? namesakes(project, earlier, compared) : [];
  const perRecord = rowsPerRecord(project.data.steps);
  // A file that came in long form has its rows in an order of its own.
  const isStacked = project.data.file && rowsPerRecord(compared.data.steps) === perRecord;
  const keyed = isStacked ? withStackedKeys(pairs, perRecord) : pairs;
  const { recordPlaces, guesses } = placesBy({ project, earlier }, keyed, rowCount, isSame);
  const places = new Uint32Array(table.rowCount).fill(NOWHERE);
  const isKnown = new Uint8Array(rowCount);
  recordPlaces.forEach((place, record) => {
    if (place === NOWHERE) return;
    isKnown[place] = 1;
    if (earlier.rows[record] !== NOWHERE) places[earlier.rows[record]] = place;
  });

  const fileRows = project.data.file?.rowCount ?? Infinity;
  const own = filterRows(allRows(table.rowCount), (row) => isMatched && table.rowIds[row] >= fileRows);
  const strangers = filterRows(allRows(rowCount), (row) => !isKnown[row]);
  placesOfInserted(table, own, fresh.table, strangers).forEach((place, k) => (places[own[k]] = place));
  const inserted = filterRows(own, (row) => places[row] === NOWHERE);
  const strangerCount = strangers.length - (own.length - inserted.length);

  const placed = {
    ...rereading,
    project,
    renames,
    fresh,
    earlier,
    recordPlaces,
    places,
    guesses,
    strangerCount,
    inserted,
  };
  const entries = entriesOf(placed);
  const pairsByName = new Map(pairs.map((pair) => [pair.old.name, pair]));
  const questions = [
    ...entries.flatMap((each) => cellQuestions(placed, each, pairsByName.get(each.column.name))),
    ...rowQuestions(placed, pairs),
  ];
  return { ...placed, entries, questions };
}
