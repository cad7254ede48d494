import { describe, expect, test } from 'vitest';
import { fitModel } from '../../core/estimators/fit-model';
import { bestSearchFrom, contestFor } from '../../core/project/search/best';
import { foldsOf } from '../../core/project/validation/folds';
import { heldOutRows } from '../../core/project/validation/held-out-rows';
import { workingData } from '../../core/project/working-data';
import { outline } from '../../core/report/outline';
import { tableBlocks } from '../../core/report/tables';
import { splitOf } from '../../core/resample/folds';
import { byConsensus } from '../../core/search/best/consensus';
import { Growing, unitMaker } from '../../core/search/best/products';
import { explodes, runsAway } from '../../core/search/best/reach';
import { shapesOf } from '../../core/search/best/shapes';
import { dataOf, noise, series } from '../support/data';
import { after, NOON, projectOf, reopened } from '../support/projects';
import { drawn, formulas, found, line, power, said, winner } from './best-support';

describe('what it finds', () => {
  test('a power law, without the id or a copy of the response', () => {
    const columns = drawn(250, 1, power);
    const project = found({ ...columns, cents: columns.y.map((y) => 100 * y) });
    expect(winner(project).spec.formula).toMatch(/^log\(y\) ~ log\(pmax\(x, 0\.0\d+\)\)$/);
    expect(said(project)).toMatch(/What made the difference: .*the log of x/);
    expect(said(project)).toContain('id (an id) and cents (it mirrors y almost exactly)');
    expect(new Set(formulas(project)).size).toBe(project.models.length);
  });

  test('a curve and an interaction, to within a tenth of the true error on new rows', () => {
    const draw = ({ normal, uniform }) => {
      const [a, b, c] = [6 * uniform() - 3, normal(), normal()];
      return { y: 2 * Math.sin(1.5 * a) + b * c + normal(), a, b, c, d: normal() };
    };
    const project = found(drawn(800, 2, draw));
    const fresh = drawn(5000, 3, draw);
    const predicted = fitModel(winner(project).spec, workingData(project)).predict(dataOf(fresh), 'forecast');
    expect(winner(project).spec.formula).toMatch(/ns\(a, \d+\).*b[ *:]+c/);
    expect(fresh.y.reduce((sum, y, i) => sum + (y - predicted[i]) ** 2, 0) / 5000).toBeLessThan(1.1);
  });

  test('a slope for each of two groups, on few rows', () => {
    // The slopes differ by 1.5 with a standard error of 2/√44 = 0.3.
    const draw = ({ normal }, i) => {
      const x = normal();
      return { y: (i % 2 ? 3 + 2.5 * x : x) + normal(), x, g: i % 2 ? 'a' : 'b' };
    };
    const chosen = series(8, (seed) => winner(found(drawn(44, seed + 1, draw))).spec.formula);
    expect(chosen.filter((formula) => /[*:]/.test(formula)).length).toBeGreaterThanOrEqual(6);
  });

  test.each([1, 2, 3])('nothing in noise, seed %i', (seed) => {
    const project = found(noise(210, 8, seed));
    expect(formulas(project)).toEqual(['y ~ 1']);
    expect(said(project)).toContain('Nothing predicts y.');
  });

  test('a logistic curve for a yes/no response', () => {
    const columns = drawn(900, 4, ({ normal, uniform }) => {
      const x = normal();
      return { y: uniform() < 1 / (1 + Math.exp(1.5 * x * x - 1)) ? 'yes' : 'no', x, z: normal() };
    });
    expect(winner(found(columns)).spec.formula).toMatch(/^logistic\(y ~ ns\(x, \d\)/);
  });

  test('counts keep their exposure and subset', () => {
    const columns = drawn(500, 5, ({ normal, uniform }, i) => {
      const [x, hours] = [normal(), 1 + 4 * uniform()];
      let y = 0;
      for (let left = hours * Math.exp(0.5 * x) + Math.log(uniform()); left > 0; left += Math.log(uniform()))
        y++;
      return { y, x, hours, site: i % 2 ? 'a' : 'b' };
    });
    const project = found(columns, 'poisson(y ~ offset(log(hours)), subset = site == "a")');
    expect(winner(project).spec.formula).toBe('poisson(y ~ x + offset(log(hours)), subset = site == "a")');
  });
});

test('reruns that differ only in their medians and floors count as choosing alike', () => {
  const columns = drawn(250, 1, power);
  const project = found({ y: columns.y, x: columns.x.map((x, i) => (i % 20 ? x : NaN)) });
  const { rows } = tableBlocks(project, ['nested_choices']).find(({ id }) => id === 'nested_choices');
  const chosen = rows.find(({ term }) => term === 'log(x)');
  expect(chosen.in_model).toBe('Yes');
  expect(chosen.share).toBeGreaterThan(0.5);
  expect(rows.map(({ term }) => term).join()).not.toMatch(/fill|pmax/);
});

test('where the largest responses decide the choice, a model for the small ones is offered', () => {
  const columns = drawn(300, 1, ({ normal }) => {
    const x = Math.exp(2 * normal());
    return { y: x + 0.5 * Math.sqrt(x) * Math.abs(normal()), x };
  });
  const { rows } = tableBlocks(found(columns), ['best_choice']).find(({ type }) => type === 'table');
  expect(rows[0].formula).not.toMatch(/^log/);
  expect(rows.find(({ role }) => role === 'For small values').formula).toMatch(/^log\(y\) ~ /);
});

test('the report has the search, and so the nested figure, without being asked', () => {
  const isIncluded = (project) => outline(project).find(({ id }) => id === 'search').included;
  const columns = drawn(210, 1, line);
  expect([isIncluded(projectOf(columns, ['y ~ x'])), isIncluded(found(columns))]).toEqual([false, true]);
});

describe('its rows', () => {
  test('gaps and rare levels cost no row, and a new level is predicted', () => {
    const columns = drawn(240, 6, ({ normal }, i) => {
      const [x, g] = [normal(), i === 7 ? 'rare' : i % 10 === 3 ? null : 'abc'[i % 3]];
      return { y: 2 * x + (g === 'b' ? 3 : 0) + normal(), x: i % 5 ? x : NaN, g };
    });
    const project = found(columns);
    const fresh = dataOf({ x: [NaN, 1, 0], g: ['a', 'new', null] });
    for (const { spec } of project.models) {
      const fit = fitModel(spec, workingData(project));
      expect(fit.rows.length).toBe(240);
      expect([...fit.predict(fresh, 'forecast')].filter(Number.isFinite)).toHaveLength(3);
    }
    expect(said(project)).toContain('No row is lost to the gaps in x and g');
  });

  test('sealed rows change nothing', () => {
    const columns = drawn(300, 7, power);
    const seal = [
      'sealHoldOut',
      { rule: { method: 'random', share: 0.25, seed: 1 }, responses: ['y'], at: NOON },
    ];
    const project = found(columns, 'y ~ 1', seal);
    const held = new Set(heldOutRows(project));
    const spoilt = (values) => values.map((value, row) => (held.has(row) ? -1000 * value : value));
    expect(held.size).toBe(75);
    expect(
      formulas(found({ ...columns, y: spoilt(columns.y), x: spoilt(columns.x) }, 'y ~ 1', seal)),
    ).toEqual(formulas(project));
  });

  test('its own folds keep groups whole, and go forwards in time', () => {
    const columns = {
      ...drawn(220, 8, line),
      firm: series(220, (i) => `f${i % 11}`),
      t: series(220, (i) => i),
    };
    const base = projectOf(columns, ['y ~ x']);
    const splits = (project) =>
      contestFor(project, bestSearchFrom(project, project.models[0], 'columns', 1)).setting.splits;
    for (const { training, testing } of splits({
      ...base,
      validation: { ...base.validation, groupColumn: 'firm' },
    }))
      expect([...testing].filter((row) => training.some((other) => other % 11 === row % 11))).toEqual([]);
    for (const { training, testing } of splits({
      ...base,
      table: { ...base.table, timeline: { time: 't' } },
    }))
      expect(training.at(-1)).toBeLessThan(testing[0]);
  });

  test('weights stay, and show a slope that imprecise rows would drown', () => {
    const columns = drawn(400, 9, ({ normal }, i) => {
      const [x, z] = [normal(), normal()];
      const w = i % 10 ? 1e-4 : 1;
      return { y: x + normal() / Math.sqrt(w), x, z, w };
    });
    expect(winner(found(columns, { formula: 'y ~ 1', weights: 'w' })).spec).toEqual({
      formula: 'y ~ x',
      weights: 'w',
    });
  });
});

test('the nested R² is that of searches which never saw their fold', () => {
  const columns = drawn(330, 10, power);
  const base = projectOf(columns, ['y ~ x + junk']);
  const project = { ...base, validation: { ...base.validation, folds: 3 } };
  const data = workingData(project);
  const folds = foldsOf(project, { rows: data.rows, entries: [] });
  let [squared, baseline] = [0, 0];
  for (const fold of [0, 1, 2]) {
    const { training, testing } = splitOf(folds, fold);
    const part = (rows) =>
      Object.fromEntries(
        ['y', 'x', 'junk'].map((name) => [name, Array.from(rows, (row) => columns[name][row])]),
      );
    const own = found(part(training));
    const predicted = fitModel(winner(own).spec, workingData(own)).predict(dataOf(part(testing)), 'forecast');
    const centre = part(training).y.reduce((a, b) => a + b) / training.length;
    part(testing).y.forEach((y, i) => {
      squared += (y - predicted[i]) ** 2;
      baseline += (y - centre) ** 2;
    });
  }
  const { rows } = tableBlocks(project, ['best']).find(({ type }) => type === 'table');
  expect(rows[0].r2_nested).toBeCloseTo(1 - squared / baseline, 9);
});

test('a stopped search is saved, renamed and repeated as it was', () => {
  const project = after(projectOf(drawn(220, 11, power), ['y ~ junk']), [
    'addBestModels',
    { from: 1, steps: 2 },
  ]);
  const renamed = after(reopened(project), ['renameColumn', { column: 'x', to: 'size' }]);
  expect(formulas(project)[0]).toBe('y ~ junk');
  expect(said(project)).toContain('stopped after 2 of its 10 steps');
  expect(said(renamed)).toBe(said(project).replace(/\bx\b/g, 'size'));
});

test('an exact fit takes no idle term', () => {
  const { x, z } = drawn(210, 13, line);
  expect(
    winner(found({ y: x.map((value, i) => value + z[i]), x, z, idle: noise(210, 0, 1).y })).spec.formula,
  ).toBe('y ~ x + z');
});

test('the model nearest the average of the good ones wins, unless a plainer one is about as near', () => {
  const standing = (terms, score, error, isStraight = true) => ({
    recipe: { scale: 'lm', terms },
    score,
    mse: score,
    size: 2,
    isStraight,
    sampleErrors: new Float64Array(50).fill(error),
  });
  const first = (...others) =>
    byConsensus([standing('mean', 100, 9), ...others], 50, (each) => each)[0].recipe.terms;
  // Nearly equal votes put the average near 0. Errors of ±1 are 50 squares from it, and of ±0.1 only 0.5.
  const between = standing('lean', 1.01, 0, false);
  expect(first(standing('whole', 1, 1), between, standing('sparse', 1.02, -1))).toBe('lean');
  expect(first(standing('whole', 1, 0.1), between, standing('sparse', 1.02, -0.1))).toBe('whole');
});

test('a form is probed just outside the data', () => {
  const x = series(21, (i) => i);
  const fit = (rate) =>
    fitModel({ formula: 'log(y) ~ x' }, dataOf({ x, y: x.map((value) => Math.exp(rate * value)) }));
  // Two more units multiply y by e^0.4 = 1.5, and by e^1 = 2.7.
  expect([explodes(fit(0.2)), explodes(fit(0.5))]).toEqual([false, true]);
});

test('slopes that cancel under a logarithm are probed with one cell out of step', () => {
  const a = series(41, (i) => i / 10);
  const b = a.map((value, i) => value + (i % 2 ? 0.05 : -0.05));
  const fit = (slope) =>
    fitModel(
      { formula: 'log(y) ~ a + b' },
      dataOf({ a, b, y: a.map((value, i) => Math.exp(value / 2 + slope * (value - b[i]))) }),
    );
  // y reaches about e² = 7. With a near 4 and b near 0 it is e^(2 + 4 × slope): 11 and 400.
  expect([runsAway(fit(0.1)), runsAway(fit(1))]).toEqual([false, true]);
});

test('too few rows or no candidate is refused with the reason', () => {
  expect(() => found(drawn(5, 1, line))).toThrow('at least 8 rows');
  expect(() => found({ y: drawn(20, 1, line).y, same: series(20, () => 1) })).toThrow(
    'no column to predict y from',
  );
});

test('each Shape’s columns leave the same squares as the term that it stands for', () => {
  const columns = drawn(120, 12, power);
  const data = dataOf(columns);
  const x = { type: 'column', name: 'x' };
  const unitOf = unitMaker(new Float64Array(120).fill(1));
  const shapes = shapesOf({ source: x, plain: x }, data);
  const sse = (formula) => fitModel({ formula }, data).solution.sse;
  ['x', ...[2, 3, 4, 6, 8, 12].map((df) => `ns(x, ${df})`)].forEach((term, k) => {
    const model = new Growing(unitOf(Float64Array.from(columns.y)));
    model.add(shapes[k].columns().map(unitOf));
    expect(model.sse).toBeCloseTo(sse(`y ~ ${term}`) / sse('y ~ 1'), 7);
  });
});
