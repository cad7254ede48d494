import { BorderStyle, type IStylesOptions } from 'docx';
import type { TableStyle } from '../../core/project/report/page';

/** In half points. */
export const TABLE_SIZE = 18;
export const RULE = { style: BorderStyle.SINGLE, size: 6, color: '444444' };

/** Word measures in twentieths of a point. */
export const twips = (points: number): number => Math.round(20 * points);

const headingStyle = (points: number, before: number, outlineLevel?: number): object => ({
  run: { size: 2 * points, bold: true, color: '1B2130' },
  paragraph: { spacing: { before: twips(before), after: twips(5) }, keepNext: true, outlineLevel },
});

/** `quiet` is the colour of captions and notes. */
const styles = (quiet: string): IStylesOptions => ({
  default: {
    document: { run: { font: 'Calibri', size: 21 }, paragraph: { spacing: { after: twips(6) } } },
    title: headingStyle(20, 0),
    heading1: headingStyle(14, 16, 0),
    heading2: headingStyle(11.5, 10, 1),
  },
  paragraphStyles: [
    {
      id: 'Caption',
      name: 'caption',
      run: { bold: true, size: 18, color: quiet },
      paragraph: { keepNext: true, spacing: { before: twips(10), after: twips(3) } },
    },
    {
      id: 'TableText',
      name: 'Table Text',
      run: { size: TABLE_SIZE },
      paragraph: { spacing: { before: 30, after: 30 } },
    },
    {
      id: 'Note',
      name: 'Note',
      run: { size: 17, color: quiet },
      paragraph: { spacing: { before: 40, after: 120 }, keepLines: true },
    },
    {
      id: 'Notice',
      name: 'Notice',
      run: { size: 19 },
      paragraph: { border: { left: { ...RULE, space: 6 } } },
    },
    {
      id: 'Equation',
      name: 'Equation',
      run: { font: 'Cambria' },
      paragraph: { indent: { left: twips(18) }, keepLines: true },
    },
  ],
});

export const stylesOf = (style: TableStyle): IStylesOptions => styles(style === 'APA' ? '000000' : '4F5868');
