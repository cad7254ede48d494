import type { Paper } from '../project/report/page';

/** In points, 72 to the inch. */
export const PAGE_SIZES: Record<Paper, { width: number; height: number }> = {
  A4: { width: 595.3, height: 841.9 },
  Letter: { width: 612, height: 792 },
};
export const MARGIN = 56;
/** What a page leaves for a chart beside its caption and note, in pixels. */
export const PAGE_HEIGHT = 820;

export const textWidth = (paper: Paper): number => PAGE_SIZES[paper].width - 2 * MARGIN;

/** How many digits of a table fit across the page. */
export const charactersAcross = (paper: Paper): number => Math.floor(textWidth(paper) / 5.55);
