import { type Block, noticeBlocks, type Phrase, sentence, type TableBlock } from '../../../../blocks/block';
import { figureColumn, textColumn } from '../../../../blocks/columns';
import { percentText, pText } from '../../../../blocks/format';
import { aliasOrder } from '../../../../design/experiment/two-level';
import type { Notice } from '../../../../notice/notice';
import { counted, listText } from '../../../../notice/phrases';
import type { Context, Result } from '../../../../results/result';
import { noteOf, numberText, responseLabel } from '../../../../results/wording';
import type { LeastSquaresFit } from '../../fit';
import type { Screening } from '../../screening/design';
import { curvatureOf, type DesignEffects, designEffects } from '../../screening/effects';
import { effectCharts } from './charts';
import {
  chartLabels,
  type Listed,
  listedEffects,
  productLabel,
  screeningIn,
  sharesSquare,
  UNKNOWN_BEND,
} from './listing';
import {
  directionsNote,
  EFFECT_COLUMN,
  effectsTable,
  LENTH_COLUMNS,
  lenthNote,
  orthogonalityNotices,
} from './own-effects';

const MOST_NAMED = 6;

function verdict(
  listed: readonly Listed[],
  { df, correlation }: DesignEffects,
  response: string,
  confidence: number,
): Phrase[] {
  if (Number.isNaN(listed[0].t))
    return [
      `The effects on ${response} cannot be tested, because these runs show no noise to judge them by.`,
    ];
  const test = df
    ? 'Against the error'
    : correlation >= 0.005
      ? 'By Lenth’s test, which is only rough for these runs'
      : 'By Lenth’s test';
  const opening = `${test}, at the ${percentText(1 - confidence)} level, `;
  const clear = listed.filter(({ standsOut }) => standsOut);
  const among = ` of the ${counted(listed.length, 'effect')} on ${response}`;
  if (!clear.length) return [opening, { strong: 'none' }, `${among} stands out from the noise.`];
  const names = clear.map(
    ({ longLabel, effect }) => `${longLabel} (${effect > 0 ? '+' : ''}${numberText(effect, 3)})`,
  );
  const isAliased = clear.some(({ label, longLabel }) => label !== longLabel);
  return [
    `${opening}${clear.length}${among} ${clear.length > 1 ? 'stand' : 'stands'} out: `,
    { strong: listText(names, MOST_NAMED) },
    isAliased
      ? '. Effects joined by + or − are aliased: these runs cannot say which of them is at work.'
      : '.',
  ];
}

/** A summary in which Lenth's test stands in for the figures that a model with no residual lacks. */
export function withLenth(blocks: Block[], fit: LeastSquaresFit, context: Context): Block[] {
  const screening = fit.size === fit.rows.length ? screeningIn(fit, context) : undefined;
  if (!screening?.isDesigned) return blocks;
  const all = designEffects(screening, context.confidence, context.experiment);
  if (all.df || !(all.lenth.pse > 0)) return blocks;
  const headline = blocks.findLast((block) => block.type === 'sentence');
  const advice = context.medium === 'window' ? ' Under Screen, drop the effects that are only noise.' : '';
  const message = `With a coefficient for every run, the model has no residual, and so no ordinary tests or intervals.${advice}`;
  return blocks.flatMap((block): Block[] => {
    if (block === headline)
      return [
        sentence(
          ...verdict(listedEffects(screening, all, context), all, responseLabel(fit), context.confidence),
        ),
      ];
    if (block.type === 'table' && block.id === 'summary')
      return [{ ...block, columns: block.columns.filter(({ key }) => Number.isFinite(block.rows[0][key])) }];
    if (block.type !== 'notice' || block.code !== 'no-residual-df') return [block];
    return [{ ...block, tone: 'info', message }, ...noticeBlocks(orthogonalityNotices(all))];
  });
}

function curvatureBlocks(screening: Screening, all: DesignEffects, { confidence }: Context): Block[] {
  const curvature = curvatureOf(screening, all, confidence);
  if (!curvature) return [];
  const { estimate, p, t, df, centres, isOfOwnModel } = curvature;
  if (Number.isNaN(estimate))
    return [
      sentence(
        'Curvature cannot be tested: the centre points are confounded with another term of the model.',
      ),
    ];
  const gap = `${centres > 1 ? `the ${centres} centre points average` : 'the centre point lies'} ${numberText(Math.abs(estimate), 3)} ${estimate < 0 ? 'below' : 'above'} what the factorial runs predict there`;
  if (Number.isNaN(p))
    return [
      sentence(
        `Curvature cannot be tested, since no error is left, but ${gap}.${df ? '' : ' Drop the smallest effects to test it.'}`,
      ),
    ];
  const advice = sharesSquare(screening) ? ` ${UNKNOWN_BEND}` : '';
  const figures = ` (t = ${numberText(t, 3)} on ${df} df${isOfOwnModel ? ' from the effects left out' : ''}, ${pText(p)}).`;
  return [
    p < 1 - confidence
      ? sentence('There is ', { strong: 'curvature' }, `: ${gap}${figures}${advice}`)
      : sentence('There is ', { strong: 'no clear curvature' }, `: ${gap}${figures}`),
  ];
}

function choosingNotice(listed: readonly Listed[], { own, factors }: Screening, id: number): Notice {
  const kept = listed.filter(({ isKept }) => isKept);
  const membersOf = (some: readonly Listed[]): string[][] => some.map(({ members }) => members[0]);
  const clear = membersOf(listed.filter(({ standsOut }) => standsOut));
  const isNeeded = (effect: readonly string[]): boolean =>
    clear.some((columns) => effect.every((name) => columns.includes(name)));
  const drop = own
    .map((product) => product.map((k) => factors[k].column))
    .filter((effect) => !isNeeded(effect));
  const isSettled = !drop.length && listed.every(({ isKept, standsOut }) => isKept || !standsOut);
  return {
    code: 'choose-effects',
    tone: 'info',
    message: `The model has ${kept.length} of the ${listed.length} effects. Click one to keep or drop it: an interaction brings its parts, and goes when one of them does.`,
    fixes:
      clear.length && !isSettled
        ? [
            {
              label: 'Keep only those that stand out',
              command: 'chooseEffects',
              args: { id, drop, keep: clear, isByTest: true },
            },
          ]
        : [],
  };
}

function screenTable(
  listed: readonly Listed[],
  screening: Screening,
  all: DesignEffects,
  context: Context,
): TableBlock {
  const hasAliases = listed.some(({ aliases }) => aliases.length);
  const lost = all.effects
    .filter(({ effect }) => Number.isNaN(effect))
    .map(({ product }) => productLabel(screening, product));
  const tests = all.df
    ? [
        figureColumn('error', 'Std. error', 'Of the effect, from what is left after fitting every effect.'),
        figureColumn('t', 't', 'The effect divided by its standard error.', 'statistic'),
        figureColumn('p', 'p', 'The chance of a t this far from zero if the effect were only noise.', 'p'),
      ]
    : LENTH_COLUMNS;
  return {
    type: 'table',
    id: 'screened_effects',
    title: 'Effects',
    columns: [
      textColumn('label', 'Term'),
      EFFECT_COLUMN,
      ...(Number.isNaN(listed[0].t) ? [] : tests),
      ...(hasAliases
        ? [
            figureColumn(
              'aliases',
              'Aliased with',
              'These runs cannot separate them: the estimate is of their sum.',
              'text',
            ),
          ]
        : []),
      textColumn('kept', 'In the model'),
    ],
    rows: listed.map(({ label, effect, error, t, p, aliases, isKept }) => ({
      label,
      effect,
      error,
      t,
      p,
      aliases: listText(aliases, MOST_NAMED),
      kept: isKept ? 'yes' : 'no',
    })),
    highlight: listed.flatMap(({ standsOut }, k) => (standsOut ? [k] : [])),
    actions: listed.map(({ toggle, label }) => ({
      ...toggle,
      name: `${toggle.label} ${label}`,
      isDone: false,
    })),
    note: noteOf(
      'All these effects are fitted together, whichever the model keeps.',
      all.df ? `The error has ${counted(all.df, 'degree')} of freedom.` : lenthNote(all),
      context.standardErrors && 'The model’s robust errors are not used here.',
      directionsNote(screening, all),
      hasAliases && `Aliases of up to ${aliasOrder(screening.factors.length)} factors are listed.`,
      all.isPartlyAliased && 'In this design each main effect is partly aliased with interactions.',
      all.blocked.length &&
        `Confounded with the blocks: ${listText(all.blocked.map(({ leader }) => productLabel(screening, leader)))}.`,
      lost.length && `Not estimable beside the other terms: ${listText(lost)}.`,
    ),
  };
}

function screenBlocks(fit: LeastSquaresFit, context: Context): Block[] {
  const screening = screeningIn(fit, context);
  if (!screening) return [];
  const all = designEffects(screening, context.confidence, context.experiment);
  const listed = listedEffects(screening, all, context);
  if (!listed.length) return [sentence('No effect can be estimated beside the model’s other terms.')];
  const response = responseLabel(fit);
  return [
    sentence(...verdict(listed, all, response, context.confidence)),
    ...curvatureBlocks(screening, all, context),
    ...noticeBlocks([
      ...orthogonalityNotices(all),
      ...(context.medium === 'window' ? [choosingNotice(listed, screening, context.modelId)] : []),
    ]),
    ...effectCharts(
      listed,
      all,
      chartLabels(screening, listed),
      response,
      context.medium === 'window' ? 'half' : undefined,
    ),
    screenTable(listed, screening, all, context),
  ];
}

export const SCREEN: Result<LeastSquaresFit> = {
  id: 'screen',
  title: 'Screening of effects',
  pane: 'Screen',
  section: 'usual',
  appliesTo: (fit, context) => Boolean(context && screeningIn(fit, context)?.isDesigned),
  blocks: screenBlocks,
  tables: { effects: effectsTable },
};
