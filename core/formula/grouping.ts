import { InputError } from '../notice/notice';
import { type Expression, type ExpressionOf, unwrapped } from './expression';
import { printExpression, quoteName } from './print';

/** The groups that rows fall in: `y ~ x | firm + year` absorbs them, and `y ~ x + (1 | school)` is a mixed model. */
export interface Grouping {
  /** Also the name of the estimator that fits it. */
  style: 'absorbed' | 'mixed';
  /** Each value of a column is a group, whatever the column's kind. A mixed model has one column. */
  columns: readonly string[];
}

export const GROUPING_NAMES: Record<Grouping['style'], string> = {
  absorbed: 'absorbed factors',
  mixed: 'a random intercept',
};

const isBar = (node: Expression): node is ExpressionOf<'binary'> & { operator: '|' } =>
  node.type === 'binary' && node.operator === '|';

function groupColumn(written: Expression): string {
  const node = unwrapped(written);
  if (node.type === 'column') return node.name;
  if (node.type === 'call' && node.name === 'factor' && node.args.length === 1)
    return groupColumn(node.args[0].value);
  throw new InputError(
    `Only a column can name the groups after a |, and ${printExpression(written)} is none. To combine columns, make a computed column first, with a formula such as block:plot.`,
    written.span,
  );
}

function summands(written: Expression): Expression[] {
  const node = unwrapped(written);
  return node.type === 'binary' && node.operator === '+'
    ? [...summands(node.left), ...summands(node.right)]
    : [node];
}

function randomColumn({ left, right, span }: ExpressionOf<'binary'>): string {
  if (left.type !== 'number' || left.value !== 1)
    throw new InputError('Random slopes are not offered. For a random intercept write (1 | group).', span);
  return groupColumn(right);
}

/** A sum without its `(1 | group)` parts, which go to `found`. Null if nothing else is left. */
function withoutRandom(node: Expression, found: ExpressionOf<'binary'>[]): Expression | null {
  if (node.type === 'group' && isBar(node.inner)) {
    found.push(node.inner);
    return null;
  }
  if (node.type !== 'binary' || !['+', '-'].includes(node.operator)) return node;
  const left = withoutRandom(node.left, found);
  if (node.operator === '-')
    return left ? { ...node, left } : { type: 'unary', operator: '-', inner: node.right };
  const right = withoutRandom(node.right, found);
  return left && right ? { ...node, left, right } : (left ?? right);
}

/** Parts what follows the `~` into the ordinary terms and the grouping. */
export function splitGrouping(right: Expression | null): {
  terms: Expression | null;
  grouping: Grouping | undefined;
} {
  const bar = right && isBar(right) ? right : undefined;
  const random: ExpressionOf<'binary'>[] = [];
  const terms = right && withoutRandom(bar?.left ?? right, random);
  if (random.length > 1) throw new InputError('Only one random intercept is offered.', random[1].span);
  if (bar && random.length)
    throw new InputError(
      'Absorbed factors together with a random intercept are not offered.',
      random[0].span,
    );
  if (bar)
    return {
      terms,
      grouping: { style: 'absorbed', columns: [...new Set(summands(bar.right).map(groupColumn))] },
    };
  return {
    terms,
    grouping: random.length ? { style: 'mixed', columns: random.map(randomColumn) } : undefined,
  };
}

/** What follows the terms. */
export function printGrouping(grouping: Grouping | undefined): string {
  if (!grouping) return '';
  const columns = grouping.columns.map(quoteName).join(' + ');
  return grouping.style === 'absorbed' ? ` | ${columns}` : ` + (1 | ${columns})`;
}

export const groupColumns = ({ grouping }: { grouping: Grouping | undefined }): readonly string[] =>
  grouping?.columns ?? [];

/** The column of a random intercept. A row can be predicted without it, as one of a new group. */
export const randomGroup = ({ grouping }: { grouping: Grouping | undefined }): string | undefined =>
  grouping?.style === 'mixed' ? grouping.columns[0] : undefined;

export function groupingWithout(
  grouping: Grouping | undefined,
  removed: readonly string[],
): Grouping | undefined {
  const columns = groupColumns({ grouping }).filter((name) => !removed.includes(name));
  return grouping && columns.length ? { ...grouping, columns } : undefined;
}
