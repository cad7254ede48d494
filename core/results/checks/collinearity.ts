import { type Block, sentence, unlessEmpty } from '../../blocks/block';
import { formatCell } from '../../blocks/format';
import {
  causeOfOverlap,
  MOST_CONDITION_COLUMNS,
  overlapOf,
  type Systems,
} from '../../infer/checks/collinearity';
import type { Fit } from '../../model/fit';
import { listText } from '../../notice/phrases';
import type { Context, Result } from '../result';
import { passed, type Verdict } from './check';
import { conditionTable, inflationTable } from './collinearity-tables';
import { centring } from './fixes';
import { penalties } from './other-kind';
import { checkView } from './views';

export function collinearityVerdict(fit: Fit, context: Context, systems: Systems): Verdict {
  const overlap = overlapOf(systems);
  const { terms, high } = overlap;
  if (terms.length < 2 || !fit.encoding.intercept) return undefined;
  const size = formatCell(terms[0].widening, 'number', 3);
  if (overlap.isNegligible) return passed('The terms do not overlap.');
  if (!high.length)
    return passed(`Overlap between the terms multiplies a standard error by ${size} at most.`);
  const { isStructural, repeated } = causeOfOverlap(fit.plan, overlap);
  const names = listText(
    high.map(({ label }) => label),
    4,
  );
  const found = `${names} ${high.length === 1 ? 'overlaps with the other terms' : 'overlap'}, which multiplies a standard error by up to ${size}`;
  const fixes = centring(fit, context, repeated);
  return isStructural
    ? {
        tone: 'info',
        message: `${found}. That is usual with powers and interactions, and does not harm predictions.`,
        fixes,
      }
    : {
        tone: 'warning',
        message: `${found}. Their separate effects are hard to tell apart; predictions within the data are not harmed.`,
        fixes: [...fixes, ...penalties(fit, context)],
      };
}

export function collinearityBlocks(fit: Fit, context: Context, systems: Systems): Block[] {
  const inflation = inflationTable(fit, context, systems);
  const conditions = conditionTable(fit, context, systems);
  const {
    terms: [worst],
    isNegligible,
  } = overlapOf(systems);
  if (!worst) return [inflation];
  return [
    isNegligible
      ? sentence('The terms ', { strong: 'do not overlap' }, '.')
      : sentence(
          `Overlap between the terms matters most for ${worst.term.label}, whose standard error it multiplies by `,
          { strong: formatCell(worst.widening, 'number', 3) },
          '.',
        ),
    inflation,
    conditions.rows.length
      ? { ...conditions, rows: conditions.rows.slice(0, 12) }
      : sentence(`Condition indices are given for models of up to ${MOST_CONDITION_COLUMNS} columns.`),
  ];
}

export const hasSeveralTerms = ({ encoding }: Fit): boolean => encoding.terms.length > 1;

export const collinearityResult = <Own extends Fit>(systems: (fit: Own) => Systems): Result<Own> => ({
  ...checkView('Collinearity'),
  id: 'collinearity',
  appliesTo: hasSeveralTerms,
  blocks: (fit, context) => collinearityBlocks(fit, context, systems(fit)),
  tables: {
    vif: (fit, context) => unlessEmpty(inflationTable(fit, context, systems(fit)), 'the model has no terms'),
    condition_indices: (fit, context) =>
      unlessEmpty(
        conditionTable(fit, context, systems(fit)),
        `it needs from 1 to ${MOST_CONDITION_COLUMNS} estimable columns besides the intercept`,
      ),
  },
});
