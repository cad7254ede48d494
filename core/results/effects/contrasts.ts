import { type Block, heading, noticeBlocks, sentence } from '../../blocks/block';
import { levelRows } from '../../infer/means';
import { levelWords } from '../../infer/questions/line-text';
import type { Line } from '../../infer/questions/lines';
import { testLines } from '../../infer/questions/test-lines';
import type { Fit } from '../../model/fit';
import type { PredictorOf } from '../../model/grid';
import { sum } from '../../numeric/sums';
import { certaintyOf } from '../questions/asking';
import { linesBlocks, linesControl, type Showing } from '../questions/lines';
import type { Context, LinesControl } from '../result';
import { responseLabel } from '../wording';
import { atText, type Compared } from './means-tables';

type Factor = PredictorOf<'factor'>;

const linesOf = ({ questions }: Context, { name }: Factor): Line[] =>
  questions.contrasts?.find(({ column }) => column === name)?.lines ?? [];

function addsToZero({ terms }: Line): boolean {
  const multipliers = terms.map(({ multiplier }) => multiplier);
  return Math.abs(sum(multipliers)) <= 1e-12 * sum(multipliers.map(Math.abs));
}

function unasked({ medium, name }: Context, factor: Factor): Block[] {
  const message = `${name} has no contrasts of ${factor.name}. Give them with --contrast, such as --contrast "a - (b + c)/2".`;
  if (medium === 'tables') return noticeBlocks([{ code: 'no-contrasts', message }]);
  const advice =
    'Choose levels, and give them multipliers that add up to 0: with 1, −0.5 and −0.5, one level is set against the average of two.';
  return medium === 'window' ? [sentence(advice)] : [];
}

/** The user's own combinations of a factor's adjusted means. */
export function contrastBlocks(fit: Fit, context: Context, { factor, within }: Compared): Block[] {
  const lines = linesOf(context, factor);
  if (!lines.length) return unasked(context, factor);
  const answers = levelRows(fit, factor, within).flatMap((rows, level) => {
    const at = within?.variable.levels[level];
    const showing: Showing = {
      ...levelWords(factor),
      ids: { each: 'contrasts', joint: 'contrast_tests' },
      title: `Contrasts of ${responseLabel(fit)} by ${factor.label}${atText(within, at)}`,
      scale: fit.link.expression.type === 'column' ? undefined : responseLabel(fit),
      cells: at === undefined ? {} : { within: at },
      isDifference: addsToZero,
    };
    const test = testLines(fit, lines, { ...showing, rows }, certaintyOf(fit, context));
    return [
      ...(within ? [heading(3, `At ${within.label} ${at}`)] : []),
      ...linesBlocks(fit, context, showing, test),
    ];
  });
  const message =
    'Where the multipliers do not add up to 0, the result is a weighted sum of means, and not a comparison between levels.';
  return [
    ...noticeBlocks(lines.every(addsToZero) ? [] : [{ code: 'not-a-contrast', tone: 'info', message }]),
    ...answers,
  ];
}

export const contrastsControl = (context: Context, factor: Factor): LinesControl =>
  linesControl(linesOf(context, factor), levelWords(factor), { id: context.modelId, column: factor.name });
