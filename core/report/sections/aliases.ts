import { aliasStructure, type Effect } from '../../design/aliases';
import type { Fit } from '../../fit/fit';
import { counted } from '../../notice/phrases';
import { columnNamed, findColumn, type Table } from '../../table/table';
import { type Block, sentence } from '../block';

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

/** Nothing, unless the model has two predictors or more in a fraction of a two-level factorial. */
export function aliasBlocks(fit: Fit, whole: Table): Block[] {
  const { predictors } = fit.plan;
  const columns = [
    ...predictors.map((name) => columnNamed(whole, name)),
    ...whole.columns.filter(({ name }) => !findColumn(fit.table, name)),
  ];
  const structure = aliasStructure(columns, fit.rows);
  if (!structure || structure.names.filter((name) => predictors.includes(name)).length < 2) return [];
  const { names, runs, words, groups, order, isRegular } = structure;
  const text = ({ factors, sign }: Effect): string =>
    (sign < 0 ? '−' : '') + factors.map((k) => names[k]).join(' × ');
  const resolution = words[0].factors.length;
  const size = `${counted(names.length, 'two-level variable')} in ${counted(runs, 'distinct run')}`;
  const relation = [
    'I',
    ...words.slice(0, MOST_WORDS).map(text),
    ...(words.length > MOST_WORDS ? ['…'] : []),
  ];
  const listed = groups.filter(
    ([first, ...others]) => first.factors.length < 3 && (others.length || first.factors.length === 1),
  );
  return [
    isRegular
      ? sentence(
          'This is a fractional factorial of ',
          { strong: `resolution ${RESOLUTIONS[resolution] ?? resolution}` },
          `: ${size}. ${MEANINGS.get(resolution) ?? CLEAR}`,
        )
      : sentence(
          `The data has ${size}. That is not a regular fraction, so effects may also be partly aliased in ways not listed here.`,
        ),
    {
      type: 'table',
      id: 'aliases',
      title: 'Aliases',
      columns: [
        { key: 'effect', label: 'Effect', format: 'text' },
        {
          key: 'aliases',
          label: 'Aliased with',
          format: 'text',
          help: 'Effects with the same column in these runs. An estimate of one is the sum of them all.',
        },
      ],
      rows: listed.map(([first, ...others]) => ({
        effect: text(first),
        aliases: others.map(text).join(',  ') || 'none',
      })),
      note: `Interactions of up to ${order} variables are listed, with each variable’s first level as −1. Defining relation: ${relation.join(' = ')}.`,
    },
  ];
}
