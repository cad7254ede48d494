import { z } from 'zod';
import { coefficientWords, levelWords, readLines, UnknownItem } from '../../infer/questions/line-text';
import { type Line, linesSchema } from '../../infer/questions/lines';
import { predictorsOf } from '../../model/grid';
import { modelHandle } from '../../notice/phrases';
import { slopeAtSchema } from '../../results/choices';
import { command } from '../command';
import { modelWithId } from '../model';
import { changeModel } from '../models/list';
import type { Project } from '../project';
import { fitOf } from '../results';

/** The equations about a factor's means, or without a column, those about the coefficients. */
const onLines = z.object({ id: z.int(), column: z.string().optional() });

function withLines(
  project: Project,
  { id, column }: z.output<typeof onLines>,
  given: readonly Line[],
): Project {
  const lines = given.filter(({ terms }) => terms.length);
  const { questions } = modelWithId(project.models, id);
  if (column === undefined) return changeModel(project, id, { questions: { ...questions, test: lines } });
  const others = (questions?.contrasts ?? []).filter((other) => other.column !== column);
  return changeModel(project, id, { questions: { ...questions, contrasts: [...others, { column, lines }] } });
}

export const questionCommands = {
  setEquations: command('Edit equations', onLines.extend({ lines: linesSchema }), (project, args) =>
    withLines(project, args, args.lines),
  ),
  typeEquations: command('Edit equations', onLines.extend({ text: z.string() }), (project, args) => {
    const fit = fitOf(project, modelWithId(project.models, args.id));
    if (args.column === undefined)
      return withLines(project, args, readLines(args.text, coefficientWords(fit)));
    const factor = predictorsOf(fit).find(({ name }) => name === args.column);
    if (factor?.kind !== 'factor')
      throw new UnknownItem(`${modelHandle(args.id)} has no factor ${args.column}.`);
    return withLines(project, args, readLines(args.text, levelWords(factor)));
  }),
  /** No values go back to the usual ones. */
  setSlopeValues: command(null, slopeAtSchema, (project, slopeAt) => ({
    ...project,
    inference: { ...project.inference, slopeAt },
  })),
};
