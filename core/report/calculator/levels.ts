import type { FactorSource } from '../../design/factor';
import { InputError } from '../../notice/notice';
import { countText } from '../../notice/phrases';
import { indices } from '../../numeric/sums';
import { seasonsOf } from '../../table/calendar';
import { DAY_MS } from '../../table/cell-text';
import { held, type Scope, toExcel } from './arithmetic';

/** Each level is compared with the input at every change. */
const MOST_LEVELS = 100_000;

export interface LevelList {
  label: string;
  source: FactorSource;
  levels: readonly string[];
  /** Whether numbers are one level only if equal, and not also if they agree to 15 digits. */
  isExact?: boolean;
}

/** What the source's arithmetic gives at a level. */
export function levelValue({ kind, expression }: FactorSource, level: string): number | string {
  if (kind === 'categorical') return level;
  if (kind === 'season') return (seasonsOf(expression) as string[]).indexOf(level) + 1;
  if (kind === 'logical') return Number(level === 'TRUE');
  return kind === 'date' ? Date.parse(`${level.replace(' ', 'T')}Z`) / DAY_MS : Number(level);
}

const lists = new WeakMap<Scope, Map<string, { range: string; position: string }>>();

/**
 * The list of some levels, and the address of the input's place in it: from 1, or 0 if it is not there.
 * MATCH would ignore case and read * and ? as wildcards.
 */
export function lookUp(
  scope: Scope,
  { label, source, levels, isExact }: LevelList,
): { range: string; position: string } {
  if (levels.length > MOST_LEVELS)
    throw new InputError(
      `${label} has ${countText(levels.length)} levels, and a calculator looks up at most ${countText(MOST_LEVELS)}.`,
    );
  const { workings } = scope;
  const x = held(scope, label, toExcel(scope, source.expression));
  const known = lists.get(scope) ?? new Map<string, { range: string; position: string }>();
  const key = JSON.stringify([x, levels]);
  const earlier = known.get(key);
  if (earlier) return earlier;
  const range = workings.list(
    label,
    levels.map((level) => levelValue(source, level)),
  );
  const places = workings.list(
    'Place',
    indices(levels.length).map((level) => level + 1),
  );
  const digit = isExact ? '0' : `0.5*10^(INT(LOG10(ABS(${x})+1E-200))-14)`;
  const matches =
    source.kind === 'categorical'
      ? `EXACT(${range},${x})`
      : `(ABS(${range}-${x})<=${source.kind === 'date' ? `0.5/${DAY_MS}` : digit})`;
  const position = held(
    scope,
    `Place of ${label} in its list`,
    `IFERROR(SUMPRODUCT(MAX(${matches}*${places})),0)`,
  );
  lists.set(scope, known.set(key, { range, position }));
  return { range, position };
}

/** Without (Other) and (Missing), which come last. */
export const realLevels = ({ levels, source: { pooling } }: LevelList): string[] =>
  levels.filter((level) => level !== pooling?.other && level !== pooling?.missing);

/** The address of the input's place among a factor's levels, where a stand-in's counts. */
export function factorPosition(scope: Scope, factor: LevelList): string {
  const { label, levels, source } = factor;
  const { position } = lookUp(scope, { ...factor, levels: realLevels(factor) });
  if (!source.pooling) return position;
  const [gap, other] = [source.pooling.forGaps, source.pooling.forOthers].map((level) =>
    level === undefined ? 0 : levels.indexOf(level) + 1,
  );
  const formula = `IF(ISERROR(${toExcel(scope, source.expression)}),${gap},IF(${position}=0,${other},${position}))`;
  return held(scope, `Place of ${label} or its stand-in`, formula);
}
