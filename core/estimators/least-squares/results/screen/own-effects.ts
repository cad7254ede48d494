import {
  type Block,
  noticeBlocks,
  type TableBlock,
  type TableColumn,
  unlessEmpty,
} from '../../../../blocks/block';
import { figureColumn, textColumn } from '../../../../blocks/columns';
import { columnsIn } from '../../../../formula/expression';
import { termName } from '../../../../formula/terms';
import type { Notice } from '../../../../notice/notice';
import { listText } from '../../../../notice/phrases';
import type { Context } from '../../../../results/result';
import { coefficientsTable } from '../../../../results/summary/coefficients';
import { noteOf, numberText } from '../../../../results/wording';
import { cellText } from '../../../../table/cell-text';
import { columnNamed } from '../../../../table/table';
import type { LeastSquaresFit } from '../../fit';
import type { Screening } from '../../screening/design';
import { designEffects, type Effect, type Effects, ownEffects } from '../../screening/effects';
import { productLabel, screeningIn } from './listing';

export const EFFECT_COLUMN = figureColumn(
  'effect',
  'Effect',
  'The change in the response from the low level to the high: twice the coefficient with every factor at ±1.',
);

export const LENTH_COLUMNS: TableColumn[] = [
  figureColumn(
    't',
    'Lenth’s t',
    'The effect over a pseudo standard error, which is taken from the smaller effects.',
    'statistic',
  ),
  figureColumn('p', 'p', 'About the chance of a t this far from zero if the effect were only noise.', 'p'),
];

export const lenthNote = ({ lenth: { pse, df } }: Effects): string | false =>
  pse > 0 &&
  `Fitting every effect leaves no residual, so the tests are Lenth’s, which take most effects to be noise: the pseudo standard error is ${numberText(pse)}, on ${numberText(df, 3)} degrees of freedom.`;

/** Which way each text factor's effect runs. */
export function directionsNote({ factors, table, rows }: Screening, { effects }: Effects): string | false {
  const directions = factors
    .filter(({ ends }, k) => !ends && effects.some(({ product }) => product.includes(k)))
    .map(({ column, signs }) => {
      const [from, to] = [-1, 1].map((sign) =>
        cellText(columnNamed(table, column), rows[signs.indexOf(sign)]),
      );
      return `${column} from ${from} to ${to}`;
    });
  return directions.length > 0 && `Effects are for ${listText(directions)}.`;
}

export function orthogonalityNotices({ correlation, df }: Effects): Notice[] {
  if (correlation < 0.005) return [];
  const consequence = df
    ? 'The tests allow for that, but an estimate depends on which other effects are fitted with it.'
    : 'Lenth’s test and the half-normal plot take them to be independent, so they are only a rough guide here. Dropping the smallest interactions leaves a residual to test against.';
  const message = `These runs are not orthogonal, as happens when one is lost: the estimates of the effects are correlated, by up to ${correlation.toFixed(2)}. ${consequence}`;
  return [{ code: 'not-orthogonal', tone: df ? 'info' : 'warning', message }];
}

/** The model's own effects, by the position of their term. */
function byTerm(screening: Screening, { effects }: Effects): (Effect | undefined)[] {
  const { fit, others, factors } = screening;
  return fit.encoding.terms.map(({ term }) => {
    const columns = others.includes(term) ? [] : columnsIn(...term);
    return effects.find(
      ({ product }) =>
        product.length === columns.length && product.every((k) => columns.includes(factors[k].column)),
    );
  });
}

/** Beside a product of uncoded factors an estimate answers another question than the effect, even in sign. */
function uncodedNote(rows: TableBlock['rows'], isLenth: boolean): string | false {
  const pairs = rows.flatMap(({ effect, estimate }) =>
    typeof effect === 'number' && typeof estimate === 'number' ? [[effect, 2 * estimate]] : [],
  );
  return (
    pairs.some(
      ([effect, twice]) => Math.abs(Math.abs(effect) - Math.abs(twice)) > 1e-6 * (1 + Math.abs(effect)),
    ) &&
    `Effects are with every factor at ±1, and estimates are in the formula’s own units, so they can differ even in sign. The tests are of the ${isLenth ? 'effects' : 'estimates'}.`
  );
}

/** For a two-level experiment, the coefficients gain an Effect column, and Lenth's tests stand in where there are no others. */
export function coefficientsWithEffects(fit: LeastSquaresFit, context: Context): TableBlock {
  const table = coefficientsTable(fit, context);
  const screening = context.medium === 'tables' ? undefined : screeningIn(fit, context);
  if (!screening?.isDesigned || !screening.own.length) return table;
  const own = ownEffects(screening, context.confidence);
  const effects = byTerm(screening, own);
  const isLenth = fit.size === fit.rows.length && !own.df && own.lenth.pse > 0;
  const [label, estimate, ...tests] = table.columns;
  const rows = table.rows.map((row, j) => {
    const { term } = fit.encoding.columns[j];
    // A term's effect stands beside its first column.
    const found = fit.encoding.terms[term]?.columns[0] === j ? effects[term] : undefined;
    return {
      ...row,
      effect: found?.effect ?? '',
      ...(isLenth && { t: found?.t ?? '', p: found?.p ?? '' }),
    };
  });
  return {
    ...table,
    columns: [label, EFFECT_COLUMN, estimate, ...(isLenth ? LENTH_COLUMNS : tests)],
    rows,
    note: noteOf(
      table.note,
      directionsNote(screening, own),
      screening.own.some((product) => product.length > 1) && uncodedNote(rows, isLenth),
      isLenth && lenthNote(own),
    ),
  };
}

/** Why a reduced model's Lenth figures are not those of the Screen pane. */
function reducedNote(
  screening: Screening,
  own: Effects,
  { confidence, experiment }: Context,
): string | false {
  if (!own.df) return false;
  const all = designEffects(screening, confidence, experiment);
  const whole =
    !all.df &&
    all.lenth.pse > 0 &&
    all.effects.length > own.effects.length &&
    ` Screen takes all ${all.effects.length} effects of the design instead, which gives a PSE of ${numberText(all.lenth.pse)}.`;
  return `The PSE is from the effects in this table alone, and takes most of them to be noise. This model leaves a residual, so its own tests are better.${whole || ''}`;
}

/** The table `effects` of the command line. */
export function effectsTable(fit: LeastSquaresFit, context: Context): Block[] {
  const screening = screeningIn(fit, context);
  const own = screening?.own.length ? ownEffects(screening, context.confidence) : undefined;
  const effects = screening && own ? byTerm(screening, own) : [];
  const table: TableBlock = {
    type: 'table',
    id: 'effects',
    title: 'Effects',
    columns: [
      textColumn('label', 'Term'),
      EFFECT_COLUMN,
      figureColumn('pse', 'PSE', 'Lenth’s pseudo standard error, from the effects in this table.'),
      figureColumn(
        'margin',
        'Margin',
        'The PSE times t, on a third as many degrees of freedom as there are effects.',
      ),
    ],
    rows: effects.flatMap((found, k) => {
      if (!found || !screening) return [];
      const { effect, pse, lenthMargin: margin, product } = found;
      return [
        {
          model: context.modelId,
          term: fit.encoding.terms[k].name,
          label: productLabel(screening, product),
          effect,
          pse,
          margin,
        },
      ];
    }),
    note:
      screening &&
      own &&
      noteOf(
        directionsNote(screening, own),
        screening.others.length &&
          `Fitted too, but not listed as effects: ${listText(screening.others.map(termName))}.`,
        reducedNote(screening, own, context),
      ),
  };
  return [
    ...unlessEmpty(table, 'it needs an intercept and two-level factors, with or without centre points'),
    ...noticeBlocks(own ? orthogonalityNotices(own) : []),
  ];
}
