import { type Block, noticeBlocks, sentence } from '../../../blocks/block';
import { DEFAULT_DIGITS } from '../../../blocks/format';
import { headline } from '../../../estimators/least-squares/results/headline';
import {
  coefficientsTable,
  modelNotices,
  residualQuartilesTable,
  summaryTable,
} from '../../../estimators/least-squares/results/summary';
import { openDoubts } from '../../../project/data/import-notices';
import type { Model } from '../../../project/model';
import { modelName, specText } from '../../../project/model-name';
import type { Project } from '../../../project/project';
import { activeModel, fitOf } from '../../../project/results';
import { fittingChart } from '../../../results/summary/fitting-chart';

/** What the cross-products alone give, so it comes first. */
export const summaryBlocks = (project: Project, model: Model): Block[] => [
  headline(project, model),
  summaryTable(project, model),
  ...noticeBlocks(openDoubts(project, fitOf(project, model).plan.table)),
  ...noticeBlocks(modelNotices(project, model)),
  coefficientsTable(project, model),
];

/** What needs a further pass over the rows. */
export const fittingBlocks = (project: Project, model: Model): Block[] => [
  ...fittingChart(fitOf(project, model), { ...project, standardErrors: model.standardErrors }),
  residualQuartilesTable(project, model),
];

/** A report section about the chosen model, which is the one on screen. */
export const aboutChosenModel =
  (blocks: (project: Project, model: Model, digits: number) => Block[]) =>
  (project: Project, digits = DEFAULT_DIGITS): Block[] => {
    const model = activeModel(project);
    return model ? blocks(project, model, digits) : [];
  };

const LONGEST_FORMULA = 300;

/** A very long formula is left to the table of coefficients and to the methods. */
function introduction({ models }: Project, model: Model): Block {
  const name = modelName(models, model);
  const formula = specText(model.spec);
  if (formula.length > LONGEST_FORMULA) return sentence({ strong: name });
  return sentence(...(model.name ? [`${name}: `] : []), { strong: formula });
}

export const chosenModelBlocks = aboutChosenModel((project, model) => [
  introduction(project, model),
  ...summaryBlocks(project, model),
  ...fittingBlocks(project, model),
]);
