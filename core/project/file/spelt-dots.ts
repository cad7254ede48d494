import type { ModelSpec } from '../../design/spec';
import { withoutDot } from '../../formula/edit/text';
import { unlessRefused } from '../../notice/notice';
import { columnNames } from '../../table/table';
import type { Project } from '../project';

/** The command line saves `y ~ .` as it was typed, but the builder edits only terms that are written out. */
export function withDotsSpelt(project: Project): Project {
  const { table, models, validation } = project;
  function spelt(spec: ModelSpec): ModelSpec {
    const formula = unlessRefused(() => withoutDot(spec.formula, columnNames(table))) ?? spec.formula;
    return formula === spec.formula.trimEnd() ? spec : { ...spec, formula };
  }
  const changed = { ...project, models: models.map((model) => ({ ...model, spec: spelt(model.spec) })) };
  if (!validation.holdOut?.opened) return changed;
  // The record must go on naming the same models, or they would count as made after the opening.
  const opened = { ...validation.holdOut.opened, specs: validation.holdOut.opened.specs.map(spelt) };
  return { ...changed, validation: { ...validation, holdOut: { ...validation.holdOut, opened } } };
}
