import type { Goal } from '../infer/optimum/desirability';
import type { Factor } from '../infer/optimum/factors';
import { unlessRefused } from '../notice/notice';
import { inverseAsked, solvable } from '../project/aims/inverse';
import type { GoalChoice, Leeway } from '../project/aims/settings';
import {
  factorsOf,
  fittedResponses,
  goalOf,
  leewayOf,
  modeOf,
  responsesOf,
  settingText,
} from '../project/aims/study';
import { modelName } from '../project/model-name';
import { profileOf } from '../project/prediction/profile';
import type { Project } from '../project/project';
import { overlayPair } from '../report/sections/aims/overlay';
import { inResponseUnit } from '../results/response-wording';
import { modelQuery, projectQuery } from './query';

export interface GoalRow {
  response: string;
  label: string;
  model: string;
  choice?: GoalChoice;
  /** With the data's limits in place of absent ones. */
  goal?: Goal;
}

export interface FactorRow extends Pick<Factor, 'label' | 'min' | 'max' | 'typical'> {
  leeway: Leeway;
  mode: NonNullable<Leeway['mode']>;
  isDate: boolean;
  levels?: string[];
  level: string;
}

export interface GoalsForm {
  goals: GoalRow[];
  factors: FactorRow[];
  /** Those that the contours can have as axes, and the two that they have. */
  numbers: string[];
  pair: string[];
}

export interface InverseForm {
  label: string;
  columns: string[];
  column?: string;
  wanted?: number;
  holdsOthers: boolean;
}

function factorRow(project: Project, factor: Factor): FactorRow {
  const { label, min, max, typical, levels, column } = factor;
  const leeway = leewayOf(project, factor);
  return {
    label,
    min,
    max,
    typical,
    leeway,
    mode: modeOf(factor, leeway),
    isDate: column.kind === 'date',
    levels: levels?.map((level) => level.label),
    level: leeway.level ?? settingText(factor, leeway.value ?? typical),
  };
}

function goalsForm(project: Project): GoalsForm | null {
  if (!project.aims.goals) return null;
  const goals = responsesOf(project).map((each): GoalRow => {
    const { key: response, choice } = each;
    if ('problem' in each) return { response, choice, label: response, model: 'Not fitted' };
    const model = modelName(project.models, each.model);
    return {
      response,
      choice,
      model,
      label: inResponseUnit(each.fit),
      goal: choice && goalOf(each.fit, choice),
    };
  });
  const aimed = fittedResponses(project).filter(({ choice }) => choice);
  const found = aimed.length ? unlessRefused(() => factorsOf(aimed)) : [];
  const factors = (found ?? []).map((factor) => factorRow(project, factor));
  const numbers = factors
    .filter(({ levels, mode }) => !levels && mode !== 'lock')
    .map(({ leeway }) => leeway.column);
  return { goals, factors, numbers, pair: overlayPair(project, numbers) };
}

/** Each is null until the user asks for it. */
export const aimQueries = {
  goalsForm: projectQuery(goalsForm),
  inverseForm: modelQuery((project, model): InverseForm | null => {
    const asked = inverseAsked(project, model);
    if (!asked) return null;
    const profile = profileOf(project, model);
    const columns = solvable(profile).map(({ name }) => name);
    return {
      label: inResponseUnit(profile.fit),
      columns,
      column: asked.column ?? columns.at(0),
      wanted: asked.wanted,
      holdsOthers: profile.predictors.length > 1,
    };
  }),
};
