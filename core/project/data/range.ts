import { z } from 'zod';

const place = z.int().min(0);

/** Places in the grid, from 0, with both ends included. They may lie past the table, where the sheet is empty. */
export const rangeSchema = z.object({ top: place, bottom: place, left: place, right: place });
export type Range = z.infer<typeof rangeSchema>;
