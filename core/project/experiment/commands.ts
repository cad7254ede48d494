import { z } from 'zod';
import { addTerms, interactions, removeTerms } from '../../formula/edit/terms';
import { columnOf, variableFor } from '../../formula/edit/variable';
import { columnsIn } from '../../formula/expression';
import type { Formula, Term } from '../../formula/terms';
import { InputError } from '../../notice/notice';
import { command } from '../command';
import { editFormula, onModel, startModel } from '../models/edit';
import { changeModel } from '../models/list';
import type { Project } from '../project';
import { plannedSpec, waitingResponses } from './first-models';
import { designCoder, withCodedFactors, withEffectCodedFactors } from './templates';

/** Each is a product of columns. */
const effectsSchema = z.array(z.array(z.string()).min(1));

/** With every lower-order term. A factor that the model lacks comes in coded. */
function termsOf(project: Project, formula: Formula, effects: readonly string[][]): Term[] {
  const code = designCoder(project, formula.response);
  const present = formula.terms.flat().map(columnOf);
  return effects.flatMap((columns) =>
    interactions(
      columns.map((column) =>
        present.includes(column) ? variableFor(formula, column) : code(variableFor(formula, column)),
      ),
      Infinity,
    ),
  );
}

/** With every term that contains one of them. */
const without = (formula: Formula, effects: readonly string[][]): Formula =>
  removeTerms(formula, (term) =>
    effects.some((columns) => columns.every((name) => columnsIn(...term).includes(name))),
  );

export const experimentCommands = {
  /** Gives each response that has been measured the model that was planned for, and shows the first. */
  analyseExperiment: command('Analyse experiment', z.object({}), (project) => {
    const { experiment } = project;
    const responses = waitingResponses(project).filter(({ entered }) => entered);
    if (!experiment || !responses.length) throw new InputError('Enter the measurements of a response first.');
    const next = responses.reduce(
      (now, { column }) => startModel(now, plannedSpec(now, experiment, column)),
      project,
    );
    return { ...next, activeModel: next.models[project.models.length].id };
  }),
  codeFactors: command('Code factors', onModel, (project, { id }) =>
    withEffectCodedFactors(
      editFormula(project, id, (formula) => withCodedFactors(project, formula)),
      id,
    ),
  ),
  /** Drops and then keeps. `isByTest` says that the tests chose them, which makes later p-values optimistic. */
  chooseEffects: command(
    'Choose effects',
    onModel.extend({
      keep: effectsSchema.default([]),
      drop: effectsSchema.default([]),
      isByTest: z.boolean().default(false),
    }),
    (project, { id, keep, drop, isByTest }) => {
      const edited = editFormula(project, id, (formula) =>
        addTerms(without(formula, drop), termsOf(project, formula, keep)),
      );
      const next = withEffectCodedFactors(edited, id);
      return isByTest ? changeModel(next, id, { foundBy: 'Screening of effects' }) : next;
    },
  ),
};
