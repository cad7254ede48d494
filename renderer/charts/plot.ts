import type { CustomSeriesRenderItemReturn } from 'echarts';
import { format } from 'echarts/core';
import type { Mark } from '../../core/blocks/chart';
import { FONT, FONT_SIZE } from './palette';

export type Shape = NonNullable<CustomSeriesRenderItemReturn>;
export type MarkOf<Type> = Extract<Mark, { type: Type }>;

export interface Plot {
  /** Data to pixels. An unbounded value lands beyond the plot's edge. */
  at(x: number, y: number): number[];
  box: { x: number; y: number; width: number; height: number };
}

export const label = (text: string, [x, y]: number[], fill: string, style: object): Shape => ({
  type: 'text',
  style: { text, x, y, fill, fontFamily: FONT, fontSize: FONT_SIZE - 0.5, ...style },
});

/** In pixels. Without a page ECharts guesses from Arial, and Inter is a little wider. */
export const textWidth = (text: string): number =>
  1.08 * format.getTextRect(text, `${FONT_SIZE}px Arial`).width;

/** The diameter of a point of a relative area. */
export const bubble = (area: number): number => 5 + 19 * Math.sqrt(area || 0);

export const shortened = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, Math.max(1, Math.floor(most) - 1))}…` : text;

/** Breaks between words. A word that is wider than a line stays whole. */
export function wrapped(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.trim().split(/\s+/)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && textWidth(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}
