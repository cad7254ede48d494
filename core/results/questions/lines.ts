import { type Block, type Cell, noticeBlocks, sentence, type TableBlock } from '../../blocks/block';
import { figureColumn, textColumn } from '../../blocks/columns';
import { estimateCells, estimateColumns } from '../../blocks/estimates';
import { pText } from '../../blocks/format';
import { strengthOf } from '../../infer/evidence';
import { formerName, type Vocabulary, writeLines } from '../../infer/questions/line-text';
import { itemFinder, type Line, MOST_LINES, MOST_MULTIPLIER, type Part } from '../../infer/questions/lines';
import type { LineAnswer, LinesTest, Standing } from '../../infer/questions/test-lines';
import { ratioOf } from '../../infer/response-scale';
import type { Fit } from '../../model/fit';
import { InputError, type Notice } from '../../notice/notice';
import { listText } from '../../notice/phrases';
import type { Context, LinesControl } from '../result';
import { errorsNote, noteOf, numberText } from '../wording';
import { certaintyOf, statisticColumns } from './asking';

// The answers to the user's own equations, whether about coefficients or about means.

/** How one set of equations is shown. */
export interface Showing extends Vocabulary {
  /** The tables of each equation, and of all at once. */
  ids: { each: string; joint: string };
  title: string;
  /** What the estimates are in, where a reader would take them for the response itself. */
  scale?: string;
  /** Added to every row. */
  cells?: Record<string, Cell>;
  /** Whether a line is a difference, which a link may make a ratio. */
  isDifference(line: Line): boolean;
}

function labeller({ items }: Vocabulary): (parts: readonly Part[]) => string {
  const find = itemFinder(items);
  return (parts) => items[find(parts)]?.label ?? formerName(parts);
}

function leftText({ terms }: Line, labelOf: (parts: readonly Part[]) => string): string {
  const pieces = terms.map(({ multiplier, parts }, k) => {
    const sign = multiplier < 0 ? (k ? ' − ' : '−') : k ? ' + ' : '';
    const size = Math.abs(multiplier);
    return sign + (size === 1 ? '' : `${numberText(size, 6)} × `) + labelOf(parts);
  });
  return pieces.join('');
}

const equationText = (line: Line, labelOf: (parts: readonly Part[]) => string): string =>
  `${leftText(line, labelOf)} = ${numberText(line.value, 10)}`;

function eachTable(fit: Fit, context: Context, showing: Showing, answers: readonly LineAnswer[]): TableBlock {
  const labelOf = labeller(showing);
  const hasRatios = fit.link.ratio && answers.every(({ line }) => showing.isDifference(line));
  const ratio = figureColumn('ratio', 'As a ratio', `The estimate as a ratio of the ${fit.link.ratio?.of}.`);
  return {
    type: 'table',
    id: showing.ids.each,
    title: showing.title,
    columns: [
      textColumn('label', 'Combination'),
      ...estimateColumns(
        'Estimate',
        'The left side of the equation, as the model estimates it.',
        context.confidence,
        'Intervals made this way hold the true value',
      ),
      ...(hasRatios ? [ratio] : []),
      figureColumn('value', 'Tested against', 'The right side of the equation.'),
      ...statisticColumns(certaintyOf(fit, context), 'this equation held'),
    ],
    rows: answers.map((answer) => ({
      model: context.modelId,
      ...showing.cells,
      label: leftText(answer.line, labelOf),
      ...estimateCells(answer),
      ...(hasRatios && { ratio: ratioOf(fit.link, answer.estimate) }),
      value: answer.line.value,
      t: answer.t,
      p: answer.p,
    })),
    note: noteOf(answers.length > 1 && 'Each p is for its own equation alone.', errorsNote(context)),
  };
}

function jointTable(context: Context, showing: Showing, { answers, joint }: LinesTest): TableBlock {
  const { df = NaN, f = NaN, p = NaN, denominatorDf = NaN } = joint ?? {};
  const isChiSquare = denominatorDf === Infinity;
  const help = 'Wald’s measure of how far the estimates are from all the equations together.';
  const statistic: Record<string, Cell> = isChiSquare
    ? { chi_sq: f * df }
    : { f, df_denominator: denominatorDf };
  const [{ gap, standardError }] = answers;
  return {
    type: 'table',
    id: showing.ids.joint,
    title: 'Joint test',
    columns: [
      figureColumn('df', 'df', 'The number of independent equations.', 'count'),
      figureColumn(isChiSquare ? 'chi_sq' : 'f', isChiSquare ? 'χ²' : 'F', help, 'statistic'),
      figureColumn('p', 'p', 'The chance of being this far off if every equation held.', 'p'),
    ],
    rows: [
      {
        model: context.modelId,
        ...showing.cells,
        df,
        ...statistic,
        p,
        ...(answers.length === 1 && { estimate: gap, std_error: standardError }),
      },
    ],
  };
}

function cautions(fit: Fit, context: Context, showing: Showing, { answers, joint }: LinesTest): Notice[] {
  const labelOf = labeller(showing);
  const find = itemFinder(showing.items);
  const causeOf = (line: Line, standing: Exclude<Standing, 'tested'>): string => {
    const gone = line.terms.filter(({ parts }) => find(parts) < 0).map(({ parts }) => labelOf(parts));
    return {
      gone: `cannot be tested: the model no longer has the ${showing.noun} ${listText(gone)}.`,
      'not-estimable': fit.coefficients.unbounded
        ? 'cannot be tested: it rests on a coefficient that has no finite estimate.'
        : 'is not estimable: it needs a coefficient or a cell that the rows do not settle.',
      redundant:
        'is redundant: it holds whenever the equations before it do, so it adds nothing to the test.',
      contradictory:
        'is contradictory: it cannot hold along with the equations before it, so there is no joint test.',
    }[standing];
  };
  const notices = answers.flatMap(({ line, standing }): Notice[] => {
    if (standing === 'tested') return [];
    const message = `“${equationText(line, labelOf)}” ${causeOf(line, standing)}`;
    if (standing === 'contradictory' && context.medium === 'tables') throw new InputError(message);
    return [{ code: `equation-${standing}`, message, tone: standing === 'redundant' ? 'info' : 'warning' }];
  });
  const isSingular = joint && Number.isNaN(joint.f) && answers.some(({ p }) => p >= 0);
  const message = `There is no joint test: these standard errors cannot judge ${joint?.df} equations at once.`;
  return [...notices, ...(isSingular ? [{ code: 'no-joint-test', message }] : [])];
}

function verdict({ confidence }: Context, showing: Showing, { answers, joint }: LinesTest): Block[] {
  if (!joint || Number.isNaN(joint.p)) return [];
  const words = {
    clear: 'clear evidence against',
    narrow: 'some evidence against',
    none: 'no clear evidence against',
  }[strengthOf(joint.p, confidence)];
  const [{ line, estimate }] = answers;
  if (answers.length > 1)
    return [sentence('There is ', { strong: words }, ` these equations all holding (${pText(joint.p)}).`)];
  return [
    sentence(
      `${leftText(line, labeller(showing))} is estimated as ${numberText(estimate)}${showing.scale ? `, on the scale of ${showing.scale}` : ''}. There is `,
      { strong: words },
      ` its being ${numberText(line.value, 10)} (${pText(joint.p)}).`,
    ),
  ];
}

/** For one equation the joint test only repeats its t, so pages leave it out. */
export function linesBlocks(fit: Fit, context: Context, showing: Showing, test: LinesTest): Block[] {
  const showsJoint = context.medium === 'tables' || (test.joint && test.answers.length > 1);
  return [
    ...verdict(context, showing, test),
    ...noticeBlocks(cautions(fit, context, showing, test)),
    eachTable(fit, context, showing, test.answers),
    ...(showsJoint ? [jointTable(context, showing, test)] : []),
  ];
}

/** `args` says whose lines they are. */
export function linesControl(
  lines: readonly Line[],
  vocabulary: Vocabulary,
  args: LinesControl['args'],
): LinesControl {
  const { items, noun } = vocabulary;
  const labelOf = labeller(vocabulary);
  return {
    label: 'Equations',
    style: 'lines',
    noun,
    args,
    items: items.map(({ label, parts, multiplier = 1 }) => ({ label, parts, multiplier })),
    lines: lines.map(({ terms, value }) => ({
      value,
      terms: terms.map((term) => ({ ...term, label: labelOf(term.parts) })),
    })),
    text: writeLines(lines, vocabulary),
    most: MOST_LINES,
    largest: MOST_MULTIPLIER,
  };
}
