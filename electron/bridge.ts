import type { CommandArgs, CommandName } from '../core/project/commands';
import type { QueryArgs, QueryName, QueryResult } from '../core/views/queries';
import type { ActionArgs, ActionName, ActionResult } from './actions/actions';
import type { Reply, UnenteredText, WindowEvent } from './api';

/** All that the page can do, as `window.fitbench`. */
export interface Bridge {
  /** Changes the Project, as one undo step. Queries that are still running are cancelled. */
  command<Name extends CommandName>(name: Name, args: CommandArgs<Name>): Promise<Reply<void>>;
  /** With a `ticket` of the caller's choosing, the query can be withdrawn. */
  query<Name extends QueryName>(
    name: Name,
    args: QueryArgs<Name>,
    ticket?: number,
  ): Promise<Reply<QueryResult<Name>>>;
  /** Stops a query whose answer is no longer wanted. */
  withdraw(ticket: number): void;
  /** Work of the main process: dialogs, files, the clipboard, undo and redo. */
  action<Name extends ActionName>(name: Name, args: ActionArgs<Name>): Promise<Reply<ActionResult<Name>>>;
  /** Opens a dropped file. Its path is read in the preload script, so the page can name none. */
  openDropped(file: File): Promise<Reply<void>>;
  /** Stops whatever is running. */
  cancel(): void;
  /** Answers the event `finishTyping`. */
  typingFinished(left: UnenteredText | undefined): void;
  /** The listener gets the current state at once. */
  listen(listener: (event: WindowEvent) => void): void;
}
