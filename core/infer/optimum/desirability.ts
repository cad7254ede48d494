import { sum } from '../../numeric/sums';

export const AIMS = ['max', 'min', 'target'] as const;

/** What is wanted of one response. `target` counts only for that aim. */
export interface Goal extends Record<'low' | 'target' | 'high' | 'weight', number> {
  aim: (typeof AIMS)[number];
}

/** A goal's score is the lesser of two straight lines in y, which cross where it is 1. */
export interface Ramp {
  peak: number;
  /** Below and above the peak. */
  slopes: [number, number];
  /** The weights add up to 1. */
  share: number;
}

/** Past the ideal a score still creeps up, so that of equally desirable settings the one that goes furthest wins. */
const CREEP = 1e-4;
/** Below this score, the search's logarithm goes on as its tangent. */
export const LEAST_LOGGED = 1e-4;

export function rampsOf(goals: readonly Goal[]): Ramp[] {
  const total = sum(goals.map(({ weight }) => weight));
  return goals.map(({ aim, low, target, high, weight }): Ramp => {
    const share = weight / total;
    const slope = 1 / (high - low);
    if (aim === 'max') return { peak: high, slopes: [slope, CREEP * slope], share };
    if (aim === 'min') return { peak: low, slopes: [-CREEP * slope, -slope], share };
    return { peak: target, slopes: [1 / (target - low), -1 / (high - target)], share };
  });
}

/** The desirability before it is cut off: negative where the goal is missed. */
export const scoreOf = ({ peak, slopes }: Ramp, y: number): number =>
  1 + slopes[y < peak ? 0 : 1] * (y - peak);

export const desirabilityOf = (ramp: Ramp, y: number): number => Math.min(1, Math.max(0, scoreOf(ramp, y)));

/** Derringer and Suich's: the weighted geometric mean. */
export const overallDesirability = (ramps: readonly Ramp[], responses: readonly number[]): number =>
  ramps.reduce((product, ramp, k) => product * desirabilityOf(ramp, responses[k]) ** ramp.share, 1);

export const extendedLog = (score: number, least: number): number =>
  score > least ? Math.log(score) : Math.log(least) + score / least - 1;

/** The log of the overall desirability. Where that is 0 this still has a slope, and falls with the weighted shortfalls. */
export function meritOf(ramps: readonly Ramp[], responses: readonly number[]): number {
  let merit = 0;
  for (let k = 0; k < ramps.length; k++)
    merit += ramps[k].share * extendedLog(scoreOf(ramps[k], responses[k]), LEAST_LOGGED);
  return Number.isFinite(merit) ? merit : -Infinity;
}
