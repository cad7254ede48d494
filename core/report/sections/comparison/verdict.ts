import { type Block, noticeBlocks, type Phrase, sentence } from '../../../blocks/block';
import { DEFAULT_DIGITS, formatCell } from '../../../blocks/format';
import { exposureAlone } from '../../../compare/exposure';
import type { Board, Entry } from '../../../compare/leaderboard';
import { byMeasure, mixesMeasures } from '../../../compare/measures';
import { type Criterion, type Judged, preferredBy } from '../../../compare/verdict';
import { planModel } from '../../../design/plan';
import { kindName } from '../../../formula/kind';
import { absorbedColumns } from '../../../model/groups';
import { overAllRows, R_SQUARED, RMSE } from '../../../model/metrics';
import { outcomeScores } from '../../../model/outcomes';
import { hasJackknife } from '../../../model/own-predictions';
import { comparable } from '../../../model/scores';
import type { Notice } from '../../../notice/notice';
import { counted, countText, listText } from '../../../notice/phrases';
import { chosenModels, showing } from '../../../project/chosen-models';
import type { Model } from '../../../project/model';
import { modelName, quotedName } from '../../../project/model-name';
import type { Project } from '../../../project/project';
import { leaderboard } from '../../../project/results';
import { forwardTime } from '../../../project/validation/folds';
import { newData } from '../../../project/validation/new-data';
import { wasThereAtOpening } from '../../../project/validation/record';
import { leftOutRSquared, type ProjectVerdict, verdictFor } from '../../../project/validation/verdict';
import { openedHoldOut, workingData } from '../../../project/working-data';
import { noteOf } from '../../../results/wording';
import { readsOtherRows } from '../../../table/computed';
import { testErrors, testOutcomes, testRows } from '../../../validate/test-rows';
import { formulaText } from '../search/adopt';
import { exposureText, namesOf } from './board-notices';
import { groupFooting, isAlwaysNew } from './group-footing';
import { passedOverNotices } from './passed-over';

const CRITERIA: Record<Criterion, string> = { r2: 'comparable R²', aic: 'AIC on y', bic: 'BIC on y' };

/** A board's verdict in words. */
export interface Ruling {
  /** The model to use. There is none if the rows are too few to tell. */
  best?: Model;
  simpler?: Model;
  /** A model that is no simpler, but predicts about as well. */
  runnerUp?: Model;
  blocks: Block[];
}

function predictionPhrases(
  project: Project,
  board: Board<Model>,
  verdict: ProjectVerdict,
  digits: number,
  spellsOut: boolean,
): Phrase[] {
  const { judged, simpler, runnerUp, byFolds, rows, testedCount = board.rows.length } = verdict;
  const groupedBy = byFolds?.cause === 'grouped' ? byFolds.column : undefined;
  const [best] = judged;
  const name: Phrase[] = [
    { strong: modelName(project.models, best.model) },
    // The fit to the shared rows may lack an indicator of gaps that the model has.
    spellsOut ? ` (${formulaText(planModel(best.model.spec, workingData(project).table).formula)})` : '',
  ];
  const isKFold = byFolds && !groupedBy && rows.length === testedCount;
  const score = ({ fit, rmse, r2 }: Judged<Model>): string => {
    if (isKFold) return formatCell(leftOutRSquared(project, board, fit), 'proportion', digits);
    return byFolds ? formatCell(rmse, 'number', digits) : formatCell(r2, 'proportion', digits);
  };
  const over =
    rows.length < testedCount
      ? ` on the ${countText(rows.length)} of ${counted(testedCount, 'row')} that ${judged.length > 1 ? 'every model' : 'it'} can predict`
      : '';
  const figure = `${isKFold ? 'k-fold R²' : byFolds ? 'cross-validated RMSE' : 'jackknife R²'} ${score(best)}${over}`;
  const task = `${board.response} ${groupedBy ? `for left-out groups of ${groupedBy}` : forwardTime(project) ? 'at later times' : 'on left-out rows'}`;
  const beatsMean = (isKFold ? leftOutRSquared(project, board, best.fit) : best.r2) > 0;
  if (board.entries.length === 1)
    return [
      ...name,
      ` is the only model of ${board.response}, so there is nothing to compare it with. It predicts ${task} ${beatsMean ? 'better' : 'no better'} than the mean does (${figure}).`,
    ];
  if (!beatsMean)
    return [`No model predicts ${task} better than the mean does. The closest is `, ...name, ` (${figure}).`];
  const close = simpler ?? runnerUp;
  const hasSimpler = judged.some(({ fit }) => fit.size < best.fit.size);
  const isNear = close && `${namesOf(project, [close])} (${score(close)}) is within one standard error of it`;
  return [
    'Use ',
    ...name,
    `. It is the best at predicting ${task} (${figure}).`,
    simpler ? ` The simpler ${isNear}, and is a fair choice too.` : '',
    runnerUp ? ` ${isNear}, so these rows barely tell the two apart.` : '',
    hasSimpler && !simpler ? ' No simpler model is within one standard error of it.' : '',
  ];
}

function orderedText(project: Project, { entries }: Board<Model>, time: string): string {
  if (!forwardTime(project))
    return `The verdict rests on the folds, as the rows are ordered by ${time}. These folds do not go forwards, so later rows help to predict earlier ones.`;
  const lagged = entries.filter(({ fit }) => fit.plan.lineage.columns.some(readsOtherRows));
  const reach = lagged.length
    ? ` The lags in ${namesOf(project, lagged)} are the observed values, so that is a test of predicting only as far ahead as they reach.`
    : '';
  return `The verdict rests on folds that go forwards in ${time}: each period is predicted by a fit to the rows before it.${reach}`;
}

/** What the left-out figures rest on, and what they must beat. */
function footingSentences(
  project: Project,
  board: Board<Model>,
  { byFolds }: ProjectVerdict,
  digits: number,
): Block[] {
  const lacking = board.entries.filter(({ fit }) => !hasJackknife(fit));
  const bare = exposureAlone(board);
  const text = noteOf(
    byFolds?.cause === 'ordered' && orderedText(project, board, byFolds.column),
    byFolds?.cause === 'no-jackknife'
      ? `The verdict rests on the folds${board.entries.length > 1 ? ' for every model' : ''}, as ${namesOf(project, lacking)} ${lacking.length > 1 ? 'have' : 'has'} no jackknife on this many rows.`
      : '',
    byFolds?.cause === 'grouped-model' ? 'The verdict rests on the folds, as the rows are in groups.' : '',
    bare
      ? `${exposureText(bare)} has a ${byFolds ? 'k-fold' : 'jackknife'} R² of ${formatCell(leftOutRSquared(project, board, bare), 'proportion', digits)}.`
      : '',
  );
  return text ? [sentence(text)] : [];
}

/** Where not all the likelihoods compare: what AIC prefers among those that do. */
function measureSentences(project: Project, board: Board<Model>): Block[] {
  const sets = mixesMeasures(board.entries) ? byMeasure(board.entries) : [];
  const clauses = sets.flatMap((entries) => {
    const choice = entries.length > 1 && preferredBy({ ...board, entries }, 'aic', project.backTransform);
    return choice ? [`${namesOf(project, [choice.entry])} among ${namesOf(project, entries)}`] : [];
  });
  return clauses.length
    ? [sentence(`AIC compares only likelihoods of one sort. It prefers ${clauses.join(', and ')}.`)]
    : [];
}

/** An AIC this much lower leaves the other model next to no support. */
const DECISIVE_AIC = 10;

/** Squared error is blind to the errors' shape and spread, which are what a kind or a transform changes. */
function likelihoodAdvice(project: Project, best: Entry<Model>, byAic?: Entry<Model>): string {
  const errorsOf = ({ fit }: Entry<Model>): string =>
    `${kindName(fit.plan.formula.kind)} ${fit.encoding.scale.power}`;
  if (!byAic || errorsOf(byAic) === errorsOf(best)) return '';
  const { backTransform } = project;
  const gap = comparable(best.fit, backTransform).aic - comparable(byAic.fit, backTransform).aic;
  return gap > DECISIVE_AIC
    ? ` AIC also judges the errors’ shape and spread, and its gap of ${gap.toFixed(0)} is large: for tests and intervals, consider ${namesOf(project, [byAic])}.`
    : '';
}

/** Says what every criterion prefers if any differs from the verdict. */
function criteriaSentences(
  project: Project,
  board: Board<Model>,
  best: Entry<Model>,
  digits: number,
): Block[] {
  if (board.entries.length < 2) return [];
  const own = comparable(best.fit, project.backTransform);
  const choices = (Object.keys(CRITERIA) as Criterion[]).flatMap((criterion) => {
    // A criterion that the verdict's model lacks cannot prefer another to it.
    const choice =
      Number.isFinite(own[criterion]) && preferredBy(board, criterion, project.backTransform, best);
    return choice ? [{ criterion, ...choice }] : [];
  });
  if (choices.every(({ entry }) => entry.model === best.model))
    return choices.length > 1
      ? [
          sentence(
            `${namesOf(project, [best])} is also first by ${listText(choices.map(({ criterion }) => CRITERIA[criterion]))}.`,
          ),
        ]
      : [];
  const clauses = [...new Set(choices.map(({ entry }) => entry))].map((entry) => {
    const backers = choices.filter((choice) => choice.entry === entry);
    const figures = backers.map(
      ({ criterion, value }) =>
        `${CRITERIA[criterion]} (${formatCell(value, criterion === 'r2' ? 'proportion' : 'statistic', digits)})`,
    );
    return `${listText(figures)} ${backers.length > 1 ? 'prefer' : 'prefers'} ${namesOf(project, [entry])}`;
  });
  const choiceBy = (wanted: Criterion): Entry<Model> | undefined =>
    choices.find(({ criterion }) => criterion === wanted)?.entry;
  const likesSize = (choiceBy('r2') ?? best).fit.size > best.fit.size;
  return [
    sentence(
      { strong: 'The criteria disagree' },
      `: ${clauses.join('; ')}.`,
      likesSize
        ? ' Comparable R² rewards extra terms, so the verdict rests on prediction.'
        : ' The verdict rests on prediction.',
      likelihoodAdvice(project, best, choiceBy('aic')),
    ),
  ];
}

/** The verdict's model on rows that nothing was fitted to. They score it, and do not choose it. */
function testSentences(
  project: Project,
  { entries, outcome }: Board<Model>,
  best: Entry<Model>,
  digits: number,
): Block[] {
  const { holdOut } = project.validation;
  const isTainted =
    holdOut?.opened &&
    (holdOut.hadModels || holdOut.opened.dataChanged || !wasThereAtOpening(holdOut.opened, best.model.spec));
  const sets = [
    {
      offered: openedHoldOut(project),
      noun: 'held-out row',
      doubt: isTainted && ' Those rows may have shaped the model, as the hold-out’s record explains.',
    },
    { offered: newData(project), noun: 'new row' },
  ];
  return sets.flatMap(({ offered, noun, doubt }) => {
    if (!offered) return [];
    const { data, problems } = testRows(
      entries.map(({ fit }) => fit),
      offered,
    );
    if (problems[entries.findIndex(({ model }) => model === best.model)]) return [];
    const errors = testErrors(best.fit, data, project.backTransform);
    const r2 = overAllRows(R_SQUARED, errors);
    if (!Number.isFinite(r2)) return [];
    const auc = outcome ? outcomeScores(testOutcomes(best.fit, data, project.backTransform)).auc : NaN;
    const second = Number.isNaN(auc)
      ? `a typical error (RMSE) of ${formatCell(RMSE.of(errors), 'number', digits)}`
      : `an AUC of ${formatCell(auc, 'proportion', digits)}`;
    return sentence(
      `On the ${counted(errors.count, noun)}, ${namesOf(project, [best])} has an R² of `,
      { strong: formatCell(r2, 'proportion', digits) },
      `${r2 > 0 ? '' : ', which is no better than the mean,'} and ${second}.${doubt || ''}`,
    );
  });
}

function fairFigureText({ validation: { holdOut } }: Project): string {
  if (!holdOut) return ' Nested cross-validation or a hold-out gives a fair one.';
  return holdOut.opened ? '' : ' Opening the hold-out will give a sterner test.';
}

/** More rows are no remedy where the folds ask for new levels of an absorbed factor. */
function unjudgedAdvice(
  project: Project,
  board: Board<Model>,
  unjudged: readonly Entry<Model>[],
  byAic?: Entry<Model>,
): string {
  const column = unjudged
    .flatMap(({ fit }) => absorbedColumns(fit))
    .find((name) => isAlwaysNew(project, board, name));
  if (column !== undefined)
    return ` These folds always ask for a new ${column}, which a model that absorbs ${column} cannot predict.`;
  return byAic && unjudged.includes(byAic)
    ? ` ${namesOf(project, [byAic])} may well be better: more rows would tell.`
    : '';
}

function caveats(project: Project, board: Board<Model>, { judged, unjudged }: ProjectVerdict): Notice[] {
  const [best] = judged;
  const byAic = preferredBy(board, 'aic', project.backTransform, best)?.entry;
  const notices: Notice[] = [];
  if (unjudged.length)
    notices.push({
      code: 'unjudged',
      message: `${namesOf(project, unjudged)} cannot predict enough left-out rows to be judged, so the verdict passes over ${unjudged.length > 1 ? 'them' : 'it'}.${unjudgedAdvice(project, board, unjudged, byAic)}`,
    });
  if (best.model.foundBy)
    notices.push({
      code: 'searched-verdict',
      tone: 'info',
      message: `A search chose ${namesOf(project, [best])} from the fitting rows, so even its cross-validated figures are optimistic.${fairFigureText(project)}`,
    });
  return notices;
}

/** `spellsOut` gives the formula of the verdict's model, for a reader who has not met it. */
export function rulingOf(
  project: Project,
  board: Board<Model>,
  digits = DEFAULT_DIGITS,
  spellsOut = false,
): Ruling {
  const verdict = verdictFor(project, board);
  if (verdict.unsettled)
    return {
      blocks: [sentence(`There is no verdict on ${board.response} yet. ${verdict.unsettled.message}`)],
    };
  const [best] = verdict.judged;
  if (best)
    return {
      best: best.model,
      simpler: verdict.simpler?.model,
      runnerUp: verdict.runnerUp?.model,
      blocks: [
        sentence(...predictionPhrases(project, board, verdict, digits, spellsOut).filter(Boolean)),
        ...footingSentences(project, board, verdict, digits),
        ...criteriaSentences(project, board, best, digits),
        ...measureSentences(project, board),
        ...testSentences(project, board, best, digits),
        ...noticeBlocks([
          ...groupFooting(project, board),
          ...passedOverNotices(project, verdict),
          ...caveats(project, board, verdict),
        ]),
      ],
    };
  const byAic =
    board.entries.length > 1 ? preferredBy(board, 'aic', project.backTransform)?.entry : undefined;
  const opening = `Too few rows can be left out and predicted to tell how well any model of ${board.response} predicts.`;
  return { blocks: [sentence(opening, byAic ? ` AIC on y prefers ${namesOf(project, [byAic])}.` : '')] };
}

/** The report's verdicts, and whether the model that it goes on to describe is the one they favour. */
export function verdictBlocks(project: Project, digits = DEFAULT_DIGITS): Block[] {
  const described = chosenModels(project);
  return leaderboard(project).boards.flatMap((board) => {
    const chosen = board.entries.find(({ model }) => described.includes(model))?.model;
    const view = showing(project, chosen?.id ?? project.activeModel);
    const { best, simpler, runnerUp, blocks } = rulingOf(view, board, digits, true);
    if (!chosen || !best || best === chosen) return blocks;
    const [own, other] = [chosen, best].map((model) => quotedName(project, model));
    const isClose = chosen === simpler || chosen === runnerUp;
    const notice: Notice = {
      code: 'chosen-is-not-verdict',
      tone: isClose ? 'info' : 'warning',
      message: isClose
        ? `This report describes ${chosen === simpler ? 'the simpler ' : ''}${own}, which predicts about as well.`
        : `The chosen model, which this report describes, is ${own}, and not the verdict’s ${other}.`,
      fixes: [{ label: `Choose ${other}`, command: 'selectModel', args: { id: best.id } }],
    };
    return [...blocks, ...noticeBlocks([notice])];
  });
}
