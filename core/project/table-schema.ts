import { z } from 'zod';
import type { Table } from '../table/table';

/** A Table anywhere in a Project. The file format stores and checks its columns apart from the settings. */
export const tableSchema = z.custom<Table>(
  (value) =>
    typeof value === 'object' && value !== null && 'rowIds' in value && value.rowIds instanceof Uint32Array,
);

/** Row ids anywhere in a Project. */
export const idsSchema = z.custom<Uint32Array>((value) => value instanceof Uint32Array);
