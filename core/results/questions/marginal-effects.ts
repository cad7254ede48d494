import { type Block, noticeBlocks, sentence, type TableBlock } from '../../blocks/block';
import { textColumn } from '../../blocks/columns';
import { estimateCells, estimateColumns } from '../../blocks/estimates';
import { pText } from '../../blocks/format';
import {
  hasSteps,
  type MarginalEffect,
  marginalEffects,
  type Obstacle,
} from '../../infer/questions/marginal-effects';
import { perUnits } from '../../infer/trends';
import type { Fit } from '../../model/fit';
import type { Notice } from '../../notice/notice';
import { listText } from '../../notice/phrases';
import { withCaveats } from '../fit-notices';
import { meanLabel } from '../response-wording';
import type { Context, Result } from '../result';
import { errorsNote, followersNote, noteOf, numberText, responseLabel } from '../wording';
import { certaintyOf, slopeUnits, statisticColumns, stepText, takesQuestions } from './asking';

const OBSTACLES: Record<Obstacle, string> = {
  steps: 'the model has no slope in it, only steps',
  'not-finite': 'on some rows the slope is infinite, or the change leads outside what the model knows',
  unbounded: 'the predictor has a coefficient with no finite estimate',
  'not-estimable': 'it would need a combination of the predictors that the rows say nothing about',
  'too-large': 'its levels times the rows exceed 100 million, so see the adjusted means',
};

const scaleLabel = (fit: Fit): string => (fit.link.curve ? meanLabel(fit) : responseLabel(fit));

const levelText = ({ predictor, level }: MarginalEffect): string =>
  predictor.kind === 'factor' && level !== undefined ? predictor.variable.levels[level] : '';

function changeText(fit: Fit, context: Context, effect: MarginalEffect): string {
  const { predictor, kind } = effect;
  if (predictor.kind === 'number')
    return kind === 'switch' ? '1 against 0' : `per ${stepText(fit, predictor.name, context)}`;
  const { levels, reference } = predictor.variable;
  return `${levelText(effect)} against ${levels[reference]}`;
}

function effectsTable(fit: Fit, context: Context, effects: readonly MarginalEffect[]): TableBlock {
  const scale = scaleLabel(fit);
  return {
    type: 'table',
    id: 'marginal_effects',
    title: `Average marginal effects on ${scale}`,
    columns: [
      textColumn('label', 'Predictor'),
      textColumn('change', 'Change'),
      ...estimateColumns(
        'Effect',
        `The slope or difference in ${scale}, found for each row and then averaged.`,
        context.confidence,
        'Intervals made this way hold the true average',
      ),
      ...statisticColumns(certaintyOf(fit, context), 'the average were 0'),
    ],
    rows: effects.map((effect) => ({
      model: context.modelId,
      term: effect.predictor.name + levelText(effect),
      label: effect.predictor.label,
      change: changeText(fit, context, effect),
      ...estimateCells(effect),
      t: effect.t,
      p: effect.p,
    })),
    note: noteOf(
      'Each passes through every term that holds the predictor, with the other predictors as they are in each row.',
      followersNote(fit),
      errorsNote(context),
    ),
  };
}

function cautions(fit: Fit, effects: readonly MarginalEffect[]): Notice[] {
  const lost = [...new Set(effects.map(({ obstacle }) => obstacle))].flatMap((obstacle) => {
    const some = effects.filter((effect) => effect.obstacle === obstacle);
    const names = some.map((effect) => `${effect.predictor.label} ${levelText(effect)}`.trim());
    const message =
      obstacle && `There is no marginal effect for ${listText(names, 4)}: ${OBSTACLES[obstacle]}.`;
    return message ? [{ code: 'no-marginal-effect', message }] : [];
  });
  const stepped = effects
    .filter(({ kind, obstacle, predictor }) => kind === 'slope' && !obstacle && hasSteps(fit, predictor.name))
    .map(({ predictor }) => predictor.label);
  const message = `The model also jumps with ${listText(stepped)}. The slope is that between the jumps, and leaves them out.`;
  return [...lost, ...(stepped.length ? [{ code: 'slope-between-steps', message }] : [])];
}

function verdict(fit: Fit, context: Context, effects: readonly MarginalEffect[]): Block[] {
  const known = effects.filter(({ p }) => p >= 0).sort((a, b) => Math.abs(b.t) - Math.abs(a.t));
  if (!known.length) return [];
  const [{ predictor, kind, estimate, p }] = known;
  if (p >= 1 - context.confidence)
    return [
      sentence(
        'Averaged over the rows, ',
        { strong: 'no predictor' },
        ` clearly goes with a change in ${scaleLabel(fit)}.`,
      ),
    ];
  const size = `${numberText(Math.abs(estimate), 3)} ${estimate > 0 ? 'higher' : 'lower'}`;
  const change = changeText(fit, context, known[0]);
  const cause = kind === 'slope' ? `${change} of ${predictor.label}` : `for ${predictor.label} ${change}`;
  const rank = known.length > 1 ? ' That is the clearest effect here.' : '';
  return [
    sentence(
      `Averaged over the rows, ${scaleLabel(fit)} is `,
      { strong: `${size} ${cause}` },
      ` (${pText(p)}).${rank}`,
    ),
  ];
}

function effectBlocks(fit: Fit, context: Context): Block[] {
  const effects = marginalEffects(fit, certaintyOf(fit, context)).map((effect) => ({
    ...effect,
    ...perUnits(effect, effect.kind === 'slope' ? slopeUnits(fit, effect.predictor.name, context) : []),
  }));
  return [
    ...verdict(fit, context, effects),
    effectsTable(fit, context, effects),
    ...noticeBlocks(cautions(fit, effects)),
  ];
}

/** Otherwise the marginal effects are the coefficients. */
const isBent = ({ link, plan }: Fit): boolean =>
  plan.predictors.some((name) => !plan.inputs.includes(name)) ||
  plan.formula.terms.some((term) => link.curve || term.length > 1 || term[0].type !== 'column');

export const MARGINAL_EFFECTS: Result = {
  id: 'marginal-effects',
  title: 'Marginal effects',
  pane: 'Effects',
  view: 'Marginal effects',
  section: 'optional',
  appliesTo: (fit) => takesQuestions(fit) && isBent(fit),
  blocks: withCaveats(effectBlocks),
  tables: { marginal_effects: effectBlocks },
};
