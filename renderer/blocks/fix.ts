import type { Fix } from '../../core/notice/notice';
import type { CommandArgs, CommandName } from '../../core/project/commands';
import { send } from '../state/session.svelte';

export const applyFix = ({ command, args }: Fix): Promise<boolean> =>
  send(command as CommandName, args as CommandArgs<CommandName>);
