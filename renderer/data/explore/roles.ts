import type { Role } from '../../../core/project/explore/settings';

export const ROLE_NAMES: Record<Role, string> = { x: 'X', y: 'Y', colour: 'Colour', panel: 'Panel' };

const DRAG_TYPE = 'application/x-fitbench-chart-column';

export function startDrag({ dataTransfer }: DragEvent, column: string): void {
  dataTransfer?.setData(DRAG_TYPE, column);
}

export const isColumnDrag = ({ dataTransfer }: DragEvent): boolean =>
  dataTransfer?.types.includes(DRAG_TYPE) ?? false;

export const draggedColumn = ({ dataTransfer }: DragEvent): string | undefined =>
  dataTransfer?.getData(DRAG_TYPE) || undefined;
