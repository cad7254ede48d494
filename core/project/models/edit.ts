import { z } from 'zod';
import type { ModelSpec } from '../../design/spec';
import { fitModel } from '../../estimators/fit-model';
import { printFormula } from '../../formula/print-formula';
import { expandFormula, type Formula } from '../../formula/terms';
import { attempt, InputError } from '../../notice/notice';
import { modelWithId } from '../model';
import type { Project } from '../project';
import { workingData } from '../working-data';
import { appendModel, changeModel } from './list';

/** Why a model cannot be fitted, if it cannot. The fit is remembered, so the results do not repeat the work. */
function faultOf(project: Project, spec: ModelSpec): InputError | undefined {
  const result = attempt(() => fitModel(spec, workingData(project)));
  return result instanceof InputError ? result : undefined;
}

export function startModel(project: Project, formula: string): Project {
  fitModel({ formula }, workingData(project));
  return appendModel(project, { spec: { formula } });
}

/** Refuses a change that would break a model. One that the data has broken may be mended a step at a time. */
export function changeSpec(project: Project, id: number, changes: Partial<ModelSpec>): Project {
  const before = modelWithId(project.models, id).spec;
  const spec = { ...before, ...changes };
  const fault = faultOf(project, spec);
  if (fault && !faultOf(project, before)) throw fault;
  return changeModel(project, id, { spec });
}

export function editFormula(project: Project, id: number, edit: (formula: Formula) => Formula): Project {
  const formula = expandFormula(modelWithId(project.models, id).spec.formula);
  return changeSpec(project, id, { formula: printFormula(edit(formula)) });
}

export const onModel = z.object({ id: z.int() });
