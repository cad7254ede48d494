import type { z } from 'zod';
import { aimCommands } from './aims/commands';
import { chartCommands } from './charts/commands';
import { checksCommands } from './checks/commands';
import { notingModelLeft } from './chosen-models';
import { ACTIVE_MODEL, idMeant } from './active-model';
import type { Command } from './command';
import { dataCommands } from './data/commands';
import { describeCommands } from './data/describe';
import { followingIntervals } from './data/moved-intervals';
import { experimentCommands } from './experiment/commands';
import { exploreCommands } from './explore/commands';
import { inferenceCommands } from './inference/commands';
import { modelCommands } from './models/commands';
import { predictionCommands } from './prediction/commands';
import type { Project } from './project';
import { reportCommands } from './report/commands';
import { searchCommands } from './search/commands';
import { timeCommands } from './time/commands';
import { validationCommands } from './validation/commands';

export const commands = {
  ...dataCommands,
  ...describeCommands,
  ...timeCommands,
  ...exploreCommands,
  ...modelCommands,
  ...experimentCommands,
  ...checksCommands,
  ...inferenceCommands,
  ...searchCommands,
  ...validationCommands,
  ...predictionCommands,
  ...aimCommands,
  ...reportCommands,
  ...chartCommands,
};

export type CommandName = keyof typeof commands;
export type CommandArgs<Name extends CommandName> = z.input<(typeof commands)[Name]['schema']>;

/** Checks the arguments, which may have come from another process, and runs the command. */
export function applyCommand<Name extends CommandName>(
  project: Project,
  name: Name,
  args: CommandArgs<Name>,
): Project {
  const command: Command = commands[name];
  const isForActiveModel = (args as { id?: unknown } | null)?.id === ACTIVE_MODEL;
  const changed = command.apply(
    project,
    command.schema.parse(isForActiveModel ? { ...args, id: idMeant(project, ACTIVE_MODEL) } : args),
  );
  return notingModelLeft(project, followingIntervals(project.table, changed));
}
