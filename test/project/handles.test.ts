import { expect, test } from 'vitest';
import { modelLabel, modelName, quotedName } from '../../core/project/model-name';
import { appendModel, changeModel, deleteModels } from '../../core/project/models/list';
import { createProject } from '../../core/project/project';
import { createTable } from '../../core/table/table';

const add = (project, formula) => appendModel(project, { spec: { formula } });
const three = ['y ~ x', 'log(y) ~ x', 'y ~ z'].reduce(add, createProject('', createTable([])));
const names = ({ models }) => models.map((model) => modelName(models, model));

test('a handle outlasts edits and deletions, and is never reused', () => {
  const edited = changeModel(deleteModels(three, [1, 3]), 2, { spec: { formula: 'y ~ x + z' } });
  expect(names(add(edited, 'y ~ x'))).toEqual(['M2', 'M4']);
  expect(names(add(deleteModels(three, [1, 2, 3]), 'y ~ x'))).toEqual(['M4']);
});

test('no two models go by one name', () => {
  const named = (...given) =>
    given.reduce((project, name, k) => changeModel(project, k + 1, { name }), three);
  expect(names(named('Old', 'Old', 'New'))).toEqual(['Old (M1)', 'Old (M2)', 'New']);
  expect(names(named('M2'))).toEqual(['M2 (M1)', 'M2', 'M3']);
});

test('a list gives the formula beside the handle, and a sentence quotes only a given name', () => {
  const project = changeModel(three, 1, { name: 'Old' });
  const { models } = project;
  expect(models.map((model) => modelLabel(models, model))).toEqual(['Old', 'M2 · log: x', 'M3 · z']);
  expect(models.map((model) => quotedName(project, model))).toEqual(['“Old”', 'M2', 'M3']);
});
