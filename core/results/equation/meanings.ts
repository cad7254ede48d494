import type { TableBlock } from '../../blocks/block';
import { figureColumn, textColumn } from '../../blocks/columns';
import { levelLabel } from '../../design/encoding';
import { inputsIn } from '../../design/inputs';
import { isScaling } from '../../design/learn';
import { labelIn } from '../../design/plan';
import { columnRef, columnsIn, unwrapped } from '../../formula/expression';
import { superscript } from '../../formula/label';
import { marksFilledGaps } from '../../formula/stand-ins';
import { coefficients } from '../../infer/estimates';
import {
  type CoefficientReading,
  type LevelPiece,
  type NumberPiece,
  type Piece,
  readerOf,
} from '../../infer/reading';
import { percentChangeOf, responseAt } from '../../infer/response-scale';
import { changeAcrossRange, percentRise, slopeChange, unitRise } from '../../infer/slopes';
import { trendLabel, type TrendUnit, trendUnitOf } from '../../infer/trends';
import { dependenciesOf, trulyAliased } from '../../linear/coefficients';
import type { Fit } from '../../model/fit';
import { predictorNamed } from '../../model/grid';
import { absorbedColumns, isShownColumn } from '../../model/groups';
import { modelledUnit, unitOf } from '../../model/units';
import { capitalized, countText, listText } from '../../notice/phrases';
import { amountText, changeUnit } from '../../table/names';
import { curveMeaning } from './curve-meanings';
import { eventLabel, exposureName, isLinked, meanLabel, rateLabel } from '../response-wording';
import type { Context, Result } from '../result';
import { asTrends } from '../trends';
import { followersNote, noteOf, numberText, responseLabel, valueText } from '../wording';

const MOST_EXPLAINED = 300;
const MOST_CONDITIONS = 6;
const COMPARED = { 'geometric mean': 'geometric means', mean: 'means', odds: 'odds' };

const changeSize = (change: number, unit?: string): string =>
  amountText(numberText(Math.abs(change)), changeUnit(unit));
const higher = (change: number, unit?: string): string =>
  `${changeSize(change, unit)} ${change < 0 ? 'lower' : 'higher'}`;
/** A fall is never rounded up to all there is. */
const percentSize = (percent: number): string => numberText(Math.abs(percent), percent < -99.9 ? 4 : 3);
const levelText = (fit: Fit, { factor, level }: LevelPiece): string => levelLabel(fit.plan, factor, level);
const powerLabel = (fit: Fit, { written, power }: NumberPiece): string => {
  const label = labelIn(fit.plan, written);
  if (power === 1) return label;
  return (written.type === 'binary' ? `(${label})` : label) + superscript(power);
};

/** `center`, `scale` or `coded`, if the piece is that of a plain column. */
const scalingOf = ({ written }: NumberPiece): string | undefined =>
  isScaling(written) && unwrapped(written.args[0].value).type === 'column' ? written.name : undefined;

function pointText(fit: Fit, piece: NumberPiece): string {
  const [name] = piece.reads;
  const scaling = scalingOf(piece);
  const predictor = predictorNamed(fit, name);
  const isOutside = predictor.kind === 'number' && (piece.zero < predictor.min || piece.zero > predictor.max);
  const remark = scaling
    ? scaling === 'coded'
      ? 'its midpoint'
      : 'its mean'
    : isOutside && 'outside the data';
  return `${predictor.label} = ${amountText(valueText(fit, name, piece.zero), unitOf(fit, columnRef(name)))}${remark ? ` (${remark})` : ''}`;
}

/** " for FUEL F1, at x = 0, averaged over BRAND", or nothing. */
function whereText(fit: Fit, { within, conditions }: CoefficientReading): string {
  const levels = within.map((piece) => levelText(fit, piece));
  const [points, averaged]: string[][] = [[], []];
  const isLong = conditions.length > MOST_CONDITIONS;
  for (const piece of isLong ? [] : conditions)
    if (piece.kind === 'number') points.push(pointText(fit, piece));
    else if (piece.role === 'average') averaged.push(piece.factor.label);
    else levels.push(levelText(fit, { ...piece, level: piece.factor.reference }));
  const parts = [
    levels.length && `for ${listText(levels, Infinity)}`,
    points.length && `at ${listText(points)}`,
    averaged.length && `averaged equally over the levels of ${listText(averaged)}`,
    isLong && 'where the other columns concerned are all 0',
  ];
  return parts.filter(Boolean).join(', ');
}

/** What a ratio is a ratio of. An exposure makes it a rate, which stays true if the exposure is a predictor too. */
function ratioSubject(fit: Fit): string {
  if (fit.link.ratio?.of === 'odds') return `the odds of ${eventLabel(fit)} are`;
  return `${rateLabel(fit)} is`;
}

/** A change in z, in y's own terms where it has some. */
function changeText(fit: Fit, change: number): string {
  const { scale } = fit.encoding;
  const percent = percentChangeOf(fit.link, change);
  if (Math.abs(percent) < 1e6 && percent > -99.99)
    return `${ratioSubject(fit)} ${percentSize(percent)}% ${percent < 0 ? 'lower' : 'higher'}`;
  const opposite = fit.link.direction < 0 ? ` (so ${scale.label} is ${change < 0 ? 'higher' : 'lower'})` : '';
  return `${responseLabel(fit)} is ${higher(change, modelledUnit(fit))}${opposite}`;
}

/** For a date that enters in its own days. */
function trendUnit(fit: Fit, piece: Piece): TrendUnit | undefined {
  if (piece.kind !== 'number' || (piece.written.type !== 'column' && scalingOf(piece) !== 'center'))
    return undefined;
  return trendUnitOf(fit, piece.reads[0]);
}

/** A rise of 1 in the piece's base, in its column's own units where those are in proportion. */
function unitText(fit: Fit, piece: NumberPiece): string {
  const [name] = piece.reads;
  const scaling = scalingOf(piece);
  if (piece.written.type !== 'column' && !scaling)
    return `each rise of 1 in ${labelIn(fit.plan, piece.written)}`;
  const unit = trendUnit(fit, piece);
  if (unit) return `each ${unit.noun} that passes in ${labelIn(fit.plan, name)}`;
  const predictor = predictorNamed(fit, name);
  const days = predictor.kind === 'number' && predictor.isDate;
  const size = unitRise(piece);
  const remark =
    scaling === 'scale' ? ' (one standard deviation)' : scaling === 'coded' ? ' (one coded unit)' : '';
  const own = changeUnit(unitOf(fit, columnRef(name)), size === 1);
  if (own) return `each extra ${amountText(numberText(size, 6), own)} of ${predictor.label}${remark}`;
  return `each rise of ${numberText(size, 6)}${days ? (size === 1 ? ' day' : ' days') : ''} in ${predictor.label}${remark}`;
}

function slopeText(fit: Fit, piece: NumberPiece, value: number, { isLocal }: CoefficientReading): string {
  const z = responseLabel(fit);
  if (piece.power === 2)
    return `the curve of ${z} against ${labelIn(fit.plan, piece.written)} bends ${value < 0 ? 'downward' : 'upward'}: its slope ${value < 0 ? 'falls' : 'rises'} by ${numberText(Math.abs(slopeChange(value)))} with ${unitText(fit, piece)}`;
  if (isLocal)
    return `the slope of ${z} is ${numberText(value)} for ${unitText(fit, piece)}; elsewhere on the curve it differs`;
  const rise = percentRise(fit.link, piece, value);
  if (rise) {
    const elasticity =
      fit.link.ratio && fit.link.ratio.of !== 'odds'
        ? `: an elasticity of ${numberText(rise.elasticity)}`
        : '';
    return `${changeText(fit, rise.change)} with each 1% rise in ${labelIn(fit.plan, piece.reads[0])}${elasticity}`;
  }
  const whole =
    scalingOf(piece) === 'coded'
      ? `; from its low end to its high end, ${changeText(fit, changeAcrossRange(value))}`
      : '';
  const unit = modelledUnit(fit);
  if (unit)
    return `${unitText(fit, piece)} goes with ${changeSize(value, unit)} ${value < 0 ? 'less' : 'more'} ${z}${whole}`;
  return `${changeText(fit, value)} with ${unitText(fit, piece)}${whole}`;
}

function baseline(fit: Fit, { factor, role }: LevelPiece): string {
  if (role === 'average') return `the average of the levels of ${factor.label}`;
  const reference = factor.levels[factor.reference];
  if (!marksFilledGaps(factor.expression, fit.plan.variables)) return reference;
  const label = labelIn(fit.plan, columnsIn(factor.expression)[0]);
  return reference === 'TRUE' ? `${label} missing, with ${label} at its mean` : `${label} at its mean`;
}

const againstText = (fit: Fit, piece: LevelPiece): string =>
  `for ${levelText(fit, piece)} than for ${baseline(fit, piece)}`;

/** What a further variable changes, in an interaction. */
function subjectText(fit: Fit, pieces: readonly Piece[]): string {
  const [first] = pieces;
  const label = (piece: Piece): string =>
    piece.kind === 'number' ? powerLabel(fit, piece) : levelText(fit, piece);
  if (pieces.length > 1) return `the coefficient of ${pieces.map(label).join(' × ')}`;
  if (first.kind === 'level')
    return `the difference in ${responseLabel(fit)}, ${levelText(fit, first)} minus ${baseline(fit, first)},`;
  if (first.power > 1) return `the coefficient of ${label(first)}`;
  const unit = trendUnit(fit, first);
  return `the slope of ${responseLabel(fit)} against ${label(first)}${unit ? `, per ${unit.noun},` : ''}`;
}

function meanText(fit: Fit, value: number): string {
  const y = responseAt(fit.link, value);
  if (exposureName(fit) && !Number.isNaN(y)) return `the fitted ${rateLabel(fit)} is ${numberText(y)}`;
  const own = `the fitted ${isLinked(fit) || fit.aimsAtTypical || fit.encoding.outcome ? '' : 'mean of '}${responseLabel(fit)} is ${amountText(numberText(value), modelledUnit(fit))}`;
  return !fit.link.isLinear && !Number.isNaN(y)
    ? `${own}, which puts ${meanLabel(fit)} at ${numberText(y)}`
    : own;
}

/** A height leaves the offset out, and so does a change in a column that the offset reads too. */
function omitsOffset({ plan }: Fit, { across }: CoefficientReading): boolean {
  if (!plan.offset) return false;
  const read = inputsIn(plan, plan.offset);
  return !across.length || across.some(({ reads }) => reads.some((name) => read.includes(name)));
}

/** Two seasons are never at one date, so any trend in that date is left out of their difference. */
function trendAside({ plan, encoding }: Fit, { across }: CoefficientReading): string | undefined {
  const seasons = across.flatMap((piece) =>
    piece.kind === 'level' && piece.factor.source.kind === 'season' ? piece.factor.expression : [],
  );
  const numbers = encoding.variables.flatMap(({ kind, expression }) => (kind === 'factor' ? [] : expression));
  const date = inputsIn(plan, ...seasons).find((name) => inputsIn(plan, ...numbers).includes(name));
  return date && `leaving the trend in ${labelIn(plan, date)} aside`;
}

function clauseOf(fit: Fit, reading: CoefficientReading, coefficient: number): string | undefined {
  const order = (piece: Piece): number => (piece.kind === 'number' ? piece.power : 0);
  const across = reading.across.toSorted((a, b) => order(b) - order(a));
  const value = across.reduce(
    (per, piece) => per * (trendUnit(fit, piece)?.days ?? 1) ** order(piece),
    coefficient,
  );
  const last = across.at(-1);
  if (!last) return meanText(fit, value);
  if (order(last) > (across.length > 1 ? 1 : 2)) return undefined;
  if (across.length === 1)
    return last.kind === 'level'
      ? `${changeText(fit, value)} ${againstText(fit, last)}`
      : slopeText(fit, last, value, reading);
  const isAtOnePoint =
    last.kind === 'number' && reading.conditions.some(({ reads }) => reads[0] === last.reads[0]);
  if (isAtOnePoint) return undefined;
  const change = last.kind === 'level' ? againstText(fit, last) : `with ${unitText(fit, last)}`;
  return `${subjectText(fit, across.slice(0, -1))} is ${higher(value)} ${change}`;
}

export interface Meaning {
  /** What the coefficient equals, or why it has no meaning of its own. Without a full stop. */
  text: string;
  /** Whether it is a slope or a difference that holds at every setting of the predictors. */
  holdsEverywhere?: boolean;
}

/** One for each of the first columns. */
export function coefficientMeanings(fit: Fit): Meaning[] {
  const { columns } = fit.encoding;
  const read = readerOf(fit);
  const estimates = coefficients(fit);
  const mixedWith = new Map<number, string[]>();
  for (const alias of trulyAliased(fit.coefficients))
    for (const column of dependenciesOf(fit.coefficients, alias))
      mixedWith.set(column, [...(mixedWith.get(column) ?? []).slice(0, 3), columns[alias.column].label]);
  return columns.slice(0, MOST_EXPLAINED).map((column, j) => {
    const { estimate } = estimates[j];
    if (fit.coefficients.unbounded?.includes(j)) return { text: 'It has no finite estimate' };
    if (Number.isNaN(estimate)) return { text: 'These rows cannot estimate it' };
    const mixed = mixedWith.get(j);
    if (mixed) {
      const others = mixed.length > 3 ? `${mixed.slice(0, 3).join(', ')} and others` : listText(mixed);
      return { text: `These rows cannot separate it from ${others}, so it has no meaning alone` };
    }
    if (!estimate && !(column.term < 0 && isLinked(fit)))
      return { text: 'It is 0, so it adds nothing to the fitted values' };
    const curved = curveMeaning(fit, column, estimate);
    if (curved) return { text: curved };
    const reading = read(column);
    const clause = reading && clauseOf(fit, reading, estimate);
    if (!clause)
      return {
        text:
          column.term < 0
            ? 'It sets the height of the fitted values, and has no plain meaning alone'
            : 'It has no plain meaning alone: read it with the related terms, in the effect plots',
      };
    const isPerUnit = exposureName(fit) && !reading.across.length;
    const aside = omitsOffset(fit, reading) && !isPerUnit && 'leaving the offset aside';
    const where = [whereText(fit, reading), aside, trendAside(fit, reading)].filter(Boolean).join(', ');
    if (where) return { text: `${capitalized(where)}, ${clause}` };
    const { across, isLocal } = reading;
    const holdsEverywhere =
      across.length === 1 && !isLocal && (across[0].kind === 'level' || across[0].power === 1);
    return {
      text: holdsEverywhere
        ? `${fit.aimsAtTypical ? 'Typically' : 'On average'}, ${clause}`
        : capitalized(clause),
      holdsEverywhere,
    };
  });
}

export function meaningsTable(fit: Fit, context: Context): TableBlock {
  const { columns } = fit.encoding;
  const isAsInR = context.medium === 'tables';
  const estimates = isAsInR ? coefficients(fit) : asTrends(fit, coefficients(fit));
  const notes = [
    fit.plan.inputs.length > 1 && 'Each comparison holds the other predictors fixed.',
    absorbedColumns(fit).length > 0 && `Rows are compared within the same ${listText(absorbedColumns(fit))}.`,
    followersNote(fit),
    'These are associations in the rows used, which need not be causes.',
    fit.link.ratio &&
      `Percentages compare ${exposureName(fit) ? 'rates' : COMPARED[fit.link.ratio.of]} of ${eventLabel(fit)}.`,
    fit.link.ratio?.of === 'odds' && 'Odds are p/(1 − p), and logit(p) is their logarithm.',
    isLinked(fit) &&
      !fit.link.ratio &&
      'probit(p) is the normal quantile of p; the effect plots show p itself.',
    columns.length > MOST_EXPLAINED && `Only the first ${countText(MOST_EXPLAINED)} coefficients are listed.`,
  ];
  return {
    type: 'table',
    id: 'meanings',
    title: 'What each coefficient says',
    columns: [
      textColumn('label', 'Term'),
      figureColumn('estimate', 'Estimate', 'The coefficient, as in the summary.'),
      textColumn('meaning', 'In words'),
    ],
    rows: coefficientMeanings(fit)
      .map(({ text }, j) => {
        return {
          model: context.modelId,
          term: columns[j].name,
          label: isAsInR ? columns[j].label : trendLabel(fit, columns[j]),
          estimate: estimates[j].estimate,
          meaning: `${text}.`,
        };
      })
      .filter((_, j) => isShownColumn(fit, columns[j])),
    note: noteOf(...notes),
  };
}

export const MEANINGS: Result = {
  id: 'meanings',
  title: 'Coefficients in words',
  pane: 'Equation',
  section: 'optional',
  blocks: (fit, context) => [meaningsTable(fit, context)],
  tables: { meanings: meaningsTable },
};
