import { importText } from '../../core/import/import';
import { applyCommand } from '../../core/project/commands';
import { packProject, unpackProject } from '../../core/project/file/pack';
import { bytesOfPart } from '../../core/project/file/parts';
import { createProject } from '../../core/project/project';
import { dataOf, SMALL } from './data';

export const NOON = '2026-03-14T12:00:00.000Z';
export const LATER = '2026-03-15T09:30:00.000Z';

/** Each step is a command's name and its arguments. */
export const after = (project, ...steps) =>
  steps.reduce((now, [name, args = {}]) => applyCommand(now, name, args), project);

/**
 * `data` is CSV text, arrays by name, or anything with a `table`.
 * Each of `specs` is a formula, or a spec with any `standardErrors` beside its fields.
 */
export function projectOf(data, specs = [], settings = {}) {
  const table = typeof data === 'string' ? importText(data).table : (data.table ?? dataOf(data).table);
  const models = specs.map((each, k) => {
    const { standardErrors, ...spec } = typeof each === 'string' ? { formula: each } : each;
    return { id: k + 1, spec, standardErrors };
  });
  return { ...createProject('Test', table), models, activeModel: models.length ? 1 : null, ...settings };
}

/** A project and its first model. */
export function projectWith(data, ...specs) {
  const project = projectOf(data, specs);
  return [project, project.models[0]];
}

export const smallProject = (...specs) => projectOf(SMALL, specs);

/** Through the file format and back. */
export function reopened(project) {
  const ids = new Map();
  const { document, parts } = packProject(
    project,
    (part) => ids.get(part) ?? ids.set(part, `p${ids.size}`).get(part),
  );
  return unpackProject({
    document,
    parts: new Map([...parts].map(([name, part]) => [name, bytesOfPart(part)])),
  });
}
