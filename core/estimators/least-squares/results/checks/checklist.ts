import { type Block, noticeBlocks, sentence, type TableColumn } from '../../../../blocks/block';
import { textColumn } from '../../../../blocks/columns';
import type { Notice } from '../../../../notice/notice';
import { capitalized, counted, listText } from '../../../../notice/phrases';
import type { Context } from '../../../../results/result';
import { remember } from '../../../../runtime/remember';
import type { LeastSquaresFit } from '../../fit';
import { residualDf } from '../../statistics';
import { collinearity, influence, outliers } from './data-checks';
import { curvature, independence, normality, spread } from './error-checks';

/** One line of the checklist. */
export interface Finding extends Notice {
  topic: string;
}

/** In the order in which faults are best mended. */
const CHECKS = Object.entries({
  curvature,
  outliers,
  influence,
  spread,
  normality,
  independence,
  collinearity,
});
const FEW_DF = 10;

/** The checks that apply. The fit must leave residuals. */
export const findings = (fit: LeastSquaresFit, context: Context): Finding[] =>
  remember(findings, [fit, context.modelId, context.standardErrors], () =>
    CHECKS.flatMap(([topic, check]) => {
      const verdict = check(fit, context);
      return verdict ? [{ ...verdict, code: `check-${topic}`, topic }] : [];
    }),
  );

const withTone = (all: Finding[], tone: Notice['tone']): Finding[] =>
  all.filter((finding) => finding.tone === tone);

/** The answer, then each fault and doubt with its next step. */
export function checklistBlocks(fit: LeastSquaresFit, context: Context): Block[] {
  const all = findings(fit, context);
  const [faults, doubts] = [withTone(all, 'warning'), withTone(all, 'info')];
  const topics = (some: Finding[]): string => listText(some.map(({ topic }) => topic));
  const df = residualDf(fit);
  const headline = faults.length
    ? [
        { strong: `${faults.length} of ${all.length} checks` },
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

export function passedBlocks(fit: LeastSquaresFit, context: Context): Block[] {
  const rows = withTone(fit.solution.sse ? findings(fit, context) : [], 'good').map(({ topic, message }) => ({
    topic: capitalized(topic),
    message,
  }));
  const columns: TableColumn[] = [textColumn('topic', 'Check'), textColumn('message', 'Finding')];
  return rows.length ? [{ type: 'table', id: 'checks_passed', title: 'Checks passed', columns, rows }] : [];
}
