import { parseArgs } from 'node:util';
import { InputError } from '../../core/notice/notice';
import { suggestion } from '../../core/notice/phrases';

interface Option {
  /** What follows the option. A switch has none. */
  value?: string;
  repeats?: true;
  help: string;
}

const OPTIONS = {
  model: { value: 'FORMULA', repeats: true, help: 'A model, such as "log(y) ~ x + g". Repeat it for more.' },
  tables: { value: 'A,B', help: 'Compute only these tables.' },
  json: { help: 'Print JSON in place of text.' },
  out: { value: 'FILE', repeats: true, help: 'Write .pdf, .docx, .xlsx, .csv, .R or .fitbench.' },
  reference: { value: 'COL=LEVEL', repeats: true, help: 'The reference level of a factor.' },
  coding: { value: 'treatment|effect', help: 'How factors are coded.' },
  weights: { value: 'COL', help: 'Weights, as precisions.' },
  se: { value: 'KIND', help: 'Standard errors: hc0 to hc3, cluster:COL[,COL] or newey-west[:LAG].' },
  time: { value: 'COL[,GROUP]', help: 'The time, for lags, forward folds and Newey-West errors.' },
  confidence: { value: 'LEVEL', help: 'Of intervals, such as 0.9. The default is 0.95.' },
  'back-transform': {
    value: 'forecast|normal|smearing|naive',
    help: 'How fitted values return to y’s scale.',
  },
  means: { value: 'COL', help: 'The factor for the means and pairs tables.' },
  within: { value: 'COL', help: 'A second factor: cell means, and comparisons at each of its levels.' },
  control: { value: 'LEVEL', help: 'The level of --means that the dunnett table compares the others with.' },
  contrast: {
    value: 'LEVELS',
    repeats: true,
    help: 'A contrast of the levels of --means, such as "a - (b + c)/2".',
  },
  test: { value: 'EQUATIONS', repeats: true, help: 'Test coefficients, as in "a + b = 1; c = 0".' },
  slope: { value: 'COL', help: 'The number for the slopes and turning_points tables.' },
  at: { value: 'COL[=A,B]', help: 'Where to find that slope: at a factor’s levels, or a number’s values.' },
  goal: {
    value: 'Y=AIM',
    repeats: true,
    help: 'For the optimum table: max or min, with :LOW,HIGH if wanted, or target:LOW,TARGET,HIGH.',
  },
  importance: { value: 'Y=WEIGHT', repeats: true, help: 'The weight of a goal. The default is 1.' },
  lock: { value: 'COL=VALUE', repeats: true, help: 'Hold a predictor, for --goal and --inverse.' },
  vary: { value: 'COL[=LOW,HIGH]', repeats: true, help: 'Let --goal set a predictor, within any bounds.' },
  whole: { value: 'COL[=LOW,HIGH]', repeats: true, help: 'As --vary, in whole numbers.' },
  inverse: { value: 'COL', help: 'The number that the inverse table solves for.' },
  wanted: { value: 'Y', help: 'The response or probability that --inverse is to give.' },
  'per-level': { value: 'COL', help: 'Add each model again for every level of a column.' },
  'new-data': { value: 'FILE', help: 'Rows to predict and to validate on.' },
  folds: { value: 'K', help: 'The number of folds. The default is 10.' },
  'fold-column': { value: 'COL', help: 'A column that gives each row’s fold.' },
  repeats: { value: 'N', help: 'How many times the folds are drawn. The default is 1.' },
  strata: { value: 'COL', help: 'Balance the folds and the hold-out over this column.' },
  groups: { value: 'COL', help: 'Keep rows with the same value in one fold.' },
  'hold-out': { value: 'RULE', help: 'Seal 0.2, last:0.2 or COL=VALUE. The holdout table opens it.' },
  seed: { value: 'N', help: 'The seed for random folds and hold-outs.' },
  direction: { value: 'both|forward|backward', help: 'Of the stepwise search.' },
  criterion: { value: 'aic|bic|p|cp', help: 'What stepwise (not cp) and best subsets (not p) choose by.' },
  'p-enter': { value: 'P', help: 'A term enters below this p-value. The default is 0.05.' },
  'p-remove': { value: 'P', help: 'A term leaves above this p-value. The default is 0.1.' },
  candidates: { value: 'model|columns|two-way', help: 'The terms that a search chooses among.' },
  force: { value: 'TERM', repeats: true, help: 'A candidate that every searched model must have.' },
  ignore: { value: 'COL', repeats: true, help: 'A column that --candidates does not bring in.' },
  'most-terms': { value: 'N', help: 'The largest of the best subsets.' },
  search: { value: 'A,B', help: 'What nested cross-validation reruns: stepwise, subsets, forms, boxcox.' },
  sheet: { value: 'NAME', help: 'The sheet of a workbook, or the table of an R or SAS file.' },
  range: { value: 'A5:F15', help: 'The cells to read.' },
  delimiter: { value: 'NAME', help: 'comma, semicolon, tab, bar, whitespace, aligned or none.' },
  encoding: { value: 'NAME', help: 'Of the file’s text, such as windows-1251.' },
  decimal: { value: 'point|comma', help: 'The decimal mark in the data.' },
  'date-order': { value: 'ORDER', help: 'day-first or month-first.' },
  skip: { value: 'N', help: 'Rows above the table.' },
  header: { value: 'yes|no', help: 'Whether the first row holds the names.' },
  'header-rows': { value: 'N', help: 'How many rows the names take.' },
  'row-names': { value: 'yes|no', help: 'With no, R’s row names and pandas’ index are plain columns.' },
  'fill-merged': { value: 'yes|no', help: 'With no, a number merged down rows goes to the first alone.' },
  'keep-long-rows': { help: 'Read rows with too many fields as they stand.' },
  'keep-uncalculated': { help: 'Read the zeros stored for formulas that were never calculated.' },
  'trust-quotes': { help: 'Let quotes join lines that look like rows.' },
  'keep-notes': { help: 'Keep rows that look like units, totals or notes.' },
  missing: { value: 'MARK', repeats: true, help: 'A value that means missing, such as -99.' },
  kind: { value: 'COL=KIND', repeats: true, help: 'Read a column as numeric, categorical or date.' },
  help: { help: 'Show this.' },
  version: { help: 'Show the version.' },
} as const satisfies Record<string, Option>;

type Known = typeof OPTIONS;

export type Options = {
  [Name in keyof Known]?: Known[Name] extends { repeats: true }
    ? string[]
    : Known[Name] extends { value: string }
      ? string
      : boolean;
};

const known: [string, Option][] = Object.entries(OPTIONS);

export const USAGE = [
  'Usage: fitbench run DATA-OR-PROJECT [--model FORMULA]... [options]\n',
  ...known.map(([name, { value, help }]) => `  --${`${name} ${value ?? ''}`.padEnd(24)} ${help}`),
].join('\n');

export function readArguments(args: string[]): { words: string[]; options: Options } {
  const options = Object.fromEntries(
    known.map(([name, { value, repeats }]) => [
      name,
      { type: value ? 'string' : 'boolean', multiple: repeats ?? false } as const,
    ]),
  );
  const { values, positionals, tokens } = parseArgs({
    args,
    options,
    allowPositionals: true,
    strict: false,
    tokens: true,
  });
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    if (!Object.hasOwn(options, token.name)) {
      const hint = suggestion(
        token.rawName,
        Object.keys(options).map((name) => `--${name}`),
      );
      throw new InputError(`There is no option ${token.rawName}.${hint} --help lists them.`);
    }
    const wantsValue = options[token.name].type === 'string';
    if (wantsValue && (token.value === undefined || (!token.inlineValue && token.value.startsWith('--'))))
      throw new InputError(`${token.rawName} needs a value.`);
    if (!wantsValue && token.value !== undefined) throw new InputError(`${token.rawName} takes no value.`);
  }
  return { words: positionals, options: values };
}

export function oneOf<Choice extends string>(
  name: string,
  value: string | undefined,
  choices: readonly Choice[],
): Choice | undefined {
  const choice = choices.find((other) => other === value?.toLowerCase());
  if (value !== undefined && !choice)
    throw new InputError(`--${name} must be one of ${choices.join(', ')}, not ${value}.`);
  return choice;
}

export function wholeNumber(name: string, value: string | undefined, least: number): number | undefined {
  if (value === undefined) return undefined;
  if (/^\d{1,15}$/.test(value) && Number(value) >= least) return Number(value);
  throw new InputError(`--${name} must be a whole number of at least ${least}, not ${value}.`);
}

export const askedTables = ({ tables }: Options): string[] | undefined =>
  tables ? [...new Set(tables.split(',').map((id) => id.trim()))] : undefined;
