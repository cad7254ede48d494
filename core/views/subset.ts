import { z } from 'zod';
import { rowsWhere } from '../design/subset';
import { columnsIn } from '../formula/expression';
import { parseFormula } from '../formula/parse';
import { conjuncts, subsetOf } from '../formula/subset';
import { unlessRefused } from '../notice/notice';
import { idMeant } from '../project/active-model';
import { modelWithId } from '../project/model';
import { workingData } from '../project/working-data';
import { levelCounts } from '../table/summary';
import { columnNamed } from '../table/table';
import { query } from './query';

export const subsetQueries = {
  /** A column's levels in the rows in use, and those that the model's condition on it keeps. Null for a number or a date. */
  subsetLevels: query(
    z.object({ model: z.int(), column: z.string() }),
    (project, { model, column: name }) => {
      const { table, rows } = workingData(project);
      const column = columnNamed(table, name);
      if (column.kind !== 'categorical') return null;
      const { kind } = parseFormula(modelWithId(project.models, idMeant(project, model)).spec.formula);
      const own = conjuncts(subsetOf(kind)).find((part) => columnsIn(part).every((other) => other === name));
      const kept = own && unlessRefused(() => levelCounts(column, rowsWhere(own, { table, rows })));
      const counts = levelCounts(column, rows);
      return {
        levels: column.levels.flatMap((level, code) =>
          counts[code] ? [{ name: level, count: counts[code] }] : [],
        ),
        chosen: column.levels.filter((_, code) => kept?.[code]),
      };
    },
  ),
};
