import { type Block, type EquationBlock, sentence, type TableBlock } from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import { formatCell } from '../../../blocks/format';
import { isUntransformed } from '../../../design/response';
import { methodFor } from '../../../model/back-transform';
import { BACK_TRANSFORM_NAMES, BACK_TRANSFORMS, type BackTransform } from '../../../model/method';
import { totalSquared } from '../../../model/metrics';
import { comparable } from '../../../model/scores';
import { counted, countText } from '../../../notice/phrases';
import type { Context, Result } from '../../../results/result';
import { SCORE_COLUMNS } from '../../../results/score-columns';
import { responseLabel } from '../../../results/wording';
import { remember } from '../../../runtime/remember';
import type { LeastSquaresFit } from '../fit';
import { fitRows } from '../fitting';
import { rSquared } from '../statistics';
import { workedRows } from '../worked-rows';

const SHOWN_ROWS = 12;

/** How ŷ follows from m. It is spelt out for the plain logarithm and root; others are rescaled first. */
function ruleText(fit: LeastSquaresFit, method: BackTransform): string {
  const { power, inner, outer } = fit.encoding.scale;
  const clamp = power === 0.5 ? ', where a negative root counts as 0' : '';
  if (method === 'smearing')
    return `ŷ = the mean, over every residual e, of the inverse transform of m + e${clamp}`;
  const isPlain =
    (power === 0 || power === 0.5) && [inner, outer].every(({ slope, offset }) => slope === 1 && !offset);
  if (method === 'naive')
    return `ŷ = ${isPlain ? (power ? 'm²' : 'exp(m)') : 'the inverse transform of m'}${clamp}`;
  const v = method === 'forecast' ? 'STDI²' : 's²';
  const rescaled = isPlain
    ? ''
    : `, with m and ${v} first rescaled to the ${power ? 'plain root' : 'natural logarithm'}`;
  return `ŷ = ${power ? `m² + ${v}` : `exp(m + ${v}/2)`}${rescaled}${clamp}`;
}

function rowsTable(fit: LeastSquaresFit, asked: BackTransform): TableBlock {
  const method = methodFor(fit, asked);
  const count = fit.rows.length;
  const { errors } = comparable(fit, asked);
  const spread =
    method === 'forecast'
      ? figureColumn(
          'spread',
          'STDI',
          'The standard error of a forecast for this row: s√(1 + h), with h its leverage.',
        )
      : figureColumn('spread', 's', 'The residual standard deviation, on the model’s scale.');
  const shown = Math.min(SHOWN_ROWS, count);
  return {
    type: 'table',
    id: 'worked_r2',
    title: shown < count ? `The first ${countText(shown)} of ${counted(count, 'row')}` : 'Row by row',
    columns: [
      textColumn('row', 'Row'),
      figureColumn('y', `y = ${fit.encoding.scale.label}`, 'The response, on its own scale.'),
      ...(isUntransformed(fit.encoding.scale)
        ? []
        : [figureColumn('m', `m = fitted ${responseLabel(fit)}`, 'The fitted value, on the model’s scale.')]),
      ...(method === 'forecast' || method === 'normal' ? [spread] : []),
      figureColumn('predicted', 'ŷ', 'The fitted value, on the response’s own scale.'),
      figureColumn('squared', '(y − ŷ)²', 'These add up to SSE.'),
      figureColumn('baseline', '(y − ȳ)²', 'These add up to TSS.'),
    ],
    rows: [
      ...workedRows(fit, asked, shown).map((figures, i) => ({ row: fit.rows[i] + 1, ...figures })),
      { row: `Sum of all ${countText(count)}`, squared: totalSquared(errors), baseline: errors.baseline },
    ],
    rowFormats: { [shown]: 'number' },
    highlight: [shown],
  };
}

function equation(fit: LeastSquaresFit, method: BackTransform, digits: number): EquationBlock {
  const { errors, r2 } = comparable(fit, method);
  const [sse, tss] = [totalSquared(errors), errors.baseline].map((sum) => formatCell(sum, 'number', 6));
  const result = formatCell(r2, 'proportion', digits);
  return {
    type: 'equation',
    pieces: [
      {
        tex: '\\text{Comparable } R^2 = 1 - \\dfrac{\\text{SSE}}{\\text{TSS}}',
        text: 'Comparable R² = 1 − SSE / TSS',
      },
      { tex: `{}= 1 - \\dfrac{\\text{${sse}}}{\\text{${tss}}}`, text: `= 1 − ${sse} / ${tss}` },
      { tex: `{}= ${result.replace('−', '-')}`, text: `= ${result}` },
    ],
  };
}

/** The methods that apply to this fit. */
function methodsTable(fit: LeastSquaresFit, asked: BackTransform): TableBlock[] {
  const methods = BACK_TRANSFORMS.filter((method) => methodFor(fit, method) === method);
  if (methods.length < 2) return [];
  return [
    {
      type: 'table',
      id: 'back_transforms',
      title: 'Under each back-transformation',
      columns: [
        textColumn('method', 'Method'),
        textColumn('rule', 'Prediction'),
        SCORE_COLUMNS.r2_comparable,
      ],
      rows: methods.map((method) => ({
        method: BACK_TRANSFORM_NAMES[method],
        rule: ruleText(fit, method),
        r2_comparable: comparable(fit, method).r2,
      })),
      highlight: [methods.indexOf(methodFor(fit, asked))],
    },
  ];
}

/** How one model's comparable R² arises, step by step. */
function workedBlocks(whole: LeastSquaresFit, context: Context): Block[] {
  const rows = context.sharedRows();
  const fit =
    rows.length === whole.rows.length
      ? whole
      : remember(workedBlocks, [whole, rows], () => fitRows(whole.plan, rows));
  const { backTransform, digits } = context;
  const { scale } = fit.encoding;
  const { r2 } = comparable(fit, backTransform);
  if (Number.isNaN(r2))
    return [
      sentence(
        `Not every fitted value can be brought back to the scale of ${scale.label}, so this model has no comparable R².`,
      ),
    ];
  const figure = { strong: formatCell(r2, 'proportion', digits) };
  const own = formatCell(rSquared(fit), 'proportion', digits);
  const opening = isUntransformed(scale)
    ? sentence(
        `This model fits ${scale.label} as it is, so nothing needs bringing back. Its comparable R² is `,
        figure,
        fit.encoding.intercept && fit.plan.spec.weights === undefined
          ? ', the same as its own R².'
          : `. Its own R², ${own}, differs because comparable R² is always unweighted and measured about the mean.`,
      )
    : sentence(
        `This model’s own R², ${own}, is about ${responseLabel(fit)}. To judge it on ${scale.label}, each fitted value m is brought back as ${ruleText(fit, methodFor(fit, backTransform))}. That gives a comparable R² of `,
        figure,
        '.',
      );
  return [
    opening,
    rowsTable(fit, backTransform),
    equation(fit, backTransform, digits),
    ...methodsTable(fit, backTransform),
  ];
}

export const WORKED_R_SQUARED: Result<LeastSquaresFit> = {
  id: 'worked',
  title: 'How comparable R² arises',
  section: 'optional',
  blocks: workedBlocks,
};
