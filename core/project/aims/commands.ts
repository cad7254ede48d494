import { z } from 'zod';
import type { Factor } from '../../infer/optimum/factors';
import { stepOf } from '../../model/positions';
import { InputError } from '../../notice/notice';
import { command } from '../command';
import { responseOf } from '../chosen-models';
import { modelWithId } from '../model';
import type { Position } from '../prediction/settings';
import type { Project } from '../project';
import { optimumOf } from './optimum';
import { type Aims, aimsSchema, goalSchema, inverseSchema, leewaySchema } from './settings';

const withAims = (project: Project, changes: Partial<Aims>): Project => ({
  ...project,
  aims: { ...project.aims, ...changes },
});

const others = <Item extends { response: string }>(items: readonly Item[] = [], response: string): Item[] =>
  items.filter((item) => item.response !== response);

function responseKey(project: Project, id: number): string {
  const key = responseOf(project, modelWithId(project.models, id))?.key;
  if (key === undefined)
    throw new InputError('This model’s formula cannot be read. Mend it in the Model tab.');
  return key;
}

/** A number is rounded well below a slider's step, unless it is at a bound. */
function positionAt({ name: column, number, levels }: Factor, value: number, bounds: number[]): Position {
  if (!number) {
    const level = levels?.find(({ stored }) => stored === value)?.label;
    return { column, level, value: level === undefined || Number(level) === value ? value : undefined };
  }
  const step = stepOf(number) / 100;
  return {
    column,
    value: bounds.includes(value) ? value : Number((Math.round(value / step) * step).toPrecision(15)),
  };
}

const cleared = (keys: readonly string[]): object => Object.fromEntries(keys.map((key) => [key, undefined]));

const ofModel = z.object({ id: z.int() });
const ofResponse = z.object({ response: z.string() });

export const aimCommands = {
  startOptimizing: command('Optimize', ofModel, (project, { id }) =>
    withAims(project, { goals: project.aims.goals ?? [{ response: responseKey(project, id), aim: 'max' }] }),
  ),
  stopOptimizing: command('Remove the goals', z.object({}), (project) =>
    withAims(project, { goals: undefined, leeways: [], pair: [] }),
  ),
  /** What is neither given nor named in `clear` stays, so that edits in quick succession cannot undo each other. */
  setGoal: command(
    'Change a goal',
    goalSchema.partial({ aim: true }).extend({ clear: goalSchema.keyof().array().default([]) }),
    (project, { clear, ...changes }) => {
      const { goals } = project.aims;
      const goal = { aim: 'max' as const, ...goals?.find(({ response }) => response === changes.response) };
      const next = goalSchema.parse({ ...goal, ...changes, ...cleared(clear) });
      return withAims(project, { goals: [...others(goals, next.response), next] });
    },
  ),
  removeGoal: command('Remove a goal', ofResponse, (project, { response }) =>
    withAims(project, { goals: others(project.aims.goals, response) }),
  ),
  setLeeway: command(
    'Lock or bound a factor',
    leewaySchema.extend({ clear: leewaySchema.keyof().array().default([]) }),
    (project, { clear, ...changes }) => {
      const { leeways } = project.aims;
      const now = leeways.find(({ column }) => column === changes.column);
      const next = leewaySchema.parse({ ...now, ...changes, ...cleared(clear) });
      return withAims(project, { leeways: [...leeways.filter((other) => other !== now), next] });
    },
  ),
  setOverlayPair: command('Change the contours’ axes', aimsSchema.pick({ pair: true }), withAims),
  profileOptimum: command('Move the profiler', z.object({}), (project) => {
    const optimum = optimumOf(project);
    if (!optimum) return project;
    const { factors, best, problem } = optimum;
    const moved = factors.map((factor, k) => {
      const { low, high } = problem.space.freedoms[k];
      return positionAt(factor, best.point[k], [low, high]);
    });
    const kept = project.prediction.profile.filter(
      ({ column }) => !factors.some(({ name }) => name === column),
    );
    return { ...project, prediction: { ...project.prediction, profile: [...kept, ...moved] } };
  }),

  setInverse: command(
    'Inverse prediction',
    inverseSchema.omit({ response: true }).extend(ofModel.shape),
    (project, { id, ...changes }) => {
      const response = responseKey(project, id);
      const { inverses } = project.aims;
      const now = inverses.find((each) => each.response === response);
      return withAims(project, {
        inverses: [...others(inverses, response), { ...now, ...changes, response }],
      });
    },
  ),
  removeInverse: command('Remove the inverse prediction', ofModel, (project, { id }) =>
    withAims(project, { inverses: others(project.aims.inverses, responseKey(project, id)) }),
  ),
};
