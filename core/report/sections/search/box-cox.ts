import { type Block, type ChartBlock, noticeBlocks, type Phrase, sentence } from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import { percentText } from '../../../blocks/format';
import { variableLabel } from '../../../formula/label';
import type { Formula } from '../../../formula/terms';
import type { Model } from '../../../project/model';
import { SCORE_COLUMNS } from '../../../results/score-columns';
import { LAMBDA_LIMIT, powerOf } from '../../../search/box-cox';
import type { StageOutcomeOf } from '../../../search/run';
import type { Adopter } from './adopt';
import { SEARCH_COLUMNS } from './search-columns';

type Outcome = StageOutcomeOf<'boxcox'>;

function verdict(outcome: Outcome): Phrase[] {
  const { best, lower, upper, round, base } = outcome.profile;
  const places = upper - lower < 0.1 ? 3 : 2;
  const text = (lambda: number): string =>
    lambda
      .toFixed(places)
      .replace(/^-(?=[0.]*$)/, '')
      .replace('-', '−');
  const ends = [
    Number.isNaN(lower) ? `below −${LAMBDA_LIMIT}` : text(lower),
    Number.isNaN(upper) ? `above ${LAMBDA_LIMIT}` : text(upper),
  ];
  const estimate = `The likelihood peaks at λ = ${text(best.lambda)} (${percentText(outcome.stage.confidence)} interval ${ends.join(' to ')}). `;
  const power = String(round).replace('-', '−');
  const name = { strong: variableLabel(powerOf(base, round)) };
  if (round < lower || round > upper)
    return [estimate, `Just outside the interval is the round power ${power}, which is `, name, '.'];
  return round === 1
    ? [estimate, 'The interval includes 1, so these rows give no reason to transform ', name, '.']
    : [estimate, `A round power within the interval is ${power}, which is `, name, '.'];
}

function profileChart(outcome: Outcome): ChartBlock {
  const { curve, cutoff, lower, upper, best } = outcome.profile;
  const ends = [lower, upper].filter(Number.isFinite);
  return {
    type: 'chart',
    id: 'boxcox_profile',
    title: 'Profile likelihood',
    x: { label: 'λ' },
    y: { label: 'Log-likelihood' },
    marks: [
      { type: 'rule', y: cutoff, label: percentText(outcome.stage.confidence), muted: true },
      ...ends.map((x) => ({ type: 'rule' as const, x, muted: true })),
      {
        type: 'line',
        x: curve.map(({ lambda }) => lambda),
        y: curve.map(({ logLikelihood }) => logLikelihood),
      },
      { type: 'points', x: [best.lambda], y: [best.logLikelihood] },
    ],
    note: 'Powers whose likelihood is above the horizontal line are in the interval.',
  };
}

export function boxCoxBlocks(outcome: Outcome, model: Model, adopt: Adopter): Block[] {
  const { best, lower, upper, round, choices, base, cutoff } = outcome.profile;
  const formulaWith = (lambda: number): Formula => ({ ...outcome.chosen, response: powerOf(base, lambda) });
  const least = Math.min(...choices.map(({ aic }) => aic));
  const atLimit = `The likelihood is still rising at λ = ${best.lambda}, the end of the range tried. A power is unlikely to be what this model lacks.`;
  const noIntercept =
    'The profile is of (y^λ − 1)/λ. Without an intercept a plain power fits differently, so check an adopted one on the leaderboard.';
  return [
    sentence(...verdict(outcome)),
    ...noticeBlocks([
      ...(Math.abs(best.lambda) === LAMBDA_LIMIT ? [{ code: 'boxcox-limit', message: atLimit }] : []),
      ...(outcome.chosen.intercept ? [] : [{ code: 'boxcox-intercept', message: noIntercept }]),
    ]),
    {
      type: 'table',
      id: 'boxcox',
      title: 'Box-Cox estimate',
      layout: 'figures',
      columns: [
        figureColumn(
          'lambda',
          'Best λ',
          'The power of the response with the highest likelihood. 0 stands for the log.',
          'statistic',
        ),
        figureColumn(
          'lower',
          `Lower ${percentText(outcome.stage.confidence)}`,
          'The least power that the likelihood-ratio test does not reject.',
          'statistic',
        ),
        figureColumn(
          'upper',
          `Upper ${percentText(outcome.stage.confidence)}`,
          'The greatest power that the likelihood-ratio test does not reject.',
          'statistic',
        ),
        figureColumn(
          'round_lambda',
          'Round λ',
          'The simplest power within the interval, or very near the best.',
          'text',
        ),
      ],
      rows: [{ model: model.id, lambda: best.lambda, lower, upper, round_lambda: round }],
    },
    profileChart(outcome),
    {
      type: 'table',
      id: 'boxcox_powers',
      title: 'Round powers',
      columns: [
        textColumn('response', 'Response'),
        figureColumn('lambda', 'λ', 'The power of the response. 0 stands for the log.', 'text'),
        SCORE_COLUMNS.aic_y,
        SEARCH_COLUMNS.behind,
        textColumn('inside', 'In the interval'),
      ],
      rows: choices.map(({ lambda, aic, logLikelihood }) => ({
        model: model.id,
        response: variableLabel(powerOf(base, lambda)),
        lambda,
        aic_y: aic,
        delta_aic: aic - least,
        inside: logLikelihood >= cutoff ? 'Yes' : 'No',
      })),
      highlight: [choices.findIndex(({ lambda }) => lambda === round)],
      actions: choices.map(({ lambda }) => adopt(formulaWith(lambda))),
    },
  ];
}
