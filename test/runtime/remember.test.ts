import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { fitPlan } from '../../core/estimators/fit-model';
import { deletedPredictions } from '../../core/model/own-predictions';
import { record, startHistory } from '../../core/project/history';
import { fitOf } from '../../core/project/results';
import { tableBlocks } from '../../core/report/tables';
import { remember } from '../../core/runtime/remember';
import { columnNamed } from '../../core/table/table';
import { after, smallProject } from '../support/projects';
import { typed } from '../support/reloading';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

/** A WeakRef holds its target until the task that made it ends. */
async function survivors(references) {
  for (let round = 0; round < 3; round++) {
    await setImmediate();
    collect();
  }
  return references.filter((reference) => reference.deref()).length;
}

test('old versions of an edited column go once undo lets go of them', async () => {
  let history = startHistory(smallProject('y ~ x + g', 'log(y) ~ x + z'));
  const versions = Array.from({ length: 200 }, (_, edit) => {
    const project = after(history.present.project, typed(0, 0, String(edit + 2)));
    history = record(history, 'Type', project, 0);
    tableBlocks(project, ['coefficients', 'anova', 'jackknife', 'crossvalidation']);
    return new WeakRef(columnNamed(project.table, 'x').values);
  });
  // The present one, and that of the one step that undo always keeps.
  expect(await survivors(versions)).toBe(2);
  expect(history.past).toHaveLength(1);
});

test('a result lasts as long as its fit, and no longer', async () => {
  const project = smallProject('y ~ x');
  const { plan, rows } = fitOf(project, project.models[0]);
  const fits = [fitPlan(plan, rows)];
  const results = fits.map((fit) => new WeakRef(deletedPredictions(fit, 'naive')));
  expect(await survivors(results)).toBe(1);
  fits.pop();
  expect(await survivors(results)).toBe(0);
});

test('a result that refers to its own key does not keep it alive', async () => {
  const keys = [{}, {}].map((key) => new WeakRef(remember(test, [key], () => ({ key })).key));
  expect(await survivors(keys)).toBe(0);
});

test.each([
  ['small', 10e6],
  ['large', 100e6],
])('%s results stay within the budget, and the latest are kept', async (size, bytes) => {
  const result = (k) => remember(test, [size, k], () => new Float64Array(bytes / 8));
  const results = Array.from({ length: 2e9 / bytes }, (_, k) => new WeakRef(result(k)));
  const kept = await survivors(results);
  // Five arrays may stay together however long they are, since one model's scores need them.
  expect(kept * bytes).toBeLessThanOrEqual(Math.max(200e6, 5 * bytes));
  expect(result(results.length - 1) === results.at(-1).deref()).toBe(true);
});
