import { type Encoding, learnEncoding } from '../design/encoding';
import { factorSource } from '../design/factor';
import { bindScalings } from '../design/learn';
import { constantResponse, twoLevels } from '../design/outcome';
import type { Plan } from '../design/plan';
import { labelledScale, unchangedScale } from '../design/response';
import { call } from '../formula/expression';
import { variableLabel } from '../formula/label';
import { InputError } from '../notice/notice';
import { firstRowsText } from '../notice/phrases';
import { remember } from '../runtime/remember';
import { evaluate } from '../table/evaluate';
import { filterRows, type RowSet } from '../table/rows';
import { extentOf } from '../table/table';

/** What a family asks of its response. */
export interface ResponseFamily {
  response: 'binomial' | 'count' | 'positive';
  /** 1 if this y is fitted ever better as η rises, −1 if as it falls, and 0 if its best η is finite. */
  side(y: number): number;
}

export const BINOMIAL: ResponseFamily = {
  response: 'binomial',
  side: (y) => Number(y === 1) - Number(y === 0),
};

/** For a kind that fits any number: categories will do only if there are two. */
export function checkNumberOrYesNo(plan: Plan, rows: RowSet): void {
  const source = factorSource(plan.formula.response, plan.table);
  if (source) twoLevels(plan, source, { table: plan.table, rows });
}

const numbersOf = ({ formula, table }: Plan, rows: RowSet): Float64Array =>
  evaluate(bindScalings(formula.response, { table, rows }), table, rows);

/** The two values, if there are just two and they are not shares. */
function twoCodes(y: Float64Array): { min: number; max: number } | undefined {
  const { min, max } = extentOf(y);
  if (!(min < max) || (min >= 0 && max <= 1 && max - min < 1)) return undefined;
  for (let i = 0; i < y.length; i++) if (y[i] > min && y[i] < max) return undefined;
  return { min, max };
}

/** For a response that a binomial model suits: whether it is a yes or a no, and not a share. */
export const isYesNo = (plan: Plan, rows: RowSet): boolean =>
  factorSource(plan.formula.response, plan.table) !== undefined ||
  twoCodes(numbersOf(plan, rows)) !== undefined;

/** The values that a family cannot take: what they are, and what is needed in their place. */
interface Fault {
  has(y: number): boolean;
  what: string;
  advice: string;
}

const NEEDS_COUNTS = 'A model of counts needs whole numbers from 0 up.';
const NEEDS_POSITIVE = 'A gamma model needs a response above 0.';

const isNegative = (y: number): boolean => y < 0;

const FAULTS: Record<ResponseFamily['response'], Fault[]> = {
  binomial: [
    {
      has: (y) => y < 0 || y > 1,
      what: 'outside 0 to 1',
      advice:
        'This kind of model needs a response with two values, or a share from 0 to 1 with its trials as weights.',
    },
  ],
  count: [
    { has: isNegative, what: 'negative', advice: NEEDS_COUNTS },
    {
      has: (y) => !Number.isInteger(y),
      what: 'not a whole number',
      advice: `${NEEDS_COUNTS} For a rate, model the count and give its exposure.`,
    },
  ],
  positive: [
    { has: isNegative, what: 'negative', advice: NEEDS_POSITIVE },
    { has: (y) => y === 0, what: '0', advice: NEEDS_POSITIVE },
  ],
};

const SHARE_WITHOUT_TRIALS: Fault = {
  has: (y) => y > 0 && y < 1,
  what: 'between 0 and 1',
  advice: 'A share needs its number of trials: choose that column as the weights.',
};

/** Under an offset, equal counts are unequal rates. */
export function checkVaries(plan: Plan, family: ResponseFamily, y: Float64Array): void {
  const { min, max } = extentOf(y);
  if (min === max && (!plan.offset || family.side(min))) throw constantResponse(plan);
}

/** Every kind checks a new response, and several look for the same fault in it. */
const rowsWith = (has: Fault['has'], y: Float64Array, rows: RowSet): RowSet =>
  remember(rowsWith, [has, y, rows], () => filterRows(rows, (_, i) => has(y[i])));

export function checkResponse(family: ResponseFamily, plan: Plan, rows: RowSet): void {
  const { response } = plan.formula;
  const subject = `The response ${variableLabel(response)}`;
  const isBinomial = family.response === 'binomial';
  const source = factorSource(response, plan.table);
  if (source && !isBinomial)
    throw new InputError(`${subject} holds categories, but this kind of model needs numbers.`, response.span);
  if (source) return void twoLevels(plan, source, { table: plan.table, rows });
  const y = numbersOf(plan, rows);
  checkVaries(plan, family, y);
  if (isBinomial && twoCodes(y)) return;
  const lacksTrials = isBinomial && plan.spec.weights === undefined;
  for (const { has, what, advice } of [
    ...FAULTS[family.response],
    ...(lacksTrials ? [SHARE_WITHOUT_TRIALS] : []),
  ]) {
    const faulty = rowsWith(has, y, rows);
    if (faulty.length)
      throw new InputError(`${subject} is ${what} in ${firstRowsText(faulty, 5)}. ${advice}`, response.span);
  }
}

/** Two numbers such as 1 and 2 are levels to a binomial model. Any other response is modelled as it stands. */
export function encodingFor(family: ResponseFamily, plan: Plan, rows: RowSet): Encoding {
  const encoding = learnEncoding(plan, rows);
  if (family.response === 'binomial') {
    if (encoding.outcome) return encoding;
    const formula = { ...plan.formula, response: call('factor', encoding.response) };
    if (isYesNo(plan, rows)) return learnEncoding({ ...plan, formula }, rows);
  }
  return {
    ...encoding,
    scale: labelledScale(unchangedScale(encoding.response), plan.labels),
    outcome: undefined,
  };
}
