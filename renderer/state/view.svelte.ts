export const TABS = ['Data', 'Model', 'Compare', 'Validate', 'Predict', 'Report'] as const;
export type Tab = (typeof TABS)[number];

/** What the window shows, as opposed to what the Project holds. It is neither saved nor undone. */
class View {
  tab: Tab = $state('Data');
  /** Table positions, from 0, selected in the grid and in every chart. */
  selectedRows: ReadonlySet<number> = $state.raw(new Set());
  /** A row that the grid should scroll to, after which the grid clears it. */
  rowToShow: number | null = $state(null);
  /** The open sub-tab of each tab that has them. */
  pane: Partial<Record<Tab, string>> = $state({});
}

export const view = new View();

export function show(tab: Tab, pane?: string): void {
  view.tab = tab;
  if (pane) view.pane[tab] = pane;
}

export function showRows(rows: readonly number[]): void {
  view.selectedRows = new Set(rows);
  view.rowToShow = rows[0] ?? null;
  view.tab = 'Data';
}

export function toggleRow(row: number): void {
  const others = [...view.selectedRows].filter((other) => other !== row);
  view.selectedRows = new Set(view.selectedRows.has(row) ? others : [...others, row]);
}
