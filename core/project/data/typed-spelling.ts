import type { Spelling } from '../../import/settings';
import type { Project } from '../project';

/** How numbers and dates are typed, shown and copied: as in the data's file, unless that was changed or settled here. */
export const typedSpelling = ({ data, chosenSpelling }: Project): Spelling => ({
  decimal: chosenSpelling?.decimal ?? data.spelling.decimal,
  dateOrder: chosenSpelling?.dateOrder ?? data.spelling.dateOrder,
});

/** The file's own spelling stays as it is, so that it is read the same way again. */
export function withSpelling(project: Project, { decimal, dateOrder }: Spelling): Project {
  const now = typedSpelling(project);
  const changes = {
    ...(decimal && decimal !== now.decimal && { decimal }),
    ...(dateOrder && dateOrder !== now.dateOrder && { dateOrder }),
  };
  if (!Object.keys(changes).length) return project;
  return { ...project, chosenSpelling: { ...project.chosenSpelling, ...changes } };
}
