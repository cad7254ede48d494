import { describe, expect, test } from 'vitest';
import { sentenceText } from '../../core/blocks/block';
import { fitModel } from '../../core/estimators/fit-model';
import { bestSearchBehind } from '../../core/project/search/best';
import { workingData } from '../../core/project/working-data';
import { bestBlocks } from '../../core/report/sections/search/best';
import { dataOf, noise, series } from '../support/data';
import { drawn, formulas, found, line, power, said, winner } from './best-support';

describe('its wariness', () => {
  test('a logarithm predicts a new row at or below 0 as it does just below the data', () => {
    const columns = drawn(250, 1, power);
    const project = found(columns);
    const x = [-5, 0, 1e-9, Math.min(...columns.x)];
    const fit = fitModel(winner(project).spec, workingData(project));
    const [negative, zero, tiny, least] = fit.predict(dataOf({ x }), 'forecast');
    expect([zero, tiny]).toEqual([negative, negative]);
    expect(negative / least).toBeGreaterThan(0.3);
    expect(negative / least).toBeLessThanOrEqual(1);
  });

  test('one mistyped row, which ruins every model’s left-out error, does not hide a strong effect', () => {
    const columns = drawn(160, 3, ({ normal }, i) => {
      const height = (i % 2 ? 165 : 178) + 6 * normal();
      return { y: height - (i % 2 ? 108 : 102) + 7 * normal(), height, sex: i % 2 ? 'F' : 'M' };
    });
    [columns.y[11], columns.height[11]] = [columns.height[11], columns.y[11]];
    expect(winner(found(columns)).spec.formula).toContain('sex');
  });

  test('a row far out in a predictor is named', () => {
    const columns = drawn(100, 1, line);
    columns.x[6] = -40;
    columns.y[6] = -80;
    // 40² beside 99 rows of variance about 1.
    expect(said(found(columns))).toMatch(/Row 7 holds 9\d% of the variation in x/);
    expect(said(found(drawn(100, 1, line)))).not.toContain('of the variation in');
  });

  test('the few rows with a gap get no curve or slope of their own', () => {
    const columns = drawn(200, 1, ({ normal }, i) => {
      const [x, z] = [normal(), normal()];
      return { y: z + (i % 12 ? x : -6 * x) + 0.3 * normal(), x, z: i % 12 ? z : NaN };
    });
    const offered = formulas(found(columns)).join(' ');
    expect(offered).toContain('fill(z, ');
    expect(offered).not.toMatch(/:is\.na|is\.na\(z\):/);
  });

  test('a number that a yes/no response is a cut of is left out, but not one that parts two distant kinds', () => {
    const draw =
      (apart) =>
      ({ normal }) => {
        const [size, x] = [normal(), normal()];
        return { y: Number(size < -0.5), size: size < -0.5 ? size - apart : size, x };
      };
    expect(said(found(drawn(200, 1, draw(0))))).toContain('size (it mirrors y almost exactly)');
    expect(winner(found(drawn(200, 1, draw(3)))).spec.formula).toContain('size');
  });

  test('on few rows of a linear truth it seldom leaves the plain model', () => {
    const draw = ({ normal, uniform }) => {
      const [a, b, c] = [0, 1, 2].map(() => 1 + 4 * uniform());
      return { y: 5 + a + b + c + 1.5 * normal(), a, b, c };
    };
    const chosen = series(8, (seed) => winner(found(drawn(61, seed + 1, draw))).spec.formula);
    expect(chosen.filter((formula) => formula === 'y ~ a + b + c').length).toBeGreaterThanOrEqual(7);
  });

  test('a significant plain model is not passed over for the mean', () => {
    // Two groups of 12 with the same spread, and means 0.9 SD apart: t = 2.2 on 22 df.
    const y = series(24, (i) => (i % 12) + (i < 12 ? 0 : 3.25));
    const g = series(24, (i) => (i < 12 ? 'a' : 'b'));
    expect(winner(found({ y, g })).spec.formula).toBe('y ~ g');
  });

  test('it names a typo that drowns everything else', () => {
    const columns = drawn(210, 1, line);
    // One value holds (n − 1)/n of the squares, less a little for the others.
    expect(said(found({ ...columns, y: columns.y.with(29, -1e4) }))).toMatch(
      /^Nothing predicts y\..* Row 30 holds 99% of the variation in y/,
    );
  });

  test('a choice that the nested figure does not bear out is called luck', () => {
    const project = found(noise(300, 8, 57));
    const blocks = bestBlocks(project, bestSearchBehind(winner(project)), true);
    expect(winner(project).spec.formula).not.toBe('y ~ 1');
    expect(sentenceText(blocks[0])).toMatch(/^Nothing predicts y\./);
    expect(blocks.at(-1).rows).toMatchObject([{ formula: 'y ~ 1' }, { role: 'Luck' }]);
  });
});
