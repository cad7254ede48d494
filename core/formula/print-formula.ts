import { unlessRefused } from '../notice/notice';
import { printGrouping } from './grouping';
import { withinKind } from './kind';
import { printExpression } from './print';
import { expandFormula, type Formula } from './terms';

type Names = readonly string[];

const keyOf = (term: Names): string => [...term].sort().join(':');
const sum = (terms: readonly Names[]): string => terms.map((term) => term.join(':')).join(' + ');
const bracketed = (terms: readonly Names[]): string => (terms.length > 1 ? `(${sum(terms)})` : sum(terms));

/** Shorthands that may stand for some of the terms: `a * b * c`, `(a + b + c)^2` and `(a + b) * f`. */
function* shorthands(terms: readonly Names[]): Generator<string> {
  const highest = terms[terms.length - 1];
  const crossed = new Set(terms.flatMap((term) => (term.length > 1 ? term : [])));
  const mains = terms.filter((term) => term.length === 1 && crossed.has(term[0]));
  const keys = new Set(terms.map(keyOf));
  yield highest.join(' * ');
  if (mains.length >= highest.length) yield `${bracketed(mains)}^${highest.length}`;
  for (const name of highest) {
    const partners = terms.filter((term) => !term.includes(name) && keys.has(keyOf([...term, name])));
    if (partners.length < 2) continue;
    yield `${bracketed(partners)} * ${name}`;
    yield `${name} * ${bracketed(partners)}`;
  }
}

function expanded(right: string): Names[] | undefined {
  const formula = unlessRefused(() => expandFormula(`y ~ ${right}`));
  return formula && namesOf(formula);
}

const namesOf = ({ terms }: Pick<Formula, 'terms'>): Names[] =>
  terms.map((term) => term.map((variable) => printExpression(variable)));

/** The shortest spelling found that gives the same terms in the same order, since order decides sequential sums. */
function printTerms(given: readonly Names[]): string {
  const terms = given.toSorted((a, b) => a.length - b.length);
  let best = sum(terms);
  if (terms.every((term) => term.length === 1)) return best;
  const wanted = terms.map(keyOf).join('+');
  for (const shorthand of shorthands(terms)) {
    const covered = new Set(expanded(shorthand)?.map(keyOf));
    const first = terms.findIndex((term) => covered.has(keyOf(term)));
    if (first < 0) continue;
    const after = terms.slice(first).filter((term) => !covered.has(keyOf(term)));
    const text = [sum(terms.slice(0, first)), shorthand, sum(after)].filter(Boolean).join(' + ');
    if (text.length < best.length && expanded(text)?.map(keyOf).join('+') === wanted) best = text;
  }
  return best;
}

/** What follows the `~`, up to any grouping. */
export function printRightSide(formula: Formula): string {
  const offsets = formula.offsets.map((offset) => ` + offset(${printExpression(offset)})`).join('');
  if (!formula.terms.length) return (formula.intercept ? '1' : '0') + offsets;
  return (formula.intercept ? '' : '0 + ') + printTerms(namesOf(formula)) + offsets;
}

/** `more` is added to the terms as it is. */
export const printFormula = (formula: Formula, more = ''): string =>
  withinKind(
    formula.kind,
    `${printExpression(formula.response)} ~ ${printRightSide(formula)}${more}${printGrouping(formula.grouping)}`,
  );
