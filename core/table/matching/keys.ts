import { type Column, lengthOf } from '../table';
import { isTelling } from './corrected';
import { forLonePairs } from './groups';
import { linkUnchanged } from './unchanged';
import {
  agreementOf,
  areCoarse,
  emptyLineup,
  type Field,
  likenessOf,
  type Lineup,
  link,
  linkCount,
  UNKNOWN,
} from './versions';

const MOST_TRIALS = 3;
/** Corrections can make so many records read as others did. */
const MOST_COINCIDENCES = 2;
const NAMES_AN_ID =
  /(^|[^a-z])(id|key|code|no|nr|serial|subject|patient|participant|respondent|case)([^a-z]|$)/;
const NAMES_A_YEAR = /^(year|yr|jahr|année|año|anno|ano|jaar)$/i;

const isTime = ({ fresh }: Field): boolean => fresh.kind === 'date' || NAMES_A_YEAR.test(fresh.name);
const isNamedId = ({ fresh }: Field): boolean =>
  NAMES_AN_ID.test(fresh.name.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase());

/** Nearly every row has a value, and no two in a version have the same. */
function isUnique({ oldSizes, freshSizes, missing, fresh }: Field): boolean {
  const isFilled = missing === undefined || freshSizes[missing] <= 0.1 * lengthOf(fresh);
  return isFilled && oldSizes.every((size, code) => code === missing || (size < 2 && freshSizes[code] < 2));
}

/** The number in each cell, such as the 12 of S012. */
function numbersIn(column: Column): Float64Array {
  if (column.kind !== 'categorical') return column.values;
  return new Float64Array(column.codes).map((code) =>
    Number(/\d+(?=\D*$)/.exec(column.levels[code] ?? '')?.[0]),
  );
}

/** Whether a unique column might only number the rows: it counts them now, or runs through the same numbers in the same places. */
function mayCountRows(field: Field): boolean {
  const { codes, old, fresh } = field;
  if (isTime(field)) return false;
  const numbers = numbersIn(fresh);
  const direction = Math.sign(numbers[1] - numbers[0]);
  const runsOn = (value: number, row: number): boolean =>
    row === 0 || direction * (value - numbers[row - 1]) > 0;
  if (!numbers.every(Number.isInteger) || !numbers.every(runsOn)) return false;
  if (numbers.every((value, row) => value === numbers[0] + row)) return true;
  const oldCount = lengthOf(old);
  const shared = Math.min(oldCount, lengthOf(fresh));
  const isLevel = (from: number, to: number): boolean =>
    codes.subarray(from, from + shared).every((code, k) => code === UNKNOWN || code === codes[to + k]);
  return isLevel(0, oldCount) || isLevel(oldCount - shared, codes.length - shared);
}

/** Whole numbers that rise down the first column are ids by custom. Any other that is unique is a measurement. */
function isLabel(field: Field, first: Field): boolean {
  if (field.old.kind === 'categorical' || isTime(field) || isNamedId(field)) return true;
  return (
    field === first &&
    field.old.values.every((value, row, all) => Number.isInteger(value) && !(value <= all[row - 1]))
  );
}

const blankLineup = ({ old, fresh }: Field): Lineup => emptyLineup(lengthOf(old), lengthOf(fresh));

function lineupBy(key: Field): Lineup {
  const lineup = blankLineup(key);
  forLonePairs(
    key,
    lineup.oldCount,
    (old, fresh) => key.codes[old] !== key.missing && link(lineup, old, fresh),
  );
  return lineup;
}

/** A column that could tell records apart, held against what the other columns say. */
interface Trial {
  key: Field;
  witnesses: Field[];
  byKey: Lineup;
  byWitnesses: Lineup;
  /** The old rows that the two pair off differently. */
  disputed: number[];
}

function trialOf(key: Field, witnesses: Field[]): Trial {
  const byKey = lineupBy(key);
  const byWitnesses = blankLineup(key);
  linkUnchanged(witnesses, byWitnesses);
  const disputed: number[] = [];
  byWitnesses.partners.subarray(0, byKey.oldCount).forEach((fresh, old) => {
    if (
      fresh >= 0 &&
      byKey.partners[old] !== fresh &&
      Math.max(byKey.partners[old], byKey.partners[fresh]) >= 0
    )
      disputed.push(old);
  });
  return { key, witnesses, byKey, byWitnesses, disputed };
}

/** Whether a disputed record's other cells could hardly have turned up under another key by chance. */
const hasPlainlyMoved = ({ witnesses, byWitnesses }: Trial, old: number): boolean =>
  isTelling(likenessOf(witnesses, old, byWitnesses.partners[old]), byWitnesses.oldCount);

/** A counter stands only if no record has changed its number, and the other columns bear it out. */
function wasRenumbered(trial: Trial): boolean {
  const { witnesses, byKey, byWitnesses, disputed } = trial;
  if (disputed.length > MOST_COINCIDENCES || disputed.some((old) => hasPlainlyMoved(trial, old))) return true;
  if (!witnesses.length) return false;
  // Columns of few values may hide a shift, unless not one cell has changed.
  if (areCoarse(witnesses, byKey.oldCount)) return witnesses.some((field) => agreementOf(field, byKey) < 1);
  if (2 * linkCount(byWitnesses) >= byKey.oldCount) return false;
  return witnesses.every((field) => agreementOf(field, byKey) < 0.9);
}

/** The key's links, but for records whose other cells plainly went elsewhere, or that only a counter vouches for. */
function linksOf(trial: Trial, isCounter: boolean): Lineup {
  const { key, witnesses, byKey, byWitnesses, disputed } = trial;
  const doubted = new Set(
    disputed
      .filter((old) => isCounter || hasPlainlyMoved(trial, old))
      .flatMap((old) => [old, byWitnesses.partners[old]]),
  );
  const lineup = blankLineup(key);
  const mostDiffering = Math.max(1, witnesses.length / 2);
  byKey.partners.subarray(0, byKey.oldCount).forEach((fresh, old) => {
    if (fresh < 0 || doubted.has(old) || doubted.has(fresh)) return;
    if (!isCounter || likenessOf(witnesses, old, fresh).differing <= mostDiffering) link(lineup, old, fresh);
  });
  return lineup;
}

export interface Keyed {
  /** The columns that say something of a record: all but renumbered counters. */
  fields: Field[];
  /** By a column that is unique in both versions, if one can be trusted. */
  lineup?: Lineup;
}

export function matchByKey(all: readonly Field[]): Keyed {
  const unique = all.filter(isUnique);
  const counters = unique.filter(mayCountRows);
  const fields = all.filter((field) => !counters.includes(field));
  const labels = unique
    .filter((field) => isLabel(field, all[0]) && !counters.includes(field))
    .map((field) => ({ field, shared: linkCount(lineupBy(field)) }))
    .filter(({ field, shared }) => 2 * shared >= Math.min(lengthOf(field.old), lengthOf(field.fresh)))
    .sort((a, b) => Number(isNamedId(b.field)) - Number(isNamedId(a.field)) || b.shared - a.shared);
  for (const { field } of labels.slice(0, MOST_TRIALS)) {
    const others = fields.filter((other) => other !== field);
    const trial = trialOf(field, others);
    const isOverruled = trial.disputed.length > Math.max(MOST_COINCIDENCES, linkCount(trial.byKey) / 2);
    if (!isOverruled) return { fields, lineup: linksOf(trial, false) };
  }
  for (const counter of counters.slice(0, MOST_TRIALS)) {
    const trial = trialOf(counter, fields);
    if (!wasRenumbered(trial)) return { fields, lineup: linksOf(trial, true) };
  }
  return { fields };
}
