import { expect, test } from 'vitest';
import { leaderboard } from '../../core/project/results';
import { boardNotices } from '../../core/report/sections/comparison/board-notices';
import { levelTestTables } from '../../core/report/sections/comparison/levels';
import { sideBySideTable } from '../../core/report/sections/comparison/side-by-side';
import { rulingOf } from '../../core/report/sections/comparison/verdict';
import { methodsBlocks } from '../../core/report/sections/methods';
import { dataFromText } from '../support/data';
import { after, projectOf } from '../support/projects';
import { fittingBlocks, summaryBlocks } from '../support/results';

const lines = Array.from({ length: 97 }, (_, i) => {
  const shop = Math.floor(i / 8);
  const x = (i * 7) % 11;
  return [100 + shop, i % 2 ? 'a' : 'b', x, 5 + x + 4 * (shop % 5) + (i % 3), (i * 5) % 7].join(',');
});
const data = dataFromText(['shop,arm,x,y,count', ...lines].join('\n'));
const noticesOf = (project) => JSON.stringify(boardNotices(project, leaderboard(project).boards[0]));

test('one column goes from absorbed to a random intercept and back, but the two do not combine', () => {
  const mixed = after(projectOf(data, ['y ~ x | shop']), ['setRandomIntercept', { id: 1, column: 'shop' }]);
  expect(mixed.models[0].spec.formula).toBe('y ~ x + (1 | shop)');
  const absorbed = after(mixed, ['absorbColumns', { id: 1, columns: ['shop'] }]);
  expect(absorbed.models[0].spec.formula).toBe('y ~ x | shop');
  expect(() => after(mixed, ['absorbColumns', { id: 1, columns: ['arm'] }])).toThrow('not offered');
  expect(() => after(absorbed, ['setRandomIntercept', { id: 1, column: 'arm' }])).toThrow('not offered');
});

test('a random intercept is not called absorbed, and shows side by side', () => {
  const project = projectOf(data, ['log(y) ~ x + (1 | shop)', 'y ~ x']);
  expect(noticesOf(project)).toContain('normal errors');
  expect(noticesOf(project)).not.toContain('absorbed');
  expect(sideBySideTable(project)[0].rows).toContainEqual({
    label: 'Random intercept',
    estimate_1: 'shop',
    estimate_2: '',
  });
});

test('a row that is alone in an absorbed level is told by that level', () =>
  expect(noticesOf(projectOf(data, ['y ~ x | shop']))).toContain('Row 97 is the only row with shop 112'));

test('more rows are not advised where the folds ask for new absorbed levels', () => {
  const project = after(projectOf(data, ['y ~ x | shop', 'y ~ x']), [
    'setFoldMethod',
    { method: 'grouped', column: 'shop' },
  ]);
  const text = JSON.stringify(rulingOf(project, leaderboard(project).boards[0]).blocks);
  expect(text).toContain('always ask for a new shop');
  expect(text).not.toContain('more rows');
});

test('the test of levels says what it holds in common, and speaks of F only where there is one', () => {
  const tableFor = (kind: string, formula: string) =>
    JSON.stringify(
      levelTestTables(
        projectOf(
          data,
          ['a', 'b'].map((level) => `${kind}(${formula}, subset = arm == "${level}")`),
        ),
      ),
    );
  expect(tableFor('lm', 'y ~ x | shop')).toContain('Each absorbed effect of shop is taken to be the same');
  expect(tableFor('lm', 'y ~ x - 1')).not.toContain('intercept');
  expect(tableFor('poisson', 'count ~ x')).not.toContain('an F this large');
});

test('the methods give the back-transformation that each model uses', () => {
  const methods = (...formulas: string[]) => JSON.stringify(methodsBlocks(projectOf(data, formulas)));
  expect(methods('log(y) ~ x | shop')).toContain('exp(m + s²/2)');
  expect(methods('log(y) ~ x | shop')).not.toContain('s²(1 + h)');
  expect(methods('log(y) ~ x | shop', 'log(y) ~ x')).toContain('s²(1 + h)');
});

test('a chart speaks of no band where there are no errors', () => {
  const few = dataFromText('x,y,one,two\n1,1,1,1\n2,3,1,2\n3,2,1,1\n4,5,1,2\n5,7,1,2');
  const summary = (...columns: string[]) => {
    const project = projectOf(few, [{ formula: 'y ~ x', standardErrors: { kind: 'cluster', columns } }]);
    return JSON.stringify([summaryBlocks, fittingBlocks].map((blocks) => blocks(project, project.models[0])));
  };
  expect(summary('two')).toContain('confidence band');
  expect(summary('one')).not.toContain('confidence band');
});
