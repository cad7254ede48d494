import { expect, test } from 'vitest';
import { queries } from '../../core/views/queries';
import { LEAST_STAGED_ROWS } from '../../core/views/stages';
import { textOf } from '../support/blocks';
import { series } from '../support/data';
import { after, projectOf } from '../support/projects';

function longProject(...others) {
  const x = series(LEAST_STAGED_ROWS, (i) => 1 + (i % 97));
  const y = x.map((value, i) => value + 0.5 + ((i * 7) % 11));
  return after(projectOf({ x, y }, ['y ~ x', ...others]), ['tryOtherForms', { id: 1 }]);
}

function stagesOf({ run }, project, args = {}) {
  const stages = [run(project, { ...args, had: [] })];
  while (stages.at(-1).nextStage) stages.push(run(project, { ...args, ...stages.at(-1).nextStage }));
  return stages;
}

test('a long table’s standings come a model at a time, past one that cannot be fitted, and then at once', () => {
  const project = longProject();
  project.models.splice(1, 0, { ...project.models[0], id: 9, spec: { formula: 'poisson(y ~ x)' } });
  const stages = stagesOf(queries.standings, project);
  const counts = stages.map(({ groups }) => groups.flatMap(({ standings }) => standings).length);
  expect(counts).toEqual([1, 2, 3, 4, 5, 6]);
  expect(stages.at(-1)).toEqual(queries.standings.run(project, {}));
  expect(stagesOf(queries.standings, after(project, ['deleteModels', { ids: [9] }]))).toHaveLength(1);
});

test('the forms name those that are still being fitted, and give no verdict before the last', () => {
  const texts = stagesOf(queries.modelForms, longProject(), { model: 1 }).map(({ blocks }) => textOf(blocks));
  expect(texts[2]).toContain('Still being fitted: Log-log and Gamma.');
  expect(texts.map((text) => text.includes('highest comparable'))).toEqual([
    false,
    false,
    false,
    false,
    true,
  ]);
});
