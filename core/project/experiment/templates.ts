import { codedVariable, effectCoding } from '../../design/experiment/coding';
import { type DesignFactor, designFactors, isBlockColumn } from '../../design/experiment/recognise';
import { usableRows } from '../../design/usable-rows';
import { variableKinds } from '../../design/variable-kinds';
import { planModel } from '../../design/plan';
import { type Template, templateTerms } from '../../formula/edit/templates';
import { withVariables } from '../../formula/edit/terms';
import { columnOf, layersOf, raised } from '../../formula/edit/variable';
import type { Expression } from '../../formula/expression';
import { printExpression } from '../../formula/print';
import { expandFormula, type Formula, type Term } from '../../formula/terms';
import { unlessRefused } from '../../notice/notice';
import type { Data } from '../../table/data';
import { modelWithId } from '../model';
import { changeFactor } from '../models/edit';
import type { Project } from '../project';
import { workingData } from '../working-data';

export const factorsOfProject = (project: Project): DesignFactor[] =>
  designFactors(workingData(project), project.experiment);

/** The rows that have the response, on which plain `coded(x)` would find its ends. */
export function answeredRows(project: Project, response: Expression): Data {
  const { table, rows } = workingData(project);
  const formula = `${printExpression(response)} ~ 1`;
  return { table, rows: unlessRefused(() => usableRows(planModel({ formula }, table), rows).rows) ?? rows };
}

/** Codes a numeric factor of the design, or a power of one. What the user has transformed or given ends to is left alone. */
export function designCoder(project: Project, response: Expression): (variable: Expression) => Expression {
  const factors = factorsOfProject(project);
  return (variable) => {
    const { source, transform, scaling, power, basis, ends } = layersOf(variable);
    const isPlain = source.type === 'column' && transform === 'none' && !basis && !ends;
    const factor = isPlain && factors.find((other) => other.column === source.name && other.ends);
    if (!factor || (scaling !== 'none' && scaling !== 'coded')) return variable;
    return raised(codedVariable(factor, answeredRows(project, response)), power);
  };
}

export const withCodedFactors = (project: Project, formula: Formula): Formula =>
  withVariables(formula, designCoder(project, formula.response));

/** In a designed experiment, products and squares are of coded factors, and the blocks stay out of them. */
export function designedTemplate(
  project: Project,
  formula: Formula,
  template: Template,
  variables: readonly Expression[],
): Term[] {
  const kinds = variableKinds(workingData(project));
  const isBlock = (variable: Expression): boolean =>
    isBlockColumn(columnOf(variable) ?? '', project.experiment);
  const others = variables.filter((variable) => !isBlock(variable));
  const isSet = (variable: Expression): boolean =>
    factorsOfProject(project).some(({ column }) => column === columnOf(variable));
  // Beside a number that was only observed, balance may be chance.
  const isDesigned =
    template !== 'main' &&
    others.some(isSet) &&
    (project.experiment || others.every((variable) => isSet(variable) || kinds.isFactor(variable)));
  if (!isDesigned) return templateTerms(template, variables, kinds);
  return [
    ...[...formula.terms.flat(), ...variables].filter(isBlock).map((variable) => [variable]),
    ...templateTerms(template, others.map(designCoder(project, formula.response)), kinds),
  ];
}

/**
 * A text factor of the design that is crossed with a coded number is measured from the mean of its levels, so that the
 * number's coefficient is its average slope. A coding that the user has chosen stays.
 */
export function withEffectCodedFactors(project: Project, id: number): Project {
  const { spec } = modelWithId(project.models, id);
  const crossed = expandFormula(spec.formula)
    .terms.filter((term) => term.some((variable) => layersOf(variable).scaling === 'coded'))
    .flat()
    .map(columnOf);
  return factorsOfProject(project)
    .filter(
      ({ column, ends }) =>
        !ends && crossed.includes(column) && !spec.factors?.some((other) => other.column === column),
    )
    .reduce(
      (next, { column }) => changeFactor(next, id, effectCoding(column, workingData(project))),
      project,
    );
}
