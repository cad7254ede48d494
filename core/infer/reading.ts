import { type DesignColumn, type FactorVariable, familyOf } from '../design/encoding';
import { inputsIn, type Origins, spelledOut } from '../design/inputs';
import { readBasis } from '../design/bases/bases';
import { constantValue, peelLine, peelPower } from '../design/response';
import { columnsIn, type Expression, literal, rewrite, unwrapped } from '../formula/expression';
import { printExpression } from '../formula/print';
import { isFill, marksFilledGaps, withoutStandIns } from '../formula/stand-ins';
import type { Fit } from '../model/fit';

/** A factor's share of a column: its rows at a level, or that level against the reference or the average. */
export interface LevelPiece {
  kind: 'level';
  reads: string[];
  factor: FactorVariable;
  level: number;
  role: 'within' | 'reference' | 'average';
}

/** A number's share of a column: a base to a whole power. */
export interface NumberPiece {
  kind: 'number';
  reads: string[];
  /** As in the formula, and with what was learned written in. */
  written: Expression;
  base: Expression;
  key: string;
  power: number;
  /** The value of its one column at which the base is 0, or NaN. */
  zero: number;
  isOrthogonal: boolean;
}

export type Piece = LevelPiece | NumberPiece;

/** A coefficient as a difference or derivative of the fitted function, which it equals under the `conditions`. */
export interface CoefficientReading {
  within: LevelPiece[];
  /** What the differences or derivatives are taken in. None for a mean. */
  across: Piece[];
  /** Numbers at their zero; factors at their reference level, or averaged over. */
  conditions: Piece[];
  /** Whether a higher power is in the model, so that a slope holds at one point only. */
  isLocal: boolean;
}

/** The value of the column inside `expression` at which that equals `target`. */
export function solveFor(expression: Expression, target: number): number {
  const { line, rest } = peelLine(expression);
  const value = (target - line.offset) / line.slope + 0;
  if (rest.type === 'column' || isFill(rest)) return value;
  const step = peelPower(rest);
  if (!step) return NaN;
  const inner = step.power ? (value / step.factor) ** (1 / step.power) : Math.exp(value / step.factor);
  return Number.isFinite(inner) ? solveFor(step.of, inner) : NaN;
}

function numberPieces(origins: Origins, asWritten: Expression, bound: Expression, power = 1): NumberPiece[] {
  const [written, base] = [unwrapped(asWritten), unwrapped(bound)];
  if (written.type === 'binary' && base.type === 'binary') {
    const [left, right] = [written.left, written.right].map(constantValue);
    if (written.operator === '^' && Number.isInteger(right) && right > 0)
      return numberPieces(origins, written.left, base.left, power * right);
    if (written.operator === '*' && Number.isNaN(left) && Number.isNaN(right))
      return [
        ...numberPieces(origins, written.left, base.left, power),
        ...numberPieces(origins, written.right, base.right, power),
      ];
  }
  const reads = inputsIn(origins, base);
  const key = printExpression(base);
  return [{ kind: 'number', reads, written, base, key, power, zero: solveFor(base, 0), isOrthogonal: false }];
}

/** With x × x as x². */
function gathered(pieces: readonly Piece[]): Piece[] {
  const byKey = new Map<string, Piece>();
  for (const piece of pieces) {
    const key = `${piece.kind} ${keyOf(piece)}`;
    const known = byKey.get(key);
    byKey.set(key, known?.kind === 'number' ? { ...known, power: known.power + powerOf(piece) } : piece);
  }
  return [...byKey.values()];
}

function piecesOf({ encoding: { terms, variables }, plan }: Fit, { term, parts }: DesignColumn): Piece[] {
  const pieces = parts.flatMap((part, k): Piece[] => {
    const variable = variables[terms[term].variables[k]];
    if (variable.kind === 'factor') {
      const role = terms[term].everyLevel[k]
        ? 'within'
        : variable.coding === 'effect'
          ? 'average'
          : 'reference';
      // A season comes round at every stage of a trend in its date, and a gap is no value of its number.
      const standsApart =
        variable.source.kind === 'season' || marksFilledGaps(variable.expression, plan.variables);
      const reads = standsApart ? [variable.name] : inputsIn(plan, variable.expression);
      return [{ kind: 'level', reads, factor: variable, level: part, role }];
    }
    const written = withoutStandIns(spelledOut(plan, variable.expression));
    const values = variable.values.map((value) => withoutStandIns(spelledOut(plan, value)));
    const basis = readBasis(written);
    if (!basis) return numberPieces(plan, written, values[0]);
    if (basis.learns === 'nothing') return numberPieces(plan, basis.of, values[0], part + 1);
    return numberPieces(plan, written, values[part]).map((piece) => ({ ...piece, isOrthogonal: true }));
  });
  return gathered(pieces);
}

const overlap = (a: Piece, b: Piece): boolean => a.reads.some((name) => b.reads.includes(name));
const keyOf = (piece: Piece): string => (piece.kind === 'number' ? piece.key : piece.factor.name);
const powerOf = (piece: Piece): number => (piece.kind === 'number' ? piece.power : 1);
const canVanish = (piece: Piece): boolean =>
  piece.kind === 'number' ? !Number.isNaN(piece.zero) : piece.role !== 'within';

/** Whether a product drops out when differences or derivatives are taken in `across`. */
const dropsOut = (product: readonly Piece[], across: readonly Piece[]): boolean =>
  across.some((own) => {
    const shared = product.filter((piece) => overlap(piece, own));
    const power = shared.reduce((sum, piece) => sum + powerOf(piece), 0);
    return shared.every((piece) => keyOf(piece) === keyOf(own)) && power < powerOf(own);
  });

/** Whether the model has a value where `condition` is 0, as it has not at x = 0 beside log(x). */
function isDefinedAt(condition: Piece, pieces: readonly Piece[]): boolean {
  if (condition.kind === 'level') return true;
  const [name] = condition.reads;
  const atZero = (node: Expression): Expression =>
    node.type === 'column' && node.name === name ? literal(condition.zero) : node;
  return pieces.every((piece) => {
    if (piece.kind === 'level' || !overlap(piece, condition)) return true;
    const value = rewrite(piece.base, atZero);
    return columnsIn(value).length > 0 || !Number.isNaN(constantValue(value));
  });
}

function read(own: Piece[], others: readonly Piece[][]): CoefficientReading | undefined {
  const isTangled = own.some((piece, i) => own.slice(0, i).some((earlier) => overlap(earlier, piece)));
  if (isTangled || own.some((piece) => piece.kind === 'number' && piece.isOrthogonal)) return undefined;
  const within = own.filter(
    (piece): piece is LevelPiece => piece.kind === 'level' && piece.role === 'within',
  );
  const across = own.filter((piece) => !(within as Piece[]).includes(piece));
  const conditions = new Map<string, Piece>();
  let isLocal = false;
  for (const product of others.filter((other) => !dropsOut(other, across))) {
    let vanishing = product.filter((piece) => canVanish(piece) && !own.some((mine) => overlap(mine, piece)));
    if (!vanishing.length) {
      const isHigher = (piece: Piece): boolean =>
        across.some((mine) => keyOf(mine) === keyOf(piece) && powerOf(mine) < powerOf(piece));
      vanishing = product.filter((piece) => canVanish(piece) && isHigher(piece));
      isLocal = true;
    }
    if (!vanishing.length) return undefined;
    for (const piece of vanishing)
      for (const name of piece.reads) {
        const known = conditions.get(name) ?? piece;
        const isSamePoint = known.kind === 'number' && piece.kind === 'number' && known.zero === piece.zero;
        if (keyOf(known) !== keyOf(piece) && !isSamePoint) return undefined;
        conditions.set(name, known);
      }
  }
  const distinct = [...new Set(conditions.values())];
  const pieces = others.flat();
  if (!distinct.every((condition) => isDefinedAt(condition, pieces))) return undefined;
  return { within, across, conditions: distinct, isLocal };
}

/**
 * A coefficient has a meaning of its own if every other column that would enter the same difference can be made
 * zero. The function returned says how, or gives undefined.
 */
export function readerOf(fit: Fit): (column: DesignColumn) => CoefficientReading | undefined {
  const { encoding } = fit;
  // Columns that differ only in their levels stand or fall together.
  const families = new Map(encoding.columns.map((column) => [familyOf(encoding, column), column]));
  const products = Array.from(families, ([key, column]) => ({ key, pieces: piecesOf(fit, column) }));
  return (column) => {
    const own = familyOf(encoding, column);
    const others = products.flatMap(({ key, pieces }) => (key === own ? [] : [pieces]));
    return read(piecesOf(fit, column), others);
  };
}
