import { columnsIn } from '../formula/expression';
import { randomGroup } from '../formula/grouping';
import { printExpression } from '../formula/print';
import { conditionLabel, conjuncts, subsetOf } from '../formula/subset';
import type { Formula } from '../formula/terms';

/** What the builder shows of how a model groups its rows, and of which it uses. */
export interface RowsView {
  randomGroup?: string;
  /** The parts of its subset, each with the first column that it reads. */
  conditions: { part: string; label: string; column?: string }[];
}

export const rowsView = (formula: Formula): RowsView => ({
  randomGroup: randomGroup(formula),
  conditions: conjuncts(subsetOf(formula.kind)).map((part) => ({
    part: printExpression(part),
    label: conditionLabel(part),
    column: columnsIn(part).at(0),
  })),
});
