import { expect, test } from 'vitest';
import { itemBlocks } from '../../core/report/items';
import { after, reopened } from '../support/projects';
import { ask, chartSpec, sample, slot } from './support';

const VIEWS = [
  { view: 'chart', ...chartSpec({ x: 'x', y: 'y' }) },
  { view: 'chart', ...chartSpec({ x: 'log x', y: 'y', trend: 'line' }) },
  { view: 'chart', ...chartSpec({ x: 'x', panel: 'g' }) },
  { view: 'statistics', columns: ['score', 'x'].map(slot), by: slot('g') },
  { view: 'crossTable', down: slot('g'), across: slot('won'), cells: 'row' },
  { view: 'correlations', columns: ['x', 'y'].map(slot), method: 'spearman' },
];

const figuresOf = ({ marks, rows }) => marks ?? rows;

test('views in the report stay as they were, whatever becomes of the builder', () => {
  const shown = VIEWS.map((view) => ask(sample(), 'explore', view).findLast(({ address }) => address));
  const project = after(
    sample(),
    ...shown.map(({ address, asked, title }) => ['addToReport', { address, asked, title }]),
    ['exploreChart', chartSpec({ x: 'day', y: 'won' })],
    ['exploreCorrelations', { method: 'pearson' }],
    ['renameColumn', { column: 'g', to: 'group' }],
    ['renameColumn', { column: 'x', to: 'dose' }],
    ['deleteColumns', { columns: ['score'] }],
  );
  const itemsOf = (now) => now.report.items.slice(1).map((item) => itemBlocks(now, item)[0]);
  const kept = itemsOf(reopened(project));
  expect(kept.slice(0, -1).map(figuresOf)).toEqual(shown.slice(0, -1).map(figuresOf));
  expect(kept[5].rows).toEqual([{ ...shown[5].rows[0], first: 'dose' }]);
  expect(kept[2].title).toBe('Histogram of dose, for each group');
  expect(kept[2].panels).toEqual(['group = a', 'group = b', 'group = c']);
  expect(itemsOf(after(project, ['deleteColumns', { columns: ['y'] }]))[0].message).toContain(
    'The column y is no longer in the data.',
  );
});
