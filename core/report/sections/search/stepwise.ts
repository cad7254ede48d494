import { type Block, noticeBlocks, sentence, type TableColumn } from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import { estimatorOf } from '../../../estimators/fit-model';
import { termLabel } from '../../../formula/label';
import { printFormula } from '../../../formula/print-formula';
import type { Notice } from '../../../notice/notice';
import { counted, countText, listText } from '../../../notice/phrases';
import type { Model } from '../../../project/model';
import { formulaOf } from '../../../search/pool';
import type { StageOutcomeOf } from '../../../search/run';
import { CRITERION_LABELS, stageName } from '../../../search/settings';
import type { Step } from '../../../search/stepwise';
import type { Adopter } from './adopt';
import { SEARCH_COLUMNS } from './search-columns';

type Outcome = StageOutcomeOf<'stepwise'>;

const { size, rank, r2, aic, bic } = SEARCH_COLUMNS;

const PATH_COLUMNS: TableColumn[] = [
  { key: 'step', label: 'Step', format: 'count' },
  textColumn('change', 'Change'),
  figureColumn('df', 'df', 'The coefficients that the term brings or takes away.', 'count'),
  figureColumn(
    'p',
    'p',
    'Of the term’s F or likelihood-ratio test at this step. It is optimistic, because the term was picked as the best of several.',
    'p',
  ),
  size,
];

const DEVIANCE_R2 = {
  ...r2,
  label: 'Deviance R²',
  help: 'The share of the null deviance that the terms remove.',
};

function changeText({ pool }: Outcome, { move, terms }: Step): string {
  const labelOf = (term: number): string => termLabel(pool.candidates[term].term);
  if (move) return `${labelOf(move.term)} ${move.isAdded ? 'enters' : 'leaves'}`;
  return `Start with ${terms.length > 4 ? counted(terms.length, 'term') : listText(terms.map(labelOf)) || 'no terms'}`;
}

function pathNotices({ path, pool, fit }: Outcome): Notice[] {
  const n = fit.rows.length;
  const notices: Notice[] = [];
  if (path.isRestarted)
    notices.push({
      code: 'stepwise-restarted',
      tone: 'info',
      message: 'The starting model uses up every row, so the search began without its terms.',
    });
  if (
    path.steps.length > 1 &&
    2 * path.steps[path.steps.length - 1].rank > n &&
    Math.max(fit.size, pool.candidates.length + 1) >= n
  )
    notices.push({
      code: 'stepwise-saturated',
      message: `With so many candidates for ${counted(n, 'row')}, the search is fitting noise. Use a strict p-value to enter, and judge it by nested cross-validation.`,
    });
  return notices;
}

export function stepwiseBlocks(outcome: Outcome, model: Model, adopt: Adopter): Block[] {
  const { pool, fit, stage, chosen } = outcome;
  // Without an intercept, the step before the first term is no model.
  const steps = outcome.path.steps.filter(({ terms }) => terms.length || chosen.intercept);
  const rows = steps.map((step, k) => ({
    model: model.id,
    step: k,
    change: changeText(outcome, step),
    df: step.move?.df ?? '',
    f: step.move?.f ?? '',
    p: step.move?.p ?? '',
    size: step.terms.length,
    rank: step.rank,
    r2: step.r2,
    aic: step.aic,
    bic: step.bic,
  }));
  const { step: moves, change: _change, df: _df, f: _f, p: _p, ...result } = rows[rows.length - 1];
  const explained = estimatorOf(fit.plan).hasLink ? DEVIANCE_R2 : r2;
  const kept = chosen.terms.map(termLabel);
  const offered = counted(pool.candidates.length, 'candidate');
  const plotted = stage.criterion === 'bic' ? 'bic' : 'aic';
  const chart: Block = {
    type: 'chart',
    id: 'stepwise_chart',
    title: `${CRITERION_LABELS[plotted]} along the path`,
    x: { label: 'Step', categories: rows.length <= 12 ? rows.map(({ step }) => String(step)) : undefined },
    y: { label: CRITERION_LABELS[plotted] },
    marks: [
      {
        type: 'line',
        x: rows.map(({ step }) => step),
        y: rows.map((row) => row[plotted]),
        dots: rows.length < 60,
      },
    ],
  };
  return [
    kept.length
      ? sentence(
          `${stageName(stage)} keeps ${countText(kept.length)} of ${offered}: `,
          { strong: listText(kept, 8) },
          '.',
        )
      : sentence(
          `${stageName(stage)} keeps `,
          { strong: 'none' },
          ` of ${offered}, and leaves only the mean.`,
        ),
    ...noticeBlocks(pathNotices(outcome)),
    {
      type: 'table',
      id: 'stepwise',
      title: 'Where the search ends',
      layout: 'figures',
      columns: [
        explained,
        aic,
        bic,
        rank,
        figureColumn('n', 'Rows', 'The rows that every candidate can use.', 'count'),
      ],
      rows: [{ ...result, steps: moves, n: fit.rows.length, formula: printFormula(chosen) }],
    },
    {
      type: 'table',
      id: 'stepwise_path',
      title: 'Path',
      columns: [...PATH_COLUMNS, explained, aic, bic],
      rows,
      highlight: [rows.length - 1],
      actions: steps.map(({ terms }) => adopt(formulaOf(pool, terms))),
      note: moves ? undefined : 'No single change improves on the starting model.',
    },
    ...(moves > 1 ? [chart] : []),
  ];
}
