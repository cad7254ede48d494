import {
  type Block,
  noticeBlocks,
  type Phrase,
  sentence,
  sentenceText,
  type TableBlock,
} from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import { formatCell } from '../../../blocks/format';
import { printFormula } from '../../../formula/print-formula';
import { RMSE } from '../../../model/metrics';
import { comparable } from '../../../model/scores';
import { attempt, InputError, type Notice } from '../../../notice/notice';
import { counted } from '../../../notice/phrases';
import type { Model } from '../../../project/model';
import { modelName } from '../../../project/model-name';
import { findModel } from '../../../project/models/list';
import type { Project } from '../../../project/project';
import {
  type BestSearch,
  bestSearchBehind,
  bestSearchFrom,
  contestFor,
  stageOf,
} from '../../../project/search/best';
import { foldsOf } from '../../../project/validation/folds';
import { workingData } from '../../../project/working-data';
import { noteOf } from '../../../results/wording';
import type { Folds } from '../../../resample/folds';
import { type Contest, isBeyondLuck, type Offer, offersOf } from '../../../search/best/find';
import { namedRows } from '../../../table/row-names';
import type { Table } from '../../../table/table';
import { nestedCrossValidate, type NestedCrossValidation } from '../../../validate/nested';
import { overAllFolds, pooledRSquared } from '../../../validate/pooled';
import { formulaText } from './adopt';
import { differenceText } from './best-difference';
import { remarkNotices } from './remarks';
import { wildPredictorNotices, wildResponseNotices } from './wild-rows';

const ROLES: Record<Offer['role'], string> = {
  best: 'Best',
  simpler: 'Simpler',
  other: 'Another form',
  relative: 'For small values',
  plain: 'Plain',
};

/** A nested R² up to this is as good as none. */
const LEAST_R_SQUARED = 0.005;

type Nested = NestedCrossValidation | InputError;

interface Judged extends Offer {
  nested?: Nested;
  isLuck?: boolean;
}

const MANY_ROWS = 20_000;
const FEW_FOLDS = 3;

/** With so many rows a search loses nothing by leaving out a third, and each fold costs seconds. */
function nestedFolds(project: Project, { fit }: Offer): Folds {
  const board = { rows: fit.rows, entries: [{ fit }] };
  const own = foldsOf(project, board);
  if (fit.rows.length < MANY_ROWS || own.forward || own.count <= FEW_FOLDS) return own;
  return foldsOf({ ...project, validation: { ...project.validation, folds: FEW_FOLDS, repeats: 1 } }, board);
}

function nestedOf(project: Project, { model, startFormula, stage }: BestSearch, offer: Offer): Nested {
  return attempt(() =>
    nestedCrossValidate(
      { ...model.spec, formula: startFormula },
      [stageOf(stage, offer)],
      workingData(project).table,
      nestedFolds(project, offer),
      project.backTransform,
    ),
  );
}

const nestedR2 = (nested: Nested): number => (nested instanceof InputError ? NaN : pooledRSquared(nested));

function expectation({ fit }: Offer, nested: NestedCrossValidation): Phrase[] {
  const r2 = pooledRSquared(nested);
  const figure = { strong: formatCell(r2, 'proportion', 3) };
  if (r2 <= LEAST_R_SQUARED)
    return [
      ' But do not rely on it: with the search rerun inside every fold, R² is ',
      figure,
      ', which is no better than the mean. A few rows may decide the model.',
    ];
  const error = fit.encoding.outcome
    ? ''
    : `, and a typical error of ${formatCell(overAllFolds(RMSE, nested), 'number', 3)}`;
  return [' On new rows, expect an R² of about ', figure, `${error}.`];
}

/** The answer, before any nested figure. `name` is the best model's, once it has one. */
function bestPhrases(contest: Contest, { standing, formula }: Offer, name?: string): Phrase[] {
  const { empty, predictors } = contest.setting;
  const { label } = empty.plan.scale;
  if (standing.recipe.terms === 'mean') {
    const columns = counted(new Set(predictors.map(({ source }) => source)).size, 'column');
    const baseline = empty.plan.offset ? 'its offset alone' : 'its mean';
    return [
      { strong: `Nothing predicts ${label}.` },
      ` No model of the ${columns} tried did clearly better on left-out rows than ${baseline}.`,
    ];
  }
  return [`The best model found for ${label} is `, { strong: name ?? formulaText(formula) }, '.'];
}

function failureText({ chosen, failed }: NestedCrossValidation, table: Table): string {
  const error = chosen.find((each) => each instanceof InputError);
  return error
    ? `The search fails without one of the folds: ${error.message}`
    : `The reruns could not predict ${namedRows(table, failed, 5)}.`;
}

/** The plain model makes no choice, so its nested figure is as strict as the best one's. */
function plainPhrases([best, ...others]: readonly Judged[]): Phrase[] {
  const plain = others.find(({ role }) => role === 'plain');
  if (!best.nested || !plain?.nested || !(nestedR2(plain.nested) > nestedR2(best.nested))) return [];
  const r2 = formatCell(nestedR2(plain.nested), 'proportion', 3);
  return [` In that test the plain model of every column did better, with ${r2}.`];
}

function nestedNotices(nested: Nested | undefined, table: Table): Notice[] {
  const why =
    nested instanceof InputError ? nested.message : nested?.failed.length && failureText(nested, table);
  return why ? [{ code: 'no-nested-figure', message: `There is no nested R². ${why}` }] : [];
}

function offersTable(project: Project, { model }: BestSearch, offers: readonly Judged[]): TableBlock {
  const [{ nested }] = offers;
  const held = offers.map(({ formula }) =>
    findModel(project.models, { ...model.spec, formula: printFormula(formula) }),
  );
  return {
    type: 'table',
    id: 'best',
    title: 'The models offered',
    columns: [
      textColumn('role', 'Offered as'),
      ...(held.some(Boolean) ? [textColumn('name', 'Model')] : []),
      textColumn('formula', 'Formula'),
      figureColumn('size', 'Coefficients', 'How many it estimates, the intercept included.', 'count'),
      figureColumn(
        'r2',
        'R²',
        'On the rows that chose the model, and on the response’s own scale. It is optimistic.',
        'proportion',
      ),
      ...(nested
        ? [
            figureColumn(
              'r2_nested',
              'Nested R²',
              'The one to expect: each fold is predicted by a search that never saw it.',
              'proportion',
            ),
          ]
        : []),
    ],
    rows: offers.map(({ role, formula, fit, nested: own, isLuck }, k) => ({
      model: model.id,
      role: isLuck ? 'Luck' : ROLES[role],
      name: held[k] ? modelName(project.models, held[k]) : '',
      formula: printFormula(formula),
      size: fit.size,
      r2: comparable(fit, project.backTransform).r2,
      ...(own && { r2_nested: nestedR2(own) }),
    })),
    highlight: [0],
    note: noteOf(
      `All on the same ${counted(offers[0].fit.rows.length, 'row')}.`,
      nested &&
        offers.length > 1 &&
        !offers[1].isLuck &&
        'For the best, each fold reruns the whole search. For an alternative it reruns the choice of terms, so its figure is less strict.',
      offers.some(({ role }) => role === 'relative') &&
        'The search goes by errors in the response’s units, which its largest values decide. The model for small values errs in proportion to each value.',
      offers.some(({ formula }) => printFormula(formula).includes('log(pmax(')) &&
        'log(pmax(x, c)) is log(x) with a floor at c, so that a new row with x at or below 0 is still predicted.',
    ),
  };
}

const isMostlyMean = (nested: Nested): boolean =>
  !(nested instanceof InputError) &&
  2 *
    nested.chosen.filter((each) => !(each instanceof InputError || each.terms.length || each.grouping))
      .length >
    nested.chosen.length;

/** Where the reruns found nothing, the search's choice was luck, and the mean goes ahead of it. */
function judgedOffers(project: Project, search: BestSearch, contest: Contest, isNested: boolean): Judged[] {
  const offers = offersOf(contest);
  if (!isNested) return offers;
  const own = nestedOf(project, search, offers[0]);
  const [baseline] = contest.standings;
  const isLuck =
    offers[0].standing !== baseline &&
    nestedR2(own) <= LEAST_R_SQUARED &&
    (isMostlyMean(own) || !isBeyondLuck(contest));
  if (!isLuck) return offers.map((offer) => ({ ...offer, nested: nestedOf(project, search, offer) }));
  const { empty } = contest.setting;
  const mean: Offer = { standing: baseline, fit: empty, formula: empty.plan.formula, role: 'simpler' };
  return [
    { ...mean, role: 'best', nested: nestedOf(project, search, mean) },
    { ...offers[0], nested: own, isLuck },
  ];
}

function luckNotices(project: Project, { model }: BestSearch, { formula, nested }: Judged): Notice[] {
  const held = findModel(project.models, { ...model.spec, formula: printFormula(formula) });
  const name = held ? modelName(project.models, held) : formulaText(formula);
  const r2 = formatCell(nested ? nestedR2(nested) : NaN, 'proportion', 3);
  return [
    {
      code: 'best-by-luck',
      message: `${name} looked better at first, but that was probably luck: with the search rerun inside every fold, R² is ${r2}.`,
    },
  ];
}

export function bestBlocks(project: Project, search: BestSearch, isNested: boolean): Block[] {
  const contest = contestFor(project, search);
  const offers = judgedOffers(project, search, contest, isNested);
  const [best] = offers;
  const own = best.nested;
  const predicts = best.standing.recipe.terms !== 'mean';
  const held = findModel(project.models, { ...search.model.spec, formula: printFormula(best.formula) });
  const isExpected = predicts && own && !(own instanceof InputError) && !own.failed.length;
  const { steps, allSteps, setting } = contest;
  const { table } = workingData(project);
  const stopped: Notice = {
    code: 'search-stopped',
    tone: 'info',
    message: `The search was stopped after ${steps} of its ${allSteps} steps, so a better model may have been missed.`,
  };
  return [
    sentence(
      ...bestPhrases(contest, best, held && modelName(project.models, held)),
      ...(isExpected ? [...expectation(best, own), ...plainPhrases(offers)] : []),
    ),
    ...(predicts ? [sentence(differenceText(contest, best))] : []),
    ...noticeBlocks([
      ...(steps < allSteps ? [stopped] : []),
      ...offers.flatMap((offer) => (offer.isLuck ? luckNotices(project, search, offer) : [])),
      ...(predicts
        ? wildPredictorNotices(setting, best.fit, table)
        : wildResponseNotices(setting.empty, table)),
      ...nestedNotices(own, table),
      ...remarkNotices(setting.remarks),
    ]),
    offersTable(project, search, offers),
  ];
}

/** For the command line, which searches the model's own terms and prints no sentences. */
export const bestTables =
  (id: string, isNested: boolean) =>
  (project: Project, model: Model): Block[] =>
    bestBlocks(project, bestSearchBehind(model) ?? bestSearchFrom(project, model, 'model'), isNested).map(
      (block): Block => {
        if (block.type === 'table') return { ...block, id };
        return block.type === 'sentence'
          ? { type: 'notice', code: 'best-model', tone: 'info', message: sentenceText(block) }
          : block;
      },
    );
