import { type Block, noticeBlocks, sentence } from '../../../blocks/block';
import { findingsOf } from '../../../results/checks/checklist';
import { checksOverview } from '../../../results/checks/overview';
import {
  collinearityBlocks,
  collinearityResult,
  hasSeveralTerms,
} from '../../../results/checks/collinearity';
import { timeResult } from '../../../results/checks/time';
import { checkView, firstPageNote, influenceCharts, predictorPages } from '../../../results/checks/views';
import type { Context, Result } from '../../../results/result';
import { diagnosticsOf, systemsOf } from '../checks/diagnostics';
import type { GlmFit } from '../fit';
import { byPredictorCharts, overviewCharts } from './charts';
import { CHECKS, hasResiduals } from './checklist';
import { separationNotices } from './notices';
import { influentialRowsTable, observationsTable } from './observations';
import { testsTable } from './tests-table';

type Maker = (fit: GlmFit, context: Context) => Block[];

const withoutResiduals = (fit: GlmFit, context: Context): Block[] | undefined =>
  hasResiduals(fit)
    ? undefined
    : [
        sentence('There are no residuals to check: the model fits every row exactly.'),
        ...noticeBlocks(separationNotices(fit, context)),
      ];

const withResiduals =
  (blocks: Maker): Maker =>
  (fit, context) =>
    withoutResiduals(fit, context) ?? blocks(fit, context);

const hasOverlap = (fit: GlmFit): boolean => hasSeveralTerms(fit) && !fit.coefficients.unbounded;

const testBlocks: Maker = (fit, context) => [testsTable(fit, context)].filter(({ rows }) => rows.length);

const furtherChecks: Maker = (fit, context) => [
  ...testBlocks(fit, context),
  ...byPredictorCharts(fit, context.from),
  ...firstPageNote(predictorPages(fit)),
  influentialRowsTable(fit, context),
  ...(hasOverlap(fit) ? collinearityBlocks(fit, context, systemsOf(fit)) : []),
];

const COLLINEARITY = collinearityResult(systemsOf);

/** The rows that are left would settle other columns than the model's own. */
const unlessSeparated =
  (make: (fit: GlmFit, context: Context) => Block | Block[]): typeof make =>
  (fit, context) =>
    fit.coefficients.unbounded
      ? noticeBlocks([
          { code: 'empty-table', tone: 'info', message: 'A separated fit has no measures of collinearity.' },
        ])
      : make(fit, context);

export const CHECK_RESULTS: readonly Result<GlmFit>[] = [
  {
    ...checksOverview<GlmFit>({
      findings: (fit, context) => findingsOf(fit, context, CHECKS),
      charts: overviewCharts,
      tests: testBlocks,
      instead: withoutResiduals,
    }),
    tables: { tests: testsTable },
  },
  {
    ...checkView('By predictor'),
    id: 'by-predictor',
    pages: predictorPages,
    blocks: withResiduals((fit, { from }) => byPredictorCharts(fit, from)),
  },
  {
    ...checkView('Influence'),
    id: 'influence',
    blocks: withResiduals((fit, context) => [
      ...influenceCharts(diagnosticsOf(fit)),
      influentialRowsTable(fit, context),
    ]),
    tables: { observations: observationsTable },
  },
  {
    ...COLLINEARITY,
    appliesTo: hasOverlap,
    tables: Object.fromEntries(
      Object.entries(COLLINEARITY.tables ?? {}).map(([id, make]) => [id, unlessSeparated(make)]),
    ),
  },
  timeResult((fit) => (hasResiduals(fit) ? diagnosticsOf(fit) : undefined)),
  {
    id: 'further-checks',
    title: 'Further checks',
    section: 'optional',
    blocks: withResiduals(furtherChecks),
  },
];
