import { z } from 'zod';
import { TooManyLevels } from '../../design/encoding';
import type { FactorChoice, ModelSpec } from '../../design/spec';
import { fitModel } from '../../estimators/fit-model';
import { keepingTreatments } from '../../formula/edit/stand-ins';
import { withAbsorbed } from '../../formula/edit/terms';
import { columnOf } from '../../formula/edit/variable';
import { columnsIn } from '../../formula/expression';
import { kindName, PLAIN_KIND } from '../../formula/kind';
import { parseFormula } from '../../formula/parse';
import { printFormula } from '../../formula/print-formula';
import { expandFormula, type Formula } from '../../formula/terms';
import { isSameModel } from '../../model/key';
import { attempt, InputError, unlessRefused } from '../../notice/notice';
import { findColumn } from '../../table/table';
import { modelWithId } from '../model';
import type { Project } from '../project';
import { activeModel } from '../results';
import { searchNameOf } from '../search/searches';
import { workingData } from '../working-data';
import { appendModel, changeModel } from './list';

/** Why a model cannot be fitted, if it cannot. The fit is remembered, so the results do not repeat the work. */
function faultOf(project: Project, spec: ModelSpec): InputError | undefined {
  const result = attempt(() => fitModel(spec, workingData(project)));
  return result instanceof InputError ? result : undefined;
}

/** A factor that is too large can be absorbed, unless it is in an interaction or the model is of another kind. */
function withOffer(fault: InputError, id: number | null, text: string): InputError {
  if (!(fault instanceof TooManyLevels)) return fault;
  const asked = expandFormula(text);
  const formula = unlessRefused(() => withAbsorbed(asked, [fault.column]));
  if (
    !formula ||
    kindName(asked.kind) !== PLAIN_KIND ||
    columnsIn(...formula.terms.flat()).includes(fault.column)
  )
    return fault;
  const args = { id, formula: printFormula(formula) };
  return new InputError(fault.message, fault.span, {
    label: `Absorb ${fault.column}`,
    command: 'setFormula',
    args,
  });
}

/** It keeps the errors of the model on screen, since they say how the rows depend on each other. */
export function startModel(project: Project, spec: ModelSpec): Project {
  const fault = faultOf(project, spec);
  if (fault) throw withOffer(fault, null, spec.formula);
  return appendModel(project, { spec, standardErrors: activeModel(project)?.standardErrors });
}

/** A response cannot weight itself. */
function weightsUnder({ formula, weights }: ModelSpec): string | undefined {
  return columnOf(parseFormula(formula).response) === weights ? undefined : weights;
}

/** Refuses a change that would break a model. One that the data has broken may be mended a step at a time. */
export function changeSpec(project: Project, id: number, changes: Partial<ModelSpec>): Project {
  const model = modelWithId(project.models, id);
  const spec = { ...model.spec, ...changes };
  if (changes.formula !== undefined && spec.weights !== undefined) spec.weights = weightsUnder(spec);
  const fault = faultOf(project, spec);
  if (fault && !faultOf(project, model.spec)) throw withOffer(fault, id, spec.formula);
  const keepsFormula = isSameModel({ ...spec, formula: model.spec.formula }, spec);
  const foundBy = searchNameOf({ ...model, spec, foundBy: keepsFormula ? model.foundBy : undefined });
  return changeModel(project, id, { spec, foundBy });
}

export function editFormula(project: Project, id: number, edit: (formula: Formula) => Formula): Project {
  const formula = expandFormula(modelWithId(project.models, id).spec.formula);
  const isCategorical = (name: string): boolean => findColumn(project.table, name)?.kind === 'categorical';
  const edited = keepingTreatments(formula, edit(formula), isCategorical);
  return changeSpec(project, id, { formula: printFormula(edited) });
}

export function changeFactor(project: Project, id: number, choice: FactorChoice): Project {
  const { factors = [] } = modelWithId(project.models, id).spec;
  const others = factors.filter(({ column }) => column !== choice.column);
  const before = factors.find(({ column }) => column === choice.column);
  return changeSpec(project, id, { factors: [...others, { ...before, ...choice }] });
}

export const onModel = z.object({ id: z.int() });
