import {
  type Block,
  type Cell,
  noticeBlocks,
  sentence,
  type TableBlock,
  type TableColumn,
} from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import { percentText, pText } from '../../../blocks/format';
import { inputsIn } from '../../../design/inputs';
import type { RobustErrors } from '../../../design/spec';
import { strengthOf } from '../../../infer/evidence';
import { ANOVA_TYPES, type AnovaType } from '../../../infer/settings';
import type { Notice } from '../../../notice/notice';
import { listText } from '../../../notice/phrases';
import { choosing } from '../../../results/controls';
import { withCaveats } from '../../../results/fit-notices';
import type { Context, Result } from '../../../results/result';
import { DF_COLUMN, pOf, robustCells, robustNote, testColumns } from '../../../results/test-columns';
import { anova, type TermTest } from '../anova';
import type { LeastSquaresFit } from '../fit';
import { lackOfFit } from '../lack-of-fit';
import { explainedSquares, overallF, residualDf, residualVariance } from '../statistics';

const TYPES: Record<AnovaType, { name: string; note: string }> = {
  1: { name: 'I', note: 'Each term is tested after those above it, so their order matters.' },
  2: {
    name: 'II',
    note: 'Each term is tested after all the others, except the interactions that contain it.',
  },
  3: {
    name: 'III',
    note: 'Each term is tested after all the others, with factors coded to sum to zero. A term within an interaction is tested on average over the other factor’s levels, or where the other number is 0.',
  },
};

const ignoresRobust = ({ standardErrors }: Context): string =>
  standardErrors ? ' These tests assume equal variances: they do not use the robust errors.' : '';

const squaresColumns = (source: string): TableColumn[] => [
  textColumn('label', source),
  DF_COLUMN,
  figureColumn('sum_sq', 'Sum of squares', 'The variation in the response that belongs to this line.'),
  figureColumn('mean_sq', 'Mean square', 'The sum of squares per degree of freedom.'),
];

function anovaTable(fit: LeastSquaresFit, context: Context, type: AnovaType): TableBlock {
  const errors = type === 1 ? undefined : context.standardErrors;
  const total = explainedSquares(fit) + fit.solution.sse;
  const common = { model: context.modelId, type };
  const rows = anova(fit, type, errors).map(({ term, df, squares, f, p, robust }) => {
    const isRounding = squares < 1e-26 * total;
    const sum = isRounding ? 0 : squares;
    const figures = { df, sum_sq: sum, mean_sq: sum / df, f, p, ...robustCells(robust) };
    return { ...common, term: term.name, label: term.label, ...figures };
  });
  const residual = { df: residualDf(fit), sum_sq: fit.solution.sse, mean_sq: residualVariance(fit) };
  const totals = { df: fit.rows.length - Number(fit.encoding.intercept), sum_sq: total };
  const gap = rows.reduce((rest, { sum_sq }) => rest - sum_sq, total - residual.sum_sq);
  const overlap =
    Math.abs(gap) > 1e-6 * total ? ' The terms overlap, so their sums do not add up to the total.' : '';
  return {
    type: 'table',
    id: 'anova',
    title: `Analysis of variance, type ${TYPES[type].name}`,
    columns: [...squaresColumns('Term'), ...testColumns(errors)],
    rows: [
      ...rows,
      { ...common, term: 'Residuals', label: 'Residuals', ...residual },
      { ...common, term: 'Total', label: fit.encoding.intercept ? 'Total' : 'Total (about zero)', ...totals },
    ],
    note: TYPES[type].note + overlap + (errors ? ` ${robustNote(errors)}` : ignoresRobust(context)),
  };
}

function lostDfNotices(fit: LeastSquaresFit, type: AnovaType, errors?: RobustErrors): Notice[] {
  const short = anova(fit, type, errors).filter(({ term, df }) => df < term.columns.length);
  if (!short.length || !residualDf(fit)) return [];
  const names = listText(
    short.map(({ term }) => term.label),
    5,
  );
  const advice =
    type === 3 && fit.encoding.terms.some(({ variables }) => variables.length > 1)
      ? ' Type II is easier to read here.'
      : '';
  const message = `Some columns are aliased, so the type ${TYPES[type].name} tests of ${names} cover only what the other terms cannot stand in for, on fewer degrees of freedom.${advice}`;
  return [{ code: 'anova-lost-df', tone: 'info', message }];
}

/** For the command line. */
export const everyAnova = (fit: LeastSquaresFit, context: Context): Block[] =>
  ANOVA_TYPES.flatMap((type) => [
    anovaTable(fit, context, type),
    ...noticeBlocks(type === 3 ? lostDfNotices(fit, type, context.standardErrors) : []),
  ]);

/** What could be misread in the list of clear terms. */
function caution(
  { plan }: LeastSquaresFit,
  clear: readonly TermTest[],
  unclear: readonly TermTest[],
): string {
  const reads = ({ term }: TermTest): string[] => inputsIn(plan, ...term.term);
  const contains = (outer: string[], inner: string[]): boolean =>
    outer.length > inner.length && inner.every((name) => outer.includes(name));
  const products = clear.map(reads).filter((names) => names.length > 1);
  if (clear.map(reads).some((inner) => products.some((outer) => contains(outer, inner))))
    return ' Read interactions first: where variables interact, the effect of each depends on the other.';
  const keys = unclear.map((test) => JSON.stringify(reads(test)));
  if (new Set(keys).size < keys.length)
    return ' Powers of one variable stand in for each other here; type I tests them in turn.';
  return '';
}

function verdict(
  fit: LeastSquaresFit,
  type: AnovaType,
  tests: readonly TermTest[],
  confidence: number,
): Block[] {
  const tested = tests.filter((test) => !Number.isNaN(pOf(test)));
  if (!tested.length) return [];
  const [clear, narrow, unclear] = (['clear', 'narrow', 'none'] as const).map((strength) =>
    tested.filter((test) => strengthOf(pOf(test), confidence) === strength),
  );
  const names = (some: TermTest[], most: number): string =>
    listText(
      some.map(({ term }) => term.label),
      most,
    );
  const opening = `At the ${percentText(1 - confidence)} level${tested[0].robust ? ', by the robust tests' : ''}, `;
  const untested = tests.filter(({ df }) => !df);
  const aliased = untested.length ? ` ${names(untested, 3)} cannot be tested apart from the others.` : '';
  const remark = aliased + caution(fit, [...clear, ...narrow], type === 1 ? [] : unclear);
  if (!clear.length && !narrow.length) {
    const { p } = overallF(fit);
    const isShared = tested.length > 1 && !tested[0].robust && p < 1 - confidence;
    const ending = isShared ? ` on its own, though together they do (${pText(p)})` : '';
    return [sentence(opening, { strong: 'no term' }, ` clearly adds to the fit${ending}.${remark}`)];
  }
  const rest = unclear.length ? `; ${names(unclear, 5)} ${unclear.length > 1 ? 'do' : 'does'} not` : '';
  const verb = (some: TermTest[]): string => (some.length > 1 ? 'add' : 'adds');
  const narrowly = listText(
    narrow.map((test) => `${test.term.label} (${pText(pOf(test))})`),
    4,
  );
  if (!clear.length)
    return [
      sentence(
        opening,
        { strong: narrowly },
        ` ${verb(narrow)} to the fit, though not clearly${rest}.${remark}`,
      ),
    ];
  const weaker = narrow.length ? `; ${narrowly} ${verb(narrow)} less clearly` : '';
  return [
    sentence(
      opening,
      { strong: names(clear, 6) },
      ` clearly ${verb(clear)} to the fit${weaker}${rest}.${remark}`,
    ),
  ];
}

export function anovaBlocks(fit: LeastSquaresFit, context: Context): Block[] {
  const type = context.choices.anovaType;
  const errors = type === 1 ? undefined : context.standardErrors;
  return [
    ...(context.foundBy ? [] : verdict(fit, type, anova(fit, type, errors), context.confidence)),
    anovaTable(fit, context, type),
    ...noticeBlocks(lostDfNotices(fit, type, errors)),
  ];
}

/** The test, or a notice that says why there is none. */
export function lackOfFitBlocks(fit: LeastSquaresFit, context: Context): Block[] {
  const test = lackOfFit(fit);
  if (!test || Number.isNaN(test.f)) {
    const why = !test
      ? 'no two rows have the same values of the predictors'
      : test.lack.df
        ? 'the replicates agree exactly, so there is no pure error to test against'
        : 'the model already gives each setting of the predictors its own mean';
    return noticeBlocks([
      { code: 'no-lack-of-fit', tone: 'info', message: `There is no lack-of-fit test: ${why}.` },
    ]);
  }
  const { lack, pure, f, p } = test;
  const row = (term: string, { df, squares }: typeof lack): Record<string, Cell> => ({
    model: context.modelId,
    term,
    label: term,
    df,
    sum_sq: squares,
    mean_sq: squares / df,
  });
  return [
    p < 1 - context.confidence
      ? sentence(
          'The model shows ',
          { strong: 'lack of fit' },
          ` (${pText(p)}): it misses the means of the replicates by more than they vary.`,
        )
      : sentence('There is ', { strong: 'no clear lack of fit' }, ` (${pText(p)}).`),
    {
      type: 'table',
      id: 'lack_of_fit',
      title: 'Lack of fit',
      columns: [...squaresColumns('Source'), ...testColumns()],
      rows: [{ ...row('Lack of fit', lack), f, p }, row('Pure error', pure)],
      note: `Pure error is the variation among rows with the same values of the predictors.${ignoresRobust(context)}`,
    },
  ];
}

export const ANOVA: Result<LeastSquaresFit> = {
  id: 'anova',
  title: 'Analysis of variance',
  pane: 'ANOVA',
  section: 'if-small',
  controls: (_, { choices }) => [
    {
      label: 'Sums of squares',
      style: 'segments',
      options: ANOVA_TYPES.map((anovaType) =>
        choosing(`Type ${TYPES[anovaType].name}`, { anovaType }, anovaType === choices.anovaType),
      ),
    },
  ],
  blocks: withCaveats(anovaBlocks),
  more: (fit, context) => (Number.isNaN(lackOfFit(fit)?.f ?? NaN) ? [] : lackOfFitBlocks(fit, context)),
  tables: { anova: everyAnova, lack_of_fit: lackOfFitBlocks },
};
