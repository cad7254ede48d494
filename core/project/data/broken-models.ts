import { specSchema } from '../../design/spec';
import { columnsIn } from '../../formula/expression';
import { parseFormula, partsOf } from '../../formula/parse';
import { type Notice, unlessRefused } from '../../notice/notice';
import { counted, listText } from '../../notice/phrases';
import { markedColumns } from '../marked-values';
import type { Project } from '../project';

/** A notice about the models that use any of the columns named. */
export function brokenModelNotices({ models }: Project, names: ReadonlySet<string>): Notice[] {
  const used = models.map(({ spec }) => {
    const formula = unlessRefused(() => parseFormula(spec.formula));
    const inputs = formula ? columnsIn(...partsOf(formula)) : [];
    // A coding for a column that the formula lacks does no harm.
    return [...inputs, ...markedColumns(specSchema.omit({ factors: true }), spec)].filter((name) =>
      names.has(name),
    );
  });
  const count = used.filter((inputs) => inputs.length).length;
  const message = `${counted(count, 'model')} cannot be fitted without ${listText([...new Set(used.flat())])}. Change ${count === 1 ? 'it' : 'them'}, or undo.`;
  return count ? [{ code: 'model-lacks-column', message }] : [];
}
