import { type Block, sentence } from '../../../blocks/block';
import type { DesignKind } from '../../../design/experiment/request';
import { counted, listText } from '../../../notice/phrases';
import { plannedFactors } from '../../../project/experiment/planned-factors';
import type { Project } from '../../../project/project';
import { numberText } from '../../../results/wording';
import { amountText, displayName } from '../../../table/names';
import { allRows } from '../../../table/rows';
import { fewValues } from '../../../table/summary';
import { findColumn, storedValues } from '../../../table/table';

const DESIGNS: Record<DesignKind, string> = {
  'two-level': 'two-level factorial',
  general: 'general factorial',
  composite: 'central composite design',
  'box-behnken': 'Box-Behnken design',
};

const MOST_NAMED_LEVELS = 6;

/** What a planned experiment varied, with any factors that its models have since dropped. */
export function plannedBlocks(project: Project): Block[] {
  const { experiment, table } = project;
  const factors = plannedFactors(project).map(({ column, levels }) => {
    const texts = levels.map((level) =>
      typeof level === 'number' ? amountText(numberText(level, 10), column.unit) : level,
    );
    return `${displayName(column)} (${listText(texts, MOST_NAMED_LEVELS)})`;
  });
  if (!experiment || !factors.length) return [];
  const block = experiment.block && findColumn(table, experiment.block.column);
  const blocks =
    (block && fewValues(storedValues(block), allRows(table.rowCount), table.rowCount)?.length) ?? 1;
  return [
    sentence(
      'The runs were planned as a ',
      { strong: DESIGNS[experiment.kind] },
      blocks > 1 ? ` in ${counted(blocks, 'block')}.` : '.',
      ` The factors, with their ${experiment.kind === 'general' ? 'levels' : 'low and high levels'}, are ${listText(factors, Infinity)}.`,
    ),
  ];
}
