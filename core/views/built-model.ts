import { readBasis } from '../design/bases/bases';
import { factorsOf } from '../design/encoding';
import type { Coding } from '../design/spec';
import { fitModel } from '../estimators/fit-model';
import { type Treatment, treatmentOf } from '../formula/edit/stand-ins';
import { missingTerms } from '../formula/edit/terms';
import {
  columnOf,
  formOf,
  isFormOf,
  layersOf,
  ORIGINAL_UNITS,
  raised,
  type Scaling,
  type Transform,
  type Units,
  unitsOf,
} from '../formula/edit/variable';
import { columnsIn, type Expression } from '../formula/expression';
import { isTuned, kindName, PLAIN_KIND } from '../formula/kind';
import { superscript, termLabel, variableLabel } from '../formula/label';
import { PI } from '../formula/pi';
import { isMadeInTime } from '../formula/shifts';
import { type ExpandedFormula, expandFormula, type Term, termKey } from '../formula/terms';
import { bentLines } from '../infer/bends';
import type { Fit } from '../model/fit';
import { attempt, InputError, type Notice, unlessRefused } from '../notice/notice';
import { listText } from '../notice/phrases';
import type { Model } from '../project/model';
import type { Project } from '../project/project';
import { withheldColumns } from '../project/search/searches';
import { workingData } from '../project/working-data';
import { spacingNotices } from '../results/design/design';
import { valueText } from '../results/wording';
import { findColumn } from '../table/table';
import { errorsMenu, type ErrorsOption } from './errors-menu';
import { designOffers } from './experiment';
import { type RowsView, rowsView } from './model-rows';
import { responseView, type ResponseView } from './response';

/** How a model treats a column, in one of the forms that it has there. */
interface PredictorView {
  column: string;
  form: string;
  units: Units;
  isFactor: boolean;
  transform: Transform;
  scaling: Scaling;
  /** Whether it is coded from a given low and high. */
  hasEnds: boolean;
  /** Infinity for a spline or a bent line. */
  degree: number;
  splineDf?: number;
  knots: { at: number; text: string }[];
  levels: string[];
  reference?: string;
  coding: Coding;
  /** Absent for a lag or the indicator of a gap, which have no such choices. */
  treatment?: Treatment;
}

/** What the builder shows of a model, which need not be one that can be fitted. */
export interface BuiltModel {
  id: number;
  formula: string;
  response: ResponseView;
  intercept: boolean;
  absorbed: readonly string[];
  /** Whether its kind can absorb factors, or have a random intercept. */
  takesGroups: boolean;
  hasIntervals: boolean;
  weights: string | null;
  errors: ErrorsOption[];
  /** `brief` leaves out the codings that other terms show. */
  terms: {
    key: string;
    label: string;
    brief: string;
    columns: string[];
    forms: string[];
    isInTime: boolean;
  }[];
  predictors: PredictorView[];
  rows: RowsView;
  /** The columns that "All the other variables" passes over. */
  withheld: string[];
  notices: Notice[];
}

const knotsOf = (fit: Fit, form: string): PredictorView['knots'] =>
  bentLines(fit)
    .filter((line) => line.form === form)
    .flatMap(({ along, knots }) => knots.map(({ at }) => ({ at, text: valueText(fit, along.name, at) })));

function predictorsOf(formula: ExpandedFormula, { table }: Project, fit?: Fit): PredictorView[] {
  const factors = new Map(
    fit && factorsOf(fit.encoding).map((factor) => [formOf(factor.expression), factor]),
  );
  const views = new Map<string, PredictorView>();
  for (const variable of new Set(formula.terms.flat())) {
    const column = columnOf(variable);
    if (column === undefined) continue;
    const form = formOf(variable);
    const { source, transform, scaling, ends, power, basis } = layersOf(variable);
    const size = unlessRefused(() => readBasis(variable))?.size;
    const degree = !basis ? power : basis.name === 'poly' ? (size ?? 1) : Infinity;
    const factor = factors.get(form);
    const view = views.get(form) ?? {
      column,
      form,
      units: unitsOf(source) ?? ORIGINAL_UNITS,
      isFactor: Boolean(factor) || scaling === 'factor' || findColumn(table, column)?.kind === 'categorical',
      transform,
      scaling,
      hasEnds: ends !== undefined,
      degree,
      knots: fit ? knotsOf(fit, form) : [],
      levels: factor?.levels ?? [],
      reference: factor?.levels[factor.reference],
      coding: factor?.coding ?? 'treatment',
      treatment: isFormOf(variable, column) ? treatmentOf(formula, column) : undefined,
    };
    views.set(form, {
      ...view,
      degree: Math.max(view.degree, degree),
      ...(basis?.name === 'ns' && { splineDf: size }),
    });
  }
  return [...views.values()];
}

/** The columns that are centred, scaled or in other units alike in every term, and have a main effect to say so. */
function codedOnce({ terms }: ExpandedFormula): Set<string> {
  const codingOf = (variable: Expression): string => variableLabel(raised(variable, 1));
  const variables = [...new Set(terms.flat())];
  const mainEffects = terms.filter((term) => term.length === 1).flat();
  return new Set(
    mainEffects.flatMap((main) => {
      const column = columnOf(main);
      const { source, transform, scaling, power, basis } = layersOf(main);
      const isCoded = scaling !== 'none' || source.type !== 'column';
      if (!column || !isCoded || !unitsOf(source) || transform !== 'none' || power > 1 || basis) return [];
      const uses = variables.filter((variable) => columnsIn(variable).includes(column));
      return uses.every((use) => !layersOf(use).basis && codingOf(use) === codingOf(main)) ? [column] : [];
    }),
  );
}

function briefLabel(term: Term, coded: ReadonlySet<string>): string {
  const labels = term.map((variable) => {
    const column = columnOf(variable);
    const { power } = layersOf(variable);
    if (!column || !coded.has(column) || (term.length === 1 && power === 1)) return variableLabel(variable);
    return power > 1 ? column + superscript(power) : column;
  });
  return labels.join(' × ');
}

function offers(id: number, formula: ExpandedFormula): Notice[] {
  const powers = formula.idlePowers.map(({ variable, power }) => {
    const name = variableLabel(variable);
    return { typed: `${name}^${power}`, plain: name, meant: name + superscript(power) };
  });
  const listOf = (part: keyof (typeof powers)[number]): string =>
    listText(powers.map((power) => power[part]));
  const missing = missingTerms(formula).map(termLabel);
  const notices: Notice[] = [];
  if (powers.length)
    notices.push({
      code: 'idle-power',
      message: `In a formula, ${listOf('typed')} means plain ${listOf('plain')}.`,
      fixes: [{ label: `Use ${listOf('meant')}`, command: 'writeRealPowers', args: { id } }],
    });
  if (missing.length)
    notices.push({
      code: 'lower-order-terms',
      tone: 'info',
      message: `The model lacks the lower-order ${missing.length > 1 ? 'terms' : 'term'} ${listText(missing, 5)}.`,
      fixes: [
        { label: `Add ${missing.length > 1 ? 'them' : 'it'}`, command: 'addMissingTerms', args: { id } },
      ],
    });
  return notices;
}

export function builtModel(project: Project, model: Model): BuiltModel {
  const { id, spec } = model;
  const formula = expandFormula(spec.formula);
  const fitted = attempt(() => fitModel(spec, workingData(project)));
  const fit = fitted instanceof InputError ? undefined : fitted;
  const coded = codedOnce(formula);
  return {
    id,
    formula: spec.formula,
    response: responseView(spec, workingData(project), fit),
    intercept: formula.intercept,
    absorbed: formula.grouping?.style === 'absorbed' ? formula.grouping.columns : [],
    takesGroups: kindName(formula.kind) === PLAIN_KIND,
    hasIntervals: !isTuned(formula.kind),
    weights: spec.weights ?? null,
    errors: errorsMenu(project, model),
    terms: formula.terms.map((term) => ({
      key: termKey(term),
      label: termLabel(term),
      brief: briefLabel(term, coded),
      columns: columnsIn(...term).filter((name) => name !== PI || findColumn(project.table, name)),
      forms: term.map(formOf),
      isInTime: term.some(isMadeInTime),
    })),
    predictors: predictorsOf(formula, project, fit),
    rows: rowsView(formula),
    withheld: withheldColumns(project, model),
    notices: [
      ...offers(id, formula),
      ...(fit ? [...designOffers(project, id, formula), ...spacingNotices(fit)] : []),
    ],
  };
}
