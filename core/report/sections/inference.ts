import { anovaBlocks, lackOfFitBlocks } from './anova';
import { contourBlocks } from './contour';
import { effectBlocks, interactionBlocks } from './effects';
import { equationBlocks } from './equation';
import { meaningsTable } from './meanings';
import { meansBlocks } from './means';
import { aboutChosenModel } from './model';
import { nestedBlocks } from './nested';
import { coefficientBlocks } from './standardized';

const section = (
  id: string,
  title: string,
  blocks: Parameters<typeof aboutChosenModel>[0],
  byDefault = false,
): { id: string; title: string; byDefault: boolean; blocks: ReturnType<typeof aboutChosenModel> } => ({
  id,
  title,
  byDefault,
  blocks: aboutChosenModel(blocks),
});

export const INFERENCE_SECTIONS = [
  section('equation', 'Equation', equationBlocks, true),
  section('meanings', 'Coefficients in words', (project, model) => [meaningsTable(project, model)]),
  section('coefficient-plots', 'Coefficient plots and standardized coefficients', coefficientBlocks),
  section(
    'anova',
    'Analysis of variance',
    (project, model) => [
      ...anovaBlocks(project, model),
      ...lackOfFitBlocks(project, model).filter(({ type }) => type !== 'notice'),
    ],
    true,
  ),
  section('nested', 'Nested models', nestedBlocks, true),
  section('means', 'Adjusted means', meansBlocks),
  section('effects', 'Effect plots', effectBlocks),
  section('interactions', 'Interaction plots', interactionBlocks),
  section('contour', 'Contour plot', contourBlocks),
];
