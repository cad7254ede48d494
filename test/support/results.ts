// A model's results, asked for as a test finds it easiest: by project and model.
import { systemsOf } from '../../core/estimators/least-squares/effect-coding';
import {
  anovaBlocks as anovaBlocksOf,
  lackOfFitBlocks as lackOfFitBlocksOf,
} from '../../core/estimators/least-squares/results/anova';
import { observationsTable as observationsTableOf } from '../../core/estimators/least-squares/results/checks/observations';
import { testsTable as testsTableOf } from '../../core/estimators/least-squares/results/checks/tests-table';
import {
  leastSquaresHeadline,
  summaryTable as summaryTableOf,
} from '../../core/estimators/least-squares/results/summary';
import { contextOf } from '../../core/project/context';
import { activeModel, fitOf } from '../../core/project/results';
import { resultsFor } from '../../core/report/results';
import { collinearityBlocks as collinearityBlocksOf } from '../../core/results/checks/collinearity';
import { inflationTable as inflationTableOf } from '../../core/results/checks/collinearity-tables';
import { contourBlocks as contourBlocksOf } from '../../core/results/effects/contour';
import {
  effectBlocks as effectBlocksOf,
  interactionBlocks as interactionBlocksOf,
} from '../../core/results/effects/effects';
import { meansBlocks as meansBlocksOf, meansTables as meansTablesOf } from '../../core/results/effects/means';
import { equationBlocks as equationBlocksOf } from '../../core/results/equation/equation';
import { meaningsTable as meaningsTableOf } from '../../core/results/equation/meanings';
import { modelNotices as modelNoticesOf } from '../../core/results/fit-notices';
import { coefficientsTable as coefficientsTableOf } from '../../core/results/summary/coefficients';

export const ofModel =
  (make) =>
  (project, model, request = {}) =>
    make(fitOf(project, model), contextOf(project, model, { medium: 'report', ...request }));

function resultBlocks(project, id, part, model = activeModel(project)) {
  const result = resultsFor(project, model).find((other) => other.id === id);
  return result[part](project, { medium: 'report', model });
}

export const checksSection = (project) =>
  ['blocks', 'more'].flatMap((part) => resultBlocks(project, 'checks', part));
export const furtherChecksSection = (project) => resultBlocks(project, 'further-checks', 'blocks');
export const summaryBlocks = (project, model) => resultBlocks(project, 'model', 'blocks', model);
export const fittingBlocks = (project, model) => resultBlocks(project, 'model', 'more', model);
export const anovaBlocks = ofModel(anovaBlocksOf);
export const coefficientsTable = ofModel(coefficientsTableOf);
export const collinearityBlocks = ofModel((fit, context) =>
  collinearityBlocksOf(fit, context, systemsOf(fit)),
);
export const contourBlocks = ofModel(contourBlocksOf);
export const effectBlocks = ofModel(effectBlocksOf);
export const equationBlocks = ofModel(equationBlocksOf);
export const headline = ofModel(leastSquaresHeadline);
export const inflationTable = ofModel((fit, context) => inflationTableOf(fit, context, systemsOf(fit)));
export const interactionBlocks = ofModel(interactionBlocksOf);
export const lackOfFitBlocks = ofModel(lackOfFitBlocksOf);
export const meaningsTable = ofModel(meaningsTableOf);
export const meansBlocks = ofModel(meansBlocksOf);
export const meansTables = ofModel(meansTablesOf);
export const modelNotices = ofModel(modelNoticesOf);
export const observationsTable = ofModel(observationsTableOf);
export const summaryTable = ofModel(summaryTableOf);
export const testsTable = ofModel(testsTableOf);
