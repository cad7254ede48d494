import { expect, test } from 'vitest';
import { scorer } from '../../core/estimators/least-squares/likelihood';
import { numberColumn } from '../../core/table/table';
import { tableRows } from '../support/blocks';
import { dataFromText } from '../support/data';
import { expectDigits } from '../support/digits';
import { search, searchProject } from './support';
import reference from '../reference/searches.json';

const data = dataFromText(reference.csv);

test.each(reference.stepwise)(
  '$direction by $criterion ends where step does: $spec',
  ({ spec, direction, criterion, ...want }) => {
    const { path, fit } = search(spec, { kind: 'stepwise', direction, criterion }, data);
    const { rank, aic, bic } = scorer(fit.plan, fit.rows)(path.steps.at(-1));
    expectDigits([path.steps.length - 1, rank, aic, bic], [want.moves, want.rank, want.aic, want.bic]);
  },
);

test.each(reference.subsets)('best subsets and Cp are those of leaps: $spec', ({ spec, sse, cp }) => {
  const subsets = search(spec, { kind: 'subsets' }, data).subsets.filter(({ terms }) => terms.length);
  expectDigits(
    subsets.map((subset) => [subset.sse, subset.cp]),
    sse.map((value, k) => [value, cp[k]]),
  );
});

test.each(reference.boxcox)(
  'Box-Cox maximises the likelihood: $spec',
  ({ spec, lambda, lower, upper, logLikelihood }) => {
    const { profile } = search(spec, { kind: 'boxcox' }, data);
    expectDigits([profile.best.lambda, profile.lower, profile.upper], [lambda, lower, upper], 9, 1e-5);
    expectDigits(profile.best.logLikelihood, logLikelihood);
  },
);

test.each(reference.forms)('the ten best forms are those of a hundred refits: $spec', ({ spec, aic }) => {
  const { forms } = search(spec, { kind: 'forms' }, data);
  expect(forms).toMatchObject({ tried: 100, isExhaustive: true });
  expectDigits(
    forms.best.map((form) => form.aic),
    aic,
  );
});

test('nested cross-validation equals step rerun in each fold', () => {
  const { formula, mse, r2 } = reference.nested;
  const fold = numberColumn(
    'fold',
    Array.from(data.rows, (row) => row % 5),
  );
  const table = { ...data.table, columns: [...data.table.columns, fold] };
  const project = searchProject({ table }, formula);
  const [row] = tableRows(
    { ...project, validation: { ...project.validation, foldColumn: 'fold' } },
    'nested_crossvalidation',
  );
  expectDigits([row.mse, row.r2], [mse, r2]);
});
