import { percentText } from '../../../blocks/format';
import { columnsIn, type Expression, nodesOf } from '../../../formula/expression';
import { variableLabel } from '../../../formula/label';
import type { Formula } from '../../../formula/terms';
import { counted, listText } from '../../../notice/phrases';
import type { Contest, Offer } from '../../../search/best/find';
import type { Standing } from '../../../search/best/standings';
import type { Recipe } from '../../../search/settings';

/** A fall in the typical error below this share is not worth a mention. */
const LEAST_GAIN = 0.01;
const MOST_NAMED = 4;

const KIND_PHRASES: Record<NonNullable<Recipe['kind']>, string> = {
  ridge: 'shrinking the coefficients (ridge)',
  lasso: 'shrinking the coefficients (lasso)',
  robust: 'giving outlying rows less weight',
  gamma: 'modelling the mean itself (gamma)',
  negbin: 'allowing the counts more spread (negative binomial)',
};

const calls = (variable: Expression, name: string): boolean =>
  nodesOf(variable).some((node) => node.type === 'call' && node.name === name);

function termPhrases({ setting }: Contest, { terms }: Formula, namesDropped = true): string[] {
  const mains = terms.flatMap((term) => (term.length === 1 ? term : []));
  const curved = columnsIn(...mains.filter((variable) => calls(variable, 'ns')));
  const logged = columnsIn(...mains.filter((variable) => calls(variable, 'log') && !calls(variable, 'ns')));
  const pairs = [
    ...new Set(terms.flatMap((term) => (term.length > 1 ? [columnsIn(...term).join(' × ')] : []))),
  ];
  const dropped =
    columnsIn(...setting.predictors.map(({ source }) => source)).length - columnsIn(...mains).length;
  const named = (one: string, many: string, names: string[]): string[] =>
    names.length ? [`${names.length > 1 ? many : one} ${listText(names, MOST_NAMED)}`] : [];
  return [
    ...named('a curve in', 'curves in', curved),
    ...named('the log of', 'the logs of', logged),
    ...named('the interaction', 'the interactions', pairs),
    ...(namesDropped && dropped > 0 ? [`leaving out ${counted(dropped, 'column')}`] : []),
  ];
}

/** The share by which the typical error falls from one to the other. */
const gainOver = (from: Standing | undefined, to: Standing | undefined): number =>
  from && to ? 1 - Math.sqrt(to.mse / from.mse) : NaN;

/** How the best model compares with straight lines in every candidate, and which of its choices earned that, the largest first. */
export function differenceText(contest: Contest, { standing, formula }: Offer): string {
  const { standings } = contest;
  const { scale, terms, kind } = standing.recipe;
  const first = standings[0].recipe.scale;
  const plain = (name: Recipe['scale'], rule: Recipe['terms']): Standing | undefined =>
    standings.find(({ recipe }) => recipe.scale === name && recipe.terms === rule && !recipe.kind);
  const straight = plain(first, 'straight');
  const gain = gainOver(straight ?? standings[0], standing);
  const rival = straight ? 'a plain model of every column' : 'the mean';
  if (terms === 'straight' && !kind)
    return 'It is the plain model of every column: no transform, curve or interaction did clearly better.';
  if (!(gain >= LEAST_GAIN)) return `On the search’s own folds it predicts about as well as ${rival}.`;

  const response =
    scale === 'poisson'
      ? 'treating the response as a count (Poisson)'
      : kind === 'gamma'
        ? 'letting the effects multiply (gamma)'
        : `modelling ${variableLabel(formula.response)}`;
  const steps =
    scale === 'grouped'
      ? [
          {
            gain,
            phrases: [
              'the groups of the starting model',
              ...(terms === 'given' ? [] : termPhrases(contest, formula, false)),
            ],
          },
        ]
      : [
          { gain: gainOver(straight, plain(first, terms)), phrases: termPhrases(contest, formula) },
          {
            gain: gainOver(plain(first, terms), plain(scale, terms)),
            phrases: scale === first ? [] : [response],
          },
          { gain: gainOver(plain(scale, terms), standing), phrases: kind ? [KIND_PHRASES[kind]] : [] },
        ];
  const phrases = steps
    .map((step) => ({ ...step, gain: Number.isNaN(step.gain) ? LEAST_GAIN : step.gain }))
    .filter((step) => step.gain >= LEAST_GAIN)
    .sort((a, b) => b.gain - a.gain)
    .flatMap((step) => step.phrases);
  const why = phrases.length ? ` What made the difference: ${phrases.join('; ')}.` : '';
  return `On the search’s own folds its typical error is ${percentText(Math.min(99, Math.round(100 * gain)) / 100)} lower than that of ${rival}.${why}`;
}
