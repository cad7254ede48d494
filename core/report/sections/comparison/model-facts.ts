import type { Cell, Format, TableBlock } from '../../../blocks/block';
import type { FactorVariable } from '../../../design/encoding';
import { labelIn } from '../../../design/plan';
import { estimatorOf } from '../../../estimators/fit-model';
import { randomGroup } from '../../../formula/grouping';
import { kindName, PLAIN_KIND } from '../../../formula/kind';
import { variableLabel } from '../../../formula/label';
import type { Fit } from '../../../model/fit';
import type { Fitted } from './aligned-terms';
import type { Figures } from './scores';

/** A row below the coefficients. It is left out where every model gives ''. */
export type Fact = [{ label: string; format: Format }, (entry: Fitted) => Cell];

export const textFact = (label: string, cell: Fact[1]): Fact => [{ label, format: 'text' }, cell];

export const hasKinds = (entries: readonly Fitted[]): boolean =>
  entries.some(({ fit }) => kindName(fit.plan.formula.kind) !== PLAIN_KIND);

export const kindFacts = (
  entries: readonly Fitted[],
  nameOf = (fit: Fit): string => estimatorOf(fit.plan).label,
): Fact[] => [
  textFact('Random intercept', ({ fit }) => labelIn(fit.plan, randomGroup(fit.plan.formula) ?? '')),
  textFact('Kind', ({ fit }) => (hasKinds(entries) ? nameOf(fit) : '')),
];

export const OUTCOME_FACTS: readonly Fact[] = [
  textFact('Event', ({ fit }) => fit.encoding.outcome?.event ?? ''),
  textFact('Offset', ({ fit }) => (fit.plan.offset ? variableLabel(fit.plan.offset) : '')),
];

/** "region North", for each factor. */
export const referenceTexts = (factors: readonly FactorVariable[]): string[] =>
  factors.map(
    ({ label, levels, reference, coding }) =>
      `${label} ${coding === 'effect' ? 'average' : levels[reference]}`,
  );

/** The coefficients' rows, and below a rule the facts that some model has. */
export function withFacts(
  terms: readonly Figures[],
  facts: readonly Fact[],
  entries: readonly Fitted[],
): Pick<TableBlock, 'rows' | 'rowFormats' | 'footFrom'> {
  const known = facts.filter(([, cell]) => entries.some((entry) => cell(entry) !== ''));
  const below = known.map(([{ label }, cell]): Figures => ({
    label,
    ...Object.fromEntries(entries.map((entry) => [`estimate_${entry.model.id}`, cell(entry)])),
  }));
  return {
    rows: [...terms, ...below],
    rowFormats: Object.fromEntries(known.map(([{ format }], k) => [terms.length + k, format])),
    footFrom: terms.length,
  };
}
