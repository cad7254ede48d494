import type { ModelSpec } from '../design/spec';
import { columnsIn } from '../formula/expression';
import { groupColumns } from '../formula/grouping';
import { kindKey } from '../formula/kind';
import { printExpression } from '../formula/print';
import { expandFormula, type Formula, termKey } from '../formula/terms';
import { unlessRefused } from '../notice/notice';
import { remember } from '../runtime/remember';

export const formulaKey = ({ kind, response, terms, intercept, offsets, grouping }: Formula): string =>
  JSON.stringify([
    kindKey(kind),
    grouping?.style,
    groupColumns({ grouping }).toSorted(),
    printExpression(response),
    terms.map(termKey).sort(),
    intercept,
    termKey(offsets),
  ]);

function keyOf({ formula: text, factors = [], ...settings }: ModelSpec): string {
  const formula = unlessRefused(() => expandFormula(text));
  const used = formula && columnsIn(formula.response, ...formula.terms.flat());
  const choices = factors
    .filter(({ column }) => used?.includes(column) ?? true)
    .filter(({ reference, coding }) => coding === 'effect' || reference !== undefined)
    .map(({ column, reference, coding }) => JSON.stringify([column, coding === 'effect' || reference]));
  const others = Object.entries<unknown>(settings)
    .filter(([, value]) => value !== undefined)
    .map((entry) => JSON.stringify(entry));
  return JSON.stringify([formula ? formulaKey(formula) : text, choices.sort(), others.sort()]);
}

/** The same for specs that differ only in spelling, in the order of their terms, or in codings that they do not use. */
export const specKey = (spec: ModelSpec): string =>
  remember(specKey, [JSON.stringify(spec)], () => keyOf(spec));

export const isSameModel = (first: ModelSpec, second: ModelSpec): boolean =>
  specKey(first) === specKey(second);
