import { type Phrase, sentence, type SentenceBlock } from '../../../blocks/block';
import { desirabilityOf, type Goal, overallDesirability, scoreOf } from '../../../infer/optimum/desirability';
import type { Factor } from '../../../infer/optimum/factors';
import { isIsolated } from '../../../infer/optimum/isolation';
import { distanceIn } from '../../../infer/optimum/region';
import type { Notice } from '../../../notice/notice';
import { listText } from '../../../notice/phrases';
import type { Optimum } from '../../../project/aims/optimum';
import { leewayOf, limitText, settingText } from '../../../project/aims/study';
import type { Project } from '../../../project/project';
import { MOST_HELD } from '../../../results/fit-charts';
import { meanLabel } from '../../../results/response-wording';
import { numberText, valueText } from '../../../results/wording';
import { remember } from '../../../runtime/remember';

/** The search stops this close to the ellipsoid's edge. */
const AT_EDGE = 1 - 1e-4;

const ISOLATED: Notice = {
  code: 'optimum-isolated',
  message:
    'Hardly any rows are near these settings: they lie in a gap in the data, or out at its fringe. The prediction rests on the model’s shape, so confirm it with a run, or bound the factors to where the rows are.',
};

export function goalText({ aim, low, target, high }: Goal): string {
  const [from, to] = [low, high].map(limitText);
  if (aim === 'target') return `Target ${limitText(target)}, within ${from} to ${to}`;
  return aim === 'max' ? `Maximize: above ${from}, ideally ${to}` : `Minimize: below ${to}, ideally ${from}`;
}

/** What must hold for the goal to be met at all. */
export function needText({ aim, low, high }: Goal): string {
  if (aim === 'target') return `between ${limitText(low)} and ${limitText(high)}`;
  return aim === 'max' ? `above ${limitText(low)}` : `below ${limitText(high)}`;
}

/** A setting, as finely as the factor's range calls for. */
export function roundedSetting({ aimed }: Optimum, factor: Factor, value: number): string {
  const reader = aimed.find(({ inputs }) => inputs.includes(factor.name));
  if (!factor.number || !reader) return settingText(factor, value);
  const isZero = Math.abs(value) < 1e-6 * (factor.max - factor.min);
  return valueText(reader.fit, factor.name, isZero && factor.min <= 0 ? 0 : value);
}

export const isFixed = ({ problem }: Optimum, k: number): boolean =>
  problem.space.freedoms[k].low === problem.space.freedoms[k].high;

export function headline(optimum: Optimum, digits: number): SentenceBlock {
  const { aimed, factors, best, problem, misses } = optimum;
  const settings = factors.map(
    (factor, k) => `${factor.label} = ${roundedSetting(optimum, factor, best.point[k])}`,
  );
  const varied = settings.filter((_, k) => !isFixed(optimum, k));
  const place: Phrase = { strong: listText(varied.length ? varied : settings) };
  const locked = settings.filter((_, k) => varied.length && isFixed(optimum, k) && !factors[k].nuisance);
  const held = locked.length ? `, with ${listText(locked, MOST_HELD)} held` : '';
  const outcomes = listText(
    aimed.map(({ fit }, k) => `${meanLabel(fit)} is ${numberText(best.responses[k], digits)}`),
  );
  if (misses.length)
    return sentence(
      { strong: `No setting meets ${aimed.length > 1 ? 'every' : 'the'} goal.` },
      ' The nearest miss is at ',
      place,
      `${held}, where the predicted ${outcomes}.`,
    );
  const overall = numberText(overallDesirability(problem.ramps, best.responses), 3);
  return sentence(
    varied.length ? 'The best settings are ' : 'Nothing is left to vary. The settings are ',
    place,
    `${held}, where the predicted ${outcomes}. The overall desirability is ${overall}, on a scale from 0 to 1.`,
  );
}

function missNotices({ aimed, best, problem, misses }: Optimum): Notice[] {
  return misses.map(({ goal: k, alone }) => {
    const { fit, goal } = aimed[k];
    const failure = `${meanLabel(fit)} fails: it must be ${needText(goal)}, and is ${numberText(best.responses[k])}.`;
    const cause =
      scoreOf(problem.ramps[k], alone) > 0
        ? `That goal could be met alone, but not together with the ${aimed.length > 2 ? 'others' : 'other'}.`
        : `Within the data and any bounds it comes no nearer than ${numberText(alone)}, whatever else is wanted.`;
    return { code: 'goal-missed', message: `${failure} ${cause}` };
  });
}

export function optimumNotices(project: Project, optimum: Optimum): Notice[] {
  const { factors, best, problem, region, misses, aimed } = optimum;
  const held = factors.flatMap((factor, k): Notice[] => {
    const { name: column, label, nuisance } = factor;
    if (!nuisance || leewayOf(project, factor).mode) return [];
    const message = `${label} is taken as ${nuisance}, so it is held at ${settingText(factor, best.point[k])} and not optimized.`;
    const fixes = [{ label: `Let ${label} vary`, command: 'setLeeway', args: { column, mode: 'vary' } }];
    return [{ code: 'nuisance-held', tone: 'info', message, fixes }];
  });
  const ends = factors.filter(
    ({ number, min, max }, k) => number && !isFixed(optimum, k) && [min, max].includes(best.point[k]),
  );
  const wholes = factors.filter(
    (factor, k) => problem.space.freedoms[k].isWhole && !leewayOf(project, factor).mode,
  );
  const isAtEdge =
    ends.length > 0 || (problem.space.smooth.length > 0 && distanceIn(region, best.point) > AT_EDGE);
  const isIdeal =
    !misses.length && problem.ramps.every((ramp, k) => desirabilityOf(ramp, best.responses[k]) > 1 - 1e-6);
  const labels = (some: Factor[]): string => listText(some.map(({ label }) => label));
  const remarks = {
    'at-edge':
      isAtEdge &&
      `This is at the edge of the region that the data covers${ends.length ? `, in ${labels(ends)}` : ''}. Better settings may lie beyond it, but only new runs can show that.`,
    'whole-numbers':
      wholes.length > 0 &&
      `${labels(wholes)} ${wholes.length > 1 ? 'are' : 'is'} kept to whole numbers, as in the data.`,
    'not-unique':
      isIdeal &&
      aimed.some(({ goal }) => goal.aim === 'target') &&
      'Every goal is met in full, and other settings may do as well.',
  };
  return [
    ...missNotices(optimum),
    ...(remember(isIsolated, [best], () => isIsolated(factors, best.point)) ? [ISOLATED] : []),
    ...held,
    ...Object.entries(remarks).flatMap(([code, message]): Notice[] =>
      message ? [{ code, tone: 'info', message }] : [],
    ),
  ];
}
