import { z } from 'zod';
import { addressKey, addressSchema } from '../../blocks/address';
import { chartEditsSchema, isUnedited, sizeProblem } from '../../blocks/chart-edits';
import { InputError } from '../../notice/notice';
import { command } from '../command';
import { responseAt, wordingOf } from './kept-edits';

export const chartCommands = {
  /** `was` has the chart's automatic titles. */
  editChart: command(
    'Edit Chart',
    z.object({
      address: addressSchema,
      edits: chartEditsSchema,
      was: z.object({ title: z.string(), x: z.string(), y: z.string() }),
    }),
    (project, { address, edits, was }) => {
      const problem = sizeProblem(edits);
      if (problem) throw new InputError(problem);
      const others = project.editedCharts.filter(
        (other) => addressKey(other.address) !== addressKey(address),
      );
      if (isUnedited(edits))
        return others.length === project.editedCharts.length ? project : { ...project, editedCharts: others };
      const [title, x, y] = [was.title, was.x, was.y].map((text) => wordingOf(text, project.table));
      const edited = { address, edits, response: responseAt(project, address), was: { title, x, y } };
      return { ...project, editedCharts: [...others, edited] };
    },
  ),
};
