import type { z } from 'zod';
import type { ProjectWindow } from '../app/project-window';
import { entryNamed } from '../engine/outcome';
import type { Action } from './action';
import { dataActions } from './data';
import { predictActions } from './predict';
import { projectActions } from './project';
import { reportActions } from './report';
import { secondFileActions } from './second-file';

const actions = {
  ...projectActions,
  ...dataActions,
  ...predictActions,
  ...reportActions,
  ...secondFileActions,
};

export type ActionName = keyof typeof actions;
export type ActionArgs<Name extends ActionName> = z.input<(typeof actions)[Name]['schema']>;
export type ActionResult<Name extends ActionName> = Awaited<ReturnType<(typeof actions)[Name]['run']>>;

/** Checks the name and the arguments, which may have come from a page, and runs the action. */
export function runAction(window: ProjectWindow, name: string, args: unknown): unknown {
  const action = entryNamed<Action>(actions, name);
  return action.run(window, action.schema.parse(args));
}
