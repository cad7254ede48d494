import type { ChartBlock } from '../../core/blocks/block';
import { FONT_SIZES, panelGrid, SMALLEST } from '../../core/blocks/chart-edits';

/** A panel draws its own title, and shares the height of a page with the other rows of its grid. */
export type Panel = ChartBlock & { gridRows?: number };

/** A chart's panels as charts of their own, which share out its size. Their titles are their headings. */
export function panelsOf(
  chart: ChartBlock,
  offered: number,
  framing = 0,
): { columns: number; rows: number; panels: Panel[] } {
  const { look = {}, panels: headings = [] } = chart;
  const zoom = (look.fontSize ?? FONT_SIZES.usual) / FONT_SIZES.usual;
  const { columns, rows } = panelGrid(headings.length, (look.width ?? offered) / zoom);
  const width = look.width && look.width / columns;
  // New levels may have come since the height was set.
  const height = look.height && Math.max((look.height - framing) / rows, 0.8 * zoom * SMALLEST.height);
  const panels = headings.map((title, k) => ({
    ...chart,
    title,
    panels: undefined,
    gridRows: rows,
    marks: chart.marks.filter(({ panel }) => panel === k),
    look: { ...look, width, height },
  }));
  return { columns, rows, panels };
}
