import { z } from 'zod';
import { estimatorNamed } from '../../estimators/fit-model';
import { withoutColumns } from '../../formula/edit/terms';
import { transformed } from '../../formula/edit/variable';
import { columnRef, columnsIn, unwrapped } from '../../formula/expression';
import { PLAIN_KIND, withSetting } from '../../formula/kind';
import { printFormula } from '../../formula/print-formula';
import { expandFormula, type Formula } from '../../formula/terms';
import { InputError } from '../../notice/notice';
import { columnNamed } from '../../table/table';
import { command } from '../command';
import { modelWithId } from '../model';
import type { Project } from '../project';
import { fitOf } from '../results';
import { workingData } from '../working-data';
import { changeFactor, changeSpec, editFormula, onModel } from './edit';
import { countsEvents, eventsOf, formulaOfKind, shareOf } from './kinds';

/** A column of counts becomes their share of the trials. One that is a share already stays as it is. */
function withTrials(project: Project, id: number, formula: Formula, trials: string): Project {
  const { weights } = modelWithId(project.models, id).spec;
  const response = unwrapped(formula.response);
  const data = workingData(project);
  const isCount = response.type === 'column' && countsEvents(columnNamed(data.table, response.name), data);
  const events = eventsOf(formula, weights) ?? (isCount ? response.name : undefined);
  const share = events === undefined ? formula.response : shareOf(events, trials);
  return changeSpec(project, id, {
    formula: printFormula({ ...withoutColumns(formula, [trials]), response: share }),
    weights: trials,
  });
}

const settingSchema = onModel.extend({
  name: z.string(),
  value: z.union([z.number(), z.string(), z.null()]),
  /** The settings that it takes the place of. */
  without: z.array(z.string()).default([]),
});

const withKindSetting = (
  project: Project,
  { id, name, value, without }: z.output<typeof settingSchema>,
): Project =>
  editFormula(project, id, (formula) => {
    const start = formula.kind ?? { name: PLAIN_KIND, settings: [] };
    const rest = without.reduce((kind, other) => withSetting(kind, other, null), start);
    return { ...formula, kind: withSetting(rest, name, value) };
  });

export const kindCommands = {
  setKindSetting: command('Change a setting of the model', settingSchema, withKindSetting),
  /** The later moves of a drag, which belong to the undo step of its first. */
  dragKindSetting: command(null, settingSchema, withKindSetting),
  setKind: command(
    'Change kind of model',
    onModel.extend({ kind: z.string(), trials: z.string().optional() }),
    (project, { id, kind, trials }) => {
      const { spec } = modelWithId(project.models, id);
      const formula = formulaOfKind(spec, estimatorNamed(kind), workingData(project));
      if (trials !== undefined) return withTrials(project, id, formula, trials);
      return changeSpec(project, id, { formula: printFormula(formula) });
    },
  ),
  setTrials: command('Change trials', onModel.extend({ column: z.string() }), (project, { id, column }) =>
    withTrials(project, id, expandFormula(modelWithId(project.models, id).spec.formula), column),
  ),
  /** The column leaves the terms, where it would count twice. Null takes away every offset. */
  setExposure: command(
    'Change exposure',
    onModel.extend({ column: z.string().nullable() }),
    (project, { id, column }) => {
      if (column === null) return editFormula(project, id, (formula) => ({ ...formula, offsets: [] }));
      if (columnNamed(project.table, column).kind !== 'numeric')
        throw new InputError(`The exposure ${column} must be numbers.`);
      return editFormula(project, id, (formula) => ({
        ...withoutColumns(formula, [column]),
        offsets: [transformed(columnRef(column), 'log')],
      }));
    },
  ),
  /** The event becomes the reference level, unless it is the one that is wanted (`to`). */
  switchEvent: command(
    'Switch the event',
    onModel.extend({ to: z.string().optional() }),
    (project, { id, to }) => {
      const { encoding, plan } = fitOf(project, modelWithId(project.models, id));
      if (!encoding.outcome) throw new InputError('Only a response with two values has an event.');
      if (to === encoding.outcome.event) return project;
      const [column] = columnsIn(plan.formula.response);
      return changeFactor(project, id, { column, reference: encoding.outcome.event, coding: 'treatment' });
    },
  ),
};
