import { expect, test } from 'vitest';
import { fractionsFor } from '../../core/design/experiment/fractions';
import { compositeFractions } from '../../core/design/experiment/layouts';
import { DESIGN_KINDS } from '../../core/design/experiment/request';
import { unlessRefused } from '../../core/notice/notice';
import { seededRandom } from '../../core/numeric/random';
import { mean } from '../../core/numeric/sums';
import { fitOf } from '../../core/project/results';
import { queries } from '../../core/views/queries';
import { after } from '../support/projects';
import { numbers, planned } from './support';

test('any design that is made can estimate its model, and its main effects are differences of means', () => {
  const random = seededRandom(18);
  const pick = (items) => items[random.index(items.length)];
  let screened = 0;
  for (let trial = 0; trial < 80; trial++) {
    const kind = pick([...DESIGN_KINDS, 'two-level', 'two-level']);
    const count = 2 + random.index(kind === 'general' ? 2 : 6);
    const text = pick([[], [], [{ name: 'Tool', levels: ['steel', 'brass'] }]]);
    const factors = [...numbers(count, kind === 'general' ? [1, 2, 7] : [0.1, 0.7]), ...text];
    const corners = pick(
      (kind === 'composite' ? compositeFractions(count) : fractionsFor(factors.length)).slice(0, 3),
    ).runs;
    const more = {
      corners,
      blocks: pick([1, 1, 2, 3, 4]),
      replicates: pick([1, 1, 2]),
      centrePoints: pick([0, 1, 2]),
      seed: trial,
    };
    const made = unlessRefused(() =>
      planned(kind, factors, { ...more, isFaceCentred: pick([true, false]) }, () => random.normal()),
    );
    if (!made) continue;
    const project = after(made.project, ['analyseExperiment']);
    const about = JSON.stringify([kind, factors.length, text.length, more]);
    expect(fitOf(project, project.models[0]).coefficients.aliased, about).toEqual([]);
    if (kind !== 'two-level') continue;
    const blocks = queries.result.run(project, { id: 'screen', part: 'blocks' });
    const { rows } = blocks.find(({ id }) => id === 'screened_effects');
    const y = project.table.columns.at(-1).values;
    for (const { name, levels } of factors) {
      const [low, high] = levels.map((level) => mean(y.filter((_, row) => made.runs[row][name] === level)));
      expect(rows.find(({ label }) => label === name).effect, about).toBeCloseTo(high - low, 9);
    }
    expect(
      blocks.map(({ code }) => code),
      about,
    ).not.toContain('not-orthogonal');
    screened++;
  }
  expect(screened).toBeGreaterThan(15);
});
