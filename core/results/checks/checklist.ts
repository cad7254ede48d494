import { type Block, noticeBlocks, sentence, type TableColumn } from '../../blocks/block';
import { textColumn } from '../../blocks/columns';
import { covarianceFor, type Fit } from '../../model/fit';
import type { Notice } from '../../notice/notice';
import { capitalized, counted, listText } from '../../notice/phrases';
import { remember } from '../../runtime/remember';
import type { Context } from '../result';
import type { Check } from './check';

/** One line of the checklist. */
export interface Finding extends Notice {
  topic: string;
}

const FEW_DF = 10;

/** The checks that apply. `checks` is a kind's one list of them, by topic. */
export const findingsOf = <Own extends Fit>(
  fit: Own,
  context: Context,
  checks: Record<string, Check<Own>>,
): Finding[] =>
  remember(findingsOf, [fit, checks, context.modelId, context.standardErrors, context.data.table], () =>
    Object.entries(checks).flatMap(([topic, check]) => {
      const verdict = check(fit, context);
      return verdict ? [{ ...verdict, code: `check-${topic}`, topic }] : [];
    }),
  );

const withTone = (all: Finding[], tone: Notice['tone']): Finding[] =>
  all.filter((finding) => finding.tone === tone);

/** The answer, then each fault and doubt with its next step. */
export function checklistBlocks(fit: Fit, all: Finding[]): Block[] {
  const faults = withTone(all, 'warning');
  const doubts = withTone(all, 'info');
  const topics = (some: Finding[]): string => listText(some.map(({ topic }) => topic));
  const { df } = covarianceFor(fit);
  const headline = faults.length
    ? [
        { strong: all.length > 1 ? `${faults.length} of ${all.length} checks` : 'The only check' },
        ` ${faults.length === 1 ? 'finds' : 'find'} a problem: ${topics(faults)}.`,
      ]
    : [
        'The checks find ',
        { strong: 'no clear problem' },
        doubts.length ? `, with a note on ${topics(doubts)}.` : '.',
      ];
  const caution =
    df < FEW_DF
      ? ` With only ${counted(df, 'residual degree', 'residual degrees')} of freedom they can miss a great deal.`
      : '';
  return [sentence(...headline, caution), ...noticeBlocks([...faults, ...doubts])];
}

export function passedBlocks(all: Finding[]): Block[] {
  const rows = withTone(all, 'good').map(({ topic, message }) => ({
    topic: capitalized(topic),
    message,
  }));
  const columns: TableColumn[] = [textColumn('topic', 'Check'), textColumn('message', 'Finding')];
  return rows.length ? [{ type: 'table', id: 'checks_passed', title: 'Checks passed', columns, rows }] : [];
}
