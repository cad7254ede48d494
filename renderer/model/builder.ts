import { ACTIVE_MODEL } from '../../core/project/active-model';
import type { QueryResult } from '../../core/views/queries';

export type Variable = QueryResult<'variables'>[number];
export type BuiltModel = NonNullable<QueryResult<'builder'>>;
export type Predictor = BuiltModel['predictors'][number];

/** A factor with one level can be no term. */
export const varies = (variable: Variable): boolean =>
  variable.kind !== 'categorical' || variable.levelCount > 1;

/** A number, or a yes or no. */
export const canRespond = (variable: Variable): boolean =>
  variable.kind === 'categorical' ? variable.levelCount === 2 : variable.kind === 'numeric';

const DRAG_TYPE = 'application/x-fitbench-columns';

export function startDrag(event: DragEvent, columns: readonly string[]): void {
  event.dataTransfer?.setData(DRAG_TYPE, JSON.stringify(columns));
}

/** Attributes that let an element take dragged variables. It has `data-over` while they hover over it. */
export function dropTarget(take: (columns: string[]) => void): Record<string, (event: DragEvent) => void> {
  const mark = (event: DragEvent, isOver: boolean): boolean => {
    if (!event.dataTransfer?.types.includes(DRAG_TYPE)) return false;
    event.preventDefault();
    event.stopPropagation();
    (event.currentTarget as Element).toggleAttribute('data-over', isOver);
    return true;
  };
  return {
    ondragover: (event) => mark(event, true),
    ondragleave: (event) => mark(event, false),
    ondrop: (event) => mark(event, false) && take(JSON.parse(event.dataTransfer?.getData(DRAG_TYPE) ?? '[]')),
  };
}

/** Edits go to the active model, so that one made just after Duplicate changes the copy. */
export const editable = (model: BuiltModel): BuiltModel => ({ ...model, id: ACTIVE_MODEL });
