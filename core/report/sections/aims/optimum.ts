import { type Block, noticeBlocks, sentenceText, type TableBlock } from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import { DEFAULT_DIGITS, percentText } from '../../../blocks/format';
import { predictNewRows } from '../../../infer/new-rows';
import { desirabilityOf, overallDesirability } from '../../../infer/optimum/desirability';
import { attempt, InputError, type Notice } from '../../../notice/notice';
import { listText } from '../../../notice/phrases';
import { type Optimum, optimumOf, rowsAt } from '../../../project/aims/optimum';
import { fittedResponses, leewayOf, modeOf, settingText } from '../../../project/aims/study';
import { responseOf } from '../../../project/chosen-models';
import { errorsOfPredictions } from '../../../project/errors';
import { modelName } from '../../../project/model-name';
import type { Project } from '../../../project/project';
import { centreName, inResponseUnit, meanLabel } from '../../../results/response-wording';
import { noteOf } from '../../../results/wording';
import { inUnit } from '../../../table/names';
import { figuresOf, methodText } from '../prediction/figures';
import { overlayChart } from './overlay';
import { goalText, headline, isFixed, needText, optimumNotices, roundedSetting } from './wording';

function settingsTable(project: Project, optimum: Optimum): TableBlock {
  const { factors, best, problem } = optimum;
  const searched = (k: number): string => {
    const { low, high, isWhole, choices } = problem.space.freedoms[k];
    if (isFixed(optimum, k))
      return modeOf(factors[k], leewayOf(project, factors[k])) === 'lock' ? 'Locked' : 'One value';
    if (choices) return `${choices.length} levels`;
    return `${settingText(factors[k], low)} to ${settingText(factors[k], high)}${isWhole ? ', whole numbers' : ''}`;
  };
  return {
    type: 'table',
    id: 'best-settings',
    title: optimum.misses.length ? 'Settings of the nearest miss' : 'Best settings',
    columns: [
      textColumn('factor', 'Factor'),
      textColumn('setting', 'Setting'),
      textColumn('searched', 'Searched'),
    ],
    rows: factors.map((factor, k) => ({
      factor: inUnit(factor.label, factor.number?.unit),
      setting: roundedSetting(optimum, factor, best.point[k]),
      searched: searched(k),
    })),
    note: 'Only combinations within the region that the data covers were searched.',
  };
}

/** Also of each response without a goal, if the settings are all that its model needs. */
function confirmation(project: Project, optimum: Optimum): { table: TableBlock; notices: Notice[] } {
  const { aimed, factors, best, problem } = optimum;
  const level = percentText(project.confidence);
  const lines = fittedResponses(project)
    .filter(({ inputs }) => inputs.every((name) => factors.some((factor) => factor.name === name)))
    .map((response) => {
      const { fit, model, key } = response;
      const { table } = rowsAt(response, factors, [best.point]);
      const result = predictNewRows(
        fit,
        table,
        project.backTransform,
        project.confidence,
        errorsOfPredictions(project, model),
      );
      return { fit, model, result, k: aimed.findIndex((each) => each.key === key) };
    });
  const centres = [...new Set(lines.map(({ fit }) => centreName(fit)))].join(' or ');
  const remote = lines.filter(({ result }) => result.beyond.length).map(({ fit }) => meanLabel(fit));
  const risky = lines.flatMap(({ fit, result: { observation }, k }) => {
    const isOut = (y: number): boolean => desirabilityOf(problem.ramps[k], y) === 0;
    const isAtRisk =
      k >= 0 && !optimum.misses.length && [observation.lower[0], observation.upper[0]].some(isOut);
    return isAtRisk ? [`${meanLabel(fit)} may not be ${needText(aimed[k].goal)}`] : [];
  });
  const table: TableBlock = {
    type: 'table',
    id: 'confirmation',
    title: 'What to expect of a confirming run',
    columns: [
      textColumn('response', 'Response'),
      textColumn('goal', 'Goal'),
      ...(aimed.some(({ goal }) => goal.weight !== 1)
        ? [figureColumn('weight', 'Weight', 'How much the goal counts beside the others.')]
        : []),
      figureColumn(
        'prediction',
        'Predicted',
        'The model’s estimate at these settings, in the response’s own units.',
      ),
      ...(lines.some(({ fit }) => fit.errorVariances)
        ? [
            {
              ...figureColumn(
                'lower',
                `${level} prediction interval`,
                'Where one confirming run should fall.',
              ),
              to: 'upper',
            },
          ]
        : []),
      ...(lines.some(({ fit }) => fit.covariance)
        ? [
            {
              ...figureColumn(
                'mean_lower',
                `${level} interval for the ${centres}`,
                'For many runs at these settings.',
              ),
              to: 'mean_upper',
            },
          ]
        : []),
      figureColumn(
        'desirability',
        'Desirability',
        '0 where the goal is missed, rising in a straight line to 1 at its ideal.',
        'proportion',
      ),
    ],
    rows: lines.map(({ fit, model, result, k }) => ({
      model: model.id,
      response: `${inResponseUnit(fit)} (${modelName(project.models, model)})`,
      goal: k < 0 ? 'None' : goalText(aimed[k].goal),
      ...figuresOf(result, 0),
      ...(k >= 0 && {
        weight: aimed[k].goal.weight,
        desirability: desirabilityOf(problem.ramps[k], best.responses[k]),
      }),
    })),
    note: noteOf(
      'The intervals do not allow for the settings having been chosen as the best.',
      ...lines.map(
        ({ fit, result }) => result.newGroups && `${meanLabel(fit)} is for a new ${result.newGroups.column}.`,
      ),
      ...new Set(lines.map(({ fit, model }) => methodText(project, model, fit))),
    ),
  };
  const notices: Notice[] = [];
  if (risky.length)
    notices.push({
      code: 'run-may-miss',
      tone: 'info',
      message: `In a single run, ${listText(risky)}: the prediction interval passes that limit.`,
    });
  if (remote.length)
    notices.push({
      code: 'optimum-leverage',
      message: `The prediction of ${listText(remote)} here is less certain than at any row of the data, so confirm it with a run.`,
    });
  return { table, notices };
}

/** Empty while no response has a goal. */
export function optimumSection(project: Project, digits: number): Block[] {
  const optimum = attempt(() => optimumOf(project));
  if (optimum instanceof InputError)
    return noticeBlocks([{ code: 'optimum', tone: 'error', message: optimum.message }]);
  if (!optimum) return [];
  const { table, notices } = confirmation(project, optimum);
  return [
    headline(optimum, digits),
    ...noticeBlocks([...optimumNotices(project, optimum), ...notices]),
    settingsTable(project, optimum),
    table,
    ...overlayChart(project, optimum),
  ];
}

function asked(project: Project, id: string): Optimum {
  const optimum = optimumOf(project);
  if (!optimum) throw new InputError(`The table ${id} needs a goal, such as --goal y=max.`);
  return optimum;
}

export function optimumTables(project: Project): Block[] {
  const optimum = asked(project, 'optimum');
  const { aimed, factors, best, problem, misses } = optimum;
  const table: TableBlock = {
    type: 'table',
    id: 'optimum',
    title: misses.length ? 'The nearest miss' : 'Best settings',
    columns: [
      textColumn('name', 'Name'),
      figureColumn('value', 'Value', 'A setting, a prediction, or the overall desirability.'),
    ],
    rows: [
      ...factors.map((factor, k) => ({
        name: factor.name,
        value: factor.column.kind === 'numeric' ? best.point[k] : settingText(factor, best.point[k]),
      })),
      ...aimed.map(({ key }, k) => ({ name: key.replace(/^`([^`]*)`$/, '$1'), value: best.responses[k] })),
      { name: 'desirability', value: overallDesirability(problem.ramps, best.responses) },
    ],
  };
  const missed = misses.length
    ? [{ code: 'no-setting', message: sentenceText(headline(optimum, DEFAULT_DIGITS)) }]
    : [];
  const rivalled = aimed
    .filter(({ key }) => project.models.filter((model) => responseOf(project, model)?.key === key).length > 1)
    .map(({ key, model }): Notice => ({
      code: 'optimum-model',
      tone: 'info',
      message: `Of the models of ${key}, this uses ${modelName(project.models, model)}.`,
    }));
  return [table, ...noticeBlocks([...missed, ...rivalled, ...optimumNotices(project, optimum)])];
}

export function confirmationTables(project: Project): Block[] {
  const { table, notices } = confirmation(project, asked(project, 'confirmation'));
  return [table, ...noticeBlocks(notices)];
}
