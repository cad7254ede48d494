import { planModel } from '../../../design/plan';
import { attempt, InputError } from '../../../notice/notice';
import type { Project } from '../../../project/project';
import { activeModel } from '../../../project/results';
import type { Block } from '../../block';
import { anovaBlocks, lackOfFitBlocks } from './anova';
import { contourBlocks } from './contour';
import { effectBlocks, interactionBlocks } from './effects';
import { equationBlocks } from '../model/equation';
import { meaningsTable } from '../model/meanings';
import { meansBlocks } from './means';
import { aboutChosenModel } from '../model/model';
import { nestedBlocks, nestedChoice } from './nested';
import { coefficientBlocks } from './standardized';

const MOST_TERMS_BY_DEFAULT = 25;

/** A larger model's equation and ANOVA would fill pages with what its table of coefficients says. */
function isSmall(project: Project): boolean {
  const model = activeModel(project);
  const plan = model && attempt(() => planModel(model.spec, project.table));
  return !plan || plan instanceof InputError || plan.formula.terms.length <= MOST_TERMS_BY_DEFAULT;
}

const section = (
  id: string,
  title: string,
  blocks: Parameters<typeof aboutChosenModel>[0],
  byDefault: boolean | typeof isSmall = false,
): {
  id: string;
  title: string;
  byDefault: typeof byDefault;
  blocks: ReturnType<typeof aboutChosenModel>;
} => ({
  id,
  title,
  byDefault,
  blocks: aboutChosenModel(blocks),
});

/** Unless the user picked the models: nothing without an F test, or with only the summary's own, against the mean. */
function nestedSection(project: Project): Block[] {
  const blocks = nestedBlocks(project);
  const hasTest = blocks.filter(({ type }) => type === 'table').length > 1;
  const withTerms = nestedChoice(project).chosen.filter(({ fit }) => fit.encoding.terms.length);
  return project.inference.nestedModels || (hasTest && withTerms.length > 1) ? blocks : [];
}

export const INFERENCE_SECTIONS = [
  section('equation', 'Equation', equationBlocks, isSmall),
  section('meanings', 'Coefficients in words', (project, model) => [meaningsTable(project, model)]),
  section('coefficient-plots', 'Coefficient plots and standardized coefficients', coefficientBlocks),
  section(
    'anova',
    'Analysis of variance',
    (project, model) => [
      ...anovaBlocks(project, model),
      ...lackOfFitBlocks(project, model).filter(({ type }) => type !== 'notice'),
    ],
    isSmall,
  ),
  section('nested', 'Nested models', nestedSection, true),
  section('means', 'Adjusted means', meansBlocks),
  section('effects', 'Effect plots', effectBlocks),
  section('interactions', 'Interaction plots', interactionBlocks),
  section('contour', 'Contour plot', contourBlocks),
];
