import type { ModelSpec } from '../../design/spec';
import { isLeastSquares } from '../../estimators/least-squares/fit';
import type { Formula } from '../../formula/terms';
import type { Fit } from '../../model/fit';
import { formulaKey } from '../../model/key';
import type { BackTransform } from '../../model/method';
import { observedValues } from '../../model/observed';
import { InputError } from '../../notice/notice';
import { fUpperTail } from '../../numeric/distributions';
import { remember } from '../../runtime/remember';
import type { Data } from '../../table/data';
import type { RowSet } from '../../table/rows';
import { extentOf } from '../../table/table';
import { clockOf } from '../../table/timeline';
import type { OnProgress } from '../effort';
import type { Remark } from '../remarks';
import type { BestRule, Recipe } from '../settings';
import { byConsensus } from './consensus';
import { explodes, runsAway } from './reach';
import { LOG_SCALES, recipeName } from './recipes';
import { type Setting, settingOf } from './setting';
import {
  beatsMean,
  surelyBeatsMean,
  complexity,
  FEW_ROWS,
  isPlain,
  leaderOf,
  type Standing,
  standingOf,
} from './standings';
import { fitOn, formulaOn, type Outcome, outcomeOf, trialOf } from './trials';

/** How far a search has come. It takes a step for each split, first among scales and then among kinds. */
export interface Contest {
  setting: Setting;
  method: BackTransform;
  /** Those of the mean, and then of every Recipe that gave a model on each split. */
  standings: Standing[];
  steps: number;
  allSteps: number;
}

export interface Offer {
  standing: Standing;
  fit: Fit;
  formula: Formula;
  role: 'best' | 'relative' | 'simpler' | 'plain' | 'other';
}

/** With more rows than this to a coefficient, there is nothing for a penalty to mend. */
const MOST_ROWS_TO_SHRINK = 30;
/** Of mean absolute error over RMSE, which is 0.8 for normal errors. */
const MOST_HEAVY_TAILED = 0.76;
/** Shrinking gains nothing on fewer than three slopes (Stein). */
const LEAST_SIZE_TO_SHRINK = 4;
const USUAL_CHANCE = 0.05;
const SURE_CHANCE = 0.005;
/** Below this, a failure to beat the mean on left-out rows comes from a few wild ones. */
const CERTAIN_CHANCE = 1e-5;
const MOST_OFFERS = 4;
/** Of the greatest response to the least. Beyond it, the best model's typical error can dwarf the small values. */
const WIDE_RATIO = 300;
/** An alternative's error is at most this many times the best model's. */
const NEARLY_AS_GOOD = 1.15;
/** One row can cost a model that runs away more than all the others together. */
const GOOD_ENOUGH_FOR_SAFETY = 1.5;

function firstRecipes({ scales, grouped }: Setting): Recipe[] {
  const rules: Recipe['terms'][] = ['sparse', 'lean', 'whole'];
  return [
    { scale: scales[0].name, terms: 'mean' },
    { scale: scales[0].name, terms: 'straight' },
    ...scales.flatMap(({ name: scale }) => rules.map((terms) => ({ scale, terms }))),
    ...(grouped ? (['given', 'lean'] as const).map((terms) => ({ scale: 'grouped' as const, terms })) : []),
  ];
}

/** The other kinds that suit the leading scale, where they have something to mend. */
function laterRecipes({ empty, rows, predictors }: Setting, [, ...others]: readonly Standing[]): Recipe[] {
  if (!others.length) return [];
  const leader = leaderOf(others);
  const { scale } = leader.recipe;
  const isLinear = scale === 'lm' || scale === 'log' || scale === 'sqrt';
  const rowsEach = rows.length / Math.max(leader.size, predictors.length);
  const isWide = Math.max(leader.size, predictors.length + 1) >= LEAST_SIZE_TO_SHRINK;
  const shrinks = isWide && !empty.plan.offset && (isLinear || scale === 'logistic');
  const straight = others.find(({ recipe }) => recipe.terms === 'straight');
  const isNearlyStraight = straight !== undefined && straight.score < NEARLY_AS_GOOD * leader.score;
  const hasHeavyTails = leader.score < MOST_HEAVY_TAILED * leader.mse;
  const wanted: [boolean, Recipe][] = [
    [shrinks && rowsEach < MOST_ROWS_TO_SHRINK, { scale, terms: 'whole', kind: 'ridge' }],
    [shrinks && rowsEach < MOST_ROWS_TO_SHRINK / 2, { scale, terms: 'whole', kind: 'lasso' }],
    [
      shrinks && rowsEach < MOST_ROWS_TO_SHRINK / 2 && isNearlyStraight,
      { ...(straight ?? leader).recipe, kind: 'ridge' },
    ],
    [
      isLinear && rowsEach < 5 * MOST_ROWS_TO_SHRINK && hasHeavyTails,
      { scale, terms: 'lean', kind: 'robust' },
    ],
    [scale === 'log', { ...leader.recipe, kind: 'gamma' }],
    [scale === 'poisson', { scale, terms: 'lean', kind: 'negbin' }],
  ];
  return wanted.flatMap(([isWanted, recipe]) => (isWanted ? [recipe] : []));
}

function sharedSetting(start: ModelSpec, rule: BestRule, data: Data, domain: RowSet): Setting {
  const key = JSON.stringify([start, rule.scope, rule.ignoredColumns, rule.backTransform]);
  return remember(sharedSetting, [data.table, data.rows, domain, key], () =>
    settingOf(start, rule, data, domain),
  );
}

/** Runs the rule's steps, or all of them. Each is remembered, so asking for one more costs only that one. */
export function contestOf(
  start: ModelSpec,
  rule: BestRule,
  data: Data,
  domain: RowSet,
  report: OnProgress,
): Contest {
  const setting = sharedSetting(start, rule, data, domain);
  const { splits } = setting;
  const method = rule.backTransform;
  const allSteps = 2 * splits.length;
  const steps = Math.min(rule.steps ?? allSteps, allSteps);

  function judged(recipes: readonly Recipe[], count: number, stepsBefore: number): Standing[] {
    const trials = splits.slice(0, count).map((split, k) =>
      recipes.map((recipe, r) => {
        report((stepsBefore + k + r / recipes.length) / allSteps);
        return trialOf(setting, recipe, split, method);
      }),
    );
    return recipes.flatMap((recipe, r) => {
      const own = trials.flatMap((each) => each[r] ?? []);
      return own.length === count
        ? [standingOf(recipe, own, setting.empty.encoding.outcome !== undefined)]
        : [];
    });
  }

  const first = judged(firstRecipes(setting), Math.min(steps, splits.length), 0);
  if (first[0]?.recipe.terms !== 'mean')
    throw new InputError(
      `${setting.empty.plan.scale.label} hardly varies: without one of the folds, no model of it can be fitted.`,
    );
  if (steps <= splits.length) return { setting, method, standings: first, steps, allSteps };
  const later = judged(laterRecipes(setting, first), steps - splits.length, splits.length);
  return { setting, method, standings: steps < allSteps ? first : [...first, ...later], steps, allSteps };
}

/** The Recipe's model on all the rows, if there is one. */
export function finalFit(setting: Setting, recipe: Recipe): Fit | undefined {
  return remember(finalFit, [setting, recipeName(recipe)], () => {
    const formula = formulaOn(setting, recipe, setting.rows);
    return formula && fitOn(setting, formula, setting.rows);
  });
}

const testedRows = ({ setting, standings }: Contest): number =>
  Math.min(standings[0].losses.length, setting.rows.length);

/** The p-value of the plain model's F test, which no choice has flattered. It is 1 where the rows are not independent equals. */
function plainChance(contest: Contest): number {
  const { setting } = contest;
  const plain = contest.standings.find(isPlain);
  const isDependent = setting.table.folding?.column || clockOf(setting.table) || setting.grouped;
  const fit = plain && !isDependent && finalFit(setting, plain.recipe);
  if (!fit || !isLeastSquares(fit) || !isLeastSquares(setting.empty)) return 1;
  const [slopes, df] = [fit.size - 1, fit.rows.length - fit.size];
  return fUpperTail(((setting.empty.solution.sse / fit.solution.sse - 1) * df) / slopes, slopes, df);
}

/** Whether something predicts, even if a nested figure, which one wild fold can ruin, says otherwise. */
export function isBeyondLuck(contest: Contest): boolean {
  const [baseline, ...others] = contest.standings;
  return (
    others.some((each) => surelyBeatsMean(each, baseline, testedRows(contest))) ||
    plainChance(contest) < SURE_CHANCE
  );
}

/** Those that may win: none unless one has clearly beaten the mean, or the plain model is significant. */
function contenders(contest: Contest): Standing[] {
  const [baseline, ...others] = contest.standings;
  const useful = others.filter((each) => each.mse < baseline.mse);
  const isEarned = useful.some((each) => beatsMean(each, baseline, testedRows(contest)));
  if (!isEarned && plainChance(contest) < CERTAIN_CHANCE) return others;
  const isSignificant = contest.setting.rows.length <= FEW_ROWS && plainChance(contest) < USUAL_CHANCE;
  return others.filter((each) => (isEarned && useful.includes(each)) || (isSignificant && isPlain(each)));
}

/** Of the Recipe's final model. On many rows the splits' models stand in, as they hardly differ from it. */
function finalOutcome({ setting, method }: Contest, standing: Standing): Outcome | undefined {
  if (setting.rows.length > setting.sample.length) return standing;
  const fit = finalFit(setting, standing.recipe);
  return fit && outcomeOf(setting, fit, method);
}

/** How many times a wild model's error a tame one may have, and still take its place. Undefined if it is tame. */
function leewayAgainst({ recipe }: Standing, fit: Fit): number | undefined {
  if (LOG_SCALES.includes(recipe.scale) && runsAway(fit)) return GOOD_ENOUGH_FOR_SAFETY;
  return explodes(fit) ? NEARLY_AS_GOOD : undefined;
}

/** The wary choice, which is the mean if nothing clearly beats it. */
export function bestOf(contest: Contest): { standing: Standing; fit: Fit } {
  const { setting, standings } = contest;
  const open = contenders(contest);
  const ranked =
    open.length > 1
      ? byConsensus(standings, testedRows(contest), (each) => finalOutcome(contest, each))
      : open;
  let wild: { standing: Standing; fit: Fit } | undefined;
  let mostScore = Infinity;
  for (const standing of ranked.filter((each) => open.includes(each))) {
    if (standing.score > mostScore) continue;
    const fit = finalFit(setting, standing.recipe);
    if (!fit?.plan.formula.terms.length && !fit?.plan.formula.grouping) continue;
    const leeway = leewayAgainst(standing, fit);
    if (!leeway) return { standing, fit };
    if (!wild) mostScore = leeway * standing.score;
    wild ??= { standing, fit };
  }
  return wild ?? { standing: standings[0], fit: setting.empty };
}

/** What the rule chooses on `data`: the best model, or its one Recipe's. */
export function chosenBy(
  start: ModelSpec,
  rule: BestRule,
  data: Data,
  domain: RowSet,
  report: OnProgress,
): { fit: Fit; remarks: Remark[] } {
  const setting = sharedSetting(start, rule, data, domain);
  const fit = rule.recipe
    ? finalFit(setting, rule.recipe)
    : bestOf(contestOf(start, rule, data, domain, report)).fit;
  if (!fit) throw new InputError('These rows are too few for such a model.');
  return { fit, remarks: setting.remarks };
}

/** The best model, then those that differ from it in a way that someone might prefer. */
export function offersOf(contest: Contest): Offer[] {
  const { setting, standings } = contest;
  const [baseline, ...others] = standings;
  const best = bestOf(contest);
  const offers: Offer[] = [{ ...best, formula: best.fit.plan.formula, role: 'best' }];
  if (best.standing === baseline) return offers;
  const useful = others.filter((each) => each.mse < baseline.mse).sort((a, b) => a.score - b.score);
  const near = useful.filter((each) => each.score <= NEARLY_AS_GOOD * best.standing.score);
  function offer(role: Offer['role'], among: readonly Standing[], suits = (_: Fit): boolean => true): void {
    for (const standing of offers.length < MOST_OFFERS ? among : []) {
      const fit = finalFit(setting, standing.recipe);
      if (!fit?.plan.formula.terms.length || !suits(fit) || leewayAgainst(standing, fit)) continue;
      const { formula } = fit.plan;
      if (offers.some((other) => formulaKey(other.formula) === formulaKey(formula))) continue;
      offers.push({ standing, fit, formula, role });
      return;
    }
  }
  const { min, max } = extentOf(observedValues(setting.empty));
  if (max > WIDE_RATIO * min && !LOG_SCALES.includes(best.standing.recipe.scale)) {
    const logged = others.filter(({ recipe }) => recipe.scale === 'log' && recipe.terms === 'sparse');
    offer('relative', logged);
  }
  const smaller = near.filter((each) => complexity(each) < complexity(best.standing));
  offer(
    'simpler',
    smaller.toSorted((a, b) => complexity(a) - complexity(b)),
    ({ size }) => size < best.fit.size,
  );
  const isNew = ({ recipe }: Standing): boolean =>
    offers.every(
      ({ standing: { recipe: other } }) => other.scale !== recipe.scale || other.kind !== recipe.kind,
    );
  offer(
    'other',
    near.filter((each) => isNew(each) && each.recipe.terms !== 'straight'),
  );
  offer('plain', useful.filter(isPlain));
  return offers;
}
