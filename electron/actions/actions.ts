import type { z } from 'zod';
import { projectActions } from './project';
import { reportActions } from './report';

export const actions = {
  ...projectActions,
  ...reportActions,
};

export type ActionName = keyof typeof actions;
export type ActionArgs<Name extends ActionName> = z.input<(typeof actions)[Name]['schema']>;
export type ActionResult<Name extends ActionName> = Awaited<ReturnType<(typeof actions)[Name]['run']>>;
