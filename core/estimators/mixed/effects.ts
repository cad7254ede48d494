import { toBasis } from '../../linear/row-pass';
import { responseColumn } from '../../linear/system';
import { fittedGroups } from '../../model/groups';
import { remember } from '../../runtime/remember';
import type { Data } from '../../table/data';
import { findColumn } from '../../table/table';
import type { MixedFit } from './fit';
import { alongSums } from './group-sums';
import { residualWeights, shrinkage } from './profile';

/** Each group's best linear unbiased prediction, γaⱼΣw(z − x′b). */
export function groupEffects(fit: MixedFit): Float64Array {
  return remember(groupEffects, [fit], () => {
    const { system, sums, sizes } = fit.problem;
    const { ratio } = fit.point;
    const columns = [...system.solution.kept, responseColumn(system)];
    const weights = toBasis({ kind: 'linear', columns, weights: residualWeights(fit.point) }, system.layout);
    return sizes.map((size, group) => ratio * shrinkage(ratio, size) * alongSums(sums, group, weights) + 0);
  });
}

/** Each row's group among the fit's, matched by its text. −1 for a new group, a blank, or a table without the column. */
export function groupCodes(fit: MixedFit, { table, rows }: Data): Int32Array {
  if (!findColumn(table, fit.groupedBy)) return new Int32Array(rows.length).fill(-1);
  return table === fit.table && rows === fit.rows
    ? fit.groups.codes
    : fittedGroups(fit, fit.groupedBy, { table, rows });
}
