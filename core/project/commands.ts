import type { z } from 'zod';
import { checksCommands } from './checks/commands';
import { dataCommands } from './data/commands';
import { inferenceCommands } from './inference/commands';
import { modelCommands } from './models/commands';
import { predictionCommands } from './prediction/commands';
import { reportCommands } from './report/commands';
import { searchCommands } from './search/commands';
import { validationCommands } from './validation/commands';

export const commands = {
  ...dataCommands,
  ...modelCommands,
  ...checksCommands,
  ...inferenceCommands,
  ...searchCommands,
  ...validationCommands,
  ...predictionCommands,
  ...reportCommands,
};

export type CommandName = keyof typeof commands;
export type CommandArgs<Name extends CommandName> = z.input<(typeof commands)[Name]['schema']>;
