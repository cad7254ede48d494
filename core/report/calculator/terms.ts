import type { DesignColumn, FactorVariable } from '../../design/encoding';
import { type Expression, unwrapped } from '../../formula/expression';
import { superscript, variableLabel } from '../../formula/label';
import { printExpression } from '../../formula/print';
import type { RowForm } from '../../linear/row-pass';
import type { Fit } from '../../model/fit';
import { Wide } from '../../numeric/double-double';
import { evaluate } from '../../table/evaluate';
import { extentOf } from '../../table/table';
import { held, type Scope, toExcel } from './arithmetic';
import { factorPosition } from './levels';
import { shortName } from './workings';

// A spreadsheet has 16 digits, which the powers of a year use up by cancelling. So where that would happen each
// number is measured from its middle, and the coefficients are multiplied out to match in double-double.

/** One of the things that design columns are products of: a number, or a factor's contrast. */
interface Part {
  label: string;
  operand: string;
  /** The middle of its values, and how many times its size exceeds their spread. */
  middle: number;
  excess: number;
  isCentred?: boolean;
}

/** `weight` times the product of its parts, where a power repeats one. */
interface Product {
  parts: Part[];
  weight: Wide;
}

export interface Terms {
  rows: { label: string; formula: string }[];
  /** A linear form in the shifted design columns, plus a constant, as a weight for each row. */
  express(form: Omit<RowForm, 'kind'>, constant?: number): number[];
}

/** Four digits may be lost to cancelling. */
const MOST_EXCESS = 1e4;
const MOST_POWER = 32;
/** A product with more distinct centred parts would multiply out to too many rows. */
const MOST_CENTRED = 8;
const SAMPLED_ROWS = 1000;

const times = ({ hi, lo }: Wide, factor: number): Wide => new Wide().set(hi, lo).multiply(factor);

const isProduct = (node: Expression): boolean => node.type === 'binary' && '*^'.includes(node.operator);

function productsOf(scope: Scope, fit: Fit): Product[] {
  const { encoding, table, rows } = fit;
  const stride = Math.ceil(rows.length / SAMPLED_ROWS);
  const sample = rows.filter((_, i) => i % stride === 0);
  const known = new Map<string, Part>();

  function numberPart(node: Expression, label: string): Part {
    const key = printExpression(node);
    if (!known.has(key)) {
      const operand = held(scope, label, toExcel(scope, node));
      scope.workings.refuse(`ISERROR(${operand})`, `${shortName(label)} is undefined for these values.`);
      const { min, max } = extentOf(evaluate(node, table, sample));
      const half = (max - min) / 2;
      const unit = 10 ** Math.floor(Math.log10(half) - 1);
      const middle = half > 0 ? Number((Math.round((min + half) / unit) * unit).toPrecision(15)) : 0;
      known.set(key, { label, operand, middle, excess: half > 0 ? 1 + Math.abs(middle) / half : 1 });
    }
    return known.get(key) as Part;
  }

  function multiplyBy(product: Product, expression: Expression, label?: string): void {
    const node = unwrapped(expression);
    const right = node.type === 'binary' ? unwrapped(node.right) : undefined;
    const constant = right?.type === 'number' ? right.value : NaN;
    const isPower = Number.isInteger(constant) && constant > 0 && constant <= MOST_POWER;
    if (node.type === 'number') product.weight.multiply(node.value);
    else if (node.type === 'binary' && node.operator === '*')
      for (const side of [node.left, node.right]) multiplyBy(product, side);
    else if (node.type === 'binary' && node.operator === '^' && isPower && product.parts.length < MOST_POWER)
      for (let k = 0; k < constant; k++) multiplyBy(product, node.left);
    else if (node.type === 'binary' && node.operator === '/' && constant && isProduct(unwrapped(node.left))) {
      product.weight.divide(constant);
      multiplyBy(product, node.left);
    } else product.parts.push(numberPart(node, label ?? variableLabel(node)));
  }

  const positions = new Map<FactorVariable, string>();
  function contrastPart(factor: FactorVariable, level: number, everyLevel: boolean): Part {
    if (!positions.has(factor)) {
      const position = factorPosition(scope, factor);
      scope.workings.refuse(
        `${position}=0`,
        `${shortName(factor.label)} is not a level that the model was fitted to.`,
      );
      positions.set(factor, position);
    }
    const at = (place: number): string => `(${positions.get(factor)}=${place + 1})`;
    const operand =
      factor.coding === 'effect' && !everyLevel ? `(${at(level)}-${at(factor.omitted)})` : `(${at(level)}*1)`;
    if (!known.has(operand))
      known.set(operand, { label: `${factor.label} ${factor.levels[level]}`, operand, middle: 0, excess: 1 });
    return known.get(operand) as Part;
  }

  return encoding.columns.map(({ term, parts }: DesignColumn) => {
    const product: Product = { parts: [], weight: new Wide().set(1) };
    parts.forEach((part, k) => {
      const variable = encoding.variables[encoding.terms[term].variables[k]];
      if (variable.kind === 'factor')
        product.parts.push(contrastPart(variable, part, encoding.terms[term].everyLevel[k]));
      else
        multiplyBy(
          product,
          variable.values[part],
          variable.label + (variable.values.length > 1 ? `, part ${part + 1}` : ''),
        );
    });
    return product;
  });
}

function powersOf(parts: readonly Part[]): [Part, number][] {
  const powers = new Map<Part, number>();
  for (const part of parts) powers.set(part, (powers.get(part) ?? 0) + 1);
  return [...powers];
}

/** With x = middle + t, xⁿ = Σ C(n, k) middleⁿ⁻ᵏ tᵏ. */
function multipliedOut({ parts, weight }: Product): Product[] {
  let products: Product[] = [{ parts: [], weight }];
  for (const [part, power] of powersOf(parts))
    products = products.flatMap((earlier) => {
      const expanded: Product[] = [];
      let share = earlier.weight;
      for (let k = power; k >= (part.isCentred ? 0 : power); k--) {
        expanded.unshift({ parts: [...earlier.parts, ...Array<Part>(k).fill(part)], weight: share });
        share = times(share, part.middle)
          .multiply(k)
          .divide(power - k + 1);
      }
      return expanded;
    });
  return products;
}

/** The rows of the table of terms: as a rule, one for each design column. */
export function termsOf(scope: Scope, fit: Fit): Terms {
  const products = productsOf(scope, fit);
  const far = products.filter(
    ({ parts }) => parts.reduce((all, { excess }) => all * excess, 1) > MOST_EXCESS,
  );
  for (const part of new Set(far.flatMap(({ parts }) => parts)))
    if (
      part.middle &&
      products.every(({ parts }) => !parts.includes(part) || new Set(parts).size <= MOST_CENTRED)
    ) {
      part.isCentred = true;
      part.label = `(${part.label} ${part.middle < 0 ? '+' : '−'} ${Math.abs(part.middle)})`;
      part.operand = held(scope, part.label, `${part.operand}-${scope.workings.number(part.middle)}`);
    }

  const rows: Terms['rows'] = [{ label: 'Constant', formula: '1' }];
  const places = new Map([['', 0]]);
  const sums = products.map((product) =>
    multipliedOut(product).map(({ parts, weight }) => {
      const powers = powersOf(parts);
      const factors = powers.map(([{ operand }, power]) => (power > 1 ? `${operand}^${power}` : operand));
      const key = factors.toSorted().join();
      if (!places.has(key)) {
        const label = powers
          .map(([part, power]) => part.label + (power > 1 ? superscript(power) : ''))
          .join(' × ');
        places.set(key, rows.push({ label, formula: factors.join('*') }) - 1);
      }
      return { place: places.get(key) as number, weight };
    }),
  );
  const { shifts } = fit.coefficients;
  return {
    rows,
    express({ columns, weights: { hi, lo } }, constant = 0) {
      const totals = rows.map((_, place) => new Wide().set(place ? 0 : constant));
      columns.forEach((column, k) => {
        totals[0].addProduct(hi[k], lo[k], -shifts[column], 0);
        for (const { place, weight } of sums[column])
          totals[place].addProduct(hi[k], lo[k], weight.hi, weight.lo);
      });
      return totals.map((total) => total.hi + 0);
    },
  };
}
