import { expect, test } from 'vitest';
import { deletedPredictions, refitPredictions } from '../../core/model/own-predictions';
import { seededRandom } from '../../core/numeric/random';
import { fitOf } from '../../core/project/results';
import { series } from '../support/data';
import { projectOf } from '../support/projects';

const COUNT = 140;
const random = seededRandom(6);
const x = series(COUNT, (i) => (i === 5 ? 30 : random.normal()));
const data = {
  x,
  twice: x.map((value) => 2 * value),
  w: series(COUNT, (i) => 1 + (i % 4)),
  g: series(COUNT, (i) => 'abc'[i % 3]),
  rare: series(COUNT, (i) => (i < 3 ? 'three' : i === 9 ? 'one' : 'many')),
  y: x.map((value, i) => 100 + value + (i < 3 ? 20 * (i - 1) : random.normal() * (i % 8 ? 1 : 9))),
};

test.each([
  { formula: 'robust(y ~ x * g)' },
  { formula: 'robust(log(y) ~ x + twice + g)', weights: 'w' },
  { formula: 'robust(y ~ 0 + x + w + offset(twice))' },
  { formula: 'robust(y ~ x + rare)' },
])('the jackknife’s short steps end where real refits do: $formula', (spec) => {
  const project = projectOf(data, [spec]);
  const fit = fitOf(project, project.models[0]);
  const rows = Array.from(fit.rows);
  const refitted = rows.map((row) => {
    const split = { training: fit.rows.filter((other) => other !== row), testing: Uint32Array.of(row) };
    return refitPredictions(fit, split, 'forecast')[0];
  });
  expect([...deletedPredictions(fit, 'forecast')]).toEqual(
    refitted.map((y) => (y === y ? expect.closeTo(y, 7) : NaN)),
  );
  const quick = rows.filter((row) => fit.predictWithoutRow(row, 'forecast') !== undefined);
  expect(quick.length).toBeGreaterThan(0.9 * COUNT);
});
