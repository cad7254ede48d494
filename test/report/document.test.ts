import { expect, test } from 'vitest';
import { paperTables } from '../../core/blocks/paper-tables';
import { seededRandom } from '../../core/numeric/random';
import { reportOf } from '../../core/report/document';
import { charactersAcross } from '../../core/report/paper';
import { series } from '../support/data';
import { after, NOON, projectOf } from '../support/projects';

const { normal } = seededRandom(4);
const data = Object.fromEntries(
  ['y', ...series(30, (j) => `predictor_${j}`)].map((name) => [name, series(60, () => normal())]),
);
const headings = (project) =>
  reportOf(project).blocks.flatMap(({ level, text }) => (level === 2 ? text : []));

test('the default report leaves out what would only repeat or say nothing', () => {
  const apart = headings(projectOf(data, ['y ~ predictor_1', 'y ~ predictor_2', 'y ~ 1']));
  expect(apart).toEqual(expect.arrayContaining(['Equation', 'Analysis of variance']));
  expect(headings(projectOf(data, ['y ~ predictor_1', 'y ~ predictor_2']))).not.toContain('Nested models');
  expect(headings(projectOf(data, ['y ~ predictor_1', 'y ~ predictor_1 + predictor_2']))).toContain(
    'Nested models',
  );
  const large = projectOf(data, ['y ~ .']);
  expect(headings(large)).not.toContain('Equation');
  expect(
    headings(after(large, ['changeReport', { sections: [{ id: 'equation', included: true }] }])),
  ).toContain('Equation');
});

test('the leaderboard fits across a page, with long names and a hold-out', () => {
  const project = after(
    projectOf(data, ['y ~ predictor_1 + predictor_2 + predictor_3', 'y ~ predictor_4']),
    ['sealHoldOut', { rule: { method: 'last', share: 0.2 }, responses: [], at: NOON }],
    ['openHoldOut', { at: NOON }],
  );
  const table = reportOf(project).blocks.find(({ id }) => id === 'leaderboard');
  expect(paperTables(table, 4, charactersAcross('A4'))).toHaveLength(1);
});
