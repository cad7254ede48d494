import { noticeBlocks } from '../blocks/block';
import { cellLabel, rowsPerCell } from '../design/cells';
import { type EncodedTerm, factorsOf } from '../design/encoding';
import { factorChoice } from '../design/plan';
import { rowsWhere } from '../design/subset';
import { usableRows } from '../design/usable-rows';
import { printExpression } from '../formula/print';
import { conditionLabel, subsetOf } from '../formula/subset';
import { type Alias, dependenciesOf, trulyAliased } from '../linear/coefficients';
import { covarianceFor, type Fit } from '../model/fit';
import { absorbedColumns } from '../model/groups';
import type { Notice } from '../notice/notice';
import { counted, countText, listText, noticeRows } from '../notice/phrases';
import { indices } from '../numeric/sums';
import type { RowSet } from '../table/rows';
import type { Table } from '../table/table';
import { penalties } from './checks/other-kind';
import { errorsNotices } from './errors';
import { leftOutNotice } from './gaps';
import type { Context, Result } from './result';
import { standInFixes, standInNotices } from './stand-ins';
import { sparseLagNotices } from './time';

const MOST_NAMED_ALIASES = 4;

function dependencyText(fit: Fit, alias: Alias): string {
  const { columns } = fit.encoding;
  const { label } = columns[alias.column];
  const others = dependenciesOf(fit.coefficients, alias).map((other) =>
    columns[other].term < 0 ? 'the intercept' : columns[other].label,
  );
  const groups = listText(absorbedColumns(fit));
  const terms = others.filter((other) => other !== 'the intercept');
  if (groups)
    return `${label} is not estimable: within ${groups}, it cannot be told apart from ${listText(terms)}.`;
  if (!others.length) return `${label} is not estimable: it is 0 on every row used.`;
  if (others.join() === 'the intercept')
    return `${label} is not estimable: it has the same value on every row used.`;
  return `${label} is not estimable: it is ${others.length > 1 ? 'a linear combination' : 'a multiple'} of ${listText(others)}.`;
}

function emptyCellsOf(fit: Fit, term: EncodedTerm): string | undefined {
  const factors = factorsOf(fit.encoding, term);
  if (factors.length < 2) return undefined;
  const counts = rowsPerCell(factors, fit);
  const empty = indices(counts.length).filter((cell) => !counts[cell]);
  if (!empty.length) return undefined;
  const named = empty.slice(0, 4).map((cell) => cellLabel(factors, cell));
  const more =
    empty.length > named.length ? `, nor ${counted(empty.length - named.length, 'other combination')}` : '';
  return `no row has ${named.join(', nor ')}${more}`;
}

/** Whether nothing is left of a column once the model's factors are absorbed. */
const isAbsorbedAway = (fit: Fit, alias: Alias): boolean =>
  absorbedColumns(fit).length > 0 && dependenciesOf(fit.coefficients, alias).every((other) => other === 0);

function absorbedAwayText(fit: Fit, labels: readonly string[]): string {
  const groups = absorbedColumns(fit);
  const [are, they] = labels.length > 1 ? ['are', 'they do'] : ['is', 'it does'];
  return `${listText(labels, 4)} ${are} not estimable: ${they} not vary once ${listText(groups)} ${groups.length > 1 ? 'are' : 'is'} absorbed.`;
}

/** One notice for them all, in which terms that lack the same cells share a sentence. */
function aliasNotices(fit: Fit): Notice[] {
  const { columns, terms } = fit.encoding;
  const aliased = trulyAliased(fit.coefficients);
  if (!aliased.length) return [];
  const labelsOf = (some: readonly Alias[]): string[] => some.map(({ column }) => columns[column].label);
  const byEmptyCells = new Map<string, Alias[]>();
  const absorbedAway: Alias[] = [];
  const unexplained: Alias[] = [];
  for (const position of new Set(aliased.map(({ column }) => columns[column].term))) {
    const own = aliased.filter(({ column }) => columns[column].term === position);
    const empty = byEmptyCells.size < MOST_NAMED_ALIASES && emptyCellsOf(fit, terms[position]);
    if (empty) byEmptyCells.set(empty, [...(byEmptyCells.get(empty) ?? []), ...own]);
    else for (const alias of own) (isAbsorbedAway(fit, alias) ? absorbedAway : unexplained).push(alias);
  }
  const rest = unexplained.slice(MOST_NAMED_ALIASES);
  const sentences = [
    ...Array.from(
      byEmptyCells,
      ([empty, own]) =>
        `${listText(labelsOf(own), 4)} ${own.length > 1 ? 'are' : 'is'} not estimable: ${empty}.`,
    ),
    ...(absorbedAway.length ? [absorbedAwayText(fit, labelsOf(absorbedAway))] : []),
    ...unexplained.slice(0, MOST_NAMED_ALIASES).map((alias) => dependencyText(fit, alias)),
    ...(rest.length ? [`The same goes for ${listText(labelsOf(rest))}.`] : []),
  ];
  return [{ code: 'not-estimable', message: sentences.join(' ') }];
}

function exactFitNotices(fit: Fit): Notice[] {
  const { scale, df } = covarianceFor(fit);
  if (scale === 0)
    return [
      {
        code: 'perfect-fit',
        message: 'The model fits every row exactly, so there is no error to test against.',
      },
    ];
  if (df !== 0) return [];
  const sizes = `${counted(Math.max(fit.size, fit.encoding.columns.length), 'column')} for ${counted(fit.rows.length, 'row')}`;
  const message = `The model has ${sizes}, which leaves no residual degrees of freedom. The estimates stand, but there are no standard errors, tests or intervals.`;
  return [{ code: 'no-residual-df', message }];
}

function referenceNotices({ plan, encoding }: Fit): Notice[] {
  return factorsOf(encoding).flatMap(({ expression, label, levels, reference }) => {
    const asked = factorChoice(plan, expression)?.reference;
    if (asked === undefined || asked === levels[reference]) return [];
    return [
      {
        code: 'reference-absent',
        message: `No row used has ${label} ${asked}, so ${levels[reference]} is the reference level.`,
      },
    ];
  });
}

const idlePowerNotices = ({ plan }: Fit): Notice[] =>
  plan.formula.idlePowers.map(({ variable, power }) => {
    const name = printExpression(variable);
    const wanted = power === 2 ? 'the square' : 'the power';
    return {
      code: 'idle-power',
      message: `In a formula ${name}^${power} means plain ${name}. For ${wanted}, write I(${name}^${power}).`,
    };
  });

function subsetNotices({ plan: { formula, table } }: Fit, offered: RowSet): Notice[] {
  const condition = subsetOf(formula.kind);
  if (!condition) return [];
  const rows = rowsWhere(condition, { table, rows: offered });
  const message = `This model is for the rows where ${conditionLabel(condition)}: ${countText(rows.length)} of ${countText(offered.length)}.`;
  return [{ code: 'subset', tone: 'info', message, rows: noticeRows(rows) }];
}

/** What a reader must know about a fit that was offered the rows `offered`. */
export const fitNotices = (fit: Fit, offered: RowSet, table?: Table): Notice[] => [
  ...idlePowerNotices(fit),
  ...subsetNotices(fit, offered),
  ...leftOutNotice(usableRows(fit.plan, offered), offered.length, table),
  ...sparseLagNotices(fit.plan, usableRows(fit.plan, offered)),
  ...standInNotices(fit),
  ...referenceNotices(fit),
  ...aliasNotices(fit),
  ...exactFitNotices(fit),
];

function testNotices(fit: Fit, context: Context): Notice[] {
  const { foundBy } = context;
  const notices = errorsNotices(fit, context);
  if (foundBy)
    notices.push({
      code: 'searched',
      tone: 'info',
      message: `A search chose this model from the same rows (${foundBy}), so ${fit.covariance ? 'its p-values and intervals are' : 'its fit to them is'} optimistic.`,
    });
  return notices;
}

/** With more columns than rows some are always aliased, and that notice offers the way out. */
function withPenalties(notice: Notice, fit: Fit, context: Context): Notice {
  const isTooWide = notice.code === 'not-estimable' && fit.encoding.columns.length > fit.rows.length;
  const fixes = isTooWide ? penalties(fit, context) : [];
  const message = `${notice.message} There are more columns than rows, which a penalty can handle.`;
  return fixes.length ? { ...notice, message, fixes } : notice;
}

function withStandIns(notice: Notice, fit: Fit, { data, modelId }: Context): Notice {
  if (notice.code !== 'rows-left-out') return notice;
  const fixes = standInFixes(fit, modelId, usableRows(fit.plan, data.rows).gaps);
  return fixes.length ? { ...notice, fixes } : notice;
}

export const modelNotices = (fit: Fit, context: Context): Notice[] => [
  ...fitNotices(fit, context.data.rows, context.data.table).map((notice) =>
    withStandIns(withPenalties(notice, fit, context), fit, context),
  ),
  ...testNotices(fit, context),
];

/** For results that show tests or intervals. A pane is seen without the summary, so it repeats the notices that bear on them. */
export const withCaveats =
  <Own extends Fit>(blocks: Result<Own>['blocks']): Result<Own>['blocks'] =>
  (fit, context) => [
    ...blocks(fit, context),
    ...noticeBlocks(
      context.medium === 'window' ? [...exactFitNotices(fit), ...testNotices(fit, context)] : [],
    ),
  ];
