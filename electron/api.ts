import type { Span } from '../core/notice/notice';
import type { CommandArgs, CommandName } from '../core/project/commands';
import type { Progress } from '../core/runtime/host';
import type { QueryArgs, QueryName, QueryResult } from '../core/views/queries';
import type { ActionArgs, ActionName, ActionResult } from './actions/actions';

export interface Problem {
  message: string;
  span?: Span;
}

export type Outcome<Value> =
  { status: 'done'; value: Value } | { status: 'failed'; problem: Problem } | { status: 'cancelled' };

/** `revision` is that of the Project that the answer is about. */
export type Reply<Value> = Outcome<Value> & { revision: number };

export interface SessionState {
  /** Rises with every change, undo and redo. */
  revision: number;
  /** Null until something is open. `serial` rises when another project takes its place. */
  project: { name: string; serial: number } | null;
  /** The labels of the steps that undo and redo would take. */
  undo: string | null;
  redo: string | null;
  unsaved: boolean;
}

export type WindowEvent =
  | { type: 'state'; state: SessionState }
  | { type: 'progress'; progress: Progress | null }
  /** A message for the window's banner, about work that began outside it, such as from the menu. */
  | { type: 'message'; tone: 'info' | 'error'; text: string }
  /** A data file was refused with this message, but import settings might make it readable. */
  | { type: 'refused'; text: string; sheets?: string[] }
  /** A menu item that the page carries out. */
  | { type: 'menu'; item: string };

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
  /** The listener gets the current state at once. */
  listen(listener: (event: WindowEvent) => void): void;
}
