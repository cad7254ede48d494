import { listText } from '../../notice/phrases';
import { brokenModelNotices } from '../../project/data/broken-models';
import { earlierColumn, namesakes, NOWHERE } from '../../project/data/reloading/earlier-file';
import { type Losses, lossesOf } from '../../project/data/reloading/losses';
import type { Question, ReloadPlan } from '../../project/data/reloading/plan';
import { typedSpelling } from '../../project/data/typed-spelling';
import { editorText } from '../../project/data/typed-values';
import type { Project } from '../../project/project';
import { sealedColumns } from '../../project/validation/held-out-rows';
import { cellText } from '../../table/cell-text';
import { rowSet } from '../../table/rows';
import { type Column, columnNamed, findColumn } from '../../table/table';

const MOST_LISTED = 200;
const RECORD_CELLS = 6;

export interface ReviewedRecord {
  /** From 1, in the present table. A deleted row has none. */
  row?: number;
  /** Its first cells, to know it by. */
  cells: { column: string; text: string }[];
}

export interface ReviewedQuestion extends ReviewedRecord {
  subject: string;
  own: string;
  file: string;
  /** What the file had before, if that is known. */
  was?: string;
}

/** A record as the file had it, beside the row that it may now be. Both have the same columns. */
export interface ReviewedGuess extends ReviewedRecord {
  freshRow: number;
  freshCells: ReviewedRecord['cells'];
}

/** What the user sees before a reload drops or overrules anything. The lists may be cut short of their counts. */
export interface ReloadReview {
  /** These are settled first, since all the rest depends on them. */
  guesses: ReviewedGuess[];
  guessCount: number;
  warnings: string[];
  questions: ReviewedQuestion[];
  questionCount: number;
  losses: (ReviewedRecord & { work: string })[];
  lossCount: number;
  isOtherSheet: boolean;
}

/** Every cell of a review is written here, so that no sealed one shows. */
interface Wording {
  text(column: Column, row: number, id: number): string;
  cells(columns: readonly Column[], row: number, id: number): ReviewedRecord['cells'];
}

function wordingOf(project: Project): Wording {
  const sealed = new Set(sealedColumns(project));
  const held = new Set(sealed.size ? project.validation.holdOut?.ids : []);
  // A column that is new in the file may be a sealed one under another name.
  const isSealed = (name: string, id: number): boolean =>
    held.has(id) && (sealed.has(name) || !findColumn(project.table, name));
  const spelling = typedSpelling(project);
  const text: Wording['text'] = (column, row, id) =>
    isSealed(column.name, id) ? 'sealed' : editorText(column, row, spelling) || 'empty';
  return {
    text,
    cells: (columns, row, id) =>
      columns.slice(0, RECORD_CELLS).map((column) => ({ column: column.name, text: text(column, row, id) })),
  };
}

const recordAt = ({ table }: Project, wording: Wording, row: number): ReviewedRecord => ({
  row: row + 1,
  cells: wording.cells(table.columns, row, table.rowIds[row]),
});

function reviewed(plan: ReloadPlan, wording: Wording, question: Question): ReviewedQuestion {
  const { project, fresh } = plan;
  if (question.about === 'deleted row') {
    const id = plan.earlier.ids[plan.recordPlaces.indexOf(question.fresh)];
    const cells = wording.cells(fresh.table.columns, question.fresh, id);
    return { cells, subject: 'The row in this place was deleted', own: 'Leave it out', file: 'Bring it in' };
  }
  const record = recordAt(project, wording, question.row);
  if (question.about === 'inserted row')
    return { ...record, subject: 'Added here; the file has new rows too', own: 'Keep it', file: 'Drop it' };
  const { column, row, earlier } = question;
  const id = project.table.rowIds[row];
  return {
    ...record,
    subject: column,
    own: wording.text(columnNamed(project.table, column), row, id),
    file: wording.text(columnNamed(fresh.table, column), question.fresh, id),
    was: earlier && wording.text(earlier, id, id),
  };
}

function reviewedGuesses(
  { project, earlier, fresh, guesses }: ReloadPlan,
  wording: Wording,
): ReviewedGuess[] {
  const pairs = guesses.length ? namesakes(project, earlier, fresh) : [];
  return guesses.slice(0, MOST_LISTED).map(({ record, fresh: place }) => {
    const known = pairs.filter(({ unknown }) => !unknown.includes(record));
    const changed = known.filter((pair) => cellText(pair.old, record) !== cellText(pair.fresh, place));
    const chosen = [...new Set([...changed, ...known])].slice(0, RECORD_CELLS);
    const shown = known.filter((pair) => chosen.includes(pair));
    const id = earlier.ids[record];
    return {
      row: earlier.rows[record] === NOWHERE ? undefined : earlier.rows[record] + 1,
      cells: wording.cells(
        shown.map((pair) => pair.old),
        record,
        id,
      ),
      freshRow: place + 1,
      freshCells: wording.cells(
        shown.map((pair) => pair.fresh),
        place,
        id,
      ),
    };
  });
}

function lostWork(
  plan: ReloadPlan,
  wording: Wording,
  losses: Losses,
): Pick<ReloadReview, 'losses' | 'lossCount'> {
  const { project, earlier } = plan;
  const { table } = project;
  const { excluded, heldOut, entered, deleted } = losses;
  const rows = rowSet([excluded, heldOut, ...entered.map((each) => each.rows)].flatMap((some) => [...some]));
  const present = Array.from(rows.subarray(0, MOST_LISTED), (row) => {
    const values = entered
      .filter((each) => each.rows.includes(row))
      .map(({ column }) => `${column} = ${wording.text(columnNamed(table, column), row, table.rowIds[row])}`);
    const marks = [
      excluded.includes(row) && 'its exclusion',
      heldOut.includes(row) && 'its place in the hold-out',
    ];
    return {
      ...recordAt(project, wording, row),
      work: listText([...marks.filter((mark) => mark !== false), ...values], 4),
    };
  });
  const listed = deleted.subarray(0, MOST_LISTED - present.length);
  const columns = earlier.names
    .slice(0, listed.length && RECORD_CELLS)
    .map((name) => earlierColumn(project, earlier, name));
  const gone = Array.from(listed, (record) => {
    const known = columns.filter(({ unknown }) => !unknown.includes(record)).map(({ old }) => old);
    return {
      cells: wording.cells(known, record, earlier.ids[record]),
      work: 'its deletion, so it may be back',
    };
  });
  return { losses: [...present, ...gone], lossCount: rows.length + deleted.length };
}

function warningsOf(
  { project, earlier, imported, lackedSheet }: ReloadPlan,
  after: Project,
  { endsHoldOut }: Losses,
): string[] {
  const { table, data, validation } = project;
  const gone = table.columns.filter(({ name, formula }) => {
    const now = findColumn(after.table, name);
    return !now || (formula !== undefined && now.formula === undefined);
  });
  const worked = gone
    .map(({ name }) => name)
    .filter((name) => !earlier.names.includes(name) || data.edited.some(({ column }) => column === name));
  const unfiltered = data.filters
    .filter(({ column }) => !after.data.filters.some((kept) => kept.column === column))
    .map(({ column }) => column);
  const absent = gone.map(({ name }) => name).filter((name) => !findColumn(after.table, name));
  const isUsed = brokenModelNotices(project, new Set(absent)).length > 0;
  return [
    lackedSheet !== undefined &&
      `The workbook has no table in a sheet named ${lackedSheet}, so ${imported.found.sheet} will be read.`,
    !data.file && data.hasCellEdits && 'The file takes the place of the table that was entered here.',
    worked.length > 0 && `What was entered or computed here in ${listText(worked)} will be lost.`,
    isUsed && `The table will lack ${listText(absent)}, so some models cannot be fitted.`,
    unfiltered.length > 0 && `The filter on ${listText(unfiltered)} will be removed.`,
    endsHoldOut &&
      `The hold-out will be removed, since its rows or responses cannot all be found.${validation.holdOut?.opened ? '' : ' Its sealed values will come into view.'}`,
  ].filter((warning) => warning !== false);
}

/** Nothing, if the reload loses nothing and settles no disagreement. `after` is its result with the user's work kept. */
export function reloadReview(plan: ReloadPlan, after: Project): ReloadReview | undefined {
  const losses = lossesOf(plan);
  const wording = wordingOf(plan.project);
  const review = {
    guesses: reviewedGuesses(plan, wording),
    guessCount: plan.guesses.length,
    warnings: warningsOf(plan, after, losses),
    questions: plan.questions.slice(0, MOST_LISTED).map((question) => reviewed(plan, wording, question)),
    questionCount: plan.questions.length,
    ...lostWork(plan, wording, losses),
    isOtherSheet: plan.isOtherSheet ?? false,
  };
  return review.guessCount + review.warnings.length + review.questionCount + review.lossCount > 0
    ? review
    : undefined;
}
