import { MSE, RMSE } from '../../../model/metrics';
import { namedRows } from '../../../table/row-names';
import type { Table } from '../../../table/table';
import { choiceShares } from '../../../validate/choices';
import { type Block, noticeBlocks, type Phrase, sentence, type TableBlock } from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import { formatCell } from '../../../blocks/format';
import { fitModel } from '../../../estimators/fit-model';
import { printFormula } from '../../../formula/print-formula';
import type { Formula } from '../../../formula/terms';
import { formulaKey } from '../../../model/key';
import { InputError, type Notice } from '../../../notice/notice';
import { capitalized, counted, countText, noticeRows } from '../../../notice/phrases';
import type { Model } from '../../../project/model';
import type { Project } from '../../../project/project';
import { extendedSearch, searchBehind, searchFrom, stagesOf } from '../../../project/search/searches';
import { foldsOf } from '../../../project/validation/folds';
import { workingData } from '../../../project/working-data';
import { withoutGuards } from '../../../search/best/predictors';
import { searchName, type StoredSearch } from '../../../search/settings';
import type { RowSet } from '../../../table/rows';
import { crossValidate } from '../../../validate/cross-validate';
import { nestedCrossValidate, type NestedCrossValidation } from '../../../validate/nested';
import { overAllFolds, pooled, pooledRSquared } from '../../../validate/pooled';

/** A gap in R² below this is not worth a remark. */
const SMALL_GAP = 0.01;
const RARE_SHARE = 0.25;

const r2Text = (r2: number): string => formatCell(r2, 'proportion', 3);

function verdict(nested: number, ordinary: number): Phrase[] {
  if (Number.isNaN(nested))
    return ['Some rows could not be predicted, so the search has no nested R² over all of them.'];
  const opening = ['With the search rerun inside every fold, R² is ', { strong: r2Text(nested) }];
  const against = Number.isNaN(ordinary)
    ? '.'
    : `, against ${r2Text(ordinary)} by ordinary cross-validation.`;
  const gap = ordinary - nested;
  const meaning =
    nested <= 0
      ? ' The search predicts no better than the mean.'
      : gap > SMALL_GAP
        ? ' The ordinary figure is optimistic, because the same rows chose the model.'
        : gap >= -SMALL_GAP
          ? ' The two agree closely.'
          : '';
  return [...opening, against + meaning];
}

function failureNotices(nested: NestedCrossValidation, table: Table): Notice[] {
  const { failed, chosen } = nested;
  if (!failed.length) return [];
  const error = chosen.find((each) => each instanceof InputError);
  const why = error
    ? `The search failed without a fold: ${error.message}`
    : 'A level or a value there lies beyond what the other rows can predict.';
  const { r2, count } = pooled(nested);
  const rest = Number.isFinite(r2)
    ? ` Over the other ${counted(count, 'prediction')}, nested R² is ${r2Text(r2)}.`
    : '';
  return [
    {
      code: 'nested-unpredicted',
      message: `${capitalized(namedRows(table, failed))} could not be predicted. ${why}${rest}`,
      rows: noticeRows(failed),
    },
  ];
}

/** How often each response and term was chosen, which shows how much of the model is luck. */
function stabilityTable(chosen: readonly Formula[], final: Formula, model: Model): TableBlock {
  const choices = choiceShares(chosen, final);
  const listed = choices.filter(({ isInModel, share }) => isInModel || share >= RARE_SHARE);
  const rare = choices.length - listed.length;
  const same = chosen.filter((formula) => formulaKey(formula) === formulaKey(final)).length;
  return {
    type: 'table',
    id: 'nested_choices',
    title: 'What the folds chose',
    columns: [
      textColumn('term', 'Term'),
      figureColumn(
        'share',
        'Share of folds',
        'How often the search chose it when a fold was left out.',
        'percent',
      ),
      textColumn('in_model', 'In the model'),
    ],
    rows: listed.map(({ label, isResponse, isInModel, share }) => ({
      model: model.id,
      term: isResponse ? `Response ${label}` : label,
      share,
      in_model: isInModel ? 'Yes' : 'No',
    })),
    note: `${countText(same)} of ${counted(chosen.length, 'rerun')} chose exactly this model.${rare ? ` Not listed: ${counted(rare, 'other term')} that fewer than a quarter chose.` : ''}`,
  };
}

function nestedBlocks(project: Project, model: Model, search: StoredSearch, rows: RowSet): Block[] {
  const [{ table }, { backTransform }] = [workingData(project), project];
  const fit = fitModel({ ...model.spec, formula: search.chosenFormula }, { table, rows });
  const folds = foldsOf(project, { rows: fit.rows, entries: [{ fit }] });
  const nested = nestedCrossValidate(
    { ...model.spec, formula: search.startFormula },
    search.stages,
    table,
    folds,
    backTransform,
  );
  const ordinary = crossValidate(fit, folds, backTransform);
  const r2 = pooledRSquared(nested);
  const ordinaryR2 = pooledRSquared(ordinary);
  const bare = (formula: Formula): Formula =>
    search.stages.at(-1)?.kind === 'best' ? withoutGuards(formula) : formula;
  const stability = stabilityTable(
    nested.chosen.flatMap((each) => (each instanceof InputError ? [] : [bare(each)])),
    bare(fit.plan.formula),
    model,
  );
  const repeats = folds.assignments.length;
  return [
    sentence(...verdict(r2, ordinaryR2)),
    ...noticeBlocks(failureNotices(nested, table)),
    {
      type: 'table',
      id: 'nested_crossvalidation',
      title: 'Nested cross-validation',
      layout: 'figures',
      columns: [
        figureColumn(
          'r2',
          'Nested R²',
          'Each fold is predicted by a search that never saw it. Below 0, the mean predicts better.',
          'proportion',
        ),
        figureColumn(
          'r2_ordinary',
          'Ordinary k-fold R²',
          'Only the coefficients are refitted. Every row helped to choose the model, so it is optimistic.',
          'proportion',
        ),
        figureColumn(
          'rmse',
          'Nested RMSE',
          'The typical error to expect on new rows, in the response’s units.',
        ),
        figureColumn('rmse_ordinary', 'Ordinary RMSE', 'The same when the choice of model is not rerun.'),
      ],
      rows: [
        {
          model: model.id,
          search: searchName(search.stages),
          formula: search.chosenFormula,
          n: fit.rows.length,
          r2,
          r2_ordinary: ordinaryR2,
          mse: overAllFolds(MSE, nested),
          mse_ordinary: overAllFolds(MSE, ordinary),
          rmse: overAllFolds(RMSE, nested),
          rmse_ordinary: overAllFolds(RMSE, ordinary),
        },
      ],
      note: `${searchName(search.stages)}: ${counted(folds.count, 'fold')}${repeats > 1 ? ` repeated ${repeats} times` : ''} of ${counted(fit.rows.length, 'row')}, on the scale of ${fit.plan.scale.label}.`,
    },
    ...(stability.rows.length && pooled(nested).count ? [stability] : []),
  ];
}

/** Of the search that is set to run from `model`, after whichever search found that. */
export function nestedOfSettings(project: Project, model: Model): Block[] {
  const stages = stagesOf(project);
  const { chosen, fit } = searchFrom(project, model, stages)[stages.length - 1];
  return nestedBlocks(project, model, extendedSearch(model, stages, printFormula(chosen)), fit.rows);
}

/** Of the search that found `model`. None if no search did. */
export function nestedOfModel(project: Project, model: Model): Block[] {
  const search = searchBehind(model);
  if (!search) return [];
  const { fit } = searchFrom(project, model, search.stages, search.startFormula)[search.stages.length - 1];
  return nestedBlocks(project, model, search, fit.rows);
}

export const nestedValidationSection = (project: Project, model: Model): Block[] =>
  (searchBehind(model) ? nestedOfModel : nestedOfSettings)(project, model);

export function nestedChoiceTables(project: Project, model: Model): Block[] {
  const blocks = nestedValidationSection(project, model);
  if (blocks.some((block) => block.type === 'table' && block.id === 'nested_choices' && block.rows.length))
    return blocks;
  const message =
    'The table nested_choices is empty: the search chose no terms, or no fold could be predicted.';
  return [...blocks, ...noticeBlocks([{ code: 'empty-table', tone: 'info', message }])];
}
