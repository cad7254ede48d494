import { expect, test } from 'vitest';
import { refitPredictions } from '../../core/model/own-predictions';
import { seededRandom } from '../../core/numeric/random';
import { fitOf } from '../../core/project/results';
import { foldsFor, splitOf } from '../../core/resample/folds';
import { foldPredictions } from '../../core/validate/cross-validate';
import { series } from '../support/data';
import { projectOf } from '../support/projects';

const COUNT = 3_000;
const random = seededRandom(4);
const x = series(COUNT, () => random.normal());
const data = {
  x,
  twice: x.map((value) => 2 * value),
  hours: series(COUNT, (i) => 1 + (i % 5)),
  g: series(COUNT, (i) => 'abc'[i % 3]),
  lone: series(COUNT, (i) => (i === 7 ? 'c' : 'ab'[i % 2])),
  few: series(COUNT, (i) => (i < 4 ? 'b' : 'a')),
  yes: x.map((value, i) => (i < 4 ? Number(i === 0) : Number(value + random.normal() > 1))),
  count: x.map((value) => Math.floor(Math.exp(0.5 * value + random.normal()))),
  size: x.map((value) => Math.exp(0.3 * value + random.normal())),
};

test.each([
  { formula: 'logistic(yes ~ x * g)' },
  { formula: 'probit(yes ~ x + twice + g)' },
  { formula: 'logistic(yes ~ x + few)' },
  { formula: 'poisson(count ~ x + offset(log(hours)))' },
  { formula: 'gamma(size ~ x + lone)', weights: 'hours' },
])('folds reached from the full fit predict as real refits do: $formula', (spec) => {
  const project = projectOf(data, [spec]);
  const fit = fitOf(project, project.models[0]);
  expect(fit.leaveFoldsOut).toBeDefined();
  const folds = foldsFor(fit.rows, { method: 'random', count: 5, repeats: 1, seed: 1 });
  const predicted = foldPredictions(fit, folds, 'naive');
  for (let fold = 0; fold < folds.count; fold++) {
    const split = splitOf(folds, fold);
    expect(Array.from(split.testing, (row) => predicted[row])).toEqual(
      Array.from(refitPredictions(fit, split, 'naive'), (y) => (y === y ? expect.closeTo(y, 8) : NaN)),
    );
  }
});
