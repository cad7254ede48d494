import { expect, test } from 'vitest';
import { fitModel } from '../../core/estimators/fit-model';
import { EXAMPLES } from '../../core/project/examples/catalogue';
import { exampleProject } from '../../core/project/examples/projects';
import { workingData } from '../../core/project/working-data';
import { columnNamed } from '../../core/table/table';

test.each(EXAMPLES)('$title opens with models that can be estimated in full', ({ id, isSimulated }) => {
  const project = exampleProject(id);
  expect(project.name.includes('simulated')).toBe(isSimulated);
  expect(project.models.length).toBeGreaterThan(0);
  for (const { spec } of project.models)
    expect(fitModel(spec, workingData(project)).coefficients.aliased).toEqual([]);
});

test('the Monte Carlo demonstration starts with the value that SAS gives', () => {
  expect(columnNamed(exampleProject('four-forms').table, 'y').values[0]).toBeCloseTo(10.871058023294205, 13);
});
