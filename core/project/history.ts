import { unseenBytes } from '../runtime/bytes';
import type { Project } from './project';
import { acrossUndo, hasSameHoldOuts } from './validation/across-undo';
import { keepRecord } from './validation/record';

const MOST_STEPS = 500;
const MOST_BYTES = 2 ** 30;

interface State {
  readonly project: Project;
  /** Equal for two states that differ at most in the view, so that undoing back to a save leaves nothing unsaved. */
  readonly edition: number;
}

/** A state, and the label of the step between it and its neighbour nearer the present. */
type Step = State & { readonly label: string };

export interface History {
  /** Both lists start with the step nearest the present. */
  readonly past: readonly Step[];
  readonly present: State;
  readonly future: readonly Step[];
  readonly lastEdition: number;
}

export function startHistory(project: Project): History {
  return { past: [], present: { project, edition: 0 }, future: [], lastEdition: 0 };
}

/** Drops the oldest steps once the columns that only they hold pass the budget. The latest step always stays. */
function withinBudget(past: readonly Step[], present: Project, mostBytes: number): readonly Step[] {
  const seen = new WeakSet<object>();
  unseenBytes(present, seen);
  let bytes = 0;
  return past
    .slice(0, MOST_STEPS)
    .filter(({ project }, age) => (bytes += unseenBytes(project, seen)) <= mostBytes || age === 0);
}

/** A null label is a change of view, which is no undo step. */
export function record(
  history: History,
  label: string | null,
  next: Project,
  mostBytes = MOST_BYTES,
): History {
  const { past, present, lastEdition } = history;
  if (next === present.project) return history;
  const project = keepRecord(present.project, next);
  if (label === null) return { ...history, present: { ...present, project } };
  return {
    past: withinBudget([{ ...present, label }, ...past], project, mostBytes),
    present: { project, edition: lastEdition + 1 },
    future: [],
    lastEdition: lastEdition + 1,
  };
}

function travel(history: History, from: 'past' | 'future', to: 'past' | 'future'): History {
  const [step, ...rest] = history[from];
  if (!step) return history;
  const project = acrossUndo(history.present.project, step.project);
  const lastEdition = history.lastEdition + 1;
  return {
    ...history,
    [from]: rest,
    [to]: [{ ...history.present, label: step.label }, ...history[to]],
    present: { project, edition: hasSameHoldOuts(project, step.project) ? step.edition : lastEdition },
    lastEdition,
  };
}

export const undo = (history: History): History => travel(history, 'past', 'future');
export const redo = (history: History): History => travel(history, 'future', 'past');

/** Every state takes the name, so that it is no step to undo. */
export function renamed(history: History, name: string): History {
  const named = <Own extends State>(state: Own): Own => ({ ...state, project: { ...state.project, name } });
  const { past, present, future } = history;
  return { ...history, past: past.map(named), present: named(present), future: future.map(named) };
}
