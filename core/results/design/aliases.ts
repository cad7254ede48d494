import { type Block, sentence, type TableBlock } from '../../blocks/block';
import { figureColumn, textColumn } from '../../blocks/columns';
import { formatCell } from '../../blocks/format';
import { aliasStructure, type AliasStructure, type Effect, twoLevelDesign } from '../../design/aliases';
import type { Fit } from '../../model/fit';
import { counted, listText } from '../../notice/phrases';
import { columnNamed, findColumn, type Table } from '../../table/table';

const RESOLUTIONS = ['', 'I', 'II', 'III', 'IV', 'V', 'VI', 'VII', 'VIII', 'IX', 'X'];
const MEANINGS = new Map([
  [2, 'Some main effects cannot be told apart from each other.'],
  [3, 'Some main effects cannot be told apart from two-way interactions.'],
  [
    4,
    'No main effect shares a column with a two-way interaction, but some two-way interactions cannot be told apart.',
  ],
]);
const CLEAR = 'No main effect or two-way interaction shares a column with another.';
const MOST_WORDS = 7;
const MOST_ALIASES = 15;

export const resolutionName = (resolution: number): string => RESOLUTIONS[resolution] ?? String(resolution);
export const resolutionMeaning = (resolution: number): string => MEANINGS.get(resolution) ?? CLEAR;

function description({ isRegular, words }: AliasStructure, size: string): Block {
  if (!words.length)
    return sentence(
      `The design has ${size}. Its main effects are orthogonal, but `,
      { strong: 'partly aliased' },
      ' with interactions.',
    );
  if (!isRegular)
    return sentence(
      `The design has ${size}: a fraction with some runs missing, so effects are also partly aliased in ways not listed here.`,
    );
  const resolution = words[0].factors.length;
  return sentence(
    'This is a fractional factorial of ',
    { strong: `resolution ${resolutionName(resolution)}` },
    `: ${size}. ${resolutionMeaning(resolution)}`,
  );
}

export function aliasTable({ words, groups, order }: AliasStructure, names: readonly string[]): TableBlock {
  const share = (weight: number): string =>
    Math.abs(weight) < 1 ? `${formatCell(weight, 'number', 2)} ` : weight < 0 ? '−' : '';
  const text = ({ factors, weight }: Effect): string =>
    share(weight) + factors.map((k) => names[k]).join(' × ');
  const relation = [
    'I',
    ...words.slice(0, MOST_WORDS).map(text),
    ...(words.length > MOST_WORDS ? ['…'] : []),
  ];
  const listed = groups.filter(([first, ...others]) => first.factors.length < (others.length ? 3 : 2));
  return {
    type: 'table',
    id: 'aliases',
    title: 'Aliases',
    columns: [
      textColumn('effect', 'Effect'),
      figureColumn(
        'aliases',
        'Aliased with',
        'These runs cannot separate them: the estimate of the effect is the sum of them all.',
        'text',
      ),
    ],
    rows: listed.map(([first, ...others]) => ({
      effect: text(first),
      aliases: listText(others.map(text), MOST_ALIASES) || 'none',
    })),
    note:
      `Interactions of up to ${order} variables are listed, with each variable’s first level as −1.` +
      (words.length ? ` Defining relation: ${relation.join(' = ')}.` : ''),
  };
}

/** Nothing, unless the model has two predictors or more in a fraction of a two-level factorial. */
export function aliasBlocks(fit: Fit, whole: Table): Block[] {
  const own = fit.plan.predictors.map((name) => columnNamed(whole, name));
  const design = twoLevelDesign(
    own,
    whole.columns.filter(({ name }) => !findColumn(fit.table, name)),
    fit.rows,
  );
  const structure = design && aliasStructure(design);
  if (!design || !structure) return [];
  return [
    description(
      structure,
      `${counted(design.names.length, 'two-level variable')} in ${counted(design.runs.length, 'distinct run')}`,
    ),
    aliasTable(structure, design.names),
  ];
}
