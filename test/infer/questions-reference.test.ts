import { describe, expect, test } from 'vitest';
import { tableBlocks } from '../../core/report/tables';
import reference from '../reference/questions.json';
import { rowsOf } from '../support/blocks';
import { after, projectOf } from '../support/projects';

const errorsOf = (errors) =>
  errors?.startsWith('cluster') ? { kind: 'cluster', columns: ['firm'] } : (errors ?? undefined);

/** Dunnett's figures are integrated by sampling, here and in R. */
const TOLERANCES = { dunnett: 3e-3, marginal_effects: 3e-6 };

describe.each(reference.cases)('$formula, $errors', ({ formula, errors, tables }) => {
  const project = after(
    projectOf(reference.data, [{ formula, standardErrors: errorsOf(errors) }]),
    ['typeEquations', { id: 1, text: 'x + 50 * x:z = 0.5; amid = atop; (Intercept) + 2 * on = 1' }],
    ['typeEquations', { id: 1, column: 'a', text: 'ctl - (low + mid)/2; mid = top' }],
    ['changeInference', { slopeColumn: 'x', control: { column: 'a', level: 'low' } }],
    ['setSlopeValues', { column: 'z', values: [40, 65.5] }],
  );

  test.each(Object.entries(tables))('%s agrees with R', (id, expected) => {
    const options = { means: 'a', within: id === 'dunnett' ? undefined : 'b' };
    const rows = rowsOf(tableBlocks(project, [id], options), id);
    expect(rows).toHaveLength(id === 'turning_points' ? 2 : expected.length);
    expected.forEach((row, k) => {
      for (const [key, value] of Object.entries(row)) {
        if (typeof value === 'string') expect(rows[k][key]).toBe(value);
        else {
          const slack = key === 'p_dunnett' ? 1e-5 : 1e-8;
          const allowed =
            (TOLERANCES[id] ?? 1e-6) * Math.max(Math.abs(value), key === 'upper' ? row.std_error : 0) + slack;
          expect(
            Math.abs(rows[k][key] - value),
            `${key} of row ${k}: ${rows[k][key]} for ${value}`,
          ).toBeLessThan(allowed);
        }
      }
    });
  });
});

test('partial η² agrees with car’s type II sums', () => {
  const project = projectOf(reference.data, [reference.cases[0].formula]);
  const rows = rowsOf(tableBlocks(project, ['anova']), 'anova').filter(({ type }) => type === 2);
  reference.partialEtaSquared.forEach((value, k) => expect(rows[k].partial_eta_sq).toBeCloseTo(value, 9));
});
