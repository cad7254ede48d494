import type { Project } from '../project';

/** Undo and redo go from `_current` to `restored`. Facts that must not be taken back are carried over here. */
export function acrossUndo(_current: Project, restored: Project): Project {
  return restored;
}
