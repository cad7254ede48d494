import { type Block, sentence } from '../blocks/block';
import { percentText, pText } from '../blocks/format';
import type { EncodedTerm } from '../design/encoding';
import { inputsIn } from '../design/inputs';
import { printExpression } from '../formula/print';
import { marksFilledGaps } from '../formula/stand-ins';
import { strengthOf } from '../infer/evidence';
import type { Fit } from '../model/fit';
import { listText } from '../notice/phrases';

interface TestedTerm {
  term: EncodedTerm;
  df: number;
  p: number;
}

interface TermTests {
  tests: readonly TestedTerm[];
  isRobust: boolean;
  /** Type I tests, where the kind has them: each term is tested after those above it only. */
  sequential?: 'shown' | 'offered';
  /** Of all the terms together. */
  overallP: number;
}

const variablesOf = ({ term }: TestedTerm): string[] =>
  term.term.map((variable) => printExpression(variable));

const isPartOf = (inner: TestedTerm, outer: TestedTerm): boolean =>
  variablesOf(inner).every((variable) => variablesOf(outer).includes(variable));

/** What could be misread in the list of clear terms. */
function caution(
  { plan }: Fit,
  clear: readonly TestedTerm[],
  unclear: readonly TestedTerm[],
  sequential: TermTests['sequential'],
): string {
  const reads = ({ term }: TestedTerm): string[] => inputsIn(plan, ...term.term);
  const contains = (outer: string[], inner: string[]): boolean =>
    outer.length > inner.length && inner.every((name) => outer.includes(name));
  const products = clear.map(reads).filter((names) => names.length > 1);
  if (clear.map(reads).some((inner) => products.some((outer) => contains(outer, inner))))
    return ' Read interactions first: where variables interact, the effect of each depends on the other.';
  const keys = unclear
    .filter(({ term }) => !term.term.some((variable) => marksFilledGaps(variable, plan.variables)))
    .map((test) => JSON.stringify(reads(test)));
  if (sequential === 'shown' || new Set(keys).size === keys.length) return '';
  const advice = sequential
    ? 'type I tests them in turn'
    : 'remove them one at a time, the highest power first';
  return ` Terms of one variable can stand in for each other; ${advice}.`;
}

/** Says which terms clearly add to the fit. */
export function termsVerdict(
  fit: Fit,
  { tests, isRobust, sequential, overallP }: TermTests,
  confidence: number,
): Block[] {
  const tested = tests.filter((test) => !Number.isNaN(test.p));
  if (!tested.length) return [];
  const [clear, narrow, unclear] = (['clear', 'narrow', 'none'] as const).map((strength) =>
    tested.filter((test) => strengthOf(test.p, confidence) === strength),
  );
  const names = (some: TestedTerm[], most: number): string =>
    listText(
      some.map(({ term }) => term.label),
      most,
    );
  const opening = `At the ${percentText(1 - confidence)} level${isRobust ? ', by the robust tests' : ''}, `;
  const untested = tests.filter(({ df }) => !df);
  const aliased = untested.length ? ` ${names(untested, 3)} cannot be tested apart from the others.` : '';
  const carried = unclear.filter((test) => [...clear, ...narrow].some((other) => isPartOf(test, other)));
  const idle = unclear.filter((test) => !carried.includes(test));
  const through = carried.length
    ? ` ${names(carried, 5)} ${carried.length > 1 ? 'matter' : 'matters'} through an interaction, whatever ${carried.length > 1 ? 'their own tests show' : 'its own test shows'}.`
    : '';
  const remark = through + aliased + caution(fit, [...clear, ...narrow], unclear, sequential);
  if (!clear.length && !narrow.length) {
    const isShared = tested.length > 1 && !isRobust && overallP < 1 - confidence;
    const ending = isShared ? ` on its own, though together they do (${pText(overallP)})` : '';
    return [sentence(opening, { strong: 'no term' }, ` clearly adds to the fit${ending}.${remark}`)];
  }
  const rest = idle.length ? `; ${names(idle, 5)} ${idle.length > 1 ? 'do' : 'does'} not` : '';
  const verb = (some: TestedTerm[]): string => (some.length > 1 ? 'add' : 'adds');
  const narrowly = listText(
    narrow.map((test) => `${test.term.label} (${pText(test.p)})`),
    4,
  );
  if (!clear.length)
    return [
      sentence(
        opening,
        { strong: narrowly },
        ` ${verb(narrow)} to the fit, though not clearly${rest}.${remark}`,
      ),
    ];
  const weaker = narrow.length ? `; ${narrowly} ${verb(narrow)} less clearly` : '';
  return [
    sentence(
      opening,
      { strong: names(clear, 6) },
      ` clearly ${verb(clear)} to the fit${weaker}${rest}.${remark}`,
    ),
  ];
}
