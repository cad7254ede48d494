import { z } from 'zod';
import { columnRecordSchema, columnSchema } from '../../design/marks';

export const CHART_TYPES = ['histogram', 'bars', 'boxes', 'scatter', 'line'] as const;
export type ChartType = (typeof CHART_TYPES)[number];

export const ROLES = ['x', 'y', 'colour', 'panel'] as const;
export type Role = (typeof ROLES)[number];

/** How many groups a chart draws in each role. Beyond that, levels are pooled and numbers cut. */
export const MOST_CATEGORIES = 30;
export const MOST_COLOURS = 8;
export const MOST_PANELS = 12;

const LOG = { log: z.boolean().optional() };

/** A column in one of a view's places. `log` counts only on a chart's x and y. */
const slotSchema = z.object({ column: columnSchema, ...LOG });
export type Slot = z.output<typeof slotSchema>;

/** An unset list of columns stands for the first few that suit. */
const viewsOf = (slot: typeof slotSchema) =>
  ({
    chart: z.object({
      x: slot.optional(),
      y: slot.optional(),
      colour: slot.optional(),
      panel: slot.optional(),
      /** Unset, or unsuited to the columns, it is chosen from their kinds. */
      type: z.enum(CHART_TYPES).optional(),
      trend: z.enum(['smoother', 'line', 'none']).default('smoother'),
    }),
    statistics: z.object({ columns: z.array(slot).optional(), by: slot.optional(), within: slot.optional() }),
    crossTable: z.object({
      down: slot.optional(),
      across: slot.optional(),
      cells: z.enum(['counts', 'row', 'column']).default('counts'),
    }),
    correlations: z.object({
      columns: z.array(slot).optional(),
      method: z.enum(['pearson', 'spearman']).default('pearson'),
    }),
    scatterPlots: z.object({ columns: z.array(slot).optional() }),
  }) as const;

export const openViewSchemas = viewsOf(columnRecordSchema(LOG));

/** What the Data tab's panes show. A deleted column leaves its place empty. */
export const exploreSettingsSchema = z.object({
  chart: openViewSchemas.chart.prefault({}),
  statistics: openViewSchemas.statistics.prefault({}),
  crossTable: openViewSchemas.crossTable.prefault({}),
  correlations: openViewSchemas.correlations.prefault({}),
  scatterPlots: openViewSchemas.scatterPlots.prefault({}),
});

export type ExploreSettings = z.output<typeof exploreSettingsSchema>;
export type ChartSpec = ExploreSettings['chart'];

const kept = viewsOf(slotSchema);

/** One view, whole, as a report keeps it. It goes on naming a deleted column, so that it never turns into another view. */
export const exploreViewSchema = z.discriminatedUnion('view', [
  kept.chart.extend({ view: z.literal('chart') }),
  kept.statistics.extend({ view: z.literal('statistics') }),
  kept.crossTable.extend({ view: z.literal('crossTable') }),
  kept.correlations.extend({ view: z.literal('correlations') }),
  kept.scatterPlots.extend({ view: z.literal('scatterPlots') }),
]);

export type ExploreView = z.output<typeof exploreViewSchema>;
