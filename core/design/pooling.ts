import { countsOf } from '../numeric/sums';
import type { Data } from '../table/data';
import { type FactorSource, levelCodes, levelsIn } from './factor';

/** In brackets, and in more of them if a real level is spelt so. */
const freeLevel = (name: string, taken: readonly string[]): string =>
  taken.includes(`(${name})`) ? freeLevel(`(${name})`, taken) : `(${name})`;

/**
 * A factor's levels on some rows, with (Other) and (Missing) last if it asks for them and has such rows.
 * Where it has none, its commonest level stands in.
 */
export function learnLevels(source: FactorSource, data: Data): { source: FactorSource; levels: string[] } {
  const real = levelsIn(source, data);
  const { fills, least, kind, expression } = source;
  if (!fills && !least) return { source, levels: real };
  const codes = levelCodes({ source: { kind, expression }, levels: real }, data);
  const [gaps, ...counts] = countsOf(
    codes.map((code) => code + 1),
    real.length + 1,
  );
  const kept = real.filter((_, level) => counts[level] >= (least ?? 0));
  const lumped = real.filter((_, level) => counts[level] < (least ?? 0));
  const other = lumped.length ? freeLevel('Other', real) : undefined;
  const missing = fills && gaps ? freeLevel('Missing', real) : undefined;
  const commonest = kept.length ? real[counts.indexOf(counts.reduce((a, b) => Math.max(a, b)))] : other;
  const pooling = {
    other,
    missing,
    lumped,
    forGaps: fills ? (missing ?? commonest) : undefined,
    forOthers: least ? (other ?? commonest) : undefined,
  };
  return {
    source: { ...source, pooling },
    levels: [...kept, other, missing].filter((level) => level !== undefined),
  };
}
