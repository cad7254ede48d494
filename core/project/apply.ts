import type { Command } from './command';
import { commands, type CommandArgs, type CommandName } from './commands';
import type { Project } from './project';

/** Checks the arguments, which may have come from another process, and runs the command. */
export function applyCommand<Name extends CommandName>(
  project: Project,
  name: Name,
  args: CommandArgs<Name>,
): Project {
  const command: Command = commands[name];
  return command.apply(project, command.schema.parse(args));
}
