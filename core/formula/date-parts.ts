/** The functions that take a part of a date. */
export const DATE_PARTS = ['year', 'quarter', 'month', 'weekday'] as const;
export type DatePart = (typeof DATE_PARTS)[number];
