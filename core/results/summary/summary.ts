import { type Block, noticeBlocks, sentence, type SentenceBlock, type TableBlock } from '../../blocks/block';
import type { Fit } from '../../model/fit';
import type { Notice } from '../../notice/notice';
import { counted, countText } from '../../notice/phrases';
import { modelNotices } from '../fit-notices';
import type { Context, Result } from '../result';
import { noteOf, specText } from '../wording';
import { bendSentences, bendTables, knotNotices, withBends } from './bends';
import { fittingChart } from './fitting-chart';

export function fewerRowsNote(fit: Fit, context: Context): string | undefined {
  const shared = context.sharedRows().length;
  return noteOf(
    shared < fit.rows.length &&
      `These figures are for this model’s own ${counted(fit.rows.length, 'row')}. The leaderboard’s R² is for the ${countText(shared)} that every model of ${fit.encoding.scale.label} can use.`,
  );
}

const LONGEST_FORMULA = 300;

/** A very long formula is left to the table of coefficients and to the methods. */
function introduction({ plan }: Fit, { name }: Context): Block {
  const formula = specText(plan.spec);
  if (formula.length > LONGEST_FORMULA) return sentence({ strong: name });
  return sentence(`${name}: `, { strong: formula });
}

type Part<Own, Made> = (fit: Own, context: Context) => Made;

/** What each kind says in its own way. */
interface Parts<Own> extends Pick<Result<Own>, 'more' | 'tables'> {
  headline: Part<Own, SentenceBlock>;
  summaryTable: Part<Own, TableBlock>;
  coefficientsTable: Part<Own, TableBlock>;
  /** What must be read beside its coefficients. */
  notices?: Part<Own, Notice[]>;
}

const withNotices =
  <Own>({ notices }: Parts<Own>, table: Part<Own, TableBlock>): Part<Own, Block[]> =>
  (fit, context) => [table(fit, context), ...noticeBlocks(notices?.(fit, context) ?? [])];

/** Every kind's first result. What needs no further pass over the rows comes first. */
export const summaryResult = <Own extends Fit>(parts: Parts<Own>): Result<Own> => ({
  id: 'model',
  title: 'The chosen model',
  pane: 'Summary',
  section: 'usual',
  blocks: (fit, context) => [
    ...(context.medium === 'report' ? [introduction(fit, context)] : []),
    parts.headline(fit, context),
    ...bendSentences(fit, context),
    parts.summaryTable(fit, context),
    ...noticeBlocks([
      ...context.doubts(),
      ...knotNotices(fit, context),
      ...modelNotices(fit, context),
      ...(parts.notices?.(fit, context) ?? []),
    ]),
    parts.coefficientsTable(fit, context),
  ],
  more: (fit, context) => [
    ...withBends(fittingChart(fit, context), fit, context),
    ...(parts.more?.(fit, context) ?? []),
  ],
  tables: {
    summary: withNotices(parts, parts.summaryTable),
    coefficients: withNotices(parts, parts.coefficientsTable),
    bends: (fit, context) => [...bendTables(fit, context), ...noticeBlocks(knotNotices(fit, context))],
    ...parts.tables,
  },
});
