import { parseExpression } from '../../formula/parse';
import { summariesIn } from '../../formula/summaries';
import type { Data } from '../../table/data';
import { evaluate } from '../../table/evaluate';
import { withShifts } from '../../table/shifts';
import { intervalAt } from '../../table/summaries/cut';
import { learnedFormula } from '../../table/summaries/learn';
import type { Column } from '../../table/table';

interface SummaryFacts {
  /** Whether its values depend on the other rows. */
  isSummary: boolean;
  /** The values that no interval of `cut()` holds, and whether each is just the outer break that is left out. */
  outside?: { count: number; isOnEnd: boolean };
}

export function summaryFacts({ formula = '' }: Column, { table, rows }: Data): SummaryFacts {
  const { cut, expression } = learnedFormula(formula, table);
  const summaries = summariesIn(parseExpression(formula));
  if (!cut) return { isSummary: summaries.length > 0 };
  const lost = evaluate(cut.of, withShifts(table, [expression]), rows).filter(
    (value) => !Number.isNaN(value) && Number.isNaN(intervalAt(cut, value)),
  );
  return {
    isSummary: summaries.length > 1 || cut.isEven,
    outside: lost.length
      ? { count: lost.length, isOnEnd: lost.every((value) => cut.breaks.includes(value)) }
      : undefined,
  };
}
