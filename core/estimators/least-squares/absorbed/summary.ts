import {
  type Block,
  noticeBlocks,
  type Phrase,
  sentence,
  type SentenceBlock,
  type TableBlock,
} from '../../../blocks/block';
import { figureColumn } from '../../../blocks/columns';
import { absorbedColumns } from '../../../model/groups';
import type { Notice } from '../../../notice/notice';
import { capitalized, counted, listText, noticeRows } from '../../../notice/phrases';
import { straightLineNotices } from '../../../results/checks/yes-or-no';
import type { Context } from '../../../results/result';
import { coefficientsTable } from '../../../results/summary/coefficients';
import { explainedPhrases, headline, shareText } from '../../../results/summary/headline';
import { summaryResult } from '../../../results/summary/summary';
import { filterRows } from '../../../table/rows';
import type { AbsorbedFit } from '../fit';
import { residualQuartilesTable, summaryTable } from '../results/summary';
import { rSquared, withinRSquared } from '../statistics';

const groupsText = (fit: AbsorbedFit): string => listText(absorbedColumns(fit));

function withinTable(fit: AbsorbedFit, context: Context): TableBlock {
  const table = summaryTable(fit, context);
  const help = `The share that the terms explain of the variation that is left once ${groupsText(fit)} are allowed for. R² counts those too.`;
  return {
    ...table,
    columns: table.columns.toSpliced(1, 0, figureColumn('r2_within', 'Within R²', help, 'proportion')),
    rows: table.rows.map((row) => ({ ...row, r2_within: withinRSquared(fit) })),
  };
}

function withinHeadline(fit: AbsorbedFit, context: Context): SentenceBlock {
  const explained = (): Phrase[] => explainedPhrases(fit, context, rSquared(fit));
  if (!fit.encoding.terms.length)
    return sentence(...explained(), ` It has no terms yet, only the effects of ${groupsText(fit)}.`);
  const share = withinRSquared(fit);
  const within = [` Within ${groupsText(fit)}, the terms explain `, { strong: shareText(share) }, '.'];
  return headline(fit, context, () => [...explained(), ...(Number.isNaN(share) ? [] : within)]);
}

function loneRowNotices({ absorbed: { factors }, rows }: AbsorbedFit): Notice[] {
  const withLone = factors.filter(({ sizes }) => sizes.includes(1));
  if (!withLone.length) return [];
  const lone = filterRows(rows, (_, i) => withLone.some(({ codes, sizes }) => sizes[codes[i]] === 1));
  const names = withLone.map(({ name }) => name).join(' or ');
  const message = `${capitalized(counted(lone.length, 'row is', 'rows are each'))} alone in a level of ${names}. Such a row is fitted exactly: it raises R², and says nothing about the coefficients.`;
  return [{ code: 'lone-rows', tone: 'info', message, rows: noticeRows(lone) }];
}

export const SUMMARY = summaryResult<AbsorbedFit>({
  notices: straightLineNotices,
  headline: withinHeadline,
  summaryTable: withinTable,
  coefficientsTable,
  more: (fit, context): Block[] => [
    ...noticeBlocks(loneRowNotices(fit)),
    residualQuartilesTable(fit, context),
  ],
  tables: { residual_quartiles: residualQuartilesTable },
});
