import { expect, test } from 'vitest';
import { resultsFor } from '../../core/report/results';
import { textOf } from '../support/blocks';
import { after, projectOf } from '../support/projects';
import { modelNotices } from '../support/results';

/** Twelve shops of ten rows, whose levels differ by far more than the noise, and more so at a large x. Row 4 has no shop. */
const SHOPS = [
  'y,x,shop,town',
  ...Array.from({ length: 120 }, (_, i) => {
    const shop = Math.floor(i / 10);
    const x = (i % 10) + 1;
    return [
      200 + x * (((shop * 5) % 12) * 6 - 30) + (i % 3) + 150,
      x,
      i === 3 ? '' : `s${shop}`,
      `t${shop % 4}`,
    ].join();
  }),
].join('\n');
const BY_SHOP = { kind: 'cluster', columns: ['shop'] };

function checks(project) {
  const [model] = project.models;
  const result = resultsFor(project, model).find(({ id }) => id === 'checks');
  return textOf(result.blocks(project, { medium: 'window', model }));
}

test.each(['y ~ x', 'poisson(y ~ x)'])('the checks of %s credit only errors that exist', (formula) => {
  const project = projectOf(SHOPS, [{ formula, standardErrors: BY_SHOP }]);
  expect(checks(project)).not.toMatch(/ allow for (it|that)/);
  expect(checks(project)).toContain('cannot be computed, so nothing allows for it');
  expect(checks(project)).toContain('shop is blank in row 4');
  const mended = checks(after(project, ['excludeRows', { rows: [3] }]));
  expect(mended).toContain('clustered by shop, allow for that');
  expect(mended).not.toContain('cannot be computed');
});

test.each([
  ['robust(y ~ x)', 1],
  ['y ~ x + (1 | town)', 1],
  ['y ~ x + (1 | shop)', 0],
  ['ridge(y ~ x)', 0],
])('%s says so if its tests lose the clusters', (formula, count) => {
  const idle = (project) =>
    modelNotices(project, project.models[0]).filter(({ code }) => code === 'idle-errors');
  const project = after(projectOf(SHOPS, [{ formula: 'y ~ x', standardErrors: BY_SHOP }]), [
    'setFormula',
    { id: 1, formula },
  ]);
  expect(idle(project)).toHaveLength(count);
  for (const {
    message,
    fixes: [{ command, args }],
  } of idle(project)) {
    expect(message).toContain('clustered by shop');
    expect(idle(after(project, [command, args]))).toEqual([]);
  }
});
