/** What a report can be exported as, in the order that menus list them. */
export const REPORT_FORMATS = [
  { extension: 'pdf', name: 'PDF' },
  { extension: 'docx', name: 'Word' },
  { extension: 'xlsx', name: 'Excel' },
  { extension: 'csv', name: 'CSV' },
  { extension: 'R', name: 'R script' },
] as const;

export type ReportFormat = (typeof REPORT_FORMATS)[number]['extension'];

/** What one table can be saved as. */
export const TABLE_FORMATS = [
  { extension: 'docx', name: 'Word' },
  { extension: 'xlsx', name: 'Excel' },
  { extension: 'csv', name: 'CSV' },
  { extension: 'tex', name: 'LaTeX' },
] as const;
