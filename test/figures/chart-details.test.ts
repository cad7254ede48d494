// Figures whose places the product chooses, so that R cannot list them.
import { expect, test } from 'vitest';
import reference from '../reference/figures.json';
import { expectDigits } from '../support/digits';
import { figuresIn } from './figures';
import { projectFor, shown } from './surface';

const { csv, subjects } = reference;
const project = projectFor(csv, { formulas: ['y ~ x + z + g'] });

test.each(subjects.powers)(
  'the Box-Cox curve is R’s profile likelihood (weighted: $weighted)',
  (settings) => {
    const blocks = shown(projectFor(csv, settings), 'boxCox');
    const powers = figuresIn(blocks, 'boxcox_profile', 'line.x');
    const inR = powers.map((power) => settings.profile.reduceRight((sum, weight) => sum * power + weight));
    expect(powers.length).toBeGreaterThan(20);
    expectDigits(figuresIn(blocks, 'boxcox_profile', 'line.y'), inR, 6);
  },
);

test.each([
  ['residuals', 'residuals-fitted', 'points.y'],
  ['residuals', 'normal-quantiles', 'points.y'],
  ['residuals', 'scale-location', 'points.y'],
  ['residuals', 'leverage', 'points.size'],
  ['influence', 'cooks-distance', 'points.y'],
  ['predictors', 'residuals-order', 'points.y'],
])('in %s, %s numbers its most extreme row first, and each row at its own point', (view, id, by) => {
  const blocks = shown(project, view);
  const of = (key) => figuresIn(blocks, id, key);
  const labels = blocks.find((block) => block.id === id).marks.findLast(({ type }) => type === 'text');
  const places = labels.text.map((text) => of('points.rows').indexOf(Number(text) - 1));
  const sizes = of(by).map(Math.abs);
  expect(places[0]).toBe(sizes.indexOf(Math.max(...sizes)));
  expect(labels.x).toEqual(places.map((i) => of('points.x')[i]));
  expect(labels.y).toEqual(places.map((i) => of('points.y')[i]));
});

test('a contour’s label is the height of the surface where it stands', () => {
  const plane = projectFor('x,z,y,fold\n0,0,1,1\n10,0,21,2\n0,10,31,1\n10,10,51,2', {
    formulas: ['y ~ x + z'],
  });
  const [{ marks }] = shown(plane, 'contour');
  const { x, y, text } = marks.find(({ type }) => type === 'text');
  expect(text.length).toBeGreaterThan(3);
  expectDigits(
    text.map(Number),
    x.map((_, i) => 1 + 2 * x[i] + 3 * y[i]),
  );
});

test('R² over two repeats runs between that of the first draw and another, around the pooled one', () => {
  const figure = (view, key) => figuresIn(shown(project, view), 'crossvalidation', key)[0];
  const [least, most] = ['repeat_r2_min', 'repeat_r2_max'].map((key) => figure('drawnTwice', key));
  expect([least, most]).toContainEqual(expect.closeTo(figure('drawnOnce', 'r2'), 10));
  expect(figure('drawnTwice', 'r2')).toBeGreaterThan(least);
  expect(figure('drawnTwice', 'r2')).toBeLessThan(most);
});

test.each(subjects.powers)(
  'a power is in the interval if it is within R’s limits (weighted: $weighted)',
  (settings) => {
    const { lower, upper } = settings.figures.boxCox.boxcox;
    const { rows } = shown(projectFor(csv, settings), 'boxCox').find(({ id }) => id === 'boxcox_powers');
    const within = rows.filter(({ lambda }) => lambda >= lower[0] && lambda <= upper[0]);
    expect(within.length).toBeGreaterThan(0);
    expect(rows.filter(({ inside }) => inside === 'Yes')).toEqual(within);
  },
);
