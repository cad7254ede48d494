import type { Remark } from './remarks';
import { layoutFor } from '../design/design-rows';
import { learnEncoding } from '../design/encoding';
import { bindScalings } from '../design/learn';
import { planModel, specFor } from '../design/plan';
import { responseScale } from '../design/response';
import type { LeastSquaresFit } from '../estimators/least-squares/fit';
import { scorer, type Scores } from '../estimators/least-squares/likelihood';
import { withTerms } from '../formula/edit/terms';
import type { Expression } from '../formula/expression';
import { type Formula, MOST_MODEL_COLUMNS, type Term, termKey } from '../formula/terms';
import { isSquarable, momentsOf } from '../linear/moments';
import { isSmall } from '../linear/parts';
import { regress, solve } from '../linear/solve';
import { logJacobian } from '../model/back-transform';
import { weightsOf } from '../model/observed';
import { InputError } from '../notice/notice';
import { counted } from '../notice/phrases';
import { indices } from '../numeric/sums';
import { once } from '../runtime/once';
import { evaluate } from '../table/evaluate';
import type { RowSet } from '../table/rows';
import { checkPassSize, type OnProgress } from './effort';
import { type FormOptions, formOptions } from './form-options';
import { ESTIMATE_ERROR, neighbourEstimator } from './neighbours';

/** Its AIC and BIC are on y's scale. */
interface FoundForm extends Scores {
  formula: Formula;
  /** Its AIC less the best form's. */
  behind: number;
}

export interface FormSearch {
  /** The lowest AIC first. */
  best: FoundForm[];
  /** The model as it was. */
  own: FoundForm;
  tried: number;
  isExhaustive: boolean;
  remarks: Remark[];
}

const SHOWN = 10;
const MOST_OPEN_PREDICTORS = 150;
/** Trying a form costs about (columns + 10)². This much takes a second or so. */
const MOST_EXHAUSTIVE_WORK = 5e6;
/** A narrower model is as quick to solve as to estimate. */
const LEAST_ESTIMATED_COLUMNS = 25;

/** Per Shape, the position of a form. */
type Choice = readonly number[];

/** A skeleton's term under every choice of forms. The first variable changes slowest. */
const variantsOf = (term: FormOptions['skeleton'][number], { shapes }: FormOptions): Term[] =>
  term.reduce<Expression[][]>(
    (earlier, part) =>
      earlier.flatMap((start) =>
        typeof part === 'number'
          ? shapes[part].forms.map(({ variable }) => [...start, variable])
          : [[...start, part]],
      ),
    [[]],
  );

/** Lists what a choice puts in the model, given each term's stand-in: the term itself, or its columns. */
function lister<Item>(options: FormOptions, standIn: (term: Term) => Item): (choice: Choice) => Item[] {
  const { shapes, skeleton } = options;
  const variants = skeleton.map((term) => variantsOf(term, options).map(standIn));
  const squares = shapes.map(({ forms }) => forms.map(({ square }) => square && standIn([square])));
  // A square follows the first term that has its predictor.
  const following = skeleton.map((_, t) =>
    indices(shapes.length).filter((s) => skeleton.findIndex((term) => term.includes(s)) === t),
  );
  return (choice) => {
    const items: Item[] = [];
    skeleton.forEach((term, t) => {
      let place = 0;
      for (const part of term)
        if (typeof part === 'number') place = place * shapes[part].forms.length + choice[part];
      items.push(variants[t][place]);
      for (const s of following[t]) if (squares[s][choice[s]]) items.push(squares[s][choice[s]] as Item);
    });
    return items;
  };
}

function everyTerm(options: FormOptions): Term[] {
  const { shapes, skeleton } = options;
  const count = skeleton.reduce<number>(
    (sum, term) => sum + 5 ** term.filter((part) => typeof part === 'number').length,
    0,
  );
  if (shapes.length > MOST_OPEN_PREDICTORS || count > MOST_MODEL_COLUMNS)
    throw new InputError(
      `${counted(shapes.length, 'numeric predictor')} in ${counted(skeleton.length, 'term')} have too many forms to search. Choose among the terms first, or use Box-Cox for the response alone.`,
    );
  const squares = shapes.flatMap(({ forms }) => forms.flatMap(({ square }) => (square ? [[square]] : [])));
  return [...skeleton.flatMap((term) => variantsOf(term, options)), ...squares];
}

/**
 * Scores any choice from one pass over the rows, which holds every form of every term and of the response.
 * Given a choice that it is `near`, it makes do with an estimate where it can.
 */
function formScorer(
  fit: LeastSquaresFit,
  options: FormOptions,
  own: Choice,
): (response: number, choice: Choice, near?: Choice) => Scores & { isEstimate?: boolean } {
  const { plan, rows } = fit;
  const data = { table: plan.table, rows };
  const widest = specFor(plan.spec, withTerms(plan.formula, everyTerm(options)));
  const encoding = learnEncoding(planModel(widest, plan.table), rows);
  const responses = options.responses.map((response) => bindScalings(response, data));
  const layout = layoutFor(encoding, responses, data);
  checkPassSize(rows.length, layout.dense.length);
  const owned = new Map(encoding.terms.map(({ term, columns }) => [termKey(term), columns]));
  const listed = lister(options, (term) => owned.get(termKey(term)) ?? []);
  const columnsOf = (choice: Choice): number[] =>
    (encoding.intercept ? [0] : ([] as number[])).concat(...listed(choice));
  const first = encoding.columns.length;
  const weights = weightsOf(plan, data);
  let moments = momentsOf(layout, data, isSmall(layout, rows.length), weights);
  // The forms of one predictor are nearly collinear, but no model has more of them than the quadratic.
  const quadratic = options.shapes.map(({ forms }) => forms.findIndex(({ square }) => square));
  const isDoubtful = (choice: Choice): boolean =>
    responses.some((_, k) => solve(moments, columnsOf(choice), first + k).needsExact);
  if (!moments.exact && [own, quadratic].some(isDoubtful)) moments = momentsOf(layout, data, true, weights);

  const y = evaluate(fit.encoding.scale.base, plan.table, rows);
  const jacobians = responses.map((response, k) =>
    logJacobian(k === options.ownResponse ? fit.encoding.scale : responseScale(response, plan.table), y),
  );
  const score = scorer(plan, rows);
  const estimator = once(() => neighbourEstimator(moments));
  return (response, choice, near) => {
    const columns = columnsOf(choice);
    if (![...columns, first + response].every((column) => isSquarable(moments, column)))
      return score({ rank: Infinity, sse: NaN });
    const jacobian = Number.isFinite(jacobians[response]) ? jacobians[response] : NaN;
    const isWide = near && columns.length >= LEAST_ESTIMATED_COLUMNS;
    const estimate = isWide ? estimator()(columnsOf(near), columns, first + response) : NaN;
    if (estimate) return { ...score({ rank: columns.length, sse: estimate }, jacobian), isEstimate: true };
    const { kept, sse } = regress(moments, columns, first + response);
    return score({ rank: kept.length, sse }, jacobian);
  };
}

/**
 * Ranks forms by AIC on y. It tries them all where that is quick; otherwise, for each response, it changes one
 * predictor at a time until no change helps. Only forms that are defined on all of `domain` are tried.
 */
export function searchForms(fit: LeastSquaresFit, domain: RowSet, report: OnProgress): FormSearch {
  const { formula, table } = fit.plan;
  const n = fit.rows.length;
  if (fit.solution.kept.length >= n)
    throw new InputError(
      'This model uses up every row, so its forms cannot be compared. Choose among its terms first.',
    );
  report(0);
  const options = formOptions(fit.plan, { table, rows: domain });
  const { shapes, responses } = options;
  const own = shapes.map((shape) => shape.own);
  const score = formScorer(fit, options, own);

  // AIC rewards any fit that nearly uses up the rows, so squares may not take the model past half of them.
  const mostRank = Math.max(fit.solution.kept.length, Math.ceil(n / 2));

  type Trial = Scores & { response: number; choice: Choice; loss: number; isEstimate?: boolean };
  const trials = new Map<string, Trial>();
  function trial(response: number, choice: Choice, near?: Choice): Trial {
    const key = `${response}:${choice.join('')}`;
    const known = trials.get(key);
    if (!known || (known.isEstimate && !near)) {
      const scores = score(response, choice, near);
      // A perfect fit has no AIC, and beats all that have one.
      const loss = scores.rank > mostRank ? Infinity : scores.sse === 0 ? -1e15 + scores.rank : scores.aic;
      trials.set(key, { ...scores, response, choice, loss: Number.isNaN(loss) ? Infinity : loss });
    }
    return trials.get(key) as Trial;
  }

  // Estimates only rule forms out. Close calls, and every figure that is shown, come from solving.
  const margin = 2 * n * ESTIMATE_ERROR;
  const solved = ({ response, choice }: Trial): Trial => trial(response, choice);
  const isBetter = (a: Trial, b: Trial): boolean =>
    Math.abs(a.loss - b.loss) > margin ? a.loss < b.loss : solved(a).loss < solved(b).loss - 1e-9;

  const start = trial(options.ownResponse, own);
  const perResponse = shapes.reduce((product, { forms }) => product * forms.length, 1);
  const isExhaustive =
    responses.length * perResponse * (fit.encoding.columns.length + 10) ** 2 <= MOST_EXHAUSTIVE_WORK;
  for (let response = 0; response < responses.length; response++) {
    const tell = (share: number): void => report((response + share) / responses.length);
    if (isExhaustive)
      for (let number = 0; number < perResponse; number++) {
        tell(number / perResponse);
        let rest = number;
        trial(
          response,
          shapes.map(({ forms }) => [rest % forms.length, (rest = Math.floor(rest / forms.length))][0]),
        );
      }
    else
      for (let best = trial(response, own), before: Trial | undefined, round = 0; best !== before; round++) {
        before = best;
        shapes.forEach(({ forms }, s) => {
          tell(1 - 2 ** -(round + s / shapes.length));
          for (const form of forms.keys()) {
            if (form === best.choice[s]) continue;
            const other = trial(response, best.choice.with(s, form), best.choice);
            if (isBetter(other, best)) best = other;
          }
        });
      }
  }

  const termsOf = lister(options, (term) => term);
  const found = ({ response, choice, rank, sse, aic, bic }: Trial): Omit<FoundForm, 'behind'> => ({
    formula: withTerms({ ...formula, response: responses[response] }, termsOf(choice)),
    rank,
    sse,
    aic,
    bic,
  });
  const ranked = (): Trial[] =>
    [...trials.values()].filter(({ loss }) => loss < Infinity).sort((a, b) => a.loss - b.loss);
  const cut = (ranked().at(SHOWN - 1)?.loss ?? Infinity) + margin;
  for (const contender of trials.values()) if (contender.loss <= cut) solved(contender);
  const isCrowded = [...trials.values()].some(({ rank }) => rank > mostRank && rank < Infinity);
  const best = ranked().slice(0, SHOWN);
  const leaders = best.length ? best : [start];
  const placed = (trial: typeof start): FoundForm => ({
    ...found(trial),
    behind: trial.aic - leaders[0].aic,
  });
  const shown = leaders.map(placed);
  return {
    best: shown,
    own: shown[best.indexOf(start)] ?? placed(start),
    tried: trials.size,
    isExhaustive,
    remarks: [...options.remarks, ...(isCrowded ? [{ code: 'forms-crowded' } as const] : [])],
  };
}
