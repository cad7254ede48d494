import { z } from 'zod';
import { InputError } from '../../notice/notice';
import { type Description, LONGEST } from '../../table/descriptions';
import { oneLine } from '../../table/names';
import { namingColumn } from '../../table/row-names';
import { type Column, columnNamed } from '../../table/table';
import { command } from '../command';
import type { Project } from '../project';

function checkedText(text: string, what: keyof typeof LONGEST): string | undefined {
  const kept = oneLine(text);
  if (kept.length > LONGEST[what])
    throw new InputError(`A ${what} may have at most ${LONGEST[what]} characters.`);
  return kept || undefined;
}

/** No value changes, so nothing is computed again. */
function described(project: Project, change: (column: Column) => Description | false): Project {
  const columns = project.table.columns.map((column) => {
    const description = change(column);
    return description ? { ...column, ...description } : column;
  });
  return { ...project, table: { ...project.table, columns } };
}

/** Each column that would name the rows by default declines in turn. */
function withRowsNumbered(project: Project): Project {
  const naming = namingColumn(project.table);
  return naming
    ? withRowsNumbered(described(project, (column) => column === naming && { namesRows: false }))
    : project;
}

export const describeCommands = {
  /** An empty text takes the label or the unit away. */
  describeColumn: command(
    'Label and unit',
    z.object({ column: z.string(), label: z.string().default(''), unit: z.string().default('') }),
    (project, args) => {
      const own = columnNamed(project.table, args.column);
      const label = checkedText(args.label, 'label');
      const unit = checkedText(args.unit, 'unit');
      if (label === own.label && unit === own.unit) return project;
      return described(project, (column) => column === own && { label, unit });
    },
  ),
  /** With null, the rows go by their numbers. */
  nameRowsBy: command('Name the rows', z.object({ column: z.string().nullable() }), (project, args) => {
    if (args.column === null) return withRowsNumbered(project);
    const own = columnNamed(project.table, args.column);
    return described(
      project,
      (column) => Boolean(column === own || column.namesRows) && { namesRows: column === own },
    );
  }),
};
