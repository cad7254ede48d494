import { expect, test } from 'vitest';
import { sentenceText } from '../../core/blocks/block';
import { shownBlocks } from '../../core/report/shown';
import { after, reopened } from '../support/projects';
import { numbers, planned } from './support';

const said = (project, id) =>
  shownBlocks(project, id)
    .filter(({ type }) => type === 'sentence')
    .map(sentenceText)
    .join(' ');
const respond = ({ A }, row) => A + Math.sin(row * row);

test('the report names the design, with factors that the model has dropped', () => {
  const { project } = planned('composite', numbers(2), { blocks: 2, centrePoints: 2 }, respond);
  const later = after(
    project,
    ['setFormula', { id: null, formula: 'y ~ coded(A, 10, 20)' }],
    ['renameColumn', { column: 'B', to: 'Time' }],
  );
  expect(said(reopened(later), 'data')).toContain(
    'planned as a central composite design in 2 blocks. The factors, with their low and high levels, are A (10 and 20) and Time (10 and 20).',
  );
  expect(said(later, 'verdict')).toContain('M1 (y ~ coded(A)) is the only model');
});

test('a general factorial is told with every level', () => {
  const factors = [...numbers(1, [1, 2, 4]), { name: 'Gas', levels: ['air', 'argon'] }];
  expect(said(planned('general', factors, {}, respond).project, 'data')).toContain(
    'a general factorial. The factors, with their levels, are A (1, 2 and 4) and Gas (air and argon).',
  );
});
