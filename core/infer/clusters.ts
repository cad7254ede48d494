import type { ClusteredErrors } from '../design/spec';
import { gapsIn } from '../design/usable-rows';
import { columnRef } from '../formula/expression';
import { sharedGroups } from '../model/groups';
import { crossedGroups, type GroupCodes } from '../resample/groups';
import { remember } from '../runtime/remember';
import type { RowSet } from '../table/rows';
import { columnNamed, findColumn } from '../table/table';

export interface Clusters {
  /** By each column. */
  ways: GroupCodes[];
  /** Of two columns, by both at once. */
  both?: GroupCodes;
  /** The number of clusters in the column that has fewer, and its name. */
  count: number;
  column: string;
}

/** Why some rows have no clustered errors. */
export type ClusterFault = { column: string } & (
  { fault: 'no-column' | 'one-cluster' } | { fault: 'blank'; rows: RowSet }
);

function findClusters({ columns, table }: ClusteredErrors, rows: RowSet): Clusters | ClusterFault {
  for (const column of columns) {
    if (!findColumn(table, column)) return { fault: 'no-column', column };
    const blank = gapsIn([columnRef(column)], { table, rows }).at(0);
    if (blank) return { fault: 'blank', column, rows: blank.rows };
  }
  const ways = columns.map((name) => sharedGroups(columnNamed(table, name), rows));
  const count = Math.min(...ways.map((way) => way.count));
  const column = columns[ways.findIndex((way) => way.count === count)];
  if (count < 2) return { fault: 'one-cluster', column };
  return { ways, both: ways.length > 1 ? crossedGroups(ways[0], ways[1]) : undefined, count, column };
}

export const clustersOf = (errors: ClusteredErrors, rows: RowSet): Clusters | ClusterFault =>
  remember(clustersOf, [errors, rows], () => findClusters(errors, rows));
