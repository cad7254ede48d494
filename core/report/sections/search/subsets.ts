import { type Block, type ChartBlock, noticeBlocks, type Phrase, sentence } from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import { termLabel } from '../../../formula/label';
import { printFormula } from '../../../formula/print-formula';
import type { Formula } from '../../../formula/terms';
import { counted, listText } from '../../../notice/phrases';
import type { Model } from '../../../project/model';
import { noteOf } from '../../../results/wording';
import { figuresWithin } from '../../../search/figures';
import { formulaOf } from '../../../search/pool';
import type { StageOutcomeOf } from '../../../search/run';
import { CRITERION_LABELS } from '../../../search/settings';
import { chosenSubset, criterionFor, type Subset } from '../../../search/subsets';
import { type Adopter, termsText } from './adopt';
import { SEARCH_COLUMNS } from './search-columns';

function verdict({ subsets, stage, chosen }: StageOutcomeOf<'subsets'>): Phrase[] {
  const choice = criterionFor(subsets, stage.choice);
  const size = chosen.terms.length;
  const terms = { strong: size ? listText(chosen.terms.map(termLabel), 8) : 'the mean alone' };
  if (typeof choice === 'number') return [`The best subset of ${counted(size, 'term')} is `, terms, '.'];
  if (!subsets[chosenSubset(subsets, choice)].sse)
    return ['The smallest subset that fits exactly is ', terms, '.'];
  const rival = choice === 'bic' ? 'aic' : 'bic';
  const other = subsets[chosenSubset(subsets, rival)].terms.length;
  return [
    `Among the best subsets of each size, ${CRITERION_LABELS[choice]} is lowest with ${counted(size, 'term')}: `,
    terms,
    `. ${CRITERION_LABELS[rival]} ${other === size ? 'agrees' : `prefers ${counted(other, 'term')}`}.`,
  ];
}

const MOST_LISTED_TERMS = 8;

/** A long subset is easier to read as a change to the one above it. */
function subsetText(formula: Formula, above?: Formula): string {
  if (!above || formula.terms.length <= MOST_LISTED_TERMS) return termsText(formula);
  const [gained, lost] = [
    [formula, above],
    [above, formula],
  ].map(([own, other]) =>
    listText(own.terms.filter((term) => !other.terms.includes(term)).map(termLabel), Infinity),
  );
  return `As above, with ${gained}${lost && `, but without ${lost}`}`;
}

/** Small subsets can be so poor that they would flatten the rest, so the chart starts where the figure nears its least. */
function criterionChart(subsets: readonly Subset[], key: 'cp' | 'bic'): ChartBlock[] {
  const known = subsets.filter((subset) => Number.isFinite(subset[key]));
  if (known.length < 3) return [];
  const least = Math.min(...known.map((subset) => subset[key]));
  const reach = 3 * (known[known.length - 1][key] - least) + 30;
  const from = Math.min(
    known.length - 3,
    known.findIndex((subset) => subset[key] <= least + reach),
  );
  const shown = known.slice(from);
  const isShort = shown.length <= 12;
  const x = shown.map(({ terms }, k) => (isShort ? k : terms.length));
  const notes = [
    key === 'cp'
      ? 'A subset near or below the grey line, where Cp equals its coefficients, shows no sign of bias.'
      : '',
    from ? 'Smaller subsets are off the scale.' : '',
  ];
  return [
    {
      type: 'chart',
      id: `subsets_${key}`,
      title: `${CRITERION_LABELS[key]} by size`,
      width: 'half',
      x: { label: 'Terms', categories: isShort ? shown.map(({ terms }) => String(terms.length)) : undefined },
      y: { label: CRITERION_LABELS[key] },
      marks: [
        ...(key === 'cp'
          ? [{ type: 'line' as const, x, y: shown.map(({ rank }) => rank), muted: true }]
          : []),
        { type: 'line', x, y: shown.map((subset) => subset[key]), dots: true },
      ],
      note: noteOf(...notes),
    },
  ];
}

export function subsetsBlocks(outcome: StageOutcomeOf<'subsets'>, model: Model, adopt: Adopter): Block[] {
  const { subsets, pool, fit, stage } = outcome;
  const n = fit.rows.length;
  const figures = subsets.map(figuresWithin(fit));
  const formulas = subsets.map(({ terms }) => formulaOf(pool, terms));
  const picked = chosenSubset(subsets, stage.choice);
  const noCp =
    'Mallows’ Cp needs a residual variance from the model with every candidate, and that model fits these rows exactly. AIC and BIC can then favour subsets that fit noise, so check by nested cross-validation.';
  return [
    sentence(...verdict(outcome)),
    ...noticeBlocks(Number.isNaN(subsets[0].cp) ? [{ code: 'no-cp', tone: 'info', message: noCp }] : []),
    ...criterionChart(subsets, 'cp'),
    ...criterionChart(subsets, 'bic'),
    {
      type: 'table',
      id: 'subsets',
      title: 'The best subset of each size',
      columns: [
        SEARCH_COLUMNS.size,
        textColumn('terms', 'Subset'),
        SEARCH_COLUMNS.r2,
        figureColumn('adj_r2', 'Adj. R²', 'R² with a mild penalty for size.', 'proportion'),
        figureColumn(
          'cp',
          'Cp',
          'Mallows’ estimate of prediction error. Look for a low one, near the number of coefficients.',
          'statistic',
        ),
        SEARCH_COLUMNS.aic,
        SEARCH_COLUMNS.bic,
      ],
      rows: subsets.map(({ terms, ...scores }, k) => ({
        model: model.id,
        size: terms.length,
        terms: subsetText(formulas[k], formulas[k - 1]),
        formula: printFormula(formulas[k]),
        ...scores,
        r2: figures[k].r2,
        adj_r2: figures[k].adjustedR2,
      })),
      highlight: [picked],
      actions: formulas.map((formula, k) =>
        adopt(formula, k === picked ? stage : { ...stage, choice: formula.terms.length }),
      ),
      note: `Exact: no other subset of the same size, among ${counted(pool.candidates.length, 'candidate')}, fits these ${counted(n, 'row')} better.`,
    },
  ];
}
