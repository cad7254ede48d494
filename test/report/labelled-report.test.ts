import { expect, test } from 'vitest';
import { reportOf } from '../../core/report/document';
import { shownBlocks } from '../../core/report/shown';
import { amountText, changeUnit } from '../../core/table/names';
import { chartOf } from '../explore/support';
import { after, projectOf } from '../support/projects';

const TEXT = [
  'job,y,z,x,w,g',
  ...Array.from({ length: 30 }, (_, i) =>
    [
      `job ${i}`,
      5 + i + ((i * i) % 7),
      90 - i + ((i * i) % 5),
      i,
      i === 4 ? '' : (7 * i) % 11,
      'abc'[i % 3],
    ].join(),
  ),
].join('\n');
const LABELS = { y: 'Income', w: 'Age', g: 'Sector' };
const labelled = (...formulas) =>
  after(
    projectOf(TEXT, formulas),
    ...Object.entries(LABELS).map(([column, label]) => ['describeColumn', { column, label, unit: '' }]),
  );

test('a journal table, a notice and the title call columns by their labels', () => {
  const project = labelled('log(y) ~ x + w | g', 'y ~ x + w');
  const [{ columns, rows }] = shownBlocks(project, 'journal');
  expect(columns.map(({ label }) => label)).toEqual(['Term', '(1)\nlog(Income)', '(2)\nIncome']);
  expect(rows.map(({ label }) => label)).toContain('Sector effects');
  const { title, blocks } = reportOf(project);
  expect(title).toMatch(/models of Income$/);
  expect(blocks.map(({ message }) => message)).toContain('1 row left out: Age is missing in row “job 4”.');
});

test('a report of two responses keeps the checks’ findings, and has one chart for each', () => {
  const { blocks } = reportOf(labelled('y ~ x', 'z ~ x'));
  expect(blocks.filter(({ text }) => text?.startsWith('Checks'))).toHaveLength(2);
  expect(blocks.filter(({ type }) => type === 'chart')).toHaveLength(2);
});

test('a sentence about all the rows says so above bars that are split', () => {
  const { words } = chartOf(labelled(), { x: 'x', colour: 'g' });
  expect(words).toContain('That is without regard to Sector.');
});

test('units are written as they are spoken', () => {
  const amounts = [
    ['1', 'years'],
    ['2', 'years'],
    ['1', 'ms'],
    ['−40', '$'],
    ['17.7', '$1,000'],
    ['1', '1000 t'],
    ['5', '1/s'],
  ].map(([size, unit]) => amountText(size, unit));
  expect(amounts).toEqual(['1 year', '2 years', '1 ms', '−$40', '17.7 × $1,000', '1000 t', '5 1/s']);
  expect(changeUnit('years', true)).toBe('year');
});

test('the leaderboard names the rows that sharing costs', () => {
  const { blocks } = reportOf(labelled('y ~ x', 'y ~ x + w'));
  expect(blocks.find(({ code }) => code === 'shared-rows').message).toMatch(
    /That costs 1 row because of M2: Age is missing in row “job 4”\.$/,
  );
});
