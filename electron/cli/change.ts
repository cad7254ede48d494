import { applyCommand, type CommandArgs, type CommandName } from '../../core/project/commands';
import type { Project } from '../../core/project/project';
import { keepRecord } from '../../core/project/validation/record';

/** A command as the window applies it, with the hold-out's record kept, but with no undo. */
export const changed = <Name extends CommandName>(
  project: Project,
  name: Name,
  args: CommandArgs<Name>,
): Project => keepRecord(project, applyCommand(project, name, args));
