import { importText } from '../../core/import/import';
import { projectFromImport } from '../../core/project/data/from-import';
import { reloaded } from '../../core/project/data/reloading/apply';
import { planReload } from '../../core/project/data/reloading/plan';
import { rowsWithIds } from '../../core/table/rows';
import { reloadReview } from '../../core/views/data/reload-review';

const source = { path: 'data.csv', settings: {} };

export const opened = (text) => projectFromImport('Test', importText(text), source);

export const typed = (row, column, text) => [
  'typeCell',
  { range: { top: row, bottom: row, left: column, right: column }, text },
];

export const excludedRows = ({ table, excluded }) => [...rowsWithIds(table.rowIds, excluded)];

/** What the user would be shown, and the project once they have answered. `isSame` settles each guess. */
export function reloadOf(project, text, answers?, isSame?) {
  const first = planReload(project, { source, imported: importText(text) });
  const plan = isSame ? planReload(project, first, (place) => isSame(first.guesses[place])) : first;
  return { review: reloadReview(plan, reloaded(plan)), result: reloaded(plan, answers) };
}
