import { columnRef, columnsIn } from '../../formula/expression';
import { groupColumns } from '../../formula/grouping';
import { kindName, PLAIN_KIND } from '../../formula/kind';
import type { Formula, Term } from '../../formula/terms';
import { sum } from '../../numeric/sums';
import type { RowSet } from '../../table/rows';
import type { Recipe } from '../settings';
import type { Setting } from './setting';
import { thinned } from './predictors';
import { Growing, unitMaker } from './products';
import { asKind, type Scale, workingProblem } from './scales';
import { strongest } from './screen';
import { pairMaker, partOf, type Shape, shapesOf } from './shapes';
import { type Ground, type Prices, searchStructure, type Structure } from './structure';

type TermRule = Recipe['terms'];

export const recipeName = ({ scale, terms, kind }: Recipe): string =>
  [scale, terms, ...(kind ? [kind] : [])].join(' ');

export const PENALTIES = ['ridge', 'lasso'];
export const LOG_SCALES: readonly Recipe['scale'][] = ['log', 'poisson', 'gamma'];

const MOST_SEARCHED = 60;
const MOST_SEARCHED_COLUMNS = 200;
const MOST_WHOLE_COLUMNS = 300;

/** A search costs about rows × predictors², so on a large table it reads a sample. */
export const searchedRowCount = (predictors: number): number =>
  Math.round(Math.min(Math.max(6e6 / predictors ** 2, 3000), 20_000));

/** The more there is to choose from, the more a choice must earn: the best of m useless ones gains about 2 log m. */
function pricesOf(rule: TermRule, rows: number, predictors: number): Prices {
  const luck = 2 * Math.log(predictors);
  if (rule === 'sparse') {
    const column = Math.log(rows);
    return {
      predictor: Math.max(0, luck + 1 - column),
      column,
      change: 0.5,
      curve: 3,
      bentColumn: column + 1,
      wiggle: luck,
      pair: Infinity,
    };
  }
  const crowding = Math.min(luck, (10 * predictors) / rows);
  return {
    predictor: crowding,
    column: 2,
    change: 0.5,
    curve: luck,
    bentColumn: 3,
    wiggle: luck,
    pair: 2 * luck,
  };
}

/** The first of them, as far as their columns allow. */
function within(options: readonly Shape[][], mostColumns: number): Shape[][] {
  let room = mostColumns;
  return options.filter(([usual]) => usual.columns().length <= room && (room -= usual.columns().length) >= 0);
}

/** Gives each Recipe's formula on these rows, or undefined where they are too few for it. Searches share their work. */
export function cook(
  { empty, predictors, table, scales, grouped }: Setting,
  rows: RowSet,
): (recipe: Recipe) => Formula | undefined {
  const data = { table, rows: thinned(rows, searchedRowCount(predictors.length)) };
  const n = data.rows.length;
  // A transform, if there is one, keeps a few large responses from deciding the order.
  const screening = workingProblem(empty.plan, scales[1] ?? scales[0], data, []);
  const every = strongest(predictors, data, screening, MOST_WHOLE_COLUMNS).map((each) =>
    shapesOf(each, data),
  );
  const pairColumns = pairMaker();
  let linearUnits: Ground['unitOf'] | undefined;

  function termsOn(scale: Scale): (rule: TermRule, isPenalized: boolean) => Term[] | undefined {
    const isLinear = kindName(scale.formula.kind) === PLAIN_KIND;
    const pilot = within(every, Math.min(MOST_SEARCHED, n / 2)).flatMap(([usual]) => usual.columns());
    const { z, weights } = workingProblem(empty.plan, scale, data, pilot);
    const unitOf = isLinear ? (linearUnits ??= unitMaker(weights)) : unitMaker(weights);
    const response = unitOf(z);
    // Under a logarithm, a straight line in a skewed predictor grows exponentially beyond the data.
    const isExponential = LOG_SCALES.includes(scale.name);
    const options = within(every.slice(0, MOST_SEARCHED), MOST_SEARCHED_COLUMNS).map((shapes) =>
      isExponential && shapes[0].predictor.isSkewed ? shapes.toSpliced(1, 1) : shapes,
    );
    const ground = { options, response, unitOf, pairColumns };
    const found = new Map<TermRule, Structure>();
    function structure(rule: TermRule): Structure {
      const from =
        rule === 'sparse' ? { shapes: options.map(() => undefined), pairs: [] } : structure('sparse');
      if (!found.has(rule))
        found.set(rule, searchStructure(ground, pricesOf(rule, n, predictors.length), from));
      return found.get(rule) as Structure;
    }

    return (rule, isPenalized) => {
      const isSelected = rule === 'sparse' || rule === 'lean';
      const { shapes, pairs }: Structure =
        rule === 'straight' ? { shapes: [], pairs: [] } : structure(rule === 'whole' ? 'lean' : rule);
      const mains = shapes.filter((shape) => shape !== undefined);
      const joined = pairs.map((pair) => pair.map((p) => shapes[p] as Shape));
      const model = new Growing(response);
      if (!isSelected && !isPenalized)
        model.add(
          [
            ...mains.flatMap((shape) => shape.columns()),
            ...joined.flatMap(([a, b]) => pairColumns(a, b)),
          ].map(unitOf),
        );
      for (const own of isSelected ? [] : every) {
        if (mains.some(({ predictor }) => predictor === own[0].predictor)) continue;
        const shape = own.find(
          ({ variable, predictor }) => rule !== 'straight' || variable === predictor.plain,
        ) as Shape;
        const before = model.units.length;
        if (isPenalized || model.add(shape.columns().map(unitOf))) mains.push(shape);
        else model.cutTo(before);
      }
      if (!isSelected && !isPenalized && sum(mains.map((shape) => shape.columns().length)) > 0.6 * n)
        return undefined;
      const place = ({ predictor }: Shape): number => predictors.indexOf(predictor);
      const inOrder = (list: Shape[]): Shape[] => list.toSorted((a, b) => place(a) - place(b));
      return [
        ...inOrder(mains).map(({ variable }) => [variable]),
        ...joined.map(inOrder).map(([a, b]) => [partOf(a, b).variable, partOf(b, a).variable]),
      ];
    };
  }

  const searched = new Map<Scale, ReturnType<typeof termsOn>>();
  /** The groups take the place of their columns' own terms. */
  function inGroups(rule: TermRule): Formula | undefined {
    if (!grouped || rule === 'given') return grouped;
    const groups = groupColumns(grouped);
    const terms = formulaOf({ scale: scales[0].name, terms: rule })?.terms;
    return (
      terms && {
        ...grouped,
        terms: terms.filter((term) => !columnsIn(...term).some((name) => groups.includes(name))),
      }
    );
  }

  function formulaOf({ scale: name, terms: rule, kind }: Recipe): Formula | undefined {
    if (name === 'grouped') return inGroups(rule);
    const scale = scales.find((each) => each.name === name);
    if (!scale || rule === 'mean') return scale?.formula;
    const termsFor = searched.get(scale) ?? termsOn(scale);
    searched.set(scale, termsFor);
    const isPenalized = kind !== undefined && PENALTIES.includes(kind);
    const terms = termsFor(rule, isPenalized);
    if (!terms) return undefined;
    // A gamma model's link takes the place of the logarithm that chose its terms.
    const formula = { ...(kind === 'gamma' && terms.length ? scales[0] : scale).formula, terms };
    const family =
      isPenalized && scale.name === 'logistic' ? [{ name: 'family', value: columnRef('logistic') }] : [];
    return kind && terms.length ? asKind(formula, kind, family) : formula;
  }
  return formulaOf;
}
