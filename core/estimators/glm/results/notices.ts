import { formatCell } from '../../../blocks/format';
import { labelIn } from '../../../design/plan';
import type { Notice } from '../../../notice/notice';
import { counted, listText, noticeRows } from '../../../notice/phrases';
import { sum } from '../../../numeric/sums';
import { robustErrors } from '../../../results/checks/fixes';
import { penalties } from '../../../results/checks/other-kind';
import type { Context } from '../../../results/result';
import { namedRows } from '../../../table/row-names';
import type { Table } from '../../../table/table';
import { diagnosticsOf } from '../checks/diagnostics';
import type { GlmFit } from '../fit';
import { type Separation, separationOf } from '../separation';
import { estimatesDispersion } from '../statistics';
import { dispersionNotices } from './dispersion';

const ADVICE = 'Merge rare levels or remove the term, or collect more rows.';

function causeText({ encoding, rows: all }: GlmFit, { kind, rows, terms }: Separation, table: Table): string {
  const y = encoding.scale.label;
  const labels = terms.map(({ label }) => label);
  const names = labels.length ? listText(labels, 4) : 'the model';
  const ending = labels.length > 1 ? '' : 's';
  const where = kind === 'complete' ? `all ${counted(all.length, 'row')}` : namedRows(table, rows, 5);
  return kind === 'zero-counts'
    ? `${y} is 0 throughout a group that ${names} set${ending} apart: ${where}.`
    : `${kind === 'complete' ? 'Complete' : 'Quasi-complete'} separation: ${names} predict${ending} ${y} without error in ${where}.`;
}

/** Names the terms and rows that leave some coefficients without a finite estimate. */
export function separationNotices(fit: GlmFit, context: Context): Notice[] {
  const separation = separationOf(fit);
  if (!separation) return [];
  const labels = separation.columns.map((column) => fit.encoding.columns[column].label);
  const lost = `${listText(labels, 4)} ${labels.length > 1 ? 'have' : 'has'} no finite estimate`;
  const hasOthers = fit.coefficients.kept.some((column) => !separation.columns.includes(column));
  const rest = hasOthers ? ' The other estimates rest on the remaining rows.' : '';
  const fixes = penalties(fit, context);
  return [
    {
      code: 'separation',
      message: `${causeText(fit, separation, context.data.table)} So ${lost}.${rest} ${ADVICE}${fixes.length ? ' A penalty keeps every estimate finite.' : ''}`,
      rows: noticeRows(separation.rows),
      fixes,
    },
  ];
}

/** A yes/no or count model takes a weight for a number of cases, so its classical errors shrink as the weights grow. */
function samplingWeightNotices(fit: GlmFit, context: Context): Notice[] {
  const { plan, problem, rows } = fit;
  const { weights } = problem;
  if (!weights || plan.spec.weights === undefined || context.standardErrors) return [];
  if (estimatesDispersion(fit) || fit.coefficients.unbounded || weights.every(Number.isInteger)) return [];
  const total = formatCell(sum(weights), 'number', 4);
  return [
    {
      code: 'sampling-weights',
      message: `The weights in ${labelIn(plan, plan.spec.weights)} are not whole numbers, but count as cases: the errors and p-values are those of ${total} cases, from ${counted(rows.length, 'row')}. Sampling weights need robust errors.`,
      fixes: robustErrors(diagnosticsOf(fit), context),
    },
  ];
}

/** What must be read beside any of the fit's estimates or tests. */
export const glmNotices = (fit: GlmFit, context: Context): Notice[] => [
  ...separationNotices(fit, context),
  ...samplingWeightNotices(fit, context),
  ...dispersionNotices(fit, context),
];
