import { columnsIn, type Expression, literal } from '../formula/expression';
import { relabelled } from '../formula/label';
import { printExpression } from '../formula/print';
import { marksFilledGaps } from '../formula/stand-ins';
import { MOST_MODEL_COLUMNS, type Term, termName } from '../formula/terms';
import { InputError, type Span } from '../notice/notice';
import { countText } from '../notice/phrases';
import { indices } from '../numeric/sums';
import type { Data } from '../table/data';
import type { RowSet } from '../table/rows';
import { readBasis } from './bases/bases';
import { factorSource, type FactorSource, levelsIn } from './factor';
import { bindFills } from './fill';
import { bindScalings, type Distortion, learnsScaling } from './learn';
import { learnOutcome, type Outcome } from './outcome';
import { factorChoice, labelIn, type Plan } from './plan';
import { learnLevels } from './pooling';
import { labelledScale, type ResponseScale, responseScale } from './response';
import type { Coding } from './spec';

interface VariableBase {
  /** As the formula has it, such as `scale(x)`. */
  expression: Expression;
  /** R's name. */
  name: string;
  label: string;
}

export interface NumericVariable extends VariableBase {
  kind: 'numeric';
  /** Plain arithmetic with all that was learned written in: one for most, several for a basis. */
  values: Expression[];
}

export interface FactorVariable extends VariableBase {
  kind: 'factor';
  source: FactorSource;
  /** Those of the fitting rows, in display order. */
  levels: string[];
  coding: Coding;
  /** Positions in `levels`. `omitted` has no column: the reference under indicator coding, the last under effect coding. */
  reference: number;
  omitted: number;
}

type Variable = NumericVariable | FactorVariable;

export interface EncodedTerm {
  term: Term;
  name: string;
  label: string;
  /** Positions in `Encoding.variables`. */
  variables: number[];
  /** Per variable: whether it is a factor with a column for every level, because its margin is absent. */
  everyLevel: boolean[];
  /** Positions in `Encoding.columns`. */
  columns: number[];
}

export interface DesignColumn {
  /** R's name, such as `FUELF2:BRANDB2`. */
  name: string;
  label: string;
  /** Its position in `Encoding.terms`, or −1 for the intercept. */
  term: number;
  /** Per variable of its term: a factor's level, or which of a number's `values`. */
  parts: number[];
}

/** The constants and levels taken from the fitting rows. With them, any table's rows can be turned into design rows. */
export interface Encoding {
  intercept: boolean;
  /** z, the response on the model's scale, as plain arithmetic. */
  response: Expression;
  scale: ResponseScale;
  /** Of a yes/no response, which `response` and `scale` then count as 1 and 0. */
  outcome?: Outcome;
  variables: Variable[];
  terms: EncodedTerm[];
  /** The intercept, if there is one, comes first. */
  columns: DesignColumn[];
  /** Whether centres, units or a basis were learned. */
  hasLearned: boolean;
}

const gapLabel = (plan: Plan, indicator: Expression, isMissing: boolean): string =>
  `${labelIn(plan, columnsIn(indicator)[0])} ${isMissing ? 'missing' : 'present'}`;

function learnVariable(expression: Expression, plan: Plan, data: Data, distort?: Distortion): Variable {
  const label = marksFilledGaps(expression, plan.variables)
    ? gapLabel(plan, expression, true)
    : labelIn(plan, expression);
  const base = { expression, name: printExpression(expression), label };
  const bind = (inner: Expression): Expression => bindScalings(bindFills(inner, data), data, distort);
  const found = factorSource(expression, data.table);
  if (!found) {
    const basis = readBasis(expression);
    const values = basis ? basis.learn(bind(basis.of), data, distort) : [bind(expression)];
    return { ...base, kind: 'numeric', values };
  }
  const { source, levels } = learnLevels({ ...found, expression: bind(found.expression) }, data);
  if (levels.length < 2 && source.pooling?.other)
    throw new InputError(
      `Every level of ${base.label} has fewer than ${source.least} rows, so lumping would leave nothing to compare. Choose a smaller number, as in lump(g, 2).`,
      expression.span,
    );
  if (levels.length < 2)
    throw new InputError(
      `${base.label} has only one level (${levels[0]}) in the rows used, so it has nothing to compare. Remove it from the model.`,
      expression.span,
    );
  const choice = factorChoice(plan, expression);
  const reference = Math.max(0, choice?.reference === undefined ? 0 : levels.indexOf(choice.reference));
  const coding = choice?.coding ?? 'treatment';
  const last = levels.length - (reference === levels.length - 1 ? 2 : 1);
  return {
    ...base,
    kind: 'factor',
    source,
    levels,
    coding,
    reference,
    omitted: coding === 'effect' ? last : reference,
  };
}

/** R's rule: a factor drops a level only if the rest of its term lies within an earlier term, or is the intercept. */
function needsEveryLevel(
  terms: readonly number[][],
  variables: readonly Variable[],
  intercept: boolean,
): boolean[][] {
  let lacksConstant = !intercept;
  return terms.map((term, position) =>
    term.map((own) => {
      if (variables[own].kind !== 'factor') return false;
      const rest = term.filter((other) => other !== own);
      const holdsRest = (earlier: number[], at: number): boolean =>
        at < position && rest.every((other) => earlier.includes(other));
      const needs = lacksConstant || (rest.length > 0 && !terms.some(holdsRest));
      lacksConstant = false;
      return needs;
    }),
  );
}

function partsOf(variable: Variable, everyLevel: boolean): number[] {
  if (variable.kind === 'numeric') return indices(variable.values.length);
  const order = [
    variable.reference,
    ...indices(variable.levels.length).filter((level) => level !== variable.reference),
  ];
  return everyLevel ? order : order.filter((level) => level !== variable.omitted);
}

/** "FUEL F2", and for the indicator of a filled number "x missing". */
export function levelLabel(plan: Plan, { expression, label, levels }: FactorVariable, level: number): string {
  if (!marksFilledGaps(expression, plan.variables)) return `${label} ${levels[level]}`;
  return gapLabel(plan, expression, levels[level] === 'TRUE');
}

function partNames(variable: Variable, part: number, plan: Plan): { name: string; label: string } {
  const { name, label } = variable;
  if (variable.kind === 'factor') {
    const level = variable.levels[part];
    const isNumber = variable.source.kind === 'numeric' && !Number.isNaN(Number(level));
    const inR = isNumber ? printExpression(literal(Number(level))) : level;
    return { name: name + inR, label: levelLabel(plan, variable, part) };
  }
  const basis = readBasis(relabelled(variable.expression, plan.labels));
  return basis
    ? { name: basis.size > 1 ? name + (part + 1) : name, label: basis.label(part) }
    : { name, label };
}

/** A refusal that absorbing `column` may mend. */
export class TooManyLevels extends InputError {
  constructor(
    message: string,
    span: Span | undefined,
    readonly column: string,
  ) {
    super(message, span);
  }
}

function checkSize(choices: readonly number[][][], variables: readonly Variable[], intercept: boolean): void {
  const count = choices.reduce(
    (sum, term) => sum + term.reduce((size, parts) => size * parts.length, 1),
    Number(intercept),
  );
  if (count <= MOST_MODEL_COLUMNS) return;
  const limit = `A model may have at most ${countText(MOST_MODEL_COLUMNS)} columns`;
  const [largest] = variables
    .filter((variable) => variable.kind === 'factor')
    .sort((a, b) => b.levels.length - a.levels.length);
  if (!largest || largest.levels.length < 20)
    throw new InputError(`${limit}, and this one needs ${countText(count)}.`);
  const levels = `${largest.source.kind !== 'categorical' && largest.levels.length > MOST_MODEL_COLUMNS ? 'at least ' : ''}${countText(largest.levels.length)}`;
  const cause = `${limit}, but ${largest.label} has ${levels} levels, each needing its own.`;
  const { expression } = largest.source;
  if (expression.type !== 'column')
    throw new InputError(`${cause} If it only identifies rows, leave it out.`, largest.expression.span);
  throw new TooManyLevels(
    `${cause} To allow for them without listing them, absorb it, as in y ~ x | ${printExpression(expression)}. If it only identifies rows, leave it out.`,
    largest.expression.span,
    expression.name,
  );
}

/** A filled number without a gap in the rows has nothing to teach its indicator, whose terms are then left out. */
export function withoutIdleIndicators(plan: Plan, rows: RowSet): Plan {
  const isIdle = (variable: Expression): boolean =>
    marksFilledGaps(variable, plan.variables) &&
    !levelsIn({ kind: 'logical', expression: variable }, { table: plan.table, rows }).includes('TRUE');
  const idle = plan.variables.filter(isIdle);
  if (!idle.length) return plan;
  const terms = plan.formula.terms.filter((term) => !term.some((variable) => idle.includes(variable)));
  const used = new Set(terms.flat());
  const variables = plan.variables.filter((variable) => used.has(variable));
  return { ...plan, formula: { ...plan.formula, terms }, variables };
}

/** `rows` must be usable ones. */
export function learnEncoding(whole: Plan, rows: RowSet, distort?: Distortion): Encoding {
  const plan = withoutIdleIndicators(whole, rows);
  const data = { table: plan.table, rows };
  const { intercept, terms: asked } = plan.formula;
  const variables = plan.variables.map((expression) => learnVariable(expression, plan, data, distort));
  const positions = new Map(plan.variables.map((expression, position) => [expression, position]));
  const members = asked.map((term) => term.map((expression) => positions.get(expression) as number));
  const everyLevel = needsEveryLevel(members, variables, intercept);
  const choices = members.map((term, t) => term.map((own, k) => partsOf(variables[own], everyLevel[t][k])));
  checkSize(choices, variables, intercept);
  const columns: DesignColumn[] = intercept
    ? [{ name: '(Intercept)', label: 'Intercept', term: -1, parts: [] }]
    : [];
  const terms = asked.map((term, t): EncodedTerm => {
    // The first variable changes fastest.
    const combinations = choices[t].reduce<number[][]>(
      (earlier, parts) => parts.flatMap((part) => earlier.map((combination) => [...combination, part])),
      [[]],
    );
    const owned = combinations.map((parts) => {
      const names = parts.map((part, k) => partNames(variables[members[t][k]], part, plan));
      const [name, label] = [
        names.map((each) => each.name).join(':'),
        names.map((each) => each.label).join(' × '),
      ];
      return columns.push({ name, label, term: t, parts }) - 1;
    });
    return {
      term,
      name: termName(term),
      label: members[t].map((own) => variables[own].label).join(' × '),
      variables: members[t],
      everyLevel: everyLevel[t],
      columns: owned,
    };
  });
  const response = bindScalings(plan.formula.response, data);
  const scale = learnsScaling(plan.formula.response)
    ? labelledScale(responseScale(response, plan.table), plan.labels)
    : plan.scale;
  const hasLearned = plan.variables.some(
    (variable) => learnsScaling(variable) || (readBasis(variable)?.learns ?? 'nothing') !== 'nothing',
  );
  return { intercept, response, scale, variables, terms, columns, hasLearned, ...learnOutcome(plan, data) };
}

/** A factor's share of one design column, as its value at each level. */
export function contrastOf(factor: FactorVariable, level: number, everyLevel: boolean): number[] {
  const values = factor.levels.map((_, other) => Number(other === level));
  if (factor.coding === 'effect' && !everyLevel) values[factor.omitted] = -1;
  return values;
}

export const factorsOf = (encoding: Encoding, term?: EncodedTerm): FactorVariable[] =>
  (term?.variables.map((own) => encoding.variables[own]) ?? encoding.variables).filter(
    (variable) => variable.kind === 'factor',
  );

/** The same in every model for one product of levels and numbers, in any order. Names will not do: Q12 may be level 2 of Q1. */
export function columnKey({ terms, variables }: Encoding, { term, parts }: DesignColumn): string {
  const pieces = parts.map((part, k) => {
    const variable = variables[terms[term].variables[k]];
    return JSON.stringify([variable.name, variable.kind === 'factor' ? variable.levels[part] : part]);
  });
  return pieces.sort().join();
}

/** The same for the columns of a term that differ only in their factors' levels. */
export const familyOf = ({ terms, variables }: Encoding, { term, parts }: DesignColumn): string =>
  [term, ...parts.filter((_, k) => variables[terms[term].variables[k]].kind === 'numeric')].join();
