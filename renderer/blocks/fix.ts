import { type ImportSettings, REREAD } from '../../core/import/settings';
import type { Fix } from '../../core/notice/notice';
import type { CommandArgs, CommandName } from '../../core/project/commands';
import type { SecondFile } from '../../core/project/validation/second-file';
import { reloadData } from '../data/reloading.svelte';
import { act, send } from '../state/session.svelte';

export async function applyFix({ command, args }: Fix): Promise<void> {
  // Reading a file is the main process's work, and so no project command.
  if (command === 'rereadSecondFile') await act(command, args as SecondFile);
  else if (command === REREAD) await reloadData({ changes: args as ImportSettings });
  else await send(command as CommandName, args as CommandArgs<CommandName>);
}
