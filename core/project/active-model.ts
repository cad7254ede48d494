import type { Project } from './project';

/** As a command's `id`, it names whichever model is active when the command runs, which the page may not know yet. */
export const ACTIVE_MODEL = 0;

/** It stays as it is while there is no model. */
export const idMeant = ({ activeModel }: Project, id: number): number =>
  id === ACTIVE_MODEL ? (activeModel ?? id) : id;
