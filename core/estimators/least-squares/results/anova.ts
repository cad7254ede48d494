import {
  type Block,
  type Cell,
  noticeBlocks,
  sentence,
  type TableBlock,
  type TableColumn,
} from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import { pText } from '../../../blocks/format';
import type { RobustErrors } from '../../../design/spec';
import { ANOVA_TYPES, type AnovaType } from '../../../infer/settings';
import { absorbedColumns } from '../../../model/groups';
import type { Notice } from '../../../notice/notice';
import { listText } from '../../../notice/phrases';
import { choosing } from '../../../results/controls';
import { withCaveats } from '../../../results/fit-notices';
import type { Context, Result } from '../../../results/result';
import { termsVerdict } from '../../../results/terms-verdict';
import { DF_COLUMN, pOf, robustCells, robustNote, testColumns } from '../../../results/test-columns';
import { anova, squaresBreakdown } from '../anova';
import type { LeastSquaresFit } from '../fit';
import { lackOfFit } from '../lack-of-fit';
import { overallF, residualDf, type SquaresLine, squaresLine } from '../statistics';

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
  standardErrors
    ? ' These tests assume independent rows of equal variance: they do not use the robust errors.'
    : '';

const squaresColumns = (source: string): TableColumn[] => [
  textColumn('label', source),
  DF_COLUMN,
  figureColumn('sum_sq', 'Sum of squares', 'The variation in the response that belongs to this line.'),
  figureColumn('mean_sq', 'Mean square', 'The sum of squares per degree of freedom.'),
];

const squaresCells = ({ df, squares, meanSquare }: SquaresLine): Record<string, Cell> => ({
  df,
  sum_sq: squares,
  mean_sq: meanSquare,
});

/** They come before every term, and are not tested. */
function absorbedRows(fit: LeastSquaresFit): Record<string, Cell>[] {
  const label = `${listText(absorbedColumns(fit))} (absorbed)`;
  return fit.absorbed ? [{ term: 'Absorbed', label, ...squaresCells(squaresLine(fit.absorbed)) }] : [];
}

const PARTIAL_ETA = figureColumn(
  'partial_eta_sq',
  'Partial η²',
  'The share that this term explains of the variation left to it and the residuals.',
  'proportion',
);

function anovaTable(fit: LeastSquaresFit, context: Context, type: AnovaType): TableBlock {
  const errors = type === 1 ? undefined : context.standardErrors;
  const { terms, residual, total, isOverlapping } = squaresBreakdown(fit, type, errors);
  const common = { model: context.modelId, type };
  const rows = terms.map(({ term, f, p, robust, partialEtaSquared, ...line }) => ({
    ...common,
    term: term.name,
    label: term.label,
    ...squaresCells(line),
    f,
    p,
    ...robustCells(robust),
    partial_eta_sq: partialEtaSquared,
  }));
  const totals = { df: total.df, sum_sq: total.squares };
  const overlap = isOverlapping ? ' The terms overlap, so their sums do not add up to the total.' : '';
  return {
    type: 'table',
    id: 'anova',
    title: `Analysis of variance, type ${TYPES[type].name}`,
    columns: [...squaresColumns('Term'), ...testColumns(errors), ...(terms.length > 1 ? [PARTIAL_ETA] : [])],
    rows: [
      ...absorbedRows(fit).map((row) => ({ ...common, ...row })),
      ...rows,
      { ...common, term: 'Residuals', label: 'Residuals', ...squaresCells(residual) },
      { ...common, term: 'Total', label: fit.encoding.intercept ? 'Total' : 'Total (about zero)', ...totals },
    ],
    note:
      TYPES[type].note +
      (fit.absorbed ? ' The absorbed factors come before all terms.' : '') +
      overlap +
      (errors ? ` ${robustNote(errors)}` : ignoresRobust(context)),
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

/** With no residual there is nothing to test against, so each term gets its share of the total instead. */
function withoutTests(table: TableBlock): TableBlock {
  const total = Number(table.rows.at(-1)?.sum_sq);
  return {
    ...table,
    columns: [
      ...squaresColumns('Term'),
      figureColumn('share', 'Share of the total', 'This sum of squares over the total.', 'proportion'),
    ],
    rows: table.rows
      .filter(({ df, term }) => df || term !== 'Residuals')
      .map((row) => ({ ...row, share: Number(row.sum_sq) / total })),
  };
}

export function anovaBlocks(fit: LeastSquaresFit, context: Context): Block[] {
  const type = context.choices.anovaType;
  const errors = type === 1 ? undefined : context.standardErrors;
  const tests = anova(fit, type, errors).map((test) => ({ ...test, p: pOf(test) }));
  const tested = {
    tests,
    isRobust: errors !== undefined,
    sequential: type === 1 ? ('shown' as const) : ('offered' as const),
    overallP: overallF(fit).p,
  };
  const table = anovaTable(fit, context, type);
  return [
    ...(context.foundBy ? [] : termsVerdict(fit, tested, context.confidence)),
    residualDf(fit) ? table : withoutTests(table),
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
  const row = (term: string, line: SquaresLine): Record<string, Cell> => ({
    model: context.modelId,
    term,
    label: term,
    ...squaresCells(line),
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
